use ridgeline_formats::project::{
    definitions::EnemyConfig,
    object::{Enemy, ObjectKind, Patrol},
    waypoint::{PatrolRoute, PatrolStop},
};

use super::harness::*;

fn tune(test: &mut TestLevel, kind: &str, change: impl FnOnce(&mut EnemyConfig)) {
    change(test.definitions.enemies.get_mut(kind).unwrap());
}

fn doing(game: &Game, id: Id) -> (Activity, ActivityReason) {
    (game.character(id).activity, game.character(id).reason)
}

fn is_hurt(game: &Game) -> bool {
    game.health() < 100.0
}

/// A brute at `place`, which a trigger sends after the player.
fn hunt(test: &mut TestLevel, place: Vec3) -> Id {
    let brute = test.enemy("brute", place);
    test.trigger("actions: [Alert(Object(#))]", &[brute]);
    brute
}

/// A wall across the map, with a doorway in its middle.
fn wall_with_doorway() -> TestLevel {
    let mut test = TestLevel::new();
    test.prop("doorway.obj", vec3(32.0, 0.0, 32.0));
    for x in [15.0, 49.0] {
        test.block(vec3(x, 0.0, 32.0), vec3(30.0, 3.0, 0.3));
    }
    test
}

#[test]
fn an_enemy_sees_only_within_its_cone_range_and_line_of_sight() {
    for (yaw, z, wall, sees) in [
        (180.0, 20.0, 0.0, true),
        (120.0, 20.0, 0.0, true),
        (100.0, 20.0, 0.0, false),
        (180.0, 5.0, 0.0, false),
        (180.0, 20.0, 1.2, true),
        (180.0, 20.0, 2.0, false),
    ] {
        let mut test = TestLevel::new();
        tune(&mut test, "soldier", |kind| kind.sight_range = 30.0);
        let soldier = test.enemy("soldier", vec3(32.0, 0.0, z));
        test.object(soldier).rotation.y = yaw;
        test.block(vec3(32.0, 0.0, 38.0), vec3(4.0, wall, 0.3));
        let mut game = test.play();
        game.wait(0.3);
        let (chasing, idle) = ((Activity::Chase, ActivityReason::SawTarget), (Activity::Idle, ActivityReason::Placed));
        assert_eq!(doing(&game, soldier), if sees { chasing } else { idle });
        assert_eq!((game.heard("hey"), game.state.soundtrack(&game.world).in_combat), (usize::from(sees), sees));
    }
}

#[test]
fn an_enemy_waits_its_reaction_time_closes_in_and_keeps_its_range() {
    let mut test = TestLevel::new();
    let soldier = test.enemy("soldier", vec3(32.0, 0.0, 15.0));
    let mut game = test.play();
    assert!((0.9..1.5).contains(&game.until(still(), 5.0, is_hurt).unwrap()));
    game.wait(10.0);
    assert!((8.0..13.0).contains(&game.character(soldier).feet.distance(game.feet())));
}

#[test]
fn a_shot_is_investigated_and_then_the_enemy_goes_home() {
    let mut test = TestLevel::new();
    tune(&mut test, "soldier", |kind| (kind.sight_range, kind.search_seconds) = (0.0, 3.0));
    let [near, far] = [vec3(20.0, 0.0, 30.0), vec3(2.0, 0.0, 2.0)].map(|place| test.enemy("soldier", place));
    let mut game = test.play();
    game.shoot(vec3(32.0, 0.0, 45.0));
    assert_eq!(doing(&game, near), (Activity::Investigate, ActivityReason::HeardNoise));
    assert_eq!(doing(&game, far), (Activity::Idle, ActivityReason::Placed));
    game.hold(still().moving(0.0, 1.0), 3.0);
    game.until(still(), 8.0, |game| game.character(near).feet.distance(vec3(32.0, 0.0, 40.0)) < 1.0).unwrap();
    game.wait(20.0);
    assert_eq!(doing(&game, near), (Activity::Idle, ActivityReason::FoundNothing));
    assert!(game.character(near).feet.distance(vec3(20.0, 0.0, 30.0)) < 1.0);
}

#[test]
fn one_that_sees_the_player_alerts_those_near_it() {
    let mut test = TestLevel::new();
    test.enemy("soldier", vec3(32.0, 0.0, 20.0));
    let [near, far] = [10.0, 1.0].map(|z| test.enemy("soldier", vec3(36.0, 0.0, z)));
    (test.object(near).rotation.y, test.object(far).rotation.y) = (0.0, 0.0);
    let mut game = test.play();
    game.until(still(), 0.5, |game| doing(game, near) == (Activity::Chase, ActivityReason::AlertedByAlly)).unwrap();
    assert_eq!(doing(&game, far).0, Activity::Idle);
}

#[test]
fn a_lost_player_is_looked_for_where_last_seen_and_the_music_calms() {
    let mut test = TestLevel::new();
    let soldier = test.enemy("soldier", vec3(32.0, 0.0, 20.0));
    let screen = test.add("Prop()", vec3(32.0, -1.0, 40.0), vec3(3.0, 0.1, 3.0));
    let mut game = test.play();
    game.wait(0.3);
    // A hood comes down over the player.
    for (index, (x, z)) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)].into_iter().enumerate() {
        let mut wall = test.object(screen).clone();
        (wall.position, wall.scale) = (vec3(32.0 + x * 2.0, 0.0, 40.0 + z * 2.0), vec3(3.0, 4.0, 3.0));
        game.world.set_object(Id(100 + index as u32), Some(&wall), &ASSETS);
    }
    game.until(still(), 3.0, |game| doing(game, soldier) == (Activity::Investigate, ActivityReason::LostSight))
        .unwrap();
    game.until(still(), 6.0, |game| game.character(soldier).feet.distance(game.feet()) < 5.0).unwrap();
    game.until(still(), 60.0, |game| doing(game, soldier) == (Activity::Idle, ActivityReason::FoundNothing)).unwrap();
    assert!(!is_hurt(&game) && !game.state.soundtrack(&game.world).in_combat);
}

#[test]
fn a_patrol_goes_round_a_loop_whatever_its_speed_and_the_slope() {
    for (speed, slope) in [(1.6, 0.0), (6.0, 0.7), (40.0, 0.0), (40.0, 0.5)] {
        let mut test = TestLevel::new();
        test.ground(|x, _| x * slope);
        tune(&mut test, "soldier", |kind| (kind.walk_speed, kind.sight_range) = (speed, 0.0));
        let corners = [(10.0, 10.0), (20.0, 10.0), (20.0, 20.0), (10.0, 20.0)];
        let ids = test.trail(&corners);
        test.link(ids[3], ids[0]);
        let soldier = test.enemy("soldier", vec3(8.0, 0.0, 9.0));
        let (mut game, mut visits) = (test.play(), Vec::new());
        game.watch(still(), 100.0 / speed + 2.0, |game| {
            let feet = game.character(soldier).feet;
            let at = corners.iter().position(|(x, z)| vec3(*x, feet.y, *z).distance(feet) < 1.0 + speed * 0.08);
            visits.extend(at.filter(|at| visits.last() != Some(at)));
        });
        assert_eq!(doing(&game, soldier).0, Activity::Patrol);
        assert!(visits.len() >= 9 && visits.windows(3).all(|run| run[0] != run[2]), "{speed}: {visits:?}");
    }
}

#[test]
fn a_route_is_walked_in_order_with_its_waits() {
    let mut test = TestLevel::new();
    tune(&mut test, "soldier", |kind| (kind.walk_speed, kind.sight_range) = (4.0, 0.0));
    let ids = test.trail(&[(10.0, 10.0), (20.0, 10.0), (30.0, 10.0)]);
    let stops = [(ids[2], 3.0), (Id(999), 9.0), (ids[0], 0.0)]
        .map(|(waypoint, wait_seconds)| PatrolStop { waypoint, wait_seconds });
    test.level.routes.insert(Id(50), PatrolRoute { stops: stops.into(), ..Default::default() });
    let soldier = test.enemy("soldier", vec3(20.0, 0.0, 12.0));
    test.object(soldier).kind = ObjectKind::Enemy(Enemy { kind: "soldier".into(), patrol: Patrol::Route(Id(50)) });
    let mut game = test.play();
    game.until(still(), 4.0, |game| game.character(soldier).feet.x > 29.0).unwrap();
    assert_near(game.until(still(), 9.0, |game| game.character(soldier).feet.x < 29.0).unwrap(), 3.3, 0.3);
    game.until(still(), 5.0, |game| game.character(soldier).feet.x < 11.0).unwrap();
    game.until(still(), 5.5, |game| game.character(soldier).feet.x > 29.0).unwrap();
}

#[test]
fn with_no_waypoints_an_enemy_still_gets_round_obstacles() {
    let yard = [
        (vec3(32.0, 0.0, 28.0), vec3(10.0, 3.0, 0.3)),
        (vec3(27.0, 0.0, 24.0), vec3(0.3, 3.0, 8.0)),
        (vec3(37.0, 0.0, 24.0), vec3(0.3, 3.0, 8.0)),
    ];
    let cases: [(&[(Vec3, Vec3)], f32); 5] = [
        (&[(vec3(32.0, 0.0, 32.0), Vec3::splat(2.0))], 5.5),
        (&[(vec3(32.0, 0.0, 32.0), vec3(20.0, 3.0, 0.3))], 10.0),
        (&[(vec3(22.0, 0.0, 32.0), vec3(44.0, 3.0, 0.3))], 35.0),
        (&yard, 15.0),
        (&[(vec3(32.0, 0.0, 38.5), vec3(8.0, 3.0, 0.3)), (vec3(32.0, 0.0, 28.0), vec3(6.0, 1.0, 1.0))], 10.0),
    ];
    for (index, (blocks, seconds)) in cases.into_iter().enumerate() {
        for parity in 0..2 {
            let mut test = TestLevel::new();
            (0..parity).for_each(|_| _ = test.add("Zone", Vec3::ZERO, Vec3::ONE));
            blocks.iter().for_each(|&(position, size)| _ = test.block(position, size));
            let brute = hunt(&mut test, vec3(32.0, 0.0, 24.0));
            let mut game = test.play();
            assert!(game.until(still(), seconds, is_hurt).is_some(), "case {index}: {}", game.character(brute).feet);
        }
    }
}

#[test]
fn with_no_waypoints_an_enemy_finds_a_doorway_near_its_way() {
    for (x, z) in [(32.5, 24.0), (30.0, 22.0), (36.0, 26.0), (24.0, 24.0), (44.0, 20.0)] {
        let mut test = wall_with_doorway();
        let brute = hunt(&mut test, vec3(x, 0.0, z));
        let mut game = test.play();
        assert!(game.until(still(), 10.0, is_hurt).is_some(), "from {x} to {}", game.character(brute).feet);
    }
}

#[test]
fn an_enemy_goes_round_a_mesa_a_pit_and_deep_water() {
    for (height, water) in [(6.0, None), (-6.0, None), (-2.0, Some(-0.2))] {
        let mut test = TestLevel::new();
        test.ground(|x, z| if vec3(x - 32.0, 0.0, z - 30.0).length() < 5.5 { height } else { 0.0 });
        test.level.environment.water = water;
        let brute = hunt(&mut test, vec3(32.0, 0.0, 20.0));
        let mut game = test.play();
        let arrived = game.until(still(), 12.0, |game| {
            assert!(game.character(brute).feet.y > -1.2, "{height}");
            is_hurt(game)
        });
        assert!(arrived.is_some(), "{height}: {}", game.character(brute).feet);
    }
}

#[test]
fn waypoints_lead_through_a_maze_on_a_straightened_path() {
    let mut test = TestLevel::new();
    test.block(vec3(26.0, 0.0, 34.0), vec3(52.0, 3.0, 0.3));
    test.block(vec3(38.0, 0.0, 26.0), vec3(52.0, 3.0, 0.3));
    let zigzag = |x: i32, z: f32| (x as f32, z + if x % 4 == 0 { 1.5 } else { -1.5 });
    let legs = (5..=16).rev().map(|x| zigzag(x * 2, 22.0)).chain((5..=27).map(|x| zigzag(x * 2, 30.0)));
    let legs = legs.chain((16..=27).rev().map(|x| zigzag(x * 2, 38.0)));
    test.trail(&legs.collect::<Vec<_>>());
    hunt(&mut test, vec3(32.0, 0.0, 20.0));
    // The links add up to 175 m, and the taut way to 87.
    assert_near(test.play().until(still(), 60.0, is_hurt).unwrap(), 23.5, 2.0);
}

#[test]
fn an_enemy_follows_waypoints_up_stairs_and_round_a_crate_left_on_a_link() {
    let mut test = TestLevel::new();
    test.prop("stairs.obj", vec3(32.0, 0.0, 47.0));
    test.block(vec3(32.0, 0.0, 40.0), vec3(6.0, 3.0, 10.0));
    test.start(vec3(32.0, 3.0, 38.0));
    let ids = test.trail(&[(32.0, 30.0), (40.0, 32.0), (40.0, 52.0), (32.0, 51.0), (32.0, 44.0)]);
    test.level.waypoints.get_mut(&ids[4]).unwrap().position.y = 3.0;
    test.block(vec3(40.0, 0.0, 42.0), Vec3::splat(2.0));
    let brute = hunt(&mut test, vec3(32.0, 0.0, 28.0));
    let mut game = test.play();
    assert!(game.until(still(), 18.0, is_hurt).is_some(), "{}", game.character(brute).feet);
}

#[test]
fn enemies_open_plain_doors_and_neither_walk_nor_shoot_through_others() {
    for (lock, opens_doors, gets_in) in
        [("", true, true), ("", false, false), (r#"key: "red""#, true, false), ("opens: ByTrigger", true, false)]
    {
        let mut test = TestLevel::new();
        tune(&mut test, "soldier", |kind| kind.opens_doors = opens_doors);
        for x in [15.5, 48.5] {
            test.block(vec3(x, 0.0, 36.0), vec3(31.0, 4.0, 0.3));
        }
        test.add(&format!("Prop(motion: (slide: (2, 0, 0), {lock}))"), vec3(32.0, 0.0, 36.0), vec3(2.0, 4.0, 0.05));
        test.trail(&[(32.0, 30.0), (32.0, 34.0), (32.0, 38.0)]);
        let soldier = test.enemy("soldier", vec3(32.0, 0.0, 28.0));
        test.trigger("actions: [Alert(Object(#))]", &[soldier]);
        let mut game = test.play();
        game.wait(15.0);
        assert_eq!(is_hurt(&game), gets_in, "{lock}");
        assert!(gets_in || game.character(soldier).feet.z < 36.0);
    }
}

#[test]
fn a_locked_door_on_the_short_way_sends_an_enemy_the_long_way() {
    let mut test = TestLevel::new();
    test.block(vec3(15.5, 0.0, 36.0), vec3(31.0, 4.0, 0.3));
    test.block(vec3(43.0, 0.0, 36.0), vec3(20.0, 4.0, 0.3));
    test.add(r#"Prop(motion: (slide: (2, 0, 0), key: "red"))"#, vec3(32.0, 0.0, 36.0), vec3(2.0, 4.0, 0.1));
    let ids = test.trail(&[(32.0, 33.0), (55.0, 33.0), (55.0, 39.0), (32.0, 39.0)]);
    test.link(ids[0], ids[3]);
    hunt(&mut test, vec3(32.0, 0.0, 30.0));
    assert!(test.play().until(still(), 14.0, is_hurt).is_some());
}

#[test]
fn a_pack_keeps_apart_gets_through_a_doorway_and_never_enters_the_player() {
    let mut test = wall_with_doorway();
    test.trail(&[(32.0, 24.0), (32.0, 30.0), (32.0, 34.0), (32.0, 40.0)]);
    let pack: Vec<_> = (0..6).map(|_| hunt(&mut test, vec3(30.0, 0.0, 22.0))).collect();
    let mut game = test.play();
    game.state.set_invulnerable(true);
    game.watch(still(), 12.0, |game| {
        assert!(pack.iter().all(|&id| game.character(id).feet.distance(game.feet()) > 0.74))
    });
    let places: Vec<_> = pack.iter().map(|&id| game.character(id).feet).collect();
    for (index, place) in places.iter().enumerate() {
        assert!(place.distance(game.feet()) < 3.5, "{places:?}");
        assert!(places[..index].iter().all(|other| other.distance(*place) > 0.7), "{places:?}");
    }
}

#[test]
fn damage_makes_an_enemy_flinch_take_cover_or_flee_as_defined() {
    let changes: [(fn(&mut EnemyConfig), _); 3] = [
        (|kind| kind.pain_chance = 1.0, (Activity::Pain, ActivityReason::WasHurt)),
        (|kind| kind.cover_chance = 1.0, (Activity::TakeCover, ActivityReason::WasHurt)),
        (|kind| kind.flee_below = 0.9, (Activity::Flee, ActivityReason::LowHealth)),
    ];
    for (change, expected) in changes {
        let mut test = TestLevel::new();
        tune(&mut test, "soldier", change);
        test.block(vec3(38.0, 0.0, 31.0), vec3(3.0, 3.0, 0.3));
        for id in [test.trail(&[(29.0, 30.0)])[0], test.trail(&[(39.0, 29.5)])[0]] {
            test.level.waypoints.get_mut(&id).unwrap().cover = true;
        }
        let soldier = test.enemy("soldier", vec3(32.0, 0.0, 30.0));
        let mut game = test.play();
        game.shoot(vec3(32.0, 1.0, 30.0));
        assert_eq!(doing(&game, soldier), expected);
        game.until(still(), 6.0, |game| doing(game, soldier) == (Activity::Chase, ActivityReason::Recovered)).unwrap();
        let feet = game.character(soldier).feet;
        match expected.0 {
            Activity::TakeCover => assert!(feet.distance(vec3(39.0, 0.0, 29.5)) < 1.0),
            Activity::Flee => assert!(feet.distance(game.feet()) > 24.0, "{feet}"),
            _ => assert!(feet.distance(vec3(32.0, 0.0, 30.0)) < 1.0),
        }
    }
}

#[test]
fn shots_leave_at_the_markers_of_the_clip_and_steps_are_heard() {
    let mut test = TestLevel::new();
    let robot = test.enemy("robot", vec3(32.0, 0.0, 15.0));
    let mut game = test.play();
    game.until(still(), 2.0, |game| doing(game, robot).0 == Activity::Attack).unwrap();
    assert_near(game.until(still(), 1.0, |game| game.health() == 99.0).unwrap(), 0.3, 0.02);
    assert_near(game.until(still(), 1.0, |game| game.health() == 98.0).unwrap(), 0.5, 0.02);
    let actor = game.state.actors(&game.world, 1.0).next().unwrap();
    assert_eq!(actor.pose.playing.map(|playing| playing.clip), actor.model.unwrap().clip_named("shoot"));
    assert!(game.heard("clank") > 0);
}

#[test]
fn any_model_makes_a_working_enemy() {
    for name in ["robot.mdl", "cube.obj", "stairs.obj"] {
        let mut test = TestLevel::new();
        let kind = EnemyConfig::for_model(name.into(), &ASSETS.model(&name.into()).unwrap());
        test.definitions.enemies.insert("new".into(), kind);
        let enemy = test.enemy("new", vec3(32.0, 0.0, 30.0));
        let mut game = test.play();
        game.until(still(), 15.0, is_hurt).unwrap();
        for _ in 0..20 {
            game.shoot(game.character(enemy).feet + Vec3::Y * 0.6);
        }
        assert_eq!(doing(&game, enemy), (Activity::Dead, ActivityReason::Killed), "{name}");
    }
}

#[test]
fn attacks_are_chosen_by_range() {
    for (z, blasts) in [(38.0, true), (25.0, false)] {
        let mut test = TestLevel::new();
        let attacks = "[(range: (0, 3), shot: (delivery: Blast(damage: 30))), (range: (3, 50), shot: (delivery: Projectile(gravity: 1, speed: 20)))]";
        tune(&mut test, "soldier", |kind| kind.attacks = ron(attacks));
        let boss = test.enemy("soldier", vec3(32.0, 0.0, z));
        let mut game = test.play();
        game.until(still(), 2.5, is_hurt).unwrap();
        assert_eq!(game.count(|event| matches!(event, Event::Explosion { .. })), usize::from(blasts));
        assert_eq!(game.character(boss).health, 50.0);
    }
}

#[test]
fn a_leaper_springs_a_flyer_crosses_a_chasm_and_a_swimmer_keeps_to_the_water() {
    let mut test = TestLevel::new();
    let leaper = test.enemy("leaper", vec3(32.0, 0.0, 28.0));
    let mut game = test.play();
    game.until(still(), 4.0, |game| game.character(leaper).feet.y > 0.4).unwrap();
    game.wait(1.0);
    assert_eq!(game.health(), 85.0);

    let mut test = TestLevel::new();
    test.ground(|_, z| ((z - 26.0).abs() * 4.0 - 30.0).clamp(-10.0, 0.0));
    let mut lake = test.clone();
    let bat = test.enemy("bat", vec3(32.0, 3.0, 15.0));
    let mut game = test.play();
    game.until(still(), 9.0, is_hurt).unwrap();
    assert!(game.character(bat).feet.y > 0.8);

    lake.level.environment.water = Some(-0.3);
    lake.start(vec3(32.0, -1.4, 30.0));
    let fish = lake.enemy("fish", vec3(32.0, -8.0, 22.0));
    let mut game = lake.play();
    game.until(still(), 6.0, is_hurt).unwrap();
    game.hold(forward().looking(180.0, 0.0), 3.0);
    game.wait(3.0);
    assert!(game.feet().z > 36.0 && game.character(fish).feet.y < -0.5, "{}", game.feet());
}

#[test]
fn a_friend_follows_fights_for_the_player_and_is_safe_from_them() {
    let mut test = TestLevel::new();
    let friend = test.enemy("friend", vec3(32.0, 0.0, 36.0));
    let mut game = test.play();
    game.shoot(vec3(32.0, 1.0, 36.0));
    game.hold(still().moving(0.0, 1.0), 4.0);
    game.wait(2.0);
    assert_eq!(doing(&game, friend), (Activity::Follow, ActivityReason::SawPlayer));
    assert_eq!(game.character(friend).health, 500.0);
    assert!(game.character(friend).feet.distance(game.feet()) < 5.5);

    let soldier = test.enemy("soldier", vec3(36.0, 0.0, 50.0));
    let mut game = test.play();
    game.until(still(), 15.0, |game| doing(game, soldier).0 == Activity::Dead).unwrap();
    game.wait(0.1);
    assert_eq!(doing(&game, friend), (Activity::Follow, ActivityReason::TargetDied));
}

#[test]
fn a_follower_backs_out_of_a_passage_that_the_player_wants() {
    let mut test = TestLevel::new();
    for x in [31.0, 33.0] {
        test.block(vec3(x, 0.0, 38.0), vec3(1.0, 3.0, 8.0));
    }
    test.enemy("friend", vec3(32.0, 0.0, 37.0));
    let mut game = test.play();
    game.wait(1.0);
    assert!(game.until(forward(), 5.0, |game| game.feet().z < 33.0).is_some());
}
