//! Gathers what goes into a game's pack.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use ridgeline_formats::{
    Error, Result,
    assets::Assets,
    icon,
    project::{Level, Project},
    source::{Files, Folder, Recorder},
};
use ridgeline_sim::World;

use super::runs;
use crate::{
    playtest::{self, Chain, Course},
    project,
};

pub(super) const CANCELLED: &str = "the export was cancelled";

pub(super) struct Gathered {
    pub files: Files,
    /// With the settings of only the assets in use.
    pub project: Project,
    /// An `.ico` file.
    pub icon: Vec<u8>,
    pub chain: Chain,
    pub warnings: Vec<String>,
}

/// Loads everything as the game will, and keeps the files that this read, with the chain of wins.
pub(super) fn gather(root: &Path, go_on: &(dyn Fn(f32) -> Result<()> + Sync)) -> Result<Gathered> {
    let in_root = |error| project::locate(error, root);
    let source = Arc::new(Recorder::new(Arc::new(Folder::new(root))));
    let mut project = Project::read(&*source).map_err(in_root)?;
    let assets = Assets::new(source.clone(), project.imports.clone());
    let mut named = BTreeSet::from_iter([project.game.asset_paths(), project.definitions.asset_paths()].concat());
    let (mut courses, mut warnings) = (Vec::new(), Vec::new());
    for name in &project.game.levels {
        go_on(0.1)?;
        let level = Level::read(&*source, name).map_err(in_root)?;
        named.extend(level.asset_paths());
        let course = Course::new(name, &level, World::new(&level, &project.definitions, &assets).into());
        // Not through `source`, since only the wins of the chain are shipped.
        courses.push(Arc::new(course.with_kept_wins(&Folder::new(root))));
    }
    for (kind, path) in &named {
        go_on(0.15)?;
        warnings.extend(assets.load(*kind, path).map_err(in_root)?.iter().map(|warning| format!("{path}: {warning}")));
    }
    let chain = playtest::find_chain(&courses, Default::default(), &|share| go_on(0.2 + 0.6 * share).is_ok());
    let chain = chain.ok_or_else(|| Error::new(root.display(), CANCELLED))?;
    let mut files = runs::to_files(&chain, &courses)?;
    files.extend(source.take_files());
    // So that the credits name nobody whose work is not in the game.
    project.imports.retain(|path, _| files.contains_key(&**path) || named.iter().any(|(_, used)| used == path));
    files.extend(project.to_files()?);
    let picture = project.game.theme.icon.as_ref().map(|path| assets.picture(path)).transpose()?;
    let icon = icon::to_ico(picture.as_deref(), &project.game.theme)?;
    Ok(Gathered { files, project, icon, chain, warnings })
}
