//! Play, the timeline and replay files.

use eframe::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use glam::Vec3;
use ridgeline_editor_core::playtest::play_history;
use ridgeline_formats::{
    player::replay::Replay,
    project::{
        Id, Level,
        object::{Enemy, Object, ObjectKind},
    },
};
use ridgeline_sim::verify_proof;

use super::rig::Rig;

const NONE: Modifiers = Modifiers::NONE;

/// Flat ground, with an exit eight metres north of the start and an enemy that looks on from the east.
fn arena() -> Rig {
    let mut rig = Rig::new();
    let document = &mut rig.desk().session.document;
    let kind = document.project().definitions.enemies.keys().find(|name| name.contains("trooper")).unwrap().clone();
    let mut enemy = Object::new(ObjectKind::Enemy(Enemy { kind, ..Enemy::default() }), Vec3::new(50.0, 0.0, 40.0));
    (enemy.name, enemy.rotation.y) = ("Sentry".into(), 90.0);
    let exit = Object { scale: Vec3::splat(3.0), ..Object::new(ObjectKind::Exit, Vec3::new(32.0, 0.0, 32.0)) };
    let objects = [Object::new(ObjectKind::Start, Vec3::new(32.0, 0.0, 40.0)), exit, enemy];
    document.step("Clear", |edit| {
        let Level { objects: placed, triggers, waypoints, .. } = edit.level().clone();
        placed.into_keys().for_each(|id| edit.set_object(id, None));
        triggers.into_keys().for_each(|id| edit.set_trigger(id, None));
        waypoints.into_keys().for_each(|id| edit.set_waypoint(id, None));
        edit.set_terrain(Default::default());
        (1..).map(Id).zip(objects).for_each(|(id, object)| edit.set_object(id, Some(object)));
    });
    rig.press(Modifiers::COMMAND, Key::S);
    rig
}

pub(super) fn hold(rig: &mut Rig, key: Key, frames: usize) {
    let event = |pressed| Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: NONE };
    rig.harness.event(event(true));
    rig.harness.run_steps(frames);
    rig.harness.event(event(false));
    rig.settle();
}

fn own_win(rig: &mut Rig) -> Option<Replay> {
    let document = &rig.desk().session.document;
    play_history::latest_designer_win(&*document.source(), document.level_name()).map(Result::unwrap)
}

/// Until the replay has been played through.
fn await_timeline(rig: &mut Rig) {
    while !rig.shows("To the beginning") {
        std::thread::sleep(std::time::Duration::from_millis(10));
        rig.harness.step();
    }
}

#[test]
fn the_timeline_goes_back_to_what_an_enemy_was_doing_and_play_resumes_there_after_an_edit() {
    let mut rig = arena();
    let level = rig.level().clone();
    rig.press(NONE, Key::F5);
    hold(&mut rig, Key::S, 40);
    rig.press(NONE, Key::Escape);
    assert!(rig.shows("Sentry, ") && !rig.shows("Sentry, Idle"));
    rig.press(NONE, Key::Home);
    assert!(rig.shows("Sentry, Idle") && rig.shows("0:00.00"));
    rig.click("One tick on");
    assert!(rig.shows("0:00.01"));

    let track = rig.harness.get_by_label("Timeline").rect();
    rig.drag(&[track.lerp_inside([0.05, 0.5]), track.lerp_inside([0.3, 0.5])]);
    rig.press(NONE, Key::F5);
    let stopped = rig.desk().plays.stopped_at().unwrap();
    assert!((85..95).contains(&stopped), "{stopped}");
    assert!(*rig.level() == level && !rig.desk().session.document.has_unsaved_changes());

    rig.desk().session.document.step("Move", |edit| edit.set_position(Id(2), Vec3::new(32.0, 0.0, 36.0)));
    rig.press(Modifiers::COMMAND, Key::F5);
    assert!(rig.shows("No proof: it was resumed after an edit") && rig.shows("0:01."));
    hold(&mut rig, Key::W, 60);
    rig.press(NONE, Key::F5);
    rig.press(Modifiers::COMMAND, Key::S);
    assert!(rig.desk().messages.lines().any(|line| line.text().contains("This win is no proof")));
    assert_eq!(own_win(&mut rig), None);
}

#[test]
fn a_win_is_kept_as_proof_and_its_file_says_when_the_level_has_changed() {
    let mut rig = arena();
    rig.press(NONE, Key::F5);
    hold(&mut rig, Key::W, 50);
    rig.press(NONE, Key::F5);
    let win = own_win(&mut rig).unwrap();
    assert_eq!(verify_proof(rig.desk().session.world(), &win), Ok(()));

    let file = rig.path("sent.replay");
    rig.desk().actions.push(crate::action::Action::SaveReplay);
    rig.settle();
    rig.enter(file.to_str().unwrap());
    for has_changed in [false, true] {
        rig.desk().actions.push(crate::action::Action::OpenReplay);
        rig.settle();
        rig.enter(file.to_str().unwrap());
        await_timeline(&mut rig);
        assert_eq!(rig.shows("made on another version of the level"), has_changed);
        rig.press(NONE, Key::F5);
        rig.desk().session.document.step("Remove", |edit| edit.set_object(Id(3), None));
    }
    assert_eq!(own_win(&mut rig), Some(win));
}

#[test]
fn invulnerability_is_turned_on_in_a_pause_and_spoils_the_proof() {
    let mut rig = arena();
    rig.press(NONE, Key::F5);
    rig.press(NONE, Key::Escape);
    rig.click("Invulnerable from now on");
    rig.press(NONE, Key::Enter);
    hold(&mut rig, Key::W, 50);
    assert!(rig.shows("No proof: the player was invulnerable") && own_win(&mut rig).is_none());
}
