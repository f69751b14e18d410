//! Plays what version 1 recorded. The figures here are the ones that version 1 itself gave.

use std::{path::PathBuf, sync::Arc};

use glam::Vec3;
use ridgeline_formats::{
    assets::Assets,
    io::source::{FolderSource, Source},
    player::{
        replay::Replay,
        save_slots::{ResumePoint, SaveSlot},
        storage::PlayerFolder,
    },
    project::{Id, Level, Project, Visit},
};
use ridgeline_sim::{Outcome, RULES_VERSION, ReplayRecorder, Save, State, World, record};

struct Released {
    root: PathBuf,
    project: Project,
    level: Level,
}

impl Released {
    fn open(folder: &str) -> Self {
        let root = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("src/project/tests").join(folder);
        let project = Project::read(&FolderSource::new(&root)).unwrap();
        Self { level: Level::read(&FolderSource::new(&root), &project.game.levels[0]).unwrap(), project, root }
    }

    /// The fight needs no assets, and the valley those of the kit.
    fn world(&self) -> World {
        let assets = Assets::new(Arc::new(ridgeline_assets::blank()), self.project.imports.clone());
        World::new(&self.level, &self.project.definitions, &assets)
    }

    fn win(&self) -> Replay {
        let file = Replay::win_path(&self.project.game.levels[0]);
        Replay::read(&file, &FolderSource::new(&self.root).read(&file).unwrap()).unwrap()
    }

    fn save(&self) -> Save {
        let saved = SaveSlot::Quick.read(&PlayerFolder::new(self.root.join("player"))).unwrap();
        let ResumePoint::Moment(save) = saved.resume else { panic!() };
        assert_eq!(save.rules, 1);
        save
    }

    fn play_win(&self) -> (World, State) {
        let world = self.world();
        let (mut recorder, mut state) = ReplayRecorder::open(&world, &self.win());
        recorder.seek(&mut state, &world, u32::MAX);
        (world, state)
    }
}

fn assert_won_the_fight(world: &World, state: &State) {
    assert_eq!(state.outcome(), Some(&Outcome::Finished { next: None }));
    assert_eq!((state.tick(), state.player(world).feet), (1350, Vec3::new(33.588036, 0.0, 7.230441)));
    assert_eq!((state.inventory().health, state.inventory().ammunition["bullets"]), (396.0, 158));
    assert_eq!((state.statistics().kills, state.statistics().hits, state.variable("alarm")), (3, 27, 7));
    assert_eq!(Vec::from_iter(state.objectives(world).map(|objective| objective.done)), [true, true]);
}

fn finish(world: &World, mut state: State, win: &Replay) -> State {
    for command in &win.commands[state.tick() as usize..] {
        state.step(world, command, &mut Vec::new());
    }
    state
}

#[test]
fn wins_from_version_1_play_to_the_same_end() {
    let (world, state) = Released::open("version_1_fight").play_win();
    assert_won_the_fight(&world, &state);

    let (world, state) = Released::open("version_1").play_win();
    assert_eq!(state.outcome(), Some(&Outcome::Finished { next: None }));
    assert_eq!((state.tick(), state.player(&world).feet), (551, Vec3::new(95.53574, 2.5000381, 60.27543)));
}

#[test]
fn a_save_from_the_middle_of_a_fight_in_version_1_resumes_there_and_goes_on_the_same() {
    let mut fight = Released::open("version_1_fight");
    let whole = fight.world();
    // As an export has it, so that no definition is at the place in its list that the save knew.
    fight.project.definitions = fight.project.definitions.used_by(fight.level.names());
    assert!(!fight.project.definitions.enemies.contains_key("absent"));

    for world in [whole, fight.world()] {
        let state = State::from_save(&world, &fight.save()).unwrap();
        assert_eq!((state.tick(), state.player(&world).feet), (144, Vec3::new(18.277191, 0.0, 46.26782)));
        let health = Vec::from_iter(state.characters(&world).map(|character| (character.id, character.health)));
        assert_eq!(health, [(Id(7), 61.5), (Id(8), 70.0), (Id(9), 70.0)]);
        assert_eq!(Vec::from_iter(state.projectiles(&world, 1.0).map(|projectile| projectile.kind.speed)), [7.0]);
        assert_eq!(Vec::from_iter(state.objectives(&world).map(|it| it.text)), ["Open the gate", "Clear the yard"]);
        assert_eq!(state.dialogue(&world).unwrap().text, "They have seen you.");
        assert_won_the_fight(&world, &finish(&world, state, &fight.win()));
    }
}

#[test]
fn a_save_from_version_1_resumes_in_a_level_that_has_lost_objects() {
    let valley = Released::open("version_1");
    let world = valley.world();
    let state = State::from_save(&world, &valley.save()).unwrap();
    assert_eq!((state.tick(), state.player(&world).feet), (325, Vec3::new(96.0, 1.8153605, 119.95119)));
}

/// If this fails, the same controls now play differently. Raise `RULES_VERSION`, and only then change the hashes.
#[test]
fn the_golden_replay_gives_the_hashes_of_this_version_of_the_rules() {
    let fight = Released::open("version_1_fight");
    let win = fight.win();
    let run = record("yard", &fight.world(), win.progress, win.commands);
    assert_eq!(
        (RULES_VERSION, run.content, run.hashes, run.last_hash),
        (2, 5046651235473663435, vec![14311162345401502709, 5563383639867046238], 9988134918502650341)
    );
}
