//! The bars above and below the panels.

use eframe::egui::{Align, Button, Frame, Label, Layout, Margin, MenuBar, Panel, Rect, Ui, UiBuilder, vec2};

use crate::{
    action::Action, arranging, desk::Desk, guides::GuideAction, panels, playing, screen_switch, template::Template,
    theme,
};

fn bar(margin: i8) -> Frame {
    Frame::new().fill(theme::BAR).inner_margin(Margin::symmetric(8, margin))
}

pub(crate) fn top_bar(ui: &mut Ui, desk: &mut Desk, is_playing: bool, shows_game: bool) {
    Panel::top("menus").frame(bar(5)).show_inside(ui, |ui| {
        let whole = ui.available_rect_before_wrap();
        ui.add_enabled_ui(!is_playing, |ui| {
            MenuBar::new().ui(ui, |ui| {
                ui.spacing_mut().button_padding.x = 8.0;
                ui.menu_button("File", |ui| file_menu(ui, desk));
                ui.menu_button("Edit", |ui| edit_menu(ui, desk));
                ui.menu_button("Terrain", |ui| terrain_menu(ui, desk));
                ui.menu_button("Object", |ui| arranging::object_menu(ui, desk));
                ui.menu_button("View", |ui| view_menu(ui, desk));
                ui.menu_button("Check", |ui| check_menu(ui, desk));
                ui.menu_button("Run", |ui| run_menu(ui, desk));
                ui.separator();
                ui.scope(|ui| screen_switch::screens(ui, desk, shows_game));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| screen_switch::corner(ui, desk));
            });
        });
        let middle = Rect::from_min_size(whole.center_top() - vec2(45.0, 0.0), vec2(240.0, 21.0));
        let mut ui = ui.new_child(UiBuilder::new().max_rect(middle).layout(Layout::left_to_right(Align::Center)));
        let action = if is_playing { Action::Stop } else { Action::Play };
        let button = theme::main_button(action.label()).min_size(vec2(90.0, 0.0));
        action.add(&mut ui, button, &mut desk.actions);
        if !is_playing {
            let button = Button::new(Action::PlayFromHere.icon_and_name().0);
            Action::PlayFromHere.add(&mut ui, button, &mut desk.actions);
            playing::resume_button(&mut ui, desk);
        }
    });
}

pub(crate) fn status_bar(ui: &mut Ui, desk: &mut Desk, hint_in_play: Option<&str>) {
    Panel::bottom("status").frame(bar(2)).show_inside(ui, |ui| {
        ui.horizontal(|ui| {
            ui.weak(hint_in_play.unwrap_or(desk.toolbox.hint()));
            ui.add_space(24.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                panels::problems::tally(ui, desk);
                desk.messages.lines().next().map(|latest| ui.add(Label::new(latest).truncate()))
            });
        });
    });
}

fn item(ui: &mut Ui, queue: &mut Vec<Action>, action: Action, is_enabled: bool, is_on: bool) {
    let button = Button::new(action.label()).shortcut_text(action.keys(ui.ctx())).selected(is_on);
    if ui.add_enabled(is_enabled, button).clicked() {
        queue.push(action);
    }
}

fn file_menu(ui: &mut Ui, desk: &mut Desk) {
    let queue = &mut desk.actions;
    for group in [
        &[Action::NewProject(Template::Blank), Action::NewProject(Template::Demo), Action::OpenProject][..],
        &[Action::Save, Action::EarlierVersions],
        &[Action::Import, Action::ImportSky, Action::ImportHeightmap, Action::ImportLevel],
        &[Action::Export, Action::ExportHeightmap, Action::ExportLevel(None)],
    ] {
        group.iter().for_each(|action| item(ui, queue, action.clone(), true, false));
        ui.separator();
    }
    item(ui, queue, Action::CloseProject, true, false);
    item(ui, queue, Action::Quit, true, false);
}

fn edit_menu(ui: &mut Ui, desk: &mut Desk) {
    let (session, queue) = (&desk.session, &mut desk.actions);
    let (steps, done) = session.document.history();
    item(ui, queue, Action::Undo, done > 0, false);
    item(ui, queue, Action::Redo, steps.count() > done, false);
    item(ui, queue, Action::ShowPanel(crate::tab::Tab::History), true, false);
    ui.separator();
    for action in [Action::Duplicate, Action::Delete, Action::DropToSurface] {
        item(ui, queue, action, !session.selection.is_empty(), false);
    }
    let mut selected = session.selection.iter().filter_map(|id| session.document.level().objects.get(id));
    let has_prop =
        selected.any(|object| matches!(object.kind, ridgeline_formats::project::object::ObjectKind::Prop(_)));
    item(ui, queue, Action::MakeEnemy, has_prop, false);
    ui.separator();
    item(ui, queue, Action::FindAsset, true, false);
    item(ui, queue, Action::Palette, true, false);
    ui.separator();
    item(ui, queue, Action::Preferences, true, false);
    item(ui, queue, Action::SelectAll, true, false);
    arranging::edit_items(ui, desk);
}

fn run_menu(ui: &mut Ui, desk: &mut Desk) {
    let (has_played, queue) = (desk.plays.last().is_some(), &mut desk.actions);
    item(ui, queue, Action::Play, true, false);
    item(ui, queue, Action::PlayFromHere, true, false);
    item(ui, queue, Action::Resume, has_played, false);
    item(ui, queue, Action::Playtest, true, false);
    ui.separator();
    item(ui, queue, Action::WatchLast, has_played, false);
    item(ui, queue, Action::WatchWin, true, false);
    ui.separator();
    item(ui, queue, Action::OpenReplay, true, false);
    item(ui, queue, Action::SaveReplay, has_played, false);
}

fn terrain_menu(ui: &mut Ui, desk: &mut Desk) {
    let queue = &mut desk.actions;
    Action::WHOLE_TERRAIN.into_iter().for_each(|action| item(ui, queue, action, true, false));
    ui.separator();
    item(ui, queue, Action::ShowSlopes, true, desk.shows_slopes);
    item(ui, queue, Action::ShowContours, true, desk.contours.is_some());
}

fn view_menu(ui: &mut Ui, desk: &mut Desk) {
    let (shown, queue) = (desk.shown, &mut desk.actions);
    item(ui, queue, Action::Focus, !desk.session.selection.is_empty(), false);
    arranging::view_items(ui, desk);
    let queue = &mut desk.actions;
    item(ui, queue, Action::ShowBoxes, true, shown.boxes);
    item(ui, queue, Action::ShowSpheres, true, shown.spheres);
    item(ui, queue, Action::ShowCollision, true, shown.collision);
    item(ui, queue, Action::ShowWaypoints, true, shown.waypoints);
    item(ui, queue, Action::ShowShadows, true, desk.shadows);
    ui.separator();
    item(ui, queue, Action::ResetLayout, true, false);
}

fn check_menu(ui: &mut Ui, desk: &mut Desk) {
    item(ui, &mut desk.actions, Action::ShowPanel(crate::tab::Tab::Problems), true, false);
    for &action in GuideAction::ALL {
        item(ui, &mut desk.actions, Action::Guide(action), true, desk.guides.is_on(action));
    }
}
