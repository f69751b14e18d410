use egui::{Key, Shape};
use glam::Vec3;
use ridgeline_formats::{
    player::options::PadControl,
    project::{
        definitions::Explosion,
        object::{DoorMotion, ObjectKind, Pickup, Prop},
        story::{Action, CameraStop, DialogueLine, Objective, TriggerEvent},
    },
};
use tempfile::tempdir;

use super::{
    fixture::{CALM_HERTZ, COMBAT_HERTZ, Fixture, SHOT_HERTZ, TITLE_HERTZ},
    harness::Harness,
};
use crate::{
    play::frame_views,
    render::{FrameView, SpriteFacing},
    ui::UiTheme,
};

fn view(harness: &Harness) -> FrameView {
    frame_views::play_view(harness.session(), &harness.view.flow.options, [0; 3])
}

#[test]
fn the_music_changes_between_title_calm_and_combat() {
    let (mut fixture, data) = (Fixture::new(), tempdir().unwrap());
    fixture.guard("two", 3.0, 9.0);
    let playing = |harness: &mut Harness| {
        let sound = harness.record_after(1.6);
        [TITLE_HERTZ, CALM_HERTZ, COMBAT_HERTZ].map(|hertz| sound.amplitude_at(hertz) > 0.03)
    };
    assert_eq!(playing(&mut Harness::shipped(&fixture, data.path())), [true, false, false]);
    let mut harness = Harness::new_game(&fixture, data.path());
    assert_eq!(playing(&mut harness), [false, true, false]);
    harness.wait(0.5);
    harness.tap(Key::Enter);
    // Each effect is played up to 3% off its pitch.
    let shot = harness.record_after(0.0);
    assert!((97..=103).any(|percent| shot.amplitude_at(SHOT_HERTZ * percent as f32 / 100.0) > 0.05));
    harness.finish_level();
    harness.click("CONTINUE");
    harness.wait(2.0);
    assert_eq!(playing(&mut harness), [false, false, true]);
}

#[test]
fn the_hud_shows_dialogue_and_objectives_and_names_the_control_in_use() {
    let mut fixture = Fixture::new();
    fixture.place("one", ObjectKind::Pickup(Pickup { kind: "key".into() }), 0.0, -2.0);
    let target = Some(fixture.level("one").last_id());
    let motion = DoorMotion { slide: Vec3::Y * 3.0, key: Some("red".into()), ..Default::default() };
    let door = ObjectKind::Prop(Prop { motion: Some(motion.into()), ..Default::default() });
    fixture.place("one", door, 0.0, 1.5).scale.y = 3.0;
    let line = DialogueLine { speaker: "Guide".into(), text: "Mind the door.".into(), ..Default::default() };
    let objective = Objective { name: "key".into(), text: "Find the key".into(), target };
    fixture.trigger("one", TriggerEvent::LevelStarts, vec![Action::Say(line), Action::Objective(objective)]);
    let mut harness = Harness::in_editor(&fixture);
    harness.wait(0.5);
    harness.expect(&["100", "10", "40", "GUIDE", "Mind the door."]);
    harness.expect(&["NEW OBJECTIVE", "Find the key", "Locked: needs Red key"]);
    harness.hold(Key::S, 0.6);
    harness.expect(&["RED KEY"]);
    harness.hold(Key::W, 1.5);
    assert!(harness.shows("Open") && harness.find("X").is_none());
    harness.pad_tap(PadControl::Select);
    assert!(harness.shows("Open") && harness.find("X").is_some());
}

#[test]
fn the_compass_points_to_the_exit_and_the_exit_glows() {
    let mut harness = Harness::in_editor(&Fixture::new());
    assert!((harness.find("8 m").unwrap().center().x - 640.0).abs() < 2.0);
    harness.hold(Key::ArrowLeft, 0.25);
    assert!(harness.find("8 m").unwrap().center().x > 720.0 && harness.find("N").unwrap().center().x > 720.0);
    assert!(view(&harness).sprites.iter().any(|sprite| matches!(sprite.facing, SpriteFacing::Column { .. })));
}

#[test]
fn damage_is_shown_on_the_side_that_it_came_from() {
    let mut fixture = Fixture::new();
    fixture.guard("one", 6.0, 0.0);
    let mut harness = Harness::in_editor(&fixture);
    while harness.view.state().inventory().health == 100.0 {
        assert!(harness.view.state().tick() < 900);
        harness.frame([]);
    }
    harness.expect(&["GUARD"]);
    let red = egui::epaint::ColorMode::Solid(UiTheme::DANGER);
    let arc = harness.output.shapes.iter().find_map(|clipped| match &clipped.shape {
        Shape::Path(path) if path.points.len() > 4 && path.stroke.color == red => Some(path.visual_bounding_rect()),
        _ => None,
    });
    assert!(arc.unwrap().center().x > 740.0);
}

#[test]
fn a_shot_is_seen_even_at_ten_frames_a_second_and_leaves_a_decal() {
    let mut harness = Harness::in_editor(&Fixture::new());
    harness.hold(Key::PageDown, 0.5);
    harness.frame_seconds = 0.1;
    let count = |harness: &Harness| {
        let view = view(harness);
        let facing =
            |wanted: fn(&SpriteFacing) -> bool| view.sprites.iter().filter(|sprite| wanted(&sprite.facing)).count();
        let streaks = facing(|facing| matches!(facing, SpriteFacing::Streak { .. }));
        [view.lights.len(), streaks, facing(|facing| matches!(facing, SpriteFacing::Surface { .. }))]
    };
    let [lights, streaks, decals] = count(&harness);
    harness.frame([harness.key(Key::Enter, true), harness.key(Key::Enter, false)]);
    assert_eq!(count(&harness), [lights + 1, streaks + 1, decals + 1]);
    assert!(!harness.session().effects.player_flash(Vec3::NEG_Z).is_empty());
    harness.wait(2.0);
    assert_eq!(count(&harness), [lights, streaks, decals + 1]);
}

#[test]
fn an_explosion_shakes_the_view_unless_camera_motion_is_off() {
    let mut fixture = Fixture::new();
    let at = fixture.level("one").last_id();
    fixture.trigger("one", TriggerEvent::Timer(0.2), vec![Action::Explode { at, explosion: Explosion::default() }]);
    let mut harness = Harness::in_editor(&fixture);
    let at_rest = view(&harness).sprites.len();
    harness.wait(0.3);
    assert!(view(&harness).sprites.len() > at_rest + 30 && view(&harness).camera.roll != 0.0);
    harness.view.flow.options.camera_motion = false;
    assert_eq!(view(&harness).camera.roll, 0.0);
}

#[test]
fn a_fly_through_takes_the_camera_and_hides_the_hud_until_it_is_skipped() {
    let mut fixture = Fixture::new();
    let stop = CameraStop { position: Vec3::new(5.0, 60.0, 5.0), look_at: Vec3::ZERO, seconds: 30.0 };
    fixture.trigger("one", TriggerEvent::LevelStarts, vec![Action::FlyThrough(vec![stop.clone()])]);
    let mut harness = Harness::in_editor(&fixture);
    harness.wait(0.1);
    harness.hold(Key::ArrowLeft, 1.0);
    assert!(view(&harness).camera.position.abs_diff_eq(stop.position, 0.01));
    assert!(harness.shows("Skip") && !harness.shows("RIFLE"));
    harness.tap(Key::Space);
    harness.wait(0.1);
    assert!(harness.shows("RIFLE") && harness.session().eye().yaw == 0.0);
}
