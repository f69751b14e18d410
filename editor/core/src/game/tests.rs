use glam::Vec3;
use ridgeline_formats::{
    io::{
        source::{Files, FolderSource, Source},
        store::RealDisk,
    },
    project::{
        Level,
        definitions::{Items, WeaponConfig},
        object::{DoorMotion, Enemy, Object, ObjectKind, Pickup, Prop},
        prefab::Prefab,
        story::{Action, Condition, Trigger},
    },
};
use ridgeline_sim::view::WeaponPhase;

use super::{
    level_archive::{LevelExport, LevelImport},
    *,
};
use crate::{
    document::{Document, Gesture},
    fixture::{CRATE, Fixture},
    objects::template,
};

fn on_disk(document: &Document, level: &str) -> Level {
    Level::read(&FolderSource::new(document.root()), level).unwrap()
}

fn all_files(document: &Document) -> Files {
    let folder = FolderSource::new(document.root());
    let within = |path: String| folder.list(&path).into_iter().map(move |entry| format!("{path}/{}", entry.name));
    let paths = within("levels".into()).flat_map(within).chain(["game.ron".into(), "definitions.ron".into()]);
    paths.map(|path| (path.clone(), folder.read(&path).unwrap())).collect()
}

/// Two saved levels, `test` and `test copy`, with a door locked by `key`, a trigger that asks for it, and a `crate`
/// enemy that drops it.
fn two_levels() -> Fixture {
    let mut fixture = Fixture::new();
    definition_edits::add(&mut fixture.session, DefKind::Key, None).unwrap();
    definition_edits::add(&mut fixture.session, DefKind::Enemy, Some(&CRATE.into())).unwrap();
    definition_edits::add(&mut fixture.session, DefKind::Weapon, Some(&CRATE.into())).unwrap();
    let document = &mut fixture.session.document;
    let pickup = definition_edits::pickup_for(document, DefKind::Key, "key").unwrap();
    let mut definitions = document.project().definitions.clone();
    definitions.enemies.get_mut("crate").unwrap().drops.push(pickup);
    let motion = Some(DoorMotion { key: Some("key".into()), ..DoorMotion::default() }.into());
    let has_key = Condition::Has(Items { keys: ["key".into()].into(), ..Items::default() });
    let conditions = vec![Condition::Not(has_key.into())];
    let actions = vec![Action::ChangeLevel("test".into())].into();
    document.step("Fill", |edit| {
        edit.set_definitions(definitions);
        let door = Prop { model: CRATE.into(), motion, ..Prop::default() };
        edit.add_object(Object::new(ObjectKind::Prop(door), Vec3::ONE));
        edit.add_object(Object::new(ObjectKind::Enemy(Enemy { kind: "crate".into(), ..Enemy::default() }), Vec3::X));
        edit.add_trigger(Trigger { conditions, actions, ..Trigger::default() });
    });
    assert_eq!(levels::copy(document, "test").unwrap(), "test copy");
    document.save(&RealDisk).unwrap();
    fixture
}

#[test]
fn a_rename_reaches_every_level_and_undoes_even_after_a_save() {
    let mut fixture = two_levels();
    let document = &mut fixture.session.document;
    let before = all_files(document);
    definition_edits::rename(document, DefKind::Key, "key", " 红钥匙 ").unwrap();
    assert_eq!(all_files(document), before);
    document.save(&RealDisk).unwrap();
    for name in ["test", "test copy"] {
        let text = String::from_utf8(all_files(document)[&format!("levels/{name}/level.ron")].clone()).unwrap();
        assert_eq!((text.matches("\"红钥匙\"").count(), text.matches("\"key\"").count()), (2, 0));
    }
    let definitions = &document.project().definitions;
    assert!(definitions.pickups["key"].gives.keys.contains("红钥匙") && definitions.enemies["crate"].drops == ["key"]);
    document.undo();
    document.save(&RealDisk).unwrap();
    assert_eq!(all_files(document), before);
}

#[test]
fn a_title_of_a_closed_level_changes_one_line_and_its_items_are_not_parsed() {
    let mut fixture = two_levels();
    let (document, file) = (&mut fixture.session.document, "levels/test copy/level.ron");
    let before = String::from_utf8(document.source().read(file).unwrap()).unwrap().replacen("Start", "Unknown", 1);
    std::fs::write(document.root().join(file), &before).unwrap();
    assert!(Level::read_text(&*document.source(), "test copy").is_err());
    let mut settings = levels::settings(document, "test copy").unwrap();
    settings.title = "Pass".into();
    levels::set_settings(document, Gesture::new("Retitle"), "test copy", settings).unwrap();
    let after = String::from_utf8(document.source().read(file).unwrap()).unwrap();
    assert_eq!(after, before.replacen("title: \"\"", "title: \"Pass\"", 1));
}

#[test]
fn a_rename_reaches_prefabs() {
    let mut fixture = two_levels();
    let (prefab, file) = (Prefab { objects: fixture.level().objects.clone(), ..Prefab::default() }, "prefabs/post.ron");
    let document = &mut fixture.session.document;
    document.step("Prefab", |edit| edit.set_file(file, prefab.to_bytes(file).ok()));
    definition_edits::rename(document, DefKind::Enemy, "crate", "mimic").unwrap();
    let renamed = Prefab::read(file, &document.source().read(file).unwrap()).unwrap();
    assert!(renamed.objects == document.level().objects && renamed != prefab);
}

#[test]
fn what_is_in_use_or_would_clash_is_refused_and_nothing_changes() {
    let mut fixture = two_levels();
    let document = &mut fixture.session.document;
    let error = definition_edits::delete(document, DefKind::Enemy, "crate").unwrap_err().cause;
    assert_eq!(error, "“crate” is still used by the level “test” and the level “test copy”");
    assert!(definition_edits::rename(document, DefKind::Key, "key", "  ").is_err());
    for name in ["", "../up", "a:b", "NUL", "com1.txt", "TEST COPY", "dot.", &"long".repeat(20)] {
        assert!(levels::rename(document, "test", name).is_err(), "{name}");
    }
    assert!(levels::delete(document, "test").unwrap_err().cause.contains("is open"));
    std::fs::write(document.root().join("levels/test copy/level.ron"), "(oops").unwrap();
    let error = definition_edits::rename(document, DefKind::Key, "key", "pass").unwrap_err();
    assert_eq!(error.file, "levels/test copy/level.ron");
    assert!(!document.has_unsaved_changes());

    levels::delete(document, "test copy").unwrap();
    definition_edits::delete(document, DefKind::Pickup, "key").unwrap();
    assert!(document.project().definitions.enemies["crate"].drops.is_empty());
}

#[test]
fn levels_are_added_ordered_renamed_and_deleted_and_it_all_undoes() {
    let mut fixture = two_levels();
    let document = &mut fixture.session.document;
    let (before, done) = (all_files(document), document.history().1);
    let added = levels::add(document, Default::default).unwrap();
    levels::reorder(document, &added, 0);
    levels::rename(document, "test", "Ущелье").unwrap();
    let mut settings = levels::settings(document, "test copy").unwrap();
    settings.briefing = "Go \"north\".".into();
    levels::set_settings(document, Gesture::new("Brief"), "test copy", settings).unwrap();
    document.save(&RealDisk).unwrap();
    assert_eq!(document.project().game.levels, ["level 3", "Ущелье", "test copy"]);
    assert!(!document.root().join("levels/test").exists() && on_disk(document, "Ущелье") == *document.level());
    let copy = on_disk(document, "test copy");
    assert_eq!(copy.briefing, "Go \"north\".");
    assert_eq!(copy.triggers.values().next().unwrap().actions[0], Action::ChangeLevel("Ущелье".into()));
    assert!(on_disk(document, &added).objects.values().any(|object| object.kind == ObjectKind::Exit));

    levels::delete(document, "test copy").unwrap();
    document.save(&RealDisk).unwrap();
    assert!(!document.root().join("levels/test copy").exists());
    document.go_to(done);
    document.save(&RealDisk).unwrap();
    assert_eq!((document.level_name(), all_files(document)), ("test", before));
}

fn transfer_level(from: &Fixture, to: &mut Fixture) -> String {
    let (file, document) = (from.path("a.ridgelevel"), &mut to.session.document);
    LevelExport::new(&from.session.document, "test").write(&file, &RealDisk, &|_| true).unwrap();
    let import = LevelImport::read(&file, &*document.source(), document.project(), &|_| true).unwrap();
    let name = import.add_to(document).unwrap();
    document.save(&RealDisk).unwrap();
    name
}

#[test]
fn a_level_is_imported_with_what_it_uses_and_replaces_nothing() {
    let (from, mut twin, mut other) = (two_levels(), Fixture::new(), Fixture::new());
    let name = transfer_level(&from, &mut twin);
    let (document, original) = (&twin.session.document, &from.session.document.project().definitions);
    assert!(name == "test 2" && on_disk(document, &name) == *from.level());
    let arrived = &document.project().definitions;
    assert!(arrived.enemies == original.enemies && arrived.pickups == original.pickups);
    assert!(arrived.keys == original.keys);
    assert!(arrived.weapons.is_empty() && FolderSource::new(document.root()).list("assets").len() == 1);

    // This project has another model and another enemy by the same names.
    let own_model = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    std::fs::write(other.session.document.root().join(CRATE), own_model).unwrap();
    definition_edits::add(&mut other.session, DefKind::Enemy, Some(&CRATE.into())).unwrap();
    let name = transfer_level(&from, &mut other);
    let (document, moved) = (&other.session.document, "assets/test/crate.obj");
    assert_eq!(document.source().read(CRATE).unwrap(), own_model.as_bytes());
    assert_eq!(document.source().read(moved).unwrap(), from.session.document.source().read(CRATE).unwrap());
    assert_eq!(document.project().imports[&moved.into()].scale, Some(1.0));
    assert_eq!(&*document.project().definitions.enemies["crate 2"].model, moved);
    let kinds: Vec<_> = on_disk(document, &name).objects.into_values().map(|object| object.kind).collect();
    assert!(matches!(&kinds[1], ObjectKind::Prop(prop) if &*prop.model == moved));
    assert!(matches!(&kinds[2], ObjectKind::Enemy(enemy) if enemy.kind == "crate 2"));
}

#[test]
fn a_file_that_is_no_level_is_neither_read_nor_replaced() {
    let fixture = two_levels();
    let (document, file) = (&fixture.session.document, fixture.path("notes.ridgelevel"));
    let read = || LevelImport::read(&file, &*document.source(), document.project(), &|_| true).err().unwrap();
    let write = |name, goes_on| LevelExport::new(document, name).write(&file, &RealDisk, &|_| goes_on);
    std::fs::write(&file, "my notes").unwrap();
    assert!(write("test", true).unwrap_err().cause.contains("in the way"));
    assert!(read().to_string().contains("notes.ridgelevel: this is not an exported level"));

    std::fs::remove_file(&file).unwrap();
    assert!(write("test copy", false).is_err() && !file.exists());
    write("test copy", true).unwrap();
    let bytes = std::fs::read(&file).unwrap();
    std::fs::write(&file, &bytes[..bytes.len() - 9]).unwrap();
    assert!(read().to_string().contains("damaged"));
}

/// An OBJ of boxes, each from one corner to the other.
fn model_of_boxes(fixture: &mut Fixture, boxes: &[[[f32; 3]; 2]]) -> std::sync::Arc<ridgeline_formats::model::Model> {
    let mut text = String::new();
    for [low, high] in boxes {
        for corner in 0..8 {
            let [x, y, z] = [0, 1, 2].map(|axis| if corner >> axis & 1 == 0 { low[axis] } else { high[axis] });
            text += &format!("v {x} {y} {z}\n");
        }
        text += "f -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\nf -6 -5 -1 -2\nf -8 -6 -2 -4\nf -7 -3 -1 -5\n";
    }
    fixture.session.document.step("Model", |edit| edit.set_file(CRATE, Some(text.into())));
    fixture.session.refresh();
    fixture.session.assets().model(&CRATE.into()).unwrap()
}

#[test]
fn a_body_is_fitted_to_its_bulk_and_not_to_its_spear() {
    let (body, head) = ([[-0.3, 0.0, -0.2], [0.3, 1.5, 0.2]], [[-0.12, 1.5, -0.12], [0.12, 1.8, 0.12]]);
    let spear = [[-0.01, 1.2, -1.5], [0.01, 1.22, 1.5]];
    let mut kind = Default::default();
    model_fit::enemy(&mut kind, &model_of_boxes(&mut Fixture::new(), &[body, head, spear]));
    assert_eq!((kind.height, kind.head_share), (1.8, 0.17));
    assert!((0.3..0.4).contains(&kind.radius) && (1.55..1.75).contains(&kind.eye_height), "{kind:?}");
    assert!(kind.muzzle.abs_diff_eq(Vec3::new(0.0, 1.2, -1.5), 0.03));

    let (body, neck) = ([[-0.3, 0.0, -0.2], [0.3, 1.15, 0.2]], [[-0.1, 1.15, -0.1], [0.1, 1.2, 0.1]]);
    let model = model_of_boxes(&mut Fixture::new(), &[body, neck, [[-0.4, 1.2, -0.3], [0.4, 1.8, 0.3]]]);
    model_fit::enemy(&mut kind, &model);
    assert!((0.3..0.38).contains(&kind.head_share), "a head wider than the shoulders ends at the neck");
}

#[test]
fn a_gun_that_lies_sideways_is_held_with_its_barrel_ahead_and_plays_its_actions() {
    let mut fixture = Fixture::new();
    let (stock, barrel) = ([[0.0, 0.0, -0.2], [2.0, 1.5, 0.2]], [[2.0, 1.2, -0.1], [5.0, 1.4, 0.1]]);
    let model = model_of_boxes(&mut fixture, &[stock, barrel]);
    let mut kind = WeaponConfig { model: CRATE.into(), ..WeaponConfig::default() };
    model_fit::weapon(&mut kind, &model);
    let mut simulation = WeaponSimulation::new(&kind, fixture.session.assets());
    let held = simulation.held().unwrap();
    let bounds = model.bounds.unwrap().transformed(&held.transform);
    assert!((bounds.size().z - 0.6).abs() < 0.01 && bounds.max.z < -0.1 && bounds.max.y < 0.0 && bounds.min.x > 0.0);
    assert!(held.muzzle.z < bounds.min.z + 0.01 && held.muzzle.y > bounds.centre().y);

    for (wanted, phase) in [
        (WeaponAction::Draw, WeaponPhase::Drawing),
        (WeaponAction::Fire, WeaponPhase::Firing),
        (WeaponAction::Reload, WeaponPhase::Reloading),
    ] {
        simulation.play(wanted);
        assert!(simulation.update(0.05) && simulation.held().unwrap().phase == phase, "{wanted:?}");
        assert!(!simulation.update(5.0));
    }
}

#[test]
fn a_pickup_takes_the_title_of_what_it_gives_and_follows_it_until_it_has_its_own() {
    for category in [DefKind::Weapon, DefKind::Ammunition, DefKind::Key] {
        let mut fixture = Fixture::new();
        let name = definition_edits::add(&mut fixture.session, category, None).unwrap();
        let document = &mut fixture.session.document;
        let retitle = |document: &mut Document, category: DefKind, name: &str, title: &str| {
            let mut definitions = document.project().definitions.clone();
            let mut entry = category.get(&definitions, name).unwrap();
            *entry.title_mut() = title.into();
            entry.insert(&mut definitions, name);
            definition_edits::update_pickups(&document.project().definitions, &mut definitions);
            document.step("Retitle", |edit| edit.set_definitions(definitions));
        };
        let title = |document: &Document, pickup: &str| document.project().definitions.pickups[pickup].title.clone();
        retitle(document, category, &name, "Ray gun");
        let pickup = definition_edits::pickup_for(document, category, &name).unwrap();
        assert_eq!(title(document, &pickup), "Ray gun");
        retitle(document, category, &name, &definition_edits::title_for(&name));
        definition_edits::rename(document, category, &name, "zapper").unwrap();
        assert_eq!(title(document, &pickup), "Zapper");
        retitle(document, DefKind::Pickup, &pickup, "A gift");
        retitle(document, category, "zapper", "Ray gun");
        assert_eq!(title(document, &pickup), "A gift");
    }
}

#[test]
fn a_gun_that_was_shrunk_for_the_hand_is_placed_at_that_size() {
    let mut fixture = Fixture::new();
    let name = definition_edits::add(&mut fixture.session, DefKind::Weapon, Some(&CRATE.into())).unwrap();
    let kind = definition_edits::pickup_for(&mut fixture.session.document, DefKind::Weapon, &name).unwrap();
    for (held, model, placed) in [(0.25, CRATE, 0.25), (3.0, CRATE, 1.0), (0.25, "assets/arms.glb", 1.0)] {
        let mut definitions = fixture.session.document.project().definitions.clone();
        let weapon = definitions.weapons.get_mut(&name).unwrap();
        (weapon.scale, weapon.model) = (held, model.into());
        fixture.session.document.step("Fit", |edit| edit.set_definitions(definitions));
        let pickup = ObjectKind::Pickup(Pickup { kind: kind.clone() });
        assert_eq!(template(&fixture.session, pickup).scale, Vec3::splat(placed));
    }
}
