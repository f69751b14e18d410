//! Lights, and the worldspawn's title, sun and fog.
//!
//! A Quake map is lit by hundreds of baked lamps. Only the nearest few shine here, so the ambient light is raised to
//! stand in for the rest.

use glam::Vec3;
use ridgeline_formats::{
    AssetPath,
    project::{
        Colour,
        object::{Billboard, BillboardMode, Light, Object, ObjectKind},
    },
};
use ridgeline_import::map::{Entity, MapSpace};

use super::{Converter, plain_text};
use crate::maps::table::Role;

const AMBIENT: Colour = [208, 204, 198];
/// Of a light of Quake's usual 300.
const USUAL_BRIGHTNESS: f32 = 1.5;
/// Metres. Lights cast no shadows, so one that reached further would show through walls.
const MAX_RANGE: f32 = 14.0;

/// From 0 to 1, or from 0 to 255.
fn colour_of(entity: &Entity, key: &str) -> Option<Vec3> {
    let colour = entity.vector(key)?.as_vec3().max(Vec3::ZERO);
    (colour.max_element() > 0.0).then(|| colour / colour.max_element())
}

fn bytes(colour: Vec3) -> Colour {
    (colour * 255.0).round().to_array().map(|part| part as u8)
}

/// The keys that are imported as this light.
pub(in crate::maps) fn light_keys(light: &Light, space: MapSpace, entity: Entity) -> Entity {
    let (value, [red, green, blue]) = (((light.brightness / USUAL_BRIGHTNESS).powi(2) * 300.0).round(), light.colour);
    let wait = (space.metres(value) / light.range * 1000.0).round() / 1000.0;
    entity.with("light", value).with("wait", wait).with("_color", format!("{red} {green} {blue}"))
}

impl Converter<'_, '_> {
    pub(super) fn add_light(&mut self, at: usize, usual: f32, colour: Colour, flame: &Option<AssetPath>) {
        let node = &self.nodes[at];
        let entity = node.entity;
        // Half-Life gives a colour and a brightness in one key.
        let value = entity.numbers("_light").get(3).copied().unwrap_or(entity.number_or("light", usual));
        // These are patterns for a compiler to copy, or they darken, and are no lamps themselves.
        if value <= 0.0 || entity.get("_surface").is_some() || is_sun(entity) {
            return;
        }
        let units = match entity.number("delay").unwrap_or(0.0) as i32 {
            1 => value * 2.0,
            2 | 5 => (value / 30.0).sqrt() * 128.0,
            _ => value,
        };
        let light = Light {
            colour: colour_of(entity, "_color").or(colour_of(entity, "_light")).map_or(colour, bytes),
            brightness: ((value / 300.0).sqrt().min(2.0) * USUAL_BRIGHTNESS * 100.0).round() / 100.0,
            range: (self.space.metres(units) / entity.number_or("wait", 1.0).abs()).clamp(1.0, MAX_RANGE),
            ..Light::default()
        };
        let id = self.add(at, "", Object::new(ObjectKind::Light(light), node.origin));
        self.change(id, |object| object.not_on.clear());
        if let Some(texture) = flame.clone().filter(|flame| self.has_file(flame)) {
            let flame = ObjectKind::Billboard(Billboard { texture, mode: BillboardMode::Upright });
            let flame = Object { scale: Vec3::new(0.4, 0.6, 0.4), ..Object::new(flame, node.origin - Vec3::Y * 0.2) };
            let id = self.add(at, "flame", flame);
            self.change(id, |object| object.not_on.clear());
        }
    }

    pub(super) fn set_environment(&mut self, world: &Entity) {
        let own_sky = world.get("_ridgeline_sky").map(AssetPath::from).filter(|sky| self.has_file(sky));
        let sky = own_sky.or_else(|| self.context.textures.sky());
        let lamps = || self.nodes.iter().filter(|node| matches!(node.role, Role::Light { .. })).map(|it| it.entity);
        let level = &mut self.draft.level;
        level.title = world.get("message").map_or(self.context.report.level.clone(), plain_text);
        let environment = &mut level.environment;
        (environment.sky, environment.movement) = (sky, self.context.table.movement);
        if let Some(density) = world.number("fog").or(world.number("_fog")).filter(|density| *density > 0.0) {
            let visibility = (self.space.metres(128.0) / density).clamp(20.0, 1000.0).round();
            environment.fog = (visibility * 0.1, visibility * 1.5);
        }
        // With no lights, a map is fully bright in Quake, and has the usual daylight here.
        if lamps().next().is_none() && world.number("_sunlight").is_none() {
            return;
        }
        let sun = lamps().find(|entity| is_sun(entity));
        let strength = world.number("_sunlight").or(sun.map(|sun| sun.number_or("light", 300.0))).unwrap_or(0.0);
        let tint = colour_of(world, "_sunlight_color").or(sun.and_then(|sun| colour_of(sun, "_color")));
        let dome = world.number("_sunlight2").unwrap_or(0.0);
        let strength =
            if environment.sky.is_some() { ((strength + dome) / 400.0).clamp(0.0, 0.85).sqrt() } else { 0.0 };
        (environment.ambient, environment.sunlight) = (AMBIENT, bytes(tint.unwrap_or(Vec3::ONE) * strength * 0.85));
        // It gives the way that the light travels.
        let mangle = ["_sunlight_mangle", "_sun_mangle"].into_iter().find_map(|key| world.vector(key));
        let mangle =
            mangle.or(sun.and_then(|sun| sun.vector("mangle"))).map_or(Vec3::new(30.0, -70.0, 0.0), |it| it.as_vec3());
        (environment.sun_yaw, environment.sun_elevation) =
            ((mangle.x + 90.0).rem_euclid(360.0), (-mangle.y).clamp(5.0, 85.0));
    }
}

fn is_sun(entity: &Entity) -> bool {
    entity.number("_sun").is_some_and(|it| it != 0.0) || entity.classname() == "light_environment"
}
