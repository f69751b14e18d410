//! A web page. Each module here calls the script of the same name in `runtime/web/page`.

mod background;
mod fonts;
mod gamepads;
mod sound;
mod storage;

use std::ops::Deref;

pub(crate) use background::{Task, run_background_work, run_in_background};
pub(crate) use fonts::{find_fonts, has_glyphs, standard_fonts};
pub(crate) use gamepads::watch_gamepads;
pub(crate) use sound::{Effect, Loop, SoundOutput, Voice};
pub(crate) use storage::Storage;
use wasm_bindgen::prelude::*;

pub(crate) const OFFER_DOWNLOAD: Option<super::OfferDownload> = Some(offer_download);

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = offerDownload)]
    fn offer_download(name: &str, bytes: &[u8]);
    /// Best first.
    #[wasm_bindgen(js_name = systemLanguages)]
    pub(crate) fn system_languages() -> Vec<String>;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console, js_name = warn)]
    pub(crate) fn log(text: &str);
}

/// Lets a paint callback hold WebGL's objects. There is only one thread.
pub(crate) fn shareable<T>(value: T) -> impl Deref<Target = T> + Send + Sync {
    send_wrapper::SendWrapper::new(value)
}

pub(crate) fn on_x11() -> bool {
    false
}
