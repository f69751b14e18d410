//! What a menu screen holds, as plain data. `A` is what choosing a row means.

use egui::TextureId;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum PageLayout {
    /// A very large heading over the scene.
    Title,
    /// A short list beside the scene.
    #[default]
    Side,
    /// A table across a darkened scene.
    Wide,
}

pub(crate) struct Page<A> {
    pub(crate) layout: PageLayout,
    /// A small line above the heading.
    pub(crate) overline: String,
    pub(crate) heading: String,
    pub(crate) text: String,
    /// Labelled statistics, side by side.
    pub(crate) stats: Vec<(String, String)>,
    pub(crate) rows: Vec<Row<A>>,
    /// What Escape does.
    pub(crate) back: Option<A>,
}

impl<A> Page<A> {
    pub(crate) fn new(heading: impl Into<String>, rows: Vec<Row<A>>) -> Self {
        Self {
            layout: PageLayout::default(),
            overline: String::new(),
            heading: heading.into(),
            text: String::new(),
            stats: Vec::new(),
            rows,
            back: None,
        }
    }

    pub(crate) fn with_overline(self, overline: &str) -> Self {
        Self { overline: overline.into(), ..self }
    }

    pub(crate) fn with_text(self, text: &str) -> Self {
        Self { text: text.into(), ..self }
    }
}

pub(crate) struct Row<A> {
    pub(crate) label: String,
    pub(crate) value: RowValue,
    /// Shown while the row is selected.
    pub(crate) note: String,
    /// None disables the row.
    pub(crate) action: Option<A>,
}

impl<A> Row<A> {
    pub(crate) fn new(label: impl Into<String>, action: A) -> Self {
        Self { label: label.into(), value: RowValue::None, note: String::new(), action: Some(action) }
    }

    pub(crate) fn with_note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(crate) fn with_value(self, value: RowValue) -> Self {
        Self { value, ..self }
    }

    pub(crate) fn enabled_if(self, possible: bool) -> Self {
        Self { action: self.action.filter(|_| possible), ..self }
    }
}

pub(crate) enum RowValue {
    None,
    Choice(String),
    Slider { fraction: f32, text: String },
    Cells([String; 3]),
    Card { thumbnail: Option<TextureId>, detail: String, aside: String },
}

/// What was done to a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RowInput {
    Accept,
    Step(i32),
    /// A slider was dragged to this fraction of its length.
    Drag(f32),
    Cell(usize),
    ClearCell(usize),
}
