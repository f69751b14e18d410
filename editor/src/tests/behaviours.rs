//! Behaviours, placed and adjusted as a designer does.

use ridgeline_formats::project::{behaviours::BehaviourKind, story::Target};

use super::harness::*;
use crate::objects::MOVE;

fn place(app: &mut TestEditor, title: &str, x: f32) -> Id {
    let item = app.editor().library.items.iter().find(|item| item.folder == "Behaviours" && item.title == title);
    let placeable = item.unwrap().placeable.clone().unwrap();
    app.perform(ObjectAction::UseAsset { placeable, mixes: false });
    app.drag(&[app.in_view(x, 0.7)]);
    app.editor().tool = MOVE;
    app.settle();
    *app.editor().session.selection.first().unwrap()
}

#[test]
fn a_button_is_aimed_by_a_click_in_one_step_that_also_turns_its_target_off() {
    let mut app = TestEditor::new();
    let (trap, button) = (place(&mut app, "Trap", 0.3), place(&mut app, "Button", 0.7));
    let steps = app.document().history().1;
    app.click("Pick…");
    assert!(app.shows("Pick what it opens, spawns or turns on"));
    app.select(&[trap]);
    assert_eq!(app.level().objects[&button].logic_targets(), [Target::Object(trap)]);
    assert!(app.level().objects[&trap].off && app.editor().session.selection == [button].into());
    assert_eq!(app.document().history().1, steps + 1);
}

#[test]
fn a_behaviour_is_added_from_the_inspector_and_its_handle_is_dragged() {
    let mut app = TestEditor::new();
    let id = place(&mut app, "Lava", 0.5);
    app.click("Add behaviour");
    app.click("  Teleporter");
    let (before, steps) = (app.level().objects[&id].clone(), app.document().history().1);
    let handle = app.harness.get_by_label_contains("Exit: drag").rect().center();
    app.drag(&[handle, handle + vec2(20.0, 0.0), handle + vec2(60.0, 0.0)]);
    let after = app.level().objects[&id].clone();
    assert!(after.behaviours[1] != before.behaviours[1] && after.position == before.position);
    assert_eq!(app.document().history().1, steps + 1);
}

#[test]
fn showing_every_behaviour_changes_none() {
    let mut app = TestEditor::new();
    let id = place(&mut app, "Platform", 0.5);
    let behaviours = Vec::from_iter(BehaviourKind::ALL.iter().map(|kind| kind.with_defaults()));
    app.document().step("Add", |edit| edit.change_object(id, |object| object.behaviours = behaviours));
    let before = app.level().objects[&id].clone();
    app.settle();
    assert!(app.shows("Add a wave") && app.shows("Add a path point") && app.level().objects[&id] == before);
}
