//! Finds all that could ever happen in a level, by firing every trigger that can fire until nothing changes.
//!
//! It over-approximates: nothing is ever used up or shut again. So what it calls impossible really is.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::project::{
    Id,
    definitions::Items,
    object::{Object, ObjectKind, OpenMode},
    story::{Action, Condition, Target, Trigger, TriggerEvent},
};

use super::context::CheckContext;
use crate::document::kind_info::pickups_from;

/// The values that a variable could take.
#[derive(Default)]
struct PossibleValues {
    set: BTreeSet<i32>,
    /// The most that could be taken from it, and added to it.
    added: (i64, i64),
}

impl PossibleValues {
    fn could_be(&self, wanted: i32) -> bool {
        let within = |&base: &i32| (self.added.0..=self.added.1).contains(&(i64::from(wanted) - i64::from(base)));
        self.set.iter().chain([&0]).any(within)
    }

    fn highest(&self) -> i64 {
        i64::from(self.set.last().map_or(0, |&highest| highest.max(0))) + self.added.1
    }

    fn could_change(&self) -> bool {
        self.added != (0, 0) || self.set.iter().any(|&value| value != 0)
    }
}

pub(super) struct StoryAnalysis<'a> {
    context: &'a CheckContext,
    pub fired: BTreeSet<Id>,
    /// Doors and lifts.
    pub opened: BTreeSet<Id>,
    /// Killed, broken, picked up or removed.
    pub gone: BTreeSet<Id>,
    pub keys: BTreeSet<&'a str>,
    pub is_finished: bool,
    spawned: BTreeSet<Id>,
    reached: BTreeSet<Id>,
    variables: BTreeMap<&'a str, PossibleValues>,
    pub objectives_done: BTreeSet<&'a str>,
}

pub(super) fn finishes_level(action: &Action) -> bool {
    matches!(action, Action::FinishLevel | Action::ChangeLevel(_) | Action::Win)
}

pub(super) fn is_killable(object: &Object) -> bool {
    use ObjectKind::*;
    match &object.kind {
        ObjectKind::Enemy(_) => true,
        ObjectKind::Prop(prop) => prop.breakable.is_some(),
        Billboard(_) | Pickup(_) | Light(_) | Interior(_) | Zone | Ladder | Start | Exit => false,
    }
}

/// What the player gets by picking an object up, or from what it drops.
pub(super) fn items_from<'a>(context: &'a CheckContext, object: &'a Object) -> impl Iterator<Item = &'a Items> {
    let definitions = context.definitions();
    pickups_from(&object.kind, definitions).iter().filter_map(|name| Some(&definitions.pickups.get(name)?.gives))
}

impl<'a> StoryAnalysis<'a> {
    pub(super) fn new(context: &'a CheckContext) -> Self {
        let loadout = context.level.loadout.as_ref().unwrap_or(&context.definitions().player.loadout);
        let keys = loadout.keys.iter().map(String::as_str).collect();
        Self {
            context,
            fired: BTreeSet::new(),
            opened: BTreeSet::new(),
            gone: BTreeSet::new(),
            keys,
            is_finished: false,
            spawned: BTreeSet::new(),
            reached: BTreeSet::new(),
            variables: BTreeMap::new(),
            objectives_done: BTreeSet::new(),
        }
    }

    /// With the player able to get anywhere.
    pub(super) fn ignoring_reach(context: &'a CheckContext) -> Self {
        let mut story = Self::new(context);
        story.advance(&|_| true);
        story
    }

    pub(super) fn is_present(&self, id: Id) -> bool {
        self.context.level.objects.get(&id).is_some_and(|object| !object.dormant || self.spawned.contains(&id))
    }

    /// Runs until nothing changes, with the player limited to the objects that `can_reach` allows.
    pub(super) fn advance(&mut self, can_reach: &dyn Fn(Id) -> bool) {
        let context = self.context;
        let events = context.level.triggers.values().map(|trigger| &trigger.when);
        let used = events.filter_map(|event| if let TriggerEvent::Used(id) = event { Some(*id) } else { None });
        let objects: BTreeSet<Id> = context.dynamic.iter().copied().chain(used).collect();
        loop {
            let before = (self.fired.len(), self.reached.len(), self.gone.len(), self.opened.len(), self.keys.len());
            for &id in &objects {
                if self.is_present(id) {
                    self.visit_object(id, &context.level.objects[&id], self.reached.contains(&id) || can_reach(id));
                }
            }
            for (&id, trigger) in &context.level.triggers {
                if !self.fired.contains(&id) && self.why_cannot_fire(trigger).is_none() {
                    self.fired.insert(id);
                    trigger.actions.iter().for_each(|action| self.apply_action(action, trigger.repeats));
                }
            }
            if before == (self.fired.len(), self.reached.len(), self.gone.len(), self.opened.len(), self.keys.len()) {
                return;
            }
        }
    }

    fn visit_object(&mut self, id: Id, object: &'a Object, is_reached: bool) {
        let motion = object.motion();
        if motion.is_some_and(|motion| motion.opens == OpenMode::Always) {
            self.opened.insert(id);
        }
        // What can't be reached may still be shot, though what it drops can't be picked up.
        if is_killable(object) || (is_reached && matches!(object.kind, ObjectKind::Pickup(_))) {
            self.gone.insert(id);
        }
        if !is_reached {
            return;
        }
        self.reached.insert(id);
        self.is_finished |= object.kind == ObjectKind::Exit;
        self.keys.extend(items_from(self.context, object).flat_map(|items| &items.keys).map(String::as_str));
        if let Some(motion) = motion.filter(|motion| motion.opens != OpenMode::ByTrigger)
            && motion.key.as_deref().is_none_or(|key| self.keys.contains(key))
        {
            self.opened.insert(id);
        }
    }

    fn apply_action(&mut self, action: &'a Action, repeats: bool) {
        use Action::*;
        self.is_finished |= finishes_level(action);
        match action {
            Action::Open(target) | Action::Toggle(target) => self.opened.extend(self.context.members(target)),
            Action::Spawn(target) => self.spawned.extend(self.context.members(target)),
            Action::Remove(target) => self.gone.extend(self.context.members(target)),
            Action::Give(items) => self.keys.extend(items.keys.iter().map(String::as_str)),
            Action::CompleteObjective(name) => _ = self.objectives_done.insert(name),
            Action::Set(name, value) => _ = self.variables.entry(name).or_default().set.insert(*value),
            Action::Add(name, value) => {
                let (least, most) = &mut self.variables.entry(name).or_default().added;
                let total = if repeats { i64::from(value.signum()) << 33 } else { i64::from(*value) };
                (*least, *most) = (*least + total.min(0), *most + total.max(0));
            }
            Say(_) | Objective(_) | Close(_) | Alert(_) | Take(_) | Sound { .. } | Music(_) | Explode { .. } => {}
            FlyThrough(_) | Wait(_) | Checkpoint | ChangeLevel(_) | FinishLevel | Win | Lose(_) => {}
        }
    }

    /// Why a trigger could not have fired yet.
    pub(super) fn why_cannot_fire(&self, trigger: &Trigger) -> Option<String> {
        let context = self.context;
        let unless = |holds: bool, id: Id, otherwise: &str| {
            let suits = context.level.objects.contains_key(&id) && holds;
            (!suits).then(|| format!("{} {otherwise}", context.name(id)))
        };
        let kind = |id: &Id| context.level.objects.get(id).map(|object| &object.kind);
        let event = match &trigger.when {
            TriggerEvent::Entered(id) | TriggerEvent::Left(id) => {
                unless(kind(id) == Some(&ObjectKind::Zone), *id, "is not a zone").or_else(|| self.why_unreached(*id))
            }
            TriggerEvent::Used(id) => self.why_unreached(*id),
            TriggerEvent::PickedUp(id) => {
                unless(matches!(kind(id), Some(ObjectKind::Pickup(_))), *id, "is not a pickup")
                    .or_else(|| self.why_unreached(*id))
            }
            TriggerEvent::Killed(id) => {
                unless(context.level.objects.get(id).is_some_and(is_killable), *id, "can't be killed or broken")
                    .or_else(|| self.why_absent(*id))
            }
            TriggerEvent::GroupCleared(group) => {
                let members = context.members(&Target::Group(group.clone()));
                let is_target = |id: &Id| is_killable(&context.level.objects[id]) && self.is_present(*id);
                (!members.iter().any(is_target))
                    .then(|| format!("nothing of the group \"{group}\" is ever there to kill"))
            }
            TriggerEvent::VariableChanged(name) => {
                let changes = self.variables.get(name.as_str()).is_some_and(PossibleValues::could_change);
                (!changes).then(|| format!("nothing changes the variable \"{name}\""))
            }
            TriggerEvent::LevelStarts | TriggerEvent::Timer(_) => None,
        };
        event.or_else(|| trigger.conditions.iter().find_map(|condition| self.why_unmet(condition)))
    }

    fn why_absent(&self, id: Id) -> Option<String> {
        (!self.is_present(id)).then(|| format!("{} is dormant and never spawned", self.context.name(id)))
    }

    fn why_unreached(&self, id: Id) -> Option<String> {
        let unreached = || format!("the player can't get to {}", self.context.name(id));
        self.why_absent(id).or_else(|| (!self.reached.contains(&id)).then(unreached))
    }

    fn why_unmet(&self, condition: &Condition) -> Option<String> {
        let untouched = PossibleValues::default();
        let values = |name: &String| self.variables.get(name.as_str()).unwrap_or(&untouched);
        match condition {
            Condition::Equals(name, value) => {
                (!values(name).could_be(*value)).then(|| format!("the variable \"{name}\" is never {value}"))
            }
            Condition::AtLeast(name, value) => (values(name).highest() < i64::from(*value)).then(|| {
                format!("the variable \"{name}\" gets no higher than {}, and it needs {value}", values(name).highest())
            }),
            // All else may have been carried in from an earlier level.
            Condition::Has(items) => {
                let missing = items.keys.iter().find(|key| !self.keys.contains(key.as_str()));
                missing.map(|key| format!("the player never gets the key \"{key}\""))
            }
            Condition::Gone(target) => {
                let members = self.context.members(target);
                if members.is_empty() {
                    return Some("it waits for something to be gone that play can't change".into());
                }
                let remaining = members.into_iter().find(|id| !self.gone.contains(id))?;
                Some(format!("{} is never gone", self.context.name(remaining)))
            }
            Condition::Inside(zone) => self.why_unreached(*zone),
            Condition::ObjectiveDone(name) => (!self.objectives_done.contains(name.as_str()))
                .then(|| format!("nothing completes the objective \"{name}\"")),
            Condition::Not(_) => None,
        }
    }
}
