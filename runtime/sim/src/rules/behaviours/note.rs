use ridgeline_formats::project::{Id, behaviours::Note, story::TriggerEvent};

use super::{Host, Rules};
use crate::{
    rules::{Tick, story::Footprint},
    state::{MenuKind, State},
    view::UseAction,
    world::World,
};

impl Rules for Note {
    fn footprint(&self, _: &World, host: Host, footprint: &mut Footprint) {
        footprint.events.push(TriggerEvent::Used(host.id));
    }

    fn offer<'a>(&'a self, _: &State, host: Host, offer: &mut dyn FnMut(Id, UseAction<'a>)) {
        offer(host.id, UseAction::Read);
    }

    fn on_event(&self, tick: &mut Tick, host: Host, event: &TriggerEvent) {
        if *event == TriggerEvent::Used(host.id) {
            host.activate(tick, None);
            if tick.has_bodies {
                tick.open_menu(MenuKind::Note(host.id), true);
            }
        }
    }
}
