//! Triggers, dialogue and fly-throughs.
//!
//! The events that an action raises are handled on the next tick, and a trigger fires at most once a tick, so no loop
//! of triggers can hang the game.

use ridgeline_formats::project::{
    Id,
    story::{Action, Condition, DialogueLine, Subject, Trigger, TriggerEvent},
};

use super::{Tick, damage::Damage, explosions::Blast, push_sound};
use crate::{
    TICK, TICKS_PER_SECOND,
    event::{Combatant, Event, Outcome},
    state::{ActionRef, ActiveObjective, InventoryRules, MenuKind, Presence, RunningTrigger, State},
    world::World,
};

/// A fly-through can't be skipped by a press that was meant for the game.
const UNSKIPPABLE_SECONDS: f32 = 0.5;
/// Lines of dialogue that may wait their turn.
const MAX_LINES: usize = 256;

fn seconds_to_read(line: &DialogueLine) -> f32 {
    // A Chinese or Japanese character says about as much as three letters.
    let letters: usize = line.text.chars().map(|letter| if letter >= '\u{2e80}' { 3 } else { 1 }).sum();
    line.seconds.unwrap_or(1.5 + letters as f32 * 0.055)
}

/// How often a condition holds, if it is a matter of chance.
pub(super) fn chance_of(condition: &Condition) -> Option<f32> {
    if let Condition::Not(inner) = condition {
        return chance_of(inner).map(|fraction| 1.0 - fraction);
    }
    if let Condition::Chance(fraction) = condition { Some(*fraction) } else { None }
}

pub(super) fn timer_ticks(seconds: f32) -> u32 {
    ((seconds * TICKS_PER_SECOND as f32).round() as u32).max(1)
}

impl State {
    /// Whether a trigger would run the actions for when a condition doesn't hold. None if it would run none.
    /// `roll` says whether a chance holds. With none, every chance does.
    pub(super) fn branch_for(
        &self,
        world: &World,
        id: Id,
        trigger: &Trigger,
        mut roll: Option<&mut dyn FnMut(f32) -> bool>,
    ) -> Option<bool> {
        if self.story.spent.contains(&id)
            || self.story.running.iter().any(|it| it.trigger == id && it.activator.is_none())
        {
            return None;
        }
        let mut holds = |condition: &Condition| match chance_of(condition) {
            Some(fraction) => roll.as_mut().is_none_or(|roll| roll(fraction)),
            None => self.is_condition_met(world, condition),
        };
        if trigger.conditions.iter().all(&mut holds) {
            Some(false)
        } else {
            (!trigger.otherwise.is_empty()).then_some(true)
        }
    }

    /// A chance counts as holding.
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
            Condition::Not(inner) => chance_of(inner).is_some() || !self.is_condition_met(world, inner),
            Condition::Same(first, second) => self.story.variable(first) == self.story.variable(second),
            Condition::Exceeds(first, second) => self.story.variable(first) > self.story.variable(second),
            Condition::Chance(_) => true,
        }
    }
}

impl Tick<'_> {
    /// `skips` is a press of the button that ends a fly-through.
    pub(super) fn update_story(&mut self, skips: bool) {
        self.update_dialogue();
        self.update_fly_through(skips);
        self.handle_events(self.world.triggers.iter(), |_, _| {});
    }

    pub(super) fn update_fly_through(&mut self, skips: bool) {
        if let Some((source, seconds)) = self.state.story.fly_through {
            let length: f32 = self.state.story.camera_stops(self.world, source).iter().map(|stop| stop.seconds).sum();
            let goes_on = seconds + TICK < length && !(skips && seconds > UNSKIPPABLE_SECONDS);
            self.state.story.fly_through = goes_on.then_some((source, seconds + TICK));
        }
    }

    /// Gives the events to the triggers, then to the behaviours, and then to the scripts.
    pub(super) fn handle_events<'t>(
        &mut self,
        triggers: impl Iterator<Item = (&'t Id, &'t Trigger)>,
        after_each: impl FnMut(&State, Id),
    ) {
        let story = &mut self.state.story;
        let (events, arrivals) = (std::mem::take(&mut story.events), std::mem::take(&mut story.arrivals));
        let damage = std::mem::take(&mut story.damage);
        if self.state.outcome.is_none() {
            self.fire_triggers(triggers, &events, &arrivals);
            self.run_triggers(after_each);
            self.run_behaviours(&events, &arrivals);
        }
        self.run_scripts(&events, &arrivals, &damage);
    }

    /// All conditions are tested before any action runs, so two triggers on one switch can toggle between two states.
    fn fire_triggers<'t>(
        &mut self,
        triggers: impl Iterator<Item = (&'t Id, &'t Trigger)>,
        events: &[TriggerEvent],
        arrivals: &[(Id, Id)],
    ) {
        for (&id, trigger) in triggers {
            let happened = if let TriggerEvent::Timer(seconds) = trigger.when {
                let ticks = timer_ticks(seconds);
                self.state.tick == ticks || (trigger.repeats && self.state.tick.is_multiple_of(ticks))
            } else {
                events.contains(&trigger.when)
            };
            if happened {
                self.fire_trigger(id, trigger, None);
            }
            for &(_, character) in arrivals.iter().filter(|it| trigger.when == TriggerEvent::AnyoneEntered(it.0)) {
                if !self.state.story.running.iter().any(|it| (it.trigger, it.activator) == (id, Some(character))) {
                    self.fire_trigger(id, trigger, Some(character));
                }
            }
        }
    }

    fn fire_trigger(&mut self, id: Id, trigger: &Trigger, activator: Option<Id>) {
        let mut random = self.state.random.clone();
        // The story's search takes the likelier way, or the one that comes by trying again.
        let mut roll = |fraction: f32| match self.has_bodies {
            true => random.chance(fraction),
            false => fraction >= 0.5 || (fraction > 0.0 && trigger.otherwise.is_empty()),
        };
        let branch = self.state.branch_for(self.world, id, trigger, Some(&mut roll));
        self.state.random = random;
        if let Some(otherwise) = branch {
            self.state.story.running.push(RunningTrigger { otherwise, activator, ..RunningTrigger::new(id) });
            self.state.story.spent.extend((!trigger.repeats && !otherwise).then_some(id));
            self.events.push(Event::Triggered { trigger: id });
        }
    }

    /// `after_each` is told of each trigger that has had its turn.
    fn run_triggers(&mut self, mut after_each: impl FnMut(&State, Id)) {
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
        running.wait = (running.wait - TICK).max(0.0);
        let RunningTrigger { trigger, otherwise, activator, .. } = *running;
        let mut actions = self.world.triggers.get(&trigger).into_iter().flat_map(|it| it.branch(otherwise).with_ids());
        while running.wait < TICK * 0.5 && self.state.outcome.is_none() && !self.state.story.is_asking(trigger) {
            let Some((id, action)) = actions.find(|(id, _)| running.done.insert(*id)) else { return false };
            running.wait = if let Action::Wait(seconds) = action { *seconds } else { 0.0 };
            self.run_action(action, ActionRef { trigger, action: id, otherwise }, activator);
        }
        true
    }

    pub(super) fn run_action(&mut self, action: &Action, source: ActionRef, activator: Option<Id>) {
        let (world, story) = (self.world, &mut self.state.story);
        match action {
            Action::Say(_) if story.lines.contains(&source) || story.lines.len() >= MAX_LINES => {}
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
            Action::Open(target) => world.members(target).for_each(|id| self.set_opening(id, true)),
            Action::Close(target) => world.members(target).for_each(|id| self.set_opening(id, false)),
            Action::Toggle(target) => world.members(target).for_each(|id| self.toggle(id)),
            Action::Spawn(target) => world.members(target).for_each(|id| self.spawn(id)),
            Action::Remove(target) => world.members(target).for_each(|id| self.despawn(id)),
            Action::Alert(target) => world.members(target).for_each(|id| self.alert(id)),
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
                    self.explode(Blast { ignored: &[*at], ..Blast::new(centre, explosion, None) });
                }
            }
            Action::FlyThrough(stops) => story.fly_through = (!stops.is_empty()).then_some((source, 0.0)),
            Action::Wait(_) => {}
            Action::Checkpoint => self.events.push(Event::Checkpoint),
            Action::ChangeLevel(name) => self.end_level(Outcome::Finished { next: Some(name.clone()) }),
            Action::FinishLevel => self.end_level(Outcome::Finished { next: None }),
            Action::Win => self.end_level(Outcome::Won),
            Action::Lose(text) => self.end_level(Outcome::Lost(text.clone())),
            Action::TurnOn(target) => world.members(target).for_each(|id| self.set_on(id, true)),
            Action::TurnOff(target) => world.members(target).for_each(|id| self.set_on(id, false)),
            Action::Teleport { who, to } => {
                let Some(to) = world.entities.get(to) else { return };
                for who in self.bodies_of(who, activator) {
                    self.teleport(who, to.standing_point(), Some(to.object.rotation.y));
                }
            }
            Action::Push { who, velocity } => {
                self.bodies_of(who, activator).into_iter().for_each(|it| self.push(it, *velocity))
            }
            Action::PlayClip(target, clip) => world.members(target).for_each(|id| self.play_clip(id, clip)),
            Action::ChangeKind(target, kind) => world.members(target).for_each(|id| self.change_kind(id, kind)),
            Action::ChangeSide(target, side) => world.members(target).for_each(|id| self.change_side(id, *side)),
            Action::Ask(_) => self.open_menu(MenuKind::Question(source, None), false),
        }
    }

    fn bodies_of(&self, who: &Subject, activator: Option<Id>) -> Vec<Combatant> {
        match who {
            Subject::Player => vec![Combatant::Player],
            Subject::Activator => vec![activator.map_or(Combatant::Player, Combatant::Character)],
            Subject::Characters(target) => self.world.members(target).map(Combatant::Character).collect(),
        }
    }

    /// Switches a light, or sends a door the other way.
    pub(super) fn toggle(&mut self, id: Id) {
        match self.world.object(id).is_some_and(|object| object.toggles_on_and_off()) {
            true => self.set_on(id, self.state.off.contains(&id)),
            false => self.set_opening(id, !self.state.motion_of(id).opening),
        }
    }

    pub(super) fn set_variable(&mut self, name: &str, value: i32) {
        let lasting = &mut self.state.inventory.variables;
        if self.definitions.variables.get(name).map_or_else(|| lasting.contains_key(name), |it| it.lasts) {
            lasting.insert(name.to_owned(), value);
        }
        if self.state.story.variables.insert(name.to_owned(), value).unwrap_or(0) != value {
            self.state.story.raise(TriggerEvent::VariableChanged(name.to_owned()));
        }
    }

    fn announce_objective(&mut self, source: ActionRef, done: bool) {
        if let Some(objective) = self.state.story.objective(self.world, source) {
            self.events.push(Event::Objective { text: objective.text.as_str().into(), done });
        }
        self.play_sound(&self.definitions.sounds.objective, None);
    }

    fn update_dialogue(&mut self) {
        let story = &mut self.state.story;
        let Some(&source) = story.lines.front() else { return };
        let line = story.line(self.world, source);
        if let Some(line) = line.filter(|_| story.spoken == 0.0) {
            push_sound(self.events, line.voice.as_ref().or(self.definitions.sounds.dialogue.as_ref()), None);
        }
        let seconds = line.map_or(0.0, seconds_to_read);
        story.spoken += TICK;
        if story.spoken >= seconds {
            story.lines.pop_front();
            story.spoken = 0.0;
        }
    }
}
