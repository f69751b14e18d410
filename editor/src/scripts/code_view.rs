//! A text field for Rhai, with colours, line numbers, and each error on its line.

use eframe::egui::{
    TextBuffer, TextFormat,
    text::{CCursor, CCursorRange},
};
use ridgeline_editor_core::scripts::highlight::{self, Token};
use ridgeline_sim::ScriptError;

use crate::base::prelude::*;

const FONT: FontId = FontId::monospace(13.5);
const INDENT: &str = "    ";
const GUTTER: f32 = 40.0;

fn colour(token: Token) -> Color32 {
    match token {
        Token::Plain => Color32::from_rgb(218, 222, 230),
        Token::Comment => Color32::from_rgb(134, 142, 158),
        Token::Keyword => theme::CONDITION,
        Token::Number => Color32::from_rgb(250, 160, 130),
        Token::Text => Color32::from_rgb(150, 214, 140),
        Token::Function => theme::EVENT,
        Token::Declaration => theme::ACCENT,
        Token::Constant => theme::WARNING,
    }
}

fn layout(ui: &Ui, text: &dyn TextBuffer, _wrap_width: f32) -> Arc<egui::Galley> {
    let (mut job, text) = (LayoutJob::default(), text.as_str());
    // An empty text still needs a font, for the height of its one line.
    let tokens = if text.is_empty() { vec![(0..0, Token::Plain)] } else { highlight::tokens(text) };
    for (range, token) in tokens {
        job.append(&text[range], 0.0, TextFormat::simple(FONT, colour(token)));
    }
    ui.painter().layout_job(job)
}

/// Fills `ui`. `go_to` is a line to put the cursor on, from 1.
pub(super) fn show(ui: &mut Ui, file: &AssetPath, text: &mut String, errors: &[ScriptError], go_to: Option<usize>) {
    let id = egui::Id::new(("script", file));
    if let Some(line) = go_to {
        move_cursor(ui.ctx(), id, text, line);
    } else if ui.memory(|memory| memory.has_focus(id)) {
        indent_with_spaces(ui, id, text);
    }
    let size = ui.available_size();
    ScrollArea::both().id_salt(id).auto_shrink(false).show(ui, |ui| {
        let (left, backgrounds) = (ui.cursor().left(), ui.painter().add(egui::Shape::Noop));
        let rows = (size.y / ui.fonts_mut(|fonts| fonts.row_height(&FONT))) as usize;
        let layouter = &mut layout;
        let frame = Frame::new().inner_margin(Margin { left: GUTTER as i8, ..Margin::ZERO });
        let field = TextEdit::multiline(text).id(id).code_editor().font(FONT).frame(frame).layouter(layouter);
        let output = field.desired_width(size.x).desired_rows(rows.saturating_sub(1)).show(ui);
        ui.ctx().accesskit_node_builder(id, |node| node.set_label("Script text"));

        let (mut tints, painter) = (Vec::new(), ui.painter().clone());
        for (line, row) in (1..).zip(&output.galley.rows) {
            let rect = row.rect().translate(output.galley_pos.to_vec2());
            if go_to == Some(line) {
                ui.scroll_to_rect(rect.with_min_x(left).with_max_x(left), Some(Align::Center));
            }
            if !painter.clip_rect().y_range().intersects(rect.y_range()) {
                continue;
            }
            let error = errors.iter().find(|error| error.line == Some(line));
            let number_colour = if error.is_some() { theme::ERROR } else { Color32::from_gray(110) };
            painter.text(pos2(left + GUTTER - 10.0, rect.top()), Align2::RIGHT_TOP, line, FONT, number_colour);
            if let Some(error) = error {
                let across = Rect::from_x_y_ranges(painter.clip_rect().x_range(), rect.y_range());
                tints.push(egui::Shape::rect_filled(across, 0, theme::ERROR.gamma_multiply(0.14)));
                let (at, font) = (rect.right_center() + vec2(24.0, 0.0), FontId::proportional(12.5));
                painter.text(at, Align2::LEFT_CENTER, &error.message, font, theme::ERROR);
            }
        }
        painter.set(backgrounds, egui::Shape::Vec(tints));
    });
}

fn move_cursor(context: &Context, id: egui::Id, text: &str, line: usize) {
    let earlier = text.split_inclusive('\n').take(line.saturating_sub(1));
    let cursor = CCursor::new(earlier.map(|line| line.chars().count()).sum());
    let mut state = TextEdit::load_state(context, id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
    state.store(context, id);
    context.memory_mut(|memory| memory.request_focus(id));
}

/// Tab types spaces. A new line is indented as the last was, and braces step that in and out.
fn indent_with_spaces(ui: &Ui, id: egui::Id, text: &str) {
    let Some(range) = TextEdit::load_state(ui.ctx(), id).and_then(|state| state.cursor.char_range()) else { return };
    // As it will be when each key is reached, as long as the keys before it only type.
    let mut typed = String::from_iter(text.chars().take(range.as_sorted_char_range().start));
    let convert = |event: Event| {
        let line = typed.rsplit('\n').next().unwrap_or_default();
        let (indent, code) = line.split_at(line.len() - line.trim_start().len());
        let mut events = Vec::new();
        let event = match event {
            Event::Key { key: Key::Tab, pressed: true, modifiers, .. } if modifiers.is_none() => {
                Event::Text(INDENT.into())
            }
            Event::Key { key: Key::Enter, pressed: true, modifiers, .. } if modifiers.is_none() => {
                Event::Paste(format!("\n{indent}{}", if code.trim_end().ends_with('{') { INDENT } else { "" }))
            }
            Event::Text(brace) if brace == "}" && code.is_empty() && indent.ends_with(INDENT) && range.is_empty() => {
                let (key, modifiers) = (Key::Backspace, Modifiers::NONE);
                events =
                    vec![Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }; INDENT.len()];
                typed.truncate(typed.len() - INDENT.len());
                Event::Text(brace)
            }
            other => other,
        };
        if let Event::Text(more) | Event::Paste(more) = &event {
            typed += more;
        }
        events.into_iter().chain([event])
    };
    ui.input_mut(|input| input.events = std::mem::take(&mut input.events).into_iter().flat_map(convert).collect());
}
