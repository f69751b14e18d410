//! Loads the levels to be played, from a folder or from the editor.

use std::{path::Path, sync::Arc};

use ridgeline_formats::{
    Error, Result,
    assets::Assets,
    io::{
        source::{FolderSource, Source},
        store::Disk,
    },
    project::{Definitions, Level, Project},
};
use ridgeline_sim::World;

use super::level::PlaytestLevel;
use crate::{Session, project};

/// The levels of the project at `path` as they are on disk, in the game's order, or `only` one.
pub fn load_levels(path: &Path, only: Option<&str>, disk: &dyn Disk) -> Result<Vec<Arc<PlaytestLevel>>> {
    let root = project::find(path, disk)?;
    let (source, in_root) = (Arc::new(FolderSource::new(&root)), |error| project::with_full_path(error, &root));
    let project = Project::read(&*source).map_err(in_root)?;
    let (assets, levels) = (Assets::new(source.clone(), project.imports.clone()), &project.game.levels);
    if let Some(name) = only.filter(|&name| levels.iter().all(|level| level != name)) {
        return Err(Error::new(path.display(), format!("it has no level \"{name}\"; it has {}", levels.join(", "))));
    }
    let names = levels.iter().filter(|name| only.is_none_or(|only| only == *name));
    names.map(|name| load(name, &*source, &project.definitions, &assets).map_err(in_root)).collect()
}

/// The open level, or `all` of them, with any unsaved edits. The returned closure does the loading, on any thread.
pub fn levels_of(session: &Session, all: bool) -> impl FnOnce() -> Result<Vec<Arc<PlaytestLevel>>> + Send + use<> {
    let (document, assets) = (&session.document, session.assets().clone());
    let open = PlaytestLevel::new(document.level_name(), document.level(), session.world().clone());
    let (project, source) = (document.project().clone(), document.source());
    move || {
        let open = Arc::new(open.with_designer_wins(&*source));
        let level = |name: &String| match *name == open.name {
            true => Ok(open.clone()),
            false => load(name, &*source, &project.definitions, &assets),
        };
        if all { project.game.levels.iter().map(level).collect() } else { Ok(vec![open]) }
    }
}

fn load(name: &str, source: &dyn Source, definitions: &Definitions, assets: &Assets) -> Result<Arc<PlaytestLevel>> {
    let level = Level::read(source, name)?;
    let world = Arc::new(World::new(&level, definitions, assets));
    Ok(Arc::new(PlaytestLevel::new(name, &level, world).with_designer_wins(source)))
}
