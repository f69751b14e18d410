//! Saves and wins, after the designer has changed the game.

use ridgeline_formats::project::{
    Visit,
    definitions::DefKind,
    story::Action,
    visit::{Field, NameKind},
};

use super::harness::*;
use crate::{Save, SaveError, record, verify};

const SOLDIER: Id = Id(1);
const STORY: Id = Id(2);

/// A grenade is in the air, a line is being spoken, and a trigger is waiting.
fn fight() -> (TestLevel, Game, Save) {
    let mut test = TestLevel::new();
    test.enemy("soldier", vec3(28.0, 0.0, 20.0));
    let actions = r#"Objective(name: "out", text: "Get out"), Say(text: "Look out, look out, look out"), Music(calm: "boss"),
        Add("before", 1), Wait(3), Add("after", 1)"#;
    test.trigger(&format!("actions: [{actions}]"), &[]);
    test.object(SOLDIER).group = "guards".into();
    test.trigger(r#"when: GroupCleared("guards"), actions: [Lose("Alone")]"#, &[]);
    test.setup.inventory =
        Some(ron(r#"(health: 90, weapons: {"gun": 4, "grenade": 0}, held: "grenade", ammunition: {"bombs": 3})"#));
    let mut game = test.play();
    game.shoot(vec3(60.0, 9.0, 20.0));
    let save = game.state.to_save(&game.world);
    (test, game, save)
}

fn resumed(test: &TestLevel, save: &Save) -> Result<Game, SaveError> {
    let world = test.world();
    Ok(Game { state: State::from_save(&world, save)?, world, events: Vec::new() })
}

#[test]
fn no_name_text_texture_sound_or_unused_definition_invalidates_a_recording() {
    let (test, game, save) = fight();
    let commands = (0..700).map(|tick| Command { fire: tick % 90 == 0, ..forward() });
    let run = record("a", &game.world, save.progress.clone(), commands);

    let mut test = test.clone();
    let mut restyle = |field: Field| match field {
        Field::Text(_, text) => *text += " and a good many more words",
        Field::Asset(_, path) if !path.ends_with(".obj") && !path.ends_with(".mdl") => *path = "other".into(),
        Field::Name(NameKind::Group | NameKind::Variable | NameKind::Objective, name) => name.insert(0, 'z'),
        other => other.rename(NameKind::Definition(DefKind::Enemy), "soldier", "a sentry"),
    };
    test.level.visit(&mut restyle);
    test.definitions.visit(&mut restyle);
    let soldier = test.definitions.enemies.remove("soldier").unwrap();
    test.definitions.enemies.insert("a sentry".into(), soldier);
    test.definitions.enemies.get_mut("bat").unwrap().health = 5.0;
    test.definitions.weapons.remove("laser");
    (test.object(SOLDIER).name, test.object(SOLDIER).fixed) = ("Sam".into(), true);
    test.object(SOLDIER).group += "/tidy";
    test.add("Light()", Vec3::ONE, Vec3::ONE);
    test.level.environment.sun_yaw = 5.0;
    assert_eq!(verify(&test.world(), &run).err(), None);

    let edits: [fn(&mut TestLevel); 6] = [
        |test| test.object(SOLDIER).position.x += 1.0,
        |test| test.object(SOLDIER).group.clear(),
        |test| test.level.terrain.heights.set(3, 3, 9),
        |test| test.definitions.player.speed = 9.0,
        |test| test.definitions.weapons.get_mut("grenade").unwrap().interval = 2.0,
        |test| test.definitions.pickups.get_mut("bullets").unwrap().gives.armour = 2.0,
    ];
    for edit in edits {
        let mut test = test.clone();
        edit(&mut test);
        assert_ne!(test.world().run_hash(&save.progress), save.content);
    }
}

#[test]
fn a_save_resumes_where_it_was_after_actions_and_definitions_are_added_above() {
    let (mut test, before, save) = fight();
    let actions = &mut test.level.triggers.get_mut(&STORY).unwrap().actions;
    actions.insert(0, ron(r#"Say(text: "A new first line")"#));
    actions.insert(0, Action::Checkpoint);
    test.definitions.weapons.insert("axe".into(), Default::default());
    test.definitions.enemies.insert("aardvark".into(), Default::default());
    let grenade = test.definitions.weapons.remove("rocket").unwrap();
    test.definitions.weapons.insert("bazooka".into(), grenade);
    test.enemy("dummy", vec3(5.0, 0.0, 5.0));

    let mut game = resumed(&test, &save).unwrap();
    let (state, world) = (&game.state, &game.world);
    assert_eq!((state.tick(), game.feet(), state.characters(world).count()), (before.state.tick(), before.feet(), 2));
    assert_eq!(Vec::from_iter(state.objectives(world).map(|objective| objective.text)), ["Get out"]);
    assert!(state.dialogue(world).unwrap().text.starts_with("Look out"));
    assert_eq!(state.soundtrack(world).calm, Some(&"boss".into()));
    assert_eq!(Vec::from_iter(state.projectiles(world, 1.0).map(|flying| flying.kind.speed)), [15.0]);
    game.wait(1.0);
    assert_eq!(game.state.variable("after"), 0);
    game.wait(3.0);
    assert_eq!((game.state.variable("before"), game.state.variable("after")), (1, 1));
}

#[test]
fn an_objective_outlives_its_move_to_another_trigger() {
    let (mut test, _, save) = fight();
    test.level.triggers.get_mut(&STORY).unwrap().actions.remove(0);
    test.trigger(r#"when: Timer(900), actions: [Objective(name: "out", text: "Leave")]"#, &[]);
    let game = resumed(&test, &save).unwrap();
    assert_eq!(Vec::from_iter(game.state.objectives(&game.world).map(|objective| objective.text)), ["Leave"]);
}

#[test]
fn a_renamed_weapon_stays_in_the_players_hands() {
    let (mut test, _, save) = fight();
    for (from, to) in [("grenade", "mortar"), ("mortar", "lobber")] {
        let weapon = test.definitions.weapons.remove(from).unwrap();
        test.definitions.weapons.insert(to.into(), weapon);
        test.definitions.record_rename(DefKind::Weapon, from, to);
    }
    assert_eq!(resumed(&test, &save).unwrap().state.inventory().held.as_deref(), Some("lobber"));
    assert!(State::new(&test.world(), save.progress.into()).inventory().weapons.contains_key("lobber"));
}

#[test]
fn bodies_are_put_back_on_ground_that_has_moved_and_out_of_new_props() {
    let (test, before, save) = fight();
    for height in [12.0, -20.0] {
        let mut test = test.clone();
        test.ground(|_, _| height);
        let game = resumed(&test, &save).unwrap();
        assert_near(game.feet().y, height, 0.05);
        assert_near(game.character(SOLDIER).feet.y, height, 0.05);
    }
    let mut test = test.clone();
    test.block(before.feet() + Vec3::X * 0.2, Vec3::ONE);
    let mut game = resumed(&test, &save).unwrap();
    assert!((0.3..2.0).contains(&game.feet().distance(before.feet())));
    game.assert_at_rest(still());
}

#[test]
fn a_new_trigger_whose_moment_has_passed_still_fires() {
    let mut test = TestLevel::new();
    let dummy = test.enemy("dummy", vec3(32.0, 0.0, 30.0));
    test.definitions.enemies.get_mut("dummy").unwrap().health = 1.0;
    let mut game = test.play();
    game.shoot(vec3(32.0, 1.0, 30.0));
    let save = game.state.to_save(&game.world);
    test.trigger(r#"actions: [Add("fired", 1)]"#, &[]);
    test.trigger(r#"when: Killed(#), actions: [Add("fired", 10)]"#, &[dummy]);
    test.trigger(r#"when: Timer(60), actions: [Add("fired", 100)]"#, &[]);
    let mut game = resumed(&test, &save).unwrap();
    game.wait(1.0);
    assert_eq!(game.state.variable("fired"), 11);
}

#[test]
fn a_save_with_nowhere_to_resume_keeps_its_progress() {
    let (test, _, save) = fight();
    assert_eq!(resumed(&test, &Save { rules: 99, ..save.clone() }).err(), Some(SaveError::Outdated));
    let edits: [fn(&mut TestLevel); 3] = [
        |test| test.level.terrain.cell = 0.25,
        |test| _ = test.block(vec3(32.0, -1.0, 40.0), Vec3::splat(20.0)),
        |test| test.level.objects.clear(),
    ];
    for edit in edits {
        let mut test = test.clone();
        edit(&mut test);
        assert_eq!(resumed(&test, &save).err(), Some(SaveError::Outdated));
        let restarted = State::new(&test.world(), save.progress.clone().into());
        assert_eq!((restarted.inventory().health, restarted.inventory().ammunition["bombs"]), (90.0, 3));
    }
}
