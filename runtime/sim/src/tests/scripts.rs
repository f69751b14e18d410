use std::sync::Arc;

use ridgeline_formats::{assets::Assets, io::source::Files, project::script::AttachedScript};

use super::harness::*;
use crate::{Save, Script, view::HudLine};

const FILE: &str = "test.rhai";

fn assets(source: &str) -> Assets {
    Assets::new(Arc::new(Files::from([(FILE.into(), source.into())])), Default::default())
}

fn attached(parameters: &str) -> AttachedScript {
    ron(&format!("(file: {FILE:?}, parameters: {{{parameters}}})"))
}

fn as_level_script(source: &str) -> Game {
    let mut test = TestLevel::new();
    test.level.scripts.push(attached(""));
    test.trigger(r#"when: Timer(0.5), actions: [Set("goes on", 1)]"#, &[]);
    test.play_with(&assets(source))
}

#[test]
fn a_script_has_its_own_state_on_each_object_and_takes_its_parameters() {
    let source = r#"
        const door = object();
        const needed = 1;
        let hits = 0;
        fn on_damaged(object, amount) {
            hits += 1;
            show_text("hits", `${hits} of ${needed}`);
            if hits == needed { open(door); }
        }"#;
    let mut test = TestLevel::new();
    let door = test.add("Prop(motion: (slide: (0, 3, 0), opens: ByTrigger))", vec3(10.0, 0.0, 10.0), Vec3::ONE);
    for x in [30.0, 34.0] {
        let post = test.block(vec3(x, 0.0, 30.0), Vec3::splat(2.0));
        test.object(post).scripts.push(attached(&format!(r#""door": Object({door}), "needed": Whole(2)"#)));
    }
    let mut game = test.play_with(&assets(source));
    for (x, is_open) in [(30.0, false), (34.0, false), (30.0, true)] {
        game.shoot(vec3(x, 1.0, 30.0));
        assert_eq!(game.state.motion_of(door).opening, is_open);
    }
    assert_eq!(game.state.hud_lines(&game.world), [HudLine::Text("2 of 2"), HudLine::Text("1 of 2")]);
}

#[test]
fn weapons_enemy_kinds_and_the_player_have_scripts() {
    let source = r#"
        fn on_fire() { add_variable("fired", 1); }
        fn on_hit(object, point) { if exists(object) { damage(object, 500); } }
        fn on_killed(object) { spawn_enemy("soldier", position(me) + vec(5, 0, 0)); }"#;
    for owner in ["weapon", "player"] {
        let mut test = TestLevel::new();
        let definitions = &mut test.definitions;
        definitions.enemies.get_mut("dummy").unwrap().scripts.push(attached(""));
        let gun = &mut definitions.weapons.get_mut("gun").unwrap().scripts;
        (if owner == "weapon" { gun } else { &mut definitions.player.scripts }).push(attached(""));
        let dummy = test.enemy("dummy", vec3(32.0, 0.0, 30.0));
        let mut game = test.play_with(&assets(source));
        game.shoot(vec3(32.0, 1.0, 30.0));
        game.wait(0.1);
        assert_eq!((game.state.variable("fired"), game.state.is_in_play(dummy)), (1, false), "{owner}");
        assert_eq!(game.state.characters(&game.world).count(), 2);
    }
}

#[test]
fn a_prop_that_a_script_moves_carries_the_player_and_stops_shots_where_it_is() {
    let mut test = TestLevel::new();
    let raft = test.block(vec3(32.0, 0.0, 40.0), vec3(3.0, 0.4, 3.0));
    test.object(raft).scripts.push(attached(""));
    test.start(vec3(32.0, 0.4, 40.0));
    let mut game =
        test.play_with(&assets("fn on_tick(seconds) { move_to(me, position(me) + vec(5, 0, 0) * seconds); }"));
    game.wait(3.0);
    assert_near(game.feet().x, 47.0, 0.3);
    let hit = |x: f32| game.state.raycast_between(&game.world, vec3(x, 0.2, 30.0), vec3(x, 0.2, 50.0)).is_some();
    assert_eq!([hit(32.0), hit(47.0)], [false, true]);
}

#[test]
fn a_script_that_fails_or_passes_a_budget_is_stopped_and_named_with_its_line() {
    let faults = [
        "loop {}",
        "let text = \"x\"; loop { text += text; }",
        "let list = [0]; loop { list = [list, list]; }",
        "let list = []; list.pad(1000000000, 0);",
        "on_tick(seconds);",
        "let x = 1 / 0;",
        "let x = [1][5];",
        "push(player, vec(0.0 / 0.0, 0, 0));",
        "spawn_enemy(\"nobody\", vec(0, 0, 0));",
        "throw \"no\";",
        "timestamp();",
        "sleep(1);",
        "open_file(\"secrets\");",
        "import \"other\" as other;",
        "eval(\"1\");",
        "let x = ;",
    ];
    for fault in faults {
        let mut game = as_level_script(&format!("// A comment.\n\nfn on_tick(seconds) {{ {fault} }}"));
        game.wait(1.0);
        let failures = Vec::from_iter(game.state.script_failures());
        assert!(
            matches!(failures[..], [failure] if failure.line == Some(3) && &*failure.file == FILE),
            "{fault}: {failures:?}"
        );
        assert_eq!(game.count(|event| matches!(event, Event::ScriptFailed(_))), 1, "{fault}");
        assert_eq!(game.state.variable("goes on"), 1);
    }
}

#[test]
fn state_that_grows_a_little_on_each_tick_is_stopped_too() {
    for growth in ["kept.push(1);", "kept = [kept];", "kept.push(\"a hundred letters\" + kept.len());"] {
        let mut game = as_level_script(&format!("let kept = [];\nfn on_tick(seconds) {{ {growth} }}"));
        game.wait(30.0);
        assert_eq!(game.state.script_failures().count(), 1, "{growth}");
    }
}

#[test]
fn every_kind_of_value_comes_back_from_a_save() {
    let source = r#"
        let kept = #{};
        fn on_start() { after(0.3, "go"); }
        fn on_timer(name) {
            kept[`key ${kept.len()}`] = [random(), 1 << 40, true, (), "é\n\"", 'c', vec(0.1, 2, 3), player, #{ a: [1.5] }];
            show_text("all", `${kept.len()} ${kept["key 0"]}`);
            after(0.3, name);
        }"#;
    let mut unbroken = as_level_script(source);
    unbroken.wait(1.0);
    let mut loaded = super::saves::reload(&unbroken, as_level_script(source).world);
    [&mut unbroken, &mut loaded].into_iter().for_each(|game| game.wait(1.0));
    assert_eq!(Vec::from_iter(loaded.state.script_failures()), [] as [&crate::ScriptError; 0]);
    assert_eq!(loaded.state.hash(), unbroken.state.hash());
    assert_eq!(loaded.state.hud_lines(&loaded.world), unbroken.state.hud_lines(&unbroken.world));
}

#[test]
fn a_save_goes_on_with_a_changed_script_and_keeps_its_variables() {
    let mut before = as_level_script("let count = 0;\nfn on_tick(seconds) { count += 1; }");
    before.wait(1.0);
    let save: Save = before.state.to_save(&before.world);
    let mut after =
        as_level_script("let step = 7;\nlet count = 0;\nfn on_tick(s) { set_variable(\"seen\", count + step); }");
    after.state = State::from_save(&after.world, &save).unwrap();
    after.wait(0.1);
    assert_eq!(after.state.variable("seen"), 67);
}

#[test]
fn mistakes_are_found_before_a_script_runs() {
    let source = "fn on_tik(seconds) {}\nfn on_start() {\n  opne(me);\n  say(\"Hello\");\n}";
    let mistakes = Script::compile(&FILE.into(), source.into()).mistakes();
    assert_eq!(Vec::from_iter(mistakes.iter().map(|it| it.line)), [Some(1), Some(3), Some(4)], "{mistakes:?}");
    assert!(mistakes[2].message.contains("say(speaker, text)"), "{mistakes:?}");
}

#[test]
fn the_hash_covers_a_group_that_a_script_names_and_no_script_that_has_been_detached() {
    let assets = assets("const which = \"\";\nfn on_start() { despawn(group(which)); alert(group(\"guards\")); }");
    let mut test = TestLevel::new();
    let dummy = test.enemy("dummy", vec3(32.0, 0.0, 30.0));
    test.add("Zone", vec3(32.0, 0.0, 30.0), Vec3::splat(3.0));
    let (mut plain, mut detached) = (test.play_with(&assets), test.play_with(&assets));
    [&[attached("")][..], &[]].into_iter().for_each(|scripts| detached.world.set_scripts(scripts, &assets));
    [&mut plain, &mut detached].into_iter().for_each(|game| game.wait(0.1));
    assert_eq!(
        (detached.world.content_hash(), detached.state.hash()),
        (plain.world.content_hash(), plain.state.hash())
    );

    test.level.scripts.push(attached(r#""which": Text("doomed")"#));
    let [none, other, guards, doomed] = ["", "other", "guards", "doomed"].map(|group| {
        test.object(dummy).group = group.into();
        test.play_with(&assets).world.content_hash()
    });
    assert!(none == other && none != guards && none != doomed && guards != doomed);
}
