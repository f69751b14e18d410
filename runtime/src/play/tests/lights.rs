//! What play tells the renderer of lamps, the torch and contact shadows, and the view after a death.

use egui::Key;
use glam::Vec3;
use ridgeline_formats::{
    brush::shape::{PropShape, ShapeKind},
    player::options::PadControl,
    project::{
        light::{Light, Torch},
        object::{Object, ObjectKind, Prop},
        story::{Action, Target, TriggerEvent},
    },
};

use super::{fixture::Fixture, harness::Harness};
use crate::{
    play::frame_views,
    render::{FrameView, SpriteFacing},
};

fn view(harness: &Harness) -> FrameView {
    frame_views::play_view(harness.session(), &harness.view.flow.options, [0; 3])
}

fn block(fixture: &mut Fixture, east: f32, north: f32, size: Vec3) -> Vec3 {
    let kind = Object::shape(PropShape::new(ShapeKind::Block, ""), Vec3::ZERO, size).kind;
    let block = fixture.place("one", kind, east, north);
    block.scale = size;
    block.position
}

fn last(fixture: &mut Fixture) -> &mut Object {
    fixture.level("one").objects.values_mut().next_back().unwrap()
}

#[test]
fn a_frame_names_the_switched_lamps_that_are_lit_and_holds_the_moving_ones() {
    let mut fixture = Fixture::new();
    fixture.place("one", ObjectKind::Light(Light { switchable: true, ..Light::default() }), 3.0, 3.0);
    let light = fixture.level("one").last_id();
    fixture.guard("one", 60.0, 0.0);
    last(&mut fixture).light = Some(Box::default());
    fixture.trigger("one", TriggerEvent::Timer(0.5), vec![Action::TurnOff(Target::Object(light))]);
    let mut harness = Harness::in_editor(&fixture);
    assert_eq!(view(&harness).lit_lamps, [light].into());
    assert!(view(&harness).lights.iter().any(|it| it.colour == Light::default().colour));
    harness.wait(0.6);
    assert!(view(&harness).lit_lamps.is_empty());
}

#[test]
fn a_lamp_that_is_off_is_drawn_dark() {
    for off in [false, true] {
        let mut fixture = Fixture::new();
        let lamp = fixture.place("one", ObjectKind::Prop(Prop { removable: true, ..Prop::default() }), 3.0, 3.0);
        (lamp.light, lamp.off) = (Some(Box::default()), off);
        assert_eq!(view(&Harness::in_editor(&fixture)).actors[0].tint[3] > 0, off);
    }
}

#[test]
fn the_torch_shines_where_the_player_looks_and_a_replay_holds_it() {
    let mut fixture = Fixture::new();
    fixture.project.definitions.player.torch = Some(Torch::default());
    let mut harness = Harness::in_editor(&fixture);
    let beam = |harness: &Harness| view(harness).lights.iter().find_map(|light| light.cone);
    assert!(harness.shows("Torch") && beam(&harness).is_none());
    harness.tap(Key::T);
    harness.hold(Key::ArrowLeft, 0.3);
    assert!(beam(&harness).unwrap().0.abs_diff_eq(view(&harness).camera.orientation() * Vec3::NEG_Z, 1e-4));
    harness.pad_tap(PadControl::Select);
    harness.wait(0.1);
    assert!(beam(&harness).is_none());
    let session = harness.session();
    let bytes = session.recorder.clone().to_replay(&session.level.world, &session.state).to_bytes().unwrap();
    let replay = ridgeline_formats::player::replay::Replay::read("run", &bytes).unwrap();
    assert!(replay.commands.iter().any(|command| command.torch));
}

#[test]
fn a_contact_shadow_lies_under_a_character_and_stops_at_a_ledge() {
    let mut fixture = Fixture::new();
    let ledge = block(&mut fixture, 5.0, 12.0, Vec3::new(4.0, 2.0, 4.0));
    fixture.guard("one", 6.8, 12.0);
    last(&mut fixture).position.y = ledge.y + 2.0;
    let harness = Harness::in_editor(&fixture);
    let sprites = view(&harness).sprites;
    let blob = sprites.iter().find(|sprite| sprite.colour[..3] == [0; 3] && !sprite.additive).unwrap();
    let SpriteFacing::Flat { halves: [across, along] } = blob.facing else { panic!("it should lie flat") };
    assert!((blob.centre.y - ledge.y - 2.0).abs() < 0.05 && along.length() > 0.7);
    assert!(blob.centre.x + across.length() < ledge.x + 2.1);
}

#[test]
fn a_dead_player_looks_at_the_killer_over_low_cover() {
    let mut fixture = Fixture::new();
    fixture.project.definitions.player.health = 1.0;
    let cover = block(&mut fixture, 0.8, 0.0, Vec3::new(0.4, 0.7, 4.0));
    fixture.guard("one", 7.0, 0.0);
    let guard = fixture.level("one").last_id();
    let mut harness = Harness::in_editor(&fixture);
    while harness.view.state().outcome().is_none() {
        assert!(harness.view.state().tick() < 1800);
        harness.frame([]);
    }
    harness.wait(1.2);
    let (camera, session) = (view(&harness).camera, harness.session());
    let killer = session.state.position_of(&session.level.world, guard).unwrap();
    assert!((camera.orientation() * Vec3::NEG_Z).dot((killer - camera.position).normalize()) > 0.97);
    assert!(camera.position.y > cover.y + 0.8, "{}", camera.position - cover);
}
