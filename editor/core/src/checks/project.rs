//! Checks a whole project as it is on disk, for `ridgeline check` and for export.

use std::{fmt, path::Path, sync::Arc};

use rayon::prelude::*;
use ridgeline_formats::{
    Result,
    assets::Assets,
    io::{source::FolderSource, store::Disk},
    project::{Level, Project},
};

use super::{
    Check, Problem, assets, campaign,
    checker::{Checker, LevelCheck},
    context::CheckContext,
};
use crate::{
    game::level_graph::{LevelGraph, exits_of},
    project,
};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProjectProblem {
    /// None for a problem of the whole project.
    pub level: Option<String>,
    pub problem: Arc<Problem>,
}

impl fmt::Display for ProjectProblem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(level) = &self.level {
            write!(formatter, "{level}: ")?;
        }
        write!(formatter, "{}", self.problem.message)
    }
}

/// Fails only if `path` is not a project. A file of it that can't be read is reported as a problem.
pub fn check_project(path: &Path, disk: &dyn Disk) -> Result<Vec<ProjectProblem>> {
    check(path, disk, true)
}

/// Far quicker, since no error rests on what the player can reach.
pub(crate) fn project_errors(path: &Path, disk: &dyn Disk) -> Result<Vec<ProjectProblem>> {
    Ok(check(path, disk, false)?.into_iter().filter(|found| found.problem.is_error()).collect())
}

fn check(path: &Path, disk: &dyn Disk, with_reach: bool) -> Result<Vec<ProjectProblem>> {
    let root = project::find(path, disk)?;
    let source = Arc::new(FolderSource::new(&root));
    let unreadable = |level: Option<&String>, error| {
        let problem = Problem::verbatim(Check::UnreadableFile, project::with_full_path(error, &root));
        let rest = if level.is_some() { "anything in this level" } else { "anything in this project" };
        let problems = [problem, Problem::not_checked(rest, "a file of it can't be read")];
        Vec::from(problems.map(|problem| ProjectProblem { level: level.cloned(), problem: problem.into() }))
    };
    let project = match Project::read(&*source) {
        Ok(project) => project,
        Err(error) => return Ok(unreadable(None, error)),
    };
    let (assets, mut shared) = (Arc::new(Assets::new(source.clone(), project.imports.clone())), Vec::new());
    assets::check_project(&project, &assets, &mut shared);
    let check_one = |name: &String| match Level::read(&*source, name) {
        Ok(level) => {
            let exits = exits_of(&level);
            let problems = check_level(project.clone(), level, assets.clone(), with_reach);
            let in_level = |problem| ProjectProblem { level: Some(name.clone()), problem };
            (Some(exits), problems.into_iter().map(in_level).collect())
        }
        Err(error) => (None, unreadable(Some(name), error)),
    };
    let levels = &project.game.levels;
    let (exits, of_levels): (Vec<_>, Vec<_>) = levels.par_iter().map(check_one).unzip();
    let exits = levels.iter().zip(&exits).map(|(name, exits)| exits.as_ref().map(|exits| (name, exits)).ok_or(name));
    let mut of_campaign = Vec::new();
    match exits.collect::<Result<Vec<_>, _>>() {
        Ok(exits) => campaign::check(&LevelGraph::new(exits), &mut of_campaign),
        Err(name) => of_campaign.push(campaign::not_checked(&format!("the level \"{name}\" can't be read"))),
    }
    let of_project = |problem: Problem| ProjectProblem { level: None, problem: problem.into() };
    let problems = shared.into_iter().map(of_project).chain(of_levels.into_iter().flatten());
    Ok(problems.chain(of_campaign.into_iter().map(of_project)).collect())
}

/// Leaves out the problems of the whole project.
pub(crate) fn check_level(project: Project, level: Level, assets: Arc<Assets>, with_reach: bool) -> Vec<Arc<Problem>> {
    let mut checker = Checker::new(CheckContext::new(project, String::new(), level, assets));
    checker.stale_checks.retain(|check| !matches!(check, LevelCheck::Definitions | LevelCheck::Campaign));
    while checker.check_next_item() || checker.run_next_level_check() {}
    if with_reach { checker.finish() } else { checker.report() }.problems
}
