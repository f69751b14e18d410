//! Earlier versions. Each save first copies what it replaces into `.backups/TIME/`, laid out like the project.

use std::{
    collections::BTreeSet,
    fs,
    path::Path,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use ridgeline_formats::{
    Result,
    io::source::{Files, FolderSource, Source},
    project::{Definitions, Level, Project},
};

use super::Document;

const FOLDER: &str = ".backups";
/// The latest backups are all kept. Of older ones, only the last of each day is.
const LATEST_KEPT: usize = 20;
const DAYS_KEPT: usize = 14;
const MILLISECONDS_PER_DAY: u64 = 86_400_000;

/// Identified by the time of the save that made it, in milliseconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Backup(u64);

impl Backup {
    pub fn replaced_at(self) -> SystemTime {
        UNIX_EPOCH.checked_add(Duration::from_millis(self.0)).unwrap_or(UNIX_EPOCH)
    }

    fn folder(self) -> String {
        format!("{FOLDER}/{}", self.0)
    }

    /// Needs no document, so it can run on any thread.
    pub fn read(self, root: &Path, level_name: &str) -> Result<BackupContents> {
        let (folder, root) = (FolderSource::new(root.join(self.folder())), root.join(self.folder()));
        let level = Level::read(&folder, level_name).map_err(|error| crate::project::with_full_path(error, &root))?;
        Ok(BackupContents { level, definitions: Project::read(&folder).ok().map(|project| project.definitions) })
    }
}

/// One level, as read from a backup.
pub struct BackupContents {
    pub level: Level,
    /// None if the backup's copy can't be read.
    pub definitions: Option<Definitions>,
}

/// A symlinked folder is not used, since pruning would delete files outside the project.
fn is_linked(root: &Path) -> bool {
    root.join(FOLDER).is_symlink()
}

/// Newest first.
fn all(root: &Path) -> Vec<Backup> {
    let entries = FolderSource::new(root).list(FOLDER).into_iter().filter(|entry| entry.is_folder && !is_linked(root));
    let named = |name: String| name.parse().ok().filter(|time: &u64| time.to_string() == name).map(Backup);
    BTreeSet::from_iter(entries.filter_map(|entry| named(entry.name))).into_iter().rev().collect()
}

/// The files to add to a save that replaces `old`.
pub(crate) fn files_for(root: &Path, old: Files) -> Files {
    if is_linked(root) {
        return Files::new();
    }
    let now = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64);
    let backup = Backup(all(root).first().map_or(now, |latest| now.max(latest.0.saturating_add(1))));
    let copies = old.into_iter().map(|(path, bytes)| (format!("{}/{path}", backup.folder()), bytes));
    let ignore = Some(format!("{FOLDER}/.gitignore")).filter(|path| !root.join(path).exists());
    copies.chain(ignore.map(|path| (path, b"*\n".to_vec()))).collect()
}

fn expired(newest_first: &[Backup]) -> impl Iterator<Item = Backup> {
    let mut days = BTreeSet::new();
    let is_kept = move |backup: &Backup| days.len() < DAYS_KEPT && days.insert(backup.0 / MILLISECONDS_PER_DAY);
    let kept: Vec<Backup> = newest_first.iter().skip(LATEST_KEPT).copied().filter(is_kept).collect();
    newest_first.iter().skip(LATEST_KEPT).copied().filter(move |backup| !kept.contains(backup))
}

pub(super) fn prune(root: &Path) {
    for backup in expired(&all(root)) {
        // One that can't be removed only takes up room.
        let _ = fs::remove_dir_all(root.join(backup.folder()));
    }
}

impl Document {
    /// The backups that contain the open level, newest first.
    pub fn backups(&self) -> Vec<Backup> {
        let level = |backup: &Backup| format!("{}/levels/{}", backup.folder(), self.level_name());
        all(self.root()).into_iter().filter(|backup| self.root().join(level(backup)).is_dir()).collect()
    }

    /// One undo step, which changes no file until it is saved.
    pub fn restore(&mut self, BackupContents { level, definitions }: BackupContents) {
        self.step("Restore an earlier version", |edit| {
            edit.set_level(level);
            if let Some(definitions) = definitions {
                edit.set_definitions(definitions);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_and_one_a_day_outlast_the_rest() {
        let every_six_hours = Vec::from_iter((0..200).rev().map(|quarter| Backup(quarter * MILLISECONDS_PER_DAY / 4)));
        let gone: Vec<_> = expired(&every_six_hours).collect();
        assert_eq!(gone.len(), 200 - LATEST_KEPT - DAYS_KEPT);
        assert_eq!(gone[..4], [21, 22, 23, 25].map(|index| every_six_hours[index]));
    }
}
