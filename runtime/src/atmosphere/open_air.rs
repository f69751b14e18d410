//! Rays that pass through the brushes of sky with which a Quake map is sealed.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    brush::{Brush, FaceKind},
    project::Id,
};
use ridgeline_sim::World;

/// Brushes of sky that one ray may pass.
const MAX_LAYERS: usize = 8;
const SKIN: f32 = 0.01;

/// Where a ray has stopped.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub(super) point: Vec3,
    pub(super) normal: Vec3,
}

#[derive(Clone, Default)]
pub(super) struct OpenAir {
    /// Of each prop that has been hit, the brushes that have a face of sky.
    sky: BTreeMap<Id, Vec<Brush>>,
    top: Option<f32>,
}

impl OpenAir {
    /// Metres to the first thing that is hit. None if that is the sky, or there is nothing within `max`.
    pub(super) fn wall(&mut self, world: &World, from: Vec3, direction: Vec3, max: f32) -> Option<f32> {
        let hit = world.raycast(from, direction, max)?;
        let inside = from + direction * hit.distance - hit.normal * SKIN;
        self.sky_at(world, hit.object, inside).is_none().then_some(hit.distance)
    }

    /// The first solid or liquid that rain meets at this X and Z.
    pub(super) fn ground_below(&mut self, world: &World, at: Vec2) -> Option<Landing> {
        let mut from = Vec3::new(at.x, *self.top.get_or_insert_with(|| world.top() + 1.0), at.y);
        for _ in 0..MAX_LAYERS {
            let hit = world.raycast(from, Vec3::NEG_Y, f32::MAX);
            let point = hit.map_or(from.with_y(f32::MIN), |hit| from - Vec3::Y * hit.distance);
            if let Some(sky) = self.sky_at(world, hit.and_then(|hit| hit.object), point - Vec3::Y * SKIN) {
                let below = point.with_y(sky.bounds().min.y - SKIN);
                from = below + Vec3::Y * sky.raycast(below, Vec3::Y).map_or(0.0, |(metres, _)| metres - SKIN);
            } else if let Some(surface) = world.surface_at(point + Vec3::Y * SKIN).filter(|&it| it > point.y) {
                return Some(Landing { point: point.with_y(surface), normal: Vec3::Y });
            } else {
                return hit.map(|hit| Landing { point, normal: hit.normal });
            }
        }
        None
    }

    fn sky_at(&mut self, world: &World, prop: Option<Id>, point: Vec3) -> Option<&Brush> {
        let (id, object) = prop.zip(world.object(prop?))?;
        let is_sky = |brush: &Brush| brush.faces().iter().any(|face| face.texture.kind == FaceKind::Sky);
        let brushes = self.sky.entry(id).or_insert_with(|| object.brushes().into_iter().filter(is_sky).collect());
        brushes.iter().find(|brush| brush.distance_to(point) <= 0.0)
    }
}
