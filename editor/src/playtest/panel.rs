//! Starts the bot, and shows how it fared.

use ridgeline_editor_core::playtest::{
    ChainGap, DEATH, FAILED_ROUTE, GAVE_UP, PlaytestRun, WON_ROUTE, Winner, format_seconds,
};
use ridgeline_formats::player::save::LevelEntry;
use ridgeline_sim::Difficulty;

use super::{PlaytestState, difficulty_chart};
use crate::base::prelude::*;

/// Metres round a failure that the camera takes in.
const FRAMED_RADIUS: f32 = 8.0;
/// Runs that are listed, failures first.
const MAX_LISTED: usize = 100;

fn colour([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(crate) fn show(ui: &mut Ui, editor: &mut EditorContext, state: &mut PlaytestState) {
    controls(ui, editor, state);
    ui.separator();
    if let Some(chart) = state.chart.as_ref().filter(|_| state.shows_chart) {
        return difficulty_chart::show(ui, editor, chart);
    }
    if state.results.is_empty() {
        ui.weak("A bot works out how to finish the level and plays it, with only a player's controls. You can keep editing meanwhile.");
        return;
    }
    ui.columns_const(|[text, image]| {
        ScrollArea::vertical().auto_shrink(false).show(text, |ui| {
            chain(ui, &editor.session, &mut editor.actions, state);
            levels(ui, state);
            ui.separator();
            summary(ui, &editor.session, state);
            ui.separator();
            runs(ui, editor, state);
        });
        map(image, &mut editor.actions, state);
    });
}

fn mark(is_verified: bool) -> RichText {
    match is_verified {
        true => RichText::new(icon::CHECK_CIRCLE).color(colour(WON_ROUTE)),
        false => RichText::new(icon::QUESTION).color(theme::WARNING),
    }
}

fn chain(ui: &mut Ui, session: &Session, actions: &mut ActionQueue, state: &PlaytestState) {
    let Some(chain) = &state.chain else { return };
    ui.horizontal_top(|ui| {
        ui.label(mark(chain.is_complete()));
        ui.add(Label::new(RichText::new(chain.to_string()).strong()).wrap());
    });
    if state.results.iter().any(|tested| tested.is_stale(session)) {
        ui.colored_label(theme::WARNING, format!("{} The game has changed since", icon::WARNING));
    }
    let mut row = |ui: &mut Ui, level: &str, progress: &LevelEntry, text: String| {
        ui.horizontal_top(|ui| {
            let play = ui.button(format!("{} Play {level}", icon::PLAY));
            if play.on_hover_text("Play it yourself, with what the wins before it left").clicked() {
                actions.push(PlayAction::play_from(level, progress));
            }
            ui.add(Label::new(text).wrap());
        });
    };
    // The wins before a gap can be played too, since the designer may leave one with more than the bot did.
    if let Some(ChainGap::NotWon { level, progress, .. }) = &chain.gap {
        for win in &chain.wins {
            let who = if win.winner == Winner::Bot { "The bot" } else { "You" };
            row(ui, &win.level, &win.run.progress, format!("{who} won it, and went on to {}", win.leads_to));
        }
        row(ui, level, progress, "Win it yourself, then playtest or export again".into());
    }
    ui.separator();
}

fn levels(ui: &mut Ui, state: &mut PlaytestState) {
    for (index, tested) in state.results.iter().enumerate() {
        ui.horizontal_top(|ui| {
            ui.label(mark(tested.report.is_verified()));
            let text = RichText::new(tested.report.to_string()).strong();
            if ui.add(Button::selectable(index == state.shown && state.results.len() > 1, text).wrap()).clicked() {
                (state.shown, state.chosen) = (index, None);
            }
        });
    }
}

fn controls(ui: &mut Ui, editor: &mut EditorContext, state: &mut PlaytestState) {
    ui.horizontal_wrapped(|ui| {
        let PlaytestState { settings, whole_game, .. } = &mut *state;
        ui.selectable_value(whole_game, false, "This level").on_hover_text("With the loadout of a new game");
        ui.selectable_value(whole_game, true, "Whole game")
            .on_hover_text("From New game to the ending, carrying the inventory from level to level");
        ui.separator();
        let label = ui.label("Runs");
        ui.add(DragValue::new(&mut settings.seeds).range(1..=1000).speed(0.2)).labelled_by(label.id);
        ComboBox::from_id_salt("difficulty").selected_text(format!("{:?}", settings.difficulty)).show_ui(ui, |ui| {
            for difficulty in [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard] {
                ui.selectable_value(&mut settings.difficulty, difficulty, format!("{difficulty:?}"));
            }
        });
        ui.separator();
        match state.progress() {
            Some(fraction) => {
                if ui.button("Cancel").clicked() {
                    state.cancel();
                }
                ui.add(ProgressBar::new(fraction).desired_width(220.0).show_percentage());
            }
            None => {
                let start = theme::main_button(Command::of(PlaytestAction::Start).label());
                editor.actions.add(ui, PlaytestAction::Start, start);
                let chart = ui.button(format!("{} Chart difficulty", icon::CHART_LINE));
                if chart.on_hover_text("Play this level as a novice, an ordinary player and an expert").clicked() {
                    state.start_chart(&editor.window, &editor.session);
                }
            }
        }
        if state.chart.is_some() && !state.results.is_empty() {
            ui.separator();
            ui.selectable_value(&mut state.shows_chart, false, "Routes");
            ui.selectable_value(&mut state.shows_chart, true, "Difficulty");
        }
    });
}

fn summary(ui: &mut Ui, session: &Session, state: &PlaytestState) {
    let tested = &state.results[state.shown];
    if tested.is_stale(session) {
        ui.colored_label(theme::WARNING, format!("{} The level has been edited since", icon::WARNING));
    }
    ui.label(tested.report.describe_wins().unwrap_or_else(|| {
        "The bot found no win, which doesn't show that there is none. A win of your own can stand in for it.".into()
    }));
}

fn map(ui: &mut Ui, actions: &mut ActionQueue, state: &mut PlaytestState) {
    ui.horizontal_wrapped(|ui| {
        state.hides_routes ^= ui.checkbox(&mut !state.hides_routes, "Routes in the viewport").changed();
        actions.button(ui, PlaytestAction::SaveMap);
    });
    ui.horizontal_wrapped(|ui| {
        let legend = [
            (icon::MINUS, WON_ROUTE, "won"),
            (icon::MINUS, FAILED_ROUTE, "failed"),
            (icon::X, DEATH, "died"),
            (icon::DIAMOND, GAVE_UP, "gave up"),
        ];
        for (mark, rgb, text) in legend {
            ui.colored_label(colour(rgb), format!("{mark} {text}"));
        }
    });
    let image = egui::Image::new(&state.results[state.shown].texture)
        .fit_to_exact_size(ui.available_size().max(Vec2::splat(1.0)));
    ui.vertical(|ui| ui.add(image.corner_radius(3).alt_text("Map of the routes")));
}

fn runs(ui: &mut Ui, editor: &mut EditorContext, state: &mut PlaytestState) {
    let report = &state.results[state.shown].report;
    let (mut clicked, mut watched) = (None, None);
    let (wins, failures): (Vec<_>, Vec<_>) = report.runs.iter().partition(|run| run.is_won());
    for run in failures.into_iter().chain(wins).take(MAX_LISTED) {
        let seed = run.progress.seed;
        ui.horizontal_top(|ui| {
            let watch = ui.button(icon::FILM_STRIP).on_hover_text("Watch this run");
            watch.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Watch seed {seed}")));
            watched = watched.or(watch.clicked().then_some(seed));
            let (mark, text) = describe(run);
            ui.label(mark);
            let row = ui.add(Button::selectable(state.chosen == Some(seed), text).wrap());
            if row.on_hover_text(details(run)).clicked() {
                clicked = Some((seed, run.failure.clone()));
            }
        });
    }
    if report.runs.len() > MAX_LISTED {
        ui.weak(format!("and {} more", report.runs.len() - MAX_LISTED));
    }
    let is_open = report.level.name == editor.session.document.level_name();
    if let Some(seed) = watched {
        state.record(ui.ctx(), seed);
    }
    let Some((seed, failure)) = clicked else { return };
    state.chosen = Some(seed).filter(|&seed| state.chosen != Some(seed));
    if let Some(failure) = failure.filter(|_| is_open) {
        editor.session.selection =
            failure.object.filter(|&id| editor.session.document.position(id).is_some()).into_iter().collect();
        editor.view.focus(BoundingSphere { centre: failure.place, radius: FRAMED_RADIUS });
        editor.actions.push(Action::ShowPanel(Tab::Viewport));
    }
}

fn describe(run: &PlaytestRun) -> (RichText, String) {
    let (seed, time, health) = (run.progress.seed, format_seconds(run.seconds()), run.inventory.health);
    let mark = |mark: &str, rgb| RichText::new(mark).color(colour(rgb));
    match &run.failure {
        None => (mark(icon::CHECK, WON_ROUTE), format!("Seed {seed} won in {time}, with {health:.0} health")),
        Some(failure) => {
            let mark = if failure.died { mark(icon::X, DEATH) } else { mark(icon::DIAMOND, GAVE_UP) };
            (mark, format!("Seed {seed}, after {time}: {}", failure.reason))
        }
    }
}

fn details(run: &PlaytestRun) -> String {
    let (counts, had) = (run.statistics, &run.inventory);
    let shots: String = had.ammunition.iter().map(|(kind, shots)| format!(", {shots} {kind}")).collect();
    format!(
        "Killed {} of {}, and hit with {} of {} shots\nTook {:.0} damage\nLeft with {:.0} armour{shots}",
        counts.kills, counts.enemies, counts.hits, counts.shots, counts.damage_taken, had.armour
    )
}
