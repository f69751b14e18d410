//! Its seconds are those for which it has seen the player, and run down again. Its stage is 1 from the alarm until then.

use ridgeline_formats::project::{behaviours::Camera, story::TriggerEvent};

use super::{Host, Rules};
use crate::{
    TICK,
    maths::{angle_delta, move_towards, yaw_of},
    rules::{Tick, story::Footprint},
    world::World,
};

/// Degrees a second.
const TURN_SPEED: f32 = 45.0;
/// Seconds from one end of its sweep to the other and back.
const PERIOD: f32 = 9.0;

impl Rules for Camera {
    fn footprint(&self, world: &World, host: Host, footprint: &mut Footprint) {
        footprint.events.push(TriggerEvent::Seen(host.id));
        footprint.activate(world, self.activates.as_ref());
    }

    fn step(&self, tick: &mut Tick, host: Host) {
        let before = host.status(tick.state);
        let (lens, facing) = host.mount(tick.state, self.lens, before.turn);
        let (chest, ignored) = (tick.state.player_cylinder(tick.world).point_at(0.65), [host.id]);
        let error = angle_delta(yaw_of(facing), yaw_of(chest - lens));
        let sees = tick.state.is_playing()
            && chest.distance(lens) <= self.range
            && error.abs() <= self.angle * 0.5
            && tick.state.scene(tick.world).ignoring(&ignored).is_clear(lens, chest);

        let (half, phase) = (self.sweep * 0.5, tick.world_tick() as f32 * TICK / PERIOD * std::f32::consts::TAU);
        let wanted = if sees { (before.turn + error).clamp(-half, half) } else { half * libm::sinf(phase) };
        let seconds = (before.seconds + if sees { TICK } else { -TICK }).clamp(0.0, self.seconds + TICK);
        let raises_alarm = seconds > self.seconds && before.stage == 0;
        host.edit(tick, |status| {
            let speed = TURN_SPEED.max(half * std::f32::consts::TAU / PERIOD);
            (status.turn_before, status.turn) = (status.turn, move_towards(status.turn, wanted, speed * TICK));
            (status.seconds, status.stage) = (seconds, u64::from(raises_alarm || (status.stage == 1 && seconds > 0.0)));
        });
        if sees && before.seconds == 0.0 {
            tick.raise_if_heard(TriggerEvent::Seen(host.id));
        }
        if raises_alarm {
            host.play(tick, &self.sound);
            host.activate(tick, self.activates.as_ref());
            let near =
                tick.scratch.characters.proxies.iter().filter(|it| it.cylinder.feet.distance(lens) <= self.alert_range);
            Vec::from_iter(near.filter(|it| it.side.is_hostile()).map(|it| it.id))
                .into_iter()
                .for_each(|id| tick.alert(id));
        }
    }
}
