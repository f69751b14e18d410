//! Moves, rotates and scales the selection as one body, always from where the gesture began, so nothing drifts.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Mat3, Quat, Vec3, Vec3Swizzles};
use ridgeline_formats::{
    bounds::Aabb,
    project::{
        Id, Level,
        object::{Object, ObjectKind},
    },
};

use super::{
    Snap, faces,
    ground_follow::{GroundFollow, HeightChange, STANDING_TOLERANCE},
    groups, remove_float_noise, round_to_step, selection,
};
use crate::{
    Session,
    document::Gesture,
    tools::picking::{local_bounds, world_bounds},
};

/// Limits that keep every edit within what a level file may hold.
pub const MAX_DISTANCE: f32 = 50_000.0;
pub const SCALES: std::ops::RangeInclusive<f32> = 0.01..=1000.0;
const MAX_COMPARED: usize = 500;

pub(super) fn clamp_position(position: Vec3) -> Vec3 {
    position.clamp(Vec3::splat(-MAX_DISTANCE), Vec3::splat(MAX_DISTANCE))
}

pub(crate) fn add_yaw(object: &mut Object, degrees: f32) {
    if degrees != 0.0 {
        object.rotation.y = round_to_step(180.0 - (180.0 - object.rotation.y - degrees).rem_euclid(360.0), 0.001);
    }
}

/// The metres across and up that a piece of a building set snaps by.
pub(crate) fn module(session: &Session, object: &Object) -> Option<(f32, f32)> {
    let ObjectKind::Prop(prop) = &object.kind else { return None };
    let module = session.document.project().imports.get(&prop.model)?.module;
    module.filter(|(across, up)| !prop.is_brushwork() && across.min(*up) >= 0.01)
}

/// The point of a selection that lands on the grid: the origin of its largest object, or a corner of a box or of brushwork.
#[derive(Clone, Copy)]
pub(crate) struct SnapAnchor {
    pub point: Vec3,
    pub module: Option<(f32, f32)>,
    orientation: Quat,
}

impl SnapAnchor {
    pub(crate) fn of(session: &Session, ids: &BTreeSet<Id>) -> Option<Self> {
        let objects = ids.iter().filter_map(|id| session.document.level().objects.get(id));
        let rank = |object: &&Object| {
            let size = (local_bounds(session, object).size() * object.scale).length();
            (module(session, object).is_some(), matches!(object.kind, ObjectKind::Prop(_)), size.to_bits())
        };
        let Some(object) = objects.max_by_key(rank) else {
            let point = session.document.position(*ids.first()?)?;
            return Some(Self { point, module: None, orientation: Quat::IDENTITY });
        };
        let corner = match object.as_room().and_then(|room| room.outline.first()) {
            Some(corner) => Vec3::new(corner.x, 0.0, corner.y),
            None if faces::is_resizable(object) => local_bounds(session, object).min,
            None => Vec3::ZERO,
        };
        let point = remove_float_noise(object.transform().transform_point3(corner));
        Some(Self { point, module: module(session, object), orientation: object.orientation() })
    }

    /// The grid that it snaps to.
    pub(crate) fn snap(&self, snap: Snap) -> Snap {
        Snap { metres: self.module.map_or(snap.metres, |(across, _)| across), ..snap }
    }
}

/// Where the gizmo stands, and the axes of the selection's largest object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pivot {
    pub position: Vec3,
    pub orientation: Quat,
}

/// The origin of a single object, or the middle of the base of several.
pub fn pivot(session: &Session) -> Option<Pivot> {
    let ids = session.selection.difference(session.document.object_index().locked()).copied();
    let points = Aabb::from_points(ids.clone().filter_map(|id| session.document.position(id)))?;
    // This runs on every frame, so only part of a very large selection is compared.
    let orientation = SnapAnchor::of(session, &ids.take(MAX_COMPARED).collect())?.orientation;
    Some(Pivot { position: points.centre().with_y(points.min.y), orientation })
}

struct GrabbedItem {
    id: Id,
    position: Vec3,
    /// None for a waypoint.
    object: Option<Object>,
}

/// A move, rotation or scaling in progress, with the selection as it was at the start.
pub struct TransformDrag {
    gesture: Gesture<'static>,
    items: Vec<GrabbedItem>,
    ground_follow: GroundFollow,
    pivot: Pivot,
    anchor: SnapAnchor,
    /// Along the pivot's own axes, from the pivot.
    extent: Aabb,
}

impl TransformDrag {
    /// None if nothing is selected that can be changed.
    pub fn new(session: &Session, gesture: Gesture<'static>) -> Option<Self> {
        let (level, ids, pivot) = (session.document.level(), selection::editable(session), pivot(session)?);
        let hold = |&id: &Id| {
            let position = session.document.position(id)?;
            Some(GrabbedItem { id, position, object: level.objects.get(&id).cloned() })
        };
        let held: Vec<GrabbedItem> = ids.iter().filter_map(hold).collect();
        let to_pivot = glam::Affine3A::from_rotation_translation(pivot.orientation, pivot.position).inverse();
        let around = |held: &GrabbedItem| match &held.object {
            Some(object) => local_bounds(session, object).transformed(&(to_pivot * object.transform())),
            None => Aabb::UNIT.transformed(&(to_pivot * glam::Affine3A::from_translation(held.position))),
        };
        let extent = held.iter().map(around).reduce(Aabb::union)?;
        let (ground_follow, anchor) = (GroundFollow::of(session, &ids), SnapAnchor::of(session, &ids)?);
        Some(Self { gesture, items: held, ground_follow, pivot, anchor, extent })
    }

    pub fn pivot(&self) -> Pivot {
        self.pivot
    }

    /// Whether it holds brushwork or pieces of a building set, which are meant to stay level with their neighbours.
    pub(super) fn is_architecture(&self) -> bool {
        self.anchor.module.is_some()
            || self.items.iter().any(|held| held.object.as_ref().is_some_and(Object::is_brushwork))
    }

    /// The shift that puts a copy flush beside it.
    pub(super) fn duplicate_offset(&self, snap: Snap) -> Vec3 {
        let (width, snap) = (self.extent.size().x, self.anchor.snap(snap));
        let is_architecture = self.anchor.module.is_some();
        let clear = if is_architecture { snap.length(width) } else { snap.length(width - 0.01 + snap.metres * 0.5) };
        let metres = if snap.enabled { clear.max(snap.metres) } else { width };
        remove_float_noise(self.pivot.orientation * Vec3::X).with_y(0.0).normalize_or(Vec3::X) * metres
    }

    /// Snapping brings the anchor onto the level's grid, along the axes that it moves on. A piece of a building set
    /// moves by whole modules instead, and so stays in line with its neighbours.
    pub fn move_by(&self, session: &mut Session, shift: Vec3, snap: Snap) {
        let moves = shift.abs().cmpgt(Vec3::splat(1e-4));
        let shift = match self.anchor.module {
            Some(_) if snap.enabled => return self.move_along_local_axes(session, shift, snap),
            _ => Vec3::select(moves, snap.point(self.anchor.point + shift) - self.anchor.point, Vec3::ZERO),
        };
        self.apply(session, true, |position| position + shift, |_| {});
    }

    /// Snapping counts whole steps along the selection's own axes.
    pub fn move_along_local_axes(&self, session: &mut Session, shift: Vec3, snap: Snap) {
        let own = self.pivot.orientation.inverse() * shift;
        let shift = self.pivot.orientation * self.anchor.snap(snap).point(own).with_y(snap.length(own.y));
        self.apply(session, true, |position| position + shift, |_| {});
    }

    /// Puts the pivot `lift` metres above a surface. On the ground, each item finds its own height.
    pub(super) fn stand_at(&self, session: &mut Session, point: Vec3, is_ground: bool, lift: f32, snap: Snap) {
        let level_shift = (point - self.pivot.position).with_y(0.0);
        let shift = (snap.point(self.anchor.point + level_shift) - self.anchor.point).with_y(0.0);
        let (level, target) = (session.document.level(), self.pivot.position + shift);
        let all_follow = self.items.iter().all(|held| self.ground_follow.follows(held.id));
        let stays_on_ground = is_ground && all_follow && !self.ground_follow.is_over_prop();
        let height = if is_ground { ground_height(level, target) } else { point.y } + lift;
        let shift = shift.with_y(if stays_on_ground { 0.0 } else { height - target.y });
        self.apply(session, stays_on_ground, |position| position + shift, |_| {});
    }

    /// About the pivot.
    pub fn rotate_by(&self, session: &mut Session, turn: Quat) {
        let turn = turn.normalize();
        let keeps_grid = self.items.len() > 1 && self.anchor.module.is_some();
        let about = if keeps_grid { self.grid_pivot() } else { self.pivot.position };
        let is_level = turn.x.abs().max(turn.z.abs()) < 1e-5;
        let rotate = |object: &mut Object| {
            if is_level {
                add_yaw(object, (2.0 * turn.y.atan2(turn.w)).to_degrees());
            } else {
                object.set_orientation(turn * object.orientation());
                object.rotation = object.rotation.map(|degrees| round_to_step(degrees, 0.001));
            }
        };
        self.apply(session, is_level, |position| about + turn * (position - about), rotate);
    }

    /// Turns it about an upright line through `centre`, and then moves it.
    pub(super) fn turn_and_move(&self, session: &mut Session, centre: Vec3, degrees: f32, shift: Vec3) {
        let turn = Quat::from_rotation_y(degrees.to_radians());
        self.apply(session, true, |position| centre + turn * (position - centre) + shift, |it| add_yaw(it, degrees));
    }

    /// The point of the building set's grid that is nearest to the pivot.
    fn grid_pivot(&self) -> Vec3 {
        let own = self.pivot.orientation.inverse() * (self.pivot.position - self.anchor.point);
        self.anchor.point + self.pivot.orientation * self.anchor.snap(Snap::default()).point(own)
    }

    /// About the pivot, along its own axes.
    pub fn scale_by(&self, session: &mut Session, factors: Vec3) {
        let Pivot { position: about, orientation } = self.pivot;
        let factors = factors.max(Vec3::splat(0.001));
        let stretch =
            Mat3::from_quat(orientation) * Mat3::from_diagonal(factors) * Mat3::from_quat(orientation.inverse());
        let scale = |object: &mut Object| {
            let along = Vec3::from(Vec3::AXES.map(|axis| (stretch * (object.orientation() * axis)).length()));
            object.scale = remove_float_noise(object.scale * along).map(|it| it.clamp(*SCALES.start(), *SCALES.end()));
            *object = faces::with_scale_applied(object.clone());
        };
        self.apply(session, true, |position| about + stretch * (position - about), scale);
    }

    /// With `follows`, what follows the ground keeps its height above it.
    pub(super) fn apply(
        &self,
        session: &mut Session,
        follows: bool,
        map: impl Fn(Vec3) -> Vec3,
        change: impl Fn(&mut Object),
    ) {
        let rise = follows.then(|| self.ground_follow.height_change(session, &map));
        let mut edit = session.document.edit(self.gesture);
        for held in &self.items {
            let (level, mut position) = (edit.level(), map(held.position));
            position.y += match rise.filter(|_| self.ground_follow.follows(held.id)) {
                Some(HeightChange::WithGround) => ground_height(level, position) - ground_height(level, held.position),
                Some(HeightChange::Together(metres)) => metres,
                None => 0.0,
            };
            let position =
                Vec3::select(position.cmpeq(held.position), position, clamp_position(remove_float_noise(position)));
            match held.object.clone() {
                _ if !position.is_finite() => {}
                Some(mut object) => {
                    object.position = position;
                    change(&mut object);
                    if object.rotation.is_finite() && object.scale.is_finite() {
                        edit.set_object(held.id, Some(object));
                    }
                }
                None => edit.set_position(held.id, position),
            }
        }
    }
}

fn ground_height(level: &Level, at: Vec3) -> f32 {
    level.terrain.height_at(at.x, at.z)
}

fn step(session: &mut Session, label: &'static str, change: impl FnOnce(&TransformDrag, &mut Session)) {
    session.document.finish();
    if let Some(grab) = TransformDrag::new(session, Gesture::new(label)) {
        change(&grab, session);
    }
    session.document.finish();
}

/// Moves by one square of the grid, along the level's axis that is nearest to `direction`.
pub fn nudge(session: &mut Session, direction: Vec3, snap: Snap) {
    let axis = direction.abs().max_position();
    step(session, "Nudge", |grab, session| {
        let metres = if axis == 1 || !snap.enabled { snap.metres } else { grab.anchor.snap(snap).metres };
        grab.move_by(session, Vec3::AXES[axis] * metres.copysign(direction[axis]), snap);
    });
}

/// About the upright axis.
pub fn rotate(session: &mut Session, degrees: f32) {
    step(session, "Rotate", |grab, session| grab.rotate_by(session, Quat::from_rotation_y(degrees.to_radians())));
}

/// The selection as bodies that move alone: each whole group, and each other item.
fn bodies(session: &Session) -> Vec<BTreeSet<Id>> {
    let (mut rest, index) = (selection::editable(session), session.document.object_index());
    let mut bodies: Vec<_> = groups::selected(session).iter().map(|name| index.members(name) & &rest).collect();
    bodies.iter().flatten().for_each(|id| _ = rest.remove(id));
    bodies.extend(rest.into_iter().map(|id| BTreeSet::from([id])));
    bodies
}

fn shift_each(session: &mut Session, label: &str, shifts: BTreeMap<Id, Vec3>) {
    let moved = |(id, shift)| Some((id, clamp_position(remove_float_noise(session.document.position(id)? + shift))));
    let points: Vec<(Id, Vec3)> = shifts.into_iter().filter_map(moved).collect();
    session.document.step(label, |edit| points.into_iter().for_each(|(id, at)| edit.set_position(id, at)));
}

/// Brings each selected body to the nearest point of the grid. What stands on the ground stays on it.
pub fn align_to_grid(session: &mut Session, snap: Snap) {
    let (level, mut shifts) = (session.document.level(), BTreeMap::new());
    for body in bodies(session) {
        let Some(anchor) = SnapAnchor::of(session, &body) else { continue };
        let (from, snap) = (anchor.point, Snap { enabled: true, ..snap });
        let (shift, ground_follow) = (anchor.snap(snap).point(from) - from, GroundFollow::of(session, &body));
        let (shift, rise) = (shift.with_y(0.0), ground_follow.height_change(session, |point| point + shift));
        for (id, at) in body.iter().filter_map(|&id| Some((id, session.document.position(id)?))) {
            let metres = match rise {
                _ if !ground_follow.follows(id) => snap.length(from.y) - from.y,
                HeightChange::WithGround => ground_height(level, at + shift) - ground_height(level, at),
                HeightChange::Together(metres) => metres,
            };
            shifts.insert(id, shift.with_y(metres));
        }
    }
    shift_each(session, "Align to grid", shifts);
}

/// Lets each selected body fall to the first surface below it, or rise to the ground if it is buried.
pub fn drop_to_surface(session: &mut Session) {
    let level = session.document.level();
    let foot = |body: &BTreeSet<Id>| {
        let underside = |&id: &Id| match level.objects.get(&id) {
            // An upright model's origin is where its maker meant it to stand, even if its roots reach lower.
            Some(object) if object.rotation.xz() != glam::Vec2::ZERO || faces::is_plain_brushes(object) => {
                Some(world_bounds(session, object)).map(|bounds| bounds.centre().with_y(bounds.min.y))
            }
            _ => session.document.position(id),
        };
        Aabb::from_points(body.iter().filter_map(underside)).map(|feet| feet.centre().with_y(feet.min.y))
    };
    let mut falling: Vec<_> = bodies(session).into_iter().filter_map(|body| Some((foot(&body)?, body))).collect();
    falling.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    let mut shifts: BTreeMap<Id, Vec3> = BTreeMap::new();
    for (foot, body) in falling {
        let from = foot + Vec3::Y * STANDING_TOLERANCE;
        let shift = match session.raycast(from, Vec3::NEG_Y, |id| body.contains(&id)) {
            // The lowest fall first, and those above land on them.
            Some(hit) => {
                let carried = hit.object.and_then(|below| shifts.get(&below)).map_or(0.0, |shift| shift.y);
                STANDING_TOLERANCE - hit.distance + carried
            }
            None if level.terrain.is_absent => 0.0,
            None => ground_height(level, foot) - foot.y,
        };
        shifts.extend(body.into_iter().map(|id| (id, Vec3::Y * shift)));
    }
    shift_each(session, "Drop to surface", shifts);
}
