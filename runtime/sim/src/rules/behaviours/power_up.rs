//! Its stage is 1 from when it is taken until it returns.

use ridgeline_formats::project::{
    Id,
    behaviours::{Behaviour, BehaviourKind, PowerUp, PowerUpEffect},
    definitions::Items,
    story::TriggerEvent,
};

use super::{Host, Rules};
use crate::{
    TICK,
    event::Event,
    rules::{
        Tick,
        story::{Fact, Footprint},
    },
    state::{InventoryRules, State},
    world::World,
};

impl Rules for PowerUp {
    fn footprint(&self, _: &World, host: Host, footprint: &mut Footprint) {
        use PowerUpEffect::{Jump, Protection, Regeneration, Speed};
        footprint.events.push(host.entity.finding_event(host.id));
        let comes_and_goes = host.entity.is_collected() || self.returns_after.is_some();
        footprint.writes.extend(comes_and_goes.then_some(Fact::Object(host.id)));
        if matches!(self.effect, Speed | Jump | Protection | Regeneration) {
            footprint.extends_reach = true;
        }
    }

    fn on_event(&self, tick: &mut Tick, host: Host, event: &TriggerEvent) {
        if *event != host.entity.finding_event(host.id) || host.status(tick.state).stage == 1 {
            return;
        }
        host.edit(tick, |status| (status.stage, status.done) = (1, self.returns_after.is_none()));
        self.returns_after.into_iter().for_each(|seconds| host.start_timer(tick, seconds));
        if tick.has_bodies {
            tick.state.power_ups.insert(host.id, self.seconds);
        }
        tick.events.push(Event::PickedUp { title: self.title.as_str().into() });
        tick.play_sound(&self.sound, None);
        host.activate(tick, None);
        if host.entity.is_collected() {
            tick.despawn(host.id);
        }
    }

    fn on_timer(&self, tick: &mut Tick, host: Host) {
        host.edit(tick, |status| status.stage = 0);
        tick.spawn(host.id);
    }
}

impl State {
    /// Each that is at work, with the seconds that are left of it.
    pub(crate) fn active_power_ups<'a>(&'a self, world: &'a World) -> impl Iterator<Item = (&'a PowerUp, f32)> {
        let settings = |id: Id| match world.object(id)?.behaviour(BehaviourKind::PowerUp)? {
            Behaviour::PowerUp(settings) => Some(settings),
            _ => None,
        };
        self.power_ups.iter().filter_map(move |(&id, &seconds)| Some((settings(id)?, seconds)))
    }

    /// The strength of the strongest of one kind.
    pub(crate) fn power_up(&self, world: &World, effect: PowerUpEffect) -> Option<f32> {
        self.active_power_ups(world).filter(|it| it.0.effect == effect).map(|it| it.0.strength).reduce(f32::max)
    }
}

impl Tick<'_> {
    pub(in crate::rules) fn update_power_ups(&mut self) {
        let healing = self.state.power_up(self.world, PowerUpEffect::Regeneration).filter(|_| self.state.is_alive());
        if let Some(rate) = healing {
            self.state.inventory.give(&Items { health: rate * TICK, ..Items::default() }, self.definitions);
        }
        self.state.power_ups.retain(|_, seconds| {
            *seconds -= TICK;
            *seconds > 0.0
        });
    }
}
