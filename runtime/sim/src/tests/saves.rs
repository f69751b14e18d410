use ridgeline_formats::{player::save::Snapshot, text};

use super::harness::*;
use crate::{RULES_VERSION, RUNTIME_MARK, Save, SaveError};

/// Through its bytes, as a file would be.
pub(super) fn reload(game: &Game, world: World) -> Game {
    let bytes = text::write("save", &game.state.to_save(&game.world), 1).unwrap();
    let state = State::from_save(&world, &text::read::<Save>("save", &bytes).unwrap()).unwrap();
    Game { world, state, events: Vec::new() }
}

fn fight() -> (TestLevel, Game) {
    let mut test = TestLevel::new();
    test.add("Prop(motion: (slide: (8, 2, 0), seconds: 3, opens: Always))", vec3(28.0, 1.0, 28.0), vec3(9.0, 0.2, 9.0));
    test.enemy("soldier", vec3(28.0, 1.2, 28.0));
    test.trigger(r#"actions: [Music(combat: "boss"), Add("fired", 1), Say(text: "Look out", seconds: 5)]"#, &[]);
    test.setup.inventory =
        Some(ron(r#"(health: 90, weapons: {"gun": 4, "grenade": 0}, held: "grenade", ammunition: {"bombs": 3})"#));
    let mut game = test.play();
    game.wait(2.0);
    game.shoot(vec3(60.0, 9.0, 20.0));
    (test, game)
}

#[test]
fn a_game_saved_mid_fight_goes_on_as_if_unbroken() {
    let (test, mut unbroken) = fight();
    let mut loaded = reload(&unbroken, test.world());
    let music = loaded.state.soundtrack(&loaded.world);
    assert!(music.in_combat && music.combat == Some(&"boss".into()) && loaded.state.dialogue(&loaded.world).is_some());
    unbroken.events.clear();
    for game in [&mut unbroken, &mut loaded] {
        game.hold(still().moving(0.0, 0.2), 10.0);
    }
    assert_eq!((loaded.state.hash(), &loaded.events), (unbroken.state.hash(), &unbroken.events));
    assert!(loaded.state.variable("fired") == 1 && loaded.health() < 85.0);
}

#[test]
fn a_variable_of_any_size_is_saved() {
    let mut test = TestLevel::new();
    test.trigger(r#"actions: [Set("low", -2000000000), Add("low", -2000000000), Set("high", 2147483647)]"#, &[]);
    let mut game = test.play();
    game.wait(0.1);
    let loaded = reload(&game, test.world()).state;
    assert_eq!((loaded.variable("low"), loaded.variable("high")), (i32::MIN, i32::MAX));
}

#[test]
fn a_save_that_was_damaged_or_edited_is_refused() {
    let (_, game) = fight();
    let save = game.state.to_save(&game.world);
    let bytes = text::write("save", &save, 1).unwrap();
    for at in (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).step_by(3) {
        let mut edited = bytes.clone();
        edited[at] = b'0' + (edited[at] - b'0' + 1) % 10;
        let read = text::read::<Save>("save", &edited).ok().filter(|edited| *edited != save);
        // A different content hash is not damage: any update gives one.
        let read = read.filter(|edited| edited.content == save.content);
        assert!(read.is_none_or(|save| State::from_save(&game.world, &save).is_err()), "byte {at}");
    }

    let forgeries: [fn(&mut State); 3] = [
        |state| state.player.body.feet.x = -5.0,
        |state| state.player.body.velocity.y = f32::NAN,
        |state| state.characters[0].body.velocity.x = 1e8,
    ];
    for forge in forgeries {
        let mut state = game.state.clone();
        forge(&mut state);
        let forged = Save { snapshot: Snapshot::of(&state), ..save.clone() };
        assert!(matches!(State::from_save(&game.world, &forged), Err(SaveError::Damaged(_))));
    }
}

#[test]
fn play_resumes_after_an_edit_with_objects_matched_by_id() {
    let mut test = TestLevel::new();
    let [kept, deleted] = [30.0, 34.0].map(|x| test.enemy("dummy", vec3(x, 0.0, 30.0)));
    let mut game = test.play();
    game.shoot(vec3(30.0, 1.0, 30.0));
    test.level.objects.remove(&deleted);
    test.add("Zone", Vec3::ZERO, Vec3::ONE);
    let added = test.enemy("soldier", vec3(32.0, 0.0, 30.0));
    test.definitions.enemies.insert("aardvark".into(), Default::default());
    game.world = test.world();
    game.state.rebind(&game.world);
    game.wait(2.0);
    let characters = Vec::from_iter(game.state.characters(&game.world).map(|it| (it.id, it.health, it.kind.health)));
    assert_eq!(characters, [(kept, 190.0, 200.0), (added, 50.0, 50.0)]);
    assert!(game.health() < 100.0);
}

#[test]
fn the_runtime_mark_names_the_rules_and_the_formats() {
    use ridgeline_formats::{
        io::pack,
        player::replay,
        project::{Definitions, Game, IMPORTS_VERSION, Level, TERRAIN_VERSION},
        text::versioned::Versioned,
    };
    let formats = [Game::VERSION, Definitions::VERSION, IMPORTS_VERSION, Level::VERSION, TERRAIN_VERSION];
    let formats = formats.iter().chain(&[pack::VERSION, replay::VERSION]).map(u32::to_string);
    let (formats, version) = (Vec::from_iter(formats).join("."), env!("CARGO_PKG_VERSION"));
    assert_eq!(RUNTIME_MARK, format!("ridgeline-runtime rules {RULES_VERSION}; formats {formats}; version {version};"));
}
