//! Triggers, doors and dormant objects.

use glam::{Vec3, vec3};
use ridgeline_formats::project::{
    Id,
    object::{DoorMotion, Object, ObjectKind, OpenMode, Patrol},
    story::{Action, Condition, Objective, Target, Trigger, TriggerEvent},
};

use super::harness::Harness;
use crate::{checks::Check, fixture::crate_at};

fn zone(rig: &mut Harness) -> Id {
    rig.add(Object { scale: Vec3::splat(3.0), ..Object::new(ObjectKind::Zone, vec3(40.0, 0.0, 40.0)) })
}

fn door(rig: &mut Harness, motion: DoorMotion) -> Id {
    rig.door(vec3(20.0, 0.0, 20.0), vec3(22.0, 3.0, 20.3), motion)
}

#[test]
fn deleting_what_a_trigger_names_leaves_a_dangling_link() {
    let mut rig = Harness::new();
    let (zone, door) = (zone(&mut rig), door(&mut rig, DoorMotion::default()));
    let aim = Objective { name: "go".into(), text: "Go".into(), target: Some(Id(0)) };
    let trigger =
        rig.trigger(TriggerEvent::Entered(zone), [Action::Open(Target::Object(door)), Action::Objective(aim)]);
    rig.assert_fixes(Check::DanglingLink, "has not been chosen", "Point the compass at nothing");
    rig.edit(|edit| edit.set_object(door, None));
    rig.assert_fixes(Check::DanglingLink, "Action 1", "Remove the action");
    assert_eq!(rig.fixture.level().triggers[&trigger].actions.len(), 1);
    rig.edit(|edit| edit.set_object(zone, None));
    assert_eq!(rig.problems().len(), 1);
    rig.assert_fixes(Check::DanglingLink, "waits for object", "Delete the trigger");

    rig.trigger(TriggerEvent::Timer(9.0), [Action::ChangeLevel("moon".into())]);
    rig.assert_fixes(Check::DanglingLink, "\"moon\"", "Go on to the next level");
}

#[test]
fn a_trigger_that_waits_for_what_cannot_happen_never_fires() {
    let mut rig = Harness::new();
    let prop = rig.add(crate_at(vec3(20.0, 0.0, 20.0)));
    rig.trigger(TriggerEvent::Killed(prop), [Action::Checkpoint]);
    rig.assert_fixes(Check::DeadTrigger, "can't be killed or broken", "Make the prop breakable");
    rig.trigger(TriggerEvent::VariableChanged("alarm".into()), [Action::Checkpoint]);
    rig.assert_fixes(Check::DeadTrigger, "nothing changes the variable \"alarm\"", "Delete the trigger");
}

#[test]
fn a_counter_must_be_able_to_get_high_enough() {
    let mut rig = Harness::new();
    let (zone, add) = (zone(&mut rig), Action::Add("valves".into(), 1));
    rig.trigger(TriggerEvent::Entered(zone), [add.clone()]);
    rig.trigger(TriggerEvent::Left(zone), [add.clone()]);
    let (when, conditions) =
        (TriggerEvent::VariableChanged("valves".into()), vec![Condition::AtLeast("valves".into(), 3)]);
    rig.add_trigger(Trigger { when, conditions, ..Trigger::default() });
    rig.assert_finds(Check::DeadTrigger, "no higher than 2, and it needs 3");
    rig.trigger(TriggerEvent::Timer(5.0), [add]);
    rig.assert_clean();
}

#[test]
fn two_triggers_that_wait_for_each_other_leave_a_level_that_cannot_be_finished() {
    let mut rig = Harness::new();
    let (exit, guard) = (rig.exit, rig.enemy("guard", Patrol::Stand, vec3(9.0, 0.0, 9.0)));
    [exit, guard].into_iter().for_each(|id| rig.change(id, |object| object.dormant = true));
    rig.trigger(TriggerEvent::Killed(guard), [Action::Spawn(Target::Object(exit)), Action::Set("done".into(), 1)]);
    rig.trigger(TriggerEvent::VariableChanged("done".into()), [Action::Spawn(Target::Object(guard))]);
    rig.assert_finds(Check::DeadTrigger, "is dormant and never spawned");
    assert!(rig.assert_finds(Check::NoExit, "never appears").is_error());
    rig.change(guard, |guard| guard.dormant = false);
    rig.assert_clean();
}

#[test]
fn a_dormant_object_needs_a_trigger_and_a_trigger_needs_objects_that_obey_it() {
    let mut rig = Harness::new();
    rig.add(Object { dormant: true, ..crate_at(vec3(20.0, 0.0, 20.0)) });
    rig.assert_fixes(Check::NeverSpawned, "no trigger spawns it", "Put it in play from the start");
    rig.add(Object { group: "rubble".into(), ..crate_at(vec3(30.0, 0.0, 20.0)) });
    rig.trigger(TriggerEvent::Timer(1.0), [Action::Remove(Target::Group("rubble".into()))]);
    rig.assert_fixes(Check::IdleAction, "is not removable", "Make it removable");
    rig.trigger(TriggerEvent::Timer(2.0), [Action::Open(Target::Group("rubble".into()))]);
    rig.assert_fixes(Check::IdleAction, "is not a door", "Remove the action");
}

#[test]
fn a_door_needs_its_key_or_its_trigger() {
    let mut rig = Harness::new();
    let locked = door(&mut rig, DoorMotion { key: Some("red".into()), ..DoorMotion::default() });
    rig.assert_fixes(Check::DoorNeverOpens, "needs the key \"red\"", "Put the key near the start");
    rig.edit(|edit| edit.set_object(locked, None));
    door(&mut rig, DoorMotion { opens: OpenMode::ByTrigger, ..DoorMotion::default() });
    rig.assert_fixes(Check::DoorNeverOpens, "no trigger opens it", "Let the player open it");
}
