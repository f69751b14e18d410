//! A copy of a document for another thread, which saves it, autosaves it, or makes a slow edit to it.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::Arc,
};

use ridgeline_formats::project::{Id, Level, Project};

use super::{
    Change, Document, LevelSettings,
    disk_state::DiskState,
    edit::Edit,
    files::{Bytes, ImportedFiles, ProjectFiles},
    history::Step,
};

/// The terrain and the imports are shared with the document.
#[derive(Clone)]
pub struct Snapshot {
    pub(super) root: PathBuf,
    pub(super) project: Project,
    pub(super) level_name: String,
    pub(super) level: Level,
    pub(super) imports: ImportedFiles,
    pub(super) on_disk: DiskState,
}

/// The undo steps that were made on a [`Snapshot`].
pub struct PreparedSteps {
    /// Undone, so that they hold the new values.
    steps: Vec<Step>,
    /// What the files that they replace held.
    replaced: BTreeMap<String, Bytes>,
}

impl Snapshot {
    /// Makes edits that read or rewrite the project's files, such as a rename, with no need for the document.
    pub fn prepare<T>(self, edit: impl FnOnce(&mut Document) -> T) -> (T, PreparedSteps) {
        let Self { root, project, level_name, level, imports, on_disk } = self;
        let files = Arc::new(ProjectFiles::with_imports(&root, imports));
        let mut document = Document::new(root, project, level_name, level, on_disk);
        document.content.files = files.clone();
        let result = edit(&mut document);
        document.go_to(0);
        let steps = document.history.into_steps();
        let held = |edit: &Edit| match edit.target() {
            Change::File(path) => Some((path.to_string(), files.imported(&path)?)),
            _ => None,
        };
        let replaced = steps.iter().flat_map(|step| &step.edits).filter_map(held).collect();
        (result, PreparedSteps { steps, replaced })
    }
}

impl Document {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            root: self.root.clone(),
            project: self.project().clone(),
            level_name: self.level_name().into(),
            level: self.level().clone(),
            imports: self.content.files.imports(),
            on_disk: self.on_disk.clone(),
        }
    }

    /// Reads no file. The document must not have been edited since the snapshot was taken.
    pub fn apply_prepared(&mut self, PreparedSteps { steps, replaced }: PreparedSteps) {
        for (path, bytes) in replaced {
            self.content.files.track_as(&path, || Some(bytes));
        }
        for Step { name, edits } in steps {
            self.step(&name, |transaction| edits.into_iter().for_each(|edit| transaction.apply(edit)));
        }
    }

    /// Brings the one snapshot that follows this document up to date, at a cost that follows the change. False if it
    /// already was.
    pub(super) fn update_snapshot(&mut self, snapshot: &mut Option<Snapshot>) -> bool {
        let (Some(changes), Some(copy)) = (self.content.uncopied.replace(BTreeSet::new()), snapshot.as_mut()) else {
            *snapshot = Some(self.snapshot());
            return true;
        };
        if changes.is_empty() {
            return false;
        }
        let (level, is_new_terrain) =
            (self.level(), changes.contains(&Change::Terrain) || changes.contains(&Change::Layers));
        for change in &changes {
            match *change {
                Change::File(_) | Change::ImportSettings(_) | Change::Game | Change::Definitions => {}
                Change::Settings => LevelSettings::of(level).swap_with(&mut copy.level),
                Change::Terrain | Change::Layers => copy.level.terrain = level.terrain.clone(),
                Change::Tile(_) if is_new_terrain => {}
                Change::Tile(at) => copy.level.terrain.set_tile(at, level.terrain.tile(at)),
                Change::Object(id) => copy_entry(&level.objects, &mut copy.level.objects, id),
                Change::Waypoint(id) => copy_entry(&level.waypoints, &mut copy.level.waypoints, id),
                Change::Link(id) => copy_entry(&level.links, &mut copy.level.links, id),
                Change::Route(id) => copy_entry(&level.routes, &mut copy.level.routes, id),
                Change::Trigger(id) => copy_entry(&level.triggers, &mut copy.level.triggers, id),
            }
        }
        (copy.project, copy.level_name) = (self.project().clone(), self.level_name().into());
        (copy.imports, copy.on_disk) = (self.content.files.imports(), self.on_disk.clone());
        true
    }
}

fn copy_entry<T: Clone>(from: &BTreeMap<Id, T>, to: &mut BTreeMap<Id, T>, id: Id) {
    match from.get(&id) {
        Some(value) => to.insert(id, value.clone()),
        None => to.remove(&id),
    };
}
