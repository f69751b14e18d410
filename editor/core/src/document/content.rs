use std::{collections::BTreeSet, sync::Arc};

use ridgeline_formats::project::{Level, Project};

use super::{change::Change, files::ProjectFiles, index::Index};

/// All that edits act on.
pub(super) struct Content {
    pub project: Project,
    pub level_name: String,
    pub level: Level,
    pub files: Arc<ProjectFiles>,
    pub index: Index,
    /// What the simulation and the viewport have yet to hear of.
    pub changes: BTreeSet<Change>,
}
