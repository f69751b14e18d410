//! What is shown in place of a level while it is read, and its shaders and assets are made ready.

use egui::{Align2, Color32, Rect, pos2, vec2};
use ridgeline_formats::project::{Definitions, Project};

use crate::{
    platform::IS_BROWSER,
    ui::{Canvas, TextStyle},
};

/// A load that is over sooner shows only the backdrop, so that nothing flashes past. A browser draws no frames
/// while it reads a level, so there it shows at once.
const DELAY_SECONDS: f32 = if IS_BROWSER { -FADE_SECONDS } else { 0.4 };
const FADE_SECONDS: f32 = 0.3;

/// Hides the level, under a menu or the loading screen.
pub(super) fn paint_backdrop(canvas: &Canvas, definitions: &Definitions) {
    // The HUD's icons are drawn once beneath it, so that none is uploaded during play.
    let Definitions { icons, ammunition, keys, .. } = definitions;
    let items = ammunition.values().map(|it| &it.icon).chain(keys.values().map(|it| &it.icon));
    for icon in items.chain([&icons.health, &icons.armour]) {
        canvas.icon(icon.as_ref(), canvas.area.center(), 2.0, Color32::TRANSPARENT);
    }
    canvas.fill(canvas.area, canvas.theme.backdrop);
}

/// `seconds` is how long the load has gone on.
pub(super) fn paint(canvas: &Canvas, project: &Project, progress: f32, seconds: f32) {
    let (canvas, theme) = (faded_in(canvas, seconds), canvas.theme);
    let (margin, bottom) = (canvas.area.width() * 0.085, canvas.area.bottom() - 70.0);
    let bar = Rect::from_min_max(pos2(margin, bottom - 8.0), pos2(canvas.area.right() - margin, bottom));
    let heading = TextStyle::heading(34.0, theme.text);
    let heading = canvas.text(bar.left_top() - vec2(0.0, 14.0), Align2::LEFT_BOTTOM, &canvas.word("loading"), heading);
    let title = canvas.translate(&project.game.title);
    let overline = canvas.fitted(title, TextStyle::heading(15.0, theme.accent), bar.width());
    canvas.text(heading.left_top() - vec2(0.0, 4.0), Align2::LEFT_BOTTOM, title, overline);
    paint_bar(&canvas, bar, progress);
}

/// For a menu that stays in use meanwhile, as Options does when the quality is changed.
pub(super) fn paint_in_corner(canvas: &Canvas, progress: f32, seconds: f32) {
    let canvas = faded_in(canvas, seconds);
    let bar = Rect::from_min_size(canvas.area.right_bottom() - vec2(194.0, 35.0), vec2(160.0, 6.0));
    let style = TextStyle::heading(12.0, canvas.theme.text);
    canvas.text(bar.left_center() - vec2(12.0, 0.0), Align2::RIGHT_CENTER, &canvas.word("loading"), style);
    paint_bar(&canvas, bar, progress);
}

fn faded_in<'a>(canvas: &Canvas<'a>, seconds: f32) -> Canvas<'a> {
    canvas.faded((seconds - DELAY_SECONDS) / FADE_SECONDS)
}

fn paint_bar(canvas: &Canvas, rect: Rect, progress: f32) {
    canvas.bar(rect, progress, canvas.theme.accent, canvas.theme.text.gamma_multiply(0.15));
}
