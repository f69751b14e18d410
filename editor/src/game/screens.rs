//! The title screen, the ending and the credits, each beside a picture of it drawn by the game itself.

use eframe::egui::{RichText, Ui};
use ridgeline_editor_core::document::LevelSettings;
use ridgeline_formats::project::{Credit, Game, Theme};
use ridgeline_runtime::play::{PreviewedScreen, ScreenPreview};

use super::frame;
use crate::{
    desk::Desk,
    form,
    subforms::{Shuffle, Stock, at_right, paragraph},
    theme::icon,
};

#[derive(Default)]
pub(super) struct Screens {
    /// With the revision of the document that it shows.
    poster: Option<(u64, ScreenPreview)>,
    shows_credits: bool,
    /// Seconds that the credits have rolled for.
    rolled: f32,
}

fn edit_game(ui: &mut Ui, desk: &mut Desk, gesture: &str, form: impl FnOnce(&mut Ui, Stock, &mut Game)) {
    let mut game = desk.session.document.project().game.clone();
    frame::form(ui, |ui| form(ui, Stock::new(&desk.session, &desk.library), &mut game));
    if game != desk.session.document.project().game {
        desk.session.document.edit(gesture).set_game(game);
    }
}

impl Screens {
    fn paint(&mut self, ui: &mut Ui, desk: &Desk, subject: PreviewedScreen) {
        let session = &desk.session;
        self.poster.take_if(|(revision, _)| *revision != desk.revision);
        let make = || ScreenPreview::new(session.document.project(), session.world(), session.assets(), &desk.stage);
        let rect = frame::screen_rect(ui, 40.0);
        self.poster.get_or_insert_with(|| (desk.revision, make())).1.paint(ui, rect, subject);
    }

    pub(super) fn briefing(&mut self, ui: &mut Ui, desk: &Desk, settings: &LevelSettings) {
        self.paint(ui, desk, PreviewedScreen::Briefing { title: &settings.title, text: &settings.briefing });
        frame::note(ui, "The briefing, over the level that is open.");
    }

    pub(super) fn title(&mut self, ui: &mut Ui, desk: &mut Desk) {
        edit_game(ui, desk, "Change the title screen", |ui, stock, game| {
            let Theme { accent, text, backdrop, font, icon, music, move_sound, accept_sound } = &mut game.theme;
            frame::heading(ui, "Title screen");
            form::text(ui, "Title", &mut game.title);
            form::text(ui, "Tagline", &mut game.tagline);
            form::section(ui, "Look of the menus and the HUD", |ui| {
                form::colour(ui, "Accent", accent);
                form::colour(ui, "Text", text);
                form::colour(ui, "Backdrop", backdrop);
                form::optional_asset(ui, "Font", font, &stock.library.fonts).on_hover_text("Import a TTF or OTF file");
                form::optional_asset(ui, "Window icon", icon, &stock.library.pictures);
            });
            form::section(ui, "Sound", |ui| {
                stock.sound(ui, "Music", music).on_hover_text("Loops behind the title, the ending and the credits");
                stock.sound(ui, "Moving", move_sound);
                stock.sound(ui, "Choosing", accept_sound);
            });
            form::section(ui, "Players' saves", |ui| {
                form::text(ui, "Game id", &mut game.id);
                let folder = game.data_folder_name();
                let advice =
                    "Change the id only for a copy that is to be another game: players would lose their saves.";
                frame::note(ui, &format!("Saves are kept in {folder}, whatever the title. {advice}"));
            });
        });
        frame::rest(ui, |ui| {
            self.paint(ui, desk, PreviewedScreen::Title);
            frame::note(ui, "In the game, the first level is behind it.");
        });
    }

    pub(super) fn credits(&mut self, ui: &mut Ui, desk: &mut Desk) {
        edit_game(ui, desk, "Change the ending", |ui, _, game| {
            frame::heading(ui, "Ending and credits");
            let ending = ui.add(paragraph(&mut game.ending, "The ending, shown after the last level", 5));
            let before = game.credits.clone();
            form::section(ui, "Credits", |ui| credit_rows(ui, &mut game.credits));
            frame::note(ui, "The authors and licences in your assets' import settings are credited after these.");
            self.shows_credits = (self.shows_credits || game.credits != before) && !ending.has_focus();
        });
        frame::rest(ui, |ui| {
            self.paint(
                ui,
                desk,
                if self.shows_credits { PreviewedScreen::Credits(self.rolled) } else { PreviewedScreen::Ending },
            );
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.shows_credits, false, "Ending");
                ui.selectable_value(&mut self.shows_credits, true, "Credits");
                if self.shows_credits {
                    ui.add(eframe::egui::Slider::new(&mut self.rolled, 0.0..=60.0).show_value(false).text("Roll"));
                }
            });
        });
    }
}

fn credit_rows(ui: &mut Ui, credits: &mut Vec<Credit>) {
    let (count, mut shuffle) = (credits.len(), None);
    for (index, Credit { role, names }) in credits.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                at_right(ui, |ui| {
                    shuffle = Shuffle::menu(ui, index, count).or(shuffle);
                    let hint = RichText::new("Role, such as Level design");
                    ui.add(eframe::egui::TextEdit::singleline(role).hint_text(hint).desired_width(f32::INFINITY));
                });
            });
            let mut lines = names.join("\n");
            if ui.add(paragraph(&mut lines, "Names, one to a line", 1)).changed() {
                *names = lines.split('\n').filter(|_| !lines.is_empty()).map(String::from).collect();
            }
            ui.add_space(4.0);
        });
    }
    Shuffle::apply(shuffle, credits);
    if ui.button(format!("{}  Add a credit", icon::PLUS)).clicked() {
        credits.push(Credit::default());
    }
}
