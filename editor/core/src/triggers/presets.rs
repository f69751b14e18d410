//! Presets for common triggers, complete except for their targets.

use ridgeline_formats::project::{
    Id,
    story::{Action, DialogueLine, Objective, Target, Trigger, TriggerEvent},
};

use super::{
    summary::TriggerNames,
    target_filter::TargetFilter,
    targets::{self, TargetUse},
};
use crate::{
    Session,
    document::{Gesture, naming::unused_name},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TriggerPreset {
    Ambush,
    Switch,
    Arena,
    Dialogue,
    Objective,
    Checkpoint,
    Blank,
}

impl TriggerPreset {
    pub const ALL: [Self; 7] =
        [Self::Ambush, Self::Switch, Self::Arena, Self::Dialogue, Self::Objective, Self::Checkpoint, Self::Blank];

    pub fn name_and_description(self) -> (&'static str, &'static str) {
        match self {
            Self::Ambush => ("Ambush", "Enemies appear and attack when the player reaches a place"),
            Self::Switch => ("Switch", "Using a prop opens and closes a door"),
            Self::Arena => ("Arena", "A door opens when a group of enemies is dead"),
            Self::Dialogue => ("Dialogue", "A line is said when the player reaches a place"),
            Self::Objective => ("Objective", "The player is told what to do, and the compass points the way"),
            Self::Checkpoint => ("Checkpoint", "The game is saved when the player reaches a place"),
            Self::Blank => ("Trigger", "Any event, with any actions"),
        }
    }

    fn trigger(self, names: &TriggerNames) -> Trigger {
        let (unset, on_entering) = (Target::Object(Id::NONE), TriggerEvent::Entered(Id::NONE));
        let (when, actions) = match self {
            Self::Ambush => (on_entering, vec![Action::Spawn(unset.clone()), Action::Alert(unset)]),
            Self::Switch => (TriggerEvent::Used(Id::NONE), vec![Action::Toggle(unset)]),
            Self::Arena => (TriggerEvent::GroupCleared(String::new()), vec![Action::Open(unset)]),
            Self::Dialogue => (on_entering, vec![Action::Say(DialogueLine::default())]),
            Self::Objective => {
                let objective = Objective { text: "Find the way out".into(), ..Objective::default() };
                (TriggerEvent::LevelStarts, vec![names.fill_in(Action::Objective(objective))])
            }
            Self::Checkpoint => (on_entering, vec![Action::Checkpoint]),
            Self::Blank => (TriggerEvent::LevelStarts, Vec::new()),
        };
        Trigger { when, actions: actions.into(), repeats: self == Self::Switch, ..Trigger::default() }
    }

    /// Adds its trigger as one undo step. The selection fills the part that it suits best, if it suits any.
    pub fn add_to(self, session: &mut Session) -> Id {
        const GESTURE: Gesture = Gesture::new("Add trigger");
        let (level, selection) = (session.document.level(), session.selection.clone());
        let name = unused_name(self.name_and_description().0, |name| level.triggers.values().any(|it| it.name == name));
        let trigger = Trigger { name, ..self.trigger(&TriggerNames::of(level)) };
        // Any prop can be used, so a door that is selected is more likely meant as the door.
        let mut wanted = targets::target_uses(&trigger);
        wanted.sort_by_key(|usage| usage.filter == TargetFilter::Usable);
        let suits = |usage: &&TargetUse| {
            selection.iter().filter_map(|id| level.objects.get(id)).any(|object| usage.filter.matches(object))
        };
        let place = wanted.iter().find(suits).map(TargetUse::place);

        session.document.finish();
        let id = session.document.edit(GESTURE).add_trigger(trigger);
        if let Some(place) = place {
            // An unsuitable selection only leaves the part to be picked.
            let _ = targets::set_target_in_gesture(session, GESTURE, id, place, &selection);
        }
        session.document.finish();
        id
    }
}
