//! The originals and their translations, side by side.

use ridgeline_editor_core::languages::{self, Entry, Row, Status};

use crate::base::prelude::*;

const GESTURE: Gesture = Gesture::new("Translate");
const LABEL_WIDTH: f32 = 150.0;
const USUAL_HEIGHT: f32 = 32.0;

#[derive(Default)]
pub(super) struct TranslationTable {
    shows_words: bool,
    shows_only_work: bool,
    search: String,
    draft: Option<Draft>,
    /// Of the rows that have been drawn, so that those out of view need not be.
    heights: egui::IdMap<f32>,
}

/// The cell that is being typed in. It stays in view and as it was typed, though it may be finished or not yet valid.
struct Draft {
    cell: egui::Id,
    text: String,
    error: Option<String>,
}

impl TranslationTable {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut Document,
        (tag, is_original): (&str, bool),
        rows: &[Row],
    ) {
        let shows_words = self.shows_words || is_original;
        ui.horizontal_wrapped(|ui| {
            if !is_original {
                ui.selectable_value(&mut self.shows_words, false, "Your texts");
                ui.selectable_value(&mut self.shows_words, true, "The game's own words");
                ui.checkbox(&mut self.shows_only_work, "Only missing or out of date");
            } else {
                ui.label("The game's own words");
            }
            ui.add(TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(160.0));
        });
        ui.separator();
        let (search, only_work) = (self.search.to_lowercase(), self.shows_only_work && !is_original);
        let has_word =
            |row: &Row| [&row.original, &row.text, &row.label()].iter().any(|it| it.to_lowercase().contains(&search));
        ScrollArea::vertical().id_salt((tag, shows_words)).auto_shrink(false).show(ui, |ui| {
            let mut is_empty = true;
            for row in rows.iter().filter(|row| matches!(row.entry, Entry::Word(_)) == shows_words) {
                let cell = egui::Id::new((tag, row.label(), &row.original));
                let is_edited = self.draft.as_ref().is_some_and(|draft| draft.cell == cell);
                if !is_edited && (only_work && !row.needs_work() || !search.is_empty() && !has_word(row)) {
                    continue;
                }
                let size = vec2(ui.available_width(), self.heights.get(&cell).copied().unwrap_or(USUAL_HEIGHT));
                // Those just out of view are drawn too, so that Tab can reach them.
                if is_edited || ui.clip_rect().expand(400.0).intersects(Rect::from_min_size(ui.cursor().min, size)) {
                    let drawn = ui.scope_builder(UiBuilder::new().id(cell.with("row")), |ui| {
                        self.row(ui, document, tag, row, cell)
                    });
                    self.heights.insert(cell, drawn.response.rect.height());
                } else {
                    ui.allocate_space(size);
                }
                is_empty = false;
            }
            if is_empty {
                ui.weak(if search.is_empty() { "Nothing is missing or out of date." } else { "Nothing matches." });
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, document: &mut Document, tag: &str, row: &Row, cell: egui::Id) {
        let width = (ui.available_width() - LABEL_WIDTH - 36.0) / 2.0;
        let column = |ui: &mut Ui, width: f32, contents: &mut dyn FnMut(&mut Ui)| {
            ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width(width);
                contents(ui);
            });
        };
        ui.horizontal_top(|ui| {
            column(ui, LABEL_WIDTH, &mut |ui| _ = ui.label(RichText::new(row.label()).weak().size(12.0)));
            column(ui, width, &mut |ui| _ = ui.label(&row.original));
            column(ui, width, &mut |ui| self.cell(ui, document, tag, row, cell));
        });
        ui.separator();
    }

    fn cell(&mut self, ui: &mut Ui, document: &mut Document, tag: &str, row: &Row, cell: egui::Id) {
        let draft = self.draft.take_if(|draft| draft.cell == cell);
        let (mut text, mut error) = draft.map_or((row.text.clone(), None), |draft| (draft.text, draft.error));
        let hint = if row.status == Status::Missing { "Missing" } else { "Stays as it is" };
        let field = ui.add(form::paragraph(&mut text, hint, 1).id(cell));
        field.widget_info(|| {
            WidgetInfo::labeled(WidgetType::TextEdit, true, format!("Translation of {}", row.original))
        });
        let mut translates = field.changed();
        if let Status::OutOfDate(former) = &row.status {
            ui.colored_label(theme::WARNING, format!("{}  Out of date. It translates: {former}", icon::WARNING));
            translates |= ui.button("It is still right").clicked();
        }
        if translates {
            let edited = languages::edit(document, GESTURE, tag, |files| row.translate(files, tag, &text));
            error = edited.err().map(|error| error.cause);
        }
        if let Some(error) = &error {
            ui.colored_label(theme::ERROR, format!("{}  Not kept: {error}.", icon::X_CIRCLE));
        }
        if field.gained_focus() {
            field.scroll_to_me(None);
        }
        if field.has_focus() || error.is_some() && self.draft.is_none() {
            self.draft = Some(Draft { cell, text, error });
        }
    }
}
