//! What the brushes do to paint and holes.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_formats::project::{LayerWeights, MAX_LAYERS, MaskTile, TILE, Terrain, TerrainTile, blend_layer};

use super::{
    canvas::{Canvas, Touched, index_in_tile},
    shaping::{Dab, place_of, settled},
};

/// What a stroke of the paint brush lays down.
#[derive(Clone, Copy)]
pub(super) enum Coat {
    Layer(usize),
    /// Gives the ground back to the layers' rules.
    Wipe,
    Blur,
}

impl Dab<'_> {
    pub(super) fn paint(&self, canvas: &mut Canvas, terrain: &Terrain) -> Option<()> {
        canvas.change(terrain, self.samples(terrain, 0.0)?, |point, coverage| {
            let place = place_of(point, terrain.cell);
            let takes_paint = self.brush.slopes.is_none_or(|(gentlest, steepest)| {
                (gentlest..=steepest).contains(&terrain.normal_at(place.x, place.y).y.min(1.0).acos().to_degrees())
            });
            // The rim's weight is the most that it gets, so that lingering keeps a soft edge.
            let most = if takes_paint { self.brush.weight(place - self.centre) } else { 0.0 };
            coverage + (most - coverage).max(0.0) * settled(self.push)
        });
        Some(())
    }

    /// Covers the cells whose middles are under the brush, and always the one under its own.
    pub(super) fn cut(&self, canvas: &mut Canvas, terrain: &Terrain) -> Option<()> {
        let (brush, cell) = (self.brush, terrain.cell);
        let cells = terrain.cells_within(self.centre - brush.radius, self.centre + brush.radius)?;
        canvas.change(terrain, cells, |point, coverage| {
            let offset: Vec2 = place_of(point, cell) + cell * 0.5 - self.centre;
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

fn shares_in(tile: &TerrainTile, index: usize) -> LayerWeights {
    tile.paint.each_ref().map(|paint| paint.as_ref().map_or(0, |paint| paint[index]))
}

pub(super) fn cut_tile(Touched { before, exact }: &Touched, fills: bool) -> TerrainTile {
    let mut holes = values(&before.holes);
    for (hole, _) in holes.iter_mut().zip(exact).filter(|(_, coverage)| **coverage > 0.0) {
        *hole = if fills { 0 } else { u8::MAX };
    }
    TerrainTile { holes: mask_tile(holes, &before.holes), ..before.clone() }
}

pub(super) fn painted_tile(canvas: &Canvas, terrain: &Terrain, at: [usize; 2], coat: Coat) -> Option<TerrainTile> {
    let Touched { before, exact } = canvas.touched(at)?;
    let mut paint = before.paint.each_ref().map(values);
    for point in terrain.heights.samples_of(at).points().filter(|&point| exact[index_in_tile(point)] > 0.0) {
        let index = index_in_tile(point);
        let (shares, coverage) = (shares_in(before, index), exact[index]);
        let shares = match coat {
            Coat::Layer(layer) => blend_layer(shares, Some(layer), coverage),
            Coat::Wipe => blend_layer(shares, None, coverage),
            Coat::Blur => {
                let around = shares_around(canvas, terrain, point);
                std::array::from_fn(|it| {
                    (f32::from(shares[it]) * (1.0 - coverage) + around[it] * coverage + 0.01) as u8
                })
            }
        };
        paint.iter_mut().zip(shares).for_each(|(paint, share)| paint[index] = share);
    }
    let paint = std::array::from_fn(|layer| mask_tile(paint[layer], &before.paint[layer]));
    Some(TerrainTile { paint, ..before.clone() })
}

/// The mean of the nine samples here, as they were before the stroke.
fn shares_around(canvas: &Canvas, terrain: &Terrain, point: [usize; 2]) -> [f32; MAX_LAYERS] {
    let last = terrain.heights.region().max;
    let [columns, rows] =
        [0, 1].map(|axis| [point[axis].saturating_sub(1), point[axis], last[axis].min(point[axis] + 1)]);
    let mut mean = [0.0; MAX_LAYERS];
    for (x, z) in rows.into_iter().flat_map(|z| columns.map(|x| (x, z))) {
        let touched = canvas.touched([x / TILE, z / TILE]);
        let shares =
            touched.map_or_else(|| terrain.layer_weights(x, z), |it| shares_in(&it.before, index_in_tile([x, z])));
        mean.iter_mut().zip(shares).for_each(|(mean, share)| *mean += f32::from(share) / 9.0);
    }
    mean
}
