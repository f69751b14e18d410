use glam::{EulerRot, Mat4, Quat, Vec2, Vec3, Vec4};
use ridgeline_formats::bounds::{Aabb, BoundingSphere};

/// Angles are in degrees. At zero it looks along -Z; more yaw turns left, more pitch looks up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub position: Vec3,
    pub yaw: f32,
    pub pitch: f32,
    pub roll: f32,
    pub vertical_fov_degrees: f32,
    /// For the editor's orthographic views: half the metres seen from top to bottom.
    pub orthographic: Option<f32>,
}

impl Default for Camera {
    fn default() -> Self {
        Self { position: Vec3::ZERO, yaw: 0.0, pitch: 0.0, roll: 0.0, vertical_fov_degrees: 60.0, orthographic: None }
    }
}

impl Camera {
    pub fn orientation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw.to_radians(), self.pitch.to_radians(), self.roll.to_radians())
    }

    pub fn forward(&self) -> Vec3 {
        self.orientation() * Vec3::NEG_Z
    }

    pub fn view_matrix(&self) -> Mat4 {
        Mat4::from_rotation_translation(self.orientation(), self.position).inverse()
    }

    pub fn projection(&self, aspect: f32, near: f32, far: f32) -> Mat4 {
        if let Some(half) = self.orthographic {
            let scale = Vec3::new((half * aspect).recip(), half.recip(), 2.0 / (near - far));
            return Mat4::from_translation(Vec3::Z * ((far + near) / (near - far))) * Mat4::from_scale(scale);
        }
        let zoom = self.half_extent(aspect).recip();
        Mat4::from_cols(
            Vec4::X * zoom.x,
            Vec4::Y * zoom.y,
            Vec4::new(0.0, 0.0, (far + near) / (near - far), -1.0),
            Vec4::Z * (2.0 * far * near / (near - far)),
        )
    }

    /// Where a point in front of the camera appears, from 0 at the top left to 1 at the bottom right.
    pub fn project(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let seen = self.orientation().inverse() * (point - self.position);
        (seen.z < -1e-4).then(|| Vec2::new(seen.x / aspect, -seen.y) / self.half_height_at(-seen.z) * 0.5 + 0.5)
    }

    /// The unit direction through a point on the screen: the inverse of [`Self::project`].
    pub fn direction_through(&self, position: Vec2, aspect: f32) -> Vec3 {
        let across = (position * 2.0 - 1.0) * self.half_extent(aspect);
        self.orientation() * Vec3::new(across.x, -across.y, -1.0).normalize()
    }

    /// The origin and unit direction of the ray through a point on the screen.
    pub fn ray_through(&self, position: Vec2, aspect: f32) -> (Vec3, Vec3) {
        let Some(half) = self.orthographic else { return (self.position, self.direction_through(position, aspect)) };
        let across = (position * 2.0 - 1.0) * Vec2::new(aspect, -1.0) * half;
        (self.position + self.orientation() * across.extend(0.0), self.forward())
    }

    /// Half the metres seen from top to bottom, this far ahead.
    pub fn half_height_at(&self, depth: f32) -> f32 {
        self.orthographic.unwrap_or_else(|| depth * self.half_extent(1.0).y)
    }

    /// Moves, without turning, to where `sphere` fills the view.
    #[must_use]
    pub fn framing(self, sphere: BoundingSphere) -> Self {
        let distance = sphere.radius / (self.vertical_fov_degrees.to_radians() * 0.5).sin();
        Self { position: sphere.centre - self.forward() * distance, ..self }
    }

    /// Half of what is seen one metre away.
    pub(super) fn half_extent(&self, aspect: f32) -> Vec2 {
        Vec2::new(aspect, 1.0) * (self.vertical_fov_degrees.to_radians() * 0.5).tan()
    }
}

/// The six inward-facing planes of a view.
#[derive(Clone, Copy)]
pub(super) struct Frustum([Vec4; 6]);

impl Frustum {
    pub(super) fn new(clip_from_world: Mat4) -> Self {
        Self(std::array::from_fn(|side| {
            let plane = clip_from_world.row(3) + clip_from_world.row(side / 2) * if side % 2 == 0 { 1.0 } else { -1.0 };
            plane / plane.truncate().length()
        }))
    }

    pub(super) fn intersects_sphere(&self, sphere: BoundingSphere) -> bool {
        self.0.iter().all(|plane| plane.dot(sphere.centre.extend(1.0)) >= -sphere.radius)
    }

    pub(super) fn intersects_box(&self, bounds: Aabb) -> bool {
        let furthest_inside = |plane: &Vec4| Vec3::select(plane.truncate().cmpge(Vec3::ZERO), bounds.max, bounds.min);
        self.0.iter().all(|plane| plane.dot(furthest_inside(plane).extend(1.0)) >= 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera() -> Camera {
        Camera { position: Vec3::new(3.0, 2.0, 1.0), yaw: 90.0, pitch: -10.0, ..Camera::default() }
    }

    #[test]
    fn picking_and_drawing_agree_on_where_a_point_is() {
        let (camera, position) = (camera(), Vec2::new(0.2, 0.7));
        let point = camera.position + camera.direction_through(position, 1.5) * 20.0;
        assert!(camera.project(point, 1.5).unwrap().abs_diff_eq(position, 1e-4));
        let drawn = (camera.projection(1.5, 0.1, 100.0) * camera.view_matrix()).project_point3(point);
        assert!(drawn.truncate().abs_diff_eq(Vec2::new(-0.6, -0.4), 1e-4));
    }

    #[test]
    fn without_perspective_they_agree_too_at_any_depth() {
        let (camera, position) = (Camera { orthographic: Some(7.0), ..camera() }, Vec2::new(0.2, 0.7));
        let (origin, direction) = camera.ray_through(position, 1.5);
        for point in [origin + direction, origin + direction * 90.0] {
            assert!(camera.project(point, 1.5).unwrap().abs_diff_eq(position, 1e-4));
            let drawn = (camera.projection(1.5, 0.1, 100.0) * camera.view_matrix()).project_point3(point);
            assert!(drawn.truncate().abs_diff_eq(Vec2::new(-0.6, -0.4), 1e-4) && drawn.z.abs() < 1.0);
        }
    }

    #[test]
    fn the_frustum_keeps_what_touches_it_and_drops_the_rest() {
        let frustum = Frustum::new(camera().projection(1.0, 0.1, 100.0) * camera().view_matrix());
        let sees = |x, z, radius| {
            let centre = Vec3::new(x, 0.0, z);
            let as_box = frustum.intersects_box(Aabb { min: centre - radius, max: centre + radius });
            (frustum.intersects_sphere(BoundingSphere { centre, radius }), as_box)
        };
        assert_eq!(sees(-20.0, 1.0, 1.0), (true, true));
        assert_eq!(sees(-20.0, 20.0, 8.0), (true, true));
        assert_eq!(sees(-20.0, 20.0, 1.0), (false, false));
        assert_eq!(sees(20.0, 1.0, 1.0), (false, false));
        assert_eq!(sees(-200.0, 1.0, 1.0), (false, false));
    }
}
