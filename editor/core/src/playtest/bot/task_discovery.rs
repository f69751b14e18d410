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
    sight: &'a Perception<'a>,
    tasks: BTreeMap<Task, f32>,
}

impl<'a> TaskList<'a> {
    pub(super) fn list(sight: &'a Perception<'a>) -> BTreeMap<Task, f32> {
        let mut agenda = Self { sight, tasks: BTreeMap::new() };
        let keys = &sight.state.inventory().keys;
        agenda.add_for_items(|goods| !goods.keys.is_subset(keys), USEFUL);
        let is_wanted = |id: &Id| !sight.avoided_exits.contains(id);
        for (&id, _) in
            sight.course.objects.iter().filter(|(id, object)| object.kind == ObjectKind::Exit && is_wanted(id))
        {
            agenda.add(Task::Enter(id), FINISHING);
        }
        for (_, trigger) in sight.course.triggers.iter().filter(|(id, _)| !sight.state.has_fired(**id) && is_wanted(id))
        {
            if let Some(reluctance) = trigger_penalty(trigger) {
                agenda.add_for_trigger(trigger, reluctance);
            }
        }
        // When all else fails, an enemy may be what stands in the way.
        let hostile = sight.state.characters(sight.world).filter(|character| character.kind.side == Faction::Hostile);
        hostile.for_each(|character| agenda.add(Task::Kill(character.id), LAST_RESORT));
        // Or the lack of a gun or its ammunition, however far off.
        let had = sight.state.inventory();
        let is_dry = |name: &String| had.ammunition.get(name).is_none_or(|&shots| shots == 0);
        let arms = |goods: &Items| {
            goods.weapons.iter().any(|name| !had.weapons.contains_key(name)) || goods.ammunition.keys().any(is_dry)
        };
        agenda.add_for_items(arms, LAST_RESORT);
        agenda.tasks
    }

    fn add(&mut self, task: Task, reluctance: f32) {
        let is_spared = matches!(task, Task::Kill(id) if self.sight.course.must_survive(id));
        if !task.is_done(self.sight) && !is_spared {
            let known = self.tasks.entry(task).or_insert(reluctance);
            *known = known.min(reluctance);
        }
    }

    /// Sets a trigger off if its conditions hold, and otherwise works on those.
    fn add_for_trigger(&mut self, trigger: &Trigger, reluctance: f32) {
        let sight = self.sight;
        let unmet = trigger.conditions.iter().filter(|condition| !sight.state.is_condition_met(sight.world, condition));
        let mut is_ready = true;
        for condition in unmet {
            match condition {
                Condition::Gone(target) => self.add_for_target(target, reluctance, true),
                Condition::Has(needed) => self.add_for_items(|goods| provides_needed(sight, goods, needed), reluctance),
                Condition::Inside(zone) => self.add(Task::Enter(*zone), reluctance + RISKY),
                // Variables and objectives are changed by other triggers, which get their own tasks.
                _ => {}
            }
            is_ready &= matches!(condition, Condition::Inside(_));
        }
        match &trigger.when {
            // These happen only once, so they must wait for the conditions.
            _ if !is_ready => {}
            TriggerEvent::Entered(zone) | TriggerEvent::Left(zone) => {
                self.add(Task::Enter(*zone), reluctance);
                self.add(Task::Leave(*zone), reluctance);
            }
            TriggerEvent::Used(id) => self.add(Task::Use(*id), reluctance),
            TriggerEvent::PickedUp(id) | TriggerEvent::Killed(id) => {
                self.add_for_target(&Target::Object(*id), reluctance, true)
            }
            TriggerEvent::GroupCleared(group) => self.add_for_target(&Target::Group(group.clone()), reluctance, false),
            TriggerEvent::LevelStarts | TriggerEvent::Timer(_) | TriggerEvent::VariableChanged(_) => {}
        }
    }

    fn add_for_target(&mut self, target: &Target, reluctance: f32, with_pickups: bool) {
        let sight = self.sight;
        for id in sight.state.members_in_play(sight.world, target) {
            let is_pickup = sight.course.objects.get(&id).is_some_and(|it| matches!(it.kind, ObjectKind::Pickup(_)));
            if with_pickups || !is_pickup {
                self.add_for_object(id, reluctance);
            }
        }
    }

    /// Takes, kills or breaks an object, whichever can be done to it.
    fn add_for_object(&mut self, id: Id, reluctance: f32) {
        let (sight, definitions) = (self.sight, self.sight.world.definitions());
        match sight.course.objects.get(&id).map(|object| &object.kind) {
            Some(ObjectKind::Pickup(pickup)) => {
                let fits =
                    sight.course.items_of(&pickup.kind).is_some_and(|it| sight.state.has_room_for(sight.world, it));
                self.add(Task::Take(id), if fits { reluctance } else { LAST_RESORT });
            }
            Some(ObjectKind::Enemy(enemy))
                if definitions.enemies.get(&enemy.kind).is_some_and(|it| it.side == Faction::Hostile) =>
            {
                self.add(Task::Kill(id), reluctance);
            }
            _ if sight.breakable(id).is_some() => self.add(Task::Kill(id), reluctance),
            _ => {}
        }
    }

    /// Adds tasks for whatever is, or would drop, a pickup whose items are wanted.
    fn add_for_items(&mut self, is_wanted: impl Fn(&Items) -> bool, reluctance: f32) {
        let (course, state) = (self.sight.course, self.sight.state);
        let is_wanted = |name: &String| course.items_of(name).is_some_and(&is_wanted);
        for (&id, _) in course.objects.iter().filter(|(_, object)| course.pickups_from(object).iter().any(is_wanted)) {
            self.add_for_object(id, reluctance);
        }
        for (_, position) in state.drops().iter().filter(|drop| is_wanted(&drop.0)) {
            self.add(Task::take_drop(*position), reluctance);
        }
    }
}

/// Whether `items` hold anything that is needed and not yet in the inventory.
fn provides_needed(sight: &Perception, goods: &Items, needed: &Items) -> bool {
    let had = sight.state.inventory();
    let is_short = |name: &String| needed.ammunition.get(name) > had.ammunition.get(name);
    (goods.health > 0.0 && had.health < needed.health)
        || (goods.armour > 0.0 && had.armour < needed.armour)
        || goods.weapons.iter().any(|name| needed.weapons.contains(name) && !had.weapons.contains_key(name))
        || goods.ammunition.keys().any(is_short)
        || goods.keys.iter().any(|name| needed.keys.contains(name) && !had.keys.contains(name))
}

/// None for a trigger that can't help, or that loses the level.
fn trigger_penalty(trigger: &Trigger) -> Option<f32> {
    if trigger.actions.iter().any(|action| matches!(action, Action::Lose(_))) {
        return None;
    }
    let each = trigger.actions.iter().filter_map(|action| match action {
        Action::FinishLevel | Action::ChangeLevel(_) | Action::Win => Some(FINISHING),
        Action::Open(_) | Action::Toggle(_) | Action::Remove(_) | Action::Give(_) => Some(USEFUL),
        Action::Set(..) | Action::Add(..) | Action::Objective(_) | Action::CompleteObjective(_) => Some(USEFUL),
        Action::Spawn(_) | Action::Close(_) | Action::Explode { .. } => Some(RISKY),
        _ => None,
    });
    each.reduce(f32::min)
}

/// The pickups that are worth having, each with the metres of detour that it is worth.
pub(super) fn wanted_pickups(sight: &Perception) -> Vec<(Task, f32)> {
    let placed = sight.course.objects.iter().filter_map(|(&id, object)| match &object.kind {
        ObjectKind::Pickup(pickup) if sight.state.is_in_play(id) => {
            Some((Task::Take(id), &pickup.kind, object.position))
        }
        _ => None,
    });
    let dropped = sight.state.drops().iter().map(|(name, position)| (Task::take_drop(*position), name, *position));
    let wanted = placed.chain(dropped).filter_map(|(task, name, position)| {
        let worth = detour_worth(sight, sight.course.items_of(name)?);
        (position.distance(sight.player.feet) < worth).then_some((task, worth))
    });
    wanted.collect()
}

fn detour_worth(sight: &Perception, goods: &Items) -> f32 {
    let (had, definitions) = (sight.state.inventory(), sight.world.definitions());
    // What would mostly be wasted is left for later.
    let top_up = |given: f32, has: f32, most: f32, dire: f32| {
        let lack = 1.0 - has / most;
        if given > 0.0 && most - has >= (given * 0.6).min(most * 0.3) { 14.0 + dire * lack * lack } else { 0.0 }
    };
    let is_new = |name: &String| definitions.weapons.contains_key(name) && !had.weapons.contains_key(name);
    let ammunition = goods.ammunition.iter().map(|(name, &given)| {
        let most = definitions.ammunition.get(name).map_or(200, |kind| kind.most) as f32;
        let is_fired = had
            .weapons
            .keys()
            .filter_map(|name| definitions.weapons.get(name))
            .any(|it| it.ammunition.as_ref() == Some(name));
        top_up(
            given as f32,
            had.ammunition.get(name).copied().unwrap_or(0) as f32,
            most,
            if is_fired { 40.0 } else { 0.0 },
        )
    });
    ammunition
        .chain([top_up(goods.health, had.health, sight.kind.health, 220.0)])
        .chain([top_up(goods.armour, had.armour, sight.kind.most_armour, 35.0)])
        .chain(goods.weapons.iter().any(is_new).then_some(90.0))
        .fold(0.0, f32::max)
}
