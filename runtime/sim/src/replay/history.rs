//! What happened in a run, and when, so that a timeline can be drawn without replaying it.

use std::collections::BTreeMap;

use ridgeline_formats::project::Id;

use crate::{
    Event, State,
    state::{Character, Presence},
    view::{Activity, ActivityReason},
};

/// Events, and spans for each character, beyond these limits are not recorded.
const MAX_EVENTS: usize = 20_000;
const MAX_SPANS: usize = 4_000;

/// What a character does from one tick until its next span begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActivitySpan {
    pub from: u32,
    pub activity: Activity,
    pub reason: ActivityReason,
}

#[derive(Clone, Default)]
pub struct RunHistory {
    spans: BTreeMap<Id, Vec<ActivitySpan>>,
    events: Vec<(u32, Event)>,
    /// The last tick recorded, and what each character was doing then. Empty after a truncation.
    last_tick: u32,
    latest: Vec<Option<(Activity, ActivityReason)>>,
}

fn activity_of(character: &Character) -> Option<(Activity, ActivityReason)> {
    (character.presence == Presence::Present).then_some((character.activity, character.reason))
}

impl RunHistory {
    pub(super) fn new(state: &State) -> Self {
        let mut history = Self { last_tick: state.tick.wrapping_sub(1), ..Self::default() };
        history.record_tick(state, &[]);
        history
    }

    /// Of each character that has been in play, oldest first.
    pub fn spans(&self) -> &BTreeMap<Id, Vec<ActivitySpan>> {
        &self.spans
    }

    /// The major events, each with its tick: no sounds, shots or impacts.
    pub fn events(&self) -> &[(u32, Event)] {
        &self.events
    }

    /// Records the tick that has just been played, unless it was recorded already.
    pub(super) fn record_tick(&mut self, state: &State, events: &[Event]) {
        if state.tick != self.last_tick.wrapping_add(1) {
            return;
        }
        self.last_tick = state.tick;
        self.latest.resize(state.characters.len(), None);
        for (character, latest) in state.characters.iter().zip(&mut self.latest) {
            let now = activity_of(character);
            if let Some((activity, reason)) = now.filter(|_| std::mem::replace(latest, now) != now) {
                let spans = self.spans.entry(character.id).or_default();
                let is_new = spans.last().is_none_or(|last| (last.activity, last.reason) != (activity, reason));
                if is_new && spans.len() < MAX_SPANS {
                    spans.push(ActivitySpan { from: state.tick, activity, reason });
                }
            }
        }
        let is_major = |event: &&Event| {
            use Event::*;
            matches!(event, Hurt { .. } | Died { .. } | PickedUp { .. } | Locked { .. } | Checkpoint | Ended)
                || matches!(event, Objective { .. } | Triggered { .. } | SecretFound | ScriptFailed(_))
        };
        let room = MAX_EVENTS - self.events.len();
        self.events.extend(events.iter().filter(is_major).take(room).map(|event| (state.tick, event.clone())));
    }

    pub(super) fn truncate_after(&mut self, tick: u32) {
        if self.last_tick <= tick {
            return;
        }
        self.last_tick = tick;
        self.latest.clear();
        self.events.retain(|&(at, _)| at <= tick);
        self.spans.retain(|_, spans| {
            spans.retain(|span| span.from <= tick);
            !spans.is_empty()
        });
    }
}
