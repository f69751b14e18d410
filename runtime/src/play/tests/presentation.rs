use eframe::egui::{Key, Shape};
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

fn view(rig: &Harness) -> FrameView {
    frame_views::play_view(rig.session(), &rig.view.flow.options, [0; 3])
}

#[test]
fn the_music_follows_the_title_the_calm_and_the_fight() {
    let (mut fixture, data) = (Fixture::new(), tempdir().unwrap());
    fixture.guard("two", 3.0, 9.0);
    let playing = |rig: &mut Harness| {
        let sound = rig.record_after(1.6);
        [TITLE_HERTZ, CALM_HERTZ, COMBAT_HERTZ].map(|hertz| sound.amplitude_at(hertz) > 0.03)
    };
    assert_eq!(playing(&mut Harness::shipped(&fixture, data.path())), [true, false, false]);
    let mut rig = Harness::new_game(&fixture, data.path());
    assert_eq!(playing(&mut rig), [false, true, false]);
    rig.wait(0.5);
    rig.tap(Key::Enter);
    // Each effect is played up to 3% off its pitch.
    let shot = rig.record_after(0.0);
    assert!((97..=103).any(|percent| shot.amplitude_at(SHOT_HERTZ * percent as f32 / 100.0) > 0.05));
    rig.finish_level();
    rig.click("CONTINUE");
    rig.wait(2.0);
    assert_eq!(playing(&mut rig), [false, false, true]);
}

#[test]
fn the_hud_tells_the_story_and_names_the_control_in_use() {
    let mut fixture = Fixture::new();
    fixture.place("one", ObjectKind::Pickup(Pickup { kind: "key".into() }), 0.0, -2.0);
    let target = Some(fixture.level("one").last_id());
    let motion = DoorMotion { slide: Vec3::Y * 3.0, key: Some("red".into()), ..Default::default() };
    fixture
        .place("one", ObjectKind::Prop(Prop { motion: Some(motion.into()), ..Default::default() }), 0.0, 1.5)
        .scale
        .y = 3.0;
    let line = DialogueLine { speaker: "Guide".into(), text: "Mind the door.".into(), ..Default::default() };
    let objective = Objective { name: "key".into(), text: "Find the key".into(), target };
    fixture.trigger("one", TriggerEvent::LevelStarts, vec![Action::Say(line), Action::Objective(objective)]);
    let mut rig = Harness::in_editor(&fixture);
    rig.wait(0.5);
    rig.expect(&[
        "100",
        "10",
        "40",
        "GUIDE",
        "Mind the door.",
        "NEW OBJECTIVE",
        "Find the key",
        "Locked: needs Red key",
    ]);
    rig.hold(Key::S, 0.6);
    rig.expect(&["RED KEY"]);
    rig.hold(Key::W, 1.5);
    assert!(rig.shows("Open") && rig.find("X").is_none());
    rig.pad_tap(PadControl::Select);
    assert!(rig.shows("Open") && rig.find("X").is_some());
}

#[test]
fn the_compass_points_to_the_exit_and_the_exit_glows() {
    let mut rig = Harness::in_editor(&Fixture::new());
    assert!((rig.find("8 m").unwrap().center().x - 640.0).abs() < 2.0);
    rig.hold(Key::ArrowLeft, 0.25);
    assert!(rig.find("8 m").unwrap().center().x > 720.0 && rig.find("N").unwrap().center().x > 720.0);
    assert!(view(&rig).sprites.iter().any(|sprite| matches!(sprite.facing, SpriteFacing::Streak { .. })));
}

#[test]
fn damage_is_shown_on_the_side_that_it_came_from() {
    let mut fixture = Fixture::new();
    fixture.guard("one", 6.0, 0.0);
    let mut rig = Harness::in_editor(&fixture);
    while rig.view.state().inventory().health == 100.0 {
        assert!(rig.view.state().tick() < 900);
        rig.frame([]);
    }
    rig.expect(&["GUARD"]);
    let arc = rig.output.shapes.iter().find_map(|clipped| match &clipped.shape {
        Shape::Path(path)
            if path.points.len() > 4 && path.stroke.color == eframe::epaint::ColorMode::Solid(UiTheme::DANGER) =>
        {
            Some(path.visual_bounding_rect())
        }
        _ => None,
    });
    assert!(arc.unwrap().center().x > 740.0);
}

#[test]
fn a_shot_is_seen_even_at_ten_frames_a_second_and_leaves_a_mark() {
    let mut rig = Harness::in_editor(&Fixture::new());
    rig.hold(Key::PageDown, 0.5);
    rig.frame_seconds = 0.1;
    let count = |rig: &Harness| {
        let view = view(rig);
        let facing =
            |wanted: fn(&SpriteFacing) -> bool| view.sprites.iter().filter(|sprite| wanted(&sprite.facing)).count();
        [
            view.lights.len(),
            facing(|facing| matches!(facing, SpriteFacing::Streak { .. })),
            facing(|facing| matches!(facing, SpriteFacing::Surface { .. })),
        ]
    };
    let [lights, streaks, marks] = count(&rig);
    rig.frame([rig.key(Key::Enter, true), rig.key(Key::Enter, false)]);
    assert_eq!(count(&rig), [lights + 1, streaks + 1, marks + 1]);
    assert!(!rig.session().effects.player_flash(Vec3::NEG_Z).is_empty());
    rig.wait(2.0);
    assert_eq!(count(&rig), [lights, streaks, marks + 1]);
}

#[test]
fn an_explosion_shakes_the_view_unless_camera_motion_is_off() {
    let mut fixture = Fixture::new();
    let at = fixture.level("one").last_id();
    fixture.trigger("one", TriggerEvent::Timer(0.2), vec![Action::Explode { at, explosion: Explosion::default() }]);
    let mut rig = Harness::in_editor(&fixture);
    let at_rest = view(&rig).sprites.len();
    rig.wait(0.3);
    assert!(view(&rig).sprites.len() > at_rest + 30 && view(&rig).camera.roll != 0.0);
    rig.view.flow.options.camera_motion = false;
    assert_eq!(view(&rig).camera.roll, 0.0);
}

#[test]
fn a_fly_through_takes_the_camera_and_hides_the_hud_until_it_is_skipped() {
    let mut fixture = Fixture::new();
    let stop = CameraStop { position: Vec3::new(5.0, 60.0, 5.0), look_at: Vec3::ZERO, seconds: 30.0 };
    fixture.trigger("one", TriggerEvent::LevelStarts, vec![Action::FlyThrough(vec![stop.clone()])]);
    let mut rig = Harness::in_editor(&fixture);
    rig.wait(0.1);
    rig.hold(Key::ArrowLeft, 1.0);
    assert!(view(&rig).camera.position.abs_diff_eq(stop.position, 0.01) && rig.shows("Skip") && !rig.shows("RIFLE"));
    rig.tap(Key::Space);
    rig.wait(0.1);
    assert!(rig.shows("RIFLE") && rig.session().eye().yaw == 0.0);
}
