//! Shows a door opening. Only the drawn scene moves, never the level.

use eframe::egui::Context;
use ridgeline_editor_core::triggers::doors;

use crate::desk::Desk;

/// Seconds that it rests open before it closes again.
const REST: f32 = 0.6;

pub(super) fn tend(context: &Context, desk: &mut Desk) {
    let (session, wiring) = (&desk.session, &mut desk.wiring);
    let (objects, definitions) = (&session.document.level().objects, &session.document.project().definitions);
    let door = wiring.preview.filter(|it| session.selection.contains(&it.door)).and_then(|it| objects.get(&it.door));
    let seconds = door.and_then(|door| door.motion()).map(|motion| motion.seconds.max(0.1));
    if let Some((preview, seconds)) = wiring.preview.as_mut().zip(seconds)
        && let Some(elapsed) = &mut preview.playing
    {
        *elapsed += context.input(|input| input.stable_dt).min(0.1);
        preview.share = (elapsed.min(2.0 * seconds + REST - *elapsed) / seconds).clamp(0.0, 1.0);
        context.request_repaint();
    }
    wiring.preview.take_if(|preview| seconds.is_none() || (preview.share == 0.0 && preview.playing != Some(0.0)));

    let shown = wiring.preview.zip(door);
    if let Some(id) = wiring.ajar.take() {
        desk.stage.set_object(id, objects.get(&id), definitions, session.assets());
    }
    if let Some((preview, door)) = shown {
        desk.stage.set_object(
            preview.door,
            Some(&doors::partly_open(door, preview.share)),
            definitions,
            session.assets(),
        );
        wiring.ajar = Some(preview.door);
    }
}
