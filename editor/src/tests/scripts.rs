//! Attaching scripts, the Script panel, and changing a script during play.

use eframe::egui::accesskit::Role;
use ridgeline_editor_core::scripts::Owner;
use ridgeline_formats::project::script::Parameter;

use super::harness::*;

const FILE: &str = "assets/scripts/counter.rhai";

/// With a new script on the level, open in the panel.
fn scripted() -> TestEditor {
    let mut app = TestEditor::new();
    app.click("Add a script");
    app.click("New script…");
    app.enter("counter");
    app
}

fn retype(app: &mut TestEditor, text: &str) {
    app.click("Script text");
    app.harness.key_press_modifiers(CTRL, Key::A);
    app.harness.event(Event::Paste(text.into()));
    app.settle();
}

fn tick_last_box(app: &mut TestEditor) {
    app.harness.get_all_by_role(Role::CheckBox).last().unwrap().click();
    app.settle();
}

fn has_said(app: &mut TestEditor, text: &str) -> bool {
    app.editor().messages.lines().any(|line| line.text().contains(text))
}

#[test]
fn a_typed_script_shows_its_errors_and_parameters_and_is_saved_with_the_level() {
    let mut app = scripted();
    retype(&mut app, "const IS_LOUD = false;\nfn on_start() {");
    app.press(NONE, Key::Enter);
    app.harness.event(Event::Text("shout();".into()));
    app.press(NONE, Key::Enter);
    app.harness.event(Event::Text("}".into()));
    app.settle();
    assert!(app.shows("Line 3: there is no function shout"));
    tick_last_box(&mut app);
    assert_eq!(Owner::Level.scripts(app.document())[0].parameters["IS_LOUD"], Parameter::Toggle(true));
    app.click("Use the script's own value");
    assert!(Owner::Level.scripts(app.document())[0].parameters.is_empty());

    app.press(CTRL, Key::S);
    let saved = std::fs::read_to_string(app.path("Game").join(FILE)).unwrap();
    assert_eq!(saved, "const IS_LOUD = false;\nfn on_start() {\n    shout();\n}");
}

#[test]
fn a_saved_change_takes_effect_in_play_unless_it_does_not_compile() {
    let mut app = scripted();
    retype(&mut app, "let n = 0;\nfn on_start() { n = 41; print(n); }");
    app.press(NONE, Key::F5);
    assert!(has_said(&mut app, "counter.rhai, line 2: 41"));
    app.press(NONE, Key::Escape);
    app.click("Edit a script beside the game");
    retype(&mut app, "let n = ;");
    assert!(!has_said(&mut app, "Play goes on"));
    app.press(CTRL, Key::S);
    assert!(has_said(&mut app, "Play goes on with the scripts as they were"));

    std::fs::write(app.path("Game").join(FILE), "let n = 0;\n\nfn on_tick() { print(n + 1);\n n /= 0; }").unwrap();
    app.wait_until(|app| has_said(app, "Play goes on with the new counter.rhai"));
    app.click("One tick on");
    assert!(has_said(&mut app, "counter.rhai, line 3: 42") && app.shows("Line 4: stopped in play"));
}

#[test]
fn a_variable_and_a_boss_phase_are_added_on_the_game_screen() {
    let mut app = TestEditor::new();
    app.perform(GamePage::Variables.show());
    app.harness.get_by_role(Role::TextInput).click();
    app.settle();
    app.enter("coins");
    tick_last_box(&mut app);
    let coins = &app.document().project().definitions.variables["coins"];
    assert_eq!((coins.lasts, coins.in_hud), (true, false));

    app.perform(GameAction::ShowDefinition(DefKind::Enemy, "trooper".into()));
    for label in ["Add a weak point", "Add a phase"] {
        app.harness.get_by_label_contains(label).click_accesskit();
        app.settle();
    }
    let trooper = &app.document().project().definitions.enemies["trooper"];
    assert_eq!((trooper.weak_points.len(), trooper.phases.len()), (1, 1));
    assert!(app.shows("Weak point handle"));
}
