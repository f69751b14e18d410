use eframe::egui::{Event, FontDefinitions, FontFamily, Key, Pos2, Rect, Shape, vec2};
use ridgeline_formats::{
    player::options::{Options, PadControl, PadDirection},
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
    let mut rig = Harness::shipped(&Fixture::new(), data.path());
    assert!(rig.shows("DUST") && !rig.shows("CONTINUE"));
    rig.click("NEW GAME");
    rig.click("HARD");
    rig.expect(&["BRIEFING", "THE PLAIN", "Cross the plain."]);
    rig.tap(Key::Enter);
    rig.wait(0.5);
    assert_eq!(rig.bullets(), 50);
    rig.tap(Key::Enter);
    rig.finish_level();
    rig.expect(&["LEVEL COMPLETE", "ACCURACY", "0%"]);
    rig.click("CONTINUE");
    rig.expect(&["The Fort"]);
    assert_eq!((rig.bullets(), rig.view.recorder().progress().difficulty), (49, Difficulty::Hard));
    rig.finish_level();
    rig.click("CONTINUE");
    rig.expect(&["THE END", "The dust settled."]);
    rig.click("CONTINUE");
    rig.frame_seconds = 0.25;
    rig.wait(5.0);
    rig.expect(&["DESIGN", "The designer", "The modeller", "jeep.3ds", "CC BY 4.0"]);
    rig.wait(8.0);
    rig.expect(&["kira", "epaint_default_fonts"]);
    rig.wait(20.0);
    rig.click("QUIT");
    assert_eq!(rig.status, PlayStatus::Quit);
}

#[test]
fn a_trigger_chooses_the_next_level_or_ends_the_game() {
    let (mut fixture, data) = (Fixture::new(), tempdir().unwrap());
    fixture.project.game.levels.truncate(1);
    fixture.trigger("one", TriggerEvent::Timer(0.2), vec![Action::ChangeLevel("two".into())]);
    fixture.trigger("two", TriggerEvent::Timer(0.2), vec![Action::Win]);
    let mut rig = Harness::new_game(&fixture, data.path());
    for next in ["The Fort", "THE END"] {
        rig.wait(1.0);
        rig.click("CONTINUE");
        rig.expect(&[next]);
    }
}

#[test]
fn a_level_that_will_not_load_is_reported_and_the_game_goes_on() {
    let (mut fixture, data) = (Fixture::new(), tempdir().unwrap());
    fixture.levels.remove("two");
    let mut rig = Harness::new_game(&fixture, data.path());
    rig.finish_level();
    rig.click("CONTINUE");
    rig.expect(&["NOT LOADED", "levels/two/level.ron"]);
    rig.click("OK");
    rig.click("QUIT TO TITLE");
    rig.expect(&["NEW GAME"]);
}

#[test]
fn a_pad_alone_starts_saves_and_quits_a_game() {
    let data = tempdir().unwrap();
    let mut rig = Harness::shipped(&Fixture::new(), data.path());
    let (a, b, down, up) = (
        PadControl::South,
        PadControl::East,
        PadControl::DPad(PadDirection::Down),
        PadControl::LeftStick(PadDirection::Up),
    );
    let mut press = |controls: &[PadControl], then: &[&str]| {
        controls.iter().for_each(|&control| rig.pad_tap(control));
        rig.expect(then);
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
    let mut rig = Harness::shipped(&Fixture::new(), data.path());
    let keys = [Key::ArrowDown, Key::Enter, Key::ArrowDown];
    rig.frame(keys.map(|key| [rig.key(key, true), rig.key(key, false)]).concat());
    rig.wait(0.1);
    rig.pad(PadControl::DPad(PadDirection::Right), 1.0);
    rig.wait(1.0);
    assert!((1.25..1.45).contains(&rig.view.flow.options.mouse_sensitivity));
}

#[test]
fn the_key_that_walked_into_the_exit_does_not_choose_on_the_summary() {
    let data = tempdir().unwrap();
    let mut rig = Harness::new_game(&Fixture::new(), data.path());
    for _ in 0..201 {
        // All but the first are the system's repeats.
        rig.frame([rig.key(Key::W, true)]);
        assert!(rig.view.flow.screens.iter().all(|(_, menu)| menu.selected == 0));
    }
    rig.expect(&["LEVEL COMPLETE"]);
    let tick = rig.view.state().tick();
    rig.wait(0.5);
    assert_eq!(rig.view.state().tick(), tick);
}

#[test]
fn options_and_bindings_outlast_the_process() {
    let (fixture, data) = (Fixture::new(), tempdir().unwrap());
    let mut rig = Harness::shipped(&fixture, data.path());
    rig.click("OPTIONS");
    rig.click("INVERT LOOK");
    let knob = rig.find("50%").unwrap().center() - vec2(100.0, 0.0);
    rig.frame([Event::PointerMoved(knob), rig.button(knob, true)]);
    rig.frame([Event::PointerMoved(knob - vec2(400.0, 0.0))]);
    rig.frame([rig.button(knob, false)]);
    rig.click("CONTROLS");
    rig.click("Space");
    rig.expect(&["Press a key"]);
    rig.tap(Key::E);
    rig.expect(&["E WAS TAKEN FROM USE"]);
    rig.click("Left trigger");
    rig.tap(Key::Escape);
    rig.click("Left trigger");
    rig.pad_tap(PadControl::LeftStickPress);
    rig.expect(&["Left stick press"]);
    drop(rig);

    let options = Options::read(data.path()).unwrap();
    assert_eq!((options.invert_look, options.music_volume, options.bindings.len()), (true, 0.0, 3));
    let mut rig = Harness::new_game(&fixture, data.path());
    rig.wait(0.2);
    rig.tap(Key::Space);
    assert!(rig.player().on_ground);
    rig.tap(Key::E);
    assert!(!rig.player().on_ground);
}

#[test]
fn unreadable_options_are_reported_and_the_defaults_used() {
    let data = tempdir().unwrap();
    std::fs::write(data.path().join("options.ron"), "(text_size: big)").unwrap();
    let mut rig = Harness::shipped(&Fixture::new(), data.path());
    rig.expect(&["OPTIONS NOT READ", "options.ron, line 1"]);
    rig.click("OK");
    rig.expect(&["NEW GAME"]);
}

#[test]
fn the_last_row_can_be_reached_in_any_window_at_any_text_size() {
    let data = tempdir().unwrap();
    for (size, text_size) in [(vec2(480.0, 320.0), 1.4), (vec2(600.0, 1200.0), 1.0), (vec2(3440.0, 1440.0), 1.4)] {
        let mut rig = Harness::shipped(&Fixture::new(), data.path());
        (rig.size, rig.view.flow.options.text_size) = (size, text_size);
        rig.frame([]);
        for (opened, last) in [("OPTIONS", "VERTICAL SYNC"), ("CONTROLS", "RESET ALL")] {
            rig.click(opened);
            rig.tap(Key::ArrowUp);
            let window = Rect::from_min_size(Pos2::ZERO, size);
            assert!(rig.find(last).is_some() && rig.texts().all(|(_, rect)| window.contains_rect(rect)), "{size}");
            rig.tap(Key::ArrowDown);
        }
    }
}

#[test]
fn in_the_editor_escape_only_pauses_and_f5_is_left_alone() {
    let mut rig = Harness::in_editor(&Fixture::new());
    rig.tap(Key::F5);
    rig.tap(Key::F9);
    assert!(rig.view.flow.toast.is_none());
    rig.tap(Key::Escape);
    rig.tap(Key::Escape);
    assert!(rig.view.replay_speed() == Some(0.0) && !rig.shows("SAVE GAME"));
    rig.view.take_control();
    rig.finish_level();
    rig.click("BACK TO THE EDITOR");
    assert_eq!(rig.status, PlayStatus::Quit);
}

#[test]
fn defeat_offers_the_last_checkpoint_or_the_start() {
    let mut fixture = Fixture::new();
    let fatal = Action::Take(Items { health: 1000.0, ..Default::default() });
    fixture.trigger("one", TriggerEvent::Timer(1.0), vec![Action::Checkpoint, Action::Wait(0.5), fatal]);
    let mut rig = Harness::in_editor(&fixture);
    rig.wait(3.2);
    rig.expect(&["YOU DIED"]);
    rig.click("TRY AGAIN");
    assert!((59..66).contains(&rig.view.state().tick()) && rig.view.state().outcome().is_none());
    rig.wait(2.2);
    rig.click("RESTART LEVEL");
    assert!(rig.view.state().tick() < 5);

    fixture.trigger("one", TriggerEvent::Timer(0.1), vec![Action::Lose("The bridge fell.".into())]);
    let mut rig = Harness::in_editor(&fixture);
    rig.wait(1.8);
    rig.expect(&["YOU FAILED", "The bridge fell."]);
}

#[test]
fn the_designers_font_is_used_where_it_has_the_letters_and_a_broken_one_is_passed_over() {
    let data = tempdir().unwrap();
    let mut fixture = Fixture::new();
    (fixture.project.game.title, fixture.project.game.theme.font) = ("Dust山".into(), Some("font".into()));
    let mut families_with = |font: &[u8]| {
        fixture.assets.insert("font".into(), font.to_vec());
        let mut rig = Harness::shipped(&fixture, data.path());
        rig.wait(0.1);
        let title = rig.output.shapes.iter().find_map(|clipped| match &clipped.shape {
            Shape::Text(text) if text.galley.text() == "DUST山" => Some(text.galley.job.clone()),
            _ => None,
        });
        title.unwrap().sections.iter().map(|section| section.format.font_id.family.clone()).collect::<Vec<_>>()
    };
    assert_eq!(
        families_with(&FontDefinitions::default().font_data["Hack"].font),
        [FontFamily::Name("font".into()), FontFamily::Proportional]
    );
    assert_eq!(families_with(b"no font at all"), [FontFamily::Proportional]);
}

#[test]
fn random_input_in_any_window_always_leaves_something_to_see() {
    let (mut fixture, data) = (Fixture::new(), tempdir().unwrap());
    fixture.guard("one", 3.0, 6.0);
    let mut rig = Harness::new_game(&fixture, data.path());
    rig.frame_seconds = 0.2;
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
            1 => rig.button(at, roll(2) == 0),
            2 => Event::WindowFocused(roll(8) > 0),
            _ => rig.key(keys[roll(keys.len())], roll(3) > 0),
        };
        if roll(40) == 0 {
            rig.size = [vec2(1.0, 1.0), vec2(1280.0, 40.0), vec2(300.0, 900.0), vec2(1280.0, 720.0)][roll(4)];
        }
        rig.frame([event]);
        let is_fading_out = rig.view.flow.screens.is_empty() && rig.view.state().outcome().is_some();
        assert!(rig.size.x < 2.0 || is_fading_out || rig.texts().next().is_some());
    }
}
