//! The part of a story that can affect some facts: a backward slice through its triggers.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::Items,
    object::{ObjectKind, OpenMode},
    story::{Action, Condition, Trigger, TriggerEvent},
};

use super::footprint::{Doubt, Fact, Footprint, StoryIndex, arrival, facts_of, may_stop, writes};
use crate::{rules::triggers::chance_of, world::World};

#[derive(Default)]
#[non_exhaustive]
pub struct StorySlice {
    pub facts: BTreeSet<Fact>,
    /// Each zone that matters, with the triggers that wait on it.
    pub zones: BTreeMap<Id, Vec<Id>>,
    /// The zones in which it matters how long the player stays.
    pub timed_zones: BTreeSet<Id>,
    pub exits: BTreeSet<Id>,
    pub usable: BTreeSet<Id>,
    /// What it matters whether the player picks up, kills or breaks.
    pub removable: BTreeSet<Id>,
    /// What matters only for the health, weapons or ammunition that it gives or drops.
    pub supplies: BTreeSet<Id>,
    /// What matters only for what its blast reaches.
    pub explosives: BTreeSet<Id>,
    /// The props that can't break, and that it matters whether the player shoots.
    pub shootable: BTreeSet<Id>,
    /// What it matters whether the player steps on.
    pub floors: BTreeSet<Id>,
    /// Each place where a trigger, a behaviour or a script can put the player.
    pub arrivals: Vec<(Id, Vec3)>,
    pub doubts: BTreeMap<Id, Doubt>,
    /// With the objects whose behaviours or scripts matter.
    pub(super) triggers: BTreeMap<Id, SlicedTrigger>,
    /// The values of each variable beyond which no condition can tell one from another.
    pub(super) variables: BTreeMap<String, (i32, i32)>,
    /// What its conditions ask the player to have.
    pub(super) wanted_items: Vec<Items>,
    /// For an object, the triggers that wait for it among others.
    roles: BTreeMap<Id, Vec<Id>>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct SlicedTrigger {
    /// How many of its actions run before nothing that matters is left.
    pub(super) actions: usize,
    /// It changes more than health and supplies, so that having fired is a state of its own.
    pub(super) is_tracked: bool,
}

struct Slicer<'a> {
    world: &'a World,
    slice: StorySlice,
    pending: Vec<Fact>,
    /// A rule that depends on each variable.
    readers: BTreeMap<String, Id>,
}

impl StorySlice {
    pub fn new(world: &World, index: &StoryIndex, goals: impl IntoIterator<Item = Fact>) -> Self {
        let mut slicer =
            Slicer { world, slice: Self::default(), pending: goals.into_iter().collect(), readers: BTreeMap::new() };
        while let Some(fact) = slicer.pending.pop() {
            if slicer.slice.facts.insert(fact.clone()) {
                slicer.add_causes(index, &fact);
            }
        }
        slicer.finish()
    }

    /// All that bears on where the player can go, whether they live, and whether they win.
    pub fn of_level(world: &World, index: &StoryIndex) -> Self {
        // With no weapon to begin with, even a crate is a lock.
        let is_armed = !world.loadout.as_ref().unwrap_or(&world.definitions().player.loadout).weapons.is_empty();
        let (mut barriers, mut crates, mut doubts) = (Vec::new(), Vec::new(), Vec::new());
        for &id in &world.dynamic_ids {
            let entity = &world.entities[&id];
            if entity.object.motion().is_some_and(|it| it.is_looping()) && entity.solid.is_some() {
                doubts.push((id, "it goes round a loop"));
            } else if index.footprint(id).is_some_and(|it| it.extends_reach) {
                doubts.push((id, "it changes what the player can do"));
            }
            let is_fickle = entity.object.motion().is_some_and(|motion| {
                motion.key.is_some()
                    || motion.opens == OpenMode::ByTrigger
                    || (motion.opens == OpenMode::OnRide && motion.returns_after.is_none())
            });
            let is_driven =
                entity.object.dormant || entity.object.off || !index.triggers_changing(&Fact::Object(id)).is_empty();
            if (entity.solid.is_some() || entity.object.kind == ObjectKind::Ladder) && (is_fickle || is_driven) {
                barriers.push(id);
            } else if entity.solid.is_some() && entity.object.breakable().is_some() && !is_armed {
                crates.push(id);
            }
        }
        let breaks = barriers.iter().chain(&crates).any(|id| world.entities[id].object.is_killable());
        let objects = barriers.into_iter().chain(crates).map(Fact::Object);
        let goals =
            objects.chain([Fact::Win, Fact::Loss, Fact::Health, Fact::Position]).chain(breaks.then_some(Fact::Arms));
        let mut slice = Self::new(world, index, goals);
        for (id, reason) in doubts {
            slice.doubts.entry(id).or_insert(Doubt { reason, only_adds: true });
        }
        slice
    }

    pub fn triggers(&self) -> impl Iterator<Item = Id> {
        self.triggers.keys().copied()
    }

    /// Whether entering a zone can put the player somewhere else.
    pub fn relocates(&self, zone: Id) -> bool {
        self.zones.get(&zone).is_some_and(|rules| self.arrivals.iter().any(|(rule, _)| rules.contains(rule)))
    }

    /// Whether the story decides if this object is in play, or open.
    pub fn tracks(&self, id: Id) -> bool {
        self.facts.contains(&Fact::Object(id))
    }

    /// Whether a condition asks about health, armour or ammunition, which any fight changes.
    pub fn counts_supplies(&self) -> bool {
        self.wanted_items.iter().any(|items| items.health + items.armour > 0.0 || !items.ammunition.is_empty())
    }

    /// Two objects with the same role and the same effects are interchangeable.
    pub fn role_of(&self, id: Id) -> &[Id] {
        self.roles.get(&id).map_or(&[], Vec::as_slice)
    }

    /// Whether a condition or a lock asks for any of these.
    pub fn asks_for(&self, items: &Items) -> bool {
        facts_of(items).any(|fact| fact != Fact::Health && self.facts.contains(&fact))
    }
}

impl Slicer<'_> {
    fn add_causes(&mut self, index: &StoryIndex, fact: &Fact) {
        let world = self.world;
        for &id in index.triggers_changing(fact) {
            if self.slice.triggers.insert(id, SlicedTrigger::default()).is_none() {
                match index.footprint(id) {
                    Some(footprint) => self.add_rule(id, footprint),
                    None => self.add_trigger(id, &world.triggers[&id]),
                }
            }
        }
        for &id in index.objects_changing(fact) {
            if matches!(fact, Fact::Health | Fact::Arms) {
                self.slice.supplies.insert(id);
                // What drops supplies is not worth following back, but a pickup that a trigger spawns is.
                let object = &world.entities[&id].object;
                let is_spawned = object.dormant && matches!(object.kind, ObjectKind::Pickup(_));
                self.pending.extend((is_spawned && *fact == Fact::Arms).then_some(Fact::Object(id)));
            } else if matches!(fact, Fact::Object(_)) {
                self.add_explosive(index, id);
            } else {
                self.add_removable(id);
            }
        }
        if let Fact::Variable(name) = fact
            && world.definitions().variables.get(name).map_or(name == crate::rules::SCORE, |it| it.lasts)
            && let Some(&reader) = self.readers.get(name)
        {
            self.doubt(reader, "it depends on a variable that other levels may have changed", true);
        }
        if let Fact::Object(id) = fact {
            if may_stop(world, index, *id) {
                self.doubt(*id, "it may be standing still when it is needed", false);
            }
            self.pending.extend(world.motion(*id).and_then(|motion| motion.key.clone()).map(Fact::Item));
        } else if *fact == Fact::Win {
            let exits = world.dynamic_ids.iter().filter(|id| world.entities[id].object.kind == ObjectKind::Exit);
            self.slice.exits.extend(exits);
            self.pending.extend(self.slice.exits.iter().copied().map(Fact::Object));
        }
    }

    fn add_explosive(&mut self, index: &StoryIndex, id: Id) {
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            if self.slice.explosives.insert(id) {
                pending.extend(index.objects_changing(&Fact::Object(id)));
            }
        }
        self.pending.push(Fact::Arms);
    }

    fn add_removable(&mut self, id: Id) {
        self.pending.push(Fact::Object(id));
        let Some(entity) = self.world.entities.get(&id) else { return };
        if entity.object.is_killable() || matches!(entity.object.kind, ObjectKind::Pickup(_)) {
            self.slice.removable.insert(id);
            self.pending.extend(entity.object.is_killable().then_some(Fact::Arms));
        }
    }

    fn add_zone(&mut self, zone: Id, trigger: Id) {
        if self.world.is_zone(zone) {
            self.slice.zones.entry(zone).or_default().push(trigger);
            self.pending.push(Fact::Object(zone));
        }
    }

    fn add_members(&mut self, members: Vec<Id>, trigger: Id) {
        for id in members {
            self.slice.roles.entry(id).or_default().push(trigger);
            self.add_removable(id);
        }
    }

    fn add_variable(&mut self, reader: Id, name: &str, value: i32) {
        self.readers.entry(name.into()).or_insert(reader);
        let (low, high) = self.slice.variables.entry(name.into()).or_default();
        (*low, *high) = (value.min(*low), value.max(*high));
        self.pending.push(Fact::Variable(name.into()));
    }

    /// For one that is compared with what the slice can't know, so that every value is a state of its own.
    fn add_unbounded_variable(&mut self, reader: Id, name: &str) {
        [i32::MIN, i32::MAX].into_iter().for_each(|value| self.add_variable(reader, name, value));
    }

    fn doubt(&mut self, rule: Id, reason: &'static str, only_adds: bool) {
        let known = self.slice.doubts.entry(rule).or_insert(Doubt { reason, only_adds });
        if known.only_adds && !only_adds {
            *known = Doubt { reason, only_adds };
        }
    }

    fn add_rule(&mut self, id: Id, footprint: &Footprint) {
        footprint.events.iter().for_each(|event| self.add_event(id, event));
        for fact in &footprint.reads {
            match fact {
                Fact::Variable(name) => self.add_unbounded_variable(id, name),
                Fact::Object(object) => self.add_removable(*object),
                other => self.pending.push(other.clone()),
            }
        }
        footprint.wanted_items.iter().for_each(|items| self.add_condition(id, &Condition::Has(items.clone())));
        self.pending.extend(self.world.entities.contains_key(&id).then_some(Fact::Object(id)));
        self.slice.arrivals.extend(footprint.arrivals.iter().map(|&place| (id, place)));
        if let Some(reason) = footprint.doubt {
            self.doubt(id, reason, false);
        }
    }

    fn add_trigger(&mut self, id: Id, trigger: &Trigger) {
        self.add_event(id, &trigger.when);
        trigger.conditions.iter().for_each(|condition| self.add_condition(id, condition));
        for action in trigger.all_actions() {
            self.slice.arrivals.extend(arrival(self.world, &trigger.when, action).map(|place| (id, place)));
        }
    }

    fn add_event(&mut self, id: Id, event: &TriggerEvent) {
        use TriggerEvent::*;
        match event {
            Entered(zone) => self.add_zone(*zone, id),
            AnyoneEntered(zone) => {
                self.add_zone(*zone, id);
                self.doubt(id, "a character may set it off", true);
            }
            SteppedOn(object) => {
                self.slice.floors.insert(*object);
                self.pending.push(Fact::Object(*object));
                // The navigation grid takes scenery for ground.
                if !self.world.dynamic_ids.contains(object) {
                    self.doubt(id, "it waits for a step on something that never moves", true);
                }
            }
            Activated(object) => self.pending.push(Fact::Fired(*object)),
            Damaged(object) if self.world.object(*object).is_some_and(|it| !it.is_killable()) => {
                self.slice.shootable.insert(*object);
                self.pending.extend([Fact::Object(*object), Fact::Arms]);
            }
            Damaged(object) | HealthBelow(object, _) => self.add_removable(*object),
            Seen(_) => self.doubt(id, "it depends on the player being seen", true),
            PlayerHurt | PlayerHealthBelow(_) => self.doubt(id, "it depends on how the player's fights go", true),
            Answered(name, value) => self.add_variable(id, name, *value),
            Left(zone) => {
                self.add_zone(*zone, id);
                self.slice.timed_zones.insert(*zone);
            }
            Used(object) => {
                self.slice.usable.extend(self.world.entities.contains_key(object).then_some(*object));
                self.pending.push(Fact::Object(*object));
            }
            Killed(object) | PickedUp(object) => self.add_removable(*object),
            GroupCleared(group) => self.add_members(self.world.killable_members(group), id),
            VariableChanged(name) => self.add_variable(id, name, 0),
            LevelStarts | Timer(_) => {}
        }
    }

    fn add_condition(&mut self, trigger: Id, condition: &Condition) {
        use Condition::*;
        match condition {
            _ if chance_of(condition).is_some_and(|it| it > 0.0 && it < 1.0) => {
                self.doubt(trigger, "it depends on chance", false)
            }
            Chance(_) => {}
            Same(first, second) | Exceeds(first, second) => {
                [first, second].into_iter().for_each(|it| self.add_unbounded_variable(trigger, it))
            }
            Equals(name, value) | AtLeast(name, value) => self.add_variable(trigger, name, *value),
            Has(items) => {
                self.pending.extend(facts_of(items));
                self.slice.wanted_items.push(items.clone());
            }
            Gone(target) => self.add_members(self.world.members(target).collect(), trigger),
            Inside(zone) => {
                self.add_zone(*zone, trigger);
                self.slice.timed_zones.insert(*zone);
            }
            ObjectiveDone(name) => self.pending.push(Fact::Objective(name.clone())),
            Not(condition) => self.add_condition(trigger, condition),
        }
    }

    fn finish(self) -> StorySlice {
        let Self { world, mut slice, .. } = self;
        let mut steps = BTreeMap::<&str, i32>::new();
        for (id, sliced) in &mut slice.triggers {
            let Some(trigger) = world.triggers.get(id) else { continue };
            for (index, action) in trigger.actions.iter().enumerate().chain(trigger.otherwise.iter().enumerate()) {
                for fact in writes(world, action).into_iter().filter(|fact| slice.facts.contains(fact)) {
                    sliced.actions = sliced.actions.max(index + 1);
                    sliced.is_tracked |= !matches!(fact, Fact::Health | Fact::Arms | Fact::Loss);
                    // A zone that comes and goes catches whoever is in it.
                    if let Fact::Object(zone) = fact {
                        slice.timed_zones.insert(zone);
                    }
                }
                if let Action::Add(name, step) = action {
                    let largest = steps.entry(name).or_default();
                    *largest = step.saturating_abs().max(*largest);
                }
            }
        }
        for (name, (low, high)) in &mut slice.variables {
            let margin = steps.get(name.as_str()).map_or(1, |&step| step.max(1));
            (*low, *high) = (low.saturating_sub(margin), high.saturating_add(margin));
        }
        // A chance of some health or ammunition is no more than a fight's.
        slice.doubts.retain(|id, _| {
            !world.triggers.contains_key(id)
                || slice.triggers[id].is_tracked
                || slice.facts.contains(&Fact::Fired(*id))
                || world.triggers[id].all_actions().any(|it| matches!(it, Action::Lose(_)))
        });
        slice.timed_zones.retain(|zone| slice.zones.contains_key(zone));
        slice.explosives.retain(|id| !slice.removable.contains(id));
        slice.supplies.retain(|id| !slice.removable.contains(id) && !slice.explosives.contains(id));
        slice
    }
}
