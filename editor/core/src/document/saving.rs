//! Saves atomically, backs up the replaced files, and detects conflicts with other programs' changes.
//!
//! A save works on a copy of the document, so it can run on any thread while editing goes on.

use std::{
    collections::BTreeSet,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
};

use ridgeline_formats::{
    Error, Result,
    io::{
        source::{Files, Source, read_file},
        store::{self, Disk},
    },
    project::{GAME_FILE, MERGE_SETTINGS, Project},
};

use super::{
    Change, Document, backups,
    disk_state::{DiskState, hashes},
    files::{ProjectFiles, same_but_for_case},
    snapshot::Snapshot,
    upgrading::Upgrade,
};

/// Whether a save replaces changes that another program has made. The backup then holds them.
#[derive(Clone, Copy, PartialEq)]
pub enum OnConflict {
    Refuse,
    Overwrite,
}

/// A save that has been begun.
pub struct Save {
    snapshot: Snapshot,
    saved_project: Project,
    on_conflict: OnConflict,
    conflicts: Vec<String>,
    /// It went as far as writing, so even a failure may have changed files.
    has_written: bool,
}

/// For [`Document::end_save`].
pub struct FinishedSave {
    save: Save,
    /// The files that it made obsolete, and removed.
    result: Result<Vec<String>>,
}

impl Document {
    /// Writes the level, the project's changed files and its new assets. It is refused if that would replace a change
    /// made by another program: see [`Self::conflicts`].
    pub fn save(&mut self, disk: &dyn Disk) -> Result<()> {
        let finished = self.begin_save(OnConflict::Refuse).run(disk);
        self.end_save(finished)
    }

    /// Saves over other programs' changes.
    #[cfg(test)]
    pub(crate) fn force_save(&mut self, disk: &dyn Disk) -> Result<()> {
        let finished = self.begin_save(OnConflict::Overwrite).run(disk);
        self.end_save(finished)
    }

    /// Takes the document as it is now. Each save must be ended before the next begins.
    pub fn begin_save(&mut self, on_conflict: OnConflict) -> Save {
        self.finish();
        self.conflicts.clear();
        self.is_saving = true;
        self.history.saving_at = Some(self.history.done);
        self.content.files.begin_save();
        let saved_project = self.saved_project.clone();
        Save { snapshot: self.snapshot(), saved_project, on_conflict, conflicts: Vec::new(), has_written: false }
    }

    pub fn is_saving(&self) -> bool {
        self.is_saving
    }

    /// Edits that were made since the save began stay unsaved.
    pub fn end_save(&mut self, FinishedSave { save, result }: FinishedSave) -> Result<()> {
        let Save { snapshot, conflicts, has_written, .. } = save;
        (self.is_saving, self.on_disk, self.conflicts) = (false, snapshot.on_disk, conflicts);
        // The recovery copy records what is on disk.
        self.content.note_uncopied(&Change::Game);
        let saving_at = self.history.saving_at.take();
        let gone = result.inspect_err(|_| _ = self.history.saved_at.take_if(|_| has_written))?;
        self.content.files.mark_written(&snapshot.imports, &gone);
        (self.saved_project, self.history.saved_at) = (snapshot.project, saving_at);
        Ok(())
    }

    /// The files for which the last save was refused.
    pub fn conflicts(&self) -> &[String] {
        &self.conflicts
    }

    /// Finds, on any thread, the open level's and the project's files that another program has changed since the last
    /// such check. Its answer is worthless if a save begins first.
    pub fn disk_check(&self) -> impl FnOnce() -> Vec<String> + Send + use<> {
        let (on_disk, root) = (self.on_disk.clone(), self.root.clone());
        move || on_disk.poll(&root)
    }
}

impl Save {
    /// A panic counts as a failure.
    pub fn run(mut self, disk: &dyn Disk) -> FinishedSave {
        let result = catch_unwind(AssertUnwindSafe(|| self.write(disk)))
            .unwrap_or_else(|_| Err(Error::new(self.snapshot.root.display(), "Ridgeline hit an internal error")));
        FinishedSave { save: self, result }
    }

    fn write(&mut self, disk: &dyn Disk) -> Result<Vec<String>> {
        let Snapshot { root, project, level_name: name, level, imports, on_disk } = &mut self.snapshot;
        store::finish_commit(disk, root)?;
        let (source, saved) = (&ProjectFiles::with_imports(root, imports.clone()), self.saved_project.to_files()?);
        let (edited, outdated) = (project.to_files()?, Project::outdated_files(source));
        let mut own = project.to_files_over(source)?;
        own.retain(|path, _| {
            let is_ours = || source.read(path).is_ok_and(|bytes| on_disk.is_known(path, &bytes));
            saved.get(path) != edited.get(path)
                || on_disk.was_attempted(path)
                || (outdated.contains(&path.as_str()) && is_ours())
        });
        own.extend(level.to_files_over(source, name)?);
        let mut known = on_disk.known.clone();
        known.retain(|path, _| saved.contains_key(path));
        known.extend(hashes(&own));

        // These are made from what is on disk at this moment, so they can't conflict.
        let mut upgrade = Upgrade::new(source, project, name, outdated.contains(&GAME_FILE));
        if source.read(MERGE_SETTINGS.0).is_err() {
            upgrade.written.insert(MERGE_SETTINGS.0.into(), MERGE_SETTINGS.1.into());
        }
        let pending = imports.pending();
        let mut files: Files = pending.written.into_iter().map(|(path, bytes)| (path, bytes.to_vec())).collect();
        files.extend(upgrade.written.clone());
        files.extend(own);
        // A terrain image that was left would be loaded instead of the grid converted from it.
        let superseded = level.superseded_files(source, name);
        let gone = [&superseded[..], &upgrade.removed].concat();
        files.retain(|path, _| !gone.contains(path));

        // Where letter case is ignored, the new name of a file would find it under its old one.
        let is_recased = |path: &&String| pending.removed.iter().any(|old| same_but_for_case(old, path));
        let replaced = files.keys().filter(|path| !is_recased(path));
        let old = read_existing(root, replaced.chain(saved.keys()).chain(&pending.removed).chain(&gone))?;
        files.retain(|path, bytes| old.get(path) != Some(bytes));
        let is_ours = |path: &String, bytes: &[u8]| {
            on_disk.is_known(path, bytes) || pending.replaced.get(path).is_some_and(|ours| **ours == *bytes)
        };
        let is_conflict = |(path, bytes): &(&String, &Vec<u8>)| {
            (files.contains_key(*path) || superseded.contains(path))
                && !upgrade.written.contains_key(*path)
                && !is_ours(path, bytes)
                && self.on_conflict == OnConflict::Refuse
        };
        self.conflicts = old.iter().filter(is_conflict).map(|(path, _)| path.clone()).collect();
        if let Some(path) = self.conflicts.first() {
            let cause = "another program has changed this file since it was opened here";
            return Err(Error::new(root.join(path).display(), cause));
        }

        // A file that another program has changed is no longer ours to remove.
        let is_removed = |(path, bytes): &(&String, &Vec<u8>)| {
            gone.contains(path)
                || (pending.removed.contains(path) && !known.contains_key(*path) && is_ours(path, bytes))
        };
        let removed = Vec::from_iter(old.iter().filter(is_removed).map(|(path, _)| path.clone()));
        if !files.is_empty() || !removed.is_empty() {
            on_disk.attempted.extend(hashes(&files));
            self.has_written = true;
            files.extend(backups::files_for(root, old));
            store::commit_and_remove(disk, root, &files, &removed)?;
            backups::prune(root);
        }
        *on_disk = DiskState::new(known);
        Ok(gone)
    }
}

fn read_existing<'a>(root: &Path, paths: impl Iterator<Item = &'a String>) -> Result<Files> {
    let existing = BTreeSet::from_iter(paths).into_iter().filter(|path| root.join(path).exists());
    existing.map(|path| Ok((path.clone(), read_file(&root.join(path))?))).collect()
}
