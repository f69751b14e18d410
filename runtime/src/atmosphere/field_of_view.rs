//! All that a camera can see, for culling before the shape of the window is known.

use glam::Vec3;

use crate::render::FrameView;

/// Of the widest screen that is allowed for.
const ASPECT: f32 = 3.6;

pub(super) struct FieldOfView {
    pub(super) eye: Vec3,
    pub(super) forward: Vec3,
    right: Vec3,
    up: Vec3,
    /// Half of the view's height, a metre ahead.
    spread: f32,
    /// Half of the view's height, if it has no perspective.
    orthographic: Option<f32>,
    cut_above: Option<f32>,
}

impl FieldOfView {
    pub(super) fn of(view: &FrameView) -> Self {
        let FrameView { camera, cut_above, .. } = *view;
        let [right, up, forward] = [Vec3::X, Vec3::Y, Vec3::NEG_Z].map(|axis| camera.orientation() * axis);
        let (spread, orthographic) = ((camera.vertical_fov_degrees.to_radians() * 0.5).tan(), camera.orthographic);
        Self { eye: camera.position, forward, right, up, spread, orthographic, cut_above }
    }

    /// Whether it is one of the editor's flat or cut views.
    pub(super) fn is_plan(&self) -> bool {
        self.orthographic.or(self.cut_above).is_some()
    }

    pub(super) fn sees(&self, centre: Vec3, radius: f32) -> bool {
        let offset = centre - self.eye;
        let half_height = self.orthographic.unwrap_or((offset.dot(self.forward) + radius) * self.spread);
        half_height > 0.0
            && offset.dot(self.up).abs() < half_height + radius
            && offset.dot(self.right).abs() < half_height * ASPECT + radius
    }

    /// The metres from which a sphere would look as large in a usual view. None if it is out of sight.
    pub(super) fn apparent_distance(&self, centre: Vec3, radius: f32) -> Option<f32> {
        let distance = || (centre.distance(self.eye) - radius).max(0.0) * (self.spread * 2.0).min(1.0);
        self.sees(centre, radius).then(|| self.orthographic.unwrap_or_else(distance))
    }

    pub(super) fn is_cut_away(&self, point: Vec3) -> bool {
        self.cut_above.is_some_and(|height| point.y > height)
    }

    /// From a point to the camera.
    pub(super) fn towards_eye(&self, point: Vec3) -> Vec3 {
        self.orthographic.map_or(self.eye - point, |half| self.forward * half * -4.0)
    }
}
