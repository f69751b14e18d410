use ridgeline_formats::project::{behaviours::Score, story::TriggerEvent};

use super::{Host, Rules};
use crate::{
    rules::{
        Tick,
        story::{Fact, Footprint},
    },
    world::World,
};

/// The variable that holds it.
pub(crate) const SCORE: &str = "score";

impl Rules for Score {
    fn footprint(&self, _: &World, host: Host, footprint: &mut Footprint) {
        footprint.events.push(host.entity.finding_event(host.id));
        footprint.writes.push(Fact::Variable(SCORE.into()));
        footprint.writes.extend(host.entity.is_collected().then_some(Fact::Object(host.id)));
    }

    fn on_event(&self, tick: &mut Tick, host: Host, event: &TriggerEvent) {
        if *event != host.entity.finding_event(host.id) || host.status(tick.state).done {
            return;
        }
        host.edit(tick, |status| status.done = true);
        // It lasts the whole game, unless the designer says otherwise.
        if !tick.definitions.variables.contains_key(SCORE) {
            tick.state.inventory.variables.entry(SCORE.into()).or_default();
        }
        tick.set_variable(SCORE, tick.state.story.variable(SCORE).saturating_add(self.points));
        tick.play_sound(&self.sound, None);
        host.activate(tick, None);
        if host.entity.is_collected() {
            tick.despawn(host.id);
        }
    }
}
