//! Its timer runs from each time that it hurts the player until it may again.

use ridgeline_formats::project::{Id, behaviours::Hurt, definitions::DamageKind, story::TriggerEvent};

use super::{Host, Rules, TimerKind};
use crate::{
    event::Combatant,
    rules::{
        Tick,
        damage::Damage,
        story::{Fact, Footprint},
        triggers::timer_ticks,
    },
    state::State,
    world::World,
};

const INTERVAL: f32 = 0.5;

fn hurt(settings: &Hurt, tick: &mut Tick, who: Combatant) {
    let kind = if settings.fire { DamageKind::Fire } else { DamageKind::Other };
    let place = tick.body_mut(who).map(|body| body.feet).filter(|_| who != Combatant::Player);
    tick.play_sound(&settings.sound, place);
    tick.damage_body(who, Damage { kind, ..Damage::new(settings.damage * INTERVAL) });
}

impl Rules for Hurt {
    fn footprint(&self, _: &World, host: Host, footprint: &mut Footprint) {
        // One that moves is dodged as an enemy is, and not planned round.
        if host.entity.object.motion().is_none() {
            footprint.events.extend([TriggerEvent::Entered(host.id), TriggerEvent::Left(host.id)]);
            footprint.writes.push(Fact::Health);
        }
    }

    fn timer_kind(&self, _: &State, _: Host) -> TimerKind {
        TimerKind::Interval
    }

    fn poll(&self, tick: &mut Tick, host: Host) {
        if tick.state.story.inside.contains(&host.id) && host.status(tick.state).due.is_none() {
            host.start_timer(tick, INTERVAL);
            host.activate(tick, None);
            hurt(self, tick, Combatant::Player);
        }
    }

    fn on_character_entered(&self, tick: &mut Tick, _: Host, character: Id) {
        if self.enemies {
            hurt(self, tick, Combatant::Character(character));
        }
    }

    fn step(&self, tick: &mut Tick, host: Host) {
        if self.enemies && tick.world_tick().is_multiple_of(timer_ticks(INTERVAL)) {
            let characters = host.occupants(tick.state).into_iter().filter(|&who| who != Combatant::Player);
            characters.for_each(|who| hurt(self, tick, who));
        }
    }
}
