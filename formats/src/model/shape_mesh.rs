//! Builds the meshes of shapes. Each fills a unit box, and its texture is projected when it is drawn.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use super::{Material, Mesh, Model, Vertices, shape::Primitive};
use crate::{
    bounds::{Aabb, BoundingSphere},
    import_settings::ColliderKind,
};

/// A prism with fewer sides shows them as flat faces.
const MIN_SMOOTH_SIDES: u8 = 10;

#[derive(Default)]
struct MeshBuilder {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    triangles: Vec<[u32; 3]>,
}

impl MeshBuilder {
    /// A convex face, counter-clockwise from outside.
    fn add(&mut self, corners: &[Vec3]) {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[1]).normalize();
        let first = self.positions.len() as u32;
        self.triangles.extend((2..corners.len() as u32).map(|corner| [first, first + corner - 1, first + corner]));
        self.positions.extend(corners);
        self.normals.extend(corners.iter().map(|_| normal));
        self.uvs.extend(corners.iter().map(|_| Vec2::ZERO));
    }

    /// The face that an edge of the side view, in Z and Y, sweeps along X. Edges run counter-clockwise there.
    fn sweep(&mut self, from: Vec2, to: Vec2) {
        self.add(&[at(0.5, from), at(0.5, to), at(-0.5, to), at(-0.5, from)]);
    }

    /// A convex piece of the side view, on both sides.
    fn add_sides(&mut self, outline: &[Vec2]) {
        self.add(&outline.iter().map(|&point| at(-0.5, point)).collect::<Vec<_>>());
        self.add(&outline.iter().rev().map(|&point| at(0.5, point)).collect::<Vec<_>>());
    }

    fn back_and_base(&mut self) {
        self.sweep(vec2(-0.5, 1.0), vec2(-0.5, 0.0));
        self.sweep(vec2(-0.5, 0.0), vec2(0.5, 0.0));
    }

    fn steps(&mut self, count: u8) {
        self.back_and_base();
        let fraction = |step: u8| f32::from(step) / f32::from(count);
        for step in 0..count {
            let (low, high) = (fraction(step), fraction(step + 1));
            let (front, back) = (0.5 - low, 0.5 - high);
            self.sweep(vec2(front, low), vec2(front, high));
            self.sweep(vec2(front, high), vec2(back, high));
            self.add_sides(&[vec2(back, 0.0), vec2(front, 0.0), vec2(front, high), vec2(back, high)]);
        }
    }

    fn wedge(&mut self) {
        self.back_and_base();
        self.sweep(vec2(0.5, 0.0), vec2(-0.5, 1.0));
        self.add_sides(&[vec2(-0.5, 0.0), vec2(0.5, 0.0), vec2(-0.5, 1.0)]);
    }

    fn prism(&mut self, sides: u8) {
        let fraction = |corner: u8| f32::from(corner) / f32::from(sides);
        let outwards = |corner: u8| {
            let angle = fraction(corner % sides) * TAU;
            vec3(libm::sinf(angle), 0.0, libm::cosf(angle))
        };
        let rim = |corner: u8, y: f32| (outwards(corner) * 0.5).with_y(y);
        self.add(&(0..sides).map(|corner| rim(corner, 1.0)).collect::<Vec<_>>());
        self.add(&(0..sides).rev().map(|corner| rim(corner, 0.0)).collect::<Vec<_>>());
        for side in 0..sides {
            let first = self.positions.len();
            self.add(&[rim(side, 0.0), rim(side + 1, 0.0), rim(side + 1, 1.0), rim(side, 1.0)]);
            for (index, corner) in (first..).zip([side, side + 1, side + 1, side]) {
                self.uvs[index] = vec2(1.0 + fraction(corner), 0.0);
                if sides >= MIN_SMOOTH_SIDES {
                    self.normals[index] = outwards(corner);
                }
            }
        }
    }
}

fn at(x: f32, side_view: Vec2) -> Vec3 {
    vec3(x, side_view.y, side_view.x)
}

impl Model {
    pub(crate) fn from_shape(primitive: Primitive, material: Material) -> Self {
        let mut faces = MeshBuilder::default();
        match primitive {
            Primitive::Steps(count) => faces.steps(count),
            Primitive::Wedge => faces.wedge(),
            Primitive::Prism(sides) => faces.prism(sides),
        }
        let MeshBuilder { positions, normals, uvs, triangles } = faces;
        let vertices = Vertices::Fixed { positions, normals };
        let mesh = Mesh::new(0, triangles, uvs, vertices);
        Self {
            meshes: vec![mesh],
            materials: vec![material],
            bounds: Some(Aabb::UNIT),
            sphere: BoundingSphere::from_points(&Aabb::UNIT.corners()),
            volume: if primitive == Primitive::Steps(1) { ColliderKind::Box } else { ColliderKind::Mesh },
            ..Self::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Pose, shape::ShapeKind};

    #[test]
    fn every_shape_faces_outwards_and_has_the_right_volume() {
        let hexagon = 3.0 * 3.0_f32.sqrt() / 8.0;
        let cases = [
            (Primitive::Steps(1), 1.0),
            (Primitive::Steps(4), 0.625),
            (Primitive::Wedge, 0.5),
            (Primitive::Prism(6), hexagon),
        ];
        for (primitive, expected) in cases {
            let model = Model::from_shape(primitive, Material::default());
            // Measured from outside, so that no face lies in a plane through the origin and counts for nothing.
            let points = model.positions(&model.meshes[0], &Pose::default());
            let corners = model.meshes[0].triangles.iter().map(|three| three.map(|at| points[at as usize] + 2.0));
            let volume: f32 = corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
            assert!((volume - expected).abs() < 1e-4, "{primitive:?} encloses {volume}");
        }
    }

    #[test]
    fn stairs_gain_steps_as_they_grow_and_any_numbers_give_a_shape() {
        let grown = [3.0, 3.1, 0.01].map(|height| ShapeKind::STAIRS.primitive(height));
        assert_eq!(grown, [12, 13, 1].map(Primitive::Steps));
        assert_eq!([0.0, -1.0].map(|rise| ShapeKind::Stairs { rise }.primitive(1.0)), [200, 1].map(Primitive::Steps));
        assert_eq!(ShapeKind::Cylinder { sides: 0 }.primitive(1.0), Primitive::Prism(3));
    }
}
