//! The pages that list definitions by name: adding, copying, renaming and deleting, around each one's own form.

use ridgeline_editor_core::{
    game::definition_edits::{self, title_for},
    scripts::Owner,
};
use ridgeline_formats::{
    Result,
    project::definitions::{AmmoConfig, KeyConfig, PickupConfig},
};

use super::{enemy_form, enemy_preview::EnemyPreview, page, weapon_form, weapon_preview::WeaponPreview};
use crate::{
    assets::model_preview::{self, OrbitAngle},
    base::prelude::*,
    scripts::attached_form,
};

#[derive(Default)]
pub(super) struct DefinitionsPage {
    chosen: BTreeMap<DefKind, String>,
    /// Why the last change to the entry that is named was not made.
    error: Option<(String, String)>,
    weapon: WeaponPreview,
    enemy: EnemyPreview,
}

impl DefinitionsPage {
    pub(super) fn choose(&mut self, category: DefKind, name: String) {
        self.chosen.insert(category, name);
    }

    /// The first of them once the chosen one is gone.
    fn chosen(&self, document: &Document, category: DefKind) -> Option<String> {
        let names = category.names(&document.project().definitions);
        self.chosen.get(&category).filter(|name| names.contains(name)).or(names.first()).cloned()
    }

    /// Chooses the entry that a change gives, or notes why it failed.
    pub(super) fn apply_result(&mut self, editor: &mut EditorContext, category: DefKind, result: Result<String>) {
        let shown = self.chosen(&editor.session.document, category).unwrap_or_default();
        // Only a level that can't be read has a file to name.
        let text = |error: Error| match error.file.contains('/') {
            true => error.to_string(),
            false => error.cause,
        };
        self.error = result.map(|name| self.choose(category, name)).err().map(|error| (shown, text(error)));
        editor.refresh();
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut EditorContext, preview: &RenderScene, category: DefKind) {
        page::list(ui, |ui| self.list(ui, editor, category));
        let Some(name) = self.chosen(&editor.session.document, category) else {
            return page::preview_panel(ui, |ui| {
                page::error_line(ui, self.error.as_ref().map(|it| &it.1));
                theme::notice(ui, RichText::new(format!("The game has no {} yet.", category.noun())).weak());
            });
        };
        page::form(ui, |ui| {
            ui.horizontal(|ui| {
                page::heading(ui, &title_for(&name));
                at_right(ui, |ui| place_button(ui, &mut editor.session.document, &mut editor.actions, category, &name));
            });
            page::error_line(ui, self.error.as_ref().filter(|it| it.0 == name).map(|it| &it.1));
            if let Some(to) = form::name_field(ui, "Name", &name) {
                editor.actions.push(GameAction::Edit(FileEdit::RenameDefinition { category, from: name.clone(), to }));
            }
            if category == DefKind::Weapon {
                starts_with(ui, editor, &name);
            }
            ui.push_id(&name, |ui| fields(ui, editor, category, &name));
            match category {
                DefKind::Weapon => attached_form::show(ui, editor, Owner::Weapon(name.clone())),
                DefKind::Enemy => attached_form::show(ui, editor, Owner::Enemy(name.clone())),
                DefKind::Pickup | DefKind::Ammunition | DefKind::Key => {}
            }
        });
        page::preview_panel(ui, |ui| match category {
            DefKind::Weapon => self.weapon.show(ui, editor, &name),
            DefKind::Enemy => self.enemy.show(ui, editor, preview, &name),
            DefKind::Pickup => pickup_preview(ui, &editor.session, preview, &name),
            DefKind::Ammunition | DefKind::Key => icon_preview(ui, &editor.session, category, &name),
        });
    }

    fn list(&mut self, ui: &mut Ui, editor: &mut EditorContext, category: DefKind) {
        let chosen = self.chosen(&editor.session.document, category);
        ui.horizontal(|ui| {
            let add = ui.button(format!("{}  Add", icon::PLUS));
            let model = match category {
                DefKind::Ammunition | DefKind::Key => add.clicked().then_some(None),
                _ => search::popup(&add).show(|ui| model_menu(ui, editor)).and_then(|menu| menu.inner).map(Some),
            };
            if let Some(model) = model {
                let add = |session: &mut Session| definition_edits::add(session, category, model.as_ref());
                let added = editor.reporting_setup(&model.clone().unwrap_or_default(), add);
                self.apply_result(editor, category, added);
            }
            let Some(name) = &chosen else { return };
            at_right(ui, |ui| {
                if icon_button(ui, icon::TRASH, &format!("Delete {name}")).clicked() {
                    editor.actions.push(GameAction::Edit(FileEdit::DeleteDefinition(category, name.clone())));
                }
                if icon_button(ui, icon::COPY, &format!("Copy {name}")).clicked() {
                    let copy = definition_edits::copy(&mut editor.session.document, category, name);
                    self.apply_result(editor, category, Ok(copy.unwrap_or_default()));
                }
            });
        });
        ui.separator();
        let definitions = &editor.session.document.project().definitions;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for name in category.names(definitions) {
                let slot = definitions.weapons.get(&name).filter(|_| category == DefKind::Weapon).map(|it| it.slot);
                let (title, aside) = (title_for(&name), slot.map(|it| it.to_string()).unwrap_or_default());
                if page::list_row(ui, chosen.as_ref() == Some(&name), &title, &aside).clicked() {
                    self.choose(category, name);
                    self.error = None;
                }
            }
        });
    }
}

/// Imported models come first.
fn model_menu(ui: &mut Ui, editor: &mut EditorContext) -> Option<AssetPath> {
    if editor.actions.button(ui, ProjectAction::Import).clicked() {
        ui.close();
    }
    let (mut models, imports) = (editor.library.models.clone(), &editor.session.document.project().imports);
    models.sort_by_key(|path| imports.get(path).is_some_and(|it| it.author == ridgeline_import::KIT_AUTHOR));
    ui.weak("From which model?");
    let row = |path: &AssetPath| MenuRow {
        aside: asset_folder(path).into(),
        ..MenuRow::new(path.clone(), import::display_name(path))
    };
    search::list(ui, models.iter().map(row).collect())
}

fn place_button(ui: &mut Ui, document: &mut Document, actions: &mut ActionQueue, category: DefKind, name: &str) {
    let hint = match category {
        DefKind::Enemy | DefKind::Pickup => "Goes to the level to place one",
        _ => "Goes to the level to place its pickup, making one if there is none",
    };
    if !ui.add(theme::main_button(format!("{}  Place", icon::MAP_PIN))).on_hover_text(hint).clicked() {
        return;
    }
    let kind = match category {
        DefKind::Enemy => Some(ObjectKind::Enemy(Enemy { kind: name.into(), ..Enemy::default() })),
        DefKind::Pickup => Some(ObjectKind::Pickup(Pickup { kind: name.into() })),
        _ => definition_edits::pickup_for(document, category, name).map(|kind| ObjectKind::Pickup(Pickup { kind })),
    };
    if let Some(kind) = kind {
        actions.place(kind);
    }
}

fn starts_with(ui: &mut Ui, editor: &mut EditorContext, name: &str) {
    page::edit_definitions(editor, Gesture::new("Change the loadout"), |_, definitions| {
        let mut starts_with = definitions.player.loadout.weapons.iter().any(|weapon| weapon == name);
        let hint = "The player has it from the start, except in a level with a loadout of its own";
        if form::toggle(ui, "Start with it", &mut starts_with).on_hover_text(hint).changed() {
            definition_edits::set_starts_with(definitions, name, starts_with);
        }
    });
}

fn fields(ui: &mut Ui, editor: &mut EditorContext, category: DefKind, name: &str) {
    page::edit_definitions(editor, Gesture::new(&format!("Change {name}")), |forms, definitions| {
        let _shown: Option<()> = match category {
            DefKind::Weapon => definitions.weapons.get_mut(name).map(|kind| weapon_form::show(ui, forms, kind)),
            DefKind::Enemy => definitions.enemies.get_mut(name).map(|kind| enemy_form::show(ui, forms, kind)),
            DefKind::Pickup => definitions.pickups.get_mut(name).map(|kind| pickup(ui, forms, kind)),
            DefKind::Ammunition => definitions.ammunition.get_mut(name).map(|kind| ammunition(ui, forms, kind)),
            DefKind::Key => definitions.keys.get_mut(name).map(|kind| key(ui, forms, kind)),
        };
    });
}

fn pickup(ui: &mut Ui, forms: ValueForms, PickupConfig { title, model, gives, sound, spins }: &mut PickupConfig) {
    page::title_field(ui, title);
    form::asset(ui, "Model", model, &forms.library.models);
    forms.sound(ui, "Sound", sound);
    form::toggle(ui, "Spins", spins).on_hover_text("Turns and bobs, to catch the eye");
    form::section(ui, "Gives", |ui| {
        forms.items(ui, gives);
        page::note(ui, "It stays on the ground while none of this would fit. One that gives nothing is always taken.");
    });
}

fn ammunition(ui: &mut Ui, forms: ValueForms, AmmoConfig { title, icon, most }: &mut AmmoConfig) {
    page::title_field(ui, title);
    form::optional_asset(ui, "Icon", icon, &forms.library.textures);
    form::number(ui, "Most carried", most, 1..=99_999, "").on_hover_text("Those in magazines included");
}

fn key(ui: &mut Ui, forms: ValueForms, KeyConfig { title, icon }: &mut KeyConfig) {
    page::title_field(ui, title);
    form::optional_asset(ui, "Icon", icon, &forms.library.textures);
    page::note(ui, "Keys stay behind when a level ends, so each level can use the same ones again.");
}

fn pickup_preview(ui: &mut Ui, session: &Session, preview: &RenderScene, name: &str) {
    let Some(kind) = session.document.project().definitions.pickups.get(name) else { return };
    let Some(model) = page::model(ui, session, &kind.model) else { return };
    let rect = ui.allocate_exact_size(ui.available_size(), Sense::hover()).0;
    let angle = OrbitAngle { zoom: rect.aspect_ratio().min(1.0) * 0.7, ..OrbitAngle::default() };
    preview.paint(ui, rect, model_preview::view(&model, Pose::default(), angle));
}

fn icon_preview(ui: &mut Ui, session: &Session, category: DefKind, name: &str) {
    let definitions = &session.document.project().definitions;
    let icon = match category {
        DefKind::Key => definitions.keys.get(name).and_then(|kind| kind.icon.as_ref()),
        _ => definitions.ammunition.get(name).and_then(|kind| kind.icon.as_ref()),
    };
    if let Some(texture) = icon.and_then(|path| images::of_texture(ui, session.assets(), path, 128)) {
        ui.centered_and_justified(|ui| ui.add(egui::Image::new(&texture).fit_to_exact_size([128.0, 128.0].into())));
    }
}
