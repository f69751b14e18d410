//! Triggers that branch, ask, and watch characters.

use super::harness::*;

#[test]
fn otherwise_runs_until_the_conditions_hold_and_does_not_use_the_trigger_up() {
    let mut test = TestLevel::new();
    test.trigger(r#"when: Timer(1), repeats: true, actions: [Add("time", 1), Set("limit", 2)]"#, &[]);
    let compare = r#"when: VariableChanged("time"), conditions: [Exceeds("time", "limit")]"#;
    test.trigger(&format!(r#"{compare}, actions: [Add("late", 1)], otherwise: [Add("early", 1)]"#), &[]);
    let mut game = test.play();
    game.wait(6.5);
    assert_eq!(["early", "late"].map(|name| game.state.variable(name)), [2, 1]);
}

#[test]
fn a_chance_holds_as_often_as_it_says() {
    let mut test = TestLevel::new();
    test.trigger(r#"when: Timer(0.05), repeats: true, conditions: [Chance(0.25)], actions: [Add("heads", 1)]"#, &[]);
    let mut game = test.play();
    game.wait(50.0);
    assert_near(game.state.variable("heads") as f32, 250.0, 50.0);
}

#[test]
fn a_question_holds_its_trigger_until_it_is_answered() {
    let mut test = TestLevel::new();
    test.trigger(r#"actions: [Ask(text: "Well?", answers: ["No", "Yes"], variable: "reply"), Set("after", 1)]"#, &[]);
    test.trigger(r#"when: Answered("reply", 2), actions: [Set("agreed", 1)]"#, &[]);
    let mut game = test.play();
    game.hold(forward(), 2.0);
    assert!(game.state.menu(&game.world).is_some() && game.state.variable("after") == 0);
    game.select(2);
    assert_eq!(["reply", "after", "agreed"].map(|name| game.state.variable(name)), [2, 1, 1]);
}

#[test]
fn only_a_variable_that_lasts_goes_on_to_the_next_level() {
    let mut test = TestLevel::new();
    test.definitions.variables.insert("gold".into(), ron("(lasts: true)"));
    test.trigger(r#"actions: [Add("gold", 5), Add("local", 5)]"#, &[]);
    let mut first = test.play();
    first.wait(0.1);
    test.setup.inventory = Some(first.state.inventory().clone());
    let mut second = test.play();
    second.wait(0.1);
    assert_eq!(["gold", "local"].map(|name| second.state.variable(name)), [10, 5]);
}

#[test]
fn a_character_who_enters_a_zone_is_the_one_that_is_teleported() {
    let mut test = TestLevel::new();
    let brute = test.enemy("brute", vec3(32.0, 0.0, 28.0));
    let [trap, cell] =
        [vec3(32.0, 0.0, 34.0), vec3(5.0, 0.0, 5.0)].map(|place| test.add("Zone", place, vec3(6.0, 2.0, 2.0)));
    test.trigger("when: AnyoneEntered(#), actions: [Teleport(who: Activator, to: #)]", &[trap, cell]);
    let mut game = test.play();
    game.until(still(), 5.0, |game| game.character(brute).feet.x < 6.0).unwrap();
    assert_eq!(game.feet().x, 32.0);
}

#[test]
fn damage_thresholds_and_sight_fire_triggers() {
    let mut test = TestLevel::new();
    let (dummy, soldier) = (test.enemy("dummy", vec3(30.0, 0.0, 32.0)), test.enemy("soldier", vec3(36.0, 0.0, 30.0)));
    test.trigger(r#"when: Damaged(#), repeats: true, actions: [Add("hits", 1)]"#, &[dummy]);
    test.trigger(r#"when: HealthBelow(#, 0.88), repeats: true, actions: [Add("weak", 1)]"#, &[dummy]);
    test.trigger(r#"when: Seen(#), actions: [Add("seen", 1)]"#, &[soldier]);
    test.trigger(r#"when: PlayerHurt, actions: [Add("hurt", 1)]"#, &[]);
    test.trigger(
        r#"when: PlayerHealthBelow(0.92), actions: [ChangeSide(Object(#), Friendly), ChangeKind(Object(#), "brute")]"#,
        &[soldier, soldier],
    );
    let mut game = test.play();
    (0..4).for_each(|_| game.shoot(vec3(30.0, 1.0, 32.0)));
    game.wait(0.1);
    assert_eq!(["hits", "weak"].map(|name| game.state.variable(name)), [4, 1]);
    game.until(still(), 20.0, |game| game.character(soldier).health == 100.0).unwrap();
    assert_eq!(["seen", "hurt"].map(|name| game.state.variable(name)), [1, 1]);
    assert!(!game.character(soldier).side.is_hostile());
}

#[test]
fn a_push_throws_the_player() {
    let mut test = TestLevel::new();
    let plate = test.block(vec3(32.0, 0.0, 38.0), vec3(2.0, 0.1, 2.0));
    test.trigger("when: SteppedOn(#), actions: [Push(who: Player, velocity: (0, 12, 0))]", &[plate]);
    let mut game = test.play();
    game.until(forward(), 2.0, |game| game.feet().y > 2.5).unwrap();
}
