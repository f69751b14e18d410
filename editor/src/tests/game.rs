//! The Game screen.

use eframe::egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use ridgeline_formats::project::{Definitions, object::ObjectKind};

use super::rig::Rig;
use crate::game_page::Page;

fn on_page(name: &str) -> Rig {
    let mut rig = Rig::new();
    rig.press(Modifiers::NONE, Key::F4);
    rig.click(name);
    rig
}

fn definitions(rig: &mut Rig) -> Definitions {
    rig.desk().session.document.project().definitions.clone()
}

fn fill(rig: &mut Rig, label: &str, text: &str) {
    rig.harness.get_by_label(label).click();
    rig.settle();
    rig.enter(text);
}

fn drag_by(rig: &mut Rig, label: &str, x: f32, y: f32) {
    let from = rig.harness.get_by_label(label).rect().center();
    rig.drag(&[from, from + vec2(x, y) * 0.5, from + vec2(x, y)]);
}

#[test]
fn looking_at_every_page_changes_nothing_and_leaves_the_editor_idle() {
    let mut rig = on_page("Levels");
    for page in Page::all() {
        rig.click(page.icon_and_name().1);
        assert!(rig.harness.try_run().is_ok(), "{page:?} keeps drawing");
    }
    assert!(!rig.desk().session.document.has_unsaved_changes());
}

#[test]
fn a_number_is_typed_as_one_undo_step_and_delete_spares_the_hidden_selection() {
    let mut rig = on_page("Player and difficulty");
    fill(&mut rig, "Jumps", "2,5");
    assert_eq!((definitions(&mut rig).player.jump_height, rig.desk().session.document.history().1), (2.5, 1));
    let objects = rig.level().objects.clone();
    rig.desk().session.selection = objects.keys().copied().collect();
    rig.press(Modifiers::NONE, Key::Delete);
    rig.press(Modifiers::COMMAND, Key::Z);
    assert!(rig.level().objects == objects && !rig.desk().session.document.has_unsaved_changes());
}

#[test]
fn a_weapon_is_copied_renamed_lined_up_and_placed() {
    let mut rig = on_page("Weapons");
    rig.click("Copy grenade_launcher");
    fill(&mut rig, "Name", "rifle");
    assert!(rig.shows("another weapon is called “rifle”"));
    fill(&mut rig, "Name", "mortar");
    drag_by(&mut rig, "First-person preview", 40.0, -20.0);
    let (mortar, original) =
        ["mortar", "grenade_launcher"].map(|name| definitions(&mut rig).weapons[name].clone()).into();
    let moved = mortar.offset - original.offset;
    assert!(mortar.title == "Mortar" && moved.x > 0.0 && moved.y > 0.0 && moved.z == 0.0);

    rig.click("Place");
    rig.drag(&[rig.in_view(0.4, 0.7)]);
    assert!(
        matches!(&rig.level().objects.values().next_back().unwrap().kind, ObjectKind::Pickup(it) if it.kind == "mortar")
    );
    assert_eq!(definitions(&mut rig).pickups["mortar"].gives.weapons, ["mortar"]);
}

#[test]
fn an_enemys_capsule_is_dragged_taller_and_fitted_again() {
    let mut rig = on_page("Enemies and friends");
    rig.click("Trooper");
    drag_by(&mut rig, "Top handle", 0.0, -30.0);
    assert!(definitions(&mut rig).enemies["trooper"].height > 1.9);
    rig.click("Fit to the model");
    assert!((definitions(&mut rig).enemies["trooper"].height - 1.8).abs() < 0.1);
}

#[test]
fn a_level_is_added_briefed_exported_imported_and_opened() {
    let mut rig = on_page("Levels");
    rig.click("Add");
    fill(&mut rig, "Shown as", "The dam");
    rig.click("Play it earlier");
    rig.click("Export…");
    let file = rig.path("dam.ridgelevel").display().to_string();
    rig.enter(&file);
    rig.click("Import a level…");
    rig.enter(&file);
    assert_eq!(rig.desk().session.document.project().game.levels, ["level 2", "valley", "level 2 2"]);
    fill(&mut rig, "Name", "spillway");
    rig.click(" Edit");
    rig.click("Save");
    assert_eq!(rig.desk().session.document.level_name(), "spillway");
    assert_eq!(rig.level().title, "The dam");
}
