use std::fs;

use egui::Key;
use ridgeline_formats::{
    player::save_slots::SaveSlot,
    project::{
        definitions::Items,
        object::ObjectKind,
        story::{Action, TriggerEvent},
    },
};
use ridgeline_sim::Command;
use tempfile::tempdir;

use super::{
    fixture::{COMBAT_HERTZ, Fixture},
    harness::Harness,
};

/// Fires one shot in the first level, and walks on into the second.
fn reach_second_level(harness: &mut Harness) {
    harness.wait(0.5);
    harness.tap(Key::Enter);
    harness.finish_level();
    harness.click("CONTINUE");
}

#[test]
fn a_fight_in_the_second_level_goes_on_the_same_after_loading_afresh() {
    let (mut fixture, data) = (Fixture::new(), tempdir().unwrap());
    fixture.guard("two", 3.0, 9.0);
    fixture.trigger("two", TriggerEvent::Timer(0.5), vec![Action::Give(Items { armour: 80.0, ..Default::default() })]);
    let mut unbroken = Harness::new_game(&fixture, data.path());
    reach_second_level(&mut unbroken);
    unbroken.hold(Key::ArrowRight, 0.1);
    unbroken.hold(Key::Enter, 2.0);
    unbroken.tap(Key::Escape);
    unbroken.click("SAVE GAME");
    unbroken.click("SLOT 2");

    let mut loaded = Harness::shipped(&fixture, data.path());
    loaded.frame_seconds = 1e-7;
    loaded.click("CONTINUE");
    let turn = loaded.session().eye().yaw - unbroken.session().eye().yaw;
    assert!(turn.rem_euclid(360.0).to_radians().sin().abs() < 1e-3);
    assert!(loaded.record_after(1.6).amplitude_at(COMBAT_HERTZ) > 0.05);
    let after_600_ticks = |harness: &Harness| {
        let mut state = harness.view.state().clone();
        let fire = Command { fire: true, ..Default::default() };
        (0..600).for_each(|_| state.step(&harness.session().level.world, &fire, &mut Vec::new()));
        (state.tick(), state.hash())
    };
    assert_eq!(after_600_ticks(&loaded), after_600_ticks(&unbroken));
}

#[test]
fn quick_save_and_quick_load() {
    let data = tempdir().unwrap();
    let mut harness = Harness::new_game(&Fixture::new(), data.path());
    harness.tap(Key::F9);
    harness.expect(&["NO QUICK SAVE"]);
    harness.hold(Key::S, 0.5);
    harness.wait(1.0);
    let saved_at = harness.player().feet;
    harness.tap(Key::F5);
    harness.expect(&["GAME SAVED"]);
    harness.hold(Key::D, 0.5);
    assert_ne!(harness.player().feet, saved_at);
    harness.tap(Key::F9);
    assert_eq!(harness.player().feet, saved_at);
}

#[test]
fn a_checkpoint_and_a_finished_level_are_both_kept_for_the_next_run() {
    let (mut fixture, data) = (Fixture::new(), tempdir().unwrap());
    fixture.trigger("one", TriggerEvent::Timer(2.0), vec![Action::Checkpoint]);
    Harness::new_game(&fixture, data.path()).wait(3.0);
    let mut harness = Harness::continued(&fixture, data.path());
    assert!((119..126).contains(&harness.view.state().tick()));
    harness.finish_level();
    drop(harness);
    let harness = Harness::continued(&fixture, data.path());
    assert_eq!(harness.session().level.name, "two");
}

#[test]
fn a_damaged_save_is_reported_and_the_others_load() {
    let (fixture, data) = (Fixture::new(), tempdir().unwrap());
    Harness::new_game(&fixture, data.path()).tap(Key::F5);
    let quick = data.path().join(SaveSlot::Quick.file_name());
    fs::write(&quick, &fs::read(&quick).unwrap()[..200]).unwrap();
    let mut harness = Harness::shipped(&fixture, data.path());
    harness.click("LOAD GAME");
    harness.expect(&["it is damaged"]);
    harness.click("QUICK SAVE");
    harness.expect(&["NOT LOADED", "quick.save"]);
    harness.click("OK");
    harness.click("CHECKPOINT");
    harness.expect(&["BRIEFING"]);
}

#[test]
fn a_save_that_can_not_be_written_is_reported_and_play_goes_on() {
    let data = tempdir().unwrap();
    let mut harness = Harness::new_game(&Fixture::new(), data.path());
    fs::create_dir_all(data.path().join(SaveSlot::Quick.file_name()).join("in the way")).unwrap();
    harness.tap(Key::F5);
    harness.expect(&["NOT SAVED", "quick.save"]);
    harness.click("OK");
    harness.expect(&["RIFLE"]);
}

#[test]
fn after_an_update_a_save_resumes_unless_its_place_is_gone() {
    let (mut fixture, data) = (Fixture::new(), tempdir().unwrap());
    let mut harness = Harness::new_game(&fixture, data.path());
    reach_second_level(&mut harness);
    harness.hold(Key::Enter, 2.0);
    harness.wait(1.0);
    harness.tap(Key::F5);
    let bullets = harness.bullets();
    assert!(bullets < 49);
    drop(harness);

    let expect_resumed = |fixture: &Fixture, name: &str| {
        let harness = Harness::continued(fixture, data.path());
        assert_eq!((harness.session().level.name.as_str(), harness.bullets()), (name, bullets));
        assert!(harness.view.state().tick() >= 180);
    };
    fixture.place("two", ObjectKind::Ladder, 5.0, 5.0);
    expect_resumed(&fixture, "two");

    // With no record of the rename, the level that stands in may be any other.
    let renamed = fixture.levels.remove("two").unwrap();
    fixture.levels.insert("fort", renamed);
    fixture.project.game.levels[1] = "fort".into();
    let harness = Harness::continued(&fixture, data.path());
    harness.expect(&["THE GAME WAS UPDATED", "begins again"]);
    assert_eq!(harness.session().level.name, "fort");
    assert_eq!((harness.view.state().tick(), harness.bullets()), (0, 49));
    drop(harness);

    fixture.project.game.renamed_levels.insert("two".into(), "fort".into());
    expect_resumed(&fixture, "fort");
}

#[test]
fn a_slot_that_another_copy_of_the_game_has_filled_is_not_replaced_unasked() {
    let (fixture, data) = (Fixture::new(), tempdir().unwrap());
    let mut copies = [(); 2].map(|()| Harness::new_game(&fixture, data.path()));
    for harness in &mut copies {
        harness.tap(Key::Escape);
        ["LOAD GAME", "BACK"].into_iter().for_each(|label| harness.click(label));
    }
    for harness in &mut copies {
        ["SAVE GAME", "SLOT 1"].into_iter().for_each(|label| harness.click(label));
    }
    copies[1].expect(&["REPLACE THIS SAVE?"]);
}
