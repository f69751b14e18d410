//! The door that fills an opening.

use glam::{Vec2, Vec3, vec2};
use ridgeline_formats::{
    AssetPath,
    brush::{Brushes, FaceTexture},
    project::{
        object::{DoorMotion, Object, ObjectKind, Prop},
        room::{Opening, Room, Wall},
    },
};

use super::{outline::tidy, placed::raised};

const THICKNESS: f32 = 0.1;
/// Degrees. Any more, and it would swing into the jamb.
const SWING: f32 = 90.0;

/// It stands on the origin, along X.
fn leaf(opening: &Opening, texture: &FaceTexture) -> Brushes {
    let straight = Room { outline: vec![vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(0.0, 2.0)], ..Room::default() };
    let centred = Opening { at: Vec2::ZERO, sill: 0.0, ..opening.clone() };
    let texture = FaceTexture { locked: true, ..texture.clone() };
    straight.opening_brush(&centred, THICKNESS * 0.5, &texture).into_iter().collect()
}

/// It swings open `towards` one side of its wall.
pub(crate) fn new(opening: &Opening, towards: Vec2, texture: &FaceTexture, sound: Option<AssetPath>) -> Object {
    let pivot = Vec3::ZERO.with_x(tidy((THICKNESS - opening.width) * 0.5));
    let motion = DoorMotion { swing: Vec3::Y * SWING, pivot, seconds: 0.8, sound, ..DoorMotion::default() };
    let prop = Prop { brushes: leaf(opening, texture), motion: Some(motion.into()), ..Prop::default() };
    let (rotation, position) = (rotation(towards), raised(opening.at, opening.sill));
    Object { name: "Door".into(), rotation, fixed: true, ..Object::new(ObjectKind::Prop(prop), position) }
}

fn rotation(facing: Vec2) -> Vec3 {
    Vec3::ZERO.with_y(tidy((-facing.x).atan2(-facing.y).to_degrees()))
}

/// Puts a door in an opening that was `before`. It keeps its texture, its lock and the way that it opens.
pub(super) fn refit(door: &mut Object, opening: &Opening, wall: Wall, before: Option<&Opening>) {
    let facing = door.orientation() * Vec3::NEG_Z;
    let side = if vec2(facing.x, facing.z).dot(wall.outwards) < 0.0 { -1.0 } else { 1.0 };
    (door.position, door.rotation) = (raised(opening.at.map(tidy), opening.sill), rotation(wall.outwards * side));
    let shape = |it: &Opening| (it.width, it.height, it.arched);
    if let ObjectKind::Prop(prop) = &mut door.kind
        && before.is_some_and(|before| shape(before) != shape(opening))
        && let [brush] = &prop.brushes[..]
    {
        let size = brush.bounds().size().max(Vec3::splat(0.01));
        prop.brushes = leaf(opening, brush.texture_facing(Vec3::Z));
        let growth = Vec3::new(opening.width / size.x, opening.height / size.y, 1.0);
        if let Some(motion) = &mut prop.motion {
            (motion.pivot, motion.slide) = ((motion.pivot * growth).map(tidy), (motion.slide * growth).map(tidy));
        }
    }
}
