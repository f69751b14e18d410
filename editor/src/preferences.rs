//! What the editor remembers between runs.

use std::path::{Path, PathBuf};

use ridgeline_formats::{
    Result,
    source::read_file,
    store::{self, RealDisk},
    text::{self, Version},
};
use serde::{Deserialize, Serialize};

const MOST_RECENT: usize = 8;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Preferences {
    version: Version,
    pub recent: Vec<PathBuf>,
    /// None if there is nowhere to keep them, or the file there can't be read and so must not be replaced.
    #[serde(skip)]
    file: Option<PathBuf>,
}

impl Preferences {
    pub(crate) fn usual_file() -> Option<PathBuf> {
        Some(directories::ProjectDirs::from("", "", "Ridgeline")?.config_dir().join("editor.ron"))
    }

    pub(crate) fn read(file: Option<PathBuf>) -> Result<Self> {
        let stored = match file.as_deref().filter(|file| file.exists()) {
            Some(file) => text::read(&file.display().to_string(), &read_file(file)?)?,
            None => Self::default(),
        };
        Ok(Self { file, ..stored })
    }

    pub(crate) fn note_opened(&mut self, project: &Path) -> Result<()> {
        self.recent.retain(|other| other != project);
        // RON holds only Unicode paths.
        self.recent.splice(..0, project.to_str().map(PathBuf::from));
        self.recent.truncate(MOST_RECENT);
        let Some(file) = &self.file else { return Ok(()) };
        store::replace(&RealDisk, file, &text::write(&file.display().to_string(), self, 2)?)
    }
}
