//! Lights that are meant to be switched.

use glam::vec3;
use ridgeline_formats::project::{
    behaviours::{Behaviour, Button},
    object::{Light, Object, ObjectKind},
    story::{Action, Target, TriggerEvent},
};

use super::harness::Harness;
use crate::{checks::Check, fixture::crate_at};

fn light(switchable: bool) -> Object {
    let kind = ObjectKind::Light(Light { switchable, ..Light::default() });
    Object { group: "hall".into(), ..Object::new(kind, vec3(20.0, 2.0, 20.0)) }
}

#[test]
fn every_light_that_a_trigger_or_a_button_names_must_be_switchable() {
    let mut harness = Harness::new();
    harness.add(light(true));
    harness.add(light(false));
    harness.trigger(TriggerEvent::Timer(1.0), [Action::Toggle(Target::Group("hall".into()))]);
    harness.assert_fixes(Check::IdleAction, "is not switchable", "Make it switchable");
    harness.add(Object { light: Some(Box::default()), group: "hall".into(), ..crate_at(vec3(24.0, 0.0, 20.0)) });
    harness.assert_fixes(Check::IdleAction, "is not switchable", "Make it switchable");

    let porch = harness.add(Object { group: String::new(), ..light(false) });
    let button = Button { activates: Some(Target::Object(porch)), ..Button::default() };
    harness.add(Object { behaviours: vec![Behaviour::Button(button)], ..crate_at(vec3(30.0, 0.0, 20.0)) });
    harness.assert_fixes(Check::IdleAction, "is not switchable", "Make it switchable");
}

#[test]
fn a_light_that_starts_off_needs_something_to_turn_it_on() {
    let mut harness = Harness::new();
    let id = harness.add(Object { off: true, ..light(true) });
    harness.assert_finds(Check::IdleAction, "nothing turns it on");
    harness.trigger(TriggerEvent::Timer(1.0), [Action::Toggle(Target::Object(id))]);
    harness.assert_clean();
}
