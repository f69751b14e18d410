//! Adds the starter kit's files to a project that lacks them, because it is older or they were deleted.

use ridgeline_formats::{AssetPath, assets::AssetKind, io::source::Files, project::Project};

use super::Transaction;

/// Gives the files of a new project. It is called only if one is missing.
pub type Kit = fn() -> Files;

pub(crate) fn install_missing(edit: &mut Transaction, wanted: Vec<(AssetKind, AssetPath)>, kit: Kit) {
    let source = edit.source();
    let missing: Vec<AssetPath> = wanted.into_iter().map(|it| it.1).filter(|path| source.read(path).is_err()).collect();
    if missing.is_empty() {
        return;
    }
    let mut files = kit();
    let imports = Project::read_imports(&files, &files).unwrap_or_default();
    for path in missing {
        // A model's texture has its name.
        let texture = AssetPath::join(path.folder(), &format!("{}.png", path.stem()));
        for path in [texture, path].into_iter().filter(|path| source.read(path).is_err()) {
            let Some(file) = files.remove_entry(&*path) else { continue };
            edit.add_files(Files::from([file]));
            edit.set_import_settings(&path, imports.get(&path).cloned().unwrap_or_default());
        }
    }
}
