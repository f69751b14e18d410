//! The visitor reaches every field. The names in these samples say what each is.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::{
    import_settings::ImportTable,
    project::{Definitions, Game, Level, Project, Visit, story::Action, visit::Field},
    text,
};

const LEVEL: &str = r#"(title: "text", briefing: "text", loadout: (weapons: ["name"], ammunition: {"name": 1}, keys: ["name"]),
    music: (calm: "asset", combat: "asset", ambience: "asset"), environment: (sky: "asset"),
    scripts: [(file: "asset")], terrain: (layers: [(picture: "asset")]),
    objects: {
        1: (name: "label", group: "name", position: (7, 7, 7), kind: Prop(model: "asset", motion: (key: "name", sound: "asset"),
            breakable: (explosion: (sound: "asset"), drops: ["name"], sound: "asset"))),
        2: (position: (7, 7, 7), kind: Prop(shape: (picture: "asset"))),
        3: (position: (7, 7, 7), kind: Billboard(picture: "asset")),
        4: (position: (7, 7, 7), kind: Enemy(kind: "name", patrol: Route(99))),
        5: (position: (7, 7, 7), kind: Pickup(kind: "name")),
        7: (position: (7, 7, 7), kind: Zone,
            behaviours: [SequenceLock(switches: [99], activates: Group("name"), sound: "asset"), Note(title: "text", text: "text"),
                Spawner(waves: [(enemy: "name")], activates: Object(99)), Countdown(finish: 99, message: "text"),
                Trap(shot: (hit_sound: "asset"))],
            scripts: [(file: "asset", parameters: {"a": Object(99), "b": Sound("asset"), "c": Enemy("name"), "d": Text("text")})]),
    },
    waypoints: {6: (position: (7, 7, 7))}, links: {8: (from: 99, to: 99)},
    routes: {10: (name: "label", stops: [(waypoint: 99)])},
    triggers: {
        11: (when: GroupCleared("name")), 12: (when: VariableChanged("name")),
        13: (name: "label", prompt: "text", when: Used(99),
            conditions: [Equals("name", 1), AtLeast("name", 1), Has(keys: ["name"]), Gone(Group("name")), Not(Inside(99)),
                ObjectiveDone("name")],
            actions: [Say(speaker: "text", text: "text", voice: "asset"), Objective(name: "name", text: "text", target: 99),
                CompleteObjective("name"), Open(Object(99)), Close(Object(99)), Toggle(Object(99)), Spawn(Object(99)),
                Remove(Object(99)), Alert(Group("name")), Give(weapons: ["name"]), Take(weapons: ["name"]), Set("name", 1),
                Add("name", 1), Sound(sound: "asset", at: 99), Music(calm: "asset"), Explode(at: 99, explosion: (sound: "asset")),
                FlyThrough([(position: (7, 7, 7), look_at: (7, 7, 7))]), Wait(1), Checkpoint, ChangeLevel("name"), FinishLevel,
                Win, Lose("text"), TurnOn(Object(99)), TurnOff(Group("name")), Teleport(who: Characters(Object(99)), to: 99),
                Push(who: Characters(Group("name")), velocity: (0, 1, 0)), PlayClip(Object(99), "on"),
                ChangeKind(Object(99), "name"), ChangeSide(Object(99), Rival(1)),
                Ask(speaker: "text", text: "text", answers: ["text"], variable: "name")],
            otherwise: [Lose("text")]),
        14: (when: Answered("name", 1), conditions: [Same("name", "name"), Exceeds("name", "name"), Chance(0.5)]),
        15: (when: HealthBelow(99, 0.5)), 16: (when: Activated(99)),
    })"#;

/// Marks all that is visited. Returns the text with any action's id left out.
fn marked<T: Visit + Serialize>(value: &T) -> String {
    text::compact(&value.mapped(|field| match field {
        Field::Asset(_, path) if &**path == "asset" => *path = "found".into(),
        Field::Name(_, name) if name == "name" => *name = "found".into(),
        Field::Text(_, text) if text == "text" => *text = "found".into(),
        Field::Reference(_, id) => id.0 = 0,
        Field::Position(point) => *point *= 0.0,
        Field::EditorOnly(value) => value.clear(),
        _ => {}
    }))
}

fn assert_all_found(marked: &str) {
    for missed in ["\"asset\"", "\"name\"", "\"text\"", "\"label\"", ":99)", ":99,", "(99)", "7.0,7.0"] {
        assert!(!marked.contains(missed), "{missed} is not visited in {marked}");
    }
}

#[test]
fn every_field_of_a_level_is_visited() {
    let level: Level = text::read("", LEVEL.as_bytes()).unwrap();
    assert_all_found(&marked(&level));

    // So that a new kind of action has to be added to the sample.
    let kinds = text::read::<Action>("", b"Unknown").unwrap_err().cause;
    let kinds =
        BTreeSet::from_iter(kinds.split('`').skip(1).step_by(2).filter(|name| !["Unknown", "Action"].contains(name)));
    let sampled = level.triggers.values().flat_map(|trigger| &trigger.actions).map(text::compact);
    let sampled = Vec::from_iter(sampled);
    assert_eq!(BTreeSet::from_iter(sampled.iter().filter_map(|action| action.split('(').next())), kinds);
}

#[test]
fn every_asset_of_a_project_is_visited() {
    // Written in full, a definition shows each of its optional files as `None`.
    let definitions = br#"(player: (sounds: (footsteps: ["asset"])), ammunition: {"a": ()}, keys: {"a": ()},
        weapons: {"a": (model: "asset", ammunition: "name", shot: (delivery: Projectile(explosion: ())))},
        pickups: {"a": (model: "asset", gives: (keys: ["name"]))},
        enemies: {"a": (model: "asset", drops: ["name"], attacks: [(clip: "c", shot: (delivery: Blast()))])},
        music: (calm: "asset"))"#;
    let imports = br#"{"asset": (licence_file: "asset", attached: [(model: "asset")], clip_files: ["asset"],
        clips: [(markers: [(frame: 1, kind: Sound("asset"))])])}"#;
    fn filled<T: Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
        let mut written = text::compact(value);
        for (at, _) in written.clone().rmatch_indices("None") {
            let tried = format!("{}\"asset\"{}", &written[..at], &written[at + 4..]);
            written = if text::read::<T>("", tried.as_bytes()).is_ok() { tried } else { written };
        }
        text::read("", written.as_bytes()).unwrap()
    }
    let project = Project {
        game: filled(&Game { levels: vec!["name".into()], ..Game::default() }),
        definitions: filled(&text::read::<Definitions>("", definitions).unwrap()),
        imports: text::read::<ImportTable>("", imports).unwrap(),
    };
    assert!(text::compact(&project.definitions).matches("\"asset\"").count() > 45);
    let moved = project.mapped(|field| field.move_asset(&[("ASSET".into(), "found".into())].into()));
    assert!(!text::compact(&(&moved.game, &moved.definitions, &moved.imports)).contains("\"asset\""));
    assert_all_found(&(marked(&project.game) + &marked(&project.definitions)));
}
