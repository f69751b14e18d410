//! What the editor has told the designer.

use eframe::egui::{RichText, Ui};

use crate::theme::{ERROR, WARNING, icon};

const KEPT: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tone {
    Note,
    Warning,
    Error,
}

#[derive(Default)]
pub(crate) struct Messages(Vec<(Tone, String)>);

impl Messages {
    pub(crate) fn say(&mut self, tone: Tone, text: impl ToString) {
        self.0.drain(..self.0.len().saturating_sub(KEPT));
        self.0.push((tone, text.to_string()));
    }

    /// Newest first.
    pub(crate) fn lines(&self) -> impl Iterator<Item = RichText> {
        self.0.iter().rev().map(|(tone, text)| match tone {
            Tone::Note => RichText::new(format!("{}  {text}", icon::CHECK)),
            Tone::Warning => RichText::new(format!("{}  {text}", icon::WARNING)).color(WARNING),
            Tone::Error => RichText::new(format!("{}  {text}", icon::X_CIRCLE)).color(ERROR),
        })
    }

    pub(crate) fn show(&self, ui: &mut Ui) {
        for line in self.lines() {
            ui.add(eframe::egui::Label::new(line).wrap().selectable(true));
        }
    }
}
