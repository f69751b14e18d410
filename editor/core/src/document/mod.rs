//! A project with one level open, and the history of its edits.

pub mod autosave;
pub(crate) mod backups;
mod change;
mod data;
mod disk_state;
mod edit;
mod files;
mod history;
mod ids;
mod index;
pub mod kind_info;
mod kit;
pub mod naming;
mod object_index;
mod recovery_snapshot;
pub(crate) mod references;
mod saving;
mod snapshot;
#[cfg(test)]
pub(crate) mod tests;
mod transaction;
mod upgrading;

pub use backups::{Backup, BackupContents};
pub use change::Change;
pub use edit::LevelSettings;
pub(crate) use files::same_but_for_case;
pub use history::HISTORY_BYTES;
pub use kit::Kit;
pub(crate) use kit::install_missing;
pub use object_index::{KindKey, ObjectIndex};
pub use recovery_snapshot::RecoveryHeader;
pub use saving::{FinishedSave, OnConflict, Save};
pub use snapshot::{PreparedSteps, Snapshot};
pub use transaction::{Gesture, Transaction};

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    Error, Result,
    io::{
        source::{FolderSource, RecordingSource, Source},
        store::Disk,
    },
    project::{GAME_FILE, Id, Level, Project},
};

use data::DocumentData;
use disk_state::DiskState;
use edit::Edit;
use files::ProjectFiles;
use history::{History, Step};
use ids::IdAllocator;
use index::LevelIndex;
use transaction::OpenGesture;

pub struct Document {
    root: PathBuf,
    content: DocumentData,
    history: History,
    gesture: Option<OpenGesture>,
    ids: IdAllocator,
    /// What the files hold, so that a save leaves alone those that were not edited.
    saved_project: Project,
    on_disk: DiskState,
    conflicts: Vec<String>,
    is_saving: bool,
    revision: u64,
    /// Adds to each gesture, as it ends, the edits that follow from it.
    pub(crate) upkeep: fn(&mut Transaction),
}

impl Document {
    /// Opens the named level, or else the first. `path` is the project's folder or its `game.ron`.
    pub fn open(path: &Path, level_name: Option<&str>, disk: &dyn Disk) -> Result<Self> {
        let root = crate::project::find(path, disk)?;
        let files = RecordingSource::new(Arc::new(FolderSource::new(&root)));
        let in_root = |error| crate::project::with_full_path(error, &root);
        let project = Project::read_with_assets(&files, &FolderSource::new(&root)).map_err(in_root)?;
        let levels = &project.game.levels;
        let Some(level_name) = levels.iter().find(|name| level_name.is_none_or(|wanted| wanted == *name)).cloned()
        else {
            let cause = format!("it has no level \"{}\", only: {}", level_name.unwrap_or_default(), levels.join(", "));
            return Err(Error::new(root.join(GAME_FILE).display(), cause));
        };
        let level = Level::read(&files, &level_name).map_err(in_root)?;
        let mut read = files.take_files();
        // A save replaces these even if the level has no use for them, and must not take them for another's change.
        let unread = level.terrain_files(&files, &level_name).into_iter().filter(|path| !read.contains_key(path));
        read.extend(Vec::from_iter(unread.filter_map(|path| Some((path.clone(), files.read(&path).ok()?)))));
        Ok(Self::new(root, project, level_name, level, DiskState::new(disk_state::hashes(&read))))
    }

    fn new(root: PathBuf, project: Project, level_name: String, level: Level, on_disk: DiskState) -> Self {
        let files = Arc::new(ProjectFiles::with_imports(&root, Default::default()));
        Self {
            root,
            on_disk,
            conflicts: Vec::new(),
            is_saving: false,
            revision: 0,
            upkeep: |_| {},
            history: History::new(HISTORY_BYTES),
            gesture: None,
            ids: IdAllocator::new(),
            saved_project: project.clone(),
            content: DocumentData {
                index: LevelIndex::new(&level),
                project,
                level_name,
                level,
                files,
                changes: BTreeSet::new(),
                uncopied: None,
            },
        }
    }

    /// Rises whenever changes have been taken up.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn has_unsaved_changes(&self) -> bool {
        let editing = self.gesture.as_ref().is_some_and(|gesture| !gesture.step.edits.is_empty());
        let History { done, saved_at, saving_at, .. } = self.history;
        // Until a save has ended, the disk may turn out to hold either version.
        editing || saved_at != Some(done) || (self.is_saving && saving_at != Some(done))
    }

    /// Whether a file has been edited here since it was last saved.
    pub fn is_file_unsaved(&self, path: &str) -> bool {
        !self.content.files.is_saved(path)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn level_name(&self) -> &str {
        &self.content.level_name
    }

    pub fn project(&self) -> &Project {
        &self.content.project
    }

    pub fn level(&self) -> &Level {
        &self.content.level
    }

    /// The project's files, with the imports that are not saved yet.
    pub fn source(&self) -> Arc<dyn Source> {
        self.content.files.clone()
    }

    /// Where an object or waypoint is.
    pub fn position(&self, id: Id) -> Option<Vec3> {
        let object = self.level().objects.get(&id).map(|object| object.position);
        object.or_else(|| Some(self.level().waypoints.get(&id)?.position))
    }

    /// The objects and waypoints within `radius` of a place on the map.
    pub fn near(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = Id> {
        let within = move |&id: &Id| self.position(id).is_some_and(|at| at.xz().distance(centre) <= radius);
        self.content.index.around(centre - radius, centre + radius).filter(within)
    }

    pub fn object_index(&self) -> &ObjectIndex {
        &self.content.index.objects
    }

    pub fn links_of(&self, waypoint: Id) -> impl Iterator<Item = Id> {
        self.content.index.links_of(waypoint)
    }

    /// Begins a gesture, or continues it. Until it is finished it can be cancelled.
    pub fn edit(&mut self, gesture: Gesture) -> Transaction<'_> {
        if !self.is_editing(gesture) {
            self.finish();
        }
        let step = || Step { name: gesture.label.into(), edits: Vec::new() };
        let gesture =
            self.gesture.get_or_insert_with(|| OpenGesture { id: gesture.id, step: step(), recorded: BTreeSet::new() });
        Transaction { content: &mut self.content, gesture, ids: &mut self.ids }
    }

    pub(crate) fn is_editing(&self, gesture: Gesture) -> bool {
        self.gesture.as_ref().is_some_and(|open| open.id == gesture.id)
    }

    /// Makes a whole undo step at once.
    pub fn step<T>(&mut self, name: &str, change: impl FnOnce(&mut Transaction) -> T) -> T {
        self.finish();
        let result = change(&mut self.edit(Gesture::new(name)));
        self.finish();
        result
    }

    /// Makes the gesture one undo step, unless it left everything as it was.
    pub fn finish(&mut self) {
        let Some(mut gesture) = self.gesture.take() else { return };
        (self.upkeep)(&mut Transaction { content: &mut self.content, gesture: &mut gesture, ids: &mut self.ids });
        let OpenGesture { step, recorded, .. } = gesture;
        // Tiles can't be compared once the terrain that they were part of is gone.
        let replaced = recorded.contains(&Change::Terrain);
        let changed = |edit: &Edit| (replaced && matches!(edit, Edit::Tile(..))) || !edit.matches(&self.content);
        if step.edits.iter().any(changed) {
            self.history.push(step);
        }
    }

    /// Takes back the gesture. False if there was none.
    pub fn cancel(&mut self) -> bool {
        self.gesture.take().map(|mut gesture| gesture.step.undo(&mut self.content)).is_some()
    }

    /// The names of all steps, oldest first, and how many of them are done.
    pub fn history(&self) -> (impl ExactSizeIterator<Item = &str>, usize) {
        (self.history.names(), self.history.done)
    }

    /// Roughly the memory that the steps hold, which is kept within [`HISTORY_BYTES`].
    pub fn history_bytes(&self) -> usize {
        self.history.bytes()
    }

    /// Undoes or redoes until `done` steps are done.
    pub fn go_to(&mut self, done: usize) {
        self.finish();
        self.history.go_to(done, &mut self.content);
    }

    pub fn undo(&mut self) {
        self.finish();
        self.go_to(self.history.done.saturating_sub(1));
    }

    pub fn redo(&mut self) {
        self.finish();
        self.go_to(self.history.done + 1);
    }

    /// Notes that a file on disk has changed, which is no edit. False if it only holds what a save put there.
    pub(crate) fn note_changed_file(&mut self, path: &ridgeline_formats::AssetPath) -> bool {
        let files = &self.content.files;
        let is_ours = files.imported(path).is_some_and(|ours| files.read(path).is_ok_and(|found| found == *ours));
        self.content.changes.extend((!is_ours).then(|| Change::File(path.clone())));
        !is_ours
    }

    pub(crate) fn take_changes(&mut self) -> BTreeSet<Change> {
        self.revision += u64::from(!self.content.changes.is_empty());
        std::mem::take(&mut self.content.changes)
    }
}
