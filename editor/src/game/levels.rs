//! The levels in their order of play, and each one's title, briefing, loadout and music.

use eframe::egui::{Button, ScrollArea, Ui};
use ridgeline_editor_core::{
    document::{Document, LevelSettings},
    game::levels,
};
use ridgeline_formats::Result;

use super::{frame, screens::Screens};
use crate::{
    action::Action,
    desk::Desk,
    form,
    subforms::{Stock, at_right, icon_button, paragraph, switch},
    theme::{self, icon},
};

#[derive(Default)]
pub(super) struct Levels {
    chosen: String,
    refusal: Option<String>,
    /// Those of the chosen level, so that its file is not read on every frame. With the revision that they are from.
    read: Option<((String, u64), Result<LevelSettings>)>,
    preview: Screens,
}

impl Levels {
    pub(super) fn choose(&mut self, name: String) {
        (self.chosen, self.refusal) = (name, None);
    }

    fn take(&mut self, result: Result<String>) {
        match result {
            Ok(name) => self.choose(name),
            Err(error) if error.location.is_some() => self.refusal = Some(error.to_string()),
            Err(error) => self.refusal = Some(error.cause),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        frame::list(ui, |ui| self.list(ui, desk));
        let mut shown = None;
        frame::form(ui, |ui| shown = self.form(ui, desk));
        frame::rest(ui, |ui| shown.into_iter().for_each(|settings| self.preview.briefing(ui, desk, &settings)));
    }

    fn place(&mut self, document: &Document) -> usize {
        let names = &document.project().game.levels;
        if !names.contains(&self.chosen) {
            self.chosen = document.level_name().into();
        }
        names.iter().position(|name| *name == self.chosen).unwrap_or_default()
    }

    fn list(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let document = &mut desk.session.document;
        let (place, names) = (self.place(document), document.project().game.levels.clone());
        ui.horizontal(|ui| {
            if ui.button(format!("{}  Add", icon::PLUS)).on_hover_text("Flat ground with a start and an exit").clicked()
            {
                self.take(levels::add(document));
            }
            at_right(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                if icon_button(ui, icon::TRASH, "Delete this level").clicked() {
                    self.take(levels::delete(document, &self.chosen).map(|()| String::new()));
                }
                if icon_button(ui, icon::COPY, "Copy this level").clicked() {
                    self.take(levels::copy(document, &self.chosen));
                }
                if icon_button(ui, icon::ARROW_DOWN, "Play it later").clicked() {
                    levels::reorder(document, &self.chosen, place + 1);
                }
                if icon_button(ui, icon::ARROW_UP, "Play it earlier").clicked() {
                    levels::reorder(document, &self.chosen, place.saturating_sub(1));
                }
            });
        });
        ui.separator();
        ScrollArea::vertical().max_height(ui.available_height() - 36.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, name) in names.iter().enumerate() {
                let is_open = name == document.level_name();
                let text = format!("{}.  {name}", index + 1);
                let row = frame::list_row(ui, *name == self.chosen, &text, if is_open { "open" } else { "" });
                if row.double_clicked() {
                    desk.actions.push(if is_open { Action::ShowViewport } else { Action::OpenLevel(name.clone()) });
                } else if row.clicked() {
                    self.choose(name.clone());
                }
            }
        });
        ui.separator();
        Action::ImportLevel.button(ui, &mut desk.actions);
    }

    fn settings(&mut self, desk: &Desk) -> Result<LevelSettings> {
        let (document, wanted) = (&desk.session.document, (self.chosen.clone(), desk.revision));
        self.read.take_if(|(held, _)| *held != wanted || self.chosen == document.level_name());
        self.read.get_or_insert_with(|| (wanted, levels::settings(document, &self.chosen))).1.clone()
    }

    fn form(&mut self, ui: &mut Ui, desk: &mut Desk) -> Option<LevelSettings> {
        self.place(&desk.session.document);
        let name = self.chosen.clone();
        ui.horizontal(|ui| {
            at_right(ui, |ui| {
                let is_open = name == desk.session.document.level_name();
                if ui.add(theme::main_button(format!("{}  Edit", icon::PENCIL_SIMPLE))).clicked() {
                    desk.actions.push(if is_open { Action::ShowViewport } else { Action::OpenLevel(name.clone()) });
                }
                let export = Action::ExportLevel(Some(name.clone()));
                export.add(ui, Button::new(format!("{}  Export…", icon::EXPORT)), &mut desk.actions);
                ui.with_layout(eframe::egui::Layout::left_to_right(eframe::egui::Align::Center), |ui| {
                    frame::heading(ui, &name)
                });
            });
        });
        frame::refusal(ui, self.refusal.as_ref());
        if let Some(to) = frame::name_field(ui, &name) {
            self.take(levels::rename(&mut desk.session.document, &name, &to).map(|()| to.trim().into()));
            return None;
        }
        let before = self.settings(desk).map_err(|error| ui.colored_label(theme::ERROR, error.to_string())).ok()?;
        let mut settings = before.clone();
        ui.push_id(&name, |ui| fields(ui, Stock::new(&desk.session, &desk.library), &mut settings));
        if settings != before {
            let set = levels::set_settings(&mut desk.session.document, "Change the level", &name, settings.clone());
            self.take(set.map(|()| name));
        }
        Some(settings)
    }
}

fn fields(ui: &mut Ui, stock: Stock, settings: &mut LevelSettings) {
    frame::title_field(ui, &mut settings.title);
    form::section(ui, "Briefing", |ui| {
        _ = ui.add(paragraph(&mut settings.briefing, "Shown before the level begins", 5))
    });
    form::section(ui, "Starting loadout", |ui| {
        switch(ui, "Its own", &mut settings.loadout, || stock.definitions.player.loadout.clone());
        match &mut settings.loadout {
            Some(loadout) => {
                stock.goods(ui, loadout);
                frame::note(ui, frame::LOADOUT_NOTE);
            }
            None => frame::note(ui, "The player keeps what they carried out of the level before, but for keys."),
        }
    });
    form::section(ui, "Music", |ui| {
        stock.music(ui, &mut settings.music);
        frame::note(ui, "Where the level names none, the game's own plays.");
    });
}
