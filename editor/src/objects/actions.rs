//! Carries out each `ObjectAction`.

use ridgeline_editor_core::{
    brushes::{csg, parts},
    objects::{copy_paste, enemies, groups, mirror, selection::ObjectFlag},
};
use ridgeline_formats::project::prefab;

use super::{ObjectTools, PLACE, REPEAT};
use crate::base::prelude::*;

pub(crate) fn perform(action: ObjectAction, editor: &mut EditorContext, mut tools: ObjectTools) {
    use ObjectAction::*;
    let (session, snap) = (&mut editor.session, editor.snap);
    let mut result = Ok(());
    match action {
        Place(placeable) => tools.choose(editor, &placeable, false),
        UseAsset { placeable, mixes } => tools.use_asset(editor, &placeable, mixes),
        Duplicate => copy_paste::duplicate(session, snap),
        Delete => delete(&mut editor.session, &mut editor.messages),
        Copy => _ = copy(editor),
        Cut => {
            editor.session.selection = selection::editable(&editor.session);
            if copy(editor) {
                copy_paste::delete(&mut editor.session);
            }
        }
        Paste => {
            editor.window.send_viewport_cmd(ViewportCommand::RequestPaste);
            editor.actions.push(Action::ShowPanel(Tab::Viewport));
        }
        SavePrefab => save_prefab(editor),
        MakeEnemy => enemies::make_enemies(session).unwrap_or_else(|error| editor.messages.error(error)),
        SelectAll => selection::all(session),
        SelectNone => session.selection.clear(),
        SelectSimilar => selection::similar(session),
        InvertSelection => selection::invert(session),
        Group => _ = groups::group(session),
        Ungroup => result = groups::ungroup(session),
        Hide => ObjectFlag::Hidden.set(session, session.selection.clone(), true),
        Isolate if session.selection.is_empty() => result = Err("Select what should stay in view.".into()),
        Isolate => selection::isolate(session),
        ShowAll => ObjectFlag::Hidden.clear_all(session),
        Lock => ObjectFlag::Locked.set(session, session.selection.clone(), true),
        UnlockAll => ObjectFlag::Locked.clear_all(session),
        // A slider or a list that has the focus keeps the arrow keys.
        Nudge(_) if editor.window.memory(|memory| memory.focused().is_some()) => {}
        Nudge(direction) => transform::nudge(session, nudge_vector(direction, editor.view.camera), snap),
        TurnLeft | TurnRight => {
            let degrees = if action == TurnLeft { 90.0 } else { -90.0 };
            match tools.place.0.as_mut().filter(|_| editor.tool == PLACE) {
                Some(place) => place.turn += degrees,
                None => transform::rotate(session, degrees),
            }
        }
        DropToSurface => transform::drop_to_surface(session),
        AlignToGrid => transform::align_to_grid(session, snap),
        Hollow => result = csg::hollow(session, snap.metres.min(1.0)),
        Carve => {
            result =
                csg::carve(session).and_then(|rooms| if rooms > 0 { Err(csg::ROOM_IS_SPARED.into()) } else { Ok(()) })
        }
        Merge => result = csg::merge(session),
        Join => result = parts::join(session),
        Split => result = parts::split(session),
        ConvertToBrushes => result = parts::convert(session),
        Mirror(NudgeDirection::Up | NudgeDirection::Down) => result = mirror::mirror(session, Vec3::Y),
        Mirror(direction) => {
            let right = nudge_vector(NudgeDirection::Right, editor.view.camera);
            let is_across = matches!(direction, NudgeDirection::Left | NudgeDirection::Right);
            result = mirror::mirror(session, if is_across { right } else { right.cross(Vec3::Y) });
        }
        Repeat if session.selection.is_empty() => result = Err("Select what to repeat.".into()),
        Repeat => {
            tools.repeat.fit_to(session);
            editor.actions.push(ToolAction::Use(REPEAT));
        }
        ToggleSnap => editor.snap.enabled ^= true,
        ToggleLocalAxes => tools.gizmo.local_axes ^= true,
    }
    if let Err(reason) = result {
        editor.messages.warn(reason);
    }
}

/// The arrow keys keep to the ground, except in a side view, where they keep to the screen.
pub(crate) fn nudge_vector(direction: NudgeDirection, camera: Camera) -> Vec3 {
    let right = camera.orientation() * Vec3::X;
    let from_the_side = camera.orthographic.is_some() && camera.pitch == 0.0;
    let (away, up) = if from_the_side { (Vec3::Y, -camera.forward()) } else { (Vec3::Y.cross(right), Vec3::Y) };
    match direction {
        NudgeDirection::Left => -right,
        NudgeDirection::Right => right,
        NudgeDirection::Away => away,
        NudgeDirection::Nearer => -away,
        NudgeDirection::Up => up,
        NudgeDirection::Down => -up,
    }
}

/// False if there was nothing to copy.
fn copy(editor: &mut EditorContext) -> bool {
    let Some(prefab) = copy_paste::copy(&editor.session, editor.snap) else { return false };
    match prefab.to_bytes("The clipboard") {
        Ok(bytes) => editor.window.copy_text(String::from_utf8_lossy(&bytes).into_owned()),
        Err(error) => {
            editor.messages.error(error);
            return false;
        }
    }
    editor.messages.info(format!("Copied {}. Paste into this level or any other.", contents(&prefab)));
    true
}

/// Such as "3 objects, 1 trigger".
fn contents(prefab: &prefab::Prefab) -> String {
    let counts =
        [(prefab.objects.len(), "object"), (prefab.waypoints.len(), "waypoint"), (prefab.triggers.len(), "trigger")];
    let parts = counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun));
    Vec::from_iter(parts).join(", ")
}

/// It is named after the selected group, or else after the first object.
fn save_prefab(editor: &mut EditorContext) {
    let session = &mut editor.session;
    let first =
        session.selection.iter().find_map(|id| session.document.level().objects.get(id)).map(object_kinds::name);
    let name = groups::selected(session).pop_first().or(first).unwrap_or_default();
    match copy_paste::save_prefab(session, &name, editor.snap) {
        Ok(path) => editor.messages.info(format!("\"{}\" is now among the assets, under Prefabs", path.stem())),
        Err(error) => editor.messages.error(error),
    }
}

fn delete(session: &mut Session, messages: &mut Messages) {
    let triggers = copy_paste::delete(session);
    if triggers > 0 {
        let count = counted(triggers, "trigger");
        messages.warn(format!("Deleting changed or removed {count}. Undo brings everything back."));
    } else if !session.selection.is_empty() {
        messages.warn("What is locked was not deleted.");
    }
}
