//! The skybox, the fog colour taken from its horizon, and the water plane.

use std::sync::{Arc, Weak};

use glam::Vec3;
use ridgeline_formats::images::skybox::Sky;
use three_d::{Context, Cull, Interpolation, Program, TextureCubeMap, VertexBuffer, Wrapping};

use super::{
    gpu::{Gpu, SQUARE, Shader, blended, opaque},
    lighting::unit_colour,
    pass::RenderPass,
};

const SKY: Shader = Shader { name: "sky", source: include_str!("shaders/sky.glsl") };
const WATER: Shader = Shader { name: "water", source: include_str!("shaders/water.glsl") };
const DEFAULT_FOG_COLOUR: Vec3 = Vec3::new(0.74, 0.8, 0.86);

pub(super) struct SkyRenderer {
    square: VertexBuffer<[f32; 2]>,
    skybox: Option<GpuSkybox>,
    /// Whether land reaches to the horizon, and hides all that is below it.
    pub has_land: bool,
}

struct GpuSkybox {
    /// Only for comparing identity, so that its pixels need not be kept.
    source: Weak<Sky>,
    faces: TextureCubeMap,
    horizon: Vec3,
    /// Many skies are one colour below the horizon.
    has_lower_half: bool,
}

impl SkyRenderer {
    pub(super) fn new(context: &Context) -> Self {
        Self { square: VertexBuffer::new_with_data(context, &SQUARE), skybox: None, has_land: false }
    }

    pub(super) fn set_sky(&mut self, gpu: &Gpu, sky: Option<Arc<Sky>>) {
        let kept = self.skybox.take().filter(|skybox| Some(skybox.source.as_ptr()) == sky.as_ref().map(Arc::as_ptr));
        self.skybox = kept.or_else(|| sky.map(|sky| upload(gpu, &sky)));
    }

    pub(super) fn fog_colour(&self) -> Vec3 {
        self.skybox.as_ref().map_or(DEFAULT_FOG_COLOUR, |skybox| skybox.horizon)
    }

    /// Drawn after everything opaque, so that only the sky's own pixels are shaded.
    pub(super) fn draw_sky(&self, gpu: &Gpu, pass: &RenderPass) {
        self.with_program(gpu, pass, false, |program| {
            program.use_vertex_attribute("position", &self.square);
            program.draw_arrays(opaque(Cull::None), pass.viewport, 6);
        });
    }

    /// Runs `draw` with the sky's shader, which takes the corners of brushes' faces or else those of the screen.
    pub(super) fn with_program(&self, gpu: &Gpu, pass: &RenderPass, is_face: bool, draw: impl FnOnce(&Program)) {
        let (faces, pass) =
            (self.skybox.as_ref().map(|skybox| &skybox.faces), &RenderPass { cut_above: None, ..*pass });
        gpu.with_program(SKY, if faces.is_some() { "#define FACES\n" } else { "" }, pass, |program| {
            if let Some(faces) = faces {
                program.use_texture_cube("faces", faces);
            }
            let half_extent = pass.camera.half_extent(pass.viewport.aspect());
            program.use_uniform("half_extent", three_d::vec2(half_extent.x, half_extent.y));
            program.use_uniform("is_face", f32::from(is_face));
            let below_horizon = match &self.skybox {
                _ if self.has_land || pass.lighting.water.is_some() => 0.0,
                Some(skybox) if skybox.has_lower_half => 1.0,
                _ => -f32::from(is_face),
            };
            program.use_uniform("below_horizon", below_horizon);
            draw(program);
        });
    }

    pub(super) fn draw_water(&self, gpu: &Gpu, pass: &RenderPass) {
        if pass.lighting.water.is_some() {
            gpu.with_program(WATER, "", pass, |program| {
                program.use_vertex_attribute("corner", &self.square);
                program.draw_arrays(blended(Cull::None), pass.viewport, 6);
            });
        }
    }
}

fn upload(gpu: &Gpu, sky: &Arc<Sky>) -> GpuSkybox {
    let (size, filter, wrap) =
        (sky.faces[0].width.min(gpu.driver.max_cube_side), Interpolation::Linear, Wrapping::ClampToEdge);
    let cube = TextureCubeMap::new_empty::<[u8; 4]>(&gpu.context, size, size, filter, filter, None, wrap, wrap, wrap);
    let faces = sky.faces.each_ref().map(|face| face.resized(size, size));
    let [east, west, up, down, south, north] = faces.each_ref().map(|face| face.pixels.as_slice());
    cube.fill(east, west, up, down, south, north);
    let size = size as usize;
    let just_above_horizon = [east, west, south, north].map(|side| &side[size * 31 / 64 * size..][..size]);
    let total: Vec3 = just_above_horizon.concat().iter().map(|&[r, g, b, _]| unit_colour([r, g, b])).sum();
    let has_lower_half = down.iter().any(|pixel| pixel.iter().zip(down[0]).any(|(a, b)| a.abs_diff(b) > 8));
    GpuSkybox { source: Arc::downgrade(sky), faces: cube, horizon: total / (4 * size) as f32, has_lower_half }
}
