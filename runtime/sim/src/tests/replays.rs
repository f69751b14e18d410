use ridgeline_formats::player::{replay::ReplayStart, save::LevelEntry};

use super::harness::*;
use crate::{Replay, ReplayMismatch, ReplayRecorder, record, verify, verify_proof};

/// A soldier beside the way to an exit, which is 30 m ahead of the start.
fn skirmish() -> TestLevel {
    let mut test = TestLevel::new();
    test.setup = Setup { seed: 5, ..Setup::default() };
    test.definitions.player.health = 5000.0;
    test.add("Start", vec3(32.0, 0.0, 40.0), Vec3::ONE);
    test.add("Exit", vec3(32.0, 0.0, 10.0), Vec3::splat(6.0));
    test.enemy("soldier", vec3(42.0, 0.0, 25.0));
    test
}

/// Shoots about for 22 seconds, and then walks to the exit.
fn command(tick: u32) -> Command {
    match tick {
        ..1320 => Command { fire: tick % 90 < 9, ..still().looking((tick % 100) as f32, 0.0) },
        _ => forward(),
    }
}

fn win(world: &World) -> Replay {
    record("one", world, LevelEntry { seed: 5, ..Default::default() }, (0..2400).map(command))
}

fn play(recorder: &mut ReplayRecorder, state: &mut State, world: &World, ticks: u32) {
    (0..ticks).for_each(|_| recorder.step(state, world, &command(state.tick()), &mut Vec::new()));
}

#[test]
fn a_recorded_win_is_proof_and_ends_with_the_level() {
    let test = skirmish();
    let replay = Replay::read("a", &win(&test.world()).to_bytes().unwrap()).unwrap();
    assert_eq!(verify_proof(&test.world(), &replay), Ok(()));
    let end = verify(&test.world(), &replay).unwrap();
    assert!(end.statistics().damage_taken > 0.0 && end.statistics().ticks as usize == replay.commands.len());
}

#[test]
fn a_replay_says_how_it_fails_to_match() {
    let mut test = skirmish();
    let (world, replay) = (test.world(), win(&test.world()));
    assert_eq!(verify_proof(&world, &Replay { rules: 0, ..replay.clone() }), Err(ReplayMismatch::OtherRules(0)));
    for (tick, found) in [(700, 1200), (1400, replay.commands.len() as u32)] {
        let mut changed = replay.clone();
        changed.commands[tick..tick + 9].fill(still().moving(0.0, 1.0));
        assert_eq!(verify_proof(&world, &changed), Err(ReplayMismatch::Diverged(found)));
    }
    let unfinished = record("one", &world, replay.progress.clone(), [still(); 9]);
    assert_eq!(verify_proof(&world, &unfinished), Err(ReplayMismatch::NotWon));

    test.block(vec3(32.0, 0.0, 20.0), vec3(40.0, 4.0, 1.0));
    let walled = test.world();
    assert_eq!(verify_proof(&walled, &replay), Err(ReplayMismatch::OtherContent));
    let (mut recorder, mut state) = ReplayRecorder::open(&walled, &replay);
    recorder.seek(&mut state, &walled, u32::MAX);
    assert_eq!((state.tick() as usize, state.outcome()), (replay.commands.len(), None), "it opens all the same");
}

#[test]
fn any_tick_can_be_gone_back_to_and_played_on_from() {
    let test = skirmish();
    let world = test.world();
    let (mut recorder, mut state) = ReplayRecorder::start("one", &world, test.setup.clone());
    let mut hashes = vec![state.hash()];
    for _ in 0..1300 {
        play(&mut recorder, &mut state, &world, 1);
        hashes.push(state.hash());
    }
    for tick in [1299, 0, 601, 600, 119, 120, 1300, 500] {
        recorder.seek(&mut state, &world, tick);
        assert_eq!((state.tick(), state.hash()), (tick, hashes[tick as usize]));
    }
    assert_eq!(recorder.to_replay(&world, &state).commands.len(), 1300, "looking back loses nothing");

    (0..900).for_each(|_| recorder.step(&mut state, &world, &forward(), &mut Vec::new()));
    let branch = recorder.to_replay(&world, &state);
    assert!(branch.commands.len() < 1300 && verify_proof(&world, &branch).is_ok());
}

#[test]
fn the_history_agrees_with_every_tick_after_control_is_taken() {
    let test = skirmish();
    let world = test.world();
    let (mut recorder, mut state) = ReplayRecorder::start("one", &world, test.setup.clone());
    play(&mut recorder, &mut state, &world, 900);
    recorder.seek(&mut state, &world, 200);
    (0..900).for_each(|_| recorder.step(&mut state, &world, &forward(), &mut Vec::new()));
    let history = recorder.history().clone();
    assert!(history.spans()[&Id(3)].len() > 3);
    assert_eq!(history.events().last(), Some(&(*recorder.ticks().end(), Event::Ended)));
    for tick in recorder.ticks() {
        recorder.seek(&mut state, &world, tick);
        let soldier = state.characters(&world).next().unwrap();
        let span = history.spans()[&soldier.id].iter().rfind(|span| span.from <= tick).unwrap();
        assert_eq!((span.activity, span.reason), (soldier.activity, soldier.reason), "tick {tick}");
    }
}

#[test]
fn a_long_run_keeps_few_states_and_still_seeks_exactly() {
    let world = TestLevel::new().world();
    let (mut recorder, mut state) = ReplayRecorder::start("one", &world, Setup::default());
    play(&mut recorder, &mut state, &world, 1001);
    let early = state.hash();
    play(&mut recorder, &mut state, &world, 32_000);
    let last = state.hash();
    for (tick, hash) in [(1001, early), (33_001, last)] {
        recorder.seek(&mut state, &world, tick);
        assert_eq!(state.hash(), hash);
    }
}

#[test]
fn an_assisted_run_replays_exactly_and_is_no_proof() {
    let mut test = skirmish();
    let world = test.world();
    let is_assisted = |world: &World, replay: &Replay| {
        verify(world, replay).unwrap().outcome().is_some()
            && matches!(verify_proof(world, replay), Err(ReplayMismatch::Assisted(_)))
    };
    let (mut recorder, mut state) = ReplayRecorder::start("one", &world, test.setup.clone());
    for invulnerable in [false, true, false] {
        state.set_invulnerable(invulnerable);
        play(&mut recorder, &mut state, &world, 800);
    }
    assert!(is_assisted(&world, &recorder.to_replay(&world, &state)));

    let from_here = Setup { start: Some((vec3(32.0, 0.0, 20.0), 0.0)), ..Setup::default() };
    let (mut placed, mut there) = ReplayRecorder::start("one", &world, from_here);
    play(&mut placed, &mut there, &world, 2000);
    assert!(is_assisted(&world, &placed.to_replay(&world, &there)));

    recorder.seek(&mut state, &world, 500);
    test.block(vec3(38.0, 0.0, 30.0), vec3(1.0, 4.0, 20.0));
    let edited = test.world();
    let (mut resumed, mut state) = ReplayRecorder::resume("one", &edited, &state).unwrap();
    play(&mut resumed, &mut state, &edited, 2000);
    let replay = resumed.to_replay(&edited, &state);
    assert!(matches!(replay.beginning, ReplayStart::Moment(_)) && *resumed.ticks().start() == 500);
    assert!(is_assisted(&edited, &Replay::read("a", &replay.to_bytes().unwrap()).unwrap()));
}
