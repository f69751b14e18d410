//! Its stage is 1 while it shakes, and 2 while it is gone.

use ridgeline_formats::project::{behaviours::Collapse, story::TriggerEvent};

use super::{Host, Rules, TimerKind};
use crate::{
    event::Event,
    rules::{
        Tick,
        story::{Fact, Footprint},
    },
    state::State,
    world::World,
};

fn shake(settings: &Collapse, tick: &mut Tick, host: Host) {
    if host.status(tick.state).due.is_none() && tick.state.is_in_play(host.id) {
        host.edit(tick, |status| status.stage = 1);
        host.start_timer(tick, settings.delay);
        host.play(tick, &settings.sound);
        host.activate(tick, None);
    }
}

impl Rules for Collapse {
    fn footprint(&self, _: &World, host: Host, footprint: &mut Footprint) {
        footprint.events.push(TriggerEvent::SteppedOn(host.id));
        footprint.writes.push(Fact::Object(host.id));
    }

    fn on_event(&self, tick: &mut Tick, host: Host, event: &TriggerEvent) {
        if *event == TriggerEvent::SteppedOn(host.id) {
            shake(self, tick, host);
        }
    }

    fn step(&self, tick: &mut Tick, host: Host) {
        let mut bodies = tick.state.characters.iter().filter(|it| it.is_alive()).map(|it| &it.body);
        if bodies.any(|body| body.stands_on() == Some(host.id)) || tick.state.floor_object() == Some(host.id) {
            shake(self, tick, host);
        }
    }

    fn timer_kind(&self, state: &State, host: Host) -> TimerKind {
        // One that comes back need be beaten only by whoever is on it.
        let is_at_stake = self.returns_after.is_none() || state.floor_object() == Some(host.id);
        if host.status(state).stage == 1 && is_at_stake { TimerKind::Deadline } else { TimerKind::Delay }
    }

    fn on_timer(&self, tick: &mut Tick, host: Host) {
        if host.status(tick.state).stage == 2 {
            return tick.spawn(host.id);
        }
        if let Some(position) = tick.state.position_of(tick.world, host.id) {
            tick.events.push(Event::Broke { object: host.id, position, radius: host.entity.radius() });
        }
        tick.despawn(host.id);
        tick.state.player.last_floor.take_if(|floor| *floor == host.id);
        host.edit(tick, |status| status.stage = 2);
        self.returns_after.into_iter().for_each(|seconds| host.start_timer(tick, seconds));
    }
}
