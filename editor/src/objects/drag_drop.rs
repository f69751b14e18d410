//! Assets dragged in from the browser, and the preview of what a click or a drop would place.

use eframe::egui::DragAndDrop;
use ridgeline_editor_core::{
    brushes::texturing::{self, TextureEdit},
    objects::Place,
    tools::{
        face_picking::{FaceId, pick_face},
        overlay::SELECTED,
    },
};
use ridgeline_runtime::atmosphere::Atmosphere;
use ridgeline_runtime::render::{RenderActor, Sprite, SpriteFacing};

use super::{MOVE, ObjectTools, PLACE};
use crate::base::prelude::*;

/// The faces that a dragged texture would cover: with `by_face` just one, unless Shift is held. Otherwise one with
/// transparency is a plant, and stands on the brush instead.
fn faces_to_cover(
    session: &Session,
    dragged: &Placeable,
    pointer: &Pointer,
    by_face: bool,
) -> Option<BTreeSet<FaceId>> {
    dragged.texture().filter(|_| by_face || dragged.opaque_texture(session).is_some())?;
    let hit = pick_face(session, pointer.ray)?;
    if by_face {
        return Some(if pointer.invert {
            texturing::whole_of(session, hit.id)
        } else {
            texturing::flush_with(session, hit.id)
        });
    }
    let object = picking::pick(session, pointer.ray, false).filter(|id| *id == hit.id.object)?;
    let is_solid = |id: &Id| session.document.level().objects.get(id).is_some_and(|it| it.as_room().is_none());
    if !(session.selection.contains(&object) && is_solid(&object)) {
        return Some(texturing::whole_of(session, hit.id));
    }
    Some(session.selection.iter().copied().filter(is_solid).flat_map(|id| texturing::faces_of(session, id)).collect())
}

/// Outlines what the texture that is being dragged in would cover. False if nothing.
pub(crate) fn preview_cover(
    ui: &Ui,
    session: &Session,
    pointer: &Pointer,
    by_face: bool,
    overlay: &mut Overlay,
) -> bool {
    let faces =
        DragAndDrop::payload::<Placeable>(ui.ctx()).and_then(|it| faces_to_cover(session, &it, pointer, by_face));
    faces.iter().flatten().for_each(|face| overlay.polygon(&face.polygon(session), SELECTED));
    faces.is_some()
}

pub(crate) fn handle_drop(
    response: &Response,
    editor: &mut EditorContext,
    tools: ObjectTools,
    pointer: &Pointer,
    by_face: bool,
) {
    let Some(dropped) = response.dnd_release_payload::<Placeable>() else { return };
    response.ctx.memory_mut(|memory| memory.stop_text_input());
    if let Some((faces, texture)) = faces_to_cover(&editor.session, &dropped, pointer, by_face).zip(dropped.texture()) {
        if !by_face {
            tools.build.shape.texture = texture.clone();
        }
        return texturing::step(&mut editor.session, &faces, &TextureEdit::Picture(texture.clone()));
    }
    let mut place = tools.place_for(&editor.session, editor.snap, &dropped);
    editor.session.document.finish();
    for phase in [Phase::Press, Phase::Release] {
        place.pointer(&mut editor.session, phase, pointer);
    }
    editor.tool = MOVE;
}

/// Shows what is being dragged in, or else what the Place tool holds. False if there is neither.
pub(crate) fn preview(
    ui: &Ui,
    editor: &EditorContext,
    tools: ObjectTools,
    pointer: &Pointer,
    view: &mut FrameView,
    overlay: &mut Overlay,
) -> bool {
    let (session, dragged) = (&editor.session, DragAndDrop::payload::<Placeable>(ui.ctx()));
    let dragged: Option<Place> = dragged.map(|dragged| tools.place_for(&editor.session, editor.snap, &dragged));
    let active = tools.place.0.as_ref().filter(|_| editor.tool == PLACE);
    let Some(place) = dragged.as_ref().or(active) else { return false };
    if dragged.is_some() || !ui.input(|input| input.pointer.primary_down()) {
        place.preview(session, pointer, overlay);
        place.ghosts(session, pointer).iter().for_each(|object| add_ghost(view, session, object));
    }
    true
}

/// Shows an object that is not in the level yet.
fn add_ghost(view: &mut FrameView, session: &Session, object: &Object) {
    if let Some(model) = picking::model_of(session, object) {
        let tint = [255, 200, 110, 50];
        view.actors.push(RenderActor {
            model,
            transform: object.transform(),
            pose: Pose::default(),
            tint,
            object: None,
        });
    } else if let ObjectKind::Billboard(billboard) = &object.kind {
        let right = view.camera.orientation() * Vec3::X;
        view.sprites.push(Sprite {
            texture: session.assets().texture(&billboard.texture).ok(),
            centre: object.position + Vec3::Y * object.scale.y * 0.5,
            size: object.scale.y,
            facing: SpriteFacing::Streak { half_length: right * object.scale.x * 0.5 },
            colour: [255, 255, 255, 220],
            additive: false,
            is_lit: false,
        });
    } else {
        let mut atmosphere = Atmosphere::default();
        atmosphere.set_object(Id::NONE, Some(object), session.world(), session.assets());
        atmosphere.draw(view, session.world(), &|_| true);
    }
}
