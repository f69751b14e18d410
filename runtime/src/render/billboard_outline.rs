//! A convex outline of a texture's opaque pixels, so that a billboard's empty corners are not shaded.

use glam::{Vec2, vec2};
use ridgeline_formats::images::Image;

/// Below the least alpha that the shader ever keeps.
const MIN_ALPHA: u8 = 48;
/// For the blur of smaller mipmaps, in a square from -1 to 1.
const MARGIN: f32 = 0.03;
/// A cut that saves less of the square's area of 4 is not worth its triangle.
const MIN_AREA_SAVED: f32 = 0.06;
const DIRECTIONS: usize = 24;

/// Triangles in the square from -1 to 1, with y up.
pub(super) fn triangles(image: &Image) -> Vec<[f32; 2]> {
    let size = vec2(image.width as f32, image.height as f32);
    let row_ends = |(y, row): (usize, &[[u8; 4]])| {
        let is_solid = |pixel: &[u8; 4]| pixel[3] >= MIN_ALPHA;
        let ends = [row.iter().position(is_solid)?, row.iter().rposition(is_solid)?];
        Some(ends.map(|x| ((vec2(x as f32, y as f32) + 0.5) / size * 2.0 - 1.0) * vec2(1.0, -1.0)))
    };
    let solid: Vec<Vec2> =
        image.pixels.chunks(image.width as usize).enumerate().filter_map(row_ends).flatten().collect();
    let margin = MARGIN + 3.0 / size.min_element();
    let cuts: Vec<(Vec2, f32)> = (0..DIRECTIONS)
        .map(|step| Vec2::from_angle(step as f32 * std::f32::consts::TAU / DIRECTIONS as f32))
        .map(|outwards| (outwards, solid.iter().map(|point| point.dot(outwards)).fold(-2.0, f32::max) + margin))
        .collect();
    let mut shape = vec![vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
    while let Some(smaller) = (cuts.iter().map(|&cut| clipped(&shape, cut)))
        .min_by(|a, b| area(a).total_cmp(&area(b)))
        .filter(|smaller| area(smaller) < area(&shape) - MIN_AREA_SAVED)
    {
        shape = smaller;
    }
    (2..shape.len()).flat_map(|last| [shape[0], shape[last - 1], shape[last]]).map(Vec2::into).collect()
}

fn edges(shape: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    shape.iter().copied().zip(shape.iter().copied().cycle().skip(1))
}

fn area(shape: &[Vec2]) -> f32 {
    edges(shape).map(|(from, to)| from.perp_dot(to)).sum::<f32>() * 0.5
}

fn clipped(shape: &[Vec2], (outwards, reach): (Vec2, f32)) -> Vec<Vec2> {
    let kept = |(from, to): (Vec2, Vec2)| {
        let [start, end] = [from, to].map(|point| point.dot(outwards) - reach);
        [(start <= 0.0).then_some(from), (start * end < 0.0).then(|| from.lerp(to, start / (start - end)))]
    };
    edges(shape).flat_map(kept).flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fir_keeps_every_solid_pixel_and_loses_its_empty_corners() {
        let is_solid = |x: u32, y: u32| x.abs_diff(64) * 2 < y;
        let corners = triangles(&Image::from_fn(128, 128, |x, y| [9, 9, 9, if is_solid(x, y) { 255 } else { 0 }]));
        let triangles: Vec<[Vec2; 3]> = corners.as_chunks().0.iter().map(|three| three.map(Vec2::from)).collect();
        assert!(triangles.len() < 6 && triangles.iter().map(|three| area(three)).sum::<f32>() < 2.6);
        for (x, y) in (0..128 * 128).map(|index| (index % 128, index / 128)).filter(|&(x, y)| is_solid(x, y)) {
            let point = vec2(x as f32 + 0.5, 127.5 - y as f32) / 64.0 - 1.0;
            assert!(triangles.iter().any(|three| edges(three).all(|(a, b)| (b - a).perp_dot(point - a) > -1e-5)));
        }
    }

    #[test]
    fn an_opaque_texture_is_a_square_and_an_empty_one_is_nothing() {
        assert_eq!([255, 0].map(|alpha| triangles(&Image::from_fn(64, 8, |_, _| [alpha; 4])).len()), [6, 0]);
    }
}
