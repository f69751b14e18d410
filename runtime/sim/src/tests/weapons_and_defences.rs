//! Second fire, charge and the kinds of shot; resistances, weak points, phases and sides.

use super::harness::*;

const CHEST: Vec3 = vec3(32.0, 1.0, 30.0);

/// The player holds a weapon of these fields, and a dummy stands ten metres ahead.
fn range(fields: &str) -> (TestLevel, Id) {
    let mut test = TestLevel::new();
    test.definitions.weapons.insert("new".into(), ron(&format!("(recoil: 0, {fields})")));
    test.definitions.player.loadout.weapons = vec!["new".into()];
    let dummy = test.enemy("dummy", CHEST.with_y(0.0));
    (test, dummy)
}

#[test]
fn a_second_fire_has_its_own_shot_and_cost() {
    let (test, dummy) = range(r#"ammunition: "bullets", second_fire: (shot: (damage: 50), cost: 5, interval: 2)"#);
    let mut game = test.play();
    game.wait(1.0);
    game.hold(Command { second_fire: true, ..game.aim(CHEST) }, 1.0);
    assert_eq!((game.character(dummy).health, game.state.inventory().ammunition["bullets"]), (150.0, 20));
}

#[test]
fn the_second_button_zooms() {
    let mut game = range("zoom: 4").0.play();
    game.hold(Command { second_fire: true, ..still() }, 1.5);
    assert_near(game.camera().zoom, 4.0, 0.01);
    game.wait(1.0);
    assert_near(game.camera().zoom, 1.0, 0.01);
}

#[test]
fn a_charged_shot_goes_off_on_release() {
    let (test, dummy) = range("shot: (damage: 10), charge: (seconds: 1, factor: 5)");
    let mut game = test.play();
    game.hold(Command { fire: true, ..game.aim(CHEST) }, 3.0);
    assert_eq!(game.character(dummy).health, 200.0);
    game.hold(game.aim(CHEST), 0.1);
    assert_eq!(game.character(dummy).health, 150.0);
}

#[test]
fn a_beam_pierces_as_many_bodies_as_it_may() {
    let (mut test, first) = range("shot: (damage: 10, pierces: 1, beam: ())");
    let [second, third] = [28.5, 27.0].map(|z| test.enemy("dummy", vec3(32.0, 0.0, z)));
    let mut game = test.play();
    game.shoot(CHEST);
    assert_eq!([first, second, third].map(|id| game.character(id).health), [190.0, 190.0, 200.0]);
    assert_eq!(game.count(|event| matches!(event, Event::Beam { .. })), 1);
}

#[test]
fn a_homing_shot_that_is_aimed_wide_still_hits() {
    for (homing, health) in [(0, 200.0), (180, 190.0)] {
        let (test, dummy) = range(&format!("shot: (damage: 10, delivery: Projectile(speed: 10, homing: {homing}))"));
        let mut game = test.play();
        game.shoot(CHEST + Vec3::X * 3.0);
        game.wait(3.0);
        assert_eq!(game.character(dummy).health, health);
    }
}

#[test]
fn burning_hurts_and_slowing_slows_for_a_while() {
    let (test, dummy) = range("shot: (damage: 0, burn: (damage: 10, seconds: 2))");
    let mut game = test.play();
    game.shoot(CHEST);
    assert!(game.character(dummy).burning);
    game.wait(4.0);
    assert_near(game.character(dummy).health, 180.0, 0.1);

    let [plain, slowed] = ["None", "(speed: 0.25, seconds: 9)"].map(|slow| {
        let (mut test, _) = range(&format!("shot: (damage: 1, slow: {slow})"));
        let brute = test.enemy("brute", vec3(45.0, 0.0, 20.0));
        let mut game = test.play();
        game.wait(1.0);
        game.shoot(game.character(brute).feet + Vec3::Y);
        let from = game.character(brute).feet;
        game.wait(1.5);
        game.character(brute).feet.distance(from)
    });
    assert_near(slowed / plain, 0.25, 0.1);
}

#[test]
fn a_weak_point_gets_through_a_resistance() {
    let (mut test, dummy) = range("shot: (damage: 10)");
    let kind = test.definitions.enemies.get_mut("dummy").unwrap();
    (kind.resistances, kind.weak_points) =
        (ron("(bullets: 0.9)"), ron("[(offset: (0, 0.5, -0.3), radius: 0.2, factor: 4)]"));
    let mut game = test.play();
    game.shoot(CHEST);
    assert_near(game.character(dummy).health, 199.0, 0.01);
    game.shoot(vec3(32.0, 0.5, 30.3));
    assert_near(game.character(dummy).health, 159.0, 0.01);
}

#[test]
fn a_boss_calls_for_help_once_at_half_health() {
    let (mut test, _) = range("shot: (damage: 60)");
    test.definitions.enemies.get_mut("dummy").unwrap().phases =
        ron(r#"[(below: 0.5, summons: ["soldier", "soldier"])]"#);
    let mut game = test.play();
    for count in [1, 3, 3] {
        game.shoot(CHEST);
        game.wait(0.1);
        assert_eq!(game.state.characters(&game.world).count(), count);
    }
}

#[test]
fn rival_sides_fight_each_other() {
    let mut test = TestLevel::new();
    test.definitions.enemies.insert("rebel".into(), ron("(side: Rival(1), attacks: [(shot: (damage: 5))])"));
    let [soldier, rebel] = [("soldier", 4.0), ("rebel", 12.0)].map(|(kind, z)| test.enemy(kind, vec3(4.0, 0.0, z)));
    test.object(rebel).rotation.y = 0.0;
    test.block(vec3(20.0, 0.0, 32.0), vec3(1.0, 9.0, 64.0));
    let mut game = test.play();
    game.until(still(), 60.0, |game| [soldier, rebel].iter().any(|&id| game.character(id).health <= 0.0)).unwrap();
}

/// The player is on a ledge, and a brute of these fields is below.
fn ledge(height: f32, fields: &str) -> (TestLevel, Id) {
    let mut test = TestLevel::new();
    let brute = format!(
        "(preferred_range: 0.5, search_seconds: 30, attacks: [(range: (0, 1), shot: (delivery: Melee, damage: 5, range: 1.2))], {fields})"
    );
    test.definitions.enemies.insert("brute".into(), ron(&brute));
    test.block(vec3(32.0, 0.0, 42.0), vec3(12.0, height, 8.0));
    test.start(vec3(32.0, height, 38.5));
    let brute = test.enemy("brute", vec3(32.0, 0.0, 22.0));
    (test, brute)
}

fn gets_up(test: &TestLevel, brute: Id) -> bool {
    let is_there = |game: &Game| game.character(brute).feet.distance(game.feet()) < 1.4;
    test.play().until(still(), 30.0, is_there).is_some()
}

#[test]
fn enemies_take_teleporters_jump_pads_and_lifts_and_jump() {
    let (bare, brute) = ledge(4.0, "");
    assert!(!gets_up(&bare, brute));
    for behaviour in ["Teleporter(to: (-4, 4, 13))", "JumpPad(to: (-4, 4, 13), height: 2)"] {
        let mut test = bare.clone();
        let pad = test.block(vec3(38.0, 0.0, 28.0), vec3(2.0, 0.1, 2.0));
        test.object(pad).behaviours.push(ron(behaviour));
        assert!(gets_up(&test, brute), "{behaviour}");
    }
    for uses_lifts in [false, true] {
        let (mut test, brute) = ledge(4.0, &format!("uses_lifts: {uses_lifts}"));
        test.add(
            "Prop(motion: (slide: (0, 3.8, 0), seconds: 2, opens: OnRide))",
            vec3(36.0, 0.0, 36.5),
            vec3(3.0, 0.2, 3.0),
        );
        assert_eq!(gets_up(&test, brute), uses_lifts);
    }
    for height in [0, 3] {
        let (test, brute) = ledge(2.5, &format!("jump_height: {height}"));
        assert_eq!(gets_up(&test, brute), height > 0);
    }
}
