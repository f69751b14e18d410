//! Triggers, dialogue and fly-throughs.
//!
//! The events that an action raises are handled on the next tick, and a trigger fires at most once a tick, so no loop
//! of triggers can hang the game.

use ridgeline_formats::project::{
    Id,
    story::{Action, Condition, DialogueLine, Target, Trigger, TriggerEvent},
};

use super::{Tick, damage::Damage, explosions::Blast, push_sound};
use crate::{
    TICK, TICKS_PER_SECOND,
    command::Command,
    event::{Combatant, Event, Outcome},
    state::{ActionRef, ActiveObjective, InventoryRules, Presence, RunningTrigger, State, Stimulus},
    view::ActivityReason,
    world::World,
};

/// A fly-through can't be skipped by a press that was meant for the game.
const UNSKIPPABLE_SECONDS: f32 = 0.5;

fn seconds_to_read(line: &DialogueLine) -> f32 {
    // A Chinese or Japanese character says about as much as three letters.
    let letters: usize = line.text.chars().map(|letter| if letter >= '\u{2e80}' { 3 } else { 1 }).sum();
    line.seconds.unwrap_or(1.5 + letters as f32 * 0.055)
}

pub(super) fn timer_ticks(seconds: f32) -> u32 {
    ((seconds * TICKS_PER_SECOND as f32).round() as u32).max(1)
}

impl State {
    pub(super) fn can_fire(&self, world: &World, id: Id, trigger: &Trigger) -> bool {
        !self.story.spent.contains(&id)
            && self.story.running.iter().all(|running| running.trigger != id)
            && trigger.conditions.iter().all(|condition| self.is_condition_met(world, condition))
    }

    pub fn is_condition_met(&self, world: &World, condition: &Condition) -> bool {
        match condition {
            Condition::Equals(name, value) => self.story.variable(name) == *value,
            Condition::AtLeast(name, value) => self.story.variable(name) >= *value,
            Condition::Has(items) => self.inventory.has(items),
            Condition::Gone(target) => {
                world.members(target).next().is_some()
                    && world.members(target).all(|id| self.presence(id) == Presence::Gone)
            }
            Condition::Inside(zone) => self.story.inside.contains(zone),
            Condition::ObjectiveDone(name) => {
                self.story.objective_index(name).is_some_and(|index| self.story.objectives[index].done)
            }
            Condition::Not(condition) => !self.is_condition_met(world, condition),
        }
    }
}

impl Tick<'_> {
    pub(super) fn update_story(&mut self, command: &Command) {
        self.update_dialogue();
        self.update_fly_through(command);
        if self.state.outcome.is_some() {
            return self.state.story.events.clear();
        }
        self.fire_triggers(self.world.triggers.iter());
        self.run_triggers(|_, _| {});
    }

    pub(super) fn update_fly_through(&mut self, command: &Command) {
        if let Some((source, seconds)) = self.state.story.fly_through {
            let skipped = command.jump && !self.state.player.held.jump && seconds > UNSKIPPABLE_SECONDS;
            let length: f32 = source.camera_stops(self.world).iter().map(|stop| stop.seconds).sum();
            self.state.story.fly_through = (seconds + TICK < length && !skipped).then_some((source, seconds + TICK));
        }
    }

    /// All conditions are tested before any action runs, so two triggers on one switch can toggle between two states.
    pub(super) fn fire_triggers<'t>(&mut self, triggers: impl Iterator<Item = (&'t Id, &'t Trigger)>) {
        for (&id, trigger) in triggers {
            use TriggerEvent::*;
            let happened = match trigger.when {
                TriggerEvent::Timer(seconds) => {
                    let ticks = timer_ticks(seconds);
                    self.state.tick == ticks || (trigger.repeats && self.state.tick.is_multiple_of(ticks))
                }
                LevelStarts | Entered(_) | Left(_) | Used(_) | Killed(_) | GroupCleared(_) | PickedUp(_)
                | VariableChanged(_) => self.state.story.events.contains(&trigger.when),
            };
            if happened && self.state.can_fire(self.world, id, trigger) {
                self.state.story.running.push(RunningTrigger::new(id));
                self.state.story.spent.extend((!trigger.repeats).then_some(id));
                self.events.push(Event::Triggered { trigger: id });
            }
        }
        self.state.story.events.clear();
    }

    /// `after_each` is told of each trigger that has had its turn.
    pub(super) fn run_triggers(&mut self, mut after_each: impl FnMut(&State, Id)) {
        let mut running = std::mem::take(&mut self.state.story.running);
        running.retain_mut(|running| {
            let goes_on = self.run_actions(running);
            after_each(self.state, running.trigger);
            goes_on
        });
        self.state.story.running = running;
    }

    /// Returns whether it has actions left.
    fn run_actions(&mut self, running: &mut RunningTrigger) -> bool {
        running.wait -= TICK;
        let mut actions = self.world.triggers.get(&running.trigger).into_iter().flat_map(|it| it.actions.with_ids());
        while running.wait < TICK * 0.5 && self.state.outcome.is_none() {
            let Some((id, action)) = actions.find(|(id, _)| running.done.insert(*id)) else { return false };
            running.wait = if let Action::Wait(seconds) = action { *seconds } else { 0.0 };
            self.run_action(action, ActionRef { trigger: running.trigger, action: id });
        }
        true
    }

    fn run_action(&mut self, action: &Action, source: ActionRef) {
        let (world, story) = (self.world, &mut self.state.story);
        match action {
            Action::Say(_) if story.lines.contains(&source) => {}
            Action::Say(_) => story.lines.push_back(source),
            Action::Objective(objective) => {
                let active = ActiveObjective { name: objective.name.clone(), source, done: false };
                match story.objective_index(&objective.name) {
                    Some(index) => story.objectives[index] = active,
                    None => story.objectives.push(active),
                }
                self.announce_objective(source, false);
            }
            Action::CompleteObjective(name) => {
                if let Some(active) = story.objectives.iter_mut().find(|it| it.name == *name).filter(|it| !it.done) {
                    active.done = true;
                    let source = active.source;
                    self.announce_objective(source, true);
                }
            }
            Action::Open(target) => self.set_all_opening(target, |_| true),
            Action::Close(target) => self.set_all_opening(target, |_| false),
            Action::Toggle(target) => self.set_all_opening(target, |opening| !opening),
            Action::Spawn(target) => world.members(target).for_each(|id| self.spawn(id)),
            Action::Remove(target) => world.members(target).for_each(|id| self.despawn(id)),
            Action::Alert(target) => {
                let (reason, place) = (ActivityReason::AlertedByTrigger, self.state.player.body.feet);
                let stimulus = Stimulus { reason, culprit: Some(Combatant::Player), place };
                for id in world.members(target) {
                    if let Some(index) = self.state.character_index(id) {
                        self.state.characters[index].stimulus = Some(stimulus);
                    }
                }
            }
            Action::Give(items) => self.give(items),
            Action::Take(items) => {
                self.state.inventory.take(items, self.definitions);
                self.damage_player(Damage::new(items.health));
            }
            Action::Set(name, value) => self.set_variable(name, *value),
            Action::Add(name, value) => self.set_variable(name, self.state.story.variable(name).saturating_add(*value)),
            Action::Sound { sound, at } => {
                push_sound(self.events, Some(sound), at.and_then(|id| self.state.position_of(world, id)))
            }
            Action::Music(_) => story.music = Some(source),
            Action::Explode { at, explosion } => {
                if let Some(centre) = self.state.position_of(world, *at) {
                    self.explode(Blast { centre, explosion, by: None, hurts_owner: true, ignored: &[*at] });
                }
            }
            Action::FlyThrough(stops) => story.fly_through = (!stops.is_empty()).then_some((source, 0.0)),
            Action::Wait(_) => {}
            Action::Checkpoint => self.events.push(Event::Checkpoint),
            Action::ChangeLevel(name) => self.end_level(Outcome::Finished { next: Some(name.clone()) }),
            Action::FinishLevel => self.end_level(Outcome::Finished { next: None }),
            Action::Win => self.end_level(Outcome::Won),
            Action::Lose(text) => self.end_level(Outcome::Lost(text.clone())),
        }
    }

    fn set_all_opening(&mut self, target: &Target, open: impl Fn(bool) -> bool) {
        let world = self.world;
        for id in world.members(target) {
            self.set_opening(id, open(self.state.motion_of(id).opening));
        }
    }

    fn set_variable(&mut self, name: &str, value: i32) {
        if self.state.story.variables.insert(name.to_owned(), value).unwrap_or(0) != value {
            self.state.story.raise(TriggerEvent::VariableChanged(name.to_owned()));
        }
    }

    fn announce_objective(&mut self, source: ActionRef, done: bool) {
        if let Some(objective) = source.objective(self.world) {
            self.events.push(Event::Objective { text: objective.text.as_str().into(), done });
        }
        self.play_sound(&self.definitions.sounds.objective, None);
    }

    fn update_dialogue(&mut self) {
        let story = &mut self.state.story;
        let Some(source) = story.lines.front() else { return };
        let line = source.line(self.world);
        if let Some(line) = line.filter(|_| story.spoken == 0.0) {
            push_sound(self.events, line.voice.as_ref().or(self.definitions.sounds.dialogue.as_ref()), None);
        }
        story.spoken += TICK;
        if line.is_none_or(|line| story.spoken >= seconds_to_read(line)) {
            story.lines.pop_front();
            story.spoken = 0.0;
        }
    }
}
