//! Animation clips, the same for skeletal and vertex animation.

use serde::{Deserialize, Serialize};

/// One animation, as a run of evenly spaced frames.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Clip {
    pub name: String,
    pub first_frame: usize,
    pub frame_count: usize,
    pub frames_per_second: f32,
    pub looping: bool,
    pub role: Option<ClipRole>,
    pub markers: Vec<Marker>,
    /// Metres a second that the clip was animated to travel at, if known.
    pub ground_speed: Option<f32>,
    /// Its position in the sequence's blend space, from 0 to 1 on each axis. None if the sequence has no blends.
    pub blend: Option<[f32; 2]>,
}

impl Default for Clip {
    fn default() -> Self {
        Self {
            name: String::new(),
            first_frame: 0,
            frame_count: 1,
            frames_per_second: 10.0,
            looping: false,
            role: None,
            markers: Vec::new(),
            ground_speed: None,
            blend: None,
        }
    }
}

impl Clip {
    /// Seconds until it ends or starts over.
    pub fn duration(&self) -> f32 {
        let steps = if self.looping { self.frame_count } else { self.frame_count.saturating_sub(1) };
        steps as f32 / self.frames_per_second
    }
}

/// What a clip is for. Several clips may share a role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ClipRole {
    Idle,
    Walk,
    Run,
    Jump,
    Attack,
    Pain,
    Death,
    Draw,
    Reload,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Marker {
    /// Counted from the clip's first frame.
    pub frame: usize,
    pub kind: MarkerKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MarkerKind {
    /// The moment at which an attack deals its damage or fires.
    Strike,
    Footstep,
    Sound(crate::AssetPath),
}
