//! The game's options for Play, which are kept between runs and shared by all projects.

use ridgeline_formats::player::{options::Options, storage::PlayerFolder};

use crate::base::prelude::*;

const FOLDER: &str = "play";

#[derive(Default)]
pub(crate) struct StoredOptions {
    pub options: Options,
    folder: Option<PathBuf>,
    writes: WriteQueue,
}

impl StoredOptions {
    /// Options that can't be read are not worth a dialog: Play has the defaults.
    pub(crate) fn read(data_folder: &Path) -> Self {
        let folder = data_folder.join(FOLDER);
        Self {
            options: Options::read(&PlayerFolder::new(&folder)).unwrap_or_default(),
            folder: Some(folder),
            writes: WriteQueue::default(),
        }
    }

    pub(crate) fn write_if_changed(&mut self, options: &Options, messages: &mut Messages) {
        if *options != self.options {
            self.options = options.clone();
            if let Some(folder) = self.folder.clone() {
                let options = options.clone();
                self.writes.push(move || options.write(&PlayerFolder::new(&folder)));
            }
        }
        for error in self.writes.take_results().into_iter().filter_map(Result::err) {
            messages.warn(format!("The game options for Play were not kept. {error}"));
        }
    }
}
