//! A terrain as a shaded map, for previews.

use glam::{Vec2, Vec3};
use ridgeline_formats::{images::Image, project::Terrain};

use super::height_field::smoothstep;

const LOWLAND: Vec3 = Vec3::new(112.0, 156.0, 78.0);
const UPLAND: Vec3 = Vec3::new(196.0, 186.0, 124.0);
const CLIFF: Vec3 = Vec3::new(160.0, 124.0, 98.0);
const SHALLOWS: Vec3 = Vec3::new(96.0, 176.0, 190.0);
const DEEPS: Vec3 = Vec3::new(36.0, 92.0, 132.0);

/// Seen from above with -Z at the top, `side` pixels along its longer side. Ground too steep to walk up is brown.
pub fn shaded_map(terrain: &Terrain, water: Option<f32>, side: u32) -> Image {
    let pixel = terrain.size().max_element() / side as f32;
    let size = (terrain.size() / pixel).round().max(Vec2::ONE).as_uvec2();
    let height = |point: Vec2| terrain.height_at(point.x, point.y);
    let point = |x: u32, y: u32| (Vec2::new(x as f32, y as f32) + 0.5) * pixel;
    let heights = (0..size.y).flat_map(|y| (0..size.x).map(move |x| height(point(x, y))));
    let (lowest, highest) = heights.fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it), high.max(it)));
    let (step, light) = (pixel.max(terrain.cell) * 0.5, Vec3::new(-0.55, 0.62, -0.55).normalize());
    Image::from_fn(size.x, size.y, |x, y| {
        let (point, metres) = (point(x, y), height(point(x, y)));
        let fall = |axis: Vec2| height(point - axis * step) - height(point + axis * step);
        let normal = Vec3::new(fall(Vec2::X), 2.0 * step, fall(Vec2::Y)).normalize();
        let land = LOWLAND.lerp(UPLAND, (metres - lowest) / (highest - lowest).max(1.0));
        let colour = match water.filter(|&water| water > metres) {
            Some(water) => SHALLOWS.lerp(DEEPS, smoothstep(0.0, (water - lowest).max(3.0), water - metres)),
            None => land.lerp(CLIFF, smoothstep(0.76, 0.66, normal.y)) * (0.42 + 0.85 * normal.dot(light).max(0.0)),
        };
        [colour.x as u8, colour.y as u8, colour.z as u8, 255]
    })
}
