//! The selection's properties. With several objects selected, a changed field changes on all that have it.

use eframe::egui::{RichText, Ui};
use ridgeline_editor_core::{
    commands::{MAX_DISTANCE, SCALES},
    picking,
};
use ridgeline_formats::{
    assets::AssetKind,
    project::{
        object::{BillboardMode, Enemy, Kind, Object, Patrol, Prop},
        waypoint::Waypoint,
    },
};

use crate::{action::Action, desk::Desk, form, library, theme::icon};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let (level, selection) = (desk.session.document.level(), &desk.session.selection);
    let object = selection.iter().find_map(|id| level.objects.get_key_value(id)).map(|(&id, it)| (id, it.clone()));
    let waypoint = selection.iter().find_map(|id| level.waypoints.get(id)).cloned();
    let heading = match (&object, selection.len()) {
        (_, 0) => {
            ui.weak("Nothing is selected.");
            ui.weak("Click an object in the viewport or the outliner, or drag one in from the assets below.");
            return;
        }
        (Some((_, object)), 1) => library::caption(object),
        (None, 1) => format!("{}  Waypoint", icon::PATH),
        (_, count) => format!("{count} selected"),
    };
    ui.label(RichText::new(heading).size(16.0).strong());
    ui.separator();
    match (object, waypoint) {
        (Some((id, object)), _) => _ = ui.push_id(id, |ui| edit_objects(ui, desk, &object)),
        (None, Some(waypoint)) => edit_waypoints(ui, desk, &waypoint),
        (None, None) => {}
    }
    crate::logic::object_rows(ui, desk);
}

/// Sets each listed field of `$target` that differs between `$before` and `$after`.
macro_rules! carry {
    ($before:expr, $after:expr => $target:expr; $($($field:ident).+),+) => {
        $(if $before.$($field).+ != $after.$($field).+ {
            $target.$($field).+.clone_from(&$after.$($field).+);
        })+
    };
}

fn carry_changes(before: &Object, after: &Object, target: &mut Object) {
    carry!(before, after => target; name, fixed, position.x, position.y, position.z);
    carry!(before, after => target; rotation.x, rotation.y, rotation.z, scale.x, scale.y, scale.z);
    match (&before.kind, &after.kind, &mut target.kind) {
        (Kind::Prop(before), Kind::Prop(after), Kind::Prop(target)) => {
            carry!(before, after => target; model, part, clip);
        }
        (Kind::Billboard(before), Kind::Billboard(after), Kind::Billboard(target)) => {
            carry!(before, after => target; picture, mode);
        }
        (Kind::Enemy(before), Kind::Enemy(after), Kind::Enemy(target)) => {
            carry!(before, after => target; kind, patrol);
        }
        (Kind::Pickup(before), Kind::Pickup(after), Kind::Pickup(target)) => {
            carry!(before, after => target; kind);
        }
        (Kind::Light(before), Kind::Light(after), Kind::Light(target)) => {
            carry!(before, after => target; colour, brightness, range);
        }
        (Kind::Interior(before), Kind::Interior(after), Kind::Interior(target)) => {
            carry!(before, after => target; ambient, fog, visibility);
        }
        _ => {}
    }
}

fn follows_ground(ui: &mut Ui, fixed: &mut bool) {
    let mut follows = !*fixed;
    form::toggle(ui, "Follows ground", &mut follows).on_hover_text("Keeps its height above the ground as you sculpt");
    *fixed = !follows;
}

fn edit_objects(ui: &mut Ui, desk: &mut Desk, before: &Object) {
    let mut after = before.clone();
    form::text(ui, "Name", &mut after.name);
    form::vector(ui, "Position", &mut after.position, -MAX_DISTANCE..=MAX_DISTANCE, "");
    form::vector(ui, "Rotation", &mut after.rotation, -360.0..=360.0, "°");
    form::vector(ui, "Scale", &mut after.scale, SCALES, "");
    follows_ground(ui, &mut after.fixed);
    ui.separator();
    match &mut after.kind {
        Kind::Prop(prop) => prop_form(ui, desk, before, prop),
        Kind::Enemy(enemy) => enemy_form(ui, desk, enemy),
        Kind::Billboard(billboard) => {
            form::asset(ui, "Picture", &mut billboard.picture, &desk.library.pictures);
            let modes = [
                (BillboardMode::Upright, "Upright"),
                (BillboardMode::Facing, "Facing"),
                (BillboardMode::Crossed, "Crossed"),
            ];
            form::choice(ui, "Stands", &mut billboard.mode, modes);
        }
        Kind::Pickup(pickup) => {
            let kinds = desk.session.document.project().definitions.pickups.keys();
            form::choice(ui, "Kind", &mut pickup.kind, kinds.map(|name| (name.clone(), name)));
        }
        Kind::Light(light) => {
            form::colour(ui, "Colour", &mut light.colour);
            form::slider(ui, "Brightness", &mut light.brightness, 0.0..=8.0, "");
            form::number(ui, "Range", &mut light.range, 0.5..=200.0, " m");
        }
        Kind::Interior(interior) => {
            form::colour(ui, "Ambient light", &mut interior.ambient);
            form::colour(ui, "Fog", &mut interior.fog);
            form::number(ui, "Visibility", &mut interior.visibility, 2.0..=1000.0, " m");
            ui.weak("Fit this box to the middle of a room's walls. The lamps in it light nothing outside.");
        }
        Kind::Start => _ = ui.weak("The player begins here, facing along the arrow."),
        Kind::Exit => _ = ui.weak("The level is won when the player enters this box."),
        Kind::Ladder => _ = ui.weak("The player can climb inside this box."),
        Kind::Zone => _ = ui.weak("Triggers notice the player entering and leaving this box."),
    }
    if after != *before {
        let mut edit = desk.session.document.edit("Change properties");
        for &id in &desk.session.selection {
            let Some(mut object) = edit.level().objects.get(&id).cloned() else { continue };
            carry_changes(before, &after, &mut object);
            edit.set_object(id, Some(object));
        }
    }
}

fn prop_form(ui: &mut Ui, desk: &mut Desk, object: &Object, prop: &mut Prop) {
    let model_was = prop.model.clone();
    form::asset(ui, "Model", &mut prop.model, &desk.library.models);
    if prop.model != model_was {
        (prop.part, prop.clip) = (None, None);
    }
    match desk.session.assets().model(&prop.model) {
        Ok(model) if model.parts.len() > 1 => {
            form::name_or(ui, "Part", &mut prop.part, "The whole model", model.parts.iter().map(|part| &part.name));
        }
        Ok(_) => {}
        Err(error) => _ = ui.colored_label(ui.visuals().error_fg_color, error.to_string()),
    }
    if let Some(model) = picking::model_of(&desk.session, object).filter(|model| !model.clips.is_empty()) {
        form::name_or(ui, "Plays", &mut prop.clip, "Nothing", model.clips.iter().map(|clip| &clip.name));
    }
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        Action::MakeEnemy.button(ui, &mut desk.actions);
        if ui.button(Action::ViewAsset.label()).clicked() {
            desk.view_asset(&prop.model, AssetKind::Model);
        }
    });
}

fn enemy_form(ui: &mut Ui, desk: &mut Desk, enemy: &mut Enemy) {
    let (level, definitions) = (desk.session.document.level(), &desk.session.document.project().definitions);
    form::choice(ui, "Kind", &mut enemy.kind, definitions.enemies.keys().map(|name| (name.clone(), name)));
    let routes = level.routes.iter().map(|(&id, route)| (Patrol::Route(id), route.name.as_str()));
    let patrols =
        [(Patrol::Nearby, "The nearest waypoints"), (Patrol::Stand, "Stands still")].into_iter().chain(routes);
    form::choice(ui, "Patrols", &mut enemy.patrol, patrols);
    let Some(before) = definitions.enemies.get(&enemy.kind) else { return };
    let mut kind = before.clone();
    ui.add_space(4.0);
    form::section(ui, &format!("Every {}", enemy.kind), |ui| {
        form::asset(ui, "Model", &mut kind.model, &desk.library.models);
        form::number(ui, "Health", &mut kind.health, 1.0..=100_000.0, "");
        form::number(ui, "Height", &mut kind.height, 0.2..=30.0, " m");
        form::number(ui, "Radius", &mut kind.radius, 0.1..=10.0, " m");
        form::number(ui, "Walks at", &mut kind.walk_speed, 0.0..=30.0, " m/s");
        form::number(ui, "Runs at", &mut kind.run_speed, 0.0..=30.0, " m/s");
        form::number(ui, "Sees", &mut kind.sight_range, 0.0..=500.0, " m");
        form::number(ui, "Sight cone", &mut kind.sight_angle, 0.0..=360.0, "°");
    });
    let model = kind.model.clone();
    if kind != *before {
        let mut definitions = definitions.clone();
        definitions.enemies.insert(enemy.kind.clone(), kind);
        desk.session.document.edit("Change enemy kind").set_definitions(definitions);
    }
    if ui.button(Action::ViewAsset.label()).clicked() {
        desk.view_asset(&model, AssetKind::Model);
    }
}

fn edit_waypoints(ui: &mut Ui, desk: &mut Desk, before: &Waypoint) {
    let mut after = before.clone();
    form::vector(ui, "Position", &mut after.position, -MAX_DISTANCE..=MAX_DISTANCE, "");
    follows_ground(ui, &mut after.fixed);
    form::toggle(ui, "Cover", &mut after.cover).on_hover_text("Enemies under fire may hide here");
    if after != *before {
        let mut edit = desk.session.document.edit("Change properties");
        for id in desk.session.selection.iter().copied() {
            let Some(mut waypoint) = edit.level().waypoints.get(&id).cloned() else { continue };
            carry!(before, after => waypoint; fixed, cover, position.x, position.y, position.z);
            edit.set_waypoint(id, Some(waypoint));
        }
    }
}
