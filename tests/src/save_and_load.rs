//! Saves and loads in an export of the blank project that is called Outpost.

use std::{fs, path::Path, process::Command};

use glam::Vec3;
use ridgeline_formats::{
    images::Image,
    player::{
        save_slots::{ResumePoint, SaveSlot},
        storage::PlayerFolder,
    },
};
use ridgeline_sim::{State, World};

use crate::{
    programs::{difference, is_grass, is_sky, pixel_fraction},
    virtual_screen::{VirtualScreen, wait_for},
};

pub(crate) fn shows_landscape(image: &Image) -> bool {
    pixel_fraction(image, [0.0, 0.3], is_sky) > 0.1 && pixel_fraction(image, [0.5, 0.75], is_grass) > 0.2
}

/// Where the player stands in a quick save made now.
fn quick_save(screen: &VirtualScreen, saves: &Path, world: &World) -> Vec3 {
    // The last one is left in place, since a slow game may still be about to load it.
    let stored = || fs::read(saves.join(SaveSlot::Quick.file_name())).ok();
    let last = stored();
    let saved = wait_for("a quick save", || {
        let saved = (stored() != last).then(|| SaveSlot::Quick.read(&PlayerFolder::new(saves)).ok()).flatten();
        if saved.is_none() {
            // Enter goes on through the title screen and the briefing.
            screen.input("key Return sleep 0.5 key F5 sleep 0.5");
        }
        saved
    });
    let ResumePoint::Moment(save) = saved.resume else { panic!("a quick save holds a moment") };
    State::from_save(world, &save).unwrap().player(world).feet
}

/// Walks, saves, quits, and finds the same place after starting again.
pub(crate) fn save_and_load(screen: &VirtualScreen, game: &mut Command, saves: &Path, world: &World) {
    let running = screen.start(game, "Outpost");
    let start = quick_save(screen, saves, world);
    let at_start = screen.wait_for_screenshot("the level", shows_landscape);
    screen.input("keydown s");
    screen.wait_for_screenshot("the view to move", |moved| difference(&at_start, moved) > 0.25);
    screen.input("keyup s sleep 3");
    let walked = quick_save(screen, saves, world);
    assert!(walked.z > start.z + 0.2, "{start} to {walked}");
    screen.input("key alt+F4");
    running.expect_success();

    let _running = screen.start(game, "Outpost");
    screen.wait_for_screenshot("the title screen", |title| pixel_fraction(title, [0.0, 0.3], is_sky) > 0.05);
    screen.input("key Return sleep 1");
    assert!(quick_save(screen, saves, world).distance(walked) < 0.1);
}
