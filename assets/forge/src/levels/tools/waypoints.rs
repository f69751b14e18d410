//! Places waypoints, and links those that the game's own mover can walk between.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::project::{
    Id,
    object::Patrol,
    waypoint::{PatrolRoute, PatrolStop, Waypoint, WaypointLink},
};
use ridgeline_sim::walk_tester::WalkTester;

use super::{
    area::Area,
    builder::{LevelBuilder, Location},
};
use crate::maths::{heading, linspace, phases};

const SPACING: f32 = 7.0;
const LONGEST_LINK: f32 = 10.5;

impl LevelBuilder {
    pub(crate) fn waypoint(&mut self, location: impl Into<Location>, cover: bool) -> Id {
        let (location, id) = (location.into(), self.next_id());
        let waypoint = Waypoint { position: self.position(location), fixed: Self::is_fixed(location), cover };
        self.level.waypoints.insert(id, waypoint);
        id
    }

    /// Sandbags that face the way the location does, with a place to hide behind them.
    pub(crate) fn cover(&mut self, points: &[[f32; 3]]) {
        for &[x, z, yaw] in points {
            self.prop("sandbags", Location::new([x, z], yaw)).scaled(1.2);
            self.waypoint(Location::new([x, z], yaw).at(0.0, 0.0, 1.4), true);
        }
    }

    /// A patrol route through these points, with a pause at each.
    pub(crate) fn route(&mut self, name: &str, points: &[[f32; 2]]) -> Patrol {
        let stops = points
            .iter()
            .map(|&point| PatrolStop { waypoint: self.waypoint(point, false), wait_seconds: 1.5 })
            .collect();
        let id = self.next_id();
        self.level.routes.insert(id, PatrolRoute { name: name.into(), stops });
        Patrol::Route(id)
    }

    pub(crate) fn link(&mut self, from: Id, to: Id, one_way: bool) {
        self.level.links.insert(self.next_id(), WaypointLink { from, to, one_way, jump: false });
    }

    /// Fills `area` with waypoints, and links them with those already placed. Call it once the props are in place.
    pub(crate) fn fill_with_waypoints(&mut self, area: &Area) {
        let world = self.world();
        let scout = &mut WalkTester::typical_enemy(&world);
        let laid: Vec<Id> = self.level.waypoints.keys().copied().collect();
        let across = (self.level.terrain.size().x / SPACING) as usize;
        for (row, column) in (0..across * across).map(|index| (index / across, index % across)) {
            let point = Vec2::new(column as f32 + 0.5 * (row % 2) as f32, row as f32) * SPACING;
            let feet = self.position(point.to_array());
            let is_apart = |id: &Id| self.level.waypoints[id].position.distance(feet) > SPACING * 0.45;
            let has_room =
                |turn| self.is_walkable(scout, feet, self.position((point + heading(turn) * 1.2).to_array()));
            if area.distance(point) < 0.0
                && self.normal(point).y > 0.85
                && laid.iter().all(is_apart)
                && phases(4).all(has_room)
            {
                self.waypoint(point.to_array(), false);
            }
        }
        let all: Vec<(Id, Vec3)> = self.level.waypoints.iter().map(|(&id, waypoint)| (id, waypoint.position)).collect();
        for (index, &(from, start)) in all.iter().enumerate() {
            for &(to, end) in all[index + 1..].iter().filter(|(_, end)| start.distance(*end) < LONGEST_LINK) {
                if self.is_walkable(scout, start, end) && self.is_walkable(scout, end, start) {
                    self.link(from, to, false);
                }
            }
        }
        self.remove_unreachable(laid);
    }

    fn is_walkable(&self, scout: &mut WalkTester, from: Vec3, to: Vec3) -> bool {
        let water = self.level.environment.water.unwrap_or(f32::MIN);
        let is_dry = |fraction| self.ground(from.lerp(to, fraction).xz()) > water - 0.2;
        linspace(12).all(is_dry) && scout.walks_straight(from, to) && scout.walk(from, to).is_ok()
    }

    /// Removes the waypoints that no links lead to from those in `kept`, such as ones inside rocks or up on ledges.
    fn remove_unreachable(&mut self, kept: Vec<Id>) {
        let (mut reached, mut edge) = (BTreeSet::new(), kept);
        while let Some(id) = edge.pop() {
            if reached.insert(id) {
                let links = self.level.links.values().filter(|link| link.from == id || link.to == id);
                edge.extend(links.flat_map(|link| [link.from, link.to]));
            }
        }
        self.level.waypoints.retain(|id, _| reached.contains(id));
        self.level.links.retain(|_, link| reached.contains(&link.from));
    }
}
