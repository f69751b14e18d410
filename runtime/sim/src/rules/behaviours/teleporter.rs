use glam::Vec3;
use ridgeline_formats::project::{Id, behaviours::Teleporter, story::TriggerEvent};

use super::{Host, Rules};
use crate::{
    event::Combatant,
    rules::{Tick, story::Footprint},
    world::World,
};

fn exit(teleporter: &Teleporter, host: Host) -> Vec3 {
    host.entity.object.point(teleporter.to)
}

fn send(teleporter: &Teleporter, tick: &mut Tick, host: Host, who: Combatant) {
    if who == Combatant::Player || teleporter.enemies {
        let to = exit(teleporter, host);
        tick.teleport(who, to, Some(host.entity.object.rotation.y + teleporter.facing));
        host.play(tick, &teleporter.sound);
        tick.play_sound(&teleporter.sound, Some(to));
        host.activate(tick, None);
    }
}

impl Rules for Teleporter {
    fn footprint(&self, _: &World, host: Host, footprint: &mut Footprint) {
        footprint.events.push(TriggerEvent::Entered(host.id));
        footprint.move_player(Some(exit(self, host)));
    }

    fn on_event(&self, tick: &mut Tick, host: Host, event: &TriggerEvent) {
        if *event == TriggerEvent::Entered(host.id) {
            send(self, tick, host, Combatant::Player);
        }
    }

    fn on_turn_on(&self, tick: &mut Tick, host: Host) {
        host.occupants(tick.state).into_iter().for_each(|who| send(self, tick, host, who));
    }

    fn on_character_entered(&self, tick: &mut Tick, host: Host, character: Id) {
        send(self, tick, host, Combatant::Character(character));
    }
}
