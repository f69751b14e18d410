//! Sizing shapes, zones and other boxes by dragging their faces.

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    project::{
        Id,
        object::{Kind, Object},
    },
};

use super::{Snap, selection, tidy};
use crate::{Session, commands::SCALES, picking::Ray};

/// More selected boxes than this are scaled with the gizmo instead.
const MOST_BOXES: usize = 24;
const THINNEST: f32 = 0.05;

/// Whether its scale is its size in metres.
pub fn is_box(object: &Object) -> bool {
    object.as_shape().is_some() || matches!(object.kind, Kind::Zone | Kind::Exit | Kind::Ladder | Kind::Interior(_))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Face {
    id: Id,
    axis: usize,
    /// 1 for the high side, -1 for the low.
    side: f32,
    pub centre: Vec3,
    pub normal: Vec3,
    /// In order round its edge.
    pub corners: [Vec3; 4],
}

impl Face {
    fn of(id: Id, object: &Object, axis: usize, side: f32) -> Self {
        let (transform, outwards) = (object.transform(), Vec3::AXES[axis] * side);
        let middle = Aabb::UNIT.centre() + outwards * 0.5;
        let (across, up) = (Vec3::AXES[(axis + 1) % 3] * 0.5, Vec3::AXES[(axis + 2) % 3] * 0.5);
        let corners = [across + up, across - up, -across - up, up - across];
        let corners = corners.map(|corner| transform.transform_point3(middle + corner));
        let normal = tidy(object.orientation() * outwards);
        Self { id, axis, side, centre: transform.transform_point3(middle), normal, corners }
    }

    /// A face that looks straight at the viewer has no direction on the screen to be dragged in.
    pub fn can_be_dragged_along(&self, sight: Vec3) -> bool {
        self.normal.dot(sight).abs() < 0.995
    }

    /// Metres along the normal from the centre to where the ray passes nearest.
    fn reach_of(&self, from: Vec3, ray: Ray) -> Option<f32> {
        let (apart, slant) = (ray.origin - from, self.normal.dot(ray.direction));
        let reach = (apart.dot(self.normal) - apart.dot(ray.direction) * slant) / (1.0 - slant * slant);
        let is_ahead = (from + self.normal * reach - ray.origin).dot(ray.direction) > 0.0;
        (self.can_be_dragged_along(ray.direction) && is_ahead).then_some(reach)
    }

    fn distance(&self, ray: Ray) -> Option<f32> {
        let distance = (self.centre - ray.origin).dot(self.normal) / ray.direction.dot(self.normal);
        let from_corner = ray.origin + ray.direction * distance - self.corners[0];
        let edges = [self.corners[1] - self.corners[0], self.corners[3] - self.corners[0]];
        let is_inside = edges.iter().all(|edge| (0.0..=edge.length_squared()).contains(&from_corner.dot(*edge)));
        (is_inside && distance > 0.0).then_some(distance)
    }
}

/// The six faces of each selected object, if all are boxes and there are not too many.
pub fn of_selection(session: &Session) -> Vec<Face> {
    let objects = &session.document.level().objects;
    if session.selection.len() > MOST_BOXES || !session.selection.iter().all(|id| objects.get(id).is_some_and(is_box)) {
        return Vec::new();
    }
    let six = |id: Id| (0..6).map(move |face| Face::of(id, &objects[&id], face / 2, [1.0, -1.0][face % 2]));
    selection::changeable(session).into_iter().flat_map(six).collect()
}

/// The nearest of `faces` that the ray meets, and where.
pub fn under(faces: &[Face], ray: Ray) -> Option<(Face, Vec3)> {
    let hits = faces.iter().filter_map(|face| Some((*face, face.distance(ray)?)));
    let (face, distance) = hits.min_by(|a, b| a.1.total_cmp(&b.1))?;
    face.can_be_dragged_along(ray.direction).then_some((face, ray.origin + ray.direction * distance))
}

/// Moves a face along its normal, with every other selected face that lies in the same plane.
pub struct FaceDrag {
    face: Face,
    held_at: Vec3,
    /// Where the first ray passed the line of the drag.
    start: f32,
    moved: Vec<(Face, Object)>,
}

impl FaceDrag {
    /// `held_at` is the point of the face that is under the pointer.
    pub fn new(session: &Session, face: Face, held_at: Vec3, ray: Ray) -> Option<Self> {
        let is_level_with = |other: &Face| {
            other.normal.dot(face.normal).abs() > 0.9999 && (other.centre - face.centre).dot(face.normal).abs() < 0.002
        };
        let objects = &session.document.level().objects;
        let moved = of_selection(session).into_iter().filter(is_level_with).map(|it| (it, objects[&it.id].clone()));
        Some(Self { face, held_at, start: face.reach_of(held_at, ray)?, moved: moved.collect() })
    }

    /// A face that is square to the level snaps onto its grid. Any other snaps so that the size is whole squares.
    pub fn drag(&self, session: &mut Session, ray: Ray, snap: Snap) {
        let Some(reach) = self.face.reach_of(self.held_at, ray) else { return };
        let size =
            self.moved.iter().find(|(face, _)| *face == self.face).map_or(0.0, |(it, object)| object.scale[it.axis]);
        let is_square = self.face.normal.abs().max_element() > 0.9999;
        let from = if is_square { self.face.centre.dot(self.face.normal) } else { size };
        // A press that goes nowhere must not pull the face onto the grid.
        let pulled = reach - self.start;
        let mut shift = if pulled.abs() < 1e-3 { 0.0 } else { snap.length(from + pulled) - from };
        for (face, object) in &self.moved {
            let (size, outwards) = (object.scale[face.axis], face.normal.dot(self.face.normal).signum());
            let thinnest = if snap.is_on { snap.metres } else { THINNEST }.min(size);
            shift = outwards * (shift * outwards).clamp(thinnest - size, (SCALES.end() - size).max(0.0));
        }
        let mut edit = session.document.edit("Resize");
        for (face, object) in &self.moved {
            let growth = shift * face.normal.dot(self.face.normal).signum();
            edit.set_object(face.id, Some(grown(object, face.axis, face.side, growth)));
        }
    }
}

/// With one face moved outwards by `metres`, and the others where they were.
fn grown(object: &Object, axis: usize, side: f32, metres: f32) -> Object {
    if metres == 0.0 {
        return object.clone();
    }
    let mut bounds = own_bounds(object);
    if side > 0.0 {
        bounds.max[axis] += metres;
    } else {
        bounds.min[axis] -= metres;
    }
    filling(object, bounds)
}

/// In metres along its own axes, from its position.
pub(super) fn own_bounds(object: &Object) -> Aabb {
    Aabb { min: Aabb::UNIT.min * object.scale, max: Aabb::UNIT.max * object.scale }
}

/// A copy of a box that fills `bounds`, which are measured as `own_bounds` are.
pub(super) fn filling(object: &Object, bounds: Aabb) -> Object {
    let (orientation, base) = (object.orientation(), bounds.centre().with_y(bounds.min.y));
    Object { position: tidy(object.position + orientation * base), scale: tidy(bounds.size()), ..object.clone() }
}
