//! Spawns the particles, decals, lights and camera shake for each simulation event.

use std::{collections::VecDeque, sync::Arc};

use glam::Vec3;
use ridgeline_formats::{assets::Assets, images::Image, project::definitions};
use ridgeline_sim::{Combatant, Event, ImpactSurface, State, World, view::ProjectileView};

use super::{
    beams::Beams,
    characters::draw_character,
    glow::{faded_near, glow},
    particle::{Particle, ParticleShape, Rng},
};
use crate::render::{FrameView, PointLight, Sprite};

const MAX_PARTICLES: usize = 900;
const MAX_DECALS: usize = 96;
const FLASH_SECONDS: f32 = 0.055;
const TRACER_SPEED: f32 = 170.0;
const FIRE_COLOUR: [u8; 3] = [255, 170, 80];

type EffectTexture = Option<Arc<Image>>;

#[derive(Default)]
pub(crate) struct ParticleEffects {
    flash: EffectTexture,
    fireball: EffectTexture,
    smoke: EffectTexture,
    spark: EffectTexture,
    debris: EffectTexture,
    scorch: EffectTexture,
    bullet_hole: EffectTexture,
    splash: EffectTexture,
    particles: VecDeque<Particle>,
    decals: VecDeque<Particle>,
    pub(crate) beams: Beams,
    /// Each with the brightness that it loses in a second.
    lights: Vec<(PointLight, f32)>,
    /// The seconds left of the player's muzzle flash, and its angle.
    player_flash: (f32, f32),
    /// From 0 to 1: how hard the camera shakes.
    pub(crate) shake: f32,
    rng: Rng,
}

impl ParticleEffects {
    pub(crate) fn new(textures: &definitions::EffectTextures, assets: &Assets) -> Self {
        let load = |path: &Option<_>| assets.texture(path.as_ref()?).ok();
        Self {
            flash: load(&textures.flash),
            fireball: load(&textures.fireball),
            smoke: load(&textures.smoke),
            spark: load(&textures.spark),
            debris: load(&textures.debris),
            scorch: load(&textures.scorch),
            bullet_hole: load(&textures.bullet_hole),
            splash: load(&textures.splash),
            ..Self::default()
        }
    }

    /// Call before the frame's ticks, so that the briefest flash is drawn once however slow the frame.
    pub(crate) fn update(&mut self, seconds: f32) {
        self.particles.retain_mut(|particle| particle.update(seconds));
        self.decals.retain_mut(|decal| decal.update(seconds));
        self.lights.iter_mut().for_each(|(light, fading)| light.brightness -= *fading * seconds);
        self.lights.retain(|(light, _)| light.brightness > 0.0);
        self.beams.update(seconds);
        self.player_flash.0 -= seconds;
        self.shake = (self.shake - seconds * 1.8).max(0.0);
    }

    /// `own_muzzle` is where the player's gun appears to end.
    pub(crate) fn on_event(&mut self, event: &Event, eye: Vec3, own_muzzle: Vec3) {
        match *event {
            Event::Fired { by: Combatant::Player, direction, .. } => {
                self.player_flash = (FLASH_SECONDS, self.rng.angle());
                self.add_light(own_muzzle + direction * 0.3, 0.9, 6.0, FLASH_SECONDS * 1.5);
            }
            Event::Fired { muzzle, direction, .. } => self.muzzle_flash(muzzle, direction),
            Event::Tracer { by, from, to } => self.tracer(if by == Combatant::Player { own_muzzle } else { from }, to),
            Event::Impact { position, normal, surface } => self.impact(position, normal, surface),
            Event::Explosion { position, radius, scorch } => {
                let radius = radius.clamp(0.5, 40.0);
                self.explosion(position, scorch.map_or(Vec3::ZERO, |(_, normal)| normal), radius);
                self.shake = self.shake.max(1.0 - eye.distance(position) / (radius * 6.0));
                if let Some((position, normal)) = scorch {
                    self.add_decal(self.scorch.clone(), position, normal, (radius * 0.6).min(4.0), 60.0);
                }
            }
            Event::Broke { position, radius, .. } => {
                let radius = radius.clamp(0.2, 4.0);
                self.add_debris(16, position, Vec3::Y * 0.8, 4.5, radius * 0.35, [215, 170, 120]);
                self.add_smoke(5, position, Vec3::ZERO, radius * 2.2, [215, 200, 175, 150], 1.0);
            }
            // A script may move something a little way on every tick.
            Event::Teleported { who, from, to, .. } if from.distance(to) > 2.0 => {
                // The player's arrival tints the screen instead.
                [from].into_iter().chain((who != Combatant::Player).then_some(to)).for_each(|feet| self.teleport(feet));
            }
            Event::Splash { position } => self.splash(position),
            Event::Hurt { damage, .. } => self.shake = self.shake.max((0.25 + damage / 80.0).min(0.7)),
            _ => {}
        }
    }

    fn add(&mut self, particle: Particle) {
        if self.particles.len() >= MAX_PARTICLES {
            self.particles.pop_front();
        }
        self.particles.push_back(particle);
    }

    fn add_light(&mut self, position: Vec3, brightness: f32, range: f32, lifetime: f32) {
        self.lights
            .push((PointLight { position, colour: FIRE_COLOUR, brightness, range, cone: None }, brightness / lifetime));
    }

    fn add_flash(&mut self, position: Vec3, size: f32, lifetime: f32) {
        let (texture, radians) = (self.flash.clone(), self.rng.angle());
        let colour = [[255, 235, 190, 255], [255, 170, 80, 0]];
        let flash = Particle::new(lifetime, [size, size * 1.2], colour);
        self.add(Particle { texture, additive: true, position, radians, ..flash });
    }

    fn muzzle_flash(&mut self, muzzle: Vec3, direction: Vec3) {
        self.add_flash(muzzle + direction * 0.1, 0.75, FLASH_SECONDS * 1.4);
        self.add_light(muzzle, 1.2, 5.0, FLASH_SECONDS * 1.5);
        self.add_smoke(1, muzzle, direction, 0.5, [240, 240, 240, 70], 0.5);
    }

    fn tracer(&mut self, from: Vec3, to: Vec3) {
        let (direction, distance) = (to - from).normalize_and_length();
        let length = (distance * 0.6).min(7.0);
        self.add(Particle {
            shape: ParticleShape::Streak(length / TRACER_SPEED),
            additive: true,
            position: from + direction * length * 0.55,
            velocity: direction * TRACER_SPEED,
            lifetime: ((distance - length) / TRACER_SPEED).max(0.001),
            size: [0.035, 0.09],
            colour: [[255, 225, 150, 255], [255, 190, 110, 200]],
            ..Default::default()
        });
    }

    fn impact(&mut self, position: Vec3, normal: Vec3, surface: ImpactSurface) {
        let outside = position + normal * 0.08;
        match surface {
            ImpactSurface::Flesh => {
                self.add_debris(6, outside, normal * 0.6, 2.6, 0.07, [200, 30, 24]);
                self.add_smoke(2, outside, normal * 0.6, 0.6, [220, 40, 30, 200], 0.35);
            }
            ImpactSurface::Ground => {
                self.add_debris(5, outside, normal * 1.4, 2.6, 0.07, [170, 140, 105]);
                self.add_smoke(2, outside, normal * 1.5, 0.85, [240, 216, 176, 150], 0.7);
            }
            _ => {
                self.add_flash(outside, 0.3, FLASH_SECONDS);
                self.add_sparks(7, outside, normal, 5.0);
                self.add_smoke(1, outside, normal * 0.8, 0.6, [235, 232, 225, 140], 0.6);
            }
        }
        if matches!(surface, ImpactSurface::Ground | ImpactSurface::Prop) {
            self.add_decal(self.bullet_hole.clone(), position, normal, 0.16, 30.0);
        }
    }

    /// `outward` leads away from the surface that it burst on.
    fn explosion(&mut self, origin: Vec3, outward: Vec3, radius: f32) {
        let centre = origin + outward * radius * 0.12;
        for _ in 0..7 {
            let direction = self.rng.direction() + Vec3::Y * 0.6 + outward * 0.3;
            let smoke = Particle {
                position: centre + direction * radius * 0.14,
                velocity: direction * radius * 0.5,
                age: -self.rng.between(0.12, 0.3),
                lifetime: self.rng.between(1.3, 2.2),
                gravity: -2.2,
                size: [radius * 0.35, radius * 0.85],
                ..self.smoke_particle([104, 94, 88, 200])
            };
            self.add(smoke);
        }
        for ball in 0..9 {
            let direction = self.rng.direction() + Vec3::Y * 0.35 + outward * 0.6;
            let fire = Particle {
                texture: self.fireball.clone(),
                // A mix of alpha-blended and additive, so that fire shows against both sky and shade.
                additive: ball >= 7,
                is_lit: false,
                position: centre + direction * radius * 0.1,
                velocity: direction * radius * 1.1,
                drag: 5.0,
                lifetime: self.rng.between(0.45, 0.75),
                size: [radius * 0.36, radius * 0.72],
                colour: [if self.fireball.is_some() { [255; 4] } else { [255, 200, 90, 255] }, [210, 110, 70, 0]],
                ..self.smoke_particle([0; 4])
            };
            self.add(fire);
        }
        self.add_flash(centre, radius * 1.3, 0.12);
        self.add_sparks(24, centre, Vec3::Y * 0.5 + outward * 0.5, 9.0 + radius);
        self.add_debris(12, centre, Vec3::Y + outward * 0.5, 6.0 + radius * 0.5, 0.26, [130, 112, 96]);
        self.add_light(centre + Vec3::Y * 0.6, 3.0, radius * 2.4, 0.45);
    }

    fn teleport(&mut self, feet: Vec3) {
        let colour = [[200, 235, 255, 255], [70, 150, 255, 0]];
        let centre = feet + Vec3::Y * 0.9;
        self.add(Particle { position: centre, ..Particle::new(0.35, [2.6, 1.2], colour) });
        for _ in 0..24 {
            let outward = self.rng.direction() * Vec3::new(0.6, 0.9, 0.6);
            let mote = Particle::new(self.rng.between(0.4, 0.8), [0.07, 0.03], colour);
            let (position, velocity) = (centre + outward, outward + Vec3::Y * 2.0);
            self.add(Particle { shape: ParticleShape::Streak(0.15), additive: true, position, velocity, ..mote });
        }
        self.lights.push((
            PointLight { position: centre, colour: [110, 190, 255], brightness: 2.0, range: 6.0, cone: None },
            5.0,
        ));
    }

    fn splash(&mut self, position: Vec3) {
        let colour = [[230, 242, 255, 220], [230, 242, 255, 0]];
        let water = |size| Particle { position, is_lit: true, ..Particle::new(0.6, size, colour) };
        self.add(Particle { texture: self.splash.clone(), velocity: Vec3::Y * 2.6, gravity: 7.0, ..water([0.4, 1.3]) });
        let ripple = Particle { shape: ParticleShape::Flat(Vec3::Y), ..water([0.4, 2.0]) };
        self.add(Particle { position: position + Vec3::Y * 0.03, ..ripple });
        for _ in 0..8 {
            let velocity = self.rng.direction() * 1.4 + Vec3::Y * 3.5;
            self.add(Particle { velocity, gravity: 12.0, ..water([0.09; 2]) });
        }
    }

    fn smoke_particle(&mut self, colour: [u8; 4]) -> Particle {
        let [red, green, blue, _] = colour;
        let (radians, spin) = (self.rng.angle(), self.rng.between(-0.7, 0.7));
        let colour = [colour, [red, green, blue, 0]];
        let texture = self.smoke.clone();
        Particle { texture, is_lit: true, drag: 2.5, gravity: -0.6, radians, spin, colour, ..Default::default() }
    }

    fn add_smoke(&mut self, count: usize, position: Vec3, drift: Vec3, size: f32, colour: [u8; 4], lifetime: f32) {
        for _ in 0..count {
            let velocity = drift + self.rng.direction() * size * 0.7;
            let lifetime = lifetime * self.rng.between(0.7, 1.2);
            let smoke = self.smoke_particle(colour);
            self.add(Particle { position, velocity, lifetime, size: [size * 0.35, size], ..smoke });
        }
    }

    /// Something small, thrown out mostly towards `bias`, and already a little way along.
    fn thrown_particle(&mut self, from: Vec3, bias: Vec3, speed: f32) -> Particle {
        let velocity = (self.rng.direction() + bias) * speed * self.rng.between(0.4, 1.0);
        Particle { position: from + velocity * 0.02, velocity, gravity: 14.0, drag: 0.8, ..Default::default() }
    }

    fn add_sparks(&mut self, count: usize, from: Vec3, bias: Vec3, speed: f32) {
        for _ in 0..count {
            let spark = Particle {
                texture: self.spark.clone(),
                shape: ParticleShape::Streak(0.045),
                additive: true,
                lifetime: self.rng.between(0.04, 0.08) * speed,
                size: [0.012 * speed, 0.006 * speed],
                colour: [[255, 235, 170, 255], [255, 110, 30, 0]],
                ..self.thrown_particle(from, bias, speed)
            };
            self.add(spark);
        }
    }

    fn add_debris(&mut self, count: usize, from: Vec3, bias: Vec3, speed: f32, size: f32, [red, green, blue]: [u8; 3]) {
        for _ in 0..count {
            let debris = Particle {
                texture: self.debris.clone(),
                is_lit: true,
                radians: self.rng.angle(),
                spin: self.rng.between(-12.0, 12.0),
                lifetime: self.rng.between(0.14, 0.22) * speed,
                size: [size * self.rng.between(0.5, 1.2); 2],
                colour: [[red, green, blue, 255], [red, green, blue, 120]],
                ..self.thrown_particle(from, bias, speed)
            };
            self.add(debris);
        }
    }

    fn add_decal(&mut self, texture: EffectTexture, on: Vec3, normal: Vec3, size: f32, lifetime: f32) {
        if self.decals.len() >= MAX_DECALS {
            self.decals.pop_front();
        }
        let grey = if texture.is_some() { 255 } else { 12 };
        let (position, radians) = (on + normal * (0.01 + size * 0.02), self.rng.angle());
        let colour = [[grey, grey, grey, 240], [grey, grey, grey, 0]];
        let shape = ParticleShape::Flat(normal);
        let decal = Particle::new(lifetime, [size; 2], colour);
        self.decals.push_back(Particle { texture, is_lit: true, shape, position, radians, ..decal });
    }

    /// Call on each tick for each projectile.
    pub(crate) fn add_trail(&mut self, projectile: &ProjectileView, eye: Vec3) {
        // Smoke at the muzzle would hide the target.
        if projectile.kind.trail && projectile.position.distance(eye) > 2.5 {
            let tail = projectile.position - projectile.velocity.normalize_or_zero() * 0.5;
            self.add_smoke(1, tail, Vec3::ZERO, 0.8, [255, 252, 248, 130], 0.9);
        }
    }

    pub(crate) fn draw<'a>(&self, view: &mut FrameView, projectiles: impl Iterator<Item = ProjectileView<'a>>) {
        let eye = view.camera.position;
        view.sprites.extend(self.decals.iter().chain(&self.particles).filter_map(|particle| particle.sprite(eye)));
        view.lights.extend(self.lights.iter().map(|&(light, _)| light));
        for projectile in projectiles {
            let Some(colour @ [red, green, blue]) = projectile.kind.glow else { continue };
            let centre = projectile.position - projectile.velocity.normalize_or_zero() * 0.25;
            let glows = [glow(centre, 0.9, [red, green, blue, 220], 0.0), glow(centre, 0.35, [255; 4], 0.0)];
            view.sprites.extend(glows.map(|sprite| faded_near(sprite, eye)));
            view.lights.push(PointLight { position: centre, colour, brightness: 1.4, range: 6.0, cone: None });
        }
    }

    pub(crate) fn draw_characters(&self, view: &mut FrameView, world: &World, state: &State, blend: f32) {
        // The actors begin with the characters, in the same order.
        for (character, actor) in state.characters(world).zip(state.actors(world, blend)) {
            let has_effects = character.burning || character.slowed || !character.kind.weak_points.is_empty();
            if has_effects
                && character.health > 0.0
                && let Some(size) = state.character_size(character.id)
            {
                draw_character(view, &character, &actor.transform, size, self.fireball.as_ref());
            }
        }
    }

    /// The player's muzzle flash, for a muzzle in camera space.
    pub(crate) fn player_flash(&self, muzzle: Vec3) -> Vec<Sprite> {
        let (left, radians) = self.player_flash;
        if left <= 0.0 {
            return Vec::new();
        }
        let size = muzzle.length() * (0.23 + 0.04 * radians.sin());
        // A flash that only added light would be lost against a bright day.
        let flame = Sprite { additive: false, ..glow(muzzle, size, [255, 244, 214, 240], radians) };
        vec![glow(muzzle, size * 1.4, [255, 120, 60, 90], radians), Sprite { texture: self.flash.clone(), ..flame }]
    }
}

/// What gathers at a muzzle in camera space while a shot is charged, from 0 to 1.
pub(crate) fn charge_glow(muzzle: Vec3, charge: f32) -> [Sprite; 2] {
    let size = muzzle.length() * (0.04 + 0.14 * charge);
    [
        Sprite { additive: false, ..glow(muzzle, size, [110, 200, 255, 200], 0.0) },
        glow(muzzle, size * 0.55, [255; 4], 0.0),
    ]
}
