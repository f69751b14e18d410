//! The triangles of a chunk, a model or a billboard, ready for rays.

use std::{collections::BTreeSet, sync::Arc};

use glam::{Vec2, Vec3, vec3};
use ridgeline_formats::{
    bounds::Aabb,
    images::Image,
    model::{BlendMode, Material, Model, Pose, Vertices},
};
use ridgeline_scene::{
    brushwork::{Chunk, SurfaceKind},
    light::UnwrappedModel,
};
use wide::f32x4;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{
    Ray,
    bvh::Bvh,
    finish::{Finish, Opacity, colour_of, pixel_at, whole_picture},
};

/// Of a triangle: how far past its edge a ray still hits it, so that none slips between two.
const EDGE: f32 = 1e-4;

pub(crate) struct Face {
    pub finish: Finish,
    /// Of unit length.
    pub normal: Vec3,
    /// Each corner's place in the lightmap.
    pub texels: [Vec2; 3],
    pub chart: Option<u32>,
    pub corners: [Vec3; 3],
    pub normals: [Vec3; 3],
    uvs: [Vec2; 3],
}

/// Up to four triangles, each as a corner and two edges.
struct Packet {
    vectors: [[f32x4; 3]; 3],
    faces: [u32; 4],
}

pub(crate) struct TraceMesh {
    pub faces: Vec<Face>,
    pub bounds: Aabb,
    /// Whether a shader will ask which way its light comes from.
    pub needs_directions: bool,
    /// Of all that affects light.
    pub hash: u64,
    bvh: Bvh,
    packets: Vec<Packet>,
}

#[derive(Clone, Copy)]
pub(crate) struct FaceHit<'a> {
    pub face: &'a Face,
    /// The weights of its second and third corners.
    pub along: Vec2,
    pub is_back: bool,
}

impl FaceHit<'_> {
    pub(crate) fn between(&self, [a, b, c]: [Vec2; 3]) -> Vec2 {
        a + (b - a) * self.along.x + (c - a) * self.along.y
    }
}

fn needs_directions(material: &Material) -> bool {
    material.normal_map.is_some() || material.shine > 0.0
}

impl Face {
    fn new(corners @ [a, b, c]: [Vec3; 3], uvs: [Vec2; 3], finish: Finish) -> Option<Self> {
        let normal = (b - a).cross(c - a).try_normalize()?;
        Some(Self { finish, normal, texels: [Vec2::ZERO; 3], chart: None, corners, normals: [normal; 3], uvs })
    }

    fn hash(&self) -> u64 {
        let opacity = match self.finish.opacity {
            Opacity::Solid => 0,
            Opacity::Masked(..) => 1,
            Opacity::Sky => 2,
            Opacity::Clear => 3,
        };
        let vectors = [[self.finish.albedo, self.finish.emission, self.normal], self.corners, self.normals];
        let bytes = vectors.map(|three| three.map(|vector| vector.to_array().map(f32::to_le_bytes)));
        xxh3_64_with_seed(
            bytes.as_flattened().as_flattened().as_flattened(),
            opacity * 2 + u64::from(self.finish.is_two_sided),
        )
    }
}

impl TraceMesh {
    pub(crate) fn of_chunk(chunk: &Chunk) -> Option<Self> {
        let (mut faces, everywhere) = (Vec::new(), whole_picture());
        for mesh in chunk.meshes.iter().filter(|mesh| mesh.surface.kind != SurfaceKind::Clip) {
            let finish =
                Finish::new(&mesh.surface.material, &everywhere, Vec3::ONE, mesh.surface.kind == SurfaceKind::Liquid);
            for polygon in &mesh.polygons {
                let opacity = match mesh.surface.kind {
                    SurfaceKind::Sky => Opacity::Sky,
                    _ if !polygon.casts_shadow() => Opacity::Clear,
                    _ => finish.opacity.clone(),
                };
                let (shading, normal) = (Vec::from_iter(polygon.shading()), polygon.plane().normal.as_vec3());
                faces.extend((2..shading.len()).map(|last| [0, last - 1, last]).filter_map(|fan| {
                    let (corners, finish) =
                        (fan.map(|at| polygon.corners[at]), Finish { opacity: opacity.clone(), ..finish });
                    let (texels, normals) = (corners.map(|corner| polygon.texel(corner)), fan.map(|at| shading[at].0));
                    let plain = Face::new(corners, fan.map(|at| shading[at].1), finish)?;
                    Some(Face { normal, normals, texels, chart: polygon.chart(), ..plain })
                }));
            }
        }
        Self::new(faces, chunk.meshes.iter().any(|mesh| needs_directions(&mesh.surface.material)))
    }

    /// At rest, in its object's space.
    pub(crate) fn of_model(model: &Model, unwrapped: Option<&UnwrappedModel>) -> Option<Self> {
        let (mut faces, to_normal) = (Vec::new(), model.placement.matrix3.inverse().transpose());
        for (index, mesh) in model.meshes.iter().enumerate().filter(|(_, mesh)| mesh.visible) {
            let (positions, material) = (model.positions(mesh, &Pose::default()), &model.materials[mesh.material]);
            for (nth, triangle) in mesh.triangles.iter().map(|it| it.map(|vertex| vertex as usize)).enumerate() {
                let uvs @ [a, b, c] = triangle.map(|vertex| mesh.uvs[vertex]);
                let middle = (a + b + c) / 3.0;
                let tint = mesh.colours.get(triangle[0]).copied().map_or(Vec3::ONE, colour_of);
                let finish = Finish::new(
                    material,
                    &[middle, a.midpoint(middle), b.midpoint(middle), c.midpoint(middle)],
                    tint,
                    false,
                );
                let Some(mut face) = Face::new(triangle.map(|vertex| positions[vertex]), uvs, finish) else { continue };
                if let (Some(unwrapped), Vertices::Fixed { normals, .. }) = (unwrapped, &mesh.vertices) {
                    face.texels = triangle.map(|vertex| unwrapped.texels[index][vertex]);
                    face.chart = Some(unwrapped.charts[index][nth]);
                    face.normals = triangle.map(|vertex| (to_normal * normals[vertex]).normalize_or(face.normal));
                }
                faces.push(face);
            }
        }
        Self::new(faces, model.materials.iter().any(needs_directions))
    }

    /// A metre high and wide: two crossed quads, and a level one of the picture's upper part, for the crown.
    pub(crate) fn of_billboard(texture: &Arc<Image>) -> Option<Self> {
        let material = Material {
            textures: vec![texture.clone()],
            blend: BlendMode::Masked,
            two_sided: true,
            ..Material::default()
        };
        let finish = Finish::new(&material, &whole_picture(), Vec3::ONE, false);
        let quads: [fn(Vec2) -> (Vec3, Vec2); 3] = [
            |uv| (vec3(uv.x - 0.5, 1.0 - uv.y, 0.0), uv),
            |uv| (vec3(0.0, 1.0 - uv.y, uv.x - 0.5), uv),
            |uv| (vec3(uv.x - 0.5, 0.55, uv.y - 0.5), uv * Vec2::new(1.0, 0.75)),
        ];
        let halves = [[Vec2::ZERO, Vec2::X, Vec2::ONE], [Vec2::ZERO, Vec2::ONE, Vec2::Y]];
        let triangles = quads.into_iter().flat_map(|quad| halves.map(|half| half.map(quad)));
        let faces = triangles.filter_map(|it| Face::new(it.map(|it| it.0), it.map(|it| it.1), finish.clone()));
        Self::new(faces.collect(), false)
    }

    fn new(faces: Vec<Face>, needs_directions: bool) -> Option<Self> {
        let bounds = Aabb::from_points(faces.iter().flat_map(|face| face.corners))?;
        let stopping = faces.iter().zip(0..).filter(|(face, _)| !matches!(face.finish.opacity, Opacity::Clear));
        let (boxes, mut packets) =
            (stopping.filter_map(|(face, at)| Some((Aabb::from_points(face.corners)?, at))), Vec::new());
        let bvh = Bvh::new(boxes, 4, |indices| {
            let vectors: [[Vec3; 3]; 4] = std::array::from_fn(|lane| {
                let [a, b, c] = indices.get(lane).map_or([Vec3::ZERO; 3], |&at| faces[at as usize].corners);
                [a, b - a, c - a]
            });
            let vectors = [0, 1, 2].map(|nth| [0, 1, 2].map(|axis| vectors.map(|it| it[nth][axis]).into()));
            packets.push(Packet { vectors, faces: std::array::from_fn(|lane| indices[lane.min(indices.len() - 1)]) });
            packets.len() as u32 - 1
        });
        let mut hashes = Vec::from_iter(faces.iter().flat_map(|face| face.hash().to_le_bytes()));
        let mut masks = BTreeSet::new();
        for face in &faces {
            if let Opacity::Masked(image, cutoff) = &face.finish.opacity
                && masks.insert(Arc::as_ptr(image))
            {
                hashes.extend(xxh3_64_with_seed(image.pixels.as_flattened(), (*cutoff).into()).to_le_bytes());
            }
        }
        let hash = xxh3_64_with_seed(&hashes, needs_directions.into());
        Some(Self { faces, bounds, needs_directions, hash, bvh, packets })
    }

    /// For each mesh of either list, a box round its faces that the other list lacks.
    pub(crate) fn difference(old: &[Arc<Self>], new: &[Arc<Self>]) -> Vec<Aabb> {
        let lacking = |meshes: &[Arc<Self>], others: &[Arc<Self>]| {
            let known = BTreeSet::from_iter(others.iter().flat_map(|mesh| &mesh.faces).map(Face::hash));
            Vec::from_iter(meshes.iter().filter_map(|mesh| {
                Aabb::from_points(
                    mesh.faces.iter().filter(|face| !known.contains(&face.hash())).flat_map(|face| face.corners),
                )
            }))
        };
        [lacking(old, new), lacking(new, old)].concat()
    }

    /// Calls `found` with each hit that is nearer than the last, and takes the new length from it, which it returns.
    #[inline]
    pub(super) fn cast<'a>(
        &'a self,
        ray: &Ray,
        length: f32,
        mut found: impl FnMut(f32, FaceHit<'a>) -> Option<f32>,
    ) -> f32 {
        let [origin, direction] = [ray.origin, ray.direction].map(|vector| vector.to_array().map(f32x4::splat));
        let dot = |a: &[f32x4; 3], b: &[f32x4; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let cross = |a: &[f32x4; 3], b: &[f32x4; 3]| {
            [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
        };
        self.bvh.search(ray, length, |leaf, mut length| {
            // Möller and Trumbore's test.
            let Packet { vectors: [corner, first, second], faces } = &self.packets[leaf];
            let (across, offset) = (cross(&direction, second), [origin[0] - corner[0], origin[1] - corner[1], origin[2] - corner[2]]);
            let (inverse, up) = (f32x4::ONE / dot(first, &across), cross(&offset, first));
            let (u, v, distance) = (dot(&offset, &across) * inverse, dot(&direction, &up) * inverse, dot(second, &up) * inverse);
            let is_inside = f32x4::splat(-EDGE).simd_le(u) & f32x4::splat(-EDGE).simd_le(v) & (u + v).simd_le(f32x4::splat(1.0 + EDGE));
            let mut hits = (is_inside & f32x4::ZERO.simd_lt(distance) & distance.simd_lt(f32x4::splat(length))).to_bitmask();
            while hits != 0 {
                let lane = hits.trailing_zeros() as usize & 3;
                hits &= hits - 1;
                let (face, distance) = (&self.faces[faces[lane] as usize], distance.to_array()[lane]);
                let along = Vec2::new(u.to_array()[lane], v.to_array()[lane]);
                let hit = FaceHit { face, along, is_back: inverse.to_array()[lane] < 0.0 && !face.finish.is_two_sided };
                let is_hole = matches!(&face.finish.opacity, Opacity::Masked(image, cutoff) if pixel_at(image, hit.between(face.uvs))[3] < *cutoff);
                if distance < length && !is_hole {
                    length = found(distance, hit).unwrap_or(length);
                }
            }
            length
        })
    }
}
