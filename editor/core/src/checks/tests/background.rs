//! The checks as the editor and the command line run them.

use std::sync::mpsc;

use glam::{Vec3, vec3};
use ridgeline_formats::{
    io::store::RealDisk,
    project::{
        object::{Object, ObjectKind},
        story::{Action, TriggerEvent},
    },
};

use super::harness::{Harness, START};
use crate::{
    checks::{Check, LiveChecks, check_project},
    fixture::crate_at,
    game::levels,
};

#[test]
fn an_edit_is_followed_by_checks_of_its_surroundings_alone() {
    let mut harness = Harness::new();
    let places = (0..2500u16).map(|index| vec3(f32::from(index % 50 + 1), 0.0, f32::from(index / 50 + 1)));
    let pebble = |place| Object { scale: Vec3::splat(0.1), ..crate_at(place) };
    let pebbles: Vec<_> = harness.edit(|edit| places.map(|place| edit.add_object(pebble(place))).collect());
    harness.apply_edits();
    while harness.checker.check_next_item() {}
    harness.change(pebbles[1275], |pebble| pebble.position.y = 3.0);
    harness.apply_edits();
    let checked = std::iter::from_fn(|| harness.checker.check_next_item().then_some(())).count();
    assert!((1..=9).contains(&checked), "{checked}");
    assert_eq!(harness.checker.report().problems[0].items, [pebbles[1275]]);
}

#[test]
fn the_background_checks_follow_the_session_and_announce_it() {
    let (mut harness, (notify, announced)) = (Harness::new(), mpsc::channel());
    let live = LiveChecks::start(&harness.fixture.session, move || _ = notify.send(()));
    assert!(live.wait_for_report().problems.is_empty());
    harness.edit(|edit| edit.set_object(START, None));
    let refresh = harness.fixture.session.refresh();
    live.apply_changes(&harness.fixture.session, &refresh);
    let report = live.wait_for_report();
    assert_eq!((report.errors(), report.problems[0].check), (1, Check::NoStart));
    drop(live);
    assert!(announced.iter().count() >= 2, "and the thread has ended, or this would wait for ever");
}

#[test]
fn a_project_with_errors_saves_and_is_checked_from_disk() {
    let mut harness = Harness::new();
    harness.edit(|edit| edit.set_object(START, None));
    harness.fixture.save();
    let root = harness.fixture.session.document.root();
    let problems = check_project(root, &RealDisk).unwrap();
    let unchecked = "Not checked: pits, dead ends, shortcuts, and which exits, keys, triggers and pickups are out of reach, since there is no start";
    let messages: Vec<_> = problems.iter().map(ToString::to_string).collect();
    assert_eq!(messages, ["test: This level has no player start".into(), format!("test: {unchecked}")]);

    std::fs::write(root.join("levels/test/level.ron"), "(version: 1, objects: {").unwrap();
    let problems = check_project(root, &RealDisk).unwrap();
    assert_eq!([problems[0].problem.check, problems[1].problem.check], [Check::UnreadableFile, Check::NotChecked]);
    assert!(problems[0].to_string().contains("level.ron, line 1"));
    assert!(problems[1].to_string().contains("anything in this level"));
    assert!(check_project(&root.join("levels"), &RealDisk).is_err());
}

#[test]
fn a_game_whose_exits_miss_the_ending_or_a_level_is_named_in_the_editor_and_from_disk() {
    let mut harness = Harness::new();
    let second = levels::add(&mut harness.fixture.session.document, Default::default).unwrap();
    let names = |harness: &mut Harness| {
        let live: Vec<_> = harness.problems().iter().map(|problem| problem.check.name()).collect();
        harness.fixture.save();
        let problems = check_project(harness.fixture.session.document.root(), &RealDisk).unwrap();
        assert_eq!(problems.iter().map(|found| found.problem.check.name()).collect::<Vec<_>>(), live);
        live
    };
    assert!(names(&mut harness).is_empty());
    let exit = harness.exit;
    harness.change(exit, |exit| exit.kind = ObjectKind::Zone);
    harness.trigger(TriggerEvent::Entered(exit), [Action::ChangeLevel("test".into())]);
    assert_eq!(names(&mut harness), ["unreachable-ending", "unreachable-level"]);
    harness.assert_finds(Check::UnreachableEnding, "test leads to test");
    harness.trigger(TriggerEvent::Timer(5.0), [Action::Win]);
    assert_eq!(names(&mut harness), ["unreachable-level"]);
    harness.assert_finds(Check::UnreachableLevel, &second);

    harness.edit(|edit| edit.set_file(&format!("levels/{second}/level.ron"), Some(b"(".to_vec())));
    harness.assert_finds(Check::NotChecked, "level.ron");
}
