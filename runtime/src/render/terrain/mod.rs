//! Draws the terrain in patches, each built when it is first seen and again when an edit touches it.

mod indices;
mod layers;
mod lod;
mod patch;
mod splat_map;
#[cfg(test)]
mod tests;
mod underground;

use std::collections::HashMap;

use glam::Vec4;
use ridgeline_formats::project::Terrain;
use three_d::{Context, Cull, ElementBuffer, Interpolation, Program, Texture2D, VertexBuffer, Wrapping};

use super::{
    frame_view::{FrameView, TerrainOverlay},
    gpu::{Gpu, Sampling, Shader, opaque, set_vec4_array},
    pass::RenderPass,
    scene_terrain::{Dirty, SceneTerrain},
};
use indices::{Seams, is_cell_drawn, triangles};
use layers::LayerSlot;
use lod::LodSelector;
use patch::{PatchKey, PatchMesh};
use splat_map::SplatMaps;
use underground::UndergroundSurface;

const SHADER: Shader = Shader { name: "terrain", source: include_str!("../shaders/terrain.glsl") };
/// Beyond this many patches, those out of sight are dropped.
const MAX_CACHED_PATCHES: usize = 900;

struct GpuPatch {
    mesh: PatchMesh,
    /// Each is made when it is first needed. Many patches are only ever split into finer ones, or only cast shadows.
    vertices: Option<PatchBuffers>,
    splat: Option<SplatTextures>,
    /// For a patch with holes, which can't share its triangles.
    triangles: HashMap<Seams, ElementBuffer<u16>>,
    last_used_frame: u64,
}

struct PatchBuffers {
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 4]>,
}

struct SplatTextures {
    layers: Vec<usize>,
    maps: Vec<Texture2D>,
    /// Maps world x and z to splat map coordinates: an offset in x and y, and a scale in z.
    uv_transform: Vec4,
}

#[derive(Default)]
pub(super) struct TerrainRenderer {
    triangles: HashMap<Seams, ElementBuffer<u16>>,
    patches: HashMap<PatchKey, GpuPatch>,
    frame: u64,
    overlay: TerrainOverlay,
}

impl TerrainRenderer {
    pub(super) fn begin_frame(&mut self, scene_terrain: &mut SceneTerrain, view: &FrameView) {
        match std::mem::take(&mut scene_terrain.dirty) {
            Dirty::Nothing => {}
            Dirty::Samples(samples) => {
                self.patches.retain(|key, _| !key.depends_on(samples, scene_terrain.data.heights.region()));
            }
            Dirty::Everything => self.patches.clear(),
        }
        if self.patches.len() > MAX_CACHED_PATCHES {
            self.patches.retain(|_, patch| patch.last_used_frame == self.frame);
        }
        self.frame += 1;
        self.overlay = view.terrain_overlay;
    }

    fn select_patches(&mut self, terrain: &Terrain, pass: &RenderPass) -> Vec<(PatchKey, Seams)> {
        let (max_distance, max_error) = (pass.lighting.fog_range.1, pass.quality.terrain_lod_error);
        let selector = LodSelector { eye: pass.camera.position, max_distance, max_error };
        let patch_info = |key: PatchKey| {
            let patch = self.patches.entry(key).or_insert_with(|| GpuPatch::new(terrain, key));
            patch.last_used_frame = self.frame;
            (&patch.mesh).into()
        };
        selector.select(terrain, |bounds| pass.frustum.intersects_box(bounds), patch_info)
    }

    pub(super) fn draw(&mut self, gpu: &Gpu, pass: &RenderPass, scene_terrain: &SceneTerrain) {
        let (terrain, context, eye) = (&scene_terrain.data, &gpu.context, pass.camera.position);
        let chosen = self.select_patches(terrain, pass);
        let extras = [
            (pass.lighting.water.is_some(), "#define WATER\n"),
            (self.overlay.max_slope.is_some(), "#define SLOPES\n"),
            (self.overlay.contours.is_some(), "#define CONTOURS\n"),
        ];
        let extras: String = extras.into_iter().filter_map(|(is_on, define)| is_on.then_some(define)).collect();
        let steepest = self.overlay.max_slope.unwrap_or_default().to_radians();
        let overlay = three_d::vec2(steepest, self.overlay.contours.unwrap_or(1.0).max(0.01).recip());

        let holed = chosen.iter().filter_map(|(key, _)| self.patches.get(key)).filter(|patch| patch.mesh.has_holes);
        let openings = underground::openings(terrain, eye, holed.map(|patch| patch.mesh.bounds));

        for (key, seams) in chosen {
            let Some(GpuPatch { mesh, vertices, splat, triangles: own, .. }) = self.patches.get_mut(&key) else {
                continue;
            };
            let Some(lights) = pass.cull_box(mesh.bounds) else { continue };
            let vertices = vertices.get_or_insert_with(|| PatchBuffers::new(context, mesh));
            if mesh.has_holes && !pass.is_casting() {
                let uncut = || ElementBuffer::new_with_data(context, &triangles(seams, |_, _| true));
                let indices = self.triangles.entry(seams).or_insert_with(uncut);
                UndergroundSurface::BehindHoles.draw(gpu, pass, &vertices.positions, indices);
            }
            let indices = if mesh.has_holes { own } else { &mut self.triangles }.entry(seams).or_insert_with(|| {
                let is_kept = |x, z| !mesh.has_holes || is_cell_drawn(terrain, key, x, z);
                ElementBuffer::new_with_data(context, &triangles(seams, is_kept))
            });
            if indices.count() == 0 {
                continue;
            }
            let surface = (!pass.is_casting()).then(|| {
                let splat = &*splat.get_or_insert_with(|| SplatTextures::new(context, terrain, key));
                (splat, layers::slots(terrain, mesh, &splat.layers, pass.quality.specialise_shaders))
            });
            let defines = surface.as_ref().map(|(_, slots)| layers::defines(terrain, slots) + &extras);
            gpu.with_lit_program(SHADER, &defines.unwrap_or_default(), pass, lights, |program| {
                if let Some((splat, slots)) = &surface {
                    bind_layers(gpu, program, scene_terrain, slots);
                    splat.bind(gpu, program, scene_terrain);
                    program.use_uniform_if_required("overlay", overlay);
                }
                program.use_vertex_attribute("position", &vertices.positions);
                if program.requires_attribute("normal") {
                    program.use_vertex_attribute("normal", &vertices.normals);
                }
                // Only slopes that face away from the sun cast shadows, which avoids shadow acne.
                let cull = if pass.is_casting() { Cull::Front } else { Cull::Back };
                program.draw_elements(opaque(cull), pass.viewport, indices);
            });
            if !pass.is_casting() && underground::is_near(&openings, mesh.bounds) {
                UndergroundSurface::Underside.draw(gpu, pass, &vertices.positions, indices);
            }
        }
    }
}

fn bind_layers(gpu: &Gpu, program: &Program, scene_terrain: &SceneTerrain, slots: &[LayerSlot]) {
    for (index, slot) in slots.iter().enumerate() {
        gpu.bind_texture(program, &format!("layer{index}"), &scene_terrain.textures[slot.layer].0, Sampling::Tiled);
    }
    let params = |slot: &LayerSlot| {
        let (size, green) = (scene_terrain.data.layers[slot.layer].size, scene_terrain.textures[slot.layer].1);
        Vec4::new(size.max(0.01).recip(), green, slot.rule_applies.into(), 0.0)
    };
    let rule = |slot: &LayerSlot| layers::rule(&scene_terrain.data.layers[slot.layer]);
    set_vec4_array(program, "layer_rules", slots.iter().map(rule));
    set_vec4_array(program, "layer_params", slots.iter().map(params));
    set_vec4_array(program, "splat_channels", slots.iter().flat_map(LayerSlot::channels));
}

impl GpuPatch {
    fn new(terrain: &Terrain, key: PatchKey) -> Self {
        let mesh = PatchMesh::new(terrain, key);
        Self { mesh, vertices: None, splat: None, triangles: HashMap::new(), last_used_frame: 0 }
    }
}

impl PatchBuffers {
    fn new(context: &Context, mesh: &PatchMesh) -> Self {
        let positions = VertexBuffer::new_with_data(context, &mesh.positions);
        Self { positions, normals: VertexBuffer::new_with_data(context, &mesh.normals) }
    }
}

impl SplatTextures {
    fn new(context: &Context, terrain: &Terrain, key: PatchKey) -> Self {
        let SplatMaps { layers, side, maps } = SplatMaps::new(terrain, key);
        let upload = |texels: Vec<[u8; 4]>| {
            let (side, filter, wrap) = (side as u32, Interpolation::Linear, Wrapping::ClampToEdge);
            let map = Texture2D::new_empty::<[u8; 4]>(context, side, side, filter, filter, None, wrap, wrap);
            map.fill(&texels);
            map
        };
        let scale = (side - 1) as f32 / side as f32 / key.span() as f32;
        let [x, z] = key.corner.map(|first| 0.5 / side as f32 - first as f32 * scale);
        let uv_transform = Vec4::new(x, z, scale / terrain.cell, 0.0);
        Self { layers, maps: maps.into_iter().map(upload).collect(), uv_transform }
    }

    fn bind(&self, gpu: &Gpu, program: &Program, scene_terrain: &SceneTerrain) {
        program.use_uniform_if_required("splat_transform", three_d::Vec4::from(self.uv_transform.to_array()));
        for (index, name) in ["splat0", "splat1"].into_iter().enumerate().filter(|(_, it)| program.requires_uniform(it))
        {
            match self.maps.get(index) {
                Some(map) => program.use_texture(name, map),
                // The sample is ignored, but OpenGL needs a 2D texture to be bound.
                None => gpu.bind_texture(program, name, &scene_terrain.textures[0].0, Sampling::Tiled),
            }
        }
    }
}
