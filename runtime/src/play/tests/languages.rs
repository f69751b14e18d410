//! The language is the system's or the player's, changes at once, and reaches nothing that is stored.

use std::collections::BTreeSet;

use egui::{Key, Pos2, Rect, Shape};
use ridgeline_formats::{
    language::Languages,
    player::{
        options::Options,
        save_slots::{SaveLabel, SaveSlot},
        storage::PlayerFolder,
    },
};

use super::{fixture::Fixture, harness::Harness};
use crate::play::screen::{MenuAction, Screen};

fn translated() -> Fixture {
    let mut fixture = Fixture::new();
    let german = r#"(texts: [(original: "Dust", text: "Staub"), (original: "The Plain", text: "Die Ebene"),
        (original: "Rifle", text: "Gewehr"), (original: "Cross the plain.", text: "Durchquere die Ebene.")])"#;
    fixture.assets.insert("languages/de.ron".into(), german.into());
    fixture.assets.insert("languages/de.ftl".into(), "begin = Auf geht's".into());
    fixture
}

/// Lets the search of the system's fonts end.
fn settle(harness: &mut Harness) {
    loop {
        harness.wait(0.1);
        if !harness.view.is_finding_fonts() {
            return harness.wait(0.3);
        }
        std::thread::yield_now();
    }
}

#[test]
fn the_game_starts_in_the_systems_language_and_a_choice_outlasts_it() {
    let (fixture, data) = (translated(), tempfile::tempdir().unwrap());
    let on_german_system = || {
        let mut harness = Harness::shipped(&fixture, data.path());
        harness.view.flow.language.preferred = vec!["xx".into(), "de-CH".into()];
        harness.frame([]);
        harness
    };
    let mut harness = on_german_system();
    assert!(harness.window_commands().any(|command| *command == egui::ViewportCommand::Title("Staub".into())));
    ["NEUES SPIEL", "NORMAL"].into_iter().for_each(|label| harness.click(label));
    harness.expect(&["DIE EBENE", "Durchquere die Ebene."]);
    harness.click("AUF GEHT'S");
    harness.expect(&["GEWEHR", "Springen"]);
    harness.tap(Key::Escape);
    harness.click("OPTIONEN");
    settle(&mut harness);
    harness.click("Deutsch");
    harness.expect(&["LANGUAGE", "English"]);
    [Key::Escape, Key::Escape].into_iter().for_each(|key| harness.tap(key));
    harness.expect(&["RIFLE"]);
    drop(harness);
    on_german_system().expect(&["NEW GAME", "The Plain  ·  Normal"]);
}

#[test]
fn a_save_and_a_replay_are_the_same_in_any_language() {
    let play = |language: &str| {
        let (data, mut fixture) = (tempfile::tempdir().unwrap(), translated());
        fixture.level("one").briefing.clear();
        Options { language: Some(language.into()), ..Options::default() }
            .write(&PlayerFolder::new(data.path()))
            .unwrap();
        let mut harness = Harness::shipped(&fixture, data.path());
        // A new game's seed would be the time.
        harness.view.take_control();
        harness.tap(Key::F5);
        harness.finish_level();
        let saves =
            [SaveSlot::Quick, SaveSlot::Checkpoint].map(|slot| slot.read(&PlayerFolder::new(data.path())).unwrap());
        (saves.map(|save| (SaveLabel { saved_at: 0, ..save.label }, save.resume)), harness.view.replay().to_bytes())
    };
    assert!(play("de") == play("en"));
}

#[test]
fn a_language_that_cannot_be_drawn_is_neither_started_in_nor_offered() {
    let data = tempfile::tempdir().unwrap();
    let mut harness = Harness::shipped(&translated(), data.path());
    harness.view.flow.language.has_glyphs = |_, _| false;
    harness.view.flow.language.preferred = vec!["zh-CN".into(), "ru".into()];
    settle(&mut harness);
    harness.click("НАСТРОЙКИ");
    settle(&mut harness);
    harness.tap(Key::ArrowDown);
    let offered = BTreeSet::from_iter((0..10).map(|_| {
        harness.tap(Key::ArrowRight);
        harness.view.language().tag().to_owned()
    }));
    assert_eq!(Vec::from_iter(offered), ["de", "en", "es", "fr", "pt", "ru"]);
}

#[track_caller]
fn assert_no_boxes(harness: &Harness) {
    for clipped in &harness.output.shapes {
        let Shape::Text(text) = &clipped.shape else { continue };
        for section in &text.galley.job.sections {
            let run = &text.galley.job.text[section.byte_range.clone()];
            let has_glyph = |letter| {
                harness.context.fonts_mut(|fonts| {
                    fonts.fonts.font(&section.format.font_id.family).characters().contains_key(&letter)
                })
            };
            assert_eq!(run.chars().find(|&letter| letter != '\n' && !has_glyph(letter)), None, "{run}");
        }
    }
}

#[test]
fn every_screen_of_every_language_fits_and_never_shows_a_box() {
    let (data, mut fixture) = (tempfile::tempdir().unwrap(), Fixture::new());
    fixture.project.game.tagline = "No font has \u{10fffd}\u{200b}.".into();
    let mut harness = Harness::new_game(&fixture, data.path());
    for tag in Languages::default().offered() {
        harness.view.flow.options.language = Some(tag.into());
        harness.frame([]);
        assert_no_boxes(&harness);
        let quit = MenuAction::ToTitle.with_confirmation("quit-question", "quit-warning");
        let MenuAction::Open(confirm) = quit else { unreachable!() };
        use Screen::*;
        for screen in [Title, NewGame, Briefing, Pause, Defeat, Summary, Ending, Load, Save, Options, Controls, confirm]
        {
            harness.view.flow.screens.clear();
            harness.view.flow.open(screen);
            settle(&mut harness);
            assert_no_boxes(&harness);
            let window = Rect::from_min_size(Pos2::ZERO, harness.size);
            let texts = Vec::from_iter(harness.texts());
            for (text, rect) in &texts {
                assert!(
                    window.x_range().contains(rect.left()) && window.x_range().contains(rect.right()),
                    "{tag}: {text}"
                );
                // A shadow lies just beside its own text.
                let overlaps =
                    |(other, at): &&(&str, Rect)| other != text && at.shrink(4.0).intersects(rect.shrink(4.0));
                let is_in_row = |(_, at): &&(&str, Rect)| (at.center().y - rect.center().y).abs() < 4.0;
                assert_eq!(texts.iter().filter(is_in_row).find(overlaps), None, "{tag}: {text}");
            }
        }
    }
    harness.view.flow.screens = vec![(Screen::Title, Default::default())];
    settle(&mut harness);
    harness.expect(&["No font has ?."]);
}
