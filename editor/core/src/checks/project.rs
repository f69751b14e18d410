//! Checks a whole project as it is on disk, for `ridgeline check` and for export.

use std::{fmt, path::Path, sync::Arc};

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
    for name in &project.game.levels {
        match Level::read(&*source, name) {
            Ok(level) => {
                let mut checker = Checker::new(Subject::new(project.clone(), level, assets.clone()));
                checker.skip(Survey::Definitions);
                while checker.check_an_item() || checker.make_a_survey() {}
                let problems = checker.report().problems.into_iter();
                findings.extend(problems.map(|problem| Finding { level: Some(name.clone()), problem }));
            }
            Err(error) => findings.push(unreadable(Some(name), error)),
        }
    }
    Ok(findings)
}
