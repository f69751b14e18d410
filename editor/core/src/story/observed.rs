//! What a search has seen happen in any state, and so which part of a trigger never comes true.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::project::{
    Id,
    object::{ObjectKind, OpenMode},
    story::{Condition, Target, TriggerEvent},
};
use ridgeline_sim::{
    State, World,
    story::{Fact, StoryNews, StorySim, StorySlice},
    walkable::{NodeId, PropStates},
};

use super::search::Act;

/// Why an act failed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Refusal {
    /// This prop was not where it had to be.
    Shut(Id),
    /// It had been when the player set out.
    TooLate(Id),
    /// This trigger ended the attempt.
    Killed(Id),
    Drowned,
    Fell,
    /// No weapon reached so many metres.
    OutOfRange(f32),
    OutOfAmmunition,
    /// It resists all that the player holds.
    Immune,
    /// It is on the player's side.
    Friend,
    /// For a careful player: a moment earlier, it would have gone otherwise.
    TooClose,
}

impl Refusal {
    pub(crate) fn is_fatal(self) -> bool {
        matches!(self, Self::Killed(_) | Self::Drowned | Self::Fell)
    }
}

/// The state that an object is in, or is on its way to.
pub(crate) fn state_of(world: &World, state: &State, id: Id) -> PropStates {
    let never_stops = || world.object(id).and_then(|it| it.motion()).is_some_and(|it| it.opens == OpenMode::Always);
    match state.is_in_play(id) {
        false => PropStates::GONE,
        true if never_stops() => PropStates::CLOSED | PropStates::OPEN,
        true if state.motion_of(id).opening => PropStates::OPEN,
        true => PropStates::CLOSED,
    }
}

#[derive(Default)]
pub(crate) struct Observed {
    /// Ticks of the rules that were played.
    pub(super) steps: usize,
    pub fired: BTreeSet<Id>,
    pub keys: BTreeSet<String>,
    /// Each key, weapon or ammunition that was taken away, and a trigger that took it.
    pub items_taken: BTreeMap<String, Id>,
    /// The acts that have worked, and why others never did.
    pub done: BTreeSet<Act>,
    pub refused: BTreeMap<Act, Refusal>,
    /// The acts after which the rules moved the player, each with where it began and ended.
    pub(super) relocations: BTreeSet<(Act, [NodeId; 2])>,
    states: BTreeMap<Id, PropStates>,
    /// Killed, broken, picked up or removed.
    gone: BTreeSet<Id>,
    values: BTreeMap<String, BTreeSet<i32>>,
    /// Each trigger's conditions that have held, by their index.
    met: BTreeSet<(Id, usize)>,
    /// For each trigger, the first visit at which all its conditions held.
    pub(super) ready: BTreeMap<Id, usize>,
}

/// What a trigger is left waiting for.
pub(super) enum Lack {
    /// This object to be in play.
    Absent(Id),
    /// The player to get to this object.
    Unreached(Id),
    /// This object to be killed, broken or picked up.
    Remaining(Id),
    /// This fact to change, as the text says.
    Unchanged(Fact, String),
    /// What can't be, as the text says.
    Impossible(String),
}

impl Observed {
    pub(super) fn note_news(&mut self, news: StoryNews) {
        self.steps += news.steps;
        self.fired.extend(news.fired);
        for (key, trigger) in news.items_taken {
            self.items_taken.entry(key).or_insert(trigger);
        }
    }

    pub(super) fn note_state(&mut self, world: &World, slice: &StorySlice, story: &StorySim, visit: usize) {
        let state = story.state();
        self.keys.extend(state.inventory().keys.iter().cloned());
        for fact in &slice.facts {
            if let Fact::Object(id) = *fact {
                let states = self.states.entry(id).or_default();
                *states = *states | state_of(world, state, id);
                self.gone.extend(state.is_condition_met(world, &Condition::Gone(Target::Object(id))).then_some(id));
            } else if let Fact::Variable(name) = fact {
                self.values.entry(name.clone()).or_default().insert(state.variable(name));
            }
        }
        for (id, trigger) in slice.triggers().filter_map(|id| Some((id, world.trigger(id)?))) {
            let conditions = trigger.conditions.iter().enumerate();
            let met = Vec::from_iter(conditions.filter(|it| state.is_condition_met(world, it.1)).map(|it| (id, it.0)));
            if met.len() == trigger.conditions.len() {
                self.ready.entry(id).or_insert(visit);
            }
            self.met.extend(met);
        }
    }

    /// The states that an object has been in. One that the search doesn't track may be in any.
    pub(crate) fn states_of(&self, id: Id) -> PropStates {
        self.states.get(&id).copied().unwrap_or(PropStates::ANY)
    }

    pub(crate) fn was_present(&self, id: Id) -> bool {
        self.states_of(id).intersects(PropStates::CLOSED | PropStates::OPEN)
    }

    /// The first part of a trigger that never came true. `is_reached` says what the player can get to.
    pub(super) fn lack(&self, level: &Context, id: Id, is_reached: &dyn Fn(Id) -> bool) -> Option<Lack> {
        let trigger = level.world.trigger(id)?;
        let unmet = trigger.conditions.iter().enumerate().filter(|(index, _)| !self.met.contains(&(id, *index)));
        let mut unmet = unmet.filter_map(|(_, condition)| self.condition_lack(level, condition, is_reached));
        self.event_lack(level, &trigger.when, is_reached).or_else(|| unmet.next())
    }

    fn visit_lack(&self, id: Id, is_reached: &dyn Fn(Id) -> bool) -> Option<Lack> {
        if self.was_present(id) { (!is_reached(id)).then_some(Lack::Unreached(id)) } else { Some(Lack::Absent(id)) }
    }

    pub(super) fn removal_lack(&self, id: Id) -> Option<Lack> {
        (!self.gone.contains(&id)).then(|| if self.was_present(id) { Lack::Remaining(id) } else { Lack::Absent(id) })
    }

    pub(super) fn event_lack(
        &self,
        level: &Context,
        event: &TriggerEvent,
        is_reached: &dyn Fn(Id) -> bool,
    ) -> Option<Lack> {
        let Context { world, name } = *level;
        let unless = |holds: bool, id: Id, otherwise: &str| {
            (!holds).then(|| Lack::Impossible(format!("{} {otherwise}", name(id))))
        };
        let kind = |id: Id| world.object(id).map(|object| &object.kind);
        let is_killable = |id: Id| world.object(id).is_some_and(|object| object.is_killable());
        match *event {
            TriggerEvent::Entered(id) | TriggerEvent::Left(id) | TriggerEvent::AnyoneEntered(id) => {
                unless(world.is_zone(id), id, "is not a zone").or_else(|| self.visit_lack(id, is_reached))
            }
            TriggerEvent::Used(id) => self.visit_lack(id, is_reached),
            TriggerEvent::PickedUp(id) => {
                unless(matches!(kind(id), Some(ObjectKind::Pickup(_))), id, "is not a pickup")
                    .or_else(|| self.removal_lack(id))
            }
            TriggerEvent::Killed(id) => {
                unless(is_killable(id), id, "can't be killed or broken").or_else(|| self.removal_lack(id))
            }
            TriggerEvent::GroupCleared(ref group) => {
                let members =
                    Vec::from_iter(world.members(&Target::Group(group.clone())).filter(|&id| is_killable(id)));
                let text = format!("nothing of the group \"{group}\" is ever there to kill");
                match members.first() {
                    None => Some(Lack::Impossible(text)),
                    Some(&id) if !members.iter().any(|&id| self.was_present(id)) => {
                        Some(Lack::Unchanged(Fact::Object(id), text))
                    }
                    Some(_) => members.iter().filter(|&&id| self.was_present(id)).find_map(|&id| self.removal_lack(id)),
                }
            }
            TriggerEvent::VariableChanged(ref name) => {
                let changes = self.values.get(name).is_some_and(|values| values.iter().any(|&value| value != 0));
                let text = format!("nothing changes the variable \"{name}\"");
                (!changes).then(|| Lack::Unchanged(Fact::Variable(name.clone()), text))
            }
            TriggerEvent::SteppedOn(id) | TriggerEvent::Seen(id) => (!self.was_present(id)).then_some(Lack::Absent(id)),
            TriggerEvent::Damaged(id) if !is_killable(id) => {
                let is_hit = self.done.contains(&Act::Kill(id));
                (!is_hit).then(|| if self.was_present(id) { Lack::Remaining(id) } else { Lack::Absent(id) })
            }
            TriggerEvent::Damaged(id) | TriggerEvent::HealthBelow(id, _) => {
                unless(is_killable(id), id, "can't be hurt").or_else(|| self.removal_lack(id))
            }
            TriggerEvent::Activated(id) => {
                Some(Lack::Unchanged(Fact::Fired(id), format!("{} is never activated", name(id))))
                    .filter(|_| !self.fired.contains(&id))
            }
            TriggerEvent::Answered(ref variable, answer) => {
                let is_given = self.values.get(variable).is_some_and(|values| values.contains(&answer));
                let text = format!("no question with the variable \"{variable}\" gets the answer {answer}");
                (!is_given).then(|| Lack::Unchanged(Fact::Variable(variable.clone()), text))
            }
            TriggerEvent::LevelStarts
            | TriggerEvent::Timer(_)
            | TriggerEvent::PlayerHurt
            | TriggerEvent::PlayerHealthBelow(_) => None,
        }
    }

    /// For a condition that has never held.
    fn condition_lack(&self, level: &Context, condition: &Condition, is_reached: &dyn Fn(Id) -> bool) -> Option<Lack> {
        let variable = |name: &String, rest: String| {
            Lack::Unchanged(Fact::Variable(name.clone()), format!("the variable \"{name}\" {rest}"))
        };
        match condition {
            Condition::Equals(name, value) => Some(variable(name, format!("is never {value}"))),
            Condition::AtLeast(name, value) => {
                let highest = self.values.get(name).and_then(|values| values.last()).unwrap_or(&0);
                Some(variable(name, format!("gets no higher than {highest}, and it needs {value}")))
            }
            Condition::Has(items) => {
                let key = items.keys.iter().find(|key| !self.keys.contains(*key));
                let key = key.map(|key| (key, format!("the player never gets the key \"{key}\"")));
                let others = items.weapons.iter().chain(items.ammunition.keys()).chain(&items.keys);
                let other = others.map(|name| (name, format!("the player never has enough of \"{name}\""))).next();
                key.or(other).map(|(name, text)| Lack::Unchanged(Fact::Item(name.clone()), text))
            }
            Condition::Gone(target) if level.world.members(target).next().is_none() => {
                Some(Lack::Impossible("it waits for something to be gone that play can't change".into()))
            }
            Condition::Gone(target) => level.world.members(target).find_map(|id| self.removal_lack(id)),
            Condition::Inside(zone) => self.visit_lack(*zone, is_reached),
            Condition::ObjectiveDone(name) => Some(Lack::Unchanged(
                Fact::Objective(name.clone()),
                format!("nothing completes the objective \"{name}\""),
            )),
            Condition::Same(first, second) => Some(variable(first, format!("never equals \"{second}\""))),
            Condition::Exceeds(first, second) => Some(variable(first, format!("never exceeds \"{second}\""))),
            Condition::Chance(chance) => (*chance <= 0.0).then(|| Lack::Impossible("its chance is zero".into())),
            Condition::Not(_) => None,
        }
    }
}

/// A world, and how a message names its objects and triggers.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub world: &'a World,
    pub name: &'a dyn Fn(Id) -> String,
}

impl Lack {
    pub(super) fn describe(&self, name: &dyn Fn(Id) -> String) -> String {
        match self {
            Self::Absent(id) => format!("{} is dormant and never spawned", name(*id)),
            Self::Unreached(id) => format!("the player can't get to {}", name(*id)),
            Self::Remaining(id) => format!("{} is never gone", name(*id)),
            Self::Unchanged(_, text) | Self::Impossible(text) => text.clone(),
        }
    }
}
