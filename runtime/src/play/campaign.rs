//! Progress through the campaign: the current level, saving, and loading a save or the next level.

use std::{sync::Arc, thread::JoinHandle};

use eframe::glow;
use ridgeline_formats::{
    Error, Result,
    assets::Assets,
    options::Options,
    picture::Picture,
    project::Project,
    save::Progress,
    slots::{Label, Resume, SavedGame, Slot},
};
use ridgeline_sim::{Destination, Recorder, SaveError, State, TICKS_PER_SECOND, what_follows};

use super::{
    profile::{Profile, now},
    scene,
    session::Session,
    venue::Venue,
};

const THUMBNAIL_SIZE: [u32; 2] = [256, 144];

/// Why a level is being entered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entry {
    /// It is only the background of the title screen.
    Backdrop,
    Reached,
    Loaded,
    Retried,
}

/// A level has been entered.
pub(super) struct Arrival {
    pub(super) entry: Entry,
    pub(super) at_start: bool,
    /// The save can't be resumed in this version of the game, so its level has restarted.
    pub(super) outdated: bool,
}

struct Journey {
    to: SavedGame,
    entry: Entry,
    renamed: bool,
    /// None when the level is the one in play.
    loading: Option<JoinHandle<Result<Venue>>>,
}

pub(super) struct Campaign {
    pub(super) project: Arc<Project>,
    pub(super) assets: Arc<Assets>,
    pub(super) session: Session,
    /// None in the editor, which stores nothing.
    pub(super) profile: Option<Profile>,
    pub(super) gl: Option<Arc<glow::Context>>,
    /// The last checkpoint, save or load.
    pub(super) fallback: SavedGame,
    journey: Option<Journey>,
}

impl Campaign {
    pub(super) fn new(project: Arc<Project>, assets: Arc<Assets>, venue: Venue, profile: Option<Profile>) -> Self {
        let fallback = start_of(&project, &venue.name, Progress::default());
        let session = Session::at_start(venue, Progress::default(), &assets);
        Self { project, assets, session, profile, gl: None, fallback, journey: None }
    }

    pub(super) fn first_level(&self, progress: Progress) -> SavedGame {
        start_of(&self.project, self.project.game.levels.first().unwrap_or(&self.session.venue.name), progress)
    }

    pub(super) fn this_level(&self) -> SavedGame {
        start_of(&self.project, &self.session.venue.name, self.session.recorder.progress().clone())
    }

    /// None when the game is over.
    pub(super) fn next_level(&self) -> Option<SavedGame> {
        let Session { state, venue, recorder, .. } = &self.session;
        let follows = what_follows(
            &self.project.game.levels,
            &venue.name,
            state.outcome()?,
            recorder.progress(),
            state.inventory(),
        );
        let (Destination::Level(name), progress) = follows? else { return None };
        let mut next = start_of(&self.project, &name, progress);
        // Its own title is not known until it is loaded.
        next.label.level_title = format!("After {}", self.session.venue.title);
        Some(next)
    }

    pub(super) fn save(&mut self, slot: Slot) {
        let Session { state, venue, .. } = &self.session;
        let label = Label {
            level_title: venue.title.clone(),
            seconds: state.tick() / TICKS_PER_SECOND,
            ..self.this_level().label
        };
        self.store(slot, SavedGame { label, resume: Resume::Moment(state.to_save(&venue.world)) });
    }

    pub(super) fn store(&mut self, slot: Slot, game: SavedGame) {
        let thumbnail = self.thumbnail();
        if let Some(profile) = &mut self.profile {
            profile.write(slot, game.clone(), thumbnail);
        }
        self.fallback = game;
    }

    /// Stores the run in play as the player's last, unless nothing has happened in it.
    pub(super) fn keep_replay(&mut self) {
        let ticks = self.session.recorder.ticks();
        if let Some(profile) = self.profile.as_mut().filter(|_| ticks.end() > ticks.start()) {
            profile.write_replay(self.session.replay());
        }
    }

    fn thumbnail(&self) -> Option<Picture> {
        let gl = self.gl.as_ref()?;
        let mut view = scene::play_view(&self.session, &Options::default(), self.project.game.theme.accent);
        // The thumbnail only needs to show the location.
        (view.held, view.sprites) = (None, Vec::new());
        view.quality.shadows = false;
        self.session.venue.stage.capture(gl, THUMBNAIL_SIZE, &view).ok()
    }

    /// Starts loading a saved game, with its level on another thread if need be. [`Self::poll_load`] completes it.
    pub(super) fn travel(&mut self, mut to: SavedGame, entry: Entry) {
        let in_play = &self.session.venue.name;
        if let Some(name) = self.project.game.renamed_levels.get(&to.label.level)
            && !self.project.game.levels.contains(&to.label.level)
        {
            to.label.level.clone_from(name);
        }
        let exists = |name: &String| {
            name == in_play || self.assets.source().list("levels").iter().any(|entry| entry.name == *name)
        };
        let levels = &self.project.game.levels;
        let stand_in = levels.get(to.label.level_number).or(levels.last());
        let stand_in = stand_in.filter(|_| entry == Entry::Loaded && !exists(&to.label.level));
        let renamed = stand_in.inspect(|&name| to.label.level.clone_from(name)).is_some();
        let (name, project, assets) = (to.label.level.clone(), self.project.clone(), self.assets.clone());
        let loading =
            (name != *in_play).then(|| std::thread::spawn(move || Venue::load(&name, &project.definitions, &assets)));
        self.journey = Some(Journey { to, entry, renamed, loading });
    }

    /// None until a pending load has finished. After a failure, the current game is untouched.
    pub(super) fn arrive(&mut self) -> Option<Result<Arrival>> {
        let journey = self.journey.take_if(|journey| journey.loading.as_ref().is_none_or(JoinHandle::is_finished))?;
        Some(self.complete(journey))
    }

    fn complete(&mut self, Journey { to, entry, renamed, loading }: Journey) -> Result<Arrival> {
        let venue = match loading.map(JoinHandle::join) {
            Some(joined) => {
                joined.map_err(|_| Error::new(&to.label.level, "loading this level stopped unexpectedly"))??
            }
            None => self.session.venue.clone(),
        };
        let (progress, state, outdated) = match &to.resume {
            Resume::Start(progress) => (progress.clone(), None, renamed),
            // The substitute level is only known to be the saved one if their hashes match.
            Resume::Moment(save) if renamed && save.content != venue.world.run_hash(&save.progress) => {
                (save.progress.clone(), None, true)
            }
            Resume::Moment(save) => match State::from_save(&venue.world, save) {
                Ok(state) => (save.progress.clone(), Some(state), false),
                Err(SaveError::Outdated) => (save.progress.clone(), None, true),
                Err(SaveError::Damaged(cause)) => return Err(Error::new("The saved game", cause)),
            },
        };
        let (at_start, is_elsewhere) = (state.is_none(), venue.name != self.session.venue.name);
        let resumed = |state: State| {
            let rewound = if is_elsewhere { None } else { self.session.rewound_to(&state) };
            let run = rewound.map_or_else(|| Recorder::resume(&venue.name, &venue.world, &state), Ok);
            run.map_err(|error| Error::new("The saved game", error))
        };
        let run = state.map(resumed).transpose()?;
        self.keep_replay();
        self.session = match run {
            Some(run) => Session::new(venue, run, &self.assets),
            None => Session::at_start(venue, progress, &self.assets),
        };
        if is_elsewhere {
            self.assets.forget_unused();
        }
        self.fallback = if at_start { self.this_level() } else { to };
        if entry == Entry::Reached {
            self.fallback.label.level_title.clone_from(&self.session.venue.title);
            self.store(Slot::Checkpoint, self.fallback.clone());
        }
        Ok(Arrival { entry, at_start, outdated })
    }
}

fn start_of(project: &Project, level: &str, progress: Progress) -> SavedGame {
    let level_number = project.game.levels.iter().position(|name| name == level).unwrap_or_default();
    let label = Label {
        level: level.into(),
        level_number,
        level_title: level.into(),
        difficulty: progress.difficulty,
        saved_at: now(),
        ..Label::default()
    };
    SavedGame { label, resume: Resume::Start(progress) }
}
