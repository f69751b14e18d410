//! The solids that models are made of. Nearly all are rings of points joined one to the next.

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use crate::{
    maths::{heading, linspace, phases, rotation},
    random::Random,
};

pub(crate) type Triple = [f32; 3];

#[derive(Clone)]
pub(crate) struct Primitive {
    /// In the shape's own space, along whose axes its skin is laid out.
    pub(super) points: Vec<Vec3>,
    pub(super) faces: Vec<Face>,
    /// From its own space to the model's.
    pub(super) frame: Affine3A,
}

#[derive(Clone)]
pub(super) struct Face {
    /// Counter-clockwise.
    pub(super) corners: Vec<usize>,
    pub(super) smooth: bool,
}

impl Primitive {
    fn empty() -> Self {
        Self { points: Vec::new(), faces: Vec::new(), frame: Affine3A::IDENTITY }
    }

    /// Points that coincide become one, and a face with no area is left out.
    fn add_face(&mut self, corners: impl IntoIterator<Item = Vec3>, smooth: bool) {
        let mut index = |corner: Vec3| {
            self.points.iter().position(|point| point.distance_squared(corner) < 1e-10).unwrap_or_else(|| {
                self.points.push(corner);
                self.points.len() - 1
            })
        };
        let mut corners: Vec<usize> = corners.into_iter().map(&mut index).collect();
        corners.dedup();
        if corners.len() > 1 && corners.first() == corners.last() {
            corners.pop();
        }
        if corners.len() >= 3 {
            self.faces.push(Face { corners, smooth });
        }
    }

    /// Joins `rings`, and caps both ends unless they meet.
    fn loft(rings: &[Vec<Vec3>], smooth: bool) -> Self {
        let mut shape = Self::empty();
        for pair in rings.windows(2) {
            for at in 0..pair[0].len() {
                let next = (at + 1) % pair[0].len();
                shape.add_face([pair[0][at], pair[0][next], pair[1][next], pair[1][at]], smooth);
            }
        }
        if rings.first() != rings.last() {
            shape.add_face(rings[0].iter().rev().copied(), false);
            shape.add_face(rings[rings.len() - 1].iter().copied(), false);
        }
        let volume: f32 =
            shape.faces.iter().map(|face| shape.area_normal(face).dot(shape.points[face.corners[0]])).sum();
        if volume < 0.0 { shape.inside_out() } else { shape }
    }

    fn inside_out(mut self) -> Self {
        self.faces.iter_mut().for_each(|face| face.corners.reverse());
        self
    }

    /// Along the face's normal in the shape's own space, and as long as twice its area.
    pub(super) fn area_normal(&self, face: &Face) -> Vec3 {
        let first = self.points[face.corners[0]];
        face.corners.windows(2).map(|pair| (self.points[pair[0]] - first).cross(self.points[pair[1]] - first)).sum()
    }

    /// Ear clipping, so that outlines may be concave.
    pub(super) fn triangulate(&self, face: &Face) -> Vec<[usize; 3]> {
        let (normal, mut left, mut triangles) = (self.area_normal(face), face.corners.clone(), Vec::new());
        let turn = |[a, b, c]: [usize; 3]| {
            (self.points[b] - self.points[a]).cross(self.points[c] - self.points[a]).dot(normal)
        };
        while left.len() >= 3 {
            let corner = |at: usize| [at + left.len() - 1, at, at + 1].map(|at| left[at % left.len()]);
            let is_free = |&at: &usize| {
                let [a, b, c] = corner(at);
                let inside = |p| {
                    ![a, b, c].contains(&p) && [[a, b, p], [b, c, p], [c, a, p]].map(turn).iter().all(|&t| t >= 0.0)
                };
                turn([a, b, c]) > 0.0 && !left.iter().copied().any(inside)
            };
            let at = (0..left.len()).find(is_free).unwrap_or(0);
            triangles.push(corner(at));
            left.remove(at);
        }
        triangles
    }

    pub(super) fn point(&self, index: usize) -> Vec3 {
        self.frame.transform_point3(self.points[index])
    }

    pub(crate) fn moved(self, by: Affine3A) -> Self {
        Self { frame: by * self.frame, ..self }
    }

    pub(crate) fn at(self, offset: impl Into<Vec3>) -> Self {
        self.moved(Affine3A::from_translation(offset.into()))
    }

    /// About the model's origin, so usually before `at`.
    pub(crate) fn turned(self, degrees: Triple) -> Self {
        self.moved(Affine3A::from_quat(rotation(degrees)))
    }

    /// Moves each point in the shape's own space.
    pub(crate) fn deformed(mut self, to: impl Fn(Vec3) -> Vec3) -> Self {
        self.points.iter_mut().for_each(|point| *point = to(*point));
        self
    }

    pub(crate) fn stretched(self, by: Triple) -> Self {
        self.deformed(|point| point * Vec3::from(by))
    }

    /// Narrower by `fraction` for each metre up.
    pub(crate) fn tapered(self, fraction: f32) -> Self {
        self.deformed(|point| (point * (1.0 - fraction * point.y)).with_y(point.y))
    }

    pub(crate) fn faceted(mut self) -> Self {
        self.faces.iter_mut().for_each(|face| face.smooth = false);
        self
    }

    pub(super) fn mirrored(self) -> Self {
        let flip = Affine3A::from_scale(vec3(-1.0, 1.0, 1.0));
        Self { frame: flip * self.frame * flip, ..self.stretched([-1.0, 1.0, 1.0]).inside_out() }
    }
}

/// A rectangle at height `y` with its corners cut.
fn cut_rectangle(y: f32, half: Vec2, cut: f32) -> Vec<Vec3> {
    let inner = half - cut;
    let quarter = [vec2(half.x, inner.y), vec2(inner.x, half.y)];
    let side = [quarter[0], quarter[1], quarter[1] * vec2(-1.0, 1.0), quarter[0] * vec2(-1.0, 1.0)];
    side.into_iter().chain(side.map(|point| -point)).map(|point| vec3(point.x, y, point.y)).collect()
}

/// A box around the origin.
pub(crate) fn block(size: Triple) -> Primitive {
    let half = Vec3::from(size) / 2.0;
    Primitive::loft(&[-half.y, half.y].map(|y| cut_rectangle(y, vec2(half.x, half.z), 0.0)), false)
}

/// A box around the origin with every edge bevelled.
pub(crate) fn bevel_box(size: Triple, bevel: f32) -> Primitive {
    let (half, top) = (vec2(size[0], size[2]) / 2.0, size[1] / 2.0);
    let (end, side) = (|y| cut_rectangle(y, half - bevel, 0.0), |y| cut_rectangle(y, half, bevel));
    Primitive::loft(&[end(-top), side(bevel - top), side(top - bevel), end(top)], false)
}

/// A softly squared trunk through sections given as y, half width, half depth and shift along Z.
pub(crate) fn hull(sections: &[[f32; 4]]) -> Primitive {
    let ring = |&[y, width, depth, shift]: &[f32; 4]| {
        cut_rectangle(y, vec2(width, depth), 0.5 * width.min(depth)).iter().map(|&p| p + Vec3::Z * shift).collect()
    };
    Primitive::loft(&sections.iter().map(ring).collect::<Vec<_>>(), true)
}

/// Turned about Y through pairs of height and radius, with a flat side towards -Z.
pub(crate) fn lathe(sides: usize, profile: &[[f32; 2]]) -> Primitive {
    let ring = |&[y, radius]: &[f32; 2]| {
        let outward = phases(sides).map(|turn| heading(turn + 0.5 / sides as f32));
        outward.map(|out| vec3(out.y * radius, y, -out.x * radius)).collect()
    };
    Primitive::loft(&profile.iter().map(ring).collect::<Vec<_>>(), sides > 4)
}

/// A lathe that lies along -Z, through pairs of distance forward and radius.
pub(crate) fn tube(sides: usize, profile: &[[f32; 2]]) -> Primitive {
    lathe(sides, profile).turned([-90.0, 0.0, 0.0])
}

/// Stands `shape`'s Y axis on `from`, pointing at `to`.
fn aligned(shape: Primitive, from: Vec3, to: Vec3) -> Primitive {
    shape.moved(Affine3A::from_rotation_translation(Quat::from_rotation_arc(Vec3::Y, (to - from).normalize()), from))
}

/// A lathe between two points, through pairs of a fraction of its length and a radius.
pub(crate) fn rod(from: impl Into<Vec3>, to: impl Into<Vec3>, sides: usize, profile: &[[f32; 2]]) -> Primitive {
    let (from, to) = (from.into(), to.into());
    aligned(lathe(sides, profile).stretched([1.0, from.distance(to), 1.0]), from, to)
}

/// A rod that bends through points, each given as x, y, z and radius.
pub(crate) fn pipe(sides: usize, path: &[[f32; 4]]) -> Primitive {
    let centre = |at: usize| Vec3::from_slice(&path[at.min(path.len() - 1)]);
    let (mut facing, mut rings) = (Quat::IDENTITY, Vec::new());
    for (at, &[.., radius]) in path.iter().enumerate() {
        let forward = (centre(at + 1) - centre(at.saturating_sub(1))).normalize();
        facing = Quat::from_rotation_arc(facing * Vec3::Y, forward) * facing;
        rings.push(
            phases(sides).map(heading).map(|out| centre(at) + facing * vec3(out.x, 0.0, out.y) * radius).collect(),
        );
    }
    Primitive::loft(&rings, true)
}

pub(crate) fn spike(from: impl Into<Vec3>, to: impl Into<Vec3>, radius: f32) -> Primitive {
    rod(from, to, 4, &[[0.0, radius], [1.0, 0.0]])
}

/// A square bar between two points.
pub(crate) fn beam(from: impl Into<Vec3>, to: impl Into<Vec3>, width: f32) -> Primitive {
    let (from, to) = (from.into(), to.into());
    aligned(block([width, from.distance(to), width]), from.midpoint(to), to)
}

pub(crate) fn ball(sides: usize, radii: Triple) -> Primitive {
    let profile: Vec<[f32; 2]> =
        linspace(sides / 2 + 2).map(|fraction| heading(0.5 - fraction / 2.0).to_array()).collect();
    lathe(sides, &profile).stretched(radii)
}

/// An outline of z and y pairs, given a width along X and perhaps a bevel.
pub(crate) fn extrude(outline: &[[f32; 2]], width: f32, bevel: f32) -> Primitive {
    let corner = |at: usize| Vec2::from(outline[at % outline.len()]);
    let winding = (0..outline.len()).map(|at| corner(at).perp_dot(corner(at + 1))).sum::<f32>().signum();
    let ring = |(x, inset): (f32, f32)| {
        let inward = |at| (corner(at + 1) - corner(at)).normalize().perp() * winding;
        let point = |at: usize| {
            let (before, after) = (inward(at + outline.len() - 1), inward(at));
            corner(at) + (before + after) * inset / (1.0 + before.dot(after)).max(0.4)
        };
        (0..outline.len()).map(point).map(|point| vec3(x, point.y, point.x)).collect()
    };
    let half = width / 2.0;
    Primitive::loft(&[(-half, bevel), (bevel - half, 0.0), (half - bevel, 0.0), (half, bevel)].map(ring), false)
}

/// What is left of a block after `cuts` plane cuts, each leaving a facet that touches an ellipsoid of these radii.
pub(crate) fn boulder(random: &mut Random, radii: Triple, cuts: usize) -> Primitive {
    let plane = |(index, fraction): (usize, f32)| {
        let (y, out) = (1.0 - 2.0 * fraction, heading(index as f32 * 0.382));
        let level = (1.0 - y * y).max(0.0).sqrt();
        let normal = vec3(out.x * level, y, out.y * level) + 0.22 * random.in_cube();
        (normal.normalize(), random.between(0.8, 0.95))
    };
    let planes: Vec<(Vec3, f32)> = linspace(cuts).enumerate().map(plane).collect();
    let mut shape = Primitive::empty();
    for (index, &(normal, reach)) in planes.iter().enumerate() {
        let across = normal.any_orthonormal_vector() * 4.0;
        let up = normal.cross(across);
        let square = [across, up, -across, -up].map(|corner| corner + normal * reach).to_vec();
        let others = planes.iter().enumerate().filter(|(other, _)| *other != index);
        shape.add_face(others.fold(square, |outline, (_, &plane)| clip_polygon(&outline, plane)), false);
    }
    shape.stretched(radii)
}

/// The part of `outline` that lies behind a plane.
fn clip_polygon(outline: &[Vec3], (normal, reach): (Vec3, f32)) -> Vec<Vec3> {
    let mut kept = Vec::new();
    for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let (over_a, over_b) = (a.dot(normal) - reach, b.dot(normal) - reach);
        kept.extend((over_a <= 0.0).then_some(a));
        kept.extend(((over_a <= 0.0) != (over_b <= 0.0)).then(|| a.lerp(b, over_a / (over_a - over_b))));
    }
    kept
}
