//! Shows one model on its own: for thumbnails, the asset viewer and `ridgeline render`.

use glam::Affine3A;
use ridgeline_formats::{assets::Assets, project::Environment};
use ridgeline_runtime::render::{RenderActor, RenderQuality};

use crate::base::prelude::*;

/// Where the model is looked at from, in degrees. The default is in front, a little above and to one side.
#[derive(Clone, Copy)]
pub(crate) struct OrbitAngle {
    pub yaw: f32,
    pub pitch: f32,
    pub zoom: f32,
}

impl Default for OrbitAngle {
    fn default() -> Self {
        Self { yaw: 215.0, pitch: -18.0, zoom: 1.0 }
    }
}

pub(crate) fn scene(assets: &Assets) -> RenderScene {
    let scene = RenderScene::default();
    let light = Environment { sun_yaw: 5.0, sun_elevation: 42.0, ambient: [185, 190, 210], ..Environment::default() };
    scene.set_environment(&light, assets);
    scene
}

/// Every model is shown at one size, so that none is lost in the fog or clipped by the frustum.
pub(crate) fn transform(model: &Model) -> Affine3A {
    let BoundingSphere { centre, radius } = model.sphere.unwrap_or(BoundingSphere { centre: Vec3::ZERO, radius: 1.0 });
    Affine3A::from_scale(Vec3::splat(1.0 / radius.max(1e-6))) * Affine3A::from_translation(-centre)
}

pub(crate) fn view(model: &Arc<Model>, pose: Pose, angle: OrbitAngle) -> FrameView {
    let camera = Camera { yaw: angle.yaw, pitch: angle.pitch, vertical_fov_degrees: 30.0, ..Camera::default() };
    FrameView {
        camera: camera.framing(BoundingSphere { centre: Vec3::ZERO, radius: 1.04 / angle.zoom }),
        seconds: pose.playing.map_or(0.0, |playhead| playhead.seconds),
        actors: vec![RenderActor { model: model.clone(), transform: transform(model), pose, tint: [0; 4] }],
        quality: RenderQuality { shadows: false, ..RenderQuality::default() },
        ..FrameView::default()
    }
}
