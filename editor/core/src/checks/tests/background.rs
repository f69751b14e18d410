//! The checks as the editor and the command line run them.

use std::sync::mpsc;

use glam::vec3;
use ridgeline_formats::{
    io::store::RealDisk,
    project::{
        object::ObjectKind,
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
    let mut rig = Harness::new();
    let places =
        (0..2500u16).map(|index| vec3(f32::from(index % 50), 0.0, f32::from(index / 50)) + vec3(1.0, 0.0, 1.0));
    let pebble =
        |place| ridgeline_formats::project::object::Object { scale: glam::Vec3::splat(0.1), ..crate_at(place) };
    let pebbles: Vec<_> = rig.edit(|edit| places.map(|place| edit.add_object(pebble(place))).collect());
    rig.apply_edits();
    while rig.checker.check_next_item() {}
    rig.change(pebbles[1275], |pebble| pebble.position.y = 3.0);
    rig.apply_edits();
    let checked = std::iter::from_fn(|| rig.checker.check_next_item().then_some(())).count();
    assert!((1..=9).contains(&checked), "{checked}");
    assert_eq!(rig.checker.report().problems[0].items, [pebbles[1275]]);
}

#[test]
fn the_background_checks_follow_the_session_and_announce_it() {
    let (mut rig, (announce, announced)) = (Harness::new(), mpsc::channel());
    let live = LiveChecks::start(&rig.fixture.session, move || _ = announce.send(()));
    assert!(live.wait_for_report().problems.is_empty());
    rig.edit(|edit| edit.set_object(START, None));
    let refresh = rig.fixture.session.refresh();
    live.apply_changes(&rig.fixture.session, &refresh);
    let report = live.wait_for_report();
    assert_eq!((report.errors(), report.problems[0].check), (1, Check::NoStart));
    drop(live);
    assert!(announced.iter().count() >= 2, "and the thread has ended, or this would wait for ever");
}

#[test]
fn a_project_with_errors_saves_and_is_checked_from_disk() {
    let mut rig = Harness::new();
    rig.edit(|edit| edit.set_object(START, None));
    rig.fixture.session.document.save(&RealDisk).unwrap();
    let root = rig.fixture.session.document.root();
    let findings = check_project(root, &RealDisk).unwrap();
    let unchecked =
        "Not checked: pits, and which exits, keys, triggers and pickups are out of reach, since there is no start";
    assert_eq!(
        findings.iter().map(ToString::to_string).collect::<Vec<_>>(),
        ["test: This level has no player start".into(), format!("test: {unchecked}")]
    );

    std::fs::write(root.join("levels/test/level.ron"), "(version: 1, objects: {").unwrap();
    let findings = check_project(root, &RealDisk).unwrap();
    assert!(
        findings[0].problem.check == Check::UnreadableFile && findings[0].to_string().contains("level.ron, line 1")
    );
    assert!(
        findings[1].problem.check == Check::NotChecked && findings[1].to_string().contains("anything in this level")
    );
    assert!(check_project(&root.join("levels"), &RealDisk).is_err());
}

#[test]
fn a_game_whose_exits_miss_the_ending_or_a_level_is_named_in_the_editor_and_from_disk() {
    let mut rig = Harness::new();
    let second = levels::add(&mut rig.fixture.session.document).unwrap();
    let names = |rig: &mut Harness| {
        let live: Vec<_> = rig.problems().iter().map(|problem| problem.check.name()).collect();
        rig.fixture.session.document.save(&RealDisk).unwrap();
        let findings = check_project(rig.fixture.session.document.root(), &RealDisk).unwrap();
        assert_eq!(findings.iter().map(|finding| finding.problem.check.name()).collect::<Vec<_>>(), live);
        live
    };
    assert!(names(&mut rig).is_empty());
    let exit = rig.exit;
    rig.change(exit, |exit| exit.kind = ObjectKind::Zone);
    rig.trigger(TriggerEvent::Entered(exit), [Action::ChangeLevel("test".into())]);
    assert_eq!(names(&mut rig), ["unreachable-ending", "unreachable-level"]);
    rig.assert_finds(Check::UnreachableEnding, "test leads to test");
    rig.trigger(TriggerEvent::Timer(5.0), [Action::Win]);
    assert_eq!(names(&mut rig), ["unreachable-level"]);
    rig.assert_finds(Check::UnreachableLevel, &second);

    rig.edit(|edit| edit.set_file(&format!("levels/{second}/level.ron"), Some(b"(".to_vec())));
    rig.assert_finds(Check::NotChecked, "level.ron");
}
