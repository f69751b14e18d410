use super::harness::*;
use crate::view::UseAction;

fn zone(test: &mut TestLevel, z: f32) -> Id {
    test.add("Zone", vec3(32.0, 0.0, z), vec3(4.0, 3.0, 2.0))
}

#[test]
fn zones_tell_of_entering_and_leaving_once_or_every_time() {
    let mut test = TestLevel::new();
    let zone = zone(&mut test, 36.0);
    test.trigger(r#"when: Entered(#), actions: [Add("once", 1)]"#, &[zone]);
    test.trigger(r#"when: Entered(#), repeats: true, actions: [Add("in", 1)]"#, &[zone]);
    test.trigger(r#"when: Left(#), repeats: true, actions: [Add("out", 1)]"#, &[zone]);
    test.trigger(r#"when: Timer(0.5), repeats: true, conditions: [Inside(#)], actions: [Add("stay", 1)]"#, &[zone]);
    let mut game = test.play();
    game.hold(forward(), 1.5);
    game.until(still().moving(-1.0, 0.0), 2.0, |game| game.feet().z > 35.5).unwrap();
    let before = game.state.variable("stay");
    game.wait(2.0);
    assert_eq!(["once", "in", "out", "stay"].map(|name| game.state.variable(name)), [1, 2, 1, before + 4]);
}

#[test]
fn a_switch_offers_its_prompt_only_while_it_would_work_and_is_in_view() {
    let mut test = TestLevel::new();
    let switch = test.block(vec3(32.15, 1.4, 38.0), Vec3::splat(0.2));
    let screen = test.add("Prop(removable: true)", vec3(32.0, 0.0, 38.2), vec3(2.0, 3.0, 0.05));
    test.trigger("when: Timer(1), actions: [Remove(Object(#))]", &[screen]);
    let trigger =
        r#"when: Used(#), prompt: "On", repeats: true, conditions: [Equals("lit", 0)], actions: [Set("lit", 1)]"#;
    test.trigger(trigger, &[switch]);
    let trigger = r#"when: Used(#), prompt: "Off", conditions: [Not(Equals("lit", 0))], actions: [Set("lit", 0)]"#;
    test.trigger(trigger, &[switch]);
    let mut game = test.play();
    assert_eq!(game.state.usable(&game.world), None);
    game.wait(1.1);
    for (prompt, lit) in [("On", 1), ("Off", 0), ("On", 1)] {
        assert_eq!(game.state.usable(&game.world), Some(UseAction::Trigger(prompt)));
        game.press_use();
        assert_eq!(game.state.variable("lit"), lit);
    }
    assert_eq!(game.state.usable(&game.world), None);
}

#[test]
fn an_ambush_is_spawned_cleared_and_opens_the_exit() {
    let mut test = TestLevel::new();
    test.definitions.enemies.get_mut("dummy").unwrap().health = 10.0;
    let places = [vec3(28.0, 0.0, 25.0), vec3(36.0, 0.0, 25.0)];
    let wave = places.map(|place| test.enemy("dummy", place));
    for id in wave {
        (test.object(id).dormant, test.object(id).group) = (true, "wave".into());
    }
    let (bait, exit) =
        (test.pickup("key", vec3(32.0, 0.0, 36.0)), test.add("Exit", vec3(32.0, 0.0, 33.0), Vec3::splat(2.0)));
    test.object(exit).dormant = true;
    let trigger =
        r#"when: PickedUp(#), actions: [Spawn(Group("wave")), Objective(name: "a", text: "Survive", target: #)]"#;
    test.trigger(trigger, &[bait, wave[1]]);
    test.trigger(r#"when: Killed(#), conditions: [Not(Gone(Group("wave")))], actions: [Checkpoint]"#, &[wave[0]]);
    let trigger = r#"when: GroupCleared("wave"), actions: [CompleteObjective("a"), Wait(1), Spawn(Object(#))]"#;
    test.trigger(trigger, &[exit]);
    let mut game = test.play();
    assert_eq!(game.drawn(wave[0]), None);
    assert_eq!((game.state.statistics().enemies, game.state.exits(&game.world).count()), (0, 0));
    game.until(forward(), 2.0, |game| game.feet().z < 33.5).unwrap();
    game.wait(1.0);
    let objective = game.state.objectives(&game.world).next().unwrap();
    assert_eq!((objective.text, objective.done), ("Survive", false));
    assert_eq!(objective.target.map(|target| target.x), Some(36.0));
    for place in places {
        assert_eq!(game.state.objectives(&game.world).filter(|objective| objective.done).count(), 0);
        game.shoot(place + Vec3::Y);
    }
    assert!(game.state.objectives(&game.world).all(|objective| objective.done && objective.target.is_none()));
    assert_near(game.until(still(), 2.0, |game| game.state.outcome().is_some()).unwrap(), 1.0, 0.03);
    assert_eq!(game.state.outcome(), Some(&Outcome::Finished { next: None }));
    assert_eq!(game.count(|event| *event == Event::Checkpoint), 1);
    assert_eq!((game.state.statistics().kills, game.state.statistics().enemies), (2, 2));
}

#[test]
fn spawning_brings_back_the_dead_and_makes_room_for_a_prop() {
    let mut test = TestLevel::new();
    let dummy = test.enemy("dummy", vec3(10.0, 0.0, 10.0));
    let crate_ = test.block(vec3(32.2, 0.0, 40.0), Vec3::splat(1.5));
    test.object(crate_).dormant = true;
    test.trigger("actions: [Explode(at: #, explosion: (damage: 500)), Spawn(Object(#))]", &[dummy, crate_]);
    test.trigger("when: Killed(#), actions: [Wait(1), Spawn(Object(#))]", &[dummy, dummy]);
    let mut game = test.play();
    game.wait(0.5);
    assert_eq!(game.character(dummy).activity, Activity::Dead);
    assert!(game.feet().x < 31.11);
    game.wait(1.0);
    assert_eq!((game.character(dummy).health, game.state.statistics().enemies), (200.0, 2));
}

#[test]
fn lines_are_spoken_in_turn() {
    let mut test = TestLevel::new();
    test.trigger(r#"actions: [Say(speaker: "Ada", text: "One", seconds: 1, voice: "one"), Say(text: "A second and longer line")]"#, &[]);
    let mut game = test.play();
    game.wait(0.5);
    assert_eq!(game.state.dialogue(&game.world).map(|line| (&*line.speaker, &*line.text)), Some(("Ada", "One")));
    game.wait(3.0);
    assert_eq!(game.state.dialogue(&game.world).unwrap().text, "A second and longer line");
    game.wait(1.0);
    assert_eq!((game.state.dialogue(&game.world), game.heard("one"), game.heard("blip")), (None, 1, 1));
}

#[test]
fn items_are_given_tested_and_taken() {
    let mut test = TestLevel::new();
    test.trigger(r#"actions: [Give(keys: ["red"], armour: 30), Set("given", 1), Sound(sound: "chime")]"#, &[]);
    let take = r#"Take(keys: ["red"], weapons: ["gun"], health: 40, ammunition: {"bombs": 99})"#;
    test.trigger(&format!(r#"when: VariableChanged("given"), conditions: [Has(keys: ["red"]), AtLeast("given", 1)], actions: [{take}]"#), &[]);
    let trigger = r#"when: VariableChanged("given"), conditions: [Has(weapons: ["laser"])], actions: [Lose("no")]"#;
    test.trigger(trigger, &[]);
    let mut game = test.play();
    game.wait(0.5);
    let inventory = game.state.inventory();
    assert_eq!((inventory.health, inventory.armour), (60.0, 30.0));
    assert_eq!((inventory.keys.len(), inventory.ammunition["bombs"]), (0, 0));
    assert_eq!((inventory.held.as_deref(), game.state.outcome(), game.heard("chime")), (Some("scatter"), None, 1));
}

#[test]
fn music_comes_from_a_trigger_or_else_the_level_or_else_the_game() {
    let mut test = TestLevel::new();
    test.level.music = ron(r#"(calm: "level", ambience: "wind")"#);
    test.trigger(r#"when: Timer(1), actions: [Music(combat: "boss")]"#, &[]);
    let mut game = test.play();
    let loops = |game: &Game| {
        let playing = game.state.soundtrack(&game.world);
        [playing.calm, playing.combat, playing.ambience].map(|path| path.map_or("-".into(), ToString::to_string))
    };
    assert_eq!(loops(&game), ["level", "combat", "wind"]);
    game.wait(1.0);
    assert_eq!(loops(&game), ["-", "boss", "-"]);
}

#[test]
fn a_fly_through_takes_the_camera_and_keeps_the_player_safe_until_it_ends_or_is_skipped() {
    let mut test = TestLevel::new();
    test.enemy("soldier", vec3(32.0, 0.0, 35.0));
    let stop = |x: f32| format!("(position: ({x}, 9, 0), look_at: (10, 9, 10), seconds: 2)");
    test.trigger(&format!("actions: [FlyThrough([{}, {}, {}])]", stop(0.0), stop(10.0), stop(30.0)), &[]);
    let mut game = test.play();
    game.tick(still());
    let mut before = game.camera().position;
    game.watch(forward(), 2.0, |game| {
        let position = game.camera().position;
        assert!(position.distance(std::mem::replace(&mut before, position)) < 0.2);
    });
    let eye = game.camera();
    assert!(eye.scripted && eye.position.distance(vec3(10.0, 9.0, 0.0)) < 0.01 && eye.yaw.abs() > 179.0);
    let mut skipped = game.clone();
    skipped.tick(Command { jump: true, ..still() });
    assert!(!skipped.state.camera_view(&game.world, 1.0).scripted);
    assert_near(game.until(forward(), 5.0, |game| !game.camera().scripted).unwrap(), 4.0, 0.03);
    assert_eq!((game.feet().z, game.health()), (40.0, 100.0));
}

#[test]
fn a_boss_that_is_alerted_during_a_fly_through_waits_for_its_end() {
    let mut test = TestLevel::new();
    let boss = test.enemy("brute", vec3(32.0, 0.0, 20.0));
    test.object(boss).rotation.y = 0.0;
    test.trigger("actions: [FlyThrough([(seconds: 70)]), Alert(Object(#))]", &[boss]);
    let mut game = test.play();
    game.wait(69.0);
    assert_eq!(game.character(boss).feet.z, 20.0);
    assert!(game.until(still(), 8.0, |game| game.health() < 100.0).is_some());
}

#[test]
fn endless_waves_leave_a_bounded_number_of_drops_and_lose_no_key() {
    let mut test = TestLevel::new();
    let barrel = r#"Prop(breakable: (drops: ["health", "health", "health"]))"#;
    let barrel = test.add(barrel, Vec3::ONE, Vec3::ONE);
    let safe = test.add(r#"Prop(breakable: (drops: ["key"]))"#, vec3(32.0, 0.0, 30.0), Vec3::ONE);
    test.trigger("actions: [Explode(at: #)]", &[safe]);
    test.trigger("when: Timer(0.3), repeats: true, actions: [Spawn(Object(#)), Explode(at: #)]", &[barrel, barrel]);
    let mut game = test.play();
    game.wait(40.0);
    assert_eq!(game.state.actors(&game.world, 1.0).filter(|actor| actor.object.is_none()).count(), 256);
    game.hold(forward(), 2.0);
    assert!(game.state.inventory().keys.contains("red"));
}

#[test]
fn each_ending_has_its_outcome_and_nothing_follows_it() {
    let endings = [
        ("Win", Outcome::Won),
        ("FinishLevel", Outcome::Finished { next: None }),
        (r#"ChangeLevel("caves")"#, Outcome::Finished { next: Some("caves".into()) }),
        (r#"Lose("Too late")"#, Outcome::Lost("Too late".into())),
    ];
    for (action, outcome) in endings {
        let mut test = TestLevel::new();
        test.trigger(&format!(r#"when: Timer(1), actions: [{action}, Set("after", 1)]"#), &[]);
        let mut game = test.play();
        game.wait(2.0);
        assert_eq!(game.state.outcome(), Some(&outcome));
        assert_eq!((game.state.variable("after"), game.state.statistics().ticks), (0, 60));
        assert_eq!(game.count(|event| *event == Event::Ended), 1);
    }
}

#[test]
fn the_inventory_is_carried_on_without_keys_unless_the_level_has_a_loadout() {
    let mut test = TestLevel::new();
    test.trigger(r#"actions: [Give(keys: ["red"], weapons: ["laser"]), Take(health: 30)]"#, &[]);
    let mut first = test.play();
    first.wait(1.0);
    let mut next = TestLevel::new();
    next.setup.inventory = Some(first.state.inventory().clone());
    let carried = next.play().state.inventory().clone();
    assert_eq!((carried.health, carried.held.as_deref()), (70.0, Some("laser")));
    assert_eq!((carried.keys.len(), carried.weapons.len()), (0, 6));
    next.level.loadout = Some(ron(r#"(weapons: ["club"])"#));
    let reset = next.play().state.inventory().clone();
    assert_eq!((reset.health, reset.held.as_deref(), reset.weapons.len()), (100.0, Some("club"), 1));
}

#[test]
fn triggers_that_feed_each_other_neither_hang_nor_pile_up() {
    let mut test = TestLevel::new();
    test.trigger(r#"actions: [Add("n", 1), Open(Object(77)), Spawn(Group("")), Explode(at: 77)]"#, &[]);
    for _ in 0..5 {
        test.trigger(r#"when: VariableChanged("n"), repeats: true, actions: [Add("n", 1), Say(text: "Again"), Wait(0), Add("n", 1)]"#, &[]);
    }
    test.trigger(r#"when: Timer(-1), repeats: true, actions: [Add("big", 2000000000), Wait(100)]"#, &[]);
    let mut game = test.play();
    game.wait(1.0);
    assert_eq!(game.state.variable("n"), 1 + 59 * 10);
    let size = |game: &Game| ridgeline_formats::text::write("", &game.state.to_save(&game.world), 0).unwrap().len();
    let early = size(&game);
    game.wait(120.0);
    assert!(size(&game) < early + 50 && game.state.variable("big") == i32::MAX);
}

#[test]
fn a_zone_fires_when_the_body_touches_it() {
    // Round a slab that is stood on, with or without room to spare, and round a wall that is leant against.
    let slab = |height| (vec3(32.0, 0.0, 34.0), vec3(4.0, height, 4.0), vec3(4.0, 0.35, 4.0), vec3(32.0, 3.0, 34.0));
    let wall = (vec3(32.0, 0.0, 34.0), vec3(8.0, 3.0, 1.0), vec3(8.0, 3.0, 1.0), vec3(32.0, 0.0, 36.0));
    for ((place, solid, zone, start), fires) in [(slab(0.3), 1), (slab(0.35), 1), (slab(0.4), 0), (wall, 1)] {
        let mut test = TestLevel::new();
        test.add("Prop(shape: (form: Block))", place, solid);
        let zone = test.add("Zone", place, zone);
        test.trigger(r#"when: Entered(#), repeats: true, actions: [Add("entered", 1)]"#, &[zone]);
        test.start(start);
        let mut game = test.play();
        game.hold(if start.y > 0.0 { still() } else { forward() }, 2.0);
        assert_eq!(game.state.variable("entered"), fires, "{solid}");
    }
}
