//! Finds the meshes that a view can see, going through the chunks from front to back.

use std::sync::Arc;

use glam::Vec3;
use ridgeline_formats::bounds::Aabb;

use super::{Brushwork, chunk::Chunk, octree::Node};
use crate::render::{camera::Frustum, wall_occlusion::WallOcclusion};

/// Metres in front of a face that the eye must be to see it.
const EDGE_ON: f64 = 1e-4;

pub(in crate::render) struct VisibleMesh<'a> {
    pub chunk: &'a Arc<Chunk>,
    /// In the chunk's meshes.
    pub index: usize,
    /// Round those of its polygons that may be seen.
    pub bounds: Aabb,
}

impl Brushwork {
    pub(in crate::render) fn is_empty(&self) -> bool {
        self.root.bounds.is_none()
    }

    /// Nearest first. With `walls`, it leaves out what is hidden, and covers `walls` with the rest.
    pub(in crate::render) fn visible(
        &self,
        eye: Vec3,
        frustum: &Frustum,
        walls: Option<&mut WallOcclusion>,
    ) -> Vec<VisibleMesh<'_>> {
        let mut search = Search { eye, frustum, walls, found: Vec::new() };
        search.visit(&self.root);
        search.found
    }
}

struct Search<'a, 'b> {
    eye: Vec3,
    frustum: &'b Frustum,
    walls: Option<&'b mut WallOcclusion>,
    found: Vec<VisibleMesh<'a>>,
}

impl<'a> Search<'a, '_> {
    fn visit(&mut self, node: &'a Node) {
        let is_hidden = |bounds| self.walls.as_ref().is_some_and(|walls| walls.occludes(bounds));
        if node.bounds.is_none_or(|bounds| !self.frustum.intersects_box(bounds) || is_hidden(bounds)) {
            return;
        }
        let nearest = node.octant_of(self.eye.as_dvec3());
        (0..node.children.len()).for_each(|index| self.visit(&node.children[index ^ nearest]));
        if let Some(chunk) = &node.chunk {
            self.add(chunk);
        }
    }

    fn add(&mut self, chunk: &'a Arc<Chunk>) {
        let (eye, frustum, first) = (self.eye, self.frustum, self.found.len());
        let meshes = chunk.meshes.iter().enumerate().filter(|(_, mesh)| frustum.intersects_box(mesh.bounds));
        let Some(walls) = &mut self.walls else {
            return self.found.extend(meshes.map(|(index, mesh)| VisibleMesh { chunk, index, bounds: mesh.bounds }));
        };
        let mut queue = Vec::new();
        for (index, mesh) in meshes {
            for (nth, polygon) in mesh.polygons.iter().enumerate() {
                let is_facing = mesh.surface.material.two_sided || polygon.plane().height_of(eye.as_dvec3()) > EDGE_ON;
                if is_facing && frustum.intersects_box(polygon.bounds) {
                    let distance = eye.clamp(polygon.bounds.min, polygon.bounds.max).distance_squared(eye);
                    queue.push((distance.to_bits(), index, nth));
                }
            }
        }
        queue.sort_unstable_by_key(|queued| queued.0);
        for (_, index, nth) in queue {
            let (mesh, polygon) = (&chunk.meshes[index], &chunk.meshes[index].polygons[nth]);
            let is_seen = match mesh.surface.kind.hides_what_is_behind() {
                true => walls.cover(&polygon.corners, &polygon.plane()),
                false => !walls.occludes(polygon.bounds),
            };
            if is_seen {
                match self.found[first..].iter_mut().find(|seen| seen.index == index) {
                    Some(seen) => seen.bounds = seen.bounds.union(polygon.bounds),
                    None => self.found.push(VisibleMesh { chunk, index, bounds: polygon.bounds }),
                }
            }
        }
    }
}
