//! Makes a project from a template, or opens one.

use ridgeline_editor_core::{
    document::autosave::RecoveryFile,
    project::{self, NewPaths},
};
use ridgeline_formats::{Result, project::MERGE_SETTINGS};

use crate::{base::prelude::*, play::replay_files::OPEN_REPLAY};

pub(super) fn new_project_dialog(template: Template) -> Box<dyn Dialog> {
    let (title, label) = match template {
        Template::Blank => ("New project", "A new or empty folder. The game takes its name."),
        Template::Indoor => ("New indoor project", "A new or empty folder. The game takes its name."),
        Template::Demo => ("New project from the demo", "A new or empty folder, for your own copy of it."),
        Template::Gallery => ("New project from the gallery", "A new or empty folder, for your own copy of it."),
    };
    let home = std::env::home_dir().unwrap_or_default();
    let name = unused_name(template.folder_name(), |name| home.join(name).exists());
    PathPrompt { title, label, button: "Create", browse: Browse::Folder }
        .dialog(home.join(name), move |root| create_task(root, template))
}

pub(super) fn open_project_dialog() -> Box<dyn Dialog> {
    let label = "The folder that holds its game.ron.";
    PathPrompt { title: "Open a project", label, button: "Open", browse: Browse::Folder }
        .dialog(PathBuf::new(), |root| open_task(root, None))
}

/// It can be cancelled until the project has been opened, which takes longer than writing it.
fn create_task(root: PathBuf, template: Template) -> FileTask {
    let info = TaskInfo { cleans_up: true, ..TaskInfo::new("Making the project", "The project was not made") };
    FileTask::new(info, move |progress, _| {
        let files = template.files()?;
        let new = NewPaths::of(&root, files.keys().chain([&MERGE_SETTINGS.0.to_owned()]));
        let opened = project::create(&root, files, &RealDisk).and_then(|()| match progress.report(0.5) {
            true => open(&root, None, None),
            false => Err(Error::new(root.display(), "it was cancelled")),
        });
        if !progress.commit() {
            new.remove(&RealDisk);
        }
        opened
    })
}

/// With no level named, it opens the first.
pub(crate) fn open_task(root: PathBuf, level: Option<String>) -> FileTask {
    let info = TaskInfo::new("Opening", "The project can't be opened");
    FileTask::new(info, move |_, _| open(&root, level.as_deref(), None))
}

pub(super) fn watch_task(root: PathBuf, replay: Arc<Replay>) -> FileTask {
    let watch = PlayAction::Watch(replay.clone());
    FileTask::new(OPEN_REPLAY, move |_, _| open(&root, Some(&replay.level), Some(watch.into())))
}

pub(super) fn recover_task(copy: RecoveryFile) -> FileTask {
    FileTask::new(TaskInfo::new("Recovering", "Not recovered. The copy is kept."), move |_, _| {
        Ok(load(copy.open()?, Some(copy), None))
    })
}

fn open(root: &Path, level: Option<&str>, then: Option<Action>) -> Result<TaskOutput> {
    Ok(load(Document::open(root, level, &RealDisk)?, None, then))
}

fn load(document: Document, recovered_from: Option<RecoveryFile>, then: Option<Action>) -> TaskOutput {
    let session = Session::new(document);
    // Loads the level's assets here, so that the UI thread doesn't have to.
    session.asset_problems();
    TaskOutput::Open(Box::new(OpenedLevel { session, recovered_from, then }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::job::JobProgress;

    #[test]
    fn a_cancelled_new_project_leaves_only_what_was_there() {
        let folder = tempfile::tempdir().unwrap();
        let progress = JobProgress::default();
        progress.cancel();
        let create = |root: &str| create_task(folder.path().join(root), Template::Blank).run(&progress).is_err();
        std::fs::create_dir_all(folder.path().join("cloned/.git")).unwrap();
        assert!(create("games/new") && create("cloned"));
        let count = |name: &str| std::fs::read_dir(folder.path().join(name)).unwrap().count();
        assert_eq!((count(""), count("cloned")), (1, 1));
    }
}
