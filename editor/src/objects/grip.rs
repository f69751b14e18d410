//! A dot in the viewport that can be dragged.

use crate::base::prelude::*;

const SIZE: f32 = 18.0;

pub(crate) struct Grip {
    pub at: Pos2,
    pub response: Response,
}

impl Grip {
    /// None if it is out of view.
    pub(crate) fn show(
        ui: &Ui,
        canvas: &ViewCanvas,
        id: egui::Id,
        point: Vec3,
        colour: Color32,
        name: &str,
    ) -> Option<Self> {
        let is_held = ui.ctx().is_being_dragged(id.with("grip"));
        let at = canvas.on_screen(point).filter(|at| is_held || canvas.rect.shrink(SIZE).contains(*at))?;
        // In a layer of its own, so that the viewport's tools never see its presses.
        let layer = Area::new(id).order(Order::Middle).fixed_pos(at - vec2(SIZE, SIZE) * 0.5).fade_in(false);
        let grip = |ui: &mut Ui| {
            let rect = ui.allocate_space(vec2(SIZE, SIZE)).1;
            ui.interact(rect, id.with("grip"), Sense::drag()).on_hover_cursor(CursorIcon::Grab)
        };
        let response = layer.show(ui.ctx(), grip).inner.on_hover_text(name);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, name));
        let radius = if response.hovered() || is_held { 8.0 } else { 6.0 };
        canvas.painter.circle(at, radius, colour, Stroke::new(1.5, Color32::BLACK));
        Some(Self { at, response })
    }

    /// Where it has been dragged to, in a frame in which the pointer moved.
    pub(crate) fn dragged_to(&self) -> Option<Pos2> {
        let has_moved = self.response.dragged() && self.response.drag_delta() != Vec2::ZERO;
        self.response.interact_pointer_pos().filter(|_| has_moved)
    }
}
