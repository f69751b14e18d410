//! How one row of a menu looks, and what a click on each part of it means.

use egui::{Align2, Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::{
    canvas::{Canvas, TextStyle},
    page::{PageLayout, Row, RowInput, RowValue},
};

const PADDING: f32 = 20.0;
const CELL_WIDTH: f32 = 160.0;

pub(super) fn height<A>(row: &Row<A>, layout: PageLayout, canvas: &Canvas) -> f32 {
    match (&row.value, layout) {
        (RowValue::Card { .. }, _) => 76.0,
        (_, PageLayout::Wide) => 32.0,
        _ => (canvas.area.height() / 15.5).clamp(36.0, 46.0),
    }
}

fn value_area(rect: Rect) -> Rect {
    rect.with_min_x(rect.right() - 320.0).with_max_x(rect.right() - PADDING)
}

fn track(rect: Rect) -> Rect {
    let area = value_area(rect);
    Rect::from_min_max(pos2(area.left(), area.center().y - 3.5), pos2(area.right() - 66.0, area.center().y + 3.5))
}

fn cell(rect: Rect, column: usize) -> Rect {
    let left = rect.right() - PADDING - CELL_WIDTH * (3 - column) as f32;
    rect.with_min_x(left).with_max_x(left + CELL_WIDTH).shrink(3.0)
}

pub(super) fn cell_at(rect: Rect, pointer: Pos2) -> Option<usize> {
    (0..3).find(|&column| cell(rect, column).expand(3.0).contains(pointer))
}

pub(super) fn drag(rect: Rect, pointer: Pos2) -> RowInput {
    RowInput::Drag(((pointer.x - track(rect).left()) / track(rect).width()).clamp(0.0, 1.0))
}

pub(super) fn click(value: &RowValue, rect: Rect, pointer: Pos2) -> Option<RowInput> {
    let area = value_area(rect);
    match value {
        RowValue::None | RowValue::Card { .. } => Some(RowInput::Accept),
        RowValue::Choice(_) if (area.left() - PADDING..area.left() + 60.0).contains(&pointer.x) => {
            Some(RowInput::Step(-1))
        }
        RowValue::Choice(_) => Some(RowInput::Step(1)),
        RowValue::Slider { .. } => track(rect).expand(PADDING).contains(pointer).then(|| drag(rect, pointer)),
        RowValue::Cells(_) => cell_at(rect, pointer).map(RowInput::Cell),
    }
}

/// `selected` holds the column, for the row that is selected.
pub(super) fn paint<A>(canvas: &Canvas, row: &Row<A>, rect: Rect, layout: PageLayout, selected: Option<usize>) {
    let theme = canvas.theme;
    let background = rect.shrink2(vec2(0.0, 2.0));
    let is_wide = layout == PageLayout::Wide;
    let colour = match (selected, &row.action) {
        (_, None) => theme.text.gamma_multiply(0.35),
        (Some(_), _) => theme.on_accent(),
        (None, _) => theme.text,
    };
    match (selected, is_wide) {
        (Some(_), true) => canvas.fill(background, theme.accent),
        (Some(_), false) => canvas.slanted(background, theme.accent),
        (None, true) => canvas.fill(background, theme.text.gamma_multiply(0.05)),
        (None, false) => {}
    }
    let (label, body) = (TextStyle::heading(if is_wide { 16.0 } else { 22.0 }, colour), TextStyle::body(17.0, colour));
    let mut label_at = rect.left_center() + vec2(PADDING, 0.0);
    let area = value_area(rect);
    match &row.value {
        RowValue::None => {}
        RowValue::Choice(text) => {
            canvas.text(area.center(), Align2::CENTER_CENTER, text, body);
            canvas.arrow(area.left_center() + vec2(6.0, 0.0), Vec2::LEFT * 6.0, colour);
            canvas.arrow(area.right_center() - vec2(6.0, 0.0), Vec2::RIGHT * 6.0, colour);
        }
        RowValue::Slider { fraction, text } => {
            let filled = if selected.is_some() { colour } else { theme.accent };
            canvas.bar(track(rect), *fraction, filled, colour.gamma_multiply(0.2));
            let knob = track(rect).lerp_inside(vec2(*fraction, 0.5));
            canvas.slanted(Rect::from_center_size(knob, vec2(6.0, 18.0)), colour);
            canvas.text(area.right_center(), Align2::RIGHT_CENTER, text, body);
        }
        RowValue::Cells(texts) => {
            for (column, text) in texts.iter().enumerate() {
                let (cell, chosen) = (cell(rect, column), selected == Some(column));
                if chosen {
                    canvas.fill(cell.shrink(2.0), colour);
                }
                let style = TextStyle::body(16.0, if chosen { theme.accent } else { colour });
                let style = canvas.fitted(text, style, cell.width() - 12.0);
                canvas.text(cell.center(), Align2::CENTER_CENTER, text, style);
            }
        }
        RowValue::Card { thumbnail, detail, aside } => {
            let image_rect = Rect::from_min_size(background.min + Vec2::splat(4.0), vec2(64.0 * 16.0 / 9.0, 64.0));
            canvas.fill(image_rect, Color32::from_black_alpha(110));
            if let Some(thumbnail) = *thumbnail {
                canvas.image(thumbnail, image_rect, Color32::WHITE);
            }
            label_at = image_rect.right_center() + vec2(PADDING, -13.0);
            let detail_style = canvas.fitted(detail, body, area.right() - label_at.x);
            canvas.text(label_at + vec2(0.0, 26.0), Align2::LEFT_CENTER, detail, detail_style);
            canvas.text(pos2(area.right(), label_at.y), Align2::RIGHT_CENTER, aside, TextStyle::body(15.0, colour));
        }
    }
    let label_end = match row.value {
        RowValue::None | RowValue::Card { .. } => rect.right(),
        RowValue::Choice(_) | RowValue::Slider { .. } => area.left(),
        RowValue::Cells(_) => cell(rect, 0).left(),
    };
    let label = canvas.fitted(&row.label, label, label_end - PADDING - label_at.x);
    canvas.text(label_at, Align2::LEFT_CENTER, &row.label, label);
}
