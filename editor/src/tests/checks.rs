use ridgeline_formats::project::{
    object::Patrol,
    story::{Trigger, TriggerEvent},
};

use super::harness::*;

const TROOPER: Id = Id(3);
/// Of the blank level, and each well apart from the others.
const CRATES: [Id; 3] = [Id(17), Id(19), Id(20)];

fn await_checks(app: &mut TestEditor) {
    app.settle();
    app.editor().checks.wait_for_report();
    app.settle();
}

fn lift(app: &mut TestEditor, ids: &[Id]) {
    app.document().step("Lift", |edit| {
        ids.iter().for_each(|id| edit.set_position(*id, edit.level().objects[id].position + Vec3::Y * 5.0));
    });
    await_checks(app);
}

#[test]
fn a_problem_is_listed_gone_to_fixed_and_brought_back_by_undo() {
    let mut app = TestEditor::new();
    await_checks(&mut app);
    app.click("No problems");
    assert!(app.shows("No problems in this level"));
    lift(&mut app, &CRATES[1..2]);
    assert!(app.shows("1 warning"));
    app.click("floats 5.0 m above the surface");
    let place = app.level().objects[&CRATES[1]].position;
    assert_eq!(app.editor().session.selection, [CRATES[1]].into());
    assert!(app.editor().view.camera.position.distance(place) < 20.0);
    app.click("Drop it to the surface");
    await_checks(&mut app);
    assert!(app.shows("No problems in this level"));
    app.press(CTRL, Key::Z);
    await_checks(&mut app);
    assert!(app.shows("Crate #19 floats"));
}

#[test]
fn f8_steps_through_the_problems_and_fix_all_is_one_step() {
    let mut app = TestEditor::new();
    lift(&mut app, &CRATES);
    for id in [CRATES[0], CRATES[1], CRATES[2], CRATES[0]] {
        app.press(NONE, Key::F8);
        assert_eq!(app.editor().session.selection, [id].into());
    }
    app.click("3 warnings");
    app.click("Choose a fix for all");
    app.click("Pin it in place (3)");
    await_checks(&mut app);
    assert!(app.shows("No problems in this level") && app.document().history().1 == 2);
}

#[test]
fn one_click_on_fix_all_makes_three_enemies_with_no_waypoints_stand_guard() {
    let mut app = TestEditor::new();
    app.document().step("Enemies", |edit| {
        let level = edit.level().clone();
        level.waypoints.keys().for_each(|&id| edit.set_waypoint(id, None));
        for _ in 0..2 {
            edit.add_object(level.objects[&TROOPER].clone());
        }
    });
    await_checks(&mut app);
    app.click("warnings");
    assert!(app.shows("Enemies with no route"));
    app.click("Fix all");
    await_checks(&mut app);
    assert!(app.shows("No problems in this level") && app.document().history().1 == 2);
}

#[test]
fn a_route_is_made_for_the_selected_enemy_by_clicks_in_the_view() {
    let mut app = TestEditor::new();
    app.editor().session.selection = [TROOPER].into();
    app.press(NONE, Key::P);
    app.click("Route");
    app.click("New route");
    [0.4, 0.6].into_iter().for_each(|x| app.drag(&[app.in_view(x, 0.8)]));
    let (&id, route) = app.level().routes.first_key_value().unwrap();
    assert_eq!(route.stops.len(), 2);
    assert!(
        matches!(&app.level().objects[&TROOPER].kind, ObjectKind::Enemy(enemy) if enemy.patrol == Patrol::Route(id))
    );
    assert!(app.shows("Stop 2"));
    app.click("Delete the route");
    assert!(app.level().routes.is_empty());
}

#[test]
fn a_dragged_rectangle_is_filled_in_the_background_and_has_no_problems() {
    let mut app = TestEditor::new();
    let before = app.level().waypoints.len();
    app.press(NONE, Key::P);
    app.click("Fill");
    app.drag(&[app.in_view(0.2, 0.9), app.in_view(0.7, 0.45)]);
    app.wait_until(|app| app.workspace().tools.waypoints.filling.is_none());
    await_checks(&mut app);
    assert!(app.level().waypoints.len() > before + 2 && app.shows("Added"));
    assert!(app.editor().checks.report().broken_links.is_empty());
}

#[test]
fn a_walk_in_play_becomes_waypoints_when_play_stops() {
    let mut app = TestEditor::new();
    let before = app.level().clone();
    app.press(NONE, Key::P);
    app.click("Walk");
    app.harness.key_down(Key::W);
    app.harness.run_steps(50);
    app.harness.key_up(Key::W);
    assert!(*app.level() == before);
    app.press(NONE, Key::F5);
    assert!(app.level().links.len() >= before.links.len() + 2 && app.document().history().1 == 1);
}

#[test]
fn going_to_a_dead_trigger_opens_it() {
    let mut app = TestEditor::new();
    let trigger = Trigger { when: TriggerEvent::Killed(CRATES[0]), ..Trigger::default() };
    app.document().step("Add", |edit| edit.set_trigger(Id(90_000), Some(trigger)));
    await_checks(&mut app);
    app.press(NONE, Key::F8);
    assert_eq!(app.workspace().triggers.open, Some(Id(90_000)));
}

#[test]
fn what_was_not_checked_is_said_in_the_panel_and_the_status_bar() {
    let mut app = TestEditor::new();
    let start = *app.level().objects.iter().find(|(_, object)| object.kind == ObjectKind::Start).unwrap().0;
    app.document().step("Delete", |edit| edit.set_object(start, None));
    await_checks(&mut app);
    app.click("not all checked");
    assert!(app.shows("out of reach, since there is no start") && !app.shows("Not checked yet"));
}

/// With the Problems panel open on a level that has one warning.
fn with_sample(sample: &[u8]) -> TestEditor {
    let mut app = TestEditor::new();
    let level: Level = ridgeline_formats::text::read("sample", sample).unwrap();
    let game = app.document().project().game.clone();
    app.document().step("Add a level", |edit| {
        edit.add_files(level.to_files("gate").unwrap());
        let levels = vec!["valley".into(), "gate".into()];
        edit.set_game(ridgeline_formats::project::Game { levels, ..game });
    });
    app.press(CTRL, Key::S);
    app.perform(ProjectAction::OpenLevel("gate".into()));
    await_checks(&mut app);
    app.click("1 warning");
    app
}

#[test]
fn a_long_message_stays_inside_the_panel_and_is_shown_whole_when_chosen() {
    let mut app = with_sample(include_bytes!("../../core/src/playtest/tests/samples/drop_before_the_key.ron"));
    let message = app.editor().checks.report().problems[0].message.clone();
    let row = |app: &TestEditor| app.harness.query_all_by_label_contains(&message).next().unwrap().rect();
    let (short, edge) = (row(&app), app.in_view(1.0, 0.0).x);
    app.click(&message);
    let whole = row(&app);
    assert!(short.right() <= edge && whole.right() <= edge, "{short} and {whole} end after {edge}");
    assert!(whole.height() > short.height() * 1.4, "{short} became {whole}");
}

#[test]
fn a_shortcut_can_be_watched_and_marked_as_meant() {
    let mut app = with_sample(include_bytes!("../../core/src/playtest/tests/samples/gap_beside_the_gate.ron"));
    app.click("Watch");
    app.wait_until(|app| app.shows("Stop"));
    app.press(NONE, Key::F5);
    app.perform(Action::ShowPanel(Tab::Problems));
    app.click("It is meant");
    await_checks(&mut app);
    assert!(app.shows("No problems in this level") && app.level().objects[&Id(6)].skippable);
}
