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

/// None during play, a review and the credits.
pub(super) fn top_page(flow: &mut ScreenFlow, context: &Context) -> Option<Page<MenuAction>> {
    let (screen, _) = flow.screens.last()?;
    let needs_saves = matches!(screen, Screen::Title | Screen::NewGame | Screen::Load | Screen::Save);
    let profile = flow.campaign.profile.as_mut().filter(|_| needs_saves);
    let saves = profile.map(|profile| profile.previews(context).clone()).unwrap_or_default();
    let closable = |page| Page { back: Some(MenuAction::Close), ..page };
    Some(match screen {
        Screen::Credits | Screen::Review => return None,
        Screen::Title => title(flow, &saves),
        Screen::NewGame => closable(new_game(&saves)),
        Screen::Loading => Page::new("Loading", Vec::new()),
        Screen::Briefing => briefing(flow),
        Screen::Pause => pause(flow),
        Screen::Defeat => defeat(flow),
        Screen::Summary => summary(flow),
        Screen::Ending => ending(flow),
        Screen::Load => closable(load(&saves)),
        Screen::Save => closable(save(&saves)),
        Screen::Options => closable(options(flow)),
        Screen::Controls => closable(controls(flow)),
        Screen::Confirm { question, warning, action } => {
            let rows = vec![Row::new("No", MenuAction::Close), Row::new("Yes", (**action).clone())];
            closable(Page { text: (*warning).into(), ..Page::new(*question, rows) })
        }
        Screen::Notice { heading, text } => {
            closable(Page { text: text.clone(), ..Page::new(*heading, vec![Row::new("OK", MenuAction::Close)]) })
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
    Page {
        layout: PageLayout::Title,
        text: game.tagline.clone(),
        ..Page::new(&game.title, resume.into_iter().chain(others).collect())
    }
}

fn new_game(saves: &SavePreviews) -> Page<MenuAction> {
    let rows = vec![
        Row::new("Easy", MenuAction::NewGame(Difficulty::Easy)).with_note("For the story and the view."),
        Row::new("Normal", MenuAction::NewGame(Difficulty::Normal)).with_note("The game as it was meant to be played."),
        Row::new("Hard", MenuAction::NewGame(Difficulty::Hard))
            .with_note("For those who know their way round a fight."),
        back_row(),
    ];
    let text = if saves.contains_key(&SaveSlot::Checkpoint) {
        "This replaces your checkpoint. Your other saves are kept."
    } else {
        ""
    };
    Page { overline: "New game".into(), text: text.into(), ..Page::new("Difficulty", rows) }
}

fn briefing(flow: &ScreenFlow) -> Page<MenuAction> {
    let level = &flow.campaign.session.level;
    Page {
        overline: "Briefing".into(),
        text: level.briefing.clone(),
        ..Page::new(&level.title, vec![Row::new("Begin", MenuAction::Close)])
    }
}

fn back_to_editor_row() -> Row<MenuAction> {
    Row::new("Back to the editor", MenuAction::Quit)
}

fn review_row() -> Row<MenuAction> {
    Row::new("Look back", MenuAction::Review).with_note("Go through this run on the timeline.")
}

/// In the editor Escape always leads to the timeline.
fn escape_action(flow: &ScreenFlow) -> Option<MenuAction> {
    (!flow.is_shipped()).then_some(MenuAction::Review)
}

fn pause(flow: &ScreenFlow) -> Page<MenuAction> {
    let rows = vec![
        Row::new("Resume", MenuAction::Close),
        link_row("Save game", Screen::Save),
        link_row("Load game", Screen::Load),
        link_row("Options", Screen::Options),
        Row::new(
            "Restart level",
            MenuAction::Restart.with_confirmation("Restart the level?", "Your saved games are kept."),
        ),
        Row::new("Quit to title", MenuAction::ToTitle.with_confirmation("Quit to the title?", UNSAVED_WARNING)),
    ];
    let back = Some(MenuAction::Close);
    Page { overline: flow.campaign.session.level.title.clone(), back, ..Page::new("Paused", rows) }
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
    Page {
        overline: flow.campaign.session.level.title.clone(),
        text,
        back: escape_action(flow),
        ..Page::new(heading, rows)
    }
}

fn summary(flow: &ScreenFlow) -> Page<MenuAction> {
    let session = &flow.campaign.session;
    let totals = session.state.statistics();
    let mut stats = vec![("Time", format_time(totals.ticks / TICKS_PER_SECOND))];
    stats.extend((totals.enemies > 0).then(|| ("Enemies", format!("{}/{}", totals.kills, totals.enemies))));
    stats.extend(
        (totals.shots > 0).then(|| ("Accuracy", format!("{:.0}%", totals.hits as f32 * 100.0 / totals.shots as f32))),
    );
    stats.extend((totals.head_shots > 0).then(|| ("Head shots", totals.head_shots.to_string())));
    stats.push(("Damage taken", format!("{:.0}", totals.damage_taken)));
    let rows = if flow.is_shipped() {
        vec![Row::new("Continue", MenuAction::NextLevel), Row::new("Quit to title", MenuAction::ToTitle)]
    } else {
        vec![back_to_editor_row(), Row::new("Play again", MenuAction::Restart), review_row()]
    };
    Page {
        overline: session.level.title.clone(),
        stats,
        back: escape_action(flow),
        ..Page::new("Level complete", rows)
    }
}

fn ending(flow: &ScreenFlow) -> Page<MenuAction> {
    let game = &flow.campaign.project.game;
    Page {
        overline: game.title.clone(),
        text: game.ending.clone(),
        ..Page::new("The end", vec![link_row("Continue", Screen::Credits)])
    }
}

fn wide_page(heading: &str, rows: impl IntoIterator<Item = Row<MenuAction>>) -> Page<MenuAction> {
    Page { layout: PageLayout::Wide, ..Page::new(heading, rows.into_iter().chain([back_row()]).collect()) }
}

fn load(saves: &SavePreviews) -> Page<MenuAction> {
    let mut slots: Vec<SaveSlot> = saves.keys().copied().collect();
    slots.sort_by_key(|slot| std::cmp::Reverse(saves[slot].as_ref().map_or(0, |(label, _)| label.saved_at)));
    let text = if slots.is_empty() { "There are no saved games yet." } else { "" };
    Page {
        text: text.into(),
        ..wide_page("Load game", slots.into_iter().map(|slot| save_slot_row(slot, saves, MenuAction::Load(slot))))
    }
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
        Some(Ok((label, thumbnail))) => (
            thumbnail.as_ref().map(TextureHandle::id),
            describe(label),
            time_ago(unix_millis().saturating_sub(label.saved_at)),
        ),
        Some(Err(error)) => (None, format!("Can't be loaded: {}", error.cause), String::new()),
        None => (None, "Empty".into(), String::new()),
    };
    Row::new(name, action).with_value(RowValue::Card { thumbnail, detail, aside })
}

fn options(flow: &ScreenFlow) -> Page<MenuAction> {
    let offered = options_menu::all().into_iter().filter(|option| flow.is_shipped() || !option.needs_window);
    let rows = offered.map(|option| {
        Row::new(option.label, MenuAction::Change(option.clone()))
            .with_value(option.value(&flow.options))
            .with_note(option.note)
    });
    wide_page(
        "Options",
        [link_row("Controls", Screen::Controls).with_note("Choose the keys and buttons.")].into_iter().chain(rows),
    )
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
        Row::new(bindings::action_name(action), MenuAction::Bind(action))
            .with_value(RowValue::Cells(cells))
            .with_note(note)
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

fn time_ago(milliseconds: u64) -> String {
    let units = [("day", 86_400_000), ("hour", 3_600_000), ("minute", 60_000)];
    match units.into_iter().map(|(unit, length)| (unit, milliseconds / length)).find(|&(_, count)| count > 0) {
        Some((unit, count)) => format!("{count} {unit}{} ago", if count == 1 { "" } else { "s" }),
        None => "Just now".into(),
    }
}
