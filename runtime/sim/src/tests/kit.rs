//! The starter kit's own models and numbers, and real models from other games.

use std::{fs, path::PathBuf, sync::Arc};

use ridgeline_formats::{
    AssetPath,
    assets::Assets,
    import_settings::ImportTable,
    io::source::{FolderSource, Source},
    project::{Visit, definitions::EnemyConfig},
    text::versioned::Version,
};
use serde::Deserialize;

use super::harness::*;

fn workspace() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The kit as a project sees it.
struct Kit(FolderSource);

impl Source for Kit {
    fn read(&self, path: &str) -> ridgeline_formats::Result<Vec<u8>> {
        self.0.read(path.trim_start_matches("assets/"))
    }

    fn list(&self, folder: &str) -> Vec<ridgeline_formats::io::source::DirEntry> {
        self.0.list(folder.trim_start_matches("assets").trim_start_matches('/'))
    }
}

fn kit() -> (TestLevel, Assets) {
    #[derive(Deserialize)]
    struct File {
        #[serde(rename = "version")]
        _version: Version<2>,
        assets: ImportTable,
    }
    let read = |path: &str| fs::read_to_string(workspace().join(path)).unwrap();
    let source = Arc::new(Kit(FolderSource::new(workspace().join("assets/kit"))));
    let test = TestLevel { definitions: ron(&read("assets/blank/definitions.ron")), ..TestLevel::new() };
    (test, Assets::new(source, ron::<File>(&read("assets/kit/assets.ron")).assets))
}

/// Stands still, and fires at an enemy whenever the weapon allows. Returns how long the enemy lasted.
fn duel(game: &mut Game, enemy: Id, seconds: u32) -> Option<f32> {
    let ticks = (0..seconds * 60).find(|_| {
        let target = game.character(enemy);
        game.tick(Command { fire: true, ..game.aim(target.feet + Vec3::Y * target.kind.height * 0.55) });
        game.character(enemy).health == 0.0
    });
    ticks.map(|ticks| ticks as f32 / 60.0)
}

#[test]
fn the_definitions_name_only_what_exists() {
    let (TestLevel { definitions, .. }, assets) = kit();
    for (_, path) in definitions.asset_paths() {
        assets.font_bytes(&path).unwrap();
    }
    for kind in definitions.enemies.values() {
        let model = assets.model(&kind.model).unwrap();
        assert!(kind.attacks.iter().flat_map(|attack| &attack.clip).all(|clip| model.clip_named(clip).is_some()));
        assert!(kind.drops.iter().all(|name| definitions.pickups.contains_key(name)));
        assert_near(model.bounds.unwrap().max.y, kind.height, kind.height * 0.2);
    }
    for items in definitions.pickups.values().map(|pickup| &pickup.gives).chain([&definitions.player.loadout]) {
        assert!(items.weapons.iter().all(|name| definitions.weapons.contains_key(name)));
        assert!(items.ammunition.keys().all(|name| definitions.ammunition.contains_key(name)));
    }
}

#[test]
fn each_enemy_is_a_threat_that_leaves_time_to_react_and_can_be_beaten() {
    for (kind, quickest_death) in [("trooper", 12.0), ("stalker", 10.0), ("drone", 15.0), ("warden", 6.0)] {
        let (mut test, assets) = kit();
        let enemy = test.enemy(kind, vec3(32.0, 0.0, 20.0));
        let mut idle = test.play_with(&assets);
        let mut fighting = idle.clone();
        let first_hit = idle.until(still(), 6.0, |game| game.health() < 100.0).unwrap();
        let death = first_hit + idle.until(still(), 60.0, |game| game.health() == 0.0).unwrap();
        fighting.state.set_invulnerable(true);
        let lasted = duel(&mut fighting, enemy, 30);

        assert!(first_hit > 0.9 && death > quickest_death, "{kind}: {first_hit} {death}");
        assert!(lasted.is_some_and(|seconds| (seconds > 8.0) == (kind == "warden")), "{kind}: {lasted:?}");
    }
}

#[test]
fn the_buildings_can_be_walked() {
    let (mut test, assets) = kit();
    let mut place = |name: &str, position: Vec3| test.prop(&format!("assets/props/{name}.3ds"), position);
    place("doorway", vec3(10.0, 0.0, 10.0));
    place("floor", vec3(10.0, 0.0, 8.0));
    place("gateway", vec3(10.0, 0.0, 30.0));
    place("bridge", vec3(10.0, 0.0, 50.0));
    for (name, z) in [("stairs", 10.0), ("ramp", 20.0)] {
        place(name, vec3(30.0, 0.0, z));
    }
    place("floor", vec3(34.0, 3.0, 10.0));
    let world = test.play_with(&assets).world;
    let ramp = world.raycast(vec3(31.6, 9.0, 20.0), Vec3::NEG_Y, 9.0).map_or(0.0, |hit| 9.0 - hit.distance);
    let walks = [
        (vec3(10.0, 0.0, 14.0), vec3(10.0, 0.2, 7.0)),
        (vec3(10.0, 0.0, 36.0), vec3(10.0, 0.0, 24.0)),
        (vec3(3.0, 0.0, 50.0), vec3(17.0, 0.0, 50.0)),
        (vec3(26.0, 0.0, 10.0), vec3(34.0, 3.2, 10.0)),
        (vec3(26.0, 0.0, 20.0), vec3(31.6, ramp, 20.0)),
    ];
    for (from, to) in walks {
        assert!(can_walk(&world, from, to) && can_walk(&world, to, from), "{from} {to}");
    }
}

#[test]
fn the_tower_is_climbed_by_its_ladder() {
    let (mut test, assets) = kit();
    let tower = test.prop("assets/props/tower.3ds", vec3(32.0, 0.0, 34.0));
    test.object(tower).rotation.y = 180.0;
    test.add("Ladder", vec3(32.0, 0.0, 36.1), vec3(1.0, 6.2, 0.2));
    let mut game = test.play_with(&assets);
    let on_deck =
        game.until(forward(), 5.0, |game| game.player().on_ground && game.feet().y > 6.0 && game.feet().z < 34.5);
    assert!(on_deck.is_some(), "{:?}", game.player());
}

#[test]
#[ignore = "needs the corpus"]
fn every_character_of_the_corpus_makes_a_working_enemy() {
    let corpus = ridgeline_test_support::corpus();
    let assets = Assets::new(Arc::new(FolderSource::new(&corpus)), ImportTable::new());
    let mut paths = Vec::new();
    let mut folders: Vec<String> = ["md2", "mdl-quake", "mdl-goldsrc"].map(String::from).into();
    while let Some(folder) = folders.pop() {
        for entry in assets.source().list(&folder) {
            let path = AssetPath::join(&folder, &entry.name);
            match path.extension().as_str() {
                _ if entry.is_folder => folders.push(path.to_string()),
                "md2" | "mdl" => paths.push(path),
                _ => {}
            }
        }
    }
    let models = paths.into_iter().filter_map(|path| Some((assets.model(&path).ok()?, path)));
    let mut tried = 0;
    for (model, path) in models {
        let mut test = TestLevel::new();
        test.definitions.weapons.get_mut("gun").unwrap().ammunition = None;
        test.definitions.enemies.insert("new".into(), EnemyConfig::for_model(path.clone(), &model));
        let enemy = test.enemy("new", vec3(32.0, 0.0, 28.0));
        let mut game = test.play_with(&assets);
        let hurts = game.until(still(), 20.0, |game| game.health() < 100.0);
        let dies = duel(&mut game, enemy, 20);
        assert!(hurts.is_some() && dies.is_some(), "{path}: {hurts:?} {dies:?}");
        tried += 1;
    }
    assert!(tried >= 4);
}
