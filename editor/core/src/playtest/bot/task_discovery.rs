//! Finds the tasks that could help to finish a level, from its exits, keys and triggers.

use std::collections::BTreeMap;

use ridgeline_formats::project::{
    Id,
    definitions::{Faction, Items},
    object::ObjectKind,
    story::{Action, Condition, Target, Trigger, TriggerEvent},
};

use super::{perception::Perception, task::Task};

/// Penalties, in metres added to a task's path when choosing among them. The exit comes after other nearby tasks.
const USEFUL: f32 = 0.0;
const FINISHING: f32 = 30.0;
/// Springs a trap, shuts a door or blows something up: worth trying only when nothing else is.
const RISKY: f32 = 150.0;
/// Killing or taking what no trigger asks for.
pub(super) const LAST_RESORT: f32 = 2000.0;

/// Tasks, each with its penalty.
pub(super) struct TaskList<'a> {
    view: &'a Perception<'a>,
    tasks: BTreeMap<Task, f32>,
}

impl<'a> TaskList<'a> {
    pub(super) fn list(view: &'a Perception<'a>) -> BTreeMap<Task, f32> {
        let mut list = Self { view, tasks: BTreeMap::new() };
        let keys = &view.state.inventory().keys;
        list.add_for_items(|items| !items.keys.is_subset(keys), USEFUL);
        let is_wanted = |id: &Id| !view.avoided_exits.contains(id);
        for (&id, _) in view.level.objects.iter().filter(|(id, it)| it.kind == ObjectKind::Exit && is_wanted(id)) {
            list.add(Task::Enter(id), FINISHING);
        }
        for (_, trigger) in view.level.triggers.iter().filter(|(id, _)| !view.state.has_fired(**id) && is_wanted(id)) {
            if let Some(penalty) = trigger_penalty(trigger) {
                list.add_for_trigger(trigger, penalty);
            }
        }
        // When all else fails, an enemy may be what stands in the way.
        let hostile = view.state.characters(view.world).filter(|character| character.kind.side == Faction::Hostile);
        hostile.for_each(|character| list.add(Task::Kill(character.id), LAST_RESORT));
        // Or the lack of a gun or its ammunition, however far off.
        let owned = view.state.inventory();
        let is_dry = |name: &String| owned.ammunition.get(name).is_none_or(|&shots| shots == 0);
        let arms = |items: &Items| {
            items.weapons.iter().any(|name| !owned.weapons.contains_key(name)) || items.ammunition.keys().any(is_dry)
        };
        list.add_for_items(arms, LAST_RESORT);
        list.tasks
    }

    fn add(&mut self, task: Task, penalty: f32) {
        let is_spared = matches!(task, Task::Kill(id) if self.view.level.must_survive(id));
        if !task.is_done(self.view) && !is_spared {
            let known = self.tasks.entry(task).or_insert(penalty);
            *known = known.min(penalty);
        }
    }

    /// Sets a trigger off if its conditions hold, and otherwise works on those.
    fn add_for_trigger(&mut self, trigger: &Trigger, penalty: f32) {
        let view = self.view;
        let unmet = trigger.conditions.iter().filter(|condition| !view.state.is_condition_met(view.world, condition));
        let mut is_ready = true;
        for condition in unmet {
            match condition {
                Condition::Gone(target) => self.add_for_target(target, penalty, true),
                Condition::Has(needed) => self.add_for_items(|items| provides_needed(view, items, needed), penalty),
                Condition::Inside(zone) => self.add(Task::Enter(*zone), penalty + RISKY),
                // Variables and objectives are changed by other triggers, which get their own tasks.
                Condition::Equals(..) | Condition::AtLeast(..) | Condition::ObjectiveDone(_) | Condition::Not(_) => {}
            }
            is_ready &= matches!(condition, Condition::Inside(_));
        }
        match &trigger.when {
            // These happen only once, so they must wait for the conditions.
            _ if !is_ready => {}
            TriggerEvent::Entered(zone) | TriggerEvent::Left(zone) => {
                self.add(Task::Enter(*zone), penalty);
                self.add(Task::Leave(*zone), penalty);
            }
            TriggerEvent::Used(id) => self.add(Task::Use(*id), penalty),
            TriggerEvent::PickedUp(id) | TriggerEvent::Killed(id) => {
                self.add_for_target(&Target::Object(*id), penalty, true)
            }
            TriggerEvent::GroupCleared(group) => self.add_for_target(&Target::Group(group.clone()), penalty, false),
            TriggerEvent::LevelStarts | TriggerEvent::Timer(_) | TriggerEvent::VariableChanged(_) => {}
        }
    }

    fn add_for_target(&mut self, target: &Target, penalty: f32, with_pickups: bool) {
        let view = self.view;
        for id in view.state.members_in_play(view.world, target) {
            let is_pickup = view.level.objects.get(&id).is_some_and(|it| matches!(it.kind, ObjectKind::Pickup(_)));
            if with_pickups || !is_pickup {
                self.add_for_object(id, penalty);
            }
        }
    }

    /// Takes, kills or breaks an object, whichever can be done to it.
    fn add_for_object(&mut self, id: Id, penalty: f32) {
        let (view, enemies) = (self.view, &self.view.world.definitions().enemies);
        let is_hostile = |kind: &String| enemies.get(kind).is_some_and(|it| it.side == Faction::Hostile);
        match view.level.objects.get(&id).map(|object| &object.kind) {
            Some(ObjectKind::Pickup(pickup)) => {
                let fits = view.level.items_of(&pickup.kind).is_some_and(|it| view.state.has_room_for(view.world, it));
                self.add(Task::Take(id), if fits { penalty } else { LAST_RESORT });
            }
            Some(ObjectKind::Enemy(enemy)) if is_hostile(&enemy.kind) => self.add(Task::Kill(id), penalty),
            _ if view.breakable(id).is_some() => self.add(Task::Kill(id), penalty),
            _ => {}
        }
    }

    /// Adds tasks for whatever is, or would drop, a pickup whose items are wanted.
    fn add_for_items(&mut self, is_wanted: impl Fn(&Items) -> bool, penalty: f32) {
        let (level, state) = (self.view.level, self.view.state);
        for (&id, _) in level.objects.iter().filter(|(_, it)| level.items_from(it).into_iter().any(&is_wanted)) {
            self.add_for_object(id, penalty);
        }
        for (_, position) in state.drops().iter().filter(|drop| level.items_of(&drop.0).is_some_and(&is_wanted)) {
            self.add(Task::take_drop(*position), penalty);
        }
    }
}

/// Whether `items` hold anything that is needed and not yet in the inventory.
fn provides_needed(view: &Perception, items: &Items, needed: &Items) -> bool {
    let owned = view.state.inventory();
    let is_short = |name: &String| needed.ammunition.get(name) > owned.ammunition.get(name);
    (items.health > 0.0 && owned.health < needed.health)
        || (items.armour > 0.0 && owned.armour < needed.armour)
        || items.weapons.iter().any(|name| needed.weapons.contains(name) && !owned.weapons.contains_key(name))
        || items.ammunition.keys().any(is_short)
        || items.keys.iter().any(|name| needed.keys.contains(name) && !owned.keys.contains(name))
}

/// None for a trigger that can't help, or that loses the level.
fn trigger_penalty(trigger: &Trigger) -> Option<f32> {
    if trigger.actions.iter().any(|action| matches!(action, Action::Lose(_))) {
        return None;
    }
    use Action::*;
    let each = trigger.actions.iter().filter_map(|action| match action {
        Action::FinishLevel | Action::ChangeLevel(_) | Action::Win => Some(FINISHING),
        Action::Open(_) | Action::Toggle(_) | Action::Remove(_) | Action::Give(_) => Some(USEFUL),
        Action::Set(..) | Action::Add(..) | Action::Objective(_) | Action::CompleteObjective(_) => Some(USEFUL),
        Action::Spawn(_) | Action::Close(_) | Action::Explode { .. } => Some(RISKY),
        Say(_) | Alert(_) | Take(_) | Sound { .. } | Music(_) | FlyThrough(_) | Wait(_) | Checkpoint | Lose(_) => None,
    });
    each.reduce(f32::min)
}

/// The pickups that are worth having, each with the metres of detour that it is worth.
pub(super) fn wanted_pickups(view: &Perception) -> Vec<(Task, f32)> {
    let placed = view.level.objects.iter().filter_map(|(&id, object)| {
        let ObjectKind::Pickup(pickup) = &object.kind else { return None };
        view.state.is_in_play(id).then_some((Task::Take(id), &pickup.kind, object.position))
    });
    let dropped = view.state.drops().iter().map(|(name, position)| (Task::take_drop(*position), name, *position));
    let wanted = placed.chain(dropped).filter_map(|(task, name, position)| {
        let worth = detour_worth(view, view.level.items_of(name)?);
        (position.distance(view.player.feet) < worth).then_some((task, worth))
    });
    wanted.collect()
}

fn detour_worth(view: &Perception, items: &Items) -> f32 {
    let (owned, definitions) = (view.state.inventory(), view.world.definitions());
    // What would mostly be wasted is left for later.
    let top_up = |given: f32, has: f32, most: f32, urgency: f32| {
        let lack = 1.0 - has / most;
        if given > 0.0 && most - has >= (given * 0.6).min(most * 0.3) { 14.0 + urgency * lack * lack } else { 0.0 }
    };
    let is_new = |name: &String| definitions.weapons.contains_key(name) && !owned.weapons.contains_key(name);
    let ammunition = items.ammunition.iter().map(|(name, &given)| {
        let most = definitions.ammunition.get(name).map_or(200, |kind| kind.most) as f32;
        let mut weapons = owned.weapons.keys().filter_map(|name| definitions.weapons.get(name));
        let urgency = if weapons.any(|it| it.ammunition.as_ref() == Some(name)) { 40.0 } else { 0.0 };
        top_up(given as f32, owned.ammunition.get(name).copied().unwrap_or(0) as f32, most, urgency)
    });
    ammunition
        .chain([top_up(items.health, owned.health, view.kind.health, 220.0)])
        .chain([top_up(items.armour, owned.armour, view.kind.most_armour, 35.0)])
        .chain(items.weapons.iter().any(is_new).then_some(90.0))
        .fold(0.0, f32::max)
}
