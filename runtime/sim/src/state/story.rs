//! The state of triggers, variables, objectives and dialogue. Text and actions stay in the world, and are referred to
//! by id.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use ridgeline_formats::project::{
    Id,
    story::{Action, ActionId, CameraStop, DialogueLine, Objective, TriggerEvent},
};
use serde::{Deserialize, Serialize};

use crate::world::World;

/// One action of one trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ActionRef {
    pub(crate) trigger: Id,
    pub(crate) action: ActionId,
}

impl ActionRef {
    pub(crate) fn action(self, world: &World) -> Option<&Action> {
        world.triggers.get(&self.trigger)?.actions.by_id(self.action)
    }

    pub(crate) fn line(self, world: &World) -> Option<&DialogueLine> {
        if let Action::Say(line) = self.action(world)? { Some(line) } else { None }
    }

    pub(crate) fn objective(self, world: &World) -> Option<&Objective> {
        if let Action::Objective(objective) = self.action(world)? { Some(objective) } else { None }
    }

    pub(crate) fn camera_stops(self, world: &World) -> &[CameraStop] {
        if let Some(Action::FlyThrough(stops)) = self.action(world) { stops } else { &[] }
    }
}

/// A trigger that is part of the way through its actions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RunningTrigger {
    pub(crate) trigger: Id,
    /// It resumes at the first action that is not among these, so an edit makes it neither skip nor repeat one.
    pub(crate) done: BTreeSet<ActionId>,
    pub(crate) wait: f32,
}

impl RunningTrigger {
    pub(crate) fn new(trigger: Id) -> Self {
        Self { trigger, done: BTreeSet::new(), wait: 0.0 }
    }
}

/// An objective that the player has been given.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ActiveObjective {
    pub(crate) name: String,
    /// The action that last set its text.
    #[serde(rename = "cue")]
    pub(crate) source: ActionRef,
    pub(crate) done: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct StoryState {
    pub(crate) variables: BTreeMap<String, i32>,
    pub(crate) spent: BTreeSet<Id>,
    /// Events that the triggers have yet to handle.
    #[serde(rename = "news")]
    pub(crate) events: Vec<TriggerEvent>,
    pub(crate) running: Vec<RunningTrigger>,
    /// The zones that the player is in.
    pub(crate) inside: Vec<Id>,
    #[serde(rename = "tasks")]
    pub(crate) objectives: Vec<ActiveObjective>,
    /// The first is being spoken, and has been for `spoken` seconds.
    pub(crate) lines: VecDeque<ActionRef>,
    pub(crate) spoken: f32,
    pub(crate) music: Option<ActionRef>,
    /// A fly-through, and the seconds into it.
    #[serde(rename = "flight")]
    pub(crate) fly_through: Option<(ActionRef, f32)>,
}

impl StoryState {
    /// Each event is queued at most once a tick, so that triggers that fire each other can't multiply.
    pub(crate) fn raise(&mut self, event: TriggerEvent) {
        if !self.events.contains(&event) {
            self.events.push(event);
        }
    }

    pub(crate) fn variable(&self, name: &str) -> i32 {
        self.variables.get(name).copied().unwrap_or(0)
    }

    pub(crate) fn objective_index(&self, name: &str) -> Option<usize> {
        self.objectives.iter().position(|active| active.name == name)
    }

    /// Finds each objective again, by its action or else by its name. One that the level no longer gives is dropped.
    pub(super) fn rebind(&mut self, world: &World) {
        let actions = || {
            let triggers = world.triggers.iter();
            triggers
                .flat_map(|(&trigger, it)| it.actions.with_ids().map(move |(action, _)| ActionRef { trigger, action }))
        };
        self.objectives.retain_mut(|active| {
            let named =
                |source: &ActionRef| source.objective(world).is_some_and(|objective| objective.name == active.name);
            active.source = std::iter::once(active.source).chain(actions()).find(named).unwrap_or(active.source);
            active.source.objective(world).map(|objective| active.name.clone_from(&objective.name)).is_some()
        });
    }
}
