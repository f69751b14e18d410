//! What must hold in any level, whatever the player does.

use glam::Affine3A;
use proptest::prelude::*;
use ridgeline_formats::{bounds::Aabb, player::save::Snapshot, project::Region, text};

use super::{harness::*, saves::reload};
use crate::{OverlapQuery, Save, maths::Random};

/// Hills, cliffs and water, crowded with every kind of prop and character.
fn random_level(seed: u64) -> TestLevel {
    let (mut test, mut random) = (TestLevel::new(), Random(seed));
    let [wave, height, mesa, rough] = [0.5, 4.0, 5.0, 1.0].map(|most| random.between(0.0, most));
    test.ground(|x, z| {
        let hills = libm::sinf(x * wave) * libm::cosf(z * wave * 0.7);
        hills * height + if hills > 0.6 { mesa } else { 0.0 } + (x * 7.3 + z * z * 3.1) % 1.0 * rough * rough
    });
    test.level.environment.water = random.chance(0.4).then(|| random.between(-2.0, 1.0));
    test.setup.seed = seed;
    let terrain = test.level.terrain.clone();
    let place = |random: &mut Random| {
        let (x, z) = (random.between(18.0, 46.0), random.between(26.0, 54.0));
        vec3(x, terrain.height_at(x, z), z)
    };
    for _ in 0..45 {
        let models = ["", "", "cube.obj", "doorway.obj", "doorway_boxes.obj", "stairs.obj", "ball.obj", "pill.obj"];
        let model = random.pick(models.into_iter()).unwrap();
        let motions = [
            "slide: (0, 3, 0), opens: Always",
            "slide: (4, -1, 0), opens: Always",
            "swing: (0, 120, 0), pivot: (0.5, 0, 0), opens: Always",
            "swing: (80, 0, 0), opens: OnApproach, returns_after: 1",
        ];
        let extra = match random.next_f32() {
            0.0..0.2 => format!("motion: ({}, seconds: 1.5)", random.pick(motions.into_iter()).unwrap()),
            0.2..0.3 => "breakable: (explosion: ())".into(),
            _ => String::new(),
        };
        let scale = Vec3::from_array([(); 3].map(|()| random.between(0.3, if model.len() > 8 { 1.5 } else { 3.5 })));
        let position = place(&mut random) + Vec3::Y * random.between(-0.5, 0.8);
        let id = test.add(&format!("Prop(model: {model:?}, {extra})"), position, scale);
        let tilt = if random.chance(0.3) { 50.0 } else { 0.0 };
        test.object(id).rotation =
            vec3(random.between(-tilt, tilt), random.between(0.0, 360.0), random.between(-tilt, tilt));
    }
    for kind in ["soldier", "brute", "leaper", "bat", "fish", "robot", "friend", "brute"] {
        let id = test.enemy(kind, place(&mut random));
        let respawn = r#"when: Killed(#), repeats: true, actions: [Say(text: "Again"), Wait(1), Spawn(Object(#))]"#;
        test.trigger(respawn, &[id, id]);
    }
    test.add("Ladder", place(&mut random), vec3(2.0, 6.0, 2.0));
    test.pickup("bullets", place(&mut random));
    test.trail(&[(); 8].map(|()| place(&mut random)).map(|place| (place.x, place.z)));
    test.definitions.player.health = 5000.0;
    test
}

/// Holds each choice for a while, as a person does, and tends back to the middle of the map.
fn random_command(random: &mut Random, held: &mut Command, game: &Game) -> Command {
    if random.chance(0.05) {
        let home = game.aim(vec3(32.0, 0.0, 40.0)).yaw_degrees();
        let [run, jump, crouch, fire, interact] = [0.6, 0.4, 0.15, 0.4, 0.3].map(|fraction| random.chance(fraction));
        let buttons = Command { run, jump, crouch, fire, interact, ..still() };
        *held = buttons
            .moving(random.between(-0.5, 2.0), random.between(-1.0, 1.0))
            .looking(home + random.between(-120.0, 120.0), random.between(-80.0, 40.0));
    }
    Command { switch: random.chance(0.005).then_some(WeaponSwitch::Next), ..*held }
}

fn play_randomly(game: &mut Game, seed: u64, ticks: u32, mut check: impl FnMut(&Game)) {
    let (mut random, mut held) = (Random(seed), still());
    for _ in 0..ticks {
        game.events.clear();
        game.tick(random_command(&mut random, &mut held, game));
        check(game);
    }
}

/// Asks parry, which the mover doesn't use for this, whether a box just inside a body touches any prop.
#[track_caller]
fn assert_in_the_open(game: &Game, feet: Vec3, radius: f32, height: f32) {
    let on_map = (0.0..=64.0).contains(&feet.x) && (0.0..=64.0).contains(&feet.z);
    assert!(on_map && feet.y < 100.0, "{feet} is off the map");
    assert!(feet.y >= game.world.terrain().height_at(feet.x, feet.z) - 0.002, "{feet} is under the ground");
    let half = radius * 0.68;
    let core = Aabb { min: vec3(-half, 0.01, -half), max: vec3(half, height - 0.01, half) };
    let touched =
        game.state.scene(&game.world).query_overlap(&OverlapQuery::Box(core, Affine3A::from_translation(feet)));
    assert_eq!(touched, [], "a body at {feet} on tick {}", game.state.tick());
}

/// Replaces one number in `text`.
fn with_number(text: &str, choice: usize, number: &str) -> String {
    let digits = text.match_indices(|letter: char| letter.is_ascii_digit()).map(|(at, _)| at);
    let starts: Vec<_> = digits.filter(|&at| text[..at].ends_with([' ', '(', ':', ','])).collect();
    let start = starts[choice % starts.len()];
    let length = text[start..].find(|letter: char| !letter.is_ascii_digit() && letter != '.').unwrap();
    format!("{}{number}{}", &text[..start], &text[start + length..])
}

fn look_at_everything(game: &Game) {
    let Game { world, state, .. } = game;
    assert!(state.actors(world, 0.5).all(|actor| !actor.transform.is_nan()));
    assert!(!state.camera_view(world, 0.5).position.is_nan());
    assert!(state.held_weapon(world, 0.5).is_none_or(|held| !held.transform.is_nan()));
    _ = (state.usable(world), state.objectives(world).count(), state.dialogue(world), state.soundtrack(world));
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..ridgeline_test_support::seeded(16) })]

    #[test]
    fn random_play_never_leaves_the_world_or_enters_a_solid(seed: u64) {
        play_randomly(&mut random_level(seed).play(), seed, 900, |game| {
            assert_in_the_open(game, game.feet(), 0.35, game.state.player.height);
            for character in game.state.characters(&game.world).filter(|character| character.health > 0.0) {
                assert_in_the_open(game, character.feet, character.kind.radius, character.kind.height);
            }
        });
    }

    #[test]
    fn wherever_the_player_gets_to_they_neither_shake_nor_stick(seed: u64) {
        let mut test = random_level(seed);
        test.level.objects.retain(|_, object| !object.is_dynamic());
        let (mut game, mut random) = (test.play(), Random(seed));
        for round in 0..10 {
            play_randomly(&mut game, seed ^ round, 60, |_| {});
            let press = forward().looking(random.between(0.0, 360.0), 0.0);
            game.hold(press, 1.0);
            let (mut feet, mut step, mut reversals) = (game.feet(), Vec3::ZERO, 0);
            game.watch(press, 0.5, |game| {
                let next = game.feet() - std::mem::replace(&mut feet, game.feet());
                reversals += usize::from(next.dot(step) < -0.5 * next.length() * step.length() && next.length().min(step.length()) > 0.003);
                step = next;
            });
            prop_assert!(reversals < 4, "shaking in round {round}: {:?}", game.player());

            let escapes = (0..16).any(|turn| {
                let (mut game, away) = (game.clone(), Command { crouch: turn >= 8, ..forward().looking(turn as f32 * 45.0, 0.0) });
                game.hold(away, 0.5);
                game.until(Command { jump: true, ..away }, 0.5, |game| game.feet().distance(feet) > 0.3).is_some()
            });
            prop_assert!(escapes, "stuck in round {round}: {:?}", game.player());
        }
    }

    #[test]
    fn saving_and_loading_at_any_tick_changes_nothing(seed: u64, tick in 0..400_u32) {
        let test = random_level(seed);
        let mut unbroken = test.play();
        play_randomly(&mut unbroken, seed, tick, |_| {});
        let mut loaded = reload(&unbroken, test.world());
        let [unbroken, loaded] = [&mut unbroken, &mut loaded].map(|game| {
            let mut events = Vec::new();
            play_randomly(game, !seed, 200, |game| events.extend_from_slice(&game.events));
            (game.state.hash(), events)
        });
        prop_assert_eq!(unbroken, loaded);
    }

    #[test]
    fn a_world_edited_piece_by_piece_plays_as_a_fresh_one(seed: u64, other: u64) {
        let (test, mut before) = (random_level(seed), random_level(other));
        before.definitions.player.speed = 1.0;
        let (mut world, level) = (before.play().world, &test.level);
        world.content_hash();
        for id in (0..=level.last_id().max(before.level.last_id()).0).rev().map(Id) {
            world.set_object(id, level.objects.get(&id), &ASSETS);
            world.set_waypoint(id, level.waypoints.get(&id));
            world.set_link(id, level.links.get(&id));
            world.set_trigger(id, level.triggers.get(&id));
        }
        let split = seed as usize % 64;
        for region in [Region { min: [0, 0], max: [64, split] }, Region { min: [0, split + 1], max: [64, 64] }] {
            region.points().for_each(|[x, z]| before.level.terrain.heights.set(x, z, level.terrain.heights.get(x, z)));
            world.set_terrain(&before.level.terrain, Some(region));
        }
        world.set_environment(&level.environment);
        world.set_definitions(&test.definitions, &ASSETS);
        let edited = Game { state: State::new(&world, test.setup.clone()), world, events: Vec::new() };
        let [edited, fresh] = [edited, test.play()].map(|mut game| {
            play_randomly(&mut game, seed, 240, |_| {});
            (game.state.hash(), game.world.content_hash())
        });
        prop_assert_eq!(edited, fresh);
    }

    #[test]
    fn no_numbers_in_the_definitions_break_a_game(seed: u64, edits in prop::collection::vec((any::<usize>(), 0..5_usize), 150)) {
        let mut test = random_level(seed);
        let mut source = String::from_utf8(text::write("", &test.definitions, 0).unwrap()).unwrap();
        for (choice, number) in edits {
            let edited = with_number(&source, choice, ["0", "-1.0", "999999999", "-999999999.0", "0.000001"][number]);
            if let Ok(definitions) = text::read("", edited.as_bytes()) {
                (source, test.definitions) = (edited, definitions);
            }
        }
        let mut game = test.play();
        play_randomly(&mut game, seed, 120, look_at_everything);
        prop_assert_eq!(reload(&game, test.world()).state.hash(), game.state.hash());
    }

    #[test]
    fn a_forged_save_is_refused_or_plays_safely(seed: u64, edits in prop::collection::vec((any::<usize>(), 0..5_usize), 25)) {
        let mut game = random_level(seed).play();
        play_randomly(&mut game, seed, 150, |_| {});
        let (save, source) = (game.state.to_save(&game.world), String::from_utf8(text::write("", &game.state, 0).unwrap()).unwrap());
        for (choice, number) in edits {
            let edited = with_number(&source, choice, ["0", "77", "4294967295", "-999999999.0", "18446744073709551615"][number]);
            let forged = text::read::<State>("", edited.as_bytes()).map(|state| Save { snapshot: Snapshot::of(&state), ..save.clone() });
            if let Some(state) = forged.ok().and_then(|save| State::from_save(&game.world, &save).ok()) {
                game.state = state;
                play_randomly(&mut game, seed, 8, look_at_everything);
            }
        }
    }
}
