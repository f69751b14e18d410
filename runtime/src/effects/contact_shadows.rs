//! A soft dark blob on the floor under each character, who casts no shadow from baked lamps.

use glam::Vec3;
use ridgeline_sim::{State, World};

use super::glow::{glow, with_opacity};
use crate::render::{FrameView, Sprite, SpriteFacing};

/// Metres from the camera, and above the floor, at which a blob has faded away.
const MAX_DISTANCE: f32 = 35.0;
const MAX_HEIGHT: f32 = 4.0;
/// In radii of the body. Most of a soft dot is faint.
const REACH: f32 = 2.2;
const OPACITY: f32 = 0.75;
/// Metres by which the floor round a blob may be lower before it counts as a ledge.
const LEDGE: f32 = 0.12;

pub(crate) fn draw_contact_shadows(view: &mut FrameView, world: &World, state: &State, blend: f32) {
    let (eye, ahead) = (view.camera.position, view.camera.orientation() * Vec3::NEG_Z);
    // The actors begin with the characters, in the same order.
    for (character, actor) in state.characters(world).zip(state.actors(world, blend)) {
        let feet = Vec3::from(actor.transform.translation);
        let nearness = ((1.0 - feet.distance(eye) / MAX_DISTANCE) * 4.0).min(1.0);
        if character.health > 0.0
            && nearness > 0.0
            && (feet - eye).dot(ahead) > -MAX_HEIGHT
            && let Some((radius, _)) = state.character_size(character.id)
        {
            view.sprites.extend(blob(world, state, feet, radius * REACH, nearness));
        }
    }
}

fn blob(world: &World, state: &State, feet: Vec3, reach: f32, opacity: f32) -> Option<Sprite> {
    let above = feet + Vec3::Y * 0.4;
    let hit = state.raycast_between(world, above, feet - Vec3::Y * MAX_HEIGHT).filter(|hit| hit.normal.y > 0.5)?;
    let (floor, normal) = (above - Vec3::Y * hit.distance, hit.normal);
    let is_floor = |point: Vec3| state.raycast_between(world, point + normal * 0.3, point - normal * LEDGE).is_some();
    // Each side is drawn in until it lies on the floor.
    let side = |way: Vec3| {
        let fraction = [1.0, 0.75, 0.5].into_iter().find(|fraction| is_floor(floor + way * reach * fraction * 0.8));
        way * reach * fraction.unwrap_or(0.25)
    };
    let sides = [Vec3::X, Vec3::Z]
        .map(|axis| axis.reject_from_normalized(normal).normalize())
        .map(|way| [side(way), side(-way)]);
    let centre = sides.iter().fold(floor + normal * 0.02, |centre, [near, far]| centre + (near + far) * 0.5);
    let facing = SpriteFacing::Flat { halves: sides.map(|[near, far]| (near - far) * 0.5) };
    let opacity = OPACITY * opacity * (1.0 - (feet.y - floor.y).max(0.0) / MAX_HEIGHT);
    Some(Sprite { facing, additive: false, ..glow(centre, reach * 2.0, with_opacity([0; 3], opacity), 0.0) })
}
