//! Questions, keypads and notes. While one is open, the weapon keys choose in it, so it needs no controls of its own.

use ridgeline_formats::project::{behaviours::BehaviourKind, ranges::MAX_ANSWERS, story::TriggerEvent};

use super::Tick;
use crate::{
    command::{Command, WeaponSwitch},
    event::Event,
    state::{Menu, MenuKind, State},
    world::World,
};

/// Metres that the player may walk before one that can be left closes.
const MAX_DISTANCE: f32 = 1.5;
const MAX_WAITING: usize = 16;

impl State {
    /// The number keys that the open menu takes, in the order that they are shown.
    pub(crate) fn choices(&self, world: &World) -> Vec<u8> {
        match self.story.menus.first().map(|menu| &menu.kind) {
            Some(&MenuKind::Question(source, _)) => {
                let count = self.story.question(world, source).map_or(0, |it| it.answers.len().min(MAX_ANSWERS));
                (1..=count as u8).collect()
            }
            Some(MenuKind::Keypad(_)) => (1..=9).chain([0]).collect(),
            Some(MenuKind::Note(_)) | None => Vec::new(),
        }
    }
}

impl Tick<'_> {
    /// One that can be left replaces any other such. Any other waits its turn.
    pub(super) fn open_menu(&mut self, kind: MenuKind, can_close: bool) {
        let menu = Menu { kind, highlighted: 1, anchor: can_close.then_some(self.state.player.body.feet) };
        let menus = &mut self.state.story.menus;
        menus.retain(|open| open.anchor.is_none());
        if menus.len() < MAX_WAITING {
            menus.insert(if can_close { 0 } else { menus.len() }, menu);
        }
    }

    /// Returns the command without what the menu has taken of it.
    pub(super) fn update_menu(&mut self, command: Command) -> Command {
        let Some(Menu { highlighted, anchor, .. }) = self.state.story.menus.first().cloned() else { return command };
        let (choices, player) = (self.state.choices(self.world), &self.state.player);
        let (confirms, cancels) = (command.interact && !player.held.interact, command.reload && !player.held.reload);
        let place = choices.iter().position(|&choice| choice == highlighted).unwrap_or(0);
        let is_left = anchor.is_some_and(|anchor| cancels || anchor.distance(player.body.feet) > MAX_DISTANCE);
        match command.switch {
            _ if is_left || (choices.is_empty() && (confirms || anchor.is_none())) => self.choose(None),
            Some(WeaponSwitch::Slot(number)) if choices.contains(&number) => self.choose(Some(number)),
            _ if confirms => self.choose(choices.get(place).copied()),
            Some(step @ (WeaponSwitch::Next | WeaponSwitch::Previous)) if !choices.is_empty() => {
                let forwards = if step == WeaponSwitch::Next { 1 } else { choices.len() - 1 };
                self.state.story.menus[0].highlighted = choices[(place + forwards) % choices.len()];
            }
            Some(_) | None => {}
        }
        Command { switch: None, interact: false, reload: command.reload && anchor.is_none(), ..command }
    }

    /// None closes the open menu.
    pub(super) fn choose(&mut self, choice: Option<u8>) {
        if self.state.story.menus.is_empty() {
            return;
        }
        let menu = self.state.story.menus.remove(0);
        let Some(number) = choice else {
            if let MenuKind::Keypad(id) = menu.kind {
                self.state.behaviours.entry((id, BehaviourKind::Keypad)).and_modify(|it| (it.stage, it.typed) = (0, 1));
            }
            return;
        };
        self.events.push(Event::Triggered { trigger: menu.kind.rule() });
        match &menu.kind {
            MenuKind::Question(_, Some((owner, file))) => self.answer_script(owner, file, number),
            &MenuKind::Question(source, None) => {
                let Some(variable) = self.state.story.question(self.world, source).map(|it| it.variable.clone()) else {
                    return;
                };
                self.set_variable(&variable, number.into());
                self.state.story.raise(TriggerEvent::Answered(variable, number.into()));
            }
            &MenuKind::Keypad(id) if self.type_digit(id, number) => {
                self.state.story.menus.insert(0, Menu { highlighted: number, ..menu });
            }
            MenuKind::Keypad(_) | MenuKind::Note(_) => {}
        }
    }
}
