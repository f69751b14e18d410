//! Triggers, doors and dormant objects.

use glam::{Vec3, vec3};
use ridgeline_formats::project::{
    Id,
    object::{DoorMotion, Object, ObjectKind, OpenMode, Patrol},
    story::{Action, Condition, Objective, Target, Trigger, TriggerEvent},
};

use super::harness::Harness;
use crate::{checks::Check, fixture::crate_at};

fn zone(harness: &mut Harness) -> Id {
    harness.add(Object { scale: Vec3::splat(3.0), ..Object::new(ObjectKind::Zone, vec3(40.0, 0.0, 40.0)) })
}

fn door(harness: &mut Harness, motion: DoorMotion) -> Id {
    harness.door(vec3(20.0, 0.0, 20.0), vec3(22.0, 3.0, 20.3), motion)
}

#[test]
fn deleting_what_a_trigger_names_leaves_a_dangling_link() {
    let mut harness = Harness::new();
    let (zone, door) = (zone(&mut harness), door(&mut harness, DoorMotion::default()));
    let aim = Objective { name: "go".into(), text: "Go".into(), target: Some(Id(0)) };
    let trigger =
        harness.trigger(TriggerEvent::Entered(zone), [Action::Open(Target::Object(door)), Action::Objective(aim)]);
    harness.assert_fixes(Check::DanglingLink, "has not been chosen", "Point the compass at nothing");
    harness.edit(|edit| edit.set_object(door, None));
    harness.assert_fixes(Check::DanglingLink, "Action 1", "Remove the action");
    assert_eq!(harness.fixture.level().triggers[&trigger].actions.len(), 1);
    harness.edit(|edit| edit.set_object(zone, None));
    assert_eq!(harness.problems().len(), 1);
    harness.assert_fixes(Check::DanglingLink, "waits for object", "Delete the trigger");

    harness.trigger(TriggerEvent::Timer(9.0), [Action::ChangeLevel("moon".into())]);
    harness.assert_fixes(Check::DanglingLink, "\"moon\"", "Go on to the next level");
}

#[test]
fn a_trigger_that_waits_for_what_cannot_happen_never_fires() {
    let mut harness = Harness::new();
    let prop = harness.add(crate_at(vec3(20.0, 0.0, 20.0)));
    harness.trigger(TriggerEvent::Killed(prop), [Action::Checkpoint]);
    harness.assert_fixes(Check::DeadTrigger, "can't be killed or broken", "Make the prop breakable");
    harness.trigger(TriggerEvent::VariableChanged("alarm".into()), [Action::Checkpoint]);
    harness.assert_fixes(Check::DeadTrigger, "nothing changes the variable \"alarm\"", "Delete the trigger");
}

#[test]
fn a_counter_must_be_able_to_get_high_enough() {
    let mut harness = Harness::new();
    let (zone, add) = (zone(&mut harness), Action::Add("valves".into(), 1));
    harness.trigger(TriggerEvent::Entered(zone), [add.clone()]);
    harness.trigger(TriggerEvent::Left(zone), [add.clone()]);
    let when = TriggerEvent::VariableChanged("valves".into());
    let conditions = vec![Condition::AtLeast("valves".into(), 3)];
    harness.edit(|edit| edit.add_trigger(Trigger { when, conditions, ..Trigger::default() }));
    harness.assert_finds(Check::DeadTrigger, "no higher than 2, and it needs 3");
    harness.trigger(TriggerEvent::Timer(5.0), [add]);
    harness.assert_clean();
}

#[test]
fn two_triggers_that_wait_for_each_other_leave_a_level_that_cannot_be_finished() {
    let mut harness = Harness::new();
    let (exit, guard) = (harness.exit, harness.enemy("guard", Patrol::Stand, vec3(9.0, 0.0, 9.0)));
    [exit, guard].into_iter().for_each(|id| harness.change(id, |object| object.dormant = true));
    harness.trigger(TriggerEvent::Killed(guard), [Action::Spawn(Target::Object(exit)), Action::Set("done".into(), 1)]);
    harness.trigger(TriggerEvent::VariableChanged("done".into()), [Action::Spawn(Target::Object(guard))]);
    harness.assert_finds(Check::DeadTrigger, "is dormant and never spawned");
    assert!(harness.assert_finds(Check::NoExit, "never appears").is_error());
    harness.change(guard, |guard| guard.dormant = false);
    harness.assert_finds(Check::UnreachableExit, "can't be hit: the player has no weapon");
    harness.arm();
    harness.assert_clean();
}

#[test]
fn a_dormant_object_needs_a_trigger_and_a_trigger_needs_objects_that_obey_it() {
    let mut harness = Harness::new();
    harness.add(Object { dormant: true, ..crate_at(vec3(20.0, 0.0, 20.0)) });
    harness.assert_fixes(Check::NeverSpawned, "no trigger spawns it", "Put it in play from the start");
    harness.add(Object { group: "rubble".into(), ..crate_at(vec3(30.0, 0.0, 20.0)) });
    harness.trigger(TriggerEvent::Timer(1.0), [Action::Remove(Target::Group("rubble".into()))]);
    harness.assert_fixes(Check::IdleAction, "is not removable", "Make it removable");
    harness.trigger(TriggerEvent::Timer(2.0), [Action::Open(Target::Group("rubble".into()))]);
    harness.assert_fixes(Check::IdleAction, "is not a door", "Remove the action");
}

#[test]
fn a_door_needs_its_key_or_its_trigger() {
    let mut harness = Harness::new();
    let locked = door(&mut harness, DoorMotion { key: Some("red".into()), ..DoorMotion::default() });
    harness.assert_fixes(Check::DoorNeverOpens, "needs the key \"red\"", "Put the key near the start");
    harness.edit(|edit| edit.set_object(locked, None));
    door(&mut harness, DoorMotion { opens: OpenMode::ByTrigger, ..DoorMotion::default() });
    harness.assert_fixes(Check::DoorNeverOpens, "no trigger opens it", "Let the player open it");
}
