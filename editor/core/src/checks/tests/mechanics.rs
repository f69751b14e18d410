//! What the search learns of behaviours and scripts by running them, and what it says that it can't know.

use glam::{Vec3, vec3};
use ridgeline_formats::{
    project::{
        Id,
        object::{DoorMotion, Object, ObjectKind, OpenMode, Patrol},
        story::{Action, Condition, Question, Target, Trigger, TriggerEvent},
    },
    text,
};

use super::{
    harness::Harness,
    reachability::{INSIDE, move_exit, yard, yard_with_door},
};
use crate::{checks::Check, fixture::cube};

const OUTSIDE: Vec3 = vec3(40.0, 0.0, 40.0);
const OUT_OF_REACH: Vec3 = vec3(40.0, 15.0, 40.0);

/// The exit is in a yard, behind this.
fn gated() -> (Harness, Id) {
    let mut harness = Harness::new();
    let gate = yard_with_door(&mut harness, DoorMotion { opens: OpenMode::ByTrigger, ..DoorMotion::default() });
    move_exit(&mut harness, INSIDE);
    (harness, gate)
}

fn post(harness: &mut Harness, place: Vec3) -> Id {
    harness.block(place - vec3(0.2, 0.0, 0.2), place + vec3(0.2, 1.5, 0.2))
}

fn give(harness: &mut Harness, id: Id, behaviour: &str) {
    harness.change(id, |object| object.behaviours = vec![text::read("", behaviour.as_bytes()).unwrap()]);
}

fn zone(harness: &mut Harness, place: Vec3, behaviour: &str) -> Id {
    let zone = harness.add(cube(ObjectKind::Zone, place, 2.0));
    give(harness, zone, behaviour);
    zone
}

fn attach(harness: &mut Harness, id: Id, source: &str, door: Id) {
    let file = format!("assets/{}.rhai", source.len());
    std::fs::write(harness.fixture.path("Test Game").join(&file), source).unwrap();
    let script = format!("(file: {file:?}, parameters: {{\"door\": Object({door})}})");
    harness.change(id, |object| object.scripts = vec![text::read("", script.as_bytes()).unwrap()]);
}

#[test]
fn a_teleporter_or_a_jump_pad_is_a_way_in_unless_it_is_off_or_out_of_reach() {
    for behaviour in ["Teleporter(to: (-13, 0, -13))", "JumpPad(to: (-13, 0, -13), height: 12)"] {
        let mut harness = Harness::new();
        let [min, max] = yard(&mut harness);
        harness.block(min, max);
        move_exit(&mut harness, INSIDE - Vec3::X * 2.0);
        let pad = zone(&mut harness, OUTSIDE, behaviour);
        harness.assert_clean();
        harness.change(pad, |pad| pad.off = true);
        harness.assert_finds(Check::UnreachableExit, "which never takes them there, since nothing turns");
    }
}

#[test]
fn a_teleporter_into_a_closed_yard_is_a_pit_until_another_leads_out() {
    let mut harness = Harness::new();
    let [min, max] = yard(&mut harness);
    harness.block(min, max);
    zone(&mut harness, OUTSIDE, "Teleporter(to: (-13, 0, -13))");
    harness.assert_finds(Check::Pit, "not out again");
    zone(&mut harness, INSIDE - Vec3::X * 2.0, "Teleporter(to: (20, 0, 20))");
    harness.assert_clean();
}

#[test]
fn a_switch_out_of_reach_is_named_as_the_cause() {
    for behaviour in ["Button(activates: Object(#))", "Keypad(activates: Object(#), code: \"90210\")"] {
        let (mut harness, gate) = gated();
        let switch = post(&mut harness, OUTSIDE);
        give(&mut harness, switch, &behaviour.replace('#', &gate.to_string()));
        harness.assert_clean();
        harness.change(switch, |it| it.position = OUT_OF_REACH);
        assert!(harness.assert_finds(Check::UnreachableExit, "the player can't get to").items.contains(&switch));
    }
}

#[test]
fn a_sequence_lock_with_a_lever_behind_its_own_gate_never_opens() {
    let (mut harness, gate) = gated();
    let [a, b, c] = [0.0, 3.0, 6.0].map(|along| post(&mut harness, OUTSIDE + Vec3::X * along));
    give(&mut harness, gate, &format!("SequenceLock(switches: [{c}, {a}, {b}])"));
    harness.assert_clean();
    harness.change(b, |lever| lever.position = INSIDE - Vec3::X * 2.0);
    assert!(harness.assert_finds(Check::UnreachableExit, "").items.contains(&b));
}

#[test]
fn a_target_and_a_spawner_need_a_weapon() {
    let waves = r#"Spawner(activates: Object(#), waves: [(enemy: "guard", count: 3), (enemy: "guard", count: 2)])"#;
    for behaviour in ["Button(activates: Object(#), pressed: false, shot: true)", waves] {
        let (mut harness, gate) = gated();
        let host = post(&mut harness, OUTSIDE);
        give(&mut harness, host, &behaviour.replace('#', &gate.to_string()));
        harness.assert_finds(Check::UnreachableExit, "");
        harness.arm();
        harness.assert_clean();
    }
}

#[test]
fn an_enemy_that_resists_every_weapon_is_named() {
    let (mut harness, gate) = gated();
    harness.arm();
    let guard = harness.enemy("guard", Patrol::Stand, OUTSIDE);
    harness.trigger(TriggerEvent::Killed(guard), [Action::Open(Target::Object(gate))]);
    harness.assert_clean();
    harness.edit(|edit| edit.change_definitions(|it| it.enemies.get_mut("guard").unwrap().resistances.bullets = 1.0));
    harness.assert_finds(Check::UnreachableExit, "resists every weapon");
}

#[test]
fn a_question_that_is_asked_only_once_is_a_dead_end() {
    let (mut harness, gate) = gated();
    let keeper = post(&mut harness, OUTSIDE);
    let answers = vec!["No".into(), "Yes".into()];
    let question = Question { text: "Open?".into(), answers, variable: "reply".into(), ..Question::default() };
    harness.trigger(TriggerEvent::Used(keeper), [Action::Ask(question)]);
    harness.trigger(TriggerEvent::Answered("reply".into(), 2), [Action::Open(Target::Object(gate))]);
    harness.assert_finds(Check::DeadEnd, "choose answer 1");
}

#[test]
fn lava_that_would_kill_bars_the_way() {
    let mut harness = Harness::new();
    let [min, max] = yard(&mut harness);
    move_exit(&mut harness, INSIDE - Vec3::X * 3.0);
    let lava = harness
        .add(Object { scale: vec3(3.0, 4.0, 3.0), ..Object::new(ObjectKind::Zone, min.midpoint(max).with_y(0.0)) });
    give(&mut harness, lava, "Hurt(damage: 20)");
    harness.assert_clean();
    give(&mut harness, lava, "Hurt(damage: 500)");
    harness.assert_finds(Check::UnreachableExit, "the only way through kills them");
}

#[test]
fn a_floor_that_collapses_before_it_can_be_crossed_is_no_bridge() {
    let mut harness = Harness::new();
    let lava = harness.block(vec3(20.0, 0.0, 0.0), vec3(34.0, 0.05, 64.0));
    give(&mut harness, lava, "Hurt(damage: 500)");
    move_exit(&mut harness, vec3(10.0, 0.0, 30.0));
    let floor = harness.block(vec3(19.5, 0.1, 28.0), vec3(34.5, 0.35, 31.0));
    give(&mut harness, floor, "Collapse(delay: 2.5)");
    harness.assert_clean();
    give(&mut harness, floor, "Collapse(delay: 0.3)");
    harness.assert_finds(Check::UnreachableExit, "");
}

#[test]
fn a_script_is_run_to_learn_what_it_does() {
    let counter = |limit: &str| {
        format!(
            "const door = object();\nlet uses = 0;\nfn on_used(it) {{ if uses < {limit} {{ uses += 1; }} if uses == 3 {{ open(door); }} }}"
        )
    };
    let (mut harness, gate) = gated();
    let switch = post(&mut harness, OUTSIDE);
    attach(&mut harness, switch, &counter("3"), gate);
    harness.assert_clean();
    attach(&mut harness, switch, &counter("1 + 1"), gate);
    harness.assert_finds(Check::UnreachableExit, "which they can't set moving");
}

#[test]
fn what_depends_on_chance_or_on_how_the_player_moves_is_not_checked() {
    let (mut harness, gate) = gated();
    let switch = post(&mut harness, OUTSIDE);
    let source = "const door = object();\nfn on_tick(seconds) { if velocity(player).length() > 8.0 { open(door); } }";
    attach(&mut harness, switch, source, gate);
    let (mut lucky, gate) = gated();
    let (conditions, actions) = (vec![Condition::Chance(0.5)], vec![Action::Open(Target::Object(gate))].into());
    lucky.edit(|edit| edit.add_trigger(Trigger { conditions, actions, ..Trigger::default() }));
    for (mut harness, reason) in [(harness, "how the player moves"), (lucky, "depends on chance")] {
        harness.assert_finds(Check::NotChecked, reason);
        let problems = harness.problems();
        assert!(problems.iter().all(|problem| problem.check == Check::NotChecked), "{problems:#?}");
    }
}
