//! The pages that list definitions by name: adding, copying, renaming and deleting, around each one's own form.

use std::collections::BTreeMap;

use eframe::egui::{Button, Image, RichText, ScrollArea, Sense, Ui};
use ridgeline_editor_core::game::{DefKind, definition_edits};
use ridgeline_formats::{
    AssetPath, Result,
    assets::import,
    model::Pose,
    project::{
        definitions::{AmmoConfig, KeyConfig, PickupConfig},
        object::{Enemy, ObjectKind, Pickup},
    },
};

use super::{body_preview::BodyPreview, enemy, frame, gun_preview::GunPreview, weapon};
use crate::{
    action::Action,
    desk::Desk,
    form,
    library::shelf,
    studio::{self, Angle},
    subforms::{Stock, at_right, icon_button},
    theme::{self, icon},
};

#[derive(Default)]
pub(super) struct Entries {
    chosen: BTreeMap<DefKind, String>,
    /// Why the last change to the entry that is named was not made.
    refusal: Option<(String, String)>,
    gun: GunPreview,
    body: BodyPreview,
}

impl Entries {
    pub(super) fn choose(&mut self, category: DefKind, name: String) {
        self.chosen.insert(category, name);
    }

    /// The first of them once the chosen one is gone.
    fn chosen(&self, desk: &Desk, category: DefKind) -> Option<String> {
        let names = category.names(&desk.session.document.project().definitions);
        self.chosen.get(&category).filter(|name| names.contains(name)).or(names.first()).cloned()
    }

    /// Chooses the entry that a change gives, or notes why it failed.
    fn take(&mut self, desk: &mut Desk, category: DefKind, result: Result<String>) {
        let shown = self.chosen(desk, category).unwrap_or_default();
        // Only a level that can't be read has a file to name.
        let words = |error: ridgeline_formats::Error| match error.file.contains('/') {
            true => error.to_string(),
            false => error.cause,
        };
        self.refusal = result.map(|name| self.choose(category, name)).err().map(|error| (shown, words(error)));
        desk.refresh();
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk, category: DefKind) {
        frame::list(ui, |ui| self.list(ui, desk, category));
        let Some(name) = self.chosen(desk, category) else {
            return frame::rest(ui, |ui| {
                frame::refusal(ui, self.refusal.as_ref().map(|it| &it.1));
                theme::notice(ui, RichText::new(format!("The game has no {} yet.", category.noun())).weak());
            });
        };
        frame::form(ui, |ui| {
            ui.horizontal(|ui| {
                frame::heading(ui, &definition_edits::title_for(&name));
                at_right(ui, |ui| place_button(ui, desk, category, &name));
            });
            frame::refusal(ui, self.refusal.as_ref().filter(|it| it.0 == name).map(|it| &it.1));
            if let Some(to) = frame::name_field(ui, &name) {
                let renamed = definition_edits::rename(&mut desk.session.document, category, &name, &to);
                self.take(desk, category, renamed.map(|()| to.trim().into()));
            }
            ui.push_id(&name, |ui| fields(ui, desk, category, &name));
        });
        frame::rest(ui, |ui| match category {
            DefKind::Weapon => self.gun.show(ui, desk, &name),
            DefKind::Enemy => self.body.show(ui, desk, &name),
            DefKind::Pickup => pickup_preview(ui, desk, &name),
            DefKind::Ammunition | DefKind::Key => icon_preview(ui, desk, category, &name),
        });
    }

    fn list(&mut self, ui: &mut Ui, desk: &mut Desk, category: DefKind) {
        let chosen = self.chosen(desk, category);
        ui.horizontal(|ui| {
            let add = format!("{}  Add", icon::PLUS);
            let model = match category {
                DefKind::Ammunition | DefKind::Key => ui.button(add).clicked().then_some(None),
                _ => ui.menu_button(add, |ui| model_menu(ui, desk)).inner.flatten().map(Some),
            };
            if let Some(model) = model {
                let added = definition_edits::add(&mut desk.session, category, model.as_ref());
                self.take(desk, category, added);
            }
            let Some(name) = &chosen else { return };
            at_right(ui, |ui| {
                if icon_button(ui, icon::TRASH, &format!("Delete {name}")).clicked() {
                    let deleted = definition_edits::delete(&mut desk.session.document, category, name);
                    self.take(desk, category, deleted.map(|()| String::new()));
                }
                if icon_button(ui, icon::COPY, &format!("Copy {name}")).clicked() {
                    let copy = definition_edits::copy(&mut desk.session.document, category, name);
                    self.take(desk, category, Ok(copy.unwrap_or_default()));
                }
            });
        });
        ui.separator();
        let definitions = &desk.session.document.project().definitions;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for name in category.names(definitions) {
                let slot = definitions.weapons.get(&name).filter(|_| category == DefKind::Weapon).map(|it| it.slot);
                let (title, aside) =
                    (definition_edits::title_for(&name), slot.map(|it| it.to_string()).unwrap_or_default());
                if frame::list_row(ui, chosen.as_ref() == Some(&name), &title, &aside).clicked() {
                    self.choose(category, name);
                    self.refusal = None;
                }
            }
        });
    }
}

/// Imported models come first.
fn model_menu(ui: &mut Ui, desk: &mut Desk) -> Option<AssetPath> {
    Action::Import.button(ui, &mut desk.actions);
    let (mut models, mut chosen) = (desk.library.models.clone(), None);
    models.sort_by_key(|path| shelf(path) != "models");
    ui.weak("From which model?");
    ScrollArea::vertical().max_height(380.0).min_scrolled_height(380.0).show(ui, |ui| {
        for path in models {
            if ui.add(Button::new(import::display_name(&path)).shortcut_text(shelf(&path))).clicked() {
                chosen = Some(path);
            }
        }
    });
    chosen
}

fn place_button(ui: &mut Ui, desk: &mut Desk, category: DefKind, name: &str) {
    let hint = match category {
        DefKind::Enemy | DefKind::Pickup => "Goes to the level with one in hand",
        _ => "Goes to the level with its pickup in hand, making one if there is none",
    };
    if !ui.add(theme::main_button(format!("{}  Place", icon::MAP_PIN))).on_hover_text(hint).clicked() {
        return;
    }
    let kind = match category {
        DefKind::Enemy => Some(ObjectKind::Enemy(Enemy { kind: name.into(), ..Enemy::default() })),
        DefKind::Pickup => Some(ObjectKind::Pickup(Pickup { kind: name.into() })),
        _ => definition_edits::pickup_for(&mut desk.session.document, category, name)
            .map(|kind| ObjectKind::Pickup(Pickup { kind })),
    };
    kind.into_iter().for_each(|kind| desk.choose(kind));
}

fn fields(ui: &mut Ui, desk: &mut Desk, category: DefKind, name: &str) {
    frame::edit_definitions(desk, &format!("Change {name}"), |stock, definitions| {
        let _shown: Option<()> = match category {
            DefKind::Weapon => definitions.weapons.get_mut(name).map(|kind| weapon::form(ui, stock, kind)),
            DefKind::Enemy => definitions.enemies.get_mut(name).map(|kind| enemy::form(ui, stock, kind)),
            DefKind::Pickup => definitions.pickups.get_mut(name).map(|kind| pickup(ui, stock, kind)),
            DefKind::Ammunition => definitions.ammunition.get_mut(name).map(|kind| ammunition(ui, stock, kind)),
            DefKind::Key => definitions.keys.get_mut(name).map(|kind| key(ui, stock, kind)),
        };
    });
}

fn pickup(ui: &mut Ui, stock: Stock, PickupConfig { title, model, gives, sound, spins }: &mut PickupConfig) {
    frame::title_field(ui, title);
    form::asset(ui, "Model", model, &stock.library.models);
    stock.sound(ui, "Sound", sound);
    form::toggle(ui, "Spins", spins).on_hover_text("Turns and bobs, to catch the eye");
    form::section(ui, "Gives", |ui| {
        stock.goods(ui, gives);
        frame::note(ui, "It stays on the ground while none of this would fit. One that gives nothing is always taken.");
    });
}

fn ammunition(ui: &mut Ui, stock: Stock, AmmoConfig { title, icon, most }: &mut AmmoConfig) {
    frame::title_field(ui, title);
    form::optional_asset(ui, "Icon", icon, &stock.library.pictures);
    form::number(ui, "Most carried", most, 1..=99_999, "").on_hover_text("Those in magazines included");
}

fn key(ui: &mut Ui, stock: Stock, KeyConfig { title, icon }: &mut KeyConfig) {
    frame::title_field(ui, title);
    form::optional_asset(ui, "Icon", icon, &stock.library.pictures);
    frame::note(ui, "Keys stay behind when a level ends, so each level can use the same ones again.");
}

fn pickup_preview(ui: &mut Ui, desk: &Desk, name: &str) {
    let Some(kind) = desk.session.document.project().definitions.pickups.get(name) else { return };
    let Some(model) = frame::model(ui, desk, &kind.model) else { return };
    let rect = ui.allocate_exact_size(ui.available_size(), Sense::hover()).0;
    let angle = Angle { zoom: rect.aspect_ratio().min(1.0) * 0.7, ..Angle::default() };
    desk.studio.paint(ui, rect, studio::view(&model, Pose::default(), angle));
}

fn icon_preview(ui: &mut Ui, desk: &Desk, category: DefKind, name: &str) {
    let definitions = &desk.session.document.project().definitions;
    let icon = match category {
        DefKind::Key => definitions.keys.get(name).and_then(|kind| kind.icon.as_ref()),
        _ => definitions.ammunition.get(name).and_then(|kind| kind.icon.as_ref()),
    };
    if let Some(texture) = icon.and_then(|path| frame::texture(ui, desk.session.assets(), path)) {
        ui.centered_and_justified(|ui| ui.add(Image::new(&texture).fit_to_exact_size([128.0, 128.0].into())));
    }
}
