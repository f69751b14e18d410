//! The level's patrol routes: their stops, the wait at each, and who walks them.

use ridgeline_editor_core::waypoints::{self, WaypointMode};
use ridgeline_formats::project::{object::Patrol, waypoint::PatrolRoute};

use super::tool::{WAYPOINTS, WaypointEditor};
use crate::base::prelude::*;

const STOP_SIZE: Vec2 = vec2(200.0, 22.0);

pub(crate) fn show(ui: &mut Ui, session: &mut Session, actions: &mut ActionQueue, state: &mut WaypointEditor) {
    state.shows_selected_route = true;
    let routes = &session.document.level().routes;
    let (chosen, is_empty) = (&mut state.tool.route, routes.is_empty());
    let list = |ui: &mut Ui| {
        for (&id, route) in routes {
            if ui.selectable_label(*chosen == Some(id), format!("{} {}", icon::REPEAT, route.name)).clicked() {
                *chosen = Some(id).filter(|_| *chosen != Some(id));
            }
        }
        ui.button(format!("{} New route", icon::PLUS)).on_hover_text("The selected enemies will patrol it").clicked()
    };
    let wants_new = ui.horizontal_wrapped(list).inner;
    let mut adds_stops = wants_new;
    let route = chosen.and_then(|id| Some((id, routes.get(&id)?.clone())));
    if wants_new {
        let (document, selection) = (&mut session.document, session.selection.clone());
        state.tool.route = Some(waypoints::add_route(document, Gesture::new("Add a route"), selection));
    } else if let Some((id, mut route)) = route {
        ui.separator();
        let before = route.clone();
        adds_stops = ui.horizontal_wrapped(|ui| heading(ui, session, id, &mut route)).inner;
        ui.horizontal_wrapped(|ui| stops(ui, session, actions, &mut route));
        if route != before {
            waypoints::change_route(&mut session.document, Gesture::new("Change the route"), id, |it| *it = route);
        }
    } else if is_empty {
        ui.weak("A route is a list of waypoints that an enemy visits in order, over and over.");
    }
    if adds_stops {
        state.tool.set_mode(WaypointMode::Route);
        actions.push(ToolAction::Use(WAYPOINTS));
    }
}

/// True if the designer asks to add stops.
fn heading(ui: &mut Ui, session: &mut Session, id: Id, route: &mut PatrolRoute) -> bool {
    let label = ui.label("Name");
    ui.add(TextEdit::singleline(&mut route.name).desired_width(150.0)).labelled_by(label.id);
    let adds_stops = ui.button(format!("{} Add stops", icon::MAP_PIN)).clicked();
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
    adds_stops
}

fn stops(ui: &mut Ui, session: &mut Session, actions: &mut ActionQueue, route: &mut PatrolRoute) {
    let mut edit = None;
    for (index, stop) in route.stops.iter_mut().enumerate() {
        ui.allocate_ui_with_layout(STOP_SIZE, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(STOP_SIZE);
            ui.spacing_mut().item_spacing.x = 2.0;
            let is_selected = session.selection.contains(&stop.waypoint);
            let name = ui.selectable_label(is_selected, format!("Stop {}", index + 1));
            if name.clicked() {
                session.selection = [stop.waypoint].into();
                actions.push_if(name.double_clicked(), ViewAction::Focus);
            }
            ui.add(form::drag(&mut stop.wait_seconds, ranges::TIMER, " s").prefix("wait ").max_decimals(1));
            if index > 0 && icon_button(ui, icon::ARROW_LEFT, "Visit it earlier").clicked() {
                edit = Some((index, ListEdit::Up));
            }
            if icon_button(ui, icon::X, "Remove the stop").clicked() {
                edit = Some((index, ListEdit::Remove));
            }
        });
    }
    ListEdit::apply(edit, &mut route.stops);
    if route.stops.is_empty() {
        ui.weak("Click its stops in the viewport, in order.");
    }
}
