//! Recording, rewinding, and what the shipped game keeps and checks.

use std::sync::Arc;

use eframe::egui::Key;
use ridgeline_formats::{
    project::{
        object::Kind,
        story::{Action, When},
    },
    replay::{Beginning, Replay},
};
use ridgeline_sim::{Mismatch, proves, verify};

use super::{fixture::Fixture, rig::Rig};
use crate::{
    play::profile::LAST_REPLAY,
    shipped::verify::{Finding, verify_project},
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
    let mut rig = Rig::trial(&guarded());
    rig.hold(Key::D, 1.0);
    rig.hold(Key::Enter, 1.5);
    rig.tap(Key::Escape);
    let (end, hash) = (rig.view.state().tick(), rig.view.state().hash());
    rig.view.seek(30);
    rig.wait(0.3);
    assert_eq!((rig.view.state().tick(), rig.bullets()), (30, 50));
    rig.view.step();
    assert_eq!(rig.view.state().tick(), 31);
    rig.view.watch(2.0);
    rig.hold(Key::A, 2.0);
    assert_eq!((rig.view.state().tick(), rig.view.state().hash(), rig.view.watching()), (end, hash, Some(0.0)));

    rig.view.watch(1.0);
    rig.wait(0.5);
    assert!(*rig.view.recorder().ticks().end() >= end + 29, "from its end the game runs on");
}

#[test]
fn taking_control_replaces_what_followed_and_can_still_be_proof() {
    let mut rig = Rig::trial(&guarded());
    rig.hold(Key::S, 3.0);
    rig.view.seek(5);
    rig.view.take_control();
    rig.finish_level();
    let (replay, world) = (rig.view.replay(), rig.session().venue.world.clone());
    assert!(replay.commands.len() < 170 && proves(&world, &replay).is_ok());

    rig.view.seek(20);
    rig.view.set_invulnerable(true);
    rig.view.take_control();
    rig.finish_level();
    let replay = rig.view.replay();
    assert!(verify(&world, &replay).is_ok() && matches!(proves(&world, &replay), Err(Mismatch::Aided(_))));
}

#[test]
fn the_shipped_game_keeps_its_last_run_even_across_a_load() {
    let (data, mut fixture) = (tempfile::tempdir().unwrap(), guarded());
    fixture.trigger("one", When::LevelStarts, vec![Action::Wait(0.5), Action::Checkpoint]);
    let mut rig = Rig::begun(&fixture, data.path());
    let world = rig.session().venue.world.clone();
    rig.wait(1.0);
    rig.tap(Key::F5);
    rig.hold(Key::S, 1.0);
    rig.tap(Key::F9);
    rig.finish_level();
    drop(rig);
    assert_eq!(proves(&world, &last_replay(&data)), Ok(()));

    let mut rig = Rig::begun(&fixture, data.path());
    rig.tap(Key::F9);
    rig.hold(Key::A, 0.5);
    let hash = rig.view.state().hash();
    drop(rig);
    let replay = last_replay(&data);
    assert!(matches!(replay.beginning, Beginning::Moment(_)) && verify(&world, &replay).unwrap().hash() == hash);

    drop(Rig::shipped(&fixture, data.path()));
    assert_eq!(last_replay(&data), replay, "the title screen is no run");
}

#[test]
fn verifying_names_each_level_and_fails_on_any_difference() {
    let mut fixture = Fixture::new();
    let mut rig = Rig::trial(&fixture);
    rig.finish_level();
    fixture.assets.insert(Replay::proof_path("one"), rig.view.replay().to_bytes().unwrap());
    let report = |fixture: &Fixture| {
        let mut findings = Vec::new();
        verify_project(&fixture.project, Arc::new(fixture.files()), &mut |finding| findings.push(finding));
        findings
    };
    let failures = |fixture: &Fixture| {
        let failed = report(fixture).into_iter().filter(|finding| matches!(finding, Finding::Failed(_)));
        failed.map(|finding| finding.to_string()).collect::<Vec<_>>()
    };
    let findings = report(&fixture);
    assert!(matches!(findings[..], [Finding::Verified { .. }, Finding::NoRun { .. }, Finding::Loaded { assets: 4 }]));

    fixture.assets.remove("calm");
    fixture.place("one", Kind::Zone, 3.0, 3.0);
    let failures = failures(&fixture);
    assert!(failures[0].contains("levels/one/win.replay: it was made on another version"), "{failures:?}");
    assert_eq!(failures[1..], ["calm: there is no such file"]);
}
