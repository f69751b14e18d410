//! What happened in a run, and when, so that a timeline can be drawn without replaying it.

use std::collections::BTreeMap;

use ridgeline_formats::project::Id;

use crate::{
    Event, State,
    state::{Character, Presence},
    view::{Activity, Reason},
};

/// Events, and spans for each character, beyond these limits are not recorded.
const MOST_EVENTS: usize = 20_000;
const MOST_SPELLS: usize = 4_000;

/// What a character does from one tick until its next span begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spell {
    pub from: u32,
    pub activity: Activity,
    pub reason: Reason,
}

#[derive(Clone, Default)]
pub struct Chronicle {
    spells: BTreeMap<Id, Vec<Spell>>,
    events: Vec<(u32, Event)>,
    /// The last tick recorded, and what each character was doing then. Empty after a truncation.
    reached: u32,
    latest: Vec<Option<(Activity, Reason)>>,
}

fn doing(character: &Character) -> Option<(Activity, Reason)> {
    (character.presence == Presence::Present).then_some((character.activity, character.reason))
}

impl Chronicle {
    pub(super) fn beginning_with(state: &State) -> Self {
        let mut chronicle = Self { reached: state.tick.wrapping_sub(1), ..Self::default() };
        chronicle.note(state, &[]);
        chronicle
    }

    /// Of each character that has been in play, oldest first.
    pub fn spells(&self) -> &BTreeMap<Id, Vec<Spell>> {
        &self.spells
    }

    /// The major events, each with its tick: no sounds, shots or impacts.
    pub fn events(&self) -> &[(u32, Event)] {
        &self.events
    }

    /// Records the tick that has just been played, unless it was recorded already.
    pub(super) fn note(&mut self, state: &State, events: &[Event]) {
        if state.tick != self.reached.wrapping_add(1) {
            return;
        }
        self.reached = state.tick;
        self.latest.resize(state.characters.len(), None);
        for (character, latest) in state.characters.iter().zip(&mut self.latest) {
            let now = doing(character);
            if let Some((activity, reason)) = now.filter(|_| std::mem::replace(latest, now) != now) {
                let spells = self.spells.entry(character.id).or_default();
                let is_new = spells.last().is_none_or(|last| (last.activity, last.reason) != (activity, reason));
                if is_new && spells.len() < MOST_SPELLS {
                    spells.push(Spell { from: state.tick, activity, reason });
                }
            }
        }
        let marks = |event: &&Event| {
            use Event::{Checkpoint, Died, Ended, Hurt, Locked, Objective, PickedUp, Triggered};
            matches!(
                event,
                Hurt { .. } | Died { .. } | PickedUp { .. } | Locked { .. } | Objective { .. } | Triggered { .. }
            ) || matches!(event, Checkpoint | Ended)
        };
        let room = MOST_EVENTS - self.events.len();
        self.events.extend(events.iter().filter(marks).take(room).map(|event| (state.tick, event.clone())));
    }

    pub(super) fn forget_after(&mut self, tick: u32) {
        if self.reached <= tick {
            return;
        }
        self.reached = tick;
        self.latest.clear();
        self.events.retain(|&(at, _)| at <= tick);
        self.spells.retain(|_, spells| {
            spells.retain(|spell| spell.from <= tick);
            !spells.is_empty()
        });
    }
}
