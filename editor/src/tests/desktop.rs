//! The window among others: closing it while it is hidden, capturing the pointer, and small screens.

use std::sync::mpsc;

use eframe::egui::{CursorGrab, ViewportEvent, ViewportId, ViewportInfo, os::OperatingSystem};

use super::harness::*;

fn window(app: &mut TestEditor) -> &mut ViewportInfo {
    app.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default()
}

fn close(app: &mut TestEditor) -> Vec<ViewportCommand> {
    window(app).events.push(ViewportEvent::Close);
    app.receive([])
}

/// It ends as it is told to.
fn start_task(app: &mut TestEditor) -> mpsc::Sender<ridgeline_formats::Result<TaskOutput>> {
    let (finish, outcome) = mpsc::channel();
    app.app().modals.start(FileTask::new(TaskInfo::EXPORT, move |_, _| outcome.recv().unwrap()));
    finish
}

fn wait_for_tasks(app: &mut TestEditor) -> Vec<ViewportCommand> {
    let mut commands = Vec::new();
    while app.app().modals.has_task() {
        commands.extend(app.receive([]));
    }
    commands
}

fn button(pos: Pos2, button: PointerButton, pressed: bool, modifiers: Modifiers) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers }
}

#[test]
fn a_minimised_window_with_unsaved_work_comes_back_and_asks_and_a_saved_one_closes() {
    let mut app = TestEditor::new();
    app.press(CTRL, Key::A);
    app.press(NONE, Key::Delete);
    window(&mut app).minimized = Some(true);
    let asked = close(&mut app);
    assert!(asked.contains(&ViewportCommand::CancelClose) && asked.contains(&ViewportCommand::Minimized(false)));
    assert!(!asked.contains(&ViewportCommand::Close));
    window(&mut app).minimized = Some(false);
    app.settle();
    assert!(app.shows("Save your changes?"));

    app.click("Cancel");
    app.press(CTRL, Key::S);
    window(&mut app).minimized = Some(true);
    let asked = close(&mut app);
    assert!(asked.contains(&ViewportCommand::Close) && !asked.contains(&ViewportCommand::Minimized(false)));
}

#[test]
fn tasks_go_on_while_the_window_is_covered_and_closing_waits_for_them() {
    let mut app = TestEditor::new();
    window(&mut app).occluded = Some(true);
    let tasks = [start_task(&mut app), start_task(&mut app)];
    assert!(!close(&mut app).contains(&ViewportCommand::Close));
    tasks.iter().for_each(|task| task.send(Ok(TaskOutput::wrote("file".into()))).unwrap());
    assert!(wait_for_tasks(&mut app).contains(&ViewportCommand::Close));
}

#[test]
fn a_task_that_fails_keeps_a_closing_window_open_to_say_why() {
    let mut app = TestEditor::new();
    let task = start_task(&mut app);
    close(&mut app);
    task.send(Err(Error::new("game.pack", "the disk is full"))).unwrap();
    assert!(!wait_for_tasks(&mut app).contains(&ViewportCommand::Close));
    app.settle();
    assert!(app.shows("game.pack: the disk is full"));
}

#[test]
fn flying_and_orbiting_turn_with_the_pointer_held_still_and_then_put_it_back() {
    let mut app = TestEditor::new();
    let at = app.in_view(0.5, 0.6);
    for (held, keys) in
        [(PointerButton::Secondary, NONE), (PointerButton::Primary, Modifiers::ALT), (PointerButton::Middle, CTRL)]
    {
        let moved = at + vec2(20.0, 0.0);
        let asked = app.receive([Event::PointerMoved(at), button(at, held, true, keys), Event::PointerMoved(moved)]);
        assert!(asked.contains(&ViewportCommand::CursorGrab(CursorGrab::Confined)), "{held:?}");
        let yaw = app.editor().view.camera.yaw;
        // X11 reports each motion twice and the others once, so no two of these are alike.
        app.receive([-900.0, -1000.0, -1100.0].map(|x| Event::MouseMoved(vec2(x, 0.0))));
        assert!((app.editor().view.camera.yaw - yaw - 600.0).abs() < 0.01, "{held:?}");
        let asked = app.receive([button(moved, held, false, keys)]);
        assert!(asked.ends_with(&[ViewportCommand::CursorGrab(CursorGrab::None), ViewportCommand::CursorPosition(at)]));
    }
}

#[test]
fn the_pointer_is_freed_when_the_view_goes_away_during_a_flight() {
    let mut app = TestEditor::new();
    let at = app.in_view(0.5, 0.6);
    app.receive([button(at, PointerButton::Secondary, true, NONE), Event::PointerMoved(at + vec2(20.0, 0.0))]);
    app.editor().actions.push(GameAction::Toggle);
    assert!(app.receive([]).contains(&ViewportCommand::CursorGrab(CursorGrab::None)));
}

#[test]
fn a_touchpad_pans_and_pinches() {
    let mut app = TestEditor::new();
    let (at, before, keys) = (app.in_view(0.5, 0.6), app.editor().view.camera, Modifiers::ALT | Modifiers::SHIFT);
    let [press, release] = [true, false].map(|pressed| button(at, PointerButton::Primary, pressed, keys));
    app.receive([press, Event::PointerMoved(at + vec2(50.0, 0.0)), release]);
    let panned = app.editor().view.camera;
    assert!(panned.yaw == before.yaw && panned.position != before.position);
    app.receive([Event::Zoom(1.5)]);
    assert!((app.editor().view.camera.position - panned.position).dot(panned.forward()) > 1.0);
}

#[test]
fn on_a_mac_a_click_with_control_is_a_right_click() {
    let mut app = TestEditor::new();
    app.harness.ctx.set_os(OperatingSystem::Mac);
    let start = app.level().objects.values().find(|it| it.kind == ObjectKind::Start).unwrap().position;
    let (view, camera) = (app.harness.get_by_label("Level view").rect(), app.editor().view.camera);
    let place = camera.project(start + Vec3::Y, view.aspect_ratio()).unwrap();
    let at = app.in_view(place.x, place.y);
    let (press, release) =
        (button(at, PointerButton::Primary, true, Modifiers::CTRL), button(at, PointerButton::Primary, false, NONE));
    app.receive([Event::PointerMoved(at), press, release]);
    assert!(app.shows("Duplicate") && app.shows("Cmd inverts snapping"));
}

#[test]
fn a_thumbnail_has_a_pixel_for_each_of_a_dense_screens() {
    let mut app = TestEditor::new();
    app.harness.set_pixels_per_point(2.0);
    app.settle();
    let crate::app::workspace::Workspace { editor, thumbnails, .. } = app.workspace();
    let mut skies = editor.library.items.iter().filter_map(|it| it.asset.clone()).filter(|it| it.1 == AssetKind::Sky);
    let (path, kind) = skies.next_back().unwrap();
    *thumbnails = crate::assets::Thumbnails::new(editor.window.clone(), RenderScene::default(), None);
    assert_eq!(thumbnails.get(&editor.session, &path, kind).unwrap().size(), [256; 2]);
}

#[test]
fn every_asset_folder_can_be_reached_on_a_small_screen() {
    let mut app = TestEditor::new();
    app.harness.set_size(vec2(1280.0, 640.0));
    app.settle();
    let last = app.editor().library.items.last().unwrap().folder.clone();
    assert!(app.harness.query_by_label(&last).is_none());
    let more = app.harness.get_by_label_contains("More");
    assert!(more.rect().right() <= app.in_view(1.0, 1.0).x);
    more.click();
    app.settle();
    app.click(&last);
    let first = app.editor().library.items.iter().find(|item| item.folder == last).unwrap().title.clone();
    assert!(app.shows(&first) && app.shows(&last) && !app.shows("More"));
}

#[test]
fn play_covers_no_other_button_on_a_narrow_screen() {
    let mut app = TestEditor::new();
    app.harness.set_size(vec2(960.0, 500.0));
    app.settle();
    let button = |action: Action| app.harness.get_by_label(&Command::of(action).label()).rect();
    let levels = app.harness.get_by_label("Open another level").rect();
    assert!(levels.right() <= button(PlayAction::Play.into()).left());
}

#[test]
fn a_click_in_a_list_counts_however_slow_the_frames_and_does_not_scroll_it() {
    let mut app = TestEditor::new();
    let row = app.harness.get_all_by_label_contains("Player start").next().unwrap().rect();
    app.receive([Event::PointerMoved(app.in_view(0.5, 0.9))]);
    let [press, release] = [true, false].map(|pressed| button(row.center(), PointerButton::Primary, pressed, NONE));
    app.receive([Event::PointerMoved(row.center()), press]);
    app.harness.run_steps(20);
    app.receive([release]);
    let selected = *app.editor().session.selection.first().unwrap();
    assert_eq!(app.level().objects[&selected].kind, ObjectKind::Start);
}
