//! Gives buildings, doors and other large models charts, so that they are lit texel by texel as brushwork is.

use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
};

use glam::{Vec2, Vec3};
use ridgeline_formats::{
    brush::FaceTexture,
    import_settings::ColliderKind,
    model::{Mesh, Model, Vertices},
};

use super::{ChartLayout, TEXEL_SIZE};

const MAX_TRIANGLES: usize = 200_000;
const MAX_TEXELS: u64 = 600_000;
/// A triangle joins a chart if it faces within 25 degrees of the first, and is within so many metres of its plane.
const FLAT_COSINE: f32 = 0.9;
const FLAT_DEPTH: f32 = 0.3;
/// Metres across from which a natural shape may be a cave or an arch, and not a rock or a tree.
const LARGE_NATURAL: f32 = 7.0;

pub struct UnwrappedModel {
    pub source: Arc<Model>,
    /// The same, with its vertices split between charts.
    pub model: Arc<Model>,
    /// For each mesh, each vertex's place in the lightmap. Whole numbers are the middles of texels.
    pub texels: Vec<Vec<Vec2>>,
    /// For each mesh, each triangle's chart.
    pub charts: Vec<Vec<u32>>,
    pub layout: ChartLayout,
    pub hash: u64,
}

/// Copies of a model at about the same scale share their charts, and so are drawn together.
#[derive(Default)]
pub struct UnwrapCache(BTreeMap<(usize, [u32; 3]), CachedUnwrap>);

/// The weak pointer to the source keeps its address from being used again.
type CachedUnwrap = (Weak<Model>, Option<Weak<UnwrappedModel>>);

impl UnwrapCache {
    /// None for a model that one probe lights well enough.
    pub(crate) fn get(&mut self, model: &Arc<Model>, scale: Vec3) -> Option<Arc<UnwrappedModel>> {
        // The nearest power of two.
        let scale = scale.abs().to_array().map(|factor| (factor * std::f32::consts::SQRT_2).to_bits() & 0x7f80_0000);
        let key = (Arc::as_ptr(model).addr(), scale);
        match self.0.get(&key).map(|known| known.1.as_ref().map(Weak::upgrade)) {
            Some(None) => return None,
            Some(Some(Some(unwrapped))) => return Some(unwrapped),
            Some(Some(None)) | None => {}
        }
        self.0.retain(|_, (model, _)| model.strong_count() > 0);
        let unwrapped = unwrap(model, Vec3::from(scale.map(f32::from_bits))).map(Arc::new);
        self.0.insert(key, (Arc::downgrade(model), unwrapped.as_ref().map(Arc::downgrade)));
        unwrapped
    }
}

struct Triangle {
    corners: [Vec3; 3],
    normal: Vec3,
    area: f32,
}

/// A chart before it has texels: its axes, and its extent along them.
struct Patch {
    axes: [Vec3; 2],
    min: Vec2,
    max: Vec2,
}

impl Patch {
    fn project(&self, point: Vec3) -> Vec2 {
        self.axes.map(|axis| axis.dot(point)).into()
    }

    /// The outermost lie on its edges, so that pieces of a wall agree where they meet. A narrow one has one row.
    fn texels(&self, texel_size: f32) -> [u32; 2] {
        ((self.max - self.min) / texel_size + 0.4).to_array().map(|gaps| (gaps as u32).saturating_add(1))
    }
}

fn is_large(model: &Model, size: Vec3) -> bool {
    let middle = size.element_sum() - size.min_element() - size.max_element();
    let is_slab = size.max_element() >= 1.4 && middle >= 0.9 && size.min_element() <= middle * 0.4;
    is_slab || matches!(model.volume, ColliderKind::Mesh | ColliderKind::Boxes)
}

fn unwrap(source: &Arc<Model>, scale: Vec3) -> Option<UnwrappedModel> {
    let size = source.bounds?.size() * scale;
    let count: usize = source.meshes.iter().map(|mesh| mesh.triangles.len()).sum();
    (is_large(source, size) && count <= MAX_TRIANGLES).then_some(())?;
    let mut triangles = Vec::new();
    for mesh in source.meshes.iter().filter(|mesh| mesh.visible) {
        let Vertices::Fixed { positions, .. } = &mesh.vertices else { return None };
        triangles.extend(mesh.triangles.iter().map(|triangle| {
            let corners @ [a, b, c] =
                triangle.map(|at| source.placement.transform_point3(positions[at as usize]) * scale);
            let (normal, area) = (b - a).cross(c - a).normalize_and_length();
            Triangle { corners, normal, area }
        }));
    }
    let (patches, patch_of) = patches(&triangles);
    let is_built = is_built(&triangles, patches.len());
    (is_built || size.x.min(size.z) >= LARGE_NATURAL).then_some(())?;
    let finest = if is_built { TEXEL_SIZE } else { TEXEL_SIZE * 2.0 };
    let layout = ChartLayout::fit(finest, MAX_TEXELS, |texel| patches.iter().map(|it| it.texels(texel)).collect())?;

    let (mut model, mut texels, mut charts) =
        (Model { meshes: Vec::new(), ..Model::clone(source) }, Vec::new(), Vec::new());
    let mut rest = triangles.iter().zip(patch_of);
    for mesh in source.meshes.iter().filter(|mesh| mesh.visible) {
        let own = Vec::from_iter(rest.by_ref().take(mesh.triangles.len()));
        let (split, places) = split_mesh(mesh, &own, |chart, corner| {
            let (patch, chart) = (&patches[chart as usize], layout.charts[chart as usize]);
            let along = (patch.project(corner) - patch.min) / (patch.max - patch.min).max(Vec2::splat(1e-6));
            // A chart of one row keeps a little width, so that the baker can find the middle of it.
            let gaps = Vec2::from(chart.size.map(|side| (side - 1) as f32));
            Vec2::from(chart.first.map(|at| at as f32)) + gaps * 0.5 + (along - 0.5) * gaps.max(Vec2::splat(0.01))
        })?;
        model.meshes.push(split);
        texels.push(places);
        charts.push(own.iter().map(|it| it.1).collect());
    }
    Some(UnwrappedModel { source: source.clone(), model: model.into(), texels, charts, hash: layout.hash(0), layout })
}

/// Whether it has the upright and level faces of something that was built, or only a few faces.
fn is_built(triangles: &[Triangle], patches: usize) -> bool {
    let is_square = |it: &&Triangle| !(0.02..0.999).contains(&it.normal.y.abs());
    let (square, all) = (triangles.iter().filter(is_square).map(|it| it.area), triangles.iter().map(|it| it.area));
    patches <= 12 || square.sum::<f32>() >= all.sum::<f32>() * 0.3
}

/// Grows each from a triangle across shared edges. Also returns each triangle's patch.
fn patches(triangles: &[Triangle]) -> (Vec<Patch>, Vec<u32>) {
    let edges_of = |triangle: &Triangle| {
        let [a, b, c] = triangle.corners.map(|corner| (corner * 1000.0).round().as_ivec3().to_array());
        [[a, b], [b, c], [c, a]].map(|[from, to]| [from.min(to), from.max(to)])
    };
    let mut sharing = BTreeMap::<_, Vec<usize>>::new();
    for (index, triangle) in triangles.iter().enumerate() {
        edges_of(triangle).into_iter().for_each(|edge| sharing.entry(edge).or_default().push(index));
    }
    let (mut patches, mut patch_of) = (Vec::new(), vec![u32::MAX; triangles.len()]);
    for (first, seed) in triangles.iter().enumerate() {
        if patch_of[first] != u32::MAX {
            continue;
        }
        let mut patch = Patch { axes: FaceTexture::default_axes(seed.normal), min: Vec2::MAX, max: Vec2::MIN };
        let is_flat = |other: &Triangle| {
            other.normal.dot(seed.normal) > FLAT_COSINE
                && other.corners.iter().all(|&corner| (corner - seed.corners[0]).dot(seed.normal).abs() < FLAT_DEPTH)
        };
        let mut queue = vec![first];
        patch_of[first] = patches.len() as u32;
        while let Some(index) = queue.pop() {
            for point in triangles[index].corners.map(|corner| patch.project(corner)) {
                (patch.min, patch.max) = (patch.min.min(point), patch.max.max(point));
            }
            // An edge of a broken model can be shared by any number.
            for &other in edges_of(&triangles[index]).iter().flat_map(|edge| sharing[edge].iter().take(8)) {
                if patch_of[other] == u32::MAX && is_flat(&triangles[other]) {
                    patch_of[other] = patch_of[first];
                    queue.push(other);
                }
            }
        }
        patches.push(patch);
    }
    (patches, patch_of)
}

/// With a copy of each vertex for each chart that it is in, and each copy's place in the lightmap.
fn split_mesh(
    mesh: &Mesh,
    triangles: &[(&Triangle, u32)],
    place: impl Fn(u32, Vec3) -> Vec2,
) -> Option<(Mesh, Vec<Vec2>)> {
    let Vertices::Fixed { positions, normals } = &mesh.vertices else { return None };
    let (mut copies, mut originals, mut places) = (BTreeMap::new(), Vec::new(), Vec::new());
    let split = mesh.triangles.iter().zip(triangles).map(|(vertices, &(triangle, chart))| {
        [0, 1, 2].map(|corner| {
            *copies.entry((chart, vertices[corner])).or_insert_with(|| {
                originals.push(vertices[corner] as usize);
                places.push(place(chart, triangle.corners[corner]));
                places.len() as u32 - 1
            })
        })
    });
    let split = split.collect();
    fn picked<T: Copy>(values: &[T], indices: &[usize]) -> Vec<T> {
        indices.iter().filter_map(|&index| values.get(index).copied()).collect()
    }
    let vertices = Vertices::Fixed { positions: picked(positions, &originals), normals: picked(normals, &originals) };
    let plain = Mesh::new(mesh.material, split, picked(&mesh.uvs, &originals), vertices);
    Some((Mesh { colours: picked(&mesh.colours, &originals), ..plain }, places))
}
