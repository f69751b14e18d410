//! Level of detail: patches are finer near the camera, on rough terrain and round holes.

use std::collections::HashSet;

use glam::Vec3;
use ridgeline_formats::{bounds::Aabb, project::Terrain};

use super::{
    indices::Seams,
    patch::{CELLS, PatchKey, PatchMesh},
};

/// A patch is drawn as four finer ones within this many of its widths: any patch, a rough one, and one with holes.
const SMOOTH_WIDTHS: f32 = 0.9;
const ROUGH_WIDTHS: f32 = 2.0;
const HOLE_WIDTHS: f32 = 3.0;

/// Detail follows the camera in every pass, so that shadows are cast by the terrain that is drawn.
pub(super) struct LodSelector {
    pub eye: Vec3,
    /// Metres beyond which nothing shows.
    pub max_distance: f32,
    /// A patch is rough if its height error is more than this fraction of its distance.
    pub max_error: f32,
}

/// What the selection needs to know of a patch.
pub(super) struct PatchInfo {
    bounds: Aabb,
    error: f32,
    has_holes: bool,
}

impl From<&PatchMesh> for PatchInfo {
    fn from(mesh: &PatchMesh) -> Self {
        Self { bounds: mesh.bounds, error: mesh.error, has_holes: mesh.has_holes }
    }
}

impl LodSelector {
    /// Front to back, so that hidden terrain fails the depth test.
    pub(super) fn select(
        &self,
        terrain: &Terrain,
        is_visible: impl Fn(Aabb) -> bool,
        mut patch_info: impl FnMut(PatchKey) -> PatchInfo,
    ) -> Vec<(PatchKey, Seams)> {
        let Self { eye, max_distance, max_error } = *self;
        let distance_to = |bounds: Aabb| eye.distance(eye.clamp(bounds.min, bounds.max));
        let stride = ((max_distance / terrain.cell / CELLS as f32).max(1.0) as u32).next_power_of_two() as i32;
        let span = stride * CELLS;
        let roots = |along: f32| {
            let index = |metres: f32| ((metres / terrain.cell / span as f32).floor() as i32).clamp(-1000, 1000);
            index(along - max_distance)..=index(along + max_distance)
        };
        let mut pending: Vec<PatchKey> = roots(eye.x)
            .flat_map(|x| roots(eye.z).map(move |z| PatchKey { corner: [x * span, z * span], stride }))
            .collect();
        let mut chosen = Vec::new();
        while let Some(key) = pending.pop() {
            if distance_to(key.loose_bounds(terrain)) > max_distance || !is_visible(key.loose_bounds(terrain)) {
                continue;
            }
            let PatchInfo { bounds, error, has_holes } = patch_info(key);
            let distance = distance_to(bounds);
            let widths = match (has_holes, error > distance * max_error) {
                (true, _) => HOLE_WIDTHS,
                (false, true) => ROUGH_WIDTHS,
                (false, false) => SMOOTH_WIDTHS,
            };
            if key.stride > 1 && distance < key.span() as f32 * terrain.cell * widths {
                pending.extend(key.children());
            } else if is_visible(bounds) {
                chosen.push((distance, key));
            }
        }
        chosen.sort_by(|a, b| a.0.total_cmp(&b.0));
        let keys: HashSet<PatchKey> = chosen.iter().map(|&(_, key)| key).collect();
        chosen.into_iter().map(|(_, key)| (key, seams(key, &keys))).collect()
    }
}

fn seams(key: PatchKey, chosen: &HashSet<PatchKey>) -> Seams {
    [[-1, 0], [1, 0], [0, -1], [0, 1]].map(|way| {
        let beside = PatchKey { corner: [0, 1].map(|axis| key.corner[axis] + way[axis] * key.span()), ..key };
        let ever_coarser = std::iter::successors(Some(beside), |it| Some(it.parent())).take(CELLS.ilog2() as usize + 1);
        ever_coarser.into_iter().find(|it| chosen.contains(it)).map_or(1, |neighbour| neighbour.stride / key.stride)
    })
}
