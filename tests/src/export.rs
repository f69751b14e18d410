//! Exporting a game from an installed editor, and verifying the export.

use std::{fs, process::Output};

use ridgeline_formats::{
    io::store::{self, RealDisk},
    project::Level,
    text,
};

use crate::{
    programs::{TestHome, editor, json},
    virtual_screen::VirtualScreen,
};

fn error_message(output: &Output) -> String {
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8_lossy(&output.stderr).into()
}

#[test]
fn a_zipped_game_verifies_carries_its_notices_and_reports_damage() {
    let home = TestHome::new();
    home.succeed(&["new", "my game"]);
    let exported = json(&home.succeed(&["export", "my game", "--out", "game.zip", "--json"]));
    assert!(exported["verified"] == true && exported["levels"][0]["winner"] == "bot", "{exported}");
    assert_eq!(exported["warnings"], json("[]"));
    fs::remove_dir_all(home.path("my game")).unwrap();
    assert!(home.command("unzip").args(["-q", "game.zip", "-d", "out"]).status().unwrap().success());
    let game = || home.command(home.path("out").join(exported["executable"].as_str().unwrap()));
    let whole = game().arg("--verify").output().unwrap();
    assert!(whole.status.success() && whole.stdout.starts_with(b"valley: verified"), "{whole:?}");

    let notices = fs::read_to_string(home.path("out/NOTICES.txt")).unwrap();
    for required in ["assets/characters/", "\nkira ", "MPL-2.0", "Apache License", "SIL OPEN FONT", "UBUNTU FONT"] {
        assert!(notices.contains(required), "{required}");
    }
    assert!(!notices.contains("\negui_dock ") && home.succeed(&["notices"]).contains("\negui_dock "));

    let mut pack = fs::read(home.path("out/game.pack")).unwrap();
    *pack.last_mut().unwrap() ^= 1;
    fs::write(home.path("out/game.pack"), pack).unwrap();
    assert!(error_message(&game().arg("--verify").output().unwrap()).contains("damaged"));
    assert!(error_message(&game().output().unwrap()).contains("damaged"));
    let screen = VirtualScreen::new(&[]);
    let _error_window = screen.start(game().stderr(std::process::Stdio::null()), "The game can't start");
}

#[test]
fn an_editor_that_is_moved_says_how_to_get_a_runtime_and_then_uses_the_one_beside_it() {
    let home = TestHome::new();
    fs::create_dir(home.path("bin")).unwrap();
    // Another process makes the copies, since one of ours that starts meanwhile would hold them open.
    let copy =
        |from: &std::path::Path, to: &str| assert!(home.command("cp").arg(from).arg(to).status().unwrap().success());
    copy(&editor(), "bin");
    std::os::unix::fs::symlink("bin/ridgeline", home.path("link")).unwrap();
    home.succeed(&["new", "game"]);
    let export = |more: &[&str]| {
        home.command(home.path("link")).args(["export", "game", "--out", "out"]).args(more).output().unwrap()
    };
    assert!(error_message(&export(&[])).contains("cargo install"));
    assert!(error_message(&export(&["--for", "windows"])).contains("Put ridgeline-runtime.exe from an archive"));
    assert!(error_message(&export(&["--runtime", "link"])).contains("not a Ridgeline runtime"));

    let runtime = editor().with_file_name("ridgeline-runtime");
    copy(&runtime, "bin/ridgeline-runtime.exe");
    assert!(error_message(&export(&["--for", "windows"])).contains("is for Linux, not Windows"));
    copy(&runtime, "bin");
    assert!(export(&[]).status.success() && home.path("out/game.pack").exists());
}

#[test]
fn a_game_that_never_comes_to_its_ending_is_not_verified() {
    let home = TestHome::new();
    home.succeed(&["new", "game"]);
    let level = r#"(objects: {1: (kind: Start, position: (32, 0, 40))},
        triggers: {2: (when: Timer(1), actions: [ChangeLevel("valley")])})"#;
    let level: Level = text::read("test", level.as_bytes()).unwrap();
    store::commit(&RealDisk, &home.path("game"), &level.to_files("valley").unwrap()).unwrap();
    assert_eq!(json(&home.succeed(&["check", "game", "--json"]))["warnings"][0]["check"], "unreachable-ending");

    let played = home.run(&["playtest", "game", "--seeds", "1", "--json"]);
    assert!(error_message(&played).contains("valley leads to valley"));
    let played = json(&String::from_utf8_lossy(&played.stdout));
    assert!(played["verified"] == false && played["levels"][0]["wins"] == 1, "{played}");

    let exported = json(&home.succeed(&["export", "game", "--out", "out", "--json"]));
    assert!(exported["verified"] == false && exported["was_run"] == true, "{exported}");
    let verified = home.command(exported["executable"].as_str().unwrap()).arg("--verify").output().unwrap();
    assert_eq!(verified.status.code(), Some(3), "{verified:?}");
}
