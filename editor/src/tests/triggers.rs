//! Keys, doors and triggers, made as a designer makes them.

use ridgeline_editor_core::triggers::{TriggerElement, targets};
use ridgeline_formats::project::story::{Action, Condition, Target, Trigger, TriggerEvent};

use super::harness::*;
use crate::objects::MOVE;

/// Puts an object on the ground in the middle of the view, this many metres to the right.
fn put(app: &mut TestEditor, kind: ObjectKind, aside: f32) -> Id {
    let editor = app.editor();
    let camera = editor.view.camera;
    let from = camera.position + camera.orientation() * Vec3::X * aside;
    let position = editor.session.raycast_point(from, camera.forward(), &[]).unwrap();
    let id = editor.session.document.step("Put", |edit| edit.add_object(Object::new(kind, position)));
    app.settle();
    id
}

fn last_trigger(app: &mut TestEditor) -> Trigger {
    app.level().triggers.values().next_back().unwrap().clone()
}

fn door() -> ObjectKind {
    ObjectKind::Prop(Prop { model: "assets/props/door.3ds".into(), ..Prop::default() })
}

#[test]
fn three_clicks_make_a_locked_door_and_its_key_and_a_handle_sets_its_swing() {
    let mut app = TestEditor::new();
    let id = put(&mut app, door(), 0.0);
    app.select(&[id]);
    app.click("Swings");
    app.click("Lock it…");
    assert!(app.shows("no such key"));
    app.drag(&[app.in_view(0.3, 0.7)]);
    assert_eq!(app.level().objects[&id].motion().unwrap().key.as_deref(), Some("key"));
    assert!(matches!(&app.newest().kind, ObjectKind::Pickup(it) if it.kind == "key"));

    assert_eq!(app.editor().tool, MOVE);
    app.select(&[id]);
    assert!(!app.shows("no such key"));
    let (before, steps) = (app.level().objects[&id].clone(), app.document().history().1);
    let handle = app.harness.get_by_label("How far it swings").rect().center();
    app.drag(&[handle, handle + vec2(10.0, 0.0), handle + vec2(30.0, 0.0)]);
    let after = app.level().objects[&id].clone();
    assert!(after.motion().unwrap().swing.y < 90.0 && after.position == before.position);
    assert_eq!(app.document().history().1, steps + 1);
}

#[test]
fn two_clicks_make_an_ambush_of_the_selected_enemies() {
    let mut app = TestEditor::new();
    let trooper = ObjectKind::Enemy(Enemy { kind: "trooper".into(), ..Enemy::default() });
    let squad = [-2.0, 2.0].map(|aside| put(&mut app, trooper.clone(), aside));
    app.select(&squad);
    app.click("Ambush");
    assert!(app.shows("Click where the zone goes"));
    app.drag(&[app.in_view(0.3, 0.75)]);

    let Trigger { when: TriggerEvent::Entered(zone), actions, .. } = last_trigger(&mut app) else {
        panic!("another event")
    };
    let group = Target::Group("squad".into());
    assert_eq!(*actions, [Action::Spawn(group.clone()), Action::Alert(group)]);
    assert!(app.level().objects[&zone].kind == ObjectKind::Zone);
    assert!(squad.iter().all(|id| app.level().objects[id].dormant));
    assert!(!app.shows("Click where the zone goes") && app.editor().session.selection.contains(&zone));
}

#[test]
fn a_trigger_is_built_from_its_menus_with_a_target_clicked_in_the_viewport() {
    let mut app = TestEditor::new();
    let id = put(&mut app, door(), 0.0);
    app.perform(TriggerAction::Add(ridgeline_editor_core::triggers::TriggerPreset::Blank));
    app.click("Only if…");
    app.click("the player lacks …");
    app.click("Add an item");
    app.click("shotgun");
    app.click("Add an action");
    app.click("toggle …");
    assert!(app.shows("Pick a door, lift, light, emitter or sound"));
    app.press(NONE, Key::Escape);
    assert!(app.workspace().triggers.pick.is_none() && targets::first_unset(&last_trigger(&mut app)).is_some());
    app.click("Pick a door, lift, light, emitter or sound");
    app.drag(&[app.in_view(0.5, 0.47)]);

    let trigger = last_trigger(&mut app);
    assert_eq!(*trigger.actions, [Action::Toggle(Target::Object(id))]);
    assert!(
        matches!(&trigger.conditions[..], [Condition::Not(has)] if matches!(&**has, Condition::Has(it) if it.weapons == ["shotgun"]))
    );
    app.click("All triggers");
    assert!(app.shows("When the level starts, if the player lacks shotgun: toggle Door."));
}

#[test]
fn showing_every_kind_of_event_condition_and_action_changes_none() {
    fn blanks<P: TriggerElement>() -> Vec<P> {
        P::menu().into_iter().flat_map(|(_, blanks)| blanks).collect()
    }
    let mut app = TestEditor::new();
    app.press(CTRL, Key::T);
    for when in blanks() {
        let trigger = Trigger { when, conditions: blanks(), actions: blanks().into(), ..Trigger::default() };
        app.document().step("Add", |edit| edit.set_trigger(Id(9000), Some(trigger.clone())));
        app.workspace().triggers.open = Some(Id(9000));
        app.settle();
        assert!(app.shows("Add the viewport's view") && last_trigger(&mut app) == trigger);
    }
}
