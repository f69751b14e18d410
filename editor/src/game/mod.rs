//! The Game screen: all that the levels share, and the list of the levels themselves.

mod defence_form;
mod definitions_page;
mod enemy_form;
mod enemy_preview;
mod file_edits;
pub(crate) mod level_files;
mod levels_page;
mod menu_pages;
mod page;
mod player_page;
mod presentation_pages;
mod script_page;
mod variables_page;
mod weapon_form;
mod weapon_preview;

use self::{
    definitions_page::DefinitionsPage, levels_page::LevelsPage, menu_pages::MenuPages, variables_page::VariablesPage,
};
use crate::{
    base::prelude::*,
    languages::{LanguagesPage, csv_files},
};

#[derive(Default)]
pub(crate) struct GameScreen {
    /// It then takes the place of the docked panels.
    pub is_open: bool,
    page: GamePage,
    definitions: DefinitionsPage,
    levels: LevelsPage,
    menus: MenuPages,
    languages: LanguagesPage,
    variables: VariablesPage,
}

impl GameScreen {
    pub(crate) fn perform(&mut self, action: GameAction, editor: &mut EditorContext, modals: &mut Modals) {
        let document = &editor.session.document;
        match action {
            GameAction::Toggle => self.is_open ^= true,
            GameAction::ShowPage(page) => self.open(page),
            GameAction::ShowDefinition(category, name) => {
                self.definitions.choose(category, name);
                self.open(GamePage::Definitions(category));
            }
            GameAction::ShowLevel(name) => {
                self.levels.choose(name);
                self.open(GamePage::Levels);
            }
            GameAction::ShowLanguage(tag) => {
                self.languages.choose(tag);
                self.open(GamePage::Languages);
            }
            GameAction::ExportTranslations(tag) => modals.open(csv_files::export_dialog(document, tag)),
            GameAction::ImportTranslations => modals.open(csv_files::import_dialog()),
            GameAction::Edit(edit) => modals.start(file_edits::task(document, edit)),
            GameAction::ShowResult(edit, result) => match edit {
                FileEdit::RenameDefinition { category, .. } | FileEdit::DeleteDefinition(category, _) => {
                    self.definitions.apply_result(editor, category, result)
                }
                FileEdit::RenameLevel { .. } | FileEdit::CopyLevel(_) | FileEdit::DeleteLevel(_) => {
                    self.levels.apply_result(result)
                }
            },
            GameAction::ImportLevel => modals.open(level_files::import_dialog(document)),
            GameAction::ExportLevel(name) => {
                modals.open(level_files::export_dialog(document, name.as_deref().unwrap_or(document.level_name())))
            }
        }
    }

    fn open(&mut self, page: GamePage) {
        (self.is_open, self.page) = (true, page);
    }

    /// For the status bar, while it is open.
    pub(crate) fn hint(&self) -> Option<&'static str> {
        self.is_open
            .then_some("Drag a number, or click it to type  ·  Rest on a field to learn more  ·  All can be undone")
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, editor: &mut EditorContext, preview: &RenderScene) {
        let pages = Panel::left("game pages").resizable(false).exact_size(206.0).frame(page::padded(theme::BAR));
        pages.show_inside(ui, |ui| ScrollArea::vertical().show(ui, |ui| self.pages(ui)));
        ui.push_id(self.page, |ui| match self.page {
            GamePage::Levels => self.levels.show(ui, editor),
            GamePage::Script => script_page::show(ui, &mut editor.session.document, &mut editor.actions),
            GamePage::Title => self.menus.title(ui, editor),
            GamePage::Credits => self.menus.credits(ui, editor),
            GamePage::Languages => self.languages.show(ui, &mut editor.session.document, &mut editor.actions),
            GamePage::Player => player_page::show(ui, editor),
            GamePage::Definitions(category) => self.definitions.show(ui, editor, preview, category),
            GamePage::Variables => self.variables.show(ui, editor),
            GamePage::Sounds => presentation_pages::sounds(ui, editor),
            GamePage::Effects => presentation_pages::effects(ui, editor),
        });
    }

    fn pages(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (heading, pages) in GamePage::SECTIONS {
            ui.label(RichText::new(heading).small().color(theme::ACCENT));
            for &page in pages {
                let button = Button::selectable(self.page == page, (Command::of(page.show()).label(), Atom::grow()));
                if ui.add(button.min_size([ui.available_width(), 26.0].into())).clicked() {
                    self.page = page;
                }
            }
            ui.add_space(10.0);
        }
    }
}
