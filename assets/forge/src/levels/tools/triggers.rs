//! Short ways to write triggers.

pub(crate) use ridgeline_formats::project::story::{Action, Action::*, Condition, Target, TriggerEvent};
use ridgeline_formats::project::{
    Id,
    definitions::Items,
    story::{CameraStop, DialogueLine, Objective, Trigger},
};

use super::builder::LevelBuilder;

/// A trigger that has just been added, for setting its other properties.
pub(crate) struct TriggerBuilder<'a>(&'a mut Trigger);

impl LevelBuilder {
    pub(crate) fn on(
        &mut self,
        when: TriggerEvent,
        name: &str,
        actions: impl IntoIterator<Item = Action>,
    ) -> TriggerBuilder<'_> {
        let trigger = Trigger { name: name.into(), when, actions: actions.into_iter().collect(), ..Trigger::default() };
        TriggerBuilder(self.level.triggers.entry(self.next_id()).or_insert(trigger))
    }

    /// The Warden objects, Wren answers, and the group `swarm` attacks.
    pub(crate) fn wake_mast(&mut self, switch: Id, objection: &str, answer: &str, task: &str) {
        let talk =
            [complete("mast"), say("The Warden", objection), wren(answer), objective("swarm", task, None), Wait(4.0)];
        self.on(TriggerEvent::Used(switch), "The mast wakes", talk.into_iter().chain(spawn_and_alert("swarm")))
            .prompt("Switch the mast on");
    }
}

impl TriggerBuilder<'_> {
    pub(crate) fn only_if(self, condition: Condition) -> Self {
        self.0.conditions.push(condition);
        self
    }

    pub(crate) fn unless(self, condition: Condition) -> Self {
        self.only_if(Condition::Not(condition.into()))
    }

    pub(crate) fn otherwise(self, actions: impl IntoIterator<Item = Action>) -> Self {
        self.0.otherwise = actions.into_iter().collect();
        self
    }

    pub(crate) fn prompt(self, words: &str) -> Self {
        self.0.prompt = words.into();
        self
    }

    pub(crate) fn repeating(self) -> Self {
        self.0.repeats = true;
        self
    }
}

pub(crate) fn say(speaker: &str, text: &str) -> Action {
    Say(DialogueLine { speaker: speaker.into(), text: text.into(), ..DialogueLine::default() })
}

/// The keeper of the line, in person or by radio.
pub(crate) fn wren(text: &str) -> Action {
    say("Wren", text)
}

pub(crate) fn objective(name: &str, text: &str, target: impl Into<Option<Id>>) -> Action {
    Action::Objective(Objective { name: name.into(), text: text.into(), target: target.into() })
}

pub(crate) fn complete(objective: &str) -> Action {
    CompleteObjective(objective.into())
}

pub(crate) fn group(name: &str) -> Target {
    Target::Group(name.into())
}

/// Spawns a dormant group, and sends it after the player.
pub(crate) fn spawn_and_alert(name: &str) -> [Action; 2] {
    [Spawn(group(name)), Alert(group(name))]
}

pub(crate) fn sound(name: &str, at: impl Into<Option<Id>>) -> Action {
    Sound { sound: format!("assets/sounds/{name}.wav").into(), at: at.into() }
}

/// Each view is where the camera is, what it looks at, and the seconds until the next.
pub(crate) fn fly(views: &[([f32; 3], [f32; 3], f32)]) -> Action {
    let stop = |&(from, at, seconds): &([f32; 3], [f32; 3], f32)| CameraStop {
        position: from.into(),
        look_at: at.into(),
        seconds,
    };
    FlyThrough(views.iter().map(stop).collect())
}

pub(crate) fn items(weapons: &[&str], ammunition: &[(&str, u32)]) -> Items {
    Items {
        weapons: weapons.iter().map(|&name| name.into()).collect(),
        ammunition: ammunition.iter().map(|&(name, count)| (name.into(), count)).collect(),
        ..Items::default()
    }
}

pub(crate) fn key(name: &str) -> Items {
    Items { keys: [name.into()].into(), ..Items::default() }
}
