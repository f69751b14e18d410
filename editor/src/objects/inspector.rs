//! The selection's properties. With several objects selected, a changed field changes on all that have it.

use ridgeline_editor_core::objects::{
    groups,
    selection::ObjectFlag,
    transform::{MAX_DISTANCE, SCALES, TransformDrag},
};
use ridgeline_formats::{bounds::Aabb, project::waypoint::Waypoint};

use super::{
    behaviour_rows, kind_forms, light_rows,
    multi_edit::{MultiEdit, field},
};
use crate::base::prelude::*;

/// Where the section for behaviours goes.
#[derive(Clone, Copy, PartialEq)]
enum BehavioursPlace {
    /// What an object does matters more than how it looks.
    First,
    AfterKind,
    /// A character or a pickup seldom has any, and the rows of its kind come first.
    Last,
}

impl BehavioursPlace {
    fn of(objects: &[Object]) -> Self {
        if objects.iter().any(|object| !object.behaviours.is_empty()) {
            Self::First
        } else if objects.iter().any(|object| matches!(object.kind, ObjectKind::Enemy(_) | ObjectKind::Pickup(_))) {
            Self::Last
        } else {
            Self::AfterKind
        }
    }

    fn show_if(self, here: Self, ui: &mut Ui, editor: &mut EditorContext) {
        if self == here {
            ui.push_id("behaviours", |ui| behaviour_rows::show(ui, editor));
        }
    }
}

/// `more_rows` adds those of other features, below the object's own.
pub(crate) fn show(ui: &mut Ui, editor: &mut EditorContext, more_rows: impl FnOnce(&mut Ui, &mut EditorContext)) {
    let (session, multi) = (&editor.session, MultiEdit::selected(&editor.session));
    let waypoint = session.selection.iter().find_map(|id| session.document.level().waypoints.get(id)).cloned();
    let group = groups::only_selected(session);
    let heading = match (multi.objects(), session.selection.len(), &group) {
        (_, 0, _) => {
            ui.weak("Nothing is selected.");
            ui.weak("Click an object in the viewport or the outliner, or drag one in from the assets below.");
            return;
        }
        ([object], 1, _) => object_kinds::caption(object),
        (_, 1, _) => format!("{}  Waypoint", icon::PATH),
        (_, count, Some(group)) => format!("{}  {group} ({count})", icon::FOLDER_SIMPLE),
        (_, count, None) => format!("{count} selected"),
    };
    ui.label(RichText::new(heading).size(16.0).strong());
    ui.separator();
    // A field that is being typed in must not carry on into the next selection.
    let identity = (session.selection.first().copied(), session.selection.len());
    if multi.objects().is_empty() {
        if let Some(waypoint) = &waypoint {
            ui.push_id(identity, |ui| edit_waypoints(ui, &mut editor.session, waypoint));
        }
        return;
    }
    let is_locked = session.selection.is_subset(ObjectFlag::Locked.objects(session));
    if is_locked && ui.button(format!("{}  Locked. Unlock it", icon::LOCK_SIMPLE)).clicked() {
        let ids = editor.session.selection.clone();
        ObjectFlag::Locked.set(&mut editor.session, ids, false);
    }
    ui.push_id(identity, |ui| {
        ui.add_enabled_ui(!is_locked, |ui| {
            if let Some(group) = &group {
                group_rows(ui, editor, group);
            }
            let place = BehavioursPlace::of(multi.objects());
            edit_objects(ui, editor, multi, group.is_some(), place);
            more_rows(ui, editor);
            place.show_if(BehavioursPlace::Last, ui, editor);
            light_rows::section(ui, &mut editor.session);
        })
    });
}

/// The name is only changed once it is entered, since one that is half typed may be another group's.
fn group_rows(ui: &mut Ui, editor: &mut EditorContext, group: &str) {
    if let Some(name) = form::name_field(ui, "Group name", group)
        && let Err(reason) = groups::rename(&mut editor.session.document, group, &name)
    {
        editor.messages.warn(reason);
    }
    ui.horizontal_wrapped(|ui| {
        editor.actions.button(ui, ObjectAction::Ungroup);
        editor.actions.button(ui, ObjectAction::SavePrefab);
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
fn position(ui: &mut Ui, session: &mut Session) -> bool {
    let Some(before) = transform::pivot(session).map(|pivot| pivot.position) else { return false };
    let mut after = before;
    // A half-typed number is a move too, and could take an object off the table that it stands on.
    form::axes(ui, "Position", |ui, size, axis| {
        let field = form::drag(&mut after[axis], -MAX_DISTANCE..=MAX_DISTANCE, "").max_decimals(2);
        ui.add_sized(size, field.update_while_editing(false))
    });
    // A field that is only passed through gives back its number as it was shown, to the centimetre.
    let after = Vec3::select((after - before).abs().cmple(Vec3::splat(0.005)), before, after);
    let gesture = Gesture::new("Change properties");
    if let Some(drag) = (after != before).then(|| TransformDrag::new(session, gesture)).flatten() {
        drag.move_by(session, after - before, Snap { enabled: false, ..Snap::default() });
    }
    true
}

/// Plain brushes keep their size in their planes, and a room in its outline.
fn size(ui: &mut Ui, multi: &mut MultiEdit) {
    if let [only] = multi.objects()
        && faces::is_plain_brushes(only)
    {
        let before = faces::scaled_bounds(only).size();
        let mut after = before;
        form::axes(ui, "Size", |ui, size, axis| {
            ui.add_sized(size, form::drag(&mut after[axis], SCALES, "").max_decimals(2).update_while_editing(false))
        });
        let size = Vec3::select((after - before).abs().cmple(Vec3::splat(0.005)), before, after);
        if size != before {
            multi.change(
                |it| Some(it),
                move |object| {
                    let bounds = faces::scaled_bounds(object);
                    let min = (bounds.centre() - size * 0.5).with_y(bounds.min.y);
                    *object = faces::with_bounds(object, Aabb { min, max: min + size });
                },
            );
        }
        return;
    }
    let label = if multi.objects().iter().all(faces::is_box) { "Size" } else { "Scale" };
    let is_unscaled_room = |object: &Object| object.as_room().is_some() && object.scale == Vec3::ONE;
    if !multi.objects().iter().all(is_unscaled_room) {
        multi.vector(ui, label, |it| Some(&mut it.scale), SCALES, "");
    }
}

fn edit_objects(ui: &mut Ui, editor: &mut EditorContext, mut multi: MultiEdit, is_group: bool, place: BehavioursPlace) {
    if !is_group || multi.objects().len() == 1 {
        multi.row(ui, |it| Some(&mut it.name), |ui, name| form::text(ui, "Name", name));
    }
    if !position(ui, &mut editor.session) {
        multi.vector(ui, "Position", |it| Some(&mut it.position), -MAX_DISTANCE..=MAX_DISTANCE, "");
    }
    multi.vector(ui, "Rotation", |it| Some(&mut it.rotation), -360.0..=360.0, "°");
    size(ui, &mut multi);
    multi.row(ui, |it| Some(&mut it.fixed), follows_ground);
    ui.separator();
    place.show_if(BehavioursPlace::First, ui, editor);
    kind_forms::show(ui, editor, &mut multi);
    let enemy = multi.first(field!(Enemy.kind));
    multi.apply(&mut editor.session);
    if let Some(name) = enemy {
        enemy_kind_form(ui, editor, &name);
    }
    place.show_if(BehavioursPlace::AfterKind, ui, editor);
}

fn enemy_kind_form(ui: &mut Ui, editor: &mut EditorContext, name: &str) {
    let definitions = &editor.session.document.project().definitions;
    let Some(before) = definitions.enemies.get(name) else { return };
    let mut kind = before.clone();
    ui.add_space(4.0);
    form::section(ui, &format!("Every {name}"), |ui| {
        form::asset(ui, "Model", &mut kind.model, &editor.library.models);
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
        editor.session.document.edit(Gesture::new("Change enemy kind")).set_definitions(definitions);
    }
    editor.actions.button(ui, AssetAction::View(model, AssetKind::Model));
}

fn edit_waypoints(ui: &mut Ui, session: &mut Session, before: &Waypoint) {
    position(ui, session);
    let mut after = before.clone();
    follows_ground(ui, &mut after.fixed);
    form::toggle(ui, "Cover", &mut after.cover).on_hover_text("Enemies under fire may hide here");
    if after != *before {
        let mut edit = session.document.edit(Gesture::new("Change properties"));
        for id in session.selection.iter().copied() {
            let Some(mut waypoint) = edit.level().waypoints.get(&id).cloned() else { continue };
            waypoint.fixed = if after.fixed == before.fixed { waypoint.fixed } else { after.fixed };
            waypoint.cover = if after.cover == before.cover { waypoint.cover } else { after.cover };
            edit.set_waypoint(id, Some(waypoint));
        }
    }
}
