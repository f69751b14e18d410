//! Draws the terrain in patches, each built when it is first seen and again when an edit touches it.

mod detail;
mod layers;
mod paint;
mod patch;
mod state;
#[cfg(test)]
mod tests;
mod triangles;
mod underground;

pub(super) use state::Ground;

use std::collections::HashMap;

use glam::{Vec3, Vec4};
use ridgeline_formats::project::Terrain;
use three_d::{Context, Cull, ElementBuffer, Interpolation, Program, Texture2D, VertexBuffer, Wrapping};

use super::{
    camera::Frustum,
    gpu::{Gpu, Pass, Sampling, Shader, solid, use_vectors},
    view::{Chart, View},
};
use detail::Viewer;
use layers::Slot;
use paint::PatchPaint;
use patch::{PatchKey, PatchMesh};
use state::Stale;
use triangles::{Seams, has_ground, triangles};
use underground::Dark;

const SHADER: Shader = Shader { name: "ground", source: include_str!("../shaders/ground.glsl") };
/// Beyond this many patches, those out of sight are dropped.
const KEPT_PATCHES: usize = 900;

struct Patch {
    mesh: PatchMesh,
    /// Each is made when it is first needed. Many patches are only ever split into finer ones, or only cast shadows.
    vertices: Option<Vertices>,
    paint: Option<Paint>,
    /// For a patch with holes, which can't share its triangles.
    triangles: HashMap<Seams, ElementBuffer<u16>>,
    used_in: u64,
}

struct Vertices {
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 4]>,
}

struct Paint {
    layers: Vec<usize>,
    sheets: Vec<Texture2D>,
    /// Maps world x and z to splat map coordinates: an offset in x and y, and a scale in z.
    fit: Vec4,
}

#[derive(Default)]
pub(super) struct GroundPainter {
    triangles: HashMap<Seams, ElementBuffer<u16>>,
    patches: HashMap<PatchKey, Patch>,
    frame: u64,
    is_lavish: bool,
    chart: Chart,
}

impl GroundPainter {
    pub(super) fn begin_frame(&mut self, ground: &mut Ground, view: &View) {
        match std::mem::take(&mut ground.stale) {
            Stale::Nothing => {}
            Stale::Samples(samples) => {
                self.patches.retain(|key, _| !key.depends_on(samples, ground.terrain.heights.region()));
            }
            Stale::Everything => self.patches.clear(),
        }
        if self.patches.len() > KEPT_PATCHES {
            self.patches.retain(|_, patch| patch.used_in == self.frame);
        }
        self.frame += 1;
        // A machine that can't afford shadows can't afford more triangles either.
        (self.is_lavish, self.chart) = (view.quality.shadows, view.chart);
    }

    fn choose(&mut self, terrain: &Terrain, frustum: &Frustum, eye: Vec3, reach: f32) -> Vec<(PatchKey, Seams)> {
        let viewer = Viewer { eye, reach, is_lavish: self.is_lavish };
        let outline = |key: PatchKey| {
            let patch = self.patches.entry(key).or_insert_with(|| Patch::new(terrain, key));
            patch.used_in = self.frame;
            (&patch.mesh).into()
        };
        viewer.choose(terrain, |bounds| frustum.sees_box(bounds), outline)
    }

    pub(super) fn upload(&mut self, context: &Context, ground: &Ground, frustum: &Frustum, eye: Vec3, reach: f32) {
        for (key, _) in self.choose(&ground.terrain, frustum, eye, reach) {
            if let Some(Patch { mesh, vertices, paint, .. }) = self.patches.get_mut(&key) {
                vertices.get_or_insert_with(|| Vertices::new(context, mesh));
                paint.get_or_insert_with(|| Paint::new(context, &ground.terrain, key));
            }
        }
    }

    pub(super) fn draw(&mut self, gpu: &Gpu, pass: &Pass, ground: &Ground) {
        let (terrain, context, eye) = (&ground.terrain, &gpu.context, pass.camera.position);
        let chosen = self.choose(terrain, &pass.frustum, eye, pass.lighting.fog.1);
        let extras = [
            (pass.lighting.water.is_some(), "#define WATER\n"),
            (self.chart.steepest.is_some(), "#define SLOPES\n"),
            (self.chart.contours.is_some(), "#define CONTOURS\n"),
        ];
        let extras: String = extras.into_iter().filter_map(|(is_on, define)| is_on.then_some(define)).collect();
        let steepest = self.chart.steepest.unwrap_or_default().to_radians();
        let chart = three_d::vec2(steepest, self.chart.contours.unwrap_or(1.0).max(0.01).recip());

        let holed = chosen.iter().filter_map(|(key, _)| self.patches.get(key)).filter(|patch| patch.mesh.has_holes);
        let openings = underground::openings(terrain, eye, holed.map(|patch| patch.mesh.bounds));

        let mut drawn = 0_u32;
        for (key, seams) in chosen {
            let Some(Patch { mesh, vertices, paint, triangles: own, .. }) = self.patches.get_mut(&key) else {
                continue;
            };
            let Some(touching) = pass.sees_box(mesh.bounds) else { continue };
            let vertices = vertices.get_or_insert_with(|| Vertices::new(context, mesh));
            if mesh.has_holes && !pass.is_casting() {
                let uncut = || ElementBuffer::new_with_data(context, &triangles(seams, |_, _| true));
                Dark::Depths.draw(gpu, pass, &vertices.positions, self.triangles.entry(seams).or_insert_with(uncut));
            }
            let indices = if mesh.has_holes { own } else { &mut self.triangles }.entry(seams).or_insert_with(|| {
                let is_kept = |x, z| !mesh.has_holes || has_ground(terrain, key, x, z);
                ElementBuffer::new_with_data(context, &triangles(seams, is_kept))
            });
            if indices.count() == 0 {
                continue;
            }
            let surface = (!pass.is_casting()).then(|| {
                let paint = &*paint.get_or_insert_with(|| Paint::new(context, terrain, key));
                (paint, layers::slots(terrain, mesh, &paint.layers, gpu.is_software))
            });
            let defines = surface.as_ref().map(|(_, slots)| layers::defines(terrain, slots) + &extras);
            gpu.with_lit_program(SHADER, &defines.unwrap_or_default(), pass, touching, |program| {
                if let Some((paint, slots)) = &surface {
                    use_layers(gpu, program, ground, slots);
                    paint.bind(gpu, program, ground);
                    program.use_uniform_if_required("chart", chart);
                }
                program.use_vertex_attribute("position", &vertices.positions);
                if program.requires_attribute("normal") {
                    program.use_vertex_attribute("normal", &vertices.normals);
                }
                // Only slopes that face away from the sun cast shadows, which avoids shadow acne.
                let cull = if pass.is_casting() { Cull::Front } else { Cull::Back };
                program.draw_elements(solid(cull), pass.viewport, indices);
            });
            drawn += 1;
            // Further patches have fewer pixels, so flushes get rarer.
            if drawn.is_power_of_two() {
                gpu.start_shading(pass);
            }
            if !pass.is_casting() && underground::is_near(&openings, mesh.bounds) {
                Dark::Underside.draw(gpu, pass, &vertices.positions, indices);
            }
        }
    }
}

fn use_layers(gpu: &Gpu, program: &Program, ground: &Ground, slots: &[Slot]) {
    for (index, slot) in slots.iter().enumerate() {
        gpu.use_picture(program, &format!("layer{index}"), &ground.pictures[slot.layer].0, Sampling::Tiled);
    }
    let look = |slot: &Slot| {
        let (size, green) = (ground.terrain.layers[slot.layer].size, ground.pictures[slot.layer].1);
        Vec4::new(size.max(0.01).recip(), green, slot.is_ruled.into(), 0.0)
    };
    use_vectors(program, "rules", slots.iter().map(|slot| layers::rule(&ground.terrain.layers[slot.layer])));
    use_vectors(program, "looks", slots.iter().map(look));
    use_vectors(program, "channels", slots.iter().flat_map(Slot::channels));
}

impl Patch {
    fn new(terrain: &Terrain, key: PatchKey) -> Self {
        Self { mesh: PatchMesh::new(terrain, key), vertices: None, paint: None, triangles: HashMap::new(), used_in: 0 }
    }
}

impl Vertices {
    fn new(context: &Context, mesh: &PatchMesh) -> Self {
        let positions = VertexBuffer::new_with_data(context, &mesh.positions);
        Self { positions, normals: VertexBuffer::new_with_data(context, &mesh.normals) }
    }
}

impl Paint {
    fn new(context: &Context, terrain: &Terrain, key: PatchKey) -> Self {
        let PatchPaint { layers, side, sheets } = PatchPaint::new(terrain, key);
        let upload = |texels: Vec<[u8; 4]>| {
            let (side, filter, wrap) = (side as u32, Interpolation::Linear, Wrapping::ClampToEdge);
            let sheet = Texture2D::new_empty::<[u8; 4]>(context, side, side, filter, filter, None, wrap, wrap);
            sheet.fill(&texels);
            sheet
        };
        let scale = (side - 1) as f32 / side as f32 / key.span() as f32;
        let [x, z] = key.corner.map(|first| 0.5 / side as f32 - first as f32 * scale);
        let fit = Vec4::new(x, z, scale / terrain.cell, 0.0);
        Self { layers, sheets: sheets.into_iter().map(upload).collect(), fit }
    }

    fn bind(&self, gpu: &Gpu, program: &Program, ground: &Ground) {
        program.use_uniform_if_required("sheet_fit", three_d::Vec4::from(self.fit.to_array()));
        for (index, name) in ["sheet0", "sheet1"].into_iter().enumerate().filter(|(_, it)| program.requires_uniform(it))
        {
            match self.sheets.get(index) {
                Some(sheet) => program.use_texture(name, sheet),
                // The sample is ignored, but OpenGL needs a 2D texture to be bound.
                None => gpu.use_picture(program, name, &ground.pictures[0].0, Sampling::Tiled),
            }
        }
    }
}
