//! The level's patrol routes: their stops, the wait at each, and who walks them.

use eframe::egui::{Align, Button, Layout, TextEdit, Ui, Vec2, vec2};
use ridgeline_editor_core::{tools::WaypointMode, waypoints};
use ridgeline_formats::project::{
    Id,
    object::{ObjectKind, Patrol},
    ranges,
    waypoint::PatrolRoute,
};

use crate::{action::Action, desk::Desk, form, subforms::icon_button, theme::icon, toolbox::Mode};

const STOP_SIZE: Vec2 = vec2(200.0, 22.0);

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    desk.guides.shows_chosen_route = true;
    let routes = &desk.session.document.level().routes;
    let (chosen, is_empty) = (&mut desk.toolbox.waypoints.route, routes.is_empty());
    let list = |ui: &mut Ui| {
        for (&id, route) in routes {
            if ui.selectable_label(*chosen == Some(id), format!("{} {}", icon::REPEAT, route.name)).clicked() {
                *chosen = Some(id).filter(|_| *chosen != Some(id));
            }
        }
        ui.button(format!("{} New route", icon::PLUS)).on_hover_text("The selected enemies will patrol it").clicked()
    };
    let wants_new = ui.horizontal_wrapped(list).inner;
    let route = chosen.and_then(|id| Some((id, routes.get(&id)?.clone())));
    if wants_new {
        let (document, selection) = (&mut desk.session.document, desk.session.selection.clone());
        desk.toolbox.waypoints.route = Some(waypoints::add_route(document, "Add a route", selection));
        take_up_stops(desk);
    } else if let Some((id, mut route)) = route {
        ui.separator();
        let before = route.clone();
        ui.horizontal_wrapped(|ui| heading(ui, desk, id, &mut route));
        ui.horizontal_wrapped(|ui| stops(ui, desk, &mut route));
        if route != before {
            waypoints::change_route(&mut desk.session.document, "Change the route", id, |it| *it = route);
        }
    } else if is_empty {
        ui.weak("A route is a list of waypoints that an enemy visits in order, over and over.");
    }
}

fn take_up_stops(desk: &mut Desk) {
    desk.toolbox.waypoints.set_mode(WaypointMode::Route);
    desk.actions.push(Action::Use(Mode::Waypoints));
}

fn heading(ui: &mut Ui, desk: &mut Desk, id: Id, route: &mut PatrolRoute) {
    let label = ui.label("Name");
    ui.add(TextEdit::singleline(&mut route.name).desired_width(150.0)).labelled_by(label.id);
    if ui.button(format!("{} Add stops", icon::MAP_PIN)).clicked() {
        take_up_stops(desk);
    }
    let session = &mut desk.session;
    let mut selected = session.selection.iter().filter_map(|id| session.document.level().objects.get(id));
    let has_enemy = selected.any(|object| matches!(object.kind, ObjectKind::Enemy(_)));
    let assign = ui.add_enabled(has_enemy, Button::new(format!("{} Give it to the selected enemies", icon::SKULL)));
    if assign.on_disabled_hover_text("Select an enemy first").clicked() {
        let selection = session.selection.clone();
        session.document.step("Set the patrol", |edit| waypoints::assign_route(edit, Patrol::Route(id), selection));
    }
    if ui.button(format!("{} Delete the route", icon::TRASH)).clicked() {
        waypoints::delete_route(&mut session.document, id);
    }
}

fn stops(ui: &mut Ui, desk: &mut Desk, route: &mut PatrolRoute) {
    let (mut earlier, mut removed) = (None, None);
    for (index, stop) in route.stops.iter_mut().enumerate() {
        ui.allocate_ui_with_layout(STOP_SIZE, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(STOP_SIZE);
            ui.spacing_mut().item_spacing.x = 2.0;
            let is_selected = desk.session.selection.contains(&stop.waypoint);
            let name = ui.selectable_label(is_selected, format!("Stop {}", index + 1));
            if name.clicked() {
                desk.session.selection = [stop.waypoint].into();
                desk.actions.extend(name.double_clicked().then_some(Action::Focus));
            }
            ui.add(form::drag(&mut stop.wait_seconds, ranges::TIMER, " s").prefix("wait ").max_decimals(1));
            earlier = (index > 0 && icon_button(ui, icon::ARROW_LEFT, "Visit it earlier").clicked())
                .then_some(index)
                .or(earlier);
            removed = icon_button(ui, icon::X, "Remove the stop").clicked().then_some(index).or(removed);
        });
    }
    earlier.inspect(|&index| route.stops.swap(index - 1, index));
    removed.inspect(|&index| _ = route.stops.remove(index));
    if route.stops.is_empty() {
        ui.weak("Click its stops in the viewport, in order.");
    }
}
