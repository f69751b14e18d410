//! The inspector's rows for an object's part in play: how it moves and breaks, and the triggers that concern it.

use ridgeline_editor_core::{
    game::definition_edits,
    triggers::{TargetFilter, TriggerNames, doors, targets},
};
use ridgeline_formats::project::{
    definitions::Difficulty,
    object::{Breakable, DoorMotion},
};

use super::{
    TriggerState,
    door_form::{self, DoorRequest},
    door_preview, panel,
};
use crate::base::prelude::*;

/// Shows the first selected object. A changed field changes on all that are selected.
pub(crate) fn show(ui: &mut Ui, editor: &mut EditorContext, state: &mut TriggerState) {
    let objects = &editor.session.document.level().objects;
    let first = editor.session.selection.iter().find_map(|id| Some((*id, objects.get(id)?.clone())));
    let Some((id, before)) = first.filter(|(_, object)| TargetFilter::Removable.accepts(&object.kind)) else { return };
    let (mut after, mut request) = (before.clone(), None);
    ui.add_space(4.0);
    if let Some((category, name)) = object_kinds::describe(&before.kind).definition
        && ui.button(format!("{}  Change every {name}…", icon::GAME_CONTROLLER)).clicked()
    {
        editor.actions.push(GameAction::ShowDefinition(category, name.into()));
    }
    if let ObjectKind::Prop(prop) = &mut after.kind {
        form::section(ui, "Door or lift", |ui| {
            request = door_form::styles(ui, prop.motion.as_deref());
            if let Some(motion) = &mut prop.motion {
                form::row(ui, "Preview", |ui| door_preview::controls(ui, &mut state.preview, id));
                request = door_form::show(ui, editor, motion).or(request.take());
            }
        });
    }
    form::section(ui, "Triggers", |ui| triggers(ui, &editor.session, &mut editor.actions, &before));
    form::section(ui, "In play", |ui| in_play(ui, ValueForms::new(&editor.session, &editor.library), &mut after));

    if after != before {
        change_selected(editor, Gesture::new("Change properties"), |_, object| copy_changes(&before, &after, object));
    }
    let pickup = match request {
        Some(DoorRequest::Style(style)) => {
            change_selected(editor, Gesture::new("Make door or lift"), |editor, object| {
                let bounds = picking::local_bounds(&editor.session, object);
                let motion = style.map(|style| style.motion(object, bounds).into());
                if let ObjectKind::Prop(prop) = &mut object.kind {
                    prop.motion = motion;
                }
            });
            None
        }
        Some(DoorRequest::Lock) => Some(doors::lock_with_new_key(&mut editor.session)),
        Some(DoorRequest::PlaceKey(key)) => {
            definition_edits::pickup_for(&mut editor.session.document, DefKind::Key, &key)
        }
        None => None,
    };
    if let Some(kind) = pickup {
        editor.refresh();
        editor.actions.place(ObjectKind::Pickup(Pickup { kind }));
        state.door_awaiting_key = Some(id);
    }
}

fn change_selected(editor: &mut EditorContext, gesture: Gesture, change: impl Fn(&EditorContext, &mut Object)) {
    let changed = |&id: &Id| {
        let mut object = editor.session.document.level().objects.get(&id)?.clone();
        change(editor, &mut object);
        Some((id, object))
    };
    let objects: Vec<(Id, Object)> = editor.session.selection.iter().filter_map(changed).collect();
    let mut edit = editor.session.document.edit(gesture);
    objects.into_iter().for_each(|(id, object)| edit.set_object(id, Some(object)));
}

fn copy_changes(before: &Object, after: &Object, target: &mut Object) {
    fn field<T: Clone + PartialEq>(before: &T, after: &T, target: &mut T) {
        if before != after {
            target.clone_from(after);
        }
    }
    if !TargetFilter::Removable.accepts(&target.kind) {
        return;
    }
    field(&before.skippable, &after.skippable, &mut target.skippable);
    field(&before.dormant, &after.dormant, &mut target.dormant);
    field(&before.not_on, &after.not_on, &mut target.not_on);
    if target.dormant || !target.not_on.is_empty() {
        target.make_switchable();
    }
    let (ObjectKind::Prop(before), ObjectKind::Prop(after)) = (&before.kind, &after.kind) else { return };
    let ObjectKind::Prop(target) = &mut target.kind else { return };
    field(&before.removable, &after.removable, &mut target.removable);
    field(&before.breakable, &after.breakable, &mut target.breakable);
    // Field by field, since the two halves of a gate share a speed and a key but not a hinge.
    if let (Some(before), Some(after), Some(target)) = (&before.motion, &after.motion, &mut target.motion) {
        let DoorMotion { slide, path, loops, crush, swing, pivot, seconds, opens, key, returns_after, sound } =
            &mut **target;
        field(&before.slide, &after.slide, slide);
        field(&before.path, &after.path, path);
        field(&before.loops, &after.loops, loops);
        field(&before.crush, &after.crush, crush);
        field(&before.swing, &after.swing, swing);
        field(&before.pivot, &after.pivot, pivot);
        field(&before.seconds, &after.seconds, seconds);
        field(&before.opens, &after.opens, opens);
        field(&before.key, &after.key, key);
        field(&before.returns_after, &after.returns_after, returns_after);
        field(&before.sound, &after.sound, sound);
    }
}

fn in_play(ui: &mut Ui, forms: ValueForms, object: &mut Object) {
    form::toggle(ui, "Appears later", &mut object.dormant)
        .on_hover_text("Out of play until a trigger or a behaviour spawns it");
    difficulties(ui, &mut object.not_on);
    if object.is_dynamic() && matches!(object.kind, ObjectKind::Prop(_) | ObjectKind::Ladder) {
        form::toggle(ui, "Can be skipped", &mut object.skippable).on_hover_text("A way round it is no problem");
    }
    let ObjectKind::Prop(prop) = &mut object.kind else { return };
    form::toggle(ui, "Removable", &mut prop.removable).on_hover_text("Lets a trigger take it out of play");
    form::switch(ui, "Breakable", &mut prop.breakable, Box::default);
    if let Some(Breakable { health, explosion, drops, sound }) = prop.breakable.as_deref_mut() {
        form::number(ui, "Health", health, ranges::PROP_HEALTH, "");
        forms.sound(ui, "Break sound", sound);
        forms.drops(ui, drops);
        forms.optional_explosion(ui, explosion);
    }
}

/// Each is lit unless the object is left out on it.
fn difficulties(ui: &mut Ui, not_on: &mut Vec<Difficulty>) {
    form::row(ui, "Appears on", |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let all = [(Difficulty::Easy, "Easy"), (Difficulty::Normal, "Normal"), (Difficulty::Hard, "Hard")];
        let [easy, ..] = all.map(|(difficulty, name)| {
            let response = ui.selectable_label(!not_on.contains(&difficulty), name);
            if response.clicked() {
                let is_left_out = |it: &Difficulty| not_on.contains(it) != (*it == difficulty);
                *not_on = all.into_iter().map(|(it, _)| it).filter(is_left_out).collect();
            }
            response.on_hover_text("It is left out on the difficulties that are not lit")
        });
        easy
    });
}

fn triggers(ui: &mut Ui, session: &Session, actions: &mut ActionQueue, object: &Object) {
    let presets = object_kinds::describe(&object.kind).presets;
    ui.horizontal_wrapped(|ui| presets.iter().for_each(|&preset| panel::preset_button(ui, preset, actions)));
    let level = session.document.level();
    let (about, names) = (targets::triggers_targeting(level, &session.selection), TriggerNames::of(level));
    for id in about {
        let trigger = &level.triggers[&id];
        actions.push_if(panel::card(ui, trigger, &panel::sentence(level, &names, trigger)), TriggerAction::Open(id));
    }
}
