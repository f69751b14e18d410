//! The player's side of behaviours, questions and scripts.

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use glam::Vec3;
use ridgeline_formats::{
    player::options::{PadControl, PadDirection},
    project::{
        behaviours::{Behaviour, BehaviourKind, Conveyor, Keypad, Note, Sign, Spawner, Teleporter, Wave},
        definitions::{Charge, EnemyConfig, Phase, VariableConfig},
        object::{DoorMotion, Object, ObjectKind, Prop},
        script::AttachedScript,
        story::{Action, Question, TriggerEvent},
    },
};
use ridgeline_sim::view::MenuContent;

use super::{fixture::Fixture, harness::Harness};
use crate::{
    play::frame_views,
    render::{FrameView, SpriteFacing},
};

fn view(harness: &Harness) -> FrameView {
    frame_views::play_view(harness.session(), &harness.view.flow.options, [0; 3])
}

fn playing(fixture: &Fixture) -> Harness {
    let mut harness = Harness::in_editor(fixture);
    harness.wait(0.6);
    harness
}

/// A box as tall as the player.
fn post(fixture: &mut Fixture, east: f32, north: f32, behaviour: Behaviour) -> &mut Object {
    let post = fixture.place("one", ObjectKind::Prop(Prop::default()), east, north);
    (post.scale.y, post.behaviours) = (2.0, vec![behaviour]);
    post
}

fn script(fixture: &mut Fixture, name: &str, source: &str) -> AttachedScript {
    fixture.assets.insert(name.into(), source.into());
    AttachedScript { file: name.into(), ..Default::default() }
}

fn with_level_script(source: &str) -> Fixture {
    let mut fixture = Fixture::new();
    let script = script(&mut fixture, "level.rhai", source);
    fixture.level("one").scripts.push(script);
    fixture
}

#[test]
fn the_second_button_zooms_and_slows_the_turn_and_a_held_trigger_shows_its_charge() {
    let mut fixture = Fixture::new();
    let rifle = fixture.project.definitions.weapons.get_mut("rifle").unwrap();
    (rifle.zoom, rifle.charge) = (Some(4.0), Some(Charge::default()));
    let mut harness = playing(&fixture);
    let half_height = |harness: &Harness| view(harness).camera.half_height_at(1.0);
    let wide = half_height(&harness);
    let (button, modifiers) = (PointerButton::Secondary, Modifiers::NONE);
    harness.frame([Event::PointerButton { pos: Pos2::ZERO, button, pressed: true, modifiers }]);
    harness.wait(0.05);
    assert!(half_height(&harness) < wide && half_height(&harness) > wide * 0.3);
    harness.wait(0.5);
    assert!((wide / half_height(&harness) - 4.0).abs() < 0.01);
    harness.hold(Key::ArrowLeft, 0.5);
    assert!((harness.player().yaw - 20.0).abs() < 0.1);

    let arcs = |harness: &Harness| {
        harness
            .output
            .shapes
            .iter()
            .filter(|it| matches!(&it.shape, egui::Shape::Path(path) if path.points.len() > 30))
            .count()
    };
    assert_eq!(arcs(&harness), 0);
    harness.frame([harness.key(Key::Enter, true)]);
    harness.wait(0.3);
    assert_eq!(arcs(&harness), 2);
}

#[test]
fn a_click_of_the_stick_runs_until_the_player_stops() {
    let mut harness = playing(&Fixture::new());
    let speed_after = |harness: &mut Harness, push: f32| {
        harness.pad(PadControl::LeftStick(PadDirection::Down), push);
        harness.wait(0.6);
        harness.player().velocity.z
    };
    let walking = speed_after(&mut harness, 1.0);
    harness.pad_tap(PadControl::LeftStickPress);
    assert!(speed_after(&mut harness, 1.0) > walking * 1.4);
    speed_after(&mut harness, 0.0);
    assert!((speed_after(&mut harness, 1.0) - walking).abs() < 0.1);
}

#[test]
fn a_teleporter_turns_the_view_and_no_frame_is_between_its_ends() {
    let mut fixture = Fixture::new();
    let teleporter = Teleporter { to: Vec3::X * 20.0, facing: 90.0, ..Default::default() };
    fixture.place("one", ObjectKind::Zone, 0.0, 2.0).behaviours.push(Behaviour::Teleporter(teleporter));
    let mut harness = playing(&fixture);
    let start = harness.player().feet.x;
    harness.frame_seconds = 1.0 / 240.0;
    harness.frame([harness.key(Key::W, true)]);
    for _ in 0..120 {
        harness.frame([]);
        let eye = harness.session().eye();
        assert!(
            (eye.yaw == 0.0 && eye.position.x == start) || (eye.yaw == 90.0 && eye.position.x > start + 17.0),
            "{eye:?}"
        );
    }
    assert!((harness.player().yaw - 90.0).abs() < 0.01);
}

#[test]
fn a_question_is_translated_shows_variables_and_is_answered_by_key_or_pad() {
    let mut fixture = Fixture::new();
    let listed = VariableConfig { title: "Pick".into(), in_hud: true, ..Default::default() };
    fixture.project.definitions.variables.insert("pick".into(), listed);
    let german =
        r#"(texts: [(original: "You have {pick}.", text: "Du hast {pick}."), (original: "Tea", text: "Tee")])"#;
    fixture.assets.insert("languages/de.ron".into(), german.into());
    let answers = vec!["Tea".into(), "Milk".into(), "Water".into()];
    let question =
        Question { speaker: "Host".into(), text: "You have {pick}.".into(), answers, variable: "pick".into() };
    fixture.trigger("one", TriggerEvent::LevelStarts, vec![Action::Ask(question.clone())]);
    fixture.trigger("one", TriggerEvent::Timer(1.0), vec![Action::Ask(question)]);
    let mut harness = playing(&fixture);
    harness.expect(&["HOST", "You have 0.", "Tea", "Water", "PICK", "Select"]);
    harness.tap(Key::Num3);
    harness.view.flow.options.language = Some("de".into());
    harness.wait(1.0);
    harness.expect(&["Du hast 3.", "Tee"]);
    [PadControl::DPad(PadDirection::Down), PadControl::West].into_iter().for_each(|control| harness.pad_tap(control));
    harness.wait(0.1);
    assert!(harness.view.state().variable("pick") == 2 && !harness.shows("Tee"));
}

#[test]
fn a_keypad_takes_the_zero_key_and_the_d_pad() {
    let mut fixture = Fixture::new();
    post(&mut fixture, 0.0, 1.5, Behaviour::Keypad(Keypad { code: "0507".into(), ..Default::default() }));
    let mut harness = playing(&fixture);
    [Key::E, Key::Num0].into_iter().for_each(|key| harness.tap(key));
    let mut type_after = |moves: &[PadDirection]| {
        for control in moves.iter().map(|&direction| PadControl::DPad(direction)).chain([PadControl::West]) {
            harness.pad_tap(control);
            harness.wait(0.1);
        }
    };
    type_after(&[PadDirection::Up; 2]);
    type_after(&[PadDirection::Left, PadDirection::Down, PadDirection::Down]);
    let menu = harness.view.state().menu(&harness.session().level.world).unwrap();
    assert_eq!(menu.content, MenuContent::Keypad { typed: "050".into(), length: 4 });
    harness.expect(&["9", "Close", "LEFT BUMPER / RIGHT BUMPER"]);
}

#[test]
fn a_long_note_is_read_whole_in_a_small_window() {
    let mut fixture = Fixture::new();
    let text = "The well ran dry in the third week. ".repeat(55);
    post(&mut fixture, 0.0, 1.5, Behaviour::Note(Note { title: "Diary".into(), text: text.clone() }));
    let mut harness = playing(&fixture);
    harness.size = egui::vec2(800.0, 450.0);
    harness.expect(&["Read"]);
    harness.tap(Key::E);
    assert!(harness.find(&text).unwrap().bottom() < harness.find("Close").unwrap().top());
    harness.wait(0.1);
    harness.tap(Key::E);
    assert!(!harness.shows("DIARY"));
}

#[test]
fn a_sign_is_shown_only_in_range_and_in_sight() {
    let mut fixture = Fixture::new();
    let sign = |text: &str, range| Behaviour::Sign(Sign { text: text.into(), range });
    post(&mut fixture, -4.0, 10.0, sign("Near", 15.0));
    post(&mut fixture, 0.0, 20.0, sign("Far", 15.0));
    post(&mut fixture, 6.0, 10.0, sign("Walled", 15.0));
    post(&mut fixture, 0.0, -5.0, sign("Behind", 15.0));
    fixture.place("one", ObjectKind::Prop(Prop::default()), 3.0, 5.0).scale = Vec3::new(2.0, 5.0, 1.0);
    let harness = playing(&fixture);
    assert_eq!(["Near", "Far", "Walled", "Behind"].map(|text| harness.shows(text)), [true, false, false, false]);
    assert!(harness.find("Near").unwrap().right() < 640.0);
}

#[test]
fn a_hidden_door_has_no_prompt_and_is_counted_with_the_score_in_the_summary() {
    let mut fixture = Fixture::new();
    let door = post(&mut fixture, 0.0, 1.5, BehaviourKind::Secret.with_defaults());
    let motion = DoorMotion { slide: Vec3::Y * 3.0, ..Default::default() };
    door.kind = ObjectKind::Prop(Prop { motion: Some(motion.into()), ..Default::default() });
    fixture.place("one", ObjectKind::Zone, 0.0, 4.0).behaviours.push(BehaviourKind::Score.with_defaults());
    let mut harness = playing(&fixture);
    assert!(harness.shows("SCORE") && !harness.shows("Open"));
    harness.tap(Key::E);
    harness.wait(2.0);
    harness.expect(&["Secret found"]);
    harness.finish_level();
    harness.expect(&["SECRETS", "1/1", "SCORE", "100"]);
}

#[test]
fn a_script_hears_the_ability_key_fills_the_hud_and_leaves_one_rope() {
    let mut harness = playing(&with_level_script(
        r##"fn on_tick(seconds) {
            if is_held("ability") {
                show_text("state", "Hooked");
                show_bar("Rope", 0.5, "#40c0ff");
                draw_beam(eye(), eye() + aim() * 9.0, 0.05, "#806040");
            }
        }"##,
    ));
    let beams = |harness: &Harness| {
        view(harness).sprites.iter().filter(|it| matches!(it.facing, SpriteFacing::Beam { .. })).count()
    };
    harness.frame([harness.key(Key::F, true)]);
    harness.frame([]);
    let one_rope = beams(&harness);
    harness.hold(Key::S, 0.5);
    harness.expect(&["Hooked", "ROPE"]);
    assert!(one_rope > 0 && beams(&harness) == one_rope);
    harness.frame([harness.key(Key::F, false)]);
    harness.wait(0.3);
    assert_eq!(beams(&harness), 0);
}

#[test]
fn a_stopped_script_is_logged_once_with_its_file_and_line() {
    let mut harness = playing(&with_level_script("fn on_tick(seconds) {\n    no_such_function();\n}"));
    assert!(harness.view.next_script_failure().unwrap().contains("level.rhai, line 2"));
    harness.wait(0.1);
    assert_eq!(harness.view.next_script_failure(), None);
}

#[test]
fn a_conveyors_texture_moves_at_its_speed() {
    let mut fixture = Fixture::new();
    fixture.guard("one", 60.0, 60.0);
    let conveyor = || Behaviour::Conveyor(Conveyor { velocity: Vec3::X * 2.0 });
    let belt = post(&mut fixture, 5.0, 5.0, conveyor());
    (belt.kind, belt.rotation.y) = (ObjectKind::Prop(Prop { shape: Some(Box::default()), ..Prop::default() }), 90.0);
    // A model's texture stays where it is.
    post(&mut fixture, 9.0, 5.0, conveyor());
    let harness = playing(&fixture);
    let view = view(&harness);
    assert!(
        view.texture_shifts.len() == 1 && view.texture_shifts[&1].abs_diff_eq(Vec3::NEG_Z * 2.0 * view.seconds, 0.001)
    );
}

#[test]
fn what_spawners_phases_and_scripts_name_is_loaded_with_the_level() {
    let mut fixture = Fixture::new();
    let summoner =
        script(&mut fixture, "imp.rhai", r#"fn on_start() { spawn_enemy("bat", eye()); play_sound("screech.wav"); }"#);
    let enemies = &mut fixture.project.definitions.enemies;
    for name in ["grunt", "imp", "bat", "unused"] {
        enemies.insert(name.into(), EnemyConfig { model: name.into(), ..Default::default() });
    }
    enemies.get_mut("grunt").unwrap().phases.push(Phase { becomes: Some("imp".into()), ..Default::default() });
    enemies.get_mut("imp").unwrap().scripts.push(summoner);
    let waves = vec![Wave { enemy: "grunt".into(), count: 1 }];
    let spawner = Behaviour::Spawner(Spawner { waves, sound: Some("horn.ogg".into()), ..Default::default() });
    fixture.place("one", ObjectKind::Zone, 30.0, 0.0).behaviours.push(spawner);
    let harness = Harness::in_editor(&fixture);
    let unplaced = &harness.session().level.unplaced;
    assert_eq!(unplaced.models, ["bat", "grunt", "imp"].map(Into::into).into());
    assert_eq!(unplaced.sounds, ["horn.ogg", "screech.wav"].map(Into::into).into());
}
