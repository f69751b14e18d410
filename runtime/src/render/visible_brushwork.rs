//! Finds the meshes that a view can see, going through the chunks from front to back.

use std::sync::Arc;

use glam::Vec3;
use ridgeline_formats::bounds::Aabb;
use ridgeline_scene::brushwork::{Brushwork, Chunk, Node};

use super::{camera::Frustum, wall_occlusion::WallOcclusion};

/// Metres in front of a face that the eye must be to see it.
const EDGE_ON: f64 = 1e-4;

pub(super) struct VisibleMesh<'a> {
    pub chunk: &'a Arc<Chunk>,
    /// In the chunk's meshes.
    pub index: usize,
    /// Round those of its polygons that may be seen.
    pub bounds: Aabb,
}

/// Nearest first. With `walls`, it leaves out what is hidden, and covers `walls` with the rest.
pub(super) fn visible_meshes<'a>(
    brushwork: &'a Brushwork,
    eye: Vec3,
    frustum: &Frustum,
    walls: Option<&mut WallOcclusion>,
) -> Vec<VisibleMesh<'a>> {
    let mut search = Search { eye, frustum, walls, found: Vec::new() };
    search.visit(brushwork.root());
    search.found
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

#[cfg(test)]
mod tests {
    use glam::{Vec2, vec3};
    use ridgeline_formats::{
        assets::Assets,
        brush::{Brush, FaceTexture},
        io::source::Files,
        project::{Id, object::Object},
    };

    use super::*;
    use crate::render::camera::Camera;

    fn block(min: [f32; 3], max: [f32; 3]) -> Brush {
        Brush::cuboid(Aabb { min: min.into(), max: max.into() }, &FaceTexture::default()).unwrap()
    }

    fn built(brushes: &[Brush]) -> Brushwork {
        let (mut brushwork, assets) = (Brushwork::default(), Assets::new(Arc::new(Files::new()), Default::default()));
        brushwork.set_object(Id(1), Object::from_brushes(brushes).as_ref(), &assets);
        brushwork.refresh(None);
        brushwork
    }

    /// Rooms of 8 m in a grid, with a doorway or a slit of 2 cm somewhere in each wall.
    fn maze(random: &mut fastrand::Rng) -> Vec<Brush> {
        let mut brushes =
            vec![block([-24.0, -1.0, -24.0], [24.0, 0.0, 24.0]), block([-24.0, 3.0, -24.0], [24.0, 4.0, 24.0])];
        for (line, room) in (-3..=3).flat_map(|line| (-3..3).map(move |room| (line as f32 * 8.0, room as f32 * 8.0))) {
            for is_along_x in [false, true] {
                let (gap, width) = (room + 1.0 + random.f32() * 5.0, if random.bool() { 1.2 } else { 0.02 });
                for [from, to] in [[room, gap], [gap + width, room + 8.0]] {
                    let corner = |along, y, across| if is_along_x { [along, y, across] } else { [across, y, along] };
                    brushes.push(block(corner(from, 0.0, line - 0.2), corner(to, 3.0, line + 0.2)));
                }
            }
        }
        brushes
    }

    #[test]
    fn nothing_that_a_ray_reaches_is_culled_and_most_of_a_maze_is() {
        let mut random = fastrand::Rng::with_seed(7);
        let brushes = maze(&mut random);
        let (brushwork, mut drawn, mut in_frustum) = (built(&brushes), 0, 0);
        for _ in 0..20 {
            let mut within = |range: f32| (random.f32() * 2.0 - 1.0) * range;
            let position = vec3(4.0 + within(3.7), 1.5 + within(1.4), -4.0 + within(3.7));
            let camera =
                Camera { position, yaw: within(180.0), pitch: within(25.0), roll: within(9.0), ..Camera::default() };
            let frustum = Frustum::new(camera.projection(1.7, 0.03, 500.0) * camera.view_matrix());
            let mut walls = WallOcclusion::new(&camera, 1.7, 0.03).unwrap();
            let seen = visible_meshes(&brushwork, position, &frustum, Some(&mut walls));
            (drawn, in_frustum) =
                (drawn + seen.len(), in_frustum + visible_meshes(&brushwork, position, &frustum, None).len());
            for _ in 0..1000 {
                let direction = camera.direction_through(Vec2::new(random.f32(), random.f32()), 1.7);
                let hits = brushes.iter().filter_map(|brush| Some(brush.raycast(position, direction)?.0));
                let Some(distance) = hits.reduce(f32::min) else { continue };
                let point = position + direction * distance;
                let speck = Aabb { min: point - 0.005, max: point + 0.005 };
                let is_drawn = seen
                    .iter()
                    .any(|mesh| (mesh.bounds.min - speck.max).max(speck.min - mesh.bounds.max).max_element() < 2e-3);
                assert!(is_drawn && !walls.occludes(speck), "{point} from {camera:?}");
            }
        }
        assert!(drawn * 3 < in_frustum, "{drawn} of {in_frustum}");
    }
}
