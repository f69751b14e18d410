//! Layouts other than the US one, the keys that desktops keep, input methods, and typing during slow frames.

use eframe::egui::{ImeEvent, os::OperatingSystem};

use super::harness::*;
use crate::{base::actions::commands::commands, objects::MOVE};

const SHIFT: Modifiers = Modifiers::SHIFT;
const ALT: Modifiers = Modifiers::ALT;

/// `key` is what the layout has at `place`.
fn key(modifiers: Modifiers, key: Key, place: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: Some(place), pressed, repeat: false, modifiers }
}

fn stroke(modifiers: Modifiers, typed: Key, place: Key) -> [Event; 2] {
    [true, false].map(|pressed| key(modifiers, typed, place, pressed))
}

fn click(pos: Pos2) -> [Event; 3] {
    let button = |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: NONE };
    [Event::PointerMoved(pos), button(true), button(false)]
}

/// With the player's start selected.
fn editor() -> (TestEditor, Id) {
    let mut app = TestEditor::new();
    let id = *app.level().objects.iter().find(|(_, object)| object.kind == ObjectKind::Start).unwrap().0;
    app.select(&[id]);
    (app, id)
}

fn name_field(app: &TestEditor) -> Rect {
    app.harness.get_by_role_and_label(egui::accesskit::Role::TextInput, "Name").rect()
}

#[test]
fn the_fly_keys_are_in_the_same_places_on_azerty_and_the_hint_names_them() {
    let mut app = TestEditor::new();
    app.button(app.in_view(0.5, 0.5), PointerButton::Secondary, true);
    let right = app.editor().view.camera.orientation() * Vec3::X;
    for (letter, place, direction) in [(Key::Q, Key::A, -right), (Key::A, Key::Q, Vec3::NEG_Y)] {
        let before = app.editor().view.camera.position;
        app.receive([key(NONE, letter, place, true)]);
        app.receive([key(NONE, letter, place, false)]);
        assert!((app.editor().view.camera.position - before).normalize().dot(direction) > 0.99, "{letter:?}");
    }
    assert!(app.shows("Right button and ZQSD fly"));
}

#[test]
fn symbols_and_digits_work_wherever_a_layout_has_them() {
    let (mut app, id) = editor();
    // The French full stop is Shift with the semicolon, and Shift may be let go first.
    for _ in 0..2 {
        let yaw = app.level().objects[&id].rotation.y;
        app.receive([key(SHIFT, Key::Period, Key::Comma, true), key(NONE, Key::Semicolon, Key::Comma, false)]);
        assert_ne!(app.level().objects[&id].rotation.y, yaw);
    }
    // The French 4 is an apostrophe.
    app.receive(stroke(ALT, Key::Quote, Key::Num4));
    assert_eq!(app.editor().view.ortho(), Some(OrthoView::Side));

    app.press(NONE, Key::T);
    let brush = |app: &mut TestEditor| {
        let brush = &app.workspace().tools.sculpt.brush;
        (brush.radius, brush.strength)
    };
    // The French minus, and the German equals sign and plus.
    for (typed, grows) in [
        (stroke(NONE, Key::Minus, Key::Num6), false),
        (stroke(SHIFT, Key::Equals, Key::Num0), true),
        (stroke(NONE, Key::Plus, Key::CloseBracket), true),
    ] {
        let before = brush(&mut app).1;
        app.receive(typed.clone());
        assert_eq!(brush(&mut app).1.partial_cmp(&before), grows.partial_cmp(&!grows), "{typed:?}");
    }
    // A German Mac has its brackets on Option with 5 and 6.
    app.harness.ctx.set_os(OperatingSystem::Mac);
    let before = brush(&mut app).0;
    app.receive(stroke(ALT, Key::CloseBracket, Key::Num6));
    assert!(brush(&mut app).0 > before);
    // Its Control key is not the chords' Ctrl, and nor is it nothing.
    app.receive(stroke(Modifiers::CTRL, Key::H, Key::H));
    assert!(!app.level().objects[&id].hidden);
}

#[test]
fn no_command_has_only_keys_that_a_desktop_keeps_for_itself() {
    // As they are stored, so Ctrl is a Mac's Cmd.
    let mac = "Ctrl+H Ctrl+Alt+H Ctrl+M Ctrl+W Ctrl+Space Ctrl+Tab Ctrl+Backtick Ctrl+F5 Ctrl+Alt+D Ctrl+Shift+Q F11";
    let others = "Alt+Tab Alt+Space Ctrl+Space Ctrl+Escape Ctrl+Shift+U Ctrl+Period Ctrl+Semicolon";
    let is_kept = |chord: &Chord, on_mac: bool| {
        let Chord { modifiers: Modifiers { command, alt, .. }, key } = *chord;
        // Ctrl with Alt is also how Windows may type AltGr's symbols.
        let is_of_a_kept_kind = command && alt || (command || alt) && (Key::F1..=Key::F12).contains(&key);
        is_of_a_kept_kind || if on_mac { mac } else { others }.split(' ').any(|kept| kept == chord.to_string())
    };
    for on_mac in [false, true] {
        let mut used = BTreeSet::new();
        for Command { name, default_chords: chords, .. } in commands(on_mac) {
            assert!(chords.is_empty() || !chords.iter().all(|chord| is_kept(chord, on_mac)), "{name}");
            assert!(chords.iter().all(|chord| used.insert(chord.to_string())), "{name}");
        }
    }
    let shown = |id| commands(true).into_iter().find(|it| it.id == id).unwrap().default_chords[0].to_string();
    assert_eq!([shown("delete"), shown("redo")], ["Backspace", "Ctrl+Shift+Z"]);
}

#[test]
fn letters_typed_in_the_same_slow_frame_as_a_click_on_a_field_go_into_it() {
    let (mut app, id) = editor();
    let typed = [(Key::T, "t"), (Key::H, "h")].into_iter().flat_map(|(letter, text)| {
        let [press, release] = stroke(NONE, letter, letter);
        [press, Event::Text(text.into()), release]
    });
    // The hand moves the mouse on its way to the keyboard.
    let away = Event::PointerMoved(app.in_view(0.5, 0.5));
    app.receive(click(name_field(&app).right_center() - vec2(4.0, 0.0)).into_iter().chain([away]).chain(typed));
    let object = app.level().objects[&id].clone();
    assert!(object.name.ends_with("th") && !object.hidden && app.editor().tool == MOVE, "{object:?}");
}

#[test]
fn an_input_method_types_a_name_word_by_word_and_a_cancelled_word_leaves_nothing() {
    use ImeEvent::*;
    let (mut app, id) = editor();
    let field = name_field(&app);
    app.receive(click(field.center()));
    app.press(CTRL, Key::A);
    app.press(NONE, Key::Backspace);
    let mut name_after = |events: Vec<ImeEvent>| {
        app.receive(events.into_iter().map(Event::Ime));
        app.level().objects[&id].name.clone()
    };
    // X11, where the input method shows the letters itself.
    assert_eq!(name_after(vec![Disabled, Commit("山".into()), Disabled]), "山");
    assert_eq!(name_after(vec![Disabled, Commit("脊".into()), Disabled]), "山脊");
    // Wayland.
    assert_eq!(name_after(vec![Disabled, Enabled, Preedit("yao".into())]), "山脊yao");
    assert_eq!(name_after(vec![Disabled]), "山脊");
    assert_eq!(name_after(vec![Enabled, Preedit("men".into()), Disabled, Commit("门".into()), Disabled]), "山脊门");

    let candidates = app.harness.output().platform_output.ime.unwrap().rect;
    assert!(candidates.left() > field.left() + 15.0 && candidates.width() < 10.0, "they follow the caret");
    app.press(CTRL, Key::A);
    app.receive([Enabled, Preedit(String::new()), Disabled].map(Event::Ime));
    assert_eq!(app.level().objects[&id].name, "山脊门", "an idle input method deletes no selection");
}
