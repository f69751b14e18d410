use ridgeline_formats::project::{behaviours::Secret, story::TriggerEvent};

use super::{Host, Rules};
use crate::{
    event::Event,
    rules::{Tick, increment, story::Footprint},
    world::World,
};

fn find(secret: &Secret, tick: &mut Tick, host: Host) {
    if !host.status(tick.state).done {
        host.edit(tick, |status| status.done = true);
        increment(&mut tick.state.statistics.secrets_found);
        tick.events.push(Event::SecretFound);
        tick.play_sound(if secret.sound.is_some() { &secret.sound } else { &tick.definitions.sounds.objective }, None);
        host.activate(tick, None);
    }
}

impl Rules for Secret {
    fn footprint(&self, _: &World, host: Host, footprint: &mut Footprint) {
        footprint.events.push(host.entity.finding_event(host.id));
    }

    fn on_event(&self, tick: &mut Tick, host: Host, event: &TriggerEvent) {
        if *event == host.entity.finding_event(host.id) && !matches!(event, TriggerEvent::Used(_)) {
            find(self, tick, host);
        }
    }

    /// A door is found by opening, whatever opens it.
    fn poll(&self, tick: &mut Tick, host: Host) {
        if !host.entity.is_zone && tick.state.motion_of(host.id).opening {
            find(self, tick, host);
        }
    }
}
