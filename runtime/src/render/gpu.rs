//! Shader programs and textures, each made once and shared by all that is drawn.

use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use glam::{Mat4, Vec3};
use ridgeline_formats::images::Image;
use ridgeline_scene::interiors::InteriorVolume;
use three_d::{
    Blend, BlendEquationType, BlendMultiplierType, Context, CoreError, Cull, DepthTest, Program, RenderStates,
    WriteMask,
};

use super::{
    driver::Driver,
    framebuffer::DepthMap,
    gpu_cache::GpuCache,
    lamp_shadows,
    lighting::{LightMask, Lighting, unit_colour},
    lightmap_atlas::LightmapAtlas,
    pass::{RenderPass, ShadowMode},
    quality::RenderQuality,
    texture::{Filtering, GpuTexture, Sampling},
};

/// Alpha is left alone, or a compositor would show the desktop through smoke.
pub(super) const RGB: WriteMask = WriteMask { alpha: false, ..WriteMask::COLOR };
/// Only the editor needs it, and a shader that can discard is slower.
const CUTAWAY: &str = "#define CUTAWAY\n";
/// For what is not lit by a probe.
pub(super) const LIGHTMAP: &str = "#define LIGHTMAP\n";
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

/// A failure is kept too, so that the driver is not asked again in every frame.
type Compiled = Result<ShaderVariant, String>;

struct ShaderVariant {
    program: Program,
    /// The pass whose uniforms it holds.
    pass: Cell<u64>,
    lights: Cell<LightMask>,
}

/// Clones share it, so that the next level need not compile what this one has.
#[derive(Clone, Default)]
pub(super) struct ShaderCache(Arc<Mutex<Programs>>);

#[derive(Default)]
struct Programs {
    /// By shader name and defines.
    variants: HashMap<(&'static str, String), Compiled>,
    /// Counts the passes that have begun.
    pass: u64,
}

impl ShaderCache {
    pub(super) fn remove(&self, shader: Shader) {
        self.lock().variants.retain(|(name, _), _| *name != shader.name);
    }

    fn lock(&self) -> MutexGuard<'_, Programs> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) struct Gpu {
    pub context: Context,
    pub driver: Driver,
    shaders: ShaderCache,
    /// The first shader error that this frame met.
    error: RefCell<Option<String>>,
    textures: RefCell<GpuCache<Image, GpuTexture, Sampling>>,
    filtering: Filtering,
    pub lightmaps: RefCell<LightmapAtlas>,
    lamp_shadow_map: OnceCell<Option<DepthMap>>,
}

impl Gpu {
    pub(super) fn new(context: Context, shaders: ShaderCache) -> Self {
        let (driver, filtering) = (Driver::new(&context), Filtering::default());
        Self {
            context,
            driver,
            shaders,
            error: RefCell::default(),
            textures: RefCell::default(),
            filtering,
            lightmaps: RefCell::default(),
            lamp_shadow_map: OnceCell::new(),
        }
    }

    pub(super) fn set_quality(&mut self, quality: &RenderQuality) {
        self.filtering = Filtering::new(quality, &self.driver);
    }

    pub(super) fn drop_textures(&self) {
        self.textures.take();
        self.lightmaps.take();
    }

    pub(super) fn begin_pass(&self) {
        self.shaders.lock().pass += 1;
    }

    /// Fails if a draw since the last call was skipped for want of its shader.
    pub(super) fn take_error(&self) -> Result<(), String> {
        self.error.take().map_or(Ok(()), Err)
    }

    pub(super) fn drop_unused(&self) {
        self.textures.borrow_mut().drop_unused();
        self.lightmaps.borrow_mut().begin_frame();
    }

    /// None at a quality with no shadows. Making it binds its framebuffer.
    pub(super) fn lamp_shadow_map(&self, quality: &RenderQuality) -> Option<&DepthMap> {
        let fits = self.driver.max_texture_side.min(self.driver.max_target_side) >= lamp_shadows::MAP_SIDE;
        let make = || DepthMap::new(&self.context, lamp_shadows::MAP_SIDE);
        (quality.shadows && fits).then(|| self.lamp_shadow_map.get_or_init(make).as_ref())?
    }

    /// Runs `draw` with the variant of `shader` for `defines`, its shared uniforms already set.
    pub(super) fn with_program(&self, shader: Shader, defines: &str, pass: &RenderPass, draw: impl FnOnce(&Program)) {
        self.with_variant(shader, defines.into(), pass, LightMask::default(), draw);
    }

    /// The same, for something that casts and takes shadows, and is lit by these lamps and interiors.
    pub(super) fn with_lit_program(
        &self,
        shader: Shader,
        defines: &str,
        pass: &RenderPass,
        lights: LightMask,
        draw: impl FnOnce(&Program),
    ) {
        let lit = match self.lamp_shadow_map(&pass.quality) {
            _ if self.driver.is_software && !lights.any() => "",
            Some(_) => "#define LOCAL_LIGHTS\n#define LAMP_SHADOWS\n",
            None => "#define LOCAL_LIGHTS\n",
        };
        let defines = match pass.shadows {
            ShadowMode::Off => format!("{lit}{defines}"),
            ShadowMode::Casting => format!("#define SHADOW_PASS\n{defines}"),
            ShadowMode::Receiving { .. } => format!("#define SHADOWS\n{lit}{defines}"),
        };
        self.with_variant(shader, defines, pass, lights.limited(), draw);
    }

    fn with_variant(
        &self,
        shader: Shader,
        mut defines: String,
        pass: &RenderPass,
        lights: LightMask,
        draw: impl FnOnce(&Program),
    ) {
        if pass.cut_above.is_some() {
            defines += CUTAWAY;
        }
        let Programs { variants, pass: this_pass } = &mut *self.shaders.lock();
        let variant =
            variants.entry((shader.name, defines)).or_insert_with_key(|(_, defines)| self.compile(shader, defines));
        let ShaderVariant { program, pass: prepared_for, lights: lit_by } = match variant {
            Ok(variant) => variant,
            Err(error) => {
                self.error.borrow_mut().get_or_insert_with(|| error.clone());
                return;
            }
        };
        let is_new_pass = prepared_for.replace(*this_pass) != *this_pass;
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
        if let Some(map) = self.lamp_shadow_map(&pass.quality).filter(|_| program.requires_uniform("lamp_shadow_map")) {
            program.use_depth_texture("lamp_shadow_map", &map.texture);
        }
        draw(program);
    }

    fn compile(&self, shader: Shader, defines: &str) -> Compiled {
        let source = format!("{defines}{}{}", include_str!("shaders/common.glsl"), shader.source);
        let fragment = match defines.ends_with(CUTAWAY) {
            true => format!("#define main uncut_main\n{source}{}", include_str!("shaders/cutaway.glsl")),
            false => source.clone(),
        };
        let program =
            Program::from_source(&self.context, &format!("#define VERTEX\n{source}"), &fragment).map_err(|error| {
                // three-d's own message for this case holds all of the source.
                let log = if let CoreError::ShaderCompilation(_, _, log) = error { log } else { error.to_string() };
                format!("the graphics driver refused the {} shader: {}", shader.name, log.trim())
            })?;
        Ok(ShaderVariant { program, pass: Cell::new(0), lights: Cell::default() })
    }

    pub(super) fn upload_texture(&self, image: &Arc<Image>, sampling: Sampling) {
        let upload = || GpuTexture::new(&self.context, &self.driver, image, sampling);
        self.textures.borrow_mut().get(image, sampling, upload);
    }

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
            let upload = || GpuTexture::new(&self.context, &self.driver, unpack().as_ref().unwrap_or(image), sampling);
            self.textures.borrow_mut().get(image, sampling, upload).bind(&self.context, program, name, self.filtering);
        }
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
    program.use_uniform_if_required("work_light", lighting.work_light);
    program.use_uniform_if_required("seconds", pass.seconds);
    program.use_uniform_if_required("exposure", lighting.exposure);
    program.use_uniform_if_required("cut_above", pass.cut_above.unwrap_or_default());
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
    set_vec4_array(program, "lamps", lamps().flat_map(|(_, lamp)| lamp.uniforms()));
    program.use_uniform_if_required("interior_count", interiors().count() as i32);
    set_vec4_array(program, "interiors", interiors().flat_map(interior_uniforms));
}

fn interior_uniforms((_, interior): (usize, &InteriorVolume)) -> [glam::Vec4; 5] {
    let InteriorVolume { from_world, half_size, settings, .. } = interior;
    let rows = Mat4::from(*from_world).transpose();
    let fog = unit_colour(settings.fog).extend(1.0 / settings.visibility.max(0.5));
    [rows.x_axis, rows.y_axis, rows.z_axis, half_size.extend(0.0), fog]
}
