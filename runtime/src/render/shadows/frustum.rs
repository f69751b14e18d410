//! The sun's orthographic frustum for one shadow map.

use glam::{IVec2, Mat3, Mat4, Vec3, Vec3Swizzles};
use ridgeline_formats::bounds::BoundingSphere;

use crate::render::camera::Camera;

/// Texels along a map's side.
pub(super) const SIZE: i32 = 2048;
/// Half the width of the sharply shadowed area, for a camera at head height.
const NEAR_RADIUS: f32 = 48.0;
const FAR_RADIUS: f32 = 6.0 * NEAR_RADIUS;
/// How much deeper than wide the view is.
const DEPTH: f32 = 4.0;

/// Left, bottom, right and top, in texels.
pub(super) type TexelRect = [i32; 4];

#[derive(Clone, Copy, PartialEq)]
pub(in crate::render) struct ShadowFrustum {
    pub clip_from_world: Mat4,
    /// Metres that one texel covers.
    pub texel_size: f32,
    sun_from_world: Mat3,
    /// In the sun's space, in whole texels, so that shadow edges don't crawl.
    centre: Vec3,
}

impl ShadowFrustum {
    pub(in crate::render) fn near(camera: &Camera, altitude: f32, towards_sun: Vec3) -> Self {
        let radius = NEAR_RADIUS * altitude_scale(altitude);
        Self::around(camera.position + camera.forward() * radius * 0.55, radius, towards_sun)
    }

    /// Stays the same while the camera turns, or moves less than a quarter of its radius.
    pub(in crate::render) fn far(camera: &Camera, altitude: f32, towards_sun: Vec3) -> Self {
        let radius = FAR_RADIUS * altitude_scale(altitude * 0.5);
        let step = radius * 0.25;
        Self::around((camera.position / step).round() * step, radius, towards_sun)
    }

    fn around(centre: Vec3, radius: f32, towards_sun: Vec3) -> Self {
        let (texel_size, right) = (2.0 * radius / SIZE as f32, Vec3::Y.cross(towards_sun).normalize_or(Vec3::X));
        let sun_from_world = Mat3::from_cols(right, towards_sun.cross(right), towards_sun).transpose();
        Self::new(sun_from_world, (sun_from_world * centre / texel_size).round(), texel_size)
    }

    fn new(sun_from_world: Mat3, centre: Vec3, texel_size: f32) -> Self {
        let squeeze = Mat4::from_scale(Vec3::new(2.0, 2.0, -2.0 / DEPTH) / (texel_size * SIZE as f32));
        let clip_from_world = squeeze * Mat4::from_translation(-centre * texel_size) * Mat4::from_mat3(sun_from_world);
        Self { clip_from_world, texel_size, sun_from_world, centre }
    }

    /// A frustum near `wanted` whose map is this one's scrolled, and by how many texels. It is this same one while the
    /// camera is still well inside it, and None if too little of the map could be reused.
    pub(super) fn scrolled_towards(&self, wanted: &Self) -> Option<(Self, IVec2)> {
        let (offset, size) = (wanted.centre - self.centre, SIZE as f32);
        let is_compatible = (self.texel_size, self.sun_from_world) == (wanted.texel_size, wanted.sun_from_world);
        let scroll = if offset.xy().length() < size / 8.0 { Vec3::ZERO } else { offset.with_z(0.0) };
        (is_compatible && offset.xy().length() < size / 2.0 && offset.z.abs() < size * 0.75)
            .then(|| (Self::new(self.sun_from_world, self.centre + scroll, self.texel_size), scroll.xy().as_ivec2()))
    }

    /// The transform that fills a viewport with only this part of the map.
    pub(super) fn cropped_to(&self, rect: TexelRect) -> Mat4 {
        let [left, bottom, right, top] = rect.map(|edge| edge as f32 / SIZE as f32);
        let middle = Vec3::new(left + right - 1.0, bottom + top - 1.0, 0.0);
        Mat4::from_scale(Vec3::new(right - left, top - bottom, 1.0).recip())
            * Mat4::from_translation(-middle)
            * self.clip_from_world
    }

    pub(super) fn rect_under(&self, sphere: BoundingSphere) -> TexelRect {
        let middle = (self.clip_from_world.transform_point3(sphere.centre) * 0.5 + 0.5) * SIZE as f32;
        let (min, max) =
            (middle - sphere.radius / self.texel_size - 2.0, middle + sphere.radius / self.texel_size + 2.0);
        [min.x, min.y, max.x, max.y].map(|edge| (edge as i32).clamp(0, SIZE))
    }
}

/// A higher camera sees more terrain. It doubles in steps, since any change of radius makes edges crawl.
fn altitude_scale(altitude: f32) -> f32 {
    (altitude / 25.0).max(1.0).log2().ceil().min(4.0).exp2()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_keeps_its_depth_and_moves_by_whole_texels_when_the_map_scrolls() {
        let sun = Vec3::new(0.6, 0.5, 0.3).normalize();
        let frustum = |position| ShadowFrustum::near(&Camera { position, ..Camera::default() }, 2.0, sun);
        let (scrolled, by) = frustum(Vec3::ZERO).scrolled_towards(&frustum(Vec3::new(9.0, 1.0, -20.0))).unwrap();
        let in_texels = |frustum: Mat4| (frustum.transform_point3(Vec3::ONE) * 0.5 + 0.5) * SIZE as f32;
        let moved = in_texels(frustum(Vec3::ZERO).clip_from_world) - in_texels(scrolled.clip_from_world);
        assert!(by != IVec2::ZERO && moved.abs_diff_eq(by.as_vec2().extend(0.0), 0.01), "{moved} {by}");
        let in_strip = in_texels(scrolled.cropped_to([512, 0, 1024, SIZE])).x / 4.0 + 512.0;
        assert!((in_strip - in_texels(scrolled.clip_from_world).x).abs() < 0.01);
        assert!(frustum(Vec3::ZERO).scrolled_towards(&frustum(Vec3::new(90.0, 0.0, -90.0))).is_none());
    }

    #[test]
    fn a_near_frustum_that_is_kept_still_covers_the_camera_with_room_to_spare() {
        let sun = Vec3::new(0.6, 0.5, 0.3).normalize();
        let frustum = |position, yaw| ShadowFrustum::near(&Camera { position, yaw, ..Camera::default() }, 2.0, sun);
        let (kept, mut served) = (frustum(Vec3::ZERO, 0.0), 0);
        for step in -30..30 {
            let position = Vec3::new(step as f32 * 0.3, 0.0, step as f32);
            if kept.scrolled_towards(&frustum(position, step as f32)).is_some_and(|(scrolled, _)| scrolled == kept) {
                served += 1;
                assert!(kept.clip_from_world.transform_point3(position).abs().max_element() < 0.87, "{position}");
            }
        }
        assert!((10..55).contains(&served), "{served}");
    }

    #[test]
    fn the_far_frustum_is_unchanged_while_the_camera_turns_and_moves_a_little() {
        let sun = Vec3::new(0.6, 0.5, 0.3).normalize();
        let frustum = |position, yaw| ShadowFrustum::far(&Camera { position, yaw, ..Camera::default() }, 2.0, sun);
        assert!(frustum(Vec3::new(140.0, 9.0, 70.0), 0.0) == frustum(Vec3::new(160.0, 12.0, 55.0), 130.0));
        assert!(frustum(Vec3::new(140.0, 9.0, 70.0), 0.0) != frustum(Vec3::new(260.0, 9.0, 70.0), 0.0));
    }
}
