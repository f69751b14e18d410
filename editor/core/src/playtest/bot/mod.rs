//! The bot: it reads a game's state, and returns a player's command.

mod combat;
mod dodging;
mod input;
mod leg;
mod link_traversal;
mod perception;
mod planner;
mod platform_jump;
mod route;
mod route_following;
mod strategy;
mod supplies;
mod task;
mod weapon_choice;

use glam::Vec3;
use ridgeline_formats::project::Id;
use ridgeline_sim::{Combatant, Command, Event, State, TICK, WeaponSwitch, angles::heading, walkable::LinkKind};

use self::planner::Planner;
use crate::story::{Act, Rules};
use combat::Combat;
use input::{InputModel, Intent, Movement};
use link_traversal::velocity_towards;
pub(super) use perception::Briefing;
use perception::Perception;
use route_following::{RouteFollower, Status};
pub(super) use strategy::GiveUp;
use strategy::{Decision, Strategy};
use task::Obstruction;

/// Ticks between two scans for pickups.
const PICKUP_SCAN_TICKS: u32 = 40;
/// Seconds at the end of a route after which the task has failed from there.
const ARRIVAL_TIMEOUT: f32 = 1.5;
/// Seconds from the start of a route for which it goes on breaking what hides its goal.
const OBSTRUCTION_TIMEOUT: f32 = 120.0;
/// Seconds of one dodge, and of holding its ground after a target was last in sight.
const DODGE_SECONDS: f32 = 0.55;
/// Seconds within which a second swing of a door means that it is getting nowhere.
const DOOR_RETRY_SECONDS: f32 = 6.0;
/// Ticks between two key presses in a menu.
const MENU_TICKS: u32 = 15;
/// The fraction of its health below which it leaves a fight to heal.
const LOW_HEALTH: f32 = 0.45;

/// A route under way, and what it is for.
struct ActiveRoute<'a> {
    follower: RouteFollower<'a>,
    purpose: Purpose,
    by_jumping: bool,
    began: f32,
    /// Where its task's object was then.
    task_position: Vec3,
    waited: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Story(Act),
    Pickup(Act),
    Dodge,
    Unstick,
}

impl Purpose {
    fn task(self) -> Option<Act> {
        if let Self::Story(task) | Self::Pickup(task) = self { Some(task) } else { None }
    }
}

pub(super) struct Bot<'a> {
    briefing: Briefing<'a>,
    random: fastrand::Rng,
    input: InputModel,
    combat: Combat,
    planner: Planner<'a>,
    strategy: Strategy,
    active: Option<ActiveRoute<'a>>,
    /// What its task is to kill or break.
    kill_target: Option<Id>,
    /// When it may next plan. At zero, it must.
    next_plan_at: f32,
    /// A trigger that matters has fired since its route was planned.
    is_stale: bool,
    /// The zones that it was in then.
    zones: Vec<Id>,
    /// When a door last swung on its route.
    swung_at: Option<f32>,
    /// Something has thrown it, and steering would spoil the flight.
    is_thrown: bool,
}

impl<'a> Bot<'a> {
    pub(super) fn new(briefing: Briefing<'a>, rules: Rules, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let (input, strategy) = (InputModel::new(random.fork()), Strategy::new(rules));
        let (combat, planner) = (Combat::default(), Planner::new(briefing.level));
        Self {
            briefing,
            random,
            input,
            combat,
            planner,
            strategy,
            active: None,
            kill_target: None,
            next_plan_at: 0.0,
            is_stale: false,
            zones: Vec::new(),
            swung_at: None,
            is_thrown: false,
        }
    }

    /// `events` are those of the tick before.
    pub(super) fn command(&mut self, state: &State, events: &[Event]) -> Result<Command, GiveUp> {
        let constraints = self.strategy.constraints.clone();
        let view = &Perception::new(self.briefing, &constraints, state);
        self.strategy.update(view, events)?;
        let matters = |id: Id| view.survey.slice.triggers().any(|trigger| trigger == id);
        self.is_stale |= events.iter().any(|event| matches!(event, Event::Triggered { trigger } if matters(*trigger)));
        if view.scripted {
            return Ok(Command { jump: state.tick().is_multiple_of(20), ..Command::default() });
        }
        self.note_events(view, events);
        if self.is_thrown {
            return Ok(self.input.command(view, &Intent::default()));
        } else if let Some(intent) = self.work_menu(view) {
            return Ok(self.input.command(view, &intent));
        }
        self.combat.update(view, events, self.kill_target);
        if self.active.as_ref().map_or(view.is_supported(), |active| active.follower.is_interruptible(view)) {
            self.update_plan(view);
        }
        let constraints = self.strategy.constraints.clone();
        let view = &Perception { constraints: &constraints, ..*view };
        let intent = self.follow_route(view);
        let own = self.task().and_then(|task| if let Act::Kill(id) = task { Some(id) } else { None });
        self.kill_target = intent.break_prop.or(own).or(self.kill_target).filter(|&id| state.is_in_play(id));
        // Nothing but ducking keeps a rider out of a beam.
        let intent = Intent { crouch: intent.crouch || (!intent.jump && view.is_carried_under_danger()), ..intent };
        let command = self.input.command(view, &self.combat.aim_and_fire(view, intent));
        let used = intent.use_object.filter(|_| command.interact).map(Act::Use);
        if let Some(task) = used.filter(|&task| self.task() == Some(task)) {
            self.complete(task);
        }
        Ok(command)
    }

    fn note_events(&mut self, view: &Perception, events: &[Event]) {
        self.is_thrown &= !view.is_supported() && !view.player.climbing;
        for event in events {
            match *event {
                Event::Launched | Event::Teleported { who: Combatant::Player, .. } => {
                    (self.active, self.next_plan_at, self.is_thrown) = (None, 0.0, *event == Event::Launched);
                }
                Event::Struck { object } if view.survey.slice.shootable.contains(&object) => {
                    if self.task() == Some(Act::Kill(object)) {
                        self.complete(Act::Kill(object));
                    }
                    self.kill_target.take_if(|target| *target == object);
                    self.combat.target.take_if(|target| target.id == object);
                }
                _ => {}
            }
        }
    }

    /// Gives the answer of its plan, or gets rid of a menu that doesn't matter. None if no menu is open.
    fn work_menu(&mut self, view: &Perception) -> Option<Intent> {
        let (menu, still) = (view.state.menu(view.world)?, Intent::moving(Vec3::ZERO));
        (self.active, self.next_plan_at) = (None, 0.0);
        if !view.state.tick().is_multiple_of(MENU_TICKS) || !view.is_supported() {
            return Some(still);
        }
        let choice = match self.strategy.decide(view, &self.planner) {
            Decision::Choose(choice) => choice,
            Decision::Go(_) | Decision::Wait(_) => menu.choices.first().copied().filter(|_| !menu.can_close),
        };
        Some(Intent { switch: choice.map(WeaponSwitch::Slot), reload: choice.is_none(), ..still })
    }

    /// Its next deed, as text to follow "to".
    pub(super) fn describe_task(&self, state: &State) -> Option<String> {
        self.strategy.aim.map(|task| task.describe(&Perception::new(self.briefing, &self.strategy.constraints, state)))
    }

    /// Why it had no plan, if it had none.
    pub(super) fn stuck_reason(&self) -> Option<GiveUp> {
        self.strategy.stuck_reason.clone()
    }

    fn task(&self) -> Option<Act> {
        self.active.as_ref()?.purpose.task()
    }

    fn complete(&mut self, task: Act) {
        if self.active.take().is_some_and(|active| active.purpose == Purpose::Story(task)) {
            self.strategy.note_done(task);
            self.next_plan_at = 0.0;
        }
    }

    fn start_route(&mut self, view: &Perception, route: route::Route<'a>, purpose: Purpose, by_jumping: bool) {
        let task_position = purpose.task().map_or(route.goal, |task| task.position(view));
        let follower = RouteFollower::new(route);
        self.active = Some(ActiveRoute { follower, purpose, by_jumping, began: view.now, task_position, waited: 0.0 });
    }

    /// Decides whether to carry on, fight, fetch a pickup or replan.
    fn update_plan(&mut self, view: &Perception) {
        let purpose = self.active.as_ref().map(|active| active.purpose);
        let age = self.active.as_ref().map_or(0.0, |active| view.now - active.began);
        let floor = view.state.floor_object().filter(|&id| view.motion(id).is_some());
        if floor.is_some_and(|id| view.is_moving(id)) || (purpose == Some(Purpose::Unstick) && age < 1.5) {
            return;
        }
        let zones = view.state.zones().iter().filter(|&&zone| view.constraints.matters(zone));
        // It must know what to keep out of before it goes anywhere, and again after going in or out of a zone.
        let is_unplanned = self.next_plan_at == 0.0 || !zones.eq(&self.zones);
        if is_unplanned {
            return self.plan(view);
        }
        let is_low_on_health = view.state.inventory().health < view.kind.health * LOW_HEALTH;
        let is_free = (self.combat.target.is_none() || is_low_on_health) && !view.constraints.is_hurried;
        let is_due = view.state.tick().is_multiple_of(PICKUP_SCAN_TICKS) || purpose.is_none();
        if is_free
            && is_due
            && floor.is_none()
            && !matches!(purpose, Some(Purpose::Pickup(_)))
            && let Some(plan) = self.strategy.plan_pickup(view, &self.planner, self.combat.target.is_some())
        {
            return self.start_route(view, plan.route, Purpose::Pickup(plan.task), plan.by_jumping);
        }
        let may_dodge = view.player.on_ground && floor.is_none() && !view.constraints.is_hurried;
        if let Some(target) = self.combat.target.as_ref().filter(|_| may_dodge) {
            let keeps_on = match purpose {
                Some(Purpose::Pickup(_)) => is_low_on_health,
                Some(Purpose::Dodge) => age < DODGE_SECONDS,
                _ => view.now < self.next_plan_at,
            };
            if keeps_on {
                return;
            }
            // A prop needs no dodging, unless it would blow up too near.
            let is_harmless = target.aim.prop.is_some() && target.aim.point.distance(view.eye) > target.keep_away;
            if !is_harmless && self.random.f32() > view.skill.reflexes().dodging {
                (self.active, self.next_plan_at) = (None, view.now + DODGE_SECONDS);
                return;
            }
            // With nowhere to dodge to, as on a narrow bridge, it shoots on its way.
            if !is_harmless && let Some(route) = dodging::dodge(&self.planner, view, target, &mut self.random) {
                return self.start_route(view, route, Purpose::Dodge, false);
            }
            if purpose.is_none() {
                return self.plan(view);
            }
            self.next_plan_at = view.now + DODGE_SECONDS;
        }
        let has_moved = self.active.as_ref().is_some_and(|active| {
            let strayed = active
                .purpose
                .task()
                .filter(|it| it.is_deed())
                .map_or(0.0, |it| it.position(view).distance(active.task_position));
            age > 0.7 && strayed > 1.0 + active.task_position.distance(view.player.feet) * 0.3
        });
        let wants_plan = match purpose {
            None => view.now >= self.next_plan_at || self.is_stale,
            Some(Purpose::Dodge | Purpose::Unstick) => age > DODGE_SECONDS,
            Some(Purpose::Story(_)) => has_moved || (self.is_stale && age > 0.5),
            Some(Purpose::Pickup(_)) => false,
        };
        if wants_plan {
            self.plan(view);
        }
    }

    fn plan(&mut self, view: &Perception) {
        (self.active, self.is_stale) = (None, false);
        let decision = self.strategy.decide(view, &self.planner);
        self.zones =
            view.state.zones().iter().copied().filter(|&zone| self.strategy.constraints.matters(zone)).collect();
        match decision {
            Decision::Go(plan) => {
                self.kill_target = if let Act::Kill(id) = plan.task { Some(id) } else { None };
                self.next_plan_at = view.now + TICK;
                self.start_route(view, plan.route, Purpose::Story(plan.task), plan.by_jumping);
            }
            Decision::Wait(seconds) => self.next_plan_at = view.now + seconds,
            // The plan has run a tick ahead, and the menu is about to open.
            Decision::Choose(_) => self.next_plan_at = view.now + TICK,
        }
    }

    fn follow_route(&mut self, view: &Perception) -> Intent {
        if let Some(task) = self.task().filter(|task| task.is_done(view))
            && self.active.as_ref().is_some_and(|active| active.follower.is_interruptible(view) || active.waited > 0.0)
        {
            self.complete(task);
        }
        let Some(active) = &mut self.active else { return self.idle(view) };
        let (task, last) = (active.purpose.task(), active.follower.route.last);
        let report = active.follower.steer(view);
        let arrived = matches!(report, Status::Arrived(_));
        let mut intent = match report {
            Status::Going(intent) | Status::Arrived(intent) => intent,
            Status::Outdated(node) => {
                // From the wrong node, opening a door sweeps the player behind it every time.
                self.planner.link_costs.penalise(view, node, LinkKind::Walk);
                self.active = None;
                if self.swung_at.replace(view.now).is_some_and(|before| view.now - before < DOOR_RETRY_SECONDS) {
                    self.handle_failure(view, task, LinkKind::Walk);
                }
                return Intent::moving(Vec3::ZERO);
            }
            Status::Failed(node, kind) => {
                self.planner.link_costs.penalise(view, node, kind);
                self.handle_failure(view, task, kind);
                return Intent::default();
            }
        };
        if let Some(Act::Use(id)) = task {
            // A character is spoken to as soon as they are near, and anything else from the place that was chosen.
            let is_near = view.centre_of(id).distance(view.eye) < 2.5 && view.state.character_size(id).is_some();
            intent = if arrived || is_near { intent.using(view, id) } else { intent };
        }
        if arrived || active.waited > 0.0 {
            match task.map(|task| task.obstruction(view, view.eye)) {
                Some(Obstruction::Breakable(id)) if view.now - active.began < OBSTRUCTION_TIMEOUT => {
                    return Intent { break_prop: Some(id), ..Intent::moving(Vec3::ZERO) };
                }
                Some(Obstruction::Door(id)) if !view.is_moving(id) => intent = intent.using(view, id),
                _ => {}
            }
            let is_fighting = matches!(task, Some(Act::Kill(_))) && self.combat.target.is_some();
            active.waited += if is_fighting { TICK * 0.1 } else { TICK };
            intent.jump |= active.by_jumping && view.state.tick().is_multiple_of(10);
            match task {
                Some(task @ (Act::Cross(..) | Act::Wait))
                    if active.follower.route.goal.distance(view.player.feet) < 0.6 =>
                {
                    (self.active, self.next_plan_at) = (None, 0.0);
                    // Arriving again and again means that it is getting nowhere.
                    if task != Act::Wait {
                        self.strategy.note_failure(view, task, None);
                    }
                }
                Some(task) if active.waited > ARRIVAL_TIMEOUT => {
                    *self.planner.failed_tries.entry((task, last)).or_default() += 1;
                    self.strategy.note_failure(view, task, None);
                    self.active = None;
                }
                None if active.purpose == Purpose::Unstick => self.active = None,
                _ => {}
            }
        }
        intent
    }

    fn handle_failure(&mut self, view: &Perception, task: Option<Act>, kind: LinkKind) {
        self.active = None;
        let failures = task.map_or(0, |task| self.strategy.note_failure(view, task, Some(kind)));
        if (kind == LinkKind::Ride || failures > 1 && failures.is_multiple_of(2))
            && let Some(route) = dodging::get_unstuck(&self.planner, view, &mut self.random)
        {
            self.start_route(view, route, Purpose::Unstick, false);
        }
    }

    /// With no route, it gets off ladders, keeps to the middle of a lift, and wanders if it is on no node at all.
    fn idle(&mut self, view: &Perception) -> Intent {
        if view.player.climbing {
            let down = heading(view.player.yaw) - Vec3::Y * 1.5;
            return Intent { movement: Movement::Keys(1.0, 0.0), ..Intent::default() }.facing(down);
        }
        match view.state.floor_object().filter(|&id| view.motion(id).is_some() && view.is_moving(id)) {
            Some(lift) => Intent::moving(velocity_towards(view, view.centre_of(lift), 0.0).clamp_length_max(3.0)),
            None if self.strategy.is_lost => {
                let velocity = heading(self.next_plan_at * 977.0) * 3.0;
                Intent { jump: view.state.tick().is_multiple_of(30), ..Intent::moving(velocity) }
            }
            None => Intent::moving(Vec3::ZERO),
        }
    }
}
