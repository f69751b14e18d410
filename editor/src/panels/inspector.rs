//! The selection's properties. With several objects selected, a changed field changes on all that have it.

use eframe::egui::{Key, Response, RichText, Ui};
use glam::Vec3;
use ridgeline_editor_core::{
    commands::{MAX_DISTANCE, SCALES},
    objects::{
        Snap, faces, groups,
        selection::ObjectFlag,
        transform::{self, TransformDrag},
    },
};
use ridgeline_formats::{
    assets::AssetKind,
    project::{object::ObjectKind, ranges, waypoint::Waypoint},
};

use super::{
    kind_forms,
    many::{Many, field},
};
use crate::{action::Action, desk::Desk, form, library, messages::Tone, object_action::ObjectAction, theme::icon};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let (session, many) = (&desk.session, Many::selected(&desk.session));
    let waypoint = session.selection.iter().find_map(|id| session.document.level().waypoints.get(id)).cloned();
    let group = groups::only_selected(session);
    let heading = match (many.objects(), session.selection.len(), &group) {
        (_, 0, _) => {
            ui.weak("Nothing is selected.");
            ui.weak("Click an object in the viewport or the outliner, or drag one in from the assets below.");
            return;
        }
        ([object], 1, _) => library::caption(object),
        (_, 1, _) => format!("{}  Waypoint", icon::PATH),
        (_, count, Some(group)) => format!("{}  {group} ({count})", icon::FOLDER_SIMPLE),
        (_, count, None) => format!("{count} selected"),
    };
    ui.label(RichText::new(heading).size(16.0).strong());
    ui.separator();
    // A field that is being typed in must not carry on into the next selection.
    let identity = (session.selection.first().copied(), session.selection.len());
    if many.objects().is_empty() {
        if let Some(waypoint) = &waypoint {
            ui.push_id(identity, |ui| edit_waypoints(ui, desk, waypoint));
        }
        return;
    }
    let is_locked = session.selection.is_subset(ObjectFlag::Locked.objects(session));
    if is_locked && ui.button(format!("{}  Locked. Unlock it", icon::LOCK_SIMPLE)).clicked() {
        let ids = desk.session.selection.clone();
        ObjectFlag::Locked.set(&mut desk.session, ids, false);
    }
    ui.push_id(identity, |ui| {
        ui.add_enabled_ui(!is_locked, |ui| {
            group.iter().for_each(|group| group_rows(ui, desk, group));
            edit_objects(ui, desk, many, group.is_some());
            crate::logic::object_rows(ui, desk);
        })
    });
}

/// The name is only changed once it is entered, since one that is half typed may be another group's.
fn group_rows(ui: &mut Ui, desk: &mut Desk, group: &str) {
    let id = ui.id().with(group);
    let mut typed = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| group.to_owned());
    let field = form::text(ui, "Group name", &mut typed);
    if field.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape)) {
        let renamed = groups::rename(&mut desk.session.document, group, &typed);
        renamed.unwrap_or_else(|reason| desk.messages.say(Tone::Warning, reason));
    }
    let is_typing = field.has_focus();
    ui.data_mut(|data| if is_typing { _ = data.insert_temp(id, typed) } else { data.remove::<String>(id) });
    ui.horizontal_wrapped(|ui| {
        for action in [ObjectAction::Ungroup, ObjectAction::SavePrefab] {
            Action::Object(action).button(ui, &mut desk.actions);
        }
    });
    ui.separator();
}

fn follows_ground(ui: &mut Ui, fixed: &mut bool) -> Response {
    let mut follows = !*fixed;
    let response = form::row(ui, "Height", |ui| ui.checkbox(&mut follows, "Follows ground"));
    *fixed = !follows;
    response.on_hover_text("Keeps its height above the ground as you sculpt or move it")
}

/// Several objects have one position, which moves them together. False if all are locked.
fn position(ui: &mut Ui, desk: &mut Desk) -> bool {
    let Some(before) = transform::pivot(&desk.session).map(|pivot| pivot.position) else { return false };
    let mut after = before;
    // A half-typed number is a move too, and could take an object off the table that it stands on.
    form::vector_with(ui, "Position", &mut after, -MAX_DISTANCE..=MAX_DISTANCE, "", |it| {
        it.update_while_editing(false)
    });
    // A field that is only passed through gives back its number as it was shown, to the centimetre.
    let after = Vec3::select((after - before).abs().cmple(Vec3::splat(0.005)), before, after);
    if let Some(grab) = (after != before).then(|| TransformDrag::new(&desk.session, "Change properties")).flatten() {
        grab.move_by(&mut desk.session, after - before, Snap { enabled: false, ..Snap::default() });
    }
    true
}

fn edit_objects(ui: &mut Ui, desk: &mut Desk, mut many: Many, is_group: bool) {
    if !is_group || many.objects().len() == 1 {
        many.row(ui, |it| Some(&mut it.name), |ui, name| form::text(ui, "Name", name));
    }
    if !position(ui, desk) {
        many.vector(ui, "Position", |it| Some(&mut it.position), -MAX_DISTANCE..=MAX_DISTANCE, "");
    }
    many.vector(ui, "Rotation", |it| Some(&mut it.rotation), -360.0..=360.0, "°");
    let label = if many.objects().iter().all(faces::is_box) { "Size" } else { "Scale" };
    many.vector(ui, label, |it| Some(&mut it.scale), SCALES, "");
    many.row(ui, |it| Some(&mut it.fixed), follows_ground);
    ui.separator();
    kind_forms::show(ui, desk, &mut many);
    let enemy = many.first(field!(ObjectKind::Enemy(it) => &mut it.kind));
    many.apply(&mut desk.session);
    enemy.iter().for_each(|name| enemy_kind_form(ui, desk, name));
}

fn enemy_kind_form(ui: &mut Ui, desk: &mut Desk, name: &str) {
    let definitions = &desk.session.document.project().definitions;
    let Some(before) = definitions.enemies.get(name) else { return };
    let mut kind = before.clone();
    ui.add_space(4.0);
    form::section(ui, &format!("Every {name}"), |ui| {
        form::asset(ui, "Model", &mut kind.model, &desk.library.models);
        form::number(ui, "Health", &mut kind.health, ranges::HEALTH, "");
        form::number(ui, "Height", &mut kind.height, ranges::ENEMY_HEIGHT, " m");
        form::number(ui, "Radius", &mut kind.radius, ranges::ENEMY_RADIUS, " m");
        form::number(ui, "Walks at", &mut kind.walk_speed, ranges::SPEED, " m/s");
        form::number(ui, "Runs at", &mut kind.run_speed, ranges::SPEED, " m/s");
        form::number(ui, "Sees", &mut kind.sight_range, ranges::DISTANCE, " m");
        form::number(ui, "Sight cone", &mut kind.sight_angle, ranges::SIGHT_ANGLE, "°");
    });
    let model = kind.model.clone();
    if kind != *before {
        let mut definitions = definitions.clone();
        definitions.enemies.insert(name.into(), kind);
        desk.session.document.edit("Change enemy kind").set_definitions(definitions);
    }
    if ui.button(Action::ViewAsset.label()).clicked() {
        desk.view_asset(&model, AssetKind::Model);
    }
}

fn edit_waypoints(ui: &mut Ui, desk: &mut Desk, before: &Waypoint) {
    position(ui, desk);
    let mut after = before.clone();
    follows_ground(ui, &mut after.fixed);
    form::toggle(ui, "Cover", &mut after.cover).on_hover_text("Enemies under fire may hide here");
    if after != *before {
        let mut edit = desk.session.document.edit("Change properties");
        for id in desk.session.selection.iter().copied() {
            let Some(mut waypoint) = edit.level().waypoints.get(&id).cloned() else { continue };
            waypoint.fixed = if after.fixed == before.fixed { waypoint.fixed } else { after.fixed };
            waypoint.cover = if after.cover == before.cover { waypoint.cover } else { after.cover };
            edit.set_waypoint(id, Some(waypoint));
        }
    }
}
