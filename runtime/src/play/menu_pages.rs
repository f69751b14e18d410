//! The text and rows of each menu screen.

use eframe::egui::{Context, TextureHandle};
use ridgeline_formats::player::{
    options::InputAction,
    save_slots::{ResumePoint, SaveLabel, SaveSlot},
};
use ridgeline_sim::{Difficulty, Outcome, TICKS_PER_SECOND, format_time};

use super::{
    options_menu,
    player_profile::{SavePreviews, unix_millis},
    screen::{MenuAction, Screen},
    screen_flow::ScreenFlow,
};
use crate::{
    input::bindings,
    ui::{Page, PageLayout, Row, RowValue},
};

const UNSAVED_WARNING: &str = "All that you have done since the game was last saved will be lost.";

/// None during play, a load, a review and the credits.
pub(super) fn top_page(flow: &mut ScreenFlow, context: &Context) -> Option<Page<MenuAction>> {
    let (screen, _) = flow.screens.last()?;
    let needs_saves = matches!(screen, Screen::Title | Screen::NewGame | Screen::Load | Screen::Save);
    let profile = flow.campaign.profile.as_mut().filter(|_| needs_saves);
    let saves = profile.map(|profile| profile.previews(context).clone()).unwrap_or_default();
    let closable = |page| Page { back: Some(MenuAction::Close), ..page };
    Some(match screen {
        Screen::Loading | Screen::Credits | Screen::Review => return None,
        Screen::Title => title(flow, &saves),
        Screen::NewGame => closable(new_game(&saves)),
        Screen::Briefing => briefing(flow),
        Screen::Pause => closable(pause(flow)),
        Screen::Defeat => defeat(flow),
        Screen::Summary => summary(flow),
        Screen::Ending => ending(flow),
        Screen::Load => closable(load(&saves)),
        Screen::Save => closable(save(&saves)),
        Screen::Options => closable(options(flow)),
        Screen::Controls => closable(controls(flow)),
        Screen::Confirm { question, warning, action } => {
            let rows = vec![Row::new("No", MenuAction::Close), Row::new("Yes", (**action).clone())];
            closable(Page::new(*question, rows).with_text(warning))
        }
        Screen::Notice { heading, text } => {
            closable(Page::new(*heading, vec![Row::new("OK", MenuAction::Close)]).with_text(text))
        }
    })
}

fn link_row(label: &str, screen: Screen) -> Row<MenuAction> {
    Row::new(label, MenuAction::Open(screen))
}

fn back_row() -> Row<MenuAction> {
    Row::new("Back", MenuAction::Close)
}

fn title(flow: &ScreenFlow, saves: &SavePreviews) -> Page<MenuAction> {
    let game = &flow.campaign.project.game;
    let readable = saves.iter().filter_map(|(&slot, preview)| Some((slot, &preview.as_ref().ok()?.0)));
    let latest = readable.max_by_key(|(_, label)| label.saved_at);
    let resume = latest.map(|(slot, label)| Row::new("Continue", MenuAction::Load(slot)).with_note(describe(label)));
    let others = [
        link_row("New game", Screen::NewGame),
        link_row("Load game", Screen::Load).enabled_if(!saves.is_empty()),
        link_row("Options", Screen::Options),
        link_row("Credits", Screen::Credits),
        Row::new("Quit", MenuAction::Quit),
    ];
    let rows = resume.into_iter().chain(others).collect();
    Page { layout: PageLayout::Title, ..Page::new(&game.title, rows).with_text(&game.tagline) }
}

fn new_game(saves: &SavePreviews) -> Page<MenuAction> {
    let row = |label, difficulty, note| Row::new(label, MenuAction::NewGame(difficulty)).with_note(note);
    let rows = vec![
        row("Easy", Difficulty::Easy, "For the story and the view."),
        row("Normal", Difficulty::Normal, "The game as it was meant to be played."),
        row("Hard", Difficulty::Hard, "For those who know their way round a fight."),
        back_row(),
    ];
    let warning = "This replaces your checkpoint. Your other saves are kept.";
    let text = if saves.contains_key(&SaveSlot::Checkpoint) { warning } else { "" };
    Page::new("Difficulty", rows).with_overline("New game").with_text(text)
}

fn briefing(flow: &ScreenFlow) -> Page<MenuAction> {
    let level = &flow.campaign.session.level;
    let rows = vec![Row::new("Begin", MenuAction::Close)];
    Page::new(&level.title, rows).with_overline("Briefing").with_text(&level.briefing)
}

fn back_to_editor_row() -> Row<MenuAction> {
    Row::new("Back to the editor", MenuAction::Quit)
}

fn review_row() -> Row<MenuAction> {
    Row::new("Look back", MenuAction::Review).with_note("Go through this run on the timeline.")
}

/// A page for the end of an attempt. In the editor Escape always leads to the timeline.
fn outcome_page(flow: &ScreenFlow, heading: &str, rows: Vec<Row<MenuAction>>) -> Page<MenuAction> {
    let back = (!flow.is_shipped()).then_some(MenuAction::Review);
    Page { back, ..Page::new(heading, rows).with_overline(&flow.campaign.session.level.title) }
}

fn pause(flow: &ScreenFlow) -> Page<MenuAction> {
    let restart = MenuAction::Restart.with_confirmation("Restart the level?", "Your saved games are kept.");
    let rows = vec![
        Row::new("Resume", MenuAction::Close),
        link_row("Save game", Screen::Save),
        link_row("Load game", Screen::Load),
        link_row("Options", Screen::Options),
        Row::new("Restart level", restart),
        Row::new("Quit to title", MenuAction::ToTitle.with_confirmation("Quit to the title?", UNSAVED_WARNING)),
    ];
    Page::new("Paused", rows).with_overline(&flow.campaign.session.level.title)
}

fn defeat(flow: &ScreenFlow) -> Page<MenuAction> {
    let (heading, text) = match flow.campaign.session.state.outcome() {
        Some(Outcome::Lost(message)) => ("You failed", message.clone()),
        _ => ("You died", String::new()),
    };
    let mut rows = vec![Row::new("Try again", MenuAction::Retry)];
    if matches!(flow.campaign.retry_point.resume, ResumePoint::Moment(_)) {
        rows[0].note = format!("From {} into the level.", format_time(flow.campaign.retry_point.label.seconds));
        rows.push(Row::new("Restart level", MenuAction::Restart));
    }
    if flow.is_shipped() {
        rows.extend([link_row("Load game", Screen::Load), Row::new("Quit to title", MenuAction::ToTitle)]);
    } else {
        rows.extend([review_row(), back_to_editor_row()]);
    }
    Page { text, ..outcome_page(flow, heading, rows) }
}

fn summary(flow: &ScreenFlow) -> Page<MenuAction> {
    let totals = flow.campaign.session.state.statistics();
    let mut stats = vec![("Time", format_time(totals.ticks / TICKS_PER_SECOND))];
    stats.extend((totals.enemies > 0).then(|| ("Enemies", format!("{}/{}", totals.kills, totals.enemies))));
    let accuracy = totals.hits as f32 * 100.0 / totals.shots as f32;
    stats.extend((totals.shots > 0).then(|| ("Accuracy", format!("{accuracy:.0}%"))));
    stats.extend((totals.head_shots > 0).then(|| ("Head shots", totals.head_shots.to_string())));
    stats.push(("Damage taken", format!("{:.0}", totals.damage_taken)));
    let rows = if flow.is_shipped() {
        vec![Row::new("Continue", MenuAction::NextLevel), Row::new("Quit to title", MenuAction::ToTitle)]
    } else {
        vec![back_to_editor_row(), Row::new("Play again", MenuAction::Restart), review_row()]
    };
    Page { stats, ..outcome_page(flow, "Level complete", rows) }
}

fn ending(flow: &ScreenFlow) -> Page<MenuAction> {
    let game = &flow.campaign.project.game;
    Page::new("The end", vec![link_row("Continue", Screen::Credits)]).with_overline(&game.title).with_text(&game.ending)
}

fn wide_page(heading: &str, rows: impl IntoIterator<Item = Row<MenuAction>>) -> Page<MenuAction> {
    Page { layout: PageLayout::Wide, ..Page::new(heading, rows.into_iter().chain([back_row()]).collect()) }
}

fn load(saves: &SavePreviews) -> Page<MenuAction> {
    let mut slots: Vec<SaveSlot> = saves.keys().copied().collect();
    slots.sort_by_key(|slot| std::cmp::Reverse(saves[slot].as_ref().map_or(0, |(label, _)| label.saved_at)));
    let text = if slots.is_empty() { "There are no saved games yet." } else { "" };
    let rows = slots.into_iter().map(|slot| save_slot_row(slot, saves, MenuAction::Load(slot)));
    wide_page("Load game", rows).with_text(text)
}

fn save(saves: &SavePreviews) -> Page<MenuAction> {
    let row = |slot| {
        let replace = MenuAction::Save(slot)
            .with_confirmation("Replace this save?", "The game that is saved there will be lost.");
        save_slot_row(slot, saves, if saves.contains_key(&slot) { replace } else { MenuAction::Save(slot) })
    };
    wide_page("Save game", SaveSlot::all().filter(|slot| matches!(slot, SaveSlot::Numbered(_))).map(row))
}

fn save_slot_row(slot: SaveSlot, saves: &SavePreviews, action: MenuAction) -> Row<MenuAction> {
    let name = match slot {
        SaveSlot::Checkpoint => "Checkpoint".into(),
        SaveSlot::Quick => "Quick save".into(),
        SaveSlot::Numbered(number) => format!("Slot {number}"),
    };
    let (thumbnail, detail, aside) = match saves.get(&slot) {
        Some(Ok((label, thumbnail))) => (thumbnail.as_ref().map(TextureHandle::id), describe(label), age(label)),
        Some(Err(error)) => (None, format!("Can't be loaded: {}", error.cause), String::new()),
        None => (None, "Empty".into(), String::new()),
    };
    Row::new(name, action).with_value(RowValue::Card { thumbnail, detail, aside })
}

fn options(flow: &ScreenFlow) -> Page<MenuAction> {
    let offered = options_menu::all().into_iter().filter(|option| flow.is_shipped() || !option.needs_window);
    let rows = offered.map(|option| {
        let (value, note) = (option.value(&flow.options), option.note);
        Row::new(option.label, MenuAction::Change(option)).with_value(value).with_note(note)
    });
    let controls = link_row("Controls", Screen::Controls).with_note("Choose the keys and buttons.");
    wide_page("Options", [controls].into_iter().chain(rows))
}

fn controls(flow: &ScreenFlow) -> Page<MenuAction> {
    let row = |action| {
        let mut cells = bindings::binding(&flow.options, action)
            .map(|control| control.as_ref().map_or("–".into(), bindings::control_name));
        let mut note = "Two keys or mouse buttons, then the pad.";
        if let Some((_, column, _)) = flow.rebinding.filter(|&(waiting, ..)| waiting == action) {
            cells[column] = if column == bindings::PAD_COLUMN { "Press a button…" } else { "Press a key…" }.into();
            note = "Esc or Start cancels.";
        }
        let row = Row::new(bindings::action_name(action), MenuAction::Bind(action));
        row.with_value(RowValue::Cells(cells)).with_note(note)
    };
    let offered = bindings::actions()
        .filter(|action| flow.is_shipped() || !matches!(action, InputAction::QuickSave | InputAction::QuickLoad));
    let reset = MenuAction::ResetBindings
        .with_confirmation("Reset the controls?", "Every action goes back to its usual keys and buttons.");
    wide_page("Controls", offered.map(row).chain([Row::new("Reset all", reset)]))
}

fn describe(label: &SaveLabel) -> String {
    format!("{}  ·  {:?}  ·  {}", label.level_title, label.difficulty, format_time(label.seconds))
}

fn age(label: &SaveLabel) -> String {
    let milliseconds = unix_millis().saturating_sub(label.saved_at);
    let units = [("day", 86_400_000), ("hour", 3_600_000), ("minute", 60_000)];
    match units.into_iter().map(|(unit, length)| (unit, milliseconds / length)).find(|&(_, count)| count > 0) {
        Some((unit, count)) => format!("{count} {unit}{} ago", if count == 1 { "" } else { "s" }),
        None => "Just now".into(),
    }
}
