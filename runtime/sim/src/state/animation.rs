//! The animation state of a character.

use ridgeline_formats::model::{Model, Playhead, Pose};
use serde::{Deserialize, Serialize};

use crate::TICK;

const FADE_SECONDS: f32 = 0.15;

/// The clip that a character plays. The simulation owns it because hit boxes follow it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Animation {
    pub(crate) clip: Option<usize>,
    pub(crate) seconds: f32,
    /// The seconds of the clip that the last tick played.
    pub(crate) advanced: f32,
    /// The previous clip, where it stopped, and its blend weight.
    fading: Option<(usize, f32, f32)>,
}

impl Animation {
    pub(crate) fn start(&mut self, clip: Option<usize>) {
        *self = Self { clip, seconds: 0.0, advanced: 0.0, fading: self.clip.map(|old| (old, self.seconds, 1.0)) };
    }

    pub(crate) fn advance(&mut self, rate: f32) {
        self.advanced = TICK * rate;
        self.seconds += self.advanced;
        let fade = |(clip, seconds, fraction)| (clip, seconds, fraction - TICK / FADE_SECONDS);
        self.fading = self.fading.map(fade).filter(|&(_, _, fraction)| fraction > 0.0);
    }

    pub(crate) fn pose(&self, model: &Model, blend: f32) -> Pose {
        let playhead = |clip: usize, seconds: f32| (clip < model.clips.len()).then_some(Playhead { clip, seconds });
        let behind = 1.0 - blend;
        Pose {
            playing: self.clip.and_then(|clip| playhead(clip, (self.seconds - self.advanced * behind).max(0.0))),
            fading: self.fading.and_then(|(clip, seconds, fraction)| {
                Some((playhead(clip, seconds)?, (fraction + behind * TICK / FADE_SECONDS).min(1.0)))
            }),
        }
    }
}
