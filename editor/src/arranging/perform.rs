use eframe::egui::{Context, ViewportCommand};
use glam::Vec3;
use ridgeline_editor_core::{
    objects::{
        blocks, copy_paste, groups,
        selection::{self, ObjectFlag},
        transform,
    },
    tools::picking,
};
use ridgeline_formats::{
    AssetPath,
    project::{Id, object::ObjectKind, prefab},
};

use crate::{
    action::Action,
    desk::Desk,
    library,
    messages::Tone,
    object_action::{Heading, ObjectAction},
    toolbox::Mode,
};

pub(crate) fn perform(context: &Context, desk: &mut Desk, action: ObjectAction) {
    let (session, snap) = (&mut desk.session, desk.toolbox.snap);
    let mut refusal = Ok(());
    match action {
        ObjectAction::Copy => _ = copy(context, desk),
        ObjectAction::Cut => {
            desk.session.selection = selection::editable(&desk.session);
            if copy(context, desk) {
                copy_paste::delete(&mut desk.session);
            }
        }
        ObjectAction::Paste => {
            context.send_viewport_cmd(ViewportCommand::RequestPaste);
            desk.actions.push(Action::ShowViewport);
        }
        ObjectAction::SavePrefab => save_prefab(desk),
        ObjectAction::SelectNone => session.selection.clear(),
        ObjectAction::SelectSimilar => selection::similar(session),
        ObjectAction::InvertSelection => selection::invert(session),
        ObjectAction::Group => _ = groups::group(session),
        ObjectAction::Ungroup => refusal = groups::ungroup(session),
        ObjectAction::Hide => ObjectFlag::Hidden.set(session, session.selection.clone(), true),
        ObjectAction::Isolate if session.selection.is_empty() => {
            refusal = Err("Select what should stay in view.".into())
        }
        ObjectAction::Isolate => selection::isolate(session),
        ObjectAction::ShowAll => ObjectFlag::Hidden.clear_all(session),
        ObjectAction::Lock => ObjectFlag::Locked.set(session, session.selection.clone(), true),
        ObjectAction::UnlockAll => ObjectFlag::Locked.clear_all(session),
        // A slider or a list that has the focus keeps the arrow keys.
        ObjectAction::Nudge(_) if context.memory(|memory| memory.focused().is_some()) => {}
        ObjectAction::Nudge(heading) => transform::nudge(session, direction(heading, &desk.navigator), snap),
        ObjectAction::TurnLeft | ObjectAction::TurnRight => {
            let degrees = if action == ObjectAction::TurnLeft { 90.0 } else { -90.0 };
            match desk.toolbox.place.as_mut().filter(|_| desk.toolbox.mode == Mode::Place) {
                Some(place) => place.turn += degrees,
                None => transform::rotate(session, degrees),
            }
        }
        ObjectAction::AlignToGrid => transform::align_to_grid(session, snap),
        ObjectAction::Hollow => refusal = blocks::hollow(session, snap.metres.min(1.0)),
        ObjectAction::Carve => refusal = blocks::carve(session),
        ObjectAction::Snap => desk.toolbox.snap.enabled ^= true,
        ObjectAction::LocalAxes => desk.toolbox.local_axes ^= true,
        ObjectAction::Look(plan) => {
            let camera = desk.navigator.camera;
            let ahead = || session.raycast_point(camera.position, camera.forward(), &[]);
            let in_view = picking::selection_sphere(session).map(|sphere| sphere.centre).filter(|&centre| {
                camera.project(centre, 1.5).is_some_and(|at| at.min_element() > 0.0 && at.max_element() < 1.0)
            });
            desk.navigator.look_from(plan, in_view.or_else(ahead));
            desk.actions.push(Action::ShowViewport);
        }
        ObjectAction::CutAway => desk.navigator.toggle_cut(transform::pivot(session).map(|pivot| pivot.position)),
        ObjectAction::ShowHitBoxes => desk.shown.hit_boxes ^= true,
        ObjectAction::ShowOverlaps => desk.shown.overlaps ^= true,
        ObjectAction::ShowZonesInPlay => desk.shown.zones_in_play ^= true,
        ObjectAction::VolumesOfSelection => desk.shown.selection_only ^= true,
    }
    refusal.unwrap_or_else(|reason| desk.messages.say(Tone::Warning, reason));
}

/// The arrow keys keep to the ground, except in a side view, where they keep to the screen.
fn direction(heading: Heading, navigator: &crate::navigator::Navigator) -> Vec3 {
    let (camera, right) = (navigator.camera, navigator.camera.orientation() * Vec3::X);
    let from_the_side = camera.orthographic.is_some() && camera.pitch == 0.0;
    let (away, up) = if from_the_side { (Vec3::Y, -camera.forward()) } else { (Vec3::Y.cross(right), Vec3::Y) };
    match heading {
        Heading::Left => -right,
        Heading::Right => right,
        Heading::Away => away,
        Heading::Nearer => -away,
        Heading::Up => up,
        Heading::Down => -up,
    }
}

/// False if there was nothing to copy.
fn copy(context: &Context, desk: &mut Desk) -> bool {
    let Some(prefab) = copy_paste::copy(&desk.session, desk.toolbox.snap) else { return false };
    match prefab.to_bytes("The clipboard") {
        Ok(bytes) => context.copy_text(String::from_utf8_lossy(&bytes).into_owned()),
        Err(error) => {
            desk.messages.say(Tone::Error, error);
            return false;
        }
    }
    desk.messages.say(Tone::Note, format!("Copied {}. Paste into this level or any other.", contents(&prefab)));
    true
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Such as "3 objects, 1 trigger".
fn contents(prefab: &prefab::Prefab) -> String {
    let counts =
        [(prefab.objects.len(), "object"), (prefab.waypoints.len(), "waypoint"), (prefab.triggers.len(), "trigger")];
    counts
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, noun)| counted(count, noun))
        .collect::<Vec<_>>()
        .join(", ")
}

/// It is named after the selected group, or else after the first object.
fn save_prefab(desk: &mut Desk) {
    let session = &mut desk.session;
    let first = session.selection.iter().find_map(|id| session.document.level().objects.get(id)).map(library::name);
    let name = groups::selected(session).pop_first().or(first).unwrap_or_default();
    match copy_paste::save_prefab(session, &name, desk.toolbox.snap) {
        Ok(path) => {
            desk.messages.say(Tone::Note, format!("\"{}\" is now among the assets, under Prefabs", path.stem()))
        }
        Err(error) => desk.messages.say(Tone::Error, error),
    }
}

pub(crate) fn delete(desk: &mut Desk) {
    let triggers = copy_paste::delete(&mut desk.session);
    if triggers > 0 {
        let count = counted(triggers, "trigger");
        desk.messages.say(Tone::Warning, format!("Deleting changed or removed {count}. Undo brings everything back."));
    } else if !desk.session.selection.is_empty() {
        desk.messages.say(Tone::Warning, "What is locked was not deleted.");
    }
}

/// Gives a picture to those of `ids` that are shapes, and to the next one that is built.
pub(crate) fn paint_shapes(desk: &mut Desk, ids: impl IntoIterator<Item = Id>, picture: &AssetPath) {
    desk.toolbox.build.shape.texture = picture.clone();
    desk.session.document.step("Change picture", |edit| {
        for id in ids {
            let Some(mut object) = edit.level().objects.get(&id).cloned() else { continue };
            if let ObjectKind::Prop(prop) = &mut object.kind
                && let Some(shape) = &mut prop.shape
            {
                shape.texture = picture.clone();
                edit.set_object(id, Some(object));
            }
        }
    });
}
