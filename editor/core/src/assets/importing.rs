//! Puts an import into a project: as an edit of the open document, or straight into its folder.

use std::{path::Path, sync::Arc};

use ridgeline_formats::{
    AssetPath, Result,
    assets::AssetKind,
    io::{
        source::{FolderSource, Source},
        store::{self, Disk},
    },
    model,
    project::{DEFINITIONS_FILE, IMPORTS_FILE, Project},
};
use ridgeline_import::{Incoming, OnChange, PreparedImport};

use super::asset_move::ChangedSource;
use crate::{
    document::{Transaction, backups},
    game::characters,
    project::with_full_path,
};

/// Takes the files and settings out of `imported`. They reach the project's folder with the next save.
pub fn add(edit: &mut Transaction, imported: &mut PreparedImport) {
    let models = new_models(imported);
    for path in &imported.replaced {
        edit.set_file(path, imported.files.remove(path));
    }
    edit.add_files(std::mem::take(&mut imported.files));
    for (path, settings) in std::mem::take(&mut imported.settings) {
        edit.set_import_settings(&path, settings);
    }
    edit.change_project(|source, project| set_up_characters(source, project, &models, imported));
}

/// An earlier version keeps the settings that it had.
fn new_models(imported: &PreparedImport) -> Vec<AssetPath> {
    let is_new = |path: &str| imported.files.contains_key(path) && !imported.replaced.iter().any(|it| it == path);
    let models = imported.assets.iter().filter(|path| model::EXTENSIONS.contains(&path.extension().as_str()));
    models.filter(|path| is_new(path)).cloned().collect()
}

fn set_up_characters(
    source: &Arc<dyn Source>,
    project: &mut Project,
    models: &[AssetPath],
    imported: &mut PreparedImport,
) {
    imported.notes.extend(characters::after_import(source, project, models));
    // Of a pack, the character is what the designer came for.
    let takes_clips = |path: &&AssetPath| project.imports.get(path).is_some_and(|it| !it.clip_files.is_empty());
    if let Some(character) = models.iter().find(takes_clips) {
        (imported.path, imported.kind) = (character.clone(), AssetKind::Model);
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
    let before = Project::read(&source).map_err(|error| with_full_path(error, root))?;
    let imports = &before.imports;
    let kept = if on_change == OnChange::KeepBoth { incoming.replaces(&source, imports) } else { Vec::new() };
    let mut imported = incoming.prepare(&source, imports, on_change);
    let (mut project, models) = (before.clone(), new_models(&imported));
    project.imports.extend(imported.settings.clone());
    if !models.is_empty() {
        let files = imported.files.iter().map(|(path, bytes)| (path.clone(), Some(bytes.clone()))).collect();
        let after: Arc<dyn Source> = Arc::new(ChangedSource { source: Arc::new(FolderSource::new(root)), files });
        set_up_characters(&after, &mut project, &models, &mut imported);
    }
    let (mut files, mut replaced) = (std::mem::take(&mut imported.files), imported.replaced.clone());
    // In a file of version 1, a new model would be given the scale that version 1 guessed.
    let is_outdated = Project::outdated_files(&source).contains(&IMPORTS_FILE);
    replaced.extend((is_outdated && imported.kind == AssetKind::Model).then(|| IMPORTS_FILE.into()));
    if project.imports != before.imports || replaced.iter().any(|path| path == IMPORTS_FILE) {
        files.insert(IMPORTS_FILE.into(), Project::write_imports(&project.imports, &source)?);
    }
    if project.definitions != before.definitions {
        files.extend(project.to_files_over(&source)?.remove_entry(DEFINITIONS_FILE));
        replaced.push(DEFINITIONS_FILE.into());
    }
    if !replaced.is_empty() {
        let old = replaced.into_iter().map(|path| Ok((path.clone(), source.read(&path)?)));
        files.extend(backups::files_for(root, old.collect::<Result<_>>()?));
    }
    store::commit(disk, root, &files)?;
    Ok(WrittenImport { imported, kept })
}
