//! Bakes a level's light by tracing rays. The game never holds this crate: it reads what an export stored.
//!
//! A `Target` is one lightmap or one group of probes. Every target goes through each `Stage` before any begins the
//! next, and reads only what the stage before left, so the result doesn't depend on the order or on the threads.

mod background;
mod baker;
mod cache;
mod inputs;
mod layers;
mod samples;
mod sequence;
mod stages;
mod target;
#[cfg(test)]
mod tests;
mod trace;

pub use background::BackgroundBaker;
pub use baker::Baker;
pub use cache::cache_folder;

use std::time::Instant;

use glam::Vec3;
use ridgeline_formats::{
    assets::Assets,
    project::{Definitions, Level},
};
use ridgeline_scene::scene_data::SceneData;

/// The finished light, which is the same for the same level on any machine.
pub fn bake_level(level: &Level, definitions: &Definitions, assets: &Assets) -> Baker {
    let mut baker = Baker::for_level(level, definitions, assets);
    baker.finish(&mut |_| true);
    baker
}

impl Baker {
    /// With all of its work still to do.
    pub fn for_level(level: &Level, definitions: &Definitions, assets: &Assets) -> Self {
        let mut baker = Self::default();
        SceneData::new(level, definitions, assets).take_changes().into_iter().for_each(|changes| baker.apply(changes));
        baker
    }

    /// Works until it is done, or until `go_on` returns false for its progress from 0 to 1.
    pub fn finish(&mut self, go_on: &mut dyn FnMut(f32) -> bool) {
        while self.progress().is_some_and(&mut *go_on) {
            self.step(Vec3::ZERO, &|| false);
        }
    }

    /// The same for a level that hasn't been edited, whose light may be in the cache and is left there.
    pub fn finish_cached(&mut self, go_on: &mut dyn FnMut(f32) -> bool) {
        let (file, start) = (cache_folder().and_then(|folder| cache::file_for(&folder, self)), Instant::now());
        if let Some(light) = file.as_deref().and_then(cache::read) {
            return self.resume(&light);
        }
        self.finish(go_on);
        if let Some(file) = file.filter(|_| self.progress().is_none() && start.elapsed() > cache::WORTH_KEEPING) {
            cache::write(&file, self.light());
        }
    }
}
