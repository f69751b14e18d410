//! Its seconds are those since it last fired.

use ridgeline_formats::project::behaviours::{BehaviourKind, Trap};

use super::{Host, Rules};
use crate::{TICK, event::Combatant, rules::Tick, scratch::ShotRequest, world::ShotId};

impl Rules for Trap {
    fn on_turn_on(&self, tick: &mut Tick, host: Host) {
        host.edit(tick, |status| status.seconds = self.interval);
    }

    fn step(&self, tick: &mut Tick, host: Host) {
        let seconds = host.status(tick.state).seconds + TICK;
        host.edit(tick, |status| status.seconds = if seconds >= self.interval { 0.0 } else { seconds });
        if seconds >= self.interval {
            let (muzzle, facing) = host.mount(tick.state, self.muzzle, 0.0);
            let source = ShotId::of_behaviour(host.id, BehaviourKind::Trap);
            tick.fire_shot(ShotRequest::new(source, Combatant::Object(host.id), muzzle, facing));
            host.play(tick, &self.sound);
        }
    }
}
