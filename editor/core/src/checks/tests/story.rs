//! Triggers, doors and dormant objects.

use glam::{Vec3, vec3};
use ridgeline_formats::project::{
    Id,
    object::{Kind, Motion, Object, Opens, Patrol},
    story::{Action, Condition, Objective, Target, Trigger, When},
};

use super::rig::Rig;
use crate::{checks::Check, fixture::crate_at};

fn zone(rig: &mut Rig) -> Id {
    rig.add(Object { scale: Vec3::splat(3.0), ..Object::new(Kind::Zone, vec3(40.0, 0.0, 40.0)) })
}

fn door(rig: &mut Rig, motion: Motion) -> Id {
    rig.door(vec3(20.0, 0.0, 20.0), vec3(22.0, 3.0, 20.3), motion)
}

#[test]
fn deleting_what_a_trigger_names_leaves_a_dangling_link() {
    let mut rig = Rig::new();
    let (zone, door) = (zone(&mut rig), door(&mut rig, Motion::default()));
    let aim = Objective { name: "go".into(), text: "Go".into(), target: Some(Id(0)) };
    let trigger = rig.trigger(When::Entered(zone), [Action::Open(Target::Object(door)), Action::Objective(aim)]);
    rig.mends(Check::DanglingLink, "has not been chosen", "Point the compass at nothing");
    rig.edit(|edit| edit.set_object(door, None));
    rig.mends(Check::DanglingLink, "Action 1", "Remove the action");
    assert_eq!(rig.fixture.level().triggers[&trigger].actions.len(), 1);
    rig.edit(|edit| edit.set_object(zone, None));
    assert_eq!(rig.problems().len(), 1);
    rig.mends(Check::DanglingLink, "waits for object", "Delete the trigger");

    rig.trigger(When::Timer(9.0), [Action::ChangeLevel("moon".into())]);
    rig.mends(Check::DanglingLink, "\"moon\"", "Go on to the next level");
}

#[test]
fn a_trigger_that_waits_for_what_cannot_happen_never_fires() {
    let mut rig = Rig::new();
    let prop = rig.add(crate_at(vec3(20.0, 0.0, 20.0)));
    rig.trigger(When::Killed(prop), [Action::Checkpoint]);
    rig.mends(Check::DeadTrigger, "can't be killed or broken", "Make the prop breakable");
    rig.trigger(When::VariableChanged("alarm".into()), [Action::Checkpoint]);
    rig.mends(Check::DeadTrigger, "nothing changes the variable \"alarm\"", "Delete the trigger");
}

#[test]
fn a_counter_must_be_able_to_get_high_enough() {
    let mut rig = Rig::new();
    let (zone, add) = (zone(&mut rig), Action::Add("valves".into(), 1));
    rig.trigger(When::Entered(zone), [add.clone()]);
    rig.trigger(When::Left(zone), [add.clone()]);
    let (when, conditions) = (When::VariableChanged("valves".into()), vec![Condition::AtLeast("valves".into(), 3)]);
    rig.add_trigger(Trigger { when, conditions, ..Trigger::default() });
    rig.finds(Check::DeadTrigger, "no higher than 2, and it needs 3");
    rig.trigger(When::Timer(5.0), [add]);
    rig.is_sound();
}

#[test]
fn two_triggers_that_wait_for_each_other_leave_a_level_that_cannot_be_finished() {
    let mut rig = Rig::new();
    let (exit, guard) = (rig.exit, rig.enemy("guard", Patrol::Stand, vec3(9.0, 0.0, 9.0)));
    [exit, guard].into_iter().for_each(|id| rig.change(id, |object| object.dormant = true));
    rig.trigger(When::Killed(guard), [Action::Spawn(Target::Object(exit)), Action::Set("done".into(), 1)]);
    rig.trigger(When::VariableChanged("done".into()), [Action::Spawn(Target::Object(guard))]);
    rig.finds(Check::DeadTrigger, "is dormant and never spawned");
    assert!(rig.finds(Check::NoExit, "never appears").is_error());
    rig.change(guard, |guard| guard.dormant = false);
    rig.is_sound();
}

#[test]
fn a_dormant_object_needs_a_trigger_and_a_trigger_needs_objects_that_obey_it() {
    let mut rig = Rig::new();
    rig.add(Object { dormant: true, ..crate_at(vec3(20.0, 0.0, 20.0)) });
    rig.mends(Check::NeverSpawned, "no trigger spawns it", "Put it in play from the start");
    rig.add(Object { group: "rubble".into(), ..crate_at(vec3(30.0, 0.0, 20.0)) });
    rig.trigger(When::Timer(1.0), [Action::Remove(Target::Group("rubble".into()))]);
    rig.mends(Check::IdleAction, "is not removable", "Make it removable");
    rig.trigger(When::Timer(2.0), [Action::Open(Target::Group("rubble".into()))]);
    rig.mends(Check::IdleAction, "is not a door", "Remove the action");
}

#[test]
fn a_door_needs_its_key_or_its_trigger() {
    let mut rig = Rig::new();
    let locked = door(&mut rig, Motion { key: Some("red".into()), ..Motion::default() });
    rig.mends(Check::DoorNeverOpens, "needs the key \"red\"", "Put the key near the start");
    rig.edit(|edit| edit.set_object(locked, None));
    door(&mut rig, Motion { opens: Opens::ByTrigger, ..Motion::default() });
    rig.mends(Check::DoorNeverOpens, "no trigger opens it", "Let the player open it");
}
