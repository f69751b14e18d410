//! The player's own files: options, saved games and the last replay, in one folder for each game.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    thread::JoinHandle,
    time::{SystemTime, UNIX_EPOCH},
};

use eframe::egui::{Context, TextureHandle};
use ridgeline_formats::{
    Error, Result,
    images::Image,
    io::{
        store::{self, RealDisk},
        write_queue::WriteQueue,
    },
    player::{
        options::Options,
        replay::Replay,
        save_slots::{SaveLabel, SaveSlot, SavedGame},
    },
};

use crate::ui::UiTheme;

pub(super) const LAST_REPLAY: &str = "last.replay";

pub(super) type SavePreviews = BTreeMap<SaveSlot, Result<(SaveLabel, Option<TextureHandle>)>>;

pub(crate) struct PlayerProfile {
    folder: PathBuf,
    /// As they are on disk.
    pub(crate) options: Options,
    /// Why the options could not be read.
    pub(super) options_error: Option<Error>,
    /// Saves are written off the main thread, so that a checkpoint costs no frame.
    writing: Option<JoinHandle<Result<SaveSlot>>>,
    /// How each write has ended, until the player is told.
    written: Vec<Result<SaveSlot>>,
    previews: Option<SavePreviews>,
    /// The options and the last replay.
    small_writes: WriteQueue,
}

impl PlayerProfile {
    pub(crate) fn open(folder: PathBuf) -> Self {
        let options = Options::read(&folder);
        let (options_error, options) = (options.clone().err(), options.unwrap_or_default());
        Self {
            folder,
            options,
            options_error,
            writing: None,
            written: vec![],
            previews: None,
            small_writes: WriteQueue::default(),
        }
    }

    /// The write is only begun, so an error is from an earlier call.
    pub(super) fn save_options(&mut self, options: &Options) -> Result<()> {
        if *options != self.options {
            self.options = options.clone();
            let (options, folder) = (options.clone(), self.folder.clone());
            self.small_writes.push(move || options.write(&RealDisk, &folder));
        }
        self.small_writes.take_results().into_iter().collect()
    }

    pub(super) fn write(&mut self, slot: SaveSlot, game: SavedGame, thumbnail: Option<Image>) {
        self.finish_writing();
        let folder = self.folder.clone();
        self.writing =
            Some(std::thread::spawn(move || slot.write(&RealDisk, &folder, &game, thumbnail.as_ref()).map(|()| slot)));
        self.previews = None;
    }

    /// A failure is not worth interrupting the game for.
    pub(super) fn write_replay(&mut self, replay: Replay) {
        let path = self.folder.join(LAST_REPLAY);
        self.small_writes.push(move || {
            if let Err(error) = replay.to_bytes().and_then(|bytes| store::replace(&RealDisk, &path, &bytes)) {
                eprintln!("The replay was not kept: {error}");
            }
            Ok(())
        });
    }

    pub(super) fn is_writing(&self) -> bool {
        self.writing.is_some()
    }

    pub(super) fn finish_writing(&mut self) {
        let broke = |_| Err(Error::new(self.folder.display(), "saving stopped unexpectedly"));
        self.written.extend(self.writing.take().map(|writing| writing.join().unwrap_or_else(broke)));
    }

    pub(super) fn take_written(&mut self) -> Vec<Result<SaveSlot>> {
        if self.writing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish_writing();
        }
        std::mem::take(&mut self.written)
    }

    pub(super) fn read(&mut self, slot: SaveSlot) -> Result<SavedGame> {
        self.finish_writing();
        slot.read(&self.folder)
    }

    pub(super) fn has(&mut self, slot: SaveSlot) -> bool {
        self.finish_writing();
        slot.path(&self.folder).exists()
    }

    /// Every slot that is in use.
    pub(super) fn previews(&mut self, context: &Context) -> &SavePreviews {
        self.finish_writing();
        let shown = |(label, thumbnail): (SaveLabel, Option<Image>)| {
            (label, thumbnail.map(|thumbnail| UiTheme::texture(context, &thumbnail)))
        };
        let read = || SaveSlot::all().filter_map(|slot| Some((slot, slot.preview(&self.folder)?.map(shown)))).collect();
        self.previews.get_or_insert_with(read)
    }
}

impl Drop for PlayerProfile {
    fn drop(&mut self) {
        self.finish_writing();
    }
}

/// Milliseconds since 1970.
pub(super) fn unix_millis() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}
