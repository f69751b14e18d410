//! Puts an import into a project: as an edit of the open document, or straight into its folder.

use std::path::Path;

use ridgeline_formats::{
    Result,
    assets::AssetKind,
    io::{
        source::{FolderSource, Source},
        store::{self, Disk},
    },
    project::{IMPORTS_FILE, Project},
};
use ridgeline_import::{Incoming, OnChange, PreparedImport};

use crate::{
    document::{Transaction, backups},
    project::with_full_path,
};

/// Takes the files and settings out of `imported`. They reach the project's folder with the next save.
pub fn add(edit: &mut Transaction, imported: &mut PreparedImport) {
    for path in &imported.replaced {
        edit.set_file(path, imported.files.remove(path));
    }
    edit.add_files(std::mem::take(&mut imported.files));
    for (path, settings) in std::mem::take(&mut imported.settings) {
        edit.set_import_settings(&path, settings);
    }
}

pub struct WrittenImport {
    /// Less its files.
    pub imported: PreparedImport,
    /// The files of an earlier version, which were not replaced.
    pub kept: Vec<String>,
}

/// Writes an import into the project at `root` straight away, whole or not at all. What it replaces is backed up.
pub fn write(root: &Path, incoming: Incoming, on_change: OnChange, disk: &dyn Disk) -> Result<WrittenImport> {
    let source = FolderSource::new(root);
    let mut imports = Project::read_imports(&source, &source).map_err(|error| with_full_path(error, root))?;
    let kept = if on_change == OnChange::KeepBoth { incoming.replaces(&source, &imports) } else { Vec::new() };
    let mut imported = incoming.prepare(&source, &imports, on_change);
    let (mut files, mut replaced) = (std::mem::take(&mut imported.files), imported.replaced.clone());
    // In a file of version 1, a new model would be given the scale that version 1 guessed.
    let is_outdated = Project::outdated_files(&source).contains(&IMPORTS_FILE);
    replaced.extend((is_outdated && imported.kind == AssetKind::Model).then(|| IMPORTS_FILE.into()));
    if !imported.settings.is_empty() || replaced.iter().any(|path| path == IMPORTS_FILE) {
        imports.extend(imported.settings.clone());
        files.insert(IMPORTS_FILE.into(), Project::write_imports(&imports, &source)?);
    }
    if !replaced.is_empty() {
        let old = replaced.into_iter().map(|path| Ok((path.clone(), source.read(&path)?)));
        files.extend(backups::files_for(root, old.collect::<Result<_>>()?));
    }
    store::commit(disk, root, &files)?;
    Ok(WrittenImport { imported, kept })
}
