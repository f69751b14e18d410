use egui::{Event, Key, Modifiers, MouseWheelUnit, TouchPhase, vec2};
use ridgeline_formats::player::options::{PadControl, PadDirection};

use super::{fixture::Fixture, harness::Harness};
use crate::platform::PadEvent;

fn playing() -> Harness {
    let mut harness = Harness::in_editor(&Fixture::new());
    harness.wait(0.5);
    harness
}

/// `key` is the letter that the layout gives to the key in the place of `physical`.
fn remapped(key: Key, physical: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: Some(physical), pressed, repeat: false, modifiers: Modifiers::NONE }
}

#[test]
fn keys_walk_by_their_place_and_shift_runs() {
    let mut harness = playing();
    // The key in the place of S on a Dvorak keyboard.
    harness.frame([remapped(Key::O, Key::S, true)]);
    harness.wait(0.5);
    let walking = harness.player().velocity.z;
    assert!((walking - 5.5).abs() < 0.1, "{walking}");
    harness.modifiers = Modifiers::SHIFT;
    harness.wait(0.5);
    assert!(harness.player().velocity.z > walking * 1.4);
}

#[test]
fn arrows_walk_and_turn_and_page_keys_look() {
    let mut harness = playing();
    let start = harness.player().feet;
    harness.hold(Key::ArrowLeft, 0.5);
    harness.hold(Key::PageUp, 0.2);
    harness.hold(Key::ArrowUp, 0.5);
    let player = harness.player();
    assert!((player.yaw - 80.0).abs() < 0.1 && (player.pitch - 20.0).abs() < 0.1, "{player:?}");
    assert!(player.feet.x < start.x - 1.5);
}

#[test]
fn the_mouse_turns_the_view_before_the_next_tick() {
    let mut harness = playing();
    // The first motion after the grab is skipped.
    harness.frame([Event::MouseMoved(vec2(1.0, 1.0))]);
    harness.frame_seconds = 1e-6;
    let tick = harness.view.state().tick();
    harness.frame([Event::MouseMoved(vec2(500.0, 100.0))]);
    let eye = harness.session().eye();
    assert_eq!(harness.view.state().tick(), tick);
    assert!((eye.yaw + 30.0).abs() < 0.01 && (eye.pitch + 6.0).abs() < 0.01, "{eye:?}");
    (harness.view.flow.options.invert_look, harness.view.flow.options.mouse_sensitivity) = (true, 2.0);
    harness.frame([Event::MouseMoved(vec2(0.0, 100.0))]);
    assert!((harness.session().eye().pitch - 6.0).abs() < 0.01);
}

#[test]
fn play_keeps_real_time_at_any_frame_rate() {
    for frames_per_second in [10.0, 144.0] {
        let mut harness = playing();
        harness.frame_seconds = 1.0 / frames_per_second;
        let before = harness.view.state().tick();
        harness.wait(2.0);
        assert!((harness.view.state().tick() - before).abs_diff(120) <= 1);
    }
}

#[test]
fn frames_between_ticks_show_the_player_moving_on() {
    let mut harness = playing();
    harness.frame([harness.key(Key::S, true)]);
    harness.wait(0.5);
    harness.frame_seconds = 1.0 / 240.0;
    for _ in 0..12 {
        let before = harness.session().eye().position.z;
        harness.frame([]);
        assert!((harness.session().eye().position.z - before - 5.5 / 240.0).abs() < 0.002);
    }
}

#[test]
fn a_click_between_two_ticks_still_fires() {
    let mut harness = playing();
    harness.frame_seconds = 0.001;
    harness.frame([harness.button(Default::default(), true), harness.button(Default::default(), false)]);
    harness.wait(0.05);
    assert_eq!(harness.bullets(), 49);
}

#[test]
fn numbers_and_the_wheel_change_weapons() {
    let mut harness = playing();
    harness.tap(Key::Num1);
    harness.wait(1.0);
    harness.expect(&["PISTOL"]);
    let (unit, phase) = (MouseWheelUnit::Line, TouchPhase::Move);
    harness.frame([Event::MouseWheel { unit, delta: vec2(0.0, -1.0), phase, modifiers: Modifiers::NONE }]);
    harness.wait(1.0);
    assert!(harness.shows("RIFLE") && !harness.shows("PISTOL"));
}

#[test]
fn a_number_key_works_again_after_shift_changed_it_midway() {
    let mut harness = playing();
    for _ in 0..2 {
        harness.frame([remapped(Key::Exclamationmark, Key::Num1, true), harness.key(Key::Num1, false)]);
        harness.wait(1.0);
        assert_eq!(harness.view.state().inventory().held.as_deref(), Some("pistol"));
        harness.tap(Key::Num2);
        harness.wait(1.0);
    }
}

#[test]
fn a_key_held_from_a_menu_does_nothing_until_it_is_pressed_again() {
    let data = tempfile::tempdir().unwrap();
    let mut harness = Harness::new_game(&Fixture::new(), data.path());
    harness.wait(1.0);
    harness.tap(Key::Escape);
    (0..30).for_each(|_| harness.frame([harness.key(Key::Enter, true)]));
    assert!(!harness.shows("PAUSED") && harness.bullets() == 50);
    harness.frame([harness.key(Key::Enter, false)]);
    harness.tap(Key::Enter);
    assert_eq!(harness.bullets(), 49);
}

#[test]
fn a_key_that_egui_takes_for_the_clipboard_still_acts() {
    let mut harness = playing();
    harness.modifiers = Modifiers::CTRL;
    harness.frame([Event::Copy]);
    harness.modifiers = Modifiers::NONE;
    harness.wait(0.3);
    assert!(harness.player().crouched);
    harness.frame([harness.key(Key::C, false)]);
    harness.wait(0.3);
    assert!(!harness.player().crouched);
}

#[test]
fn a_pad_walks_looks_and_fires_and_may_come_and_go() {
    let mut harness = playing();
    harness.pad(PadControl::LeftStick(PadDirection::Down), 0.1);
    harness.wait(0.3);
    assert_eq!(harness.player().velocity.z, 0.0);
    harness.pad(PadControl::LeftStick(PadDirection::Down), 0.56);
    harness.wait(0.7);
    assert!((harness.player().velocity.z - 2.75).abs() < 0.2, "{:?}", harness.player());
    harness.pad(PadControl::RightStick(PadDirection::Left), 1.0);
    harness.pad(PadControl::RightTrigger, 1.0);
    harness.wait(0.5);
    assert!((harness.player().yaw - 80.0).abs() < 3.0 && harness.bullets() < 50);

    harness.view.pads.push([PadEvent::Unplugged]);
    harness.frame([]);
    assert_eq!(harness.view.replay_speed(), Some(0.0));
    let (yaw, bullets) = (harness.player().yaw, harness.bullets());
    harness.pad_tap(PadControl::Start);
    harness.wait(0.2);
    assert!(harness.view.is_in_control() && harness.player().on_ground);
    assert_eq!((harness.player().yaw, harness.bullets()), (yaw, bullets));
}
