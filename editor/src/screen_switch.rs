//! The top bar's own controls: which level and which screen is shown, and whether all is saved.

use eframe::egui::{Button, Popup, RichText, Ui};

use crate::{
    action::Action,
    desk::Desk,
    game_page::Page,
    subforms::icon_button,
    theme::{self, icon},
};

const LONGEST_NAME: usize = 18;

pub(crate) fn screens(ui: &mut Ui, desk: &mut Desk, shows_game: bool) {
    let (document, queue) = (&desk.session.document, &mut desk.actions);
    let mut name: String = document.level_name().chars().take(LONGEST_NAME).collect();
    name.extend((name != document.level_name()).then_some('…'));
    let keys = Action::SwapScreen.keys(ui.ctx());
    ui.spacing_mut().item_spacing.x = 2.0;
    for (is_game, label, purpose) in [
        (true, format!("{}  Game", icon::GAME_CONTROLLER), "Levels, the player, weapons, enemies and screens"),
        (false, format!("{}  {name}", icon::MOUNTAINS), "The open level"),
    ] {
        let button = ui.add(Button::selectable(is_game == shows_game, label));
        if button.on_hover_text(format!("{purpose}   {keys}")).clicked() && is_game != shows_game {
            queue.push(Action::SwapScreen);
        }
    }
    ui.spacing_mut().button_padding.x = 3.0;
    Popup::menu(&icon_button(ui, icon::CARET_DOWN, "Open another level")).show(|ui| {
        for level in &document.project().game.levels {
            let is_open = level == document.level_name();
            if ui.selectable_label(is_open, level).clicked() {
                queue.push(if is_open { Action::ShowViewport } else { Action::OpenLevel(level.clone()) });
            }
        }
        ui.separator();
        if ui.button("Add, order and rename…").clicked() {
            queue.push(Action::ShowGame(Page::Levels));
        }
    });
}

/// For a row that runs from right to left.
pub(crate) fn corner(ui: &mut Ui, desk: &mut Desk) {
    Action::Export.button(ui, &mut desk.actions);
    Action::Palette.add(ui, Button::new(icon::MAGNIFYING_GLASS), &mut desk.actions);
    if desk.session.document.has_unsaved_changes() {
        let mark = RichText::new(format!("{}  Not saved", icon::FLOPPY_DISK)).color(theme::ACCENT);
        Action::Save.add(ui, Button::new(mark), &mut desk.actions);
    }
}
