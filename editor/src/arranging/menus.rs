//! The menu items for objects, in the menu bar and under the right button.

use eframe::egui::{Button, Ui};
use ridgeline_editor_core::objects::{blocks, selection::ObjectFlag};
use ridgeline_formats::project::object::Object;

use crate::{
    action::Action,
    desk::Desk,
    navigator::Plan,
    object_action::ObjectAction::{self, *},
};

fn is_enabled(desk: &Desk, action: ObjectAction) -> bool {
    let session = &desk.session;
    let any = |is_so: fn(&Object) -> bool| {
        session.selection.iter().filter_map(|id| session.document.level().objects.get(id)).any(is_so)
    };
    match action {
        Cut | Copy | SavePrefab | SelectNone | Nudge(_) | TurnLeft | TurnRight | AlignToGrid => {
            !session.selection.is_empty()
        }
        SelectSimilar | Group | Hide | Isolate | Lock => any(|_| true),
        Ungroup => any(|object| !object.group.is_empty()),
        Hollow | Carve => any(blocks::is_block),
        ShowAll => !ObjectFlag::Hidden.objects(session).is_empty(),
        UnlockAll => !ObjectFlag::Locked.objects(session).is_empty(),
        CutAway => desk.navigator.plan().is_some(),
        _ => true,
    }
}

fn is_on(desk: &Desk, action: ObjectAction) -> bool {
    match action {
        Snap => desk.toolbox.snap.enabled,
        LocalAxes => desk.toolbox.local_axes,
        Look(plan) => desk.navigator.plan() == plan,
        CutAway => desk.navigator.is_cut(),
        ShowHitBoxes => desk.shown.hit_boxes,
        ShowOverlaps => desk.shown.overlaps,
        ShowZonesInPlay => desk.shown.zones_in_play,
        VolumesOfSelection => desk.shown.selection_only,
        _ => false,
    }
}

/// A button for a toolbar.
pub(super) fn button(ui: &mut Ui, desk: &mut Desk, action: ObjectAction, text: impl Into<String>) {
    let button = Button::selectable(is_on(desk, action), text.into());
    ui.add_enabled_ui(is_enabled(desk, action), |ui| Action::Object(action).add(ui, button, &mut desk.actions));
}

fn item(ui: &mut Ui, desk: &mut Desk, action: Action) {
    let (is_enabled, is_on) = match action {
        Action::Object(action) => (is_enabled(desk, action), is_on(desk, action)),
        _ => (!desk.session.selection.is_empty(), false),
    };
    let button = Button::new(action.label()).shortcut_text(action.keys(ui.ctx())).selected(is_on);
    if ui.add_enabled(is_enabled, button).clicked() {
        desk.actions.push(action);
    }
}

fn items(ui: &mut Ui, desk: &mut Desk, sections: &[&[ObjectAction]]) {
    for (index, section) in sections.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        section.iter().for_each(|&action| item(ui, desk, Action::Object(action)));
    }
}

pub(crate) fn edit_items(ui: &mut Ui, desk: &mut Desk) {
    items(ui, desk, &[&[SelectNone, SelectSimilar, InvertSelection], &[Cut, Copy, Paste]]);
}

pub(crate) fn object_menu(ui: &mut Ui, desk: &mut Desk) {
    let sections: [&[_]; 4] = [
        &[Group, Ungroup, SavePrefab],
        &[TurnLeft, TurnRight, AlignToGrid],
        &[Hollow, Carve],
        &[Hide, Isolate, ShowAll, Lock, UnlockAll],
    ];
    items(ui, desk, &sections);
}

pub(crate) fn view_items(ui: &mut Ui, desk: &mut Desk) {
    let views = [Look(None), Look(Some(Plan::Top)), Look(Some(Plan::Front)), Look(Some(Plan::Side)), CutAway];
    items(ui, desk, &[&views, &[VolumesOfSelection, ShowZonesInPlay, ShowOverlaps, ShowHitBoxes]]);
}

/// For the selection, in the viewport and in the outliner.
pub(crate) fn context_menu(ui: &mut Ui, desk: &mut Desk) {
    for action in [Action::Focus, Action::Duplicate, Action::DropToSurface, Action::Delete] {
        item(ui, desk, action);
    }
    ui.separator();
    items(ui, desk, &[&[Cut, Copy, SelectSimilar], &[Group, Ungroup, SavePrefab], &[Hide, Isolate, Lock]]);
    if is_enabled(desk, Hollow) {
        ui.separator();
        items(ui, desk, &[&[Hollow, Carve]]);
    }
}
