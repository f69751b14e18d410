//! The brushes that never move, merged into chunks with no hidden faces. Holds no GPU objects.

mod chunk;
mod chunk_charts;
mod hidden_faces;
mod octree;
mod placed_brush;
#[cfg(test)]
mod tests;

pub use chunk::{Chunk, ChunkMesh, FacePolygon};
pub use octree::Node;
pub use placed_brush::{Surface, SurfaceKind};

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec3;
use ridgeline_formats::{
    assets::Assets,
    brush::Contents,
    model::Material,
    project::{
        Id,
        object::{Object, ObjectKind},
    },
};

use placed_brush::{PlacedBrush, Surfaces};

/// Whether the render scene draws all of it, in play too. A pool never moves or goes, even if it has behaviours.
pub fn is_merged(object: &Object) -> bool {
    let ObjectKind::Prop(prop) = &object.kind else { return false };
    let is_pool = || !prop.brushes.is_empty() && prop.brushes.iter().all(|brush| brush.contents == Contents::Liquid);
    prop.is_brushwork() && (!object.is_dynamic() || is_pool())
}

#[derive(Default)]
pub struct Brushwork {
    objects: BTreeMap<Id, Vec<Arc<PlacedBrush>>>,
    surfaces: Surfaces,
    root: Node,
    /// The height that the chunks are cut off at.
    cut: Option<f32>,
}

impl Brushwork {
    /// Marks the chunks that its changed brushes touch. Of an object that moves it takes only what has no model.
    /// Returns whether any chunk has to be built.
    pub fn set_object(&mut self, id: Id, object: Option<&Object>, assets: &Assets) -> bool {
        let mut old = self.objects.remove(&id).unwrap_or_default().into_iter();
        if let Some(object) = object.filter(|object| object.is_brushwork()) {
            let (is_merged, mut kept) = (is_merged(object), Vec::new());
            let brushes = object.brushes().into_iter().enumerate();
            let brushes = brushes.filter(|(_, brush)| is_merged || brush.contents == Contents::Clip);
            for placed in self.surfaces.place(id, brushes, assets) {
                match old.next() {
                    Some(before) if before.is_same(&placed) => kept.push(before),
                    before => {
                        let placed = Arc::new(placed);
                        before.inspect(|before| self.root.set(before, false));
                        self.root.set(&placed, true);
                        kept.push(placed);
                    }
                }
            }
            self.objects.insert(id, kept);
        }
        old.for_each(|gone| self.root.set(&gone, false));
        self.root.is_stale()
    }

    /// Builds the chunks that have changed, with nothing above the height `cut`.
    pub fn refresh(&mut self, cut: Option<f32>) {
        if self.cut != cut {
            let lower = self.cut.unwrap_or(f32::MAX).min(cut.unwrap_or(f32::MAX));
            self.root.mark_above(lower);
            self.cut = cut;
        }
        self.root.refresh(cut, &self.surfaces.cap);
    }

    pub fn root(&self) -> &Node {
        &self.root
    }

    pub fn cut(&self) -> Option<f32> {
        self.cut
    }

    /// The material of the liquid that a point is in.
    pub fn liquid_at(&self, point: Vec3) -> Option<&Material> {
        let near = self.root.brushes_at(point.as_dvec3()).iter();
        let pools = near.filter(|it| it.brush.contents == Contents::Liquid && it.brush.distance_to(point) <= 0.0);
        let mut surfaces = pools.flat_map(|pool| &pool.surfaces).flatten();
        surfaces.find(|surface| surface.kind == SurfaceKind::Liquid).map(|surface| &surface.material)
    }

    /// Those that faces have.
    pub fn surfaces(&self) -> impl Iterator<Item = &Arc<Surface>> {
        self.surfaces.in_use()
    }
}
