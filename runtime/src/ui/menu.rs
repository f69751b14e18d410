//! Lays out a page, and moves through it by keyboard, pad or mouse.

use egui::{Align2, Pos2, Rect, Vec2, pos2, vec2};
use ridgeline_formats::player::options::{Control, PadDirection};

use super::{
    canvas::{Canvas, TextStyle},
    page::{Page, PageLayout, RowInput, RowValue},
    row,
};
use crate::input::{Controls, MenuInput};

const FOOTER_HEIGHT: f32 = 84.0;
const FADE_SECONDS: f32 = 0.18;
/// Canvas units that one step of the wheel scrolls.
const SCROLL_STEP: f32 = 68.0;

/// The selection and scroll position on one page.
#[derive(Default)]
pub(crate) struct Menu {
    pub(crate) selected: usize,
    column: usize,
    scroll: f32,
    text_scroll: f32,
    last_pointer: Option<Pos2>,
    dragging: bool,
    /// Seconds since it opened.
    pub(crate) age: f32,
}

/// The parts of a page, in canvas units.
struct PageRects {
    heading: Rect,
    text: Rect,
    text_height: f32,
    stats: Rect,
    list: Rect,
    /// Unscrolled.
    rows: Vec<Rect>,
}

impl Menu {
    pub(crate) fn is_fading_in(&self) -> bool {
        self.age < FADE_SECONDS
    }

    /// Takes menu inputs from `controls`, up to the first that chooses something. `pointer` is in window coordinates.
    pub(crate) fn handle_input<A: Clone>(
        &mut self,
        canvas: &Canvas,
        page: &Page<A>,
        controls: &mut Controls,
        pointer: Option<Pos2>,
    ) -> Option<(A, RowInput)> {
        let rects = self.lay_out(canvas, page);
        let mut chosen = self.handle_pointer(page, &rects, controls, pointer.map(|pointer| canvas.to_canvas(pointer)));
        while chosen.is_none()
            && let Some(input) = controls.menu_input.pop_front()
        {
            chosen = self.navigate(page, &rects, input);
        }
        chosen
    }

    pub(crate) fn paint<A>(&mut self, canvas: &Canvas, page: &Page<A>, on_pad: bool) {
        let rects = self.lay_out(canvas, page);
        paint_backdrop(canvas, page.layout, &rects);
        let canvas = canvas.faded(0.3 + self.age / FADE_SECONDS);
        self.paint_text(&canvas, page, &rects);
        self.paint_rows(&canvas, page, &rects);
        self.paint_footer(&canvas, page, &rects, on_pad);
    }

    /// Lays the page out, and keeps the selection and the scrolling within it.
    fn lay_out<A>(&mut self, canvas: &Canvas, page: &Page<A>) -> PageRects {
        let rects = PageRects::new(canvas, page);
        if page.rows.get(self.selected).is_none_or(|row| row.action.is_none()) {
            self.move_selection(page, &rects, 1);
        }
        self.scroll = self.scroll.min(rects.overflow()).max(0.0);
        self.text_scroll = self.text_scroll.min(rects.text_height - rects.text.height()).max(0.0);
        rects
    }

    /// Moves to the next row that can be chosen, and brings it into view.
    fn move_selection<A>(&mut self, page: &Page<A>, rects: &PageRects, direction: isize) {
        let count = page.rows.len() as isize;
        let mut candidates =
            (1..=count).map(|steps| (self.selected as isize + steps * direction).rem_euclid(count) as usize);
        if let Some(next) = candidates.find(|&index| page.rows[index].action.is_some()) {
            self.selected = next;
            let row = rects.rows[next].expand(20.0);
            self.scroll = self.scroll.max(row.bottom() - rects.list.bottom()).min(row.top() - rects.list.top());
        }
    }

    fn navigate<A: Clone>(&mut self, page: &Page<A>, rects: &PageRects, input: MenuInput) -> Option<(A, RowInput)> {
        if input == MenuInput::Back {
            return Some((page.back.clone()?, RowInput::Accept));
        }
        let row = page.rows.get(self.selected)?;
        let direction = if matches!(input, MenuInput::Move(PadDirection::Up | PadDirection::Left)) { -1 } else { 1 };
        let change = match (input, &row.value) {
            (MenuInput::Move(PadDirection::Up | PadDirection::Down), _) => {
                self.text_scroll += direction as f32 * SCROLL_STEP;
                self.move_selection(page, rects, direction);
                return None;
            }
            (MenuInput::Move(_), RowValue::Cells(cells)) => {
                self.column = self.column.saturating_add_signed(direction).min(cells.len() - 1);
                return None;
            }
            (MenuInput::Move(_), RowValue::Choice(_) | RowValue::Slider { .. })
            | (MenuInput::Accept, RowValue::Choice(_)) => RowInput::Step(direction as i32),
            (MenuInput::Accept, RowValue::Cells(_)) => RowInput::Cell(self.column),
            (MenuInput::Clear, RowValue::Cells(_)) => RowInput::ClearCell(self.column),
            (MenuInput::Accept, RowValue::None | RowValue::Card { .. }) => RowInput::Accept,
            _ => return None,
        };
        Some((row.action.clone()?, change))
    }

    fn handle_pointer<A: Clone>(
        &mut self,
        page: &Page<A>,
        rects: &PageRects,
        controls: &Controls,
        pointer: Option<Pos2>,
    ) -> Option<(A, RowInput)> {
        let before = std::mem::replace(&mut self.last_pointer, pointer);
        let pointer = pointer?;
        for (wheel, direction) in [(Control::WheelUp, -SCROLL_STEP), (Control::WheelDown, SCROLL_STEP)] {
            if controls.presses.contains(&wheel) {
                self.scroll += direction;
                self.text_scroll += direction;
            }
        }
        let in_list = pointer + vec2(0.0, self.scroll);
        let moved = before.is_some_and(|before| before != pointer);
        self.dragging &= controls.is_held(&Control::Mouse(1));
        if self.dragging {
            let action = page.rows.get(self.selected)?.action.clone().filter(|_| moved)?;
            return Some((action, row::drag(rects.rows[self.selected], in_list)));
        }
        let clicked = controls.presses.contains(&Control::Mouse(1));
        // A pointer at rest leaves the selection to the keys.
        let hovered = rects.rows.iter().position(|rect| rect.contains(in_list));
        let index = hovered.filter(|_| rects.list.contains(pointer) && (moved || clicked))?;
        let action = page.rows[index].action.clone()?;
        self.selected = index;
        self.column = row::cell_at(rects.rows[index], in_list).unwrap_or(self.column);
        let change = row::click(&page.rows[index].value, rects.rows[index], in_list).filter(|_| clicked)?;
        self.dragging = matches!(change, RowInput::Drag(_));
        Some((action, change))
    }

    fn paint_text<A>(&self, canvas: &Canvas, page: &Page<A>, rects: &PageRects) {
        let theme = canvas.theme;
        let overline = canvas.fitted(&page.overline, TextStyle::heading(15.0, theme.accent), rects.text.width());
        canvas.text(rects.heading.left_top() - vec2(0.0, 4.0), Align2::LEFT_BOTTOM, &page.overline, overline);
        canvas.text(rects.heading.min, Align2::LEFT_TOP, &page.heading, heading_style(canvas, page));
        for (left, width) in [(0.0, 84.0), (90.0, 12.0), (108.0, 5.0)] {
            let corner = rects.heading.left_bottom() + vec2(left + 2.0, 6.0);
            canvas.slanted(Rect::from_min_size(corner, vec2(width, 5.0)), theme.accent);
        }
        let text_at = rects.text.min - vec2(0.0, self.text_scroll);
        let clipped = canvas.clipped(rects.text.expand2(vec2(4.0, 0.0)));
        clipped.text(text_at, Align2::LEFT_TOP, &page.text, text_style(canvas, rects.text.width()));
        paint_scroll_bar(canvas, rects.text, self.text_scroll, rects.text_height - rects.text.height());
        let mut at = rects.stats.min;
        let gap = if page.stats.len() > 5 { 26.0 } else { 40.0 };
        let widest = (canvas.area.right() - at.x) / page.stats.len() as f32 - gap;
        for (name, stat) in &page.stats {
            let stat = canvas.text(
                at,
                Align2::LEFT_TOP,
                stat,
                canvas.fitted(stat, TextStyle::heading(34.0, theme.text), widest),
            );
            let style = canvas.fitted(name, TextStyle::heading(12.0, theme.accent), widest);
            let name = canvas.text(at + vec2(0.0, 44.0), Align2::LEFT_TOP, name, style);
            at.x = stat.right().max(name.right()) + gap;
        }
    }

    fn paint_rows<A>(&self, canvas: &Canvas, page: &Page<A>, rects: &PageRects) {
        let list = canvas.clipped(rects.list.expand2(vec2(20.0, 0.0)));
        for (index, (row, rect)) in page.rows.iter().zip(&rects.rows).enumerate() {
            let rect = rect.translate(vec2(0.0, -self.scroll));
            if rect.intersects(rects.list) {
                let selected = (index == self.selected && row.action.is_some()).then_some(self.column);
                row::paint(&list, row, rect, page.layout, selected);
            }
        }
        paint_scroll_bar(canvas, rects.list, self.scroll, rects.overflow());
    }

    fn paint_footer<A>(&self, canvas: &Canvas, page: &Page<A>, rects: &PageRects, on_pad: bool) {
        let Some(row) = page.rows.get(self.selected) else { return };
        let mut at = pos2(rects.heading.left(), canvas.area.bottom() - 32.0);
        let style = TextStyle::body(16.0, canvas.theme.text).shadowed();
        let note = canvas.fitted(&row.note, style, canvas.area.width() - at.x - 30.0);
        canvas.text(pos2(at.x, rects.list.bottom() + 8.0), Align2::LEFT_TOP, &row.note, note);
        let is_adjustable = matches!(row.value, RowValue::Choice(_) | RowValue::Slider { .. });
        let hints = [
            (on_pad.then_some("A"), "key-enter", "hint-select", !is_adjustable),
            (None, "hint-left-right", "hint-change", is_adjustable),
            (on_pad.then_some("X"), "key-delete", "hint-clear", matches!(row.value, RowValue::Cells(_))),
            (on_pad.then_some("B"), "key-escape", "back", page.back.is_some()),
        ];
        for (button, key, label, _) in hints.into_iter().filter(|hint| hint.3) {
            let control = button.map_or_else(|| canvas.word(key), String::from);
            at.x = canvas.faded(0.8).hint(at, &control, &canvas.word(label), 14.0) + 26.0;
        }
    }
}

impl PageRects {
    /// How far the rows run on below the list.
    fn overflow(&self) -> f32 {
        self.rows.last().map_or(0.0, |last| last.bottom() - self.list.bottom())
    }

    fn new<A>(canvas: &Canvas, page: &Page<A>) -> Self {
        let size = canvas.area.size();
        let is_wide = page.layout == PageLayout::Wide;
        let (left, width, list_width) =
            if is_wide { ((size.x - 780.0) / 2.0, 780.0, 780.0) } else { (size.x * 0.085, 600.0, 370.0) };
        let heading = canvas.measure(&page.heading, heading_style(canvas, page));
        let text_height =
            if page.text.is_empty() { 0.0 } else { canvas.measure(&page.text, text_style(canvas, width)).y };
        let stats_height = if page.stats.is_empty() { 0.0 } else { 90.0 };
        let rows_height: f32 = page.rows.iter().map(|row| row::height(row, page.layout, canvas)).sum();
        let (least_top, bottom) = (if page.overline.is_empty() { 36.0 } else { 56.0 }, size.y - FOOTER_HEIGHT);
        let (below_heading, below_text) = (30.0, if page.text.is_empty() { 0.0 } else { 26.0 });
        let spare = bottom - least_top - heading.y - below_heading - below_text - stats_height - rows_height;
        let shown_text = text_height.min(spare.max(56.0));
        let top = least_top + if is_wide { 0.0 } else { (spare - shown_text).max(0.0) * 0.55 };

        let heading = Rect::from_min_size(pos2(left, top), heading);
        let text = Rect::from_min_size(pos2(left, heading.bottom() + below_heading), vec2(width, shown_text));
        let stats = Rect::from_min_size(pos2(left, text.bottom() + below_text), vec2(width, stats_height));
        // The labels of a short list line up with the heading; their backgrounds reach out to the left.
        let corner = pos2(if is_wide { left } else { left - 20.0 }, stats.bottom());
        let list = Rect::from_min_size(corner, vec2(list_width, rows_height.min(bottom - corner.y).max(0.0)));
        let rows = page.rows.iter().scan(corner, |corner, row| {
            let rect = Rect::from_min_size(*corner, vec2(list_width, row::height(row, page.layout, canvas)));
            *corner = rect.left_bottom();
            Some(rect)
        });
        Self { heading, text, text_height, stats, list, rows: rows.collect() }
    }
}

fn heading_style<A>(canvas: &Canvas, page: &Page<A>) -> TextStyle {
    let size = match page.layout {
        PageLayout::Title => ((canvas.area.height() - 300.0) * 0.2).clamp(44.0, 90.0),
        PageLayout::Side => 46.0,
        PageLayout::Wide => 34.0,
    };
    let style = TextStyle::heading(size, canvas.theme.text).shadowed();
    if page.layout != PageLayout::Title {
        return canvas.fitted(&page.heading, style, canvas.area.width() * 0.8);
    }
    // A long title takes two lines, and so keeps to the dark side of the screen.
    let width = (canvas.area.width() * 0.5).max(560.0);
    let longest_word = page.heading.split_whitespace().max_by_key(|word| word.chars().count()).unwrap_or_default();
    canvas.fitted(longest_word, canvas.fitted(&page.heading, style, width * 1.7), width * 0.95).wrapped(width)
}

fn text_style(canvas: &Canvas, width: f32) -> TextStyle {
    TextStyle::body(20.0, canvas.theme.text).shadowed().wrapped(width)
}

fn paint_backdrop(canvas: &Canvas, layout: PageLayout, rects: &PageRects) {
    let (near, far, solid_to) = match layout {
        PageLayout::Title => (canvas.theme.shade(0.8), canvas.theme.shade(0.04), rects.list.left() + 80.0),
        PageLayout::Side => (canvas.theme.shade(0.86), canvas.theme.shade(0.3), rects.list.right()),
        PageLayout::Wide => return canvas.fill(canvas.area, canvas.theme.shade(0.9)),
    };
    let clear_from = solid_to + if layout == PageLayout::Title { 900.0 } else { 700.0 };
    canvas.horizontal_gradient(canvas.area.with_max_x(solid_to), near, near);
    canvas.horizontal_gradient(canvas.area.with_min_x(solid_to).with_max_x(clear_from), near, far);
    if clear_from < canvas.area.right() {
        canvas.horizontal_gradient(canvas.area.with_min_x(clear_from), far, far);
    }
}

fn paint_scroll_bar(canvas: &Canvas, beside: Rect, scroll: f32, overflow: f32) {
    if overflow > 0.5 {
        let track = Rect::from_min_size(beside.right_top() + vec2(12.0, 0.0), vec2(4.0, beside.height()));
        let fraction = beside.height() / (beside.height() + overflow);
        canvas.fill(track, canvas.theme.text.gamma_multiply(0.12));
        let thumb = Rect::from_min_size(track.min + Vec2::DOWN * scroll * fraction, track.size() * vec2(1.0, fraction));
        canvas.fill(thumb, canvas.theme.accent);
    }
}
