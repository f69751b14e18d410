//! The Game screen: all that the levels share, and the list of the levels themselves.

mod body_preview;
mod enemy;
mod entries;
mod frame;
mod gun_preview;
mod levels;
mod player;
mod presentation;
mod screens;
mod script;
mod shot;
mod weapon;

use eframe::egui::{Atom, Button, Panel, RichText, ScrollArea, Ui};
use ridgeline_editor_core::game::DefKind;

use crate::{desk::Desk, game_page::Page, theme};

#[derive(Default)]
pub(crate) struct GameScreen {
    /// It then takes the place of the docked panels.
    pub is_open: bool,
    page: Page,
    entries: entries::Entries,
    levels: levels::Levels,
    screens: screens::Screens,
}

impl GameScreen {
    pub(crate) fn open(&mut self, page: Page) {
        (self.is_open, self.page) = (true, page);
    }

    pub(crate) fn open_entry(&mut self, category: DefKind, name: String) {
        self.entries.choose(category, name);
        self.open(Page::Entries(category));
    }

    pub(crate) fn open_level(&mut self, name: String) {
        self.levels.choose(name);
        self.open(Page::Levels);
    }

    /// For the status bar, while it is open.
    pub(crate) fn hint(&self) -> Option<&'static str> {
        self.is_open
            .then_some("Drag a number, or click it to type  ·  Rest on a field to learn more  ·  All can be undone")
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let pages = Panel::left("game pages").resizable(false).exact_size(206.0);
        pages
            .frame(frame::padded(theme::BAR))
            .show_inside(ui, |ui| ScrollArea::vertical().show(ui, |ui| self.pages(ui)));
        ui.push_id(self.page, |ui| match self.page {
            Page::Levels => self.levels.show(ui, desk),
            Page::Script => script::show(ui, desk),
            Page::Title => self.screens.title(ui, desk),
            Page::Credits => self.screens.credits(ui, desk),
            Page::Player => player::show(ui, desk),
            Page::Entries(category) => self.entries.show(ui, desk, category),
            Page::Sounds => presentation::sounds(ui, desk),
            Page::Effects => presentation::effects(ui, desk),
        });
    }

    fn pages(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (heading, pages) in Page::SECTIONS {
            ui.label(RichText::new(heading).small().color(theme::ACCENT));
            for &page in pages {
                let (symbol, name) = page.icon_and_name();
                let button = Button::selectable(self.page == page, (format!("{symbol}  {name}"), Atom::grow()));
                if ui.add(button.min_size([ui.available_width(), 26.0].into())).clicked() {
                    self.page = page;
                }
            }
            ui.add_space(10.0);
        }
    }
}
