//! Shader programs and textures, each made once and shared by all that is drawn.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    sync::{Arc, Weak},
};

use glam::{Mat4, Vec3};
use ridgeline_formats::images::Image;
use three_d::{
    Blend, BlendEquationType, BlendMultiplierType, Context, CoreError, Cull, DepthTest, Interpolation, Mipmap, Program,
    RenderStates, Texture2D, Wrapping, WriteMask,
};

use super::{
    framebuffer::select_texture_unit,
    interiors::InteriorVolume,
    lighting::{LightMask, Lighting, linear, unit_colour},
    pass::{RenderPass, ShadowMode},
};

/// Alpha is left alone, or a compositor would show the desktop through smoke.
const RGB: WriteMask = WriteMask { alpha: false, ..WriteMask::COLOR };
/// Two triangles from -1 to 1.
pub(super) const SQUARE: [[f32; 2]; 6] = [[-1., -1.], [1., -1.], [1., 1.], [-1., -1.], [1., 1.], [-1., 1.]];

pub(super) fn opaque(cull: Cull) -> RenderStates {
    let write_mask = WriteMask { depth: true, ..RGB };
    RenderStates { write_mask, depth_test: DepthTest::LessOrEqual, blend: Blend::Disabled, cull }
}

/// For colours already multiplied by their alpha; an alpha of zero then adds light.
pub(super) fn blended(cull: Cull) -> RenderStates {
    let blend = Blend::Enabled {
        source_rgb_multiplier: BlendMultiplierType::One,
        source_alpha_multiplier: BlendMultiplierType::Zero,
        destination_rgb_multiplier: BlendMultiplierType::OneMinusSrcAlpha,
        destination_alpha_multiplier: BlendMultiplierType::One,
        rgb_equation: BlendEquationType::Add,
        alpha_equation: BlendEquationType::Add,
    };
    RenderStates { write_mask: RGB, depth_test: DepthTest::LessOrEqual, blend, cull }
}

/// One file holds both stages, under `#ifdef VERTEX`.
#[derive(Clone, Copy)]
pub(super) struct Shader {
    pub name: &'static str,
    pub source: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sampling {
    Tiled,
    Pixelated,
    Clamped,
    ClampedPixelated,
}

/// A failure is kept too, so that the driver is not asked again in every frame.
type Compiled = Result<ShaderVariant, String>;

struct ShaderVariant {
    program: Program,
    /// The pass whose uniforms it holds.
    pass: Cell<u64>,
    lights: Cell<LightMask>,
}

/// GPU copies of shared assets, by address. The weak pointer keeps that address from being used again.
pub(super) struct GpuCache<Asset, Copy, Key = ()>(HashMap<(usize, Key), (Weak<Asset>, Copy)>);

impl<Asset, Copy, Key> Default for GpuCache<Asset, Copy, Key> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<Asset, Copy, Key: Eq + std::hash::Hash> GpuCache<Asset, Copy, Key> {
    pub(super) fn get(&mut self, asset: &Arc<Asset>, key: Key, upload: impl FnOnce() -> Copy) -> &mut Copy {
        &mut self.0.entry((Arc::as_ptr(asset).addr(), key)).or_insert_with(|| (Arc::downgrade(asset), upload())).1
    }

    pub(super) fn drop_unused(&mut self) {
        self.0.retain(|_, (asset, _)| asset.strong_count() > 0);
    }
}

pub(super) struct Gpu {
    pub context: Context,
    /// By shader name and defines.
    variants: RefCell<HashMap<(&'static str, String), Compiled>>,
    /// The first shader error that this frame met.
    error: RefCell<Option<String>>,
    textures: RefCell<GpuCache<Image, Texture2D, Sampling>>,
    pass: Cell<u64>,
    trilinear: bool,
}

impl Gpu {
    pub(super) fn new(context: Context) -> Self {
        Self {
            context,
            variants: RefCell::default(),
            error: RefCell::default(),
            textures: RefCell::default(),
            pass: Cell::new(0),
            trilinear: true,
        }
    }

    /// A change uploads the textures again.
    pub(super) fn set_trilinear(&mut self, trilinear: bool) {
        if std::mem::replace(&mut self.trilinear, trilinear) != trilinear {
            self.textures.take();
        }
    }

    pub(super) fn drop_programs_and_textures(&self) {
        self.textures.take();
        self.variants.take();
    }

    pub(super) fn begin_pass(&self) {
        self.pass.set(self.pass.get() + 1);
    }

    /// Fails if a draw since the last call was skipped for want of its shader.
    pub(super) fn take_error(&self) -> Result<(), String> {
        self.error.take().map_or(Ok(()), Err)
    }

    pub(super) fn drop_unused(&self) {
        self.textures.borrow_mut().drop_unused();
    }

    /// Runs `draw` with the variant of `shader` for `pass` and `defines`, its shared uniforms already set.
    pub(super) fn with_program(&self, shader: Shader, defines: &str, pass: &RenderPass, draw: impl FnOnce(&Program)) {
        self.with_lit_program(shader, defines, pass, LightMask::default(), draw);
    }

    /// The same, for something lit by these lamps and interiors.
    pub(super) fn with_lit_program(
        &self,
        shader: Shader,
        defines: &str,
        pass: &RenderPass,
        lights: LightMask,
        draw: impl FnOnce(&Program),
    ) {
        let shadows = match pass.shadows {
            ShadowMode::Off => "",
            ShadowMode::Casting => "#define SHADOW_PASS\n",
            ShadowMode::Receiving { .. } => "#define SHADOWS\n",
        };
        let lights = lights.limited(pass.quality.max_lamps);
        let lit = match (pass.quality.specialise_shaders, lights.any(), lights.is_few()) {
            (true, false, _) => "",
            (true, true, true) => "#define LOCAL_LIGHTS\n#define FEW_LIGHTS\n",
            _ => "#define LOCAL_LIGHTS\n",
        };
        let mut variants = self.variants.borrow_mut();
        let variant = variants
            .entry((shader.name, format!("{shadows}{lit}{defines}")))
            .or_insert_with_key(|(_, defines)| self.compile(shader, defines));
        let ShaderVariant { program, pass: prepared_for, lights: lit_by } = match variant {
            Ok(variant) => variant,
            Err(error) => {
                self.error.borrow_mut().get_or_insert_with(|| error.clone());
                return;
            }
        };
        let is_new_pass = prepared_for.replace(self.pass.get()) != self.pass.get();
        if is_new_pass {
            set_shared_uniforms(program, pass);
        }
        if lit_by.replace(lights) != lights || is_new_pass {
            set_light_uniforms(program, pass.lighting, lights);
        }
        if let ShadowMode::Receiving { near, far } = pass.shadows
            && program.requires_uniform("shadow_map")
        {
            program.use_depth_texture("shadow_map", &near.depths.texture);
            program.use_depth_texture("far_shadow_map", &far.depths.texture);
        }
        draw(program);
    }

    fn compile(&self, shader: Shader, defines: &str) -> Compiled {
        let source = format!("{defines}{}{}", include_str!("shaders/common.glsl"), shader.source);
        let program =
            Program::from_source(&self.context, &format!("#define VERTEX\n{source}"), &source).map_err(|error| {
                // three-d's own message for this case holds all of the source.
                let log = if let CoreError::ShaderCompilation(_, _, log) = error { log } else { error.to_string() };
                format!("the graphics driver refused the {} shader: {}", shader.name, log.trim())
            })?;
        Ok(ShaderVariant { program, pass: Cell::new(0), lights: Cell::default() })
    }

    /// three-d stores textures bottom row first, so shaders sample them with v = 1 at the top.
    pub(super) fn bind_texture(&self, program: &Program, name: &str, image: &Arc<Image>, sampling: Sampling) {
        self.bind_packed_texture(program, name, image, sampling, || None);
    }

    /// `unpack` returns the full image if `image` is only a stand-in for it.
    pub(super) fn bind_packed_texture(
        &self,
        program: &Program,
        name: &str,
        image: &Arc<Image>,
        sampling: Sampling,
        unpack: impl FnOnce() -> Option<Image>,
    ) {
        if program.requires_uniform(name) {
            let upload = || self.upload(unpack().as_ref().unwrap_or(image), sampling);
            program.use_texture(name, self.textures.borrow_mut().get(image, sampling, upload));
        }
    }

    fn upload(&self, image: &Image, sampling: Sampling) -> Texture2D {
        let is_clamped = matches!(sampling, Sampling::Clamped | Sampling::ClampedPixelated);
        let is_sharp = matches!(sampling, Sampling::Pixelated | Sampling::ClampedPixelated);
        let wrap = if is_clamped { Wrapping::ClampToEdge } else { Wrapping::Repeat };
        let near = if is_sharp { Interpolation::Nearest } else { Interpolation::Linear };
        let filter = if self.trilinear { Interpolation::Linear } else { Interpolation::Nearest };
        let mipmap = Some(Mipmap { filter, max_levels: 8, max_ratio: 1 });
        // Unit 15 is otherwise unused, so making a texture can't unbind one that a draw is about to use.
        select_texture_unit(&self.context, 15);
        let (width, height, far) = (image.width, image.height, Interpolation::Linear);
        let texture = Texture2D::new_empty::<[u8; 4]>(&self.context, width, height, far, near, mipmap, wrap, wrap);
        texture.fill(&image.pixels);
        texture
    }
}

pub(super) fn vector(value: Vec3) -> three_d::Vec3 {
    value.to_array().into()
}

pub(super) fn matrix(value: Mat4) -> three_d::Mat4 {
    value.to_cols_array_2d().into()
}

/// Sets the array if this variant of the shader uses it.
pub(super) fn set_vec4_array(program: &Program, name: &str, values: impl IntoIterator<Item = glam::Vec4>) {
    let values: Vec<three_d::Vec4> = values.into_iter().map(|value| value.to_array().into()).collect();
    if program.requires_uniform(name) && !values.is_empty() {
        program.use_uniform_array(name, &values);
    }
}

fn set_shared_uniforms(program: &Program, pass: &RenderPass) {
    let (lighting, facing) = (pass.lighting, pass.camera.orientation());
    for (name, value) in [
        ("eye", pass.camera.position),
        ("eye_right", facing * Vec3::X),
        ("eye_up", facing * Vec3::Y),
        ("towards_sun", lighting.towards_sun),
        ("sunlight", lighting.sunlight),
        ("ambient", lighting.ambient),
        ("fog_colour", lighting.fog_colour),
    ] {
        program.use_uniform_if_required(name, vector(value));
    }
    program.use_uniform_if_required("clip_from_world", matrix(pass.clip_from_world));
    let (fog_start, fog_end) = lighting.fog_range;
    program.use_uniform_if_required("fog_range", three_d::vec2(fog_start, 1.0 / (fog_end - fog_start)));
    program.use_uniform_if_required("seconds", pass.seconds);
    program.use_uniform_if_required("water_level", lighting.water.unwrap_or_default());
    if let ShadowMode::Receiving { near, far } = pass.shadows {
        program.use_uniform_if_required("shadow_from_world", matrix(near.frustum.clip_from_world));
        program.use_uniform_if_required("far_shadow_from_world", matrix(far.frustum.clip_from_world));
        let texel_sizes = three_d::vec2(near.frustum.texel_size, far.frustum.texel_size);
        program.use_uniform_if_required("shadow_texel_sizes", texel_sizes);
    }
}

fn set_light_uniforms(program: &Program, lighting: &Lighting, lights: LightMask) {
    let lamps = || lighting.lamps.iter().enumerate().filter(|(index, _)| lights.lamps >> index & 1 == 1);
    let interiors = || lighting.interiors.iter().enumerate().filter(|(index, _)| lights.interiors >> index & 1 == 1);
    program.use_uniform_if_required("lamp_count", lamps().count() as i32);
    set_vec4_array(program, "lamp_positions", lamps().map(|(_, lamp)| lamp.0));
    set_vec4_array(program, "lamp_colours", lamps().map(|(_, lamp)| lamp.1));
    program.use_uniform_if_required("interior_count", interiors().count() as i32);
    set_vec4_array(program, "interiors", interiors().flat_map(interior_uniforms));
}

fn interior_uniforms((index, interior): (usize, &InteriorVolume)) -> [glam::Vec4; 6] {
    let InteriorVolume { from_world, half_size, settings, .. } = interior;
    let rows = Mat4::from(*from_world).transpose();
    let fog = unit_colour(settings.fog).extend(1.0 / settings.visibility.max(0.5));
    let ambient = linear(settings.ambient).extend(0.0);
    [rows.x_axis, rows.y_axis, rows.z_axis, half_size.extend((2 << index) as f32), ambient, fog]
}
