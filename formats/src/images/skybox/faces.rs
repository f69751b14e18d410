//! Assembles six images into a cube map. Engines disagree on which side is left and how the top is turned,
//! so the arrangement with the least visible seams is chosen.

use glam::{Vec2, Vec3};

use super::{MAX_FACE_SIDE, direction, pixel_centre};
use crate::images::{self, Image};

const SEAM_SAMPLES: u16 = 64;
/// How much better another arrangement must fit before it replaces the one that the names suggest.
const CLEARLY_BETTER: f32 = 0.9;
/// The cube map faces of the front, right, back and left.
const SIDE_FACES: [usize; 4] = [5, 0, 4, 1];
const SIDE_ORDERS: [[usize; 4]; 6] =
    [[0, 1, 2, 3], [0, 3, 2, 1], [0, 1, 3, 2], [0, 2, 1, 3], [0, 2, 3, 1], [0, 3, 1, 2]];

/// An image with its orientation on the cube, as seen from inside.
#[derive(Clone, Copy)]
struct OrientedFace<'a> {
    image: &'a Image,
    right: Vec3,
    down: Vec3,
}

impl<'a> OrientedFace<'a> {
    fn side(image: &'a Image, slot: usize) -> Self {
        Self { image, right: outward(slot).cross(Vec3::Y), down: Vec3::NEG_Y }
    }

    fn uv_of(&self, point: Vec3) -> Vec2 {
        Vec2::new(point.dot(self.right), point.dot(self.down)) * 0.5 + 0.5
    }

    fn to_face(self, face: usize, side: u32) -> Image {
        let same_size = (self.image.width, self.image.height) == (side, side);
        Image::from_fn(side, side, |x, y| {
            let at = self.uv_of(direction(face, pixel_centre(x, y, side)));
            let [x, y] = at.to_array().map(|t| (t * side as f32) as u32);
            let [red, green, blue, _] = if same_size { self.image.pixel(x, y) } else { self.image.sample(at) };
            [red, green, blue, 255]
        })
    }
}

fn outward(slot: usize) -> Vec3 {
    direction(SIDE_FACES[slot % 4], Vec2::ZERO)
}

/// How much two images differ along the edge between the faces that look along `from` and `to`.
fn seam_error(a: OrientedFace, b: OrientedFace, from: Vec3, to: Vec3) -> f32 {
    let difference = |step: u16| {
        let point = from + to + from.cross(to) * ((f32::from(step) + 0.5) * 2.0 / f32::from(SEAM_SAMPLES) - 1.0);
        let [a, b] = [a, b].map(|oriented| oriented.image.sample(oriented.uv_of(point)));
        (0..3).map(|channel| f32::from(a[channel].abs_diff(b[channel]))).sum::<f32>()
    };
    (0..SEAM_SAMPLES).map(difference).sum()
}

fn best<T: Copy>(usual: T, others: impl Iterator<Item = T>, cost: impl Fn(T) -> f32) -> T {
    let start = (usual, cost(usual) * CLEARLY_BETTER);
    others.map(|other| (other, cost(other))).fold(start, |best, next| if next.1 < best.1 { next } else { best }).0
}

/// Turns, or if need be mirrors, the top or bottom to meet the sides.
fn orient_cap<'a>(image: &'a Image, sides: [OrientedFace; 4], towards: Vec3) -> OrientedFace<'a> {
    let turned = |turn: usize| {
        let down = outward(turn % 4) * towards.y;
        OrientedFace { image, right: down.cross(towards) * if turn < 4 { 1.0 } else { -1.0 }, down }
    };
    let cost = |cap: OrientedFace| (0..4).map(|slot| seam_error(sides[slot], cap, outward(slot), towards)).sum();
    let unmirrored = best(turned(0), (1..4).map(turned), cost);
    best(unmirrored, (4..8).map(turned), cost)
}

/// The faces in the order of a cube map, each turned to meet its neighbours.
fn arrange<'a>(sides: [&'a Image; 4], top: &'a Image, bottom: &'a Image) -> [OrientedFace<'a>; 6] {
    let orient = |order: [usize; 4]| std::array::from_fn(|slot| OrientedFace::side(sides[order[slot]], slot));
    let ring = best(orient(SIDE_ORDERS[0]), SIDE_ORDERS[1..].iter().copied().map(orient), |ring: [OrientedFace; 4]| {
        (0..4).map(|slot| seam_error(ring[slot], ring[(slot + 1) % 4], outward(slot), outward(slot + 1))).sum()
    });
    let [front, right, back, left] = ring;
    [right, left, orient_cap(top, ring, Vec3::Y), orient_cap(bottom, ring, Vec3::NEG_Y), back, front]
}

/// How visible all twelve seams would be.
pub(super) fn total_seam_error(sides: [&Image; 4], top: &Image, bottom: &Image) -> f32 {
    let (faces, centre) = (arrange(sides, top, bottom), |face| direction(face, Vec2::ZERO));
    let edges = (0..6).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|(a, b)| a / 2 != b / 2);
    edges.map(|(a, b)| seam_error(faces[a], faces[b], centre(a), centre(b))).sum()
}

/// `sides` are the front, right, back and left. A missing bottom takes the colour of the sides' lower edges.
pub(super) fn assemble(sides: [&Image; 4], top: &Image, bottom: Option<&Image>) -> [Image; 6] {
    let side = sides.iter().map(|side| side.width.max(side.height)).fold(1, u32::max).min(MAX_FACE_SIDE);
    let edges = sides.iter().flat_map(|side| (0..side.width).map(|x| side.pixel(x, side.height)));
    let plain = Image { width: 1, height: 1, pixels: vec![images::mean(edges).unwrap_or_default()] };
    let oriented = arrange(sides, top, bottom.unwrap_or(&plain));
    std::array::from_fn(|face| oriented[face].to_face(face, side))
}
