//! The state machine: one function for each activity.

use glam::Vec3;
use ridgeline_formats::{
    model::Role,
    project::{Id, definitions::Side, object::Patrol},
};

use super::{Intent, Mind};
use crate::{
    TICK,
    maths::{flat, heading, right_of, yaw_of},
    view::{Activity, Reason},
};

const FLEE_SECONDS: f32 = 5.0;
const HIDE_SECONDS: f32 = 2.0;
/// A follower starts moving at the greater distance, and stops at the lesser.
const FOLLOW_RANGE: (f32, f32) = (2.5, 4.5);
/// This near, a follower backs off, or it could shut the player in by standing in a doorway.
const MAKES_WAY: f32 = 0.5;

impl Mind<'_> {
    pub(super) fn decide(&mut self) -> Intent {
        match self.me.activity {
            Activity::Idle => self.idle(),
            Activity::Patrol => self.patrol(),
            Activity::Follow => self.follow(),
            Activity::Investigate => self.investigate(),
            Activity::Chase => self.chase(),
            Activity::Attack => self.attack(),
            Activity::TakeCover => self.take_cover(),
            Activity::Flee => self.flee(),
            Activity::Pain => self.flinch(),
            Activity::Dead => Intent::default(),
        }
    }

    pub(super) fn stand_down(&mut self, reason: Reason) {
        let follows = self.kind.follows && self.me.side == Side::Friendly;
        self.me.begin(if follows { Activity::Follow } else { Activity::Idle }, reason);
        self.me.waypoints = [None; 2];
        // It walks home, unless it finds a patrol first.
        self.me.errand = Some(self.me.home.0).filter(|_| !follows);
    }

    pub(super) fn resume(&mut self, reason: Reason) {
        match self.me.target {
            Some(_) if !self.kind.attacks.is_empty() => self.me.begin(Activity::Chase, reason),
            _ => {
                (self.me.target, self.me.sees_target) = (None, false);
                self.stand_down(reason);
            }
        }
    }

    pub(super) fn face(&self, place: Vec3) -> Intent {
        let offset = flat(place - self.me.body.feet);
        Intent { facing: (offset.length_squared() > 0.01).then(|| yaw_of(offset)), ..Intent::default() }
    }

    /// Moves towards `move_goal`. None if it has none, or has arrived.
    fn run_errand(&mut self, speed: f32) -> Option<Intent> {
        let intent = self.go_to(self.me.errand?, speed);
        self.me.errand = self.me.errand.filter(|_| intent.is_some());
        intent
    }

    fn idle(&mut self) -> Intent {
        // Looking for a patrol once is enough, unless it has walked since.
        let may_patrol =
            self.thinks && (self.me.elapsed < 0.2 || self.me.errand.is_some()) && self.kind.walk_speed > 0.0;
        if may_patrol && self.find_patrol() {
            self.me.begin(Activity::Patrol, self.me.reason);
        }
        if let Some(intent) = self.run_errand(self.kind.walk_speed) {
            return intent;
        }
        if self.me.side == Side::Friendly && self.me.cylinder().gap(&self.player.cylinder) < 3.0 {
            return self.face(self.player.cylinder.feet);
        }
        Intent { facing: Some(self.me.home.1), ..Intent::default() }
    }

    fn find_patrol(&mut self) -> bool {
        let graph = self.world.graph();
        match self.me.patrol {
            Patrol::Stand => false,
            Patrol::Route(route) => self
                .world
                .routes
                .get(&route)
                .is_some_and(|route| route.stops.iter().any(|stop| graph.index(stop.waypoint).is_some())),
            Patrol::Nearby => {
                let node = graph.snap(&self.scene, self.me.body.feet).filter(|&node| !graph.edges(node).is_empty());
                self.me.waypoints = [node.map(|node| graph.nodes[node as usize].id), None];
                node.is_some()
            }
        }
    }

    fn patrol(&mut self) -> Intent {
        match self.me.patrol {
            Patrol::Route(route) => self.walk_route(route),
            Patrol::Nearby | Patrol::Stand => self.walk_links(),
        }
        .unwrap_or_default()
    }

    fn walk_route(&mut self, route: Id) -> Option<Intent> {
        let (graph, stops) = (self.world.graph(), &self.world.routes.get(&route)?.stops);
        self.me.stop = self.me.stop.checked_rem(stops.len())?;
        // An edit may have changed the index of the stop that it was heading for.
        if let Some(waypoint) = self.me.stop_waypoint.filter(|&waypoint| waypoint != stops[self.me.stop].waypoint) {
            self.me.stop = stops.iter().position(|stop| stop.waypoint == waypoint).unwrap_or(self.me.stop);
        }
        let stop = &stops[self.me.stop];
        self.me.stop_waypoint = Some(stop.waypoint);
        if let Some(node) = graph.index(stop.waypoint) {
            if self.me.lingered == 0.0
                && let Some(intent) = self.go_to(graph.position(node), self.kind.walk_speed)
            {
                return Some(intent);
            }
            self.me.lingered += TICK;
            if self.me.lingered < stop.wait_seconds {
                return None;
            }
        }
        (self.me.stop, self.me.stop_waypoint, self.me.lingered) = (self.me.stop + 1, None, 0.0);
        None
    }

    /// Wanders from link to link, and turns back only at a dead end.
    fn walk_links(&mut self) -> Option<Intent> {
        if self.me.lingered > 0.0 {
            self.me.lingered = if self.me.lingered < 1.5 { self.me.lingered + TICK } else { 0.0 };
            return None;
        }
        let (graph, [current, previous]) = (self.world.graph(), self.me.waypoints);
        let goal = match self.me.journey.planned_for {
            Some(goal) => goal,
            None => graph.position(graph.index(current?)?),
        };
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
            self.me.lingered = TICK;
        }
        self.me.waypoints = [Some(next?.id), current];
        self.follow_link(next?.position);
        self.go_to(next?.position, self.kind.walk_speed).filter(|_| self.me.lingered == 0.0)
    }

    fn follow(&mut self) -> Intent {
        let (place, gap) = (self.player.cylinder.feet, self.me.cylinder().gap(&self.player.cylinder));
        let under_way = !self.me.journey.path.is_empty();
        if gap < MAKES_WAY {
            self.me.journey.clear();
            let velocity = flat(self.me.body.feet - place).normalize_or_zero() * self.kind.run_speed * 0.6;
            return Intent { velocity, ..self.face(place) };
        }
        if gap < if under_way { FOLLOW_RANGE.0 } else { FOLLOW_RANGE.1 } {
            self.me.journey.clear();
            return self.face(place);
        }
        let speed = if gap > FOLLOW_RANGE.1 - 1.0 { self.kind.run_speed } else { self.kind.walk_speed };
        self.go_to(place, speed).unwrap_or_else(|| self.face(place))
    }

    /// Goes to the last known position, and then searches nearby.
    fn investigate(&mut self) -> Intent {
        if self.me.sees_target {
            self.me.begin(Activity::Chase, Reason::SawTarget);
            return Intent::default();
        }
        if self.me.lingered == 0.0 {
            let speed = if self.me.target.is_some() {
                self.kind.run_speed
            } else {
                (self.kind.walk_speed + self.kind.run_speed) * 0.5
            };
            if let Some(intent) = self.go_to(self.me.last_known, speed).filter(|_| self.me.elapsed < 40.0) {
                return intent;
            }
        }
        self.me.lingered += TICK;
        if self.me.lingered >= self.kind.search_seconds {
            self.me.target = None;
            self.stand_down(Reason::FoundNothing);
        } else if self.thinks && self.me.errand.is_none() && self.random.chance(0.12) {
            let way = heading(self.random.between(0.0, 360.0)) * self.random.between(2.0, 5.0);
            self.me.errand = self.try_way(way);
        }
        self.run_errand(self.kind.walk_speed).unwrap_or_default()
    }

    fn chase(&mut self) -> Intent {
        let Some(quarry) = self.me.target.and_then(|target| self.quarry(target)) else { return Intent::default() };
        if self.me.tracking <= 0.0 {
            self.me.begin(Activity::Investigate, Reason::LostSight);
            return Intent::default();
        }
        let gap = self.me.cylinder().gap(&quarry.cylinder);
        if self.me.sees_target && self.begin_attack(gap) {
            return self.face(self.me.last_known);
        }
        let attacks = self.kind.attacks.iter();
        let near_enough =
            self.kind.preferred_range.min(attacks.clone().map(|attack| attack.range.1).fold(0.0, f32::max) * 0.9);
        // Hysteresis: once it has stopped, a little more distance doesn't start it moving again.
        let slack = if self.me.journey.path.is_empty() { 1.1 } else { 1.0 };
        if self.me.errand.is_none() && !(self.me.sees_target && gap <= near_enough.max(0.1) * slack) {
            return self
                .go_to(self.me.last_known, self.kind.run_speed)
                .unwrap_or_else(|| self.face(self.me.last_known));
        }
        if self.me.errand.is_none() {
            self.me.journey.clear();
            let too_near = attacks.clone().all(|attack| gap < attack.range.0);
            if self.thinks && (too_near || (gap > 3.0 && self.random.chance(0.08))) {
                let towards = flat(quarry.cylinder.feet - self.me.body.feet).normalize_or(Vec3::X);
                let aside = right_of(towards) * if self.random.chance(0.5) { 2.5 } else { -2.5 };
                self.me.errand = self.try_way(aside - towards * if too_near { 3.0 } else { 0.0 });
            }
        }
        self.run_errand(self.kind.run_speed).unwrap_or_else(|| self.face(self.me.last_known))
    }

    fn take_cover(&mut self) -> Intent {
        if let Some(intent) = self.run_errand(self.kind.run_speed).filter(|_| self.me.elapsed < 10.0) {
            return intent;
        }
        self.me.lingered += TICK;
        if self.me.lingered >= HIDE_SECONDS {
            self.resume(Reason::Recovered);
        }
        self.face(self.me.last_known)
    }

    fn flee(&mut self) -> Intent {
        if self.me.elapsed >= FLEE_SECONDS {
            self.resume(Reason::Recovered);
            return Intent::default();
        }
        if self.me.errand.is_none() && self.thinks {
            let away = yaw_of(self.me.body.feet - self.me.last_known);
            let ways = [0.0, 40.0, -40.0, 80.0, -80.0, 120.0, -120.0].map(|turn| heading(away + turn) * 6.0);
            self.me.errand = ways.into_iter().find_map(|way| self.try_way(way));
        }
        self.run_errand(self.kind.run_speed).unwrap_or_default()
    }

    fn flinch(&mut self) -> Intent {
        let clip =
            self.breed.model.as_ref().zip(self.me.animation.clip).and_then(|(model, clip)| model.clips.get(clip));
        let seconds =
            clip.filter(|clip| clip.role == Some(Role::Pain)).map_or(0.3, |clip| clip.duration().clamp(0.15, 0.8));
        if self.me.elapsed >= seconds {
            self.resume(Reason::Recovered);
        }
        Intent::default()
    }
}
