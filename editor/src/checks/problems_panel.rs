//! What the checks have found. Clicking a problem goes there.

use eframe::egui::AtomExt;
use ridgeline_editor_core::checks::{Check, Fix, LiveChecks, Problem};

use super::CheckState;
use crate::base::prelude::*;

/// From this many problems of one kind, they are listed under a heading.
const MIN_FOR_HEADING: usize = 3;

enum Row<'a> {
    Heading(&'a [Arc<Problem>]),
    Problem(&'a Arc<Problem>, bool),
    /// It comes last, so that the rows above it stay under the pointer.
    Checking,
}

fn is_folded(ui: &Ui, problems: &[Arc<Problem>]) -> bool {
    ui.data(|data| data.get_temp(fold_id(problems[0].check))).unwrap_or(problems.len() > 20)
}

fn fold_id(check: Check) -> egui::Id {
    egui::Id::new(("folded problems", check.name()))
}

fn severity_icon(check: Check) -> RichText {
    if check.is_error() {
        RichText::new(icon::X_CIRCLE).color(theme::ERROR)
    } else {
        RichText::new(icon::WARNING).color(theme::WARNING)
    }
}

pub(crate) fn show(ui: &mut Ui, editor: &mut EditorContext, state: &mut CheckState) {
    // In this order, so that a report is never older than the answer that it is current.
    let (is_current, report) = (editor.checks.is_current(), editor.checks.report());
    if editor.checks.has_failed() {
        let text = "The checks hit an internal error and have stopped. Open the level again to restart them.";
        ui.colored_label(theme::ERROR, text);
    } else if report.problems.is_empty() && is_current {
        ui.weak(format!("{}  No problems in this level", icon::CHECK_CIRCLE));
    }
    let mut rows = Vec::new();
    for problems in report.problems.chunk_by(|a, b| a.check == b.check) {
        let has_heading = problems.len() >= MIN_FOR_HEADING;
        rows.extend(has_heading.then_some(Row::Heading(problems)));
        if !(has_heading && is_folded(ui, problems)) {
            rows.extend(problems.iter().map(|problem| Row::Problem(problem, has_heading)));
        }
    }
    rows.extend((!is_current && !editor.checks.has_failed()).then_some(Row::Checking));
    ui.spacing_mut().item_spacing.y = 2.0;
    let row_height = ui.spacing().interact_size.y + 1.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, row_height, rows.len(), |ui, shown| {
        for row in &rows[shown] {
            ui.horizontal(|ui| match *row {
                Row::Heading(problems) => heading(ui, &mut editor.session.document, problems),
                Row::Problem(problem, is_indented) => {
                    ui.add_space(if is_indented { 22.0 } else { 0.0 });
                    line(ui, editor, state, problem);
                }
                Row::Checking => {
                    let text = "Not checked yet: the level as it is now, since the checks are still running";
                    ui.colored_label(theme::WARNING, format!("{}  {text}", icon::HOURGLASS));
                }
            });
        }
    });
}

fn heading(ui: &mut Ui, document: &mut Document, problems: &[Arc<Problem>]) {
    let (check, folded) = (problems[0].check, is_folded(ui, problems));
    let caret = if folded { icon::CARET_RIGHT } else { icon::CARET_DOWN };
    let title = RichText::new(format!("{} ({})", check.title(), problems.len())).strong();
    if ui.add(Button::selectable(false, (caret, severity_icon(check), title))).clicked() {
        ui.data_mut(|data| data.insert_temp(fold_id(check), !folded));
    }
    let first_fixes = || problems.iter().filter_map(|problem| problem.fixes.first());
    let (first_labels, all) = (labels(first_fixes()), || problems.iter().flat_map(|problem| &problem.fixes));
    if first_labels.is_empty() {
        return;
    }
    if ui.button(format!("{} Fix all", icon::WRENCH)).on_hover_text(first_labels.join("\n")).clicked() {
        Fix::apply(document, first_fixes());
    }
    let labels = labels(all());
    if labels.len() > 1 {
        ui.menu_button(format!("{} Choose a fix for all", icon::CARET_DOWN), |ui| {
            for label in labels {
                let fixes = || all().filter(|fix| fix.label == label);
                if ui.button(format!("{label} ({})", fixes().count())).clicked() {
                    Fix::apply(document, fixes());
                }
            }
        });
    }
}

/// Each once, in the order that they come.
fn labels<'a>(fixes: impl Iterator<Item = &'a Fix>) -> Vec<&'a str> {
    let mut labels = Vec::new();
    for fix in fixes {
        if !labels.contains(&fix.label.as_str()) {
            labels.push(&fix.label);
        }
    }
    labels
}

fn line(ui: &mut Ui, editor: &mut EditorContext, state: &mut CheckState, problem: &Arc<Problem>) {
    at_right(ui, |ui| {
        for fix in problem.fixes.iter().rev() {
            if ui.button(format!("{} {}", icon::WRENCH, fix.label)).on_hover_text("Undo takes it back").clicked() {
                Fix::apply(&mut editor.session.document, [fix]);
            }
        }
        if let Some(&barrier) = problem.items.first().filter(|_| problem.check == Check::Shortcut) {
            let watch = ui.add_enabled(state.recording.is_none(), Button::new(format!("{} Watch", icon::FILM_STRIP)));
            if watch
                .on_hover_text("The bot wins by this shortcut")
                .on_disabled_hover_text("The bot is playing…")
                .clicked()
            {
                state.record_shortcut(editor, barrier);
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            // Otherwise it is the icon, as the first text, that egui would shorten.
            let text = (severity_icon(problem.check), problem.message.as_str().atom_shrink(true));
            let is_chosen = state.was_visited(problem);
            let button = Button::selectable(is_chosen, text);
            let button = if is_chosen { button.wrap() } else { button.truncate() };
            if ui.add(button).on_hover_text(&problem.message).clicked() {
                state.go_to(editor, problem);
            }
        });
    });
}

/// The counts, for the status bar.
pub(crate) fn status_button(ui: &mut Ui, actions: &mut ActionQueue, checks: &LiveChecks) {
    let (is_current, report) = (checks.is_current(), checks.report());
    let (errors, warnings) = (report.errors(), report.warnings());
    let parts = [
        (errors > 0).then(|| counted(errors, "error")),
        (warnings > 0).then(|| counted(warnings, "warning")),
        (!is_current).then(|| "still checking…".into()),
        (is_current && !report.is_complete()).then(|| "not all checked".into()),
    ];
    let text = parts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    let text = match (errors, warnings) {
        _ if checks.has_failed() => RichText::new(format!("{} The checks stopped", icon::X_CIRCLE)).color(theme::ERROR),
        (0, 0) if !is_current => RichText::new(format!("{} Not checked yet…", icon::HOURGLASS)).weak(),
        (0, 0) => RichText::new(format!("{} No problems", icon::CHECK_CIRCLE)),
        (0, _) => RichText::new(format!("{} {text}", icon::WARNING)).color(theme::WARNING),
        _ => RichText::new(format!("{} {text}", icon::X_CIRCLE)).color(theme::ERROR),
    };
    actions.add(ui, Action::ShowPanel(Tab::Problems), Button::new(text).frame(false));
}
