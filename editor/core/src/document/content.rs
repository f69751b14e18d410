use std::{collections::BTreeSet, sync::Arc};

use ridgeline_formats::project::{Level, Project};

use super::{change::Change, files::ProjectFiles, index::Index};

/// The data that edits change.
pub(super) struct Content {
    pub project: Project,
    pub level_name: String,
    pub level: Level,
    pub files: Arc<ProjectFiles>,
    pub index: Index,
    /// Not yet applied to the world and the viewport.
    pub changes: BTreeSet<Change>,
}
