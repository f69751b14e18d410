//! All that a click or a drag can do to waypoints.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::project::{
    Id,
    waypoint::{PatrolStop, Waypoint, WaypointLink},
};
use ridgeline_sim::walk_tester::WalkTester;

use self::WaypointMode::*;
use super::PaintWaypoints;
use crate::{
    Session,
    document::Gesture,
    tools::{
        Phase, Pointer, Tool,
        overlay::{BRUSH, ERASER, Overlay, SELECTED, WAYPOINT},
        picking::WAYPOINT_LIFT,
    },
    waypoints::{add_linked, add_route, can_cross, change_route, floor_near, link_between, set_link, waypoint_at},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WaypointMode {
    #[default]
    Paint,
    Erase,
    Move,
    Link,
    OneWay,
    Jump,
    Cover,
    Route,
    Fill,
    Path,
}

#[derive(Default)]
pub struct WaypointTool {
    pub paint: PaintWaypoints,
    /// The route that clicks add stops to. With none, the first click makes one.
    pub route: Option<Id>,
    /// The corners of an area that was dragged out. Filling takes a while, so the caller takes it and does that.
    pub area_to_fill: Option<[Vec2; 2]>,
    mode: WaypointMode,
    /// The waypoint that is being moved, or that a link is being drawn from.
    held: Option<Id>,
    /// The first corner of an area, or the start of a path.
    anchor: Option<Vec3>,
    path_end: Option<Vec3>,
}

/// The waypoint that the pointer is on, or that stands where it points.
fn waypoint_under(session: &Session, pointer: &Pointer) -> Option<Id> {
    let (ray, surface, document) = (pointer.ray, pointer.on_surface(session)?, &session.document);
    let depth = surface.distance(ray.origin);
    let miss = |id: Id| {
        let foot = document.level().waypoints.get(&id)?.position;
        let offset = foot + WAYPOINT_LIFT - ray.origin;
        let along = offset.dot(ray.direction);
        let miss = offset.distance(ray.direction * along).min(foot.distance(surface));
        (along < depth + 1.5 && miss < (along * 0.02).clamp(0.6, 1.5)).then_some((miss, id))
    };
    document.near(surface.xz(), 15.0).filter_map(miss).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}

fn floor_under(session: &Session, pointer: &Pointer) -> Option<Vec3> {
    floor_near(session.world(), &mut WalkTester::typical_enemy(session.world()), pointer.on_surface(session)?)
}

impl WaypointTool {
    pub fn mode(&self) -> WaypointMode {
        self.mode
    }

    pub fn set_mode(&mut self, mode: WaypointMode) {
        if std::mem::replace(&mut self.mode, mode) != mode {
            (self.held, self.anchor, self.path_end) = (None, None, None);
        }
    }

    /// The ends of the path to show. Until the second is chosen, it follows the pointer.
    pub fn path_ends(&self, session: &Session, pointer: Option<&Pointer>) -> Option<[Vec3; 2]> {
        let start = self.anchor.filter(|_| self.mode == Path)?;
        Some([start, self.path_end.or_else(|| floor_under(session, pointer?))?])
    }

    fn for_painting(&self, pointer: &Pointer) -> Pointer {
        Pointer { invert: pointer.invert != (self.mode == Erase), ..*pointer }
    }

    /// The waypoint under the pointer, or else a new one there.
    fn find_or_add(&self, session: &mut Session, pointer: &Pointer, gesture: Gesture) -> Option<Id> {
        waypoint_under(session, pointer).or_else(|| {
            let world = session.world().clone();
            let (waypoint, tester) =
                (waypoint_at(world.terrain(), floor_under(session, pointer)?), &mut WalkTester::typical_enemy(&world));
            Some(add_linked(&mut session.document, gesture, tester, waypoint, self.paint.spacing * 2.0))
        })
    }

    fn drag_waypoint(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) {
        if phase == Phase::Press {
            (self.held, self.anchor) = (waypoint_under(session, pointer), pointer.on_surface(session));
            session.selection = self.held.into_iter().collect();
        }
        // A click only selects.
        self.anchor =
            self.anchor.filter(|&pressed| pointer.on_surface(session).is_none_or(|at| at.distance(pressed) < 0.15));
        if let Some((id, feet)) = self.held.filter(|_| self.anchor.is_none()).zip(floor_under(session, pointer))
            && let Some(cover) = session.document.level().waypoints.get(&id).map(|waypoint| waypoint.cover)
        {
            let moved = Waypoint { cover, ..waypoint_at(session.world().terrain(), feet) };
            session.document.edit(Gesture::new("Move a waypoint")).set_waypoint(id, Some(moved));
        }
    }

    /// By a drag from one to the other, or by a click on each.
    fn draw_link(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) {
        let (under, world, document) =
            (waypoint_under(session, pointer), session.world().clone(), &mut session.document);
        let held = self.held.filter(|id| document.level().waypoints.contains_key(id));
        match (phase, held.zip(under)) {
            (Phase::Press, _) => self.held = held.or(under),
            (Phase::Drag, _) => {}
            (Phase::Release, Some((from, to))) if from == to => {}
            (Phase::Release, Some((from, to))) => {
                self.held = None;
                if !pointer.invert {
                    let mut link = WaypointLink { from, to, one_way: self.mode == OneWay, jump: self.mode == Jump };
                    // A drop may be too high to jump back up.
                    if let Some((start, end)) = document.position(from).zip(document.position(to)).filter(|_| link.jump)
                    {
                        link.one_way = can_cross(&world, start, end) && !can_cross(&world, end, start);
                    }
                    set_link(document, Gesture::new("Link waypoints"), link);
                } else if let Some(link) = link_between(document, from, to) {
                    document.edit(Gesture::new("Unlink waypoints")).set_link(link, None);
                }
            }
            (Phase::Release, None) => self.held = None,
        }
    }

    fn toggle_cover(&self, session: &mut Session, pointer: &Pointer) -> Option<()> {
        const GESTURE: Gesture = Gesture::new("Mark cover");
        let id = self.find_or_add(session, pointer, GESTURE)?;
        let waypoint = session.document.level().waypoints.get(&id)?.clone();
        session.document.edit(GESTURE).set_waypoint(id, Some(Waypoint { cover: !waypoint.cover, ..waypoint }));
        Some(())
    }

    fn click_stop(&mut self, session: &mut Session, pointer: &Pointer) -> Option<()> {
        const GESTURE: Gesture = Gesture::new("Add a stop");
        let route = self.route.filter(|id| session.document.level().routes.contains_key(id));
        if pointer.invert {
            let waypoint = waypoint_under(session, pointer)?;
            change_route(&mut session.document, Gesture::new("Remove a stop"), route?, |it| {
                it.stops.retain(|stop| stop.waypoint != waypoint)
            });
            return Some(());
        }
        let waypoint = self.find_or_add(session, pointer, GESTURE)?;
        let route = route.unwrap_or_else(|| add_route(&mut session.document, GESTURE, session.selection.clone()));
        change_route(&mut session.document, GESTURE, *self.route.insert(route), |route| {
            if route.stops.last().is_none_or(|last| last.waypoint != waypoint) {
                route.stops.push(PatrolStop { waypoint, wait_seconds: 0.0 });
            }
        });
        Some(())
    }
}

impl Tool for WaypointTool {
    fn pointer(&mut self, session: &mut Session, phase: Phase, pointer: &Pointer) {
        match (self.mode, phase) {
            (Paint | Erase, _) => self.paint.pointer(session, phase, &self.for_painting(pointer)),
            (Move, _) => self.drag_waypoint(session, phase, pointer),
            (Link | OneWay | Jump, _) => self.draw_link(session, phase, pointer),
            (Cover, Phase::Press) => _ = self.toggle_cover(session, pointer),
            (Route, Phase::Press) => _ = self.click_stop(session, pointer),
            (Fill, Phase::Press) => self.anchor = pointer.on_surface(session),
            (Fill, Phase::Release) => {
                let corners = self.anchor.take().zip(pointer.on_surface(session)).map(|(a, b)| (a.xz(), b.xz()));
                let corners = corners.filter(|(a, b)| (a - b).abs().min_element() > 1.0);
                self.area_to_fill = corners.map(|(a, b)| [a.min(b), a.max(b)]);
            }
            (Path, Phase::Press) if self.anchor.is_none() || self.path_end.is_some() => {
                (self.anchor, self.path_end) = (floor_under(session, pointer), None);
            }
            (Path, Phase::Release) => {
                let is_apart = |end: &Vec3| self.anchor.is_some_and(|start| start.distance(*end) > 1.0);
                self.path_end = floor_under(session, pointer).filter(is_apart);
            }
            _ => {}
        }
        if phase == Phase::Release {
            session.document.finish();
        }
    }

    fn preview(&self, session: &Session, pointer: &Pointer, overlay: &mut Overlay) {
        let Some(point) = pointer.on_surface(session) else { return };
        let under = waypoint_under(session, pointer).and_then(|id| session.document.position(id));
        let highlight = |overlay: &mut Overlay| {
            if let Some(at) = under {
                overlay.diamond(at + WAYPOINT_LIFT, BRUSH);
            }
        };
        match self.mode {
            Paint | Erase => self.paint.preview(session, &self.for_painting(pointer), overlay),
            Fill => {
                let (a, b) = self.anchor.map_or((point - 0.5, point + 0.5), |anchor| (anchor, point));
                for side in [a, a.with_x(b.x), b, a.with_z(b.z), a].windows(2) {
                    overlay.curve(32, BRUSH, |share| {
                        let at = side[0].lerp(side[1], share);
                        at.with_y(session.document.level().terrain.height_at(at.x, at.z) + 0.1)
                    });
                }
            }
            Link | OneWay | Jump => {
                if let Some(from) = self.held.and_then(|id| session.document.position(id)) {
                    let (to, mut scout) = (under.unwrap_or(point), WalkTester::typical_enemy(session.world()));
                    let mut ways = [(from, to), (to, from)].into_iter().take(if self.mode == Link { 2 } else { 1 });
                    let works = !pointer.invert
                        && ways.all(|(from, to)| {
                            scout.walk(from, to).is_ok() || (self.mode == Jump && can_cross(session.world(), from, to))
                        });
                    overlay.line(from + WAYPOINT_LIFT, to + WAYPOINT_LIFT, if works { SELECTED } else { ERASER });
                }
                highlight(overlay);
            }
            Move => highlight(overlay),
            Path => overlay.diamond(point + WAYPOINT_LIFT, BRUSH),
            Cover | Route => {
                overlay.diamond(under.unwrap_or(point) + WAYPOINT_LIFT, if under.is_some() { BRUSH } else { WAYPOINT });
            }
        }
    }
}
