//! Where the player must stand to pick up, enter or use an object.

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    project::{Id, object::ObjectKind},
};

use super::{
    grid::NavGrid,
    node::{NodeId, Posture},
};
use crate::{
    collision::{CONTACT_DISTANCE, Cylinder, expanded},
    rules::USE_RANGE,
    world::PICKUP_RANGE,
};

/// The safety margin on every range, in metres.
const MARGIN: f32 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AccessPoint {
    pub node: NodeId,
    /// Within the node's square, or in the water above it.
    pub feet: Vec3,
    /// It is reached only at the top of a jump from there.
    pub by_jumping: bool,
}

impl NavGrid {
    /// Where a pickup is taken, a zone or exit entered, or anything else used, as it was placed.
    pub fn access_points(&self, id: Id) -> Vec<AccessPoint> {
        let Some(entity) = self.world.entities.get(&id) else { return Vec::new() };
        use ObjectKind::{Billboard, Decal, Emitter, Enemy, Interior, Light, Prop, Sound, Start};
        match entity.object.kind {
            ObjectKind::Pickup(_) => self.pickup_access_points(entity.object.position),
            ObjectKind::Zone | ObjectKind::Exit => self.zone_access_points(id),
            ObjectKind::Ladder => self.find_access_points(entity.world_bounds, 0.0, true, |body| {
                body.padded(-MARGIN).touches(entity.bounds(), &entity.transform)
            }),
            Prop(_) | Billboard(_) | Enemy(_) | Light(_) | Interior(_) | Emitter(_) | Decal(_) | Sound(_) | Start => {
                let (placed, to_local) = (entity.bounds().transformed(&entity.transform), entity.transform.inverse());
                let (middle, ignored) = (placed.centre(), [id]);
                let scene = self.world.scene(&self.static_only).ignoring(&ignored);
                self.find_access_points(placed, USE_RANGE, false, |body| {
                    let eye = body.feet + Vec3::Y * (body.height - 0.15);
                    let aim = to_local.transform_vector3((middle - eye).normalize_or_zero());
                    let hit = entity.bounds().clip_ray(to_local.transform_point3(eye), aim);
                    hit.is_some_and(|(distance, _)| distance < USE_RANGE - MARGIN) && scene.is_clear(eye, middle)
                })
            }
        }
    }

    /// Where an exit or any kind of zone is entered.
    pub fn zone_access_points(&self, id: Id) -> Vec<AccessPoint> {
        let Some(entity) = self.world.entities.get(&id) else { return Vec::new() };
        self.find_access_points(entity.world_bounds, CONTACT_DISTANCE, true, |body| {
            // The feet need no margin: they are where the floor is.
            let feet = body.feet - Vec3::Y * CONTACT_DISTANCE;
            let (radius, height) = (body.radius - MARGIN, body.height - MARGIN + CONTACT_DISTANCE);
            entity.is_touched_by(Cylinder { feet, radius, height }, &entity.transform)
        })
    }

    /// The nodes of `access_points`.
    pub fn access_nodes(&self, id: Id) -> Vec<NodeId> {
        self.access_points(id).into_iter().map(|access| access.node).collect()
    }

    /// Where a pickup that lies here is taken.
    pub fn pickup_access_points(&self, position: Vec3) -> Vec<AccessPoint> {
        let (scene, point) = (self.world.scene(&self.static_only), Cylinder { feet: position, ..Cylinder::default() });
        let lifted = position + Vec3::Y * 0.3;
        let in_view = |body: Cylinder| [0.3, 0.9].iter().any(|&up| scene.is_clear(body.point_at(up), lifted));
        let is_in_range = |body: Cylinder| body.distance_to(&point) < PICKUP_RANGE - MARGIN && in_view(body);
        self.find_access_points(Aabb { min: position, max: position }, PICKUP_RANGE, true, is_in_range)
    }

    fn find_access_points(
        &self,
        target: Aabb,
        reach: f32,
        may_jump: bool,
        is_in_range: impl Fn(Cylinder) -> bool,
    ) -> Vec<AccessPoint> {
        let (params, middle) = (&self.params, target.centre());
        let jump = if may_jump && params.is_player { params.jump_height * 0.9 } else { 0.0 };
        let mut region = expanded(target, Vec3::splat(reach + params.size.radius));
        region.min.y -= params.size.height + jump;
        region.max.y = region.max.y.max(params.swim_below(&self.world, middle));
        let scene = self.world.scene(&self.static_only);
        let access = |node: NodeId| {
            let (posture, place) = (self.node(node).posture, self.closest_point(node, middle));
            let height = if posture == Posture::Crouching { params.crouched_height } else { params.size.height };
            let body = |feet: Vec3| Cylinder { feet, radius: params.size.radius, height };
            if is_in_range(body(place)) {
                return Some(AccessPoint { node, feet: place, by_jumping: false });
            }
            let feet = match posture {
                Posture::Standing if jump > 0.0 => place + Vec3::Y * jump,
                Posture::Swimming => place.with_y((middle.y - height * 0.3).min(place.y)),
                _ => return None,
            };
            let is_clear = scene.is_clear(body(place).point_at(0.99), body(feet).point_at(0.99))
                && scene.is_clear(body(place).point_at(0.05), body(feet).point_at(0.05));
            let by_jumping = posture == Posture::Standing;
            let access = AccessPoint { node, feet: if by_jumping { place } else { feet }, by_jumping };
            (is_in_range(body(feet)) && is_clear).then_some(access)
        };
        self.nodes_in(region).into_iter().filter_map(access).collect()
    }
}
