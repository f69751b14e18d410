//! The menu items for objects, in the menu bar and in the context menu.

use ridgeline_editor_core::objects::selection::ObjectFlag;
use ridgeline_formats::brush::shape::ShapeKind;

use crate::base::{actions::ObjectAction::*, prelude::*};

pub(super) const BRUSH_ACTIONS: [ObjectAction; 6] = [Hollow, Carve, Merge, Join, Split, ConvertToBrushes];

pub(super) fn is_enabled(session: &Session, action: &ObjectAction) -> bool {
    let any = |test: fn(&Object) -> bool| {
        session.selection.iter().filter_map(|id| session.document.level().objects.get(id)).any(test)
    };
    let is_solid = |object: &Object| object.is_brushwork() && object.as_room().is_none();
    let has_several = |object: &Object| match object.as_shape().map(|shape| shape.form) {
        Some(ShapeKind::Stairs { .. } | ShapeKind::Arch { .. } | ShapeKind::Spiral { .. }) => true,
        Some(ShapeKind::Block | ShapeKind::Ramp | ShapeKind::Cylinder { .. }) => false,
        None => object.as_room().is_none() && object.local_brushes().len() > 1,
    };
    match action {
        Duplicate | Delete | Cut | Copy | SavePrefab | SelectNone | Nudge(_) | TurnLeft | TurnRight | DropToSurface
        | AlignToGrid | Mirror(_) | Repeat => !session.selection.is_empty(),
        SelectSimilar | Group | Hide | Isolate | Lock => any(|_| true),
        MakeEnemy => any(|object| matches!(object.kind, ObjectKind::Prop(_)) && !object.is_brushwork()),
        Ungroup => any(|object| !object.group.is_empty()),
        Hollow | Carve => any(is_solid),
        Merge => any(has_several) || is_enabled(session, &Join),
        Join => session.selection.len() > 1 && any(is_solid),
        Split => any(has_several),
        ConvertToBrushes => any(|object| object.is_brushwork() && !faces::is_plain_brushes(object)),
        ShowAll => !ObjectFlag::Hidden.objects(session).is_empty(),
        UnlockAll => !ObjectFlag::Locked.objects(session).is_empty(),
        Place(_) | UseAsset { .. } | Paste | SelectAll | InvertSelection | ToggleSnap | ToggleLocalAxes => true,
    }
}

/// A button for each that can be done, by the first word of its name.
pub(super) fn buttons(ui: &mut Ui, session: &Session, actions: &mut ActionQueue, wanted: &[ObjectAction]) {
    for action in wanted.iter().filter(|action| is_enabled(session, action)) {
        actions.add(ui, action.clone(), Button::new(short_label(action)));
    }
}

/// For a toolbar, where those that can't be done keep their places.
pub(crate) fn flat_buttons(ui: &mut Ui, session: &Session, actions: &mut ActionQueue, wanted: &[ObjectAction]) {
    for action in wanted {
        let button = Button::selectable(false, short_label(action));
        ui.add_enabled_ui(is_enabled(session, action), |ui| actions.add(ui, action.clone(), button));
    }
}

fn short_label(action: &ObjectAction) -> String {
    let Command { icon, name, .. } = Command::of(action.clone());
    format!("{icon}  {}", name.split(' ').next().unwrap_or(name))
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
    let sections: [&[_]; 5] = [
        &[Group, Ungroup, SavePrefab],
        &[TurnLeft, TurnRight, AlignToGrid],
        &[Mirror(NudgeDirection::Right), Mirror(NudgeDirection::Away), Mirror(NudgeDirection::Up), Repeat],
        &BRUSH_ACTIONS,
        &[Hide, Isolate, ShowAll, Lock, UnlockAll],
    ];
    items(ui, session, actions, &sections);
}

/// For the selection, in the viewport and in the outliner.
pub(crate) fn context_menu(ui: &mut Ui, session: &Session, actions: &mut ActionQueue) {
    actions.menu_item(ui, ViewAction::Focus, !session.selection.is_empty());
    let sections: [&[_]; 4] = [
        &[Duplicate, Repeat, DropToSurface, Delete],
        &[Cut, Copy, SelectSimilar],
        &[Group, Ungroup, SavePrefab],
        &[Hide, Isolate, Lock],
    ];
    items(ui, session, actions, &sections);
    let for_brushes = Vec::from_iter(BRUSH_ACTIONS.into_iter().filter(|action| is_enabled(session, action)));
    if !for_brushes.is_empty() {
        ui.separator();
        items(ui, session, actions, &[&for_brushes]);
    }
}
