//! The settings of a light, which an object or a model's import settings can have.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::text::is_default;

const DEFAULT_RADIUS: f32 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Light {
    pub colour: [u8; 3],
    pub brightness: f32,
    /// Metres at which it has faded to nothing.
    pub range: f32,
    /// Metres from the middle of the bulb to its edge. A larger one casts softer shadows.
    #[serde(skip_serializing_if = "is_default_radius")]
    pub radius: f32,
    /// Makes it a spot light, whose beam is so many degrees across and points where the object faces.
    #[serde(skip_serializing_if = "is_default")]
    pub cone: Option<f32>,
    /// From 0 to 1: how much of its light a surface gets however slanting the rays are.
    #[serde(skip_serializing_if = "is_default")]
    pub wrap: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub flicker: Flicker,
    /// Lets triggers and scripts turn a Light object on and off. A carried light follows its carrier instead.
    #[serde(skip_serializing_if = "is_default")]
    pub switchable: bool,
}

fn is_default_radius(radius: &f32) -> bool {
    *radius == DEFAULT_RADIUS
}

impl Default for Light {
    fn default() -> Self {
        Self {
            colour: [255, 206, 140],
            brightness: 1.5,
            range: 10.0,
            radius: DEFAULT_RADIUS,
            cone: None,
            wrap: 0.0,
            flicker: Flicker::Steady,
            switchable: false,
        }
    }
}

/// A light that a prop, an enemy or a pickup gives, for as long as it is in play and turned on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CarriedLight {
    pub light: Light,
    /// Metres along the object's own axes. It is scaled with a model, but not with brushwork.
    #[serde(skip_serializing_if = "is_default")]
    pub offset: Vec3,
    /// Degrees by which a spot light's beam is turned from where the object faces.
    #[serde(skip_serializing_if = "is_default")]
    pub rotation: Vec3,
}

/// How a light's brightness changes by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Flicker {
    #[default]
    Steady,
    Flame,
    /// Mostly on, with short blackouts, as a failing tube is.
    Faulty,
    Pulse,
    Strobe,
}

impl Flicker {
    pub const ALL: [Self; 5] = [Self::Steady, Self::Flame, Self::Faulty, Self::Pulse, Self::Strobe];

    pub fn name(self) -> &'static str {
        match self {
            Self::Steady => "Steady",
            Self::Flame => "Flame",
            Self::Faulty => "Faulty",
            Self::Pulse => "Pulse",
            Self::Strobe => "Strobe",
        }
    }

    /// The fraction of full brightness at a moment, which is 1 at the start. Nothing flashes more than three times a
    /// second, since that can cause seizures.
    pub fn level(self, seconds: f32) -> f32 {
        let wave = |hertz: f32| 0.5 - 0.5 * libm::cosf(seconds * hertz * std::f32::consts::TAU);
        match self {
            Self::Steady => 1.0,
            Self::Flame => 1.0 - 0.14 * wave(1.3) - 0.1 * wave(3.7) - 0.07 * wave(7.1),
            Self::Faulty if wave(0.31) * wave(0.83) * wave(2.3) > 0.4 => 0.08,
            Self::Faulty => 1.0,
            Self::Pulse => 1.0 - 0.9 * wave(0.4),
            Self::Strobe => f32::from(wave(1.5) < 0.5),
        }
    }
}
