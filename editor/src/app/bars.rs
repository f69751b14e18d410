//! The bars above and below the panels.

use eframe::egui::MenuBar;

use super::{menus, workspace::Workspace};
use crate::{base::prelude::*, checks::problems_panel, play::session::PlaySession};

const MAX_NAME_LENGTH: usize = 18;
/// With less than this beside the menus, the corner's buttons are only icons.
const WIDTH_FOR_NAMES: f32 = 450.0;
/// What a hint leaves of the status bar, for the count of problems.
const STATUS_WIDTH: f32 = 190.0;

fn bar(margin: i8) -> Frame {
    Frame::new().fill(theme::BAR).inner_margin(Margin::symmetric(8, margin))
}

pub(super) fn top_bar(ui: &mut Ui, workspace: &mut Workspace) {
    let is_playing = workspace.play.running.is_some();
    Panel::top("menus").frame(bar(5)).show_inside(ui, |ui| {
        let whole = ui.available_rect_before_wrap();
        let mut menus_end = 0.0;
        ui.add_enabled_ui(!is_playing, |ui| {
            MenuBar::new().ui(ui, |ui| {
                ui.spacing_mut().button_padding.x = 8.0;
                menus::show(ui, workspace);
                let Workspace { editor, game, .. } = workspace;
                ui.separator();
                ui.scope(|ui| screen_switch(ui, &editor.session.document, &mut editor.actions, game.is_open));
                menus_end = ui.cursor().left();
                at_right(ui, |ui| corner(ui, &editor.session.document, &mut editor.actions));
            });
        });
        let Workspace { editor, play, .. } = workspace;
        let middle =
            Rect::from_min_size(pos2((whole.center().x - 45.0).max(menus_end), whole.top()), vec2(240.0, 21.0));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(middle).layout(Layout::left_to_right(Align::Center)));
        let action = if is_playing { PlayAction::Stop } else { PlayAction::Play };
        let button = theme::main_button(Command::of(action.clone()).label()).min_size(vec2(90.0, 0.0));
        editor.actions.add(&mut ui, action, button);
        if !is_playing {
            let button = Button::new(Command::of(PlayAction::PlayFromHere).icon);
            editor.actions.add(&mut ui, PlayAction::PlayFromHere, button);
            play.resume_button(&mut ui, &mut editor.actions);
        }
    });
}

pub(super) fn status_bar(ui: &mut Ui, Workspace { editor, tools, game, play, .. }: &mut Workspace) {
    let hint = play.running.as_ref().map(PlaySession::hint).or(game.hint());
    Panel::bottom("status").frame(bar(2)).show_inside(ui, |ui| {
        ui.horizontal(|ui| {
            let hint = keyboard::localise(ui.ctx(), hint.unwrap_or(tools.get(editor.tool).hint(editor)));
            ui.scope(|ui| {
                ui.set_max_width(ui.available_width() - STATUS_WIDTH);
                ui.add(Label::new(RichText::new(hint).weak()).truncate());
            });
            ui.add_space(24.0);
            at_right(ui, |ui| {
                problems_panel::status_button(ui, &mut editor.actions, &editor.checks);
                editor.light.show_status(ui);
                editor.messages.status(&editor.session.document).map(|status| ui.add(Label::new(status).truncate()))
            });
        });
    });
}

/// Which level and which screen is shown.
fn screen_switch(ui: &mut Ui, document: &Document, actions: &mut ActionQueue, shows_game: bool) {
    let mut name: String = document.level_name().chars().take(MAX_NAME_LENGTH).collect();
    name.extend((name != document.level_name()).then_some('…'));
    let keys = Command::of(GameAction::Toggle).shortcut(ui.ctx());
    ui.spacing_mut().item_spacing.x = 2.0;
    for (is_game, label, description) in [
        (true, format!("{}  Game", icon::GAME_CONTROLLER), "Levels, the player, weapons, enemies and screens"),
        (false, format!("{}  {name}", icon::MOUNTAINS), "The open level"),
    ] {
        let button = ui.add(Button::selectable(is_game == shows_game, label));
        if button.on_hover_text(format!("{description}   {keys}")).clicked() && is_game != shows_game {
            actions.push(GameAction::Toggle);
        }
    }
    ui.spacing_mut().button_padding.x = 3.0;
    Popup::menu(&icon_button(ui, icon::CARET_DOWN, "Open another level")).show(|ui| {
        for level in &document.project().game.levels {
            if ui.selectable_label(level == document.level_name(), level).clicked() {
                actions.go_to_level(document, level);
            }
        }
        ui.separator();
        actions.push_if(ui.button("Add, order and rename…").clicked(), GameAction::ShowPage(GamePage::Levels));
    });
}

/// For a row that runs from right to left.
fn corner(ui: &mut Ui, document: &Document, actions: &mut ActionQueue) {
    let has_room = ui.available_width() > WIDTH_FOR_NAMES;
    let export = Command::of(Action::Export);
    actions.add(ui, Action::Export, Button::new(if has_room { export.label() } else { export.icon.into() }));
    actions.add(ui, Action::Palette, Button::new(icon::MAGNIFYING_GLASS));
    if document.has_unsaved_changes() {
        let mark = if has_room { format!("{}  Not saved", icon::FLOPPY_DISK) } else { icon::FLOPPY_DISK.into() };
        actions.add(ui, Action::Save, Button::new(RichText::new(mark).color(theme::ACCENT)));
    }
}
