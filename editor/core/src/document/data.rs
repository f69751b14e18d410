use std::{collections::BTreeSet, sync::Arc};

use ridgeline_formats::project::{Level, Project};

use super::{change::Change, files::ProjectFiles, index::LevelIndex};

/// The data that edits change.
pub(super) struct DocumentData {
    pub project: Project,
    pub level_name: String,
    pub level: Level,
    pub files: Arc<ProjectFiles>,
    pub index: LevelIndex,
    /// Not yet applied to the world and the viewport.
    pub changes: BTreeSet<Change>,
    /// Not yet applied to the autosave's snapshot. None if there is no such snapshot.
    pub uncopied: Option<BTreeSet<Change>>,
}

impl DocumentData {
    pub(super) fn note_uncopied(&mut self, change: &Change) {
        if let Some(uncopied) = &mut self.uncopied {
            uncopied.insert(change.clone());
        }
    }
}
