//! Converts between a light compiler's numbers and a `Light`, both ways.
//!
//! In Quake a surface shows its texture times a light's value over 256, and the value falls in a straight line with
//! distance. Here it shows its texture times the square root of the light, which falls in another curve. The two are
//! matched a part of the way out.

use glam::{DVec3, Vec3};
use ridgeline_formats::project::{
    Colour, Environment,
    light::{Flicker, Lamp, Light},
    ranges,
};
use ridgeline_import::map::{Entity, MapSpace, to_level_axes, to_map_axes};

/// The spawnflag of a light that waits for a trigger.
pub(super) const START_OFF: u32 = 1;
/// The value that shows a texture as it is.
const FULL: f32 = 256.0;
/// Quake adds its lights after the square root, so those that overlap are brighter there.
const GAIN: f32 = 1.7;
/// The fraction of its range at which a light is matched.
const MATCHED_AT: f32 = 0.3;
/// The value at which a light that never quite ends is cut off.
const FAINTEST: f32 = 14.0;
/// Units at which an inverse falloff has the light's own value.
const UNIT_DISTANCE: f32 = 128.0;
/// Units. A light with no falloff would otherwise have every surface of the map to bake.
const MAX_REACH: f32 = 2048.0;
const USUAL_WRAP: f32 = 0.5;
const USUAL_CONE: f32 = 40.0;
/// What the sky gives in a map that sets nothing, so that its shadows are not black.
const USUAL_SKYLIGHT: f32 = 50.0;

fn rounded(number: f32, steps: f32) -> f32 {
    (number * steps).round() / steps + 0.0
}

/// From 0 to 1, or from 0 to 255.
pub(super) fn colour_of(entity: &Entity, key: &str) -> Option<Vec3> {
    let colour = entity.vector(key)?.as_vec3().max(Vec3::ZERO);
    (colour.max_element() > 0.0 && colour.is_finite()).then(|| colour / colour.max_element())
}

pub(super) fn bytes(colour: Vec3) -> Colour {
    (colour * 255.0).round().to_array().map(|part| part as u8)
}

fn words([red, green, blue]: Colour) -> String {
    format!("{red} {green} {blue}")
}

/// The colour of sunlight, skylight or ambient light of this value.
pub(super) fn even_light(value: f32, tint: Option<Vec3>) -> Colour {
    bytes(tint.unwrap_or(Vec3::ONE) * (value / 255.0).clamp(0.0, 1.0))
}

/// The value and the tint that `even_light` turns into this colour.
pub(super) fn even_light_keys(entity: Entity, [value, tint]: [&str; 2], colour: Colour) -> Entity {
    entity.with(value, colour.into_iter().max().unwrap_or(0)).with(tint, words(colour))
}

/// Quake's own styles, from 1 to 11.
fn flicker_of(style: f32) -> Flicker {
    match style as i32 {
        1 | 3 | 6 | 7 | 8 => Flicker::Flame,
        2 | 5 | 11 => Flicker::Pulse,
        4 | 9 => Flicker::Strobe,
        10 => Flicker::Faulty,
        _ => Flicker::Steady,
    }
}

fn style_of(flicker: Flicker) -> u8 {
    match flicker {
        Flicker::Steady => 0,
        Flicker::Flame => 1,
        Flicker::Pulse => 2,
        Flicker::Strobe => 4,
        Flicker::Faulty => 10,
    }
}

/// The units that a light reaches before its `wait` divides them, and its value where it is matched.
fn falloff(value: f32, formula: f32) -> (f32, f32) {
    let (reach, at): (f32, fn(f32) -> f32) = match formula as i32 {
        1 => (value / FAINTEST * 0.4, |distance| 1.0 / distance),
        2 => ((value / FAINTEST).sqrt(), |distance| 1.0 / (distance * distance)),
        3 | 4 => (f32::MAX, |_| 1.0),
        5 => ((value / FAINTEST).sqrt() - 1.0, |distance| (distance + 1.0).powi(-2)),
        _ => return (value, value * (1.0 - MATCHED_AT)),
    };
    let reach = reach.clamp(0.1, MAX_REACH / UNIT_DISTANCE);
    (reach * UNIT_DISTANCE, value * at(reach * MATCHED_AT))
}

/// The square root of the brightness that matches each unit of value.
fn scale() -> f32 {
    GAIN / FULL / (1.0 - MATCHED_AT * MATCHED_AT)
}

/// The light of an entity whose `light` key has this value. `world` has the map's defaults.
pub(super) fn light_of(entity: &Entity, world: &Entity, value: f32, is_spot: bool, space: MapSpace) -> Light {
    let (units, matched) = falloff(value, entity.number("delay").unwrap_or(0.0));
    let wait = entity.number_or("wait", 1.0).abs() * world.number_or("_dist", 1.0).abs();
    let slant = [entity, world].into_iter().find_map(|it| it.number("_anglescale").or(it.number("_anglesense")));
    let usual = Light::default();
    let within = |number: f32, range: ranges::Range| number.max(*range.start()).min(*range.end());
    let cone = entity.number("angle").or(entity.number("_cone2").map(|half| half * 2.0)).filter(|it| *it > 0.0);
    let bulb =
        entity.number("_deviance").map(|units| within(rounded(space.metres(units), 100.0), ranges::LIGHT_RADIUS));
    Light {
        brightness: within(rounded((matched * scale()).powi(2), 1000.0), ranges::BRIGHTNESS),
        range: within(rounded(space.metres(units) / wait, 100.0), ranges::LIGHT_RANGE),
        radius: bulb.unwrap_or(usual.radius),
        cone: is_spot.then(|| within(cone.unwrap_or(USUAL_CONE), ranges::LIGHT_CONE)),
        wrap: slant.filter(|it| (0.0..=1.0).contains(it)).map_or(USUAL_WRAP, |it| rounded(1.0 - it, 100.0)),
        flicker: flicker_of(entity.number("style").unwrap_or(0.0)),
        ..usual
    }
}

/// Degrees of yaw and pitch, as `mangle` gives a direction.
fn mangle(direction: Vec3) -> String {
    let DVec3 { x, y, z } = to_map_axes(direction.as_dvec3());
    let [yaw, pitch] = [y.atan2(x), z.atan2(x.hypot(y))].map(|radians| rounded(radians.to_degrees() as f32, 100.0));
    format!("{yaw} {pitch} 0")
}

/// The keys that are imported as this lamp.
pub(super) fn lamp_keys(lamp: &Lamp, space: MapSpace, entity: Entity) -> Entity {
    let (light, units) = (lamp.light, space.units_per_metre as f32);
    let value = rounded(light.brightness.sqrt() / scale() / (1.0 - MATCHED_AT), 100.0).max(1.0);
    let wait = rounded(value / (light.range * units), 10_000.0);
    let mut entity = entity.with("light", value).with("wait", wait).with("_color", words(light.colour));
    if light.wrap != USUAL_WRAP {
        entity = entity.with("_anglescale", rounded(1.0 - light.wrap, 100.0));
    }
    if light.radius != Light::default().radius {
        entity = entity.with("_deviance", rounded(light.radius * units, 100.0));
    }
    if light.flicker != Flicker::Steady {
        entity = entity.with("style", style_of(light.flicker));
    }
    light.cone.into_iter().fold(entity, |it, cone| it.with("angle", cone).with("mangle", mangle(lamp.direction)))
}

/// Sets the sun and the sky's light from the worldspawn's keys, or else from the light that is marked as a sun.
pub(super) fn set_daylight(environment: &mut Environment, world: &Entity, sun: Option<(&Entity, Option<Vec3>)>) {
    let own = sun.map(|(sun, _)| (sun.number_or("light", 300.0), colour_of(sun, "_color")));
    let given = world.number("_sunlight").map(|value| (value, colour_of(world, "_sunlight_color")));
    let is_own = own.is_some_and(|own| given.is_none_or(|given| own.0 > given.0));
    let (value, tint) = if is_own { own } else { given }.unwrap_or_default();
    environment.sunlight = even_light(value, tint);
    let sky_tint = colour_of(world, "_sunlight2_color").or(colour_of(world, "_sunlight_color2"));
    environment.ambient = even_light(world.number("_sunlight2").unwrap_or(USUAL_SKYLIGHT), sky_tint);
    let keyed = ["_sunlight_mangle", "_sun_mangle"].into_iter().find_map(|key| direction_of(world, key));
    let aimed = sun.and_then(|(_, direction)| direction).filter(|_| is_own);
    // It is the way that the light travels.
    let way = aimed.or(keyed).unwrap_or(Vec3::new(0.3, -0.94, -0.17));
    let Vec3 { x: pitch, y: yaw, .. } = rotation_along(-way);
    (environment.sun_yaw, environment.sun_elevation) = (yaw.rem_euclid(360.0), pitch.clamp(5.0, 85.0));
}

/// The keys from which `set_daylight` makes this sun and sky.
pub(super) fn daylight_keys(environment: &Environment, world: Entity) -> Entity {
    let world = even_light_keys(world, ["_sunlight", "_sunlight_color"], environment.sunlight);
    let world = even_light_keys(world, ["_sunlight2", "_sunlight2_color"], environment.ambient);
    world.with("_sunlight_mangle", mangle(-environment.sun_direction()))
}

/// Of a key that holds a yaw and a pitch, in the level's axes.
pub(super) fn direction_of(entity: &Entity, key: &str) -> Option<Vec3> {
    let DVec3 { x: yaw, y: pitch, .. } = entity.vector(key)?.map(f64::to_radians);
    let way = DVec3::new(yaw.cos() * pitch.cos(), yaw.sin() * pitch.cos(), pitch.sin());
    to_level_axes(way).as_vec3().try_normalize()
}

/// The rotation of an object that faces this way.
pub(super) fn rotation_along(way: Vec3) -> Vec3 {
    let level = way.with_y(0.0).length();
    let yaw = if level < 1e-4 { 0.0 } else { (-way.x).atan2(-way.z) };
    Vec3::new(way.y.atan2(level), yaw, 0.0).map(|radians| rounded(radians.to_degrees(), 100.0))
}
