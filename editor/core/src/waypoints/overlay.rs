//! Draws waypoints and links, patrol routes, and pathfinding previews.

use glam::{Vec3, Vec3Swizzles};
use ridgeline_formats::project::{
    Id,
    waypoint::{PatrolRoute, PatrolStop, WaypointLink},
};
use ridgeline_sim::PathSearch;

use super::PathPreview;
use crate::{
    Session,
    tools::{
        guides::GuideDrawing,
        overlay::{Rgba, SELECTED, WAYPOINT},
        picking::WAYPOINT_LIFT,
    },
};

const COVER: Rgba = [190, 140, 255, 255];
const JUMP: Rgba = [150, 255, 150, 240];
const BROKEN: Rgba = [255, 72, 60, 255];
const ROUTE: Rgba = [255, 214, 90, 255];
const PATH: Rgba = [130, 255, 120, 255];
/// Metres from the camera within which waypoints are drawn, and within which they are drawn in full.
const FAR: f32 = 220.0;
const NEAR: f32 = 60.0;
/// Only this many of the nearest are drawn, to keep a frame quick.
const MAX_WAYPOINTS: usize = 1500;

fn link_ends(session: &Session, id: Id) -> Option<(&WaypointLink, [Vec3; 2])> {
    let link = session.document.level().links.get(&id)?;
    Some((link, [session.document.position(link.from)?, session.document.position(link.to)?]))
}

impl GuideDrawing {
    /// The selected waypoints, and with `all` the others around `eye`. Leaves out the links that `skip` picks.
    pub(crate) fn waypoint_graph(&mut self, session: &Session, eye: Vec3, all: bool, skip: impl Fn(&Id) -> bool) {
        let (document, level) = (&session.document, session.document.level());
        let distance = |id: Id| Some((level.waypoints.get(&id)?.position.distance(eye), id));
        let mut shown = if all { document.near(eye.xz(), FAR).filter_map(distance).collect() } else { Vec::new() };
        if shown.len() > MAX_WAYPOINTS {
            shown.select_nth_unstable_by(MAX_WAYPOINTS, |a, b| a.0.total_cmp(&b.0));
            shown.truncate(MAX_WAYPOINTS);
        }
        shown.retain(|(_, id)| !session.selection.contains(id));
        shown.extend(session.selection.iter().copied().filter_map(distance).take(MAX_WAYPOINTS));
        for (distance, id) in shown {
            let (waypoint, is_selected) = (&level.waypoints[&id], session.selection.contains(&id));
            let usual = if waypoint.cover { COVER } else { WAYPOINT };
            let colour = if is_selected { SELECTED } else { usual };
            if distance < NEAR || is_selected || waypoint.cover {
                self.overlay.diamond(waypoint.position + WAYPOINT_LIFT, colour);
            } else {
                self.overlay.line(waypoint.position, waypoint.position + WAYPOINT_LIFT * 2.0, colour);
            }
            // A mesh of many links is drawn fainter than a path of two.
            let alpha = if document.links_of(id).nth(4).is_some() { 90 } else { 230 };
            let colour = [WAYPOINT[0], WAYPOINT[1], WAYPOINT[2], alpha];
            let piece = if distance < NEAR { 2.0 } else { 8.0 };
            let links = document.links_of(id).filter(|link| !skip(link));
            for (link, ends) in links.filter_map(|link| link_ends(session, link)) {
                if link.from == id || (is_selected && !all) {
                    self.link(session, link, ends, piece, if link.jump { JUMP } else { colour });
                }
            }
        }
    }

    /// The nearest of `links` to `eye`. Each is given with where it is blocked, and why.
    pub(crate) fn broken_links(&mut self, session: &Session, eye: Vec3, mut links: Vec<(Id, Vec3, &str)>) {
        links.retain(|(_, at, _)| at.xz().distance(eye.xz()) < FAR);
        links.sort_by(|a, b| a.1.distance(eye).total_cmp(&b.1.distance(eye)));
        for (id, at, reason) in links.into_iter().take(MAX_WAYPOINTS) {
            let Some((link, ends)) = link_ends(session, id) else { continue };
            self.link(session, link, ends, 1.0, BROKEN);
            self.label(at.with_y(at.y.max(ends[0].y.min(ends[1].y))) + WAYPOINT_LIFT, reason, BROKEN);
        }
    }

    /// A jump is drawn as an arch.
    fn link(&mut self, session: &Session, link: &WaypointLink, ends: [Vec3; 2], piece: f32, colour: Rgba) {
        let arch = Vec3::Y * if link.jump { ends[0].distance(ends[1]).min(8.0) } else { 0.0 };
        let at = |along: f32| ends[0].lerp(ends[1], along) + WAYPOINT_LIFT + arch * along * (1.0 - along);
        if link.jump {
            self.overlay.curve(12, colour, at);
        } else {
            self.ground_line(&session.document.level().terrain, ends, WAYPOINT_LIFT.y, piece, colour);
        }
        if link.one_way {
            self.arrow_head(at(0.6), at(0.5), colour);
        }
    }

    /// Its stops by number, and the path that an enemy takes from each to the next.
    pub fn route(&mut self, session: &Session, route: &PatrolRoute, search: &mut PathSearch) {
        let place = |stop: &PatrolStop| Some((session.document.position(stop.waypoint)?, stop.wait_seconds));
        let stops: Vec<_> = route.stops.iter().filter_map(place).collect();
        for (index, &(point, wait)) in stops.iter().enumerate() {
            let wait = if wait > 0.0 { format!(" · {wait} s") } else { String::new() };
            self.label(point + WAYPOINT_LIFT * 2.0, format!("{}{wait}", index + 1), ROUTE);
            let next = stops[(index + 1) % stops.len()].0;
            self.path_line(session, &PathPreview::new(session.world(), point, next, search), next, ROUTE);
        }
    }

    pub fn path(&mut self, session: &Session, [from, to]: [Vec3; 2], search: &mut PathSearch) {
        let path = PathPreview::new(session.world(), from, to, search);
        self.path_line(session, &path, to, PATH);
        [from, to].into_iter().for_each(|end| self.overlay.diamond(end + WAYPOINT_LIFT, PATH));
        match path.is_complete {
            true => self.label(to + WAYPOINT_LIFT * 2.0, format!("{:.1} m", path.metres()), PATH),
            false => self.label(to + WAYPOINT_LIFT * 2.0, "No path", BROKEN),
        }
    }

    fn path_line(&mut self, session: &Session, path: &PathPreview, goal: Vec3, colour: Rgba) {
        let (terrain, lift) = (&session.document.level().terrain, WAYPOINT_LIFT.y + 0.2);
        let mut since_arrow = 2.0;
        for ends in path.points.windows(2) {
            self.ground_line(terrain, [ends[0], ends[1]], lift, 1.0, colour);
            since_arrow += ends[0].distance(ends[1]);
            if since_arrow > 4.0 {
                self.arrow_head(ends[0].midpoint(ends[1]) + Vec3::Y * lift, ends[0] + Vec3::Y * lift, colour);
                since_arrow = 0.0;
            }
        }
        if let Some(&last) = path.points.last().filter(|_| !path.is_complete) {
            self.ground_line(terrain, [last, goal], lift, 1.0, BROKEN);
        }
    }
}
