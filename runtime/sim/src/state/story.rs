//! The state of triggers, variables, objectives and dialogue. Text and actions stay in the world, and are referred to
//! by id.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::Vec3;
use ridgeline_formats::{
    AssetPath,
    project::{
        Id,
        story::{Action, ActionId, CameraStop, DialogueLine, Objective, Question, TriggerEvent},
    },
};
use serde::{Deserialize, Serialize};

use super::ScriptOwner;
use crate::world::World;

/// One action of one trigger, or with [`Id::NONE`] one of `StoryState::scripted`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ActionRef {
    pub(crate) trigger: Id,
    pub(crate) action: ActionId,
    #[serde(default)]
    pub(crate) otherwise: bool,
}

/// What takes the number keys and Use for a while.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Menu {
    pub(crate) kind: MenuKind,
    /// The number of the choice that Use would make.
    pub(crate) highlighted: u8,
    /// Where the player was when it opened, if they can walk away from it.
    pub(crate) anchor: Option<Vec3>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum MenuKind {
    /// With the script that asks, if one does.
    Question(ActionRef, Option<(ScriptOwner, AssetPath)>),
    Keypad(Id),
    Note(Id),
}

impl MenuKind {
    /// The trigger, or the object whose behaviour or script it is.
    pub(crate) fn rule(&self) -> Id {
        match self {
            Self::Question(source, script) => script.as_ref().map_or(source.trigger, |(owner, _)| owner.rule()),
            Self::Keypad(id) | Self::Note(id) => *id,
        }
    }
}

/// A trigger that is part of the way through its actions.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RunningTrigger {
    pub(crate) trigger: Id,
    /// It resumes at the first action that is not among these, so an edit makes it neither skip nor repeat one.
    pub(crate) done: BTreeSet<ActionId>,
    pub(crate) wait: f32,
    /// It runs the actions for when a condition doesn't hold.
    #[serde(default)]
    pub(crate) otherwise: bool,
    /// The character who set it off. None is the player.
    #[serde(default)]
    pub(crate) activator: Option<Id>,
}

impl RunningTrigger {
    pub(crate) fn new(trigger: Id) -> Self {
        Self { trigger, done: BTreeSet::new(), wait: 0.0, otherwise: false, activator: None }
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
    /// Each watched zone with each character who is in it, and those pairs that have yet to be handled.
    #[serde(default)]
    pub(crate) occupants: Vec<(Id, Id)>,
    #[serde(default)]
    pub(crate) arrivals: Vec<(Id, Id)>,
    /// The damage that goes with the events, for scripts.
    #[serde(default)]
    pub(crate) damage: BTreeMap<Id, f32>,
    /// The first is open.
    #[serde(default)]
    pub(crate) menus: Vec<Menu>,
    /// The lines, objectives and the like that scripts have made, for as long as something here refers to them.
    #[serde(default)]
    pub(crate) scripted: BTreeMap<ActionId, Action>,
}

impl StoryState {
    /// Each event is queued at most once a tick, so that triggers that fire each other can't multiply.
    pub(crate) fn raise(&mut self, event: TriggerEvent) {
        if !self.events.contains(&event) {
            self.events.push(event);
        }
    }

    pub(crate) fn action<'a>(&'a self, world: &'a World, source: ActionRef) -> Option<&'a Action> {
        match source.trigger {
            Id::NONE => self.scripted.get(&source.action),
            id => world.triggers.get(&id)?.branch(source.otherwise).by_id(source.action),
        }
    }

    pub(crate) fn line<'a>(&'a self, world: &'a World, source: ActionRef) -> Option<&'a DialogueLine> {
        if let Action::Say(line) = self.action(world, source)? { Some(line) } else { None }
    }

    pub(crate) fn objective<'a>(&'a self, world: &'a World, source: ActionRef) -> Option<&'a Objective> {
        if let Action::Objective(objective) = self.action(world, source)? { Some(objective) } else { None }
    }

    pub(crate) fn question<'a>(&'a self, world: &'a World, source: ActionRef) -> Option<&'a Question> {
        if let Action::Ask(question) = self.action(world, source)? { Some(question) } else { None }
    }

    pub(crate) fn camera_stops<'a>(&'a self, world: &'a World, source: ActionRef) -> &'a [CameraStop] {
        if let Some(Action::FlyThrough(stops)) = self.action(world, source) { stops } else { &[] }
    }

    /// Keeps an action that a script has made, and forgets those that are no longer needed.
    pub(crate) fn keep_scripted(&mut self, action: &Action) -> ActionRef {
        let asked =
            self.menus.iter().filter_map(|it| if let MenuKind::Question(at, _) = it.kind { Some(at) } else { None });
        let lasting =
            self.objectives.iter().map(|it| it.source).chain(self.music).chain(self.fly_through.map(|it| it.0));
        let used = lasting.chain(asked).chain(self.lines.iter().copied()).filter(|it| it.trigger == Id::NONE);
        let used = BTreeSet::from_iter(used.map(|it| it.action));
        self.scripted.retain(|id, _| used.contains(id));
        let same = self.scripted.iter().find(|(_, known)| *known == action).map(|(id, _)| *id);
        let id = same.or_else(|| (0..).map(ActionId).find(|id| !used.contains(id))).unwrap_or(ActionId(0));
        self.scripted.insert(id, action.clone());
        ActionRef { trigger: Id::NONE, action: id, otherwise: false }
    }

    /// Whether a trigger waits for the answer to its question.
    pub(crate) fn is_asking(&self, trigger: Id) -> bool {
        self.menus.iter().any(|menu| menu.kind.rule() == trigger)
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
            let branches = world.triggers.iter().flat_map(|(&id, it)| [false, true].map(|branch| (id, it, branch)));
            branches.flat_map(|(trigger, it, otherwise)| {
                it.branch(otherwise).with_ids().map(move |(action, _)| ActionRef { trigger, action, otherwise })
            })
        };
        let mut objectives = std::mem::take(&mut self.objectives);
        objectives.retain_mut(|active| {
            let named = |&source: &ActionRef| self.objective(world, source).is_some_and(|it| it.name == active.name);
            active.source = std::iter::once(active.source).chain(actions()).find(named).unwrap_or(active.source);
            self.objective(world, active.source).map(|objective| active.name.clone_from(&objective.name)).is_some()
        });
        self.objectives = objectives;
    }
}
