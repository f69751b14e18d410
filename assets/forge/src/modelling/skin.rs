//! Paints a model's skin: its materials and markings, bright edges, light from above and shade in the hollows.

use glam::{Vec2, Vec3, Vec4, vec2};
use ridgeline_formats::images::Image;

use super::{
    atlas::{MARGIN, Triangle, flatten, rasterise},
    builder::{ModelBuilder, Piece},
    occlusion::{Occlusion, SETS},
    paint::SurfacePoint,
    primitives::{Face, Primitive},
};
use crate::{
    canvas::{bleed, nearest_on_segment},
    colour::{Colour, hex, to_byte, toned},
    maths::smoothstep,
    random::Random,
};

/// The triangle that a texel shows, and the weight of each of its corners there.
#[derive(Clone, Copy)]
struct TexelOwner {
    triangle: usize,
    weights: Vec3,
    /// Texels in the margin belong to the nearest triangle.
    distance: f32,
}

/// What is the same for all the texels of a triangle.
struct Patch<'a> {
    triangle: &'a Triangle,
    piece: &'a Piece,
    /// In the piece's own space.
    normal: Vec3,
    bounds: [Vec3; 2],
    /// The sharp outer edges of its face.
    creases: Vec<[Vec3; 2]>,
    /// The lowest and highest that the piece reaches in the model.
    heights: [f32; 2],
}

pub(super) fn paint(model: &ModelBuilder, triangles: &[Triangle]) -> Image {
    let width = usize::from(model.skin_size);
    let patches: Vec<Patch> =
        triangles.iter().map(|triangle| Patch::new(&model.pieces[triangle.piece], triangle)).collect();
    let owners = owners(triangles, width);
    let openness = ambient_occlusion(&patches, &owners, width);
    let texel = |(owner, open): (&Option<TexelOwner>, f32)| {
        owner.map_or(Vec4::ZERO, |owner| patches[owner.triangle].colour(owner.weights, open, model.random).extend(1.0))
    };
    let texels: Vec<Vec4> = owners.iter().zip(openness).map(texel).collect();
    let pixels = bleed(&texels, width).iter().map(|colour| colour.with_w(1.0).to_array().map(to_byte)).collect();
    Image { width: width as u32, height: width as u32, pixels }
}

fn owners(triangles: &[Triangle], width: usize) -> Vec<Option<TexelOwner>> {
    let mut owners = vec![None::<TexelOwner>; width * width];
    for (triangle, &Triangle { texels: [a, b, c], .. }) in triangles.iter().enumerate() {
        let is_sliver = (b - a).perp_dot(c - a) == 0.0;
        rasterise([a, b, c], MARGIN, width, |texel, point, weights| {
            let mut owner = TexelOwner { triangle, weights, distance: 0.0 };
            if is_sliver || weights.min_element() < 0.0 {
                owner.distance = f32::MAX;
                for (from, to) in [(0, 1), (1, 2), (2, 0)] {
                    let (fraction, distance) = nearest_on_segment([a, b, c][from], [a, b, c][to], point);
                    if distance < owner.distance {
                        (owner.weights, owner.distance) = (Vec3::AXES[from].lerp(Vec3::AXES[to], fraction), distance);
                    }
                }
            }
            if owners[texel].map_or(MARGIN + 1.0, |old| old.distance) > owner.distance {
                owners[texel] = Some(owner);
            }
        });
    }
    owners
}

/// From 0 where a texel is shut in to 1 where it sees the whole sky.
fn ambient_occlusion(patches: &[Patch], owners: &[Option<TexelOwner>], width: usize) -> Vec<f32> {
    let corners = |patch: &Patch| patch.triangle.points.map(|point| patch.piece.shape.point(point));
    let occlusion = Occlusion::new(&patches.iter().map(corners).collect::<Vec<_>>());
    let sample = |(texel, owner): (usize, &Option<TexelOwner>)| {
        owner.map_or((usize::MAX, Vec2::ZERO), |TexelOwner { triangle, weights, .. }| {
            let (patch, set) = (&patches[triangle], (texel % 2 + texel / width * 2) % SETS);
            let normal = patch.piece.shape.frame.transform_vector3(patch.normal).normalize();
            (patch.triangle.chart, occlusion.light(barycentric(corners(patch), weights), normal, set).into())
        })
    };
    let mut samples: Vec<(usize, Vec2)> = owners.iter().enumerate().map(sample).collect();
    // Across and then down, these weights count each set of views equally.
    for stride in [1, width] {
        let blurred = |(texel, &(chart, own)): (usize, &(usize, Vec2))| {
            let near = |at: usize| samples.get(at).filter(|other| other.0 == chart).map_or(Vec2::ZERO, |other| other.1);
            let either_side = |steps: usize| near(texel + steps * stride) + near(texel.wrapping_sub(steps * stride));
            (chart, (own + either_side(1)) * 2.0 + either_side(2))
        };
        samples = samples.iter().enumerate().map(blurred).collect();
    }
    samples.iter().map(|(_, light)| light.x / light.y.max(1e-3)).collect()
}

fn barycentric([a, b, c]: [Vec3; 3], weights: Vec3) -> Vec3 {
    a * weights.x + b * weights.y + c * weights.z
}

fn creases(shape: &Primitive, face: &Face) -> Vec<[Vec3; 2]> {
    let normal = shape.area_normal(face).normalize_or_zero();
    let is_crease = |&(&from, &to): &(&usize, &usize)| {
        let shares =
            |other: &&Face| !std::ptr::eq(*other, face) && [from, to].iter().all(|end| other.corners.contains(end));
        shape.faces.iter().find(shares).is_some_and(|other| {
            let beyond = shape.area_normal(other).normalize_or_zero();
            let bulges = normal.cross(beyond).dot(shape.points[to] - shape.points[from]) > 0.0;
            bulges && normal.dot(beyond) < if face.smooth && other.smooth { 0.2 } else { 0.96 }
        })
    };
    let edges = face.corners.iter().zip(face.corners.iter().cycle().skip(1));
    edges.filter(is_crease).map(|(&from, &to)| [shape.points[from], shape.points[to]]).collect()
}

impl<'a> Patch<'a> {
    fn new(piece: &'a Piece, triangle: &'a Triangle) -> Self {
        let (shape, face) = (&piece.shape, &piece.shape.faces[triangle.face]);
        let bounds = shape.points.iter().fold([Vec3::MAX, Vec3::MIN], |[low, high], &p| [low.min(p), high.max(p)]);
        let heights = (0..shape.points.len()).map(|point| shape.point(point).y);
        let heights = heights.fold([f32::MAX, f32::MIN], |[low, high], y| [low.min(y), high.max(y)]);
        let normal = shape.area_normal(face).normalize_or(Vec3::Y);
        Self { triangle, piece, normal, bounds, creases: creases(shape, face), heights }
    }

    fn colour(&self, weights: Vec3, open: f32, random: Random) -> Colour {
        let Piece { shape, paint, decals: marks, .. } = self.piece;
        if paint.glows() {
            return hex(paint.0);
        }
        let own = barycentric(self.triangle.points.map(|point| shape.points[point]), weights);
        let (position, scale) = (shape.frame.transform_point3(own), shape.frame.x_axis.length());
        let (size, on_face) =
            (flatten(self.bounds[1] - self.bounds[0], self.normal), flatten(own, self.normal) * scale);
        let facing = shape.frame.transform_vector3(self.normal);
        let surface = SurfacePoint {
            flat: flatten(position, facing),
            falls_along_x: facing.x.abs() > facing.z.abs(),
            grain: if size.x > size.y { on_face } else { vec2(on_face.y, on_face.x) },
            upward: barycentric(self.triangle.normals, weights).y,
            texel: 1.0 / self.triangle.texels_per_metre,
        };
        let mut colour = paint.colour_at(&surface, random.fork(self.triangle.piece as u32));
        for mark in marks {
            let offset = mark.from_piece.transform_point3(own);
            let outside = if mark.round {
                let fraction = offset / mark.radii;
                fraction.length() * (fraction.length() - 1.0) / (fraction / mark.radii).length().max(1e-6)
            } else {
                (offset.abs() - mark.radii).max_element()
            };
            let rim = surface.line(outside * scale, surface.texel);
            colour = toned(colour, -0.25 * rim).lerp(mark.colour, surface.line(outside * scale, 0.0));
        }

        let from_crease = |&[from, to]: &[Vec3; 2]| {
            let fraction = ((own - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
            own.distance(from.lerp(to, fraction)) * scale
        };
        let crease = self.creases.iter().map(from_crease).fold(f32::MAX, f32::min);
        let edge_width = (surface.texel * 1.5).min(size.min_element() * scale * 0.09);
        let chipped = 1.0 + 0.55 * random.noise(surface.flat / surface.texel / 7.0);
        let edge = surface.line(crease, edge_width * chipped) * paint.wear() * (0.8 + 0.3 * surface.upward);
        let rise = smoothstep(self.heights[0] - 0.01, self.heights[1] + 0.01, position.y) - 0.6;
        toned(colour, edge * open + 0.1 * surface.upward + 0.16 * rise + 0.04 - 0.62 * (1.0 - open))
    }
}
