//! Where there is liquid: the water that covers a whole level, and pools of liquid brushes.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    brush::{Brush, Contents},
    project::{Id, object::Object},
};

use super::broad_phase::{SpatialGrid, expanded};

/// Metres by which a pool reaches into its floor and walls, and into the brush beside it.
const OVERLAP: f32 = 0.02;

/// The liquid brushes of one object, in the level's space.
pub(crate) struct Pool {
    pub(crate) bounds: Aabb,
    /// Each brush's normals, with a point of each face.
    brushes: Vec<Vec<(Vec3, Vec3)>>,
}

impl Pool {
    pub(crate) fn of(object: &Object) -> Option<Self> {
        let mut brushes = object.brushes();
        brushes.retain(|brush| brush.contents == Contents::Liquid);
        let bounds = expanded(brushes.iter().map(Brush::bounds).reduce(Aabb::union)?, Vec3::splat(OVERLAP));
        let planes = |brush: &Brush| {
            let faces = brush.faces().iter().enumerate();
            faces.map(|(index, face)| (face.normal(), brush.corner(brush.corners_of(index)[0]))).collect()
        };
        Some(Self { bounds, brushes: brushes.iter().map(planes).collect() })
    }

    fn spans(&self, place: Vec2) -> impl Iterator<Item = [f32; 2]> {
        self.brushes.iter().filter_map(move |planes| {
            let (mut low, mut high) = (f32::MIN, f32::MAX);
            for &(normal, point) in planes {
                let beyond = normal.xz().dot(place - point.xz());
                match normal.y {
                    1e-3.. => high = high.min(point.y - beyond / normal.y),
                    ..=-1e-3 => low = low.max(point.y - beyond / normal.y),
                    _ if beyond > OVERLAP => return None,
                    _ => {}
                }
            }
            (low < high).then_some([low - OVERLAP, high])
        })
    }
}

#[derive(Clone, Default)]
pub(crate) struct Liquids {
    /// The height of the water that covers the whole level.
    pub(crate) water: Option<f32>,
    pub(crate) pools: SpatialGrid<Arc<Pool>>,
}

impl Liquids {
    pub(crate) fn replace_pool(&mut self, id: Id, old: Option<&Arc<Pool>>, new: Option<&Arc<Pool>>) {
        old.inspect(|pool| self.pools.remove(id, pool.bounds));
        new.inspect(|pool| self.pools.insert(id, pool.bounds, pool));
    }

    pub(crate) fn has_pool_in(&self, region: &Aabb) -> bool {
        let mut found = false;
        self.pools.query_bounds(region, |_, _| found = true);
        found
    }

    /// The bottom and the surface of each body of liquid over a place, from the lowest up. Those that touch are one.
    pub(crate) fn spans(&self, place: Vec2) -> Vec<[f32; 2]> {
        let mut spans = Vec::from_iter(self.water.map(|surface| [f32::MIN, surface]));
        let at = |y: f32| Vec3::new(place.x, y, place.y);
        let column = Aabb { min: at(f32::MIN), max: at(f32::MAX) };
        self.pools.query_bounds(&column, |_, pool| spans.extend(pool.spans(place)));
        joined(spans)
    }

    /// The surface of the liquid that a point is in, or else of the nearest below it.
    #[inline]
    pub(crate) fn surface_at(&self, point: Vec3) -> Option<f32> {
        if self.pools.is_unused() {
            return self.water;
        }
        self.spans(point.xz()).into_iter().rfind(|[low, _]| *low <= point.y).map(|[_, surface]| surface)
    }

    /// How far a point lies under the surface; negative above it.
    #[inline]
    pub(crate) fn depth_at(&self, point: Vec3) -> f32 {
        self.surface_at(point).map_or(f32::MIN, |surface| surface - point.y)
    }
}

fn joined(mut spans: Vec<[f32; 2]>) -> Vec<[f32; 2]> {
    spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
    spans.dedup_by(|upper, lower| {
        let touches = upper[0] <= lower[1];
        lower[1] = if touches { lower[1].max(upper[1]) } else { lower[1] };
        touches
    });
    spans
}
