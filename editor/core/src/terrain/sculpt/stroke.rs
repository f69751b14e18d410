//! One press, drag and release of the terrain brush.

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::{Vec2, Vec3};
use ridgeline_formats::project::{Id, TILE, Terrain};

use super::{
    brush::{Brush, SculptMode},
    canvas::{Canvas, CanvasKind},
    painting::{PaintOp, cut_tile, painted_tile},
    shaping::{self, Dab, position_of, shaped_tile},
};
use crate::{
    document::{Document, Gesture},
    terrain::ground_follower_position,
};

/// Dragging the brush by its own radius does as much as holding it still this long.
const SECONDS_PER_RADIUS: f32 = 0.25;
const DABS_PER_RADIUS: f32 = 4.0;
const MAX_DABS: f32 = 256.0;

pub(super) struct Stroke {
    pub mode: SculptMode,
    /// Where it began, and where the brush is now.
    pub first: Vec3,
    pub latest: Vec3,
    inverts: bool,
    paint_op: PaintOp,
    canvas: Canvas,
    /// Where each object or waypoint that follows the ground stood at first, and the height of the ground there.
    followers: BTreeMap<Id, (Vec3, f32)>,
    random: Rng,
}

impl Stroke {
    pub(super) fn new(brush: &Brush, at: Vec3, inverts: bool, smooths: bool) -> Self {
        let mode = if smooths && brush.mode != SculptMode::Paint { SculptMode::Smooth } else { brush.mode };
        let covers = matches!(mode, SculptMode::Paint | SculptMode::Holes);
        let paint_op = match (smooths, inverts) {
            (true, _) => PaintOp::Blur,
            (false, true) => PaintOp::Erase,
            (false, false) => PaintOp::Layer(brush.layer),
        };
        let canvas = Canvas::new(if covers { CanvasKind::Coverage } else { CanvasKind::Metres });
        let random = Rng::with_seed(u64::from(at.x.to_bits()) << 32 | u64::from(at.z.to_bits()));
        Self { mode, first: at, latest: at, inverts, paint_op, canvas, followers: BTreeMap::new(), random }
    }

    pub(super) fn gesture(&self) -> Gesture<'static> {
        Gesture::new(match (self.mode, self.paint_op) {
            (SculptMode::Raise, _) if self.inverts => SculptMode::Lower.name(),
            (SculptMode::Lower, _) if self.inverts => SculptMode::Raise.name(),
            (SculptMode::Holes, _) if self.inverts => "Fill holes",
            (SculptMode::Holes, _) => "Cut holes",
            (SculptMode::Paint, PaintOp::Erase) => "Wipe paint",
            (SculptMode::Paint, PaintOp::Blur) => "Blur paint",
            (mode, _) => mode.name(),
        })
    }

    /// The brush as this stroke uses it. Its size and strength may change on the way.
    pub(super) fn brush(&self, settings: &Brush, terrain: &Terrain) -> Brush {
        let height = if self.mode == SculptMode::Flatten { self.first.y } else { settings.height };
        Brush { mode: self.mode, height, ..settings.clone() }.clamped_to(terrain)
    }

    /// Dabs evenly along the way to `to`, so that neither the pointer's speed nor the frame rate leaves marks.
    pub(super) fn move_to(&mut self, document: &mut Document, settings: &Brush, to: Vec3, seconds: f32) {
        let terrain = &document.level().terrain;
        let (brush, from) = (&self.brush(settings, terrain), std::mem::replace(&mut self.latest, to));
        let [from, to] = [from, to].map(|point| Vec2::new(point.x, point.z));
        let radii = from.distance(to) / brush.radius;
        let dabs = (radii * DABS_PER_RADIUS).ceil().clamp(1.0, MAX_DABS);
        let amount = brush.strength * seconds.max(radii * SECONDS_PER_RADIUS) / dabs;
        for dab in 1..=dabs as usize {
            let dab = Dab { brush, centre: from.lerp(to, dab as f32 / dabs), amount };
            match self.mode {
                SculptMode::Ramp => None,
                SculptMode::Holes => dab.cut(&mut self.canvas, terrain),
                SculptMode::Paint => dab.paint(&mut self.canvas, terrain),
                _ => dab.shape(&mut self.canvas, terrain, self.inverts, &mut self.random),
            };
        }
        self.write(document);
    }

    pub(super) fn end(mut self, document: &mut Document, settings: &Brush) {
        if self.mode == SculptMode::Ramp {
            let terrain = &document.level().terrain;
            let brush = self.brush(settings, terrain);
            shaping::ramp(&mut self.canvas, terrain, &brush, [self.first, self.latest]);
            self.write(document);
        }
        document.finish();
    }

    fn write(&mut self, document: &mut Document) {
        let (positions, level) = (self.canvas.take_unwritten(), document.level());
        let terrain = &level.terrain;
        let tile = |&at: &[usize; 2]| {
            let tile = match self.mode {
                SculptMode::Paint => painted_tile(&self.canvas, terrain, at, self.paint_op)?,
                SculptMode::Holes => cut_tile(self.canvas.touched(at)?, self.inverts),
                _ => shaped_tile(terrain, self.canvas.touched(at)?),
            };
            Some((at, tile))
        };
        let tiles: Vec<_> = positions.iter().filter_map(tile).collect();

        let side = TILE as f32 * terrain.cell;
        let reshaped = positions.iter().filter(|_| self.canvas.kind() == CanvasKind::Metres);
        let nearby = reshaped.flat_map(|&at| document.near(position_of(at, side) + side * 0.5, side * 0.8));
        let mut followers = Vec::new();
        for (id, position) in nearby.filter_map(|id| Some((id, ground_follower_position(level, id)?))) {
            let at_first = self.followers.entry(id).or_insert((position, terrain.height_at(position.x, position.z)));
            followers.push((id, *at_first));
        }

        let mut edit = document.edit(self.gesture());
        tiles.into_iter().for_each(|(at, tile)| edit.set_tile(at, tile));
        for (id, (position, ground)) in followers {
            let rise = edit.level().terrain.height_at(position.x, position.z) - ground;
            edit.set_position(id, position + Vec3::Y * rise);
        }
    }
}
