//! The log of notes, warnings and errors, for the status bar and the Messages panel.

use super::prelude::*;

const MAX_MESSAGES: usize = 500;

#[derive(Clone, Copy, PartialEq)]
enum Severity {
    Info,
    /// True only until the next edit.
    Saved,
    Warning,
    Error,
}

#[derive(Default)]
pub(crate) struct Messages(Vec<(Severity, String)>);

impl Messages {
    pub(crate) fn info(&mut self, text: impl ToString) {
        self.push(Severity::Info, text);
    }

    pub(crate) fn saved(&mut self, text: impl ToString) {
        self.push(Severity::Saved, text);
    }

    pub(crate) fn warn(&mut self, text: impl ToString) {
        self.push(Severity::Warning, text);
    }

    pub(crate) fn error(&mut self, text: impl ToString) {
        self.push(Severity::Error, text);
    }

    fn push(&mut self, severity: Severity, text: impl ToString) {
        self.0.drain(..self.0.len().saturating_sub(MAX_MESSAGES));
        self.0.push((severity, text.to_string()));
    }

    /// Newest first.
    pub(crate) fn lines(&self) -> impl Iterator<Item = RichText> {
        self.0.iter().rev().map(|(severity, text)| match severity {
            Severity::Info | Severity::Saved => RichText::new(format!("{}  {text}", icon::CHECK)),
            Severity::Warning => RichText::new(format!("{}  {text}", icon::WARNING)).color(theme::WARNING),
            Severity::Error => RichText::new(format!("{}  {text}", icon::X_CIRCLE)).color(theme::ERROR),
        })
    }

    /// For the status bar.
    pub(crate) fn status(&self, document: &Document) -> Option<RichText> {
        match self.0.last() {
            _ if document.is_saving() => Some(format!("{}  Saving…", icon::FLOPPY_DISK).into()),
            Some((Severity::Saved, _)) if document.has_unsaved_changes() => None,
            _ => self.lines().next(),
        }
    }

    pub(crate) fn show(&self, ui: &mut Ui) {
        for line in self.lines() {
            ui.add(Label::new(line).wrap().selectable(true));
        }
    }
}

/// Such as "1 error" or "3 errors".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
