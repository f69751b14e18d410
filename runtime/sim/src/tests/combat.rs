use super::harness::*;
use crate::{Difficulty, ImpactSurface, view::WeaponPhase};

const CHEST: Vec3 = vec3(0.0, 1.1, 0.0);

fn range(kind: &str, distance: f32) -> (TestLevel, Id, Vec3) {
    let (mut test, place) = (TestLevel::new(), vec3(32.0, 0.0, 40.0 - distance));
    let id = test.enemy(kind, place);
    (test, id, place)
}

fn firing() -> Command {
    Command { fire: true, ..still() }
}

fn explosions(game: &Game) -> Vec<Vec3> {
    let centre = |event: &Event| if let Event::Explosion { position, .. } = event { Some(*position) } else { None };
    game.events.iter().filter_map(centre).collect()
}

#[test]
fn bullets_hurt_the_body_and_the_head_more_and_stop_at_walls() {
    let (mut test, dummy, place) = range("dummy", 10.0);
    test.block(vec3(32.0, 0.0, 35.0), vec3(2.0, 1.0, 0.2));
    let mut game = test.play();
    for (height, health) in [(1.2, 190.0), (1.7, 165.0), (0.1, 165.0), (2.0, 165.0)] {
        game.shoot(place + Vec3::Y * height);
        assert_eq!(game.character(dummy).health, health);
    }
    assert_eq!(game.count(|event| *event == Event::Hit { character: dummy, head: true, killed: false }), 1);
    let on_wall =
        |it: &Event| matches!(it, Event::Impact { surface: ImpactSurface::Prop, normal, .. } if normal.z > 0.99);
    assert_eq!(game.count(on_wall), 1);
    assert_eq!(game.count(|event| matches!(event, Event::Tracer { .. })), 4);
    let statistics = game.state.statistics();
    assert_eq!((statistics.shots, statistics.hits, statistics.head_shots), (4, 2, 1));
}

#[test]
fn hit_boxes_follow_the_pose() {
    let (mut test, robot, place) = range("robot", 8.0);
    test.definitions.enemies.get_mut("robot").unwrap().reaction_seconds = 3.0;
    let mut game = test.play();
    game.shoot(place + vec3(0.3, 1.0, 0.0));
    assert_eq!(game.character(robot).health, 200.0, "beside its thin trunk");
    game.shoot(game.character(robot).feet + Vec3::Y * 1.65);
    assert_eq!(game.character(robot).health, 175.0);
    game.until(still(), 5.0, |game| game.character(robot).activity == Activity::Attack).unwrap();
    game.wait(0.3);
    game.shoot(game.character(robot).feet + Vec3::Y * 1.65);
    assert_eq!(game.character(robot).health, 175.0, "it has bowed under the shot");
}

#[test]
fn a_magazine_empties_at_the_defined_rate_reloads_and_runs_dry() {
    let mut game = TestLevel::new().play();
    let counts = |game: &Game| {
        let held = game.state.held_weapon(&game.world, 1.0).unwrap();
        (held.phase, held.loaded.unwrap(), held.spare.unwrap())
    };
    game.wait(0.5);
    assert_eq!(counts(&game), (WeaponPhase::Ready, 10, 15));
    assert_near(game.until(firing(), 2.0, |game| game.heard("bang") == 10).unwrap(), 9.0 * 0.11, 0.03);
    game.hold(firing(), 0.5);
    assert_eq!(counts(&game), (WeaponPhase::Reloading, 0, 15));
    game.wait(0.8);
    game.shoot(Vec3::ZERO);
    game.hold(Command { reload: true, ..still() }, 1.3);
    assert_eq!(counts(&game), (WeaponPhase::Ready, 10, 4));
    game.hold(firing(), 4.0);
    assert_eq!((game.heard("bang"), game.heard("click")), (25, 1));
    assert_eq!(game.state.inventory().held.as_deref(), Some("scatter"), "not a weapon that would hurt the player");
}

#[test]
fn weapons_are_chosen_by_slot_and_in_turn() {
    let mut game = TestLevel::new().play();
    let cases = [
        (WeaponSwitch::Slot(4), "grenade"),
        (WeaponSwitch::Slot(4), "rocket"),
        (WeaponSwitch::Next, "club"),
        (WeaponSwitch::Slot(6), "club"),
        (WeaponSwitch::Previous, "rocket"),
    ];
    for (switch, expected) in cases {
        game.tick(Command { switch: Some(switch), ..still() });
        game.wait(1.0);
        assert_eq!(game.state.held_weapon(&game.world, 1.0).unwrap().name, expected);
    }
}

#[test]
fn a_weapon_with_no_clips_is_lowered_and_raised_procedurally() {
    let mut game = TestLevel::new().play();
    let height = |game: &Game| game.state.held_weapon(&game.world, 1.0).unwrap().muzzle.y;
    game.tick(still());
    let drawing = height(&game);
    game.wait(1.0);
    let ready = height(&game);
    game.shoot(Vec3::ZERO);
    game.hold(Command { reload: true, ..still() }, 0.6);
    assert!(drawing < ready - 0.2 && height(&game) < ready - 0.05);
}

#[test]
fn pellets_spread_and_recoil_lifts_the_aim_and_settles() {
    let damage = [2.0, 25.0].map(|distance| {
        let (test, dummy, place) = range("dummy", distance);
        let mut game = test.play();
        game.select(3);
        game.hold(Command { fire: true, ..game.aim(place + CHEST) }, 0.05);
        assert!(game.camera().recoil > 2.5);
        game.hold(firing(), 1.0);
        assert_eq!((game.camera().recoil, game.state.statistics().shots), (0.0, 1));
        200.0 - game.character(dummy).health
    });
    assert!(damage[0] == 50.0 && damage[1] < 25.0, "{damage:?}");
}

#[test]
fn a_melee_attack_reaches_only_what_is_near() {
    for (distance, health) in [(2.0, 170.0), (3.0, 200.0)] {
        let (test, dummy, place) = range("dummy", distance);
        let mut game = test.play();
        game.select(1);
        game.shoot(place + CHEST);
        assert_eq!(game.character(dummy).health, health);
    }
}

#[test]
fn a_melee_attack_lands_at_the_marker_of_its_clip() {
    let (mut test, dummy, place) = range("dummy", 2.0);
    let club = test.definitions.weapons.get_mut("club").unwrap();
    (club.model, club.interval) = ("robot.mdl".into(), 1.0);
    let mut game = test.play();
    game.select(1);
    game.shoot(place + CHEST);
    assert_near(game.until(still(), 1.0, |game| game.character(dummy).health == 170.0).unwrap(), 0.3, 0.03);
    let held = game.state.held_weapon(&game.world, 1.0).unwrap();
    assert_eq!(held.pose.playing.map(|playing| playing.clip), held.model.unwrap().clip_named("shoot"));
}

#[test]
fn a_rocket_flies_and_its_blast_fades_pushes_and_stops_at_cover() {
    let mut test = TestLevel::new();
    let [near, far, covered, beyond] = [33.0, 35.5, 29.0, 39.0].map(|x| test.enemy("dummy", vec3(x, 0.0, 25.0)));
    test.block(vec3(30.0, 0.0, 25.0), vec3(0.2, 3.0, 4.0));
    let mut game = test.play();
    game.select(4);
    game.select(4);
    game.shoot(vec3(32.0, 0.0, 25.0));
    assert_eq!(game.state.projectiles(&game.world, 1.0).count(), 1);
    assert_eq!(game.state.actors(&game.world, 1.0).filter(|actor| actor.object.is_none()).count(), 1);
    assert_near(game.until(still(), 2.0, |game| !explosions(game).is_empty()).unwrap(), 0.45, 0.05);
    let lost = [near, far, covered, beyond].map(|id| 200.0 - game.character(id).health);
    assert_near(lost[0], 88.0, 1.0);
    assert_near(lost[1], 38.0, 1.0);
    assert_eq!(lost[2..], [0.0, 0.0]);
    let on_ground = |it: &Event| matches!(it, Event::Explosion { scorch: Some((_, normal)), .. } if normal.y > 0.99);
    assert_eq!(game.count(on_ground), 1);
    game.wait(0.5);
    assert!(game.character(near).feet.x > 34.5);
}

#[test]
fn a_rocket_at_the_feet_throws_the_player_and_armour_takes_its_share() {
    let mut test = TestLevel::new();
    test.pickup("armour", vec3(32.0, 0.0, 40.0));
    let mut game = test.play();
    game.select(4);
    game.select(4);
    game.shoot(vec3(32.0, 0.0, 39.9));
    game.until(still(), 1.0, |game| game.feet().y > 3.0).unwrap();
    assert_near(game.health(), 80.0, 0.5);
    assert_near(game.state.inventory().armour, 20.0, 0.5);
    assert_eq!(game.count(|event| matches!(event, Event::Hurt { from: Some(_), .. })), 1);
}

#[test]
fn a_grenade_bounces_off_a_wall_and_waits_for_its_fuse() {
    let mut test = TestLevel::new();
    test.block(vec3(32.0, 0.0, 34.0), vec3(10.0, 5.0, 0.05));
    let mut game = test.play();
    game.select(4);
    game.shoot(vec3(32.0, 1.6, 0.0));
    assert_near(game.until(still(), 4.0, |game| !explosions(game).is_empty()).unwrap(), 3.0, 0.05);
    let place = explosions(&game)[0];
    assert!(place.z > 35.0 && (0.0..0.1).contains(&place.y) && (2..8).contains(&game.heard("clink")), "{place}");
}

#[test]
fn barrels_go_off_one_after_another_and_leave_the_way_open() {
    let mut test = TestLevel::new();
    let barrel = r#"Prop(breakable: (health: 15, explosion: (radius: 4), drops: ["health"]))"#;
    let barrels = [30.0, 27.0, 24.0, 14.0].map(|z| test.add(barrel, vec3(32.0, 0.0, z), Vec3::ONE));
    let soldier = test.enemy("dummy", vec3(33.0, 0.0, 22.0));
    let mut game = test.play();
    game.shoot(vec3(32.0, 0.5, 30.0));
    assert!(explosions(&game).is_empty());
    game.shoot(vec3(32.0, 0.5, 30.0));
    assert_eq!(explosions(&game).len(), 1);
    game.wait(1.0);
    assert_eq!(barrels.map(|id| game.drawn(id).is_some()), [false, false, false, true]);
    assert!(game.character(soldier).health < 170.0);
    game.hold(forward(), 5.0);
    assert_near(game.feet().z, 14.85, 0.01);
}

#[test]
fn the_dead_fall_drop_what_they_carried_and_no_longer_block() {
    let (test, soldier, place) = range("soldier", 6.0);
    let mut game = test.play();
    game.shoot(place + Vec3::Y * 1.7);
    game.shoot(game.character(soldier).feet + Vec3::Y * 1.7);
    assert_eq!((game.character(soldier).activity, game.state.statistics().kills), (Activity::Dead, 1));
    let corpse = game.character(soldier).feet;
    game.hold(game.aim(corpse).moving(1.0, 0.0), 2.0);
    assert!(game.feet().z < 31.0);
    assert_eq!(game.state.inventory().ammunition["bullets"], 43);
    let actor = game.state.actors(&game.world, 1.0).next().unwrap();
    assert!(actor.transform.matrix3.y_axis.y.abs() < 0.01, "with no clip for it, it topples");
}

#[test]
fn pickups_are_taken_only_when_they_fit_and_never_through_a_wall() {
    let mut test = TestLevel::new();
    let taken =
        [("health", 38.0), ("bullets", 37.0), ("bullets", 36.0), ("bullets", 35.0), ("laser", 34.0), ("armour", 31.8)];
    let ids = taken.map(|(kind, z)| test.pickup(kind, vec3(32.0, 0.0, z)));
    test.block(vec3(32.0, 0.0, 32.0), vec3(4.0, 3.0, 0.1));
    let mut game = test.play();
    game.hold(forward(), 3.0);
    assert_eq!(ids.map(|id| game.drawn(id).is_none()), [false, true, true, false, true, false]);
    let inventory = game.state.inventory();
    assert_eq!((inventory.ammunition["bullets"], inventory.held.as_deref()), (50, Some("laser")));
}

#[test]
fn difficulty_scales_what_enemies_do_and_death_ends_the_level() {
    let seconds = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(|difficulty| {
        let (mut test, ..) = range("soldier", 8.0);
        test.setup.difficulty = difficulty;
        let mut game = test.play();
        let seconds = game.until(still(), 200.0, |game| game.state.outcome().is_some()).unwrap();
        let feet = game.feet();
        game.hold(Command { fire: true, ..forward() }, 2.0);
        assert_eq!((game.state.outcome(), game.feet()), (Some(&Outcome::Died), feet));
        assert_eq!((game.heard("death"), game.heard("bang")), (1, 0));
        assert!(game.camera().position.y < 0.6);
        seconds
    });
    assert!(seconds[0] > seconds[1] * 2.0 && seconds[1] > seconds[2] * 1.4, "{seconds:?}");
}
