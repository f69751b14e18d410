//! Edits to the whole terrain, and how what stands on the ground keeps up with it.

use glam::Vec3;
use ridgeline_formats::{
    heightmap::Heightmap,
    project::{Heights, Id, Level, Terrain},
};

use crate::document::{Document, Transaction};

/// Room left to sculpt below and above an imported heightmap, as shares of its relief.
const HEADROOM: (f32, f32) = (0.25, 0.5);

/// Where an object or waypoint is, unless it is fixed and so ignores the ground.
pub(crate) fn follower(level: &Level, id: Id) -> Option<Vec3> {
    let object = level.objects.get(&id).map(|object| (object.position, object.fixed));
    let (position, fixed) = object.or_else(|| level.waypoints.get(&id).map(|point| (point.position, point.fixed)))?;
    (!fixed).then_some(position)
}

/// Gives `id`, which stood at `position` on the terrain `before`, the same height above the present ground.
pub(crate) fn follow_ground(edit: &mut Transaction, id: Id, position: Vec3, before: &Terrain) {
    let rise = edit.level().terrain.height_at(position.x, position.z) - before.height_at(position.x, position.z);
    edit.set_position(id, position + Vec3::Y * rise);
}

/// Replaces the heights with a heightmap's, whose darkest and brightest possible samples lie `relief` metres apart.
pub fn import(document: &mut Document, heightmap: &Heightmap, cell: f32, relief: f32, leaves_room: bool) {
    let before = document.level().terrain.clone();
    let headroom = if leaves_room { HEADROOM } else { (0.0, 0.0) };
    let mut terrain = Terrain { cell, range: (-relief * headroom.0, relief * (1.0 + headroom.1)), ..before.clone() };
    let scale = f64::from(u16::MAX) / f64::from(1.0 + headroom.0 + headroom.1);
    terrain.heights = Heights::from_fn(heightmap.width, heightmap.height, |x, z| {
        let sample = heightmap.samples[z.min(heightmap.height - 1) * heightmap.width + x.min(heightmap.width - 1)];
        ((f64::from(sample) / f64::from(heightmap.full_scale()) + f64::from(headroom.0)) * scale).round() as u16
    });
    // Things keep their place on the map, so none is left outside a smaller one.
    let stretch = terrain.size() / before.size();
    document.step("Import heightmap", |edit| {
        let level = edit.level();
        let followers: Vec<(Id, Vec3)> = (level.objects.keys().chain(level.waypoints.keys()))
            .filter_map(|&id| Some((id, follower(level, id)?)))
            .collect();
        for (id, was) in followers {
            let (x, z) = (was.x * stretch.x.min(1.0), was.z * stretch.y.min(1.0));
            edit.set_position(id, Vec3::new(x, was.y - before.height_at(was.x, was.z) + terrain.height_at(x, z), z));
        }
        edit.set_terrain(terrain);
    });
}

/// The terrain's samples exactly, from the bottom of its range at 0 to the top at 65535.
pub fn to_heightmap(terrain: &Terrain) -> Heightmap {
    let heights = &terrain.heights;
    let samples = heights.region().points().map(|[x, z]| heights.get(x, z)).collect();
    Heightmap { width: heights.width(), height: heights.depth(), bits: 16, samples }
}
