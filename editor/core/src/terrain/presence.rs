//! Removing a level's terrain, and giving one to a level that has none.

use glam::{Vec2, Vec3};
use ridgeline_formats::project::{Terrain, TerrainLayer, Visit};

use super::replace::{Mapping, TerrainReplacement};
use crate::{
    Session,
    document::{Document, Kit, install_missing},
};

/// Metres of ground beyond the level on each side, and the least and most samples along a side.
const MARGIN: f32 = 64.0;
const SAMPLES: [f32; 2] = [256.0, 2048.0];

/// Everything else stays where it is.
pub fn remove(document: &mut Document) {
    document.step("Remove terrain", |edit| edit.set_terrain(Terrain::absent()));
}

/// Returns how far the level has moved, to stand in the middle of it. The ground's textures come from `kit`.
pub fn add(session: &mut Session, kit: Kit) -> Vec3 {
    let ground = flat_ground(session.world().extent());
    session.document.step(ground.name, |edit| {
        ground.put(edit);
        let needed = edit.level().terrain.asset_paths();
        install_missing(edit, needed, kit);
    });
    ground.moved(Vec3::ZERO)
}

/// Grass, and rock where it is steep, from the starter kit.
pub(crate) fn default_layers() -> Vec<TerrainLayer> {
    let layer = |name: &str, size, slope| TerrainLayer {
        texture: format!("assets/ground/{name}.png").into(),
        size,
        slope,
        ..TerrainLayer::default()
    };
    vec![layer("grass", 5.0, None), layer("cliff", 12.0, Some((40.0, 90.0)))]
}

/// Flat ground at height zero. A terrain begins at the origin, so the level that fills `extent` moves to its middle.
fn flat_ground([min, max]: [Vec2; 2]) -> TerrainReplacement {
    let size = (((max - min).max_element() + MARGIN * 2.0) / 32.0).ceil() * 32.0;
    let cell = (size / SAMPLES[1]).ceil().max(1.0);
    let samples = (size / cell).ceil().max(SAMPLES[0]) as usize + 1;
    let terrain = Terrain::shaped(samples, samples, cell, Terrain::default().range, |_| 0.0);
    let shift = ((terrain.size() * 0.5 - min.midpoint(max)) / 8.0).round() * 8.0;
    let terrain = Terrain { layers: default_layers(), ..terrain };
    TerrainReplacement::mapped("Add terrain", terrain, Mapping { shift, ..Mapping::IDENTITY })
}
