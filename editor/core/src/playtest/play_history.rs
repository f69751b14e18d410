//! What the editor keeps from play: the last run, the moment it was stopped at, and the designer's own win.

use std::{path::Path, sync::Arc};

use ridgeline_formats::{
    AssetPath, Error, Result,
    io::{
        source::{Source, read_file},
        store::{self, Disk},
    },
    player::{
        options::Options,
        replay::{self, Replay, TICKS_PER_HASH},
    },
};
use ridgeline_sim::{ReplayMismatch, ReplayRecorder, SaveError, State, World, check_compatible};

use crate::Session;

/// Per level. Each has its own seed, difficulty or inventory, as a level that is visited twice needs.
const MAX_SAVED_WINS: usize = 16;

/// Kept per open level. None of it is part of the document.
#[derive(Default)]
pub struct PlayHistory {
    pub invulnerable: bool,
    /// Whether enemies' states and paths are drawn during play, as they are in a pause.
    pub show_ai: bool,
    pub options: Options,
    last: Option<StoppedRun>,
    /// A win on content that is not saved yet.
    pending_win: Option<Replay>,
}

struct StoppedRun {
    recorder: ReplayRecorder,
    state: State,
    replay: Arc<Replay>,
}

impl PlayHistory {
    pub fn record_stop(&mut self, recorder: ReplayRecorder, state: State, replay: Replay) {
        self.last = Some(StoppedRun { recorder, state, replay: Arc::new(replay) });
    }

    pub fn last(&self) -> Option<&Arc<Replay>> {
        self.last.as_ref().map(|last| &last.replay)
    }

    /// The tick at which the last play was stopped.
    pub fn stopped_at(&self) -> Option<u32> {
        self.last.as_ref().map(|last| last.state.tick())
    }

    /// Resumes the last run in the current level. After an edit the recording restarts there, and can't prove a win.
    pub fn resume(&self, world: &World) -> Option<Result<(ReplayRecorder, State), SaveError>> {
        let StoppedRun { recorder, state, replay } = self.last.as_ref()?;
        Some(match check_compatible(world, replay) {
            Ok(()) => {
                let (mut recorder, mut state) = (recorder.clone(), state.clone());
                recorder.rebind(world);
                state.rebind(world);
                Ok((recorder, state))
            }
            Err(_) => ReplayRecorder::resume(&replay.level, world, state),
        })
    }

    /// Takes a run that finished the level, or says why it can't prove a win. [`Self::take_due_win`] stores it.
    pub fn record_win(&mut self, replay: Replay) -> Result<(), &'static str> {
        replay.assist_reason().map_or(Ok(()), Err)?;
        self.pending_win = Some(replay);
        Ok(())
    }

    /// Gives the work that stores the win beside the level, once the saved level is the one that was won. Until then an
    /// earlier win stays, since it may still prove what is on disk.
    pub fn take_due_win(&mut self, session: &Session) -> Option<impl FnOnce(&dyn Disk) -> Result<()> + Send + use<>> {
        let document = &session.document;
        let is_saved = !document.has_unsaved_changes() && !document.is_saving();
        let win = self.pending_win.take_if(|win| is_saved && check_compatible(session.world(), win).is_ok())?;
        let (source, name) = (document.source(), document.level_name().to_owned());
        let file = document.root().join(Replay::win_path(&name));
        Some(move |disk: &dyn Disk| {
            // The newest comes first, and replaces only one that began the same way.
            let earlier = designer_wins(&*source, &name).into_iter().flatten().filter(|it| it.progress != win.progress);
            let wins = Vec::from_iter([win.clone()].into_iter().chain(earlier).take(MAX_SAVED_WINS));
            store::replace(disk, &file, &Replay::to_lines(&wins)?)
        })
    }
}

/// The designer's own wins of a level, the newest first. They may be of an earlier version of it.
pub fn designer_wins(project: &dyn Source, level: &str) -> Vec<Result<Replay>> {
    let path = AssetPath::from(Replay::win_path(level));
    if project.list(path.folder()).iter().all(|entry| entry.name != path.file_name()) {
        return Vec::new();
    }
    project.read(&path).map_or_else(|error| vec![Err(error)], |bytes| Replay::read_all(&path, &bytes))
}

/// The newest of [`designer_wins`].
pub fn latest_designer_win(project: &dyn Source, level: &str) -> Option<Result<Replay>> {
    designer_wins(project, level).into_iter().next()
}

pub fn read_replay(file: &Path) -> Result<Replay> {
    Replay::read(&file.display().to_string(), &read_file(file)?)
}

/// Refuses to overwrite a file that is not a replay.
pub fn write_replay(file: &Path, replay: &Replay, disk: &dyn Disk) -> Result<()> {
    if file.exists() && read_replay(file).is_err() {
        let cause = format!("this is there already and is not a replay; choose a new name.{}", replay::EXTENSION);
        return Err(Error::new(file.display(), cause));
    }
    store::replace(disk, file, &replay.to_bytes()?)
}

/// A replay that has been played through once, so that all of its timeline is known.
pub struct ReplayScan {
    pub recorder: ReplayRecorder,
    /// At its first tick.
    pub state: State,
    /// Why what is shown may not be what its player saw.
    pub mismatch: Option<ReplayMismatch>,
}

/// `progress` gets the fraction done, and returns false to cancel.
pub fn scan_replay(world: &World, replay: &Replay, progress: &dyn Fn(f32) -> bool) -> Option<ReplayScan> {
    let (mut recorder, first) = ReplayRecorder::open(world, replay);
    let (mut state, mut mismatch) = (first.clone(), check_compatible(world, replay).err());
    for (done, hash) in replay.hashes.iter().enumerate() {
        progress(done as f32 / replay.hashes.len() as f32).then_some(())?;
        recorder.seek(&mut state, world, first.tick().saturating_add(((done + 1) * TICKS_PER_HASH) as u32));
        let differs = recorder.hashes().get(done) != Some(hash);
        mismatch = mismatch.or(differs.then(|| ReplayMismatch::Diverged(state.tick())));
    }
    recorder.seek(&mut state, world, u32::MAX);
    mismatch = mismatch.or((state.hash() != replay.last_hash).then(|| ReplayMismatch::Diverged(state.tick())));
    Some(ReplayScan { recorder, state: first, mismatch })
}

#[cfg(test)]
mod tests {
    use ridgeline_formats::io::store::RealDisk;
    use ridgeline_sim::{Command, Setup, verify_proof};

    use super::*;
    use crate::{
        fixture::Fixture,
        game::{DefKind, definition_edits},
    };

    fn save_win(history: &mut PlayHistory, fixture: &Fixture) -> bool {
        history.take_due_win(&fixture.session).map(|write| write(&RealDisk).unwrap()).is_some()
    }

    fn stored(fixture: &Fixture) -> Option<Replay> {
        latest_designer_win(&*fixture.session.document.source(), "test").map(Result::unwrap)
    }

    #[test]
    fn a_win_is_kept_once_the_level_that_was_won_is_saved() {
        let (mut fixture, mut history) = (Fixture::new(), PlayHistory::default());
        let win = fixture.make_winnable();
        history.record_win(win.clone()).unwrap();
        assert_eq!((save_win(&mut history, &fixture), stored(&fixture)), (false, None));
        fixture.session.document.save(&RealDisk).unwrap();
        assert!(save_win(&mut history, &fixture));
        assert_eq!(stored(&fixture), Some(win.clone()));
        assert_eq!(verify_proof(Session::new(fixture.reopen()).world(), &win), Ok(()));

        fixture.add_crate(5.0, 5.0);
        history.record_win(fixture.walk_north()).unwrap();
        fixture.session.document.undo();
        fixture.session.refresh();
        assert!(!save_win(&mut history, &fixture));
        assert_eq!(stored(&fixture), Some(win.clone()));
        assert!(history.record_win(Replay { invulnerability: vec![0], ..win }).is_err());
    }

    #[test]
    fn a_win_replaces_only_one_that_began_the_same_way() {
        let (mut fixture, mut history) = (Fixture::new(), PlayHistory::default());
        let plain = fixture.make_winnable();
        fixture.session.document.save(&RealDisk).unwrap();
        let mut carried = plain.clone();
        carried.progress.inventory = Some(Default::default());
        let later = Replay { last_hash: 1, ..plain.clone() };
        for win in [&plain, &carried, &later] {
            history.record_win(win.clone()).unwrap();
            assert!(save_win(&mut history, &fixture));
        }
        assert_eq!(designer_wins(&*fixture.session.document.source(), "test"), [Ok(later), Ok(carried)]);
    }

    #[test]
    fn resuming_keeps_the_whole_recording_unless_the_level_was_edited() {
        let (mut fixture, mut history) = (Fixture::new(), PlayHistory::default());
        let world = fixture.session.world().clone();
        let (mut recorder, mut state) = ReplayRecorder::start("test", &world, Setup::default());
        (0..90).for_each(|_| recorder.step(&mut state, &world, &Command::default().moving(1.0, 0.0), &mut Vec::new()));
        recorder.seek(&mut state, &world, 60);
        let (replay, feet) = (recorder.to_replay(&world, &state), state.player(&world).feet);
        history.record_stop(recorder, state, replay);

        let (same, _) = history.resume(&world).unwrap().unwrap();
        assert_eq!((same.ticks(), same.assist_reason()), (0..=90, None));
        fixture.add_crate(5.0, 5.0);
        let (edited, state) = history.resume(fixture.session.world()).unwrap().unwrap();
        assert_eq!((edited.ticks(), state.player(&world).feet), (60..=60, feet));
        assert!(edited.assist_reason().is_some());
    }

    #[test]
    fn resuming_follows_a_weapon_that_was_renamed_meanwhile() {
        let (mut fixture, mut history) = (Fixture::new(), PlayHistory::default());
        fixture.define(|definitions| {
            definitions.weapons.insert("gun".into(), Default::default());
            definitions.player.loadout.weapons.push("gun".into());
        });
        fixture.refresh();
        let (mut recorder, state) = ReplayRecorder::start("test", fixture.session.world(), Setup::default());
        let replay = recorder.to_replay(fixture.session.world(), &state);
        history.record_stop(recorder, state, replay);

        definition_edits::rename(&mut fixture.session.document, DefKind::Weapon, "gun", "rifle").unwrap();
        fixture.refresh();
        let (recorder, state) = history.resume(fixture.session.world()).unwrap().unwrap();
        assert_eq!((recorder.assist_reason(), state.inventory().held.as_deref()), (None, Some("rifle")));
    }

    #[test]
    fn scanning_a_replay_reports_how_it_mismatches() {
        let mut fixture = Fixture::new();
        let win = fixture.make_winnable();
        let mismatch =
            |fixture: &Fixture, replay| scan_replay(fixture.session.world(), replay, &|_| true).unwrap().mismatch;
        let (older, forged) = (Replay { rules: 0, ..win.clone() }, Replay { last_hash: 1, ..win.clone() });
        assert_eq!((mismatch(&fixture, &win), mismatch(&fixture, &older)), (None, Some(ReplayMismatch::OtherRules(0))));
        assert!(matches!(mismatch(&fixture, &forged), Some(ReplayMismatch::Diverged(_))));
        fixture.add_crate(5.0, 5.0);
        assert_eq!(mismatch(&fixture, &win), Some(ReplayMismatch::OtherContent));

        let file = fixture.path("Test Game/game.ron");
        assert!(write_replay(&file, &win, &RealDisk).unwrap_err().cause.contains("not a replay"));
    }
}
