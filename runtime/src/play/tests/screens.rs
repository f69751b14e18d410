use egui::{Event, FontDefinitions, FontFamily, Key, Pos2, Rect, Shape, vec2};
use ridgeline_formats::{
    player::{
        options::{Options, PadControl, PadDirection},
        storage::PlayerFolder,
    },
    project::{
        definitions::Items,
        story::{Action, TriggerEvent},
    },
};
use ridgeline_sim::Difficulty;
use tempfile::tempdir;

use super::{fixture::Fixture, harness::Harness};
use crate::play::PlayStatus;

#[test]
fn the_campaign_runs_from_title_to_credits_and_carries_the_inventory() {
    let data = tempdir().unwrap();
    let mut harness = Harness::shipped(&Fixture::new(), data.path());
    assert!(harness.shows("DUST") && !harness.shows("CONTINUE"));
    harness.click("NEW GAME");
    harness.click("HARD");
    harness.expect(&["BRIEFING", "THE PLAIN", "Cross the plain."]);
    harness.tap(Key::Enter);
    harness.wait(0.5);
    assert_eq!(harness.bullets(), 50);
    harness.tap(Key::Enter);
    harness.finish_level();
    harness.expect(&["LEVEL COMPLETE", "ACCURACY", "0%"]);
    harness.click("CONTINUE");
    harness.expect(&["The Fort"]);
    assert_eq!((harness.bullets(), harness.view.recorder().progress().difficulty), (49, Difficulty::Hard));
    harness.finish_level();
    harness.click("CONTINUE");
    harness.expect(&["THE END", "The dust settled."]);
    harness.click("CONTINUE");
    harness.frame_seconds = 0.25;
    harness.wait(5.0);
    harness.expect(&["DESIGN", "The designer", "The modeller", "jeep.3ds", "CC BY 4.0"]);
    harness.wait(8.0);
    harness.expect(&["kira", "epaint_default_fonts"]);
    harness.wait(20.0);
    harness.click("QUIT");
    assert_eq!(harness.status, PlayStatus::Quit);
}

#[test]
fn a_trigger_chooses_the_next_level_or_ends_the_game() {
    let (mut fixture, data) = (Fixture::new(), tempdir().unwrap());
    fixture.project.game.levels.truncate(1);
    fixture.trigger("one", TriggerEvent::Timer(0.2), vec![Action::ChangeLevel("two".into())]);
    fixture.trigger("two", TriggerEvent::Timer(0.2), vec![Action::Win]);
    let mut harness = Harness::new_game(&fixture, data.path());
    for next in ["The Fort", "THE END"] {
        harness.wait(1.0);
        harness.click("CONTINUE");
        harness.expect(&[next]);
    }
}

#[test]
fn a_level_that_will_not_load_is_reported_and_the_game_goes_on() {
    let (mut fixture, data) = (Fixture::new(), tempdir().unwrap());
    fixture.levels.remove("two");
    let mut harness = Harness::new_game(&fixture, data.path());
    harness.finish_level();
    harness.click("CONTINUE");
    harness.expect(&["NOT LOADED", "levels/two/level.ron"]);
    harness.click("OK");
    harness.click("QUIT TO TITLE");
    harness.expect(&["NEW GAME"]);
}

#[test]
fn a_pad_alone_starts_saves_and_quits_a_game() {
    let data = tempdir().unwrap();
    let mut harness = Harness::shipped(&Fixture::new(), data.path());
    let (a, b) = (PadControl::South, PadControl::East);
    let (down, up) = (PadControl::DPad(PadDirection::Down), PadControl::LeftStick(PadDirection::Up));
    let mut press = |controls: &[PadControl], then: &[&str]| {
        controls.iter().for_each(|&control| harness.pad_tap(control));
        harness.expect(then);
    };
    press(&[a, a], &["BRIEFING", "A"]);
    press(&[a, PadControl::Start], &["PAUSED"]);
    press(&[down, a, a], &["SLOT 1", "The Plain"]);
    press(&[b, up, up, a], &["QUIT TO THE TITLE?"]);
    press(&[down, a], &["CONTINUE"]);
}

#[test]
fn a_held_pad_direction_repeats_and_a_slow_frame_loses_no_key() {
    let data = tempdir().unwrap();
    let mut harness = Harness::shipped(&Fixture::new(), data.path());
    let keys = [Key::ArrowDown, Key::Enter, Key::ArrowDown, Key::ArrowDown];
    harness.frame(keys.map(|key| [harness.key(key, true), harness.key(key, false)]).concat());
    harness.wait(0.1);
    harness.pad(PadControl::DPad(PadDirection::Right), 1.0);
    harness.wait(1.0);
    assert!((1.25..1.45).contains(&harness.view.flow.options.mouse_sensitivity));
}

#[test]
fn the_key_that_walked_into_the_exit_does_not_choose_on_the_summary() {
    let data = tempdir().unwrap();
    let mut harness = Harness::new_game(&Fixture::new(), data.path());
    for _ in 0..201 {
        // All but the first are the system's repeats.
        harness.frame([harness.key(Key::W, true)]);
        assert!(harness.view.flow.screens.iter().all(|(_, menu)| menu.selected == 0));
    }
    harness.expect(&["LEVEL COMPLETE"]);
    let tick = harness.view.state().tick();
    harness.wait(0.5);
    assert_eq!(harness.view.state().tick(), tick);
}

#[test]
fn options_and_bindings_outlast_the_process() {
    let (fixture, data) = (Fixture::new(), tempdir().unwrap());
    let mut harness = Harness::shipped(&fixture, data.path());
    harness.click("OPTIONS");
    harness.click("INVERT LOOK");
    let knob = harness.find("50%").unwrap().center() - vec2(100.0, 0.0);
    harness.frame([Event::PointerMoved(knob), harness.button(knob, true)]);
    harness.frame([Event::PointerMoved(knob - vec2(400.0, 0.0))]);
    harness.frame([harness.button(knob, false)]);
    harness.click("CONTROLS");
    harness.click("Space");
    harness.expect(&["Press a key"]);
    harness.tap(Key::E);
    harness.expect(&["E WAS TAKEN FROM USE"]);
    harness.click("Left stick press");
    harness.tap(Key::Escape);
    harness.click("Left stick press");
    harness.pad_tap(PadControl::LeftTrigger);
    harness.expect(&["LEFT TRIGGER WAS TAKEN FROM SECOND FIRE"]);
    drop(harness);

    let options = Options::read(&PlayerFolder::new(data.path())).unwrap();
    assert_eq!((options.invert_look, options.music_volume, options.bindings.len()), (true, 0.0, 4));
    let mut harness = Harness::new_game(&fixture, data.path());
    harness.wait(0.2);
    harness.tap(Key::Space);
    assert!(harness.player().on_ground);
    harness.tap(Key::E);
    assert!(!harness.player().on_ground);
}

#[test]
fn unreadable_options_are_reported_and_the_defaults_used() {
    let data = tempdir().unwrap();
    std::fs::write(data.path().join("options.ron"), "(text_size: big)").unwrap();
    let mut harness = Harness::shipped(&Fixture::new(), data.path());
    harness.expect(&["OPTIONS NOT READ", "options.ron, line 1"]);
    harness.click("OK");
    harness.expect(&["NEW GAME"]);
}

#[test]
fn the_last_row_can_be_reached_in_any_window_at_any_text_size() {
    let data = tempdir().unwrap();
    for (size, text_size) in [(vec2(480.0, 320.0), 1.4), (vec2(600.0, 1200.0), 1.0), (vec2(3440.0, 1440.0), 1.4)] {
        let mut harness = Harness::shipped(&Fixture::new(), data.path());
        (harness.size, harness.view.flow.options.text_size) = (size, text_size);
        harness.frame([]);
        for (opened, last) in [("OPTIONS", "VERTICAL SYNC"), ("CONTROLS", "RESET ALL")] {
            harness.click(opened);
            harness.tap(Key::ArrowUp);
            let window = Rect::from_min_size(Pos2::ZERO, size);
            assert!(harness.find(last).is_some(), "{size}");
            assert!(harness.texts().all(|(_, rect)| window.contains_rect(rect)), "{size}");
            harness.tap(Key::ArrowDown);
        }
    }
}

#[test]
fn in_the_editor_escape_only_pauses_and_f5_is_left_alone() {
    let mut harness = Harness::in_editor(&Fixture::new());
    harness.tap(Key::F5);
    harness.tap(Key::F9);
    assert!(harness.view.flow.toast.is_none());
    harness.tap(Key::Escape);
    harness.tap(Key::Escape);
    assert!(harness.view.replay_speed() == Some(0.0) && !harness.shows("SAVE GAME"));
    harness.view.take_control();
    harness.finish_level();
    harness.click("BACK TO THE EDITOR");
    assert_eq!(harness.status, PlayStatus::Quit);
}

#[test]
fn defeat_offers_the_last_checkpoint_or_the_start() {
    let mut fixture = Fixture::new();
    let fatal = Action::Take(Items { health: 1000.0, ..Default::default() });
    fixture.trigger("one", TriggerEvent::Timer(1.0), vec![Action::Checkpoint, Action::Wait(0.5), fatal]);
    let mut harness = Harness::in_editor(&fixture);
    harness.wait(3.2);
    harness.expect(&["YOU DIED"]);
    harness.click("TRY AGAIN");
    assert!((59..66).contains(&harness.view.state().tick()) && harness.view.state().outcome().is_none());
    harness.wait(2.2);
    harness.click("RESTART LEVEL");
    assert!(harness.view.state().tick() < 5);

    fixture.trigger("one", TriggerEvent::Timer(0.1), vec![Action::Lose("The bridge fell.".into())]);
    let mut harness = Harness::in_editor(&fixture);
    harness.wait(1.8);
    harness.expect(&["YOU FAILED", "The bridge fell."]);
}

#[test]
fn the_designers_font_is_used_where_it_has_the_letters_and_a_broken_one_is_passed_over() {
    let data = tempdir().unwrap();
    let mut fixture = Fixture::new();
    (fixture.project.game.title, fixture.project.game.theme.font) = ("Dust🚀".into(), Some("font".into()));
    let mut families_with = |font: &[u8]| {
        fixture.assets.insert("font".into(), font.to_vec());
        let mut harness = Harness::shipped(&fixture, data.path());
        harness.wait(0.1);
        let title = harness.output.shapes.iter().find_map(|clipped| match &clipped.shape {
            Shape::Text(text) if text.galley.text() == "DUST🚀" => Some(text.galley.job.clone()),
            _ => None,
        });
        title.unwrap().sections.iter().map(|section| section.format.font_id.family.clone()).collect::<Vec<_>>()
    };
    let families = families_with(&FontDefinitions::default().font_data["Hack"].font);
    assert_eq!(families, [FontFamily::Name("font".into()), FontFamily::Proportional]);
    assert_eq!(families_with(b"no font at all"), [FontFamily::Proportional]);
}

#[test]
fn random_input_in_any_window_always_leaves_something_to_see() {
    let (mut fixture, data) = (Fixture::new(), tempdir().unwrap());
    fixture.guard("one", 3.0, 6.0);
    let mut harness = Harness::new_game(&fixture, data.path());
    harness.frame_seconds = 0.2;
    let keys = [Key::Enter, Key::Enter, Key::Escape, Key::W, Key::S, Key::A, Key::D, Key::Delete, Key::F5, Key::F9];
    let mut seed = 1_u32;
    let mut roll = |sides: usize| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 8) as usize % sides
    };
    for _ in 0..2000 {
        let at = Pos2::new(roll(1280) as f32, roll(720) as f32);
        let event = match roll(8) {
            0 => Event::PointerMoved(at),
            1 => harness.button(at, roll(2) == 0),
            2 => Event::WindowFocused(roll(8) > 0),
            _ => harness.key(keys[roll(keys.len())], roll(3) > 0),
        };
        if roll(40) == 0 {
            harness.size = [vec2(1.0, 1.0), vec2(1280.0, 40.0), vec2(300.0, 900.0), vec2(1280.0, 720.0)][roll(4)];
        }
        harness.frame([event]);
        let is_fading_out = harness.view.flow.screens.is_empty() && harness.view.state().outcome().is_some();
        assert!(harness.size.x < 2.0 || is_fading_out || harness.texts().next().is_some());
    }
}
