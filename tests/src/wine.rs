//! The Windows build under Wine. `scripts/test-windows` runs it.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use ridgeline_formats::text;

use crate::{
    programs::{TestHome, succeed},
    virtual_screen::{VirtualScreen, wait_for},
};

/// The place in the window of that button, after an export with no warning.
const RUN_IT: [f32; 2] = [0.573, 0.587];

fn built(program: &str) -> PathBuf {
    Path::new(&env::var_os("RIDGELINE_WINDOWS_BUILD").unwrap()).join(program)
}

fn wine(home: &TestHome, program: &Path) -> Command {
    let mut command = home.command("wine");
    command.arg(program);
    command
}

fn export(home: &TestHome) -> Command {
    let mut command = wine(home, &built("ridgeline.exe"));
    command.args(["export", "game", "--out", "out"]);
    command
}

#[test]
#[ignore = "needs the Windows build and Wine"]
fn the_editor_and_a_game_ask_a_laptop_for_its_faster_gpu() {
    let home = TestHome::with_project();
    home.succeed(&["export", "game", "--out", "out", "--runtime", built("ridgeline-runtime.exe").to_str().unwrap()]);
    for program in [built("ridgeline.exe"), home.path("out/game.exe")] {
        let headers = succeed(home.command("x86_64-w64-mingw32-objdump").arg("-p").arg(&program));
        let exports = headers.split_once("[Ordinal/Name Pointer] Table").unwrap().1;
        for symbol in ["NvOptimusEnablement", "AmdPowerXpressRequestHighPerformance"] {
            assert!(exports.contains(symbol), "{program:?} lacks {symbol}");
        }
    }
}

#[test]
#[ignore = "needs the Windows build and Wine"]
fn a_double_clicked_editor_runs_its_export_and_exporting_over_the_running_game_breaks_nothing() {
    let (home, screen) = (TestHome::with_project(), VirtualScreen::new(&[]));
    // This build is not optimised, and takes minutes to export the blank project's valley.
    let level = "(objects: {1: (kind: Start, position: (32, 0, 40)), 2: (kind: Exit, position: (32, 0, 34))})";
    home.write_level(&text::read("test", level.as_bytes()).unwrap());
    // `start` gives it a console of its own, as a double click does. With `/unix` it would change the folder too.
    let mut editor = wine(&home, Path::new("start"));
    editor.args(["/wait", &format!("Z:{}", built("ridgeline.exe").display()), "game"]);
    let _editor = screen.start(&mut editor, "valley - game - Ridgeline");
    screen.wait_until_still();
    screen.input("key ctrl+e");
    screen.enter_text("out");
    wait_for("the export", || home.path("out/game.pack").exists().then_some(()));
    screen.wait_until_still();
    screen.drag(&[RUN_IT]);
    screen.wait_for_title("game");

    let settings = fs::read_to_string(home.path("game/game.ron")).unwrap();
    fs::write(home.path("game/game.ron"), settings.replace("title: \"game\"", "title: \"game!\"")).unwrap();
    let again = screen.attach(&mut export(&home)).output().unwrap();
    assert!(again.status.success() || String::from_utf8_lossy(&again.stderr).contains("game.exe"), "{again:?}");
    succeed(screen.attach(&mut wine(&home, &home.path("out/game.exe"))).arg("--verify"));
    succeed(home.command("wineserver").arg("--kill"));
}
