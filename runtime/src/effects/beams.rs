//! Weapons' beams, and the lines that scripts draw.

use glam::Vec3;
use ridgeline_formats::project::definitions::Beam;
use ridgeline_sim::Combatant;

use super::glow::{glow, line, with_opacity};
use crate::render::FrameView;

const MAX_BEAMS: usize = 128;
/// One that is renewed on each tick never begins to fade.
const STEADY_SECONDS: f32 = 0.05;
const FADE_SECONDS: f32 = 0.15;
/// A script's line that starts in the player's body would be seen end on or not at all, so it is drawn from the weapon.
/// These are the metres round the eye, and below it.
const BODY: (f32, f32) = (0.6, 1.2);
/// Metres that an end may have moved for a script's line to count as the same one.
const SAME_END: f32 = 2.0;

struct DrawnBeam {
    by: Option<Combatant>,
    ends: [Vec3; 2],
    style: Beam,
    is_held: bool,
    tick: u32,
    age: f32,
}

#[derive(Default)]
pub(crate) struct Beams(Vec<DrawnBeam>);

impl Beams {
    pub(crate) fn update(&mut self, seconds: f32) {
        self.0.retain_mut(|beam| {
            beam.age += seconds;
            beam.age < STEADY_SECONDS + FADE_SECONDS
        });
    }

    /// It replaces the same beam of an earlier tick, so that a moving one leaves no copies behind.
    pub(crate) fn add(&mut self, by: Option<Combatant>, ends: [Vec3; 2], style: Beam, tick: u32, eye: Vec3) {
        let is_near = |old: &DrawnBeam| (0..2).any(|end| old.ends[end].distance(ends[end]) < SAME_END);
        self.0.retain(|old| old.tick == tick || old.by != by || old.style != style || !is_near(old));
        if self.0.len() >= MAX_BEAMS {
            self.0.remove(0);
        }
        let is_in_body = ends[0].distance(eye.with_y(ends[0].y.clamp(eye.y - BODY.1, eye.y))) < BODY.0;
        let is_held = by.map_or(is_in_body, |by| by == Combatant::Player);
        self.0.push(DrawnBeam { by, ends, style, is_held, tick, age: 0.0 });
    }

    /// `own_muzzle` is where the player's gun appears to end in this frame.
    pub(crate) fn draw(&self, view: &mut FrameView, own_muzzle: Vec3) {
        for beam in &self.0 {
            let (from, to) = (if beam.is_held { own_muzzle } else { beam.ends[0] }, beam.ends[1]);
            let strength = (1.0 - (beam.age - STEADY_SECONDS) / FADE_SECONDS).min(1.0);
            let Beam { colour, width } = beam.style;
            // At its full width from the muzzle, it would cover what is aimed at.
            let widths = [if beam.is_held { width.min(0.04) } else { width }, width];
            let (body, core) = (widths.map(|it| it * (1.0 + strength)), widths.map(|it| it * 0.6));
            // Its body covers what is behind it, and so keeps its colour against a bright sky.
            view.sprites.push(line([from, to], body, with_opacity(colour, 0.85 * strength), false));
            let brightness = f32::from(colour.into_iter().max().unwrap_or(0)) / 255.0;
            view.sprites.push(line([from, to], core, with_opacity([255; 3], strength * brightness.powi(4)), true));
            if beam.by.is_some() {
                let tip = to + (from - to).normalize_or_zero() * width * 2.0;
                view.sprites.push(glow(tip, width * 6.0, with_opacity(colour, strength), 0.0));
            }
        }
    }
}
