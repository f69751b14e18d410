//! Its stage is twice the digits typed, and one more once any is wrong.

use ridgeline_formats::project::{
    Id,
    behaviours::{Behaviour, BehaviourKind, Keypad},
    ranges::MAX_CODE_DIGITS,
    story::TriggerEvent,
};

use super::{Host, Rules};
use crate::{
    rules::{Tick, story::Footprint},
    state::{MenuKind, State},
    view::UseAction,
    world::World,
};

pub(crate) fn digits_of(keypad: &Keypad) -> Vec<u8> {
    keypad.code.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').take(MAX_CODE_DIGITS).collect()
}

fn unlock(keypad: &Keypad, tick: &mut Tick, host: Host) {
    host.edit(tick, |status| (status.stage, status.done) = (0, true));
    host.play(tick, &keypad.sound);
    host.activate(tick, Some(&host.target_or_itself(&keypad.activates)));
}

impl Rules for Keypad {
    fn footprint(&self, world: &World, host: Host, footprint: &mut Footprint) {
        footprint.events.push(TriggerEvent::Used(host.id));
        footprint.activate(world, Some(&host.target_or_itself(&self.activates)));
    }

    fn offer<'a>(&'a self, state: &State, host: Host, offer: &mut dyn FnMut(Id, UseAction<'a>)) {
        if !host.status(state).done {
            offer(host.id, UseAction::Trigger(""));
        }
    }

    fn on_event(&self, tick: &mut Tick, host: Host, event: &TriggerEvent) {
        if *event != TriggerEvent::Used(host.id) || host.status(tick.state).done {
            return;
        } else if digits_of(self).is_empty() {
            return unlock(self, tick, host);
        }
        host.edit(tick, |status| (status.stage, status.typed) = (0, 1));
        tick.open_menu(MenuKind::Keypad(host.id), true);
    }
}

impl Tick<'_> {
    /// Returns whether the keypad stays open.
    pub(in crate::rules) fn type_digit(&mut self, id: Id, digit: u8) -> bool {
        let Some((host, Behaviour::Keypad(keypad))) = Host::find(self.world, (id, BehaviourKind::Keypad)) else {
            return false;
        };
        let (code, status) = (digits_of(keypad), host.status(self.state));
        let place = (status.stage / 2).min(code.len() as u64);
        let is_wrong = status.stage % 2 == 1 || code.get(place as usize) != Some(&digit);
        if place + 1 < code.len() as u64 {
            let typed = status.typed.wrapping_mul(10).wrapping_add(digit.into());
            host.edit(self, |status| (status.stage, status.typed) = ((place + 1) * 2 + u64::from(is_wrong), typed));
            host.play(self, &self.definitions.sounds.switch);
        } else if is_wrong {
            host.edit(self, |status| (status.stage, status.typed) = (0, 1));
            host.play(self, &self.definitions.sounds.locked);
        } else {
            unlock(keypad, self, host);
            return false;
        }
        true
    }
}
