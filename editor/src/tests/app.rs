//! The start screen, the palette and the preferences.

use super::harness::*;
use crate::{
    app::{EditorApp, dock::default_layout, layout::Layout, preferences::Preferences, shortcuts::all_commands},
    objects::{MOVE, PLACE, ROTATE},
};

fn stored(app: &TestEditor) -> Preferences {
    Preferences::read(Some(app.path("editor.ron"))).unwrap()
}

#[test]
fn a_project_is_made_from_a_template_and_is_then_a_recent_one() {
    let mut app = TestEditor::at_start_screen();
    app.click("Blank game");
    app.enter(&app.path("山の砦").display().to_string());
    assert_eq!(app.document().project().game.title, "山の砦");
    app.perform(Action::CloseProject);
    app.click("Take it off this list");
    assert!(app.app().workspace.is_none() && stored(&app).recent.is_empty() && app.path("山の砦/game.ron").exists());
}

#[test]
fn the_palette_runs_commands_and_finds_assets_and_definitions() {
    let mut app = TestEditor::new();
    let mut ask = |typed: &str| {
        app.press(CTRL, Key::P);
        app.enter(typed);
        app.editor().tool
    };
    assert_eq!([ask("rota"), ask("place barrel")], [ROTATE, PLACE]);
    ask("shotgun weap");
    assert!(app.shows("Copy shotgun"));
}

#[test]
fn a_rebound_key_is_taken_from_its_old_command_and_kept() {
    let mut app = TestEditor::new();
    app.press(CTRL, Key::Comma);
    app.harness.get_by_label("Keys").click();
    app.enter("rotate");
    app.click("Keys of Rotate");
    app.press(NONE, Key::R);
    assert!(app.shows("“Scale” no longer has that key"));
    app.click("130%");
    app.press(NONE, Key::Escape);
    app.press(NONE, Key::E);
    assert_eq!(app.editor().tool, MOVE);
    app.press(NONE, Key::R);
    assert_eq!(app.editor().tool, ROTATE);

    let kept = stored(&app);
    assert_eq!((kept.keys["rotate"][0].to_string(), kept.keys["scale"].len(), kept.scale), ("R".into(), 0, Some(1.3)));
}

#[test]
fn a_dragged_divider_is_where_it_was_left_when_the_project_is_opened_again() {
    let mut app = TestEditor::new();
    // Not simply none, since the dock widens any panel that a small window would squeeze.
    let usual = stored(&app).layout;
    let (before, divider) = (app.in_view(1.0, 0.5), app.in_view(1.0, 0.5) + vec2(0.5, 0.0));
    app.drag(&[divider, divider - vec2(40.0, 0.0), divider - vec2(120.0, 0.0)]);
    let moved = app.in_view(1.0, 0.5);
    assert!(moved.x < before.x - 60.0 && stored(&app).layout != usual);
    app.perform(Action::CloseProject);
    app.click("Game");
    assert_eq!(app.in_view(1.0, 0.5), moved);
    app.perform(Action::ResetLayout);
    assert_eq!((app.in_view(1.0, 0.5), stored(&app).layout), (before, usual));
}

#[test]
fn preferences_that_cannot_be_read_are_named_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("editor.ron");
    std::fs::write(&file, r#"(keys: {"Save": ["Ctrl+Nope"]})"#).unwrap();
    let mut app = TestEditor::at_start_screen();
    *app.harness.state_mut() = Some(EditorApp::new(&app.harness.ctx, None, Some(file.clone())));
    app.settle();
    assert!(app.shows(r#""Ctrl+Nope" is not a key"#));
    app.harness.ctx.set_zoom_factor(1.5);
    app.settle();
    assert!(std::fs::read_to_string(&file).unwrap().contains("Nope"));
}

#[test]
fn preferences_of_version_1_are_read() {
    let read = Preferences::read(Some(concat!(env!("CARGO_MANIFEST_DIR"), "/src/tests/version_1.ron").into())).unwrap();
    assert_eq!((&*read.recent, read.scale), (&["Games/山脊".into()][..], Some(1.25)));
    assert_eq!(Command::of(Action::Save).chords(&read.keys), ["Ctrl+Shift+W".to_owned().try_into().unwrap()]);
}

#[test]
fn the_export_dialog_names_the_file_after_its_choices_and_says_what_is_missing() {
    let mut app = TestEditor::new();
    app.press(CTRL, Key::E);
    app.click("Windows");
    app.click("A zip file, ready for itch.io");
    assert!(app.shows("The runtime for Windows is missing. Put ridgeline-runtime.exe"));
    let fields = app.harness.get_all_by_role(egui::accesskit::Role::TextInput);
    assert!(fields.filter_map(|field| field.value()).any(|path| path.ends_with("Game for Windows.zip")));

    app.harness.event(Event::Text("elsewhere".into()));
    app.harness.step();
    let fields = app.harness.get_all_by_role(egui::accesskit::Role::TextInput);
    assert!(fields.filter_map(|field| field.value()).any(|path| path == "elsewhere"), "typing replaces it all");
}

#[test]
fn every_key_and_panel_of_version_1_is_kept_and_a_write_keeps_the_comments() {
    let released = include_str!("version_1_full.ron");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("editor.ron");
    std::fs::write(&file, released).unwrap();
    let mut read = Preferences::read(Some(file.clone())).unwrap();

    // Each command is bound to a chord of its own there, and is followed by a comment with its id.
    let rows: Vec<_> =
        released.lines().filter_map(|line| line.split_once("\": [\"")?.1.split_once("\"], // ")).collect();
    assert_eq!((rows.len(), read.keys.len()), (141, 141));
    let commands = all_commands();
    for (chord, id) in rows {
        let command = commands.iter().find(|command| command.id == id).expect(id);
        assert_eq!(command.chords(&read.keys), [chord.to_owned().try_into().unwrap()], "{id}");
    }
    let layout = read.layout.clone().unwrap();
    // A panel that is newer than the layout joins its default neighbours.
    let expected = format!("{layout:?}").replace(r#""Terrain"]"#, r#""Terrain", "Script"]"#);
    assert_eq!(format!("{:?}", Layout::of(&layout.restore(default_layout()))), expected);

    read.scale = Some(2.0);
    read.write_if_changed().unwrap();
    drop(std::mem::take(&mut read.writes));
    let written = std::fs::read_to_string(&file).unwrap();
    assert!(written.contains("version: 2") && written.contains("// save-playtest-map"), "{written}");
    assert_eq!(Preferences::read(Some(file)).unwrap().keys, read.keys);
}

#[test]
fn no_two_commands_share_an_id_a_name_or_a_key() {
    let (mut ids, mut names, mut chords) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for command in all_commands() {
        assert!(ids.insert(command.id) && names.insert(command.name), "two are called {}", command.name);
        assert_eq!(Command::of(command.action).id, command.id);
        for chord in command.default_chords {
            assert_eq!(chord.to_string().try_into(), Ok(chord));
            assert!(chords.insert(chord.to_string()), "two have {chord}");
        }
    }
}

#[test]
fn every_menu_opens() {
    let mut app = TestEditor::new();
    for (menu, item) in [
        ("File", "Earlier versions"),
        ("Edit", "Select similar"),
        ("Terrain", "Contours"),
        ("Object", "Unlock all"),
        ("View", "Hit boxes"),
        ("Check", "Sight and hearing"),
        ("Run", "Watch my win"),
    ] {
        app.harness.get_all_by_label(menu).next().unwrap().click();
        app.settle();
        assert!(app.shows(item), "{menu}");
        app.press(NONE, Key::Escape);
    }
}

#[test]
fn closing_with_unsaved_changes_asks_first() {
    let mut app = TestEditor::new();
    app.press(CTRL, Key::A);
    app.press(NONE, Key::Delete);
    app.perform(Action::CloseProject);
    app.click("Cancel");
    assert!(app.shows("Not saved") && app.level().objects.is_empty());
}
