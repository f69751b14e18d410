//! The Reshape tool, which drags whichever vertex, edge or face is under the pointer.

use glam::Vec3;
use ridgeline_formats::brush::Brush;

use super::{
    FacePull, Lens, Marks,
    corner_drag::{CornerDrag, is_among},
    face_drag::face_in_plane,
    rebuild::SAME_PLACE,
};
use crate::{
    Session,
    objects::{Snap, remove_float_noise, selection, transform::SCALES},
    tools::{
        Phase, Pointer, Tool,
        face_picking::{FaceHit, pick_face},
        overlay::{BRUSH, Overlay, Rgba, SELECTED, WAYPOINT},
        picking::Ray,
    },
};

/// Only so many of the selected brushes have handles.
const MAX_HANDLED: usize = 400;
const FACE_TINT: Rgba = [255, 176, 46, 60];

#[derive(Default)]
pub struct Reshape {
    pub snap: Snap,
    pub lens: Lens,
    /// Why the last move was not made.
    pub refusal: Option<String>,
    /// The vertices that move together.
    picked: Vec<Vec3>,
    press: Option<Press>,
}

/// A vertex, or the middle of an edge.
#[derive(Clone, Copy)]
struct Handle([Vec3; 2]);

impl Handle {
    fn position(self) -> Vec3 {
        self.0[0].midpoint(self.0[1])
    }

    fn is_vertex(self) -> bool {
        self.0[0] == self.0[1]
    }
}

struct Press {
    ray: Ray,
    target: Target,
    /// None while it may still be a click.
    drag: Option<Drag>,
}

enum Target {
    Handle(Handle, Vec<Vec3>),
    Face(FaceHit),
    Nothing,
}

enum Drag {
    Corners(CornerMove),
    /// With the metres that it has moved.
    Face(FacePull, f32),
}

struct CornerMove {
    drag: CornerDrag,
    is_upright: bool,
    /// The ray and the shift when the drag last changed between level and upright.
    since: (Ray, Vec3),
    /// What was last accepted.
    shift: Vec3,
}

fn handled_brushes(session: &Session) -> impl Iterator<Item = &Brush> {
    let objects = &session.document.level().objects;
    let has_handles = move |id: &_| objects.get(id).is_some_and(|it| it.as_room().is_none() && !it.hidden);
    selection::editable(session).into_iter().filter(has_handles).flat_map(|id| session.brushes(id))
}

/// An edge that looks short has none, or its vertices would be crowded out.
fn handles(session: &Session, lens: Lens, eye: Vec3) -> Vec<Handle> {
    let mut handles = Vec::new();
    for brush in handled_brushes(session).take(MAX_HANDLED) {
        handles.extend(brush.corners().map(|corner| Handle([corner; 2])));
        let edges = brush.edges().into_iter().map(|ends| Handle(ends.map(|end| brush.corner(end))));
        let shortest = |edge: &Handle| lens.handle_radius(edge.position().distance(eye)) * 4.0;
        handles.extend(edges.filter(|edge| edge.0[0].distance(edge.0[1]) > shortest(edge)));
    }
    handles.retain(|handle| session.cut_above.is_none_or(|height| handle.position().y <= height));
    handles
}

impl Reshape {
    /// In a flat view, a handle brings those that lie behind it.
    fn target(&self, session: &Session, ray: Ray) -> Target {
        let mut handles = handles(session, self.lens, ray.origin);
        handles.retain(|handle| self.lens.miss(ray, handle.position()) < 1.0);
        let rank = |it: &Handle| self.lens.miss(ray, it.position()) + it.position().distance(ray.origin) * 1e-3;
        let Some(&nearest) = handles.iter().min_by(|a, b| rank(a).total_cmp(&rank(b))) else {
            return pick_face(session, ray).map_or(Target::Nothing, Target::Face);
        };
        let is_behind = |it: &&Handle| (it.position() - nearest.position()).cross(ray.direction).length() < SAME_PLACE;
        let behind = handles.iter().filter(|_| self.lens.is_flat()).filter(is_behind);
        Target::Handle(nearest, behind.chain([&nearest]).flat_map(|handle| handle.0).collect())
    }

    /// Those that are still corners of the selection.
    fn picked(&self, session: &Session) -> Vec<Vec3> {
        let is_corner = |at: &Vec3| handled_brushes(session).flat_map(Brush::corners).any(|it| is_among(&[*at], it));
        self.picked.iter().copied().filter(is_corner).collect()
    }

    /// Moves the picked vertices a grid square along the axis nearest to `direction`. False if there are none.
    pub fn nudge(&mut self, session: &mut Session, direction: Vec3) -> bool {
        let (corners, axis) = (self.picked(session), direction.abs().max_position());
        let Some(&first) = corners.first() else { return false };
        let to = self.snap.length(first[axis] + self.snap.metres.copysign(direction[axis]));
        let shift = Vec3::AXES[axis] * (to - first[axis]);
        session.document.finish();
        self.refusal = CornerDrag::new(session, corners.clone()).and_then(|it| it.move_by(session, shift)).err();
        session.document.finish();
        if self.refusal.is_none() {
            self.picked = corners.iter().map(|corner| corner + shift).collect();
        }
        true
    }

    /// For a drag that was cancelled, and so is never released.
    pub fn abandon(&mut self) {
        self.press = None;
    }

    fn begin(&mut self, session: &mut Session, press: &Press, pointer: &Pointer) -> Result<Option<Drag>, String> {
        Ok(match &press.target {
            Target::Handle(_, corners) => {
                self.picked = self.picked(session);
                if !corners.iter().all(|&corner| is_among(&self.picked, corner)) {
                    self.picked.clone_from(corners);
                }
                let (drag, since) = (CornerDrag::new(session, self.picked.clone())?, (press.ray, Vec3::ZERO));
                Some(Drag::Corners(CornerMove { drag, is_upright: pointer.invert, since, shift: Vec3::ZERO }))
            }
            Target::Face(hit) => {
                if !session.selection.contains(&hit.id.object) {
                    session.selection = [hit.id.object].into();
                }
                self.picked.clear();
                Some(Drag::Face(FacePull::new(session, hit.id, pointer.invert)?, 0.0))
            }
            Target::Nothing => None,
        })
    }

    fn drag(&mut self, session: &mut Session, press: &mut Press, pointer: &Pointer) -> Result<(), String> {
        if press.drag.is_none() && self.lens.has_moved(press.ray, pointer.ray) {
            press.drag = self.begin(session, press, pointer)?;
        }
        let (ray, snap) = (pointer.ray, self.snap.inverted_if(pointer.smooth));
        match (&mut press.drag, &press.target) {
            (Some(Drag::Face(pull, moved)), Target::Face(hit)) => {
                // A face that looks at the viewer has no direction on the screen, so dragging up pulls it out.
                let up = Vec3::Y.reject_from_normalized(press.ray.direction).normalize_or(Vec3::NEG_Z);
                let track = if hit.normal.dot(press.ray.direction).abs() > 0.985 { up } else { hit.normal };
                let Some(reach) = ray.along_line(hit.point, track) else { return Ok(()) };
                let metres = pull.snapped(reach.clamp(-*SCALES.end(), *SCALES.end()), snap);
                pull.pull(session, metres)?;
                *moved = metres;
            }
            (Some(Drag::Corners(moving)), Target::Handle(handle, _)) => {
                let Some(shift) = moving.wanted(*handle, pointer, snap, self.lens) else { return Ok(()) };
                moving.drag.move_by(session, shift)?;
                moving.shift = shift;
            }
            _ => {}
        }
        Ok(())
    }

    fn click(&mut self, session: &mut Session, target: Target, adds: bool) {
        self.picked = if adds { self.picked(session) } else { Vec::new() };
        match target {
            Target::Handle(_, corners) if corners.iter().all(|&corner| is_among(&self.picked, corner)) => {
                self.picked.retain(|&corner| !is_among(&corners, corner));
            }
            Target::Handle(_, corners) => self.picked.extend(corners),
            Target::Face(hit) if !adds => session.selection = [hit.id.object].into(),
            Target::Face(hit) => session.selection = &session.selection ^ &[hit.id.object].into(),
            Target::Nothing if adds => {}
            Target::Nothing => session.selection.clear(),
        }
    }

    /// The handles, and what a press at `pointer` would take.
    pub fn marks(&self, session: &Session, eye: Vec3, pointer: Option<&Pointer>) -> Marks {
        let dot = |handle: Handle| (handle.position(), if handle.is_vertex() { 4.0 } else { 2.5 }, SELECTED);
        let mut marks =
            Marks { dots: handles(session, self.lens, eye).into_iter().map(dot).collect(), ..Marks::default() };
        let mut picked = self.picked(session);
        let metres = |metres: f32| (metres * 1000.0).round() / 1000.0 + 0.0;
        match self.press.as_ref().and_then(|press| press.drag.as_ref()) {
            Some(Drag::Face(_, moved)) => marks.caption = Some(format!("{:+} m", metres(*moved))),
            Some(Drag::Corners(CornerMove { drag, shift, .. })) => {
                picked = drag.corners.iter().map(|corner| corner + shift).collect();
                let [x, y, z] = shift.to_array().map(metres);
                marks.caption = Some(format!("X {x:+}  ·  Y {y:+}  ·  Z {z:+} m"));
            }
            None => match pointer.map(|pointer| self.target(session, pointer.ray)) {
                Some(Target::Handle(handle, _)) => {
                    marks.overlay.line(handle.0[0], handle.0[1], BRUSH);
                    marks.dots.push((handle.position(), 6.5, BRUSH));
                }
                Some(Target::Face(hit)) => {
                    let plane = hit.id.get(session).filter(|_| session.selection.contains(&hit.id.object));
                    let along = |brush: &Brush| Some(brush.polygon(face_in_plane(brush, plane?.1.plane)?).collect());
                    let polygons = handled_brushes(session).take(MAX_HANDLED).filter_map(along);
                    marks.polygons.extend(polygons.map(|polygon| (polygon, FACE_TINT)));
                }
                Some(Target::Nothing) | None => {}
            },
        }
        marks.refusal.clone_from(&self.refusal);
        marks.dots.extend(picked.into_iter().map(|corner| (corner, 5.5, WAYPOINT)));
        marks
    }
}

impl CornerMove {
    /// Level, or straight up and down with Shift. In a flat view it keeps to the view's plane.
    fn wanted(&mut self, handle: Handle, pointer: &Pointer, snap: Snap, lens: Lens) -> Option<Vec3> {
        if std::mem::replace(&mut self.is_upright, pointer.invert) != pointer.invert {
            self.since = (pointer.ray, self.shift);
        }
        let ((first_ray, before), ray) = (self.since, pointer.ray);
        let (at, across) =
            (handle.position() + before, if lens.is_flat() { ray.direction.abs().max_position() } else { 1 });
        let (moved, axes) = if self.is_upright && (across != 1 || !lens.is_flat()) {
            (Vec3::Y * (ray.along_line(at, Vec3::Y)? - first_ray.along_line(at, Vec3::Y)?), Vec3::Y)
        } else {
            let normal = Vec3::AXES[across];
            (ray.on_plane(at, normal)? - first_ray.on_plane(at, normal)?, Vec3::ONE - normal)
        };
        let corner = handle.0[0];
        let snapped = remove_float_noise(snap.point(corner + before + moved)) - corner;
        (moved.length() < *SCALES.end()).then(|| Vec3::select(axes.cmpeq(Vec3::ONE), snapped, before))
    }
}

impl Tool for Reshape {
    fn pointer(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) {
        if phase == Phase::Press {
            self.press = Some(Press { ray: pointer.ray, target: self.target(session, pointer.ray), drag: None });
        }
        let Some(mut press) = self.press.take() else { return };
        self.refusal = self.drag(session, &mut press, pointer).err();
        if phase != Phase::Release {
            self.press = Some(press);
            return;
        }
        session.document.finish();
        match press.drag {
            Some(Drag::Corners(CornerMove { shift, .. })) => self.picked.iter_mut().for_each(|corner| *corner += shift),
            None if self.refusal.is_none() => self.click(session, press.target, pointer.invert || pointer.smooth),
            Some(Drag::Face(..)) | None => {}
        }
    }

    fn preview(&self, session: &Session, pointer: &Pointer, overlay: &mut Overlay) {
        if let (None, Target::Face(hit)) = (&self.press, self.target(session, pointer.ray)) {
            overlay.polygon(&hit.id.polygon(session), BRUSH);
        }
    }
}
