//! The things that a designer places.

use glam::{Affine3A, EulerRot, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Colour, Definitions, Id};
use crate::{AssetPath, text::is_default};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Object {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    pub kind: Kind,
    pub position: Vec3,
    /// Degrees about X, Y and Z: pitch, yaw and roll. At zero it faces -Z; more yaw turns it left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotation: Vec3,
    #[serde(default = "unit_scale", skip_serializing_if = "is_unit_scale")]
    pub scale: Vec3,
    /// Stays where it is when the ground below is sculpted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixed: bool,
}

fn unit_scale() -> Vec3 {
    Vec3::ONE
}

fn is_unit_scale(scale: &Vec3) -> bool {
    *scale == Vec3::ONE
}

/// Zones, ladders and exits are `Aabb::UNIT`, sized by the object's scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Prop(Prop),
    Billboard(Billboard),
    Enemy(Enemy),
    Pickup(Pickup),
    Light(Light),
    Zone,
    Ladder,
    Start,
    Exit,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Prop {
    pub model: AssetPath,
    /// One named part instead of the whole model.
    #[serde(skip_serializing_if = "is_default")]
    pub part: Option<String>,
    /// A clip that plays over and over.
    #[serde(skip_serializing_if = "is_default")]
    pub clip: Option<String>,
}

/// A picture that stands on its lower edge. The object's scale is its width and height in metres.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Billboard {
    pub picture: AssetPath,
    #[serde(skip_serializing_if = "is_default")]
    pub mode: BillboardMode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum BillboardMode {
    /// Turns about its upright axis towards the camera.
    #[default]
    Upright,
    /// Faces the camera from every side.
    Facing,
    /// Two pictures at right angles that never turn.
    Crossed,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Enemy {
    /// A name in `Definitions::enemies`.
    pub kind: String,
    #[serde(skip_serializing_if = "is_default")]
    pub patrol: Patrol,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Patrol {
    /// Walks the links of the nearest waypoints, and stands where there are none.
    #[default]
    Nearby,
    Stand,
    Route(Id),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pickup {
    /// A name in `Definitions::pickups`.
    pub kind: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Light {
    pub colour: Colour,
    pub brightness: f32,
    /// Metres at which it has faded to nothing.
    pub range: f32,
}

impl Default for Light {
    fn default() -> Self {
        Self { colour: [255, 206, 140], brightness: 1.5, range: 10.0 }
    }
}

impl Object {
    pub fn new(kind: Kind, position: Vec3) -> Self {
        Self { name: String::new(), kind, position, rotation: Vec3::ZERO, scale: Vec3::ONE, fixed: false }
    }

    pub fn orientation(&self) -> Quat {
        let radians = self.rotation.map(f32::to_radians);
        Quat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z)
    }

    pub fn set_orientation(&mut self, orientation: Quat) {
        let (yaw, pitch, roll) = orientation.to_euler(EulerRot::YXZ);
        self.rotation = Vec3::new(pitch, yaw, roll).map(f32::to_degrees);
    }

    pub fn transform(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.orientation(), self.position)
    }

    /// The model that shows this object, and the part of it.
    pub fn model<'a>(&'a self, definitions: &'a Definitions) -> Option<(&'a AssetPath, Option<&'a str>)> {
        match &self.kind {
            Kind::Prop(prop) => Some((&prop.model, prop.part.as_deref())),
            Kind::Enemy(enemy) => Some((&definitions.enemies.get(&enemy.kind)?.model, None)),
            Kind::Pickup(pickup) => Some((&definitions.pickups.get(&pickup.kind)?.model, None)),
            _ => None,
        }
    }

    /// Whether play can move or remove it. During play these are drawn from the simulation's state.
    pub fn changes_in_play(&self) -> bool {
        matches!(self.kind, Kind::Enemy(_) | Kind::Pickup(_))
    }
}
