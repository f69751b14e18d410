//! The exposed faces in one cell of space, as one mesh for each surface.

use std::sync::Arc;

use glam::{DVec3, Vec2, Vec3, Vec4, dvec3};
use ridgeline_formats::{
    bounds::Aabb,
    brush::{Brush, Plane},
};

use super::{
    hidden_faces::{exposed_parts, touches},
    placed_brush::{PlacedBrush, Surface, SurfaceKind},
};
use crate::{
    light::{ChartLayout, LightmapKey},
    polygon::{cut_off, grown},
};

/// Metres by which each polygon reaches over its neighbours, so that no crack opens at a T-junction.
const OVERLAP: f64 = 1.5e-3;
/// Metres below the cutaway's height at which brushes end, so that a ceiling at just that height goes.
const BELOW_CUT: f64 = 4e-3;

#[derive(Default)]
pub struct Chunk {
    pub meshes: Vec<ChunkMesh>,
    /// None if none of it takes light.
    pub lightmap: Option<(LightmapKey, ChartLayout)>,
}

pub struct ChunkMesh {
    pub surface: Arc<Surface>,
    pub bounds: Aabb,
    pub polygons: Vec<FacePolygon>,
}

/// A convex part of one face.
pub struct FacePolygon {
    pub(super) brush: Arc<PlacedBrush>,
    /// Its index in the brush. None for the cap where the cutaway goes through it.
    pub(super) face: Option<usize>,
    /// Counter-clockwise from the front.
    pub corners: Vec<Vec3>,
    pub bounds: Aabb,
    /// Its index in the chunk's charts, and the rows of the transform from a point to its place in the lightmap.
    pub(super) chart: Option<(u32, [Vec4; 2])>,
}

impl Chunk {
    /// None if there is nothing to draw between the corners `min` and `max`.
    pub(super) fn build(brushes: &[Arc<PlacedBrush>], [min, max]: [DVec3; 2]) -> Option<Self> {
        let walls = DVec3::AXES.map(|axis| {
            [Plane { normal: axis, distance: axis.dot(max) }, Plane { normal: -axis, distance: -axis.dot(min) }]
        });
        let mut chunk = Self::default();
        for placed in brushes {
            let others = brushes.iter().filter(|other| other.id != placed.id && touches(other.bounds, placed.bounds));
            let (neighbours, faces) = (Vec::from_iter(others.map(Arc::as_ref)), placed.brush.faces());
            for (index, (face, surface)) in faces.iter().zip(&placed.surfaces).enumerate() {
                let Some(surface) = surface else { continue };
                // Singles lie too far off a sloping plane for the tests against its neighbours.
                let on_plane = |corner: DVec3| corner - face.plane.normal * face.plane.height_of(corner);
                let mut polygon = Vec::from_iter(placed.brush.polygon(index).map(|it| on_plane(it.as_dvec3())));
                walls.as_flattened().iter().for_each(|wall| _ = cut_off(&mut polygon, wall));
                for part in exposed_parts(polygon, placed, (&face.plane, surface.kind), &neighbours) {
                    // Where blended polygons overlapped there would be a line.
                    let overlaps = surface.kind > SurfaceKind::Liquid;
                    let part = if overlaps { grown(&part, face.plane.normal, OVERLAP) } else { part };
                    chunk.add(surface, placed, Some(index), None, &part);
                }
            }
        }
        chunk.lay_out_charts([min, max]);
        (!chunk.meshes.is_empty()).then_some(chunk)
    }

    /// The part of `whole` that is below a height, which keeps its light, with a cap on each brush.
    pub(super) fn cut(
        whole: Option<&Self>,
        brushes: &[Arc<PlacedBrush>],
        [min, max]: [DVec3; 2],
        cut: f32,
        cap: &Arc<Surface>,
    ) -> Option<Self> {
        let top = Plane { normal: DVec3::Y, distance: f64::from(cut) - BELOW_CUT };
        let mut chunk = Self { meshes: Vec::new(), lightmap: whole.and_then(|whole| whole.lightmap.clone()) };
        for mesh in whole.iter().flat_map(|whole| &whole.meshes) {
            for polygon in &mesh.polygons {
                let mut below = Vec::from_iter(polygon.corners.iter().map(|corner| corner.as_dvec3()));
                cut_off(&mut below, &top);
                chunk.add(&mesh.surface, &polygon.brush, polygon.face, polygon.chart, &below);
            }
        }
        let is_filled = |placed: &&Arc<PlacedBrush>| {
            placed.surfaces.iter().flatten().any(|surface| surface.kind.hides_what_is_behind())
        };
        for placed in brushes.iter().filter(is_filled).filter(|_| min.y < top.distance && top.distance <= max.y) {
            let corners = [(min.x, min.z), (min.x, max.z), (max.x, max.z), (max.x, min.z)];
            let mut section = Vec::from(corners.map(|(x, z)| dvec3(x, top.distance, z)));
            placed.brush.faces().iter().for_each(|face| _ = cut_off(&mut section, &face.plane));
            chunk.add(cap, placed, None, None, &grown(&section, DVec3::Y, OVERLAP));
        }
        (!chunk.meshes.is_empty()).then_some(chunk)
    }

    fn add(
        &mut self,
        surface: &Arc<Surface>,
        brush: &Arc<PlacedBrush>,
        face: Option<usize>,
        chart: Option<(u32, [Vec4; 2])>,
        polygon: &[DVec3],
    ) {
        let corners = Vec::from_iter(polygon.iter().map(|corner| corner.as_vec3()));
        let Some(bounds) = Aabb::from_points(corners.iter().copied()) else { return };
        // Each pane is a mesh of its own, so that it is sorted.
        let is_apart = |mesh: &ChunkMesh| surface.kind == SurfaceKind::Glass && mesh.polygons[0].brush.id != brush.id;
        let index =
            self.meshes.iter().position(|mesh| Arc::ptr_eq(&mesh.surface, surface) && !is_apart(mesh)).unwrap_or_else(
                || {
                    self.meshes.push(ChunkMesh { surface: surface.clone(), bounds, polygons: Vec::new() });
                    self.meshes.len() - 1
                },
            );
        let mesh = &mut self.meshes[index];
        mesh.bounds = mesh.bounds.union(bounds);
        mesh.polygons.push(FacePolygon { brush: brush.clone(), face, corners, bounds, chart });
    }
}

impl FacePolygon {
    pub fn plane(&self) -> Plane {
        let cap = || Plane { normal: DVec3::Y, distance: self.bounds.max.y.into() };
        self.face.map_or_else(cap, |face| self.brush.brush.faces()[face].plane)
    }

    pub fn casts_shadow(&self) -> bool {
        self.brush.casts_shadow
    }

    /// The normal and the texture coordinates at each corner.
    pub fn shading(&self) -> impl Iterator<Item = (Vec3, Vec2)> {
        let (brush, face) = (&self.brush.brush, self.face.map(|index| (index, &self.brush.brush.faces()[index])));
        let whole_copies = face.map_or(Vec2::ZERO, |(_, face)| face.uv(self.corners[0]).floor());
        self.corners.iter().map(move |&corner| match face {
            Some((index, face)) => {
                let normal = if face.texture.smooth { smooth_normal(brush, index, corner) } else { face.normal() };
                (normal, face.uv(corner) - whole_copies)
            }
            None => (Vec3::Y, Vec2::ZERO),
        })
    }
}

/// Blends the normals at a face's own corners, so that it is lit alike however it has been cut up.
fn smooth_normal(brush: &Brush, face: usize, point: Vec3) -> Vec3 {
    let (corners, normal) = (brush.corners_of(face), brush.faces()[face].normal());
    let mut best = (f32::MIN, [point; 3], Vec3::ZERO);
    for pair in corners[1..].windows(2) {
        let triangle = [corners[0], pair[0], pair[1]].map(|corner| brush.corner(corner));
        let [a, b, c] = triangle.map(|corner| corner - point);
        let areas = Vec3::new(b.cross(c).dot(normal), c.cross(a).dot(normal), a.cross(b).dot(normal));
        let weights = areas / areas.element_sum();
        if weights.min_element() > best.0 {
            best = (weights.min_element(), triangle, weights);
        }
    }
    let ([a, b, c], weights) = (best.1.map(|corner| brush.shading_normal(face, corner)), best.2);
    (a * weights.x + b * weights.y + c * weights.z).normalize_or(normal)
}
