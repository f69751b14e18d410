//! Questions, keypads and notes. Play goes on behind them, and the simulation says what is chosen.

use egui::{Align2, Rect, Vec2, pos2, vec2};
use ridgeline_formats::player::options::InputAction;
use ridgeline_sim::view::{MenuContent, MenuView};

use super::context::HudContext;
use crate::{
    input::KEYPAD_COLUMNS,
    ui::{Canvas, TextStyle},
};

const PADDING: f32 = 22.0;
/// Below the compass.
const TOP: f32 = 76.0;
const HINT_SIZE: f32 = 14.0;
const HINTS_HEIGHT: f32 = 38.0;
const KEY_SIZE: Vec2 = vec2(70.0, 46.0);
const KEY_GAP: f32 = 6.0;

/// It keeps above `bottom`.
pub(super) fn paint(canvas: &Canvas, hud: &HudContext, menu: &MenuView, bottom: f32) {
    let room = Rect::from_min_max(pos2(60.0, TOP), pos2(canvas.area.right() - 60.0, bottom - HINTS_HEIGHT));
    let panel = match &menu.content {
        MenuContent::Question { speaker, text, answers } => {
            let answers = menu.choices.iter().zip(*answers).map(|(&number, answer)| (number, answer.as_str()));
            Page::new(canvas, hud, speaker, text, answers).paint(canvas, room, Align2::CENTER_BOTTOM, menu.highlighted)
        }
        MenuContent::Note { title, text } => {
            Page::new(canvas, hud, title, text, []).paint(canvas, room, Align2::CENTER_CENTER, 0)
        }
        MenuContent::Keypad { typed, length } => keypad(canvas, room, menu, typed, *length),
    };
    hints(canvas, hud, menu, panel);
}

fn frame(canvas: &Canvas, panel: Rect) {
    canvas.fill(panel, canvas.theme.shade(0.95));
    canvas.fill(panel.with_max_y(panel.top() + 3.0), canvas.theme.accent);
}

/// A heading, a text and any answers, in the player's language.
struct Page {
    heading: String,
    text: String,
    answers: Vec<Answer>,
}

struct Answer {
    number: u8,
    /// None on a pad, which has no number keys.
    key: Option<String>,
    text: String,
}

impl Page {
    fn new<'a>(
        canvas: &Canvas,
        hud: &HudContext,
        heading: &str,
        text: &str,
        answers: impl IntoIterator<Item = (u8, &'a str)>,
    ) -> Self {
        let answer = |(number, text)| Answer {
            number,
            key: (!hud.on_pad).then(|| hud.control(InputAction::Weapon(number), canvas)),
            text: hud.text(text, canvas).into(),
        };
        let answers = answers.into_iter().map(answer).collect();
        Self { heading: hud.text(heading, canvas).into(), text: hud.text(text, canvas).into(), answers }
    }

    /// The room for the keys before the answers.
    fn indent(&self, canvas: &Canvas, size: f32) -> f32 {
        let keys = self.answers.iter().filter_map(|answer| answer.key.as_ref());
        keys.map(|key| canvas.hint_width(key, "", size * 0.85) + 4.0).fold(0.0, f32::max)
    }

    /// Of the heading, the text and each answer, with the space below each.
    fn heights(&self, canvas: &Canvas, size: f32, width: f32) -> Vec<f32> {
        let height =
            |text: &str, width| canvas.measure(text, TextStyle::body(size, canvas.theme.text).wrapped(width)).y;
        let heading = if self.heading.is_empty() { 0.0 } else { 28.0 };
        let gap = if self.answers.is_empty() { 0.0 } else { size * 0.5 };
        let text = if self.text.is_empty() { 0.0 } else { height(&self.text, width) + gap };
        let indent = self.indent(canvas, size);
        let answers = self.answers.iter().map(|answer| height(&answer.text, width - indent) + size * 0.4);
        [heading, text].into_iter().chain(answers).collect()
    }

    /// It can't be scrolled, so a long one is made wider and then smaller until it fits.
    fn paint(&self, canvas: &Canvas, room: Rect, anchor: Align2, highlighted: u8) -> Rect {
        let (theme, inner) = (canvas.theme, room.shrink(PADDING));
        let fits =
            |&(size, width): &(f32, f32)| self.heights(canvas, size, width).iter().sum::<f32>() <= inner.height();
        let wide = [18.0, 16.0, 14.0, 12.0].map(|size| (size, inner.width().min(size * 70.0).min(900.0)));
        let (size, width) =
            [(20.0, 520.0), (19.0, 700.0)].into_iter().chain(wide).find(fits).unwrap_or((10.0, inner.width()));
        let heights = self.heights(canvas, size, width);
        let body = anchor.align_size_within_rect(vec2(width, heights.iter().sum::<f32>().min(inner.height())), inner);
        let panel = body.expand(PADDING);
        frame(canvas, panel);

        let (canvas, style) = (&canvas.clipped(panel), TextStyle::body(size, theme.text));
        let heading_style = canvas.fitted(&self.heading, TextStyle::heading(16.0, theme.accent), width);
        canvas.text(body.min, Align2::LEFT_TOP, &self.heading, heading_style);
        canvas.text(body.min + vec2(0.0, heights[0]), Align2::LEFT_TOP, &self.text, style.wrapped(width));
        let (indent, mut top) = (self.indent(canvas, size), body.top() + heights[0] + heights[1]);
        for (answer, height) in self.answers.iter().zip(&heights[2..]) {
            let row = Rect::from_x_y_ranges(panel.x_range(), top..=top + height);
            if answer.number == highlighted {
                canvas.horizontal_gradient(row, theme.accent.gamma_multiply(0.4), theme.accent.gamma_multiply(0.08));
                canvas.fill(row.with_max_x(row.left() + 4.0), theme.accent);
            }
            if let Some(key) = &answer.key {
                canvas.hint(pos2(body.left(), top + size * 0.9), key, "", size * 0.85);
            }
            let at = pos2(body.left() + indent, top + size * 0.33);
            canvas.text(at, Align2::LEFT_TOP, &answer.text, style.wrapped(width - indent));
            top += height;
        }
        panel
    }
}

fn keypad(canvas: &Canvas, room: Rect, menu: &MenuView, typed: &str, length: usize) -> Rect {
    let (theme, pitch, columns) = (canvas.theme, KEY_SIZE + Vec2::splat(KEY_GAP), KEYPAD_COLUMNS);
    let display_height = 52.0;
    let rows = menu.choices.len().div_ceil(columns);
    let size = pitch * vec2(columns as f32, rows as f32) + vec2(-KEY_GAP, display_height + KEY_GAP);
    let body = Rect::from_center_size(room.center(), size);
    let panel = body.expand(PADDING);
    frame(canvas, panel);

    let display = body.with_max_y(body.top() + display_height);
    canvas.fill(display, theme.text.gamma_multiply(0.06));
    let step = ((display.width() - 16.0) / length.max(1) as f32).min(36.0);
    for place in 0..length {
        let at = display.center() + vec2((place as f32 - (length - 1) as f32 * 0.5) * step, 0.0);
        let digit = typed.get(place..=place).unwrap_or_default();
        canvas.text(
            at - vec2(0.0, 2.0),
            Align2::CENTER_CENTER,
            digit,
            TextStyle::heading((step * 1.2).min(30.0), theme.accent),
        );
        let colour = if place == typed.len() { theme.accent } else { theme.text.gamma_multiply(0.4) };
        canvas.fill(Rect::from_center_size(at + vec2(0.0, 17.0), vec2(step * 0.7, 2.0)), colour);
    }
    for (index, &digit) in menu.choices.iter().enumerate() {
        let column = if digit == 0 { columns / 2 } else { index % columns };
        let corner = display.left_bottom() + pitch * vec2(column as f32, (index / columns) as f32);
        let key = Rect::from_min_size(corner + vec2(0.0, KEY_GAP * 2.0), KEY_SIZE);
        let (fill, ink) = match digit == menu.highlighted {
            true => (theme.accent, theme.on_accent()),
            false => (theme.text.gamma_multiply(0.14), theme.text),
        };
        canvas.fill(key, fill);
        canvas.text(key.center(), Align2::CENTER_CENTER, &digit.to_string(), TextStyle::heading(22.0, ink));
    }
    panel
}

/// The controls, in a line under the panel.
fn hints(canvas: &Canvas, hud: &HudContext, menu: &MenuView, panel: Rect) {
    let control = |action| hud.control(action, canvas);
    let mut hints = Vec::new();
    if menu.choices.len() > 1 {
        let both = format!("{} / {}", control(InputAction::PreviousWeapon), control(InputAction::NextWeapon));
        hints.push((both, canvas.word("hint-move")));
    }
    let is_note = menu.choices.is_empty();
    hints.push((control(InputAction::Use), canvas.word(if is_note { "prompt-close" } else { "hint-select" })));
    hints.extend((menu.can_close && !is_note).then(|| (control(InputAction::Reload), canvas.word("prompt-close"))));

    let gap = 22.0;
    let width =
        hints.iter().map(|(control, label)| canvas.hint_width(control, label, HINT_SIZE) + gap).sum::<f32>() - gap;
    let mut at = panel.center_bottom() + vec2(-width * 0.5, HINTS_HEIGHT * 0.5 + 2.0);
    let strip = vec2((width + PADDING * 2.0).max(panel.width()), HINTS_HEIGHT - 4.0);
    canvas.fill(Rect::from_center_size(pos2(panel.center().x, at.y), strip), canvas.theme.shade(0.75));
    for (control, label) in hints {
        at.x = canvas.hint(at, &control, &label, HINT_SIZE) + gap;
    }
}
