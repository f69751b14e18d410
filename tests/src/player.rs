//! Saves and loads in an export of the blank project that is called Outpost.

use std::{fs, path::Path, process::Command};

use glam::Vec3;
use ridgeline_formats::{
    picture::Picture,
    slots::{Resume, Slot},
};
use ridgeline_sim::{State, World};

use crate::{
    programs::{difference, is_grass, is_sky, share_of},
    screen::{Screen, wait_for},
};

pub(crate) fn shows_landscape(picture: &Picture) -> bool {
    share_of(picture, [0.0, 0.3], is_sky) > 0.1 && share_of(picture, [0.5, 0.75], is_grass) > 0.2
}

/// Where the player stands in a quick save made now.
fn quick_save(screen: &Screen, saves: &Path, world: &World) -> Vec3 {
    // The last one is left in place, since a slow game may still be about to load it.
    let stored = || fs::read(Slot::Quick.path(saves)).ok();
    let last = stored();
    let saved = wait_for("a quick save", || {
        let saved = (stored() != last).then(|| Slot::Quick.read(saves).ok()).flatten();
        if saved.is_none() {
            // Enter goes on through the title screen and the briefing.
            screen.act("key Return sleep 0.5 key F5 sleep 0.5");
        }
        saved
    });
    let Resume::Moment(save) = saved.resume else { panic!("a quick save holds a moment") };
    State::from_save(world, &save).unwrap().player(world).feet
}

/// Walks, saves, quits, and finds the same place after starting again.
pub(crate) fn save_and_load(screen: &Screen, game: &mut Command, saves: &Path, world: &World) {
    let running = screen.start(game, "Outpost");
    let start = quick_save(screen, saves, world);
    let at_start = screen.wait_for_picture("the level", shows_landscape);
    screen.act("keydown s");
    screen.wait_for_picture("the view to move", |moved| difference(&at_start, moved) > 0.25);
    screen.act("keyup s sleep 3");
    let walked = quick_save(screen, saves, world);
    assert!(walked.z > start.z + 0.2, "{start} to {walked}");
    screen.act("key alt+F4");
    running.ends_well();

    let _running = screen.start(game, "Outpost");
    screen.wait_for_picture("the title screen", |title| share_of(title, [0.0, 0.3], is_sky) > 0.05);
    screen.act("key Return sleep 1");
    assert!(quick_save(screen, saves, world).distance(walked) < 0.1);
}
