//! Draws blocks, ramps, stairs and cylinders by dragging out their footprint.

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    brush::shape::{PropShape, ShapeKind},
    project::{Id, object::Object},
};

use crate::{
    Session,
    document::Gesture,
    objects::{Snap, remove_float_noise, transform::SCALES},
    tools::{
        Phase, Pointer, Tool,
        overlay::{BRUSH, Overlay},
        picking::Ray,
    },
};

const GESTURE: Gesture = Gesture::new("Build");
/// The least metres across, with snapping off.
const MIN_SIZE: f32 = 0.1;
/// Metres across what a mere click makes.
const CLICK_SIZE: f32 = 2.0;

pub struct Build {
    pub shape: PropShape,
    /// Of the next one. Seen from the side, this is its depth instead.
    pub height: f32,
    pub snap: Snap,
    /// Metres along the pointer's ray at which to draw when it meets nothing, as in a side view.
    pub working_distance: Option<f32>,
    drawing: Option<Drawing>,
}

struct Drawing {
    id: Option<Id>,
    /// On the surface, before snapping.
    pressed: Vec3,
    corners: [Vec3; 2],
    /// The axis that the drag doesn't set.
    normal: usize,
}

impl Default for Build {
    fn default() -> Self {
        Self { shape: PropShape::default(), height: 3.0, snap: Snap::default(), working_distance: None, drawing: None }
    }
}

impl Build {
    fn begin(&self, session: &Session, pointer: &Pointer) -> Option<Drawing> {
        let (Ray { origin, direction }, snap) = (pointer.ray, self.snap.inverted_if(pointer.smooth));
        let from_the_side = self.working_distance.filter(|_| direction.y.abs() < 1e-3);
        let hit = session.raycast(origin, direction, |_| false).filter(|_| from_the_side.is_none());
        let pressed = origin + direction * hit.map(|hit| hit.distance).or(self.working_distance)?;
        let mut start = snap.point(pressed);
        match hit {
            // Down to the grid, so that it doesn't float above uneven ground.
            Some(hit) if hit.object.is_none() && snap.enabled => {
                start.y = snap.length(pressed.y + 0.05 - snap.metres * 0.5)
            }
            Some(hit) if hit.normal.y > 0.9999 => start.y = remove_float_noise(pressed).y,
            _ => {}
        }
        let normal = if from_the_side.is_some() { direction.abs().max_position() } else { 1 };
        let mut end = start;
        end[normal] += if normal == 1 { self.height } else { self.height.copysign(direction[normal]) };
        Some(Drawing { id: None, pressed, corners: [start, end], normal })
    }

    fn stretch(&mut self, pointer: &Pointer) {
        let (Ray { origin, direction }, snap) = (pointer.ray, self.snap.inverted_if(pointer.smooth));
        let Some(Drawing { pressed, corners: [start, end], normal, .. }) = &mut self.drawing else { return };
        let least = if snap.enabled { snap.metres } else { MIN_SIZE };
        let raises = pointer.invert && *normal == 1;
        let (through, across) = if raises { (*end, direction.with_y(0.0)) } else { (*pressed, Vec3::AXES[*normal]) };
        let distance = (through - origin).dot(across) / direction.dot(across);
        let point = origin + direction * distance;
        if !(distance > 0.0 && point.distance(*start) < *SCALES.end() * 0.5) {
            return;
        }
        if raises {
            self.height = snap.length(point.y - start.y).max(least);
            end.y = start.y + self.height;
        } else if snap.enabled || start.distance(end.with_y(start.y)) > 0.0 || point.distance(*pressed) > least {
            let depth = end[*normal];
            *end = snap.point(point);
            end[*normal] = depth;
        }
    }

    /// A drag along a line makes a wall one square thick. Ramps and stairs climb the way that the drag mostly went.
    fn object(&self, drawing: &Drawing, pointer: &Pointer, has_ended: bool) -> Object {
        let snap = self.snap.inverted_if(pointer.smooth);
        let ([start, mut end], least) = (drawing.corners, if snap.enabled { snap.metres } else { MIN_SIZE });
        let is_thin = (end - start).abs().cmplt(Vec3::splat(least * 0.99));
        let is_click = has_ended && is_thin.bitmask().count_ones() == 2;
        let mut along = (end - start).with_y(0.0);
        along[drawing.normal] = 0.0;
        end = Vec3::select(is_thin, start + if is_click { snap.length(CLICK_SIZE).max(least) } else { least }, end);
        let quarter_turns = match (self.shape.form, along.x.abs() > along.z.abs()) {
            (ShapeKind::Block | ShapeKind::Cylinder { .. }, _) => 0,
            (_, true) if along.x < 0.0 => 1,
            (_, true) => 3,
            (_, false) if along.z > 0.0 => 2,
            (_, false) => 0,
        };
        let object = Object::shape_between(self.shape.clone(), [start, end], quarter_turns);
        Object { position: remove_float_noise(object.position), scale: remove_float_noise(object.scale), ..object }
    }
}

impl Tool for Build {
    fn pointer(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) {
        match phase {
            Phase::Press => self.drawing = self.begin(session, pointer),
            Phase::Drag => self.stretch(pointer),
            Phase::Release => {}
        }
        let Some(mut drawing) = self.drawing.take() else { return };
        let (object, mut edit) =
            (self.object(&drawing, pointer, phase == Phase::Release), session.document.edit(GESTURE));
        let id = *drawing.id.get_or_insert_with(|| edit.new_id());
        edit.set_object(id, Some(object));
        session.selection = [id].into();
        if phase == Phase::Release {
            session.document.finish();
        } else {
            self.drawing = Some(drawing);
        }
    }

    fn preview(&self, session: &Session, pointer: &Pointer, overlay: &mut Overlay) {
        if let Some(Drawing { corners: [start, end], .. }) = self.begin(session, pointer) {
            overlay.line(start, end, BRUSH);
            let mark = Aabb { min: start - 0.06, max: start + 0.06 };
            overlay.cuboid(mark, &glam::Affine3A::IDENTITY, BRUSH);
        }
    }
}
