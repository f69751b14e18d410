//! The player's own files: options, saved games and the last replay.

use std::collections::{BTreeMap, VecDeque};

use egui::{Context, TextureHandle};
use ridgeline_formats::{
    Error, Result,
    images::Image,
    player::{
        options::Options,
        replay::Replay,
        save_slots::{SaveLabel, SaveSlot, SavedGame},
    },
};
use web_time::{SystemTime, UNIX_EPOCH};

use crate::{
    platform::{Storage, StorageError},
    ui::UiTheme,
};

pub(super) const LAST_REPLAY: &str = "last.replay";

pub(super) type SavePreviews = BTreeMap<SaveSlot, Result<(SaveLabel, Option<TextureHandle>)>>;

#[derive(Clone, Copy)]
pub(super) enum PlayerFile {
    Save(SaveSlot),
    Options,
    Replay,
}

pub(crate) struct PlayerProfile {
    pub(super) storage: Storage,
    /// As they are stored.
    pub(crate) options: Options,
    /// Why the options could not be read.
    pub(super) options_error: Option<Error>,
    /// Those whose writes have not been reported yet, in order.
    writing: VecDeque<PlayerFile>,
    previews: Option<SavePreviews>,
}

impl PlayerProfile {
    pub(crate) fn open(mut storage: Storage) -> Self {
        let options = Options::read(storage.files());
        let (options_error, options) = (options.clone().err(), options.unwrap_or_default());
        Self { storage, options, options_error, writing: VecDeque::new(), previews: None }
    }

    pub(super) fn save_options(&mut self, options: &Options) {
        if *options != self.options {
            self.options = options.clone();
            let options = options.clone();
            self.writing.push_back(PlayerFile::Options);
            self.storage.write(move |files| options.write(files));
        }
    }

    pub(super) fn write(&mut self, slot: SaveSlot, game: SavedGame, thumbnail: Option<Image>) {
        self.writing.push_back(PlayerFile::Save(slot));
        self.storage.write(move |files| slot.write(files, &game, thumbnail.as_ref()));
        self.previews = None;
    }

    pub(super) fn write_replay(&mut self, replay: Replay) {
        self.writing.push_back(PlayerFile::Replay);
        self.storage.write(move |files| files.replace(LAST_REPLAY, &replay.to_bytes()?));
    }

    pub(super) fn is_writing(&self) -> bool {
        !self.writing.is_empty()
    }

    /// How each write has ended, since this was last asked.
    pub(super) fn take_written(&mut self) -> Vec<(PlayerFile, Result<(), StorageError>)> {
        let results = self.storage.take_results();
        self.writing.drain(..results.len()).zip(results).collect()
    }

    pub(super) fn read(&mut self, slot: SaveSlot) -> Result<SavedGame> {
        slot.read(self.storage.files())
    }

    pub(super) fn has(&mut self, slot: SaveSlot) -> bool {
        self.storage.files().read(&slot.file_name()).is_some()
    }

    /// For when another copy of the game may have saved since they were read.
    pub(super) fn forget_previews(&mut self) {
        self.previews = None;
    }

    /// Every slot that is in use.
    pub(super) fn previews(&mut self, context: &Context) -> &SavePreviews {
        let shown = |(label, thumbnail): (SaveLabel, Option<Image>)| {
            (label, thumbnail.map(|thumbnail| UiTheme::texture(context, &thumbnail)))
        };
        self.previews.get_or_insert_with(|| {
            let files = self.storage.files();
            SaveSlot::all().filter_map(|slot| Some((slot, slot.preview(files)?.map(shown)))).collect()
        })
    }
}

/// Milliseconds since 1970.
pub(super) fn unix_millis() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}
