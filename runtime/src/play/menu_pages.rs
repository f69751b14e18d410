//! The text and rows of each menu screen.

use std::borrow::Cow;

use egui::{Context, TextureHandle};
use ridgeline_formats::{
    language::Language,
    player::{
        options::InputAction,
        save_slots::{ResumePoint, SaveLabel, SaveSlot},
    },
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
    platform,
    ui::{Page, PageLayout, Row, RowValue},
};

type MenuPage = Page<MenuAction>;
type MenuRow = Row<MenuAction>;

/// None during play, a load, a review and the credits.
pub(super) fn top_page(flow: &mut ScreenFlow, context: &Context) -> Option<MenuPage> {
    let (screen, _) = flow.screens.last()?;
    let needs_saves = matches!(screen, Screen::Title | Screen::NewGame | Screen::Load | Screen::Save);
    let profile = flow.campaign.profile.as_mut().filter(|_| needs_saves);
    let saves = profile.map(|profile| profile.previews(context).clone()).unwrap_or_default();
    let (pages, closable) = (Pages { flow, language: &flow.language.current, saves }, |page| Page {
        back: Some(MenuAction::Close),
        ..page
    });
    Some(match screen {
        Screen::Loading | Screen::Credits | Screen::Review => return None,
        Screen::Title => pages.title(),
        Screen::NewGame => closable(pages.new_game()),
        Screen::Briefing => pages.briefing(),
        Screen::Pause => closable(pages.pause()),
        Screen::Defeat => pages.defeat(),
        Screen::Summary => pages.summary(),
        Screen::Ending => pages.ending(),
        Screen::Load => closable(pages.load()),
        Screen::Save => closable(pages.save()),
        Screen::Options => closable(pages.options()),
        Screen::Controls => closable(pages.controls()),
        Screen::Confirm { question, warning, action } => {
            let rows = vec![pages.row("no", MenuAction::Close), pages.row("yes", (**action).clone())];
            closable(pages.page(question, rows).with_text(&pages.word(warning)))
        }
        Screen::Notice { heading, advice, detail } => {
            let text = advice.map(|id| pages.word(id)).into_iter().chain(detail.clone());
            let page = pages.page(heading, vec![pages.row("ok", MenuAction::Close)]);
            closable(page.with_text(&Vec::from_iter(text).join("\n\n")))
        }
    })
}

/// Its helpers take the ids of words.
struct Pages<'a> {
    flow: &'a ScreenFlow,
    language: &'a Language,
    saves: SavePreviews,
}

impl Pages<'_> {
    fn word(&self, id: &str) -> String {
        self.language.word(id)
    }

    fn row(&self, label: &str, action: MenuAction) -> MenuRow {
        Row::new(self.word(label), action)
    }

    fn link(&self, label: &str, screen: Screen) -> MenuRow {
        self.row(label, MenuAction::Open(screen))
    }

    fn page(&self, heading: &str, rows: Vec<MenuRow>) -> MenuPage {
        Page::new(self.word(heading), rows)
    }

    fn wide_page(&self, heading: &str, rows: impl IntoIterator<Item = MenuRow>) -> MenuPage {
        let rows = rows.into_iter().chain([self.row("back", MenuAction::Close)]).collect();
        Page { layout: PageLayout::Wide, ..self.page(heading, rows) }
    }

    fn level_title(&self) -> &str {
        self.language.text(&self.flow.campaign.session.level.title)
    }

    fn title(&self) -> MenuPage {
        let game = &self.flow.campaign.project.game;
        let readable = self.saves.iter().filter_map(|(&slot, preview)| Some((slot, &preview.as_ref().ok()?.0)));
        let latest = readable.max_by_key(|(_, label)| label.saved_at);
        let resume = latest.map(|(slot, it)| self.row("continue", MenuAction::Load(slot)).with_note(self.describe(it)));
        let others = [
            self.link("new-game", Screen::NewGame),
            self.link("load-game", Screen::Load).enabled_if(!self.saves.is_empty()),
            self.link("options", Screen::Options),
            self.link("credits", Screen::Credits),
        ];
        // A page can't close itself.
        let quit = (!platform::IS_BROWSER).then(|| self.row("quit", MenuAction::Quit));
        let page = Page::new(self.language.text(&game.title), resume.into_iter().chain(others).chain(quit).collect());
        Page { layout: PageLayout::Title, ..page.with_text(self.language.text(&game.tagline)) }
    }

    fn new_game(&self) -> MenuPage {
        let row = |difficulty, note| {
            self.row(difficulty_id(difficulty), MenuAction::NewGame(difficulty)).with_note(self.word(note))
        };
        let rows = vec![
            row(Difficulty::Easy, "easy-note"),
            row(Difficulty::Normal, "normal-note"),
            row(Difficulty::Hard, "hard-note"),
            self.row("back", MenuAction::Close),
        ];
        let warning = self.saves.contains_key(&SaveSlot::Checkpoint).then(|| self.word("new-game-warning"));
        self.page("difficulty", rows).with_overline(&self.word("new-game")).with_text(&warning.unwrap_or_default())
    }

    fn briefing(&self) -> MenuPage {
        let page = Page::new(self.level_title(), vec![self.row("begin", MenuAction::Close)]);
        let briefing = &self.text(&self.flow.campaign.session.level.briefing);
        page.with_overline(&self.word("briefing")).with_text(briefing)
    }

    fn review_row(&self) -> MenuRow {
        self.row("look-back", MenuAction::Review).with_note(self.word("look-back-note"))
    }

    fn replay_row(&self) -> Option<MenuRow> {
        let row = |offer| self.row("download-replay", MenuAction::DownloadReplay(offer));
        platform::OFFER_DOWNLOAD.map(|offer| row(offer).with_note(self.word("download-replay-note")))
    }

    /// A page for the end of an attempt. In the editor Escape always leads to the timeline.
    fn outcome_page(&self, heading: &str, rows: Vec<MenuRow>) -> MenuPage {
        let back = (!self.flow.is_shipped()).then_some(MenuAction::Review);
        Page { back, ..self.page(heading, rows).with_overline(self.level_title()) }
    }

    fn pause(&self) -> MenuPage {
        let mut rows = vec![
            self.row("resume", MenuAction::Close),
            self.link("save-game", Screen::Save),
            self.link("load-game", Screen::Load),
            self.link("options", Screen::Options),
            self.row("restart-level", MenuAction::Restart.with_confirmation("restart-question", "restart-warning")),
        ];
        rows.extend(self.replay_row());
        rows.push(self.row("quit-to-title", MenuAction::ToTitle.with_confirmation("quit-question", "quit-warning")));
        self.page("paused", rows).with_overline(self.level_title())
    }

    /// One of the designer's texts, in the player's language and with the values of the variables that it names.
    fn text<'t>(&'t self, original: &'t str) -> Cow<'t, str> {
        let session = &self.flow.campaign.session;
        session.state.with_variables(&session.level.world, self.language.text(original))
    }

    fn defeat(&self) -> MenuPage {
        let campaign = &self.flow.campaign;
        let (heading, text) = match campaign.session.state.outcome() {
            Some(Outcome::Lost(message)) => ("you-failed", self.text(message)),
            _ => ("you-died", "".into()),
        };
        let mut rows = vec![self.row("try-again", MenuAction::Retry)];
        if matches!(campaign.retry_point.resume, ResumePoint::Moment(_)) {
            let time = format_time(campaign.retry_point.label.seconds);
            rows[0].note = self.language.word_with("try-again-note", &[("time", time.into())]);
            rows.push(self.row("restart-level", MenuAction::Restart));
        }
        if self.flow.is_shipped() {
            rows.push(self.link("load-game", Screen::Load));
            rows.extend(self.replay_row().into_iter().chain([self.row("quit-to-title", MenuAction::ToTitle)]));
        } else {
            rows.extend([self.review_row(), self.row("back-to-editor", MenuAction::Quit)]);
        }
        self.outcome_page(heading, rows).with_text(&text)
    }

    fn summary(&self) -> MenuPage {
        let session = &self.flow.campaign.session;
        let totals = session.state.statistics();
        let mut stats = vec![("summary-time", format_time(totals.ticks / TICKS_PER_SECOND))];
        stats.extend((totals.enemies > 0).then(|| ("summary-enemies", format!("{}/{}", totals.kills, totals.enemies))));
        let secrets = format!("{}/{}", totals.secrets_found, totals.secrets);
        stats.extend((totals.secrets > 0).then_some(("summary-secrets", secrets)));
        stats.extend(session.state.score(&session.level.world).map(|score| ("score", score.to_string())));
        let accuracy = totals.hits as f32 * 100.0 / totals.shots as f32;
        stats.extend((totals.shots > 0).then(|| ("summary-accuracy", format!("{accuracy:.0}%"))));
        stats.extend((totals.head_shots > 0).then(|| ("summary-head-shots", totals.head_shots.to_string())));
        stats.push(("summary-damage", format!("{:.0}", totals.damage_taken)));
        let rows = if self.flow.is_shipped() {
            let (next, quit) =
                (self.row("continue", MenuAction::NextLevel), self.row("quit-to-title", MenuAction::ToTitle));
            [next].into_iter().chain(self.replay_row()).chain([quit]).collect()
        } else {
            let again = self.row("play-again", MenuAction::Restart);
            vec![self.row("back-to-editor", MenuAction::Quit), again, self.review_row()]
        };
        let stats = stats.into_iter().map(|(id, value)| (self.word(id), value)).collect();
        Page { stats, ..self.outcome_page("level-complete", rows) }
    }

    fn ending(&self) -> MenuPage {
        let (game, page) =
            (&self.flow.campaign.project.game, self.page("the-end", vec![self.link("continue", Screen::Credits)]));
        page.with_overline(self.language.text(&game.title)).with_text(&self.text(&game.ending))
    }

    fn load(&self) -> MenuPage {
        let mut slots: Vec<SaveSlot> = self.saves.keys().copied().collect();
        slots.sort_by_key(|slot| std::cmp::Reverse(self.saves[slot].as_ref().map_or(0, |(label, _)| label.saved_at)));
        let text = if slots.is_empty() { self.word("no-saves") } else { String::new() };
        let rows = slots.into_iter().map(|slot| self.save_slot_row(slot, MenuAction::Load(slot)));
        self.wide_page("load-game", rows).with_text(&text)
    }

    fn save(&self) -> MenuPage {
        let row = |slot| {
            let replace = MenuAction::Save(slot).with_confirmation("replace-question", "replace-warning");
            self.save_slot_row(slot, if self.saves.contains_key(&slot) { replace } else { MenuAction::Save(slot) })
        };
        self.wide_page("save-game", SaveSlot::all().filter(|slot| matches!(slot, SaveSlot::Numbered(_))).map(row))
    }

    fn save_slot_row(&self, slot: SaveSlot, action: MenuAction) -> MenuRow {
        let name = match slot {
            SaveSlot::Checkpoint => self.word("checkpoint"),
            SaveSlot::Quick => self.word("quick-save"),
            SaveSlot::Numbered(number) => self.language.word_with("slot", &[("number", number.into())]),
        };
        let (thumbnail, detail, aside) = match self.saves.get(&slot) {
            Some(Ok((label, picture))) => {
                (picture.as_ref().map(TextureHandle::id), self.describe(label), self.age(label))
            }
            Some(Err(error)) => {
                (None, self.word(if error.is_newer { "slot-newer" } else { "slot-damaged" }), String::new())
            }
            None => (None, self.word("slot-empty"), String::new()),
        };
        Row::new(name, action).with_value(RowValue::Card { thumbnail, detail, aside })
    }

    fn options(&self) -> MenuPage {
        let rows = options_menu::offered(self.flow.is_shipped()).map(|option| {
            let value = option.value(&self.flow.options, self.language);
            let note = option.note.map(|id| self.word(id)).unwrap_or_default();
            self.row(option.label, MenuAction::Change(option)).with_value(value).with_note(note)
        });
        let controls = self.link("controls", Screen::Controls).with_note(self.word("controls-note"));
        let language = self.row("language", MenuAction::ChangeLanguage);
        self.wide_page(
            "options",
            [controls, language.with_value(RowValue::Choice(self.language.name()))].into_iter().chain(rows),
        )
    }

    fn controls(&self) -> MenuPage {
        let Self { flow, language, .. } = self;
        let row = |action| {
            let mut cells = bindings::binding(&flow.options, action)
                .map(|control| control.map_or("–".into(), |control| bindings::control_name(&control, language)));
            let mut note = "controls-columns";
            if let Some((_, column, _)) = flow.rebinding.filter(|&(waiting, ..)| waiting == action) {
                cells[column] = self.word(if column == bindings::PAD_COLUMN { "press-button" } else { "press-key" });
                note = "press-cancel";
            }
            let row = Row::new(bindings::action_name(action, language), MenuAction::Bind(action));
            row.with_value(RowValue::Cells(cells)).with_note(self.word(note))
        };
        let offered = bindings::actions()
            .filter(|action| flow.is_shipped() || !matches!(action, InputAction::QuickSave | InputAction::QuickLoad));
        let reset = MenuAction::ResetBindings.with_confirmation("reset-question", "reset-warning");
        self.wide_page("controls", offered.map(row).chain([self.row("reset-all", reset)]))
    }

    fn describe(&self, label: &SaveLabel) -> String {
        let title = self.language.text(&label.level_title);
        let after = label.is_after_level.then(|| self.language.word_with("after-level", &[("level", title.into())]));
        let (difficulty, time) = (self.word(difficulty_id(label.difficulty)), format_time(label.seconds));
        format!("{}  ·  {difficulty}  ·  {time}", after.as_deref().unwrap_or(title))
    }

    fn age(&self, label: &SaveLabel) -> String {
        let milliseconds = unix_millis().saturating_sub(label.saved_at);
        let units = [("days-ago", 86_400_000), ("hours-ago", 3_600_000), ("minutes-ago", 60_000)];
        match units.into_iter().map(|(id, length)| (id, milliseconds / length)).find(|&(_, count)| count > 0) {
            Some((id, count)) => self.language.word_with(id, &[("count", count.into())]),
            None => self.word("just-now"),
        }
    }
}

fn difficulty_id(difficulty: Difficulty) -> &'static str {
    match difficulty {
        Difficulty::Easy => "easy",
        Difficulty::Normal => "normal",
        Difficulty::Hard => "hard",
    }
}
