//! Linux, Windows and macOS.

mod background;
mod fonts;
mod gamepads;
mod sound;
mod storage;

use std::ops::Deref;

pub(crate) use background::{Task, run_in_background};
pub(crate) use fonts::{find_fonts, has_glyphs, standard_fonts};
pub(crate) use gamepads::watch_gamepads;
#[cfg(test)]
pub(crate) use sound::device::MixSource;
pub(crate) use sound::{Effect, Loop, SoundOutput, Voice};
pub(crate) use storage::Storage;

/// The last replay is a file in the player's folder already.
pub(crate) const OFFER_DOWNLOAD: Option<super::OfferDownload> = None;

/// Best first.
pub(crate) fn system_languages() -> Vec<String> {
    sys_locale::get_locales().collect()
}

pub(crate) fn log(text: &str) {
    eprintln!("{text}");
}

/// Lets a paint callback hold OpenGL's objects.
pub(crate) fn shareable<T: Send + Sync>(value: T) -> impl Deref<Target = T> + Send + Sync {
    Box::new(value)
}

/// winit chooses Wayland by the same test.
pub(crate) fn on_wayland() -> bool {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(all(unix, not(target_os = "macos"))) && ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"].iter().any(is_set)
}

pub fn on_x11() -> bool {
    cfg!(all(unix, not(target_os = "macos"))) && !on_wayland()
}
