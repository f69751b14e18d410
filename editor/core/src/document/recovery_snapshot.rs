//! Serialises a document's unsaved state for crash recovery, and opens it again.

use std::{ffi::OsString, path::PathBuf};

use ridgeline_formats::{
    Result,
    io::{
        source::{Files, FolderSource, Source},
        store::Disk,
    },
    project::{Level, Project},
    text::versioned::{self, Version, Versioned},
};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    Document,
    disk_state::{DiskState, Hashes},
    files::PendingFiles,
    snapshot::Snapshot,
};

const HEADER_FILE: &str = "draft.ron";
/// Holds the files that the next save would add or replace.
const PENDING: &str = "pending";

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecoveryHeader {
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

impl Versioned for RecoveryHeader {
    const PRETTY_DEPTH: usize = 1;
}

impl RecoveryHeader {
    pub(crate) fn read(snapshot: &dyn Source) -> Result<Self> {
        versioned::read(HEADER_FILE, &snapshot.read(HEADER_FILE)?)
    }

    pub fn root(&self) -> PathBuf {
        self.root.clone().into()
    }
}

impl Snapshot {
    pub(super) fn to_recovery_files(&self) -> Result<Files> {
        let PendingFiles { written, removed, replaced } = self.imports.pending();
        let header = RecoveryHeader {
            version: Version,
            root: self.root.clone().into(),
            title: self.project.game.title.clone(),
            level: self.level_name.clone(),
            written: written.keys().cloned().collect(),
            removed,
            known: self.on_disk.known.clone(),
            replaced: replaced.iter().map(|(path, bytes)| (path.clone(), xxh3_64(bytes))).collect(),
        };
        let mut files = self.project.to_files()?;
        files.extend(self.level.to_packed_files(&self.level_name)?);
        files.extend(written.iter().map(|(path, bytes)| (format!("{PENDING}/{path}"), bytes.to_vec())));
        files.insert(HEADER_FILE.into(), versioned::write(HEADER_FILE, &header)?);
        Ok(files)
    }
}

impl Document {
    /// With no history, and marked as unsaved. A file that has changed on disk since still counts as changed.
    pub(crate) fn from_recovery_snapshot(snapshot: &dyn Source, disk: &dyn Disk) -> Result<Self> {
        let header = RecoveryHeader::read(snapshot)?;
        let root = crate::project::find(&header.root(), disk)?;
        let (folder, level) = (FolderSource::new(&root), Level::read(snapshot, &header.level)?);
        let mut document = Self::new(root, Project::read(snapshot)?, header.level, level, DiskState::new(header.known));
        (document.saved_project, document.history.saved_at) = (Project::read(&folder).unwrap_or_default(), None);
        let files = &document.content.files;
        for (path, &hash) in &header.replaced {
            if folder.read(path).is_ok_and(|bytes| xxh3_64(&bytes) == hash) {
                files.track(path);
            }
        }
        for path in &header.written {
            files.replace(path, Some(snapshot.read(&format!("{PENDING}/{path}"))?.into()));
        }
        header.removed.iter().for_each(|path| drop(files.replace(path, None)));
        // Upgrading the settings needs the models, which are only now in place.
        document.content.project.imports = Project::read_imports(snapshot, &**files)?;
        Ok(document)
    }
}
