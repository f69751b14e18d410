//! Draws a shape by dragging out its footprint, on the ground or on any face.

use glam::{Affine3A, Mat3, Quat, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    brush::{
        Brush, Contents, FaceTexture,
        shape::{PropShape, ShapeKind},
    },
    project::{Id, object::Object},
};

use crate::{
    Session,
    document::Gesture,
    objects::{Snap, remove_float_noise, round_to_step, transform::SCALES},
    tools::{
        Phase, Pointer, Tool,
        face_picking::{FaceHit, pick_face_where},
        overlay::{BRUSH, Overlay},
        picking::Ray,
    },
};

const GESTURE: Gesture = Gesture::new("Build");
/// The least metres across, with snapping off.
const MIN_SIZE: f32 = 0.1;
/// The metres that a ramp or stairs runs out from a wall, for each that it climbs.
const RUN: f32 = 1.5;
/// A normal with more than this along an axis is square to it.
const SQUARE: f32 = 0.99999;

pub struct Build {
    pub shape: PropShape,
    /// Of the next one. Seen from the side, this is its depth instead.
    pub height: f32,
    /// How far the next one stands out from a wall.
    pub depth: f32,
    pub snap: Snap,
    /// Metres along the pointer's ray at which to draw when it meets nothing, as in a side view.
    pub working_distance: Option<f32>,
    drawing: Option<Drawing>,
}

/// Its points are in its own frame, in which the surface is square to an axis.
struct Drawing {
    id: Option<Id>,
    frame: Affine3A,
    /// On the surface, before snapping.
    pressed: Vec3,
    corners: [Vec3; 2],
    /// The axis that the drag doesn't set.
    normal: usize,
    /// The way out of the face that it is drawn on, along that axis.
    face: Option<f32>,
    /// Shift has set how far it grows.
    is_sized: bool,
}

impl Default for Build {
    fn default() -> Self {
        let (shape, snap) = (PropShape::default(), Snap::default());
        Self { shape, height: 3.0, depth: 0.5, snap, working_distance: None, drawing: None }
    }
}

/// The level's own for a face that is square to an axis, so that its grid holds. Any other has a grid that starts at
/// one of its corners: upright for a wall, and tilted for a slope.
fn frame_of(session: &Session, hit: FaceHit) -> Affine3A {
    let corner = hit.id.polygon(session).into_iter().min_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or(hit.point);
    let across = FaceTexture::default_axes(hit.normal)[0];
    if hit.normal.abs().max_element() > SQUARE {
        Affine3A::IDENTITY
    } else if hit.normal.y.abs() < 1e-4 {
        Affine3A::from_mat3_translation(Mat3::from_cols(across, Vec3::Y, hit.normal), corner.with_y(0.0))
    } else {
        Affine3A::from_mat3_translation(Mat3::from_cols(across, hit.normal, across.cross(hit.normal)), corner)
    }
}

impl Build {
    fn climbs(&self) -> bool {
        matches!(self.shape.form, ShapeKind::Ramp | ShapeKind::Stairs { .. })
    }

    /// Stairs on the floor of a room reach the room above it. A spiral reaches where one would be.
    fn height_at(&self, session: &Session, hit: FaceHit) -> f32 {
        let (objects, is_spiral) =
            (&session.document.level().objects, matches!(self.shape.form, ShapeKind::Spiral { .. }));
        let Some(room) = objects.get(&hit.id.object).and_then(Object::as_room) else { return self.height };
        let storey = room.height + room.thickness * 2.0;
        let rise_to = |object: &Object| {
            let inside = object.as_room()?.contains(object.transform().inverse().transform_point3(hit.point).xz());
            Some(object.position.y - hit.point.y).filter(|rise| inside && (1.0..storey * 1.5).contains(rise))
        };
        let leads_up = hit.normal.y > SQUARE && (is_spiral || self.climbs());
        let above = leads_up.then(|| objects.values().filter_map(rise_to).reduce(f32::min)).flatten();
        above.or((leads_up && is_spiral).then_some(storey)).unwrap_or(self.height)
    }

    fn begin_on_face(&self, session: &Session, hit: FaceHit, snap: Snap) -> Drawing {
        let frame = frame_of(session, hit);
        let (pressed, out) =
            (frame.inverse().transform_point3(hit.point), frame.inverse().transform_vector3(hit.normal));
        let (normal, mut start) = (out.abs().max_position(), snap.point(pressed));
        start[normal] = remove_float_noise(pressed)[normal];
        let grown = if normal == 1 { self.height_at(session, hit) } else { self.depth };
        let corners = [start, start + Vec3::AXES[normal] * grown.copysign(out[normal])];
        Drawing { id: None, frame, pressed, corners, normal, face: Some(out[normal].signum()), is_sized: false }
    }

    fn begin(&self, session: &Session, pointer: &Pointer) -> Option<Drawing> {
        let (Ray { origin, direction }, snap) = (pointer.ray, self.snap.inverted_if(pointer.smooth));
        let from_the_side = self.working_distance.filter(|_| direction.y.abs() < 1e-3);
        let hit = session.raycast_or_work_plane(origin, direction).filter(|_| from_the_side.is_none());
        // Not on water, on what can't be seen, or on a room's skirting.
        let can_bear = |_, object: &Object, brush: &Brush| {
            brush.contents == Contents::Solid || (brush.contents == Contents::Decoration && object.as_room().is_none())
        };
        let face = from_the_side.is_none().then(|| pick_face_where(session, pointer.ray, can_bear)).flatten();
        if let Some(face) = face.filter(|face| hit.is_none_or(|hit| face.distance < hit.distance + 0.01)) {
            return Some(self.begin_on_face(session, face, snap));
        }
        let pressed = origin + direction * hit.map(|hit| hit.distance).or(self.working_distance)?;
        let mut start = snap.point(pressed);
        let is_on_terrain =
            session.world().raycast_terrain(origin, direction, pressed.distance(origin) + 0.01).is_some();
        match hit {
            // Down to the grid, so that it doesn't float above uneven ground.
            Some(_) if is_on_terrain && snap.enabled => start.y = snap.length(pressed.y + 0.05 - snap.metres * 0.5),
            Some(hit) if hit.normal.y > 0.9999 => start.y = remove_float_noise(pressed).y,
            _ => {}
        }
        let normal = if from_the_side.is_some() { direction.abs().max_position() } else { 1 };
        let mut end = start;
        end[normal] += if normal == 1 { self.height } else { self.height.copysign(direction[normal]) };
        let (frame, corners) = (Affine3A::IDENTITY, [start, end]);
        Some(Drawing { id: None, frame, pressed, corners, normal, face: None, is_sized: false })
    }

    fn stretch(&mut self, pointer: &Pointer) {
        let snap = self.snap.inverted_if(pointer.smooth);
        let Some(Drawing { frame, pressed, corners: [start, end], normal, face, is_sized, .. }) = &mut self.drawing
        else {
            return;
        };
        let (to_frame, least) = (frame.inverse(), if snap.enabled { snap.metres } else { MIN_SIZE });
        let (origin, direction) = (pointer.ray.origin, pointer.ray.direction);
        let ray = Ray { origin: to_frame.transform_point3(origin), direction: to_frame.transform_vector3(direction) };
        let (axis, grows) = (Vec3::AXES[*normal], pointer.invert && (*normal == 1 || face.is_some()));
        let (through, across) = if grows { (*end, ray.direction * (1.0 - axis)) } else { (*pressed, axis) };
        let Some(point) = ray.on_plane(through, across).filter(|it| it.distance(*start) < *SCALES.end() * 0.5) else {
            return;
        };
        if grows {
            // On a face it may also go in, to carve with.
            let metres = snap.length(point[*normal] - start[*normal]);
            let metres = if face.is_some() { metres.abs().max(least).copysign(metres) } else { metres.max(least) };
            (end[*normal], *is_sized) = (start[*normal] + metres, true);
            if metres * face.unwrap_or(1.0) > 0.0 {
                *(if *normal == 1 { &mut self.height } else { &mut self.depth }) = metres.abs();
            }
        } else if snap.enabled || ((*end - *start) * (1.0 - axis)).length() > 0.0 || point.distance(*pressed) > least {
            let depth = end[*normal];
            *end = snap.point(point);
            end[*normal] = depth;
        }
    }

    /// What a mere click makes, in metres.
    fn click_size(&self, normal: usize) -> Vec3 {
        match self.shape.form {
            ShapeKind::Block | ShapeKind::Cylinder { .. } => Vec3::splat(2.0),
            ShapeKind::Ramp | ShapeKind::Stairs { .. } if normal == 1 => Vec3::new(2.0, 0.0, -self.height * RUN),
            ShapeKind::Ramp | ShapeKind::Stairs { .. } => Vec3::splat(2.0),
            ShapeKind::Arch { .. } if normal == 1 => Vec3::new(3.0, 0.0, 0.5),
            ShapeKind::Arch { .. } => Vec3::splat(3.0),
            ShapeKind::Spiral { .. } => Vec3::splat(4.0),
        }
    }

    /// A drag along a line makes a wall one square thick, or a spiral that wide.
    fn corners(&self, drawing: &Drawing, snap: Snap, has_ended: bool) -> [Vec3; 2] {
        let ([mut start, end], normal) = (drawing.corners, drawing.normal);
        let (mut span, least) = (end - start, if snap.enabled { snap.metres } else { MIN_SIZE });
        let is_thin = span.abs().cmplt(Vec3::splat(least * 0.99)) & Vec3::AXES[normal].cmpeq(Vec3::ZERO);
        let is_click = has_ended && is_thin.bitmask().count_ones() == 2;
        let usual = self.click_size(normal).map(|metres| snap.length(metres).abs().max(least).copysign(metres));
        span = Vec3::select(is_thin, if is_click { usual } else { Vec3::splat(least) }, span);
        let is_on_wall = normal != 1 && drawing.face.is_some() && !drawing.is_sized;
        if let ShapeKind::Spiral { .. } = self.shape.form {
            let width = if normal == 1 { span.xz().abs().max_element() } else { span[2 - normal].abs() };
            let across = usize::from(is_thin.test(2)) * 2;
            if normal == 1 && is_thin.bitmask().count_ones() == 1 {
                start[across] -= width * 0.5;
            }
            if normal == 1 || !drawing.is_sized {
                (span.x, span.z) = (width.copysign(span.x), width.copysign(span.z));
            }
        } else if is_on_wall && self.climbs() {
            span[normal] = snap.length(span.y.abs() * RUN).max(least).copysign(span[normal]);
        }
        [start, start + span]
    }

    /// Ramps and stairs climb the way that the drag mostly went, or up to the wall that they are drawn on. An arch
    /// spans its longer side, or faces out of its wall. A spiral's first step faces the viewer.
    fn object(&self, drawing: &Drawing, pointer: &Pointer, has_ended: bool) -> Object {
        let corners = self.corners(drawing, self.snap.inverted_if(pointer.smooth), has_ended);
        let (span, axis) = (corners[1] - corners[0], Vec3::AXES[drawing.normal]);
        let wall = drawing.face.filter(|_| drawing.normal != 1).map(|out| axis * out);
        let is_spiral = matches!(self.shape.form, ShapeKind::Spiral { .. });
        let dragged = if is_spiral {
            drawing.frame.inverse().transform_vector3(pointer.ray.direction)
        } else {
            span * (1.0 - axis)
        };
        let along = wall.map_or(dragged, |out| -out);
        let quarter_turns = match (self.shape.form, along.x.abs() > along.z.abs()) {
            (ShapeKind::Block | ShapeKind::Cylinder { .. }, _) => 0,
            (ShapeKind::Arch { .. }, is_along_x) => u8::from(is_along_x == wall.is_some()),
            (_, true) if along.x < 0.0 => 1,
            (_, true) => 3,
            (_, false) if along.z > 0.0 => 2,
            (_, false) => 0,
        };
        let mut object = Object::shape_between(self.shape.clone(), corners, quarter_turns);
        // A cylinder stands on the wall as it would on the floor.
        if let (ShapeKind::Cylinder { .. }, Some(out)) = (self.shape.form, wall) {
            let turn = Quat::from_mat3(&Mat3::from_cols(out.cross(Vec3::NEG_Y), out, Vec3::NEG_Y));
            object.scale = (turn.inverse() * span).abs();
            object.position = corners[0].midpoint(corners[1]) - out * object.scale.y * 0.5;
            object.set_orientation(turn);
        }
        if drawing.frame != Affine3A::IDENTITY {
            object.set_orientation(Quat::from_mat3a(&drawing.frame.matrix3) * object.orientation());
        }
        let position = remove_float_noise(drawing.frame.transform_point3(object.position));
        let rotation = object.rotation.map(|degrees| round_to_step(degrees, 0.0001));
        Object { position, rotation, scale: remove_float_noise(object.scale), ..object }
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
        if let Some(Drawing { frame, corners: [start, end], .. }) = self.begin(session, pointer) {
            overlay.line(frame.transform_point3(start), frame.transform_point3(end), BRUSH);
            overlay.cuboid(Aabb { min: start - 0.06, max: start + 0.06 }, &frame, BRUSH);
        }
    }
}
