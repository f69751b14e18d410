//! A thumbnail to click on, for choosing among ground layers and skies.

use super::Thumbnails;
use crate::base::prelude::*;

pub(crate) const GAP: f32 = 4.0;

pub(crate) struct Swatch<'a> {
    pub name: &'a str,
    pub asset: Option<(&'a AssetPath, AssetKind)>,
    /// Shown in place of an asset.
    pub icon: &'a str,
    pub is_chosen: bool,
    pub size: Vec2,
}

/// The width at which `columns` of them fill a row.
pub(crate) fn width(ui: &Ui, columns: usize) -> f32 {
    ((ui.available_width() + GAP) / columns as f32 - GAP).floor().clamp(24.0, 120.0)
}

impl Swatch<'_> {
    pub(crate) fn show(self, ui: &mut Ui, session: &Session, thumbnails: &mut Thumbnails) -> Response {
        let (rect, response) = ui.allocate_exact_size(self.size, Sense::click());
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, self.is_chosen, self.name));
        if ui.is_rect_visible(rect) {
            let visuals = *ui.style().interact(&response);
            ui.painter().rect_filled(rect, 4, visuals.weak_bg_fill);
            match self.asset.and_then(|(path, kind)| thumbnails.get(session, path, kind)) {
                Some(texture) => egui::Image::new(&texture).corner_radius(4).paint_at(ui, rect),
                None => {
                    let font = FontId::proportional(20.0);
                    ui.painter().text(rect.center(), Align2::CENTER_CENTER, self.icon, font, visuals.text_color());
                }
            }
            let frame = match (self.is_chosen, response.hovered() || response.has_focus()) {
                (true, _) => Stroke::new(3.0, theme::ACCENT),
                (false, true) => Stroke::new(1.5, Color32::WHITE),
                (false, false) => Stroke::NONE,
            };
            ui.painter().rect_stroke(rect, 4, frame, StrokeKind::Inside);
        }
        response.on_hover_text(self.name)
    }
}
