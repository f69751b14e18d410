//! The form for a level's exposure, bloom and colour grade.

use ridgeline_formats::project::Grade;

use crate::base::prelude::*;

pub(super) fn show(ui: &mut Ui, grade: &mut Grade) {
    form::slider(ui, "Exposure", &mut grade.exposure, ranges::EXPOSURE, "")
        .on_hover_text("In stops: each doubles the light");
    // The exposure suits the level's light, whatever its style.
    let mut style = Grade { exposure: 0.0, ..*grade };
    form::row(ui, "Preset", |ui| form::menu(ui, &mut style, "Custom", Grade::PRESETS));
    *grade = Grade { exposure: grade.exposure, ..style };
    let Grade { exposure: _, bloom, contrast, saturation, highlights, shadows, vignette, shades, dither, rows } = grade;
    form::slider(ui, "Bloom", bloom, ranges::FRACTION, "")
        .on_hover_text("Bright things spill their light. It shows at High quality and above");
    form::slider(ui, "Contrast", contrast, ranges::CONTRAST, "");
    form::slider(ui, "Saturation", saturation, ranges::SATURATION, "");
    form::colour(ui, "Highlights", highlights).on_hover_text("What white becomes");
    form::colour(ui, "Shadows", shadows).on_hover_text("What black becomes");
    form::slider(ui, "Vignette", vignette, ranges::FRACTION, "").on_hover_text("Darkens the corners");
    form::optional(ui, "Few colours", shades, 10, |ui, shades| ui.add(form::drag(shades, ranges::SHADES, " shades")))
        .on_hover_text("So many shades of each of red, green and blue");
    if shades.is_some() {
        form::toggle(ui, "Dither", dither);
    }
    form::optional(ui, "Coarse pixels", rows, 270, |ui, rows| {
        ui.add(form::drag(rows, ranges::PIXEL_ROWS, " rows").speed(1.0))
    });
}
