//! The bot: it reads a game's state, and returns a player's command.

mod combat;
mod dodging;
mod input;
mod link_traversal;
mod perception;
mod planner;
mod route;
mod route_following;
mod task;
mod task_discovery;
mod task_selection;
mod weapon_choice;

use std::collections::BTreeSet;

use glam::Vec3;
use ridgeline_formats::project::Id;
use ridgeline_sim::{Command, Event, State, TICK, nav_grid::LinkKind};

use self::{planner::Planner, task::Task};
use super::level::PlaytestLevel;
use combat::Combat;
use input::{InputModel, Intent, Movement};
use perception::Perception;
use route_following::{FollowStatus, RouteFollower};
pub(super) use task_selection::GiveUp;
use task_selection::TaskSelector;

/// Ticks between two scans for pickups.
const PICKUP_SCAN_TICKS: u32 = 40;
/// Seconds at the end of a route after which the task has failed from there.
const ARRIVAL_TIMEOUT: f32 = 1.5;
/// Seconds of one dodge, and of holding its ground after a target was last in sight.
const DODGE_SECONDS: f32 = 0.55;
/// Seconds within which a second swing of a door means that it is getting nowhere.
const DOOR_RETRY_SECONDS: f32 = 6.0;
/// The fraction of its health below which it leaves a fight to heal.
const LOW_HEALTH: f32 = 0.45;

/// A route under way, and what it is for.
struct ActiveRoute<'a> {
    follower: RouteFollower<'a>,
    purpose: Purpose,
    by_jumping: bool,
    began: f32,
    /// Where its task's object was then.
    target_position: Vec3,
    waited: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Story(Task),
    Pickup(Task),
    Dodge,
    Unstick,
}

impl Purpose {
    fn task(self) -> Option<Task> {
        if let Self::Story(task) | Self::Pickup(task) = self { Some(task) } else { None }
    }
}

pub(super) struct Bot<'a> {
    course: &'a PlaytestLevel,
    avoided_exits: &'a BTreeSet<Id>,
    random: fastrand::Rng,
    input: InputModel,
    combat: Combat,
    planner: Planner<'a>,
    selector: TaskSelector,
    active: Option<ActiveRoute<'a>>,
    /// What its task is to kill or break.
    kill_target: Option<Id>,
    /// When it may next plan.
    next_plan_at: f32,
    /// A trigger has fired since its route was planned.
    is_stale: bool,
    /// When a door last swung on its route.
    swung_at: Option<f32>,
}

impl<'a> Bot<'a> {
    pub(super) fn new(course: &'a PlaytestLevel, avoided_exits: &'a BTreeSet<Id>, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let (hands, errands) = (InputModel::new(random.fork()), TaskSelector::new(random.fork()));
        let (fighter, planner) = (Combat::default(), Planner::new(course));
        Self {
            course,
            avoided_exits,
            random,
            input: hands,
            combat: fighter,
            planner,
            selector: errands,
            active: None,
            kill_target: None,
            next_plan_at: 0.1,
            is_stale: false,
            swung_at: None,
        }
    }

    /// `events` are those of the tick before.
    pub(super) fn command(&mut self, state: &State, events: &[Event]) -> Result<Command, GiveUp> {
        let sight = &Perception::new(self.course, self.avoided_exits, state);
        self.selector.check_progress(sight, &self.planner, events)?;
        self.is_stale |= events.iter().any(|event| matches!(event, Event::Triggered { .. }));
        if sight.scripted {
            return Ok(Command { jump: state.tick().is_multiple_of(20), ..Command::default() });
        }
        self.combat.update(sight, events, self.kill_target);
        if self.active.as_ref().map_or(sight.is_supported(), |outing| outing.follower.is_interruptible(sight)) {
            self.update_plan(sight);
        }
        let intent = self.follow_route(sight);
        self.kill_target = intent.break_prop.or(self.kill_target).filter(|&id| state.is_in_play(id));
        let command = self.input.command(sight, &self.combat.aim_and_fire(sight, intent));
        if let Some(task) =
            self.task().filter(|&task| command.interact && Some(task) == intent.use_object.map(Task::Use))
        {
            self.complete(sight, task);
        }
        Ok(command)
    }

    /// Its latest task, as text to follow "to".
    pub(super) fn describe_task(&self, state: &State) -> Option<String> {
        self.selector.latest().map(|task| task.describe(&Perception::new(self.course, self.avoided_exits, state)))
    }

    /// Why it had already run out of likely things to try, if it had.
    pub(super) fn stuck_reason(&self) -> Option<GiveUp> {
        self.selector.stuck_reason().cloned()
    }

    fn task(&self) -> Option<Task> {
        self.active.as_ref()?.purpose.task()
    }

    fn complete(&mut self, sight: &Perception, task: Task) {
        if self.active.take().is_some_and(|outing| outing.purpose == Purpose::Story(task)) {
            self.selector.note_done(sight, task);
            // What it sets off takes a few ticks to show.
            self.next_plan_at = sight.now + 0.1;
        }
    }

    fn start_route(&mut self, sight: &Perception, route: route::Route<'a>, purpose: Purpose, by_jumping: bool) {
        let aimed_at = purpose.task().map_or(route.goal, |task| task.position(sight));
        self.active = Some(ActiveRoute {
            follower: RouteFollower::new(route),
            purpose,
            by_jumping,
            began: sight.now,
            target_position: aimed_at,
            waited: 0.0,
        });
    }

    /// Decides whether to carry on, fight, fetch a pickup or replan.
    fn update_plan(&mut self, sight: &Perception) {
        let (purpose, age) =
            (self.active.as_ref().map(|it| it.purpose), self.active.as_ref().map_or(0.0, |it| sight.now - it.began));
        let floor = sight.state.floor_object().filter(|&id| sight.motion(id).is_some());
        if floor.is_some_and(|id| sight.is_moving(id)) || (purpose == Some(Purpose::Unstick) && age < 1.5) {
            return;
        }
        let is_desperate = sight.state.inventory().health < sight.kind.health * LOW_HEALTH;
        let is_free = self.combat.foe.is_none() || is_desperate;
        let is_due = sight.state.tick().is_multiple_of(PICKUP_SCAN_TICKS) || purpose.is_none();
        if is_free
            && is_due
            && floor.is_none()
            && !matches!(purpose, Some(Purpose::Pickup(_)))
            && let Some(plan) = self.selector.plan_pickup(sight, &self.planner, self.combat.foe.is_some())
        {
            return self.start_route(sight, plan.route, Purpose::Pickup(plan.task), plan.by_jumping);
        }
        if let Some(foe) = self.combat.foe.as_ref().filter(|_| sight.player.on_ground && floor.is_none()) {
            let keeps_on = match purpose {
                Some(Purpose::Pickup(_)) => is_desperate,
                Some(Purpose::Dodge) => age < DODGE_SECONDS,
                _ => sight.now < self.next_plan_at,
            };
            if keeps_on {
                return;
            }
            // With nowhere to dodge to, as on a narrow bridge, it shoots on its way.
            if let Some(route) = dodging::dodge(&self.planner, sight, foe, &mut self.random) {
                return self.start_route(sight, route, Purpose::Dodge, false);
            }
            self.next_plan_at = sight.now + DODGE_SECONDS;
        }
        let has_moved = self.active.as_ref().is_some_and(|outing| {
            let strayed =
                outing.purpose.task().map_or(0.0, |task| task.position(sight).distance(outing.target_position));
            age > 0.7 && strayed > 1.0 + outing.target_position.distance(sight.player.feet) * 0.3
        });
        let wants_plan = match purpose {
            None => sight.now >= self.next_plan_at,
            Some(Purpose::Dodge | Purpose::Unstick) => age > DODGE_SECONDS,
            Some(Purpose::Story(_)) => has_moved || (self.is_stale && age > 0.5),
            Some(Purpose::Pickup(_)) => false,
        };
        if wants_plan {
            self.plan(sight);
        }
    }

    fn plan(&mut self, sight: &Perception) {
        (self.active, self.is_stale) = (None, false);
        match self.selector.next_plan(sight, &self.planner) {
            Some(plan) => {
                self.kill_target = if let Task::Kill(id) = plan.task { Some(id) } else { None };
                self.start_route(sight, plan.route, Purpose::Story(plan.task), plan.by_jumping);
            }
            None => self.next_plan_at = sight.now + 1.5,
        }
    }

    fn follow_route(&mut self, sight: &Perception) -> Intent {
        if let Some(task) = self.task().filter(|task| task.is_done(sight))
            && self.active.as_ref().is_some_and(|outing| outing.follower.is_interruptible(sight) || outing.waited > 0.0)
        {
            self.complete(sight, task);
        }
        let Some(outing) = &mut self.active else { return self.idle(sight) };
        let (task, last) = (outing.purpose.task(), outing.follower.route.last);
        let report = outing.follower.steer(sight);
        let arrived = matches!(report, FollowStatus::Arrived(_));
        let mut intent = match report {
            FollowStatus::Going(intent) | FollowStatus::Arrived(intent) => intent,
            FollowStatus::Outdated(spot) => {
                // From the wrong node, opening a door sweeps the player behind it every time.
                self.planner.link_costs.penalise(sight, spot, LinkKind::Walk);
                self.active = None;
                if self.swung_at.replace(sight.now).is_some_and(|before| sight.now - before < DOOR_RETRY_SECONDS) {
                    self.handle_failure(sight, task, LinkKind::Walk);
                }
                return Intent::moving(Vec3::ZERO);
            }
            FollowStatus::Failed(spot, way) => {
                self.planner.link_costs.penalise(sight, spot, way);
                self.handle_failure(sight, task, way);
                return Intent::default();
            }
        };
        if let Some(Task::Use(id)) = task {
            // A character is spoken to as soon as they are near, and anything else from the place that was chosen.
            let is_near = sight.centre_of(id).distance(sight.eye) < 2.5 && sight.state.character_size(id).is_some();
            intent = if arrived || is_near { intent.using(sight, id) } else { intent };
        }
        if arrived || outing.waited > 0.0 {
            let is_fighting = matches!(task, Some(Task::Kill(_))) && self.combat.foe.is_some();
            outing.waited += if is_fighting { TICK * 0.1 } else { TICK };
            intent.jump |= outing.by_jumping && sight.state.tick().is_multiple_of(10);
            match task {
                Some(task) if outing.waited > ARRIVAL_TIMEOUT => {
                    *self.planner.failed_tries.entry((task, last)).or_default() += 1;
                    self.selector.note_failure(sight, task, None);
                    self.active = None;
                }
                Some(_) => {}
                None if outing.purpose == Purpose::Unstick => self.active = None,
                None => {}
            }
        }
        intent
    }

    fn handle_failure(&mut self, sight: &Perception, task: Option<Task>, way: LinkKind) {
        self.active = None;
        let troubles = task.map_or(0, |task| self.selector.note_failure(sight, task, Some(way)));
        if (way == LinkKind::Ride || troubles > 1 && troubles.is_multiple_of(2))
            && let Some(route) = dodging::get_unstuck(&self.planner, sight, &mut self.random)
        {
            self.start_route(sight, route, Purpose::Unstick, false);
        }
    }

    /// With no route, it gets off ladders, keeps to the middle of a lift, and wanders if it is on no node at all.
    fn idle(&mut self, sight: &Perception) -> Intent {
        if sight.player.climbing {
            let down = ridgeline_sim::angles::heading(sight.player.yaw) - Vec3::Y * 1.5;
            return Intent { movement: Movement::Keys(1.0, 0.0), ..Intent::default() }.facing(down);
        }
        match sight.state.floor_object().filter(|&id| sight.motion(id).is_some() && sight.is_moving(id)) {
            Some(lift) => Intent::moving(
                link_traversal::velocity_towards(sight, sight.centre_of(lift), 0.0).clamp_length_max(3.0),
            ),
            None if self.selector.is_lost() => {
                let way = ridgeline_sim::angles::heading(self.next_plan_at * 977.0) * 3.0;
                Intent { jump: sight.state.tick().is_multiple_of(30), ..Intent::moving(way) }
            }
            None => Intent::moving(Vec3::ZERO),
        }
    }
}
