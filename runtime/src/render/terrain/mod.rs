//! Draws the terrain in patches, each built when it is first seen and again when an edit touches it.

mod indices;
mod layers;
mod lod;
mod patch;
mod patch_light;
mod splat_map;
#[cfg(test)]
mod tests;
mod underground;

use std::collections::HashMap;

use glam::Vec4;
use ridgeline_formats::project::Terrain;
use ridgeline_scene::scene_terrain::{Dirty, SceneTerrain};
use three_d::{Context, Cull, ElementBuffer, Interpolation, Program, Texture2D, VertexBuffer, Wrapping};

use super::{
    frame_view::{FrameView, TerrainOverlay},
    gpu::{Gpu, LIGHTMAP, Shader, opaque, set_vec4_array},
    lighting::LightMask,
    pass::RenderPass,
    texture::Sampling,
};
use indices::{Seams, is_cell_drawn, triangles};
pub(super) use layers::MAX_LAYOUTS;
use layers::{LayerLayout, PatchLayer};
use lod::LodSelector;
use patch::{PatchKey, PatchMesh};
use patch_light::PatchLight;
use splat_map::SplatMaps;
use underground::UndergroundSurface;

pub(super) const SHADER: Shader = Shader { name: "terrain", source: include_str!("../shaders/terrain.glsl") };
/// Beyond this many patches, those out of sight are dropped.
const MAX_CACHED_PATCHES: usize = 900;

struct GpuPatch {
    mesh: PatchMesh,
    /// Each is made when it is first needed. Many patches are only ever split into finer ones, or only cast shadows.
    vertices: Option<PatchBuffers>,
    splat: Option<SplatTextures>,
    light: Option<PatchLight>,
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
    /// Never empty.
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
        let (layouts, overlay) = (LayerLayout::all(terrain), self.overlay);
        let holed = chosen.iter().filter_map(|(key, _)| self.patches.get(key)).filter(|patch| patch.mesh.has_holes);
        let openings = underground::openings(terrain, eye, holed.map(|patch| patch.mesh.bounds));

        for (key, seams) in chosen {
            let Some(GpuPatch { mesh, vertices, splat, light, triangles: own, .. }) = self.patches.get_mut(&key) else {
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
                let shown = layers::shown(terrain, mesh, &splat.layers);
                let layouts = LayerLayout::for_driver(&layouts, &gpu.driver);
                let light = PatchLight::update(light, context, key, terrain, &pass.baked);
                let (layout, layers) = layouts.iter().find_map(|it| Some((it, it.fill(terrain, &shown)?)))?;
                Some(Surface { scene_terrain, layout, layers, splat, light, overlay })
            });
            vertices.draw(gpu, pass, indices, lights, surface.flatten());
            if !pass.is_casting() && underground::is_near(&openings, mesh.bounds) {
                UndergroundSurface::Underside.draw(gpu, pass, &vertices.positions, indices);
            }
        }
    }

    /// Draws one patch with the `nth` of the shaders that a patch can need.
    pub(super) fn preload(gpu: &Gpu, pass: &RenderPass, scene_terrain: &SceneTerrain, nth: usize, lights: LightMask) {
        let (terrain, context, key) = (&scene_terrain.data, &gpu.context, PatchKey { corner: [0, 0], stride: 1 });
        let vertices = PatchBuffers::new(context, &PatchMesh::new(terrain, key));
        let indices = ElementBuffer::new_with_data(context, &[0_u16, 1, 2]);
        if pass.is_casting() {
            return vertices.draw(gpu, pass, &indices, lights, None);
        }
        let (splat, overlay) = (&SplatTextures::new(context, terrain, key), TerrainOverlay::default());
        if let Some(layout) = LayerLayout::for_driver(&LayerLayout::all(terrain), &gpu.driver).get(nth) {
            let (layers, mut light) = (layout.fill(terrain, &[]).unwrap_or_default(), None);
            let light = PatchLight::update(&mut light, context, key, terrain, &pass.baked);
            vertices.draw(
                gpu,
                pass,
                &indices,
                lights,
                Some(Surface { scene_terrain, layout, layers, splat, light, overlay }),
            );
        }
        for (texture, _) in &scene_terrain.textures {
            gpu.upload_texture(texture, Sampling::TILED_POWER_OF_TWO);
        }
        if !terrain.holes.is_empty() {
            for surface in [UndergroundSurface::Underside, UndergroundSurface::BehindHoles] {
                surface.draw(gpu, pass, &vertices.positions, &indices);
            }
        }
    }
}

/// What colours a patch.
struct Surface<'a> {
    scene_terrain: &'a SceneTerrain,
    layout: &'a LayerLayout,
    /// One for each of the layout's slots.
    layers: Vec<PatchLayer>,
    splat: &'a SplatTextures,
    light: &'a PatchLight,
    overlay: TerrainOverlay,
}

impl Surface<'_> {
    fn defines(&self, pass: &RenderPass) -> String {
        let extras = [
            (pass.lighting.water.is_some(), "#define WATER\n"),
            (self.overlay.max_slope.is_some(), "#define SLOPES\n"),
            (self.overlay.contours.is_some(), "#define CONTOURS\n"),
        ];
        let extras = extras.into_iter().filter_map(|(is_on, define)| is_on.then_some(define));
        extras.chain([self.layout.defines.as_str()]).collect()
    }

    fn bind(&self, gpu: &Gpu, program: &Program) {
        let SceneTerrain { data, textures, .. } = self.scene_terrain;
        for (index, shown) in self.layers.iter().enumerate() {
            gpu.bind_texture(program, &format!("layer{index}"), &textures[shown.layer].0, Sampling::TILED_POWER_OF_TWO);
        }
        let params = |shown: &PatchLayer| {
            let (size, green) = (data.layers[shown.layer].size, textures[shown.layer].1);
            Vec4::new(size.max(0.01).recip(), green, shown.rule_applies.into(), 0.0)
        };
        set_vec4_array(program, "layer_rules", self.layers.iter().map(|shown| layers::rule(&data.layers[shown.layer])));
        set_vec4_array(program, "layer_params", self.layers.iter().map(params));
        set_vec4_array(program, "splat_channels", self.layers.iter().flat_map(PatchLayer::channels));
        self.splat.bind(program);
        self.light.bind(program);
        let steepest = self.overlay.max_slope.unwrap_or_default().to_radians();
        let contours = self.overlay.contours.unwrap_or(1.0).max(0.01).recip();
        program.use_uniform_if_required("overlay", three_d::vec2(steepest, contours));
    }
}

impl GpuPatch {
    fn new(terrain: &Terrain, key: PatchKey) -> Self {
        let mesh = PatchMesh::new(terrain, key);
        Self { mesh, vertices: None, splat: None, light: None, triangles: HashMap::new(), last_used_frame: 0 }
    }
}

impl PatchBuffers {
    fn new(context: &Context, mesh: &PatchMesh) -> Self {
        let positions = VertexBuffer::new_with_data(context, &mesh.positions);
        Self { positions, normals: VertexBuffer::new_with_data(context, &mesh.normals) }
    }

    /// A shadow needs no surface.
    fn draw(
        &self,
        gpu: &Gpu,
        pass: &RenderPass,
        indices: &ElementBuffer<u16>,
        lights: LightMask,
        surface: Option<Surface>,
    ) {
        let defines = surface.as_ref().map(|surface| surface.defines(pass)).unwrap_or_default() + LIGHTMAP;
        gpu.with_lit_program(SHADER, &defines, pass, lights, |program| {
            if let Some(surface) = surface {
                surface.bind(gpu, program);
            }
            program.use_vertex_attribute("position", &self.positions);
            if program.requires_attribute("normal") {
                program.use_vertex_attribute("normal", &self.normals);
            }
            // Only slopes that face away from the sun cast shadows, which avoids shadow acne.
            let cull = if pass.is_casting() { Cull::Front } else { Cull::Back };
            program.draw_elements(opaque(cull), pass.viewport, indices);
        });
    }
}

impl SplatTextures {
    fn new(context: &Context, terrain: &Terrain, key: PatchKey) -> Self {
        let SplatMaps { layers, mut side, mut maps } = SplatMaps::new(terrain, key);
        if maps.is_empty() {
            // Like the others it is no power of two, or a software renderer would compile the shader again for it.
            (side, maps) = (3, vec![vec![[0; 4]; 9]]);
        }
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

    fn bind(&self, program: &Program) {
        program.use_uniform_if_required("splat_transform", three_d::Vec4::from(self.uv_transform.to_array()));
        // A sample that no layer reads still needs a texture.
        for (name, map) in ["splat0", "splat1"].into_iter().zip(self.maps.iter().cycle()) {
            if program.requires_uniform(name) {
                program.use_texture(name, map);
            }
        }
    }
}
