//! Makes the brushes of a shape.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use super::{
    Brush, BrushError, Contents, Face, FaceTexture, Plane,
    shape::{ARCH_SIDES, CYLINDER_SIDES, PropShape, ShapeKind},
};
use crate::bounds::Aabb;

const MAX_STEPS: u8 = 200;
/// A cylinder with fewer sides shows them as flat faces.
const MIN_SMOOTH_SIDES: u8 = 10;
/// The radius of a spiral stair's post, as a fraction of its width.
const POST_RADIUS: f32 = 0.06;
/// How far a spiral stair's step reaches down, in rises.
const STEP_DEPTH: f32 = 1.5;

fn step_count(height: f32, rise: f32) -> u8 {
    ((height / rise - 0.001).ceil() as u8).clamp(1, MAX_STEPS)
}

impl PropShape {
    /// They fill `Aabb::UNIT`, for an object whose scale is `size`.
    pub fn brushes(&self, size: Vec3) -> Vec<Brush> {
        let texture = &self.face_texture();
        let brushes = match self.form {
            ShapeKind::Block => vec![Brush::cuboid(Aabb::UNIT, texture)],
            ShapeKind::Ramp => {
                let corners = Aabb::UNIT.corners().into_iter().filter(|corner| corner.y == 0.0 || corner.z < 0.0);
                vec![Brush::around(corners, texture)]
            }
            ShapeKind::Stairs { rise } => stairs(step_count(size.y, rise), texture),
            ShapeKind::Cylinder { sides } => {
                vec![cylinder(sides.clamp(*CYLINDER_SIDES.start(), *CYLINDER_SIDES.end()), 0.5, size, texture)]
            }
            ShapeKind::Arch { sides, thickness } => {
                arch(sides.clamp(*ARCH_SIDES.start(), *ARCH_SIDES.end()), thickness, size, texture)
            }
            ShapeKind::Spiral { rise, turn } => spiral(step_count(size.y, rise), turn, size, texture),
        };
        brushes.into_iter().flatten().collect()
    }

    /// What each of its flat faces has.
    pub fn face_texture(&self) -> FaceTexture {
        let tiled = FaceTexture::tiled(self.texture.clone(), self.tile_metres);
        FaceTexture { colour: self.colour, locked: self.local_texture, ..tiled }
    }
}

type Made = Vec<Result<Brush, BrushError>>;

fn stairs(count: u8, texture: &FaceTexture) -> Made {
    let fraction = |step: u8| f32::from(step) / f32::from(count);
    let step = |step: u8| {
        let (low, high) = (fraction(step), fraction(step + 1));
        Brush::cuboid(Aabb { min: vec3(-0.5, 0.0, 0.5 - high), max: vec3(0.5, high, 0.5 - low) }, texture)
    };
    (0..count).map(step).collect()
}

/// A whole number of copies of the texture goes round it, so that there is no seam.
fn cylinder(sides: u8, radius: f32, size: Vec3, texture: &FaceTexture) -> Result<Brush, BrushError> {
    let rim = |corner: u8| {
        let (sine, cosine) = libm::sincosf(f32::from(corner % sides) / f32::from(sides) * TAU);
        vec3(sine, 0.0, cosine) * radius
    };
    let copies = ((size.x + size.z) * PI * radius / texture.size.x).round().max(1.0) / f32::from(sides);
    let side = |side: u8| {
        let (from, to) = (rim(side), rim(side + 1));
        let (across, length) = ((to - from) * size).normalize_and_length();
        let (axes, smooth) = (Some([across, Vec3::NEG_Y]), sides >= MIN_SMOOTH_SIDES);
        let size_of_copy = vec2(length / copies, texture.size.y);
        let mut wrapped = FaceTexture { size: size_of_copy, axes, smooth, locked: true, ..texture.clone() };
        wrapped.pin(Vec3::Z, from * size, vec2(f32::from(side) * copies, 0.0));
        Face { plane: Plane::through(from, (to - from).cross(Vec3::Y)), texture: wrapped }
    };
    let ends = [Plane::through(Vec3::Y, Vec3::Y), Plane::through(Vec3::ZERO, Vec3::NEG_Y)];
    Brush::new(
        ends.map(|end| Face::new(end, texture)).into_iter().chain((0..sides).map(side)).collect(),
        Contents::Solid,
    )
}

/// Two posts, and over each side of the curve a piece that reaches the top.
fn arch(sides: u8, thickness: f32, size: Vec3, texture: &FaceTexture) -> Made {
    let margin = (thickness / size.truncate()).clamp(Vec2::splat(0.005), Vec2::splat(0.45));
    let (half_span, crown) = (0.5 - margin.x, 1.0 - margin.y);
    let rise = (half_span * size.x / size.y).min(crown);
    let curve = |corner: u8| {
        let (sine, cosine) = libm::sincosf(f32::from(corner) / f32::from(sides) * PI - FRAC_PI_2);
        vec2(sine * half_span, crown - rise + cosine * rise)
    };
    let piece = |[from, to]: [Vec2; 2]| {
        let outline = [from, to, from.with_y(1.0), to.with_y(1.0)];
        Brush::around(outline.into_iter().flat_map(|point| [point.extend(-0.5), point.extend(0.5)]), texture)
    };
    let posts = [-1.0, 1.0].map(|side| [vec2(side * half_span, 0.0), vec2(side * 0.5, 0.0)]);
    posts.into_iter().chain((0..sides).map(|side| [curve(side), curve(side + 1)])).map(piece).collect()
}

/// The first step is beside the post, and is climbed towards -Z.
fn spiral(count: u8, turn: f32, size: Vec3, texture: &FaceTexture) -> Made {
    let (hand, each) = (turn.signum(), (turn.abs() / f32::from(count)).clamp(1.0, 90.0).to_radians());
    let outwards = |step: f32| {
        let (sine, cosine) = libm::sincosf(step * each);
        vec2(cosine * hand, -sine)
    };
    let step = |step: f32| {
        let (front, back) = (outwards(step), outwards(step + 1.0));
        let outline = [Vec2::ZERO, front * 0.5, back * 0.5];
        Brush::prism(&outline, [(step + 1.0 - STEP_DEPTH).max(0.0), step + 1.0].map(|y| y / f32::from(count)), texture)
    };
    (0..count).map(f32::from).map(step).chain([cylinder(12, POST_RADIUS, size, texture)]).collect()
}
