//! The bot's playtest: the one that is running, the results of the last, and their panel.

mod difficulty_chart;
mod map_file;
pub(crate) mod panel;

use std::sync::Weak;

use ridgeline_editor_core::playtest::{self, DifficultyChart, LevelResults, Playtest, PlaytestSettings, WinChain};
use ridgeline_formats::Result;
use ridgeline_sim::World;

use crate::base::prelude::*;

/// Pixels along the longer side of a map.
const MAP_SIDE: u32 = 768;
/// The fraction of the progress bar that is the playing; the rest is drawing the maps.
const PLAY_FRACTION: f32 = 0.95;

pub(crate) struct TestedLevel {
    pub report: LevelResults,
    pub map: Image,
    pub texture: TextureHandle,
    /// The open level's world when this was first seen beside it. Any edit makes another.
    pub seen_on: Option<Weak<World>>,
}

/// The levels, and the chain if the whole game was played.
type Results = (Vec<TestedLevel>, Option<WinChain>);

#[derive(Default)]
pub(crate) struct PlaytestState {
    pub settings: PlaytestSettings,
    pub whole_game: bool,
    /// In the viewport.
    hides_routes: bool,
    pub results: Vec<TestedLevel>,
    /// None unless the whole game was played.
    pub chain: Option<WinChain>,
    /// The level whose results are shown, and the seed whose route stands out.
    pub shown: usize,
    pub chosen: Option<u64>,
    job: Option<Job<Result<Option<Results>>>>,
    recording: Option<Job<Replay>>,
    pub chart: Option<DifficultyChart>,
    /// In place of the results.
    shows_chart: bool,
    charting: Option<Job<Result<Option<DifficultyChart>>>>,
}

impl PlaytestState {
    pub(crate) fn perform(&mut self, action: PlaytestAction, editor: &mut EditorContext, modals: &mut Modals) {
        match action {
            PlaytestAction::Start => {
                self.start(&editor.window, &editor.session);
                editor.actions.push(Action::ShowPanel(Tab::Playtest));
            }
            PlaytestAction::SaveMap => match self.results.get(self.shown) {
                Some(tested) => modals.open(map_file::save_dialog(&editor.session.document, tested.map.clone())),
                None => editor.messages.warn("There has been no playtest yet"),
            },
        }
    }

    /// Once a frame, whether or not the panel shows.
    pub(crate) fn update(&mut self, editor: &mut EditorContext) {
        self.poll_chart(&editor.window, &mut editor.messages);
        if let Some(replay) = self.poll(&editor.window, &editor.session, &mut editor.messages) {
            editor.actions.push(PlayAction::Watch(replay.into()));
        }
    }

    /// Tests the level as it is now, saved or not. Any earlier playtest is cancelled.
    fn start(&mut self, context: &Context, session: &Session) {
        let (load, settings) = (playtest::levels_of(session, self.whole_game), self.settings);
        let (open, window, whole_game) = (Arc::downgrade(session.world()), context.clone(), self.whole_game);
        self.shows_chart = false;
        self.job = Some(Job::start(context, move |progress| {
            let (courses, report) = (load()?, |fraction| progress.report(fraction * PLAY_FRACTION));
            let tested = match &courses[..] {
                [course] if !whole_game => playtest::playtest_level(course, settings, &report),
                courses => playtest::playtest(courses, settings, &report),
            };
            let Some(Playtest { levels, chain, .. }) = tested else { return Ok(None) };
            let finish = |report: LevelResults| {
                let map = playtest::draw_map(&report, MAP_SIDE);
                let texture = images::upload(&window, &map);
                let seen_on = (open.as_ptr() == Arc::as_ptr(report.level.world())).then(|| open.clone());
                progress.report(PLAY_FRACTION).then_some(TestedLevel { report, map, texture, seen_on })
            };
            Ok(levels.into_iter().map(finish).collect::<Option<_>>().map(|levels| (levels, chain)))
        }));
    }

    /// Plays the open level with each skill. After a playtest of the whole game, the runs begin as they did in that.
    fn start_chart(&mut self, context: &Context, session: &Session) {
        let (load, settings) = (playtest::levels_of(session, false), self.settings);
        let tested = self.results.iter().find(|tested| tested.report.level.name == session.document.level_name());
        let starts = settings.starts(tested.filter(|_| self.chain.is_some()).map(|tested| &tested.report));
        self.charting = Some(Job::start(context, move |progress| {
            Ok(load()?
                .first()
                .and_then(|it| playtest::chart_difficulty(it, &starts, settings.threads, &progress.reporter())))
        }));
    }

    fn poll_chart(&mut self, context: &Context, messages: &mut Messages) {
        let Some(poll) = self.charting.as_ref().map(Job::poll) else { return };
        let Poll::Ready(outcome) = poll else { return context.request_repaint_after_secs(0.1) };
        self.charting = None;
        match outcome {
            Some(Ok(chart)) => (self.shows_chart, self.chart) = (chart.is_some(), chart),
            Some(Err(error)) => _ = fail(messages, &error.to_string()),
            None => _ = fail(messages, "the bot hit an internal error"),
        }
    }

    fn cancel(&mut self) {
        (self.job, self.charting) = (None, None);
    }

    /// The fraction that is done, while one runs.
    pub(crate) fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(Job::fraction).or(self.charting.as_ref().map(Job::fraction))
    }

    /// Records a run of the level that is shown. `poll` gives the replay.
    fn record(&mut self, context: &Context, seed: u64) {
        let Some(report) = self.results.get(self.shown).map(|tested| &tested.report) else { return };
        let (course, run) = (report.level.clone(), report.runs.iter().find(|run| run.progress.seed == seed).cloned());
        self.recording = run.map(|run| Job::start(context, move |_| run.replay(&course)));
    }

    /// Collects what has finished, and gives a replay that was asked for.
    fn poll(&mut self, context: &Context, session: &Session, messages: &mut Messages) -> Option<Replay> {
        let is_open = |tested: &TestedLevel| tested.report.level.name == session.document.level_name();
        match self.job.as_ref().map(Job::poll) {
            Some(Poll::Pending) => context.request_repaint_after_secs(0.1),
            Some(Poll::Ready(outcome)) => {
                self.job = None;
                match outcome {
                    Some(Ok(results)) => (self.results, self.chain) = results.unwrap_or_default(),
                    Some(Err(error)) => return fail(messages, &error.to_string()),
                    None => return fail(messages, "the bot hit an internal error"),
                }
                let mut log =
                    |is_good: bool, text: String| if is_good { messages.info(text) } else { messages.warn(text) };
                for TestedLevel { report, .. } in &self.results {
                    log(report.is_verified(), format!("Playtest of {report}"));
                }
                if let Some(chain) = &self.chain {
                    log(chain.is_complete(), chain.to_string());
                }
                (self.shown, self.chosen) = (self.results.iter().position(is_open).unwrap_or(0), None);
            }
            None => {}
        }
        for tested in self.results.iter_mut().filter(|tested| is_open(tested)) {
            tested.seen_on.get_or_insert_with(|| Arc::downgrade(session.world()));
        }
        let Poll::Ready(replay) = self.recording.as_ref()?.poll() else { return None };
        self.recording = None;
        replay
    }

    /// The open level's routes and failures, for the viewport.
    pub(crate) fn draw(&self, session: &Session, overlay: &mut Overlay) {
        let open = self.results.iter().position(|tested| tested.report.level.name == session.document.level_name());
        if let Some(index) = open.filter(|_| !self.hides_routes) {
            playtest::draw_routes(&self.results[index].report, self.chosen.filter(|_| index == self.shown), overlay);
        }
    }

    /// Another level of the same project has been opened.
    pub(crate) fn for_new_level(mut self, session: &Session) -> Self {
        let open = self.results.iter().position(|tested| tested.report.level.name == session.document.level_name());
        if let Some(index) = open {
            let tested = &mut self.results[index];
            let is_same = tested.report.level.world().content_hash() == session.world().content_hash();
            tested.seen_on = Some(if is_same { Arc::downgrade(session.world()) } else { Weak::new() });
            (self.shown, self.chosen) = (index, self.chosen.filter(|_| self.shown == index));
        }
        self
    }
}

impl TestedLevel {
    fn is_stale(&self, session: &Session) -> bool {
        self.report.level.name == session.document.level_name()
            && self.seen_on.as_ref().is_some_and(|world| world.as_ptr() != Arc::as_ptr(session.world()))
    }
}

fn fail(messages: &mut Messages, cause: &str) -> Option<Replay> {
    messages.error(format!("The playtest stopped: {cause}"));
    None
}
