//! The inspector's rows for an object's part in play: how it moves and breaks, and the triggers that concern it.

use eframe::egui::Ui;
use ridgeline_editor_core::{
    game::{DefKind, definition_edits},
    tools::picking::local_bounds,
    triggers::{TargetFilter, TriggerNames, TriggerPreset, doors, targets},
};
use ridgeline_formats::project::{
    Id,
    object::{Breakable, DoorMotion, Object, ObjectKind, Pickup},
    ranges,
};

use super::{
    door_form::{self, Request},
    panel, picker,
};
use crate::{
    action::Action,
    desk::Desk,
    form,
    subforms::{Stock, switch},
    theme::icon,
};

/// Shows the first selected object. A changed field changes on all that are selected.
pub(crate) fn object_rows(ui: &mut Ui, desk: &mut Desk) {
    let objects = &desk.session.document.level().objects;
    let first = desk.session.selection.iter().find_map(|id| Some((*id, objects.get(id)?.clone())));
    let Some((id, before)) = first.filter(|(_, object)| TargetFilter::Removable.accepts(&object.kind)) else { return };
    let (mut after, mut request) = (before.clone(), None);
    ui.add_space(4.0);
    let defined = match &before.kind {
        ObjectKind::Enemy(enemy) => Some((DefKind::Enemy, &enemy.kind)),
        ObjectKind::Pickup(pickup) => Some((DefKind::Pickup, &pickup.kind)),
        ObjectKind::Prop(_)
        | ObjectKind::Billboard(_)
        | ObjectKind::Light(_)
        | ObjectKind::Interior(_)
        | ObjectKind::Zone
        | ObjectKind::Ladder
        | ObjectKind::Start
        | ObjectKind::Exit => None,
    };
    if let Some((category, name)) = defined
        && ui.button(format!("{}  Change every {name}…", icon::GAME_CONTROLLER)).clicked()
    {
        desk.actions.push(Action::ShowEntry(category, name.clone()));
    }
    if let ObjectKind::Prop(prop) = &mut after.kind {
        form::section(ui, "Door or lift", |ui| {
            request = door_form::styles(ui, prop.motion.as_deref());
            if let Some(motion) = &mut prop.motion {
                request = door_form::show(ui, desk, id, motion).or(request.take());
            }
        });
    }
    form::section(ui, "Triggers", |ui| triggers(ui, desk, &before));
    form::section(ui, "In play", |ui| in_play(ui, Stock::new(&desk.session, &desk.library), &mut after));

    if after != before {
        change_selected(desk, "Change properties", |_, object| carry(&before, &after, object));
    }
    let pickup = match request {
        Some(Request::Style(style)) => {
            change_selected(desk, "Make door or lift", |desk, object| {
                let motion = style.map(|style| style.motion(object, local_bounds(&desk.session, object)).into());
                if let ObjectKind::Prop(prop) = &mut object.kind {
                    prop.motion = motion;
                }
            });
            None
        }
        Some(Request::Lock) => Some(doors::lock_with_new_key(&mut desk.session)),
        Some(Request::PlaceKey(key)) => definition_edits::pickup_for(&mut desk.session.document, DefKind::Key, &key),
        None => None,
    };
    if let Some(kind) = pickup {
        desk.refresh();
        desk.choose(ObjectKind::Pickup(Pickup { kind }));
        desk.wiring.keyless = Some(id);
    }
}

fn change_selected(desk: &mut Desk, gesture: &str, change: impl Fn(&Desk, &mut Object)) {
    let changed = |&id: &Id| {
        let mut object = desk.session.document.level().objects.get(&id)?.clone();
        change(desk, &mut object);
        Some((id, object))
    };
    let objects: Vec<(Id, Object)> = desk.session.selection.iter().filter_map(changed).collect();
    let mut edit = desk.session.document.edit(gesture);
    objects.into_iter().for_each(|(id, object)| edit.set_object(id, Some(object)));
}

fn carry(before: &Object, after: &Object, target: &mut Object) {
    fn field<T: Clone + PartialEq>(before: &T, after: &T, target: &mut T) {
        if before != after {
            target.clone_from(after);
        }
    }
    if !TargetFilter::Removable.accepts(&target.kind) {
        return;
    }
    field(&before.dormant, &after.dormant, &mut target.dormant);
    let (ObjectKind::Prop(before), ObjectKind::Prop(after), ObjectKind::Prop(target)) =
        (&before.kind, &after.kind, &mut target.kind)
    else {
        return;
    };
    field(&before.removable, &after.removable, &mut target.removable);
    field(&before.breakable, &after.breakable, &mut target.breakable);
    // Field by field, since the two halves of a gate share a speed and a key but not a hinge.
    if let (Some(before), Some(after), Some(target)) = (&before.motion, &after.motion, &mut target.motion) {
        let DoorMotion { slide, swing, pivot, seconds, opens, key, returns_after, sound } = &mut **target;
        field(&before.slide, &after.slide, slide);
        field(&before.swing, &after.swing, swing);
        field(&before.pivot, &after.pivot, pivot);
        field(&before.seconds, &after.seconds, seconds);
        field(&before.opens, &after.opens, opens);
        field(&before.key, &after.key, key);
        field(&before.returns_after, &after.returns_after, returns_after);
        field(&before.sound, &after.sound, sound);
    }
}

fn in_play(ui: &mut Ui, stock: Stock, object: &mut Object) {
    form::toggle(ui, "Appears later", &mut object.dormant).on_hover_text("Out of play until a trigger brings it in");
    let ObjectKind::Prop(prop) = &mut object.kind else { return };
    form::toggle(ui, "Removable", &mut prop.removable).on_hover_text("Lets a trigger take it out of play");
    switch(ui, "Breakable", &mut prop.breakable, Box::default);
    if let Some(Breakable { health, explosion, drops, sound }) = prop.breakable.as_deref_mut() {
        form::number(ui, "Health", health, ranges::PROP_HEALTH, "");
        stock.sound(ui, "Break sound", sound);
        stock.drops(ui, drops);
        stock.optional_explosion(ui, explosion);
    }
}

fn triggers(ui: &mut Ui, desk: &mut Desk, object: &Object) {
    let recipes: &[TriggerPreset] = match object.kind {
        ObjectKind::Enemy(_) => &[TriggerPreset::Ambush, TriggerPreset::Arena],
        ObjectKind::Prop(_) if object.motion().is_some() => &[TriggerPreset::Switch, TriggerPreset::Arena],
        ObjectKind::Prop(_) => &[TriggerPreset::Switch, TriggerPreset::Objective],
        ObjectKind::Zone => &[TriggerPreset::Ambush, TriggerPreset::Dialogue, TriggerPreset::Checkpoint],
        ObjectKind::Billboard(_)
        | ObjectKind::Pickup(_)
        | ObjectKind::Light(_)
        | ObjectKind::Interior(_)
        | ObjectKind::Ladder
        | ObjectKind::Start
        | ObjectKind::Exit => &[TriggerPreset::Objective],
    };
    ui.horizontal_wrapped(|ui| recipes.iter().for_each(|&recipe| panel::recipe_button(ui, recipe, &mut desk.actions)));
    let level = desk.session.document.level();
    let (about, known) = (targets::triggers_targeting(level, &desk.session.selection), TriggerNames::of(level));
    let is_clicked =
        |id: &Id| panel::card(ui, &level.triggers[id], &panel::sentence(level, &known, &level.triggers[id]));
    for id in about.into_iter().filter(is_clicked).collect::<Vec<_>>() {
        picker::open(desk, id);
    }
}
