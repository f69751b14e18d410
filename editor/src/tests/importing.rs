//! Importing packs and changed files, choosing sizes, and searching.

use std::fs;

use ridgeline_formats::io::source::Files;

use super::harness::*;

const SIGN: &str = "assets/road_signs/stop_sign.obj";

fn triangle(height: f32) -> Vec<u8> {
    format!("mtllib sign.mtl\nv 0 0 0\nv 1 0 0\nv 0 {height} 0\nusemtl paint\nf 1 2 3\n").into()
}

/// A folder `road_signs` in the test's own, with two models that share a texture.
fn download(app: &TestEditor, red: u8) -> PathBuf {
    let files = Files::from([
        ("stop_sign.obj".into(), triangle(60.0)),
        ("way_out.obj".into(), triangle(30.0)),
        ("sign.mtl".into(), b"newmtl paint\nmap_Kd paint.png".into()),
        ("paint.png".into(), Image::from_fn(2, 2, |_, _| [red, 0, 0, 255]).to_png().unwrap()),
    ]);
    store::commit(&RealDisk, &app.path("road_signs"), &files).unwrap();
    app.path("road_signs")
}

/// Runs until the first question, or else until all are imported.
fn drop_files(app: &mut TestEditor, paths: &[PathBuf]) {
    let dropped = |path: &PathBuf| egui::DroppedFile { path: Some(path.clone()), ..Default::default() };
    app.harness.input_mut().dropped_files = paths.iter().map(dropped).collect();
    app.harness.run_steps(2);
    wait_for_question(app);
}

fn wait_for_question(app: &mut TestEditor) {
    app.wait_until(|app| !app.app().modals.has_task() || app.shows("Replace the earlier version?"));
    app.harness.run_steps(2);
}

fn in_browser(app: &mut TestEditor) -> Vec<(String, bool)> {
    let workspace = app.workspace();
    let shown = workspace.assets.browser.shown(&workspace.editor.library);
    shown.iter().map(|item| (item.title.clone(), item.is_definition())).collect()
}

fn model(app: &mut TestEditor, path: &str) -> Arc<Model> {
    app.editor().session.assets().model(&path.into()).unwrap()
}

fn red(app: &mut TestEditor) -> u8 {
    let model = model(app, SIGN);
    model.materials[model.meshes[0].material].textures[0].pixels[0][0]
}

#[test]
fn a_dropped_folder_is_shown_as_a_category_with_its_bad_files_named_and_is_one_undo_step() {
    let mut app = TestEditor::new();
    let folder = download(&app, 1);
    fs::write(folder.join("broken.glb"), "glTF, but cut short").unwrap();
    drop_files(&mut app, &[folder]);
    assert!(app.shows("but for these files") && app.shows("broken.glb"));
    app.click("Close");
    assert_eq!(in_browser(&mut app), [("Stop sign".into(), false), ("Way out".into(), false)]);
    app.press(CTRL, Key::Z);
    assert!(app.editor().library.items.iter().all(|item| item.folder != "Road signs"));
}

#[test]
fn a_guessed_size_is_asked_about_and_one_click_changes_it_and_another_the_whole_pack() {
    let mut app = TestEditor::new();
    let folder = download(&app, 1);
    app.perform(ProjectAction::ImportFolder);
    app.enter(folder.to_str().unwrap());
    assert!(app.shows("so it was read as metres. Is that right beside a person?"));
    let heights = |app: &mut TestEditor| {
        [SIGN, "assets/road_signs/way_out.obj"].map(|path| (model(app, path).bounds.unwrap().size().y * 100.0).round())
    };
    app.click("As tall as a person");
    assert_eq!(heights(&mut app), [180.0, 3000.0]);
    app.click("Give the whole pack this scale");
    assert_eq!(heights(&mut app), [180.0, 90.0]);
}

#[test]
fn each_changed_file_that_is_dropped_is_asked_about_in_turn() {
    let mut app = TestEditor::new();
    let folder = download(&app, 1);
    drop_files(&mut app, std::slice::from_ref(&folder));
    download(&app, 2);
    drop_files(&mut app, &[folder.join("way_out.obj"), folder.clone()]);
    assert!(app.shows("a version of way_out.obj") && app.shows("assets/road_signs/textures/paint.png"));
    app.harness.get_by_label("Keep both").click();
    app.wait_until(|app| app.shows("a version of road_signs"));
    wait_for_question(&mut app);
    assert!(red(&mut app) == 1 && app.editor().library.models.contains(&"assets/models/way_out/way_out.obj".into()));
    app.click("Replace");
    assert_eq!(red(&mut app), 2);
}

#[test]
fn a_search_takes_a_file_name_and_puts_the_enemy_before_its_model() {
    let mut app = TestEditor::new();
    let folder = download(&app, 1);
    drop_files(&mut app, &[folder]);
    app.click("Place as an enemy");
    for typed in ["stop_sign", "stop_sign.obj"] {
        app.perform(AssetAction::Find);
        app.harness.event(Event::Text(typed.into()));
        app.settle();
        assert_eq!(in_browser(&mut app), [("Stop sign".into(), true), ("Stop sign".into(), false)]);
    }
}

#[test]
fn a_long_list_is_searched_by_typing_and_a_short_one_has_no_field() {
    let names = Vec::from_iter((1..=40).map(|number| format!("step_{number}")));
    let menu = |ui: &mut Ui, (chosen, count): &mut (usize, usize)| {
        form::choice(ui, "Sound", chosen, names[..*count].iter().enumerate());
    };
    let mut harness = egui_kittest::Harness::new_ui_state(menu, (0, 40));
    for (typed, chosen) in [("Step 37", 36), ("_25", 24)] {
        harness.get_by_role(egui::accesskit::Role::ComboBox).click();
        harness.run_steps(3);
        harness.get_by_role(egui::accesskit::Role::TextInput).click();
        harness.run_steps(2);
        harness.event(Event::Text(typed.into()));
        harness.run_steps(2);
        assert!(harness.query_by_label("step_2").is_none());
        harness.key_press(Key::Enter);
        harness.run_steps(3);
        assert_eq!(harness.state().0, chosen);
    }
    *harness.state_mut() = (0, 5);
    harness.get_by_role(egui::accesskit::Role::ComboBox).click();
    harness.run_steps(3);
    assert!(harness.query_by_role(egui::accesskit::Role::TextInput).is_none());
    harness.get_by_label("step_4").click();
    harness.run_steps(3);
    assert!(harness.state().0 == 3 && harness.query_by_label("step_2").is_none());
}

#[test]
fn a_file_that_is_copied_into_the_project_is_offered_for_import_when_it_needs_converting() {
    let mut app = TestEditor::new();
    let hdr = [&b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 4\n"[..], &[128; 32]].concat();
    fs::write(app.path("Game/assets/dusk.hdr"), hdr).unwrap();
    app.wait_until(|app| app.shows("assets/dusk.hdr must be converted"));
    app.click("Import it");
    assert!(app.editor().library.skies.iter().any(|path| path.stem() == "dusk") && !app.shows("must be converted"));
}

#[test]
fn a_dropped_heightmap_opens_in_its_own_dialog() {
    let mut app = TestEditor::new();
    let file = app.path("hill.asc");
    fs::write(&file, "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n0 10\n20 30\n").unwrap();
    drop_files(&mut app, &[file]);
    assert!(app.shows("White is at"));
}
