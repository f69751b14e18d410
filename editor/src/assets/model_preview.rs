//! Shows one model on its own: for thumbnails, the asset viewer and `ridgeline render`.

use glam::Affine3A;
use ridgeline_formats::{assets::Assets, project::Environment};
use ridgeline_runtime::render::{RenderActor, RenderQuality};

use crate::base::prelude::*;

const BONE_COLOUR: [u8; 4] = [20, 50, 140, 255];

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

fn joints(model: &Model, pose: &Pose) -> Vec<Vec3> {
    model.bone_transforms(pose).iter().map(|bone| model.placement.transform_point3(bone.translation.into())).collect()
}

/// Around its meshes, or else around its bones.
pub(crate) fn sphere(model: &Model) -> BoundingSphere {
    let of_bones = || BoundingSphere::from_points(&joints(model, &Pose::default())).filter(|it| it.radius > 0.0);
    let with_room = |sphere: BoundingSphere| BoundingSphere { radius: sphere.radius * 1.2, ..sphere };
    model.sphere.or_else(|| of_bones().map(with_room)).unwrap_or(BoundingSphere { centre: Vec3::ZERO, radius: 1.0 })
}

/// A file with only clips is shown as its skeleton.
fn skeleton(model: &Model, pose: &Pose) -> Overlay {
    let (mut overlay, shrink) = (Overlay::default(), transform(model));
    let joints: Vec<Vec3> = joints(model, pose).into_iter().map(|joint| shrink.transform_point3(joint)).collect();
    for (bone, &centre) in model.bones.iter().zip(&joints) {
        overlay.sphere(BoundingSphere { centre, radius: 0.025 }, BONE_COLOUR);
        if let Some(parent) = bone.parent {
            overlay.line(joints[parent], centre, BONE_COLOUR);
        }
    }
    overlay
}

/// Every model is shown at one size, so that none is lost in the fog or clipped by the frustum.
pub(crate) fn transform(model: &Model) -> Affine3A {
    let BoundingSphere { centre, radius } = sphere(model);
    Affine3A::from_scale(Vec3::splat(1.0 / radius.max(1e-6))) * Affine3A::from_translation(-centre)
}

pub(crate) fn view(model: &Arc<Model>, pose: Pose, angle: OrbitAngle) -> FrameView {
    let camera = Camera { yaw: angle.yaw, pitch: angle.pitch, vertical_fov_degrees: 30.0, ..Camera::default() };
    FrameView {
        camera: camera.framing(BoundingSphere { centre: Vec3::ZERO, radius: 1.04 / angle.zoom }),
        seconds: pose.playing.map_or(0.0, |playhead| playhead.seconds),
        actors: vec![RenderActor {
            model: model.clone(),
            transform: transform(model),
            pose,
            tint: [0; 4],
            object: None,
        }],
        lines: if model.has_only_clips() { to_lines(skeleton(model, &pose)) } else { Vec::new() },
        quality: RenderQuality { shadows: false, ..RenderQuality::default() },
        ..FrameView::default()
    }
}
