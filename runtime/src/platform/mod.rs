//! All that differs between a desktop and a browser. Each has a module that defines the same names.
//!
//! | Name | Is |
//! |---|---|
//! | `Storage` | The player's files, with writes that cost no frame |
//! | `Task`, `run_in_background` | Work beside the frames. A browser has one thread, and does it between them |
//! | `SoundOutput`, `Effect`, `Voice`, `Loop` | Where sounds are mixed and heard |
//! | `watch_gamepads`, `on_x11` | Input that egui doesn't report |
//! | `system_languages`, `standard_fonts`, `find_fonts`, `has_glyphs` | What the player reads, and what can draw it |
//! | `log`, `shareable`, `OFFER_DOWNLOAD`, `IS_BROWSER` | The rest |
//!
//! The clock is `web_time`. The pointer and full screen are asked for with egui's viewport commands.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(any(test, target_family = "wasm"))]
mod loop_stream;
#[cfg(any(test, target_family = "wasm"))]
mod traced_font;

#[cfg(target_family = "wasm")]
pub(crate) use browser::*;
#[cfg(not(target_family = "wasm"))]
pub use desktop::on_x11;
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::*;
use ridgeline_formats::{Error, player::options::PadControl};

pub(crate) const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// Hands the player a file, by its name and bytes.
pub(crate) type OfferDownload = fn(&str, &[u8]);

pub(crate) struct StorageError {
    pub(crate) error: Error,
    /// The id of the word that says what the player can do about it.
    pub(crate) advice: Option<&'static str>,
}

impl From<Error> for StorageError {
    fn from(error: Error) -> Self {
        Self { error, advice: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PadEvent {
    /// From 0 at rest to 1.
    Moved(PadControl, f32),
    Unplugged,
}

/// A part of the mix with a volume of its own.
#[derive(Clone, Copy)]
pub(crate) enum Bus {
    /// It pauses with the level, echoes indoors, and is muffled under water.
    Level,
    Menus,
    Music,
    /// A part of `Level`.
    Weather,
}

/// A low-pass filter, named after its bus.
#[derive(Clone, Copy)]
pub(crate) enum Filter {
    Level,
    Weather,
}

/// How an effect is heard from where the listener is.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    /// From 0 for silence to 1.
    pub(crate) gain: f32,
    /// From -1 for the left to 1.
    pub(crate) panning: f32,
}

pub(crate) struct SystemFont {
    /// No other font has it.
    pub(crate) name: String,
    pub(crate) data: egui::FontData,
}
