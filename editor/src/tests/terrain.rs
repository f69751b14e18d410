//! The Terrain and Sky panels, and the dialogs that replace the terrain.

use eframe::egui::accesskit::Role;
use ridgeline_formats::assets::heightmap::Heightmap;

use super::harness::*;

fn type_number(app: &mut TestEditor, label: &str, number: &str) {
    app.harness.get_by_role_and_label(Role::SpinButton, label).focus();
    app.settle();
    app.enter(number);
}

fn stroke(app: &mut TestEditor) {
    let points = [app.in_view(0.3, 0.7), app.in_view(0.4, 0.7)];
    app.drag(&points);
}

fn steps(app: &mut TestEditor) -> Vec<String> {
    app.document().history().0.map(String::from).collect()
}

#[test]
fn the_brush_keys_change_its_size_and_strength_and_a_button_changes_the_brush() {
    let mut app = TestEditor::new();
    app.press(NONE, Key::T);
    [Key::CloseBracket, Key::Minus].into_iter().for_each(|key| app.press(NONE, key));
    let brush = app.workspace().tools.sculpt.brush.clone();
    assert!((brush.radius - 10.0).abs() < 0.01 && (brush.strength - 0.4).abs() < 0.01);
    app.click("Holes");
    stroke(&mut app);
    assert!(!app.level().terrain.holes.is_empty() && app.shows("Shift fills it in"));

    app.perform(TerrainAction::ToggleContours);
    app.perform(TerrainAction::ToggleSlopes);
    let workspace = app.workspace();
    let chart = workspace.terrain.for_renderer(&workspace.editor.session);
    assert!(chart.contours == Some(2.0) && chart.max_slope.is_some_and(|degrees| degrees > 30.0));
}

#[test]
fn a_new_layer_is_painted_keeps_its_paint_when_it_moves_and_comes_back_when_its_removal_is_undone() {
    let mut app = TestEditor::new();
    let count = app.level().terrain.layers.len();
    app.press(NONE, Key::T);
    app.click("Add a layer");
    stroke(&mut app);
    let layer = app.level().terrain.layers[count].clone();
    assert!(!layer.paint.is_empty() && layer.texture.starts_with("assets/ground/"));

    app.click("Move under the layer before");
    assert!(app.level().terrain.layers[count - 1] == layer);
    type_number(&mut app, "Repeats every", "12");
    assert_eq!(app.level().terrain.layers[count - 1].size, 12.0);
    app.click("Remove this layer");
    assert_eq!(app.level().terrain.layers.len(), count);
    app.press(CTRL, Key::Z);
    assert!(app.level().terrain.layers[count - 1].paint == layer.paint);
}

#[test]
fn the_generator_previews_and_then_replaces_the_land_as_one_step() {
    let mut app = TestEditor::new();
    let before = app.level().clone();
    app.perform(TerrainAction::Generate);
    type_number(&mut app, "Width", "65");
    type_number(&mut app, "Depth", "97");
    while !app.shows("Preview of 64 by 96 m") {
        assert!(app.shows("Drawing 64 by 96 m"));
        app.settle();
    }
    assert!(*app.level() == before);
    app.click("Generate");
    assert_eq!((app.level().terrain.size().y, steps(&mut app)), (96.0, vec!["Generate terrain".into()]));
    app.press(CTRL, Key::Z);
    assert!(*app.level() == before);
}

#[test]
fn resizing_warns_of_what_a_crop_leaves_out_and_a_new_range_of_what_it_cuts() {
    let mut app = TestEditor::new();
    let corner = app.level().terrain.heights.get(3, 3);
    app.perform(TerrainAction::Resize);
    assert!(!app.shows("left outside the map"));
    type_number(&mut app, "Width", "65");
    app.click("top left");
    assert!(app.shows("left outside the map"));
    app.click("Resize");
    assert_eq!((app.level().terrain.heights.width(), app.level().terrain.heights.get(3, 3)), (65, corner));

    app.perform(TerrainAction::ChangeRange);
    type_number(&mut app, "Highest", "1");
    assert!(app.shows("will be cut flat"));
    type_number(&mut app, "Highest", "900");
    app.click("Change");
    assert_eq!(app.level().terrain.range.1, 900.0);
}

#[test]
fn a_raw_heightmap_is_imported_at_the_height_asked_for() {
    let mut app = TestEditor::new();
    let samples = (0..65 * 65).map(|index| index % 65 * 1000 + index / 65 * 23).collect();
    let file = app.path("slope.r16");
    std::fs::write(&file, Heightmap { width: 65, height: 65, bits: 16, samples }.to_raw()).unwrap();
    app.perform(TerrainAction::ImportHeightmap);
    app.enter(&file.display().to_string());
    assert!(app.shows("65 by 65 samples of 16 bits"));
    type_number(&mut app, "White is at", "40");
    app.click("Replace the terrain");
    assert!((app.level().terrain.height_of(64, 64) - 40.0).abs() < 0.1);
}

#[test]
fn elevation_data_is_imported_at_its_true_size_with_no_number_typed() {
    let mut app = TestEditor::new();
    let file = app.path("coast.asc");
    std::fs::write(&file, "ncols 3\nnrows 2\ncellsize 30\nNODATA_value -1\n-20 100 880\n-20 -1 880").unwrap();
    app.perform(TerrainAction::ImportHeightmap);
    app.enter(&file.display().to_string());
    assert!(app.shows("3 by 2 samples, 30 m apart, from -20 to 880 m high; gaps filled in: 1"));
    app.click("Replace the terrain");
    let terrain = &app.level().terrain;
    assert_eq!(terrain.size().to_array(), [60.0, 30.0]);
    assert_eq!([0, 1, 2].map(|x| terrain.height_of(x, 0).round()), [-20.0, 100.0, 880.0]);
}

#[test]
fn any_picture_is_imported_as_the_sky_in_one_step_and_a_sound_is_refused() {
    let mut app = TestEditor::new();
    let (before, file) = (app.level().environment.sky.clone(), app.path("dusk.png"));
    std::fs::write(&file, Image::from_fn(64, 32, |_, y| [200, y as u8 * 8, 90, 255]).to_png().unwrap()).unwrap();
    let sound = app.editor().library.sounds[0].clone();
    app.perform(TerrainAction::ImportSky);
    let sound = app.path("Game").join(&*sound);
    app.enter(&sound.display().to_string());
    assert!(app.shows("a sky must be an image"));
    app.enter(&file.display().to_string());
    assert_eq!(app.level().environment.sky.as_deref(), Some("assets/skies/dusk.png"));
    assert!(app.shows("Sky: dusk") && steps(&mut app).len() == 1);

    app.click("Sky: plain");
    type_number(&mut app, "Fog hides all", "900");
    assert_eq!((app.level().environment.sky.is_none(), app.level().environment.fog.1), (true, 900.0));
    app.document().go_to(0);
    assert_eq!(app.level().environment.sky, before);
}
