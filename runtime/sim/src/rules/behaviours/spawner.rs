//! Its stage is 0 until it starts, and then one more than the enemies that it has sent.

use glam::Vec3;
use ridgeline_formats::project::{
    behaviours::{Spawner, Wave},
    story::TriggerEvent,
};

use super::{Host, Rules};
use crate::{
    TICK,
    rules::{
        Tick,
        story::{Fact, Footprint},
    },
    world::World,
};

/// The wave of the next enemy, and whether that is its first. None after the last.
fn next_wave(spawner: &Spawner, stage: u64) -> Option<(&Wave, bool)> {
    let mut left = stage.checked_sub(1)?;
    for wave in &spawner.waves {
        match left.checked_sub(wave.count.into()) {
            Some(later) => left = later,
            None => return Some((wave, left == 0)),
        }
    }
    None
}

fn start(tick: &mut Tick, host: Host) {
    if host.status(tick.state).stage == 0 {
        host.edit(tick, |status| status.stage = 1);
        host.start_timer(tick, TICK);
    }
}

impl Rules for Spawner {
    fn footprint(&self, world: &World, host: Host, footprint: &mut Footprint) {
        footprint.events.extend(host.is_zone_object().then_some(TriggerEvent::Entered(host.id)));
        footprint.reads.push(Fact::Arms);
        footprint.activate(world, self.activates.as_ref());
    }

    fn on_event(&self, tick: &mut Tick, host: Host, event: &TriggerEvent) {
        if *event == TriggerEvent::Entered(host.id) {
            start(tick, host);
        }
    }

    fn on_turn_on(&self, tick: &mut Tick, host: Host) {
        start(tick, host);
    }

    fn on_timer(&self, tick: &mut Tick, host: Host) {
        let stage = host.status(tick.state).stage;
        let Some((wave, _)) = next_wave(self, stage).filter(|_| tick.state.is_in_play(host.id)) else { return };
        let offset = self.points.get((stage as usize - 1) % self.points.len().max(1)).copied().unwrap_or(Vec3::ZERO);
        let place = host.entity.object.point(offset);
        if let Some(id) = tick.summon(&wave.enemy, place, host.id) {
            tick.alert(id);
            tick.play_sound(&self.sound, Some(place));
        }
        host.edit(tick, |status| status.stage += 1);
    }

    fn poll(&self, tick: &mut Tick, host: Host) {
        let status = host.status(tick.state);
        if status.stage == 0 && !host.is_zone_object() {
            return start(tick, host);
        } else if status.stage == 0 || status.done || status.due.is_some() {
            return;
        }
        match next_wave(self, status.stage) {
            Some((_, false)) => host.start_timer(tick, self.interval),
            _ if tick.state.summoned_by(host.id).next().is_some() => {}
            Some((_, true)) => host.start_timer(tick, self.pause),
            None => {
                host.activate(tick, self.activates.as_ref());
                let goes_on = self.endless && !self.waves.is_empty();
                host.edit(tick, |status| (status.stage, status.done) = (1, !goes_on));
            }
        }
    }
}
