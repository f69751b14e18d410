use eframe::egui::{Key, Modifiers};
use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    object::{ObjectKind, Patrol},
    story::{Trigger, TriggerEvent},
};

use super::rig::Rig;

const TROOPER: Id = Id(3);
/// Of the blank level, and each well apart from the others.
const CRATES: [Id; 3] = [Id(17), Id(19), Id(20)];

fn await_checks(rig: &mut Rig) {
    rig.settle();
    rig.desk().guides.checks.wait_for_report();
    rig.settle();
}

fn lift(rig: &mut Rig, ids: &[Id]) {
    rig.desk().session.document.step("Lift", |edit| {
        ids.iter().for_each(|id| edit.set_position(*id, edit.level().objects[id].position + Vec3::Y * 5.0));
    });
    await_checks(rig);
}

#[test]
fn a_problem_is_listed_gone_to_fixed_and_brought_back_by_undo() {
    let mut rig = Rig::new();
    await_checks(&mut rig);
    rig.click("No problems");
    assert!(rig.shows("No problems in this level"));
    lift(&mut rig, &CRATES[1..2]);
    assert!(rig.shows("1 warning"));
    rig.click("floats 5.0 m above the surface");
    let place = rig.level().objects[&CRATES[1]].position;
    assert!(
        rig.desk().session.selection == [CRATES[1]].into()
            && rig.desk().navigator.camera.position.distance(place) < 20.0
    );
    rig.click("Drop it to the surface");
    await_checks(&mut rig);
    assert!(rig.shows("No problems in this level"));
    rig.press(Modifiers::COMMAND, Key::Z);
    await_checks(&mut rig);
    assert!(rig.shows("Crate #19 floats"));
}

#[test]
fn f8_steps_through_the_problems_and_fix_all_is_one_step() {
    let mut rig = Rig::new();
    lift(&mut rig, &CRATES);
    for id in [CRATES[0], CRATES[1], CRATES[2], CRATES[0]] {
        rig.press(Modifiers::NONE, Key::F8);
        assert_eq!(rig.desk().session.selection, [id].into());
    }
    rig.click("3 warnings");
    rig.click("Choose a fix for all");
    rig.click("Fix it where it is (3)");
    await_checks(&mut rig);
    assert!(rig.shows("No problems in this level") && rig.desk().session.document.history().1 == 2);
}

#[test]
fn one_click_on_fix_all_makes_three_enemies_with_no_waypoints_stand_guard() {
    let mut rig = Rig::new();
    rig.desk().session.document.step("Enemies", |edit| {
        let level = edit.level().clone();
        level.waypoints.keys().for_each(|&id| edit.set_waypoint(id, None));
        for _ in 0..2 {
            edit.add_object(level.objects[&TROOPER].clone());
        }
    });
    await_checks(&mut rig);
    rig.click("warnings");
    assert!(rig.shows("Enemies with no route"));
    rig.click("Fix all");
    await_checks(&mut rig);
    assert!(rig.shows("No problems in this level") && rig.desk().session.document.history().1 == 2);
}

#[test]
fn a_route_is_made_for_the_selected_enemy_by_clicks_in_the_view() {
    let mut rig = Rig::new();
    rig.desk().session.selection = [TROOPER].into();
    rig.press(Modifiers::NONE, Key::P);
    rig.click("Route");
    rig.click("New route");
    [0.4, 0.6].into_iter().for_each(|x| rig.drag(&[rig.in_view(x, 0.8)]));
    let (&id, route) = rig.level().routes.first_key_value().unwrap();
    assert_eq!(route.stops.len(), 2);
    assert!(
        matches!(&rig.level().objects[&TROOPER].kind, ObjectKind::Enemy(enemy) if enemy.patrol == Patrol::Route(id))
    );
    assert!(rig.shows("Stop 2"));
    rig.click("Delete the route");
    assert!(rig.level().routes.is_empty());
}

#[test]
fn a_dragged_rectangle_is_filled_in_the_background_and_has_no_problems() {
    let mut rig = Rig::new();
    let before = rig.level().waypoints.len();
    rig.press(Modifiers::NONE, Key::P);
    rig.click("Fill");
    rig.drag(&[rig.in_view(0.2, 0.9), rig.in_view(0.7, 0.45)]);
    while rig.desk().guides.filling.is_some() {
        std::thread::sleep(std::time::Duration::from_millis(20));
        rig.harness.step();
    }
    await_checks(&mut rig);
    assert!(rig.level().waypoints.len() > before + 2 && rig.shows("Added"));
    assert!(rig.desk().guides.checks.report().broken_links.is_empty());
}

#[test]
fn a_walk_in_play_becomes_waypoints_when_play_stops() {
    let mut rig = Rig::new();
    let before = rig.level().clone();
    rig.press(Modifiers::NONE, Key::P);
    rig.click("Walk");
    rig.harness.key_down(Key::W);
    rig.harness.run_steps(50);
    rig.harness.key_up(Key::W);
    assert!(*rig.level() == before);
    rig.press(Modifiers::NONE, Key::F5);
    assert!(rig.level().links.len() >= before.links.len() + 2 && rig.desk().session.document.history().1 == 1);
}

#[test]
fn going_to_a_dead_trigger_opens_it() {
    let mut rig = Rig::new();
    let trigger = Trigger { when: TriggerEvent::Killed(CRATES[0]), ..Trigger::default() };
    rig.desk().session.document.step("Add", |edit| edit.set_trigger(Id(90_000), Some(trigger)));
    await_checks(&mut rig);
    rig.press(Modifiers::NONE, Key::F8);
    assert_eq!(rig.desk().wiring.open, Some(Id(90_000)));
}

#[test]
fn what_was_not_checked_is_said_in_the_panel_and_the_status_bar() {
    let mut rig = Rig::new();
    let start = *rig.level().objects.iter().find(|(_, object)| object.kind == ObjectKind::Start).unwrap().0;
    rig.desk().session.document.step("Delete", |edit| edit.set_object(start, None));
    await_checks(&mut rig);
    rig.click("not all checked");
    assert!(rig.shows("out of reach, since there is no start") && !rig.shows("Not checked yet"));
}
