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
    Check, Problem, assets,
    campaign::{self, LevelSummary, Summaries},
    checker::{Checker, LevelCheck},
    context::CheckContext,
    scripts, translations,
};
use crate::{languages::GameTexts, project};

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
    scripts::check_project(&project, &assets, &mut shared);
    let levels = &project.game.levels;
    let summarise = |name: &String| {
        let summary = LevelSummary::read(&assets, name, &project.definitions);
        (name.clone(), summary.map_err(|_| format!("the level \"{name}\" can't be read")))
    };
    let summaries: Summaries = levels.par_iter().map(summarise).collect();
    let check_one = |name: &String| match Level::read(&*source, name) {
        Ok(level) => {
            let carried = campaign::carried_into(&project, &summaries, name);
            let context =
                CheckContext { carried, ..CheckContext::new(project.clone(), name.clone(), level, assets.clone()) };
            let in_level = |problem| ProjectProblem { level: Some(name.clone()), problem };
            check_context(context, with_reach).into_iter().map(in_level).collect()
        }
        Err(error) => unreadable(Some(name), error),
    };
    let (of_levels, mut of_campaign): (Vec<Vec<_>>, _) = (levels.par_iter().map(check_one).collect(), Vec::new());
    campaign::check(&project, &summaries, &mut of_campaign);
    let texts = &mut GameTexts::default();
    translations::check(&project, &*source, move || texts, &mut of_campaign);
    let of_project = |problem: Problem| ProjectProblem { level: None, problem: problem.into() };
    let problems = shared.into_iter().map(of_project).chain(of_levels.into_iter().flatten());
    Ok(problems.chain(of_campaign.into_iter().map(of_project)).collect())
}

#[cfg(test)]
pub(crate) fn check_level(project: Project, level: Level, assets: Arc<Assets>, with_reach: bool) -> Vec<Arc<Problem>> {
    check_context(CheckContext::new(project, String::new(), level, assets), with_reach)
}

/// Leaves out the problems of the whole project.
fn check_context(context: CheckContext, with_reach: bool) -> Vec<Arc<Problem>> {
    let mut checker = Checker::new(context);
    use LevelCheck::{Campaign, DefinitionScripts, Definitions, Translations};
    checker.stale_checks.retain(|check| !matches!(check, Definitions | DefinitionScripts | Campaign | Translations));
    while checker.check_next_item() || checker.run_next_level_check() {}
    if with_reach { checker.finish() } else { checker.report() }.problems
}
