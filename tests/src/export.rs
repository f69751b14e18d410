//! Exporting a game from an installed editor, and verifying the export.

use std::{fs, path::Path};

use ridgeline_formats::text;

use crate::{
    programs::{TestHome, editor, error_message, json, succeed},
    virtual_screen::VirtualScreen,
};

#[test]
fn a_zipped_game_verifies_carries_its_notices_and_reports_damage() {
    let home = TestHome::new();
    home.succeed(&["new", "my game"]);
    let exported = json(&home.succeed(&["export", "my game", "--out", "game.zip", "--json"]));
    assert!(exported["verified"] == true && exported["levels"][0]["winner"] == "bot", "{exported}");
    assert_eq!(exported["warnings"], json("[]"));
    fs::remove_dir_all(home.path("my game")).unwrap();
    succeed(home.command("unzip").args(["-q", "game.zip", "-d", "out"]));
    let game = || home.command(home.path("out").join(exported["executable"].as_str().unwrap()));
    assert!(succeed(game().arg("--verify")).starts_with("valley: verified"));

    let notices = fs::read_to_string(home.path("out/NOTICES.txt")).unwrap();
    for required in ["assets/characters/", "\nkira ", "MPL-2.0", "Apache License", "SIL OPEN FONT", "UBUNTU FONT"] {
        assert!(notices.contains(required), "{required}");
    }
    assert!(!notices.contains("\negui_dock ") && home.succeed(&["notices"]).contains("\negui_dock "));

    let mut pack = fs::read(home.path("out/game.pack")).unwrap();
    *pack.last_mut().unwrap() ^= 1;
    fs::write(home.path("out/game.pack"), pack).unwrap();
    assert!(error_message(game().arg("--verify")).contains("damaged"));
    assert!(error_message(&mut game()).contains("damaged"));
    let screen = VirtualScreen::new(&[]);
    let _error_window = screen.start(game().stderr(std::process::Stdio::null()), "The game can't start");
}

#[test]
fn a_game_that_is_laid_out_as_an_app_finds_its_pack() {
    let home = TestHome::with_project();
    home.succeed(&["export", "game", "--out", "A.app/Contents/Resources"]);
    fs::create_dir(home.path("A.app/Contents/MacOS")).unwrap();
    fs::rename(home.path("A.app/Contents/Resources/game"), home.path("A.app/Contents/MacOS/A")).unwrap();
    assert!(succeed(home.command(home.path("A.app/Contents/MacOS/A")).arg("--verify")).starts_with("valley: verified"));
}

#[test]
fn an_editor_that_is_moved_says_how_to_get_a_runtime_and_then_uses_the_one_beside_it() {
    let home = TestHome::with_project();
    fs::create_dir(home.path("bin")).unwrap();
    // Another process makes the copies, since one of ours that starts meanwhile would hold them open.
    let copy = |from: &Path, to: &str| succeed(home.command("cp").arg(from).arg(to));
    copy(&editor(), "bin");
    std::os::unix::fs::symlink("bin/ridgeline", home.path("link")).unwrap();
    let export = ["export", "game", "--out", "out"];
    let refusal = |more: &[&str]| error_message(home.command(home.path("link")).args(export).args(more));
    assert!(refusal(&[]).contains("cargo install"));
    assert!(refusal(&["--for", "windows"]).contains("Put ridgeline-runtime.exe from an archive"));
    assert!(refusal(&["--runtime", "link"]).contains("not a Ridgeline runtime"));

    let runtime = editor().with_file_name("ridgeline-runtime");
    copy(&runtime, "bin/ridgeline-runtime.exe");
    assert!(refusal(&["--for", "windows"]).contains("is for Linux, not Windows"));
    copy(&runtime, "bin");
    succeed(home.command(home.path("link")).args(export));
    assert!(home.path("out/game.pack").exists());
}

#[test]
fn a_game_that_never_comes_to_its_ending_is_not_verified() {
    let home = TestHome::with_project();
    let level = r#"(objects: {1: (kind: Start, position: (32, 0, 40))},
        triggers: {2: (when: Timer(1), actions: [ChangeLevel("valley")])})"#;
    home.write_level(&text::read("test", level.as_bytes()).unwrap());
    assert_eq!(json(&home.succeed(&["check", "game", "--json"]))["warnings"][0]["check"], "unreachable-ending");

    let played = home.run(&["playtest", "game", "--seeds", "1", "--json"]);
    let message = String::from_utf8_lossy(&played.stderr);
    assert!(played.status.code() == Some(1) && message.contains("valley leads to valley"), "{played:?}");
    let played = json(&String::from_utf8_lossy(&played.stdout));
    assert!(played["verified"] == false && played["levels"][0]["wins"] == 1, "{played}");

    let exported = json(&home.succeed(&["export", "game", "--out", "out", "--json"]));
    assert!(exported["verified"] == false && exported["was_run"] == true, "{exported}");
    let verified = home.command(exported["executable"].as_str().unwrap()).arg("--verify").output().unwrap();
    assert_eq!(verified.status.code(), Some(3), "{verified:?}");
}
