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
}
