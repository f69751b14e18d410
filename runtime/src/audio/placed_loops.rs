//! The sounds that loop at places in the level, and that of its weather. Only the loudest few have a voice.

use std::time::Duration;

use glam::Vec3;
use ridgeline_formats::{AssetPath, project::Id};

use super::listener::Listener;
use crate::platform::{Bus, Placement, Voice};

const MAX_VOICES: usize = 12;
const GLIDE: Duration = Duration::from_millis(120);

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlacedLoop {
    pub(crate) id: Id,
    pub(crate) sound: AssetPath,
    pub(crate) volume: f32,
    /// Its position and its range. The weather has none.
    pub(crate) source: Option<(Vec3, f32)>,
}

impl PlacedLoop {
    fn placement(&self, listener: &Listener) -> Placement {
        let Some((position, range)) = self.source else { return Placement { gain: self.volume, panning: 0.0 } };
        let nearness = (1.0 - position.distance(listener.position) / range).max(0.0);
        Placement { gain: self.volume * nearness * nearness, ..listener.placement(Some(position)) }
    }
}

#[derive(Default)]
pub(super) struct PlacedLoops {
    pub(super) wanted: Vec<PlacedLoop>,
    playing: Vec<(Id, AssetPath, Voice)>,
}

impl PlacedLoops {
    /// `start` begins a sound, silently, on a bus and at a rate.
    pub(super) fn update(&mut self, listener: &Listener, start: &mut dyn FnMut(&AssetPath, Bus, f64) -> Option<Voice>) {
        // Ids break ties.
        let gains = Vec::from_iter(self.wanted.iter().map(|it| (it.placement(listener).gain, it.id)));
        let mut before = std::mem::take(&mut self.playing);
        for (placed, &gain) in self.wanted.iter().zip(&gains) {
            if gains.iter().filter(|&&other| other > gain).count() >= MAX_VOICES {
                continue;
            }
            let voice = match before.iter().position(|(id, sound, _)| (*id, sound) == (placed.id, &placed.sound)) {
                Some(index) => Some(before.swap_remove(index).2),
                None if placed.source.is_none() => start(&placed.sound, Bus::Weather, 1.0),
                // Two of one sound drift apart, and so don't ring as one.
                None => start(&placed.sound, Bus::Level, 0.98 + f64::from(placed.id.0 % 9) * 0.005),
            };
            if let Some(mut voice) = voice {
                voice.move_to(placed.placement(listener), GLIDE);
                self.playing.push((placed.id, placed.sound.clone(), voice));
            }
        }
        before.into_iter().for_each(|(_, _, voice)| voice.stop());
    }
}
