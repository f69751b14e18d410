//! The menu items for objects, in the menu bar and in the context menu.

use ridgeline_editor_core::objects::{blocks, selection::ObjectFlag};

use crate::base::{actions::ObjectAction::*, prelude::*};

pub(super) fn is_enabled(session: &Session, action: &ObjectAction) -> bool {
    let any = |test: fn(&Object) -> bool| {
        session.selection.iter().filter_map(|id| session.document.level().objects.get(id)).any(test)
    };
    match action {
        Duplicate | Delete | Cut | Copy | SavePrefab | SelectNone | Nudge(_) | TurnLeft | TurnRight | DropToSurface
        | AlignToGrid => !session.selection.is_empty(),
        SelectSimilar | Group | Hide | Isolate | Lock => any(|_| true),
        MakeEnemy => any(|object| matches!(object.kind, ObjectKind::Prop(_))),
        Ungroup => any(|object| !object.group.is_empty()),
        Hollow | Carve => any(blocks::is_block),
        ShowAll => !ObjectFlag::Hidden.objects(session).is_empty(),
        UnlockAll => !ObjectFlag::Locked.objects(session).is_empty(),
        Place(_) | UseAsset { .. } | Paste | SelectAll | InvertSelection | ToggleSnap | ToggleLocalAxes => true,
    }
}

/// With a separator between sections.
pub(crate) fn items(ui: &mut Ui, session: &Session, actions: &mut ActionQueue, sections: &[&[ObjectAction]]) {
    for (index, section) in sections.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for action in *section {
            actions.menu_item(ui, action.clone(), is_enabled(session, action));
        }
    }
}

pub(crate) fn object_menu(ui: &mut Ui, session: &Session, actions: &mut ActionQueue) {
    let sections: [&[_]; 4] = [
        &[Group, Ungroup, SavePrefab],
        &[TurnLeft, TurnRight, AlignToGrid],
        &[Hollow, Carve],
        &[Hide, Isolate, ShowAll, Lock, UnlockAll],
    ];
    items(ui, session, actions, &sections);
}

/// For the selection, in the viewport and in the outliner.
pub(crate) fn context_menu(ui: &mut Ui, session: &Session, actions: &mut ActionQueue) {
    actions.menu_item(ui, ViewAction::Focus, !session.selection.is_empty());
    let sections: [&[_]; 4] = [
        &[Duplicate, DropToSurface, Delete],
        &[Cut, Copy, SelectSimilar],
        &[Group, Ungroup, SavePrefab],
        &[Hide, Isolate, Lock],
    ];
    items(ui, session, actions, &sections);
    if is_enabled(session, &Hollow) {
        ui.separator();
        items(ui, session, actions, &[&[Hollow, Carve]]);
    }
}
