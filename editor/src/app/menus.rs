//! The menu bar.

use super::workspace::Workspace;
use crate::{
    base::prelude::*,
    checks::CheckState,
    objects::menus::{items as object_items, object_menu},
    terrain::TerrainOverlays,
    viewport::Viewport,
};

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let Workspace { editor, viewport, terrain, checks, play, .. } = workspace;
    let EditorContext { session, view, actions, .. } = editor;
    ui.menu_button("File", |ui| file_menu(ui, actions));
    ui.menu_button("Edit", |ui| edit_menu(ui, actions, session));
    ui.menu_button("Terrain", |ui| terrain_menu(ui, actions, &session.document.level().terrain, terrain));
    ui.menu_button("Object", |ui| object_menu(ui, session, actions));
    ui.menu_button("View", |ui| view_menu(ui, actions, session, view, viewport));
    ui.menu_button("Check", |ui| check_menu(ui, actions, checks));
    ui.menu_button("Run", |ui| run_menu(ui, actions, play.history.last().is_some()));
}

fn file_menu(ui: &mut Ui, actions: &mut ActionQueue) {
    actions.menu_item(ui, ProjectAction::New(Template::Blank), true);
    actions.menu_item(ui, ProjectAction::New(Template::Indoor), true);
    actions.menu_item(ui, ProjectAction::New(Template::Demo), true);
    actions.menu_item(ui, ProjectAction::New(Template::Gallery), true);
    actions.menu_item(ui, ProjectAction::Open, true);
    ui.separator();
    actions.menu_item(ui, Action::Save, true);
    actions.menu_item(ui, ProjectAction::EarlierVersions, true);
    ui.separator();
    actions.menu_item(ui, ProjectAction::Import, true);
    actions.menu_item(ui, ProjectAction::ImportFolder, true);
    actions.menu_item(ui, TerrainAction::ImportSky, true);
    actions.menu_item(ui, TerrainAction::ImportHeightmap, true);
    actions.menu_item(ui, GameAction::ImportLevel, true);
    actions.menu_item(ui, MapAction::Import, true);
    ui.separator();
    actions.menu_item(ui, Action::Export, true);
    actions.menu_item(ui, TerrainAction::ExportHeightmap, true);
    actions.menu_item(ui, GameAction::ExportLevel(None), true);
    actions.menu_item(ui, MapAction::Export, true);
    actions.menu_item(ui, MapAction::ExportGameConfig, true);
    ui.separator();
    actions.menu_item(ui, Action::CloseProject, true);
    actions.menu_item(ui, Action::Quit, true);
}

fn edit_menu(ui: &mut Ui, actions: &mut ActionQueue, session: &Session) {
    use ObjectAction::*;
    let (steps, done) = session.document.history();
    actions.menu_item(ui, Action::Undo, done > 0);
    actions.menu_item(ui, Action::Redo, steps.count() > done);
    actions.menu_item(ui, Action::ShowPanel(Tab::History), true);
    ui.separator();
    let selecting = [SelectAll, SelectNone, SelectSimilar, InvertSelection];
    let sections: [&[_]; 3] = [&[Cut, Copy, Paste], &[Duplicate, Delete, DropToSurface, MakeEnemy], &selecting];
    object_items(ui, session, actions, &sections);
    ui.separator();
    actions.menu_item(ui, AssetAction::Find, true);
    actions.menu_item(ui, Action::Palette, true);
    ui.separator();
    actions.menu_item(ui, Action::Preferences, true);
}

fn terrain_menu(ui: &mut Ui, actions: &mut ActionQueue, terrain: &Terrain, overlays: &TerrainOverlays) {
    for action in TerrainAction::WHOLE_TERRAIN.into_iter().chain([TerrainAction::Add]) {
        actions.menu_item(ui, action, action.applies_to(terrain));
    }
    ui.separator();
    actions.menu_toggle(ui, TerrainAction::ToggleSlopes, overlays.shows_slopes);
    actions.menu_toggle(ui, TerrainAction::ToggleContours, overlays.contours.is_some());
}

fn view_menu(ui: &mut Ui, actions: &mut ActionQueue, session: &Session, view: &CameraController, viewport: &Viewport) {
    actions.menu_item(ui, ViewAction::Focus, !session.selection.is_empty());
    for axis in OrthoView::CHOICES {
        actions.menu_toggle(ui, ViewAction::Look(axis), view.ortho() == axis);
    }
    actions.add_to_menu(ui, Command::of(ViewAction::ToggleCutAway), view.ortho().is_some(), view.is_cut());
    actions.menu_toggle(ui, StoreyAction::ToggleCut, session.cut_above.is_some());
    actions.menu_item(ui, StoreyAction::Up, true);
    actions.menu_item(ui, StoreyAction::Down, true);
    ui.separator();
    let shown = viewport.shown;
    actions.menu_toggle(ui, ViewAction::ToggleSelectionOnly, shown.selection_only);
    actions.menu_toggle(ui, ViewAction::ToggleZonesInPlay, shown.zones_in_play);
    actions.menu_toggle(ui, ViewAction::ToggleOverlaps, shown.overlaps);
    actions.menu_toggle(ui, ViewAction::ToggleHitBoxes, shown.hit_boxes);
    actions.menu_toggle(ui, ViewAction::ToggleBoxes, shown.boxes);
    actions.menu_toggle(ui, ViewAction::ToggleSpheres, shown.spheres);
    actions.menu_toggle(ui, ViewAction::ToggleColliders, shown.collision);
    actions.menu_toggle(ui, ViewAction::ToggleWaypoints, shown.waypoints);
    actions.menu_toggle(ui, ViewAction::ToggleShadows, !viewport.hides_shadows);
    actions.menu_toggle(ui, ViewAction::ToggleWorkLight, viewport.has_work_light);
    ui.separator();
    actions.menu_item(ui, Action::ResetLayout, true);
}

fn check_menu(ui: &mut Ui, actions: &mut ActionQueue, checks: &CheckState) {
    actions.menu_item(ui, Action::ShowPanel(Tab::Problems), true);
    actions.menu_item(ui, CheckAction::NextProblem, true);
    actions.menu_toggle(ui, CheckAction::ToggleReach, checks.shows_reach);
    actions.menu_toggle(ui, CheckAction::TogglePerception, checks.shows_perception);
    actions.menu_item(ui, WaypointAction::FillLevel, true);
    actions.menu_item(ui, WaypointAction::RecordWalk, true);
}

fn run_menu(ui: &mut Ui, actions: &mut ActionQueue, has_played: bool) {
    actions.menu_item(ui, PlayAction::Play, true);
    actions.menu_item(ui, PlayAction::PlayFromHere, true);
    actions.menu_item(ui, PlayAction::Resume, has_played);
    actions.menu_item(ui, PlaytestAction::Start, true);
    ui.separator();
    actions.menu_item(ui, PlayAction::WatchLast, has_played);
    actions.menu_item(ui, PlayAction::WatchWin, true);
    ui.separator();
    actions.menu_item(ui, PlayAction::OpenReplay, true);
    actions.menu_item(ui, PlayAction::SaveReplay, has_played);
}
