//! The state machine: one function for each activity.

use glam::Vec3;
use ridgeline_formats::{
    model::ClipRole,
    project::{Id, definitions::Faction, object::Patrol, waypoint::PatrolRoute},
};

use super::{Ai, MoveIntent};
use crate::{
    TICK,
    maths::{flat, heading, right_of, yaw_of},
    view::{Activity, ActivityReason},
};

const FLEE_SECONDS: f32 = 5.0;
const HIDE_SECONDS: f32 = 2.0;
/// A follower starts moving at the greater distance, and stops at the lesser.
const FOLLOW_RANGE: (f32, f32) = (2.5, 4.5);
/// This near, a follower backs off, or it could shut the player in by standing in a doorway.
const BACK_OFF_DISTANCE: f32 = 0.5;

impl Ai<'_> {
    pub(super) fn update_activity(&mut self) -> MoveIntent {
        match self.me.activity {
            Activity::Idle => self.idle(),
            Activity::Patrol => self.patrol(),
            Activity::Follow => self.follow(),
            Activity::Investigate => self.investigate(),
            Activity::Chase => self.chase(),
            Activity::Attack => self.update_attack(),
            Activity::TakeCover => self.take_cover(),
            Activity::Flee => self.flee(),
            Activity::Pain => self.flinch(),
            Activity::Perform => self.perform(),
            Activity::Dead => MoveIntent::default(),
        }
    }

    pub(super) fn return_to_idle(&mut self, reason: ActivityReason) {
        let follows = self.kind.follows && self.me.side == Faction::Friendly;
        self.me.set_activity(if follows { Activity::Follow } else { Activity::Idle }, reason);
        self.me.waypoints = [None; 2];
        // It walks home, unless it finds a patrol first.
        self.me.move_goal = Some(self.me.home.0).filter(|_| !follows);
    }

    pub(super) fn resume_chase_or_idle(&mut self, reason: ActivityReason) {
        match self.me.target {
            Some(_) if !self.kind.attacks.is_empty() => self.me.set_activity(Activity::Chase, reason),
            _ => {
                (self.me.target, self.me.sees_target) = (None, false);
                self.return_to_idle(reason);
            }
        }
    }

    pub(super) fn face(&self, place: Vec3) -> MoveIntent {
        let offset = flat(place - self.me.body.feet);
        MoveIntent { facing: (offset.length_squared() > 0.01).then(|| yaw_of(offset)), ..MoveIntent::default() }
    }

    /// Moves towards `move_goal`. None if it has none, or has arrived.
    fn go_to_move_goal(&mut self, speed: f32) -> Option<MoveIntent> {
        let intent = self.go_to(self.me.move_goal?, speed);
        self.me.move_goal = self.me.move_goal.filter(|_| intent.is_some());
        intent
    }

    fn idle(&mut self) -> MoveIntent {
        // Looking for a patrol once is enough, unless it has walked since.
        let may_patrol =
            self.is_think_tick && (self.me.elapsed < 0.2 || self.me.move_goal.is_some()) && self.kind.walk_speed > 0.0;
        if may_patrol && self.find_patrol() {
            self.me.set_activity(Activity::Patrol, self.me.reason);
        }
        if let Some(intent) = self.go_to_move_goal(self.kind.walk_speed) {
            return intent;
        }
        if self.me.side == Faction::Friendly && self.me.cylinder().distance_to(&self.player.cylinder) < 3.0 {
            return self.face(self.player.cylinder.feet);
        }
        MoveIntent { facing: Some(self.me.home.1), ..MoveIntent::default() }
    }

    fn find_patrol(&mut self) -> bool {
        let graph = self.world.graph();
        let has_stop = |route: &PatrolRoute| route.stops.iter().any(|stop| graph.index(stop.waypoint).is_some());
        match self.me.patrol {
            Patrol::Stand => false,
            Patrol::Route(route) => self.world.routes.get(&route).is_some_and(has_stop),
            Patrol::Nearby => {
                let node =
                    graph.nearest_visible(&self.scene, self.me.body.feet).filter(|&node| !graph.edges(node).is_empty());
                self.me.waypoints = [node.map(|node| graph.nodes[node as usize].id), None];
                node.is_some()
            }
        }
    }

    fn patrol(&mut self) -> MoveIntent {
        match self.me.patrol {
            Patrol::Route(route) => self.walk_route(route),
            Patrol::Nearby | Patrol::Stand => self.wander_links(),
        }
        .unwrap_or_default()
    }

    fn walk_route(&mut self, route: Id) -> Option<MoveIntent> {
        let (graph, stops) = (self.world.graph(), &self.world.routes.get(&route)?.stops);
        self.me.stop = self.me.stop.checked_rem(stops.len())?;
        // An edit may have changed the index of the stop that it was heading for.
        if let Some(waypoint) = self.me.stop_waypoint.filter(|&waypoint| waypoint != stops[self.me.stop].waypoint) {
            self.me.stop = stops.iter().position(|stop| stop.waypoint == waypoint).unwrap_or(self.me.stop);
        }
        let stop = &stops[self.me.stop];
        self.me.stop_waypoint = Some(stop.waypoint);
        if let Some(node) = graph.index(stop.waypoint) {
            if self.me.waited == 0.0
                && let Some(intent) = self.go_to(graph.position(node), self.kind.walk_speed)
            {
                return Some(intent);
            }
            self.me.waited += TICK;
            if self.me.waited < stop.wait_seconds {
                return None;
            }
        }
        (self.me.stop, self.me.stop_waypoint, self.me.waited) = (self.me.stop + 1, None, 0.0);
        None
    }

    /// Wanders from link to link, and turns back only at a dead end.
    fn wander_links(&mut self) -> Option<MoveIntent> {
        if self.me.waited > 0.0 {
            self.me.waited = if self.me.waited < 1.5 { self.me.waited + TICK } else { 0.0 };
            return None;
        }
        let (graph, [current, previous]) = (self.world.graph(), self.me.waypoints);
        let goal = self.me.nav.planned_for.or_else(|| Some(graph.position(graph.index(current?)?)))?;
        if let Some(intent) = self.go_to(goal, self.kind.walk_speed) {
            return Some(intent);
        }
        let (passable, ahead) = (self.passable(), heading(self.me.yaw));
        let open = graph.edges(graph.index(current?)?).iter().filter(|edge| passable(edge));
        let open = open.map(|edge| &graph.nodes[edge.to as usize]);
        let onward = open.clone().filter(|node| Some(node.id) != previous);
        let straight_on = onward.clone().filter(|node| flat(node.position - goal).dot(ahead) > 0.0);
        let next =
            self.random.pick(straight_on).or_else(|| self.random.pick(onward)).or_else(|| self.random.pick(open));
        if next.is_none_or(|next| Some(next.id) == previous) {
            self.me.waited = TICK;
        }
        self.me.waypoints = [Some(next?.id), current];
        self.follow_link(next?.position);
        self.go_to(next?.position, self.kind.walk_speed).filter(|_| self.me.waited == 0.0)
    }

    fn follow(&mut self) -> MoveIntent {
        let (place, gap) = (self.player.cylinder.feet, self.me.cylinder().distance_to(&self.player.cylinder));
        let under_way = !self.me.nav.path.is_empty();
        if gap < BACK_OFF_DISTANCE {
            self.me.nav.clear();
            let velocity = flat(self.me.body.feet - place).normalize_or_zero() * self.kind.run_speed * 0.6;
            return MoveIntent { velocity, ..self.face(place) };
        }
        if gap < if under_way { FOLLOW_RANGE.0 } else { FOLLOW_RANGE.1 } {
            self.me.nav.clear();
            return self.face(place);
        }
        let speed = if gap > FOLLOW_RANGE.1 - 1.0 { self.kind.run_speed } else { self.kind.walk_speed };
        self.go_to(place, speed).unwrap_or_else(|| self.face(place))
    }

    /// Goes to the last known position, and then searches nearby.
    fn investigate(&mut self) -> MoveIntent {
        if self.me.sees_target {
            self.me.set_activity(Activity::Chase, ActivityReason::SawTarget);
            return MoveIntent::default();
        }
        if self.me.waited == 0.0 {
            let (walk, run) = (self.kind.walk_speed, self.kind.run_speed);
            let speed = if self.me.target.is_some() { run } else { (walk + run) * 0.5 };
            if let Some(intent) = self.go_to(self.me.last_known, speed).filter(|_| self.me.elapsed < 40.0) {
                return intent;
            }
        }
        self.me.waited += TICK;
        if self.me.waited >= self.kind.search_seconds {
            self.me.target = None;
            self.return_to_idle(ActivityReason::FoundNothing);
        } else if self.is_think_tick && self.me.move_goal.is_none() && self.random.chance(0.12) {
            let way = heading(self.random.between(0.0, 360.0)) * self.random.between(2.0, 5.0);
            self.me.move_goal = self.probe_move(way);
        }
        self.go_to_move_goal(self.kind.walk_speed).unwrap_or_default()
    }

    fn chase(&mut self) -> MoveIntent {
        let Some(other) = self.me.target.and_then(|target| self.body_of(target)) else { return MoveIntent::default() };
        if self.me.tracking <= 0.0 {
            self.me.set_activity(Activity::Investigate, ActivityReason::LostSight);
            return MoveIntent::default();
        }
        let gap = self.me.cylinder().distance_to(&other.cylinder);
        if self.me.sees_target && self.begin_attack(gap) {
            return self.face(self.me.last_known);
        }
        let attacks = self.kind.attacks.iter();
        let near_enough =
            self.kind.preferred_range.min(attacks.clone().map(|attack| attack.range.1).fold(0.0, f32::max) * 0.9);
        // Hysteresis: once it has stopped, a little more distance doesn't start it moving again.
        let slack = if self.me.nav.path.is_empty() { 1.1 } else { 1.0 };
        if self.me.move_goal.is_none() && !(self.me.sees_target && gap <= near_enough.max(0.1) * slack) {
            let place = self.me.last_known;
            return self.go_to(place, self.kind.run_speed).unwrap_or_else(|| self.face(place));
        }
        if self.me.move_goal.is_none() {
            self.me.nav.clear();
            let too_near = attacks.clone().all(|attack| gap < attack.range.0);
            if self.is_think_tick && (too_near || (gap > 3.0 && self.random.chance(0.08))) {
                let towards = flat(other.cylinder.feet - self.me.body.feet).normalize_or(Vec3::X);
                let aside = right_of(towards) * if self.random.chance(0.5) { 2.5 } else { -2.5 };
                self.me.move_goal = self.probe_move(aside - towards * if too_near { 3.0 } else { 0.0 });
            }
        }
        self.go_to_move_goal(self.kind.run_speed).unwrap_or_else(|| self.face(self.me.last_known))
    }

    fn take_cover(&mut self) -> MoveIntent {
        if let Some(intent) = self.go_to_move_goal(self.kind.run_speed).filter(|_| self.me.elapsed < 10.0) {
            return intent;
        }
        self.me.waited += TICK;
        if self.me.waited >= HIDE_SECONDS {
            self.resume_chase_or_idle(ActivityReason::Recovered);
        }
        self.face(self.me.last_known)
    }

    fn flee(&mut self) -> MoveIntent {
        if self.me.elapsed >= FLEE_SECONDS {
            self.resume_chase_or_idle(ActivityReason::Recovered);
            return MoveIntent::default();
        }
        if self.me.move_goal.is_none() && self.is_think_tick {
            let away = yaw_of(self.me.body.feet - self.me.last_known);
            let ways = [0.0, 40.0, -40.0, 80.0, -80.0, 120.0, -120.0].map(|turn| heading(away + turn) * 6.0);
            self.me.move_goal = ways.into_iter().find_map(|way| self.probe_move(way));
        }
        self.go_to_move_goal(self.kind.run_speed).unwrap_or_default()
    }

    fn perform(&mut self) -> MoveIntent {
        let clip = self.def.model.as_ref().zip(self.me.animation.clip).and_then(|(model, clip)| model.clips.get(clip));
        if clip.is_none_or(|clip| self.me.elapsed >= clip.duration()) {
            self.resume_chase_or_idle(ActivityReason::Recovered);
        }
        MoveIntent::default()
    }

    fn flinch(&mut self) -> MoveIntent {
        let clip = self.def.model.as_ref().zip(self.me.animation.clip).and_then(|(model, clip)| model.clips.get(clip));
        let seconds =
            clip.filter(|clip| clip.role == Some(ClipRole::Pain)).map_or(0.3, |clip| clip.duration().clamp(0.15, 0.8));
        if self.me.elapsed >= seconds {
            self.resume_chase_or_idle(ActivityReason::Recovered);
        }
        MoveIntent::default()
    }
}
