//! Occlusion culling behind brushwork.
//!
//! The screen is a grid of tiles. Each keeps the exact polygons that nothing covers yet, and the depth of the farthest
//! thing that covers the rest. So the narrowest slit stays open, at any resolution, and faces that meet leave no gap.

use std::ops::Range;

use glam::{DMat3, DVec2, DVec3, Vec3, dvec3};
use ridgeline_formats::{bounds::Aabb, brush::Plane};
use ridgeline_scene::polygon::{Polygon, cut_off, is_outside, sides, subtract};

use super::camera::Camera;

const COLUMNS: usize = 24;
const ROWS: usize = 16;
/// A tile that is in more pieces than this is left as open as it is.
const MAX_PIECES: usize = 48;
/// What is hidden is at least this many times as far away as what hides it.
const MARGIN: f64 = 1.01;

/// Depths are kept as "nearness", 1 / depth, which is linear across the screen.
struct Tile {
    /// Their corners are in tiles, with a Z of 1.
    open: Vec<Polygon>,
    /// The least nearness of what is covered.
    farthest: f64,
}

pub(super) struct WallOcclusion {
    eye: DVec3,
    /// From an offset from the eye to its place in tiles times its depth, and that depth.
    to_screen: DMat3,
    normals_to_screen: DMat3,
    near: f64,
    tiles: Vec<Tile>,
}

fn rectangle(min: DVec2, max: DVec2) -> [DVec3; 4] {
    [dvec3(min.x, min.y, 1.0), dvec3(max.x, min.y, 1.0), dvec3(max.x, max.y, 1.0), dvec3(min.x, max.y, 1.0)]
}

fn square(index: usize) -> [DVec3; 4] {
    let min = DVec2::new((index % COLUMNS) as f64, (index / COLUMNS) as f64);
    rectangle(min, min + 1.0)
}

/// The lines round a counter-clockwise polygon on the screen.
fn edges(polygon: &[DVec3]) -> Vec<Plane> {
    let edge = |(from, to): (DVec3, DVec3)| {
        let normal = dvec3(to.y - from.y, from.x - to.x, 0.0).try_normalize()?;
        Some(Plane { normal, distance: normal.dot(from) })
    };
    sides(polygon).filter_map(edge).collect()
}

/// Puts points on the screen, with their nearness in Z. Returns the box round them.
fn project(points: &mut [DVec3]) -> (DVec3, DVec3) {
    let (mut min, mut max) = (DVec3::MAX, DVec3::MIN);
    for point in points {
        *point = point.with_z(1.0) * point.z.recip();
        (min, max) = (min.min(*point), max.max(*point));
    }
    (min, max)
}

fn tiles_under(min: DVec3, max: DVec3) -> impl Iterator<Item = usize> {
    let span = |low: f64, high: f64, count: usize| -> Range<usize> { low as usize..((high + 1.0) as usize).min(count) };
    let columns = span(min.x, max.x, COLUMNS);
    span(min.y, max.y, ROWS).flat_map(move |row| row * COLUMNS + columns.start..row * COLUMNS + columns.end)
}

impl WallOcclusion {
    /// With nothing covered. None for a view without perspective.
    pub(super) fn new(camera: &Camera, aspect: f32, near: f32) -> Option<Self> {
        if camera.orthographic.is_some() {
            return None;
        }
        let middle = DVec2::new(COLUMNS as f64, ROWS as f64) * 0.5;
        let zoom = middle / camera.half_extent(aspect).as_dvec2();
        let from_view = DMat3::from_cols(DVec3::X * zoom.x, DVec3::Y * zoom.y, -middle.extend(1.0));
        let to_screen = from_view * DMat3::from_quat(camera.orientation().inverse().as_dquat());
        let tile = |index| Tile { open: vec![square(index).into()], farthest: f64::MAX };
        Some(Self {
            eye: camera.position.as_dvec3(),
            to_screen,
            normals_to_screen: to_screen.inverse().transpose(),
            near: near.into(),
            tiles: (0..COLUMNS * ROWS).map(tile).collect(),
        })
    }

    /// Covers the screen with an opaque polygon that faces the eye, and says whether any of it may be seen. Any order
    /// is right, and front to back hides the most.
    pub(super) fn cover(&mut self, corners: &[Vec3], plane: &Plane) -> bool {
        let mut polygon = Vec::from_iter(corners.iter().map(|it| self.to_screen * (it.as_dvec3() - self.eye)));
        cut_off(&mut polygon, &Plane { normal: DVec3::NEG_Z, distance: -self.near });
        let (min, max) = project(&mut polygon);
        let gradient = self.normals_to_screen * plane.normal / -plane.height_of(self.eye);
        let nearness = |corners: &[DVec3]| {
            let all = corners.iter().map(|&corner| gradient.dot(corner));
            all.fold((max.z, min.z), |(least, most), it| (least.min(it).max(min.z), most.max(it).min(max.z)))
        };
        let (mut lines, mut is_seen) = (None, false);
        for index in tiles_under(min, max) {
            let Tile { open, farthest } = &mut self.tiles[index];
            if open.is_empty() && max.z * MARGIN < *farthest {
                continue;
            }
            let (lines, square) = (lines.get_or_insert_with(|| edges(&polygon)), square(index));
            if lines.len() < 3 || is_outside(&square, lines) {
                continue;
            }
            let (least, most) = nearness(&square);
            is_seen |= most * MARGIN >= *farthest;
            if lines.iter().all(|line| square.iter().all(|&corner| line.height_of(corner) <= 0.0)) {
                is_seen |= !open.is_empty();
                *farthest = if open.is_empty() { farthest.max(least) } else { least };
                open.clear();
            } else if open.len() > MAX_PIECES {
                is_seen = true;
            } else {
                subtract(open, lines, &mut |covered| (is_seen, *farthest) = (true, farthest.min(nearness(covered).0)));
            }
        }
        is_seen
    }

    pub(super) fn occludes(&self, bounds: Aabb) -> bool {
        let mut corners = bounds.corners().map(|corner| self.to_screen * (corner.as_dvec3() - self.eye));
        if !corners.iter().all(|corner| corner.z > self.near) {
            return false;
        }
        let (min, max) = project(&mut corners);
        let lines = [(DVec3::X, max.x), (DVec3::Y, max.y), (DVec3::NEG_X, -min.x), (DVec3::NEG_Y, -min.y)]
            .map(|(normal, distance)| Plane { normal, distance });
        tiles_under(min, max).all(|index| {
            let Tile { open, farthest } = &self.tiles[index];
            max.z * MARGIN < *farthest && open.iter().all(|piece| is_outside(piece, &lines))
        })
    }
}
