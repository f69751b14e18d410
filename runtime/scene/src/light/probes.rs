//! The grid of probes that lights what moves. There are probes only near brushwork and buildings.

use glam::{IVec3, Vec3};

/// Metres between probes.
pub const SPACING: f32 = 1.5;
/// Probes along the side of a block.
pub const BLOCK_SIDE: i32 = 8;
/// Off the grid that walls are built on.
const ORIGIN: Vec3 = Vec3::new(0.37, 0.9, 0.37);
/// Metres in one step of a wall's distance.
const WALL_STEP: f32 = 0.025;

/// The planes of the nearest surfaces, so that a probe lights nothing on their other side. Each is a normal and a
/// distance from the probe's place in the grid, and one that is all zero is not used.
pub type Walls = [[i8; 4]; 6];

pub fn position(cell: IVec3) -> Vec3 {
    cell.as_vec3() * SPACING + ORIGIN
}

/// A point in units of the grid.
pub fn in_grid(point: Vec3) -> Vec3 {
    (point - ORIGIN) / SPACING
}

/// The block that holds a probe, and its index there.
pub fn block_of(cell: IVec3) -> (IVec3, u32) {
    let (side, within) = (IVec3::splat(BLOCK_SIDE), cell.rem_euclid(IVec3::splat(BLOCK_SIDE)));
    (cell.div_euclid(side), (within.x + (within.y + within.z * BLOCK_SIDE) * BLOCK_SIDE) as u32)
}

pub fn cell_of(block: IVec3, index: u32) -> IVec3 {
    let index = index as i32;
    block * BLOCK_SIDE + IVec3::new(index, index / BLOCK_SIDE, index / BLOCK_SIDE / BLOCK_SIDE) % BLOCK_SIDE
}

/// The plane through `point`, for the probe of `cell`.
pub fn wall(cell: IVec3, point: Vec3, normal: Vec3) -> [i8; 4] {
    (normal * 127.0).extend(normal.dot(position(cell) - point) / WALL_STEP).to_array().map(|part| part.round() as i8)
}

/// Metres by which a point is behind the probe's walls.
pub(super) fn depth_behind(walls: &Walls, cell: IVec3, point: Vec3) -> f32 {
    let offset = (point - position(cell)) / 127.0;
    let depth = |&[x, y, z, distance]: &[i8; 4]| {
        -offset.dot(Vec3::from([x, y, z].map(f32::from))) - f32::from(distance) * WALL_STEP
    };
    walls.iter().map(depth).fold(0.0, f32::max)
}
