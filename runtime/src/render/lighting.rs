//! One frame's light that is not baked: the sun, the fog, and the nearest interiors and moving lights.

use glam::{Vec3, Vec4};
use ridgeline_formats::{
    bounds::{Aabb, BoundingSphere},
    model::Material,
    project::{Colour, light::LampMode, ranges},
};
use ridgeline_scene::{
    interiors::InteriorVolume,
    light::{SPOT_CORE, linear, sunlight},
    scene_data::SceneData,
};

use super::{
    camera::Frustum,
    frame_view::{FrameView, PointLight},
    lamp_shadows,
    wall_occlusion::WallOcclusion,
};

/// In one frame.
const MAX_LAMPS: usize = u64::BITS as usize;
const MAX_INTERIORS: usize = u8::BITS as usize;
/// On one surface. Must match `common.glsl`.
const MAX_LAMPS_EACH: u32 = 4;
const MAX_INTERIORS_EACH: u32 = 2;
/// A light within so many metres of the eye casts no shadow that could be seen.
const AT_EYE: f32 = 1.2;
const DISTANT_FOG_FACTOR: f32 = 4.0;
/// Metres that the player sees in a pool. In one that glows, it is the least that fog allows.
const LIQUID_VISIBILITY: f32 = 70.0;

/// Colours are linear, except the fog's, which is mixed in last.
pub(super) struct Lighting {
    pub towards_sun: Vec3,
    pub sunlight: Vec3,
    pub ambient: Vec3,
    /// The least light that anything gets.
    pub work_light: f32,
    /// Multiplies all light. The fog's colour has had it already.
    pub exposure: f32,
    pub fog_colour: Vec3,
    pub fog_range: (f32, f32),
    pub water: Option<f32>,
    pub lamps: Vec<LiveLamp>,
    pub interiors: Vec<InteriorVolume>,
}

pub(super) struct LiveLamp {
    pub light: PointLight,
    /// In the map of lamps' shadows.
    pub shadow_row: Option<usize>,
}

impl LiveLamp {
    /// As `lamps` in `common.glsl` has them.
    pub(super) fn uniforms(&self) -> [Vec4; 3] {
        let PointLight { position, colour, brightness, range, cone } = self.light;
        let beam = cone.map_or(Vec4::W, |(direction, degrees)| {
            let [edge, core] = [1.0, SPOT_CORE].map(|part| (degrees.to_radians() * 0.5 * part).cos());
            (-direction).extend(-edge) / (core - edge).max(1e-5)
        });
        let row = self.shadow_row.map_or(-1.0, |row| row as f32);
        [position.extend(range.powi(-2)), (linear(colour) * brightness.max(0.0)).extend(row), beam]
    }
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

    /// Keeps the nearest.
    pub(super) fn limited(mut self) -> Self {
        while self.lamps.count_ones() > MAX_LAMPS_EACH {
            self.lamps ^= 1 << self.lamps.ilog2();
        }
        while self.interiors.count_ones() > MAX_INTERIORS_EACH {
            self.interiors ^= 1 << self.interiors.ilog2();
        }
        self
    }

    pub(super) fn any(self) -> bool {
        self != Self::default()
    }
}

pub(super) fn unit_colour(colour: Colour) -> Vec3 {
    Vec3::from(colour.map(f32::from)) / 255.0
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
            sunlight: sunlight(environment),
            ambient: linear(environment.ambient),
            work_light: if view.has_work_light { 0.5 } else { 0.0 },
            exposure: environment.grade.exposure_factor(),
            fog_colour: (fog_colour * environment.grade.exposure_factor().sqrt()).min(Vec3::ONE),
            fog_range: (fog.0.min(end - 1.0) * fog_scale, end * fog_scale),
            water: environment.water,
            lamps: Vec::new(),
            interiors: Vec::new(),
        }
    }

    /// What the moving lights give a particle, with no shadows.
    pub(super) fn live_light_at(&self, point: Vec3) -> Vec3 {
        let light = |lamp: &LiveLamp| {
            let (to_lamp, range) = (lamp.light.position - point, lamp.light.range);
            let fade = Some(1.0 - to_lamp.length_squared() / (range * range)).filter(|&fade| fade > 0.0)?;
            let [_, colour, beam] = lamp.uniforms();
            Some(
                colour.truncate()
                    * fade
                    * fade
                    * beam.dot(to_lamp.normalize_or_zero().extend(1.0)).clamp(0.0, 1.0)
                    * 0.6,
            )
        };
        self.lamps.iter().filter_map(light).sum()
    }

    pub(super) fn mask_for(&self, bounds: Aabb) -> LightMask {
        let reaches = |&PointLight { position, range, .. }: &PointLight| {
            position.clamp(bounds.min, bounds.max).distance_squared(position) < range * range
        };
        // An interior's fog fades out a little way past its edge.
        let grown = Aabb { min: bounds.min - 0.3, max: bounds.max + 0.3 };
        let lamps = self.lamps.iter().rev().fold(0, |set, lamp| set << 1 | u64::from(reaches(&lamp.light)));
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
        let has_fog = |interior: &InteriorVolume| interior.settings.visibility < *ranges::VISIBILITY.end();
        self.interiors = scene
            .interiors
            .values()
            .filter(|interior| has_fog(interior) && is_seen(interior.sphere))
            .cloned()
            .collect();
        self.interiors.sort_by(|a, b| a.distance(eye).total_cmp(&b.distance(eye)));
        self.interiors.truncate(MAX_INTERIORS);

        // In play, the simulation says where the level's own moving lamps are.
        let placed =
            scene.lamps.values().filter(|it| !view.playing && it.starts_lit && it.lamp.mode == LampMode::Moving);
        let placed = placed.map(|placed| PointLight::of(&placed.lamp, view.seconds));
        let lights = placed.chain(view.lights.iter().copied()).filter(|light| {
            light.range > 0.0 && is_seen(BoundingSphere { centre: light.position, radius: light.range })
        });
        let mut lights = Vec::from_iter(lights);
        let gap = |light: &PointLight| light.position.distance(eye) - light.range;
        lights.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
        let mut rows = (0..lamp_shadows::ROWS).filter(|_| view.quality.shadows);
        let lamp = |light: PointLight| LiveLamp {
            light,
            shadow_row: (light.position.distance(eye) > AT_EYE).then(|| rows.next()).flatten(),
        };
        // With no shadows, one that is behind a wall would shine through it.
        let is_behind_wall =
            |point: Vec3| view.cut_above.is_none() && scene.brushwork.root().blocks(eye, point.move_towards(eye, 0.03));
        let is_kept = |lamp: &LiveLamp| lamp.shadow_row.is_some() || !is_behind_wall(lamp.light.position);
        self.lamps = lights.into_iter().map(lamp).filter(is_kept).take(MAX_LAMPS).collect();
    }
}
