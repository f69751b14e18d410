//! Forms for the values that triggers, props and the game's definitions have in common.

use std::{collections::BTreeSet, sync::Arc};

use eframe::egui::{Align, Button, Context, Id, Layout, Response, TextEdit, Ui};
use ridgeline_editor_core::Session;
use ridgeline_formats::{
    AssetPath,
    assets::Assets,
    project::{
        Definitions,
        definitions::{Explosion, Items, Music},
        ranges,
        story::{Action, Actions, DialogueLine},
    },
};
use ridgeline_runtime::SoundPreview;

use crate::{form, library::Library, theme::icon};

/// What a form's menus can offer.
#[derive(Clone, Copy)]
pub(crate) struct Stock<'a> {
    pub library: &'a Library,
    pub definitions: &'a Definitions,
    pub assets: &'a Arc<Assets>,
}

impl<'a> Stock<'a> {
    pub(crate) fn new(session: &'a Session, library: &'a Library) -> Self {
        Self { library, definitions: &session.document.project().definitions, assets: session.assets() }
    }

    /// A menu of sounds, and a button that plays the one chosen.
    pub(crate) fn sound(&self, ui: &mut Ui, label: &str, value: &mut Option<AssetPath>) -> Response {
        let row = |ui: &mut Ui| {
            let width = ui.available_width() - 32.0;
            let menu =
                ui.allocate_ui([width, 21.0].into(), |ui| form::optional_asset(ui, label, value, &self.library.sounds));
            if let Some(path) = value
                && icon_button(ui, icon::SPEAKER_HIGH, "Listen, until the next click").clicked()
            {
                let audition = Arc::new(SoundPreview::new(self.assets.clone(), path.clone()));
                ui.data_mut(|data| data.insert_temp(Id::NULL, audition));
            }
            menu.inner
        };
        ui.horizontal(row).inner
    }

    pub(crate) fn required_sound(&self, ui: &mut Ui, label: &str, value: &mut AssetPath) {
        let mut chosen = Some(value.clone()).filter(|path| !path.is_empty());
        self.sound(ui, label, &mut chosen);
        *value = chosen.unwrap_or_default();
    }

    pub(crate) fn music(&self, ui: &mut Ui, Music { calm, combat, ambience }: &mut Music) {
        self.sound(ui, "Calm music", calm);
        self.sound(ui, "Combat music", combat).on_hover_text("Fades in while enemies are fighting the player");
        self.sound(ui, "Ambience", ambience).on_hover_text("Loops beneath the music, such as wind");
    }

    pub(crate) fn explosion(&self, ui: &mut Ui, Explosion { damage, radius, push, sound }: &mut Explosion) {
        ui.push_id("explosion", |ui| {
            form::number(ui, "Blast damage", damage, ranges::POINTS, "")
                .on_hover_text("At the centre. It falls to nothing at the radius, and stops at cover.");
            form::number(ui, "Blast radius", radius, ranges::BLAST_RADIUS, " m");
            form::number(ui, "Blast push", push, ranges::PUSH, " m/s").on_hover_text("Given to a body of 80 kg");
            self.sound(ui, "Blast sound", sound);
        });
    }

    pub(crate) fn optional_explosion(&self, ui: &mut Ui, explosion: &mut Option<Explosion>) {
        let sound = self.library.sounds.iter().find(|path| path.stem() == "explosion").cloned();
        switch(ui, "Explodes", explosion, || Explosion { sound, ..Explosion::default() });
        explosion.iter_mut().for_each(|explosion| self.explosion(ui, explosion));
    }

    /// All of a line but its text.
    pub(crate) fn delivery_of(
        &self,
        ui: &mut Ui,
        DialogueLine { speaker, text: _, voice, seconds }: &mut DialogueLine,
    ) {
        form::text(ui, "Speaker", speaker);
        self.sound(ui, "Voice", voice);
        optional_number(ui, "Fixed time", seconds, 3.0, ranges::DURATION, " s")
            .on_hover_text("Otherwise it shows for long enough to read");
    }

    /// Pickups that are left on the ground.
    pub(crate) fn drops(&self, ui: &mut Ui, drops: &mut Vec<String>) {
        form::row(ui, "Drops", |ui| {
            let chips = |ui: &mut Ui| {
                drops.retain(|name| !ui.button(format!("{name} {}", icon::X)).on_hover_text("Remove").clicked());
                ui.menu_button(icon::PLUS, |ui| drops.extend(offer(ui, self.definitions.pickups.keys()))).response
            };
            ui.horizontal_wrapped(chips).inner
        });
    }

    /// A row for each thing that `goods` holds, and a menu of those that it doesn't.
    pub(crate) fn goods(&self, ui: &mut Ui, Items { health, armour, weapons, ammunition, keys }: &mut Items) {
        for (name, points) in [("Health", &mut *health), ("Armour", &mut *armour)] {
            let amount = |ui: &mut Ui, points| _ = ui.add(form::drag(points, ranges::HEALTH, "").max_decimals(0));
            if *points != 0.0 && !removable(ui, icon::HEART, name, |ui| amount(ui, &mut *points)) {
                *points = 0.0;
            }
        }
        weapons.retain(|name| removable(ui, icon::CROSSHAIR, name, |_| {}));
        ammunition.retain(|name, count| {
            removable(ui, icon::STACK, name, |ui| _ = ui.add(form::drag(count, 1..=99_999, "").speed(0.5)))
        });
        keys.retain(|name| removable(ui, icon::KEY, name, |_| {}));

        ui.menu_button(format!("{}  Add an item", icon::PLUS), |ui| {
            for (name, points) in [("Health", health), ("Armour", armour)] {
                if *points == 0.0 && ui.button(name).clicked() {
                    *points = 25.0;
                }
            }
            let Definitions { weapons: all_weapons, ammunition: all_ammunition, keys: all_keys, .. } = self.definitions;
            let mut under = |heading: &str, all: Vec<&String>, held: BTreeSet<&String>| {
                let lacking: Vec<&String> = all.into_iter().filter(|name| !held.contains(name)).collect();
                lacking.first().map(|_| ui.weak(heading))?;
                offer(ui, lacking)
            };
            let weapon = under("Weapons", all_weapons.keys().collect(), weapons.iter().collect());
            let rounds = under("Ammunition", all_ammunition.keys().collect(), ammunition.keys().collect());
            let key = under("Keys", all_keys.keys().collect(), keys.iter().collect());
            weapons.extend(weapon);
            ammunition.extend(rounds.map(|name| (name.clone(), all_ammunition[&name].most.div_ceil(4))));
            keys.extend(key);
        });
    }
}

/// Ends the sound that is being listened to, at the next click or key.
pub(crate) fn tend_audition(context: &Context) {
    if context.input(|input| input.pointer.any_pressed() || !input.keys_down.is_empty()) {
        context.data_mut(|data| data.remove::<Arc<SoundPreview>>(Id::NULL));
    }
}

fn offer<'a>(ui: &mut Ui, names: impl IntoIterator<Item = &'a String>) -> Option<String> {
    names.into_iter().fold(None, |chosen, name| ui.button(name).clicked().then(|| name.clone()).or(chosen))
}

/// False once its button has been clicked.
fn removable(ui: &mut Ui, symbol: &str, name: &str, amount: impl FnOnce(&mut Ui)) -> bool {
    let row = |ui: &mut Ui| {
        let removed = icon_button(ui, icon::X, &format!("Remove {name}")).clicked();
        ui.label(format!("{symbol} {name}"));
        amount(ui);
        !removed
    };
    ui.push_id((symbol, name), |ui| ui.horizontal(row).inner).inner
}

/// A bare icon, which `name` explains to the eye and to screen readers.
pub(crate) fn icon_button(ui: &mut Ui, symbol: &str, name: &str) -> Response {
    let response = ui.add(Button::new(symbol).frame_when_inactive(false)).on_hover_text(name);
    response.widget_info(|| eframe::egui::WidgetInfo::labeled(eframe::egui::WidgetType::Button, ui.is_enabled(), name));
    response
}

/// Puts `contents` at the right end of a row, the first rightmost.
pub(crate) fn at_right<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// A tick box that gives or takes away a value which has rows of its own.
pub(crate) fn switch<T>(ui: &mut Ui, label: &str, value: &mut Option<T>, initial: impl FnOnce() -> T) -> Response {
    let response = form::toggle(ui, label, &mut value.is_some());
    if response.changed() {
        *value = value.is_none().then(initial);
    }
    response
}

pub(crate) fn optional_number<N: eframe::egui::emath::Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<N>,
    initial: N,
    range: std::ops::RangeInclusive<N>,
    unit: &str,
) -> Response {
    form::optional(ui, label, value, initial, |ui, number| ui.add(form::drag(number, range, unit).max_decimals(2)))
}

/// Text that wraps and grows.
pub(crate) fn paragraph<'a>(text: &'a mut String, hint: &str, rows: usize) -> TextEdit<'a> {
    TextEdit::multiline(text).hint_text(hint.to_owned()).desired_rows(rows).desired_width(f32::INFINITY)
}

#[derive(Clone, Copy)]
pub(crate) enum Shuffle {
    Up,
    Down,
    Copy,
    Remove,
}

impl Shuffle {
    /// The menu of one item in a list of `count`.
    pub(crate) fn menu(ui: &mut Ui, index: usize, count: usize) -> Option<(usize, Self)> {
        let options = [
            (Self::Up, icon::ARROW_UP, "Move up", index > 0),
            (Self::Down, icon::ARROW_DOWN, "Move down", index + 1 < count),
            (Self::Copy, icon::COPY, "Repeat it", true),
            (Self::Remove, icon::TRASH, "Remove", true),
        ];
        let mut chosen = None;
        eframe::egui::Popup::menu(&icon_button(ui, icon::DOTS_THREE_VERTICAL, "Move, repeat or remove")).show(|ui| {
            for (shuffle, symbol, name, is_possible) in options {
                if ui.add_enabled(is_possible, Button::new(format!("{symbol}  {name}"))).clicked() {
                    chosen = Some((index, shuffle));
                }
            }
        });
        chosen
    }

    pub(crate) fn apply(chosen: Option<(usize, Self)>, items: &mut impl List) {
        match chosen {
            Some((index, Self::Up)) => items.swap(index - 1, index),
            Some((index, Self::Down)) => items.swap(index, index + 1),
            Some((index, Self::Copy)) => {
                let copy = items.items_mut()[index].clone();
                items.insert(index + 1, copy);
            }
            Some((index, Self::Remove)) => items.remove(index),
            None => {}
        }
    }
}

/// What a form can reorder. A trigger's actions are no plain `Vec`, since each takes its id along.
pub(crate) trait List {
    type Item: Clone;

    fn items_mut(&mut self) -> &mut [Self::Item];
    fn insert(&mut self, index: usize, item: Self::Item);
    fn remove(&mut self, index: usize);
    fn swap(&mut self, first: usize, second: usize);
}

impl<T: Clone> List for Vec<T> {
    type Item = T;

    fn items_mut(&mut self) -> &mut [T] {
        self
    }

    fn insert(&mut self, index: usize, item: T) {
        Vec::insert(self, index, item);
    }

    fn remove(&mut self, index: usize) {
        Vec::remove(self, index);
    }

    fn swap(&mut self, first: usize, second: usize) {
        self.as_mut_slice().swap(first, second);
    }
}

impl List for Actions {
    type Item = Action;

    fn items_mut(&mut self) -> &mut [Action] {
        self.iter_mut().into_slice()
    }

    fn insert(&mut self, index: usize, action: Action) {
        Actions::insert(self, index, action);
    }

    fn remove(&mut self, index: usize) {
        Actions::remove(self, index);
    }

    fn swap(&mut self, first: usize, second: usize) {
        Actions::swap(self, first, second);
    }
}
