//! Makes a level's sky from a sky texture, by projecting it as Quake does onto a flattened dome.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec4};
use ridgeline_formats::images::Image;

const HEIGHT: u32 = 512;
const FLATTENING: f32 = 3.0;
/// Copies of the texture between the zenith and the horizon.
const COPIES: f32 = 3.0;

/// A texture twice as wide as it is high has clouds in its left half, and what lies behind them in its right.
pub fn sky_panorama(texture: &Image) -> Image {
    let is_layered = texture.width == texture.height * 2;
    let size = Vec2::new((texture.width >> u32::from(is_layered)) as f32, texture.height as f32);
    let texel = |at: Vec2| {
        let at = at.rem_euclid(size).min(size - 1.0);
        let index = at.y as usize * texture.width as usize + at.x as usize;
        let front = texture.pixels[index];
        let is_hole = is_layered && (front[3] == 0 || front[..3] == [0; 3]);
        Vec4::from(if is_hole { texture.pixels[index + size.x as usize] } else { front }.map(f32::from))
    };
    let mut sky = Image::from_fn(HEIGHT * 2, HEIGHT / 2, |x, y| {
        let (yaw, down) = ((x as f32 + 0.5) / (HEIGHT * 2) as f32 * TAU, (y as f32 + 0.5) / HEIGHT as f32 * PI);
        let ((east, north), (out, up)) = (libm::sincosf(yaw), libm::sincosf(down));
        let at = Vec3::new(east * out, north * out, up * FLATTENING).normalize().truncate() * COPIES * size;
        let (corner, share) = (at.floor(), at - at.floor());
        let row = |start: Vec2| texel(start).lerp(texel(start + Vec2::X), share.x);
        row(corner).lerp(row(corner + Vec2::Y), share.y).with_w(255.0).to_array().map(|part| part as u8)
    });
    let mirrored = Vec::from_iter(sky.pixels.rchunks(sky.width as usize).flatten().copied());
    sky.pixels.extend(mirrored);
    Image { height: HEIGHT, ..sky }
}
