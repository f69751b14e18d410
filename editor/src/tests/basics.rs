use eframe::egui::{Event, Key, Modifiers, PointerButton};

use super::rig::Rig;

#[test]
fn a_project_is_made_from_the_start_screen() {
    let mut rig = Rig::at_start_screen();
    rig.press(Modifiers::COMMAND, Key::N);
    rig.enter(rig.path("Ønske 游戏").to_str().unwrap());
    assert_eq!(rig.desk().session.document.project().game.title, "Ønske 游戏");
}

#[test]
fn a_bad_or_missing_file_is_named_and_the_level_is_kept() {
    let mut rig = Rig::new();
    rig.press(Modifiers::NONE, Key::T);
    rig.drag(&[rig.in_view(0.3, 0.7), rig.in_view(0.4, 0.7)]);
    let sculpted = rig.level().clone();
    std::fs::write(rig.path("cut.md2"), b"IDP2\x08\0\0\0").unwrap();
    rig.press(Modifiers::COMMAND, Key::I);
    for (name, cause) in [("cut.md2", ", byte 0: the file is cut short"), ("absent.3ds", ": there is no such file")] {
        rig.enter(rig.path(name).to_str().unwrap());
        assert!(rig.shows(&format!("{name}{cause}")), "{name}");
    }
    assert!(*rig.level() == sculpted && rig.desk().session.document.has_unsaved_changes());
}

#[test]
fn the_camera_stops_when_the_window_loses_the_focus_with_a_key_held() {
    let mut rig = Rig::new();
    let start = rig.desk().navigator.camera.position;
    rig.button(rig.in_view(0.5, 0.5), PointerButton::Secondary, true);
    rig.harness.key_down(Key::S);
    rig.settle();
    rig.harness.event(Event::WindowFocused(false));
    rig.settle();
    let stopped = rig.desk().navigator.camera.position;
    rig.settle();
    assert!(stopped != start && rig.desk().navigator.camera.position == stopped);
}

#[test]
fn leaving_asks_about_unsaved_work_and_cancel_keeps_it() {
    let mut rig = Rig::new();
    rig.press(Modifiers::NONE, Key::T);
    rig.drag(&[rig.in_view(0.3, 0.7), rig.in_view(0.4, 0.7)]);
    rig.press(Modifiers::COMMAND, Key::O);
    assert!(rig.shows("Save"));
    rig.click("Cancel");
    assert!(!rig.shows("Cancel") && rig.desk().session.document.has_unsaved_changes());
}
