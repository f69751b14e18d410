use ridgeline_formats::project::{Id, behaviours::JumpPad, story::TriggerEvent};

use super::{Host, Rules};
use crate::{
    event::Combatant,
    maths::throw_velocity,
    rules::{Tick, story::Footprint},
    world::World,
};

fn throw(pad: &JumpPad, tick: &mut Tick, host: Host, who: Combatant) {
    let (to, gravity) = (host.entity.object.point(pad.to), tick.definitions.player.gravity);
    let Some(body) = tick.body_mut(who).filter(|_| who == Combatant::Player || pad.enemies) else { return };
    body.velocity = glam::Vec3::ZERO;
    let velocity = throw_velocity(body.feet, to, pad.height, gravity);
    tick.state.player.is_thrown |= who == Combatant::Player;
    tick.push(who, velocity);
    host.play(tick, &pad.sound);
    host.activate(tick, None);
}

impl Rules for JumpPad {
    fn footprint(&self, world: &World, host: Host, footprint: &mut Footprint) {
        footprint.events.push(TriggerEvent::Entered(host.id));
        let (from, to) = (host.entity.standing_point(), host.entity.object.point(self.to));
        let velocity = throw_velocity(from, to, self.height, world.definitions().player.gravity);
        footprint.move_player(world.landing_after(from, velocity));
    }

    fn on_event(&self, tick: &mut Tick, host: Host, event: &TriggerEvent) {
        if *event == TriggerEvent::Entered(host.id) {
            throw(self, tick, host, Combatant::Player);
        }
    }

    fn on_turn_on(&self, tick: &mut Tick, host: Host) {
        host.occupants(tick.state).into_iter().for_each(|who| throw(self, tick, host, who));
    }

    fn on_character_entered(&self, tick: &mut Tick, host: Host, character: Id) {
        throw(self, tick, host, Combatant::Character(character));
    }
}
