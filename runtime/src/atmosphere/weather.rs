//! Rain and snow. They fall down fixed columns round the camera, and one ray finds where each column ends, so nothing
//! leaks past the edge of a roof. A ray is cast only when its column first comes into view.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::project::atmosphere::{Weather, WeatherKind};

use super::{
    field_of_view::FieldOfView,
    open_air::Landing,
    textures::{RING, smoothstep},
};
use crate::{
    effects::Rng,
    render::{Sprite, SpriteFacing},
};

/// Columns along a side of each grid, and the metres between those of each.
const SIDE: i32 = 32;
const SPACINGS: [f32; 3] = [0.36, 0.95, 2.6];
/// Metres a second.
const RAIN_SPEED: f32 = 11.0;
const SNOW_SPEED: f32 = 1.1;
/// Metres that a flake swings to either side.
const SWAY: f32 = 0.2;
const SPLASH_SECONDS: f32 = 0.24;
const SPLASH_DISTANCE: f32 = 14.0;
const RAIN_COLOUR: [u8; 3] = [232, 242, 255];

/// Each grid wraps round, so a column keeps its place for as long as it is near.
#[derive(Clone, Default)]
pub(super) struct Columns(Vec<Option<(IVec2, Option<Landing>)>>);

/// One grid in one frame.
struct Fall<'a> {
    weather: &'a Weather,
    sight: &'a FieldOfView,
    seconds: f32,
    /// Metres to the grid's edge, which is also how high the drops are drawn.
    radius: f32,
}

impl Columns {
    /// `ground_below` gives the first thing that is met from above, at an X and a Z.
    pub(super) fn draw(
        &mut self,
        sprites: &mut Vec<Sprite>,
        weather: &Weather,
        sight: &FieldOfView,
        seconds: f32,
        ground_below: &mut dyn FnMut(Vec2) -> Option<Landing>,
    ) {
        self.0.resize(SPACINGS.len() * (SIDE * SIDE) as usize, None);
        for (grid, spacing) in self.0.chunks_mut((SIDE * SIDE) as usize).zip(SPACINGS) {
            let fall = Fall { weather, sight, seconds, radius: spacing * (SIDE / 2 - 1) as f32 };
            let corner = (sight.eye.xz() / spacing).floor().as_ivec2() - SIDE / 2;
            for (index, known) in (0..).zip(grid) {
                let cell = corner + (IVec2::new(index % SIDE, index / SIDE) - corner).rem_euclid(IVec2::splat(SIDE));
                let mut rng = Rng::seeded([cell.x, cell.y, spacing.to_bits() as i32]);
                let at = (cell.as_vec2() + Vec2::new(rng.between(0.0, 1.0), rng.between(0.0, 1.0))) * spacing;
                if at.distance(sight.eye.xz()) > fall.radius {
                    continue;
                }
                let sway = Vec2::from_angle(rng.angle()) * SWAY;
                let mut cast = || match weather.kind {
                    WeatherKind::Rain => ground_below(at),
                    WeatherKind::Snow => higher(ground_below(at - sway), ground_below(at + sway)),
                };
                known.take_if(|(other, _)| *other != cell);
                fall.column(sprites, at, sway, rng, &mut || known.get_or_insert_with(|| (cell, cast())).1);
            }
        }
    }
}

fn higher(a: Option<Landing>, b: Option<Landing>) -> Option<Landing> {
    if a.map(|it| it.point.y) > b.map(|it| it.point.y) { a } else { b }
}

impl Fall<'_> {
    fn column(
        &self,
        sprites: &mut Vec<Sprite>,
        at: Vec2,
        sway: Vec2,
        mut rng: Rng,
        landing: &mut dyn FnMut() -> Option<Landing>,
    ) {
        let (eye, is_rain) = (self.sight.eye, self.weather.kind == WeatherKind::Rain);
        // Drops are numbered upwards, this many metres apart.
        let gap = self.radius * if is_rain { 0.42 } else { 0.3 };
        let speed = if is_rain { RAIN_SPEED } else { SNOW_SPEED } * rng.between(0.85, 1.15);
        let fallen = self.seconds * speed + rng.between(0.0, gap);
        let seed = rng.between(0.0, 1e6) as i32;
        let is_there = |drop: i32| Rng::seeded([seed, drop, 0]).between(0.0, 1.0) < self.weather.amount;
        let [lowest, highest] = [-self.radius, self.radius].map(|above| ((eye.y + above + fallen) / gap) as i32);
        for drop in lowest..=highest {
            let mut centre = Vec3::new(at.x, drop as f32 * gap - fallen, at.y);
            let distance = centre.distance(eye);
            let opacity = smoothstep(3.0 - 3.0 * distance / self.radius) * smoothstep(distance - 0.4);
            if opacity < 0.05 || !self.sight.sees(centre, 0.5) || !is_there(drop) {
                continue;
            }
            // None is thinner than a pixel, or it would sparkle.
            let (size, half_length, facing, colour, opacity) = if is_rain {
                let half_length = 0.24 + distance * 0.014;
                let facing = SpriteFacing::Streak { half_length: Vec3::Y * half_length };
                (0.009 + distance * 0.0022, half_length, facing, RAIN_COLOUR, opacity * 0.72)
            } else {
                let swung = sway * (centre.y * 0.3 * TAU + drop as f32).sin();
                centre += Vec3::new(swung.x, 0.0, swung.y);
                let size = (0.035 + distance * 0.005) * (0.75 + 0.25 * ((seed + drop) & 3) as f32);
                (size, size * 0.5, SpriteFacing::Camera { radians: 0.0 }, [255; 3], opacity)
            };
            if landing().is_none_or(|it| centre.y - half_length > it.point.y) {
                sprites.push(sprite(centre, size, facing, colour, opacity));
            }
        }
        let is_splash_near = self.radius < SPLASH_DISTANCE * 1.2 && (at - eye.xz()).dot(self.sight.forward.xz()) > -1.5;
        if is_rain
            && is_splash_near
            && let Some(Landing { point, normal }) = landing()
        {
            let landed = (point.y + fallen) / gap;
            let age = (landed - landed.floor()) * gap / speed / SPLASH_SECONDS;
            let opacity = (1.0 - age) * smoothstep(3.0 - 3.0 * point.distance(eye) / SPLASH_DISTANCE);
            if opacity > 0.05 && is_there(landed.floor() as i32) && self.sight.sees(point, 0.2) {
                let ripple = SpriteFacing::Surface { normal, radians: 0.0 };
                let ripple = sprite(point + normal * 0.015, 0.04 + 0.15 * age, ripple, RAIN_COLOUR, opacity * 0.7);
                let rebound = point + Vec3::Y * (0.02 + 0.4 * age * (1.0 - age));
                let rebound = sprite(rebound, 0.03, SpriteFacing::Camera { radians: 0.0 }, RAIN_COLOUR, opacity);
                sprites.extend([Sprite { texture: Some(RING.clone()), ..ripple }, rebound]);
            }
        }
    }
}

fn sprite(centre: Vec3, size: f32, facing: SpriteFacing, [red, green, blue]: [u8; 3], opacity: f32) -> Sprite {
    let colour = [red, green, blue, (opacity * 255.0) as u8];
    Sprite { texture: None, centre, size, facing, colour, additive: false, is_lit: true }
}
