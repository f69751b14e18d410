//! Starts, exits, where things stand, and the assets that they name.

use glam::{Vec3, vec3};
use ridgeline_formats::project::{
    definitions::{Attack, Locomotion},
    object::{Billboard, Object, ObjectKind, Patrol, Prop},
    story::{Action, Target, TriggerEvent},
};

use super::harness::{Harness, START};
use crate::{
    checks::Check,
    fixture::{CRATE, crate_at},
};

#[test]
fn a_level_needs_one_start() {
    let mut harness = Harness::new();
    harness.block(vec3(30.0, 0.0, 30.0), vec3(34.0, 3.0, 34.0));
    harness.edit(|edit| edit.set_object(START, None));
    assert!(harness.assert_finds(Check::NoStart, "no player start").is_error());
    harness.assert_fixes(Check::NoStart, "", "Add a start");
    harness.add(Object::new(ObjectKind::Start, vec3(5.0, 0.0, 5.0)));
    harness.assert_fixes(Check::ExtraStart, "is not used", "Delete it");
}

#[test]
fn a_level_needs_an_exit_or_a_trigger_that_finishes_it() {
    let mut harness = Harness::new();
    let exit = harness.exit;
    harness.edit(|edit| edit.set_object(exit, None));
    let ending = harness.trigger(TriggerEvent::Timer(60.0), [Action::Win]);
    harness.assert_clean();
    harness.edit(|edit| edit.set_trigger(ending, None));
    harness.assert_fixes(Check::NoExit, "no exit", "Add an exit");
}

#[test]
fn a_start_or_an_enemy_inside_a_solid_is_moved_clear() {
    let mut harness = Harness::new();
    let guard = harness.enemy("guard", Patrol::Stand, vec3(20.0, 0.0, 20.0));
    harness.block(vec3(20.3, 0.0, 18.0), vec3(22.0, 3.0, 22.0));
    harness.assert_clean();
    let block = harness.block(vec3(58.0, 0.0, 58.0), vec3(62.0, 3.0, 62.0));
    assert_eq!(harness.assert_finds(Check::InsideSolid, "Start #1 is inside crate").items, [START, block]);
    harness.assert_fixes(Check::InsideSolid, "Start", "Move it clear");
    harness.change(guard, |guard| guard.position.x = 21.0);
    harness.assert_fixes(Check::InsideSolid, "Guard", "Move it clear");
    assert!(harness.object(guard).position.y < 0.1, "it steps aside, and doesn't climb on top");
}

#[test]
fn what_loses_its_support_floats_and_a_pile_drops_together() {
    let mut harness = Harness::new();
    let [base, middle, top] = [0.0, 2.0, 4.0].map(|height| harness.add(crate_at(vec3(20.0, height, 20.0))));
    harness.assert_clean();
    harness.edit(|edit| edit.set_object(base, None));
    assert_eq!(harness.problems().len(), 1);
    assert_eq!(harness.assert_finds(Check::Floating, "2.0 m above").items, [middle]);
    harness.assert_fixes(Check::Floating, "", "Drop it to the surface");
    assert!((harness.object(top).position.y - 2.0).abs() < 0.01);

    harness.add(crate_at(vec3(40.0, 5.0, 20.0)));
    harness.assert_fixes(Check::Floating, "", "Pin it in place");
    harness.pickup("coin", vec3(10.0, 1.0, 10.0));
    harness.assert_clean();
    harness.enemy("guard", Patrol::Stand, vec3(10.0, 6.0, 30.0));
    harness.assert_fixes(Check::Floating, "6.0 m above the floor", "Drop it to the surface");
}

#[test]
fn a_lamp_on_a_wall_and_a_flyer_do_not_float() {
    let mut harness = Harness::new();
    harness.block(vec3(20.0, 0.0, 20.0), vec3(21.0, 6.0, 26.0));
    harness.block(vec3(21.05, 4.0, 22.0), vec3(21.5, 4.4, 22.4));
    harness.fixture.define(|definitions| definitions.enemies.get_mut("giant").unwrap().locomotion = Locomotion::Fly);
    harness.enemy("giant", Patrol::Stand, vec3(10.0, 8.0, 10.0));
    harness.assert_clean();
}

#[test]
fn raising_the_ground_buries_what_is_fixed() {
    let mut harness = Harness::new();
    harness.add(Object { fixed: true, ..crate_at(vec3(16.0, 0.0, 16.0)) });
    harness.sculpt(|place| (1.5 - place.distance([16.0, 16.0].into()) * 0.1).max(0.0));
    harness.assert_clean();
    harness.sculpt(|place| (5.0 - place.distance([16.0, 16.0].into()) * 0.4).max(0.0));
    harness.assert_fixes(Check::Buried, "under the ground", "Raise it to the ground");
    harness.enemy("guard", Patrol::Stand, vec3(12.0, 0.0, 12.0));
    harness.assert_fixes(Check::Buried, "Guard", "Raise it to the ground");
}

#[test]
fn a_pickup_in_a_solid_and_an_enemy_off_the_map_are_found() {
    let mut harness = Harness::new();
    harness.block(vec3(20.0, 0.0, 20.0), vec3(23.0, 1.0, 23.0));
    harness.pickup("coin", vec3(21.5, 0.0, 21.5));
    harness.assert_fixes(Check::Buried, "inside crate", "Put it on top");
    harness.enemy("guard", Patrol::Stand, vec3(-9.0, 0.0, 20.0));
    harness.assert_fixes(Check::OffTheMap, "Guard", "Move it onto the map");
}

#[test]
fn a_missing_asset_is_one_problem_however_many_use_it() {
    let mut harness = Harness::new();
    let tree = ObjectKind::Billboard(Billboard { texture: "assets/tree.png".into(), ..Billboard::default() });
    let trees = [5.0, 9.0].map(|x| harness.add(Object::new(tree.clone(), vec3(x, 0.0, 5.0))));
    assert_eq!(harness.assert_finds(Check::MissingAsset, "assets/tree.png").items, trees);
    harness.assert_fixes(Check::MissingAsset, "", "Delete the 2 objects");

    let part = Prop { model: CRATE.into(), part: Some("lid".into()), ..Prop::default() };
    harness.add(Object::new(ObjectKind::Prop(part), Vec3::X * 5.0));
    harness.assert_fixes(Check::MissingAsset, "no part named \"lid\"", "Delete the object");
}

#[test]
fn importing_a_missing_model_ends_its_error_and_shows_its_missing_texture() {
    let mut harness = Harness::new();
    let sign = Prop { model: "assets/sign.obj".into(), ..Prop::default() };
    harness.add(Object::new(ObjectKind::Prop(sign), Vec3::X * 5.0));
    harness.assert_finds(Check::MissingAsset, "assets/sign.obj");
    let model = "mtllib sign.mtl\nusemtl face\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    let files = [("assets/sign.obj", model), ("assets/sign.mtl", "newmtl face\nmap_Kd face.png\n")];
    harness.edit(|edit| edit.add_files(files.map(|(path, text)| (path.into(), text.into())).into()));
    assert!(!harness.assert_finds(Check::MissingTexture, "face.png").is_error());
    assert_eq!(harness.problems().len(), 1);
}

#[test]
fn missing_clips_and_undefined_kinds_are_found() {
    let mut harness = Harness::new();
    let prop = Prop { model: CRATE.into(), clip: Some("spin".into()), ..Prop::default() };
    harness.add(Object::new(ObjectKind::Prop(prop), vec3(5.0, 0.0, 5.0)));
    harness.assert_fixes(Check::MissingClip, "\"spin\"", "Play no clip");

    let bite = Attack { clip: Some("bite".into()), ..Attack::default() };
    harness.fixture.define(|definitions| definitions.enemies.get_mut("guard").unwrap().attacks = vec![bite]);
    harness.assert_fixes(Check::MissingClip, "\"bite\"", "Use its usual attack clip");

    harness.enemy("dragon", Patrol::Stand, vec3(9.0, 0.0, 9.0));
    harness.assert_fixes(Check::Undefined, "Dragon", "Delete it");
}

#[test]
fn a_fix_that_deletes_an_object_takes_it_out_of_its_triggers() {
    let mut harness = Harness::new();
    let dragon = harness.enemy("dragon", Patrol::Stand, vec3(9.0, 0.0, 9.0));
    harness.change(dragon, |dragon| dragon.group = "dragons".into());
    let [one, all] = [Target::Object(dragon), Target::Group("dragons".into())].map(Action::Alert);
    let trigger = harness.trigger(TriggerEvent::Timer(60.0), [one, all, Action::Win]);
    harness.assert_fixes(Check::Undefined, "Dragon", "Delete it");
    assert_eq!(*harness.fixture.level().triggers[&trigger].actions, [Action::Win]);
}

#[test]
fn a_long_row_of_props_in_the_air_floats_and_a_longer_one_is_not_checked() {
    let mut harness = Harness::new();
    let mut lay = |places: std::ops::Range<u16>| {
        let plank =
            |index| Object { scale: Vec3::splat(0.09), ..crate_at(vec3(1.0 + f32::from(index) * 0.2, 9.0, 9.0)) };
        harness.edit(|edit| places.for_each(|index| _ = edit.add_object(plank(index))));
        harness.problems().iter().map(|problem| problem.check).collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(lay(0..40), [Check::Floating].into());
    assert_eq!(lay(40..270), [Check::NotChecked].into());
}
