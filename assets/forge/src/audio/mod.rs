//! Audio: effects, voices, loops and music, as mono 16-bit WAV files.

mod chimes;
mod instruments;
mod loops;
mod mechanisms;
mod music;
mod sound;
mod voices;
mod weapons;
mod world;

use crate::generator::{AssetGenerator, GeneratedAsset, generators};

pub(crate) fn all() -> Vec<AssetGenerator> {
    let wav = |path: &str, sound: sound::Sound| Ok(GeneratedAsset::file(path, sound.to_wav(1)));
    let half_rate = |path: &str, sound: sound::Sound| Ok(GeneratedAsset::file(path, sound.to_wav(2)));
    let effects = [chimes::ALL, mechanisms::ALL, voices::ALL, weapons::ALL, world::ALL].concat();
    [
        generators("sounds", &effects, wav),
        generators("sounds", world::DULL, half_rate),
        generators("loops", loops::ALL, wav),
        generators("loops", loops::DULL, half_rate),
        generators("music", music::ALL, wav),
    ]
    .concat()
}
