//! Keys, doors and triggers, made as a designer makes them.

use eframe::egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;
use glam::Vec3;
use ridgeline_editor_core::triggers::{TriggerElement, targets};
use ridgeline_formats::project::{
    Id,
    object::{Enemy, Object, ObjectKind, Prop},
    story::{Action, Condition, Target, Trigger, TriggerEvent},
};

use super::rig::Rig;

/// Puts an object on the ground in the middle of the view, this many metres to the right.
fn put(rig: &mut Rig, kind: ObjectKind, aside: f32) -> Id {
    let desk = rig.desk();
    let camera = desk.navigator.camera;
    let from = camera.position + camera.orientation() * Vec3::X * aside;
    let position = desk.session.raycast_point(from, camera.forward(), &[]).unwrap();
    let id = desk.session.document.step("Put", |edit| edit.add_object(Object::new(kind, position)));
    rig.settle();
    id
}

fn select(rig: &mut Rig, ids: &[Id]) {
    rig.desk().session.selection = ids.iter().copied().collect();
    rig.settle();
}

fn last_trigger(rig: &mut Rig) -> Trigger {
    rig.level().triggers.values().next_back().unwrap().clone()
}

fn door() -> ObjectKind {
    ObjectKind::Prop(Prop { model: "assets/props/door.3ds".into(), ..Prop::default() })
}

#[test]
fn three_clicks_make_a_locked_door_and_its_key_and_a_handle_sets_its_swing() {
    let mut rig = Rig::new();
    let id = put(&mut rig, door(), 0.0);
    select(&mut rig, &[id]);
    rig.click("Swings");
    rig.click("Lock it…");
    assert!(rig.shows("no such key"));
    rig.drag(&[rig.in_view(0.3, 0.7)]);
    assert_eq!(rig.level().objects[&id].motion().unwrap().key.as_deref(), Some("key"));
    assert!(
        matches!(&rig.level().objects.values().next_back().unwrap().kind, ObjectKind::Pickup(it) if it.kind == "key")
    );

    assert_eq!(rig.desk().toolbox.mode, crate::toolbox::Mode::Move);
    select(&mut rig, &[id]);
    assert!(!rig.shows("no such key"));
    let (before, steps) = (rig.level().objects[&id].clone(), rig.desk().session.document.history().1);
    let handle = rig.harness.get_by_label("How far it swings").rect().center();
    rig.drag(&[handle, handle + vec2(10.0, 0.0), handle + vec2(30.0, 0.0)]);
    let after = rig.level().objects[&id].clone();
    assert!(after.motion().unwrap().swing.y < 90.0 && after.position == before.position);
    assert_eq!(rig.desk().session.document.history().1, steps + 1);
}

#[test]
fn two_clicks_make_an_ambush_of_the_selected_enemies() {
    let mut rig = Rig::new();
    let trooper = ObjectKind::Enemy(Enemy { kind: "trooper".into(), ..Enemy::default() });
    let squad = [-2.0, 2.0].map(|aside| put(&mut rig, trooper.clone(), aside));
    select(&mut rig, &squad);
    rig.click("Ambush");
    assert!(rig.shows("Click where the zone goes"));
    rig.drag(&[rig.in_view(0.3, 0.75)]);

    let Trigger { when: TriggerEvent::Entered(zone), actions, .. } = last_trigger(&mut rig) else {
        panic!("another event")
    };
    let group = Target::Group("squad".into());
    assert_eq!(*actions, [Action::Spawn(group.clone()), Action::Alert(group)]);
    assert!(
        rig.level().objects[&zone].kind == ObjectKind::Zone && squad.iter().all(|id| rig.level().objects[id].dormant)
    );
    assert!(!rig.shows("Click where the zone goes") && rig.desk().session.selection.contains(&zone));
}

#[test]
fn a_trigger_is_built_from_its_menus_with_a_target_clicked_in_the_viewport() {
    let mut rig = Rig::new();
    let id = put(&mut rig, door(), 0.0);
    rig.desk().actions.push(crate::action::Action::AddTrigger(ridgeline_editor_core::triggers::TriggerPreset::Blank));
    rig.settle();
    rig.click("Only if…");
    rig.click("the player lacks …");
    rig.click("Add an item");
    rig.click("shotgun");
    rig.click("Add an action");
    rig.click("open or close …");
    assert!(rig.shows("Pick a door or lift"));
    rig.press(Modifiers::NONE, Key::Escape);
    assert!(rig.desk().wiring.pick.is_none() && targets::first_unset(&last_trigger(&mut rig)).is_some());
    rig.click("Pick a door or lift");
    rig.drag(&[rig.in_view(0.5, 0.47)]);

    let trigger = last_trigger(&mut rig);
    assert_eq!(*trigger.actions, [Action::Toggle(Target::Object(id))]);
    assert!(
        matches!(&trigger.conditions[..], [Condition::Not(has)] if matches!(&**has, Condition::Has(it) if it.weapons == ["shotgun"]))
    );
    rig.click("All triggers");
    assert!(rig.shows("When the level starts, if the player lacks shotgun: open or close Door."));
}

#[test]
fn showing_every_kind_of_event_condition_and_action_changes_none() {
    fn blanks<P: TriggerElement>() -> Vec<P> {
        P::menu().into_iter().flat_map(|(_, blanks)| blanks).collect()
    }
    let mut rig = Rig::new();
    rig.press(Modifiers::COMMAND, Key::T);
    for when in blanks() {
        let trigger = Trigger { when, conditions: blanks(), actions: blanks().into(), ..Trigger::default() };
        rig.desk().session.document.step("Add", |edit| edit.set_trigger(Id(9000), Some(trigger.clone())));
        rig.desk().wiring.open = Some(Id(9000));
        rig.settle();
        assert!(rig.shows("Add the viewport's view") && last_trigger(&mut rig) == trigger);
    }
}
