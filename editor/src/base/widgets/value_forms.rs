//! Forms for the values that triggers, props and the game's definitions have in common.

use ridgeline_formats::{
    assets::Assets,
    project::{
        definitions::{Explosion, Items, Music},
        story::DialogueLine,
    },
};
use ridgeline_runtime::SoundPreview;

use crate::base::prelude::*;

/// Holds what their menus choose from.
#[derive(Clone, Copy)]
pub(crate) struct ValueForms<'a> {
    pub library: &'a Library,
    pub definitions: &'a Definitions,
    pub assets: &'a Arc<Assets>,
}

impl<'a> ValueForms<'a> {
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
                let sound_preview = Arc::new(SoundPreview::new(self.assets.clone(), path.clone()));
                ui.data_mut(|data| data.insert_temp(egui::Id::NULL, sound_preview));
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
        form::switch(ui, "Explodes", explosion, || Explosion { sound, ..Explosion::default() });
        if let Some(explosion) = explosion {
            self.explosion(ui, explosion);
        }
    }

    /// All of a line but its text.
    pub(crate) fn line_details(&self, ui: &mut Ui, line: &mut DialogueLine) {
        let DialogueLine { speaker, text: _, voice, seconds } = line;
        form::text(ui, "Speaker", speaker);
        self.sound(ui, "Voice", voice);
        form::optional_number(ui, "Fixed time", seconds, 3.0, ranges::DURATION, " s")
            .on_hover_text("Otherwise it shows for long enough to read");
    }

    /// Pickups that are left on the ground.
    pub(crate) fn drops(&self, ui: &mut Ui, drops: &mut Vec<String>) {
        form::row(ui, "Drops", |ui| {
            let chips = |ui: &mut Ui| {
                drops.retain(|name| !ui.button(format!("{name} {}", icon::X)).on_hover_text("Remove").clicked());
                let (add, rows) =
                    (ui.button(icon::PLUS), self.definitions.pickups.keys().map(|it| MenuRow::new(it, it)));
                search::popup(&add).show(|ui| drops.extend(search::list(ui, rows.collect()).cloned()));
                add
            };
            ui.horizontal_wrapped(chips).inner
        });
    }

    /// A row for each item that it holds, and a menu of those that it doesn't.
    pub(crate) fn items(&self, ui: &mut Ui, Items { health, armour, weapons, ammunition, keys }: &mut Items) {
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
                name_buttons(ui, lacking)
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
pub(crate) fn stop_sound_preview_on_input(context: &Context) {
    if context.input(|input| input.pointer.any_pressed() || !input.keys_down.is_empty()) {
        context.data_mut(|data| data.remove::<Arc<SoundPreview>>(egui::Id::NULL));
    }
}

fn name_buttons<'a>(ui: &mut Ui, names: impl IntoIterator<Item = &'a String>) -> Option<String> {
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
