//! Draws the terrain: near patches in full detail, each built when it is first seen.

use std::{collections::HashMap, fmt::Write};

use glam::Vec4;
use ridgeline_formats::{
    bounds::Aabb,
    project::{Layer, MAX_LAYERS, Terrain},
};
use three_d::{Context, Cull, ElementBuffer, VertexBuffer};

use super::{
    gpu::{Gpu, Pass, Sampling, Shader, solid, use_vectors},
    ground_patch::{CELLS, PatchKey, PatchMesh, indices},
    scene::{Ground, Stale},
};

const SHADER: Shader = Shader { name: "ground", source: include_str!("shaders/ground.glsl") };
/// A patch is drawn as four finer ones when the camera is within this many of its widths.
const DETAIL: f32 = 0.9;
/// Beyond this many patches, those out of sight are dropped.
const KEPT_PATCHES: usize = 600;
/// A layer that starts at this slope or more is projected from the side, so that cliffs don't stretch it.
const STEEP_DEGREES: f32 = 25.0;

struct Patch {
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 4]>,
    bounds: Aabb,
    upness: (f32, f32),
    drawn_in: u64,
}

pub(super) struct GroundPainter {
    indices: ElementBuffer<u16>,
    patches: HashMap<PatchKey, Patch>,
    frame: u64,
}

impl GroundPainter {
    pub(super) fn new(context: &Context) -> Self {
        Self { indices: ElementBuffer::new_with_data(context, &indices()), patches: HashMap::new(), frame: 0 }
    }

    pub(super) fn begin_frame(&mut self, ground: &mut Ground) {
        match std::mem::take(&mut ground.stale) {
            Stale::Nothing => {}
            Stale::Samples(samples) => {
                self.patches.retain(|key, _| !key.depends_on(samples, ground.terrain.heights.region()));
            }
            Stale::Everything => self.patches.clear(),
        }
        if self.patches.len() > KEPT_PATCHES {
            self.patches.retain(|_, patch| patch.drawn_in == self.frame);
        }
        self.frame += 1;
    }

    pub(super) fn draw(&mut self, gpu: &Gpu, pass: &Pass, ground: &Ground) {
        let terrain = &ground.terrain;
        for key in patches_in_view(terrain, pass) {
            let patch = self.patches.entry(key).or_insert_with(|| {
                let PatchMesh { positions, normals, bounds, upness } = PatchMesh::new(terrain, key);
                let positions = VertexBuffer::new_with_data(&gpu.context, &positions);
                let normals = VertexBuffer::new_with_data(&gpu.context, &normals);
                Patch { positions, normals, bounds, upness, drawn_in: 0 }
            });
            patch.drawn_in = self.frame;
            if !pass.frustum.sees_box(patch.bounds) {
                continue;
            }
            let layers = if pass.is_casting() { Vec::new() } else { layers_showing(terrain, patch) };
            gpu.with_program(SHADER, &defines(terrain, &layers, pass), pass, |program| {
                for (slot, &layer) in layers.iter().enumerate() {
                    gpu.use_picture(program, &format!("layer{slot}"), &ground.layer_pictures[layer], Sampling::Tiled);
                }
                let showing = || layers.iter().map(|&layer| &terrain.layers[layer]);
                use_vectors(program, "rules", showing().map(rule));
                use_vectors(program, "sizes", showing().map(|layer| Vec4::splat(1.0 / layer.size.max(0.01))));
                program.use_vertex_attribute("position", &patch.positions);
                if program.requires_attribute("normal") {
                    program.use_vertex_attribute("normal", &patch.normals);
                }
                // Only slopes that face away from the sun cast, so that lit ground never shades itself.
                let cull = if pass.is_casting() { Cull::Front } else { Cull::Back };
                program.draw_elements(solid(cull), pass.viewport, &self.indices);
            });
        }
    }
}

/// Nearest first, so that hidden ground fails the depth test. Detail follows the camera in every pass.
fn patches_in_view(terrain: &Terrain, pass: &Pass) -> Vec<PatchKey> {
    let (eye, reach) = (pass.camera.position, pass.lighting.fog.1);
    let altitude = eye.y - terrain.height_at(eye.x, eye.z);
    let distance = |key: PatchKey| {
        let bounds = key.loose_bounds(terrain);
        (eye - eye.clamp(bounds.min, bounds.max)).with_y(altitude * 0.7).length()
    };
    let stride = ((reach / terrain.cell / CELLS as f32).max(1.0) as u32).next_power_of_two() as i32;
    let span = stride * CELLS;
    let roots = |along: f32| {
        let index = |metres: f32| ((metres / terrain.cell / span as f32).floor() as i32).clamp(-1000, 1000);
        index(along - reach)..=index(along + reach)
    };
    let mut pending: Vec<PatchKey> = roots(eye.x)
        .flat_map(|x| roots(eye.z).map(move |z| PatchKey { corner: [x * span, z * span], stride }))
        .collect();
    let mut chosen = Vec::new();
    while let Some(key) = pending.pop() {
        if distance(key) > reach || !pass.frustum.sees_box(key.loose_bounds(terrain)) {
            continue;
        }
        if key.stride > 1 && distance(key) < key.span() as f32 * terrain.cell * DETAIL {
            pending.extend(key.quarters());
        } else {
            chosen.push(key);
        }
    }
    chosen.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    chosen
}

/// The least and most `normal.y`, then the least and most height.
fn rule(layer: &Layer) -> Vec4 {
    let (gentlest, steepest) = layer.slope.unwrap_or((0.0, 90.0));
    let (lowest, highest) = layer.height.unwrap_or((-1e6, 1e6));
    let least = if steepest >= 90.0 { -1.0 } else { steepest.to_radians().cos() };
    let most = if gentlest <= 0.0 { 2.0 } else { gentlest.to_radians().cos() };
    Vec4::new(least, most, lowest, highest)
}

/// Each layer costs a texture lookup in every pixel, so a patch leaves out those that can't appear on it.
fn layers_showing(terrain: &Terrain, patch: &Patch) -> Vec<usize> {
    // How far the ragged borders in the shader reach past a rule.
    const UPNESS_BORDER: f32 = 0.05;
    const HEIGHT_BORDER: f32 = 1.7;
    let shows = |&index: &usize| {
        let [least, most, lowest, highest] = rule(&terrain.layers[index]).to_array();
        let by_slope = patch.upness.1 + UPNESS_BORDER > least && patch.upness.0 - UPNESS_BORDER < most;
        index == 0
            || (by_slope && patch.bounds.max.y + HEIGHT_BORDER > lowest && patch.bounds.min.y - HEIGHT_BORDER < highest)
    };
    (0..terrain.layers.len().min(MAX_LAYERS)).filter(shows).collect()
}

fn defines(terrain: &Terrain, layers: &[usize], pass: &Pass) -> String {
    let mut defines = String::from("#define LAYERS");
    for (slot, &layer) in layers.iter().enumerate() {
        let steep = terrain.layers[layer].slope.is_some_and(|(gentlest, _)| gentlest >= STEEP_DEGREES);
        let picture = format!("{}({slot}, layer{slot})", if steep { "STEEP" } else { "FLAT" });
        // Writing to a string can't fail.
        let _ = if slot == 0 {
            write!(defines, " colour = {picture};")
        } else {
            write!(defines, " COVER({slot}, {picture});")
        };
    }
    defines + if pass.lighting.water.is_some() && !pass.is_casting() { "\n#define WATER\n" } else { "\n" }
}
