//! What each brush does to the heights.

use std::sync::Arc;

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::project::{Region, TILE, Terrain, TerrainTile};

use super::{
    brush::{Brush, SculptMode},
    canvas::{Canvas, TouchedTile},
};
use crate::terrain::{Noise, erosion, height_field::smoothstep};

/// A wider brush builds faster, so that hills of every size grow at the same slope: radii a second at full strength.
const RAISE_RATE: f32 = 1.2;
/// How fast the ground approaches a brush's target height.
const CONVERGENCE_RATE: f32 = 24.0;
/// Drops of rain on each sample in a second at full strength, and the most in one dab.
const RAINFALL: f32 = 4.0;
const MAX_DROPS: f32 = 3000.0;

pub(super) fn position_of([x, z]: [usize; 2], cell: f32) -> Vec2 {
    Vec2::new(x as f32, z as f32) * cell
}

/// How far `amount` takes a value towards its goal, from 0 to 1.
pub(super) fn convergence(amount: f32) -> f32 {
    1.0 - (-amount * CONVERGENCE_RATE).exp()
}

/// One touch of the brush.
pub(super) struct Dab<'a> {
    pub brush: &'a Brush,
    pub centre: Vec2,
    /// Strength times seconds.
    pub amount: f32,
}

impl Dab<'_> {
    pub(super) fn samples(&self, terrain: &Terrain, margin: f32) -> Option<Region> {
        let reach = self.brush.radius + margin;
        terrain.samples_within(self.centre - reach, self.centre + reach)
    }

    pub(super) fn shape(&self, canvas: &mut Canvas, terrain: &Terrain, inverts: bool, random: &mut Rng) -> Option<()> {
        let (brush, cell) = (self.brush, terrain.cell);
        let reach = ((brush.radius / cell / 8.0) as usize).max(1);
        let (samples, window) = (self.samples(terrain, 0.0)?, self.samples(terrain, (2 * reach + 1) as f32 * cell)?);
        let goals = match brush.mode {
            SculptMode::Smooth => Some(canvas.read(terrain, window).blurred(reach)),
            SculptMode::Erode => {
                let mut field = canvas.read(terrain, window);
                let drops = (field.heights.len() as f32 * self.amount * RAINFALL).min(MAX_DROPS);
                erosion::hydraulic(&mut field, (drops + random.f32()) as usize, random);
                erosion::thermal(&mut field, 1.0, self.amount * 8.0);
                Some(field)
            }
            _ => None,
        };
        let (noise, sign) = (Noise::new(0), if inverts { -1.0 } else { 1.0 });
        canvas.change(terrain, samples, |point, height| {
            let position = position_of(point, cell);
            let weight = brush.weight(position - self.centre);
            if weight == 0.0 {
                return height;
            }
            let amount = weight * self.amount;
            let towards = |goal: f32| (goal - height) * convergence(amount);
            let goal = goals.as_ref().map_or(height, |it| it.get(point[0] - window.min[0], point[1] - window.min[1]));
            let rise = match brush.mode {
                SculptMode::Raise => sign * amount * brush.radius * RAISE_RATE,
                SculptMode::Lower => -sign * amount * brush.radius * RAISE_RATE,
                SculptMode::Smooth => towards(goal),
                SculptMode::Flatten | SculptMode::SetHeight => towards(brush.height),
                SculptMode::Noise => {
                    let noise_size = brush.noise_size.max(cell);
                    sign * amount * noise_size * RAISE_RATE * noise.fbm(position / noise_size, 3, 0.4)
                }
                SculptMode::Terrace => towards(terraced(height, brush.terrace.max(0.05))) * 0.3,
                SculptMode::Erode => (goal - height) * weight,
                SculptMode::Ramp | SculptMode::Holes | SculptMode::Paint => 0.0,
            };
            (height + rise).clamp(terrain.range.0, terrain.range.1)
        });
        Some(())
    }
}

/// Level near each multiple of `step`, and steep between them.
fn terraced(height: f32, step: f32) -> f32 {
    let below = (height / step).floor();
    (below + smoothstep(0.3, 0.7, height / step - below)) * step
}

/// Lays a straight slope between two points, with a level landing round each.
pub(super) fn ramp(canvas: &mut Canvas, terrain: &Terrain, brush: &Brush, [from, to]: [Vec3; 2]) {
    let (run, cell) = ((to - from).xz(), terrain.cell);
    let nearest =
        |position: Vec2| from.lerp(to, ((position - from.xz()).dot(run) / run.length_squared()).clamp(0.0, 1.0));
    let whole = terrain.samples_within(from.min(to).xz() - brush.radius, from.max(to).xz() + brush.radius);
    for at in whole.filter(|_| run.length() >= cell).into_iter().flat_map(|whole| whole.tiles().points()) {
        let samples = terrain.heights.samples_of(at);
        let middle = position_of(samples.min, cell) + TILE as f32 * cell * 0.5;
        if middle.distance(nearest(middle).xz()) < brush.radius + TILE as f32 * cell {
            canvas.change(terrain, samples, |point, height| {
                let (position, on_ramp) = (position_of(point, cell), nearest(position_of(point, cell)));
                height + (on_ramp.y - height) * brush.weight(Vec2::X * position.distance(on_ramp.xz()))
            });
        }
    }
}

pub(super) fn shaped_tile(terrain: &Terrain, TouchedTile { before, exact }: &TouchedTile) -> TerrainTile {
    // An untouched sample is kept as it was, whatever rounding would make of it.
    let sample = |index: usize| match exact[index] {
        metres if metres == terrain.metres(before.heights[index]) => before.heights[index],
        metres => terrain.sample(metres),
    };
    TerrainTile { heights: Arc::new(std::array::from_fn(sample)), ..before.clone() }
}
