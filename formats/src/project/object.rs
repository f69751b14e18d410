//! The objects that a designer places in a level.

use glam::{Affine3A, EulerRot, Quat, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

pub use super::light::Light;
use super::{
    Colour, Definitions, Id,
    atmosphere::{Decal, Emitter, LoopingSound},
    behaviours::{Behaviour, BehaviourKind},
    brushwork::TerrainCut,
    definitions::{Difficulty, Explosion},
    light::CarriedLight,
    room::Room,
    script::AttachedScript,
    story::Target,
    visit::Visit,
};
use crate::{
    AssetPath,
    bounds::Aabb,
    brush::{Brushes, shape::PropShape},
    text::is_default,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Object {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: String,
    pub kind: ObjectKind,
    pub position: Vec3,
    /// Degrees about X, Y and Z: pitch, yaw and roll. At zero it faces -Z; more yaw turns it left.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotation: Vec3,
    #[serde(default = "unit_scale", skip_serializing_if = "is_unit_scale")]
    pub scale: Vec3,
    /// Stays where it is when the ground below is sculpted.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixed: bool,
    /// The groups that it is in, outermost first, with `/` between them. The editor selects a group as one, and a
    /// trigger can name any of them, so no two groups of a level share a name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: String,
    /// Out of play until a trigger spawns it. Billboards, interiors and lights that are not switchable ignore it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dormant: bool,
    /// The difficulties on which it is left out. It does nothing where `dormant` would do nothing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub not_on: Vec<Difficulty>,
    /// A door or other barrier that the player is allowed to get round, so that the checks report no shortcut.
    #[serde(default, skip_serializing_if = "is_default")]
    pub skippable: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub behaviours: Vec<Behaviour>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scripts: Vec<AttachedScript>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub light: Option<Box<CarriedLight>>,
    /// Its light, its behaviours and a motion that never stops wait until it is turned on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub off: bool,
    /// Not shown in the editor. Play ignores this.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Can't be selected in the editor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub locked: bool,
}

fn unit_scale() -> Vec3 {
    Vec3::ONE
}

fn is_unit_scale(scale: &Vec3) -> bool {
    *scale == Vec3::ONE
}

/// Zones, interiors, ladders and exits are `Aabb::UNIT`, sized by the object's scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ObjectKind {
    Prop(Prop),
    Billboard(Billboard),
    Enemy(Enemy),
    Pickup(Pickup),
    Light(Light),
    Interior(Interior),
    Emitter(Emitter),
    Decal(Decal),
    Sound(LoopingSound),
    Zone,
    Ladder,
    Start,
    Exit,
}

impl ObjectKind {
    /// The names of the pickups that the player can get from it: the pickup that it is, or those that it drops.
    pub fn pickups<'a>(&'a self, definitions: &'a Definitions) -> &'a [String] {
        match self {
            Self::Pickup(pickup) => std::slice::from_ref(&pickup.kind),
            Self::Enemy(enemy) => definitions.enemies.get(&enemy.kind).map_or(&[], |enemy| &enemy.drops),
            Self::Prop(prop) => prop.breakable.as_ref().map_or(&[], |breakable| &breakable.drops),
            Self::Billboard(_) | Self::Light(_) | Self::Interior(_) => &[],
            Self::Emitter(_) | Self::Decal(_) | Self::Sound(_) => &[],
            Self::Zone | Self::Ladder | Self::Start | Self::Exit => &[],
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Prop {
    #[serde(skip_serializing_if = "is_default")]
    pub model: AssetPath,
    /// Used instead of `model`.
    #[serde(skip_serializing_if = "is_default")]
    pub shape: Option<Box<PropShape>>,
    /// Used instead of `model`, if there is no shape.
    #[serde(skip_serializing_if = "is_default")]
    pub room: Option<Box<Room>>,
    /// Used instead of `model`, if there is no shape or room.
    #[serde(skip_serializing_if = "is_default")]
    pub brushes: Brushes,
    #[serde(skip_serializing_if = "is_default")]
    pub cuts_terrain: Option<Box<TerrainCut>>,
    /// One named part instead of the whole model.
    #[serde(skip_serializing_if = "is_default")]
    pub part: Option<String>,
    /// A clip that loops.
    #[serde(skip_serializing_if = "is_default")]
    pub clip: Option<String>,
    /// Makes it a door or a lift.
    #[serde(skip_serializing_if = "is_default")]
    pub motion: Option<Box<DoorMotion>>,
    #[serde(skip_serializing_if = "is_default")]
    pub breakable: Option<Box<Breakable>>,
    /// Lets a trigger remove a prop that play could not otherwise change.
    #[serde(skip_serializing_if = "is_default")]
    pub removable: bool,
}

/// How a door or lift moves from closed, where it was placed, to open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Motion", default, deny_unknown_fields)]
pub struct DoorMotion {
    /// Metres along the object's own axes.
    #[serde(skip_serializing_if = "is_default")]
    pub slide: Vec3,
    /// The points that it passes on its way to `slide`, measured in the same way.
    #[serde(skip_serializing_if = "is_default")]
    pub path: Vec<Vec3>,
    /// It goes round and round at an even speed, and never back. Only with [`OpenMode::Always`].
    #[serde(skip_serializing_if = "is_default")]
    pub loops: bool,
    /// Damage to whoever it would squash.
    #[serde(skip_serializing_if = "is_default")]
    pub crush: f32,
    /// Degrees about the object's own X, Y and Z.
    #[serde(skip_serializing_if = "is_default")]
    pub swing: Vec3,
    /// The point of the model that it swings about.
    #[serde(skip_serializing_if = "is_default")]
    pub pivot: Vec3,
    /// From one end to the other.
    pub seconds: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub opens: OpenMode,
    /// A name in `Definitions::keys`. Once opened with it, it stays unlocked.
    #[serde(skip_serializing_if = "is_default")]
    pub key: Option<String>,
    /// Seconds open before it goes back by itself.
    #[serde(skip_serializing_if = "is_default")]
    pub returns_after: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub sound: Option<AssetPath>,
}

impl Default for DoorMotion {
    fn default() -> Self {
        Self {
            slide: Vec3::ZERO,
            path: Vec::new(),
            loops: false,
            crush: 0.0,
            swing: Vec3::ZERO,
            pivot: Vec3::ZERO,
            seconds: 1.0,
            opens: OpenMode::OnUse,
            key: None,
            returns_after: None,
            sound: None,
        }
    }
}

impl DoorMotion {
    pub fn is_looping(&self) -> bool {
        self.loops && self.opens == OpenMode::Always
    }

    /// The straight parts of its way, in order.
    pub fn legs(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let ends = self.path.iter().copied().chain([self.slide]).chain(self.is_looping().then_some(Vec3::ZERO));
        ends.scan(Vec3::ZERO, |from, to| Some([std::mem::replace(from, to), to]))
    }

    /// Metres from one end of its way to the other.
    pub fn distance(&self) -> f32 {
        self.legs().map(|[from, to]| from.distance(to)).sum()
    }

    fn offset_at(&self, weight: f32) -> Vec3 {
        if self.path.is_empty() && !self.is_looping() {
            return self.slide * weight;
        }
        let (mut left, mut reached) = (self.distance() * weight, Vec3::ZERO);
        for [from, to] in self.legs() {
            reached = from.move_towards(to, left);
            left -= from.distance(to);
            if left <= 0.0 {
                break;
            }
        }
        reached
    }
}

/// What sets a door or lift moving. A trigger always can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum OpenMode {
    #[default]
    OnUse,
    OnApproach,
    /// When the player stands on it.
    OnRide,
    ByTrigger,
    /// Opens and closes continuously.
    Always,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Breakable {
    pub health: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub explosion: Option<Explosion>,
    /// Names in `Definitions::pickups`.
    #[serde(skip_serializing_if = "is_default")]
    pub drops: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub sound: Option<AssetPath>,
}

impl Default for Breakable {
    fn default() -> Self {
        Self { health: 20.0, explosion: None, drops: Vec::new(), sound: None }
    }
}

/// A textured quad that stands on its lower edge. The object's scale is its width and height in metres.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Billboard {
    #[serde(rename = "picture")]
    pub texture: AssetPath,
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
    /// Two quads at right angles that never turn.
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

/// A box with its own fog, and with ambient light that is added to whatever reaches it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Interior {
    pub ambient: Colour,
    pub fog: Colour,
    /// Metres at which its fog is opaque.
    pub visibility: f32,
}

impl Default for Interior {
    fn default() -> Self {
        Self { ambient: [112, 100, 104], fog: [46, 38, 44], visibility: 120.0 }
    }
}

/// The rotation that degrees of pitch, yaw and roll describe.
pub fn orientation(degrees: Vec3) -> Quat {
    let radians = degrees.map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z)
}

impl Object {
    pub fn new(kind: ObjectKind, position: Vec3) -> Self {
        Self {
            name: String::new(),
            kind,
            position,
            rotation: Vec3::ZERO,
            scale: Vec3::ONE,
            fixed: false,
            group: String::new(),
            dormant: false,
            not_on: Vec::new(),
            skippable: false,
            behaviours: Vec::new(),
            scripts: Vec::new(),
            light: None,
            off: false,
            hidden: false,
            locked: false,
        }
    }

    /// A shape of `size` metres with the middle of its base at `position`. It ignores the ground.
    pub fn shape(shape: PropShape, position: Vec3, size: Vec3) -> Self {
        let kind = ObjectKind::Prop(Prop { shape: Some(shape.into()), ..Prop::default() });
        Self { scale: size, fixed: true, ..Self::new(kind, position) }
    }

    /// A shape that fills the box between two corners. A ramp or stairs climbs `quarter_turns` to the left of -Z:
    /// 1 is towards -X, 2 towards +Z and 3 towards +X.
    pub fn shape_between(shape: PropShape, corners: [Vec3; 2], quarter_turns: u8) -> Self {
        let bounds = Aabb { min: corners[0].min(corners[1]), max: corners[0].max(corners[1]) };
        let size = if quarter_turns % 2 == 1 { bounds.size().zyx() } else { bounds.size() };
        let rotation = Vec3::Y * f32::from(quarter_turns % 4) * 90.0;
        Self { rotation, ..Self::shape(shape, bounds.centre().with_y(bounds.min.y), size) }
    }

    pub fn as_shape(&self) -> Option<&PropShape> {
        if let ObjectKind::Prop(prop) = &self.kind { prop.shape.as_deref() } else { None }
    }

    /// The names of its groups, outermost first.
    pub fn groups(&self) -> impl Iterator<Item = &str> {
        self.group.split('/').filter(|name| !name.is_empty())
    }

    pub fn in_group(&self, name: &str) -> bool {
        self.groups().any(|group| group == name)
    }

    pub fn orientation(&self) -> Quat {
        orientation(self.rotation)
    }

    pub fn set_orientation(&mut self, orientation: Quat) {
        let (yaw, pitch, roll) = orientation.to_euler(EulerRot::YXZ);
        self.rotation = Vec3::new(pitch, yaw, roll).map(f32::to_degrees);
    }

    pub fn transform(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.orientation(), self.position)
    }

    /// How it moves, if it is a door or a lift.
    pub fn motion(&self) -> Option<&DoorMotion> {
        if let ObjectKind::Prop(prop) = &self.kind { prop.motion.as_deref() } else { None }
    }

    pub fn breakable(&self) -> Option<&Breakable> {
        if let ObjectKind::Prop(prop) = &self.kind { prop.breakable.as_deref() } else { None }
    }

    pub fn behaviour(&self, kind: BehaviourKind) -> Option<&Behaviour> {
        self.behaviours.iter().find(|behaviour| behaviour.kind() == kind)
    }

    /// Whether it is of a kind that can have behaviours and scripts.
    pub fn can_behave(&self) -> bool {
        matches!(self.kind, ObjectKind::Prop(_)) || self.is_dynamic()
    }

    pub fn has_logic(&self) -> bool {
        !(self.behaviours.is_empty() && self.scripts.is_empty())
    }

    /// The objects and groups that its behaviours and scripts name.
    pub fn logic_targets(&self) -> Vec<Target> {
        [self.behaviours.targets(), self.scripts.targets()].concat()
    }

    /// Where a point of a behaviour's settings is in the level.
    pub fn point(&self, offset: Vec3) -> Vec3 {
        self.position + self.orientation() * offset
    }

    /// Whether it is a character or a breakable prop.
    pub fn is_killable(&self) -> bool {
        matches!(self.kind, ObjectKind::Enemy(_)) || self.breakable().is_some()
    }

    /// Where a door or lift is on its way from closed, at 0, to open, at 1.
    pub fn transform_when_open(&self, weight: f32) -> Affine3A {
        let Some(motion) = self.motion().filter(|_| weight > 0.0) else { return self.transform() };
        let (swing, pivot) = (orientation(motion.swing * weight), motion.pivot * self.scale);
        let shift = motion.offset_at(weight) + pivot - swing * pivot;
        let placed = self.orientation();
        Affine3A::from_scale_rotation_translation(self.scale, placed * swing, self.position + placed * shift)
    }

    /// The model file that shows this object, and the part of it. Brushwork has none.
    pub fn model<'a>(&'a self, definitions: &'a Definitions) -> Option<(&'a AssetPath, Option<&'a str>)> {
        match &self.kind {
            ObjectKind::Prop(prop) if !prop.is_brushwork() => Some((&prop.model, prop.part.as_deref())),
            ObjectKind::Enemy(enemy) => Some((&definitions.enemies.get(&enemy.kind)?.model, None)),
            ObjectKind::Pickup(pickup) => Some((&definitions.pickups.get(&pickup.kind)?.model, None)),
            ObjectKind::Prop(_)
            | ObjectKind::Billboard(_)
            | ObjectKind::Light(_)
            | ObjectKind::Interior(_)
            | ObjectKind::Emitter(_)
            | ObjectKind::Decal(_)
            | ObjectKind::Sound(_)
            | ObjectKind::Zone
            | ObjectKind::Ladder
            | ObjectKind::Start
            | ObjectKind::Exit => None,
        }
    }

    /// Whether play can move, spawn or remove it. Those with a model are then drawn from the simulation's state.
    pub fn is_dynamic(&self) -> bool {
        match &self.kind {
            ObjectKind::Enemy(_) | ObjectKind::Pickup(_) => true,
            ObjectKind::Prop(prop) => {
                let comes_and_goes = self.dormant || self.off || !self.not_on.is_empty();
                comes_and_goes
                    || self.has_logic()
                    || prop.removable
                    || prop.motion.is_some()
                    || prop.breakable.is_some()
            }
            ObjectKind::Emitter(_) | ObjectKind::Decal(_) | ObjectKind::Sound(_) => self.is_switchable_atmosphere(),
            ObjectKind::Zone | ObjectKind::Ladder | ObjectKind::Exit => true,
            ObjectKind::Light(light) => light.switchable || self.off,
            ObjectKind::Billboard(_) | ObjectKind::Interior(_) | ObjectKind::Start => false,
        }
    }
}
