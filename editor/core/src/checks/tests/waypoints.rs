//! Links, islands and patrols.

use glam::{Vec3, vec3};
use ridgeline_formats::project::{
    Id,
    object::{DoorMotion, Patrol},
    waypoint::{PatrolRoute, PatrolStop, WaypointLink},
};

use super::harness::Harness;
use crate::{checks::Check, document::LevelSettings};

const WEST: Vec3 = vec3(10.0, 0.0, 20.0);
const EAST: Vec3 = vec3(20.0, 0.0, 20.0);

fn linked() -> (Harness, [Id; 2]) {
    let mut harness = Harness::new();
    let ends = harness.chain([WEST, EAST]);
    harness.assert_clean();
    (harness, ends)
}

/// A wall across the link, with an opening of this width.
fn wall(harness: &mut Harness, opening: f32) {
    harness.block(vec3(14.0, 0.0, 10.0), vec3(15.0, 4.0, 20.0 - opening * 0.5));
    harness.block(vec3(14.0, 0.0, 20.0 + opening * 0.5), vec3(15.0, 4.0, 30.0));
}

fn route(harness: &mut Harness, stops: &[Id]) -> Id {
    let stops = stops.iter().map(|&waypoint| PatrolStop { waypoint, wait_seconds: 0.0 }).collect();
    harness.edit(|edit| {
        let id = edit.new_id();
        edit.set_route(id, Some(PatrolRoute { name: "Round".into(), stops }));
        id
    })
}

#[test]
fn a_link_turns_red_when_a_wall_is_put_across_it_and_back_when_that_moves() {
    let (mut harness, [west, east]) = linked();
    let [south_west, south_east] = harness.chain([WEST.with_z(12.0), EAST.with_z(12.0)]);
    for (id, from, to) in [(Id(900), west, south_west), (Id(901), east, south_east)] {
        harness.edit(|edit| edit.set_link(id, Some(WaypointLink { from, to, one_way: false, jump: false })));
    }
    let block = harness.block(vec3(14.0, 0.0, 16.0), vec3(15.0, 3.0, 24.0));
    harness.assert_finds(Check::BrokenLink, &format!("blocked by crate #{}", block.0));
    let broken = *harness.checker.report().broken_links.values().next().unwrap();
    assert!(broken.reason == "blocked" && (broken.place.x - 13.5).abs() < 0.4, "{broken:?}");
    harness.change(block, |block| block.position.z += 10.0);
    harness.assert_clean();
    assert!(harness.checker.report().broken_links.is_empty());
    harness.fixture.session.document.undo();
    harness.assert_fixes(Check::BrokenLink, "blocked", "Delete the link");
}

#[test]
fn a_blocked_link_is_led_round_what_blocks_it() {
    let (mut harness, _) = linked();
    harness.block(vec3(14.0, 0.0, 18.5), vec3(16.0, 2.0, 22.0));
    harness.assert_fixes(Check::BrokenLink, "blocked", "Lead it round");
    assert_eq!((harness.fixture.level().waypoints.len(), harness.fixture.level().links.len()), (3, 2));
}

#[test]
fn a_link_says_when_it_is_too_narrow_or_too_low() {
    let (mut harness, _) = linked();
    wall(&mut harness, 0.6);
    harness.assert_finds(Check::BrokenLink, "too narrow");

    let (mut harness, _) = linked();
    wall(&mut harness, 1.2);
    harness.assert_clean();
    harness.block(vec3(14.0, 1.3, 18.0), vec3(15.0, 4.0, 22.0));
    harness.assert_finds(Check::BrokenLink, "too low under");
}

#[test]
fn a_sculpted_cliff_makes_a_link_too_steep_and_so_one_way() {
    let (mut harness, [west, east]) = linked();
    let rise = |x: f32, slope: f32| ((15.0 - x) * slope).clamp(0.0, 2.0);
    harness.sculpt(|place| rise(place.x, 0.7));
    harness.edit(|edit| edit.set_position(west, WEST.with_y(2.0)));
    harness.assert_clean();
    harness.sculpt(|place| rise(place.x, 2.0));
    harness.assert_fixes(Check::BrokenLink, "too steep: 63°", "Make it one-way");
    let link = harness.fixture.level().links.values().next().unwrap();
    assert_eq!(*link, WaypointLink { from: west, to: east, one_way: true, jump: false });
}

#[test]
fn a_link_needs_its_bridge_and_dry_feet() {
    let (mut harness, _) = linked();
    let bridge = harness.block(vec3(11.0, -0.3, 18.0), vec3(19.0, 0.05, 22.0));
    let is_trench = |place: glam::Vec2| (13.0..=17.0).contains(&place.x) && (8.0..32.0).contains(&place.y);
    harness.sculpt(|place| if is_trench(place) { -6.0 } else { 0.0 });
    assert!(harness.problems().iter().all(|problem| problem.check != Check::BrokenLink));
    harness.edit(|edit| edit.set_object(bridge, None));
    harness.assert_finds(Check::BrokenLink, "no floor");

    harness.sculpt(|place| ((place.x - 15.0).abs() * 0.5 - 2.0).min(0.0));
    harness.assert_clean();
    let mut settings = LevelSettings::of(harness.fixture.level());
    settings.environment.water = Some(-0.2);
    harness.edit(|edit| edit.set_settings(settings));
    harness.assert_finds(Check::BrokenLink, "too deep to wade");
}

#[test]
fn doors_and_walls_that_a_trigger_brings_break_no_link() {
    let (mut harness, _) = linked();
    wall(&mut harness, 2.0);
    let door = harness.door(vec3(14.0, 0.0, 19.0), vec3(15.0, 3.0, 21.0), DoorMotion::default());
    harness.assert_clean();
    harness.edit(|edit| edit.set_object(door, None));
    let rubble = harness.block(vec3(14.0, 0.0, 19.0), vec3(15.0, 3.0, 21.0));
    harness.change(rubble, |rubble| rubble.dormant = true);
    assert!(harness.problems().iter().all(|problem| problem.check == Check::NeverSpawned));
}

#[test]
fn a_waypoint_inside_a_solid_is_moved_clear() {
    let (mut harness, _) = linked();
    harness.block(vec3(19.5, 0.0, 19.0), vec3(23.0, 3.0, 21.0));
    harness.assert_fixes(Check::Buried, "is inside crate", "Move it clear");
}

#[test]
fn a_link_to_no_waypoint_dangles() {
    let (mut harness, [west, _]) = linked();
    harness.edit(|edit| {
        edit.set_link(Id(900), Some(WaypointLink { from: west, to: Id(901), one_way: false, jump: false }))
    });
    harness.assert_fixes(Check::DanglingLink, "waypoint #901", "Delete the link");
}

#[test]
fn islands_are_those_that_nearly_touch_or_that_nobody_uses() {
    let mut harness = Harness::new();
    harness.chain([WEST, vec3(15.0, 0.0, 20.0), EAST]);
    harness.chain([vec3(24.0, 0.0, 20.0), vec3(28.0, 0.0, 20.0)]);
    harness.assert_fixes(Check::Island, "a short walk away", "Link them");

    harness.chain([vec3(10.0, 0.0, 50.0), vec3(14.0, 0.0, 50.0)]);
    let guard = harness.enemy("guard", Patrol::Nearby, vec3(11.0, 0.0, 51.0));
    harness.assert_clean();
    harness.edit(|edit| edit.set_object(guard, None));
    harness.assert_fixes(Check::Island, "no enemy uses them", "Delete them");
}

#[test]
fn an_enemy_with_no_waypoints_in_reach_has_no_route() {
    let (mut harness, _) = linked();
    let guard = harness.enemy("guard", Patrol::Nearby, vec3(15.0, 0.0, 25.0));
    harness.assert_clean();
    harness.change(guard, |guard| guard.position.z = 50.0);
    harness.assert_fixes(Check::NoRoute, "no linked waypoint", "Make it stand guard");
}

#[test]
fn a_route_is_walked_with_the_body_of_the_enemy_that_patrols_it() {
    let (mut harness, ends) = linked();
    wall(&mut harness, 1.2);
    let round = route(&mut harness, &ends);
    harness.enemy("guard", Patrol::Route(round), vec3(8.0, 0.0, 20.0));
    harness.assert_clean();
    harness.enemy("giant", Patrol::Route(round), vec3(5.0, 0.0, 20.0));
    harness.assert_fixes(Check::NoRoute, "the way to stop 2 is too narrow", "Make it stand guard");
    harness.edit(|edit| edit.set_route(round, None));
    harness.assert_fixes(Check::DanglingLink, "patrols route", "Make it stand guard");
}

#[test]
fn a_link_over_a_gap_can_be_made_a_jump_if_an_enemy_can_jump_it() {
    let mut harness = Harness::new();
    harness.block(vec3(10.0, 0.0, 10.0), vec3(16.0, 5.0, 16.0));
    let far = harness.block(vec3(19.0, 0.0, 10.0), vec3(25.0, 5.0, 16.0));
    let [start, end] = harness.chain([vec3(13.0, 5.0, 13.0), vec3(22.0, 5.0, 13.0)]);
    assert!(harness.assert_finds(Check::BrokenLink, "gap").fixes.iter().all(|fix| fix.label != "Make it a jump"));
    harness.edit(|edit| edit.change_definitions(|it| it.enemies.get_mut("guard").unwrap().jump_height = 1.5));
    harness.assert_fixes(Check::BrokenLink, "gap", "Make it a jump");
    let stops = [start, end].map(|waypoint| PatrolStop { waypoint, wait_seconds: 0.0 }).into();
    harness.edit(|edit| edit.set_route(Id(900), Some(PatrolRoute { name: "Over".into(), stops })));
    harness.enemy("guard", Patrol::Route(Id(900)), vec3(12.0, 5.0, 13.0));
    harness.assert_clean();

    harness.change(far, |block| block.position.x += 8.0);
    harness.edit(|edit| edit.set_position(end, vec3(30.0, 5.0, 13.0)));
    harness.assert_finds(Check::BrokenLink, "no kind of enemy can jump that");
}
