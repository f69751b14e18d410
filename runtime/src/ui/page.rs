//! What a menu screen holds, as plain data. `A` is what choosing a row means.

use eframe::egui::TextureId;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Layout {
    /// A very large heading over the scene.
    Title,
    /// A short list beside the scene.
    #[default]
    Side,
    /// A table across a darkened scene.
    Wide,
}

pub(crate) struct Page<A> {
    pub(crate) layout: Layout,
    /// A small line above the heading.
    pub(crate) kicker: String,
    pub(crate) heading: String,
    pub(crate) text: String,
    /// Labelled statistics, side by side.
    pub(crate) figures: Vec<(&'static str, String)>,
    pub(crate) rows: Vec<Row<A>>,
    /// What Escape does.
    pub(crate) back: Option<A>,
}

impl<A> Page<A> {
    pub(crate) fn new(heading: impl Into<String>, rows: Vec<Row<A>>) -> Self {
        let (layout, kicker, text, figures, back) = Default::default();
        Self { layout, kicker, heading: heading.into(), text, figures, rows, back }
    }
}

pub(crate) struct Row<A> {
    pub(crate) label: String,
    pub(crate) value: Value,
    /// Shown while the row is selected.
    pub(crate) note: String,
    /// None disables the row.
    pub(crate) act: Option<A>,
}

impl<A> Row<A> {
    pub(crate) fn new(label: impl Into<String>, act: A) -> Self {
        Self { label: label.into(), value: Value::None, note: String::new(), act: Some(act) }
    }

    pub(crate) fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(crate) fn showing(self, value: Value) -> Self {
        Self { value, ..self }
    }

    pub(crate) fn only_if(self, possible: bool) -> Self {
        Self { act: self.act.filter(|_| possible), ..self }
    }
}

pub(crate) enum Value {
    None,
    Choice(String),
    Slider { share: f32, text: String },
    Cells([String; 3]),
    Card { picture: Option<TextureId>, detail: String, aside: String },
}

/// What was done to a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    Accept,
    Step(i32),
    /// A slider was dragged to this fraction of its length.
    Drag(f32),
    Cell(usize),
    ClearCell(usize),
}
