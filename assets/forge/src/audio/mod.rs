//! Everything heard: effects, voices and music, as mono 16-bit WAV files.

mod instruments;
mod music;
mod signals;
mod sound;
mod voices;
mod weapons;
mod world;

use crate::recipe::{Product, Recipe, recipes};

pub(crate) fn all() -> Vec<Recipe> {
    let wav = |path: &str, sound: sound::Sound| Ok(Product::file(path, sound.to_wav()));
    let effects = [signals::ALL, voices::ALL, weapons::ALL, world::ALL].concat();
    [recipes("sounds", &effects, wav), recipes("music", music::ALL, wav)].into_iter().flatten().collect()
}
