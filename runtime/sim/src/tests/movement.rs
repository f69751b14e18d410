use super::harness::*;

fn jump(command: Command) -> Command {
    Command { jump: true, ..command }
}

#[test]
fn the_player_reaches_full_speed_and_stops_within_a_moment() {
    let mut game = TestLevel::new().play();
    game.hold(forward(), 0.25);
    assert_near(game.player().velocity.z, -5.5, 0.01);
    game.hold(Command { run: true, ..still().moving(1.0, 1.0) }, 0.6);
    assert_near(game.player().velocity.length(), 5.5 * 1.55, 0.05);
    let from = game.feet();
    game.wait(0.4);
    assert!(game.feet().distance(from) < 1.3);
    game.assert_at_rest(still());
    assert!(game.heard("left") > 0 && game.heard("right") > 0);
}

#[test]
fn a_jump_is_as_high_as_defined_and_must_be_pressed_again() {
    let (mut game, mut peak) = (TestLevel::new().play(), 0.0_f32);
    game.watch(jump(still()), 2.0, |game| peak = peak.max(game.feet().y));
    assert_near(peak, 1.15, 0.01);
    assert_eq!((game.heard("jump"), game.heard("land")), (1, 1));
}

#[test]
fn a_jump_counts_just_after_an_edge_and_just_before_landing() {
    let mut test = TestLevel::new();
    test.block(vec3(32.0, 0.0, 40.0), vec3(4.0, 2.0, 4.0));
    test.start(vec3(32.0, 2.0, 40.0));
    let mut game = test.play();
    game.until(forward(), 1.0, |game| !game.player().on_ground).unwrap();
    game.hold(forward(), 0.05);
    game.tick(jump(forward()));
    game.until(forward(), 2.0, |game| game.feet().y < 0.3).unwrap();
    game.hold(jump(forward()), 0.15);
    assert_eq!(game.heard("jump"), 2);
}

#[test]
fn slopes_are_walked_up_to_the_limit_at_full_speed_and_no_further() {
    for (rise, climbs) in [(0.5, true), (1.0, true), (1.1, false), (3.0, false), (40.0, false)] {
        let mut test = TestLevel::new();
        test.ground(|_, z| ((36.0 - z) * rise).clamp(0.0, 100.0));
        let mut game = test.play();
        let left_ground = game.until(forward(), 2.0, |game| !game.player().on_ground);
        assert_eq!((left_ground, game.feet().y > 0.1), (None, climbs), "{rise}");
        if climbs {
            assert_near(game.player().velocity.z, -5.5, 0.01);
            game.wait(0.5);
            game.assert_at_rest(still());
            assert_eq!(game.until(still().moving(-1.0, 0.0), 2.0, |game| !game.player().on_ground), None);
        } else {
            game.assert_at_rest(forward());
            for press in 0..600 {
                game.tick(Command { jump: press % 2 == 0, run: true, ..forward() });
                assert!(game.feet().y < 4.0, "hopped up a slope of {rise}");
            }
        }
    }
}

#[test]
fn the_eye_keeps_clear_of_a_cliff() {
    let mut test = TestLevel::new();
    test.ground(|_, z| if z < 35.5 { 50.0 } else { 0.0 });
    let mut game = test.play();
    game.hold(forward(), 2.0);
    let eye = game.camera().position;
    assert!(game.world.raycast_terrain(eye, Vec3::NEG_Z, 1.0).unwrap() > 0.3);
    game.hold(still().moving(1.0, 1.0), 2.0);
    assert!(game.feet().x > 38.0);
}

#[test]
fn a_ravine_with_steep_sides_can_be_walked_along_and_jumped_in() {
    let mut test = TestLevel::new();
    test.ground(|x, _| (x - 32.0).abs() * 1.6);
    test.start(vec3(33.0, 3.0, 40.0));
    let mut game = test.play();
    game.wait(2.0);
    game.assert_at_rest(still());
    game.hold(forward(), 1.0);
    assert!(game.feet().z < 35.5, "{:?}", game.player());
    game.hold(jump(still()), 0.3);
    assert!(game.feet().y > 1.0);
}

#[test]
fn low_ledges_are_stepped_onto_and_higher_ones_need_a_jump() {
    for (height, walks, jumps) in
        [(0.2, true, true), (0.5, true, true), (0.6, false, true), (1.1, false, true), (1.3, false, false)]
    {
        let mut test = TestLevel::new();
        test.block(vec3(32.0, 0.0, 27.0), vec3(4.0, height, 20.0));
        let mut game = test.play();
        game.hold(forward(), 1.5);
        assert_eq!(game.feet().z < 36.0, walks, "{height}");
        game.hold(jump(forward()), 1.5);
        assert_eq!(game.feet().z < 36.0, jumps, "{height}");
    }
}

#[test]
fn stairs_are_taken_at_full_speed_with_a_smooth_eye() {
    for turn in [0.0_f32, 30.0, 45.0] {
        let mut test = TestLevel::new();
        let ahead = crate::maths::heading(turn);
        let stairs = test.prop("stairs.obj", vec3(32.0, 0.0, 40.0) + ahead * 4.0);
        let landing = test.block(vec3(32.0, 0.0, 40.0) + ahead * 11.0, vec3(2.0, 3.0, 10.0));
        (test.object(stairs).rotation.y, test.object(landing).rotation.y) = (turn, turn);
        let mut game = test.play();
        for (direction, height) in [(1.0, 3.0), (-1.0, 0.0)] {
            let command = still().moving(direction, 0.0).looking(turn, 0.0);
            game.hold(command, 0.3);
            let mut eye = game.camera().position.y;
            game.watch(command, 1.3, |game| {
                let before = std::mem::replace(&mut eye, game.camera().position.y);
                assert!((eye - before).abs() < 0.12 && game.player().on_ground, "the eye jumped by {}", eye - before);
                assert!(game.player().velocity.length() > 5.2, "{:?}", game.player());
            });
            assert_near(game.feet().y, height, 0.01);
        }
    }
}

#[test]
fn a_wall_of_many_pieces_is_slid_along_without_catching() {
    for (model, turn) in [("", 0.0), ("", 17.0), ("cube.obj", 0.0), ("cube.obj", 33.0)] {
        let mut test = TestLevel::new();
        let (ahead, right) = (crate::maths::heading(turn), crate::maths::heading(turn - 90.0));
        for piece in -2..20 {
            // Real pieces are never quite flush.
            let position = vec3(32.0, 0.0, 40.0) + ahead * (1.5 + (piece % 2) as f32 * 0.001) + right * piece as f32;
            let id = test.add(&format!("Prop(model: {model:?})"), position, vec3(1.0, 3.0, 1.0));
            test.object(id).rotation.y = turn;
        }
        let (mut game, command) = (test.play(), still().moving(1.0, 1.0).looking(turn, 0.0));
        game.hold(command, 0.7);
        assert_eq!(game.until(command, 2.5, |game| game.player().velocity.dot(right) < 3.8), None, "{model} {turn}");
        assert_near((game.feet() - vec3(32.0, 0.0, 40.0)).dot(ahead), 0.65, 0.01);
    }
}

#[test]
fn pressing_into_any_corner_is_still_and_can_be_left() {
    for half_angle in [15.0_f32, 30.0, 45.0, 70.0] {
        let mut test = TestLevel::new();
        for side in [-1.0, 1.0] {
            let wall = test.block(vec3(32.0, 0.0, 35.0), vec3(0.2, 3.0, 16.0));
            test.object(wall).rotation.y = side * half_angle;
        }
        let mut game = test.play();
        let command = forward().looking(4.0, 0.0);
        game.hold(command, 4.0);
        game.assert_at_rest(command);
        let corner = game.feet();
        game.hold(still().moving(-1.0, 0.0), 0.5);
        assert!(game.feet().z > corner.z + 2.0);
    }
}

#[test]
fn a_tilted_prop_is_a_ramp() {
    let mut test = TestLevel::new();
    let ramp = test.block(vec3(32.0, -0.2, 36.0), vec3(4.0, 0.2, 20.0));
    test.object(ramp).rotation.x = 30.0;
    let mut game = test.play();
    assert_eq!(game.until(forward(), 1.8, |game| !game.player().on_ground), None);
    assert!(game.feet().y > 3.0 && game.player().velocity.z < -5.4);
    game.wait(0.5);
    game.assert_at_rest(still());
}

#[test]
fn crouching_passes_under_a_beam_and_lasts_until_there_is_room() {
    let mut test = TestLevel::new();
    test.block(vec3(32.0, 1.2, 36.0), vec3(4.0, 1.0, 4.0));
    let mut game = test.play();
    game.hold(forward(), 1.0);
    assert_near(game.feet().z, 38.35, 0.01);
    game.hold(Command { crouch: true, ..forward() }, 1.0);
    game.wait(0.5);
    assert!(game.player().crouched && game.camera().position.y < 1.1);
    game.hold(forward(), 2.0);
    assert!(!game.player().crouched && game.feet().z < 33.0);
}

#[test]
fn a_ladder_leads_up_onto_a_roof_and_down_again() {
    let mut test = TestLevel::new();
    test.block(vec3(32.0, 0.0, 33.0), vec3(6.0, 8.0, 10.0));
    test.add("Ladder", vec3(32.0, 0.0, 38.1), vec3(1.0, 8.0, 0.2));
    let mut game = test.play();
    game.hold(forward(), 1.5);
    let height = game.feet().y;
    game.wait(1.0);
    assert!(game.player().climbing && height > 3.0 && game.feet().y == height);
    let mut leaper = game.clone();
    leaper.hold(jump(still()), 1.5);
    assert!(leaper.player().on_ground && leaper.feet().z > 40.0);

    game.until(forward(), 3.0, |game| game.feet().z < 36.0).unwrap();
    assert_near(game.feet().y, 8.0, 0.01);
    game.until(still().moving(-1.0, 0.0), 5.0, |game| game.feet().z > 40.0).unwrap();
    assert_eq!((game.player().on_ground, game.health()), (true, 100.0));
}

fn pool() -> TestLevel {
    let mut test = TestLevel::new();
    test.ground(|_, z| ((z - 36.0) * 0.5).clamp(-6.0, 0.0));
    test.level.environment.water = Some(-0.5);
    test
}

#[test]
fn a_swimmer_floats_still_dives_and_wades_out() {
    let mut game = pool().play();
    game.hold(forward(), 4.0);
    game.wait(2.0);
    let surface = game.feet();
    game.hold(jump(still()), 1.0);
    assert!(game.player().swimming && !game.camera().under_water);
    assert!(game.feet().distance(surface) < 0.01);
    game.hold(forward().looking(0.0, -60.0), 1.0);
    assert!(game.camera().under_water && game.player().breath < 1.0);
    game.hold(forward().looking(180.0, 0.0), 8.0);
    assert!(game.player().on_ground && game.feet().z > 37.0 && game.player().breath == 1.0);
}

#[test]
fn a_swimmer_climbs_a_low_bank_but_not_a_high_one_and_can_drown() {
    for (top, climbs) in [(0.1, true), (1.5, false)] {
        let mut test = pool();
        test.block(vec3(32.0, -6.0, 8.0), vec3(60.0, 6.0 + top, 16.0));
        let mut game = test.play();
        game.hold(forward(), 8.0);
        assert_eq!(game.feet().z < 15.0, climbs, "{:?}", game.player());
        if !climbs {
            game.hold(Command { crouch: true, ..still() }, 24.0);
            assert!((60.0..=80.0).contains(&game.health()));
        }
    }
}

#[test]
fn long_falls_hurt_unless_they_end_in_water() {
    for (height, water, health) in [(5.0, None, 100.0), (10.0, None, 72.0), (40.0, None, 0.0), (40.0, Some(3.0), 100.0)]
    {
        let mut test = TestLevel::new();
        test.start(vec3(32.0, height, 40.0));
        test.level.environment.water = water;
        let mut game = test.play();
        game.wait(4.0);
        assert_near(game.health(), health, 1.5);
        assert_eq!(game.state.outcome(), (health == 0.0).then_some(&Outcome::Died));
        assert_eq!(game.count(|event| matches!(event, Event::Splash { .. })), usize::from(water.is_some()));
    }
}

#[test]
fn the_edge_of_the_map_is_a_wall() {
    let mut game = TestLevel::new().play();
    let command = Command { run: true, ..forward().looking(30.0, 0.0) };
    game.hold(command, 10.0);
    assert!(game.feet().distance(vec3(0.35, 0.0, 0.35)) < 0.01);
    game.assert_at_rest(command);
}

#[test]
fn the_fastest_fall_stops_on_the_thinnest_floor() {
    for model in ["", "cube.obj"] {
        let mut test = TestLevel::new();
        test.add(&format!("Prop(model: {model:?})"), vec3(32.0, 10.0, 40.0), vec3(2.0, 0.001, 2.0));
        test.start(vec3(32.0, 400.0, 40.0));
        let mut game = test.play();
        game.wait(8.0);
        assert_near(game.feet().y, 10.0, 0.01);
    }
}

#[test]
fn a_start_inside_a_prop_under_the_ground_or_off_the_map_is_moved_to_the_open() {
    for start in [vec3(32.0, 0.0, 32.0), vec3(10.0, -50.0, 10.0), vec3(-9.0, 0.0, 1e9), Vec3::NAN] {
        let mut test = TestLevel::new();
        test.block(vec3(32.0, 0.0, 32.0), vec3(10.0, 4.0, 10.0));
        test.start(start);
        let mut game = test.play();
        game.wait(1.0);
        let feet = game.feet();
        game.hold(still().moving(0.0, 1.0), 0.5);
        assert!(game.feet().x > feet.x + 2.0 && game.health() == 100.0, "{start}: {feet}");
    }
}

#[test]
fn on_heights_that_alternate_the_ground_a_ray_and_the_feet_agree() {
    let mut test = TestLevel::new();
    test.ground(|x, z| (x + z) % 2.0);
    test.definitions.player.steepest_slope = 60.0;
    let mut game = test.play();
    for yaw in [0.0, 37.0, 135.0, 250.0] {
        let from = game.feet();
        game.watch(forward().looking(yaw, 0.0), 2.0, |game| {
            let feet = game.feet();
            assert_near(feet.y, game.world.terrain().height_at(feet.x, feet.z), 0.001);
            assert_near(game.world.raycast_terrain(feet + Vec3::Y * 5.0, Vec3::NEG_Y, 9.0).unwrap(), 5.0, 0.001);
        });
        assert!(game.feet().distance(from) > 9.0, "{yaw}: {from} to {}", game.feet());
    }
}
