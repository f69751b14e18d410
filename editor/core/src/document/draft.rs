//! Serialises a document's unsaved state for crash recovery, and opens it again.

use std::{ffi::OsString, path::PathBuf};

use ridgeline_formats::{
    Result,
    project::{Level, Project},
    source::{Files, Folder, Source},
    store::Disk,
    stored::{self, Stored, Version},
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Document,
    files::Pending,
    on_disk::{Hashes, OnDisk},
};

const LABEL: &str = "draft.ron";
/// Holds the files that the next save would add or replace.
const PENDING: &str = "pending";

/// Cheap to take, since the terrain and the imports are shared with the document.
pub(crate) struct Draft {
    label: DraftLabel,
    project: Project,
    level: Level,
    pending: Pending,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DraftLabel {
    version: Version<1>,
    /// A path need not be Unicode.
    root: OsString,
    pub title: String,
    pub level: String,
    written: Vec<String>,
    removed: Vec<String>,
    /// What the document had read, and what its pending files replace.
    known: Hashes,
    replaced: Hashes,
}

impl Stored for DraftLabel {
    const DEPTH: usize = 1;
}

impl DraftLabel {
    pub(crate) fn read(draft: &dyn Source) -> Result<Self> {
        stored::read(LABEL, &draft.read(LABEL)?)
    }

    pub fn root(&self) -> PathBuf {
        self.root.clone().into()
    }
}

impl Draft {
    pub(crate) fn to_files(&self) -> Result<Files> {
        let Pending { written, replaced, .. } = &self.pending;
        let replaced = replaced.iter().map(|(path, bytes)| (path.clone(), xxh3_64(bytes))).collect();
        let mut files = self.project.to_files()?;
        files.extend(self.level.to_packed_files(&self.label.level)?);
        files.extend(written.iter().map(|(path, bytes)| (format!("{PENDING}/{path}"), bytes.to_vec())));
        files.insert(LABEL.into(), stored::write(LABEL, &DraftLabel { replaced, ..self.label.clone() })?);
        Ok(files)
    }
}

impl Document {
    pub(crate) fn draft(&self) -> Draft {
        let pending = self.content.files.pending();
        let label = DraftLabel {
            version: Version,
            root: self.root.clone().into(),
            title: self.project().game.title.clone(),
            level: self.level_name().into(),
            written: pending.written.keys().cloned().collect(),
            removed: pending.removed.clone(),
            known: self.on_disk.known.clone(),
            replaced: Hashes::new(),
        };
        Draft { label, project: self.project().clone(), level: self.level().clone(), pending }
    }

    /// With no history, and marked as unsaved. A file that has changed on disk since still counts as changed.
    pub(crate) fn from_draft(draft: &dyn Source, disk: &dyn Disk) -> Result<Self> {
        let label = DraftLabel::read(draft)?;
        let root = crate::project::find(&label.root(), disk)?;
        let (folder, level) = (Folder::new(&root), Level::read(draft, &label.level)?);
        let mut document = Self::new(root, Project::read(draft)?, label.level, level, OnDisk::knowing(label.known));
        (document.saved_project, document.history.saved_at) = (Project::read(&folder).unwrap_or_default(), None);
        let files = &document.content.files;
        for (path, &hash) in &label.replaced {
            if folder.read(path).is_ok_and(|bytes| xxh3_64(&bytes) == hash) {
                files.adopt(path);
            }
        }
        for path in &label.written {
            files.replace(path, Some(draft.read(&format!("{PENDING}/{path}"))?.into()));
        }
        label.removed.iter().for_each(|path| drop(files.replace(path, None)));
        Ok(document)
    }
}
