//! The column at the top right: countdowns, the score, variables, power-ups, and scripts' text and bars.

use egui::{Align2, Color32, Pos2, Rect, pos2, vec2};
use ridgeline_sim::{format_time, view::HudLine};

use super::context::{HudContext, MARGIN};
use crate::ui::{Canvas, TextStyle, UiTheme};

/// Below the notice that the game was saved.
const TOP: f32 = MARGIN + 22.0;
/// The height that is left to the weapon.
const BOTTOM_MARGIN: f32 = 190.0;
const BAR_WIDTH: f32 = 190.0;
const MAX_WIDTH: f32 = 240.0;
const URGENT_SECONDS: f32 = 10.0;

/// Returns where the column ends.
pub(super) fn paint(canvas: &Canvas, hud: &HudContext) -> f32 {
    let (theme, mut corner) = (canvas.theme, pos2(canvas.area.right() - MARGIN, TOP));
    for line in hud.state.hud_lines(hud.world) {
        if corner.y > canvas.area.bottom() - BOTTOM_MARGIN {
            break;
        }
        let number = TextStyle::heading(22.0, theme.text);
        let height = match line {
            HudLine::Score(score) => figure(canvas, corner, &canvas.word("score"), &score.to_string(), number),
            HudLine::Variable { title, value } => {
                figure(canvas, corner, &hud.text(title, canvas), &value.to_string(), number)
            }
            HudLine::Countdown { title, seconds } => {
                let colour = if seconds <= URGENT_SECONDS { UiTheme::DANGER } else { theme.text };
                let time = format_time(seconds.ceil() as u32);
                figure(canvas, corner, &hud.text(title, canvas), &time, TextStyle::heading(34.0, colour))
            }
            HudLine::Text(text) => note(canvas, corner, &hud.text(text, canvas)),
            HudLine::Bar { title, fraction, colour } => {
                let colour = colour.map_or(theme.accent, |[red, green, blue]| Color32::from_rgb(red, green, blue));
                bar(canvas, corner, &hud.text(title, canvas), fraction, colour)
            }
        };
        corner.y += height + 4.0;
    }
    corner.y
}

/// Returns the height, as the rows below do.
fn background(canvas: &Canvas, corner: Pos2, width: f32, height: f32) -> f32 {
    let (solid, shade) =
        (Rect::from_min_size(corner - vec2(width, 0.0), vec2(width + MARGIN, height)), canvas.theme.shade(0.6));
    canvas.horizontal_gradient(solid, shade, shade);
    canvas.horizontal_gradient(
        solid.with_min_x(solid.left() - 50.0).with_max_x(solid.left()),
        Color32::TRANSPARENT,
        shade,
    );
    height
}

fn title_style(canvas: &Canvas, title: &str, width: f32) -> TextStyle {
    canvas.fitted(title, TextStyle::heading(14.0, canvas.theme.accent), width)
}

fn figure(canvas: &Canvas, corner: Pos2, title: &str, value: &str, style: TextStyle) -> f32 {
    // Digits differ in width, and the title must not shake as they change.
    let value_width = canvas.measure(&value.replace(|letter: char| letter.is_ascii_digit(), "0"), style).x + 14.0;
    let title_style = title_style(canvas, title, (MAX_WIDTH - value_width).max(100.0));
    let height = background(canvas, corner, canvas.measure(title, title_style).x + value_width, style.size + 12.0);
    let middle = corner + vec2(0.0, height * 0.5);
    canvas.text(middle, Align2::RIGHT_CENTER, value, style);
    canvas.text(middle - vec2(value_width, 0.0), Align2::RIGHT_CENTER, title, title_style);
    height
}

fn note(canvas: &Canvas, corner: Pos2, text: &str) -> f32 {
    let style = TextStyle::body(17.0, canvas.theme.text).shadowed().wrapped(MAX_WIDTH);
    let size = canvas.measure(text, style);
    let height = background(canvas, corner, size.x, size.y + 6.0);
    canvas.text(corner + vec2(0.0, 5.0), Align2::RIGHT_TOP, text, style);
    height
}

fn bar(canvas: &Canvas, corner: Pos2, title: &str, fraction: f32, colour: Color32) -> f32 {
    let height = background(canvas, corner, BAR_WIDTH, 40.0);
    canvas.text(corner + vec2(0.0, 13.0), Align2::RIGHT_CENTER, title, title_style(canvas, title, BAR_WIDTH));
    let track = Rect::from_min_size(corner + vec2(-BAR_WIDTH, 25.0), vec2(BAR_WIDTH, 8.0));
    canvas.bar(track, fraction, colour, canvas.theme.text.gamma_multiply(0.2));
    height
}
