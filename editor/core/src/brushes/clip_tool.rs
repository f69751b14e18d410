//! The Clip tool, which cuts the selection by a plane through two or three points.

use std::collections::BTreeSet;

use glam::Vec3;
use ridgeline_formats::{
    brush::{Brush, Plane},
    project::Id,
};

use super::{
    Lens, Marks,
    rebuild::{Original, SAME_PLACE, rebuilt, sibling},
};
use crate::{
    Session,
    objects::{Snap, copy_paste, remove_float_noise, selection},
    tools::{
        Phase, Pointer, Tool,
        face_picking::pick_face,
        overlay::{BRUSH, ERASER, Overlay, Rgba, WAYPOINT},
        picking::Ray,
    },
};

const CUT_TINT: Rgba = [70, 225, 255, 70];
const LOST_TINT: Rgba = [255, 70, 60, 45];
/// Only so many brushes show how they would be cut.
const MAX_PREVIEWED: usize = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClipKeep {
    /// The side with more of the selection on it.
    #[default]
    Larger,
    Smaller,
    Both,
}

impl ClipKeep {
    #[must_use]
    pub fn next(self) -> Self {
        match self {
            Self::Larger => Self::Smaller,
            Self::Smaller => Self::Both,
            Self::Both => Self::Larger,
        }
    }
}

#[derive(Default)]
pub struct Clip {
    pub snap: Snap,
    pub lens: Lens,
    pub keep: ClipKeep,
    /// Each with the way out of the surface that it lies on.
    points: Vec<(Vec3, Vec3)>,
    /// The press, and the point that follows the pointer.
    held: Option<(Ray, usize)>,
}

/// The point of the grid that is nearest to `point`, brought back onto its plane along the axis nearest to the normal.
fn snapped_on_plane(point: Vec3, normal: Vec3, snap: Snap) -> Vec3 {
    let (mut snapped, axis) = (snap.point(point), normal.abs().max_position());
    snapped[axis] -= (snapped - point).dot(normal) / normal[axis];
    remove_float_noise(snapped)
}

/// The parts behind the plane and in front of it.
fn halves(brushes: &[Brush], plane: Plane) -> [Vec<Brush>; 2] {
    [plane, plane.flipped()].map(|plane| {
        let part = |brush: &Brush| brush.clipped(plane, brush.texture_facing(plane.normal.as_vec3())).ok();
        brushes.iter().filter_map(part).collect()
    })
}

impl Clip {
    /// On a brush, where its corners attract it, or else on the ground. In a flat view it is level with the selection.
    fn point_under(&self, session: &Session, pointer: &Pointer) -> Option<(Vec3, Vec3)> {
        let (ray, snap) = (pointer.ray, self.snap.inverted_if(pointer.smooth));
        let selected = || session.selection.iter().find_map(|&id| session.document.position(id));
        if let Some(level_with) = selected().filter(|_| self.lens.is_flat()) {
            let normal = -ray.direction.round();
            let point = ray.origin + ray.direction * (level_with - ray.origin).dot(ray.direction);
            return Some((snapped_on_plane(point, normal, snap), normal));
        }
        if let Some(hit) = pick_face(session, ray) {
            let corner = hit.id.polygon(session).into_iter().find(|&corner| self.lens.miss(ray, corner) < 1.0);
            return Some((corner.unwrap_or_else(|| snapped_on_plane(hit.point, hit.normal, snap)), hit.normal));
        }
        Some((snapped_on_plane(session.working_point(ray.origin, ray.direction)?, Vec3::Y, snap), Vec3::Y))
    }

    /// With two points it is square to the surface that they lie on.
    fn plane(&self) -> Option<Plane> {
        let [(first, out), (second, other_out), ref rest @ ..] = self.points[..] else { return None };
        let along = (second - first).normalize_or_zero();
        // The first point may be on the rim of a face, and have been found on the one beside it.
        let out = if out.dot(along).abs() <= other_out.dot(along).abs() + 1e-4 { out } else { other_out };
        let square = Plane::from_points([first.as_dvec3(), second.as_dvec3(), first.as_dvec3() + out.as_dvec3()]);
        let Some(&(third, _)) = rest.first() else { return square };
        let tilted = Plane::from_points([first, second, third].map(|point| point.as_dvec3()));
        tilted.filter(|_| (third - first).cross(along).length() > SAME_PLACE)
    }

    /// Turned so that most of the selection lies behind it, with the previewed brushes' parts behind it and in front.
    fn cut(&self, session: &Session) -> Option<(Plane, [Vec<Brush>; 2])> {
        let is_solid = |id: &Id| session.document.level().objects.get(id).is_some_and(|it| it.as_room().is_none());
        let brushes = selection::editable(session).into_iter().filter(is_solid).flat_map(|id| session.brushes(id));
        let plane = self.plane()?;
        let [behind, ahead] = halves(&Vec::from_iter(brushes.take(MAX_PREVIEWED).cloned()), plane);
        let volume = |half: &[Brush]| half.iter().map(Brush::volume).sum::<f64>();
        Some(if volume(&ahead) > volume(&behind) + 1e-6 {
            (plane.flipped(), [ahead, behind])
        } else {
            (plane, [behind, ahead])
        })
    }

    pub fn has_plane(&self) -> bool {
        self.plane().is_some()
    }

    pub fn has_points(&self) -> bool {
        !self.points.is_empty()
    }

    pub fn clear(&mut self) {
        (self.points, self.held) = (Vec::new(), None);
    }

    /// Cuts the selection as one undo step. What lies wholly on the side that isn't kept is deleted.
    pub fn apply(&mut self, session: &mut Session) -> Result<(), String> {
        let (plane, _) =
            self.cut(session).ok_or("Click two or three points for the cut, which must not be in one line.")?;
        let (mut changed, mut is_cut) = (Vec::new(), false);
        let originals = Original::selected_solids(session, "Select the brushes to clip.")?;
        for Original { id, object, brushes } in &originals {
            let [larger, smaller] = halves(brushes, plane);
            let is_whole = larger.is_empty() || smaller.is_empty();
            is_cut |= !is_whole;
            let mut kept = match self.keep {
                ClipKeep::Larger => vec![larger],
                ClipKeep::Smaller => vec![smaller],
                ClipKeep::Both => vec![larger, smaller],
            };
            kept.retain(|half| !half.is_empty());
            if !is_whole || kept.is_empty() {
                let pieces = kept.iter().zip([object.clone(), sibling(object)]).map(|(half, it)| rebuilt(&it, half));
                changed.push((*id, pieces.collect::<Result<Vec<_>, _>>()?));
            }
        }
        if !is_cut {
            return Err("The cut misses the selection.".into());
        }
        session.document.step("Clip", |edit| {
            let lost: BTreeSet<Id> = changed.iter().filter(|it| it.1.is_empty()).map(|it| it.0).collect();
            for (id, pieces) in changed {
                for (index, piece) in pieces.into_iter().enumerate() {
                    let id = if index == 0 { id } else { edit.new_id() };
                    edit.set_object(id, Some(piece));
                    session.selection.insert(id);
                }
            }
            copy_paste::remove(edit, &lost);
        });
        self.clear();
        Ok(())
    }

    /// The points, the cut, and in red what would be lost.
    pub fn marks(&self, session: &Session) -> Marks {
        let (mut marks, points) = (Marks::default(), Vec::from_iter(self.points.iter().map(|point| point.0)));
        marks.overlay.polygon(&points, WAYPOINT);
        marks.dots.extend(points.into_iter().map(|point| (point, 5.5, WAYPOINT)));
        let Some((plane, halves)) = self.cut(session) else { return marks };
        for (half, lost_by) in halves.iter().zip([ClipKeep::Smaller, ClipKeep::Larger]) {
            for (brush, face) in half.iter().flat_map(|it| (0..it.faces().len()).map(move |face| (it, face))) {
                let polygon = Vec::from_iter(brush.polygon(face));
                if brush.faces()[face].plane == plane {
                    marks.overlay.polygon(&polygon, WAYPOINT);
                    marks.polygons.push((polygon, CUT_TINT));
                } else if self.keep == lost_by && brush.faces()[face].plane != plane.flipped() {
                    marks.overlay.polygon(&polygon, ERASER);
                    marks.polygons.push((polygon, LOST_TINT));
                }
            }
        }
        marks
    }
}

impl Tool for Clip {
    fn pointer(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) {
        let ray = pointer.ray;
        if phase == Phase::Press {
            if !session.selection.iter().any(|&id| !session.brushes(id).is_empty()) {
                session.selection = pick_face(session, ray).map(|hit| hit.id.object).into_iter().collect();
            }
            let grabbed = self.points.iter().position(|point| self.lens.miss(ray, point.0) < 1.0);
            self.held = grabbed.map(|index| (ray, index));
            if let Some(point) = self.point_under(session, pointer).filter(|_| grabbed.is_none()) {
                if self.points.len() == 3 {
                    self.points.clear();
                }
                self.points.push(point);
                // Dragging from the first point draws the second.
                self.held = Some((ray, (self.points.len() - 1).max(1)));
            }
        } else if let Some((_, index)) = self.held.filter(|held| self.lens.has_moved(held.0, ray))
            && let Some(point) = self.point_under(session, pointer)
        {
            match self.points.get_mut(index) {
                Some(held) => *held = point,
                None => self.points.push(point),
            }
        }
        if phase == Phase::Release {
            self.held = None;
            self.points.dedup_by_key(|point| point.0);
        }
    }

    fn preview(&self, session: &Session, pointer: &Pointer, overlay: &mut Overlay) {
        if let Some((point, out)) = self.point_under(session, pointer) {
            let (across, up) = out.any_orthonormal_pair();
            [across, up].into_iter().for_each(|arm| overlay.line(point - arm * 0.15, point + arm * 0.15, BRUSH));
            overlay.line(point, point + out * 0.3, BRUSH);
        }
    }
}
