//! Pushes and pulls a face along its normal, or extrudes it.

use std::collections::BTreeSet;

use glam::Vec3;
use ridgeline_formats::{
    brush::{Brush, BrushError, Plane},
    project::{Id, object::Object},
};

use super::rebuild::{IS_A_ROOM, Original, SAME_PLACE, rebuilt, refusal, scenery_like, sibling};
use crate::{
    Session,
    document::Gesture,
    objects::{Snap, faces, selection, transform::SCALES},
    tools::face_picking::FaceId,
};

/// A face on the move, with the faces of the selection that lie in its plane.
pub struct FacePull {
    plane: Plane,
    extrudes: bool,
    /// Each with its brushes' faces that are in the plane, and the id of what is extruded from it.
    held: Vec<(Original, Vec<Option<usize>>, Option<Id>)>,
}

pub(super) fn face_in_plane(brush: &Brush, plane: Plane) -> Option<usize> {
    (0..brush.faces().len()).find(|&face| {
        brush.faces()[face].plane.normal.dot(plane.normal) > 0.9999
            && brush.polygon(face).all(|corner| plane.height_of(corner.as_dvec3()).abs() < SAME_PLACE.into())
    })
}

/// The axis of a shape's or zone's box that has a side in the plane, and which side.
fn side_in_plane(object: &Object, plane: Plane) -> Option<(usize, f32)> {
    let (normal, bounds) = (plane.normal.as_vec3(), faces::scaled_bounds(object));
    let (axis, side) = faces::facing(object, normal);
    let corner = object.point(if side > 0.0 { bounds.max } else { bounds.min });
    let is_square = (object.orientation() * Vec3::AXES[axis]).dot(normal).abs() > 0.99999;
    let is_in_plane = is_square && plane.height_of(corner.as_dvec3()).abs() < SAME_PLACE.into();
    (faces::is_box(object) && is_in_plane).then_some((axis, side))
}

impl FacePull {
    /// Nothing is changed until it is pulled.
    pub fn new(session: &Session, face: FaceId, extrudes: bool) -> Result<Self, String> {
        let plane = face.get(session).ok_or("That face is gone.")?.1.plane;
        let mut held = Vec::new();
        let ids = &selection::editable(session) | &BTreeSet::from([face.object]);
        for original in ids.into_iter().filter_map(|id| Original::of(session, id)) {
            let mut in_plane = Vec::from_iter(original.brushes.iter().map(|brush| face_in_plane(brush, plane)));
            if original.object.as_room().is_some() {
                if original.id != face.object {
                    continue;
                } else if !extrudes {
                    return Err(IS_A_ROOM.into());
                }
                in_plane = (0..in_plane.len()).map(|brush| (brush == face.brush).then_some(face.face)).collect();
            }
            let is_resized = !extrudes && side_in_plane(&original.object, plane).is_some();
            if !original.object.hidden && (is_resized || in_plane.iter().any(Option::is_some)) {
                held.push((original, in_plane, None));
            }
        }
        Ok(Self { plane, extrudes, held })
    }

    /// A face that is square to an axis lands on the level's grid. Any other moves by whole squares.
    pub(super) fn snapped(&self, metres: f32, snap: Snap) -> f32 {
        let from = if self.plane.normal.abs().max_element() > 0.99999 { self.plane.distance as f32 } else { 0.0 };
        snap.length(from + metres) - from
    }

    /// To so many metres out from where it began. If that is refused, all stays as the last pull left it.
    pub fn pull(&mut self, session: &mut Session, metres: f32) -> Result<(), String> {
        let change = |(original, in_plane, _): &(Original, Vec<Option<usize>>, _)| match self.extrudes {
            _ if metres.abs() < SAME_PLACE => Ok((original.object.clone(), None)),
            false => Ok((self.moved(original, in_plane, metres)?, None)),
            true if metres > 0.0 => Ok((original.object.clone(), Some(extruded(original, in_plane, metres)?))),
            true => self.sliced(original, in_plane, metres),
        };
        let changed = self.held.iter().map(change).collect::<Result<Vec<_>, String>>()?;
        let mut edit = session.document.edit(Gesture::new(if self.extrudes { "Extrude" } else { "Move face" }));
        let mut outermost = BTreeSet::new();
        for ((original, _, new_id), (object, new)) in self.held.iter_mut().zip(changed) {
            edit.set_object(original.id, Some(object));
            *new_id = new_id.or_else(|| new.as_ref().map(|_| edit.new_id()));
            outermost.insert(new_id.filter(|_| new.is_some()).unwrap_or(original.id));
            if let Some(id) = *new_id {
                edit.set_object(id, new);
            }
        }
        if self.extrudes {
            session.selection = outermost;
        }
        Ok(())
    }

    /// A shape is resized as a whole by a face on the outside of it, so that stairs gain steps.
    fn moved(&self, original: &Original, in_plane: &[Option<usize>], metres: f32) -> Result<Object, String> {
        let Original { object, brushes, .. } = original;
        if let Some((axis, side)) = side_in_plane(object, self.plane) {
            let mut bounds = faces::scaled_bounds(object);
            *(if side > 0.0 { &mut bounds.max[axis] } else { &mut bounds.min[axis] }) += metres * side;
            return match bounds.size()[axis] {
                size if size < *SCALES.start() => Err(refusal(BrushError::Empty)),
                size if size > *SCALES.end() => Err(format!("A shape may be at most {} m across.", SCALES.end())),
                _ => Ok(faces::with_bounds(object, bounds)),
            };
        }
        let moved = |(brush, face): (&Brush, &Option<usize>)| match *face {
            Some(face) => brush.with_face_moved(face, metres).map_err(refusal),
            None => Ok(brush.clone()),
        };
        rebuilt(object, &brushes.iter().zip(in_plane).map(moved).collect::<Result<Vec<_>, _>>()?)
    }

    /// Extruding inwards slices a piece off.
    fn sliced(
        &self,
        original: &Original,
        in_plane: &[Option<usize>],
        metres: f32,
    ) -> Result<(Object, Option<Object>), String> {
        if original.object.as_room().is_some() {
            return Err(IS_A_ROOM.into());
        }
        let (plane, mut kept, mut slices) = (self.plane.offset(metres.into()), Vec::new(), Vec::new());
        for (brush, face) in original.brushes.iter().zip(in_plane) {
            let Some(texture) = face.map(|face| &brush.faces()[face].texture) else {
                kept.push(brush.clone());
                continue;
            };
            kept.push(brush.clipped(plane, texture).map_err(refusal)?);
            slices.push(brush.clipped(plane.flipped(), texture).map_err(refusal)?);
        }
        Ok((rebuilt(&original.object, &kept)?, Some(rebuilt(&sibling(&original.object), &slices)?)))
    }
}

fn extruded(original: &Original, in_plane: &[Option<usize>], metres: f32) -> Result<Object, String> {
    let swept =
        original.brushes.iter().zip(in_plane).filter_map(|(brush, face)| Some(brush.extruded((*face)?, metres)));
    rebuilt(&scenery_like(&original.object), &swept.collect::<Result<Vec<_>, _>>().map_err(refusal)?)
}
