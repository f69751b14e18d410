use eframe::egui::{CursorGrab, Event, Key, Modifiers, MouseWheelUnit, TouchPhase, ViewportCommand, vec2};
use ridgeline_formats::player::options::{PadControl, PadDirection};

use super::{fixture::Fixture, harness::Harness};
use crate::input::PadEvent;

fn playing() -> Harness {
    let mut rig = Harness::in_editor(&Fixture::new());
    rig.wait(0.5);
    rig
}

fn grabs(rig: &Harness) -> Vec<CursorGrab> {
    let commands = rig.output.viewport_output.values().flat_map(|viewport| &viewport.commands);
    commands
        .filter_map(|command| if let ViewportCommand::CursorGrab(kind) = command { Some(*kind) } else { None })
        .collect()
}

#[test]
fn keys_walk_by_their_place_and_shift_runs() {
    let mut rig = playing();
    // The key in the place of S on a Dvorak keyboard.
    rig.frame([Event::Key {
        key: Key::O,
        physical_key: Some(Key::S),
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    }]);
    rig.wait(0.5);
    let walking = rig.player().velocity.z;
    assert!((walking - 5.5).abs() < 0.1, "{walking}");
    rig.modifiers = Modifiers::SHIFT;
    rig.wait(0.5);
    assert!(rig.player().velocity.z > walking * 1.4);
}

#[test]
fn arrows_walk_and_turn_and_page_keys_look() {
    let mut rig = playing();
    let start = rig.player().feet;
    rig.hold(Key::ArrowLeft, 0.5);
    rig.hold(Key::PageUp, 0.2);
    rig.hold(Key::ArrowUp, 0.5);
    let player = rig.player();
    assert!((player.yaw - 80.0).abs() < 0.1 && (player.pitch - 20.0).abs() < 0.1, "{player:?}");
    assert!(player.feet.x < start.x - 1.5);
}

#[test]
fn the_mouse_turns_the_picture_before_the_next_tick() {
    let mut rig = playing();
    rig.frame_seconds = 1e-6;
    let tick = rig.view.state().tick();
    rig.frame([Event::MouseMoved(vec2(500.0, 100.0))]);
    let eye = rig.session().eye();
    assert_eq!(rig.view.state().tick(), tick);
    assert!((eye.yaw + 30.0).abs() < 0.01 && (eye.pitch + 6.0).abs() < 0.01, "{eye:?}");
    (rig.view.flow.options.invert_look, rig.view.flow.options.mouse_sensitivity) = (true, 2.0);
    rig.frame([Event::MouseMoved(vec2(0.0, 100.0))]);
    assert!((rig.session().eye().pitch - 6.0).abs() < 0.01);
}

#[test]
fn play_keeps_real_time_at_any_frame_rate() {
    for frames_per_second in [10.0, 144.0] {
        let mut rig = playing();
        rig.frame_seconds = 1.0 / frames_per_second;
        let before = rig.view.state().tick();
        rig.wait(2.0);
        assert!((rig.view.state().tick() - before).abs_diff(120) <= 1);
    }
}

#[test]
fn frames_between_ticks_show_the_player_moving_on() {
    let mut rig = playing();
    rig.frame([rig.key(Key::S, true)]);
    rig.wait(0.5);
    rig.frame_seconds = 1.0 / 240.0;
    for _ in 0..12 {
        let before = rig.session().eye().position.z;
        rig.frame([]);
        assert!((rig.session().eye().position.z - before - 5.5 / 240.0).abs() < 0.002);
    }
}

#[test]
fn a_click_between_two_ticks_still_fires() {
    let mut rig = playing();
    rig.frame_seconds = 0.001;
    rig.frame([rig.button(Default::default(), true), rig.button(Default::default(), false)]);
    rig.wait(0.05);
    assert_eq!(rig.bullets(), 49);
}

#[test]
fn numbers_and_the_wheel_change_weapons() {
    let mut rig = playing();
    rig.tap(Key::Num1);
    rig.wait(1.0);
    rig.expect(&["PISTOL"]);
    rig.frame([Event::MouseWheel {
        unit: MouseWheelUnit::Line,
        delta: vec2(0.0, -1.0),
        phase: TouchPhase::Move,
        modifiers: Modifiers::NONE,
    }]);
    rig.wait(1.0);
    assert!(rig.shows("RIFLE") && !rig.shows("PISTOL"));
}

#[test]
fn a_number_key_works_again_after_shift_changed_it_midway() {
    let mut rig = playing();
    let one = |key, pressed| Event::Key {
        key,
        physical_key: Some(Key::Num1),
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    for _ in 0..2 {
        rig.frame([one(Key::Exclamationmark, true), one(Key::Num1, false)]);
        rig.wait(1.0);
        assert_eq!(rig.view.state().inventory().held.as_deref(), Some("pistol"));
        rig.tap(Key::Num2);
        rig.wait(1.0);
    }
}

#[test]
fn a_key_held_from_a_menu_does_nothing_until_it_is_pressed_again() {
    let data = tempfile::tempdir().unwrap();
    let mut rig = Harness::new_game(&Fixture::new(), data.path());
    rig.wait(1.0);
    rig.tap(Key::Escape);
    (0..30).for_each(|_| rig.frame([rig.key(Key::Enter, true)]));
    assert!(!rig.shows("PAUSED") && rig.bullets() == 50);
    rig.frame([rig.key(Key::Enter, false)]);
    rig.tap(Key::Enter);
    assert_eq!(rig.bullets(), 49);
}

#[test]
fn a_key_that_egui_takes_for_the_clipboard_still_acts() {
    let mut rig = playing();
    rig.modifiers = Modifiers::CTRL;
    rig.frame([Event::Copy]);
    rig.modifiers = Modifiers::NONE;
    rig.wait(0.3);
    assert!(rig.player().crouched);
    rig.frame([rig.key(Key::C, false)]);
    rig.wait(0.3);
    assert!(!rig.player().crouched);
}

#[test]
fn losing_the_focus_pauses_frees_the_mouse_and_lets_go_of_keys() {
    let mut rig = Harness::in_editor(&Fixture::new());
    assert_eq!(grabs(&rig), [CursorGrab::Confined, CursorGrab::Locked]);
    rig.frame([rig.key(Key::S, true)]);
    rig.frame([Event::WindowFocused(false)]);
    assert_eq!(grabs(&rig), [CursorGrab::None]);
    let tick = rig.view.state().tick();
    rig.frame([Event::WindowFocused(true)]);
    rig.wait(0.5);
    assert_eq!(rig.view.state().tick(), tick);
    rig.view.take_control();
    rig.wait(0.6);
    assert_eq!((rig.player().velocity.z, rig.bullets()), (0.0, 50));
}

#[test]
fn a_pad_walks_looks_and_fires_and_may_come_and_go() {
    let mut rig = playing();
    rig.pad(PadControl::LeftStick(PadDirection::Down), 0.1);
    rig.wait(0.3);
    assert_eq!(rig.player().velocity.z, 0.0);
    rig.pad(PadControl::LeftStick(PadDirection::Down), 0.56);
    rig.wait(0.7);
    assert!((rig.player().velocity.z - 2.75).abs() < 0.2, "{:?}", rig.player());
    rig.pad(PadControl::RightStick(PadDirection::Left), 1.0);
    rig.pad(PadControl::RightTrigger, 1.0);
    rig.wait(0.5);
    assert!((rig.player().yaw - 80.0).abs() < 3.0 && rig.bullets() < 50);

    rig.view.pads.push([PadEvent::Unplugged]);
    rig.frame([]);
    assert_eq!(rig.view.replay_speed(), Some(0.0));
    let (yaw, bullets) = (rig.player().yaw, rig.bullets());
    rig.pad_tap(PadControl::Start);
    rig.wait(0.2);
    assert!(rig.view.is_in_control() && rig.player().on_ground);
    assert_eq!((rig.player().yaw, rig.bullets()), (yaw, bullets));
}
