//! The editor's colours, spacing and icons.

use eframe::egui::{
    Align2, Button, Color32, Context, CornerRadius, FontDefinitions, FontId, Label, RichText, Stroke, TextStyle,
    TextWrapMode, Theme, Ui, WidgetText, vec2,
};

pub(crate) use egui_phosphor::regular as icon;

pub(crate) const ACCENT: Color32 = Color32::from_rgb(245, 166, 54);
pub(crate) const ERROR: Color32 = Color32::from_rgb(255, 122, 110);
pub(crate) const WARNING: Color32 = Color32::from_rgb(240, 204, 96);
/// The parts of a trigger, in its form and in the viewport. Its actions take the accent.
pub(crate) const EVENT: Color32 = Color32::from_rgb(110, 214, 255);
pub(crate) const CONDITION: Color32 = Color32::from_rgb(204, 164, 255);
pub(crate) const BAR: Color32 = Color32::from_rgb(23, 25, 31);
const PANEL: Color32 = Color32::from_rgb(33, 36, 44);

pub(crate) fn apply(context: &Context) {
    let mut fonts = FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    context.set_fonts(fonts);
    ridgeline_runtime::window::add_system_fallbacks(context);
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        for text in [TextStyle::Body, TextStyle::Button] {
            style.text_styles.insert(text, FontId::proportional(13.5));
        }
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.interact_size.y = 21.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, BAR);
        (visuals.error_fg_color, visuals.warn_fg_color, visuals.hyperlink_color) = (ERROR, WARNING, ACCENT);
        visuals.selection.bg_fill = Color32::from_rgb(122, 80, 26);
        visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 226, 178));
        visuals.weak_text_color = Some(Color32::from_rgb(146, 152, 166));
        visuals.slider_trailing_fill = true;
        // A blinking cursor would redraw the level twice a second.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = Color32::from_rgb(190, 195, 206);
        widgets.noninteractive.bg_stroke.color = Color32::from_rgb(54, 58, 70);
        widgets.inactive.fg_stroke.color = Color32::from_rgb(218, 222, 230);
        for (state, shade) in [(&mut widgets.inactive, 52), (&mut widgets.hovered, 68), (&mut widgets.active, 80)] {
            let fill = Color32::from_rgb(shade, shade + 4, shade + 16);
            (state.bg_fill, state.weak_bg_fill, state.corner_radius) = (fill, fill, CornerRadius::same(4));
        }
    });
}

/// For the one thing that a screen is mostly there to do.
pub(crate) fn main_button(text: impl Into<String>) -> Button<'static> {
    Button::new(RichText::new(text).color(Color32::from_rgb(30, 20, 6))).fill(ACCENT)
}

/// Text in the middle of an empty area. It is laid out first, since egui would stretch each line that wraps.
pub(crate) fn notice(ui: &mut Ui, text: RichText) {
    let width = ui.available_width() * 0.9;
    let lines = WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Wrap), width, TextStyle::Body);
    let place = Align2::CENTER_CENTER.align_size_within_rect(lines.size(), ui.available_rect_before_wrap());
    ui.put(place, Label::new(lines));
}
