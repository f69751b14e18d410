//! Divides space into the cells that chunks are built for: small where there are many brushes, and large elsewhere.

use std::sync::Arc;

use glam::{DVec3, Vec3, dvec3};
use ridgeline_formats::bounds::Aabb;

use super::{
    chunk::Chunk,
    hidden_faces::touches,
    placed_brush::{PlacedBrush, Surface},
};

/// Metres along the root's side, which holds any level.
const ROOT_SIDE: f64 = (1 << 20) as f64;
/// Off the grid that walls are built on, and a little below the ground floor.
const ROOT_MIDDLE: DVec3 = dvec3(-0.37, -1.13, -0.37);

pub struct Node {
    min: DVec3,
    side: f64,
    /// Eight or none. Bits 0, 1 and 2 of the index choose the high side in x, y and z.
    pub children: Vec<Node>,
    /// Of a leaf: all that touch its cell, so that its chunk depends on no other.
    brushes: Vec<Arc<PlacedBrush>>,
    /// As it is drawn, below the cutaway.
    pub chunk: Option<Arc<Chunk>>,
    /// As it is lit.
    whole: Option<Arc<Chunk>>,
    /// Round all that is drawn in it.
    pub bounds: Option<Aabb>,
    is_dirty: bool,
    /// Its brushes have changed since `whole` was built, and not just the cutaway.
    is_stale: bool,
}

impl Default for Node {
    fn default() -> Self {
        Self::new(ROOT_MIDDLE - ROOT_SIDE * 0.5, ROOT_SIDE)
    }
}

impl Node {
    fn new(min: DVec3, side: f64) -> Self {
        Self {
            min,
            side,
            children: Vec::new(),
            brushes: Vec::new(),
            chunk: None,
            whole: None,
            is_stale: false,
            bounds: None,
            is_dirty: false,
        }
    }

    fn cell(&self) -> Aabb {
        Aabb { min: self.min.as_vec3(), max: (self.min + self.side).as_vec3() }
    }

    /// The index of the child that is nearest to a point.
    pub fn octant_of(&self, point: DVec3) -> usize {
        point.cmpgt(self.min + self.side * 0.5).bitmask() as usize
    }

    /// Those that may hold a point.
    pub(super) fn brushes_at(&self, point: DVec3) -> &[Arc<PlacedBrush>] {
        self.children.get(self.octant_of(point)).map_or(&self.brushes, |child| child.brushes_at(point))
    }

    pub(super) fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub fn whole_chunks(&self) -> Vec<Arc<Chunk>> {
        self.whole.iter().cloned().chain(self.children.iter().flat_map(Self::whole_chunks)).collect()
    }

    /// Whether an opaque brush is between two points.
    pub fn blocks(&self, from: Vec3, to: Vec3) -> bool {
        let stops = |placed: &Arc<PlacedBrush>| {
            placed.is_opaque && placed.brush.raycast(from, to - from).is_some_and(|hit| hit.0 < 1.0)
        };
        self.cell().clip_ray(from, to - from).is_some_and(|(enter, _)| enter < 1.0)
            && (self.brushes.iter().any(stops) || self.children.iter().any(|child| child.blocks(from, to)))
    }

    /// Adds or removes a brush.
    pub(super) fn set(&mut self, brush: &Arc<PlacedBrush>, is_present: bool) {
        if !touches(self.cell(), brush.bounds) {
            return;
        }
        (self.is_dirty, self.is_stale) = (true, true);
        if !self.children.is_empty() {
            self.children.iter_mut().for_each(|child| child.set(brush, is_present));
        } else if is_present {
            self.brushes.push(brush.clone());
        } else {
            self.brushes.retain(|other| !Arc::ptr_eq(other, brush));
        }
    }

    /// Marks the chunks that have brushes at or above a height.
    pub(super) fn mark_above(&mut self, height: f32) {
        let reaches = |bounds: Aabb| bounds.max.y > height - 0.01;
        if reaches(self.cell()) {
            self.children.iter_mut().for_each(|child| child.mark_above(height));
            self.is_dirty |= !self.children.is_empty() || self.brushes.iter().any(|brush| reaches(brush.bounds));
        }
    }

    pub(super) fn refresh(&mut self, cut: Option<f32>, cap: &Arc<Surface>) {
        if !std::mem::take(&mut self.is_dirty) {
            return;
        }
        if self.is_crowded() {
            let corner = |index: usize| dvec3((index & 1) as f64, (index >> 1 & 1) as f64, (index >> 2) as f64);
            let half = self.side * 0.5;
            self.children = (0..8).map(|index| Self::new(self.min + corner(index) * half, half)).collect();
            for brush in std::mem::take(&mut self.brushes) {
                self.children.iter_mut().for_each(|child| child.set(&brush, true));
            }
        }
        self.children.iter_mut().for_each(|child| child.refresh(cut, cap));
        let cell = [self.min, self.min + self.side];
        if std::mem::take(&mut self.is_stale) {
            self.whole = Chunk::build(&self.brushes, cell).map(Arc::new);
        }
        self.chunk = match cut.filter(|&cut| f64::from(cut) - 0.01 < cell[1].y) {
            Some(cut) => Chunk::cut(self.whole.as_deref(), &self.brushes, cell, cut, cap).map(Arc::new),
            None => self.whole.clone(),
        };
        let own = self.chunk.iter().flat_map(|chunk| &chunk.meshes).map(|mesh| mesh.bounds);
        self.bounds = own.chain(self.children.iter().filter_map(|child| child.bounds)).reduce(Aabb::union);
    }

    /// A brush counts only where its middle is, so that a huge one doesn't make a huge number of cells.
    fn is_crowded(&self) -> bool {
        let most = match self.side as u32 {
            32.. => 0,
            16.. => 12,
            4.. => 160,
            _ => usize::MAX,
        };
        let (cell, middles) = (self.cell(), self.brushes.iter().map(|brush| brush.bounds.centre()));
        middles.filter(|middle| middle.cmpge(cell.min).all() && middle.cmplt(cell.max).all()).count() > most
    }
}
