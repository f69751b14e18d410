//! Assets dragged in from the browser, and the preview of what a click or a drop would place.

use eframe::egui::DragAndDrop;
use ridgeline_editor_core::objects::Place;
use ridgeline_runtime::render::{RenderActor, Sprite, SpriteFacing};

use super::{MOVE, ObjectTools, PLACE, build_tool::set_texture};
use crate::base::prelude::*;

/// The shape that a dragged texture would cover. One with transparency is a plant, and stands on the shape instead.
fn shape_to_texture<'a>(session: &Session, dragged: &'a Placeable, pointer: &Pointer) -> Option<(Id, &'a AssetPath)> {
    let texture = dragged.opaque_texture(session)?;
    let id = picking::pick(session, pointer.ray, false)?;
    session.document.level().objects.get(&id)?.as_shape().map(|_| (id, texture))
}

pub(crate) fn handle_drop(response: &Response, editor: &mut EditorContext, tools: ObjectTools, pointer: &Pointer) {
    let Some(dropped) = response.dnd_release_payload::<Placeable>() else { return };
    response.ctx.memory_mut(|memory| memory.stop_text_input());
    if let Some((id, texture)) = shape_to_texture(&editor.session, &dropped, pointer) {
        let is_selected = editor.session.selection.contains(&id);
        let ids = if is_selected { selection::editable(&editor.session) } else { [id].into() };
        set_texture(tools.build, &mut editor.session, ids, texture);
        return;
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
    if let Some((id, _)) = dragged.as_ref().and_then(|dragged| shape_to_texture(&editor.session, dragged, pointer)) {
        overlay.marker(session, &session.document.level().objects[&id], true);
        return true;
    }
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
        view.actors.push(RenderActor { model, transform: object.transform(), pose: Pose::default(), tint });
    } else if let ObjectKind::Billboard(billboard) = &object.kind {
        let right = view.camera.orientation() * Vec3::X;
        view.sprites.push(Sprite {
            texture: session.assets().texture(&billboard.texture).ok(),
            centre: object.position + Vec3::Y * object.scale.y * 0.5,
            size: object.scale.y,
            facing: SpriteFacing::Streak { half_length: right * object.scale.x * 0.5 },
            colour: [255, 255, 255, 220],
            additive: false,
        });
    }
}
