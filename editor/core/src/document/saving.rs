//! Saves atomically, backs up the replaced files, and detects conflicts with other programs' changes.

use std::collections::BTreeSet;

use ridgeline_formats::{
    Error, Result,
    io::{
        source::{Files, Source, read_file},
        store::{self, Disk},
    },
    project::{GAME_FILE, MERGE_SETTINGS, Project},
};

use super::{
    Document, backups,
    disk_state::{DiskState, hashes},
};

impl Document {
    /// Writes the level, the project's changed files and its new assets. It is refused if that would replace a change
    /// made by another program: see [`Self::conflicts`].
    pub fn save(&mut self, disk: &dyn Disk) -> Result<()> {
        self.write(disk, false)
    }

    /// Saves over other programs' changes, which the backup then holds.
    pub fn force_save(&mut self, disk: &dyn Disk) -> Result<()> {
        self.write(disk, true)
    }

    /// The files for which the last save was refused.
    pub fn conflicts(&self) -> &[String] {
        &self.conflicts
    }

    /// The open level's and the project's files that another program has changed since this was last asked.
    pub fn poll_disk(&mut self) -> Vec<String> {
        self.on_disk.poll(&self.root)
    }

    fn write(&mut self, disk: &dyn Disk, overrides: bool) -> Result<()> {
        self.finish();
        self.conflicts.clear();
        store::recover(disk, &self.root)?;
        let (content, saved) = (&self.content, self.saved_project.to_files()?);
        let (source, name) = (&*content.files, &content.level_name);
        let (edited, outdated) = (content.project.to_files()?, Project::outdated_files(source));
        let mut own = content.project.to_files_over(source)?;
        own.retain(|path, _| {
            let is_ours = || source.read(path).is_ok_and(|bytes| self.on_disk.is_known(path, &bytes));
            saved.get(path) != edited.get(path)
                || self.on_disk.was_attempted(path)
                || (outdated.contains(&path.as_str()) && is_ours())
        });
        own.extend(content.level.to_files_over(source, name)?);
        let mut known = self.on_disk.known.clone();
        known.retain(|path, _| saved.contains_key(path));
        known.extend(hashes(&own));

        // These are made from what is on disk at this moment, so they can't conflict.
        let mut upgrade = self.upgrade(outdated.contains(&GAME_FILE));
        if source.read(MERGE_SETTINGS.0).is_err() {
            upgrade.written.insert(MERGE_SETTINGS.0.into(), MERGE_SETTINGS.1.into());
        }
        let pending = content.files.pending();
        let mut files: Files = pending.written.into_iter().map(|(path, bytes)| (path, bytes.to_vec())).collect();
        files.extend(upgrade.written.clone());
        files.extend(own);
        // A terrain image that was left would be loaded instead of the grid converted from it.
        let superseded = content.level.superseded_files(source, name);
        let gone = [&superseded[..], &upgrade.removed].concat();
        files.retain(|path, _| !gone.contains(path));
        let removed = BTreeSet::from_iter(pending.removed.into_iter().chain(gone.clone()));
        let old = self.read_existing(files.keys().chain(saved.keys()).chain(&removed))?;
        files.retain(|path, bytes| old.get(path) != Some(bytes));
        let is_foreign = |(path, bytes): &(&String, &Vec<u8>)| {
            (files.contains_key(*path) || superseded.contains(path))
                && !upgrade.written.contains_key(*path)
                && !self.on_disk.is_known(path, bytes)
                && pending.replaced.get(*path).is_none_or(|ours| **ours != ***bytes)
        };
        self.conflicts = old.iter().filter(is_foreign).map(|(path, _)| path.clone()).filter(|_| !overrides).collect();
        if let Some(path) = self.conflicts.first() {
            let cause = "another program has changed this file since it was opened here";
            return Err(Error::new(self.root.join(path).display(), cause));
        }

        if !files.is_empty() || removed.iter().any(|path| old.contains_key(path)) {
            self.on_disk.attempted.extend(hashes(&files));
            // A failed save may still change files, and then no undo step matches the disk.
            self.history.saved_at = None;
            files.extend(backups::files_for(&self.root, old));
            store::commit_and_remove(disk, &self.root, &files, &gone)?;
            backups::prune(&self.root);
        }
        for path in content.files.mark_written(&gone).into_iter().filter(|path| !known.contains_key(path)) {
            // One that can't be removed is only an unused file. Its folder goes too, if that is now empty.
            let file = self.root.join(path);
            let _ = disk.remove(&file).map(|()| file.parent().map(|folder| disk.remove(folder)));
        }
        (self.on_disk, self.saved_project) = (DiskState::new(known), content.project.clone());
        self.history.saved_at = Some(self.history.done);
        Ok(())
    }

    fn read_existing<'a>(&self, paths: impl Iterator<Item = &'a String>) -> Result<Files> {
        let existing = BTreeSet::from_iter(paths).into_iter().filter(|path| self.root.join(path).exists());
        existing.map(|path| Ok((path.clone(), read_file(&self.root.join(path))?))).collect()
    }
}
