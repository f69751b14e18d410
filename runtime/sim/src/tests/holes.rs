//! Holes in the terrain, and rooms under it.

use glam::vec2;

use super::harness::*;

/// A hole from (30, 30) to (34, 36), over a floor `depth` down that runs on under the ground to z = 10.
fn cellar(depth: f32) -> TestLevel {
    let mut test = TestLevel::new();
    test.level.terrain.cut_hole(vec2(30.0, 30.0), vec2(34.0, 36.0));
    test.block(vec3(32.0, -depth - 1.0, 24.0), vec3(12.0, 1.0, 28.0));
    test
}

#[test]
fn the_player_drops_through_a_hole_and_walks_on_under_the_ground() {
    let mut game = cellar(3.0).play();
    game.until(forward(), 10.0, |game| game.feet().z < 20.0).unwrap();
    assert_near(game.feet().y, -3.0, 0.02);
    assert!(game.player().on_ground);
}

#[test]
fn the_ground_is_a_ceiling_from_below() {
    let mut test = cellar(2.1);
    test.start(vec3(32.0, -2.1, 20.0));
    let (mut game, height) = (test.play(), test.definitions.player.height);
    let mut highest = f32::MIN;
    game.watch(Command { jump: true, ..still() }, 1.0, |game| highest = highest.max(game.feet().y));
    assert_near(highest + height, 0.0, 0.05);
}

#[test]
fn the_rim_of_a_shallow_pit_is_a_wall_and_a_low_one_a_step() {
    let mut game = cellar(1.2).play();
    game.hold(forward(), 4.0);
    assert_near(game.feet().y, -1.2, 0.02);
    assert_near(game.feet().z, 30.0 + TestLevel::new().definitions.player.radius, 0.02);

    let mut game = cellar(0.3).play();
    game.until(forward(), 10.0, |game| game.feet().z < 25.0).unwrap();
    assert_near(game.feet().y, 0.0, 0.01);
}

#[test]
fn stairs_lead_down_through_a_hole_in_a_slope_and_back_up() {
    let mut test = TestLevel::new();
    test.ground(|_, z| ((36.0 - z) * 0.3).clamp(-0.6, 9.0));
    test.level.terrain.cut_hole(vec2(31.0, 30.0), vec2(33.0, 36.0));
    for step in 0..20 {
        test.block(vec3(32.0, -1.2 - step as f32 * 0.2, 35.75 - step as f32 * 0.5), vec3(3.0, 1.0, 0.5));
    }
    test.block(vec3(32.0, -5.0, 16.0), vec3(3.0, 1.0, 20.0));
    let mut game = test.play();
    game.until(forward(), 10.0, |game| game.feet().z < 22.0).unwrap();
    assert_near(game.feet().y, -4.0, 0.02);
    game.until(still().moving(-1.0, 0.0), 10.0, |game| game.feet().z > 42.0).unwrap();
    assert_near(game.feet().y, -0.6, 0.02);
}

#[test]
fn walking_along_a_rim_on_a_slope_never_catches() {
    let mut test = TestLevel::new();
    test.ground(|x, z| x * 0.4 - z * 0.3);
    test.level.terrain.cut_hole(vec2(30.0, 30.0), vec2(34.0, 36.0));
    for x in [28.8, 29.5, 34.5, 35.2] {
        test.start(vec3(x, -50.0, 40.0));
        let mut game = test.play();
        assert!(game.until(forward(), 4.0, |game| game.feet().z < 26.0).is_some(), "stuck at {}", game.feet());
        assert_near(game.feet().y, game.world.terrain().height_at(game.feet().x, game.feet().z), 0.01);
    }
}

#[test]
fn rays_pass_through_a_hole_both_ways_and_meet_the_ground_from_either_side() {
    let world = cellar(3.0).world();
    let (above, below) = (vec3(32.0, 2.0, 36.0), vec3(32.0, -2.0, 28.0));
    let between = |from: Vec3, to: Vec3| world.raycast(from, (to - from).normalize(), from.distance(to));
    assert_eq!((between(above, below), between(below, above)), (None, None));
    let aside = Vec3::X * 4.0;
    assert_eq!(between(above + aside, below + aside).unwrap().normal, Vec3::Y);
    assert_eq!(between(below + aside, above + aside).unwrap().normal, Vec3::NEG_Y);

    let over_hole = vec3(32.0, 5.0, 33.0);
    assert_near(world.raycast(over_hole, Vec3::NEG_Y, 50.0).unwrap().distance, 8.0, 0.01);
    assert_eq!(world.raycast_terrain(over_hole, Vec3::NEG_Y, 50.0), None);
    assert_near(world.raycast_uncut_terrain(over_hole, Vec3::NEG_Y, 50.0).unwrap(), 5.0, 0.01);
}

#[test]
fn an_enemy_stays_in_a_room_below_but_is_lifted_out_of_solid_ground() {
    let mut test = cellar(3.0);
    let [in_room, buried] = [32.0, 10.0].map(|x| test.enemy("dummy", vec3(x, -3.0, 20.0)));
    let mut game = test.play();
    game.wait(0.5);
    assert_near(game.drawn(in_room).unwrap().y, -3.0, 0.02);
    assert_near(game.drawn(buried).unwrap().y, 0.0, 0.02);
}

#[test]
fn a_fall_through_a_bottomless_hole_kills_even_where_falls_do_no_harm() {
    let mut test = TestLevel::new();
    test.definitions.player.fall_damage = 0.0;
    test.level.terrain.cut_hole(vec2(20.0, 20.0), vec2(44.0, 38.0));
    let mut game = test.play();
    game.until(forward(), 15.0, |game| game.health() <= 0.0).unwrap();
}

#[test]
fn holes_are_part_of_the_content_and_paint_is_not() {
    let mut test = TestLevel::new();
    test.level.terrain.layers = vec![Default::default(); 2];
    let mut world = test.world();
    let plain = world.content_hash();
    test.level.terrain.paint(1, |_| 0.5);
    assert_eq!(test.world().content_hash(), plain);
    test.level.terrain.cut_hole(vec2(3.0, 3.0), vec2(5.0, 5.0));
    world.set_terrain(&test.level.terrain, test.level.terrain.samples_within(vec2(3.0, 3.0), vec2(5.0, 5.0)));
    assert!(world.content_hash() != plain && world.content_hash() == test.world().content_hash());
}
