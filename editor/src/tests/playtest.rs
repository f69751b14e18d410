//! The playtest panel.

use eframe::egui::{Key, Modifiers};
use ridgeline_editor_core::tools::overlay::Overlay;
use ridgeline_formats::{
    images::Image,
    project::{Game, Level, object::ObjectKind},
    text,
};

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
        rig.shows("valley: won 2 of 2, played by itself")
            && rig.shows("A typical win takes")
            && !rig.shows("edited since")
    );
    let mut overlay = Overlay::default();
    let desk = rig.desk();
    desk.playtests.draw(&desk.session, &mut overlay);
    assert!(overlay.lines.len() > 20);

    rig.click("Save the playtest's map…");
    let file = rig.path("routes.png");
    rig.enter(file.to_str().unwrap());
    assert_eq!(Image::read("map", &std::fs::read(file).unwrap()).unwrap(), rig.desk().playtests.results[0].map);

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
    let (exit, mut object) = rig
        .level()
        .objects
        .iter()
        .find(|(_, it)| it.kind == ObjectKind::Exit)
        .map(|(id, it)| (*id, it.clone()))
        .unwrap();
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

#[test]
fn a_level_that_the_bot_cant_win_is_played_from_the_panel_and_completes_the_chain() {
    let mut rig = Rig::new();
    // The bot never sets off a trigger that can lose, and only the first level gives the shotgun.
    let level = |clauses: &str| {
        let objects =
            "1: (kind: Start, position: (32, 0, 40)), 2: (kind: Zone, position: (32, 0, 36), scale: (3, 3, 3))";
        let written = format!("(objects: {{{objects}}}, triggers: {{3: (when: Entered(2), {clauses})}})");
        text::read::<Level>("test", written.as_bytes()).unwrap()
    };
    let mut files = level(r#"actions: [Give(weapons: ["shotgun"]), FinishLevel]"#).to_files("one").unwrap();
    let last = level(r#"conditions: [Has(weapons: ["shotgun"])], actions: [Win, Lose("")]"#);
    files.extend(last.to_files("two").unwrap());
    let document = &mut rig.desk().session.document;
    let game = Game { levels: vec!["one".into(), "two".into()], ..document.project().game.clone() };
    document.step("Levels", |edit| {
        edit.add_files(files);
        edit.set_game(game);
    });
    rig.press(Modifiers::COMMAND, Key::S);
    rig.desk().playtests.whole_game = true;
    playtest(&mut rig);
    assert!(rig.shows("The game is not verified, since the chain of wins stops at two"));

    rig.click("Play two");
    rig.settle();
    super::playing::hold(&mut rig, Key::W, 30);
    rig.press(Modifiers::NONE, Key::F5);
    playtest(&mut rig);
    assert!(rig.shows("The game is verified by a chain of wins: one, two, the ending"));
}
