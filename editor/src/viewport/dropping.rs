//! Assets dragged in from the browser, and the preview of what a click or a drop would place.

use eframe::egui::{DragAndDrop, Response, Ui};
use glam::Vec3;
use ridgeline_editor_core::{
    Session,
    objects::selection,
    tools::{Phase, Place, Pointer, Tool, overlay::Overlay, picking},
};
use ridgeline_formats::{
    AssetPath,
    model::Pose,
    project::{
        Id,
        object::{Object, ObjectKind},
    },
};
use ridgeline_runtime::render::{FrameView, RenderActor, Sprite, SpriteFacing};

use crate::{arranging, desk::Desk, library::Placeable, toolbox::Mode};

/// The shape that a dragged picture would cover. One with holes in it is a plant, and stands on the shape instead.
fn covered<'a>(desk: &Desk, dragged: &'a Placeable, pointer: &Pointer) -> Option<(Id, &'a AssetPath)> {
    let picture = dragged.surface(&desk.session)?;
    let id = picking::pick(&desk.session, pointer.ray, false)?;
    desk.session.document.level().objects.get(&id)?.as_shape().map(|_| (id, picture))
}

pub(super) fn take_drop(response: &Response, desk: &mut Desk, pointer: &Pointer) {
    let Some(dropped) = response.dnd_release_payload::<Placeable>() else { return };
    response.ctx.memory_mut(|memory| memory.stop_text_input());
    if let Some((id, picture)) = covered(desk, &dropped, pointer) {
        let is_selected = desk.session.selection.contains(&id);
        let ids = if is_selected { selection::editable(&desk.session) } else { [id].into() };
        arranging::paint_shapes(desk, ids, picture);
        return;
    }
    let mut place = desk.place_for(&dropped);
    desk.session.document.finish();
    for phase in [Phase::Press, Phase::Release] {
        place.pointer(&mut desk.session, phase, pointer);
    }
    desk.toolbox.mode = Mode::Move;
}

/// Shows what is being dragged in, or else what is in hand. False if there is neither.
pub(super) fn preview(ui: &Ui, desk: &Desk, pointer: &Pointer, view: &mut FrameView, overlay: &mut Overlay) -> bool {
    let (session, dragged) = (&desk.session, DragAndDrop::payload::<Placeable>(ui.ctx()));
    if let Some((id, _)) = dragged.as_ref().and_then(|dragged| covered(desk, dragged, pointer)) {
        overlay.marker(session, &session.document.level().objects[&id], true);
        return true;
    }
    let dragged: Option<Place> = dragged.map(|dragged| desk.place_for(&dragged));
    let in_hand = desk.toolbox.place.as_ref().filter(|_| desk.toolbox.mode == Mode::Place);
    let Some(place) = dragged.as_ref().or(in_hand) else { return false };
    if dragged.is_some() || !ui.input(|input| input.pointer.primary_down()) {
        place.preview(session, pointer, overlay);
        place.ghosts(session, pointer).iter().for_each(|object| add_ghost(view, session, object));
    }
    true
}

/// Shows an object that is not in the level yet.
fn add_ghost(view: &mut FrameView, session: &Session, object: &Object) {
    if let Some(model) = picking::model_of(session, object) {
        view.actors.push(RenderActor {
            model,
            transform: object.transform(),
            pose: Pose::default(),
            tint: [255, 200, 110, 50],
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
        });
    }
}
