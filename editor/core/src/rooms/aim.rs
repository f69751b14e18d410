//! What the pointer is aimed at on a floor plan, and where that snaps to.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::project::room::{Opening, Wall};

use crate::{
    Session,
    objects::Snap,
    plan::{PlacedRoom, Plan},
    tools::{Pointer, picking::Ray},
};

/// How near the pointer must come to a corner or a wall, as a share of half the view's height.
const REACH: f32 = 0.035;
/// Half the height of a perspective view, a metre from the camera.
const HALF_VIEW: f32 = 0.52;
/// Metres beyond which the pointer only grazes the floor.
const FURTHEST: f32 = 2000.0;

/// A point of the map under the pointer.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub point: Vec2,
    /// The height at which the pointer's ray passes it.
    pub height: f32,
    /// The floor of the storey that is meant.
    pub floor: f32,
    /// Metres within which something counts as aimed at.
    pub reach: f32,
    pub snap: Snap,
}

/// What a view's pointer needs to be measured by.
#[derive(Clone, Copy, Default)]
pub struct PlanView {
    pub snap: Snap,
    /// Half the height of a top or side view, in metres.
    pub zoom: Option<f32>,
}

impl PlanView {
    /// On the level plane at `height`.
    pub(super) fn on_plane(self, pointer: &Pointer, height: f32, floor: f32) -> Option<Aim> {
        let Ray { origin, direction } = pointer.ray;
        let distance = (height - origin.y) / direction.y;
        let is_near = self.zoom.is_some() && distance.is_finite() || (0.0..FURTHEST).contains(&distance);
        (is_near && direction.y.abs() > 1e-3).then(|| self.at(pointer, origin + direction * distance, floor))
    }

    fn at(self, pointer: &Pointer, point: Vec3, floor: f32) -> Aim {
        let half = self.zoom.unwrap_or(point.distance(pointer.ray.origin).min(100.0) * HALF_VIEW);
        let (reach, snap) = ((half * REACH).clamp(0.1, 2.0), self.snap.inverted_if(pointer.smooth));
        Aim { point: point.xz(), height: point.y, floor, reach, snap }
    }

    /// On whatever the pointer meets, and otherwise on the work plane.
    pub(super) fn on_surface(self, session: &Session, plan: &Plan, pointer: &Pointer) -> Option<Aim> {
        let Ray { origin, direction } = pointer.ray;
        let on_work_plane = || self.on_plane(pointer, session.work_height, session.work_height);
        let Some(point) = session.raycast_point(origin, direction, &[]) else { return on_work_plane() };
        if session.cut_above.is_some() {
            let is_on_storey = point.y > session.work_height - 0.01;
            return if is_on_storey { Some(self.at(pointer, point, session.work_height)) } else { on_work_plane() };
        }
        // With the whole level shown, a room beside the pointer says which storey is meant, and otherwise the ground.
        let is_beside = |room: &&PlacedRoom| {
            (room.floor - 2.0..room.ceiling + room.thickness + 0.1).contains(&point.y)
                && (room.contains(point.xz()) || room.nearest_wall(point.xz()).distance_to(point.xz()) < 2.0)
        };
        let nearest = plan.rooms.iter().filter(is_beside).map(|room| room.floor);
        let floor = nearest.min_by_key(|floor| (*floor > point.y + 0.3, (point.y - floor).abs().to_bits()));
        Some(self.at(pointer, point, floor.unwrap_or((point.y * 4.0 - 0.05).ceil() / 4.0 + 0.0)))
    }

    /// Where a corner is drawn: on the storey's floor, even behind a wall.
    pub(super) fn on_floor(self, session: &Session, plan: &Plan, pointer: &Pointer) -> Option<Aim> {
        let floor = self.on_surface(session, plan, pointer)?.floor;
        self.on_plane(pointer, floor, floor)
    }
}

impl Aim {
    pub(super) fn on_grid(self) -> Vec2 {
        self.point.map(|metres| self.snap.length(metres))
    }

    fn nearest<T>(self, found: impl Iterator<Item = (T, f32)>, within: f32) -> Option<T> {
        found.filter(|it| it.1 < within).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    /// To a corner or a wall of these rooms, and otherwise to the grid.
    pub(super) fn snapped<'a>(self, rooms: impl Iterator<Item = &'a PlacedRoom> + Clone) -> Option<Vec2> {
        let corners = rooms.clone().flat_map(|room| &room.outline).map(|&it| (it, it.distance(self.point)));
        let walls =
            rooms.flat_map(|room| &room.walls).map(|it| (it.nearest_point(self.on_grid()), it.distance_to(self.point)));
        self.nearest(corners, self.reach).or_else(|| self.nearest(walls, self.reach))
    }

    fn shown<'a>(self, session: &Session, plan: &'a Plan) -> impl Iterator<Item = &'a PlacedRoom> {
        let index = session.document.object_index();
        plan.storey(self.floor).filter(|room| !index.hidden().contains(&room.id) && !index.locked().contains(&room.id))
    }

    pub(super) fn room<'a>(self, session: &Session, plan: &'a Plan) -> Option<&'a PlacedRoom> {
        self.shown(session, plan).find(|room| room.contains(self.point))
    }

    /// Of a shared wall, it gives the side that the pointer is on.
    pub(super) fn wall<'a>(self, session: &Session, plan: &'a Plan) -> Option<(&'a PlacedRoom, Wall)> {
        let walls = self.shown(session, plan).map(|room| {
            let (wall, is_inside) = (room.nearest_wall(self.point), room.contains(self.point));
            ((room, wall), wall.distance_to(self.point) - if is_inside { room.thickness + 0.1 } else { 0.0 })
        });
        self.nearest(walls, self.reach)
    }

    pub(super) fn corner<'a>(self, session: &Session, plan: &'a Plan) -> Option<(&'a PlacedRoom, Vec2)> {
        let corners = self.shown(session, plan).flat_map(|room| room.outline.iter().map(move |&it| (room, it)));
        let away =
            |room: &PlacedRoom, at: Vec2| at.distance(self.point) - if room.contains(self.point) { 0.05 } else { 0.0 };
        self.nearest(corners.map(|(room, at)| ((room, at), away(room, at))), self.reach.max(0.4))
    }

    pub(super) fn opening(self, room: &PlacedRoom, wall: Wall) -> Option<&Opening> {
        let on_wall = wall.nearest_point(self.point);
        self.nearest(room.openings.iter().map(|it| (it, it.at.distance(on_wall) - it.width * 0.5)), 0.15)
    }

    /// The point of a wall at which an opening's middle or edge goes: its middle, or a half square of the grid.
    pub(super) fn along(self, wall: Wall) -> Vec2 {
        let (middle, fine) =
            (wall.from.midpoint(wall.to), Snap { metres: self.snap.metres.min(1.0) * 0.5, ..self.snap });
        match self.snap.enabled && wall.nearest_point(self.point).distance(middle) < self.reach.min(0.4) {
            true => middle,
            false => wall.nearest_point(self.point.map(|metres| fine.length(metres))),
        }
    }
}
