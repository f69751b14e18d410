use super::harness::*;
use crate::view::{HudLine, MenuContent, UseAction};

fn behaving(test: &mut TestLevel, kind: &str, position: Vec3, size: Vec3, behaviour: &str) -> Id {
    let id = test.add(kind, position, size);
    test.object(id).behaviours.push(ron(behaviour));
    id
}

/// A zone that the player is in from the start.
fn here(test: &mut TestLevel, behaviour: &str) -> Id {
    behaving(test, "Zone", vec3(32.0, 0.0, 40.0), vec3(4.0, 3.0, 4.0), behaviour)
}

/// A post that the player can use from the start.
fn within_reach(test: &mut TestLevel, right: f32, behaviour: &str) -> Id {
    behaving(test, "Prop()", vec3(32.0 + right, 0.0, 38.8), vec3(0.3, 2.0, 0.3), behaviour)
}

fn gate(test: &mut TestLevel) -> Id {
    test.add("Prop(motion: (slide: (0, 3, 0), opens: ByTrigger))", vec3(10.0, 0.0, 10.0), Vec3::ONE)
}

fn work(game: &mut Game, id: Id) {
    let aim = game.aim(game.state.position_of(&game.world, id).unwrap());
    game.hold(aim, 0.1);
    game.tick(Command { interact: true, ..aim });
    game.hold(aim, 0.1);
}

#[test]
fn two_teleporters_lead_to_each_other_without_bouncing_the_player() {
    let mut test = TestLevel::new();
    behaving(
        &mut test,
        "Prop()",
        vec3(32.0, 0.0, 36.0),
        vec3(2.0, 0.1, 2.0),
        "Teleporter(to: (0, 0.1, -20), facing: 90)",
    );
    behaving(&mut test, "Prop()", vec3(32.0, 0.0, 16.0), vec3(2.0, 0.1, 2.0), "Teleporter(to: (0, 0.1, 20))");
    let mut game = test.play();
    game.until(forward(), 2.0, |game| game.feet().z < 20.0).unwrap();
    assert!(game.events.iter().any(|event| matches!(event, Event::Teleported { yaw: 90.0, .. })));
    game.wait(2.0);
    assert_eq!(game.count(|event| matches!(event, Event::Teleported { .. })), 1);
    assert_near(game.feet().z, 16.0, 0.1);
}

#[test]
fn a_jump_pad_lands_the_player_on_its_mark_unhurt() {
    let mut test = TestLevel::new();
    behaving(&mut test, "Prop()", vec3(32.0, 0.0, 37.0), vec3(2.0, 0.1, 2.0), "JumpPad(to: (3, 0, -20), height: 15)");
    let mut game = test.play();
    game.until(forward(), 2.0, |game| game.player().thrown).unwrap();
    game.until(still(), 6.0, |game| game.player().on_ground).unwrap();
    assert!(game.feet().distance(vec3(35.0, 0.0, 17.0)) < 0.5, "{}", game.feet());
    assert_eq!(game.health(), 100.0);
}

#[test]
fn conveyors_and_wind_carry_the_player_and_enemies() {
    for (kind, height, behaviour) in
        [("Prop()", 0.1, "Conveyor(velocity: (2, 0, 0))"), ("Zone", 3.0, "Wind(velocity: (2, 0, 0))")]
    {
        let mut test = TestLevel::new();
        behaving(&mut test, kind, vec3(32.0, 0.0, 38.0), vec3(20.0, height, 10.0), behaviour);
        let dummy = test.enemy("dummy", vec3(32.0, 0.1, 36.0));
        test.start(vec3(32.0, 0.1, 40.0));
        let mut game = test.play();
        game.wait(2.0);
        assert_near(game.feet().x, 36.0, 0.4);
        assert_near(game.character(dummy).feet.x, 36.0, 0.4);
    }
}

#[test]
fn lava_burns_the_player_and_any_enemy_that_does_not_resist_fire() {
    let mut test = TestLevel::new();
    test.definitions
        .enemies
        .insert("imp".into(), ron("(health: 200, sight_range: 0, hearing: 0, resistances: (fire: 1))"));
    here(&mut test, "Hurt(damage: 20, fire: true)");
    let [dummy, imp] = [("dummy", 31.0), ("imp", 33.0)].map(|(kind, x)| test.enemy(kind, vec3(x, 0.0, 39.0)));
    let mut game = test.play();
    game.wait(1.9);
    assert_eq!((game.health(), game.character(dummy).health, game.character(imp).health), (60.0, 160.0, 200.0));
}

#[test]
fn a_platform_carries_its_rider_along_its_path_and_a_rotator_never_turns_back() {
    let mut test = TestLevel::new();
    let path = "Prop(motion: (path: [(6, 0, 0)], slide: (6, 0, -6), seconds: 4, opens: ByTrigger))";
    let platform = test.add(path, vec3(32.0, 0.0, 40.0), vec3(3.0, 0.3, 3.0));
    test.trigger("actions: [Open(Object(#))]", &[platform]);
    let rotator = test.add(
        "Prop(motion: (swing: (0, 360, 0), seconds: 2, loops: true, opens: Always))",
        vec3(9.0, 0.0, 9.0),
        Vec3::ONE,
    );
    test.start(vec3(32.0, 0.3, 40.0));
    let mut game = test.play();
    game.wait(2.05);
    assert!(game.feet().distance(vec3(38.0, 0.3, 40.0)) < 0.3, "{}", game.feet());
    game.wait(2.45);
    assert!(game.feet().distance(vec3(38.0, 0.3, 34.0)) < 0.1, "{}", game.feet());
    assert_near(game.state.motion_of(rotator).open, 0.25, 0.02);
}

#[test]
fn a_crusher_hurts_whoever_is_under_it() {
    let mut test = TestLevel::new();
    test.add(
        "Prop(motion: (slide: (0, -3, 0), seconds: 0.5, crush: 30, opens: Always))",
        vec3(32.0, 3.0, 39.0),
        vec3(4.0, 1.0, 6.0),
    );
    let dummy = test.enemy("dummy", vec3(32.0, 0.0, 38.0));
    let mut game = test.play();
    game.wait(2.0);
    assert_eq!((game.health(), game.character(dummy).health), (70.0, 170.0));
}

#[test]
fn a_floor_collapses_under_the_player_and_comes_back() {
    let mut test = TestLevel::new();
    let floor = behaving(
        &mut test,
        "Prop()",
        vec3(32.0, 2.5, 40.0),
        vec3(3.0, 0.3, 3.0),
        "Collapse(delay: 1, returns_after: 2)",
    );
    test.start(vec3(32.0, 2.8, 40.0));
    let mut game = test.play();
    assert_near(game.until(still(), 3.0, |game| !game.player().on_ground && game.state.tick() > 5).unwrap(), 1.0, 0.1);
    assert_near(game.until(still(), 3.0, |game| game.state.is_in_play(floor)).unwrap(), 2.0, 0.1);
}

#[test]
fn a_turret_shoots_foes_of_its_side_and_a_trap_shoots_whoever_is_in_front() {
    for (behaviour, hurts_player, hurts_dummy) in [
        ("Turret(shot: (damage: 5))", true, false),
        ("Turret(side: Friendly, shot: (damage: 5))", false, true),
        ("Trap(shot: (damage: 5))", false, true),
    ] {
        let mut test = TestLevel::new();
        behaving(&mut test, "Prop()", vec3(32.0, 0.0, 30.0), vec3(0.5, 1.2, 0.5), behaviour);
        let dummy = test.enemy("dummy", vec3(32.0, 0.0, 24.0));
        let mut game = test.play();
        game.wait(4.0);
        assert_eq!(
            (game.health() < 100.0, game.character(dummy).health < 200.0),
            (hurts_player, hurts_dummy),
            "{behaviour}"
        );
    }
}

#[test]
fn a_camera_raises_the_alarm_only_if_it_sees_the_player() {
    for is_hidden in [false, true] {
        let mut test = TestLevel::new();
        let gate = gate(&mut test);
        let camera = format!("Camera(sweep: 0, activates: Object({gate}), sound: \"alarm\")");
        behaving(&mut test, "Prop()", vec3(32.0, 0.0, 48.0), vec3(0.2, 2.5, 0.2), &camera);
        test.block(vec3(if is_hidden { 32.0 } else { 50.0 }, 0.0, 43.0), vec3(4.0, 4.0, 1.0));
        let mut game = test.play();
        game.wait(3.0);
        assert_eq!((game.state.motion_of(gate).opening, game.heard("alarm")), (!is_hidden, usize::from(!is_hidden)));
    }
}

#[test]
fn a_button_is_pressed_or_shot_as_its_settings_say() {
    for is_shot in [false, true] {
        let mut test = TestLevel::new();
        let gate = gate(&mut test);
        let button = within_reach(
            &mut test,
            0.0,
            &format!("Button(activates: Object({gate}), pressed: {}, shot: {is_shot})", !is_shot),
        );
        let (mut pressed, mut shot) = (test.play(), test.play());
        work(&mut pressed, button);
        shot.shoot(vec3(32.0, 1.5, 38.8));
        shot.wait(0.2);
        assert_eq!([pressed, shot].map(|game| game.state.motion_of(gate).opening), [!is_shot, is_shot]);
    }
}

#[test]
fn a_sequence_lock_starts_again_after_a_wrong_lever() {
    let mut test = TestLevel::new();
    let [a, b, c] = [-0.8, 0.0, 0.8].map(|right| test.block(vec3(32.0 + right, 0.0, 38.8), vec3(0.3, 2.0, 0.3)));
    let gate = gate(&mut test);
    test.object(gate).behaviours.push(ron(&format!("SequenceLock(switches: [{b}, {a}, {c}])")));
    let mut game = test.play();
    [b, c, a].into_iter().for_each(|lever| work(&mut game, lever));
    game.wait(1.0);
    assert!(game.heard("rattle") == 1 && !game.state.motion_of(gate).opening);
    [b, a, c].into_iter().for_each(|lever| work(&mut game, lever));
    assert!(game.state.motion_of(gate).opening);
}

#[test]
fn a_keypad_takes_the_number_keys_and_opens_only_to_its_code() {
    let mut test = TestLevel::new();
    let gate = gate(&mut test);
    let keypad = within_reach(&mut test, 0.0, &format!("Keypad(code: \"302\", activates: Object({gate}))"));
    let mut game = test.play();
    work(&mut game, keypad);
    [3, 0].into_iter().for_each(|digit| game.select(digit));
    assert_eq!(game.state.menu(&game.world).unwrap().content, MenuContent::Keypad { typed: "30".into(), length: 3 });
    game.select(1);
    assert!(!game.state.motion_of(gate).opening);
    [3, 0, 2].into_iter().for_each(|digit| game.select(digit));
    assert!(game.state.motion_of(gate).opening && game.state.menu(&game.world).is_none());
    assert_eq!(game.state.inventory().held.as_deref(), Some("gun"));
}

#[test]
fn a_spawner_sends_each_wave_when_the_last_is_dead_and_then_opens_its_gate() {
    let mut test = TestLevel::new();
    test.definitions.enemies.get_mut("dummy").unwrap().health = 10.0;
    let gate = gate(&mut test);
    let waves = r#"[(enemy: "dummy", count: 2), (enemy: "dummy", count: 1)]"#;
    here(&mut test, &format!("Spawner(waves: {waves}, points: [(-2, 0, -8), (2, 0, -8)], activates: Object({gate}))"));
    let mut game = test.play();
    for count in [2, 1] {
        game.wait(5.0);
        let living = Vec::from_iter(game.state.characters(&game.world).filter(|it| it.health > 0.0).map(|it| it.feet));
        assert!(living.len() == count && !game.state.motion_of(gate).opening, "{living:?}");
        living.into_iter().for_each(|feet| game.shoot(feet + Vec3::Y));
    }
    game.wait(0.5);
    assert!(game.state.motion_of(gate).opening);
    assert_eq!((game.state.statistics().kills, game.state.statistics().enemies), (3, 3));
}

#[test]
fn a_hidden_door_gives_no_prompt_and_counts_once() {
    let mut test = TestLevel::new();
    let door = behaving(
        &mut test,
        "Prop(motion: (slide: (0.1, 0, 0)))",
        vec3(32.0, 0.0, 38.8),
        vec3(2.0, 3.0, 0.2),
        "Secret()",
    );
    behaving(&mut test, "Zone", vec3(5.0, 0.0, 5.0), Vec3::ONE, "Secret()");
    let mut game = test.play();
    game.wait(0.1);
    assert_eq!(game.state.usable(&game.world), Some(UseAction::Hidden));
    (0..3).for_each(|_| work(&mut game, door));
    assert_eq!((game.state.statistics().secrets_found, game.state.statistics().secrets), (1, 2));
}

#[test]
fn a_note_is_read_until_the_player_walks_away() {
    let mut test = TestLevel::new();
    let note = within_reach(&mut test, 0.0, r#"Note(title: "Dear", text: "Run")"#);
    let mut game = test.play();
    work(&mut game, note);
    assert_eq!(game.state.menu(&game.world).unwrap().content, MenuContent::Note { title: "Dear", text: "Run" });
    game.hold(still().moving(-1.0, 0.0), 1.0);
    assert_eq!(game.state.menu(&game.world), None);
}

#[test]
fn a_countdown_loses_the_level_unless_the_player_gets_to_its_finish() {
    let mut test = TestLevel::new();
    let finish = test.add("Zone", vec3(32.0, 0.0, 32.0), Vec3::splat(2.0));
    here(&mut test, &format!("Countdown(seconds: 3, finish: {finish})"));
    let (mut idle, mut quick) = (test.play(), test.play());
    idle.wait(1.0);
    assert!(matches!(idle.state.hud_lines(&idle.world)[..], [HudLine::Countdown { seconds: 1.9..2.1, .. }]));
    idle.wait(2.1);
    quick.hold(forward(), 4.0);
    assert_eq!([idle.state.outcome(), quick.state.outcome()], [Some(&Outcome::Lost("Time ran out".into())), None]);
}

#[test]
fn score_is_carried_on_and_a_power_up_wears_off() {
    let mut test = TestLevel::new();
    let dummy = test.enemy("dummy", vec3(32.0, 0.0, 30.0));
    here(&mut test, "Score(points: 70)");
    here(&mut test, "PowerUp(effect: Damage, strength: 3, seconds: 2)");
    let mut game = test.play();
    for left in [170.0, 160.0] {
        game.shoot(vec3(32.0, 1.0, 30.0));
        assert_eq!(game.character(dummy).health, left);
        game.wait(2.0);
    }
    assert_eq!(game.state.inventory().variables["score"], 70);
    assert_eq!(game.state.with_variables(&game.world, "{score} points, {other}"), "70 points, {other}");
}

#[test]
fn a_behaviour_that_starts_off_waits_to_be_turned_on() {
    let mut test = TestLevel::new();
    let lava = here(&mut test, "Hurt(damage: 20)");
    test.object(lava).off = true;
    test.trigger("when: Timer(1), actions: [TurnOn(Object(#)), Wait(0.8), TurnOff(Object(#))]", &[lava, lava]);
    let mut game = test.play();
    game.wait(0.9);
    assert_eq!(game.health(), 100.0);
    game.wait(4.0);
    assert_eq!(game.health(), 80.0);
}
