//! Lamps: where an object's light shines from, and the player's torch.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{
    Colour,
    behaviours::BehaviourKind,
    object::{Object, ObjectKind, orientation},
};
pub use crate::light::{CarriedLight, Flicker, Light};
use crate::{AssetPath, text::is_default};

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
        let CarriedLight { light, offset, rotation } = if let ObjectKind::Light(light) = self.kind {
            CarriedLight { light, ..CarriedLight::default() }
        } else {
            *self.light.as_deref().filter(|_| self.can_carry_light())?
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
