//! The Floor plan tool, storeys, and levels with no terrain.

use eframe::egui::accesskit::Role;
use ridgeline_formats::project::room::Room;

use super::harness::*;

fn rooms(app: &mut TestEditor) -> Vec<Room> {
    app.level().objects.values().filter_map(Object::as_room).cloned().collect()
}

#[test]
fn a_room_is_drawn_and_restyled_in_a_level_whose_terrain_was_removed() {
    let mut app = TestEditor::new();
    app.perform(Action::ShowPanel(Tab::Terrain));
    app.perform(TerrainAction::Remove);
    assert!(app.level().terrain.is_absent && app.shows("This level has no terrain"));
    app.press(NONE, Key::N);
    app.press(Modifiers::ALT, Key::Num2);
    app.press(CTRL, Key::PageDown);
    let corners = [(0.2, 0.3), (0.4, 0.3), (0.5, 0.7), (0.2, 0.7)].map(|(x, y)| app.in_view(x, y));
    // Esc drops an outline, and Undo takes back one corner of it.
    app.drag(&[corners[3]]);
    app.press(NONE, Key::Escape);
    corners.iter().for_each(|&corner| app.drag(&[corner]));
    app.press(CTRL, Key::Z);
    app.press(NONE, Key::Enter);
    assert_eq!(Vec::from_iter(rooms(&mut app).iter().map(|room| room.outline.len())), [3]);

    app.click("Window");
    app.drag(&[corners[0].lerp(corners[1], 0.5)]);
    assert_eq!(rooms(&mut app)[0].openings.len(), 1);
    app.perform(Action::ShowPanel(Tab::Inspector));
    // "Open to sky" comes after "Follows ground".
    app.harness.get_all_by_role(Role::CheckBox).nth(1).unwrap().click_accesskit();
    app.settle();
    assert_eq!(rooms(&mut app)[0].style.ceiling, None);
    app.perform(TerrainAction::Add);
    assert!(!app.level().terrain.is_absent);
}
