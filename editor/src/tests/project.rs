//! What the editor asks when work could be lost.

use std::{fs, panic::AssertUnwindSafe};

use super::harness::*;
use crate::app::EditorApp;

/// Starts the editor anew on the test's project, as the program does.
pub(super) fn restart(app: &mut TestEditor) {
    let restarted =
        EditorApp::new(&app.harness.ctx, Some(app.path("Game")), None).with_data_folder(Some(app.path("data")));
    *app.harness.state_mut() = Some(restarted);
    app.settle();
}

pub(super) fn add_zone(app: &mut TestEditor) -> Level {
    app.document().step("Add", |edit| edit.add_object(Object::new(ObjectKind::Zone, Vec3::splat(9.0))));
    app.level().clone()
}

pub(super) fn level_file(app: &mut TestEditor) -> std::path::PathBuf {
    let name = app.document().level_name().to_owned();
    app.path(&format!("Game/levels/{name}/level.ron"))
}

#[test]
fn work_is_offered_back_after_a_panic_until_it_is_saved() {
    let mut app = TestEditor::new();
    restart(&mut app);
    let edited = add_zone(&mut app);
    let running = app.harness.state_mut().take();
    let fault = move || {
        let _running = running;
        panic!("a fault");
    };
    assert!(std::panic::catch_unwind(AssertUnwindSafe(fault)).is_err());

    restart(&mut app);
    app.click("Not now");
    assert_ne!(*app.level(), edited);
    restart(&mut app);
    app.click("Recover");
    assert!(*app.level() == edited && app.document().has_unsaved_changes());
    app.press(CTRL, Key::S);
    app.wait_until(|app| fs::read_dir(app.path("data/recovery")).unwrap().count() == 0);
}

#[test]
fn work_that_the_designer_discards_is_not_offered_back() {
    let mut app = TestEditor::new();
    restart(&mut app);
    add_zone(&mut app);
    app.settle();
    app.press(CTRL, Key::Q);
    app.click("Discard");
    restart(&mut app);
    assert!(!app.shows("Recover"));
}

#[test]
fn a_change_on_disk_is_asked_about_and_can_be_had_back_after_saving_over_it() {
    let mut app = TestEditor::new();
    let (mine, file) = (add_zone(&mut app), level_file(&mut app));
    let theirs = fs::read_to_string(&file).unwrap().replacen("title: \"", "title: \"Theirs ", 1);
    fs::write(&file, &theirs).unwrap();
    app.wait_until(|app| app.shows("Keep mine"));
    app.settle();
    app.click("Keep mine");
    app.press(CTRL, Key::S);
    assert!(app.shows("Not saved: files changed on disk") && fs::read_to_string(&file).unwrap() == theirs);
    app.click("Save over it");
    assert!(*app.level() == mine && !app.document().has_unsaved_changes());

    app.perform(ProjectAction::EarlierVersions);
    app.click("Restore");
    assert!(app.level().title.starts_with("Theirs "));
}

#[test]
fn an_asset_is_renamed_by_typing_and_a_refused_name_can_be_corrected() {
    let mut app = TestEditor::new();
    let from = app.level().terrain.layers[0].texture.clone();
    app.perform(AssetAction::Move(from.clone()));
    app.enter("elsewhere.png");
    assert!(app.shows("begins with assets/"));
    let to = format!("assets/mine/lawn.{}", from.extension());
    app.enter(&to);
    assert!(*app.level().terrain.layers[0].texture == *to && app.editor().session.asset_problems().is_empty());
}

#[test]
fn closing_goes_on_once_a_conflict_with_its_save_is_resolved() {
    let mut app = TestEditor::new();
    add_zone(&mut app);
    let file = level_file(&mut app);
    app.perform(Action::CloseProject);
    fs::write(&file, fs::read_to_string(&file).unwrap() + "// Theirs").unwrap();
    app.click("Save");
    app.click("Save over it");
    assert!(app.app().workspace.is_none());
}

#[test]
fn every_dropped_file_is_imported_and_each_failure_is_listed() {
    let mut app = TestEditor::new();
    fs::write(app.path("mud.png"), Image::from_fn(2, 2, |_, _| [9; 4]).to_png().unwrap()).unwrap();
    let dropped = |name| egui::DroppedFile { path: Some(app.path(name)), ..Default::default() };
    let files = ["lost.md2", "mud.png", "lost.replay"].map(dropped);
    app.harness.input_mut().dropped_files = files.into();
    app.settle();
    assert!(app.shows("Not imported") && app.shows("lost.md2") && app.shows("lost.replay"));
    assert!(app.editor().library.textures.iter().any(|path| path.stem() == "mud"));
}
