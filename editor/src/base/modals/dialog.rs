//! Modal dialogs. Each feature implements its own.

use crate::base::prelude::*;

pub(crate) trait Dialog {
    fn title(&self) -> &'static str;

    /// None until the designer has answered.
    fn show(&mut self, ui: &mut Ui) -> Option<Reply>;

    /// Where it shows why its task failed. A dialog that has this stays open until the task succeeds, so that a
    /// mistyped answer can be corrected.
    fn error_mut(&mut self) -> Option<&mut Option<String>> {
        None
    }

    /// The tasks that are waiting don't start until it is answered, since they may have questions of their own.
    fn holds_tasks(&self) -> bool {
        false
    }

    /// None if it has no use for files that are dropped on the window.
    fn drop_files(&self, _paths: &[PathBuf]) -> Option<Reply> {
        None
    }
}

pub(crate) enum Reply {
    Close,
    Perform(Action),
    Start(Vec<FileTask>),
    /// With a title and the reason.
    Fail(&'static str, String),
}

/// Gives what `contents` does, and whether Esc or a click outside asked for it to close.
pub(super) fn modal<T>(context: &Context, title: &str, contents: impl FnOnce(&mut Ui) -> T) -> (T, bool) {
    let frame = Frame::popup(&context.global_style()).inner_margin(18);
    let shown = Modal::new(egui::Id::new(("dialog", title))).frame(frame).show(context, |ui| {
        ui.set_width(500.0);
        ui.label(RichText::new(title).size(18.0).strong());
        ui.add_space(6.0);
        contents(ui)
    });
    let closes = shown.should_close();
    (shown.inner, closes)
}

/// The first is the main one, which Enter also chooses. Gives the index of the one chosen.
pub(crate) fn buttons(ui: &mut Ui, names: &[&str]) -> Option<usize> {
    ui.add_space(10.0);
    let row = |ui: &mut Ui| {
        let mut chosen = ui.input(|input| input.key_pressed(Key::Enter)).then_some(0);
        for (index, &name) in names.iter().enumerate() {
            let button = if index == 0 { theme::main_button(name) } else { Button::new(name) };
            if ui.add(button.min_size([84.0, 26.0].into())).clicked() {
                chosen = Some(index);
            }
        }
        chosen
    };
    ui.allocate_ui_with_layout([ui.available_width(), 26.0].into(), Layout::right_to_left(Align::Center), row).inner
}
