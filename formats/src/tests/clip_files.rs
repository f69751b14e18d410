//! Clips that come from other files, their names, and the choice among many.

use std::{f32::consts::FRAC_PI_2, sync::Arc};

use glam::{Quat, Vec3};
use ridgeline_test_support::{corpus, figures::Figure};

use super::fixtures::*;
use crate::{
    assets::{AssetKind, Assets},
    export::cook::Cooker,
    import_settings::{ClipSettings, ImportSettings, ImportTable, Origin},
    io::source::{Files, FolderSource},
    model::{ClipRole, Model, Pose},
};

fn taking(files: &[&str]) -> ImportSettings {
    ImportSettings { clip_files: files.iter().map(|&file| file.into()).collect(), ..unscaled() }
}

fn joined(character: &Figure, library: &Figure) -> Model {
    let source = files([("man.glb", character.glb()), ("moves.glb", library.glb())]);
    load_with(&source, "man.glb", &taking(&["moves.glb"]))
}

fn moves() -> Figure {
    Figure::person().walking("Walk", 1.5).reaching(&["Punch"]).without_parts()
}

/// In the file's space.
fn joint_at(model: &Model, joint: &str, clip: &str, seconds: f32) -> Vec3 {
    let bone = model.bones.iter().position(|bone| bone.name == joint).unwrap();
    model.bone_transforms(&Pose::at(model.clip_named(clip).unwrap(), seconds))[bone].translation.into()
}

fn names_for(model: &Model, role: ClipRole) -> Vec<&str> {
    model.clips_for(role).map(|clip| model.clips[clip].name.as_str()).collect()
}

#[track_caller]
fn assert_moves_rightly(model: &Model) {
    assert_eq!(model.warnings, [""; 0]);
    assert_near(joint_at(model, "RightHand", "Punch", 0.0), [-0.75, 1.4, 0.0]);
    assert_near(joint_at(model, "RightHand", "Punch", 0.5), [-0.2, 1.4, 0.55]);
    assert_near(joint_at(model, "Hips", "Walk", 0.7), [0.0, 0.95, 0.0]);
    assert_near(joint_at(model, "LeftFoot", "Walk", 0.25), [0.1, 0.125, -0.325]);
    let walk = &model.clips[model.clips_for(ClipRole::Walk).next().unwrap()];
    assert!((walk.ground_speed.unwrap() - 1.5).abs() < 0.01 && walk.looping, "{walk:?}");
}

#[test]
fn bones_are_matched_however_a_tool_spells_them() {
    let blender = |name: &str, _: usize| {
        let name = name.replace("ForeArm", "lower_arm").replace("UpLeg", "thigh").replace("Leg", "shin");
        let sided = |word, end| name.strip_prefix(word).map(|rest| format!("DEF-{rest}.{end}"));
        sided("Left", "L").or(sided("Right", "R")).unwrap_or(name)
    };
    let spellings: [fn(&str, usize) -> String; 6] = [
        |name, _| name.to_lowercase(),
        |name, _| format!("mixamorig:{name}"),
        |name, _| format!("mixamorig9{name}"),
        |name, number| format!("mixamorig:{name}_0{number}"),
        |name, _| format!("Bip01 {}", name.replace("Left", "L ").replace("Right", "R ").replace("Hips", "Pelvis")),
        blender,
    ];
    for spell in spellings {
        let mut library = moves();
        library.joints.iter_mut().enumerate().for_each(|(number, joint)| joint.name = spell(&joint.name, number));
        let model = joined(&Figure::person(), &library);
        assert_moves_rightly(&model);
        assert_eq!(model.skeleton_agreement(&load_alone("a.glb", library.glb())), Some(1.0));
    }
}

#[test]
fn a_library_may_have_other_units_axes_and_bone_axes() {
    for (turn, scale) in [(Quat::from_rotation_x(FRAC_PI_2), 100.0), (Quat::from_rotation_y(FRAC_PI_2 * 2.0), 0.5)] {
        let mut library = moves().transformed(turn, scale);
        for (number, joint) in library.joints.iter_mut().enumerate() {
            joint.axes = Quat::from_scaled_axis(Vec3::new(number as f32, 1.0, 0.3));
        }
        assert_moves_rightly(&joined(&Figure::person(), &library));
    }
}

#[test]
fn a_character_that_rests_with_its_arms_down_still_reaches_straight_ahead() {
    for turns_axes in [false, true] {
        let (mut character, lowered) = (Figure::person(), Quat::from_rotation_z(0.8));
        let arm = character.joint("RightArm");
        let shoulder = character.joints[arm].position;
        for joint in &mut character.joints[arm..arm + 3] {
            joint.position = shoulder + lowered * (joint.position - shoulder);
            joint.axes = if turns_axes { lowered } else { Quat::IDENTITY };
        }
        assert_moves_rightly(&joined(&character, &moves()));
    }
}

#[test]
fn a_character_with_short_legs_keeps_its_build_and_takes_short_steps() {
    let mut dwarf = Figure::person().without_parts().with("Body", "Spine", [-0.2, 0.0, -0.1], [0.2, 1.0, 0.1]);
    dwarf.joints.iter_mut().for_each(|joint| joint.position.y *= 0.5);
    let mut library = moves().reaching(&["Death"]);
    library.motions[2].travel = Vec3::NEG_Y * 0.8;
    let model = joined(&dwarf, &library);
    assert_near(joint_at(&model, "RightHand", "Punch", 0.5), [-0.2, 0.7, 0.55]);
    assert_near(joint_at(&model, "Hips", "Death", 1.0), [0.0, 0.075, 0.0]);
    assert!((model.clips[0].ground_speed.unwrap() - 0.75).abs() < 0.01);
}

#[test]
fn a_file_that_gives_no_clips_gives_a_warning_with_its_name() {
    let mut door = moves();
    door.joints.iter_mut().for_each(|joint| joint.name.insert_str(0, "Hinge"));
    let person = Figure::person().glb();
    let source = files([("man.glb", person), ("door.glb", door.glb()), ("cut.glb", moves().glb()[..99].into())]);
    let listed = ["door.glb", "cut.glb", "gone.glb", "man.glb"];
    let model = load_with(&source, "man.glb", &taking(&listed));
    assert!(model.clips.is_empty() && model.warnings.len() == 4);
    assert!(model.warnings.iter().zip(listed).all(|(warning, file)| warning.contains(file)), "{:?}", model.warnings);
    assert_eq!(model.skeleton_agreement(&load(&source, "door.glb")), None);
}

#[test]
fn a_clip_that_a_tool_named_takes_the_name_of_its_file() {
    for name in ["mixamo.com", "Armature|mixamo.com|Layer0", "Take 001", "ArmatureAction", "Unreal Take"] {
        let clips = Figure::person().walking(name, 1.5).without_parts().glb();
        for path in ["Walk.glb", "Hero@Walk.glb", "Walk/scene.glb"] {
            let source = files([("man.glb", Figure::person().glb()), (path, clips.clone())]);
            let alone = load(&source, path);
            assert!(alone.has_only_clips() && alone.warnings.is_empty());
            for model in [alone, load_with(&source, "man.glb", &taking(&[path]))] {
                assert_eq!(names_for(&model, ClipRole::Walk), ["Walk"], "{name} in {path}");
            }
        }
    }
}

#[test]
fn a_model_that_can_be_seen_keeps_its_names_and_roles_until_its_settings_change_them() {
    let source = files([("Walk.glb", Figure::person().walking("Layer0", 1.5).glb())]);
    let before = load(&source, "Walk.glb");
    assert_eq!((before.clips[0].name.as_str(), before.clips[0].role), ("Layer0", None));
    let renamed = ImportSettings { clip_names: before.choices.clip_names, ..unscaled() };
    assert_near(joint_at(&load_with(&source, "Walk.glb", &renamed), "Hips", "Walk", 0.7), [0.0, 0.95, 0.0]);
}

#[test]
fn the_plainest_clips_get_the_roles_unless_the_designer_chooses() {
    let names = "2H_Melee_Idle Block_Hit Death_A Death_A_Pose Death_Back Hit_A Hit_B Lie_Idle Standing Unarmed_Idle Idle \
                 Running_Strafe_Left Sprint_Loop Running_A Walking_Backwards Walk_Formal Walking_A Walking_B Chop";
    let source = files([("a.glb", Figure::person().reaching(&Vec::from_iter(names.split(' '))).glb())]);
    assert_eq!(names_for(&load(&source, "a.glb"), ClipRole::Pain), ["Block_Hit", "Hit_A", "Hit_B"]);

    let mut settings = ImportSettings { best_clips: true, ..unscaled() };
    let model = load_with(&source, "a.glb", &settings);
    let roles = [ClipRole::Idle, ClipRole::Walk, ClipRole::Run, ClipRole::Pain, ClipRole::Death];
    let found = roles.map(|role| names_for(&model, role).join(" "));
    assert_eq!(found, ["Idle", "Walking_A", "Running_A", "Hit_A Hit_B", "Death_A Death_Back"]);
    assert!(names_for(&model, ClipRole::Attack).contains(&"Chop"));

    settings.clips = vec![ClipSettings { name: "Lie_Idle".into(), role: Some(ClipRole::Idle), ..Default::default() }];
    assert_eq!(names_for(&load_with(&source, "a.glb", &settings), ClipRole::Idle), ["Lie_Idle"]);
}

#[test]
fn a_change_to_a_library_reaches_every_character_that_shares_it() {
    let person = Figure::person().glb();
    let source = files([("a.glb", person.clone()), ("b.glb", person), ("moves.glb", moves().glb())]);
    let characters = ["a.glb", "b.glb"];
    let assets = Assets::new(Arc::new(source), characters.map(|path| (path.into(), taking(&["moves.glb"]))).into());
    let seconds = || characters.map(|path| assets.model(&path.into()).unwrap().clips[1].duration());
    assert_eq!(seconds(), [1.0; 2]);
    let faster = ClipSettings { name: "Punch".into(), speed: Some(2.0), ..Default::default() };
    assets.set_settings(&"moves.glb".into(), ImportSettings { clips: vec![faster], ..Default::default() });
    assert_eq!(seconds(), [0.5; 2]);
}

#[test]
fn an_export_carries_only_the_clips_that_the_game_can_play_and_credits_their_author() {
    let cook = |library: &Figure| {
        let source: Files = files([("man.glb", Figure::person().glb()), ("moves.glb", library.glb())]);
        let credit = ImportSettings { author: "Ann".into(), ..Default::default() };
        let imports = ImportTable::from([("man.glb".into(), taking(&["moves.glb"])), ("moves.glb".into(), credit)]);
        let mut cooker = Cooker::new(Arc::new(source), &imports, vec![br#"clip: "Wave""#]);
        cooker.add(AssetKind::Model, &"man.glb".into()).unwrap();
        let (pack, shipped) = cooker.finish();
        assert_eq!(
            (Vec::from_iter(pack.keys().cloned()), &*shipped[&"moves.glb".into()].author),
            (vec!["man.glb".to_owned()], "Ann")
        );
        pack
    };
    let used = moves().reaching(&["Idle", "Hit_A", "Hit_B", "Death_A", "Death_B", "Cheer", "Wave"]);
    let spare: Vec<String> = (0..200).map(|number| format!("Dance{number}")).collect();
    let all = used.clone().reaching(&Vec::from_iter(spare.iter().map(String::as_str)));
    let (small, large) = (cook(&used), cook(&all));
    assert!(large["man.glb"].len() < small["man.glb"].len() + 200 * 40);

    let (editor, game) =
        (joined(&Figure::person(), &all), Model::load(&large, &"man.glb".into(), &unscaled()).unwrap());
    assert_eq!(game.clips.len(), editor.clips.len());
    for pose in (0..used.motions.len()).map(|clip| Pose::at(clip, 0.3)) {
        assert_eq!(game.bone_transforms(&pose), editor.bone_transforms(&pose));
    }
}

#[test]
fn feet_stand_on_the_ground_however_low_a_weapon_hangs() {
    let armed = Figure::person().with("Spear", "RightHand", [-0.8, -0.4, 0.0], [-0.7, 2.0, 0.1]);
    let settings = ImportSettings { origin: Origin::Feet, ..unscaled() };
    let model = load_with(&files([("a.glb", armed.glb())]), "a.glb", &settings);
    assert_near(model.placement.translation.into(), [0.0; 3]);
}

#[test]
#[ignore = "needs the corpus"]
fn a_mixamo_walk_in_a_file_of_its_own_plays_on_the_spot() {
    let source = FolderSource::new(corpus().join("reported/animation-only-file"));
    let model = Model::load(&source, &"guard.glb".into(), &taking(&["Walking.glb"])).unwrap();
    assert_eq!((names_for(&model, ClipRole::Walk), model.warnings.len()), (vec!["Walking"], 0));
    for seconds in [0.0, 0.4, 0.9] {
        assert_near(joint_at(&model, "mixamorig:Spine", "Walking", seconds), [0.0, 1.1, 0.0]);
    }
    let (speed, duration) = (model.clips[0].ground_speed.unwrap(), model.clips[0].duration());
    assert!((speed * duration - 1.5).abs() < 0.01, "{speed} m/s for {duration} s");
}

#[test]
#[ignore = "needs the corpus"]
fn a_kaykit_skeleton_moves_just_as_the_mannequin_of_its_libraries() {
    let source = FolderSource::new(corpus().join("packs/kaykit-skeletons"));
    let libraries = ["Rig_Medium_General.glb", "Rig_Medium_MovementBasic.glb"];
    let model = Model::load(&source, &"Skeleton_Warrior.glb".into(), &taking(&libraries)).unwrap();
    let roles = [ClipRole::Idle, ClipRole::Walk, ClipRole::Run, ClipRole::Attack, ClipRole::Death];
    let found = roles.map(|role| names_for(&model, role).join(" "));
    assert_eq!(found, ["Idle_A", "Walking_A", "Running_A", "Throw", "Death_A Death_B"]);
    for library in libraries.map(|path| Model::load(&source, &path.into(), &unscaled()).unwrap()) {
        for (clip, bone) in library.clips.iter().flat_map(|clip| library.bones.iter().map(move |bone| (clip, bone))) {
            let [ours, theirs] = [&model, &library].map(|it| joint_at(it, &bone.name, &clip.name, 0.3));
            assert!(ours.abs_diff_eq(theirs, 0.005), "{} in {}: {ours} {theirs}", bone.name, clip.name);
        }
    }
}
