//! What every draw in one render pass shares, and the culling against it.

use glam::Mat4;
use ridgeline_formats::bounds::{Aabb, BoundingSphere};
use three_d::Viewport;

use super::{
    baked_light::BakedLight,
    camera::{Camera, Frustum},
    lighting::{LightMask, Lighting},
    occlusion::HorizonOcclusion,
    quality::RenderQuality,
    shadows::ShadowMap,
    wall_occlusion::WallOcclusion,
};

/// One drawing of the scene from one viewpoint: the sun's, the camera's, or the view model's.
#[derive(Clone, Copy)]
pub(super) struct RenderPass<'a> {
    pub viewport: Viewport,
    pub camera: Camera,
    pub clip_from_world: Mat4,
    pub frustum: Frustum,
    pub hills: Option<&'a HorizonOcclusion>,
    pub walls: Option<&'a WallOcclusion>,
    pub cut_above: Option<f32>,
    pub shows_clip: bool,
    pub lighting: &'a Lighting,
    pub baked: BakedLight<'a>,
    pub shadows: ShadowMode<'a>,
    pub seconds: f32,
    pub is_multisampled: bool,
    pub quality: RenderQuality,
}

#[derive(Clone, Copy)]
pub(super) enum ShadowMode<'a> {
    /// The quality settings have no shadows.
    Off,
    /// Only depth is drawn.
    Casting,
    /// Surfaces are shaded by these maps.
    Receiving { near: &'a ShadowMap, far: &'a ShadowMap },
}

impl RenderPass<'_> {
    pub(super) fn is_casting(&self) -> bool {
        matches!(self.shadows, ShadowMode::Casting)
    }

    /// The most pixels across that a sphere can cover.
    pub(super) fn pixels_across(&self, sphere: BoundingSphere) -> f32 {
        let (upwards, away) = (self.clip_from_world.row(1), self.clip_from_world.row(3));
        let nearest = away.dot(sphere.centre.extend(1.0)) - sphere.radius * away.truncate().length();
        sphere.radius * upwards.truncate().length() * self.viewport.height as f32 / nearest.max(1e-3)
    }

    /// The lights that reach a box, or None if it is occluded or cut away.
    pub(super) fn cull_box(&self, bounds: Aabb) -> Option<LightMask> {
        let is_hidden = self.cut_above.is_some_and(|cut| bounds.min.y > cut)
            || self.hills.is_some_and(|hills| hills.occludes(bounds))
            || self.walls.is_some_and(|walls| walls.occludes(bounds));
        (!is_hidden).then(|| if self.is_casting() { LightMask::default() } else { self.lighting.mask_for(bounds) })
    }

    /// The lights that reach a sphere, or None if it is culled.
    pub(super) fn cull_sphere(&self, sphere: BoundingSphere) -> Option<LightMask> {
        let bounds = || Aabb { min: sphere.centre - sphere.radius, max: sphere.centre + sphere.radius };
        self.frustum.intersects_sphere(sphere).then(|| self.cull_box(bounds())).flatten()
    }
}
