//! Imported art as a working enemy or gun, with nothing set by hand.

use std::{collections::BTreeSet, f32::consts::FRAC_PI_2, sync::Arc};

use glam::{Quat, Vec3};
use ridgeline_formats::{
    AssetPath,
    assets::{Assets, import},
    bounds::Aabb,
    io::{
        source::{Files, FolderSource},
        store::RealDisk,
    },
    model::{ClipRole, MarkerKind, Model, Pose},
    project::{
        Project,
        definitions::{DefKind, Delivery, EnemyConfig, WeaponConfig},
        object::{Enemy, Object, ObjectKind, orientation},
    },
};
use ridgeline_import::OnChange;
use ridgeline_sim::{Command, State};
use ridgeline_test_support::{corpus, figures::Figure};

use super::{characters, definition_edits, model_fit};
use crate::{
    assets::importing,
    fixture::{Fixture, files_in},
};

impl Fixture {
    /// With the sounds of the kit's enemies and weapons.
    fn with_kit_definitions() -> Self {
        let (mut fixture, kit) = (Self::new(), Project::read(&ridgeline_assets::blank()).unwrap());
        fixture.define(|definitions| *definitions = kit.definitions);
        fixture
    }

    fn import_files(&mut self, files: Files) -> Vec<String> {
        let paths: Vec<AssetPath> = files.keys().map(|path| path.as_str().into()).collect();
        let messages = self.session.document.step("Import", |edit| {
            edit.add_files(files);
            edit.change_project(|source, project| characters::after_import(source, project, &paths))
        });
        self.refresh();
        messages
    }

    fn import_figure(&mut self, name: &str, figure: &Figure) -> Vec<String> {
        self.import_files([(format!("assets/{name}.glb"), figure.glb())].into())
    }

    fn import_from_corpus(&mut self, folder: &str) {
        let files = files_in(&FolderSource::new(corpus().join(folder)), "");
        self.import_files(files.into_iter().map(|(path, bytes)| (format!("assets/{path}"), bytes)).collect());
    }

    fn model(&self, name: &str) -> Arc<Model> {
        self.session.assets().model(&format!("assets/{name}.glb").into()).unwrap()
    }

    fn make_enemy(&mut self, name: &str) -> EnemyConfig {
        definition_edits::add(&mut self.session, DefKind::Enemy, Some(&format!("assets/{name}.glb").into())).unwrap();
        self.refresh();
        self.enemy(name)
    }

    fn enemy(&self, name: &str) -> EnemyConfig {
        self.session.document.project().definitions.enemies[name].clone()
    }

    /// Whether one that stands eight metres from the player, and looks at them, hurts them in ten seconds.
    fn hurts_the_player(&mut self, name: &str) -> bool {
        let enemy = ObjectKind::Enemy(Enemy { kind: name.into(), ..Enemy::default() });
        self.add(Object { rotation: Vec3::Y * 180.0, ..Object::new(enemy, Vec3::new(60.0, 0.0, 52.0)) });
        let world = self.session.world();
        let mut state = State::new(world, Default::default());
        let health = state.inventory().health;
        (0..600).for_each(|_| state.step(world, &Command::default(), &mut Vec::new()));
        state.inventory().health < health
    }
}

fn library() -> Figure {
    Figure::person().without_parts().walking("Walk", 0.0).reaching(&["Idle", "Death", "Shoot", "Spellcast", "Chop"])
}

fn shown_parts(model: &Model) -> Vec<&str> {
    let names = model.meshes.iter().map(|mesh| mesh.name.as_str()).filter(|name| !name.ends_with("Box"));
    BTreeSet::from_iter(names).into_iter().collect()
}

#[test]
fn a_character_and_its_clips_are_joined_whichever_is_imported_first() {
    let mut door = library();
    door.joints.iter_mut().for_each(|joint| joint.name.insert_str(0, "Hinge"));
    let files = [("man", Figure::person()), ("door", door), ("moves", library())];
    for order in [[0, 1, 2], [2, 1, 0]] {
        let mut fixture = Fixture::new();
        let messages = order.map(|at| fixture.import_figure(files[at].0, &files[at].1)).concat();
        assert_eq!(messages, ["man now plays the clips of moves"]);
        assert_eq!(fixture.model("man").clips.len(), 6);
        assert!(definition_edits::add(&mut fixture.session, DefKind::Enemy, Some(&"assets/moves.glb".into())).is_err());
    }
}

#[test]
fn files_that_each_hold_the_character_and_one_clip_are_joined_when_one_becomes_an_enemy() {
    let mut fixture = Fixture::new();
    fixture.import_figure("Walking", &Figure::person().walking("mixamo.com", 1.5));
    fixture.import_figure("Punching", &Figure::person().reaching(&["mixamo.com"]));
    assert_eq!(fixture.model("Walking").clips.len(), 1);
    let kind = fixture.make_enemy("Walking");
    assert_eq!((kind.attacks[0].clip.as_deref(), kind.walk_speed), (Some("Punching"), 1.5));
    fixture.session.document.undo();
    fixture.refresh();
    assert_eq!(fixture.model("Walking").clips.len(), 1);
}

#[test]
fn an_enemy_is_fitted_to_clips_that_come_later_unless_the_designer_changed_it() {
    for is_changed in [false, true] {
        let mut fixture = Fixture::new();
        fixture.import_figure("man", &Figure::person());
        fixture.make_enemy("man");
        fixture.define(|all| all.enemies.get_mut("man").unwrap().attacks[0].burst += u32::from(is_changed));
        fixture.import_figure("moves", &library());
        let expected = if is_changed { Delivery::Hitscan } else { Delivery::Melee };
        assert_eq!(fixture.enemy("man").attacks[0].shot.delivery, expected);
    }
}

#[test]
fn an_attack_suits_what_is_held_has_sounds_and_hurts() {
    for (item, clip) in [("Sword", "Chop"), ("Crossbow", "Shoot"), ("Wand", "Spellcast")] {
        let mut fixture = Fixture::with_kit_definitions();
        fixture.import_figure("moves", &library());
        fixture
            .import_figure("man", &Figure::person().with(item, "RightHand", [-1.2, 1.38, -0.02], [-0.7, 1.42, 0.02]));
        let kind = fixture.make_enemy("man");
        let (attack, sounds) = (&kind.attacks[0], &kind.sounds);
        assert_eq!(attack.clip.as_deref(), Some(clip));
        let delivery = (clip, &attack.shot.delivery);
        use Delivery::*;
        assert!(matches!(delivery, ("Chop", Melee) | ("Shoot", Hitscan) | ("Spellcast", Projectile(_))));
        assert!((0.35..=0.5).contains(&attack.wind_up) && kind.muzzle.z < -0.9, "{kind:?}");
        assert!(
            [&attack.sound, &sounds.alert, &sounds.pain, &sounds.death, &sounds.footstep].iter().all(|it| it.is_some())
        );
        assert!(fixture.hurts_the_player("man"), "{item}");
    }
}

#[test]
fn a_walk_on_the_spot_gets_its_footsteps_and_speed_from_its_feet() {
    let mut fixture = Fixture::new();
    fixture.import_figure("man", &Figure::person().walking("Walk", 0.0));
    fixture.make_enemy("man");
    let walk = &fixture.model("man").clips[0];
    assert!(walk.markers.len() == 2 && walk.markers.iter().all(|marker| marker.kind == MarkerKind::Footstep));
    assert!((walk.ground_speed.unwrap() - 0.85 * 1.6).abs() < 0.05, "{walk:?}");
}

#[test]
fn a_character_stands_on_its_feet_faces_ahead_holds_one_weapon_and_looks_out_of_its_head() {
    let mut figure = Figure::person().with("Wizard_Hat", "Head", [-0.5, 1.8, -0.5], [0.5, 2.6, 0.5]);
    for (item, hand) in [("Sword", "Right"), ("2H_Axe", "Right"), ("Knife", "Left"), ("Shield", "Left")] {
        let x = if hand == "Left" { 0.75 } else { -0.75 };
        figure = figure.with(item, &format!("{hand}Hand"), [x - 0.02, -0.4, -0.02], [x + 0.02, 1.5, 0.02]);
    }
    for quarters in 0..4 {
        let mut fixture = Fixture::new();
        fixture
            .import_figure("man", &figure.clone().transformed(Quat::from_rotation_y(quarters as f32 * FRAC_PI_2), 1.0));
        let (kind, model) = (fixture.make_enemy("man"), fixture.model("man"));
        assert_eq!(shown_parts(&model), ["Body", "Shield", "Skull", "Sword", "Wizard_Hat"]);
        let foot = model.meshes.iter().find(|mesh| mesh.name == "RightFootBox").unwrap();
        let foot = Aabb::from_points(model.positions(foot, &Pose::default())).unwrap();
        assert!(foot.min.abs_diff_eq(Vec3::new(0.05, 0.0, -0.05), 0.01), "{foot:?}");
        assert!(kind.height == 1.8 && (1.55..1.75).contains(&kind.eye_height), "{kind:?}");
        assert!((0.15..0.22).contains(&kind.head_share), "{kind:?}");
    }
}

#[test]
fn a_figure_that_was_modelled_to_no_scale_becomes_an_enemy_of_a_persons_height() {
    for (scale, heights) in [(2.5, 1.85..1.95), (1.5, 2.65..2.75)] {
        let mut fixture = Fixture::new();
        fixture.import_figure("man", &Figure::person().transformed(Quat::IDENTITY, scale));
        assert!(heights.contains(&fixture.make_enemy("man").height));
    }
}

/// Where the hand puts a point of the model.
fn held(kind: &WeaponConfig, point: Vec3) -> Vec3 {
    kind.offset + orientation(kind.rotation) * point * kind.scale
}

/// `muzzle` and `up` are in the file's space.
#[track_caller]
fn assert_aims_ahead(model: &Model, muzzle: Vec3, up: Vec3) {
    let mut kind = WeaponConfig::default();
    model_fit::weapon(&mut kind, model);
    let bounds = Aabb::from_points(model.bounds.unwrap().corners().map(|corner| held(&kind, corner))).unwrap();
    let [found, muzzle] = [kind.muzzle.unwrap(), model.placement.transform_point3(muzzle)].map(|it| held(&kind, it));
    assert!(found.abs_diff_eq(muzzle, 0.02) && muzzle.z < bounds.min.z + 0.01, "{found} {muzzle} {kind:?}");
    assert!((orientation(kind.rotation) * model.placement.transform_vector3(up).normalize()).y > 0.99, "{kind:?}");
    assert!(bounds.max.y < 0.0 && bounds.min.x > 0.0 && (0.25..0.61).contains(&bounds.size().z), "{bounds:?}");
}

#[test]
fn a_gun_points_away_from_the_player_however_it_lies_in_its_file() {
    type Boxes = &'static [[[f32; 3]; 2]];
    let pistol: Boxes = &[[[-0.1, 0.7, 0.0], [0.1, 0.9, 1.5]], [[-0.1, 0.0, 0.0], [0.1, 0.7, 0.35]]];
    let heavy_in_front: Boxes = &[
        [[-0.1, 0.7, 1.3], [0.1, 0.9, 1.5]],
        [[-0.3, 0.5, 0.7], [0.3, 1.1, 1.3]],
        [[-0.05, 0.7, 0.2], [0.05, 0.9, 0.7]],
        [[-0.05, 0.1, 0.0], [0.05, 0.9, 0.2]],
    ];
    let about = |axis: Vec3, quarters: f32| Quat::from_axis_angle(axis, quarters * FRAC_PI_2);
    let turns = [0.0, 1.0, 2.0, 3.0].map(|quarters| about(Vec3::Y, quarters));
    for turn in turns.into_iter().chain([about(Vec3::Z, 1.0), about(Vec3::Z, -1.0)]) {
        for boxes in [pistol, heavy_in_front] {
            let gun = boxes.iter().fold(Figure::person().without_parts(), |it, [a, b]| it.with("Gun", "Hips", *a, *b));
            let source = Files::from([("gun.glb".into(), gun.transformed(turn, 1.0).glb())]);
            let model = Model::load(&source, &"gun.glb".into(), &Default::default()).unwrap();
            assert_aims_ahead(&model, turn * Vec3::new(0.0, 0.8, 1.5), turn * Vec3::Y);
        }
    }
}

#[test]
fn the_kits_guns_point_ahead_though_their_stocks_are_thinner_than_their_barrels() {
    let kit = ridgeline_assets::blank();
    for name in ["rifle", "shotgun", "grenade_launcher", "rocket_launcher"] {
        let model = Model::load(&kit, &format!("assets/pickups/{name}.3ds").into(), &Default::default()).unwrap();
        let mut kind = WeaponConfig::default();
        model_fit::weapon(&mut kind, &model);
        let ahead = orientation(kind.rotation) * model.placement.transform_vector3(Vec3::NEG_X).normalize();
        assert!(ahead.z < -0.99 && kind.rotation.z == 0.0, "{name}: {kind:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn real_guns_point_away_from_the_player() {
    let load = |name: &str| {
        let (source, path) = import::source_around(&corpus().join(name)).unwrap();
        Model::load(&source, &path, &Default::default()).unwrap()
    };
    assert_aims_ahead(&load("packs/kenney-fps/blaster.glb"), Vec3::new(0.0, 0.45, 0.9), Vec3::Y);
    assert_aims_ahead(&load("packs/kenney-fps/blaster-repeater.glb"), Vec3::new(0.0, 0.45, 1.18), Vec3::Y);
    assert_aims_ahead(&load("3ds/telias/mar_rifle.3ds"), Vec3::new(0.0, -71.3, 0.3), Vec3::Z);
}

/// Imports each as the command line does, and loads the last.
fn imported_from_corpus(files: &[&str]) -> Arc<Model> {
    let fixture = Fixture::new();
    let root = fixture.session.document.root();
    let import = |file: &&str| {
        let incoming = ridgeline_import::read(&corpus().join(file), &|_| true).unwrap();
        importing::write(root, incoming, OnChange::KeepBoth, &RealDisk).unwrap().imported.path
    };
    let (paths, source): (Vec<_>, _) = (files.iter().map(import).collect(), FolderSource::new(root));
    let imports = Project::read(&source).unwrap().imports;
    Assets::new(Arc::new(source), imports).model(paths.last().unwrap()).unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn mixamos_walk_is_named_after_its_file_and_stays_on_the_spot() {
    let apart = ["reported/animation-only-file/Walking.glb", "reported/animation-only-file/guard.glb"];
    for files in [&apart[..], &["reported/animation-only-file"], &["reported/fbx-embedded/Walking.fbx"]] {
        let model = imported_from_corpus(files);
        let walk = model.clips_for(ClipRole::Walk).next().unwrap();
        assert_eq!(model.clips[walk].name, "Walking");
        for pose in [0.0, 0.25, 0.6, 0.9].map(|seconds| Pose::at(walk, seconds)) {
            let bounds = Aabb::from_points(model.meshes.iter().flat_map(|mesh| model.positions(mesh, &pose))).unwrap();
            assert!(bounds.centre().abs_diff_eq(Vec3::Y * 0.9, 0.02), "{files:?}: {bounds:?}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn kaykits_characters_fight_with_nothing_set_by_hand() {
    for (folder, name, clip, held) in [
        ("packs/kaykit-skeletons", "Skeleton_Warrior", "Throw", vec![]),
        ("levels/ember-crypt/assets/models/Mage", "Mage", "Spellcast_Shoot", vec!["1H_Wand", "Spellbook"]),
        ("levels/ember-crypt/assets/models/Rogue_Hooded", "Rogue_Hooded", "1H_Ranged_Shoot", vec!["1H_Crossbow"]),
    ] {
        let mut fixture = Fixture::with_kit_definitions();
        fixture.import_from_corpus(folder);
        let (kind, model) = (fixture.make_enemy(name), fixture.model(name));
        assert_eq!(kind.attacks[0].clip.as_deref(), Some(clip));
        assert_eq!(Vec::from_iter(shown_parts(&model).into_iter().filter(|it| !it.starts_with(&name[..4]))), held);
        assert!(model.clips[model.clips_for(ClipRole::Idle).next().unwrap()].name.starts_with("Idle"));
        for gait in model.clips_for(ClipRole::Walk).chain(model.clips_for(ClipRole::Run)) {
            assert_eq!(model.clips[gait].markers.len(), 2, "{name}: {:?}", model.clips[gait]);
        }
        let legs = model.meshes.iter().filter(|mesh| mesh.name.contains("Leg"));
        let legs = Aabb::from_points(legs.flat_map(|mesh| model.positions(mesh, &Pose::default()))).unwrap();
        assert!(legs.min.y.abs() < 0.01 && (1.45..1.8).contains(&kind.eye_height), "{legs:?} {kind:?}");
        assert!(fixture.hurts_the_player(name), "{name}");
    }
}
