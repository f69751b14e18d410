//! What the brushes do to paint and holes.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_formats::project::{LayerWeights, MAX_LAYERS, MaskTile, TILE, Terrain, TerrainTile, blend_layer};

use super::{
    canvas::{Canvas, TouchedTile, index_in_tile},
    shaping::{Dab, convergence, position_of},
};

/// What a stroke of the paint brush lays down.
#[derive(Clone, Copy)]
pub(super) enum PaintOp {
    Layer(usize),
    /// Gives the ground back to the layers' rules.
    Erase,
    Blur,
}

impl Dab<'_> {
    pub(super) fn paint(&self, canvas: &mut Canvas, terrain: &Terrain) -> Option<()> {
        canvas.change(terrain, self.samples(terrain, 0.0)?, |point, coverage| {
            let position = position_of(point, terrain.cell);
            let takes_paint = self.brush.slopes.is_none_or(|(gentlest, steepest)| {
                (gentlest..=steepest)
                    .contains(&terrain.normal_at(position.x, position.y).y.min(1.0).acos().to_degrees())
            });
            // The rim's weight is the most that it gets, so that lingering keeps a soft edge.
            let most = if takes_paint { self.brush.weight(position - self.centre) } else { 0.0 };
            coverage + (most - coverage).max(0.0) * convergence(self.amount)
        });
        Some(())
    }

    /// Covers the cells whose middles are under the brush, and always the one under its own.
    pub(super) fn cut(&self, canvas: &mut Canvas, terrain: &Terrain) -> Option<()> {
        let (brush, cell) = (self.brush, terrain.cell);
        let cells = terrain.cells_within(self.centre - brush.radius, self.centre + brush.radius)?;
        canvas.change(terrain, cells, |point, coverage| {
            let offset: Vec2 = position_of(point, cell) + cell * 0.5 - self.centre;
            let is_under = brush.distance(offset) <= brush.radius || offset.abs().max_element() <= cell * 0.5;
            if is_under { 1.0 } else { coverage }
        });
        Some(())
    }
}

fn values(tile: &Option<MaskTile>) -> [u8; TILE * TILE] {
    tile.as_deref().copied().unwrap_or([0; TILE * TILE])
}

/// None if it is blank, and the old tile itself if nothing has changed.
fn mask_tile(values: [u8; TILE * TILE], before: &Option<MaskTile>) -> Option<MaskTile> {
    let unchanged = before.clone().filter(|before| **before == values);
    unchanged.or_else(|| (values != [0; TILE * TILE]).then(|| Arc::new(values)))
}

fn weights_in(tile: &TerrainTile, index: usize) -> LayerWeights {
    tile.paint.each_ref().map(|paint| paint.as_ref().map_or(0, |paint| paint[index]))
}

pub(super) fn cut_tile(TouchedTile { before, exact }: &TouchedTile, fills: bool) -> TerrainTile {
    let mut holes = values(&before.holes);
    for (hole, _) in holes.iter_mut().zip(exact).filter(|(_, coverage)| **coverage > 0.0) {
        *hole = if fills { 0 } else { u8::MAX };
    }
    TerrainTile { holes: mask_tile(holes, &before.holes), ..before.clone() }
}

pub(super) fn painted_tile(canvas: &Canvas, terrain: &Terrain, at: [usize; 2], op: PaintOp) -> Option<TerrainTile> {
    let TouchedTile { before, exact } = canvas.touched(at)?;
    let mut paint = before.paint.each_ref().map(values);
    for point in terrain.heights.samples_of(at).points().filter(|&point| exact[index_in_tile(point)] > 0.0) {
        let index = index_in_tile(point);
        let (weights, coverage) = (weights_in(before, index), exact[index]);
        let weights = match op {
            PaintOp::Layer(layer) => blend_layer(weights, Some(layer), coverage),
            PaintOp::Erase => blend_layer(weights, None, coverage),
            PaintOp::Blur => {
                let around = mean_weights(canvas, terrain, point);
                std::array::from_fn(|it| {
                    (f32::from(weights[it]) * (1.0 - coverage) + around[it] * coverage + 0.01) as u8
                })
            }
        };
        paint.iter_mut().zip(weights).for_each(|(paint, weight)| paint[index] = weight);
    }
    let paint = std::array::from_fn(|layer| mask_tile(paint[layer], &before.paint[layer]));
    Some(TerrainTile { paint, ..before.clone() })
}

/// The mean of the nine samples here, as they were before the stroke.
fn mean_weights(canvas: &Canvas, terrain: &Terrain, point: [usize; 2]) -> [f32; MAX_LAYERS] {
    let last = terrain.heights.region().max;
    let [columns, rows] =
        [0, 1].map(|axis| [point[axis].saturating_sub(1), point[axis], last[axis].min(point[axis] + 1)]);
    let mut mean = [0.0; MAX_LAYERS];
    for (x, z) in rows.into_iter().flat_map(|z| columns.map(|x| (x, z))) {
        let touched = canvas.touched([x / TILE, z / TILE]);
        let weights =
            touched.map_or_else(|| terrain.layer_weights(x, z), |it| weights_in(&it.before, index_in_tile([x, z])));
        mean.iter_mut().zip(weights).for_each(|(mean, weight)| *mean += f32::from(weight) / 9.0);
    }
    mean
}
