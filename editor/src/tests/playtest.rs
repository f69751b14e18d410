//! The playtest panel.

use ridgeline_formats::{project::Game, text};

use super::harness::*;

fn playtest(app: &mut TestEditor) {
    app.workspace().playtest.settings.seeds = 2;
    app.press(NONE, Key::F7);
    app.wait_until(|app| app.workspace().playtest.progress().is_none());
    app.settle();
}

#[test]
fn a_playtest_shows_its_wins_draws_its_routes_saves_its_map_and_can_be_watched() {
    let mut app = TestEditor::new();
    playtest(&mut app);
    assert!(app.shows("valley: won 2 of 2, played on its own"));
    assert!(app.shows("A typical win takes") && !app.shows("edited since"));
    let mut overlay = Overlay::default();
    let workspace = app.workspace();
    workspace.playtest.draw(&workspace.editor.session, &mut overlay);
    assert!(overlay.lines.len() > 20);

    app.click("Save the playtest's map…");
    let file = app.path("routes.png");
    app.enter(file.to_str().unwrap());
    assert_eq!(Image::read("map", &std::fs::read(file).unwrap()).unwrap(), app.workspace().playtest.results[0].map);

    app.click("Watch seed 1");
    app.wait_until(|app| app.shows("Stop"));
}

#[test]
fn an_unsaved_edit_outdates_the_results_and_a_failure_leads_to_its_cause() {
    let mut app = TestEditor::new();
    playtest(&mut app);
    let objects = app.level().objects.clone();
    let (exit, mut object) = objects.into_iter().find(|(_, it)| it.kind == ObjectKind::Exit).unwrap();
    object.position.y += 50.0;
    app.document().step("Raise", |edit| edit.set_object(exit, Some(object)));
    app.settle();
    assert!(app.shows("edited since"));

    playtest(&mut app);
    assert!(app.shows("valley: not verified") && !app.shows("edited since"));
    let reason = app.workspace().playtest.results[0].report.runs[1].failure.clone().unwrap().reason;
    app.click(&reason);
    assert_eq!(Vec::from_iter(app.editor().session.selection.clone()), [exit]);
}

#[test]
fn cancel_leaves_no_results() {
    let mut app = TestEditor::new();
    app.workspace().playtest.settings.seeds = 1000;
    app.press(NONE, Key::F7);
    app.click("Cancel");
    assert!(app.workspace().playtest.progress().is_none() && app.workspace().playtest.results.is_empty());
}

#[test]
fn a_level_that_the_bot_cant_win_is_played_from_the_panel_and_completes_the_chain() {
    let mut app = TestEditor::new();
    // The bot never wastes a shot, and only the first level gives the shotgun.
    let level = |clauses: &str| {
        let objects =
            "1: (kind: Start, position: (32, 0, 40)), 2: (kind: Zone, position: (32, 0, 36), scale: (3, 3, 3))";
        let written = format!("(objects: {{{objects}}}, triggers: {{3: (when: Entered(2), {clauses})}})");
        text::read::<Level>("test", written.as_bytes()).unwrap()
    };
    let mut files = level(r#"actions: [Give(weapons: ["shotgun"], ammunition: {"shells": 5}), FinishLevel]"#)
        .to_files("one")
        .unwrap();
    let has_fired = r#"Not(Has(ammunition: {"bullets": 120, "shells": 5}))"#;
    let last = level(&format!(r#"conditions: [Has(weapons: ["shotgun"]), {has_fired}], actions: [Win]"#));
    files.extend(last.to_files("two").unwrap());
    let document = app.document();
    let game = Game { levels: vec!["one".into(), "two".into()], ..document.project().game.clone() };
    document.step("Levels", |edit| {
        edit.add_files(files);
        edit.set_game(game);
    });
    app.press(CTRL, Key::S);
    app.workspace().playtest.whole_game = true;
    playtest(&mut app);
    assert!(app.shows("The game is not verified, since the chain of wins stops at two"));

    app.click("Play two");
    app.settle();
    super::play::hold(&mut app, Key::Enter, 30);
    super::play::hold(&mut app, Key::W, 30);
    app.press(NONE, Key::F5);
    playtest(&mut app);
    assert!(app.shows("The game is verified by a chain of wins: one, two, the ending"));
}

#[test]
fn the_difficulty_chart_shows_three_skills_and_a_click_on_it_goes_there() {
    let mut app = TestEditor::new();
    app.workspace().playtest.settings.seeds = 1;
    app.perform(Action::ShowPanel(Tab::Playtest));
    app.click("Chart difficulty");
    app.wait_until(|app| app.shows("Expert: won 1 of 1"));
    assert!(app.shows("Novice: won") && app.shows("Ordinary: won") && app.shows("Ammunition along the route"));
    let middle = app.workspace().playtest.chart.as_ref().unwrap().stations[40];
    app.editor().view.camera.position = Vec3::splat(500.0);
    app.click("Health along the route");
    assert!(app.editor().view.camera.position.distance(middle) < 60.0);
}
