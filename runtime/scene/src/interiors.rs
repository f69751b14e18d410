//! Interiors: boxes with their own ambient light and fog, which confine the lamps inside them.

use glam::{Affine3A, Vec3};
use ridgeline_formats::{
    bounds::{Aabb, BoundingSphere},
    project::object::{Interior, Object},
};

/// Must match the arrays in `common.glsl`.
pub const MAX_INTERIORS: usize = 8;
/// In a mask of interiors, the bit for outdoors. Interior `i` is bit `i + 1`.
const OUTDOORS: u32 = 1;

#[derive(Clone)]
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

/// The mask of the `shown` interiors that a lamp at `point` lights. Zero if it is in one that isn't shown.
pub fn lit_interiors<'a>(
    point: Vec3,
    shown: &[InteriorVolume],
    mut all: impl Iterator<Item = &'a InteriorVolume>,
) -> u32 {
    let holding = shown.iter().enumerate().filter(|(_, interior)| interior.distance(point) == 0.0);
    match holding.fold(0, |set, (index, _)| set | 2 << index) {
        0 if !all.any(|interior| interior.distance(point) == 0.0) => OUTDOORS,
        set => set,
    }
}

#[cfg(test)]
mod tests {
    use ridgeline_formats::project::object::ObjectKind;

    use super::*;

    #[test]
    fn a_lamp_lights_the_interiors_that_hold_it_and_no_other() {
        let interior = |x: f32| {
            let placed = Object::new(ObjectKind::Zone, Vec3::new(x, 0.0, 0.0));
            let turned = Object { scale: Vec3::new(2.0, 3.0, 10.0), rotation: Vec3::Y * 90.0, ..placed };
            InteriorVolume::new(&turned, &Interior::default())
        };
        let all = [interior(0.0), interior(8.0), interior(40.0)];
        let lit = |x, y| lit_interiors(Vec3::new(x, y, 0.0), &all[..2], all.iter());
        assert_eq!([lit(-4.0, 1.0), lit(4.0, 1.0), lit(12.0, 1.0)], [0b010, 0b110, 0b100]);
        assert_eq!([lit(0.0, 3.5), lit(40.0, 1.0)], [OUTDOORS, 0]);
    }
}
