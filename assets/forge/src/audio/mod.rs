//! Audio: effects, voices and music, as mono 16-bit WAV files.

mod chimes;
mod instruments;
mod mechanisms;
mod music;
mod sound;
mod voices;
mod weapons;
mod world;

use crate::generator::{AssetGenerator, GeneratedAsset, generators};

pub(crate) fn all() -> Vec<AssetGenerator> {
    let wav = |path: &str, sound: sound::Sound| Ok(GeneratedAsset::file(path, sound.to_wav()));
    let effects = [chimes::ALL, mechanisms::ALL, voices::ALL, weapons::ALL, world::ALL].concat();
    [generators("sounds", &effects, wav), generators("music", music::ALL, wav)].concat()
}
