//! Gathers what goes into a game's pack.

use std::{collections::BTreeSet, path::Path, sync::Arc};

use ridgeline_formats::{
    Error, Result,
    assets::Assets,
    icon,
    project::{Level, Project, Visit},
    replay::Replay,
    source::{Files, Folder, Recorder},
};
use ridgeline_sim::World;

use super::runs::{self, LevelReport};
use crate::{
    playtest::{self, Course},
    project,
};

pub(super) const CANCELLED: &str = "the export was cancelled";

pub(super) struct Gathered {
    pub files: Files,
    /// With the settings of only the assets in use.
    pub project: Project,
    /// An `.ico` file.
    pub icon: Vec<u8>,
    pub levels: Vec<LevelReport>,
    pub warnings: Vec<String>,
}

/// Loads everything as the game will, and keeps the files that this read, with a winning run for each level.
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
        courses.push(Arc::new(Course::new(name, &level, World::new(&level, &project.definitions, &assets).into())));
    }
    for (kind, path) in &named {
        go_on(0.15)?;
        warnings.extend(assets.load(*kind, path).map_err(in_root)?.iter().map(|warning| format!("{path}: {warning}")));
    }
    let played = playtest::lowest_wins(&courses, Default::default(), &|share| go_on(0.2 + 0.6 * share).is_ok());
    let (mut files, mut levels) = (Files::new(), Vec::new());
    for played in played.ok_or_else(|| Error::new(root.display(), CANCELLED))? {
        let (course, bots) = (&played.course, played.first_win().map(|run| run.replay(&played.course)));
        let (report, run) = runs::choose(&course.name, course.world(), &Folder::new(root), bots);
        if let Some(run) = run {
            files.insert(Replay::proof_path(&course.name), run.to_bytes()?);
        }
        levels.push(report);
    }
    files.extend(source.take_files());
    // So that the credits name nobody whose work is not in the game.
    project.imports.retain(|path, _| files.contains_key(&**path) || named.iter().any(|(_, used)| used == path));
    files.extend(project.to_files()?);
    let picture = project.game.theme.icon.as_ref().map(|path| assets.picture(path)).transpose()?;
    let icon = icon::to_ico(picture.as_deref(), &project.game.theme)?;
    Ok(Gathered { files, project, icon, levels, warnings })
}
