//! Checks a whole project as it is on disk, for `ridgeline check` and for export.

use std::{fmt, panic::resume_unwind, path::Path, sync::Arc, thread};

use ridgeline_formats::{
    Result,
    assets::Assets,
    project::{Level, Project},
    source::Folder,
    store::Disk,
};

use super::{
    assets,
    checker::{Checker, Survey},
    problem::{Check, Problem},
    subject::Subject,
};
use crate::project;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// None for a problem of the whole project.
    pub level: Option<String>,
    pub problem: Arc<Problem>,
}

impl fmt::Display for Finding {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(level) = &self.level {
            write!(formatter, "{level}: ")?;
        }
        write!(formatter, "{}", self.problem.message)
    }
}

/// Fails only if `path` is not a project. A file of it that can't be read is one of the findings.
pub fn check_project(path: &Path, disk: &dyn Disk) -> Result<Vec<Finding>> {
    check(path, disk, true)
}

/// Far quicker, since no error rests on what the player can reach.
pub(crate) fn project_errors(path: &Path, disk: &dyn Disk) -> Result<Vec<Finding>> {
    Ok(check(path, disk, false)?.into_iter().filter(|finding| finding.problem.is_error()).collect())
}

fn check(path: &Path, disk: &dyn Disk, surveys_reach: bool) -> Result<Vec<Finding>> {
    let root = project::find(path, disk)?;
    let source = Arc::new(Folder::new(&root));
    let unreadable = |level: Option<&String>, error| {
        let problem = Problem::verbatim(Check::UnreadableFile, project::locate(error, &root));
        Finding { level: level.cloned(), problem: problem.into() }
    };
    let project = match Project::read(&*source) {
        Ok(project) => project,
        Err(error) => return Ok(vec![unreadable(None, error)]),
    };
    let (assets, mut shared) = (Arc::new(Assets::new(source.clone(), project.imports.clone())), Vec::new());
    assets::check_project(&project, &assets, &mut shared);
    let mut findings: Vec<_> = shared.into_iter().map(|it| Finding { level: None, problem: it.into() }).collect();
    let findings_of = |name: &String| match Level::read(&*source, name) {
        Ok(level) => {
            let problems = check_level(project.clone(), level, assets.clone(), surveys_reach);
            problems.into_iter().map(|problem| Finding { level: Some(name.clone()), problem }).collect()
        }
        Err(error) => vec![unreadable(Some(name), error)],
    };
    for names in project.game.levels.chunks(thread::available_parallelism().map_or(1, usize::from)) {
        thread::scope(|scope| {
            let workers: Vec<_> = names.iter().map(|name| scope.spawn(|| findings_of(name))).collect();
            findings
                .extend(workers.into_iter().flat_map(|worker| worker.join().unwrap_or_else(|it| resume_unwind(it))));
        });
    }
    Ok(findings)
}

/// Leaves out the problems of the whole project.
pub(crate) fn check_level(
    project: Project,
    level: Level,
    assets: Arc<Assets>,
    surveys_reach: bool,
) -> Vec<Arc<Problem>> {
    let mut checker = Checker::new(Subject::new(project, level, assets));
    checker.skip(Survey::Definitions);
    while checker.check_an_item() || checker.make_a_survey() {}
    if surveys_reach { checker.finish() } else { checker.report() }.problems
}
