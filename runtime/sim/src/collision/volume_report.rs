//! How well each kind of collision volume fits a model.

use std::f32::consts::PI;

use glam::Vec3;
use ridgeline_formats::{
    import_settings::{ColliderFit, ColliderKind},
    model::Model,
};

use super::shape::CollisionShape;

/// Samples along each side of a model's box.
const SAMPLES: usize = 32;

/// One kind of collision volume, fitted to a model, in the object's space.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FittedVolume {
    pub kind: ColliderKind,
    pub edges: Vec<[Vec3; 2]>,
    pub cubic_metres: f32,
    /// The fraction of it that the model doesn't fill, from 0 to 1.
    pub empty_share: f32,
}

impl FittedVolume {
    /// Every kind that is solid, with the model's own adjustment. Empty if the model has nothing solid.
    pub fn all_for_model(model: &Model) -> Vec<Self> {
        let Some(mesh) = CollisionShape::fitted(model, ColliderKind::Mesh, ColliderFit::default()) else {
            return Vec::new();
        };
        let (filled, cell) = filled_points(&mesh);
        let fitted = |kind: ColliderKind| {
            let shape = CollisionShape::fitted(model, kind, model.volume_fit)?;
            let within = |point: &&Vec3| shape.raycast(**point, Vec3::Y, 0.0, false).is_some();
            let (cubic_metres, occupied) = match &shape {
                CollisionShape::Boxes(boxes) => (boxes.iter().map(|it| it.size().element_product()).sum(), None),
                CollisionShape::Capsule { ends: [a, b], radius } => {
                    (PI * radius * radius * (a.distance(*b) + radius * 4.0 / 3.0), None)
                }
                CollisionShape::Mesh(_) | CollisionShape::Brushes(_) => {
                    let own = filled.len() as f32 * cell;
                    (own * model.volume_fit.scale.element_product(), Some(own))
                }
            };
            let occupied = occupied.unwrap_or_else(|| filled.iter().filter(within).count() as f32 * cell);
            let empty_share = if cubic_metres > 0.0 { (1.0 - occupied / cubic_metres).max(0.0) } else { 0.0 };
            Some(Self { kind, edges: shape.edges(), cubic_metres, empty_share })
        };
        let kinds =
            [ColliderKind::Box, ColliderKind::Sphere, ColliderKind::Capsule, ColliderKind::Boxes, ColliderKind::Mesh];
        kinds.into_iter().filter_map(fitted).collect()
    }
}

/// Evenly spread points that have the mesh on all six sides, and the cubic metres that each stands for.
/// Unlike counting crossings, that copes with open meshes and with parts that pass through each other.
fn filled_points(mesh: &CollisionShape) -> (Vec<Vec3>, f32) {
    let bounds = mesh.bounds();
    let step = bounds.size() / SAMPLES as f32;
    let centre = |cell: [usize; 3]| bounds.min + (Vec3::from(cell.map(|index| index as f32)) + 0.5) * step;
    let cell = |index: usize| [index % SAMPLES, index / SAMPLES % SAMPLES, index / SAMPLES / SAMPLES];
    let mut filled = vec![true; SAMPLES.pow(3)];
    for axis in 0..3 {
        let (along, stride) = (Vec3::AXES[axis], SAMPLES.pow(axis as u32));
        for first in (0..filled.len()).filter(|&index| cell(index)[axis] == 0) {
            let surface = |side: f32, direction: f32| {
                let mut origin = centre(cell(first));
                origin[axis] = side - direction;
                Some(origin[axis] + direction * mesh.raycast(origin, along * direction, f32::MAX, false)?.0)
            };
            let span = surface(bounds.min[axis], 1.0).zip(surface(bounds.max[axis], -1.0));
            for index in (0..SAMPLES).map(|step| first + step * stride) {
                filled[index] &= span.is_some_and(|(low, high)| (low..=high).contains(&centre(cell(index))[axis]));
            }
        }
    }
    let points = (0..filled.len()).filter(|&index| filled[index]).map(|index| centre(cell(index)));
    (points.collect(), step.element_product())
}
