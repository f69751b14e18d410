//! Shows a door opening. Only the drawn scene moves, never the level.

use ridgeline_editor_core::triggers::doors;

use super::TriggerState;
use crate::base::prelude::*;

/// Seconds that it rests open before it closes again.
const REST: f32 = 0.6;

#[derive(Clone, Copy)]
pub(super) struct DoorPreview {
    door: Id,
    fraction: f32,
    /// Seconds since it began to open and close by itself.
    playing: Option<f32>,
}

impl DoorPreview {
    pub(super) fn held(door: Id, fraction: f32) -> Self {
        Self { door, fraction, playing: None }
    }
}

pub(super) fn controls(ui: &mut Ui, preview: &mut Option<DoorPreview>, door: Id) -> Response {
    let mut fraction = preview.filter(|preview| preview.door == door).map_or(0.0, |preview| preview.fraction);
    let play = ui.button(icon::PLAY).on_hover_text("Open and close it");
    if play.clicked() {
        *preview = Some(DoorPreview { door, fraction: 0.0, playing: Some(0.0) });
    }
    ui.spacing_mut().slider_width = (ui.available_width() - 8.0).clamp(30.0, 160.0);
    if ui.add(Slider::new(&mut fraction, 0.0..=1.0).show_value(false)).changed() {
        *preview = Some(DoorPreview::held(door, fraction));
    }
    play
}

pub(super) fn update(context: &Context, session: &Session, scene: &RenderScene, state: &mut TriggerState) {
    let (objects, definitions) = (&session.document.level().objects, &session.document.project().definitions);
    let door = state.preview.filter(|it| session.selection.contains(&it.door)).and_then(|it| objects.get(&it.door));
    let seconds = door.and_then(|door| door.motion()).map(|motion| motion.seconds.max(0.1));
    if let Some((preview, seconds)) = state.preview.as_mut().zip(seconds)
        && let Some(elapsed) = &mut preview.playing
    {
        *elapsed += context.input(|input| input.stable_dt).min(0.1);
        preview.fraction = (elapsed.min(2.0 * seconds + REST - *elapsed) / seconds).clamp(0.0, 1.0);
        context.request_repaint();
    }
    state.preview.take_if(|preview| seconds.is_none() || (preview.fraction == 0.0 && preview.playing != Some(0.0)));

    let shown = state.preview.zip(door);
    if let Some(id) = state.displaced_door.take() {
        scene.set_object(id, objects.get(&id), definitions, session.assets());
    }
    if let Some((preview, door)) = shown {
        scene.displace_object(preview.door, doors::partly_open(door, preview.fraction).transform());
        state.displaced_door = Some(preview.door);
    }
}
