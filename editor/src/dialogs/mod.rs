//! The questions that the editor asks, one at a time.

pub(crate) mod export;
mod path_prompt;
mod safety;
pub(crate) mod terrain;

pub(crate) use path_prompt::{PathPrompt, Purpose};
pub(crate) use safety::{Choice, Question};

use std::path::PathBuf;

use eframe::egui::{Align, Context, Frame, Id, Key, Label, Layout, Modal, ProgressBar, RichText, Ui};
use ridgeline_editor_core::export::ExportReport;

use crate::{action::Action, theme};
use terrain::{TerrainForm, TerrainWork};

pub(crate) enum Dialog {
    Path(PathPrompt),
    Terrain(Box<dyn TerrainForm>),
    /// Before an action that would lose the changes.
    Unsaved(Action),
    Exported(Box<ExportReport>),
    Safety(Question),
    Failure {
        title: &'static str,
        reasons: Vec<String>,
    },
}

pub(crate) enum Answer {
    Dismiss,
    Paths(Purpose, Vec<PathBuf>),
    ReplaceTerrain(TerrainWork),
    Proceed { saves: bool, action: Action },
    Perform(Action),
    Run(PathBuf),
    Safety(Choice),
}

/// Gives what `contents` does, and whether Esc or a click outside asked for it to close.
fn modal<T>(context: &Context, title: &str, contents: impl FnOnce(&mut Ui) -> T) -> (T, bool) {
    let frame = Frame::popup(&context.global_style()).inner_margin(18);
    let shown = Modal::new(Id::new(("dialog", title))).frame(frame).show(context, |ui| {
        ui.set_width(500.0);
        ui.label(RichText::new(title).size(18.0).strong());
        ui.add_space(6.0);
        contents(ui)
    });
    let closes = shown.should_close();
    (shown.inner, closes)
}

/// The first is the main one, which Enter also chooses. Gives the place of the one chosen.
fn buttons(ui: &mut Ui, names: &[&str]) -> Option<usize> {
    ui.add_space(10.0);
    let row = |ui: &mut Ui| {
        let mut chosen = ui.input(|input| input.key_pressed(Key::Enter)).then_some(0);
        for (index, &name) in names.iter().enumerate() {
            let button = if index == 0 { theme::main_button(name) } else { eframe::egui::Button::new(name) };
            if ui.add(button.min_size([84.0, 26.0].into())).clicked() {
                chosen = Some(index);
            }
        }
        chosen
    };
    ui.allocate_ui_with_layout([ui.available_width(), 26.0].into(), Layout::right_to_left(Align::Center), row).inner
}

/// True if the designer cancels the work.
pub(crate) fn show_progress(context: &Context, title: &str, share: f32, can_cancel: bool) -> bool {
    let bar = |ui: &mut Ui| {
        ui.add(ProgressBar::new(share).animate(true));
        ui.add_space(6.0);
        let is_clicked = ui.add_enabled(can_cancel, eframe::egui::Button::new("Cancel")).clicked();
        is_clicked || can_cancel && ui.input(|input| input.key_pressed(Key::Escape))
    };
    modal(context, title, bar).0
}

impl Dialog {
    pub(crate) fn failure(title: &'static str, reason: impl ToString) -> Self {
        Self::Failure { title, reasons: vec![reason.to_string()] }
    }

    pub(crate) fn show(&mut self, context: &Context) -> Option<Answer> {
        let (answer, closes) = match self {
            Self::Path(prompt) => modal(context, prompt.purpose.wording().0, |ui| {
                let picked = prompt.show(ui);
                match buttons(ui, &[prompt.purpose.wording().2, "Cancel"]) {
                    Some(0) => prompt.typed().map(|path| Answer::Paths(prompt.purpose, vec![path])),
                    Some(_) => Some(Answer::Dismiss),
                    None => picked.map(|paths| Answer::Paths(prompt.purpose, paths)),
                }
            }),
            Self::Terrain(form) => modal(context, form.wording().0, |ui| {
                let was_typing = ui.ctx().text_edit_focused() && ui.input(|input| input.key_pressed(Key::Enter));
                form.show(ui);
                match buttons(ui, &[form.wording().1, "Cancel"])? {
                    0 => form.work().filter(|_| !was_typing).map(Answer::ReplaceTerrain),
                    _ => Some(Answer::Dismiss),
                }
            }),
            Self::Unsaved(action) => modal(context, "Save your changes?", |ui| {
                ui.label("This level has changes that are not saved yet.");
                Some(match buttons(ui, &["Save", "Discard", "Cancel"])? {
                    2 => Answer::Dismiss,
                    chosen => Answer::Proceed { saves: chosen == 0, action: action.clone() },
                })
            }),
            Self::Exported(exported) => modal(context, export::title(exported), |ui| {
                if let Some(action) = export::show_result(ui, exported) {
                    return Some(Answer::Perform(action));
                }
                let can_run = exported.was_run && exported.archive.is_none();
                let runs = buttons(ui, if can_run { &["Close", "Run it"] } else { &["Close"] })? == 1;
                Some(if runs { Answer::Run(exported.executable.clone()) } else { Answer::Dismiss })
            }),
            Self::Safety(question) => modal(context, question.title(), |ui| question.show(ui).map(Answer::Safety)),
            Self::Failure { title, reasons } => modal(context, title, |ui| {
                for reason in reasons.iter().take(8) {
                    ui.add(Label::new(RichText::new(reason).color(theme::ERROR)).selectable(true));
                }
                buttons(ui, &["Close"]).map(|_| Answer::Dismiss)
            }),
        };
        answer.or(closes.then_some(Answer::Dismiss))
    }
}
