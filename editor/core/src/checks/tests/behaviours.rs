//! What behaviours name, open and spawn.

use glam::{Vec3, vec3};
use ridgeline_formats::project::{
    Id,
    behaviours::{Behaviour, Button, SequenceLock, Spawner, Trap, Wave},
    object::{DoorMotion, Object, OpenMode, Patrol},
    script::{AttachedScript, Parameter},
    story::{Action, Condition, Target, Trigger},
};

use super::harness::Harness;
use crate::{
    checks::Check,
    fixture::{crate_at, pointing_at},
    objects::{Place, behaviours::BehaviourPreset},
    tools::{Phase, Tool},
};

fn add(harness: &mut Harness, x: f32, behaviour: Behaviour) -> Id {
    harness.add(Object { behaviours: vec![behaviour], ..crate_at(vec3(x, 0.0, 30.0)) })
}

fn button(target: Id) -> Behaviour {
    Behaviour::Button(Button { activates: Some(Target::Object(target)), ..Button::default() })
}

fn gate(harness: &mut Harness) -> Id {
    let motion = DoorMotion { opens: OpenMode::ByTrigger, ..DoorMotion::default() };
    harness.door(vec3(10.0, 0.0, 10.0), vec3(12.0, 3.0, 11.0), motion)
}

#[test]
fn no_preset_is_a_problem_but_a_switch_with_nothing_to_work() {
    let mut harness = Harness::new();
    harness.arm();
    for preset in BehaviourPreset::all(&harness.fixture.session.document.project().definitions) {
        let (title, mut place) = (preset.title, Place::behaviour(preset, ridgeline_assets::blank));
        harness.apply_edits();
        for phase in [Phase::Press, Phase::Release] {
            place.pointer(&mut harness.fixture.session, phase, &pointing_at([32.0, 32.0]));
        }
        if ["Button", "Lever", "Target"].contains(&title) {
            harness.assert_finds(Check::IdleAction, "it activates nothing");
        } else {
            let problems = harness.problems();
            assert!(problems.is_empty(), "{title}: {problems:#?}");
        }
        harness.fixture.session.document.undo();
    }
}

#[test]
fn what_a_button_opens_spawns_or_turns_on_is_no_problem() {
    let mut harness = Harness::new();
    let (door, guard) = (gate(&mut harness), harness.enemy("guard", Patrol::Stand, vec3(20.0, 0.0, 20.0)));
    let trap = add(&mut harness, 10.0, Behaviour::Trap(Trap::default()));
    harness.change(guard, |guard| guard.dormant = true);
    harness.change(trap, |trap| trap.off = true);
    harness.assert_finds(Check::DoorNeverOpens, "no trigger opens it");
    harness.assert_finds(Check::NeverSpawned, "is dormant");
    harness.assert_finds(Check::IdleAction, "nothing turns it on");
    for (x, target) in [(20.0, door), (30.0, guard), (40.0, trap)] {
        add(&mut harness, x, button(target));
    }
    harness.assert_clean();
}

#[test]
fn a_door_that_a_script_or_an_otherwise_opens_is_no_problem() {
    let mut harness = Harness::new();
    let door = gate(&mut harness);
    let (conditions, otherwise) = (vec![Condition::Chance(0.5)], vec![Action::Open(Target::Object(door))].into());
    let trigger = harness.edit(|edit| edit.add_trigger(Trigger { conditions, otherwise, ..Trigger::default() }));
    let never_opens = |harness: &mut Harness| harness.problems().iter().any(|it| it.check == Check::DoorNeverOpens);
    assert!(!never_opens(&mut harness));
    harness.edit(|edit| edit.set_trigger(trigger, None));
    assert!(never_opens(&mut harness));

    let parameters = [("DOOR".to_owned(), Parameter::Object(door))].into();
    let scripts = vec![AttachedScript { file: "assets/scripts/open.rhai".into(), parameters }];
    harness.add(Object { scripts, ..crate_at(Vec3::new(30.0, 0.0, 30.0)) });
    assert!(!never_opens(&mut harness));
}

#[test]
fn behaviours_that_name_nothing_or_have_nothing_to_do_are_found() {
    let mut harness = Harness::new();
    let lost = add(&mut harness, 10.0, button(Id(900)));
    let problem = harness.assert_finds(Check::DanglingLink, "names object #900");
    crate::checks::Fix::apply(&mut harness.fixture.session.document, &problem.fixes);
    assert!(harness.object(lost).logic_targets().is_empty());
    harness.assert_fixes(Check::IdleAction, "it activates nothing", "Remove the behaviour");

    add(&mut harness, 20.0, button(lost));
    harness.assert_fixes(Check::IdleAction, "is not a door", "Remove the behaviour");
    add(&mut harness, 30.0, Behaviour::SequenceLock(SequenceLock::default()));
    harness.assert_fixes(Check::IdleAction, "no switches", "Remove the behaviour");
    let waves = vec![Wave { enemy: "ghost".into(), count: 1 }];
    add(&mut harness, 40.0, Behaviour::Spawner(Spawner { waves, ..Spawner::default() }));
    harness.assert_fixes(Check::Undefined, "\"ghost\"", "Remove the behaviour");
}
