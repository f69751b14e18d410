use std::collections::BTreeSet;

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::EnemyConfig,
    object::{Enemy, Object, ObjectKind, OpenMode, Patrol, Pickup},
    story::{Action, Condition, Subject, Target, Trigger, TriggerEvent},
};
use ridgeline_sim::{Command, Setup, State};

use super::{
    doors::{self, DoorGizmo, DoorStyle, GizmoHandle},
    *,
};
use crate::{
    fixture::{Fixture, crate_at, cube},
    tools::picking::{Ray, local_bounds},
};

fn add_guards<const N: usize>(fixture: &mut Fixture) -> [Id; N] {
    fixture.define(|definitions| _ = definitions.enemies.insert("guard".into(), EnemyConfig::default()));
    let kind = ObjectKind::Enemy(Enemy { kind: "guard".into(), patrol: Patrol::Stand });
    std::array::from_fn(|index| fixture.add(Object::new(kind.clone(), Vec3::new(10.0 + 3.0 * index as f32, 0.0, 10.0))))
}

fn add_door(fixture: &mut Fixture, style: DoorStyle, at: Vec3) -> Id {
    let mut door = Object { scale: Vec3::new(1.0, 1.0, 0.1), ..crate_at(at) };
    let motion = style.motion(&door, local_bounds(&fixture.session, &door));
    if let ObjectKind::Prop(prop) = &mut door.kind {
        prop.motion = Some(motion.into());
    }
    fixture.add(door)
}

/// Walks ahead from the start, which is along -Z from (60, 60), trying Use all the way.
fn walk(fixture: &mut Fixture, ticks: u32) -> State {
    fixture.session.refresh();
    let world = fixture.session.world();
    let mut state = State::new(world, Setup::default());
    for tick in 0..ticks {
        let command = Command { interact: tick % 100 == 50, ..Command::default().moving(1.0, 0.0) };
        state.step(world, &command, &mut Vec::new());
    }
    state
}

#[test]
fn an_ambush_from_selected_enemies_needs_only_its_zone_and_springs_in_play() {
    let mut fixture = Fixture::new();
    let guards: [Id; 3] = add_guards(&mut fixture);
    let scenery = fixture.add_crate(20.0, 20.0);
    let zone = fixture.add(cube(ObjectKind::Zone, Vec3::new(60.0, 0.0, 52.0), 4.0));
    let before = fixture.level().clone();
    fixture.session.selection = [guards[0], guards[1], scenery].into();
    let id = TriggerPreset::Ambush.add_to(&mut fixture.session);
    assert_eq!(targets::first_unset(&fixture.level().triggers[&id]).unwrap().part, TriggerPart::When);
    let error = targets::set_target(&mut fixture.session, id, (TriggerPart::When, 0), &[scenery].into()).unwrap_err();
    assert!(error.contains("a zone"));
    targets::set_target(&mut fixture.session, id, (TriggerPart::When, 0), &[zone].into()).unwrap();

    let trigger = &fixture.level().triggers[&id];
    let text = summarise(trigger, &TriggerNames::default(), &|target| match target {
        Target::Group(name) => name.clone(),
        Target::Object(_) => "Zone".into(),
    });
    assert_eq!(text, "When the player enters Zone: spawn squad, then send squad after the player.");
    assert!(!fixture.level().objects[&scenery].dormant);
    let in_play = |fixture: &mut Fixture, ticks| walk(fixture, ticks).characters(fixture.session.world()).count();
    assert_eq!((in_play(&mut fixture, 10), in_play(&mut fixture, 120)), (1, 3));
    assert_eq!(arrows::of_triggers(&fixture.session, &[id]).last().unwrap().to.len(), 2);

    fixture.session.document.undo();
    fixture.session.document.undo();
    assert!(*fixture.level() == before);
}

#[test]
fn a_locked_door_stops_the_player_until_its_key_lies_on_the_way() {
    let mut fixture = Fixture::new();
    let door = add_door(&mut fixture, DoorStyle::Rises, Vec3::new(60.0, 0.0, 54.0));
    fixture.session.selection = [door].into();
    let kind = doors::lock_with_new_key(&mut fixture.session);
    let gets_through = |fixture: &mut Fixture| walk(fixture, 240).player(fixture.session.world()).feet.z < 52.0;
    assert!(!arrows::is_key_obtainable(&fixture.session, "key") && !gets_through(&mut fixture));
    fixture.add(Object::new(ObjectKind::Pickup(Pickup { kind }), Vec3::new(60.0, 0.0, 58.0)));
    assert!(arrows::is_key_obtainable(&fixture.session, "key") && gets_through(&mut fixture));
    assert_eq!(arrows::of_selected_locks(&fixture.session).len(), 1);

    fixture.session.selection = [add_door(&mut fixture, DoorStyle::Swings, Vec3::new(30.0, 0.0, 30.0))].into();
    assert_eq!(doors::lock_with_new_key(&mut fixture.session), "key 2");
}

#[test]
fn a_picked_prop_becomes_what_the_trigger_needs() {
    let mut fixture = Fixture::new();
    let (lever, gate) = (fixture.add_crate(20.0, 20.0), fixture.add_crate(30.0, 20.0));
    fixture.session.selection = [lever].into();
    let id = TriggerPreset::Switch.add_to(&mut fixture.session);
    targets::set_target(&mut fixture.session, id, (TriggerPart::Action(0), 0), &[gate].into()).unwrap();
    assert_eq!(fixture.level().triggers[&id].when, TriggerEvent::Used(lever));
    assert_eq!(fixture.level().objects[&gate].motion().unwrap().opens, OpenMode::ByTrigger);
    let error =
        targets::set_target(&mut fixture.session, id, (TriggerPart::When, 0), &[lever, gate].into()).unwrap_err();
    assert!(error.contains("only one"));

    fixture.session.selection = [gate].into();
    let second = TriggerPreset::Switch.add_to(&mut fixture.session);
    assert_eq!(*fixture.level().triggers[&second].actions, [Action::Toggle(Target::Object(gate))]);
    assert_eq!(targets::triggers_targeting(fixture.level(), &[gate].into()), [id, second]);
}

#[test]
fn picking_part_of_a_group_leaves_the_trigger_of_the_whole_as_it_was() {
    let mut fixture = Fixture::new();
    let guards: [Id; 3] = add_guards(&mut fixture);
    let mut arena_for = |picked: &[Id]| {
        fixture.session.selection = picked.iter().copied().collect();
        let id = TriggerPreset::Arena.add_to(&mut fixture.session);
        targets::target_uses(&fixture.level().triggers[&id])[0].target.clone().unwrap()
    };
    let (all, some, again) = (arena_for(&guards), arena_for(&guards[1..]), arena_for(&guards));
    let members = |target| targets::members(fixture.level(), target).map(|it| *it.0).collect::<Vec<_>>();
    assert_eq!((members(&all), members(&some), &again), (guards.into(), guards[1..].into(), &all));
}

#[test]
fn every_entry_of_the_menus_reads_differently_and_fills_all_its_blanks() {
    fn labels<P: TriggerElement>() -> BTreeSet<String> {
        let outline = |mut blank: P| {
            let template = blank.template();
            assert_eq!(template.text.matches("{}").count(), template.operands.len());
            template.menu_label()
        };
        P::menu().into_iter().flat_map(|(_, blanks)| blanks).map(outline).collect()
    }
    assert_eq!([labels::<TriggerEvent>().len(), labels::<Condition>().len(), labels::<Action>().len()], [18, 17, 31]);

    let mut condition = Condition::Equals("lamps".into(), 3);
    condition.change_to(Condition::Not(Condition::AtLeast(String::new(), 0).into()));
    let trigger = Trigger { conditions: vec![condition], actions: vec![Action::Win].into(), ..Trigger::default() };
    let text = summarise(&trigger, &TriggerNames::default(), &|_| String::new());
    assert_eq!(text, "When the level starts, if lamps is less than 3: win the game.");
}

#[test]
fn each_handle_of_a_turned_door_goes_where_it_is_dragged() {
    let mut fixture = Fixture::new();
    let from_above = |to: Vec3| Ray { origin: to + Vec3::Y * 20.0, direction: Vec3::NEG_Y };
    let mut turned = |style| {
        let id = add_door(&mut fixture, style, Vec3::new(30.0, 0.0, 30.0));
        let door = Object { rotation: Vec3::Y * 90.0, ..fixture.level().objects[&id].clone() };
        (local_bounds(&fixture.session, &door), door)
    };
    // Its own +X is now the level's -Z, so the hinge is at z = 31.
    let (bounds, door) = turned(DoorStyle::Swings);
    let gizmo = DoorGizmo::new(&door, bounds).unwrap();
    assert_eq!(gizmo.drag(GizmoHandle::Swing, from_above(Vec3::new(32.0, 0.0, 29.0))).unwrap().swing.y, -45.0);
    let pivot = gizmo.drag(GizmoHandle::Pivot, from_above(Vec3::new(30.0, 0.0, 29.07))).unwrap().pivot;
    assert_eq!(pivot, Vec3::X);
    assert!(doors::partly_open(&door, 0.5).transform().abs_diff_eq(door.transform_when_open(0.5), 1e-4));

    let (bounds, door) = turned(DoorStyle::Slides);
    let gizmo = DoorGizmo::new(&door, bounds).unwrap();
    let target = gizmo.handle_line(GizmoHandle::Slide(0))[1] + Vec3::new(5.0, 0.0, -1.0);
    let dragged = gizmo.drag(GizmoHandle::Slide(0), from_above(target));
    assert_eq!(dragged.unwrap().slide, Vec3::X * 2.9);
    assert_eq!(gizmo.drag(GizmoHandle::Slide(1), from_above(Vec3::ZERO)), None);
}

#[test]
fn a_teleport_has_two_targets_and_otherwise_has_its_own_sentence() {
    let mut fixture = Fixture::new();
    let ([guard], mark) = (add_guards(&mut fixture), fixture.add_crate(20.0, 20.0));
    let trigger = Trigger {
        conditions: vec![Condition::Chance(0.25)],
        actions: vec![Action::Teleport { who: Subject::Player, to: Id::NONE }].into(),
        otherwise: vec![Action::Teleport { who: Subject::Player, to: Id::NONE }].into(),
        ..Trigger::default()
    };
    let id = fixture.session.document.step("Add", |edit| edit.add_trigger(trigger));
    assert_eq!(targets::first_unset(&fixture.level().triggers[&id]).unwrap().place(), (TriggerPart::Action(0), 1));
    for (nth, picked) in [guard, mark].into_iter().enumerate() {
        targets::set_target(&mut fixture.session, id, (TriggerPart::Otherwise(0), nth), &[picked].into()).unwrap();
    }
    let name = |target: &Target| if *target == Target::Object(guard) { "Guard".into() } else { "Mark".into() };
    assert_eq!(
        summarise(&fixture.level().triggers[&id], &TriggerNames::default(), &name),
        "When the level starts, if a chance of 25% comes up: teleport the player to …. Otherwise teleport Guard to Mark."
    );
}

#[test]
fn the_lights_that_a_trigger_is_aimed_at_become_switchable() {
    let mut fixture = Fixture::new();
    let light = fixture.add(Object::new(ObjectKind::Light(Default::default()), Vec3::ONE));
    let lamp = fixture.add(Object { light: Some(Box::default()), ..crate_at(Vec3::X * 9.0) });
    let scenery = fixture.add_crate(20.0, 20.0);
    let actions = [Action::Wait(0.5), Action::Toggle(Target::Object(Id::NONE))].into_iter().collect();
    let id = fixture.session.document.step("Add", |edit| edit.add_trigger(Trigger { actions, ..Trigger::default() }));
    let place = targets::first_unset(&fixture.level().triggers[&id]).unwrap().place();
    targets::set_target(&mut fixture.session, id, place, &[light, lamp, scenery].into()).unwrap();
    let lit = |fixture: &mut Fixture, ticks| walk(fixture, ticks).lamps(fixture.session.world(), 1.0).count();
    assert_eq!((lit(&mut fixture, 10), lit(&mut fixture, 60)), (2, 0));
    assert!(!fixture.level().objects[&scenery].is_dynamic() && fixture.level().objects[&lamp].motion().is_none());
}
