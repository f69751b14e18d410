//! The bot: it reads a game's state, and returns a player's command.

mod agenda;
mod arsenal;
mod errands;
mod fighter;
mod footwork;
mod hands;
mod manoeuvres;
mod pilot;
mod planner;
mod route;
mod sight;
mod task;

use std::collections::BTreeSet;

use glam::Vec3;
use ridgeline_formats::project::Id;
use ridgeline_sim::{Command, Event, State, TICK, walkable::Way};

pub(super) use self::errands::Surrender;
use self::{
    errands::Errands,
    fighter::Fighter,
    hands::{Hands, Intent, Stride},
    pilot::{Pilot, Report},
    planner::Planner,
    sight::Sight,
    task::Task,
};
use super::course::Course;

/// Ticks between two scans for pickups.
const SHOPPING_TICKS: u32 = 40;
/// Seconds at the end of a route after which the task has failed from there.
const LINGER: f32 = 1.5;
/// Seconds of one dodge, and of holding its ground after a target was last in sight.
const DODGE_SECONDS: f32 = 0.55;
/// Seconds within which a second swing of a door means that it is getting nowhere.
const SWINGING: f32 = 6.0;
/// The fraction of its health below which it leaves a fight to heal.
const DESPERATE: f32 = 0.45;

/// A route under way, and what it is for.
struct Outing<'a> {
    pilot: Pilot<'a>,
    purpose: Purpose,
    by_jumping: bool,
    began: f32,
    /// Where its task's object was then.
    aimed_at: Vec3,
    lingered: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Story(Task),
    Supply(Task),
    Dodge,
    ShakeFree,
}

impl Purpose {
    fn task(self) -> Option<Task> {
        if let Self::Story(task) | Self::Supply(task) = self { Some(task) } else { None }
    }
}

pub(super) struct Bot<'a> {
    course: &'a Course,
    avoided_exits: &'a BTreeSet<Id>,
    random: fastrand::Rng,
    hands: Hands,
    fighter: Fighter,
    planner: Planner<'a>,
    errands: Errands,
    outing: Option<Outing<'a>>,
    /// What its task is to kill or break.
    quarry: Option<Id>,
    /// When it may next plan.
    rests_until: f32,
    /// A trigger has fired since its route was planned.
    is_stale: bool,
    /// When a door last swung on its route.
    swung_at: Option<f32>,
}

impl<'a> Bot<'a> {
    pub(super) fn new(course: &'a Course, avoided_exits: &'a BTreeSet<Id>, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let (hands, errands) = (Hands::new(random.fork()), Errands::new(random.fork()));
        let (fighter, planner) = (Fighter::default(), Planner::new(course));
        Self {
            course,
            avoided_exits,
            random,
            hands,
            fighter,
            planner,
            errands,
            outing: None,
            quarry: None,
            rests_until: 0.1,
            is_stale: false,
            swung_at: None,
        }
    }

    /// `events` are those of the tick before.
    pub(super) fn command(&mut self, state: &State, events: &[Event]) -> Result<Command, Surrender> {
        let sight = &Sight::new(self.course, self.avoided_exits, state);
        self.errands.review(sight, &self.planner, events)?;
        self.is_stale |= events.iter().any(|event| matches!(event, Event::Triggered { .. }));
        if sight.scripted {
            return Ok(Command { jump: state.tick().is_multiple_of(20), ..Command::default() });
        }
        self.fighter.watch(sight, events, self.quarry);
        if self.outing.as_ref().map_or(sight.is_settled(), |outing| outing.pilot.is_at_ease(sight)) {
            self.reconsider(sight);
        }
        let intent = self.follow(sight);
        self.quarry = intent.demolish.or(self.quarry).filter(|&id| state.is_in_play(id));
        let command = self.hands.command(sight, &self.fighter.arm(sight, intent));
        if let Some(task) = self.task().filter(|&task| command.interact && Some(task) == intent.operate.map(Task::Use))
        {
            self.complete(sight, task);
        }
        Ok(command)
    }

    /// Its latest task, as text to follow "to".
    pub(super) fn aim_in_words(&self, state: &State) -> Option<String> {
        self.errands.latest().map(|task| task.describe(&Sight::new(self.course, self.avoided_exits, state)))
    }

    /// Why it had already run out of likely things to try, if it had.
    pub(super) fn stumped(&self) -> Option<Surrender> {
        self.errands.stumped().cloned()
    }

    fn task(&self) -> Option<Task> {
        self.outing.as_ref()?.purpose.task()
    }

    fn complete(&mut self, sight: &Sight, task: Task) {
        if self.outing.take().is_some_and(|outing| outing.purpose == Purpose::Story(task)) {
            self.errands.note_done(sight, task);
            // What it sets off takes a few ticks to show.
            self.rests_until = sight.now + 0.1;
        }
    }

    fn set_out(&mut self, sight: &Sight, route: route::Route<'a>, purpose: Purpose, by_jumping: bool) {
        let aimed_at = purpose.task().map_or(route.goal, |task| task.place(sight));
        self.outing =
            Some(Outing { pilot: Pilot::new(route), purpose, by_jumping, began: sight.now, aimed_at, lingered: 0.0 });
    }

    /// Decides whether to carry on, fight, fetch a pickup or replan.
    fn reconsider(&mut self, sight: &Sight) {
        let (purpose, age) =
            (self.outing.as_ref().map(|it| it.purpose), self.outing.as_ref().map_or(0.0, |it| sight.now - it.began));
        let floor = sight.state.floor().filter(|&id| sight.motion(id).is_some());
        if floor.is_some_and(|id| sight.is_moving(id)) || (purpose == Some(Purpose::ShakeFree) && age < 1.5) {
            return;
        }
        let is_desperate = sight.state.inventory().health < sight.kind.health * DESPERATE;
        let is_free = self.fighter.foe.is_none() || is_desperate;
        let is_due = sight.state.tick().is_multiple_of(SHOPPING_TICKS) || purpose.is_none();
        if is_free
            && is_due
            && floor.is_none()
            && !matches!(purpose, Some(Purpose::Supply(_)))
            && let Some(plan) = self.errands.supply(sight, &self.planner, self.fighter.foe.is_some())
        {
            return self.set_out(sight, plan.route, Purpose::Supply(plan.task), plan.by_jumping);
        }
        if let Some(foe) = self.fighter.foe.as_ref().filter(|_| sight.player.on_ground && floor.is_none()) {
            let keeps_on = match purpose {
                Some(Purpose::Supply(_)) => is_desperate,
                Some(Purpose::Dodge) => age < DODGE_SECONDS,
                _ => sight.now < self.rests_until,
            };
            if keeps_on {
                return;
            }
            // With nowhere to dodge to, as on a narrow bridge, it shoots on its way.
            if let Some(route) = footwork::dodge(&self.planner, sight, foe, &mut self.random) {
                return self.set_out(sight, route, Purpose::Dodge, false);
            }
            self.rests_until = sight.now + DODGE_SECONDS;
        }
        let has_moved = self.outing.as_ref().is_some_and(|outing| {
            let strayed = outing.purpose.task().map_or(0.0, |task| task.place(sight).distance(outing.aimed_at));
            age > 0.7 && strayed > 1.0 + outing.aimed_at.distance(sight.player.feet) * 0.3
        });
        let wants_plan = match purpose {
            None => sight.now >= self.rests_until,
            Some(Purpose::Dodge | Purpose::ShakeFree) => age > DODGE_SECONDS,
            Some(Purpose::Story(_)) => has_moved || (self.is_stale && age > 0.5),
            Some(Purpose::Supply(_)) => false,
        };
        if wants_plan {
            self.plan(sight);
        }
    }

    fn plan(&mut self, sight: &Sight) {
        (self.outing, self.is_stale) = (None, false);
        match self.errands.next(sight, &self.planner) {
            Some(plan) => {
                self.quarry = if let Task::Kill(id) = plan.task { Some(id) } else { None };
                self.set_out(sight, plan.route, Purpose::Story(plan.task), plan.by_jumping);
            }
            None => self.rests_until = sight.now + 1.5,
        }
    }

    fn follow(&mut self, sight: &Sight) -> Intent {
        if let Some(task) = self.task().filter(|task| task.is_done(sight))
            && self.outing.as_ref().is_some_and(|outing| outing.pilot.is_at_ease(sight) || outing.lingered > 0.0)
        {
            self.complete(sight, task);
        }
        let Some(outing) = &mut self.outing else { return self.idle(sight) };
        let (task, last) = (outing.purpose.task(), outing.pilot.route.last);
        let report = outing.pilot.steer(sight);
        let arrived = matches!(report, Report::Arrived(_));
        let mut intent = match report {
            Report::Going(intent) | Report::Arrived(intent) => intent,
            Report::Outdated(spot) => {
                // From the wrong node, opening a door sweeps the player behind it every time.
                self.planner.lessons.learn(sight, spot, Way::Walk);
                self.outing = None;
                if self.swung_at.replace(sight.now).is_some_and(|before| sight.now - before < SWINGING) {
                    self.stumble(sight, task, Way::Walk);
                }
                return Intent::moving(Vec3::ZERO);
            }
            Report::Failed(spot, way) => {
                self.planner.lessons.learn(sight, spot, way);
                self.stumble(sight, task, way);
                return Intent::default();
            }
        };
        if let Some(Task::Use(id)) = task {
            // A character is spoken to as soon as they are near, and anything else from the place that was chosen.
            let is_near = sight.middle_of(id).distance(sight.eye) < 2.5 && sight.state.size_of(id).is_some();
            intent = if arrived || is_near { intent.operating(sight, id) } else { intent };
        }
        if arrived || outing.lingered > 0.0 {
            let is_fighting = matches!(task, Some(Task::Kill(_))) && self.fighter.foe.is_some();
            outing.lingered += if is_fighting { TICK * 0.1 } else { TICK };
            intent.jump |= outing.by_jumping && sight.state.tick().is_multiple_of(10);
            match task {
                Some(task) if outing.lingered > LINGER => {
                    *self.planner.in_vain.entry((task, last)).or_default() += 1;
                    self.errands.note_trouble(sight, task, None);
                    self.outing = None;
                }
                Some(_) => {}
                None if outing.purpose == Purpose::ShakeFree => self.outing = None,
                None => {}
            }
        }
        intent
    }

    fn stumble(&mut self, sight: &Sight, task: Option<Task>, way: Way) {
        self.outing = None;
        let troubles = task.map_or(0, |task| self.errands.note_trouble(sight, task, Some(way)));
        if (way == Way::Ride || troubles > 1 && troubles.is_multiple_of(2))
            && let Some(route) = footwork::shake_free(&self.planner, sight, &mut self.random)
        {
            self.set_out(sight, route, Purpose::ShakeFree, false);
        }
    }

    /// With no route, it gets off ladders, keeps to the middle of a lift, and wanders if it is on no node at all.
    fn idle(&mut self, sight: &Sight) -> Intent {
        if sight.player.climbing {
            let down = ridgeline_sim::angles::heading(sight.player.yaw) - Vec3::Y * 1.5;
            return Intent { stride: Stride::Keys(1.0, 0.0), ..Intent::default() }.facing(down);
        }
        match sight.state.floor().filter(|&id| sight.motion(id).is_some() && sight.is_moving(id)) {
            Some(lift) => Intent::moving(manoeuvres::towards(sight, sight.middle_of(lift), 0.0).clamp_length_max(3.0)),
            None if self.errands.is_lost() => {
                let way = ridgeline_sim::angles::heading(self.rests_until * 977.0) * 3.0;
                Intent { jump: sight.state.tick().is_multiple_of(30), ..Intent::moving(way) }
            }
            None => Intent::moving(Vec3::ZERO),
        }
    }
}
