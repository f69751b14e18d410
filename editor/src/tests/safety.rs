//! What the editor asks when work could be lost.

use std::{fs, panic::AssertUnwindSafe};

use eframe::egui::{Key, Modifiers};
use glam::Vec3;
use ridgeline_formats::project::{
    Level,
    object::{Object, ObjectKind},
};

use super::rig::Rig;
use crate::{Editor, action::Action};

/// Starts the editor anew on the rig's project, as the program does.
fn restart(rig: &mut Rig) {
    let editor = Editor::new(&rig.harness.ctx, Some(rig.path("Game")), None).keeping_work_in(Some(rig.path("data")));
    *rig.harness.state_mut() = Some(editor);
    rig.settle();
}

fn add_zone(rig: &mut Rig) -> Level {
    rig.desk().session.document.step("Add", |edit| edit.add_object(Object::new(ObjectKind::Zone, Vec3::splat(9.0))));
    rig.level().clone()
}

fn level_file(rig: &mut Rig) -> std::path::PathBuf {
    let name = rig.desk().session.document.level_name().to_owned();
    rig.path(&format!("Game/levels/{name}/level.ron"))
}

#[test]
fn work_is_offered_back_after_a_panic_until_it_is_saved() {
    let mut rig = Rig::new();
    restart(&mut rig);
    let edited = add_zone(&mut rig);
    let editor = rig.harness.state_mut().take();
    let fault = move || {
        let _running = editor;
        panic!("a fault");
    };
    assert!(std::panic::catch_unwind(AssertUnwindSafe(fault)).is_err());

    restart(&mut rig);
    rig.click("Not now");
    assert_ne!(*rig.level(), edited);
    restart(&mut rig);
    rig.click("Recover");
    assert!(*rig.level() == edited && rig.desk().session.document.has_unsaved_changes());
    rig.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_dir(rig.path("data/recovery")).unwrap().count(), 0);
}

#[test]
fn work_that_the_designer_discards_is_not_offered_back() {
    let mut rig = Rig::new();
    restart(&mut rig);
    add_zone(&mut rig);
    rig.settle();
    rig.press(Modifiers::COMMAND, Key::Q);
    rig.click("Discard");
    restart(&mut rig);
    assert!(!rig.shows("Recover"));
}

#[test]
fn a_change_on_disk_is_asked_about_and_can_be_had_back_after_saving_over_it() {
    let mut rig = Rig::new();
    let (mine, file) = (add_zone(&mut rig), level_file(&mut rig));
    let theirs = fs::read_to_string(&file).unwrap().replacen("title: \"", "title: \"Theirs ", 1);
    fs::write(&file, &theirs).unwrap();
    rig.harness.run_steps(45);
    rig.click("Keep mine");
    rig.press(Modifiers::COMMAND, Key::S);
    assert!(rig.shows("Not saved: files changed on disk") && fs::read_to_string(&file).unwrap() == theirs);
    rig.click("Save over it");
    assert!(*rig.level() == mine && !rig.desk().session.document.has_unsaved_changes());

    rig.desk().actions.push(Action::EarlierVersions);
    rig.settle();
    rig.click("Restore");
    assert!(rig.level().title.starts_with("Theirs "));
}

#[test]
fn an_asset_is_renamed_by_typing_and_a_refused_name_can_be_mended() {
    let mut rig = Rig::new();
    let from = rig.level().terrain.layers[0].texture.clone();
    rig.desk().actions.push(Action::MoveAsset(from.clone()));
    rig.settle();
    rig.enter("elsewhere.png");
    assert!(rig.shows("begins with assets/"));
    let to = format!("assets/mine/lawn.{}", from.extension());
    rig.enter(&to);
    assert!(*rig.level().terrain.layers[0].texture == *to && rig.desk().session.asset_problems().is_empty());
}
