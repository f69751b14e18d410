//! The viewport's camera: fly, orbit, pan and dolly.

use super::prelude::*;

const DEGREES_PER_POINT: f32 = 0.2;
const FAST_FACTOR: f32 = 3.5;
/// The logarithm of the factor by which a point of scrolling changes a distance or a speed.
pub(crate) const WHEEL_RATE: f32 = 0.004;
/// The least and most half height of a top or side view, in metres.
const ZOOM_RANGE: (f32, f32) = (0.5, 4000.0);

/// The direction of an orthographic view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OrthoView {
    Top,
    /// Along -Z.
    Front,
    /// Along -X.
    Side,
}

impl OrthoView {
    /// None is the perspective view.
    pub(crate) const CHOICES: [Option<Self>; 4] = [None, Some(Self::Top), Some(Self::Front), Some(Self::Side)];
}

struct OrthoState {
    axis: OrthoView,
    /// The point in the middle of the view, whose depth is where things are built and cut away.
    centre: Vec3,
    is_cut: bool,
    /// The camera to go back to, and the centre when it was left.
    perspective: (Camera, Vec3),
}

pub(crate) struct CameraController {
    pub camera: Camera,
    /// Metres a second.
    pub speed: f32,
    ortho: Option<OrthoState>,
}

impl CameraController {
    pub(crate) fn new(camera: Camera, speed: f32) -> Self {
        Self { camera, speed, ortho: None }
    }

    /// Looks over the player's shoulder from above, or at the middle of a level with no start.
    pub(crate) fn overlooking(session: &Session) -> Self {
        let (level, [min, max]) = (session.document.level(), session.world().extent());
        let (start, middle) =
            (level.objects.values().find(|object| object.kind == ObjectKind::Start), min.midpoint(max));
        let ground =
            if level.terrain.is_absent { session.work_height } else { level.terrain.height_at(middle.x, middle.y) };
        let middle = Vec3::new(middle.x, ground, middle.y);
        let (target, yaw) = start.map_or((middle, 0.0), |start| (start.position, start.rotation.y));
        let mut camera = Camera { yaw, pitch: -20.0, vertical_fov_degrees: 55.0, ..Camera::default() };
        camera.position = target + Vec3::Y * 7.0 - camera.forward() * 17.0;
        if session.cut_above.is_some() {
            camera.pitch = -55.0;
            camera.position = target - camera.forward() * 28.0;
        } else if level.terrain.is_absent && start.is_some() {
            // From outside, there would be only the backs of walls to see.
            (camera.position, camera.pitch) = (target + Vec3::Y * 1.6, 0.0);
        }
        let mut controller = Self::new(camera, if level.terrain.is_absent { 10.0 } else { 16.0 });
        controller.stay_above(&level.terrain, 6.0);
        controller
    }

    pub(crate) fn ortho(&self) -> Option<OrthoView> {
        self.ortho.as_ref().map(|ortho| ortho.axis)
    }

    pub(crate) fn is_cut(&self) -> bool {
        self.ortho.as_ref().is_some_and(|ortho| ortho.is_cut)
    }

    /// Metres from the camera to the centre of a top or side view.
    pub(crate) fn working_distance(&self) -> Option<f32> {
        self.ortho.as_ref().map(|ortho| ortho.centre.distance(self.camera.position))
    }

    /// Changes view, keeping `subject` in the middle at about the size that it had.
    pub(crate) fn look_from(&mut self, axis: Option<OrthoView>, subject: Option<Vec3>) {
        let (camera, old) = (self.camera, self.ortho.take());
        let centre =
            subject.or(old.as_ref().map(|ortho| ortho.centre)).unwrap_or(camera.position + camera.forward() * 30.0);
        let Some(axis) = axis else {
            if let Some(OrthoState { centre, perspective: (camera, left_at), .. }) = old {
                self.camera = Camera { position: camera.position + centre - left_at, ..camera };
            }
            return;
        };
        let (perspective, is_cut) = old.map_or(((camera, centre), false), |ortho| (ortho.perspective, ortho.is_cut));
        (self.camera.yaw, self.camera.pitch) = match axis {
            OrthoView::Top => (0.0, -90.0),
            OrthoView::Front => (0.0, 0.0),
            OrthoView::Side => (90.0, 0.0),
        };
        self.ortho = Some(OrthoState { axis, centre, is_cut, perspective });
        self.frame(centre, camera.half_height_at(camera.position.distance(centre).max(8.0)));
    }

    /// Cuts through `subject`, or else the centre: at head height from above, and just in front of it from the side.
    pub(crate) fn toggle_cut(&mut self, subject: Option<Vec3>) {
        let Some((ortho, half)) = self.ortho.as_mut().zip(self.camera.orthographic) else { return };
        ortho.is_cut ^= true;
        let centre =
            ortho.centre + subject.map_or(Vec3::ZERO, |it| (it - ortho.centre).project_onto(self.camera.forward()));
        self.frame(centre, half);
    }

    /// Places the camera of a top or side view. It draws nothing that is behind it.
    fn frame(&mut self, centre: Vec3, half: f32) {
        let Some(ortho) = &mut self.ortho else { return };
        let half = half.clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
        let distance = match (ortho.axis, ortho.is_cut) {
            (OrthoView::Top, true) => 2.2,
            (_, true) => 0.3,
            (OrthoView::Top, false) => (half * 2.0).max(40.0),
            (_, false) => (half * 1.5).max(16.0),
        };
        ortho.centre = centre;
        (self.camera.position, self.camera.orthographic) = (centre - self.camera.forward() * distance, Some(half));
    }

    fn centre_and_zoom(&self) -> Option<(Vec3, f32)> {
        self.ortho.as_ref().map(|ortho| ortho.centre).zip(self.camera.orthographic)
    }

    /// Moves it up, or down, with whatever it looks at.
    pub(crate) fn rise(&mut self, metres: f32) {
        self.camera.position.y += metres;
        if let Some(ortho) = &mut self.ortho {
            ortho.centre.y += metres;
        }
    }

    pub(crate) fn look(&mut self, drag: Vec2) {
        self.camera.yaw -= drag.x * DEGREES_PER_POINT;
        self.camera.pitch = (self.camera.pitch - drag.y * DEGREES_PER_POINT).clamp(-89.5, 89.5);
    }

    pub(crate) fn orbit(&mut self, drag: Vec2, pivot: Vec3) {
        let offset = self.camera.orientation().inverse() * (self.camera.position - pivot);
        self.look(drag);
        self.camera.position = pivot + self.camera.orientation() * offset;
    }

    /// Keeps `anchor` under the pointer. `drag` is in heights of the viewport.
    pub(crate) fn pan(&mut self, drag: Vec2, anchor: Vec3) {
        let metres = 2.0 * self.camera.half_height_at((anchor - self.camera.position).dot(self.camera.forward()));
        let shift = self.camera.orientation() * Vec3::new(-drag.x, drag.y, 0.0) * metres;
        self.camera.position += shift;
        if let Some(ortho) = &mut self.ortho {
            ortho.centre += shift;
        }
    }

    pub(crate) fn dolly(&mut self, wheel: f32, target: Vec3) {
        if let Some((centre, half)) = self.centre_and_zoom() {
            let zoomed = (half * (-wheel * WHEEL_RATE).exp()).clamp(ZOOM_RANGE.0, ZOOM_RANGE.1);
            let across = (target - centre).reject_from(self.camera.forward());
            return self.frame(centre + across * (1.0 - zoomed / half), zoomed);
        }
        let away = self.camera.position - target;
        let distance = (away.length() * (-wheel * WHEEL_RATE).exp()).clamp(0.7, 8000.0);
        self.camera.position = target + away.normalize_or(Vec3::Y) * distance;
    }

    /// True while a key moves it.
    pub(crate) fn fly(&mut self, context: &Context, seconds: f32) -> bool {
        let (wheel, is_fast) = context.input(|input| (input.smooth_scroll_delta.y, input.modifiers.shift));
        self.speed = (self.speed * (wheel * WHEEL_RATE).exp()).clamp(1.0, 500.0);
        let held = |place| f32::from(keyboard::is_down(context, place));
        let key_axis = |more, less| held(more) - held(less);
        let along = self.camera.orientation() * Vec3::new(key_axis(Key::D, Key::A), 0.0, key_axis(Key::S, Key::W));
        let direction = (along + Vec3::Y * key_axis(Key::E, Key::Q)).normalize_or_zero();
        self.camera.position += direction * self.speed * seconds * if is_fast { FAST_FACTOR } else { 1.0 };
        direction != Vec3::ZERO
    }

    pub(crate) fn focus(&mut self, sphere: BoundingSphere) {
        if self.ortho.is_some() {
            return self.frame(sphere.centre, sphere.radius.max(1.0) * 1.4);
        }
        self.camera = self.camera.framing(BoundingSphere { radius: sphere.radius.max(1.0) * 1.8, ..sphere });
    }

    /// The ground is invisible from below, which only ever confuses.
    pub(crate) fn stay_above(&mut self, terrain: &Terrain, metres: f32) {
        if self.ortho.is_some() {
            return;
        }
        let position = &mut self.camera.position;
        position.y = position.y.max(terrain.height_at(position.x, position.z) + metres);
    }
}
