//! Its stage has a bit for each switch that has been used. Its timer runs while it shows a wrong one.

use ridgeline_formats::project::{
    Id,
    behaviours::{BehaviourKind, SequenceLock},
    story::TriggerEvent,
};

use super::{Host, Rules};
use crate::{
    event::Event,
    rules::{Tick, story::Footprint},
    state::{BehaviourState, State},
    view::UseAction,
    world::World,
};

/// Seconds from a wrong switch until they all spring back.
const RESET_DELAY: f32 = 0.6;

/// Each with its bit.
fn switches(lock: &SequenceLock) -> impl Iterator<Item = (u64, Id)> + Clone {
    (0..u64::BITS).map(|place| 1 << place).zip(lock.switches.iter().copied())
}

/// A button says for itself how it is worked.
fn event_of(world: &World, switch: Id) -> TriggerEvent {
    let is_button = world.object(switch).is_some_and(|it| it.behaviour(BehaviourKind::Button).is_some());
    if is_button { TriggerEvent::Activated(switch) } else { TriggerEvent::Used(switch) }
}

impl Rules for SequenceLock {
    fn footprint(&self, world: &World, host: Host, footprint: &mut Footprint) {
        footprint.events.extend(switches(self).map(|(_, id)| event_of(world, id)));
        footprint.activate(world, Some(&host.target_or_itself(&self.activates)));
    }

    fn offer<'a>(&'a self, state: &State, host: Host, offer: &mut dyn FnMut(Id, UseAction<'a>)) {
        let status = host.status(state);
        let is_button = |id: Id| state.behaviours.contains_key(&(id, BehaviourKind::Button));
        let left =
            switches(self).filter(|&(bit, id)| status.stage & bit == 0 && status.due.is_none() && !is_button(id));
        left.for_each(|(_, id)| offer(id, UseAction::Trigger("")));
    }

    fn on_event(&self, tick: &mut Tick, host: Host, event: &TriggerEvent) {
        let status = host.status(tick.state);
        let mut left = switches(self).filter(|(bit, _)| status.stage & bit == 0 && status.due.is_none());
        let next = left.clone().next();
        let Some(used @ (bit, id)) = left.find(|&(_, id)| event_of(tick.world, id) == *event) else { return };
        tick.show_switch(id, true);
        tick.events.push(Event::Triggered { trigger: host.id });
        host.edit(tick, |status| status.stage |= bit);
        if self.in_order && next != Some(used) {
            host.start_timer(tick, RESET_DELAY);
        } else if switches(self).all(|(other, _)| (status.stage | bit) & other != 0) {
            host.edit(tick, |status| status.done = true);
            host.play(tick, &self.sound);
            host.activate(tick, Some(&host.target_or_itself(&self.activates)));
        }
    }

    fn on_timer(&self, tick: &mut Tick, host: Host) {
        host.edit(tick, |status| status.stage = 0);
        tick.play_sound(&tick.definitions.sounds.locked, None);
        for (_, id) in switches(self) {
            tick.show_switch(id, false);
            tick.state.behaviours.entry((id, BehaviourKind::Button)).and_modify(|it| *it = BehaviourState::default());
        }
    }

    fn on_turn_on(&self, tick: &mut Tick, host: Host) {
        // Being turned off may have stopped its timer.
        let status = host.status(tick.state);
        if self.in_order && status.stage != 0 && !status.done {
            self.on_timer(tick, host);
        }
    }
}
