//! The Terrain and Sky panels, and the dialogs that replace the terrain.

use eframe::egui::{Key, Modifiers, accesskit::Role};
use egui_kittest::kittest::Queryable;
use ridgeline_formats::{assets::heightmap::Heightmap, images::Image};

use super::rig::Rig;
use crate::action::Action;

fn ask(rig: &mut Rig, action: Action) {
    rig.desk().actions.push(action);
    rig.settle();
}

fn type_number(rig: &mut Rig, label: &str, number: &str) {
    rig.harness.get_by_role_and_label(Role::SpinButton, label).focus();
    rig.settle();
    rig.enter(number);
}

fn stroke(rig: &mut Rig) {
    let points = [rig.in_view(0.3, 0.7), rig.in_view(0.4, 0.7)];
    rig.drag(&points);
}

fn steps(rig: &mut Rig) -> Vec<String> {
    rig.desk().session.document.history().0.map(String::from).collect()
}

#[test]
fn the_brush_keys_change_its_size_and_strength_and_a_button_changes_the_brush() {
    let mut rig = Rig::new();
    rig.press(Modifiers::NONE, Key::T);
    [Key::CloseBracket, Key::Minus].into_iter().for_each(|key| rig.press(Modifiers::NONE, key));
    let brush = rig.desk().toolbox.sculpt.brush.clone();
    assert!((brush.radius - 10.0).abs() < 0.01 && (brush.strength - 0.4).abs() < 0.01);
    rig.click("Holes");
    stroke(&mut rig);
    assert!(!rig.level().terrain.holes.is_empty() && rig.shows("Shift fills it in"));

    ask(&mut rig, Action::ShowContours);
    ask(&mut rig, Action::ShowSlopes);
    let chart = rig.desk().chart();
    assert!(chart.contours == Some(2.0) && chart.max_slope.is_some_and(|degrees| degrees > 30.0));
}

#[test]
fn a_new_layer_is_painted_keeps_its_paint_when_it_moves_and_comes_back_when_its_removal_is_undone() {
    let mut rig = Rig::new();
    let count = rig.level().terrain.layers.len();
    rig.press(Modifiers::NONE, Key::T);
    rig.click("Add a layer");
    stroke(&mut rig);
    let layer = rig.level().terrain.layers[count].clone();
    assert!(!layer.paint.is_empty() && layer.texture.starts_with("assets/ground/"));

    rig.click("Move under the layer before");
    assert!(rig.level().terrain.layers[count - 1] == layer);
    type_number(&mut rig, "Repeats every", "12");
    assert_eq!(rig.level().terrain.layers[count - 1].size, 12.0);
    rig.click("Remove this layer");
    assert_eq!(rig.level().terrain.layers.len(), count);
    rig.press(Modifiers::COMMAND, Key::Z);
    assert!(rig.level().terrain.layers[count - 1].paint == layer.paint);
}

#[test]
fn the_generator_previews_and_then_replaces_the_land_as_one_step() {
    let mut rig = Rig::new();
    let before = rig.level().clone();
    ask(&mut rig, Action::GenerateTerrain);
    type_number(&mut rig, "Width", "65");
    type_number(&mut rig, "Depth", "97");
    while !rig.shows("Preview of 64 by 96 m") {
        assert!(rig.shows("Drawing 64 by 96 m"));
        rig.settle();
    }
    assert!(*rig.level() == before);
    rig.click("Generate");
    assert_eq!((rig.level().terrain.size().y, steps(&mut rig)), (96.0, vec!["Generate terrain".into()]));
    rig.press(Modifiers::COMMAND, Key::Z);
    assert!(*rig.level() == before);
}

#[test]
fn resizing_warns_of_what_a_crop_leaves_out_and_a_new_range_of_what_it_cuts() {
    let mut rig = Rig::new();
    let corner = rig.level().terrain.heights.get(3, 3);
    ask(&mut rig, Action::ResizeTerrain);
    assert!(!rig.shows("left outside the map"));
    type_number(&mut rig, "Width", "65");
    rig.click("top left");
    assert!(rig.shows("left outside the map"));
    rig.click("Resize");
    assert_eq!((rig.level().terrain.heights.width(), rig.level().terrain.heights.get(3, 3)), (65, corner));

    ask(&mut rig, Action::ChangeHeightRange);
    type_number(&mut rig, "Highest", "1");
    assert!(rig.shows("will be cut flat"));
    type_number(&mut rig, "Highest", "900");
    rig.click("Change");
    assert_eq!(rig.level().terrain.range.1, 900.0);
}

#[test]
fn a_raw_heightmap_is_imported_at_the_height_asked_for() {
    let mut rig = Rig::new();
    let samples = (0..65 * 65).map(|index| index % 65 * 1000 + index / 65 * 23).collect();
    let file = rig.path("slope.r16");
    std::fs::write(&file, Heightmap { width: 65, height: 65, bits: 16, samples }.to_raw()).unwrap();
    ask(&mut rig, Action::ImportHeightmap);
    rig.enter(&file.display().to_string());
    assert!(rig.shows("65 by 65 samples of 16 bits"));
    type_number(&mut rig, "White is at", "40");
    rig.click("Replace the terrain");
    assert!((rig.level().terrain.height_of(64, 64) - 40.0).abs() < 0.1);
}

#[test]
fn any_picture_is_imported_as_the_sky_in_one_step_and_a_sound_is_refused() {
    let mut rig = Rig::new();
    let (before, file) = (rig.level().environment.sky.clone(), rig.path("dusk.png"));
    std::fs::write(&file, Image::from_fn(64, 32, |_, y| [200, y as u8 * 8, 90, 255]).to_png().unwrap()).unwrap();
    let sound = rig.desk().library.sounds[0].clone();
    ask(&mut rig, Action::ImportSky);
    let sound = rig.path("Game").join(&*sound);
    rig.enter(&sound.display().to_string());
    assert!(rig.shows("a sky must be a picture"));
    rig.enter(&file.display().to_string());
    assert_eq!(rig.level().environment.sky.as_deref(), Some("assets/skies/dusk.png"));
    assert!(rig.shows("Sky: dusk") && steps(&mut rig).len() == 1);

    rig.click("Sky: plain");
    type_number(&mut rig, "Fog hides all", "900");
    assert_eq!((rig.level().environment.sky.is_none(), rig.level().environment.fog.1), (true, 900.0));
    rig.desk().session.document.go_to(0);
    assert_eq!(rig.level().environment.sky, before);
}
