//! The Game screen.

use super::harness::*;
use crate::base::prelude::*;

fn on_page(name: &str) -> TestEditor {
    let mut app = TestEditor::new();
    app.press(NONE, Key::F4);
    app.click(name);
    app
}

fn definitions(app: &mut TestEditor) -> Definitions {
    app.document().project().definitions.clone()
}

fn fill(app: &mut TestEditor, label: &str, text: &str) {
    app.harness.get_by_label(label).click();
    app.settle();
    app.enter(text);
}

fn drag_by(app: &mut TestEditor, label: &str, x: f32, y: f32) {
    let from = app.harness.get_by_label(label).rect().center();
    app.drag(&[from, from + vec2(x, y) * 0.5, from + vec2(x, y)]);
}

#[test]
fn looking_at_every_page_changes_nothing_and_leaves_the_editor_idle() {
    let mut app = on_page("Levels");
    for page in GamePage::SECTIONS.iter().flat_map(|(_, pages)| *pages) {
        app.click(Command::of(page.show()).name);
        assert!(app.harness.try_run().is_ok(), "{page:?} keeps drawing");
    }
    assert!(!app.document().has_unsaved_changes());
}

#[test]
fn each_field_is_an_undo_step_when_it_is_left_by_tab_or_a_click() {
    let mut app = on_page("Enemies and friends");
    app.click("Trooper");
    let type_number = |app: &mut TestEditor, text: &str| {
        app.harness.key_press_modifiers(CTRL, Key::A);
        for letter in text.chars() {
            app.harness.event(Event::Text(letter.into()));
            app.settle();
        }
    };
    app.harness.get_by_label("Health").click();
    app.settle();
    type_number(&mut app, "77");
    app.press(NONE, Key::Tab);
    type_number(&mut app, "3.5");
    fill(&mut app, "Health", "88");
    for expected in [(88.0, 3.5), (77.0, 3.5)] {
        let trooper = &definitions(&mut app).enemies["trooper"];
        assert_eq!((trooper.health, trooper.head_factor), expected);
        app.press(CTRL, Key::Z);
    }
    assert_eq!((definitions(&mut app).enemies["trooper"].health, app.document().history().1), (77.0, 1));
}

#[test]
fn a_number_is_typed_as_one_undo_step_and_delete_spares_the_hidden_selection() {
    let mut app = on_page("Player and difficulty");
    fill(&mut app, "Jumps", "2,5");
    assert_eq!((definitions(&mut app).player.jump_height, app.document().history().1), (2.5, 1));
    let objects = app.level().objects.clone();
    app.editor().session.selection = objects.keys().copied().collect();
    app.press(NONE, Key::Delete);
    app.press(CTRL, Key::Z);
    assert!(app.level().objects == objects && !app.document().has_unsaved_changes());
}

#[test]
fn a_weapon_is_copied_renamed_lined_up_and_placed() {
    let mut app = on_page("Weapons");
    app.click("Copy grenade_launcher");
    fill(&mut app, "Name", "rifle");
    assert!(app.shows("another weapon is called “rifle”"));
    fill(&mut app, "Name", "mortar");
    drag_by(&mut app, "First-person preview", 40.0, -20.0);
    let (mortar, original) =
        ["mortar", "grenade_launcher"].map(|name| definitions(&mut app).weapons[name].clone()).into();
    let moved = mortar.offset - original.offset;
    assert!(mortar.title == "Mortar" && moved.x > 0.0 && moved.y > 0.0 && moved.z == 0.0);

    app.click("Place");
    app.drag(&[app.in_view(0.4, 0.7)]);
    assert!(matches!(&app.newest().kind, ObjectKind::Pickup(it) if it.kind == "mortar"));
    assert_eq!(definitions(&mut app).pickups["mortar"].gives.weapons, ["mortar"]);
}

#[test]
fn an_enemys_capsule_is_dragged_taller_and_fitted_again() {
    let mut app = on_page("Enemies and friends");
    app.click("Trooper");
    drag_by(&mut app, "Top handle", 0.0, -30.0);
    assert!(definitions(&mut app).enemies["trooper"].height > 1.9);
    app.click("Fit to the model");
    assert!((definitions(&mut app).enemies["trooper"].height - 1.8).abs() < 0.1);
}

#[test]
fn a_level_is_added_briefed_exported_imported_and_opened() {
    let mut app = on_page("Levels");
    app.click("Add");
    app.click("Outdoor level");
    fill(&mut app, "Shown as", "The dam");
    app.click("Play it earlier");
    app.click("Export…");
    let file = app.path("dam.ridgelevel").display().to_string();
    app.enter(&file);
    app.click("Import a level…");
    app.enter(&file);
    assert_eq!(app.document().project().game.levels, ["level 2", "valley", "level 2 2"]);
    fill(&mut app, "Name", "spillway");
    app.click(" Edit");
    app.click("Save");
    assert_eq!(app.document().level_name(), "spillway");
    assert_eq!(app.level().title, "The dam");
}

#[test]
fn a_text_is_translated_in_the_table_sent_out_and_taken_back() {
    let mut app = on_page("Languages");
    let title = app.document().project().game.title.clone();
    let shown = |app: &mut TestEditor| {
        ridgeline_editor_core::languages::read(app.document()).load("de").text(&title).to_owned()
    };
    app.harness.get_by_label_contains("Deutsch").click();
    app.settle();
    app.click("Only missing or out of date");
    app.click(&format!("Translation of {title}"));
    for letter in "Das Tal".chars() {
        app.harness.event(Event::Text(letter.into()));
        app.settle();
    }
    app.click("Export CSV…");
    let file = app.path("de.csv");
    app.enter(file.to_str().unwrap());
    assert_eq!((shown(&mut app), app.document().history().1), ("Das Tal".into(), 1));

    std::fs::write(&file, std::fs::read_to_string(&file).unwrap().replace("Das Tal", "Die Alm")).unwrap();
    app.click("Import CSV…");
    app.enter(file.to_str().unwrap());
    assert!(shown(&mut app) == "Die Alm" && app.shows("Imported 1 translation for de"));
    app.press(CTRL, Key::Z);
    assert_eq!(shown(&mut app), "Das Tal");
}
