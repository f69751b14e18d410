//! Starts the bot, and shows how it fared.

use eframe::egui::{
    Button, Color32, ComboBox, Context, DragValue, Image, Label, ProgressBar, RichText, ScrollArea, Ui, Vec2,
    WidgetInfo, WidgetType,
};
use ridgeline_editor_core::playtest::{
    ChainGap, DEATH, FAILED_ROUTE, GAVE_UP, PlaytestRun, WON_ROUTE, Winner, format_seconds,
};
use ridgeline_formats::{bounds::BoundingSphere, player::save::LevelEntry};
use ridgeline_sim::Difficulty;

use crate::{
    action::Action,
    desk::Desk,
    playtests::Playtests,
    theme::{self, WARNING, icon},
};

/// Metres round a failure that the camera takes in.
const FRAMED: f32 = 8.0;
/// Runs that are listed, failures first.
const MOST_LISTED: usize = 100;

fn colour([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    controls(ui, desk);
    ui.separator();
    if desk.playtests.results.is_empty() {
        ui.weak("A bot works out how to finish the level and plays it, with only a player's controls. You can keep editing meanwhile.");
        return;
    }
    ui.columns_const(|[words, picture]| {
        ScrollArea::vertical().auto_shrink(false).show(words, |ui| {
            chain(ui, desk);
            levels(ui, &mut desk.playtests);
            ui.separator();
            summary(ui, desk);
            ui.separator();
            runs(ui, desk);
        });
        map(picture, desk);
    });
}

fn mark(is_verified: bool) -> RichText {
    match is_verified {
        true => RichText::new(icon::CHECK_CIRCLE).color(colour(WON_ROUTE)),
        false => RichText::new(icon::QUESTION).color(WARNING),
    }
}

fn chain(ui: &mut Ui, desk: &mut Desk) {
    let Some(chain) = &desk.playtests.chain else { return };
    ui.horizontal_top(|ui| {
        ui.label(mark(chain.is_complete()));
        ui.add(Label::new(RichText::new(chain.to_string()).strong()).wrap());
    });
    if desk.playtests.results.iter().any(|tested| tested.is_stale(&desk.session)) {
        ui.colored_label(WARNING, format!("{} The game has changed since", icon::WARNING));
    }
    let mut row = |ui: &mut Ui, level: &str, progress: &LevelEntry, words: String| {
        ui.horizontal_top(|ui| {
            let play = ui.button(format!("{} Play {level}", icon::PLAY));
            if play.on_hover_text("Play it yourself, with what the wins before it left").clicked() {
                desk.actions.push(Action::play_from(level, progress));
            }
            ui.add(Label::new(words).wrap());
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

fn levels(ui: &mut Ui, tests: &mut Playtests) {
    for (index, tested) in tests.results.iter().enumerate() {
        ui.horizontal_top(|ui| {
            ui.label(mark(tested.report.is_verified()));
            let words = RichText::new(tested.report.to_string()).strong();
            if ui.add(Button::selectable(index == tests.shown && tests.results.len() > 1, words).wrap()).clicked() {
                (tests.shown, tests.chosen) = (index, None);
            }
        });
    }
}

fn controls(ui: &mut Ui, desk: &mut Desk) {
    ui.horizontal_wrapped(|ui| {
        let Playtests { settings, whole_game, .. } = &mut desk.playtests;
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
        match desk.playtests.progress() {
            Some(share) => {
                if ui.button("Cancel").clicked() {
                    desk.playtests.cancel();
                }
                ui.add(ProgressBar::new(share).desired_width(220.0).show_percentage());
            }
            None => _ = Action::Playtest.add(ui, theme::main_button(Action::Playtest.label()), &mut desk.actions),
        }
    });
}

fn summary(ui: &mut Ui, desk: &Desk) {
    let tested = &desk.playtests.results[desk.playtests.shown];
    if tested.is_stale(&desk.session) {
        ui.colored_label(WARNING, format!("{} The level has been edited since", icon::WARNING));
    }
    ui.label(tested.report.describe_wins().unwrap_or_else(|| {
        "The bot found no win, which doesn't show that there is none. A win of your own can stand in for it.".into()
    }));
}

fn map(ui: &mut Ui, desk: &mut Desk) {
    let tests = &mut desk.playtests;
    ui.horizontal_wrapped(|ui| {
        ui.checkbox(&mut tests.shows_routes, "Routes in the viewport");
        Action::SavePlaytestMap.button(ui, &mut desk.actions);
    });
    ui.horizontal_wrapped(|ui| {
        let legend = [
            (icon::MINUS, WON_ROUTE, "won"),
            (icon::MINUS, FAILED_ROUTE, "failed"),
            (icon::X, DEATH, "died"),
            (icon::DIAMOND, GAVE_UP, "gave up"),
        ];
        for (mark, rgb, words) in legend {
            ui.colored_label(colour(rgb), format!("{mark} {words}"));
        }
    });
    let image =
        Image::new(&tests.results[tests.shown].texture).fit_to_exact_size(ui.available_size().max(Vec2::splat(1.0)));
    ui.vertical(|ui| ui.add(image.corner_radius(3).alt_text("Map of the routes")));
}

fn runs(ui: &mut Ui, desk: &mut Desk) {
    let tests = &desk.playtests;
    let report = &tests.results[tests.shown].report;
    let (mut clicked, mut watched) = (None, None);
    let (wins, failures): (Vec<_>, Vec<_>) = report.runs.iter().partition(|run| run.is_won());
    for run in failures.into_iter().chain(wins).take(MOST_LISTED) {
        let seed = run.progress.seed;
        ui.horizontal_top(|ui| {
            let watch = ui.button(icon::FILM_STRIP).on_hover_text("Watch this run");
            watch.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("Watch seed {seed}")));
            watched = watched.or(watch.clicked().then_some(seed));
            let (mark, words) = describe(run);
            ui.label(mark);
            let row = ui.add(Button::selectable(tests.chosen == Some(seed), words).wrap());
            if row.on_hover_text(details(run)).clicked() {
                clicked = Some((seed, run.failure.clone()));
            }
        });
    }
    if report.runs.len() > MOST_LISTED {
        ui.weak(format!("and {} more", report.runs.len() - MOST_LISTED));
    }
    let is_open = report.level.name == desk.session.document.level_name();
    if let Some(seed) = watched {
        desk.playtests.record(ui.ctx(), seed);
    }
    let Some((seed, failure)) = clicked else { return };
    desk.playtests.chosen = Some(seed).filter(|&seed| desk.playtests.chosen != Some(seed));
    if let Some(failure) = failure.filter(|_| is_open) {
        desk.session.selection =
            failure.object.filter(|&id| desk.session.document.position(id).is_some()).into_iter().collect();
        desk.navigator.focus(BoundingSphere { centre: failure.place, radius: FRAMED });
        desk.actions.push(Action::ShowViewport);
    }
}

fn describe(run: &PlaytestRun) -> (RichText, String) {
    let (seed, time) = (run.progress.seed, format_seconds(run.seconds()));
    let mark = |mark: &str, rgb| RichText::new(mark).color(colour(rgb));
    match &run.failure {
        None => (
            mark(icon::CHECK, WON_ROUTE),
            format!("Seed {seed} won in {time}, with {:.0} health", run.inventory.health),
        ),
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

/// Once a frame, whether or not the panel shows.
pub(crate) fn tend(context: &Context, desk: &mut Desk) {
    let replay = desk.playtests.poll(context, &desk.session, &mut desk.messages);
    desk.actions.extend(replay.map(|replay| Action::Watch(replay.into())));
}
