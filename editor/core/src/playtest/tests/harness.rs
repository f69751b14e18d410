//! Plays levels with the starter kit.

use std::sync::{Arc, LazyLock};

use ridgeline_formats::{
    assets::Assets,
    player::save::LevelEntry,
    project::{Level, Project},
};
use ridgeline_sim::World;

use crate::playtest::{PlaytestLevel, PlaytestRun, run::RunOptions};

pub(super) static KIT: LazyLock<(Project, Arc<Assets>)> = LazyLock::new(|| {
    let files = Arc::new(ridgeline_assets::blank());
    let project = Project::read(&*files).unwrap();
    let assets = Arc::new(Assets::new(files, project.imports.clone()));
    (project, assets)
});

pub(super) fn level(level: &Level) -> Arc<PlaytestLevel> {
    Arc::new(named_level("test", level))
}

pub(super) fn named_level(name: &str, level: &Level) -> PlaytestLevel {
    PlaytestLevel::new(name, level, Arc::new(World::new(level, &KIT.0.definitions, &KIT.1)))
}

pub(super) fn play(level: &PlaytestLevel, seed: u64) -> PlaytestRun {
    PlaytestRun::play(level, LevelEntry { seed, ..LevelEntry::default() }, &RunOptions::default(), &|| true).unwrap()
}
