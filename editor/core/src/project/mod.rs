//! A project's folder: creating it and finding it. Also the crash log.

#[cfg(test)]
mod tests;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use ridgeline_formats::{
    Error, Result,
    io::{
        journal,
        source::{Files, FolderSource, Source},
        store::{self, Disk},
    },
    project::{GAME_FILE, MERGE_SETTINGS, Project},
};

/// Makes a project, with an id of its own, from a template's files. One with no title takes its folder's name.
/// Nothing there is ever replaced.
pub fn create(root: &Path, mut template: Files, disk: &dyn Disk) -> Result<()> {
    store::recover(disk, root)?;
    if root.is_file() {
        return Err(Error::new(root.display(), "this is a file; name a new or empty folder"));
    }
    // Hidden entries, such as a fresh git repository, are no obstacle.
    if FolderSource::new(root).list("").iter().any(|entry| !entry.name.starts_with('.')) {
        return Err(Error::new(root.display(), "this folder is not empty; name a new or empty one"));
    }
    let mut project = Project::read(&template)?;
    let whole = std::path::absolute(root).map_err(|error| Error::io(root, &error))?;
    if let Some(name) = whole.file_name().filter(|_| project.game.title.is_empty()) {
        project.game.title = name.to_string_lossy().into_owned();
    }
    project.game.generate_id(fastrand::u64(..));
    template.extend(project.to_files()?.remove_entry(GAME_FILE));
    template.insert(MERGE_SETTINGS.0.into(), MERGE_SETTINGS.1.into());
    store::commit(disk, root, &template)
}

/// The files and folders that writing into a folder is about to add, so that they can be removed again.
pub struct NewPaths(BTreeSet<PathBuf>);

impl NewPaths {
    /// `names` are below `root`. Call it before they are written.
    pub fn of<'a>(root: &Path, names: impl IntoIterator<Item = &'a String>) -> Self {
        let mut new = BTreeSet::new();
        for path in names.into_iter().map(|name| root.join(name)).chain([root.into()]) {
            new.extend(path.ancestors().take_while(|path| path.symlink_metadata().is_err()).map(PathBuf::from));
        }
        Self(new)
    }

    /// A folder in which something else has been put since stays.
    pub fn remove(self, disk: &dyn Disk) {
        for path in self.0.iter().rev() {
            let _ = disk.remove(path);
        }
    }
}

/// The folder of the project at `path`, which may also be its `game.ron`. Finishes any save that was cut short.
pub fn find(path: &Path, disk: &dyn Disk) -> Result<PathBuf> {
    let whole = std::path::absolute(path).map_err(|error| Error::io(path, &error))?;
    whole.metadata().map_err(|error| Error::io(path, &error))?;
    let root = whole.parent().filter(|_| whole.ends_with(GAME_FILE)).unwrap_or(&whole);
    store::recover(disk, root)?;
    if !journal::locate(root, GAME_FILE).exists() {
        return Err(Error::new(path.display(), format!("this is not a Ridgeline project: it has no {GAME_FILE}")));
    }
    Ok(root.into())
}

/// Makes the project-relative path in an error absolute.
pub(crate) fn with_full_path(mut error: Error, root: &Path) -> Error {
    error.file = root.join(&error.file).display().to_string();
    error
}
