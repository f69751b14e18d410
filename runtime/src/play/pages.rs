//! The text and rows of each menu screen.

use eframe::egui::{Context, TextureHandle};
use ridgeline_formats::{
    options::Action,
    slots::{Label, Resume, Slot},
};
use ridgeline_sim::{Difficulty, Outcome, TICKS_PER_SECOND, clock};

use super::{
    flow::Flow,
    profile::{Previews, now},
    screen::{Act, Screen},
    settings,
};
use crate::{
    input::bindings,
    ui::{Layout, Page, Row, Value},
};

const UNSAVED: &str = "All that you have done since the game was last saved will be lost.";

/// None during play, a review and the credits.
pub(super) fn top_page(flow: &mut Flow, context: &Context) -> Option<Page<Act>> {
    let (screen, _) = flow.screens.last()?;
    let needs_saves = matches!(screen, Screen::Title | Screen::NewGame | Screen::Load | Screen::Save);
    let profile = flow.campaign.profile.as_mut().filter(|_| needs_saves);
    let saves = profile.map(|profile| profile.previews(context).clone()).unwrap_or_default();
    let closable = |page| Page { back: Some(Act::Close), ..page };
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
        Screen::Confirm { question, warning, act } => {
            let rows = vec![Row::new("No", Act::Close), Row::new("Yes", (**act).clone())];
            closable(Page { text: (*warning).into(), ..Page::new(*question, rows) })
        }
        Screen::Notice { heading, text } => {
            closable(Page { text: text.clone(), ..Page::new(*heading, vec![Row::new("OK", Act::Close)]) })
        }
    })
}

fn opens(label: &str, screen: Screen) -> Row<Act> {
    Row::new(label, Act::Open(screen))
}

fn back() -> Row<Act> {
    Row::new("Back", Act::Close)
}

fn title(flow: &Flow, saves: &Previews) -> Page<Act> {
    let game = &flow.campaign.project.game;
    let readable = saves.iter().filter_map(|(&slot, preview)| Some((slot, &preview.as_ref().ok()?.0)));
    let latest = readable.max_by_key(|(_, label)| label.saved_at);
    let resume = latest.map(|(slot, label)| Row::new("Continue", Act::Load(slot)).noting(describe(label)));
    let others = [
        opens("New game", Screen::NewGame),
        opens("Load game", Screen::Load).only_if(!saves.is_empty()),
        opens("Options", Screen::Options),
        opens("Credits", Screen::Credits),
        Row::new("Quit", Act::Leave),
    ];
    Page {
        layout: Layout::Title,
        text: game.tagline.clone(),
        ..Page::new(&game.title, resume.into_iter().chain(others).collect())
    }
}

fn new_game(saves: &Previews) -> Page<Act> {
    let rows = vec![
        Row::new("Easy", Act::Begin(Difficulty::Easy)).noting("For the story and the view."),
        Row::new("Normal", Act::Begin(Difficulty::Normal)).noting("The game as it was meant to be played."),
        Row::new("Hard", Act::Begin(Difficulty::Hard)).noting("For those who know their way round a fight."),
        back(),
    ];
    let text = if saves.contains_key(&Slot::Checkpoint) {
        "This replaces your checkpoint. Your other saves are kept."
    } else {
        ""
    };
    Page { kicker: "New game".into(), text: text.into(), ..Page::new("Difficulty", rows) }
}

fn briefing(flow: &Flow) -> Page<Act> {
    let venue = &flow.campaign.session.venue;
    Page {
        kicker: "Briefing".into(),
        text: venue.briefing.clone(),
        ..Page::new(&venue.title, vec![Row::new("Begin", Act::Close)])
    }
}

fn stop_testing() -> Row<Act> {
    Row::new("Back to the editor", Act::Leave)
}

fn look_back() -> Row<Act> {
    Row::new("Look back", Act::Review).noting("Go through this run on the timeline.")
}

/// In the editor Escape always leads to the timeline.
fn escape(flow: &Flow) -> Option<Act> {
    (!flow.is_shipped()).then_some(Act::Review)
}

fn pause(flow: &Flow) -> Page<Act> {
    let rows = vec![
        Row::new("Resume", Act::Close),
        opens("Save game", Screen::Save),
        opens("Load game", Screen::Load),
        opens("Options", Screen::Options),
        Row::new("Restart level", Act::Restart.confirmed("Restart the level?", "Your saved games are kept.")),
        Row::new("Quit to title", Act::ToTitle.confirmed("Quit to the title?", UNSAVED)),
    ];
    let back = Some(Act::Close);
    Page { kicker: flow.campaign.session.venue.title.clone(), back, ..Page::new("Paused", rows) }
}

fn defeat(flow: &Flow) -> Page<Act> {
    let (heading, text) = match flow.campaign.session.state.outcome() {
        Some(Outcome::Lost(words)) => ("You failed", words.clone()),
        _ => ("You died", String::new()),
    };
    let mut rows = vec![Row::new("Try again", Act::Retry)];
    if matches!(flow.campaign.fallback.resume, Resume::Moment(_)) {
        rows[0].note = format!("From {} into the level.", clock(flow.campaign.fallback.label.seconds));
        rows.push(Row::new("Restart level", Act::Restart));
    }
    if flow.is_shipped() {
        rows.extend([opens("Load game", Screen::Load), Row::new("Quit to title", Act::ToTitle)]);
    } else {
        rows.extend([look_back(), stop_testing()]);
    }
    Page { kicker: flow.campaign.session.venue.title.clone(), text, back: escape(flow), ..Page::new(heading, rows) }
}

fn summary(flow: &Flow) -> Page<Act> {
    let session = &flow.campaign.session;
    let tally = session.state.statistics();
    let mut figures = vec![("Time", clock(tally.ticks / TICKS_PER_SECOND))];
    figures.extend((tally.enemies > 0).then(|| ("Enemies", format!("{}/{}", tally.kills, tally.enemies))));
    figures.extend(
        (tally.shots > 0).then(|| ("Accuracy", format!("{:.0}%", tally.hits as f32 * 100.0 / tally.shots as f32))),
    );
    figures.extend((tally.head_shots > 0).then(|| ("Head shots", tally.head_shots.to_string())));
    figures.push(("Damage taken", format!("{:.0}", tally.damage_taken)));
    let rows = if flow.is_shipped() {
        vec![Row::new("Continue", Act::Onward), Row::new("Quit to title", Act::ToTitle)]
    } else {
        vec![stop_testing(), Row::new("Play again", Act::Restart), look_back()]
    };
    Page { kicker: session.venue.title.clone(), figures, back: escape(flow), ..Page::new("Level complete", rows) }
}

fn ending(flow: &Flow) -> Page<Act> {
    let game = &flow.campaign.project.game;
    Page {
        kicker: game.title.clone(),
        text: game.ending.clone(),
        ..Page::new("The end", vec![opens("Continue", Screen::Credits)])
    }
}

fn wide(heading: &str, rows: impl IntoIterator<Item = Row<Act>>) -> Page<Act> {
    Page { layout: Layout::Wide, ..Page::new(heading, rows.into_iter().chain([back()]).collect()) }
}

fn load(saves: &Previews) -> Page<Act> {
    let mut slots: Vec<Slot> = saves.keys().copied().collect();
    slots.sort_by_key(|slot| std::cmp::Reverse(saves[slot].as_ref().map_or(0, |(label, _)| label.saved_at)));
    let text = if slots.is_empty() { "There are no saved games yet." } else { "" };
    Page { text: text.into(), ..wide("Load game", slots.into_iter().map(|slot| card(slot, saves, Act::Load(slot)))) }
}

fn save(saves: &Previews) -> Page<Act> {
    let row = |slot| {
        let replace = Act::Save(slot).confirmed("Replace this save?", "The game that is saved there will be lost.");
        card(slot, saves, if saves.contains_key(&slot) { replace } else { Act::Save(slot) })
    };
    wide("Save game", Slot::all().filter(|slot| matches!(slot, Slot::Numbered(_))).map(row))
}

fn card(slot: Slot, saves: &Previews, act: Act) -> Row<Act> {
    let name = match slot {
        Slot::Checkpoint => "Checkpoint".into(),
        Slot::Quick => "Quick save".into(),
        Slot::Numbered(number) => format!("Slot {number}"),
    };
    let (picture, detail, aside) = match saves.get(&slot) {
        Some(Ok((label, picture))) => {
            (picture.as_ref().map(TextureHandle::id), describe(label), age(now().saturating_sub(label.saved_at)))
        }
        Some(Err(error)) => (None, format!("Can't be loaded: {}", error.cause), String::new()),
        None => (None, "Empty".into(), String::new()),
    };
    Row::new(name, act).showing(Value::Card { picture, detail, aside })
}

fn options(flow: &Flow) -> Page<Act> {
    let offered = settings::all().into_iter().filter(|setting| flow.is_shipped() || !setting.needs_window);
    let rows = offered.map(|setting| {
        Row::new(setting.label, Act::Change(setting.clone())).showing(setting.value(&flow.options)).noting(setting.note)
    });
    wide(
        "Options",
        [opens("Controls", Screen::Controls).noting("Choose the keys and buttons.")].into_iter().chain(rows),
    )
}

fn controls(flow: &Flow) -> Page<Act> {
    let row = |action| {
        let mut cells = bindings::binding(&flow.options, action)
            .map(|control| control.as_ref().map_or("–".into(), bindings::control_name));
        let mut note = "Two keys or mouse buttons, then the pad.";
        if let Some((_, column, _)) = flow.binding.filter(|&(waiting, ..)| waiting == action) {
            cells[column] = if column == bindings::PAD_COLUMN { "Press a button…" } else { "Press a key…" }.into();
            note = "Esc or Start cancels.";
        }
        Row::new(bindings::action_name(action), Act::Bind(action)).showing(Value::Cells(cells)).noting(note)
    };
    let offered = bindings::actions()
        .filter(|action| flow.is_shipped() || !matches!(action, Action::QuickSave | Action::QuickLoad));
    let reset =
        Act::ResetBindings.confirmed("Reset the controls?", "Every action goes back to its usual keys and buttons.");
    wide("Controls", offered.map(row).chain([Row::new("Reset all", reset)]))
}

fn describe(label: &Label) -> String {
    format!("{}  ·  {:?}  ·  {}", label.level_title, label.difficulty, clock(label.seconds))
}

fn age(milliseconds: u64) -> String {
    let units = [("day", 86_400_000), ("hour", 3_600_000), ("minute", 60_000)];
    match units.into_iter().map(|(unit, length)| (unit, milliseconds / length)).find(|&(_, count)| count > 0) {
        Some((unit, count)) => format!("{count} {unit}{} ago", if count == 1 { "" } else { "s" }),
        None => "Just now".into(),
    }
}
