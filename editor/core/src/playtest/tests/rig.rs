//! Plays levels with the starter kit.

use std::sync::{Arc, LazyLock};

use ridgeline_formats::{
    assets::Assets,
    project::{Level, Project},
    save::Progress,
};
use ridgeline_sim::World;

use crate::playtest::{Course, Run, run::Attempt};

pub(super) static KIT: LazyLock<(Project, Arc<Assets>)> = LazyLock::new(|| {
    let files = Arc::new(ridgeline_assets::blank());
    let project = Project::read(&*files).unwrap();
    let assets = Arc::new(Assets::new(files, project.imports.clone()));
    (project, assets)
});

pub(super) fn course(level: &Level) -> Arc<Course> {
    Arc::new(named_course("test", level))
}

pub(super) fn named_course(name: &str, level: &Level) -> Course {
    Course::new(name, level, Arc::new(World::new(level, &KIT.0.definitions, &KIT.1)))
}

pub(super) fn play(course: &Course, seed: u64) -> Run {
    Run::play(course, Progress { seed, ..Progress::default() }, &Attempt::default(), &|| true).unwrap()
}
