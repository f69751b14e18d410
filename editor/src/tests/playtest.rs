//! The playtest panel.

use eframe::egui::{Key, Modifiers};
use ridgeline_editor_core::overlay::Overlay;
use ridgeline_formats::{picture::Picture, project::object::Kind};

use super::rig::Rig;

fn playtest(rig: &mut Rig) {
    rig.desk().playtests.settings.seeds = 2;
    rig.press(Modifiers::NONE, Key::F7);
    while rig.desk().playtests.progress().is_some() {
        std::thread::sleep(std::time::Duration::from_millis(20));
        rig.settle();
    }
    rig.settle();
}

#[test]
fn a_playtest_shows_its_wins_draws_its_routes_saves_its_map_and_can_be_watched() {
    let mut rig = Rig::new();
    playtest(&mut rig);
    assert!(
        rig.shows("valley: verified, won 2 of 2") && rig.shows("A typical win takes") && !rig.shows("edited since")
    );
    let mut overlay = Overlay::default();
    let desk = rig.desk();
    desk.playtests.draw(&desk.session, &mut overlay);
    assert!(overlay.lines.len() > 20);

    rig.click("Save the playtest's map…");
    let file = rig.path("routes.png");
    rig.enter(file.to_str().unwrap());
    assert_eq!(Picture::read("map", &std::fs::read(file).unwrap()).unwrap(), rig.desk().playtests.results[0].map);

    rig.click("Watch seed 1");
    while !rig.shows("Stop") {
        std::thread::sleep(std::time::Duration::from_millis(20));
        rig.settle();
    }
}

#[test]
fn an_unsaved_edit_outdates_the_results_and_a_failure_leads_to_its_cause() {
    let mut rig = Rig::new();
    playtest(&mut rig);
    let (exit, mut object) =
        rig.level().objects.iter().find(|(_, it)| it.kind == Kind::Exit).map(|(id, it)| (*id, it.clone())).unwrap();
    object.position.y += 50.0;
    rig.desk().session.document.step("Raise", |edit| edit.set_object(exit, Some(object)));
    rig.settle();
    assert!(rig.shows("edited since"));

    playtest(&mut rig);
    assert!(rig.shows("valley: not verified") && !rig.shows("edited since"));
    let reason = rig.desk().playtests.results[0].report.runs[1].failure.clone().unwrap().reason;
    rig.click(&reason);
    assert_eq!(Vec::from_iter(rig.desk().session.selection.clone()), [exit]);
}

#[test]
fn cancel_leaves_no_results() {
    let mut rig = Rig::new();
    rig.desk().playtests.settings.seeds = 1000;
    rig.press(Modifiers::NONE, Key::F7);
    rig.click("Cancel");
    assert!(rig.desk().playtests.progress().is_none() && rig.desk().playtests.results.is_empty());
}
