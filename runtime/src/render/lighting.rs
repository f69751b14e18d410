//! The sun, its shadow map, the haze and the nearest lamps of one frame.

use glam::{Mat4, Vec3, Vec4};
use ridgeline_formats::{bounds::Sphere, project::Colour};

use super::{
    camera::Frustum,
    scene::Scene,
    view::{PointLight, View},
};

/// Must match the arrays in `light.glsl`.
pub(super) const MAX_LAMPS: usize = 8;
pub(super) const SHADOW_MAP_SIZE: u32 = 2048;
/// Half the width of the shadowed ground for a camera at head height.
const SHADOW_REACH: f32 = 56.0;
const CLEAR_AIR_FACTOR: f32 = 4.0;

/// Colours are linear, except the haze, which is mixed in last.
pub(super) struct Lighting {
    pub towards_sun: Vec3,
    pub sunlight: Vec3,
    pub ambient: Vec3,
    pub haze: Vec3,
    pub fog: (f32, f32),
    pub water: Option<f32>,
    /// Position and inverse squared range, then colour.
    pub lamps: Vec<(Vec4, Vec3)>,
}

pub(super) fn unit_colour(colour: Colour) -> Vec3 {
    Vec3::from(colour.map(f32::from)) / 255.0
}

/// The shaders take a square root to undo this, which is far cheaper than the true sRGB curve.
fn linear(colour: Colour) -> Vec3 {
    unit_colour(colour) * unit_colour(colour)
}

impl Lighting {
    pub(super) fn new(scene: &Scene, view: &View, haze: Vec3) -> Self {
        let environment = &scene.environment;
        let clearness = if view.clear_air { CLEAR_AIR_FACTOR } else { 1.0 };
        let end = environment.fog.1.clamp(5.0, 20_000.0);
        Self {
            towards_sun: environment.towards_sun(),
            sunlight: linear(environment.sunlight) * 1.25,
            ambient: linear(environment.ambient),
            haze,
            fog: (environment.fog.0.min(end - 1.0) * clearness, end * clearness),
            water: environment.water,
            lamps: Vec::new(),
        }
    }

    pub(super) fn choose_lamps(&mut self, scene: &Scene, view: &View, frustum: &Frustum) {
        let reaches_view = |light: &&PointLight| {
            light.range > 0.0 && frustum.sees_sphere(Sphere { centre: light.position, radius: light.range })
        };
        let mut lights: Vec<&PointLight> = scene.lights.values().chain(&view.lights).filter(reaches_view).collect();
        let gap = |light: &PointLight| light.position.distance(view.camera.position) - light.range;
        lights.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        let lamp = |light: &&PointLight| {
            (light.position.extend(light.range.powi(-2)), linear(light.colour) * light.brightness.max(0.0))
        };
        self.lamps = lights.iter().take(MAX_LAMPS).map(lamp).collect();
    }
}

/// The sun's view of the ground in front of the camera.
pub(super) struct ShadowLens {
    pub clip_from_world: Mat4,
    /// Metres that one texel covers.
    pub texel: f32,
}

impl ShadowLens {
    pub(super) fn new(view: &View, altitude: f32, towards_sun: Vec3) -> Self {
        // Both the reach and the centre move in steps, so that shadow edges don't crawl.
        let reach = SHADOW_REACH * (altitude / 25.0).max(1.0).log2().ceil().min(4.0).exp2();
        let texel = 2.0 * reach / SHADOW_MAP_SIZE as f32;
        let right = Vec3::Y.cross(towards_sun).normalize_or(Vec3::X);
        let sun_from_world = glam::Mat3::from_cols(right, towards_sun.cross(right), towards_sun).transpose();
        let centre = sun_from_world * (view.camera.position + view.camera.forward() * reach * 0.7);
        let centre = (centre / texel).round() * texel;
        let squeeze = Mat4::from_scale(Vec3::new(1.0, 1.0, -0.25) / reach);
        Self { clip_from_world: squeeze * Mat4::from_translation(-centre) * Mat4::from_mat3(sun_from_world), texel }
    }
}
