//! Gives each polygon of a chunk a chart. Polygons in one plane share a grid of texels, so no seam shows between them.

use glam::{DVec3, Vec2, Vec3};
use ridgeline_formats::brush::FaceTexture;

use super::chunk::{Chunk, ChunkMesh, FacePolygon};
use crate::light::{ChartLayout, LightmapKey, TEXEL_SIZE};

/// Only a chunk that is far from any detail is large enough to need more, and it gets larger texels.
const MAX_TEXELS: u64 = 70_000;
/// Of a texel: keeps them off the lines that walls are built on.
const PHASE: f32 = 0.46;

/// A polygon's axes, scaled to texels, and the first and last texels of the grid that it needs.
fn grid(polygon: &FacePolygon, texel_size: f32) -> ([Vec3; 2], Vec2, Vec2) {
    let axes = FaceTexture::default_axes(polygon.plane().normal.as_vec3()).map(|axis| axis / texel_size);
    let points = polygon.corners.iter().map(|&corner| Vec2::from(axes.map(|axis| axis.dot(corner) - PHASE)));
    (axes, points.clone().fold(Vec2::MAX, Vec2::min).floor(), points.fold(Vec2::MIN, Vec2::max).ceil())
}

fn takes_light(mesh: &ChunkMesh) -> bool {
    !mesh.surface.material.unlit
}

impl Chunk {
    pub(super) fn lay_out_charts(&mut self, cell: [DVec3; 2]) {
        let sizes = |texel_size: f32| {
            let polygons = self.meshes.iter().filter(|mesh| takes_light(mesh)).flat_map(|mesh| &mesh.polygons);
            let grids = polygons.map(|polygon| grid(polygon, texel_size));
            grids.map(|(_, first, last)| (last - first + 1.0).as_uvec2().into()).collect()
        };
        let Some(layout) = ChartLayout::fit(TEXEL_SIZE, MAX_TEXELS, sizes) else { return };
        let polygons = self.meshes.iter_mut().filter(|mesh| takes_light(mesh)).flat_map(|mesh| &mut mesh.polygons);
        for ((polygon, chart), index) in polygons.zip(&layout.charts).zip(0..) {
            let (axes, first, _) = grid(polygon, layout.texel_size);
            polygon.chart = Some((index, [0, 1].map(|at| axes[at].extend(chart.first[at] as f32 - first[at] - PHASE))));
        }
        let bytes = Vec::from_iter(cell.iter().flat_map(DVec3::to_array).flat_map(f64::to_le_bytes));
        self.lightmap = Some((LightmapKey::Chunk(layout.hash(xxhash_rust::xxh3::xxh3_64(&bytes))), layout));
    }
}

impl FacePolygon {
    /// Its index in the chunk's charts.
    pub fn chart(&self) -> Option<u32> {
        self.chart.map(|chart| chart.0)
    }

    /// A point's place in the chunk's lightmap. Whole numbers are the middles of texels.
    pub fn texel(&self, point: Vec3) -> Vec2 {
        self.chart.map_or(Vec2::ZERO, |(_, rows)| rows.map(|row| row.dot(point.extend(1.0))).into())
    }
}
