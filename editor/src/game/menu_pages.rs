//! The title screen, the ending and the credits, each beside a preview drawn by the game itself.

use ridgeline_formats::project::{Credit, Game, Theme};
use ridgeline_runtime::play::{PreviewedScreen, ScreenPreview};

use super::page;
use crate::base::prelude::*;

#[derive(Default)]
pub(super) struct MenuPages {
    /// With the revision of the document that it shows.
    preview: Option<(u64, ScreenPreview)>,
    shows_credits: bool,
    /// Seconds that the credits have rolled for.
    credits_seconds: f32,
}

fn edit_game(
    ui: &mut Ui,
    session: &mut Session,
    library: &Library,
    gesture: Gesture,
    form: impl FnOnce(&mut Ui, ValueForms, &mut Game),
) {
    let mut game = session.document.project().game.clone();
    page::form(ui, |ui| form(ui, ValueForms::new(session, library), &mut game));
    if game != session.document.project().game {
        session.document.edit(gesture).set_game(game);
    }
}

impl MenuPages {
    fn paint(&mut self, ui: &mut Ui, session: &Session, scene: &RenderScene, subject: PreviewedScreen) {
        let earlier = self.preview.take_if(|(revision, _)| *revision != session.document.revision());
        let make = || {
            let new = ScreenPreview::new(session.document.project(), session.world(), session.assets(), scene);
            earlier.into_iter().fold(new, |new, (_, earlier)| new.replacing(earlier))
        };
        let rect = page::screen_rect(ui, 40.0);
        self.preview.get_or_insert_with(|| (session.document.revision(), make())).1.paint(ui, rect, subject);
    }

    pub(super) fn briefing(&mut self, ui: &mut Ui, session: &Session, scene: &RenderScene, settings: &LevelSettings) {
        self.paint(ui, session, scene, PreviewedScreen::Briefing { title: &settings.title, text: &settings.briefing });
        page::note(ui, "The briefing, over the level that is open.");
    }

    pub(super) fn title(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        let gesture = Gesture::new("Change the title screen");
        edit_game(ui, &mut editor.session, &editor.library, gesture, |ui, forms, game| {
            let Theme { accent, text, backdrop, font, icon, music, move_sound, accept_sound } = &mut game.theme;
            page::heading(ui, "Title screen");
            form::text(ui, "Title", &mut game.title);
            form::text(ui, "Tagline", &mut game.tagline);
            form::section(ui, "Look of the menus and the HUD", |ui| {
                form::colour(ui, "Accent", accent);
                form::colour(ui, "Text", text);
                form::colour(ui, "Backdrop", backdrop);
                form::optional_asset(ui, "Font", font, &forms.library.fonts).on_hover_text("Import a TTF or OTF file");
                form::optional_asset(ui, "Window icon", icon, &forms.library.textures);
            });
            form::section(ui, "Sound", |ui| {
                forms.sound(ui, "Music", music).on_hover_text("Loops behind the title, the ending and the credits");
                forms.sound(ui, "Moving", move_sound);
                forms.sound(ui, "Choosing", accept_sound);
            });
            form::section(ui, "Players' saves", |ui| {
                form::text(ui, "Game id", &mut game.id);
                let folder = game.data_folder_name();
                let advice =
                    "Change the id only for a copy that is to be another game: players would lose their saves.";
                page::note(ui, &format!("Saves are kept in {folder}, whatever the title. {advice}"));
            });
        });
        page::preview_panel(ui, |ui| {
            self.paint(ui, &editor.session, &editor.scene, PreviewedScreen::Title);
            page::note(ui, "In the game, the first level is behind it.");
        });
    }

    pub(super) fn credits(&mut self, ui: &mut Ui, editor: &mut EditorContext) {
        edit_game(ui, &mut editor.session, &editor.library, Gesture::new("Change the ending"), |ui, _, game| {
            page::heading(ui, "Ending and credits");
            let ending = ui.add(form::paragraph(&mut game.ending, "The ending, shown after the last level", 5));
            let before = game.credits.clone();
            form::section(ui, "Credits", |ui| credit_rows(ui, &mut game.credits));
            page::note(ui, "The authors and licences in your assets' import settings are credited after these.");
            self.shows_credits = (self.shows_credits || game.credits != before) && !ending.has_focus();
        });
        page::preview_panel(ui, |ui| {
            let screen = self.shows_credits.then_some(PreviewedScreen::Credits(self.credits_seconds));
            self.paint(ui, &editor.session, &editor.scene, screen.unwrap_or(PreviewedScreen::Ending));
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.shows_credits, false, "Ending");
                ui.selectable_value(&mut self.shows_credits, true, "Credits");
                if self.shows_credits {
                    ui.add(Slider::new(&mut self.credits_seconds, 0.0..=60.0).show_value(false).text("Roll"));
                }
            });
        });
    }
}

fn credit_rows(ui: &mut Ui, credits: &mut Vec<Credit>) {
    let (count, mut list_edit) = (credits.len(), None);
    for (index, Credit { role, names }) in credits.iter_mut().enumerate() {
        ui.push_id(index, |ui| {
            ui.horizontal(|ui| {
                at_right(ui, |ui| {
                    list_edit = ListEdit::menu(ui, index, count).or(list_edit);
                    let hint = RichText::new("Role, such as Level design");
                    ui.add(TextEdit::singleline(role).hint_text(hint).desired_width(f32::INFINITY));
                });
            });
            let mut lines = names.join("\n");
            if ui.add(form::paragraph(&mut lines, "Names, one to a line", 1)).changed() {
                *names = lines.split('\n').filter(|_| !lines.is_empty()).map(String::from).collect();
            }
            ui.add_space(4.0);
        });
    }
    ListEdit::apply(list_edit, credits);
    if ui.button(format!("{}  Add a credit", icon::PLUS)).clicked() {
        credits.push(Credit::default());
    }
}
