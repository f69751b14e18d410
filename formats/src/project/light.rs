//! Lamps: the settings of a light, and where an object's light shines from.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{
    Colour,
    behaviours::BehaviourKind,
    object::{Object, ObjectKind, orientation},
};
use crate::{AssetPath, text::is_default};

const DEFAULT_RADIUS: f32 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Light {
    pub colour: Colour,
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

/// A light that the player holds, and turns on and off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Torch {
    pub colour: Colour,
    pub brightness: f32,
    pub range: f32,
    /// Degrees across its beam.
    pub cone: f32,
    /// Of its switch.
    #[serde(skip_serializing_if = "is_default")]
    pub sound: Option<AssetPath>,
}

impl Default for Torch {
    fn default() -> Self {
        Self { colour: [255, 244, 220], brightness: 1.6, range: 22.0, cone: 50.0, sound: None }
    }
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

/// What play can do to a lamp.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum LampMode {
    Fixed,
    /// It stays where it is, but can go out and come on.
    Switched,
    /// Its light can't be baked.
    Moving,
}

/// An object's light, in the level's space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Lamp {
    pub light: Light,
    pub position: Vec3,
    /// Of a spot light's beam.
    pub direction: Vec3,
    pub mode: LampMode,
}

impl Object {
    /// The light that it gives, where it was placed.
    pub fn lamp(&self) -> Option<Lamp> {
        self.lamp_at(self.position, self.orientation())
    }

    /// The light that it gives once play has moved it here.
    pub fn lamp_at(&self, position: Vec3, facing: Quat) -> Option<Lamp> {
        let CarriedLight { light, offset, rotation } = match self.kind {
            ObjectKind::Light(light) => CarriedLight { light, ..CarriedLight::default() },
            _ => *self.light.as_deref().filter(|_| self.can_carry_light())?,
        };
        let turns = [BehaviourKind::Turret, BehaviourKind::Camera].iter().any(|&kind| self.behaviour(kind).is_some());
        let mode = match self.is_dynamic() {
            false => LampMode::Fixed,
            true if turns || self.motion().is_some() || matches!(self.kind, ObjectKind::Enemy(_)) => LampMode::Moving,
            true => LampMode::Switched,
        };
        let position = position + facing * if self.is_brushwork() { offset } else { offset * self.scale };
        Some(Lamp { light, position, direction: facing * orientation(rotation) * Vec3::NEG_Z, mode })
    }

    pub fn can_carry_light(&self) -> bool {
        matches!(self.kind, ObjectKind::Prop(_) | ObjectKind::Enemy(_) | ObjectKind::Pickup(_))
    }

    /// Whether it is a Light or a prop that gives light, and no door: what a toggle turns on and off.
    pub fn is_light_fitting(&self) -> bool {
        let is_lit_prop = self.light.is_some() && matches!(self.kind, ObjectKind::Prop(_));
        matches!(self.kind, ObjectKind::Light(_)) || (is_lit_prop && self.motion().is_none())
    }

    /// Lets play turn, spawn and remove a Light, an emitter, a sound or a prop that it could not otherwise change.
    pub fn make_switchable(&mut self) {
        let is_scenery = !self.is_dynamic();
        if let ObjectKind::Light(light) = &mut self.kind {
            light.switchable = true;
        } else if let ObjectKind::Emitter(emitter) = &mut self.kind {
            emitter.switchable = true;
        } else if let ObjectKind::Sound(sound) = &mut self.kind {
            sound.switchable = true;
        } else if let ObjectKind::Prop(prop) = &mut self.kind {
            prop.removable |= is_scenery;
        }
    }
}
