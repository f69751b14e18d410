//! A patch's index buffer: without its holes, and stitched to coarser neighbours so that there are no cracks.

use ridgeline_formats::project::{Region, Terrain};

use super::patch::{CELLS, PatchKey};

/// Along the edges at -X, +X, -Z and +Z, how many of a patch's cells lie beside one of its neighbour's.
pub(super) type Seams = [i32; 4];

/// Every cell that `is_kept` is split from (x + 1, z) to (x, z + 1), as in `Terrain::height_at`.
pub(super) fn triangles([west, east, north, south]: Seams, is_kept: impl Fn(i32, i32) -> bool) -> Vec<u16> {
    // A vertex that the neighbour lacks slides along the edge to one that it has, and in this way folds no corner.
    let slid = |along: i32, across: i32, first: i32, last: i32| match across {
        0 => along / first * first,
        CELLS => (along + last - 1) / last * last,
        _ => along,
    };
    let vertex = |[x, z]: [i32; 2]| (slid(z, x, west, east) * (CELLS + 1) + slid(x, z, north, south)) as u16;
    let cells = (0..CELLS).flat_map(|z| (0..CELLS).map(move |x| (x, z))).filter(|&(x, z)| is_kept(x, z));
    cells
        .flat_map(|(x, z)| [[[x, z], [x, z + 1], [x + 1, z]], [[x + 1, z], [x, z + 1], [x + 1, z + 1]]])
        .map(|corners| corners.map(vertex))
        .filter(|[a, b, c]| a != b && b != c && a != c)
        .flatten()
        .collect()
}

/// A coarse cell is left out only if all of it is cut out, or the sky would show through beside the hole.
pub(super) fn is_cell_drawn(terrain: &Terrain, key: PatchKey, x: i32, z: i32) -> bool {
    let [Ok(x), Ok(z)] = [key.corner[0] + x * key.stride, key.corner[1] + z * key.stride].map(usize::try_from) else {
        return true;
    };
    let (cells, last) =
        (Region { min: [x, z], max: [x, z].map(|at| at + key.stride as usize - 1) }, terrain.heights.region().max);
    cells.points().any(|[x, z]| x >= last[0] || z >= last[1] || !terrain.is_hole(x, z))
}
