//! The sun's two shadow maps: a sharp one in front of the camera, and a wide one of the scenery that is seldom redrawn.

use std::convert::Infallible;

use glam::{Mat3, Mat4, Vec3};
use three_d::{ClearState, Context, DepthTexture2D, Viewport};

use super::{camera::Camera, target::new_shadow_map};

const SIZE: u32 = 2048;
/// Half the width of the sharply shadowed ground, for a camera at head height.
const NEAR_REACH: f32 = 48.0;
const FAR_REACH: f32 = 6.0 * NEAR_REACH;

/// The sun's view of part of the level.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ShadowLens {
    pub clip_from_world: Mat4,
    /// Metres that one texel covers.
    pub texel: f32,
}

impl ShadowLens {
    pub(super) fn near(camera: &Camera, altitude: f32, towards_sun: Vec3) -> Self {
        let reach = NEAR_REACH * widening(altitude);
        Self::around(camera.position + camera.forward() * reach * 0.7, reach, towards_sun)
    }

    /// Stays the same while the camera turns, or moves less than a quarter of its reach.
    pub(super) fn far(camera: &Camera, altitude: f32, towards_sun: Vec3) -> Self {
        let reach = FAR_REACH * widening(altitude * 0.5);
        let step = reach * 0.25;
        Self::around((camera.position / step).round() * step, reach, towards_sun)
    }

    fn around(centre: Vec3, reach: f32, towards_sun: Vec3) -> Self {
        let texel = 2.0 * reach / SIZE as f32;
        let right = Vec3::Y.cross(towards_sun).normalize_or(Vec3::X);
        let sun_from_world = Mat3::from_cols(right, towards_sun.cross(right), towards_sun).transpose();
        // The centre moves by whole texels, so that shadow edges don't crawl.
        let centre = (sun_from_world * centre / texel).round() * texel;
        let squeeze = Mat4::from_scale(Vec3::new(1.0, 1.0, -0.25) / reach);
        Self { clip_from_world: squeeze * Mat4::from_translation(-centre) * Mat4::from_mat3(sun_from_world), texel }
    }
}

/// A higher camera sees more ground. It doubles in steps, since any change of reach makes edges crawl.
fn widening(altitude: f32) -> f32 {
    (altitude / 25.0).max(1.0).log2().ceil().min(4.0).exp2()
}

pub(super) struct ShadowMap {
    pub depths: DepthTexture2D,
    pub lens: ShadowLens,
}

impl ShadowMap {
    /// Clears the map in `slot`, and has `cast` draw into it.
    pub(super) fn draw(slot: &mut Option<Self>, context: &Context, lens: ShadowLens, cast: impl FnOnce(Viewport)) {
        let map = slot.get_or_insert_with(|| Self { depths: new_shadow_map(context, SIZE), lens });
        map.lens = lens;
        let target = map.depths.as_depth_target();
        let Ok(_) = target.clear(ClearState::depth(1.0)).write::<Infallible>(|| {
            cast(target.viewport());
            Ok(())
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_far_lens_holds_still_while_the_camera_turns_and_strolls() {
        let sun = Vec3::new(0.6, 0.5, 0.3).normalize();
        let lens = |position, yaw| ShadowLens::far(&Camera { position, yaw, ..Camera::default() }, 2.0, sun);
        assert!(lens(Vec3::new(140.0, 9.0, 70.0), 0.0) == lens(Vec3::new(160.0, 12.0, 55.0), 130.0));
        assert!(lens(Vec3::new(140.0, 9.0, 70.0), 0.0) != lens(Vec3::new(260.0, 9.0, 70.0), 0.0));
    }
}
