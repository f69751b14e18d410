//! Progress through the campaign: the current level, saving, and loading a save or the next level.

use std::sync::Arc;

use ridgeline_formats::{
    Error, Result,
    assets::Assets,
    images::Image,
    player::{
        options::Options,
        save::LevelEntry,
        save_slots::{ResumePoint, SaveLabel, SaveSlot, SavedGame},
    },
    project::Project,
};
use ridgeline_sim::{Destination, ReplayRecorder, SaveError, State, TICKS_PER_SECOND, next_level};

use super::{
    frame_views,
    level_session::LevelSession,
    loaded_level::LoadedLevel,
    player_profile::{PlayerProfile, unix_millis},
};
use crate::{platform::Task, render::RenderQuality};

const THUMBNAIL_SIZE: [u32; 2] = [256, 144];

/// Why a level is being entered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EnterReason {
    /// It is only the background of the title screen.
    TitleBackground,
    Reached,
    Loaded,
    Retried,
}

/// A level has been entered.
pub(super) struct LevelEntered {
    pub(super) reason: EnterReason,
    pub(super) at_start: bool,
    /// The save can't be resumed in this version of the game, so its level has restarted.
    pub(super) outdated: bool,
}

/// The levels of a game that is still arriving.
pub(crate) trait Downloads {
    /// From 0 to 1, or None once the level at this place in the game can be read. A failure is reported once, and the
    /// next call tries again.
    fn progress(&self, level_number: usize) -> Result<Option<f32>>;
}

pub(super) enum LoadError {
    Download(Error),
    Other(Error),
}

enum LevelLoad {
    /// The level is the one in play.
    Ready,
    Downloading(f32),
    Reading(Task<Result<LoadedLevel>>),
}

struct PendingLoad {
    target: SavedGame,
    reason: EnterReason,
    renamed: bool,
    loading: LevelLoad,
}

pub(super) struct Campaign {
    pub(super) project: Arc<Project>,
    pub(super) assets: Arc<Assets>,
    pub(super) session: LevelSession,
    /// None in the editor, which stores nothing.
    pub(super) profile: Option<PlayerProfile>,
    /// None where all of the game is there from the start.
    pub(super) downloads: Option<Arc<dyn Downloads>>,
    pub(super) gl: Option<Arc<glow::Context>>,
    /// The last frame's. Thumbnails follow it, and so need no shaders of their own.
    pub(super) quality: RenderQuality,
    /// The last checkpoint, save or load.
    pub(super) retry_point: SavedGame,
    /// From 0 to 1, until the level in play is ready to be drawn.
    pub(super) preload_progress: Option<f32>,
    /// The checkpoint at a level's start waits for that, since it has a thumbnail.
    is_checkpoint_due: bool,
    pending_load: Option<PendingLoad>,
}

impl Campaign {
    pub(super) fn new(project: Arc<Project>, assets: Arc<Assets>, level: LoadedLevel) -> Self {
        let retry_point = level_start_save(&project, &level.name, LevelEntry::default());
        let session = LevelSession::at_start(level, LevelEntry::default(), &assets);
        let quality = RenderQuality::default();
        Self {
            project,
            assets,
            session,
            profile: None,
            downloads: None,
            gl: None,
            quality,
            retry_point,
            preload_progress: None,
            is_checkpoint_due: false,
            pending_load: None,
        }
    }

    pub(super) fn first_level(&self, progress: LevelEntry) -> SavedGame {
        level_start_save(&self.project, self.project.game.levels.first().unwrap_or(&self.session.level.name), progress)
    }

    pub(super) fn this_level(&self) -> SavedGame {
        level_start_save(&self.project, &self.session.level.name, self.session.recorder.progress().clone())
    }

    /// None when the game is over.
    pub(super) fn next_level(&self) -> Option<SavedGame> {
        let LevelSession { state, level, recorder, .. } = &self.session;
        let levels = &self.project.game.levels;
        let follows = next_level(levels, &level.name, state.outcome()?, recorder.progress(), state.inventory());
        let (Destination::Level(name), progress) = follows? else { return None };
        let mut next = level_start_save(&self.project, &name, progress);
        // Its own title is not known until it is loaded.
        (next.label.level_title, next.label.is_after_level) = (level.title.clone(), true);
        Some(next)
    }

    pub(super) fn save(&mut self, slot: SaveSlot) {
        let LevelSession { state, level, .. } = &self.session;
        let seconds = state.tick() / TICKS_PER_SECOND;
        let label = SaveLabel { level_title: level.title.clone(), seconds, ..self.this_level().label };
        self.store(slot, SavedGame { label, resume: ResumePoint::Moment(state.to_save(&level.world)) });
    }

    pub(super) fn store(&mut self, slot: SaveSlot, game: SavedGame) {
        let thumbnail = self.profile.as_ref().and_then(|_| self.thumbnail());
        if let Some(profile) = &mut self.profile {
            profile.write(slot, game.clone(), thumbnail);
        }
        self.retry_point = game;
    }

    /// Stores the run in play as the player's last, unless nothing has happened in it.
    pub(super) fn save_replay(&mut self) {
        let ticks = self.session.recorder.ticks();
        if let Some(profile) = self.profile.as_mut().filter(|_| ticks.end() > ticks.start()) {
            profile.write_replay(self.session.replay());
        }
    }

    fn thumbnail(&self) -> Option<Image> {
        let gl = self.gl.as_ref()?;
        let mut view = frame_views::play_view(&self.session, &Options::default(), self.project.game.theme.accent);
        // The thumbnail only needs to show the location.
        (view.view_model, view.sprites) = (None, Vec::new());
        view.quality = self.quality;
        self.session.level.scene.capture(gl, THUMBNAIL_SIZE, &view).ok()
    }

    /// Goes on readying the level in play to be drawn at these qualities.
    pub(super) fn preload(&mut self, qualities: &[RenderQuality]) {
        let LoadedLevel { scene, world, .. } = &self.session.level;
        let preload = |gl| scene.preload(gl, qualities, world.definitions(), &self.assets);
        self.preload_progress = self.gl.as_ref().and_then(preload);
        if self.preload_progress.is_none() && std::mem::take(&mut self.is_checkpoint_due) {
            self.store(SaveSlot::Checkpoint, self.retry_point.clone());
        }
    }

    /// Starts loading a saved game, with its level in the background if need be. [`Self::poll_load`] completes it.
    pub(super) fn start_load(&mut self, mut target: SavedGame, reason: EnterReason) {
        let in_play = &self.session.level.name;
        if let Some(name) = self.project.game.renamed_levels.get(&target.label.level)
            && !self.project.game.levels.contains(&target.label.level)
        {
            target.label.level.clone_from(name);
        }
        let levels = &self.project.game.levels;
        let is_stored = |name: &String| self.assets.source().list("levels").iter().any(|entry| entry.name == *name);
        let exists = |name: &String| name == in_play || levels.contains(name) || is_stored(name);
        let substitute = levels.get(target.label.level_number).or(levels.last());
        let substitute = substitute.filter(|_| reason == EnterReason::Loaded && !exists(&target.label.level));
        let renamed = substitute.is_some();
        if let Some(name) = substitute {
            target.label.level.clone_from(name);
        }
        let loading = if target.label.level == *in_play { LevelLoad::Ready } else { LevelLoad::Downloading(0.0) };
        self.pending_load = Some(PendingLoad { target, reason, renamed, loading });
    }

    /// How much of the level that is being loaded has arrived, from 0 to 1.
    pub(super) fn download_progress(&self) -> f32 {
        match self.pending_load {
            Some(PendingLoad { loading: LevelLoad::Downloading(progress), .. }) => progress,
            _ => 0.0,
        }
    }

    /// None until a pending load has finished. After a failure, the current game is untouched.
    pub(super) fn poll_load(&mut self) -> Option<Result<LevelEntered, LoadError>> {
        let mut pending = self.pending_load.take()?;
        if let LevelLoad::Downloading(_) = pending.loading {
            let (name, project, assets) =
                (pending.target.label.level.clone(), self.project.clone(), self.assets.clone());
            let number = project.game.levels.iter().position(|level| *level == name).unwrap_or_default();
            pending.loading = match self.downloads.as_ref().map_or(Ok(None), |downloads| downloads.progress(number)) {
                Ok(Some(progress)) => LevelLoad::Downloading(progress),
                Ok(None) => {
                    LevelLoad::Reading(Task::spawn(move || LoadedLevel::load(&name, &project.definitions, &assets)))
                }
                Err(error) => return Some(Err(LoadError::Download(error))),
            };
        }
        let is_ready = match &mut pending.loading {
            LevelLoad::Ready => true,
            LevelLoad::Downloading(_) => false,
            LevelLoad::Reading(task) => task.poll(),
        };
        if is_ready {
            return Some(self.finish_load(pending).map_err(LoadError::Other));
        }
        self.pending_load = Some(pending);
        None
    }

    fn finish_load(&mut self, PendingLoad { target, reason, renamed, loading }: PendingLoad) -> Result<LevelEntered> {
        let stopped = || Error::new(&target.label.level, "loading this level stopped unexpectedly");
        let level = match loading {
            LevelLoad::Reading(task) => task.join().ok_or_else(stopped)??,
            LevelLoad::Ready | LevelLoad::Downloading(_) => self.session.level.clone(),
        };
        let (progress, state, outdated) = match &target.resume {
            ResumePoint::Start(progress) => (progress.clone(), None, renamed),
            // The substitute level is only known to be the saved one if their hashes match.
            ResumePoint::Moment(save) if renamed && save.content != level.world.run_hash(&save.progress) => {
                (save.progress.clone(), None, true)
            }
            ResumePoint::Moment(save) => match State::from_save(&level.world, save) {
                Ok(state) => (save.progress.clone(), Some(state), false),
                Err(SaveError::Outdated) => (save.progress.clone(), None, true),
                Err(SaveError::Damaged(cause)) => return Err(Error::new("The saved game", cause)),
            },
        };
        let (at_start, is_other_level) = (state.is_none(), level.name != self.session.level.name);
        let resumed = |state: State| {
            let rewound = if is_other_level { None } else { self.session.rewound_to(&state) };
            let run = rewound.map_or_else(|| ReplayRecorder::resume(&level.name, &level.world, &state), Ok);
            run.map_err(|error| Error::new("The saved game", error))
        };
        let run = state.map(resumed).transpose()?;
        self.save_replay();
        level.scene.share_shaders_with(&self.session.level.scene);
        self.session = match run {
            Some(run) => LevelSession::new(level, run, &self.assets),
            None => LevelSession::at_start(level, progress, &self.assets),
        };
        if is_other_level {
            self.assets.evict_unused();
        }
        self.retry_point = if at_start { self.this_level() } else { target };
        self.is_checkpoint_due = reason == EnterReason::Reached;
        if self.is_checkpoint_due {
            self.retry_point.label.level_title.clone_from(&self.session.level.title);
        }
        Ok(LevelEntered { reason, at_start, outdated })
    }
}

fn level_start_save(project: &Project, level: &str, progress: LevelEntry) -> SavedGame {
    let level_number = project.game.levels.iter().position(|name| name == level).unwrap_or_default();
    let label = SaveLabel {
        level: level.into(),
        level_number,
        level_title: level.into(),
        difficulty: progress.difficulty,
        saved_at: unix_millis(),
        ..SaveLabel::default()
    };
    SavedGame { label, resume: ResumePoint::Start(progress) }
}
