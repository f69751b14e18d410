//! What the checks have found. Clicking a problem goes there.

use std::sync::Arc;

use eframe::egui::{Align, Button, Id, Layout, RichText, ScrollArea, Ui};
use ridgeline_editor_core::checks::{Check, Fix, Problem};

use crate::{
    action::Action,
    desk::Desk,
    guiding,
    tab::Tab,
    theme::{ERROR, WARNING, icon},
};

/// From this many problems of one kind, they are listed under a heading.
const SEVERAL: usize = 3;

enum Row<'a> {
    Heading(&'a [Arc<Problem>]),
    Problem(&'a Arc<Problem>, bool),
}

fn is_folded(ui: &Ui, problems: &[Arc<Problem>]) -> bool {
    ui.data(|data| data.get_temp(folding(problems[0].check))).unwrap_or(problems.len() > 20)
}

fn folding(check: Check) -> Id {
    Id::new(("folded problems", check.name()))
}

fn mark(check: Check) -> RichText {
    if check.is_error() {
        RichText::new(icon::X_CIRCLE).color(ERROR)
    } else {
        RichText::new(icon::WARNING).color(WARNING)
    }
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    let (report, is_current) = (desk.guides.checks.report(), desk.guides.checks.is_current());
    if desk.guides.checks.has_failed() {
        ui.colored_label(
            ERROR,
            "The checks met a fault of their own and have stopped. Open the level again to restart them.",
        );
    } else if report.problems.is_empty() {
        ui.weak(if is_current {
            format!("{}  No problems in this level", icon::CHECK_CIRCLE)
        } else {
            "Checking…".into()
        });
    }
    if report.reach.is_partial {
        ui.weak("This level is too large to survey, so nothing here says what is out of the player's reach.");
    }
    let mut rows = Vec::new();
    for problems in report.problems.chunk_by(|a, b| a.check == b.check) {
        let has_heading = problems.len() >= SEVERAL;
        rows.extend(has_heading.then_some(Row::Heading(problems)));
        if !(has_heading && is_folded(ui, problems)) {
            rows.extend(problems.iter().map(|problem| Row::Problem(problem, has_heading)));
        }
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(
        ui,
        ui.spacing().interact_size.y + 1.0,
        rows.len(),
        |ui, shown| {
            for row in &rows[shown] {
                ui.horizontal(|ui| match *row {
                    Row::Heading(problems) => heading(ui, desk, problems),
                    Row::Problem(problem, is_indented) => {
                        ui.add_space(if is_indented { 22.0 } else { 0.0 });
                        line(ui, desk, problem);
                    }
                });
            }
        },
    );
}

fn heading(ui: &mut Ui, desk: &mut Desk, problems: &[Arc<Problem>]) {
    let (check, folded) = (problems[0].check, is_folded(ui, problems));
    let caret = if folded { icon::CARET_RIGHT } else { icon::CARET_DOWN };
    let title = RichText::new(format!("{} ({})", check.title(), problems.len())).strong();
    if ui.add(Button::selectable(false, (caret, mark(check), title))).clicked() {
        ui.data_mut(|data| data.insert_temp(folding(check), !folded));
    }
    if problems.iter().any(|problem| !problem.fixes.is_empty()) {
        ui.menu_button(format!("{} Fix all", icon::WRENCH), |ui| {
            let mut labels: Vec<&str> = Vec::new();
            for fix in problems.iter().flat_map(|problem| &problem.fixes) {
                labels.extend((!labels.contains(&fix.label.as_str())).then_some(fix.label.as_str()));
            }
            for label in labels {
                let fixes = || problems.iter().flat_map(|problem| &problem.fixes).filter(|fix| fix.label == label);
                if ui.button(format!("{label} ({})", fixes().count())).clicked() {
                    Fix::apply(&mut desk.session.document, fixes());
                }
            }
        });
    }
}

fn line(ui: &mut Ui, desk: &mut Desk, problem: &Arc<Problem>) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        for fix in problem.fixes.iter().rev() {
            if ui.button(format!("{} {}", icon::WRENCH, fix.label)).on_hover_text("Undo takes it back").clicked() {
                Fix::apply(&mut desk.session.document, [fix]);
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let words = (mark(problem.check), problem.message.as_str());
            let button = Button::selectable(desk.guides.was_visited(problem), words).truncate();
            if ui.add(button).on_hover_text(&problem.message).clicked() {
                guiding::go_to(desk, problem);
            }
        });
    });
}

/// The counts, for the status bar.
pub(crate) fn tally(ui: &mut Ui, desk: &mut Desk) {
    let (report, checks) = (desk.guides.checks.report(), &desk.guides.checks);
    let count = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let text = match (report.errors(), report.warnings()) {
        _ if checks.has_failed() => RichText::new(format!("{} The checks stopped", icon::X_CIRCLE)).color(ERROR),
        (0, 0) if !checks.is_current() => RichText::new(format!("{} Checking…", icon::HOURGLASS)).weak(),
        (0, 0) => RichText::new(format!("{} No problems", icon::CHECK_CIRCLE)),
        (0, warnings) => RichText::new(format!("{} {}", icon::WARNING, count(warnings, "warning"))).color(WARNING),
        (errors, 0) => RichText::new(format!("{} {}", icon::X_CIRCLE, count(errors, "error"))).color(ERROR),
        (errors, warnings) => {
            RichText::new(format!("{} {}, {}", icon::X_CIRCLE, count(errors, "error"), count(warnings, "warning")))
                .color(ERROR)
        }
    };
    Action::ShowPanel(Tab::Problems).add(ui, Button::new(text).frame(false), &mut desk.actions);
}
