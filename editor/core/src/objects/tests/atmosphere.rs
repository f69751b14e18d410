use ridgeline_formats::project::{
    atmosphere::{Decal, EmitterPreset, LoopingSound},
    object::ObjectKind,
    story::{Action, Target},
};

use super::*;
use crate::{objects::place_tool::template, tools::picking::pick, triggers::targets};

const EYE: Vec3 = vec3(20.0, 1.6, 26.0);

/// With a wall to the north of the eye, and a ceiling.
fn indoors() -> Fixture {
    let mut fixture = Fixture::new();
    fixture.add_block(vec3(16.0, 0.0, 19.0), vec3(24.0, 3.0, 20.0));
    fixture.add_block(vec3(16.0, 3.0, 19.0), vec3(24.0, 3.2, 28.0));
    fixture
}

fn click(fixture: &mut Fixture, kind: ObjectKind, target: Vec3) -> Object {
    let mut place = Place::new(template(&fixture.session, kind));
    fixture.sweep(&mut place, &[pointer(towards(EYE, target))]);
    fixture.first_selected().clone()
}

#[test]
fn a_decal_lies_on_what_is_clicked_with_its_top_up_or_ahead_and_can_be_picked() {
    let mut fixture = indoors();
    let before = fixture.level().clone();
    for (target, facing, top) in [
        (vec3(21.3, 1.1, 20.0), Vec3::Z, Vec3::Y),
        (vec3(19.6, 0.0, 22.2), Vec3::Y, Vec3::NEG_Z),
        (vec3(20.4, 3.0, 22.2), Vec3::NEG_Y, Vec3::NEG_Z),
    ] {
        let decal = click(&mut fixture, ObjectKind::Decal(Decal::default()), target);
        assert_near(decal.position, target);
        assert_near(decal.orientation() * Vec3::NEG_Z, facing);
        assert_near(decal.orientation() * Vec3::Y, top);
        assert_eq!(pick(&fixture.session, towards(EYE, target), false), Some(fixture.selected()[0]));
        fixture.session.document.undo();
        fixture.refresh();
    }
    assert_eq!(fixture.level().objects, before.objects);
}

#[test]
fn steam_points_out_of_a_wall_and_fire_stands_at_its_foot() {
    let mut fixture = indoors();
    let [steam, fire] = [EmitterPreset::Steam, EmitterPreset::Fire]
        .map(|preset| click(&mut fixture, ObjectKind::Emitter(preset.into()), vec3(21.0, 2.0, 20.0)));
    assert_near(steam.position, vec3(21.0, 2.0, 20.0));
    assert_near(steam.orientation() * Vec3::Y, Vec3::Z);
    assert_near(fire.orientation() * fire.position.project_onto(Vec3::Y), Vec3::ZERO);
    assert_eq!(fire.scale, EmitterPreset::Fire.size());
}

#[test]
fn the_emitters_and_sounds_that_a_trigger_is_aimed_at_become_switchable_and_are_saved_so() {
    let mut fixture = Fixture::new();
    let kinds = [ObjectKind::Emitter(EmitterPreset::Smoke.into()), ObjectKind::Sound(LoopingSound::default())];
    let ids = kinds.map(|kind| fixture.add(Object::new(kind, EYE)));
    let actions = [Action::TurnOff(Target::Object(Id::NONE))].into_iter().collect();
    let id = fixture.session.document.step("Add", |edit| edit.add_trigger(Trigger { actions, ..Trigger::default() }));
    let place = targets::first_unset(&fixture.level().triggers[&id]).unwrap().place();
    targets::set_target(&mut fixture.session, id, place, &ids.into()).unwrap();
    fixture.save();
    assert!(ids.iter().all(|id| fixture.reopen().level().objects[id].is_switchable_atmosphere()));
}
