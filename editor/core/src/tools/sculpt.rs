//! The terrain brush.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::project::{Id, Region, TILE, Terrain};

use super::pointer::{Phase, Pointer, Tool};
use crate::{
    Session,
    document::Document,
    overlay::{BRUSH, Overlay},
    terrain::{follow_ground, follower},
};

/// Dragging the brush by its own radius does as much as holding it still this long.
const SECONDS_PER_RADIUS: f32 = 0.25;
/// A stall of the program must not become a spike in the ground.
const LONGEST_DAB_SECONDS: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SculptMode {
    Raise,
    Lower,
    Smooth,
    /// To the height first clicked.
    Flatten,
}

impl SculptMode {
    pub const ALL: [Self; 4] = [Self::Raise, Self::Lower, Self::Smooth, Self::Flatten];

    pub fn name(self) -> &'static str {
        ["Raise", "Lower", "Smooth", "Flatten"][self as usize]
    }
}

pub struct Sculpt {
    pub mode: SculptMode,
    /// Metres.
    pub radius: f32,
    /// From 0 to 1.
    pub strength: f32,
    /// The share of the radius over which the brush fades.
    pub falloff: f32,
    stroke: Option<Stroke>,
}

impl Default for Sculpt {
    fn default() -> Self {
        Self { mode: SculptMode::Raise, radius: 8.0, strength: 0.5, falloff: 0.85, stroke: None }
    }
}

struct Stroke {
    mode: SculptMode,
    before: Terrain,
    /// The touched tiles in metres, so that dabs too light to move a sample still add up.
    exact: BTreeMap<[usize; 2], Vec<f32>>,
    /// Where each thing that follows the ground stood at first.
    followers: BTreeMap<Id, Vec3>,
    first_height: f32,
    centre: Vec2,
    direction: Vec3,
}

impl Tool for Sculpt {
    fn pointer(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) {
        let under_pointer = pointer.on_ground(session);
        let (stroke, seconds) = match phase {
            Phase::Press => (under_pointer.map(|at| self.begin(&session.document, pointer, at)), 0.05),
            Phase::Drag => (self.stroke.take(), pointer.seconds.min(LONGEST_DAB_SECONDS)),
            Phase::Release => {
                self.stroke = None;
                return session.document.finish();
            }
        };
        let Some(mut stroke) = stroke else { return };
        // A still pointer keeps its place, or a growing hill would draw the brush towards the camera.
        let moved_to = under_pointer.filter(|_| pointer.ray.direction != stroke.direction);
        let (from, to) = (stroke.centre, moved_to.map_or(stroke.centre, Vec3::xz));
        let radii = from.distance(to) / self.radius;
        let dabs = (radii * 4.0).ceil().clamp(1.0, 256.0);
        for dab in 1..=dabs as usize {
            let seconds = seconds.max(radii * SECONDS_PER_RADIUS) / dabs;
            self.dab(&mut stroke, &mut session.document, from.lerp(to, dab as f32 / dabs), seconds);
        }
        self.stroke = Some(Stroke { centre: to, direction: pointer.ray.direction, ..stroke });
    }

    fn preview(&self, session: &Session, pointer: &Pointer, overlay: &mut Overlay) {
        let held = self.stroke.as_ref().filter(|stroke| stroke.direction == pointer.ray.direction);
        let Some(centre) = held.map(|stroke| stroke.centre).or_else(|| pointer.on_ground(session).map(Vec3::xz)) else {
            return;
        };
        let terrain = &session.document.level().terrain;
        overlay.ring_on_ground(terrain, centre, self.radius, BRUSH);
        overlay.ring_on_ground(terrain, centre, self.radius * (1.0 - self.falloff), [255, 255, 255, 130]);
    }
}

impl Sculpt {
    fn begin(&self, document: &Document, pointer: &Pointer, at: Vec3) -> Stroke {
        let mode = match self.mode {
            _ if pointer.smooth => SculptMode::Smooth,
            SculptMode::Raise if pointer.invert => SculptMode::Lower,
            SculptMode::Lower if pointer.invert => SculptMode::Raise,
            mode => mode,
        };
        let (before, exact, followers) = (document.level().terrain.clone(), BTreeMap::new(), BTreeMap::new());
        Stroke { mode, before, exact, followers, first_height: at.y, centre: at.xz(), direction: pointer.ray.direction }
    }

    fn dab(&self, stroke: &mut Stroke, document: &mut Document, centre: Vec2, seconds: f32) {
        let Some(samples) = stroke.before.samples_within(centre - self.radius, centre + self.radius) else { return };
        let (cell, (lowest, highest)) = (stroke.before.cell, stroke.before.range);
        let push = self.strength * seconds;
        let reach = ((self.radius / cell / 8.0) as usize).max(1);
        let sculpted = |[x, z]: [usize; 2]| {
            let inwards = 1.0 - (Vec2::new(x as f32, z as f32) * cell).distance(centre) / self.radius;
            let edge = (inwards / self.falloff.max(0.01)).clamp(0.0, 1.0);
            let (amount, height) = (edge * edge * (3.0 - 2.0 * edge) * push, stroke.height(x, z));
            let towards = |goal: f32| height + (goal - height) * (1.0 - (-amount * 24.0).exp());
            match stroke.mode {
                // A wider brush builds faster, so that hills of every size grow at the same slope.
                SculptMode::Raise => height + amount * self.radius * 1.2,
                SculptMode::Lower => height - amount * self.radius * 1.2,
                SculptMode::Smooth => towards(stroke.average(x, z, reach)),
                SculptMode::Flatten => towards(stroke.first_height),
            }
        };
        let heights: Vec<f32> = samples.points().map(sculpted).collect();
        for ([x, z], height) in samples.points().zip(heights) {
            *stroke.height_mut(x, z) = height.clamp(lowest, highest);
        }
        stroke.write(document, samples, centre, self.radius + 2.0 * cell);
    }
}

impl Stroke {
    /// Past the edge, this gives the edge.
    fn height(&self, x: usize, z: usize) -> f32 {
        let [last_x, last_z] = self.before.heights.region().max;
        let (x, z) = (x.min(last_x), z.min(last_z));
        let tile = self.exact.get(&[x / TILE, z / TILE]);
        tile.map_or_else(|| self.before.height_of(x, z), |tile| tile[z % TILE * TILE + x % TILE])
    }

    fn height_mut(&mut self, x: usize, z: usize) -> &mut f32 {
        let at = [x / TILE, z / TILE];
        let in_metres = || self.before.heights.tile(at).iter().map(|&sample| self.before.metres(sample)).collect();
        &mut self.exact.entry(at).or_insert_with(in_metres)[z % TILE * TILE + x % TILE]
    }

    /// Of the eight samples around, and the eight that are `reach` away.
    fn average(&self, x: usize, z: usize, reach: usize) -> f32 {
        let ring = |step: usize| {
            let around = |at: usize| [at.saturating_sub(step), at, at + step];
            around(x).iter().flat_map(|&x| around(z).map(|z| self.height(x, z))).sum::<f32>() / 9.0
        };
        (ring(1) + ring(reach)) * 0.5
    }

    fn write(&mut self, document: &mut Document, samples: Region, centre: Vec2, radius: f32) {
        let nearby: Vec<Id> = document.near(centre, radius).collect();
        let mut edit = document.edit(self.mode.name());
        for at in samples.tiles().points() {
            let (exact, was) = (&self.exact[&at], self.before.heights.tile(at));
            // An untouched sample is kept as it was, whatever rounding would make of it.
            let sample = |index: usize| match exact[index] {
                metres if metres == self.before.metres(was[index]) => was[index],
                metres => self.before.sample(metres),
            };
            edit.set_tile(at, Arc::new(std::array::from_fn(sample)));
        }
        for id in nearby {
            if let Some(position) = follower(edit.level(), id) {
                follow_ground(&mut edit, id, *self.followers.entry(id).or_insert(position), &self.before);
            }
        }
    }
}
