//! Leaving the window and coming back, as each system reports it.

use egui::{CursorGrab, Event, Key, ViewportCommand, pos2, vec2};
use ridgeline_formats::player::options::PadControl;

use super::{
    fixture::{CALM_HERTZ, Fixture},
    harness::Harness,
};

fn grabs(harness: &Harness) -> Vec<CursorGrab> {
    let grab = |command: &_| if let ViewportCommand::CursorGrab(kind) = *command { Some(kind) } else { None };
    harness.window_commands().filter_map(grab).collect()
}

fn walking(data: &tempfile::TempDir) -> Harness {
    let mut harness = Harness::new_game(&Fixture::new(), data.path());
    harness.frame([harness.key(Key::S, true)]);
    harness.wait(0.5);
    assert!(harness.player().velocity.z > 5.0);
    harness
}

#[track_caller]
fn assert_resumes_at_rest(harness: &mut Harness) {
    harness.expect(&["PAUSED"]);
    harness.frame([harness.key(Key::Enter, true), harness.key(Key::Enter, false)]);
    assert_eq!(grabs(harness), [CursorGrab::Confined, CursorGrab::Locked]);
    harness.wait(0.6);
    assert!(harness.view.is_in_control());
    assert_eq!((harness.player().velocity.z, harness.bullets()), (0.0, 50));
}

#[test]
fn losing_the_focus_pauses_frees_the_mouse_and_lets_go_of_keys() {
    let mut harness = Harness::in_editor(&Fixture::new());
    assert_eq!(grabs(&harness), [CursorGrab::Confined, CursorGrab::Locked]);
    harness.frame([harness.key(Key::S, true)]);
    harness.frame([Event::WindowFocused(false)]);
    assert_eq!(grabs(&harness), [CursorGrab::None]);
    let tick = harness.view.state().tick();
    harness.frame([Event::WindowFocused(true)]);
    harness.wait(0.5);
    assert_eq!(harness.view.state().tick(), tick);
    harness.view.take_control();
    harness.wait(0.6);
    assert_eq!((harness.player().velocity.z, harness.bullets()), (0.0, 50));
}

#[test]
fn a_hidden_window_pauses_whichever_of_focus_and_sight_comes_and_goes_first() {
    for (loses_focus_first, gets_focus_first) in [(false, false), (false, true), (true, false), (true, true)] {
        let data = tempfile::tempdir().unwrap();
        let mut harness = walking(&data);
        let tick = harness.view.state().tick();
        harness.hidden = !loses_focus_first;
        harness.frame([Event::WindowFocused(false)]);
        assert_eq!(grabs(&harness), [CursorGrab::None]);
        harness.hidden = true;
        harness.pad_tap(PadControl::South);
        harness.hidden = gets_focus_first;
        harness.frame([Event::WindowFocused(true)]);
        harness.hidden = false;
        harness.wait(0.5);
        assert_eq!(harness.view.state().tick(), tick);
        assert_resumes_at_rest(&mut harness);
    }
}

#[test]
fn a_window_that_is_covered_but_keeps_the_focus_pauses() {
    let data = tempfile::tempdir().unwrap();
    let mut harness = walking(&data);
    harness.hidden = true;
    harness.frame([harness.key(Key::S, false)]);
    harness.hidden = false;
    harness.frame([]);
    assert_resumes_at_rest(&mut harness);
}

#[test]
fn a_window_that_got_no_frames_while_it_was_away_comes_back_paused_where_it_was() {
    let data = tempfile::tempdir().unwrap();
    let mut harness = walking(&data);
    let (tick, yaw) = (harness.view.state().tick(), harness.session().eye().yaw);
    let frame_seconds = std::mem::replace(&mut harness.frame_seconds, 600.0);
    let on_the_way = [Event::MouseMoved(vec2(-90.0, 0.0)), Event::MouseMoved(vec2(-70.0, 0.0))];
    harness.frame([&on_the_way[..], &[Event::WindowFocused(false), Event::WindowFocused(true)]].concat());
    harness.frame_seconds = frame_seconds;
    assert_eq!((harness.view.state().tick(), harness.session().eye().yaw), (tick, yaw));
    assert_resumes_at_rest(&mut harness);
}

#[test]
fn a_cursor_outside_the_window_is_brought_in_before_it_is_locked_and_the_view_stays() {
    let mut harness = Harness::in_editor(&Fixture::new());
    let commands: Vec<_> = harness.window_commands().cloned().collect();
    assert_eq!(commands.first(), Some(&ViewportCommand::CursorPosition(pos2(640.0, 360.0))));
    assert!(commands.contains(&ViewportCommand::CursorGrab(CursorGrab::Locked)));
    harness.frame([Event::PointerMoved(pos2(640.0, 360.0)), Event::MouseMoved(vec2(-900.0, 200.0))]);
    assert_eq!(harness.session().eye().yaw, 0.0);

    harness.tap(Key::Escape);
    harness.view.take_control();
    harness.frame([]);
    assert_eq!(harness.window_commands().count(), grabs(&harness).len());
    harness.frame([Event::MouseMoved(vec2(-100.0, 0.0))]);
    assert!((harness.session().eye().yaw - 6.0).abs() < 0.01);
}

#[test]
fn the_game_is_silent_while_it_is_left_hidden_or_blocked_but_not_while_it_is_only_paused() {
    let data = tempfile::tempdir().unwrap();
    let mut harness = walking(&data);
    let is_heard = |harness: &mut Harness| harness.record_after(0.1).amplitude_at(CALM_HERTZ) > 0.05;
    harness.record_after(1.6);
    assert!(is_heard(&mut harness));
    harness.mixer.wait(2.1, true);
    assert!(!is_heard(&mut harness));

    harness.tap(Key::Escape);
    harness.wait(3.0);
    assert!(is_heard(&mut harness));
    harness.mixer.wait(2.1, true);
    assert!(is_heard(&mut harness));

    harness.frame([Event::WindowFocused(false)]);
    assert!(!is_heard(&mut harness));
    harness.frame([Event::WindowFocused(true)]);
    assert!(is_heard(&mut harness));
    harness.hidden = true;
    harness.frame([]);
    assert!(!is_heard(&mut harness));
}
