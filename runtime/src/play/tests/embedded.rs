//! The view as one panel among the editor's.

use std::sync::Arc;

use egui::{Context, Event, Key, Modifiers, PointerButton, RawInput, Rect};
use glam::Vec3;
use ridgeline_sim::World;

use super::fixture::Fixture;
use crate::play::{EditorPlaySetup, PlayView, first_view};

fn play_setup(start: Option<(Vec3, f32)>) -> EditorPlaySetup {
    let mut fixture = Fixture::new();
    let level = fixture.level("one").clone();
    let assets = fixture.load_assets();
    let world = Arc::new(World::new(&level, &fixture.project.definitions, &assets));
    let (project, scene) = (fixture.project, Default::default());
    EditorPlaySetup { project, level_name: "one".into(), level, world, assets, scene, gl: None, start }
}

#[test]
fn play_in_the_editor_spawns_at_the_given_position_and_the_first_view_at_the_level_start() {
    let setup = play_setup(Some((Vec3::new(5.0, 0.0, 6.0), 90.0)));
    let world = setup.world.clone();
    let player = PlayView::in_editor(setup).state().player(&world);
    assert!(player.feet.abs_diff_eq(Vec3::new(5.0, 0.0, 6.0), 0.1) && player.yaw == 90.0);
    assert!(first_view(&world).camera.position.abs_diff_eq(Vec3::new(32.0, 1.65, 32.0), 0.2));
}

#[test]
fn the_editors_buttons_are_out_of_reach_until_the_mouse_is_freed() {
    let (context, mut view) = (Context::default(), PlayView::in_editor(play_setup(None)));
    let frame = |view: &mut PlayView, events: Vec<Event>| {
        let mut outcome = (Rect::NOTHING, false);
        let _ = context.run_ui(RawInput { events, ..Default::default() }, |ui| {
            let button = ui.button("Delete everything");
            outcome = (button.rect, button.clicked());
            view.show(ui);
        });
        outcome
    };
    let pos = frame(&mut view, Vec::new()).0.center();
    let modifiers = Modifiers::NONE;
    let click =
        [true, false].map(|pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers });
    let key =
        |key| [true, false].map(|pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
    let presses = |view: &mut PlayView, events: &[Event]| {
        for _ in 0..2 {
            frame(view, vec![Event::PointerMoved(pos)]);
        }
        events.iter().filter(|&event| frame(view, vec![event.clone()]).1).count()
    };
    let everything = [click.clone(), key(Key::Tab), key(Key::Space), key(Key::ArrowUp), key(Key::Enter)].concat();
    assert_eq!(presses(&mut view, &everything), 0);
    view.release_mouse(&context);
    assert_eq!(presses(&mut view, &click), 1);
}
