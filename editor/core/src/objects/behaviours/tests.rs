use glam::{Vec3, vec3};
use ridgeline_formats::project::{
    Id, Visit,
    behaviours::{Behaviour, BehaviourKind},
    definitions::{EnemyConfig, VariableConfig},
    object::Object,
    story::{Action, Condition, Target, Trigger, TriggerEvent},
};
use ridgeline_sim::{Command, Setup, State};

use super::{BehaviourPreset, guides, handles};
use crate::{
    document::Gesture,
    fixture::{CRATE, Fixture, pointing_at},
    objects::{Place, Snap, copy_paste, groups},
    tools::{Phase, Pointer, Tool, picking::Ray},
};

/// As a designer does who looks along -Z. The fixture has none of the kit.
fn place(fixture: &mut Fixture, title: &str, x: f32, z: f32) -> Vec<Id> {
    let presets = BehaviourPreset::all(&fixture.session.document.project().definitions);
    let preset = presets.into_iter().find(|preset| preset.title == title).unwrap();
    let ray = Ray { origin: vec3(x, 10.0, z), direction: Vec3::NEG_Y };
    let mut place = Place::behaviour(preset, ridgeline_assets::blank);
    for phase in [Phase::Press, Phase::Release] {
        place.pointer(&mut fixture.session, phase, &Pointer { ray, ..pointing_at([x, z]) });
    }
    fixture.refresh();
    fixture.session.selection.iter().copied().collect()
}

fn named(fixture: &Fixture, name: &str) -> Id {
    *fixture.session.selection.iter().find(|id| fixture.level().objects[id].name == name).unwrap()
}

/// From the start at (60, 60), along -Z.
fn walk(fixture: &Fixture, ticks: u32) -> State {
    let world = fixture.session.world();
    let mut state = State::new(world, Setup::default());
    (0..ticks).for_each(|_| state.step(world, &Command::default().moving(1.0, 0.0), &mut Vec::new()));
    state
}

#[test]
fn every_preset_is_one_step_that_brings_its_files() {
    let mut fixture = Fixture::new();
    let guard = EnemyConfig { model: CRATE.into(), ..EnemyConfig::default() };
    fixture.define(|definitions| _ = definitions.enemies.insert("guard".into(), guard));
    let (level, project) = (fixture.level().clone(), fixture.session.document.project().clone());
    let mut kinds = Vec::new();
    for preset in BehaviourPreset::all(&project.definitions) {
        let ids = place(&mut fixture, preset.title, 30.0, 30.0);
        assert!(!ids.is_empty() && fixture.session.asset_problems().is_empty(), "{}", preset.title);
        assert!(fixture.level().objects.clamped() == fixture.level().objects, "{}", preset.title);
        kinds.extend(ids.iter().flat_map(|id| &fixture.level().objects[id].behaviours).map(Behaviour::kind));
        fixture.session.document.undo();
        assert!(*fixture.level() == level && *fixture.session.document.project() == project, "{}", preset.title);
    }
    assert!(BehaviourKind::ALL.iter().all(|kind| kinds.contains(kind)));
}

#[test]
fn lava_burns_and_a_teleporter_sends_the_player_short_of_a_wall() {
    let mut fixture = Fixture::new();
    place(&mut fixture, "Lava", 60.0, 55.0);
    assert!(walk(&fixture, 60).inventory().health < 100.0);
    fixture.session.document.undo();

    fixture.add_crate(60.0, 48.0);
    let [id] = place(&mut fixture, "Teleporter", 60.0, 57.0)[..] else { panic!() };
    let exit = handles::of(&fixture.session, &fixture.level().objects[&id])[0].position;
    assert!(exit.distance(vec3(60.0, 0.0, 50.5)) < 0.05, "{exit}");
    assert!(walk(&fixture, 40).player(fixture.session.world()).feet.z < 51.0);
}

#[test]
fn a_lock_as_it_is_placed_opens_for_its_levers_from_left_to_right() {
    let mut fixture = Fixture::new();
    place(&mut fixture, "Sequence lock", 60.0, 58.5);
    let (world, gate) = (fixture.session.world(), named(&fixture, "Gate"));
    let opens = |order: [f32; 3]| {
        let mut state = State::new(world, Setup::default());
        for x in order {
            for tick in 0..120 {
                let aside = (x - state.player(world).feet.x).clamp(-1.0, 1.0);
                let command = Command { interact: tick == 110, ..Command::default() };
                state.step(world, &command.moving(0.0, aside).looking(0.0, -25.0), &mut Vec::new());
            }
        }
        state.motion_of(gate).opening
    };
    assert!(opens([57.5, 60.0, 62.5]) && !opens([60.0, 57.5, 62.5]));
}

#[test]
fn lava_lies_along_a_slope() {
    let mut fixture = Fixture::new();
    let mut terrain = fixture.level().terrain.clone();
    for [x, z] in terrain.heights.region().points() {
        terrain.heights.set(x, z, terrain.sample(x as f32 * 0.1 + z as f32 * 0.05));
    }
    fixture.set_terrain(terrain.clone());
    let [id] = place(&mut fixture, "Lava", 30.0, 30.0)[..] else { panic!() };
    for corner in [vec3(3.0, 0.0, 3.0), vec3(-3.0, 0.0, 3.0)].map(|it| fixture.level().objects[&id].point(it)) {
        assert!((corner.y - terrain.height_at(corner.x, corner.z)).abs() < 0.05, "{corner}");
    }
}

#[test]
fn a_jump_pads_handles_move_its_landing_and_its_arc() {
    let mut fixture = Fixture::new();
    let [id] = place(&mut fixture, "Jump pad", 30.0, 30.0)[..] else { panic!() };
    let drag = |fixture: &mut Fixture, nth: usize, ray| {
        let handle = handles::of(&fixture.session, &fixture.level().objects[&id]).remove(nth);
        let object = handle.drag(&fixture.session, id, ray, false);
        fixture.session.document.step("Drag", |edit| edit.set_object(id, object));
    };
    drag(&mut fixture, 1, pointing_at([40.0, 30.0]).ray);
    drag(&mut fixture, 0, Ray { origin: vec3(35.0, 7.0, 60.0), direction: Vec3::NEG_Z });
    let pad = &fixture.level().objects[&id];
    assert!((handles::of(&fixture.session, pad)[0].position.y - 7.0).abs() < 0.05);
    assert!(guides::of(&fixture.session, pad)[0].point_at(1.0).distance(vec3(40.0, 0.0, 30.0)) < 0.05);
}

#[test]
fn a_locks_switches_follow_copying_and_deleting() {
    let mut fixture = Fixture::new();
    place(&mut fixture, "Sequence lock", 30.0, 30.0);
    let switches = |gate: &Object| gate.logic_targets();
    let levers = |fixture: &Fixture| ["Lever 1", "Lever 2", "Lever 3"].map(|name| Target::Object(named(fixture, name)));
    let (gate, first) = (named(&fixture, "Gate"), levers(&fixture));
    copy_paste::duplicate(&mut fixture.session, Snap::default());
    let (copy, second) = (named(&fixture, "Gate"), levers(&fixture));
    assert!(switches(&fixture.level().objects[&copy]) == second && first != second);

    fixture.session.selection = [named(&fixture, "Lever 2")].into();
    copy_paste::delete(&mut fixture.session);
    assert_eq!(switches(&fixture.level().objects[&copy]), [second[0].clone(), second[2].clone()]);
    assert_eq!(switches(&fixture.level().objects[&gate]), first);

    fixture.session.selection = [gate].into();
    let alone = copy_paste::copy(&fixture.session, Snap::default()).unwrap();
    assert!(switches(&alone.objects[&gate]).is_empty());
}

#[test]
fn a_group_that_a_button_names_is_renamed_with_it_and_left_behind_by_a_copy() {
    let mut fixture = Fixture::new();
    fixture.session.selection = [fixture.add_crate(10.0, 10.0), fixture.add_crate(14.0, 10.0)].into();
    let (group, members) = (groups::group(&mut fixture.session).unwrap(), fixture.session.selection.clone());
    let [button] = place(&mut fixture, "Button", 30.0, 30.0)[..] else { panic!() };
    let before = fixture.level().objects[&button].clone();
    let mut after = before.clone();
    let Behaviour::Button(settings) = &mut after.behaviours[0] else { panic!() };
    settings.activates = Some(Target::Group(group.clone()));
    super::change(&mut fixture.session, &before, &after, Vec::new());

    groups::rename(&mut fixture.session.document, &group, "doors").unwrap();
    assert_eq!(fixture.level().objects[&button].logic_targets(), [Target::Group("doors".into())]);
    assert!(copy_paste::copy(&fixture.session, Snap::default()).unwrap().objects[&button].logic_targets().is_empty());
    fixture.session.selection = members;
    assert!(groups::ungroup(&mut fixture.session).is_err());
}

#[test]
fn a_paste_renames_its_own_variables_but_not_the_games() {
    let mut fixture = Fixture::new();
    fixture.define(|definitions| _ = definitions.variables.insert("gold".into(), VariableConfig::default()));
    let [coin] = place(&mut fixture, "Coin", 30.0, 30.0)[..] else { panic!() };
    let trigger = Trigger {
        when: TriggerEvent::Activated(coin),
        conditions: vec![Condition::Exceeds("gold".into(), "price".into())],
        actions: vec![Action::Add("gold".into(), 1)].into(),
        otherwise: vec![Action::Add("price".into(), 1)].into(),
        ..Trigger::default()
    };
    let original = fixture.session.document.step("Add", |edit| edit.add_trigger(trigger));
    let prefab = copy_paste::copy(&fixture.session, Snap::default()).unwrap();
    copy_paste::instantiate(&mut fixture.session, Gesture::new("Paste"), &prefab, Vec3::ZERO, 0.0);
    let (_, pasted) = fixture.level().triggers.iter().find(|(id, _)| **id != original).unwrap();
    assert_eq!(pasted.conditions, [Condition::Exceeds("gold".into(), "price 2".into())]);
}
