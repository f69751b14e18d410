//! The levels in their order of play, and each one's title, briefing, loadout and music.

use ridgeline_editor_core::{game::levels, rooms};
use ridgeline_formats::{Result, project::Movement};

use super::{menu_pages::MenuPages, page};
use crate::base::prelude::*;

#[derive(Default)]
pub(super) struct LevelsPage {
    chosen: String,
    error: Option<String>,
    /// Those of the chosen level, so that its file is not read on every frame. With the revision that they are from.
    cached_settings: Option<((String, u64), Result<LevelSettings>)>,
    preview: MenuPages,
}

impl LevelsPage {
    pub(super) fn choose(&mut self, name: String) {
        (self.chosen, self.error) = (name, None);
    }

    pub(super) fn apply_result(&mut self, result: Result<String>) {
        match result {
            Ok(name) => self.choose(name),
            Err(error) if error.location.is_some() => self.error = Some(error.to_string()),
            Err(error) => self.error = Some(error.cause),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        page::list(ui, |ui| self.list(ui, &mut editor.session.document, &mut editor.actions));
        let mut shown = None;
        page::form(ui, |ui| shown = self.form(ui, editor));
        page::preview_panel(ui, |ui| {
            if let Some(settings) = shown {
                self.preview.briefing(ui, &editor.session, &editor.scene, &settings);
            }
        });
    }

    fn chosen_index(&mut self, document: &Document) -> usize {
        let names = &document.project().game.levels;
        if !names.contains(&self.chosen) {
            self.chosen = document.level_name().into();
        }
        names.iter().position(|name| *name == self.chosen).unwrap_or_default()
    }

    fn list(&mut self, ui: &mut Ui, document: &mut Document, actions: &mut ActionQueue) {
        let (chosen_index, names) = (self.chosen_index(document), document.project().game.levels.clone());
        ui.horizontal(|ui| {
            ui.menu_button(format!("{}  Add", icon::PLUS), |ui| {
                let outdoors = ui.button(format!("{}  Outdoor level", icon::MOUNTAINS));
                if outdoors.on_hover_text("Flat ground with a start and an exit").clicked() {
                    self.apply_result(levels::add(document, ridgeline_assets::blank));
                }
                let indoors = ui.button(format!("{}  Indoor level", icon::BLUEPRINT));
                if indoors.on_hover_text("One room with a start and an exit, and no terrain").clicked() {
                    self.apply_result(rooms::add_level(document, ridgeline_assets::blank));
                }
            });
            at_right(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                if icon_button(ui, icon::TRASH, "Delete this level").clicked() {
                    actions.push(GameAction::Edit(FileEdit::DeleteLevel(self.chosen.clone())));
                }
                if icon_button(ui, icon::COPY, "Copy this level").clicked() {
                    actions.push(GameAction::Edit(FileEdit::CopyLevel(self.chosen.clone())));
                }
                if icon_button(ui, icon::ARROW_DOWN, "Play it later").clicked() {
                    levels::reorder(document, &self.chosen, chosen_index + 1);
                }
                if icon_button(ui, icon::ARROW_UP, "Play it earlier").clicked() {
                    levels::reorder(document, &self.chosen, chosen_index.saturating_sub(1));
                }
            });
        });
        ui.separator();
        ScrollArea::vertical().max_height(ui.available_height() - 36.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, name) in names.iter().enumerate() {
                let is_open = name == document.level_name();
                let text = format!("{}.  {name}", index + 1);
                let row = page::list_row(ui, *name == self.chosen, &text, if is_open { "open" } else { "" });
                if row.double_clicked() {
                    actions.go_to_level(document, name);
                } else if row.clicked() {
                    self.choose(name.clone());
                }
            }
        });
        ui.separator();
        actions.button(ui, GameAction::ImportLevel);
    }

    fn settings(&mut self, document: &Document) -> Result<LevelSettings> {
        let wanted = (self.chosen.clone(), document.revision());
        self.cached_settings.take_if(|(held, _)| *held != wanted || self.chosen == document.level_name());
        self.cached_settings.get_or_insert_with(|| (wanted, levels::settings(document, &self.chosen))).1.clone()
    }

    fn form(&mut self, ui: &mut Ui, editor: &mut EditorContext) -> Option<LevelSettings> {
        self.chosen_index(&editor.session.document);
        let name = self.chosen.clone();
        ui.horizontal(|ui| {
            at_right(ui, |ui| {
                if ui.add(theme::main_button(format!("{}  Edit", icon::PENCIL_SIMPLE))).clicked() {
                    editor.actions.go_to_level(&editor.session.document, &name);
                }
                let export = GameAction::ExportLevel(Some(name.clone()));
                editor.actions.add(ui, export, Button::new(format!("{}  Export…", icon::EXPORT)));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| page::heading(ui, &name));
            });
        });
        page::error_line(ui, self.error.as_ref());
        if let Some(to) = form::name_field(ui, "Name", &name) {
            editor.actions.push(GameAction::Edit(FileEdit::RenameLevel { from: name, to }));
            return None;
        }
        let read = self.settings(&editor.session.document);
        let before = read.map_err(|error| ui.colored_label(theme::ERROR, error.to_string())).ok()?;
        let mut settings = before.clone();
        ui.push_id(&name, |ui| fields(ui, ValueForms::new(&editor.session, &editor.library), &mut settings));
        if settings != before {
            let gesture = Gesture::new("Change the level");
            let set = levels::set_settings(&mut editor.session.document, gesture, &name, settings.clone());
            self.apply_result(set.map(|()| name));
        }
        Some(settings)
    }
}

fn fields(ui: &mut Ui, forms: ValueForms, settings: &mut LevelSettings) {
    page::title_field(ui, &mut settings.title);
    let briefing = form::paragraph(&mut settings.briefing, "Shown before the level begins", 5);
    form::section(ui, "Briefing", |ui| _ = ui.add(briefing));
    form::section(ui, "Starting loadout", |ui| {
        form::switch(ui, "Its own", &mut settings.loadout, || forms.definitions.player.loadout.clone());
        match &mut settings.loadout {
            Some(loadout) => {
                forms.items(ui, loadout);
                page::note(ui, page::LOADOUT_NOTE);
            }
            None => page::note(ui, "The player keeps what they carried out of the level before, but for keys."),
        }
    });
    form::section(ui, "Movement", |ui| {
        form::switch(ui, "Differs here", &mut settings.environment.movement, || {
            Movement::of(&forms.definitions.player)
        });
        match &mut settings.environment.movement {
            Some(movement) => movement_rows(ui, movement),
            None => page::note(ui, "The player's size and jump are those of the rest of the game."),
        }
    });
    form::section(ui, "Music", |ui| {
        forms.music(ui, &mut settings.music);
        page::note(ui, "Where the level names none, the game's own plays.");
    });
}

fn movement_rows(ui: &mut Ui, movement: &mut Movement) {
    let Movement { height, radius, speed, run_factor, jump_height, step_height, gravity, safe_fall } = movement;
    form::number(ui, "Height", height, ranges::PLAYER_HEIGHT, " m");
    form::number(ui, "Radius", radius, ranges::PLAYER_RADIUS, " m");
    form::number(ui, "Walks at", speed, ranges::SPEED, " m/s");
    form::number(ui, "Running", run_factor, ranges::SPEED_FACTOR, "×");
    form::number(ui, "Jumps", jump_height, ranges::JUMP_HEIGHT, " m");
    form::number(ui, "Steps up", step_height, ranges::step_height(*height), " m");
    form::number(ui, "Gravity", gravity, ranges::GRAVITY, " m/s²");
    form::number(ui, "Safe fall", safe_fall, ranges::SAFE_FALL, " m");
}
