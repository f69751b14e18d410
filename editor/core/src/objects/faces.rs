//! Sizing shapes, brushes, zones and other boxes by dragging the faces of the box round them.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    project::{
        Id,
        object::{Object, ObjectKind},
        ranges,
        room::Room,
    },
};

use super::{Snap, remove_float_noise, selection};
use crate::{
    Session,
    document::{
        Gesture,
        kind_info::{KindInfo, brushwork_bounds},
    },
    objects::transform::SCALES,
    tools::picking::Ray,
};

const MIN_SIZE: f32 = 0.05;
/// Metres within which two faces are in one plane.
const COPLANAR_TOLERANCE: f32 = 0.002;

/// Whether its scale is its size in metres.
pub fn is_box(object: &Object) -> bool {
    KindInfo::of(&object.kind).is_box
}

/// Whether it is made of brushes that no shape or room stands behind.
pub fn is_plain_brushes(object: &Object) -> bool {
    object.is_brushwork() && object.as_shape().is_none() && object.as_room().is_none()
}

/// Whether it has a size in metres, which the faces of its box set.
pub fn is_resizable(object: &Object) -> bool {
    is_box(object) || is_plain_brushes(object)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoxFace {
    pub centre: Vec3,
    pub normal: Vec3,
    /// In order round its edge.
    pub corners: [Vec3; 4],
}

impl BoxFace {
    /// Of the unit box that `transform` places. `side` is 1 for the high one along the axis, and -1 for the low.
    fn of(transform: Affine3A, axis: usize, side: f32) -> Self {
        let outwards = Vec3::AXES[axis] * side;
        let middle = Aabb::UNIT.centre() + outwards * 0.5;
        let (across, up) = (Vec3::AXES[(axis + 1) % 3] * 0.5, Vec3::AXES[(axis + 2) % 3] * 0.5);
        let corners = [across + up, across - up, -across - up, up - across];
        let corners = corners.map(|corner| transform.transform_point3(middle + corner));
        let normal = transform.transform_vector3(outwards).normalize();
        Self { centre: transform.transform_point3(middle), normal, corners }
    }

    /// A face that looks straight at the viewer has no direction on the screen to be dragged in.
    pub fn can_be_dragged_along(&self, sight: Vec3) -> bool {
        self.normal.dot(sight).abs() < 0.995
    }

    /// Metres along the normal from the centre to where the ray passes nearest.
    fn offset_along_normal(&self, from: Vec3, ray: Ray) -> Option<f32> {
        ray.along_line(from, self.normal).filter(|_| self.can_be_dragged_along(ray.direction))
    }

    fn raycast(&self, ray: Ray) -> Option<f32> {
        let distance = (self.centre - ray.origin).dot(self.normal) / ray.direction.dot(self.normal);
        let from_corner = ray.origin + ray.direction * distance - self.corners[0];
        let edges = [self.corners[1] - self.corners[0], self.corners[3] - self.corners[0]];
        let is_inside = edges.iter().all(|edge| (0.0..=edge.length_squared()).contains(&from_corner.dot(*edge)));
        (is_inside && distance > 0.0).then_some(distance)
    }
}

/// The other box in the space of the first's `scaled_bounds`, if the two have parallel axes.
fn bounds_relative_to(first: &Object, other: &Object) -> Option<Aabb> {
    let to_first = Affine3A::from_rotation_translation(first.orientation(), first.position).inverse();
    let turn = first.orientation().inverse() * other.orientation();
    let is_square = Vec3::AXES.iter().all(|&axis| (turn * axis).abs().max_element() > 0.99999);
    is_square.then(|| own_bounds(other).transformed(&(to_first * other.transform())))
}

/// The six faces of the box around the selected boxes, if those are most of the selection and have parallel axes.
pub fn of_selection(session: &Session) -> Vec<BoxFace> {
    let (ids, objects) = (selection::editable(session), &session.document.level().objects);
    let boxes: Vec<&Object> = ids.iter().filter_map(|id| objects.get(id)).filter(|it| is_resizable(it)).collect();
    let Some(first) = boxes.first().filter(|_| boxes.len() * 2 > ids.len()) else { return Vec::new() };
    let all: Option<Vec<Aabb>> = boxes.iter().map(|other| bounds_relative_to(first, other)).collect();
    let around = all.and_then(|all| all.into_iter().reduce(Aabb::union)).map(|all| box_transform(first, all));
    around.into_iter().flat_map(|it| (0..6).map(move |face| BoxFace::of(it, face / 2, [1.0, -1.0][face % 2]))).collect()
}

/// The nearest of `faces` that the ray meets, and where.
pub fn pick(faces: &[BoxFace], ray: Ray) -> Option<(BoxFace, Vec3)> {
    let hits = faces.iter().filter_map(|face| Some((*face, face.raycast(ray)?)));
    let (face, distance) = hits.min_by(|a, b| a.1.total_cmp(&b.1))?;
    face.can_be_dragged_along(ray.direction).then_some((face, ray.origin + ray.direction * distance))
}

/// Moves a face of the selection along its normal. The wall behind it, if there is one, goes with it and keeps its
/// thickness, so a room stretches as a room.
pub struct FaceDrag {
    face: BoxFace,
    grab_point: Vec3,
    /// Where the first ray passed the line of the drag.
    start: f32,
    /// Metres from the face to the far side of the selection.
    extent: f32,
    /// With whether each is moved whole, or else stretched.
    moved: Vec<(Id, Object, bool)>,
}

/// The axis of a box that lies along `normal`, and the side of it that faces that way.
pub(crate) fn facing(object: &Object, normal: Vec3) -> (usize, f32) {
    let own = object.orientation().inverse() * normal;
    let axis = own.abs().max_position();
    (axis, own[axis].signum())
}

impl FaceDrag {
    /// `grab_point` is the point of the face that is under the pointer.
    pub fn new(session: &Session, face: BoxFace, grab_point: Vec3, ray: Ray) -> Option<Self> {
        // The metres behind the face at which each begins and ends.
        let depths = |id: Id| {
            let object = session.document.level().objects.get(&id)?;
            let bounds =
                if is_resizable(object) { scaled_bounds(object) } else { Aabb { min: Vec3::ZERO, max: Vec3::ZERO } };
            let middle = (face.centre - object.point(bounds.centre())).dot(face.normal);
            let half = bounds.size()[facing(object, face.normal).0] * 0.5;
            Some((id, object, middle - half, middle + half))
        };
        let all: Vec<_> = selection::editable(session).into_iter().filter_map(depths).collect();
        let boxes = || all.iter().filter(|(_, object, ..)| is_resizable(object));
        let extent = boxes().map(|&(.., far)| far).fold(0.0, f32::max);
        let walls = boxes().filter(|&&(.., near, far)| near < COPLANAR_TOLERANCE && far < extent * 0.34);
        let wall = walls.map(|&(.., far)| far).reduce(f32::min).unwrap_or(0.0) + COPLANAR_TOLERANCE;
        let moved = all.iter().filter(|it| it.2 < wall).map(|&(id, object, _, far)| (id, object.clone(), far < wall));
        let start = face.offset_along_normal(grab_point, ray)?;
        Some(Self { face, grab_point, start, extent, moved: moved.collect() })
    }

    /// An axis-aligned face snaps to the level's grid. Any other snaps so that the size is whole squares.
    pub fn drag(&self, session: &mut Session, ray: Ray, snap: Snap) {
        let Some(reach) = self.face.offset_along_normal(self.grab_point, ray) else { return };
        let normal = self.face.normal;
        let is_square = normal.abs().max_element() > 0.99999;
        let from = if is_square { self.face.centre.dot(normal.round()) } else { self.extent };
        // A click with no movement must not pull the face onto the grid.
        let pulled = reach - self.start;
        let mut shift = if pulled.abs() < 1e-3 { 0.0 } else { snap.length(from + pulled) - from };
        for (_, object, _) in self.moved.iter().filter(|(.., is_carried)| !is_carried) {
            let size = scaled_bounds(object).size()[facing(object, normal).0];
            let thinnest = if snap.enabled { snap.metres } else { MIN_SIZE }.min(size);
            shift = shift.clamp(thinnest - size, (SCALES.end() - size).max(0.0));
        }
        shift = shift.clamp(-self.extent, *SCALES.end());
        let mut edit = session.document.edit(Gesture::new("Resize"));
        for (id, object, is_carried) in &self.moved {
            let ((axis, side), mut bounds) = (facing(object, normal), scaled_bounds(object));
            *(if side > 0.0 { &mut bounds.max[axis] } else { &mut bounds.min[axis] }) += shift * side;
            let changed = match is_carried {
                _ if shift == 0.0 => object.clone(),
                true => Object { position: remove_float_noise(object.position + normal * shift), ..object.clone() },
                false => with_bounds(object, bounds),
            };
            edit.set_object(*id, Some(changed));
        }
    }
}

fn own_bounds(object: &Object) -> Aabb {
    brushwork_bounds(object).unwrap_or(Aabb::UNIT)
}

/// In metres along its own axes, from its position.
pub fn scaled_bounds(object: &Object) -> Aabb {
    let Aabb { min, max } = own_bounds(object);
    Aabb { min: min * object.scale, max: max * object.scale }
}

/// What takes the unit box to `bounds`, which are measured as `scaled_bounds` are.
fn box_transform(object: &Object, bounds: Aabb) -> Affine3A {
    let base = remove_float_noise(object.point(bounds.centre().with_y(bounds.min.y)));
    Affine3A::from_scale_rotation_translation(remove_float_noise(bounds.size()), object.orientation(), base)
}

/// A copy that fills `bounds`, which are measured as `scaled_bounds` are.
pub fn with_bounds(object: &Object, bounds: Aabb) -> Object {
    if !is_plain_brushes(object) {
        let position = remove_float_noise(object.point(bounds.centre().with_y(bounds.min.y)));
        return Object { position, scale: remove_float_noise(bounds.size()), ..object.clone() };
    }
    let (own, scale) = (own_bounds(object), bounds.size() / own_bounds(object).size());
    with_scale_applied(Object { position: object.point(bounds.min - own.min * scale), scale, ..object.clone() })
}

/// Puts the scale of plain brushes into their planes, and that of a room into its outline and height, which leaves its
/// walls as thick and its doorways as wide as they were.
pub(super) fn with_scale_applied(mut object: Object) -> Object {
    if is_plain_brushes(&object) {
        let count = object.local_brushes().len();
        return object.with_brushes(&object.brushes()).filter(|it| it.local_brushes().len() == count).unwrap_or(object);
    }
    let scale = object.scale;
    if let Some(room) = room_mut(&mut object) {
        map_room_points(room, |point| remove_float_noise((point * scale.xz()).extend(0.0)).truncate());
        room.height = (room.height * scale.y).clamp(*ranges::ROOM_HEIGHT.start(), *ranges::ROOM_HEIGHT.end());
        object.scale = Vec3::ONE;
    }
    object
}

pub(crate) fn room_mut(object: &mut Object) -> Option<&mut Room> {
    if let ObjectKind::Prop(prop) = &mut object.kind { prop.room.as_deref_mut() } else { None }
}

pub(super) fn map_room_points(room: &mut Room, map: impl Fn(Vec2) -> Vec2) {
    let holes = room.floor_holes.iter_mut().chain(&mut room.ceiling_holes).flatten();
    let openings = room.openings.iter_mut().map(|opening| &mut opening.at);
    let textures = room.wall_textures.iter_mut().map(|texture| &mut texture.at);
    room.outline.iter_mut().chain(holes).chain(openings).chain(textures).for_each(|point| *point = map(*point));
}
