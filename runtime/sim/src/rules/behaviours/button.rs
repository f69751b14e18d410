//! Its stage is 1 while it is down.

use ridgeline_formats::project::{Id, behaviours::Button, story::TriggerEvent};

use super::{Host, Rules};
use crate::{
    rules::{Tick, story::Footprint},
    state::State,
    view::UseAction,
    world::World,
};

fn events(button: &Button, id: Id) -> impl Iterator<Item = TriggerEvent> {
    button.pressed.then_some(TriggerEvent::Used(id)).into_iter().chain(button.shot.then_some(TriggerEvent::Damaged(id)))
}

impl Rules for Button {
    fn footprint(&self, world: &World, host: Host, footprint: &mut Footprint) {
        footprint.events.extend(events(self, host.id));
        footprint.activate(world, self.activates.as_ref());
    }

    fn offer<'a>(&'a self, state: &State, host: Host, offer: &mut dyn FnMut(Id, UseAction<'a>)) {
        if self.pressed && host.status(state).stage == 0 {
            offer(host.id, UseAction::Trigger(&self.prompt));
        }
    }

    fn on_event(&self, tick: &mut Tick, host: Host, event: &TriggerEvent) {
        if events(self, host.id).any(|own| own == *event) && host.status(tick.state).stage == 0 {
            host.edit(tick, |status| status.stage = 1);
            self.resets_after.into_iter().for_each(|seconds| host.start_timer(tick, seconds));
            tick.show_switch(host.id, true);
            host.play(tick, &self.sound);
            host.activate(tick, self.activates.as_ref());
        }
    }

    fn on_timer(&self, tick: &mut Tick, host: Host) {
        host.edit(tick, |status| status.stage = 0);
        tick.show_switch(host.id, false);
    }

    fn poll(&self, tick: &mut Tick, host: Host) {
        // Being turned off has stopped its timer.
        let status = host.status(tick.state);
        if status.stage == 1 && status.due.is_none() && self.resets_after.is_some() {
            self.on_timer(tick, host);
        }
    }
}
