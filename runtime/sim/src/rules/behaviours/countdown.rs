//! Its stage is 1 once it has started. Its timer is the clock.

use ridgeline_formats::project::{Id, behaviours::Countdown, story::TriggerEvent};

use super::{Host, Rules, TimerKind};
use crate::{
    event::{Event, Outcome},
    rules::{
        Tick,
        story::{Fact, Footprint},
    },
    state::State,
    world::World,
};

fn start(countdown: &Countdown, tick: &mut Tick, host: Host) {
    host.edit(tick, |status| (status.stage, status.done) = (1, false));
    host.start_timer(tick, countdown.seconds);
    tick.events.push(Event::Triggered { trigger: host.id });
}

impl Rules for Countdown {
    fn footprint(&self, world: &World, host: Host, footprint: &mut Footprint) {
        footprint.events.extend(host.is_zone_object().then_some(TriggerEvent::Entered(host.id)));
        footprint.events.extend((self.finish != Id::NONE).then_some(TriggerEvent::Entered(self.finish)));
        footprint.writes.extend(self.loses.then_some(Fact::Loss));
        footprint.activate(world, self.activates.as_ref());
    }

    fn on_event(&self, tick: &mut Tick, host: Host, event: &TriggerEvent) {
        let status = host.status(tick.state);
        if *event == TriggerEvent::Entered(host.id) && status.stage == 0 {
            start(self, tick, host);
        } else if *event == TriggerEvent::Entered(self.finish) && status.due.is_some() {
            host.edit(tick, |status| (status.due, status.done) = (None, true));
            tick.play_sound(&tick.definitions.sounds.objective, None);
        }
    }

    fn on_turn_on(&self, tick: &mut Tick, host: Host) {
        if host.status(tick.state).due.is_none() {
            start(self, tick, host);
        }
    }

    fn poll(&self, tick: &mut Tick, host: Host) {
        if host.status(tick.state).stage == 0 && !host.is_zone_object() {
            start(self, tick, host);
        }
    }

    fn timer_kind(&self, _: &State, _: Host) -> TimerKind {
        TimerKind::Deadline
    }

    fn on_timer(&self, tick: &mut Tick, host: Host) {
        host.edit(tick, |status| status.done = true);
        // Destroying a bomb stops its clock.
        if tick.state.is_in_play(host.id) {
            host.activate(tick, self.activates.as_ref());
            if self.loses {
                tick.end_level(Outcome::Lost(self.message.clone()));
            }
        }
    }
}
