//! A committed template and the kit, read together as the project that they make.

use std::sync::Arc;

use ridgeline_formats::{
    Result,
    assets::Assets,
    io::source::{DirEntry, FolderSource, Source},
    project::{Project, script},
};

use crate::{ASSETS_FOLDER, SETTINGS_FILE};

pub(super) struct Template {
    own: FolderSource,
    kit: FolderSource,
}

impl Template {
    pub(super) fn new(name: &str) -> Self {
        Self {
            own: FolderSource::new(format!("{ASSETS_FOLDER}/{name}")),
            kit: FolderSource::new(format!("{ASSETS_FOLDER}/kit")),
        }
    }

    pub(super) fn assets(self, project: &Project) -> Assets {
        Assets::new(Arc::new(self), project.imports.clone())
    }

    fn locate<'a>(&self, path: &'a str) -> (&FolderSource, &'a str) {
        match path.strip_prefix("assets/") {
            Some(within) if !path.starts_with(script::FOLDER) => (&self.kit, within),
            _ => (if path == SETTINGS_FILE { &self.kit } else { &self.own }, path),
        }
    }
}

impl Source for Template {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let (folder, path) = self.locate(path);
        folder.read(path)
    }

    fn list(&self, path: &str) -> Vec<DirEntry> {
        let (folder, path) = self.locate(path);
        folder.list(path)
    }
}
