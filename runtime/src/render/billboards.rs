//! Draws billboards, with one instanced call for each texture.

use std::sync::Arc;

use glam::Vec3;
use ridgeline_formats::{
    bounds::{Aabb, BoundingSphere},
    images::Image,
    project::{Id, object::BillboardMode},
};
use ridgeline_scene::scene_data::{PlacedBillboard, SceneData};
use three_d::{Context, Cull, InstanceBuffer, VertexBuffer};

use super::{
    billboard_outline,
    framebuffer::set_alpha_to_coverage,
    gpu::{Gpu, SQUARE, Shader, opaque},
    gpu_cache::GpuCache,
    lighting::LightMask,
    pass::RenderPass,
    texture::Sampling,
};

const SHADER: Shader = Shader { name: "billboard", source: include_str!("shaders/billboard.glsl") };
/// A billboard further away than this many of its own heights covers only a few pixels, and is culled.
const VISIBLE_HEIGHTS: f32 = 160.0;
/// A billboard within this many of its heights hides much terrain, and is worth more than two triangles.
const NEAR_HEIGHTS: f32 = 10.0;

/// With its distance.
pub(super) type VisibleBillboard<'a> = (f32, (Id, &'a PlacedBillboard), LightMask);

pub(super) struct BillboardRenderer {
    square: VertexBuffer<[f32; 2]>,
    outlines: GpuCache<Image, VertexBuffer<[f32; 2]>>,
    feet: InstanceBuffer<[f32; 4]>,
    shapes: InstanceBuffer<[f32; 4]>,
    probes: InstanceBuffer<[f32; 4]>,
}

impl BillboardRenderer {
    pub(super) fn new(context: &Context) -> Self {
        let [feet, shapes, probes] = std::array::from_fn(|_| InstanceBuffer::new(context));
        Self {
            square: VertexBuffer::new_with_data(context, &SQUARE),
            outlines: GpuCache::default(),
            feet,
            shapes,
            probes,
        }
    }

    pub(super) fn drop_unused(&mut self) {
        self.outlines.drop_unused();
    }

    /// The near billboards, and the rest. Each list is sorted by texture, then front to back.
    pub(super) fn cull<'a>(pass: &RenderPass, scene: &'a SceneData) -> [Vec<VisibleBillboard<'a>>; 2] {
        let in_sight = |(&id, billboard @ &PlacedBillboard { foot, size, .. })| {
            let (distance, half) = (foot.distance(pass.camera.position), size.extend(size.x) * 0.5);
            let centre = foot + Vec3::Y * half.y;
            let is_seen = distance < size.max_element() * VISIBLE_HEIGHTS
                && pass.frustum.intersects_sphere(BoundingSphere { centre, radius: size.length() * 0.5 });
            let lights = is_seen.then(|| pass.cull_box(Aabb { min: centre - half, max: centre + half }))??;
            Some((distance, (id, billboard), lights))
        };
        let mut seen: Vec<VisibleBillboard> = scene.billboards.iter().filter_map(in_sight).collect();
        seen.sort_unstable_by_key(|seen| (batch_key(seen), seen.0.to_bits()));
        seen.into_iter().partition::<Vec<_>, _>(|seen| is_near(pass, seen)).into()
    }

    pub(super) fn draw(&mut self, gpu: &Gpu, pass: &RenderPass, seen: &[VisibleBillboard]) {
        set_alpha_to_coverage(&gpu.context, pass.is_multisampled);
        for batch in seen.chunk_by(|a, b| batch_key(a) == batch_key(b)) {
            let (feet, shapes): (Vec<_>, Vec<_>) =
                batch.iter().flat_map(|(_, (_, billboard), _)| quads(billboard)).unzip();
            if !pass.is_casting() {
                let probes = batch.iter().flat_map(|&(_, (id, billboard), _)| {
                    let light = pass.baked.of(id, billboard.foot, billboard.foot + Vec3::Y * billboard.size.y * 0.5);
                    // Leaves let light through, so they are never as dark as the far side of a solid.
                    let probe = light.facing(Vec3::Y).max(light.colour).extend(light.sun).to_array();
                    quads(billboard).map(move |_| probe)
                });
                self.probes.fill(&Vec::from_iter(probes));
            }
            let lights = batch.iter().fold(LightMask::default(), |all, seen| all.union(seen.2));
            self.feet.fill(&feet);
            self.shapes.fill(&shapes);
            let PlacedBillboard { texture, pixelated, unlit, .. } = batch[0].1.1;
            let sampling = Sampling { pixelated: *pixelated, ..Sampling::CLAMPED };
            let defines = if pass.is_multisampled { "#define ALPHA_TO_COVERAGE\n" } else { "" };
            let outline = || VertexBuffer::new_with_data(&gpu.context, &billboard_outline::triangles(texture));
            let corners = if is_near(pass, &batch[0]) { self.outlines.get(texture, (), outline) } else { &self.square };
            gpu.with_lit_program(SHADER, defines, pass, lights, |program| {
                gpu.bind_texture(program, "albedo_map", texture, sampling);
                program.use_uniform_if_required("unlit", f32::from(*unlit));
                program.use_vertex_attribute("corner", corners);
                program.use_instance_attribute("foot", &self.feet);
                program.use_instance_attribute("shape", &self.shapes);
                if !pass.is_casting() {
                    program.use_instance_attribute("baked", &self.probes);
                }
                let (vertices, instances) = (corners.vertex_count(), feet.len() as u32);
                program.draw_arrays_instanced(opaque(Cull::None), pass.viewport, vertices, instances);
            });
        }
        set_alpha_to_coverage(&gpu.context, false);
    }
}

fn batch_key((_, (_, billboard), lights): &VisibleBillboard) -> (*const Image, bool) {
    (Arc::as_ptr(&billboard.texture), lights.any())
}

fn is_near(pass: &RenderPass, (distance, (_, billboard), _): &VisibleBillboard) -> bool {
    pass.is_casting() || *distance < billboard.size.max_element() * NEAR_HEIGHTS
}

/// The `foot` and `shape` attributes of each quad.
fn quads(billboard: &PlacedBillboard) -> impl Iterator<Item = ([f32; 4], [f32; 4])> {
    let (turning, count) = match billboard.mode {
        BillboardMode::Upright => (0.0, 1),
        BillboardMode::Facing => (1.0, 1),
        BillboardMode::Crossed => (2.0, 2),
    };
    let (sin, cos) = billboard.yaw.sin_cos();
    let (foot, size) = (billboard.foot.extend(turning).to_array(), billboard.size);
    [(foot, [size.x, size.y, cos, -sin]), (foot, [size.x, size.y, sin, cos])].into_iter().take(count)
}
