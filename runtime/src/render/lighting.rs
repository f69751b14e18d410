//! One frame's lighting: the sun, the fog, and the nearest interiors and lamps.

use glam::{Vec3, Vec4};
use ridgeline_formats::{
    bounds::{Aabb, BoundingSphere},
    model::Material,
    project::Colour,
};
use ridgeline_scene::{
    interiors::{InteriorVolume, MAX_INTERIORS, lit_interiors},
    scene_data::SceneData,
};

use super::{
    camera::Frustum,
    driver::Driver,
    frame_view::{FrameView, PointLight},
    quality::RenderQuality,
    wall_occlusion::WallOcclusion,
};

/// In one frame.
const MAX_LAMPS: usize = u64::BITS as usize;
/// On one surface. Must match the arrays in `common.glsl`.
const MAX_LAMPS_EACH: u32 = 16;
/// Must match `EACH` in `common.glsl`.
const FEW_LAMPS: u32 = 4;
const DISTANT_FOG_FACTOR: f32 = 4.0;
/// Metres that the player sees in a pool. In one that glows, it is the least that fog allows.
const LIQUID_VISIBILITY: f32 = 70.0;

/// Colours are linear, except the fog's, which is mixed in last.
pub(super) struct Lighting {
    pub towards_sun: Vec3,
    pub sunlight: Vec3,
    pub ambient: Vec3,
    /// Multiplies all light. The fog's colour has had it already.
    pub exposure: f32,
    pub fog_colour: Vec3,
    pub fog_range: (f32, f32),
    pub water: Option<f32>,
    /// Position and inverse squared range, then colour and the mask of interiors that it lights.
    pub lamps: Vec<(Vec4, Vec4)>,
    pub interiors: Vec<InteriorVolume>,
}

/// Which of a frame's lamps and interiors reach an object, a bit for each. Its shader skips the others.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LightMask {
    pub lamps: u64,
    pub interiors: u8,
}

impl LightMask {
    pub(super) fn union(self, other: Self) -> Self {
        Self { lamps: self.lamps | other.lamps, interiors: self.interiors | other.interiors }
    }

    /// Keeps the nearest `lamps` lamps, and half as many interiors.
    pub(super) fn limited(mut self, lamps: u32) -> Self {
        while self.lamps.count_ones() > lamps.min(MAX_LAMPS_EACH) {
            self.lamps ^= 1 << self.lamps.ilog2();
        }
        while self.interiors.count_ones() > lamps / 2 {
            self.interiors ^= 1 << self.interiors.ilog2();
        }
        self
    }

    pub(super) fn any(self) -> bool {
        self != Self::default()
    }
}

/// How a shader goes through its lamps and interiors. A graphics card always takes `Many`, whose loops cost it
/// nothing when there are none.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum LightLoop {
    None,
    /// Unrolled, for `FEW_LAMPS` lamps and half as many interiors.
    Few,
    Many,
}

impl LightLoop {
    pub(super) fn of(lights: LightMask, driver: &Driver) -> Self {
        match lights {
            _ if !driver.is_software || lights != lights.limited(FEW_LAMPS) => Self::Many,
            _ if lights.any() => Self::Few,
            _ => Self::None,
        }
    }

    /// Those that can be needed at this quality.
    pub(super) fn all(quality: &RenderQuality, driver: &Driver) -> Vec<Self> {
        let needed = |&lights: &Self| Self::of(lights.example().limited(quality.max_lamps), driver) == lights;
        [Self::None, Self::Few, Self::Many].into_iter().filter(needed).collect()
    }

    /// Lights that take this loop.
    pub(super) fn example(self) -> LightMask {
        let lamps = match self {
            Self::None => 0,
            Self::Few => 1,
            Self::Many => u64::MAX,
        };
        LightMask { lamps, interiors: 0 }
    }

    pub(super) fn defines(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Few => "#define LOCAL_LIGHTS\n#define FEW_LIGHTS\n",
            Self::Many => "#define LOCAL_LIGHTS\n",
        }
    }
}

pub(super) fn unit_colour(colour: Colour) -> Vec3 {
    Vec3::from(colour.map(f32::from)) / 255.0
}

/// The shaders take a square root to undo this, which is far cheaper than the true sRGB curve.
pub(super) fn linear(colour: Colour) -> Vec3 {
    unit_colour(colour) * unit_colour(colour)
}

pub(super) fn mean_colour(material: &Material) -> Vec3 {
    let pixels = material.textures.first().map_or(&[[255; 4]][..], |image| &image.pixels);
    let probes = pixels.iter().step_by((pixels.len() / 64) | 1).map(|&[r, g, b, _]| unit_colour([r, g, b]));
    Vec3::from_slice(&material.colour) / probes.len() as f32 * probes.sum::<Vec3>()
}

impl Lighting {
    pub(super) fn new(scene: &SceneData, view: &FrameView, fog_colour: Vec3) -> Self {
        let environment = &scene.environment;
        let fog_scale = if view.distant_fog { DISTANT_FOG_FACTOR } else { 1.0 };
        // A view without perspective is a plan, which fog would only hide.
        let fog = view.camera.orthographic.map_or(environment.fog, |half| (f32::MAX, half * 8.0 + 500.0));
        let (fog, fog_colour) = match scene.brushwork.liquid_at(view.camera.position).filter(|_| view.playing) {
            Some(liquid) => ((0.0, if liquid.unlit { 0.0 } else { fog.1.min(LIQUID_VISIBILITY) }), mean_colour(liquid)),
            None => (fog, fog_colour),
        };
        let end = fog.1.clamp(5.0, 20_000.0);
        Self {
            towards_sun: environment.sun_direction(),
            sunlight: linear(environment.sunlight) * 1.25,
            ambient: linear(environment.ambient),
            exposure: environment.grade.exposure_factor(),
            fog_colour: (fog_colour * environment.grade.exposure_factor().sqrt()).min(Vec3::ONE),
            fog_range: (fog.0.min(end - 1.0) * fog_scale, end * fog_scale),
            water: environment.water,
            lamps: Vec::new(),
            interiors: Vec::new(),
        }
    }

    pub(super) fn mask_for(&self, bounds: Aabb) -> LightMask {
        let reaches = |position: Vec4| {
            position.truncate().clamp(bounds.min, bounds.max).distance_squared(position.truncate()) * position.w < 1.0
        };
        // An interior's light fades out a little way past its edge.
        let grown = Aabb { min: bounds.min - 0.3, max: bounds.max + 0.3 };
        let lamps = self.lamps.iter().rev().fold(0, |set, lamp| set << 1 | u64::from(reaches(lamp.0)));
        let interiors =
            self.interiors.iter().rev().fold(0, |set, interior| set << 1 | u8::from(interior.may_intersect(grown)));
        LightMask { lamps, interiors }
    }

    /// Selects the nearest interiors and lamps in view.
    pub(super) fn select_lights(
        &mut self,
        scene: &SceneData,
        view: &FrameView,
        frustum: &Frustum,
        walls: Option<&WallOcclusion>,
    ) {
        let eye = view.camera.position;
        let is_hidden = |centre: Vec3, radius: f32| {
            walls.is_some_and(|walls| walls.occludes(Aabb { min: centre - radius, max: centre + radius }))
        };
        let is_seen = |it: BoundingSphere| frustum.intersects_sphere(it) && !is_hidden(it.centre, it.radius);
        self.interiors = scene.interiors.values().filter(|interior| is_seen(interior.sphere)).cloned().collect();
        self.interiors.sort_by(|a, b| a.distance(eye).total_cmp(&b.distance(eye)));
        self.interiors.truncate(MAX_INTERIORS);

        let reaches_view = |light: &&PointLight| {
            light.range > 0.0 && is_seen(BoundingSphere { centre: light.position, radius: light.range })
        };
        // One that is well behind a wall can only leak through it, and so gives way to the others.
        let gap = |light: &PointLight| {
            light.position.distance(eye) - if is_hidden(light.position, light.range * 0.25) { 0.0 } else { light.range }
        };
        let placed = Vec::from_iter(scene.lights.values().map(|it| PointLight {
            position: it.position,
            colour: it.light.colour,
            brightness: it.light.brightness,
            range: it.light.range,
            cone: None,
        }));
        let lights = placed.iter().chain(&view.lights).filter(reaches_view);
        let mut lights = Vec::from_iter(lights.map(|light| (gap(light), light)));
        lights.sort_by(|a, b| a.0.total_cmp(&b.0));
        let lamp = |(_, light): &(f32, &PointLight)| {
            let interiors = lit_interiors(light.position, &self.interiors, scene.interiors.values());
            let colour = linear(light.colour) * light.brightness.max(0.0);
            (interiors != 0).then(|| (light.position.extend(light.range.powi(-2)), colour.extend(interiors as f32)))
        };
        self.lamps = lights.iter().filter_map(lamp).take(MAX_LAMPS).collect();
    }
}
