//! Interiors: boxes with their own ambient light and fog.

use glam::{Affine3A, Vec3};
use ridgeline_formats::{
    bounds::{Aabb, BoundingSphere},
    project::object::{Interior, Object},
};

#[derive(Clone, PartialEq)]
pub struct InteriorVolume {
    /// To metres from its centre, along its own axes.
    pub from_world: Affine3A,
    pub half_size: Vec3,
    pub sphere: BoundingSphere,
    pub settings: Interior,
}

impl InteriorVolume {
    pub fn new(object: &Object, settings: &Interior) -> Self {
        let (centre, half_size) = (object.transform().transform_point3(Vec3::Y * 0.5), object.scale.abs() * 0.5);
        let from_world = Affine3A::from_rotation_translation(object.orientation(), centre).inverse();
        let sphere = BoundingSphere { centre, radius: half_size.length() };
        Self { from_world, half_size, sphere, settings: settings.clone() }
    }

    pub fn may_intersect(&self, bounds: Aabb) -> bool {
        let here = bounds.transformed(&self.from_world);
        here.min.cmplt(self.half_size).all() && here.max.cmpgt(-self.half_size).all()
    }

    /// Metres from `point` to it, and zero inside.
    pub fn distance(&self, point: Vec3) -> f32 {
        (self.from_world.transform_point3(point).abs() - self.half_size).max(Vec3::ZERO).length()
    }
}
