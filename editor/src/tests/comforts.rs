//! The start screen, the palette and the preferences.

use std::collections::BTreeSet;

use eframe::egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use super::rig::Rig;
use crate::{action::Action, layout::Layout, preferences::Preferences, shell::Shell, toolbox::Mode};

fn stored(rig: &Rig) -> Preferences {
    Preferences::read(Some(rig.path("editor.ron"))).unwrap()
}

#[test]
fn a_project_is_made_from_a_template_and_is_then_a_recent_one() {
    let mut rig = Rig::at_start_screen();
    rig.click("Blank game");
    rig.enter(&rig.path("山の砦").display().to_string());
    assert_eq!(rig.desk().session.document.project().game.title, "山の砦");
    rig.desk().actions.push(Action::CloseProject);
    rig.settle();
    rig.click("Take it off this list");
    assert!(rig.editor().desk().is_none() && stored(&rig).recent.is_empty() && rig.path("山の砦/game.ron").exists());
}

#[test]
fn the_palette_runs_commands_and_finds_assets_and_definitions() {
    let mut rig = Rig::new();
    let mut ask = |typed: &str| {
        rig.press(Modifiers::COMMAND, Key::P);
        rig.enter(typed);
        rig.desk().toolbox.mode
    };
    assert_eq!([ask("rota"), ask("place barrel")], [Mode::Rotate, Mode::Place]);
    ask("shotgun weap");
    assert!(rig.shows("Copy shotgun"));
}

#[test]
fn a_rebound_key_is_taken_from_its_old_command_and_kept() {
    let mut rig = Rig::new();
    rig.press(Modifiers::COMMAND, Key::Comma);
    rig.harness.get_by_label("Keys").click();
    rig.enter("rotate");
    rig.click("Keys of Rotate");
    rig.press(Modifiers::NONE, Key::R);
    assert!(rig.shows("“Scale” no longer has that key"));
    rig.click("130%");
    rig.press(Modifiers::NONE, Key::Escape);
    rig.press(Modifiers::NONE, Key::E);
    assert_eq!(rig.desk().toolbox.mode, Mode::Move);
    rig.press(Modifiers::NONE, Key::R);
    assert_eq!(rig.desk().toolbox.mode, Mode::Rotate);

    let kept = stored(&rig);
    assert_eq!((kept.keys["Rotate"][0].to_string(), kept.keys["Scale"].len(), kept.scale), ("R".into(), 0, Some(1.3)));
}

#[test]
fn a_dragged_divider_is_where_it_was_left_when_the_project_is_opened_again() {
    let mut rig = Rig::new();
    // Not simply none, since the dock widens any panel that a small window would squeeze.
    let usual = stored(&rig).layout;
    let (before, divider) = (rig.in_view(1.0, 0.5), rig.in_view(1.0, 0.5) + vec2(0.5, 0.0));
    rig.drag(&[divider, divider - vec2(40.0, 0.0), divider - vec2(120.0, 0.0)]);
    let moved = rig.in_view(1.0, 0.5);
    assert!(moved.x < before.x - 60.0 && stored(&rig).layout != usual);
    rig.desk().actions.push(Action::CloseProject);
    rig.settle();
    rig.click("Game");
    assert_eq!(rig.in_view(1.0, 0.5), moved);
    rig.desk().actions.push(Action::ResetLayout);
    rig.settle();
    assert_eq!((rig.in_view(1.0, 0.5), stored(&rig).layout), (before, usual));
}

#[test]
fn preferences_that_cannot_be_read_are_named_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (file, context) = (folder.path().join("editor.ron"), Default::default());
    std::fs::write(&file, r#"(keys: {"Save": ["Ctrl+Nope"]})"#).unwrap();
    let (mut shell, trouble) = Shell::new(&context, Some(file.clone()));
    assert!(trouble.unwrap().to_string().contains(r#""Ctrl+Nope" is not a key"#));
    shell.keep(&context, Some(Some(Layout::Tabs(Vec::new())))).unwrap();
    assert!(std::fs::read_to_string(&file).unwrap().contains("Nope"));
}

#[test]
fn preferences_of_version_1_are_read() {
    let read = Preferences::read(Some(concat!(env!("CARGO_MANIFEST_DIR"), "/src/tests/version_1.ron").into())).unwrap();
    assert_eq!((&*read.recent, read.scale), (&["Games/山脊".into()][..], Some(1.25)));
    assert_eq!(
        Action::Save.chords(&read.keys).into_iter().map(|chord| chord.to_string()).collect::<Vec<_>>(),
        ["Ctrl+Shift+W"]
    );
}

#[test]
fn the_export_dialog_names_the_file_after_its_choices_and_says_what_is_missing() {
    let mut rig = Rig::new();
    rig.press(Modifiers::COMMAND, Key::E);
    rig.click("Windows");
    rig.click("A zip file, ready for itch.io");
    assert!(rig.shows("The runtime for Windows is missing. Put ridgeline-runtime.exe"));
    let fields = rig.harness.get_all_by_role(eframe::egui::accesskit::Role::TextInput);
    assert!(fields.filter_map(|field| field.value()).any(|path| path.ends_with("Game for Windows.zip")));

    rig.harness.event(eframe::egui::Event::Text("elsewhere".into()));
    rig.harness.step();
    let fields = rig.harness.get_all_by_role(eframe::egui::accesskit::Role::TextInput);
    assert!(fields.filter_map(|field| field.value()).any(|path| path == "elsewhere"), "typing replaces it all");
}

#[test]
fn no_two_commands_share_a_name_or_a_key() {
    let (mut names, mut chords) = (BTreeSet::new(), BTreeSet::new());
    for action in Action::all() {
        assert!(names.insert(action.name()), "two are called {}", action.name());
        for chord in action.chords(&Default::default()) {
            assert_eq!(chord.to_string().try_into(), Ok(chord));
            assert!(chords.insert(chord.to_string()), "two have {chord}");
        }
    }
}

#[test]
fn closing_with_unsaved_changes_asks_first() {
    let mut rig = Rig::new();
    rig.press(Modifiers::COMMAND, Key::A);
    rig.press(Modifiers::NONE, Key::Delete);
    rig.desk().actions.push(Action::CloseProject);
    rig.settle();
    rig.click("Cancel");
    assert!(rig.shows("Not saved") && rig.level().objects.is_empty());
}
