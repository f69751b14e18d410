//! Recording, rewinding, and what the shipped game keeps and checks.

use std::sync::Arc;

use egui::Key;
use ridgeline_formats::{
    player::{
        replay::{Replay, ReplayStart},
        save::LevelEntry,
    },
    project::{
        object::ObjectKind,
        story::{Action, TriggerEvent},
    },
};
use ridgeline_sim::{Command, ReplayMismatch, World, record, verify, verify_proof};

use super::{fixture::Fixture, harness::Harness};
use crate::{
    play::player_profile::LAST_REPLAY,
    shipped::verify::{VerifyFinding, verify_project},
};

fn guarded() -> Fixture {
    let mut fixture = Fixture::new();
    fixture.guard("one", 9.0, 6.0);
    fixture
}

fn last_replay(data: &tempfile::TempDir) -> Replay {
    Replay::read(LAST_REPLAY, &std::fs::read(data.path().join(LAST_REPLAY)).unwrap()).unwrap()
}

#[test]
fn watching_a_recording_ends_in_the_state_that_play_did() {
    let mut harness = Harness::in_editor(&guarded());
    harness.hold(Key::D, 1.0);
    harness.hold(Key::Enter, 1.5);
    harness.tap(Key::Escape);
    let (end, hash) = (harness.view.state().tick(), harness.view.state().hash());
    harness.view.seek(30);
    harness.wait(0.3);
    assert_eq!((harness.view.state().tick(), harness.bullets()), (30, 50));
    harness.view.step();
    assert_eq!(harness.view.state().tick(), 31);
    harness.view.set_replay_speed(2.0);
    harness.hold(Key::A, 2.0);
    assert_eq!((harness.view.state().tick(), harness.view.state().hash()), (end, hash));
    assert_eq!(harness.view.replay_speed(), Some(0.0));

    harness.view.set_replay_speed(1.0);
    harness.wait(0.5);
    assert!(*harness.view.recorder().ticks().end() >= end + 29, "from its end the game runs on");
}

#[test]
fn taking_control_replaces_what_followed_and_can_still_be_proof() {
    let mut harness = Harness::in_editor(&guarded());
    harness.hold(Key::S, 3.0);
    harness.view.seek(5);
    harness.view.take_control();
    harness.finish_level();
    let (replay, world) = (harness.view.replay(), harness.session().level.world.clone());
    assert!(replay.commands.len() < 170 && verify_proof(&world, &replay).is_ok());

    harness.view.seek(20);
    harness.view.set_invulnerable(true);
    harness.view.take_control();
    harness.finish_level();
    let replay = harness.view.replay();
    assert!(verify(&world, &replay).is_ok());
    assert!(matches!(verify_proof(&world, &replay), Err(ReplayMismatch::Assisted(_))));
}

#[test]
fn the_shipped_game_keeps_its_last_run_even_across_a_load() {
    let (data, mut fixture) = (tempfile::tempdir().unwrap(), guarded());
    fixture.trigger("one", TriggerEvent::LevelStarts, vec![Action::Wait(0.5), Action::Checkpoint]);
    let mut harness = Harness::new_game(&fixture, data.path());
    let world = harness.session().level.world.clone();
    harness.wait(1.0);
    harness.tap(Key::F5);
    harness.hold(Key::S, 1.0);
    harness.tap(Key::F9);
    harness.finish_level();
    drop(harness);
    assert_eq!(verify_proof(&world, &last_replay(&data)), Ok(()));

    let mut harness = Harness::new_game(&fixture, data.path());
    harness.tap(Key::F9);
    harness.hold(Key::A, 0.5);
    let hash = harness.view.state().hash();
    drop(harness);
    let replay = last_replay(&data);
    assert!(matches!(replay.beginning, ReplayStart::Moment(_)) && verify(&world, &replay).unwrap().hash() == hash);

    drop(Harness::shipped(&fixture, data.path()));
    assert_eq!(last_replay(&data), replay, "the title screen is no run");
}

fn findings(fixture: &Fixture) -> Vec<VerifyFinding> {
    let mut findings = Vec::new();
    verify_project(&fixture.project, Arc::new(fixture.files()), &mut |finding| findings.push(finding));
    findings
}

fn verdict(fixture: &Fixture) -> String {
    findings(fixture).last().unwrap().to_string()
}

/// Stores a walk to the exit as the win of this visit, and gives what it leaves.
fn store_win(fixture: &mut Fixture, level: &str, visit: usize, progress: LevelEntry) -> LevelEntry {
    let world = World::new(&fixture.levels[level], &fixture.project.definitions, &fixture.load_assets());
    let win = record(level, &world, progress.clone(), [Command::default().moving(1.0, 0.0); 300]);
    fixture.assets.insert(Replay::nth_win_path(level, visit), win.to_bytes().unwrap());
    LevelEntry { inventory: Some(verify(&world, &win).unwrap().inventory().clone()), ..progress }
}

#[test]
fn verifying_names_each_level_and_fails_on_any_difference() {
    let mut fixture = Fixture::new();
    let mut harness = Harness::in_editor(&fixture);
    harness.finish_level();
    fixture.assets.insert(Replay::win_path("one"), harness.view.replay().to_bytes().unwrap());
    let found = findings(&fixture);
    assert!(matches!(
        found[..],
        [VerifyFinding::Verified { .. }, VerifyFinding::Loaded { assets: 4 }, VerifyFinding::Incomplete { .. }]
    ));

    fixture.assets.remove("calm");
    fixture.place("one", ObjectKind::Zone, 3.0, 3.0);
    let failed = findings(&fixture).into_iter().filter(|finding| matches!(finding, VerifyFinding::Failed(_)));
    let failures: Vec<_> = failed.map(|finding| finding.to_string()).collect();
    assert_eq!((failures.len(), &*failures[0]), (2, "calm: there is no such file"));
    assert!(failures[1].contains("levels/one/win.replay: it was made on another version"), "{failures:?}");
}

#[test]
fn verifying_requires_each_win_to_begin_with_what_the_last_one_left() {
    let mut fixture = Fixture::new();
    let left = store_win(&mut fixture, "one", 0, LevelEntry::default());
    store_win(&mut fixture, "two", 0, left.clone());
    assert_eq!(verdict(&fixture), "The game is verified by a chain of wins: one, two, the ending");
    store_win(&mut fixture, "two", 0, LevelEntry::default());
    assert_eq!(verdict(&fixture), "levels/two/win.replay: it does not begin with what the win before it left");
    store_win(&mut fixture, "one", 0, left);
    assert_eq!(verdict(&fixture), "levels/one/win.replay: it does not begin as a new game does");
}

#[test]
fn verifying_goes_where_the_levels_lead_and_not_down_the_list() {
    let mut fixture = Fixture::new();
    fixture.trigger("two", TriggerEvent::LevelStarts, vec![Action::ChangeLevel("one".into())]);
    let mut progress = LevelEntry::default();
    for (level, visit) in [("one", 0), ("two", 0), ("one", 1)] {
        progress = store_win(&mut fixture, level, visit, progress);
    }
    assert_eq!(findings(&fixture).iter().filter(|it| matches!(it, VerifyFinding::Verified { .. })).count(), 3);
    assert_eq!(verdict(&fixture), "The game is not verified, since no win is stored that leads on from two");

    fixture.trigger("one", TriggerEvent::LevelStarts, vec![Action::Win]);
    store_win(&mut fixture, "one", 0, LevelEntry::default());
    assert!(findings(&fixture).contains(&VerifyFinding::NotEntered { level: "two".into() }));
    assert_eq!(verdict(&fixture), "The game is verified by a chain of wins: one, the ending");
}
