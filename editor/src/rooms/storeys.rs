//! Going up and down the storeys, and the buttons for it in the viewport's corner.

use ridgeline_editor_core::rooms::storeys;

use super::FLOOR_PLAN;
use crate::base::prelude::*;

/// A storey that has no rooms yet has space for rooms of `room_height`.
pub(crate) fn perform(action: StoreyAction, editor: &mut EditorContext, room_height: f32) {
    let session = &mut editor.session;
    match action {
        StoreyAction::Up | StoreyAction::Down => {
            editor.view.rise(storeys::step(session, action == StoreyAction::Up, room_height))
        }
        StoreyAction::ToggleCut if session.cut_above.is_some() => session.cut_above = None,
        StoreyAction::ToggleCut => storeys::go_to(session, storeys::floor_of_selection(session)),
    }
}

/// They show wherever there may be storeys. They have a layer of their own, so the tools never see their presses.
pub(crate) fn show_buttons(ui: &Ui, editor: &mut EditorContext, viewport: Rect) {
    let (session, actions) = (&editor.session, &mut editor.actions);
    let is_built = session.document.level().terrain.is_absent || !session.document.object_index().rooms().is_empty();
    if !(is_built || session.cut_above.is_some() || editor.tool == FLOOR_PLAN) {
        return;
    }
    let area = Area::new(ui.id().with("storeys")).fixed_pos(viewport.left_top() + vec2(8.0, 8.0));
    area.fade_in(false).constrain_to(viewport).show(ui.ctx(), |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        let frame = Frame::new().fill(Color32::from_black_alpha(170)).corner_radius(5).inner_margin(2);
        let buttons = |ui: &mut Ui| {
            for action in [StoreyAction::Down, StoreyAction::Up] {
                actions.add(ui, action, Button::selectable(false, Command::of(action).icon));
            }
            let floor = (session.work_height * 100.0).round() / 100.0 + 0.0;
            let text = session.cut_above.map_or("All storeys".into(), |_| format!("Storey at {floor} m"));
            let button = Button::selectable(session.cut_above.is_some(), format!("{} {text}", icon::STACK));
            actions.add(ui, StoreyAction::ToggleCut, button);
        };
        frame.show(ui, |ui| ui.horizontal(buttons));
    });
}
