use super::harness::*;

#[test]
fn a_project_is_made_from_the_start_screen() {
    let mut app = TestEditor::at_start_screen();
    app.press(CTRL, Key::N);
    app.enter(app.path("Ønske 游戏").to_str().unwrap());
    assert_eq!(app.document().project().game.title, "Ønske 游戏");
}

#[test]
fn a_bad_or_missing_file_is_named_and_the_level_is_kept() {
    let mut app = TestEditor::new();
    app.press(NONE, Key::T);
    app.drag(&[app.in_view(0.3, 0.7), app.in_view(0.4, 0.7)]);
    let sculpted = app.level().clone();
    std::fs::write(app.path("cut.md2"), b"IDP2\x08\0\0\0").unwrap();
    app.press(CTRL, Key::I);
    for (name, cause) in [("cut.md2", ", byte 0: the file is cut short"), ("absent.3ds", ": there is no such file")] {
        app.enter(app.path(name).to_str().unwrap());
        assert!(app.shows(&format!("{name}{cause}")), "{name}");
    }
    assert!(*app.level() == sculpted && app.document().has_unsaved_changes());
}

#[test]
fn the_camera_stops_when_the_window_loses_the_focus_with_a_key_held() {
    let mut app = TestEditor::new();
    let start = app.editor().view.camera.position;
    app.button(app.in_view(0.5, 0.5), PointerButton::Secondary, true);
    app.harness.key_down(Key::S);
    app.settle();
    app.harness.event(Event::WindowFocused(false));
    app.settle();
    let stopped = app.editor().view.camera.position;
    app.settle();
    assert!(stopped != start && app.editor().view.camera.position == stopped);
}

#[test]
fn leaving_asks_about_unsaved_work_and_cancel_keeps_it() {
    let mut app = TestEditor::new();
    app.press(NONE, Key::T);
    app.drag(&[app.in_view(0.3, 0.7), app.in_view(0.4, 0.7)]);
    app.press(CTRL, Key::O);
    assert!(app.shows("Save"));
    app.click("Cancel");
    assert!(!app.shows("Cancel") && app.document().has_unsaved_changes());
}
