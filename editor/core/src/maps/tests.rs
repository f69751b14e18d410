use std::{fs, path::PathBuf};

use glam::{DVec2, DVec3, Vec3};
use ridgeline_formats::{
    bounds::Aabb,
    brush::{Brush, Contents, FaceKind, FaceTexture},
    images::Image,
    io::store::RealDisk,
    project::{
        Id, Level, Visit,
        behaviours::BehaviourKind,
        definitions::Difficulty,
        light::Flicker,
        object::{Object, ObjectKind, OpenMode},
        story::{Action, Condition, Target, Trigger, TriggerEvent},
    },
};
use ridgeline_import::map::{Entity, Map, MapBrush, MapSpace};
use ridgeline_sim::{Command, Outcome, Setup, State};
use tempfile::TempDir;

use super::*;
use crate::{Session, document::Document, project};

struct Workshop(TempDir);

impl Workshop {
    fn new() -> Self {
        let workshop = Self(tempfile::tempdir().unwrap());
        project::create(&workshop.path("game"), ridgeline_assets::blank(), &RealDisk).unwrap();
        workshop.paint("maps", 10);
        workshop
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn paint(&self, folder: &str, red: u8) {
        fs::create_dir_all(self.path(folder)).unwrap();
        for name in ["wall", "#lava1"] {
            let picture = Image::from_fn(32, 16, |_, _| [red, 0, 0, 255]).to_png().unwrap();
            fs::write(self.path(&format!("{folder}/{name}.png")), picture).unwrap();
        }
    }

    fn write(&self, file: &str, entities: &[Entity]) -> PathBuf {
        fs::write(self.path(file), Map { entities: entities.into() }.to_string()).unwrap();
        self.path(file)
    }

    fn import(&self, file: &str, entities: &[Entity]) -> (Document, ImportReport) {
        let report = MapImport::write(&self.path("game"), &self.write(file, entities), &RealDisk, &|_| true).unwrap();
        (Document::open(&self.path("game"), Some(&report.level), &RealDisk).unwrap(), report)
    }
}

/// Between two corners in the map's units.
fn block(min: [i32; 3], max: [i32; 3], texture: &str) -> MapBrush {
    let corners = [min, max].map(|corner| MapSpace::QUAKE.to_level(DVec3::from(corner.map(f64::from))));
    let brush = Brush::cuboid(Aabb::from_points(corners).unwrap(), &FaceTexture::default()).unwrap();
    MapSpace::QUAKE.map_brush(&brush, |_| (texture.into(), DVec2::splat(64.0)))
}

/// From a classname and its keys, as in `light origin=0,0,8`.
fn point(text: &str) -> Entity {
    let mut words = text.split(' ');
    let entity = Entity::new(words.next().unwrap());
    words.filter_map(|it| it.split_once('=')).fold(entity, |it, (key, value)| it.with(key, value.replace(',', " ")))
}

/// A slab across the corridor, from `x` on.
fn slab(text: &str, x: i32) -> Entity {
    Entity { brushes: vec![block([x, -64, 0], [x + 16, 64, 96], "wall")], ..point(text) }
}

/// A floor that leads east from a start to an exit.
fn corridor(others: impl IntoIterator<Item = Entity>) -> Vec<Entity> {
    let world = Entity { brushes: vec![block([-64, -64, -16], [1024, 64, 0], "wall")], ..point("worldspawn") };
    [world, point("info_player_start origin=0,0,40"), slab("trigger_changelevel", 960)]
        .into_iter()
        .chain(others)
        .collect()
}

fn named<'a>(level: &'a Level, name: &str) -> (Id, &'a Object) {
    level.objects.iter().find(|(_, object)| object.name == name).map(|(id, object)| (*id, object)).expect(name)
}

/// Whether walking straight ahead finishes the level.
fn is_walked(document: Document, difficulty: Difficulty) -> bool {
    let session = Session::new(document);
    let mut state = State::new(session.world(), Setup { difficulty, ..Setup::default() });
    let east = Command::default().looking(-90.0, 0.0).moving(1.0, 0.0);
    (0..600).for_each(|_| state.step(session.world(), &east, &mut Vec::new()));
    matches!(state.outcome(), Some(Outcome::Finished { .. }))
}

#[test]
fn textures_say_what_a_brush_is_and_layers_become_groups() {
    let mut map = corridor([
        Entity {
            brushes: vec![block([0, 0, 200], [8, 8, 208], "clip")],
            ..point("func_group _tb_type=_tb_layer _tb_name=Top _tb_id=1 _tb_layer_locked=1")
        },
        Entity {
            brushes: vec![block([0, 0, 300], [8, 8, 308], "*lava1")],
            ..point("func_group _tb_type=_tb_group _tb_name=a/b _tb_id=2 _tb_layer=1")
        },
        slab("func_group _tb_type=_tb_layer _tb_id=3 _tb_layer_omit_from_export=1", 100),
        point("light _tb_layer=3"),
        point("monster_army origin=200,0,90 spawnflags=256 angle=180 _tb_group=2"),
        point("item_key1 origin=300,0,60"),
        point("item_health spawnflags=1792"),
        point("misc_fireball"),
    ]);
    map[0].brushes.extend(["sky1", "skip", "hint", "lost"].map(|name| block([0, 0, 400], [8, 8, 408], name)));
    map[0].brushes.push(MapBrush::default());
    let (document, report) = Workshop::new().import("maps/Keep.map", &map);
    let level = document.level();
    assert_eq!(document.project().game.levels.last().unwrap(), "Keep");
    assert_eq!(
        (report.unmatched_list(), &report.missing_textures),
        ("misc_fireball ×1".into(), &vec!["lost".into(), "sky1".into()])
    );
    assert!(report.warnings.len() == 1 && report.warnings[0].contains("brush 5 of entity 0"), "{report:?}");

    let looks = level.objects.values().flat_map(Object::brushes).map(|it| (it.contents, it.faces()[0].texture.kind));
    let (solid, seen) = (Contents::Solid, FaceKind::Textured);
    let special =
        [(solid, FaceKind::Sky), (solid, FaceKind::Hidden), (solid, seen), (Contents::Clip, FaceKind::Hidden)];
    assert_eq!(Vec::from_iter(looks), [&[(solid, seen)][..], &special, &[(Contents::Liquid, seen)]].concat());
    let (lava, monster, key) = (named(level, "Lava").1, named(level, "monster_army").1, named(level, "item_key1").1);
    assert!(lava.behaviour(BehaviourKind::Hurt).is_some() && lava.locked && lava.group == "Top/a-b");
    assert_eq!((&monster.not_on[..], monster.rotation.y, &monster.group), (&[Difficulty::Easy][..], 90.0, &lava.group));
    assert!(monster.position.y.abs() < 0.05 && monster.scale.y < 1.0 && key.position.y == 0.0);
    assert!(document.project().definitions.keys.contains_key("silver_key") && !level.waypoints.is_empty());
    // Its one light is in a layer that is left out.
    assert!(matches!(&named(level, "Minlight").1.kind, ObjectKind::Interior(it) if it.ambient[0] > 200));
    assert_eq!(level.objects.len(), 11);
}

#[test]
fn targets_open_the_way_as_they_do_in_quake() {
    let workshop = Workshop::new();
    let gate = || slab("func_door targetname=gate angle=-1 wait=-1", 600);
    let relay = |keys: &str| point(&format!("trigger_relay {keys}"));
    let counted = |count: u8| {
        let counter = point(&format!("trigger_counter targetname=c target=gate count={count}"));
        vec![gate(), slab("trigger_once target=c", 100), slab("trigger_once target=c", 200), counter]
    };
    let button = Entity {
        brushes: vec![block([100, 15, 0], [132, 31, 64], "wall")],
        ..point("func_button target=gate wait=-1 angle=90")
    };
    let hard_only =
        || vec![gate(), slab("trigger_once target=r", 100), relay("targetname=r target=gate spawnflags=768")];
    let cases = [
        (true, vec![slab("func_door angle=-1", 600)]),
        (false, vec![gate()]),
        (true, vec![gate(), button]),
        (false, vec![slab("func_door angle=-1 spawnflags=16", 600), point("item_key2 origin=100,0,8")]),
        (
            true,
            vec![slab("func_door angle=-1 spawnflags=16 target=gate", 300), point("item_key1 origin=100,0,8"), gate()],
        ),
        (true, counted(2)),
        (false, counted(3)),
        (true, vec![slab("func_wall targetname=w", 600), slab("trigger_once killtarget=w delay=1", 100)]),
        (true, vec![gate(), slab("trigger_once target=r", 100), relay("targetname=r target=r target2=gate delay=0.5")]),
        (
            false,
            vec![
                gate(),
                slab("trigger_once killtarget=r", 100),
                slab("trigger_once target=r", 200),
                relay("targetname=r target=gate"),
            ],
        ),
        (
            true,
            vec![
                gate(),
                slab("trigger_teleport target=t", 100),
                point("info_teleport_destination targetname=t origin=700,0,0"),
            ],
        ),
        (true, vec![gate(), slab("trigger_push angle=-1 speed=50", 450)]),
        (false, hard_only()),
    ];
    for (number, (is_open, entities)) in cases.into_iter().enumerate() {
        let (document, _) = workshop.import(&format!("maps/{number}.map"), &corridor(entities));
        assert_eq!(is_walked(document, Difficulty::Normal), is_open, "case {number}");
    }
    assert!(is_walked(workshop.import("maps/hard.map", &corridor(hard_only())).0, Difficulty::Hard));
}

#[test]
fn closets_lifts_and_trains_are_placed_as_play_begins() {
    let (document, _) = Workshop::new().import(
        "maps/a.map",
        &corridor([
            slab("trigger_once target=go", 100),
            slab("trigger_teleport targetname=go target=t", 2000),
            point("monster_dog origin=2008,0,24"),
            point("info_teleport_destination targetname=t origin=320,0,16"),
            slab("func_plat height=64", 400),
            slab("func_train target=p speed=64", 3000),
            point("path_corner targetname=p target=q origin=512,-64,128"),
            point("path_corner targetname=q target=p origin=640,-64,128"),
        ]),
    );
    let [(dog, monster), (_, lift), (_, train)] =
        ["monster_dog", "func_plat", "func_train"].map(|it| named(document.level(), it));
    assert!(monster.dormant && monster.position.abs_diff_eq(Vec3::X * 10.0, 0.05));
    assert_eq!(document.level().triggers.values().next().unwrap().actions[0], Action::Spawn(Target::Object(dog)));
    let summary = |it: &Object| it.motion().map(|motion| (it.position, motion.slide, motion.opens));
    assert_eq!(summary(lift), Some((Vec3::new(12.75, -2.0, 0.0), Vec3::Y * 2.0, OpenMode::OnRide)));
    assert_eq!(summary(train), Some((Vec3::new(16.25, 4.0, 0.0), Vec3::X * 4.0, OpenMode::Always)));
}

#[test]
fn importing_again_keeps_what_was_done_here_and_is_one_undo_step() {
    let workshop = Workshop::new();
    let lights =
        ["light targetname=a origin=0,0,64", "light targetname=b origin=64,0,64", "light targetname=c origin=128,0,64"];
    let first = corridor([slab("func_door angle=-1", 600)].into_iter().chain(lights.map(point)));
    let (mut document, _) = workshop.import("maps/a.map", &first);
    let [door, deleted, moved, dropped] =
        ["func_door", "light a", "light b", "light c"].map(|it| named(document.level(), it).0);
    let (own, trigger) = document.step("Edit", |edit| {
        edit.change_object(door, |door| door.name = "Gate".into());
        edit.set_object(deleted, None);
        edit.set_position(moved, Vec3::ONE);
        let conditions = vec![Condition::Chance(0.5)];
        let actions = vec![Action::Open(Target::Object(door))].into();
        let trigger = Trigger { when: TriggerEvent::LevelStarts, conditions, actions, ..Trigger::default() };
        (edit.add_object(Object::new(ObjectKind::Zone, Vec3::ONE)), edit.add_trigger(trigger))
    });
    document.save(&RealDisk).unwrap();
    let edited = document.level().clone();
    assert!(*workshop.import("maps/a.map", &first).0.level() == edited);

    let second = [
        point("item_health origin=64,0,0"),
        slab("func_door angle=-1", 640),
        point(lights[0]),
        point("light targetname=b origin=96,0,64"),
    ];
    let file = workshop.write("maps/a.map", &corridor(second));
    let report = MapImport::add_to(&mut document, &file, &|_| true).unwrap();
    let level = document.level();
    assert!(report.is_update && report.warnings.len() == 1 && report.warnings[0].contains("light b"), "{report:?}");
    assert_eq!((named(level, "Gate").0, level.objects[&door].position.x), (door, 20.25));
    assert_eq!([deleted, dropped, own].map(|id| level.objects.contains_key(&id)), [false, false, true]);
    assert!(level.objects[&moved].position == Vec3::ONE && level.triggers[&trigger] == edited.triggers[&trigger]);
    assert!(!edited.has_id(named(level, "item_health").0) && named(level, "item_health").0 != deleted);
    document.undo();
    assert!(*document.level() == edited && !document.has_unsaved_changes());
}

#[test]
fn another_map_of_the_same_name_gets_its_own_level_and_pictures() {
    let workshop = Workshop::new();
    let picture =
        |document: &Document| document.level().objects[&Id(1)].brushes()[0].faces()[0].texture.picture.to_string();
    assert_eq!(picture(&workshop.import("maps/start.map", &corridor([])).0), "assets/textures/wall.png");
    assert_eq!(picture(&workshop.import("maps/next.map", &corridor([])).0), "assets/textures/wall.png");
    workshop.paint("other", 20);
    let (document, report) = workshop.import("other/start.map", &[slab("worldspawn", 0)]);
    assert_eq!((picture(&document).as_str(), report.notes.len()), ("assets/textures/start 2/wall.png", 2));
}

#[test]
fn the_table_is_the_designers() {
    let workshop = Workshop::new();
    let (map, table) = (corridor([point("my_crate origin=128,0,0")]), workshop.path("game").join(TABLE_FILE));
    assert_eq!(workshop.import("maps/a.map", &map).1.unmatched.len(), 1);
    let own = "entities: {\n\"my_*\": Prop(model: \"assets/props/crate.3ds\"),";
    let text = fs::read_to_string(&table).unwrap().replacen("entities: {", own, 1).replace("metre: 32", "metre: 16");
    fs::write(&table, text).unwrap();
    assert_eq!(named(workshop.import("maps/a.map", &map).0.level(), "my_crate").1.position, Vec3::X * 8.0);
    fs::write(&table, "(version: 1, units_per_metre: 0, entities: {})").unwrap();
    let error =
        MapImport::write(&workshop.path("game"), &workshop.path("maps/a.map"), &RealDisk, &|_| true).unwrap_err();
    assert_eq!(error.file, TABLE_FILE);
}

#[test]
fn lights_keep_their_styles_beams_falloffs_and_switches() {
    let mut map = corridor([
        point("light targetname=hall spawnflags=1 origin=0,0,64"),
        slab("trigger_once target=hall", 100),
        point("light targetname=spot target=mark angle=50 style=2 origin=0,0,128"),
        point("info_null targetname=mark origin=128,0,0"),
        point("light targetname=short wait=2 _anglescale=0.8 origin=0,0,96"),
        point("light targetname=square delay=2 origin=0,0,32"),
        point("light targetname=odd light=1e30 delay=5 wait=0 mangle=nan,0,0 _deviance=-4 origin=0,0,16"),
    ]);
    map[0] = map[0].clone().with("_minlight", 30).with("_sunlight", 200).with("_sunlight_mangle", "0 -30 0");
    let mut with_wad = map.clone();
    with_wad[0] = with_wad[0].clone().with("wad", "base.wad");
    assert_eq!(Workshop::new().import("maps/a.map", &with_wad).0.level().environment.grade.exposure, 1.5);
    let (document, _) = Workshop::new().import("maps/a.map", &map);
    let level = document.level().clone();
    assert_eq!(level.environment.grade.exposure, 0.0);
    let [hall, spot, short, square, odd] = ["hall", "spot", "short", "square", "odd"]
        .map(|name| named(&level, &format!("light {name}")).1.lamp().unwrap());
    assert_eq!((spot.light.cone, spot.light.flicker, spot.light.switchable), (Some(50.0), Flicker::Pulse, false));
    assert!(spot.direction.abs_diff_eq(Vec3::new(1.0, -1.0, 0.0).normalize(), 1e-3));
    assert_eq!((hall.light.wrap, short.light.wrap), (0.5, 0.2));
    assert!((hall.light.range - short.light.range * 2.0).abs() < 0.02 && square.light.range > hall.light.range);
    assert!(odd.light == odd.light.clamped() && odd.direction.is_finite());
    assert!(matches!(&named(&level, "Minlight").1.kind, ObjectKind::Interior(it) if it.ambient == [30; 3]));
    let sun = (level.environment.sunlight, level.environment.sun_direction());
    assert!(sun.0 == [200; 3] && sun.1.abs_diff_eq(Vec3::new(-0.866, 0.5, 0.0), 1e-3));

    let session = Session::new(document);
    let mut state = State::new(session.world(), Setup::default());
    assert_eq!(state.lamps(session.world(), 1.0).count(), 0);
    let east = Command::default().looking(-90.0, 0.0).moving(1.0, 0.0);
    (0..60).for_each(|_| state.step(session.world(), &east, &mut Vec::new()));
    assert_eq!(Vec::from_iter(state.lamps(session.world(), 1.0).map(|lit| lit.1)), [hall]);
}

#[test]
fn torches_burn_and_crackle_and_ambient_entities_loop() {
    let entities =
        ["light_flame_large_yellow origin=0,0,64", "ambient_drip origin=64,0,32", "ambient_new origin=0,0,32"];
    let (document, report) = Workshop::new().import("maps/a.map", &corridor(entities.map(point)));
    assert_eq!(report.warnings, [""; 0]);
    let [light, flame] =
        ["", " (flame)"].map(|part| named(document.level(), &format!("light_flame_large_yellow{part}")).1.clone());
    assert_eq!(flame.kind, ObjectKind::Emitter(Default::default()));
    assert!((flame.position.y..flame.position.y + flame.scale.y).contains(&light.position.y));
    let sounds = document.level().objects.asset_paths();
    let loops = sounds.iter().filter(|(_, path)| path.folder() == "assets/loops").map(|(_, path)| path.stem());
    assert_eq!(Vec::from_iter(loops), ["drip", "fire", "hum"]);
}

#[test]
fn a_surface_light_is_copied_along_the_faces_that_have_its_texture() {
    let (document, _) = Workshop::new().import("maps/a.map", &corridor([point("light _surface=wall")]));
    let lamps = document.level().objects.values().filter_map(Object::lamp);
    assert_eq!(lamps.filter(|lamp| lamp.position.y > 0.0).count(), 9);
}

#[test]
fn an_exported_level_imports_as_it_was() {
    let workshop = Workshop::new();
    let (mut document, _) = workshop.import(
        "maps/a.map",
        &corridor([
            slab("func_door angle=-1 targetname=gate wait=-1 lip=16", 600),
            slab("trigger_once target=gate delay=1", 100),
            point("monster_ogre origin=900,0,24 angle=45 spawnflags=512"),
            point("item_rockets origin=64,0,0 spawnflags=1"),
            point("light origin=0,0,64 light=200"),
            point("light origin=32,0,64 targetname=gate spawnflags=1 style=10 mangle=30,-45,0 angle=60 _anglescale=1"),
        ]),
    );
    let texture = FaceTexture { turn: 30.0, ..FaceTexture::tiled("assets/surfaces/brick.png", 1.5) };
    let wedge =
        Brush::around([Vec3::Y, Vec3::X * 1.01, Vec3::Z, Vec3::ZERO].map(|it| it + Vec3::Y * 9.0), &texture).unwrap();
    let pool = Object::from_brushes(&[wedge.with_contents(Contents::Liquid)]).unwrap();
    document.step("Add", |edit| edit.add_object(Object { group: "Pools/Deep".into(), ..pool }));
    let export = MapExport::new(&document);
    assert!(export.write(&workshop.path("maps/a.map"), &RealDisk).is_err());
    assert_eq!(export.write(&workshop.path("b.map"), &RealDisk).unwrap().left_out, 0);
    let report = MapImport::write(&workshop.path("game"), &workshop.path("b.map"), &RealDisk, &|_| true).unwrap();
    assert_eq!((report.warnings, report.missing_textures), (vec![], vec![]));

    let again = Document::open(&workshop.path("game"), Some("b"), &RealDisk).unwrap();
    assert_eq!(again.level().objects.len(), document.level().objects.len());
    for old in document.level().objects.values() {
        let new =
            again.level().objects.values().find(|it| it.position.abs_diff_eq(old.position, 0.01)).expect(&old.name);
        assert_eq!(
            (&new.group, &new.not_on, new.rotation, new.scale, new.off),
            (&old.group, &old.not_on, old.rotation, old.scale, old.off)
        );
        assert!(new.motion() == old.motion() && (old.is_brushwork() || new.kind == old.kind), "{new:?}");
        for (old, new) in old.brushes().iter().zip(new.brushes()) {
            assert!(old.contents == new.contents && (old.volume() - new.volume()).abs() < 1e-4);
            for (index, (face, twin)) in old.faces().iter().zip(new.faces()).enumerate() {
                let drift = Vec::from_iter(old.polygon(index).map(|corner| face.uv(corner) - twin.uv(corner)));
                assert!(drift.iter().all(|it| it.abs_diff_eq(drift[0].round(), 1e-3)), "{drift:?}");
                assert_eq!(face.texture.picture, twin.texture.picture);
            }
        }
    }
    assert!(is_walked(again, Difficulty::Normal));
}

#[test]
fn the_game_configuration_has_the_tables_entities_and_the_projects_textures() {
    let workshop = Workshop::new();
    let document = Document::open(&workshop.path("game"), None, &RealDisk).unwrap();
    let export =
        |folder: &str| export_game_config(&document.source(), document.project(), &workshop.path(folder), &RealDisk);
    assert!(export("maps").is_err() && export("config").is_ok() && export("config").is_ok());
    let text = |file: &str| fs::read_to_string(workshop.path("config").join(file)).unwrap();
    let config: serde_json::Value = serde_json::from_str(&text("GameConfig.cfg")).unwrap();
    let fgd = text(config["entities"]["definitions"][0].as_str().unwrap());
    assert!(fgd.contains("= monster_army : \"Enemy: trooper\"") && fgd.contains("16 : \"Needs silver_key\""));
    assert_eq!(fgd.matches('[').count(), fgd.matches(']').count());
    assert!(workshop.path("config/game/textures/surfaces/brick.png").exists());
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_imports_whole_and_with_no_error() {
    let (workshop, folder) = (Workshop::new(), ridgeline_test_support::corpus().join("maps"));
    let expected: Vec<serde_json::Value> =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    for map in expected {
        let file = folder.join(map["path"].as_str().unwrap());
        let report = MapImport::write(&workshop.path("game"), &file, &RealDisk, &|_| true).unwrap();
        assert!(map["brushes"] == report.brushes && report.missing_textures.is_empty(), "{report:?}");
        assert!(report.warnings.iter().all(|warning| warning.contains("lq_greek.wad")), "{report:?}");
    }
    let errors = crate::checks::project_errors(&workshop.path("game"), &RealDisk).unwrap();
    assert_eq!(Vec::from_iter(errors.iter().map(|error| &error.problem.message)), [""; 0]);
}

#[test]
fn alpha_makes_a_brush_entity_see_through_and_fullbright_texels_glow() {
    let workshop = Workshop::new();
    // One texture of two texels, of which the second is fullbright.
    let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let name = *b"lamp\0\0\0\0\0\0\0\0\0\0\0\0";
    let lump = [&name[..], &words(&[2, 1, 40, 0, 0, 0]), &[15, 251]].concat();
    let wad = [&b"WAD2"[..], &words(&[1, 54]), &lump, &words(&[12, 42, 42, 0x44]), &name].concat();
    fs::write(workshop.path("maps/own.wad"), wad).unwrap();
    let pane = Entity { brushes: vec![block([90, -8, 0], [99, 8, 9], "lamp")], ..point("func_wall alpha=0.25") };
    let (document, _) = workshop.import("maps/glass.map", &corridor([pane, slab("func_wall alpha=0", 200)]));
    let session = Session::new(document);
    let brushes = session.document.level().objects.values().flat_map(Object::brushes);
    let textures = brushes.map(|brush| brush.faces()[0].texture.clone()).filter(|texture| texture.opacity < 1.0);
    let [texture] = &Vec::from_iter(textures)[..] else { panic!("only the pane is see-through") };
    let material = session.assets().face_material(texture, Contents::Solid);
    assert_eq!((material.colour[3], material.emissive, material.unlit), (0.25, [1.0; 3], false));
    assert_eq!(material.emissive_map.unwrap().image.pixels, [[0, 0, 0, 255], material.textures[0].pixels[1]]);
}
