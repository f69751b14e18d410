use std::{collections::BTreeSet, fs};

use ridgeline_formats::{
    assets::AssetKind,
    io::{source::Files, store::RealDisk},
    project::{
        Definitions, Project, Visit,
        behaviours::{Behaviour, Note},
        definitions::{DefKind, EnemyConfig, VariableConfig},
        object::{Enemy, Object, ObjectKind},
        script::Parameter,
        visit::NameKind,
    },
};
use ridgeline_sim::{Command, Event, State, view::HudLine};

use super::{highlight::Token, usage::ScriptReader, *};
use crate::{
    assets::asset_move,
    checks::{Check, Fix, LiveChecks, check_project},
    fixture::{CRATE, Fixture},
    languages::GameTexts,
};

const TYPING: Gesture = Gesture::new("Type");

fn type_in(fixture: &mut Fixture, file: &AssetPath, text: &str) {
    let shown = fixture.session.assets().script(file).unwrap();
    write(&mut fixture.session, TYPING, file, &shown, text).unwrap();
    fixture.session.document.finish();
    fixture.refresh();
}

fn scripted(fixture: &mut Fixture, owner: Owner, text: &str) -> AssetPath {
    let file = create(&mut fixture.session.document, &[owner], "test").unwrap();
    fixture.refresh();
    type_in(fixture, &file, text);
    file
}

fn mistakes_in(text: &str) -> Vec<ScriptError> {
    let kit = std::sync::Arc::new(ridgeline_assets::blank());
    let (project, script) = (Project::read(&*kit).unwrap(), Script::compile(&"a.rhai".into(), text.into()));
    faults(&script, &Default::default(), &project, &Assets::new(kit, Default::default()))
}

fn manual_examples() -> Vec<&'static str> {
    let manual = include_str!("../../../../docs/scripts.md");
    manual.split("```rust").skip(1).filter_map(|rest| rest.split("```").next()).collect()
}

#[test]
fn the_starting_texts_and_the_manuals_examples_have_no_mistakes() {
    let examples = manual_examples();
    assert_eq!(examples.len(), 3);
    let owners = [Owner::Level, Owner::Object(Id(1)), Owner::Player, Owner::Weapon("".into()), Owner::Enemy("".into())];
    for text in owners.iter().map(Owner::starting_text).chain(examples) {
        assert_eq!(mistakes_in(text), [], "{text}");
    }
}

#[test]
fn the_manuals_examples_do_what_it_says() {
    let mut fixture = Fixture::new();
    let [fountain, door] = [[60.0, 58.0], [50.0, 50.0]].map(|[x, z]| fixture.add_crate(x, z));
    let enemy = EnemyConfig { model: CRATE.into(), health: 10.0, ..Default::default() };
    fixture.define(|all| _ = all.enemies.insert("weak".into(), enemy));
    fixture.add(Object::new(
        ObjectKind::Enemy(Enemy { kind: "weak".into(), ..Default::default() }),
        [55.0, 0.0, 60.0].into(),
    ));
    scripted(&mut fixture, Owner::Object(fountain), manual_examples()[0]);
    scripted(&mut fixture, Owner::Level, manual_examples()[2]);
    fixture.session.document.step("Pick", |edit| {
        edit.change_object(fountain, |it| _ = it.scripts[0].parameters.insert("DOOR".into(), Parameter::Object(door)));
    });
    fixture.refresh();
    let world = fixture.session.world();
    let (mut state, mut events) = (State::new(world, Default::default()), Vec::new());
    for tick in 0..200 {
        state.step(world, &Command { interact: tick % 20 == 10, ..Default::default() }, &mut events);
    }
    events.retain(|event| matches!(event, Event::Printed(_) | Event::ScriptFailed(_)));
    assert!(matches!(&events[..], [Event::Printed(text)] if text.ends_with("The score is 5")), "{events:?}");
    assert!(state.hud_lines(world).iter().any(|line| matches!(line, HudLine::Text("Drinks left: 0"))));
}

#[test]
fn the_reference_page_is_current() {
    let page = include_str!("../../../../docs/script-reference.md").replace("\r\n", "\n");
    assert!(page == ridgeline_sim::script_reference(), "run: ridgeline script-reference > docs/script-reference.md");
}

#[test]
fn a_name_that_the_game_lacks_is_found_with_its_line() {
    let text = r#"const HELP = enemy_kind("ghost");
fn on_start() {
    spawn_enemy(HELP, eye());
    me.set_kind("trooper");
    play_sound("assets/sounds/none.wav");
    give_item("health", 5); take_item("gold", 1);
    if is_held("dash") { change_level("moon"); }
}"#;
    let found = Vec::from_iter(
        mistakes_in(text).iter().map(|it| (it.line.unwrap(), it.message.replace("the game has no ", ""))),
    );
    let expected = [
        (3, "enemy \"ghost\""),
        (5, "sound \"assets/sounds/none.wav\""),
        (6, "weapon, ammunition or key \"gold\""),
        (7, "button \"dash\""),
        (7, "level \"moon\""),
    ];
    assert_eq!(found, expected.map(|(line, message)| (line, message.to_owned())));
}

#[test]
fn a_new_script_is_one_undo_step_and_never_replaces_another() {
    let mut fixture = Fixture::new();
    let owner = [Owner::Object(fixture.add_crate(5.0, 5.0))];
    let document = &mut fixture.session.document;
    let [first, second] = ["Door.rhai", "door"].map(|name| create(document, &owner, name).unwrap());
    assert_eq!((first.file_name(), second.file_name()), ("Door.rhai", "door 2.rhai"));
    assert!(["", "a/b", ".hidden", "aux"].iter().all(|name| create(document, &owner, name).is_err()));
    document.undo();
    assert_eq!((owner[0].scripts(document).len(), document.source().read(&second).is_ok()), (1, false));
}

#[test]
fn typing_reaches_the_world_without_reloading_anything_else() {
    let mut fixture = Fixture::new();
    let file = scripted(&mut fixture, Owner::Level, "const A = 1;");
    let played = fixture.session.world().clone();
    write(&mut fixture.session, TYPING, &file, "const A = 1;", "const B = 1;").unwrap();
    let refresh = fixture.session.refresh();
    assert!(!refresh.assets && !refresh.files && refresh.objects.is_empty());
    assert_eq!(fixture.session.world().script(&file).unwrap().parameters()[0].name, "B");
    assert_eq!(changed_since(&fixture.session, &played), [(file.clone(), None)]);
    type_in(&mut fixture, &file, "\nconst B = ;");
    assert_eq!(changed_since(&fixture.session, &played)[0].1.as_ref().unwrap().line, Some(2));
}

#[test]
fn neither_typed_text_nor_another_programs_is_lost() {
    let mut fixture = Fixture::new();
    let file = scripted(&mut fixture, Owner::Level, "// first");
    fixture.save();
    let on_disk = fixture.session.document.root().join(&*file);
    fs::write(&on_disk, "// theirs").unwrap();
    assert!(write(&mut fixture.session, TYPING, &file, "// first", "// first!").is_err());
    assert_eq!(&*fixture.session.assets().script(&file).unwrap(), "// theirs");

    type_in(&mut fixture, &file, "// ours");
    fs::write(&on_disk, "// theirs again").unwrap();
    fixture.session.reload(BTreeSet::from([file.clone()]));
    fixture.refresh();
    assert_eq!(&*fixture.session.assets().script(&file).unwrap(), "// ours");
    assert!(fixture.session.document.save(&RealDisk).is_err());
    assert_eq!(fixture.session.document.conflicts(), [file.to_string()]);
}

#[test]
fn the_check_follows_the_text_and_can_detach_a_missing_script() {
    let mut fixture = Fixture::new();
    fixture.checks = Some(LiveChecks::start(&fixture.session, || {}));
    let found = |fixture: &Fixture| {
        let report = fixture.checks.as_ref().unwrap().wait_for_report();
        Vec::from_iter(report.problems.iter().filter(|it| it.check == Check::ScriptError).cloned())
    };
    let id = fixture.add_crate(5.0, 5.0);
    let file = scripted(&mut fixture, Owner::Object(id), "fn on_used() {\n  opn(me);\n}");
    let [problem] = &found(&fixture)[..] else { panic!("{:?}", found(&fixture)) };
    assert_eq!(
        (&*problem.message, &*problem.items),
        ("assets/scripts/test.rhai, line 2: there is no function opn", &[id][..])
    );
    type_in(&mut fixture, &file, "fn on_used() {}");
    assert!(found(&fixture).is_empty());

    attach(&mut fixture.session.document, &[Owner::Player], &"assets/gone.rhai".into());
    fixture.refresh();
    fixture.save();
    let on_disk = check_project(fixture.session.document.root(), &RealDisk).unwrap();
    assert_eq!(on_disk.iter().filter(|it| it.problem.message.starts_with("assets/gone.rhai")).count(), 1);
    let fix = found(&fixture)[0].fixes[0].clone();
    Fix::apply(&mut fixture.session.document, [&fix]);
    fixture.refresh();
    assert!(found(&fixture).is_empty());
}

#[test]
fn a_level_scripts_missing_object_is_reported_once() {
    let mut fixture = Fixture::new();
    scripted(&mut fixture, Owner::Level, "const DOOR = object();\nfn on_start() { open(DOOR); }");
    let problems = |fixture: &mut Fixture| {
        fixture.save();
        let found = check_project(fixture.session.document.root(), &RealDisk).unwrap();
        Vec::from_iter(found.into_iter().map(|it| it.problem.check))
    };
    let before = problems(&mut fixture);
    fixture.session.document.step("Name it", |edit| {
        let missing = Parameter::Object(edit.new_id());
        Owner::Level.change(edit, |scripts| _ = scripts[0].parameters.insert("DOOR".into(), missing));
    });
    let added = Vec::from_iter(problems(&mut fixture).into_iter().filter(|check| !before.contains(check)));
    assert_eq!(added, [Check::DanglingLink]);
}

#[test]
fn moving_a_script_or_its_sound_keeps_the_references() {
    let mut fixture = Fixture::new();
    let sound = Files::from([("assets/a.wav".into(), ridgeline_assets::blank()["assets/sounds/alarm.wav"].clone())]);
    fixture.session.document.step("Import", |edit| edit.add_files(sound));
    let file = scripted(&mut fixture, Owner::Player, r#"const S = sound("assets/a.wav");"#);
    let document = &mut fixture.session.document;
    for (from, to) in [(file, "assets/b.rhai"), ("assets/a.wav".into(), "assets/b.wav")] {
        asset_move::plan(&document.source(), &document.project().imports, "test", &from, to).unwrap().apply(document);
    }
    let (source, attached) = (document.source(), Owner::Player.scripts(document));
    assert_eq!(ScriptReader::new(&*source).sounds(attached), [(AssetKind::Sound, "assets/b.wav".into())]);
}

#[test]
fn what_a_script_names_leads_on_through_the_scripts_of_definitions() {
    let attached = |file: &str| vec![AttachedScript { file: file.into(), ..Default::default() }];
    let texts = [("level", r#"const KIND = "";"#), ("boss", r#"const HELP = ["imp"];"#)];
    let files = Files::from(texts.map(|(file, text)| (file.into(), text.into())));
    let mut all = Definitions::default();
    all.enemies.extend(["imp", "unused"].map(|name| (name.into(), EnemyConfig::default())));
    all.enemies.insert("boss".into(), EnemyConfig { scripts: attached("boss"), ..Default::default() });
    let mut level = attached("level");
    level[0].parameters.insert("KIND".into(), Parameter::Text("boss".into()));
    let names = ScriptReader::new(&files).names(&all, level.names(), &level);
    assert_eq!(names, ["boss", "imp"].map(|name| (NameKind::Definition(DefKind::Enemy), name.into())).into());
}

#[test]
fn translators_get_what_the_player_reads_and_no_names() {
    let mut fixture = Fixture::new();
    let id = fixture.add_crate(5.0, 5.0);
    let text =
        r#"const HI = "Hi"; const TEAM = "a"; fn on_used() { say("Bo", HI); ask("Buy?", ["Yes"]); group(TEAM); }"#;
    scripted(&mut fixture, Owner::Object(id), text);
    fixture.session.document.step("Set", |edit| {
        edit.change_object(id, |object| {
            let given = [("HI", "Hello"), ("TEAM", "guards")];
            object.scripts[0].parameters.extend(given.map(|(name, text)| (name.into(), Parameter::Text(text.into()))));
            object.behaviours.push(Behaviour::Note(Note { text: "Keep out".into(), ..Default::default() }));
        });
    });
    let coins = VariableConfig { title: "Coins".into(), lasts: true, in_hud: true };
    fixture.define(|all| _ = all.variables.insert("coins".into(), coins));
    fixture.save();
    let document = &fixture.session.document;
    let texts = GameTexts::default().list(document.project(), &*document.source()).unwrap();
    let is_listed = |original: &str| texts.iter().any(|text| text.original == original);
    assert!(["Bo", "Hello", "Buy?", "Yes", "Keep out", "Coins"].into_iter().all(is_listed), "{texts:?}");
    assert!(!["Hi", "a", "guards"].into_iter().any(is_listed), "{texts:?}");
}

#[test]
fn highlighting_covers_any_text() {
    use Token::*;
    let text = "fn on_x() { say(\"é\\\"\", A_B); 0..1.5 } // ü\n/* `";
    let coloured = |text: &'static str| {
        highlight::tokens(text).into_iter().filter(|it| it.1 != Plain).map(move |(range, token)| (&text[range], token))
    };
    #[rustfmt::skip]
    assert_eq!(Vec::from_iter(coloured(text)), [
        ("fn", Keyword), ("on_x", Declaration), ("say", Function), ("\"é\\\"\"", Text), ("A_B", Constant),
        ("0", Number), ("1.5", Number), ("// ü", Comment), ("/* `", Comment),
    ]);
    for (start, _) in text.char_indices() {
        for part in [&text[start..], &text[..start]] {
            assert_eq!(String::from_iter(highlight::tokens(part).into_iter().map(|(range, _)| &part[range])), part);
        }
    }
}
