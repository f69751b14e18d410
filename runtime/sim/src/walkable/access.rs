//! Where the player must stand to pick up, enter or use an object.

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    project::{Id, object::Kind},
};

use super::{
    spot::{Posture, SpotId},
    surfaces::Surfaces,
};
use crate::{
    collision::{CONTACT, Cylinder, grown},
    rules::ARMS_REACH,
    world::PICKUP_REACH,
};

/// The safety margin on every range, in metres.
const SPARE: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stand {
    pub spot: SpotId,
    /// Within the node's square, or in the water above it.
    pub feet: Vec3,
    /// It is reached only at the top of a jump from there.
    pub by_jumping: bool,
}

impl Surfaces {
    /// Where a pickup is taken, a zone or exit entered, or anything else used, as it was placed.
    pub fn stands_at(&self, id: Id) -> Vec<Stand> {
        let Some(thing) = self.world.things.get(&id) else { return Vec::new() };
        match thing.object.kind {
            Kind::Pickup(_) => self.stands_to_pick_up(thing.object.position),
            Kind::Zone | Kind::Exit => self.stands(thing.range, CONTACT, true, |body| {
                // The feet need no margin: they are where the floor is.
                let feet = body.feet - Vec3::Y * CONTACT;
                Cylinder { feet, radius: body.radius - SPARE, height: body.height - SPARE + CONTACT }
                    .touches(thing.bounds(), &thing.transform)
            }),
            Kind::Ladder => self
                .stands(thing.range, 0.0, true, |body| body.padded(-SPARE).touches(thing.bounds(), &thing.transform)),
            Kind::Prop(_) | Kind::Billboard(_) | Kind::Enemy(_) | Kind::Light(_) | Kind::Interior(_) | Kind::Start => {
                let (placed, to_local) = (thing.bounds().transformed(&thing.transform), thing.transform.inverse());
                let (middle, ignored) = (placed.centre(), [id]);
                let scene = self.world.scene(&self.bare).ignoring(&ignored);
                self.stands(placed, ARMS_REACH, false, |body| {
                    let eye = body.feet + Vec3::Y * (body.height - 0.15);
                    let aim = to_local.transform_vector3((middle - eye).normalize_or_zero());
                    let hit = thing.bounds().clip_ray(to_local.transform_point3(eye), aim);
                    hit.is_some_and(|(distance, _)| distance < ARMS_REACH - SPARE) && scene.is_clear(eye, middle)
                })
            }
        }
    }

    /// The nodes of `access_points`.
    pub fn spots_at(&self, id: Id) -> Vec<SpotId> {
        self.stands_at(id).into_iter().map(|stand| stand.spot).collect()
    }

    /// Where a pickup that lies here is taken.
    pub fn stands_to_pick_up(&self, position: Vec3) -> Vec<Stand> {
        let (scene, point) = (self.world.scene(&self.bare), Cylinder { feet: position, ..Cylinder::default() });
        self.stands(Aabb { min: position, max: position }, PICKUP_REACH, true, |body| {
            body.gap(&point) < PICKUP_REACH - SPARE
                && [0.3, 0.9].into_iter().any(|height| scene.is_clear(body.at(height), position + Vec3::Y * 0.3))
        })
    }

    fn stands(&self, target: Aabb, reach: f32, may_jump: bool, serves: impl Fn(Cylinder) -> bool) -> Vec<Stand> {
        let (physique, middle) = (&self.physique, target.centre());
        let jump = if may_jump && physique.athletic { physique.jump_height * 0.9 } else { 0.0 };
        let mut region = grown(target, Vec3::splat(reach + physique.build.radius));
        region.min.y -= physique.build.height + jump;
        region.max.y = region.max.y.max(physique.wading);
        let scene = self.world.scene(&self.bare);
        let stand = |spot: SpotId| {
            let (posture, place) = (self.spot(spot).posture, self.place_in(spot, middle));
            let height = if posture == Posture::Crouching { physique.crouched } else { physique.build.height };
            let body = |feet: Vec3| Cylinder { feet, radius: physique.build.radius, height };
            if serves(body(place)) {
                return Some(Stand { spot, feet: place, by_jumping: false });
            }
            let feet = match posture {
                Posture::Standing if jump > 0.0 => place + Vec3::Y * jump,
                Posture::Swimming => place.with_y((middle.y - height * 0.3).min(place.y)),
                _ => return None,
            };
            let is_clear = scene.is_clear(body(place).at(0.99), body(feet).at(0.99))
                && scene.is_clear(body(place).at(0.05), body(feet).at(0.05));
            let by_jumping = posture == Posture::Standing;
            (serves(body(feet)) && is_clear).then_some(Stand {
                spot,
                feet: if by_jumping { place } else { feet },
                by_jumping,
            })
        };
        self.spots_in(region).into_iter().filter_map(stand).collect()
    }
}
