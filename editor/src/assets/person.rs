//! A plain figure that stands beside a model in the viewer, to show how large that is.

use glam::Affine3A;
use ridgeline_formats::{
    assets::Assets,
    bounds::Aabb,
    brush::shape::{PropShape, ShapeKind},
};
use ridgeline_runtime::render::RenderActor;

use super::model_preview::{self, OrbitAngle};
use crate::base::prelude::*;

pub(super) const HEIGHT: f32 = 1.8;
const HALF_WIDTH: f32 = 0.3;
const COLOUR: [u8; 3] = [110, 135, 175];
/// The view takes in at most this many times the model's size, so a coin is shown beside a foot.
const MAX_FRAMING: f32 = 5.0;
/// Cylinders, each by the middle of its base and its size: legs, body, arms, neck and head.
const LIMBS: [([f32; 3], [f32; 3]); 7] = [
    ([-0.1, 0.0, 0.0], [0.16, 0.9, 0.17]),
    ([0.1, 0.0, 0.0], [0.16, 0.9, 0.17]),
    ([0.0, 0.86, 0.0], [0.4, 0.64, 0.24]),
    ([-0.25, 0.8, 0.0], [0.1, 0.68, 0.11]),
    ([0.25, 0.8, 0.0], [0.1, 0.68, 0.11]),
    ([0.0, 1.5, 0.0], [0.1, 0.07, 0.1]),
    ([0.0, 1.56, 0.0], [0.19, 0.24, 0.21]),
];

/// Adds the figure to a view from [`model_preview::view`], and frames the two together.
pub(super) fn stand_beside(view: &mut FrameView, model: &Model, angle: OrbitAngle, assets: &Assets) {
    let Some((bounds, sphere)) = model.bounds.zip(model.sphere) else { return };
    // Level with its front, where a building doesn't hide it.
    let feet = bounds.min.with_x(bounds.max.x + HALF_WIDTH * 1.5);
    let shrink = model_preview::transform(model);
    let limb = |(base, size): ([f32; 3], [f32; 3])| {
        let shape = PropShape { colour: COLOUR, ..PropShape::new(ShapeKind::CYLINDER, "") };
        let limb = Object::shape(shape, feet + Vec3::from(base), size.into());
        let (model, transform): (_, Affine3A) = (assets.prop_model(&limb)?.ok()?, shrink * limb.transform());
        Some(RenderActor { model, transform, pose: Pose::default(), tint: [0; 4], object: None })
    };
    view.actors.extend(LIMBS.into_iter().filter_map(limb));

    let height = HEIGHT.min(sphere.radius * MAX_FRAMING);
    let both = bounds.union(Aabb { min: feet, max: feet + Vec3::new(HALF_WIDTH, height, 0.0) });
    let radius = both.size().length() * 0.5 / sphere.radius.max(1e-6) / angle.zoom;
    view.camera = view.camera.framing(BoundingSphere { centre: shrink.transform_point3(both.centre()), radius });
}
