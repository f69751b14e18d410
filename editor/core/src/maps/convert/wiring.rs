//! Turns targets into triggers.
//!
//! In Quake each entity passes a signal on to the next. Here, all that follows from one event is laid out in one
//! trigger, with waits for the delays. A variable is used only where an entity must remember or decide something.

use std::collections::BTreeSet;

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    project::{
        Id,
        object::ObjectKind,
        story::{Action, Condition, DialogueLine, Target, Trigger, TriggerEvent},
    },
};

use super::Converter;
use crate::maps::table::Role;

/// Beyond either of these, what an entity does gets a trigger of its own instead of being copied into others.
const MAX_COPIED_ACTIONS: usize = 64;
const MAX_DEPTH: usize = 32;
const NO_MESSAGE: u32 = 1;

/// Actions, each with its seconds from the beginning.
type Timeline = Vec<(f32, Action)>;

/// An event in play that sets an entity off.
#[derive(Clone)]
pub(super) struct Cue {
    pub(super) when: TriggerEvent,
    pub(super) conditions: Vec<Condition>,
    pub(super) repeats: bool,
    /// Seconds before it can do so again.
    pub(super) rest: f32,
}

impl Cue {
    pub(super) fn once(when: TriggerEvent) -> Self {
        Self { when, conditions: Vec::new(), repeats: false, rest: 0.0 }
    }
}

/// An entity's part in the story.
#[derive(Default)]
pub(super) struct Wire {
    /// What a killtarget removes.
    pub(super) objects: Vec<Id>,
    pub(super) cues: Vec<Cue>,
    /// What it does when it is triggered.
    pub(super) effects: Timeline,
    /// What it does on a cue alone.
    pub(super) on_cue: Vec<Action>,
    /// A cue and a trigger are the same to it, and each fires its targets. Otherwise only a cue fires them.
    pub(super) passes_on: bool,
    pub(super) is_once: bool,
    /// The first of its cues to come rules out the rest.
    pub(super) has_one_go: bool,
    /// The leaf of a door that acts for all, and the others that it acts for.
    pub(super) leader: Option<usize>,
    pub(super) followers: Vec<usize>,
    /// For a path corner.
    pub(super) waypoint: Option<Id>,
    pub(super) route: Option<Id>,
    /// How often it can be set off: never, once, or 2 for more.
    times: u8,
    is_killed: bool,
    is_being_followed: bool,
    activation: Option<Timeline>,
}

pub(super) fn say(text: String) -> Action {
    Action::Say(DialogueLine { text, ..DialogueLine::default() })
}

/// Whether doing it again could be noticed.
fn accumulates(action: &Action) -> bool {
    matches!(
        action,
        Action::Add(..) | Action::Set(..) | Action::Toggle(_) | Action::Spawn(_) | Action::Say(_) | Action::TurnOn(_)
    )
}

fn in_order(mut timeline: Timeline, lasts: f32) -> Vec<Action> {
    timeline.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut actions, mut now, mut since_wait) = (Vec::new(), 0.0, 0);
    let wait = |seconds: f32| (seconds > 0.02).then(|| Action::Wait((seconds * 100.0).round() / 100.0));
    for (time, action) in timeline {
        if let Some(wait) = wait(time - now) {
            actions.push(wait);
            (now, since_wait) = (time, actions.len());
        }
        if matches!(action, Action::Add(..) | Action::Set(..)) || !actions[since_wait..].contains(&action) {
            actions.push(action);
        }
    }
    actions.extend(wait(lasts - now).filter(|_| lasts > 0.25));
    actions
}

/// The entities that are reached through a variable, with its name, and whose triggers are yet to be written.
#[derive(Default)]
struct Gates {
    pending: Vec<(usize, String)>,
    variables: BTreeSet<String>,
}

impl Converter<'_, '_> {
    pub(super) fn add_level_trigger(&mut self, at: usize, part: &str, trigger: Trigger) {
        let node = &self.nodes[at];
        let id = self.draft.new_id(node.identity.part(&format!("trigger {part}")));
        let aim = node.entity.get("target").map(|target| format!(" to {target}")).unwrap_or_default();
        self.draft.level.triggers.insert(id, Trigger { name: format!("{}{aim}", node.label()), ..trigger });
    }

    /// The nodes that the `target` or `killtarget` of this one, and of its followers, names.
    fn named_by(&self, at: usize, key: &'static str) -> BTreeSet<usize> {
        let names = std::iter::once(&at).chain(&self.wires[at].followers).flat_map(|&it| self.nodes[it].targets(key));
        let named = names.filter_map(|name| self.named.get(name)).flatten().copied();
        named.map(|other| self.wires[other].leader.filter(|_| key == "target").unwrap_or(other)).collect()
    }

    pub(super) fn connect(&mut self) {
        self.count_times();
        let mut gates = Gates::default();
        for at in 0..self.nodes.len() {
            for (number, cue) in self.wires[at].cues.clone().into_iter().enumerate() {
                let mut timeline = Vec::from_iter(self.wires[at].on_cue.iter().map(|action| (0.0, action.clone())));
                timeline.extend(match self.wires[at].passes_on {
                    true => self.activation(at, 0, &mut gates),
                    false => self.outputs(at, 0, &mut gates),
                });
                if !timeline.is_empty() {
                    let (Cue { when, conditions, repeats, .. }, actions) =
                        (cue.clone(), in_order(timeline, cue.rest).into());
                    let prompt = if matches!(when, TriggerEvent::Used(_)) { "Press" } else { "" }.into();
                    let trigger = Trigger { when, conditions, actions, repeats, prompt, ..Trigger::default() };
                    self.add_level_trigger(at, &number.to_string(), trigger);
                }
            }
        }
        while let Some((at, variable)) = gates.pending.pop() {
            self.add_gate(at, variable, &mut gates);
        }
        self.make_removable();
    }

    fn count_times(&mut self) {
        let mut raised = Vec::new();
        for at in 0..self.nodes.len() {
            self.named_by(at, "killtarget").into_iter().for_each(|other| self.wires[other].is_killed = true);
            let wire = &self.wires[at];
            let cues: usize = wire.cues.iter().map(|cue| 1 + usize::from(cue.repeats)).sum();
            for _ in 0..cues.min(if wire.has_one_go { 1 } else { 2 }) {
                raised.extend(if wire.passes_on { BTreeSet::from([at]) } else { self.named_by(at, "target") });
            }
        }
        while let Some(at) = raised.pop() {
            let most = if self.wires[at].is_once || *self.nodes[at].role == Role::Counter { 1 } else { 2 };
            if self.wires[at].passes_on && self.wires[at].times < most {
                raised.extend(self.named_by(at, "target"));
            }
            self.wires[at].times = (self.wires[at].times + 1).min(2);
        }
    }

    /// What firing a node's targets does, with its message and its killtargets.
    fn outputs(&mut self, at: usize, depth: usize, gates: &mut Gates) -> Timeline {
        let node = &self.nodes[at];
        let speaks = !matches!(node.role, Role::Door { .. } | Role::SecretDoor);
        let mut timeline = Vec::from_iter(node.message().filter(|_| speaks).map(|text| (0.0, say(text))));
        for other in self.named_by(at, "killtarget") {
            timeline.extend(self.wires[other].objects.iter().map(|&id| (0.0, Action::Remove(Target::Object(id)))));
            timeline.extend(self.marker(other).map(|id| (0.0, Action::Remove(Target::Object(id)))));
        }
        for other in self.named_by(at, "target") {
            timeline.extend(self.activation(other, depth + 1, gates));
        }
        let delay = node.entity.number("delay").unwrap_or(0.0).clamp(0.0, 3600.0);
        timeline.into_iter().map(|(time, action)| (time + delay, action)).collect()
    }

    fn body(&mut self, at: usize, depth: usize, gates: &mut Gates) -> Timeline {
        let outputs = if self.wires[at].passes_on { self.outputs(at, depth, gates) } else { Vec::new() };
        [self.wires[at].effects.clone(), outputs].concat()
    }

    /// Whether it passes a signal on only in some games: until it is killed, or on some difficulties.
    fn is_conditional(&self, at: usize) -> bool {
        let is_logic = matches!(self.nodes[at].role, Role::Relay | Role::Counter | Role::Trigger { .. } | Role::Secret);
        is_logic && self.is_targeted(at) && (self.wires[at].is_killed || !self.nodes[at].not_on.is_empty())
    }

    /// An object that is in play for as long as a conditional node is.
    fn marker(&mut self, at: usize) -> Option<Id> {
        self.is_conditional(at).then_some(())?;
        let place = self.nodes[at].identity.place;
        let known = self.wires[at].objects.first().copied();
        known.or_else(|| Some(self.add_box(at, "", Aabb { min: place - 0.1, max: place + Vec3::splat(0.1) })))
    }

    /// What triggering a node does.
    fn activation(&mut self, at: usize, depth: usize, gates: &mut Gates) -> Timeline {
        if let Some(known) = &self.wires[at].activation {
            return known.clone();
        } else if self.wires[at].is_being_followed || depth > MAX_DEPTH {
            return self.gate(at, gates);
        }
        self.wires[at].is_being_followed = true;
        let body = self.body(at, depth, gates);
        let wire = &self.wires[at];
        let must_remember = wire.is_once && wire.times > 1 && body.iter().any(|(_, action)| accumulates(action));
        let must_decide = *self.nodes[at].role == Role::Counter || self.is_conditional(at);
        if wire.activation.is_none()
            && !body.is_empty()
            && (must_remember || must_decide || body.len() > MAX_COPIED_ACTIONS)
        {
            return self.gate(at, gates);
        }
        self.wires[at].activation.get_or_insert(body).clone()
    }

    /// Gives a node a variable, and returns the actions that signal it.
    fn gate(&mut self, at: usize, gates: &mut Gates) -> Timeline {
        let node = &self.nodes[at];
        let stem = node.name().unwrap_or(node.entity.classname()).replace(|it: char| !it.is_alphanumeric(), "_");
        let mut names = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")));
        let is_free =
            |name: &String| !gates.variables.contains(name) && !self.context.definitions.variables.contains_key(name);
        let name = names.find(is_free).unwrap_or_default();
        gates.variables.insert(name.clone());
        gates.pending.push((at, name.clone()));
        let signal = match (node.role, self.wires[at].is_once) {
            (Role::Counter, _) => vec![Action::Add(name, 1)],
            (_, true) => vec![Action::Set(name, 1)],
            // It ends as it began, so the story has no more states for it.
            (_, false) => vec![Action::Set(name.clone(), 1), Action::Set(name, 0)],
        };
        self.wires[at].activation.insert(signal.into_iter().map(|action| (0.0, action)).collect()).clone()
    }

    fn add_gate(&mut self, at: usize, variable: String, gates: &mut Gates) {
        let node = &self.nodes[at];
        let is_there = self.marker(at).map(|id| Condition::Not(Condition::Gone(Target::Object(id)).into()));
        let mut trigger = Trigger {
            when: TriggerEvent::VariableChanged(variable.clone()),
            conditions: Vec::from_iter(is_there),
            actions: in_order(self.body(at, 0, gates), 0.0).into(),
            repeats: !self.wires[at].is_once && *node.role != Role::Counter,
            ..Trigger::default()
        };
        if *node.role == Role::Counter {
            let count = node.entity.number_or("count", 2.0) as i32;
            if count > 1 && !node.entity.has_flag(NO_MESSAGE) && trigger.conditions.is_empty() {
                trigger.otherwise.push(say(format!("{{{variable}}} of {count}")));
            }
            trigger.conditions.push(Condition::AtLeast(variable, count));
        }
        self.add_level_trigger(at, "gate", trigger);
    }

    fn make_removable(&mut self) {
        let level = &mut self.draft.level;
        for action in level.triggers.values().flat_map(Trigger::all_actions) {
            if let Action::Remove(Target::Object(id)) = action
                && let Some(object) = level.objects.get_mut(id).filter(|object| !object.is_dynamic())
                && let ObjectKind::Prop(prop) = &mut object.kind
            {
                prop.removable = true;
            }
        }
    }
}
