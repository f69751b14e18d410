//! What a level is dressed with, for the eye and the ear alone: particles, decals, looping sounds and weather.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{
    Colour,
    object::{Object, ObjectKind},
};
use crate::{AssetPath, text::is_default};

/// Its particles fill the object's box, and leave its base along the object's own Y.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Emitter {
    pub preset: EmitterPreset,
    /// Multiplies the preset's number of particles.
    pub amount: f32,
    /// Replaces the preset's own.
    #[serde(skip_serializing_if = "is_default")]
    pub colour: Option<Colour>,
    #[serde(skip_serializing_if = "is_default")]
    pub texture: Option<AssetPath>,
    /// Lets triggers and scripts turn it on and off.
    #[serde(skip_serializing_if = "is_default")]
    pub switchable: bool,
}

impl Default for Emitter {
    fn default() -> Self {
        EmitterPreset::default().into()
    }
}

impl From<EmitterPreset> for Emitter {
    fn from(preset: EmitterPreset) -> Self {
        Self { preset, amount: 1.0, colour: None, texture: None, switchable: false }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum EmitterPreset {
    #[default]
    Fire,
    Smoke,
    Sparks,
    Steam,
    /// Motes that drift all through the box.
    Dust,
}

impl EmitterPreset {
    pub const ALL: [Self; 5] = [Self::Fire, Self::Smoke, Self::Sparks, Self::Steam, Self::Dust];

    pub fn name(self) -> &'static str {
        match self {
            Self::Fire => "Fire",
            Self::Smoke => "Smoke",
            Self::Sparks => "Sparks",
            Self::Steam => "Steam",
            Self::Dust => "Dust",
        }
    }

    pub fn colour(self) -> Colour {
        match self {
            Self::Fire => [255, 112, 28],
            Self::Smoke => [104, 100, 100],
            Self::Sparks => [255, 170, 70],
            Self::Steam => [244, 248, 252],
            Self::Dust => [255, 240, 210],
        }
    }

    /// Metres, of a new one.
    pub fn size(self) -> Vec3 {
        match self {
            Self::Fire => Vec3::new(0.6, 1.1, 0.6),
            Self::Smoke => Vec3::new(0.6, 5.0, 0.6),
            Self::Sparks => Vec3::new(0.3, 1.0, 0.3),
            Self::Steam => Vec3::new(0.3, 2.2, 0.3),
            Self::Dust => Vec3::new(5.0, 3.0, 5.0),
        }
    }
}

/// A picture on the solid surfaces round the object's position that face as it does. The object's scale gives its
/// width and height in metres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Decal {
    pub texture: AssetPath,
    /// Multiplies the texture.
    #[serde(skip_serializing_if = "is_white")]
    pub colour: Colour,
    pub opacity: f32,
}

fn is_white(colour: &Colour) -> bool {
    *colour == [255; 3]
}

impl Default for Decal {
    fn default() -> Self {
        Self { texture: AssetPath::default(), colour: [255; 3], opacity: 1.0 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LoopingSound {
    pub sound: AssetPath,
    pub volume: f32,
    /// Metres at which it has faded to nothing.
    pub range: f32,
    /// Lets triggers and scripts turn it on and off.
    #[serde(skip_serializing_if = "is_default")]
    pub switchable: bool,
}

impl Default for LoopingSound {
    fn default() -> Self {
        Self { sound: AssetPath::default(), volume: 0.8, range: 14.0, switchable: false }
    }
}

/// What falls on a whole level, as far as the first solid thing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weather {
    pub kind: WeatherKind,
    /// From 0 to 1.
    pub amount: f32,
    /// Loops, and is duller under a roof.
    #[serde(skip_serializing_if = "is_default")]
    pub sound: Option<AssetPath>,
}

impl Default for Weather {
    fn default() -> Self {
        Self { kind: WeatherKind::Rain, amount: 0.6, sound: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WeatherKind {
    Rain,
    Snow,
}

impl Object {
    /// An emitter of the preset's usual size.
    pub fn emitter(preset: EmitterPreset, position: Vec3) -> Self {
        Self { scale: preset.size(), ..Self::new(ObjectKind::Emitter(preset.into()), position) }
    }

    pub fn is_emitter_or_sound(&self) -> bool {
        matches!(self.kind, ObjectKind::Emitter(_) | ObjectKind::Sound(_))
    }

    /// Whether a toggle turns it on and off, where it would open and close a door.
    pub fn toggles_on_and_off(&self) -> bool {
        self.is_light_fitting() || self.is_emitter_or_sound()
    }

    /// Whether it is an emitter or a looping sound that play can turn on and off.
    pub fn is_switchable_atmosphere(&self) -> bool {
        matches!(
            self.kind,
            ObjectKind::Emitter(Emitter { switchable: true, .. })
                | ObjectKind::Sound(LoopingSound { switchable: true, .. })
        )
    }
}
