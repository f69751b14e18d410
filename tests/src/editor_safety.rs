//! The real editor keeps the designer's work when the desktop stops serving its window.

use std::fs;

use ridgeline_editor_core::document::autosave::RecoveryFile;
use ridgeline_formats::io::{pack::Pack, source::Source};

use crate::{
    programs::{TestHome, difference, editor, is_grass, open_project, pixel_fraction},
    virtual_screen::wait_for,
    wayland_screen::WaylandScreen,
};

#[test]
fn autosave_goes_on_while_wayland_blocks_the_hidden_window() {
    let (home, screen) = (TestHome::with_project(), WaylandScreen::new([1400, 800], 1));
    let (folder, objects) =
        (home.path("data/ridgeline/recovery"), open_project(&home.path("game")).document.level().objects.len());
    let running = screen.start(home.command(editor()).arg("game"));
    screen.outer.wait_for_screenshot("the landscape", |image| pixel_fraction(image, [0.4, 0.7], is_grass) > 0.15);
    let copy = || {
        let mut files = fs::read_dir(&folder).ok()?.flatten().map(|entry| entry.path());
        let file = files.find(|file| file.extension().is_some_and(|ending| ending == "recovery"))?;
        Pack::open(&file).ok()?.read("levels/valley/level.ron").ok()
    };
    screen.outer.wait_until_still();
    screen.outer.input("key ctrl+a key ctrl+d");
    let first = wait_for("the first copy", copy);

    // The next copy is not due for some seconds, by when the window's thread is blocked.
    let before = screen.outer.screenshot();
    screen.outer.input("key ctrl+a key Delete");
    screen.outer.wait_for_screenshot("the edit to show", |after| difference(&before, after) > 0.001);
    screen.hide_windows();
    wait_for("the second copy", || copy().filter(|copy| *copy != first));
    drop(running);
    let recovered = wait_for("the work to be offered", || RecoveryFile::all(&folder).pop()).open().unwrap();
    assert!(recovered.level().objects.len() < objects);
}
