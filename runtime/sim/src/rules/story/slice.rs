//! The part of a story that can affect some facts: a backward slice through its triggers.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::project::{
    Id,
    definitions::Items,
    object::{ObjectKind, OpenMode},
    story::{Action, Condition, Trigger, TriggerEvent},
};

use super::footprint::{Fact, StoryIndex, facts_of, writes};
use crate::world::World;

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
}

impl StorySlice {
    pub fn new(world: &World, index: &StoryIndex, goals: impl IntoIterator<Item = Fact>) -> Self {
        let mut slicer = Slicer { world, slice: Self::default(), pending: goals.into_iter().collect() };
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
        let (mut barriers, mut crates) = (Vec::new(), Vec::new());
        for &id in &world.dynamic_ids {
            let entity = &world.entities[&id];
            let is_fickle = entity.object.motion().is_some_and(|motion| {
                motion.key.is_some()
                    || motion.opens == OpenMode::ByTrigger
                    || (motion.opens == OpenMode::OnRide && motion.returns_after.is_none())
            });
            let is_driven = entity.object.dormant || !index.triggers_changing(&Fact::Object(id)).is_empty();
            if (entity.solid.is_some() || entity.object.kind == ObjectKind::Ladder) && (is_fickle || is_driven) {
                barriers.push(id);
            } else if entity.solid.is_some() && entity.object.breakable().is_some() && !is_armed {
                crates.push(id);
            }
        }
        let breaks = barriers.iter().chain(&crates).any(|id| world.entities[id].object.is_killable());
        let objects = barriers.into_iter().chain(crates).map(Fact::Object);
        Self::new(
            world,
            index,
            objects.chain([Fact::Win, Fact::Loss, Fact::Health]).chain(breaks.then_some(Fact::Arms)),
        )
    }

    pub fn triggers(&self) -> impl Iterator<Item = Id> {
        self.triggers.keys().copied()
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
                self.add_trigger(id, &world.triggers[&id]);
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
        if let Fact::Object(id) = fact {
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
        if self.world.entities.get(&zone).is_some_and(|entity| entity.object.kind == ObjectKind::Zone) {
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

    fn add_variable(&mut self, name: &str, value: i32) {
        let (low, high) = self.slice.variables.entry(name.into()).or_default();
        (*low, *high) = (value.min(*low), value.max(*high));
        self.pending.push(Fact::Variable(name.into()));
    }

    fn add_trigger(&mut self, id: Id, trigger: &Trigger) {
        use TriggerEvent::*;
        match &trigger.when {
            Entered(zone) => self.add_zone(*zone, id),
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
            VariableChanged(name) => self.add_variable(name, 0),
            LevelStarts | Timer(_) => {}
        }
        trigger.conditions.iter().for_each(|condition| self.add_condition(id, condition));
    }

    fn add_condition(&mut self, trigger: Id, condition: &Condition) {
        use Condition::*;
        match condition {
            Equals(name, value) | AtLeast(name, value) => self.add_variable(name, *value),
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
            for (index, action) in world.triggers[id].actions.iter().enumerate() {
                for fact in writes(world, action).into_iter().filter(|fact| slice.facts.contains(fact)) {
                    sliced.actions = index + 1;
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
        slice.timed_zones.retain(|zone| slice.zones.contains_key(zone));
        slice.explosives.retain(|id| !slice.removable.contains(id));
        slice.supplies.retain(|id| !slice.removable.contains(id) && !slice.explosives.contains(id));
        slice
    }
}
