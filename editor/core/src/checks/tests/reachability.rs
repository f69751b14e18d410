//! What the player can get to.

use glam::{Vec2, Vec3, vec3};
use ridgeline_formats::project::{
    Id, Terrain,
    object::{DoorMotion, Object, ObjectKind, OpenMode, Patrol},
    story::{Action, Condition, Objective, Target, Trigger, TriggerEvent},
};

use super::harness::{Harness, START};
use crate::checks::{Check, ReachPatch};

pub(super) const INSIDE: Vec3 = vec3(25.0, 0.0, 25.0);

/// Walls round `INSIDE`, with a gap in the east one. Returns the corners of the gap.
pub(super) fn yard(harness: &mut Harness) -> [Vec3; 2] {
    let walls = [
        [20.0, 20.0, 30.0, 20.5],
        [20.0, 29.5, 30.0, 30.0],
        [20.0, 20.0, 20.5, 30.0],
        [29.5, 20.0, 30.0, 24.0],
        [29.5, 26.0, 30.0, 30.0],
    ];
    for [x, z, far_x, far_z] in walls {
        harness.block(vec3(x, 0.0, z), vec3(far_x, 4.0, far_z));
    }
    [vec3(29.5, 0.0, 24.0), vec3(30.0, 4.0, 26.0)]
}

pub(super) fn yard_with_door(harness: &mut Harness, motion: DoorMotion) -> Id {
    let [min, max] = yard(harness);
    harness.door(min, max, motion)
}

fn locked() -> DoorMotion {
    DoorMotion { key: Some("red".into()), ..DoorMotion::default() }
}

pub(super) fn move_exit(harness: &mut Harness, to: Vec3) {
    harness.change(harness.exit, |exit| exit.position = to);
}

#[test]
fn a_second_key_is_not_blamed_on_its_door_when_the_first_is_out_of_reach() {
    let mut harness = Harness::new();
    yard_with_door(&mut harness, locked());
    let first = harness.pickup("key", vec3(40.0, 12.0, 40.0));
    harness.pickup("key", INSIDE);
    move_exit(&mut harness, INSIDE - Vec3::X * 2.0);
    let problems = harness.problems();
    assert!(problems.iter().any(|it| it.check == Check::UnreachableKey && it.items.contains(&first)), "{problems:?}");
    assert!(problems.iter().all(|it| it.check != Check::KeyBehindDoor), "{problems:?}");
}

#[test]
fn a_key_behind_its_own_door_is_named_and_not_all_that_the_door_hides() {
    let mut harness = Harness::new();
    let door = yard_with_door(&mut harness, locked());
    let key = harness.pickup("key", vec3(40.0, 0.0, 40.0));
    harness.pickup("coin", INSIDE + Vec3::X);
    move_exit(&mut harness, INSIDE - Vec3::X * 2.0);
    harness.assert_clean();
    harness.change(key, |key| key.position = INSIDE);
    assert_eq!(harness.assert_finds(Check::KeyBehindDoor, "is behind its own door").items, [key, door]);
    harness.assert_finds(Check::UnreachableExit, "they never get the key \"red\"");
    assert!(harness.problems().len() == 2 && harness.checker.report().errors() == 0);
    harness.assert_fixes(Check::KeyBehindDoor, "", "Move it within reach");
    assert!(harness.object(key).position.distance(vec3(30.0, 0.0, 25.0)) < 12.0);
}

#[test]
fn a_key_that_an_enemy_behind_the_door_holds_is_behind_it_too() {
    let mut harness = Harness::new();
    harness.fixture.define(|definitions| definitions.enemies.get_mut("guard").unwrap().drops = vec!["key".into()]);
    yard_with_door(&mut harness, locked());
    harness.enemy("guard", Patrol::Stand, INSIDE);
    harness.assert_fixes(Check::KeyBehindDoor, "who holds the key \"red\"", "Unlock the door");
}

#[test]
fn a_key_that_is_walled_in_names_the_wall() {
    let mut harness = Harness::new();
    let [min, max] = yard(&mut harness);
    harness.door(vec3(5.0, 0.0, 5.0), vec3(7.0, 3.0, 5.3), locked());
    harness.pickup("key", INSIDE + Vec3::X * 3.0);
    harness.assert_clean();
    let plug = harness.block(min, max);
    harness.assert_fixes(Check::UnreachableKey, &format!("walled in by crate #{}", plug.0), "Move it within reach");
}

#[test]
fn a_switch_behind_the_door_that_it_opens_never_fires() {
    let mut harness = Harness::new();
    let door = yard_with_door(&mut harness, DoorMotion { opens: OpenMode::ByTrigger, ..DoorMotion::default() });
    let switch = harness.block(vec3(24.0, 0.0, 24.0), vec3(24.4, 1.2, 24.4));
    harness.trigger(TriggerEvent::Used(switch), [Action::Open(Target::Object(door))]);
    harness.pickup("coin", INSIDE + Vec3::X * 2.0);
    harness.assert_fixes(Check::DeadTrigger, "which they can't set moving", "Move it within reach");
}

#[test]
fn a_pickup_too_high_to_jump_to_needs_a_ladder() {
    let mut harness = Harness::new();
    harness.block(vec3(20.0, 0.0, 20.0), vec3(26.0, 1.0, 26.0));
    harness.pickup("coin", vec3(23.0, 1.0, 23.0));
    harness.assert_clean();
    harness.block(vec3(36.0, 0.0, 20.0), vec3(42.0, 4.0, 26.0));
    harness.pickup("coin", vec3(39.0, 4.0, 23.0));
    harness.assert_fixes(Check::UnreachablePickup, "4.0 m up on crate", "Move it within reach");
    harness.fixture.session.document.undo();
    harness.add(Object { scale: vec3(1.0, 4.2, 0.4), ..Object::new(ObjectKind::Ladder, vec3(39.0, 0.0, 26.2)) });
    harness.assert_clean();
}

#[test]
fn an_objective_and_an_exit_need_the_bridge_that_leads_to_them() {
    let mut harness = Harness::new();
    let bridge = harness.block(vec3(18.0, -0.3, 30.0), vec3(34.0, 0.05, 33.0));
    harness.sculpt(|place| if (20.0..=32.0).contains(&place.x) { -40.0 } else { 0.0 });
    let zone = harness.add(Object { scale: Vec3::splat(3.0), ..Object::new(ObjectKind::Zone, vec3(10.0, 0.0, 20.0)) });
    let objective = Objective { name: "cross".into(), text: "Cross".into(), target: Some(zone) };
    harness.trigger(TriggerEvent::LevelStarts, [Action::Objective(objective)]);
    harness.trigger(TriggerEvent::Entered(zone), [Action::CompleteObjective("cross".into())]);
    harness.assert_clean();
    harness.edit(|edit| edit.set_object(bridge, None));
    harness.assert_fixes(Check::UnreachableObjective, "m with no bridge", "Move it within reach");
    move_exit(&mut harness, vec3(8.0, 0.0, 40.0));
    harness.assert_fixes(Check::UnreachableExit, "across a gap of 1", "Move it within reach");
}

#[test]
fn a_pit_is_found_and_drawn_until_it_has_a_way_out_or_an_end() {
    let mut harness = Harness::new();
    let is_pit = |place: Vec2| (place - 25.0).abs().max_element() <= 3.0;
    harness.sculpt(|place| if is_pit(place) { -4.0 } else { 0.0 });
    let place = harness.assert_finds(Check::Pit, "and not out again").place.unwrap();
    assert!(place.distance(INSIDE.with_y(-4.0)) < 5.0);
    let map = harness.checker.report().reach;
    let (pits, rest): (Vec<ReachPatch>, _) = map.patches(Vec2::splat(32.0), 99.0, 99.0).partition(|it| it.is_pit);
    assert!(!pits.is_empty() && pits.iter().all(|patch| patch.centre.y < -3.0));
    assert!((3800.0..4096.0).contains(&rest.iter().map(|patch| patch.side * patch.side).sum::<f32>()));
    harness.assert_fixes(Check::Pit, "", "Make it deadly");

    harness.fixture.session.document.undo();
    move_exit(&mut harness, INSIDE.with_y(-4.0));
    harness.assert_clean();
}

#[test]
fn a_level_is_checked_unless_the_player_can_go_beyond_the_navigation_grid() {
    let mut harness = Harness::new();
    // The grid covers 8 km.
    harness.edit(|edit| edit.set_terrain(Terrain::shaped(257, 3, 33.0, (-64.0, 256.0), |_| 0.0)));
    let wall = harness.block(vec3(70.0, 0.0, -1.0), vec3(70.5, 4.0, 67.0));
    let [min, max] = yard(&mut harness);
    move_exit(&mut harness, INSIDE);
    harness.assert_clean();
    harness.block(min, max);
    harness.assert_finds(Check::UnreachableExit, "walled in");

    harness.edit(|edit| edit.set_object(wall, None));
    assert_eq!(harness.problems().iter().map(|problem| problem.check).collect::<Vec<_>>(), [Check::NotChecked]);
    assert!(!harness.checker.report().is_complete());
}

#[test]
fn a_start_with_no_floor_leaves_reach_not_checked() {
    let mut harness = Harness::new();
    harness.sculpt(|place| (place.x - 56.0).max(0.0) * 8.0);
    harness.change(START, |start| start.position.y = 32.0);
    harness.assert_finds(Check::NotChecked, "the start has no floor to stand on");
}

#[test]
fn a_way_round_a_locked_door_is_a_shortcut_until_it_is_marked_as_meant() {
    let mut harness = Harness::new();
    let door = yard_with_door(&mut harness, locked());
    harness.pickup("key", vec3(40.0, 0.0, 40.0));
    move_exit(&mut harness, INSIDE);
    harness.assert_clean();
    for step in 1..=3_u8 {
        let (height, x) = (f32::from(step), 15.0 + f32::from(step) * 1.25);
        harness.block(vec3(x, 0.0, 24.0), vec3(20.0, height, 26.0));
    }
    let shortcut = harness.assert_finds(Check::Shortcut, "without the key \"red\"");
    assert_eq!(shortcut.items[0], door);
    assert!(shortcut.route.iter().any(|place| place.y > 3.5), "it goes over the wall");
    let hash = harness.fixture.session.world().content_hash();
    harness.assert_fixes(Check::Shortcut, "", "It is meant");
    harness.apply_edits();
    assert_eq!(harness.fixture.session.world().content_hash(), hash);
}

#[test]
fn a_story_past_the_budget_is_not_called_free_of_dead_ends() {
    let mut harness = Harness::new();
    let mut conditions = Vec::new();
    for lever in 0..20_u8 {
        let (x, name) = (5.0 + f32::from(lever) * 2.0, format!("lever {lever}"));
        let switch = harness.block(vec3(x, 0.0, 40.0), vec3(x + 0.3, 1.2, 40.3));
        harness.trigger(TriggerEvent::Used(switch), [Action::Set(name.clone(), 1)]);
        conditions.push(Condition::Equals(name, 1));
    }
    let (when, actions) = (TriggerEvent::Timer(1.0), vec![Action::Win].into());
    harness.edit(|edit| edit.add_trigger(Trigger { when, conditions, actions, repeats: true, ..Trigger::default() }));
    harness.apply_edits();
    let problems = harness.checker.finish().problems;
    assert!(matches!(&problems[..], [it] if it.message.starts_with("Not checked: all dead ends")), "{problems:#?}");
}
