//! Builds and exports a level in the real editor window, then plays the exported game.

use std::{fs, path::Path};

use ridgeline_formats::{
    io::source::FolderSource,
    project::{Level, object::ObjectKind},
};

use crate::{
    programs::{TestHome, difference, editor, error_message, is_grass, open_project, pixel_fraction},
    save_and_load::{save_and_load, shows_landscape},
    virtual_screen::{VirtualScreen, wait_for},
};

const SAVED: &str = "valley - Outpost - Ridgeline";

/// Saves what `gesture` does, having seen it drawn.
fn edit(screen: &VirtualScreen, project: &Path, gesture: impl FnOnce()) -> Level {
    let before = screen.wait_until_still();
    gesture();
    screen.wait_for_title(&format!("*{SAVED}"));
    screen.wait_for_screenshot("the edit to show", |after| difference(&before, after) > 0.001);
    screen.wait_until_still();
    screen.input("key ctrl+s");
    screen.wait_for_title(SAVED);
    saved_level(project)
}

fn saved_level(project: &Path) -> Level {
    Level::read(&FolderSource::new(project), "valley").unwrap()
}

fn build_a_level(screen: &VirtualScreen, project: &Path) {
    let blank = saved_level(project);
    screen.input("key t");
    let sculpted = edit(screen, project, || screen.drag(&[[0.22, 0.5], [0.25, 0.48], [0.28, 0.46]]));
    let rises = |[x, z]: [usize; 2]| sculpted.terrain.height_of(x, z) - blank.terrain.height_of(x, z);
    let rises: Vec<f32> = blank.terrain.heights.region().points().map(rises).collect();
    assert!(rises.iter().any(|&rise| rise > 0.1) && rises.iter().all(|&rise| rise >= 0.0));

    screen.input("key ctrl+f");
    screen.enter_text("container");
    let placed = edit(screen, project, || screen.drag(&[[0.68, 0.52]]));
    let added: Vec<_> = placed.objects.iter().filter(|(id, _)| !sculpted.objects.contains_key(id)).collect();
    let [(_, container)] = added[..] else { panic!("{} objects were added", added.len()) };
    assert!(matches!(&container.kind, ObjectKind::Prop(prop) if prop.model.file_name() == "container.3ds"));

    screen.input("key p");
    let painted = edit(screen, project, || screen.drag(&[[0.25, 0.68], [0.4, 0.68], [0.55, 0.68], [0.7, 0.68]]));
    assert!(painted.waypoints.len() >= placed.waypoints.len() + 2 && painted.links.len() > placed.links.len());
    assert!(edit(screen, project, || screen.input("key ctrl+z")) == placed);
    assert!(edit(screen, project, || screen.input("key ctrl+y")) == painted);
    screen.input("key w");
}

fn win_in_the_editor(screen: &VirtualScreen, project: &Path) {
    let (level, editing) = (saved_level(project), screen.wait_until_still());
    screen.input("key F5");
    screen.wait_for_title("valley - Outpost (playing) - Ridgeline");
    screen.wait_for_screenshot("the game", |playing| shows_landscape(playing) && difference(&editing, playing) > 0.4);
    screen.input("keydown shift keydown w");
    screen.wait_for_title("valley - Outpost (won) - Ridgeline");
    screen.input("keyup w keyup shift key F5");
    screen.wait_for_title(SAVED);
    screen.wait_for_screenshot("the level as it was", |stopped| difference(&editing, stopped) < 0.03);
    assert!(saved_level(project) == level);
}

#[test]
fn a_level_is_built_played_exported_and_played_again_elsewhere() {
    let (home, screen) = (TestHome::new(), VirtualScreen::new(&[]));
    let (project, export, moved) = (home.path("Outpost"), home.path("export"), home.path("moved here"));
    let running = screen.start(&mut home.command(editor()), "Ridgeline");
    screen.wait_until_still();
    screen.input("key ctrl+n");
    screen.enter_text(project.to_str().unwrap());
    screen.wait_for_title(SAVED);
    screen.wait_for_screenshot("the landscape", |image| pixel_fraction(image, [0.4, 0.7], is_grass) > 0.2);
    build_a_level(&screen, &project);
    win_in_the_editor(&screen, &project);

    screen.input("key ctrl+e");
    screen.enter_text(export.to_str().unwrap());
    wait_for("the export", || export.join("game.pack").exists().then_some(()));
    screen.wait_until_still();
    screen.input("key alt+F4");
    running.expect_success();
    let session = open_project(&project);
    let (world, id) = (session.world().clone(), &session.document.project().game.id);
    let saves = home.path(&format!("data/ridgeline-game-{id}"));
    fs::rename(&export, &moved).unwrap();
    fs::remove_dir_all(&project).unwrap();

    save_and_load(&screen, &mut home.command(moved.join("Outpost")), &saves, &world);
}

#[test]
fn an_old_opengl_is_reported() {
    let (home, screen) = (TestHome::new(), VirtualScreen::new(&[]));
    let message = error_message(screen.attach(&mut home.command(editor())).env("MESA_GL_VERSION_OVERRIDE", "2.1"));
    assert!(message.contains("OpenGL 3.3 is needed"), "{message}");
}

#[test]
fn no_opengl_at_all_is_reported() {
    let (home, screen) = (TestHome::new(), VirtualScreen::new(&["-extension", "GLX"]));
    let mut command = home.command(editor());
    let message = error_message(screen.attach(&mut command).env("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json"));
    assert!(message.contains("OpenGL 3.3 is needed"), "{message}");
}
