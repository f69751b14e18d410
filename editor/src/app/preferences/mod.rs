//! What the editor remembers between runs.

mod version_2;
pub(crate) mod window;

use std::path::{Path, PathBuf};

use ridgeline_formats::{
    Result,
    io::{
        source::read_file,
        store::{self, RealDisk},
        write_queue::WriteQueue,
    },
    text::versioned::{self, Migration, Version, Versioned},
};
use serde::{Deserialize, Serialize};

use super::layout::Layout;
use crate::base::actions::keymap::Keymap;

const MAX_RECENT: usize = 8;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Preferences {
    version: Version<2>,
    pub recent: Vec<PathBuf>,
    /// Multiplies the system's own scale.
    pub scale: Option<f32>,
    pub keys: Keymap,
    /// None while the panels are in their default places.
    pub layout: Option<Layout>,
    #[serde(skip)]
    written: Vec<u8>,
    #[serde(skip)]
    pub writes: WriteQueue,
    /// None if there is nowhere to keep them, or the file there can't be read and so must not be replaced.
    #[serde(skip)]
    file: Option<PathBuf>,
}

impl Versioned for Preferences {
    const MIGRATIONS: &[Migration] = &[version_2::migrate];
}

impl Preferences {
    pub(crate) fn default_file() -> Option<PathBuf> {
        Some(directories::ProjectDirs::from("", "", "Ridgeline")?.config_dir().join("editor.ron"))
    }

    pub(crate) fn read(file: Option<PathBuf>) -> Result<Self> {
        let read: Self = match file.as_deref().filter(|file| file.exists()) {
            Some(file) => versioned::read(&file.display().to_string(), &read_file(file)?)?,
            None => Self::default(),
        };
        Ok(Self { file, written: read.text()?, ..read })
    }

    /// Where they are kept, if anywhere.
    pub(crate) fn folder(&self) -> Option<&Path> {
        self.file.as_deref()?.parent()
    }

    /// Gives the projects that no longer fit in the list.
    pub(crate) fn add_recent(&mut self, project: &Path) -> Vec<PathBuf> {
        self.recent.retain(|other| other != project);
        // RON holds only Unicode paths.
        self.recent.splice(..0, project.to_str().map(PathBuf::from));
        self.recent.split_off(MAX_RECENT.min(self.recent.len()))
    }

    fn text(&self) -> Result<Vec<u8>> {
        versioned::write("editor.ron", self)
    }

    /// The write is only begun, so an error is from an earlier call. It is not tried again until they change again.
    pub(crate) fn write_if_changed(&mut self) -> Result<()> {
        if let Some((file, text)) = self.file.clone().zip(self.text().ok().filter(|text| *text != self.written)) {
            self.written.clone_from(&text);
            self.writes.push(move || {
                let (copy, old): (Self, _) = (versioned::read("editor.ron", &text)?, read_file(&file).ok());
                store::replace(&RealDisk, &file, &versioned::write_over("editor.ron", &copy, old.as_deref())?)
            });
        }
        self.writes.take_results().into_iter().collect()
    }
}
