//! Play, the timeline and replay files.

use ridgeline_editor_core::playtest::play_history;
use ridgeline_sim::verify_proof;

use super::harness::*;

/// Flat ground, with an exit eight metres north of the start and an enemy that looks on from the east.
fn arena() -> TestEditor {
    let mut app = TestEditor::new();
    let document = app.document();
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
    app.press(CTRL, Key::S);
    app
}

pub(super) fn hold(app: &mut TestEditor, key: Key, frames: usize) {
    let event = |pressed| Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers: NONE };
    app.harness.event(event(true));
    app.harness.run_steps(frames);
    app.harness.event(event(false));
    app.settle();
}

fn saved_win(app: &mut TestEditor) -> Option<Replay> {
    let document = app.document();
    play_history::latest_designer_win(&*document.source(), document.level_name()).map(Result::unwrap)
}

#[test]
fn the_timeline_goes_back_to_what_an_enemy_was_doing_and_play_resumes_there_after_an_edit() {
    let mut app = arena();
    let level = app.level().clone();
    app.press(NONE, Key::F5);
    hold(&mut app, Key::S, 40);
    app.press(NONE, Key::Escape);
    assert!(app.shows("Sentry, ") && !app.shows("Sentry, Idle"));
    app.press(NONE, Key::Home);
    assert!(app.shows("Sentry, Idle") && app.shows("0:00.00"));
    app.click("One tick on");
    assert!(app.shows("0:00.01"));

    let track = app.harness.get_by_label("Timeline").rect();
    app.drag(&[track.lerp_inside([0.05, 0.5]), track.lerp_inside([0.3, 0.5])]);
    app.press(NONE, Key::F5);
    let stopped = app.workspace().play.history.stopped_at().unwrap();
    assert!((85..95).contains(&stopped), "{stopped}");
    assert!(*app.level() == level && !app.document().has_unsaved_changes());

    app.document().step("Move", |edit| edit.set_position(Id(2), Vec3::new(32.0, 0.0, 36.0)));
    app.press(CTRL, Key::F5);
    assert!(app.shows("No proof: it was resumed after an edit") && app.shows("0:01."));
    hold(&mut app, Key::W, 60);
    app.press(NONE, Key::F5);
    app.press(CTRL, Key::S);
    assert!(app.editor().messages.lines().any(|line| line.text().contains("This win is no proof")));
    assert_eq!(saved_win(&mut app), None);
}

#[test]
fn a_win_is_kept_as_proof_and_its_file_says_when_the_level_has_changed() {
    let mut app = arena();
    app.press(NONE, Key::F5);
    hold(&mut app, Key::W, 50);
    app.press(NONE, Key::F5);
    let win = saved_win(&mut app).unwrap();
    assert_eq!(verify_proof(app.editor().session.world(), &win), Ok(()));

    let file = app.path("sent.replay");
    app.perform(PlayAction::SaveReplay);
    app.enter(file.to_str().unwrap());
    for has_changed in [false, true] {
        app.perform(PlayAction::OpenReplay);
        app.enter(file.to_str().unwrap());
        app.wait_until(|app| app.shows("To the beginning"));
        assert_eq!(app.shows("made on another version of the level"), has_changed);
        app.press(NONE, Key::F5);
        app.document().step("Remove", |edit| edit.set_object(Id(3), None));
    }
    assert_eq!(saved_win(&mut app), Some(win));
}

#[test]
fn invulnerability_is_turned_on_in_a_pause_and_spoils_the_proof() {
    let mut app = arena();
    app.press(NONE, Key::F5);
    app.press(NONE, Key::Escape);
    app.click("Invulnerable from now on");
    app.press(NONE, Key::Enter);
    hold(&mut app, Key::W, 50);
    assert!(app.shows("No proof: the player was invulnerable") && saved_win(&mut app).is_none());
}
