//! Slow motion. All but the player and the story skips some ticks, and is drawn smoothly between the rest.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct WorldClock {
    /// From 0 to 1. None is full speed.
    pub(crate) scale: Option<f32>,
    /// The fraction of a tick that has gone by since the last one that was played.
    owed: f32,
    pub(crate) skipped: u32,
}

impl WorldClock {
    /// Whether this tick is played.
    pub(crate) fn advance(&mut self) -> bool {
        let owed = self.scale.map_or(1.0, |scale| self.owed + scale);
        self.owed = if owed >= 1.0 { owed - 1.0 } else { owed };
        self.skipped = self.skipped.wrapping_add((owed < 1.0).into());
        owed >= 1.0
    }

    /// How far between its last two played ticks the world is, when the player is at `blend`.
    pub(crate) fn blend(&self, blend: f32) -> f32 {
        self.scale.map_or(blend, |scale| (self.owed + blend * scale).clamp(0.0, 1.0))
    }
}
