//! Programs that are handed to others name no folder of the machine that built them.

use std::{fs, path::Path};

use crate::programs::{TestHome, editor, succeed};

/// Found by how cargo and rustup lay out their folders, not by the list that the programs carry.
fn build_paths(program: &Path) -> Vec<&'static str> {
    let text = String::from_utf8_lossy(&fs::read(program).unwrap()).into_owned();
    let checkout = env!("CARGO_MANIFEST_DIR").trim_end_matches("tests");
    let sources = ["/registry/src/", "/git/checkouts/", "/lib/rustlib/", checkout];
    let traces = sources.into_iter().chain(["/debug/build/", "/release/build/", "/dist/build/"]);
    // A checkout such as /src/ is part of every crate's own paths.
    traces.filter(|trace| trace.matches('/').count() > 2 && text.contains(trace)).collect()
}

#[test]
fn an_exported_game_has_no_build_paths_and_still_runs() {
    let home = TestHome::with_project();
    home.succeed(&["export", "game", "--out", "out"]);
    assert_eq!(build_paths(&home.path("out/game")), [""; 0]);
    succeed(home.command(home.path("out/game")).arg("--verify"));
}

#[test]
fn an_editor_for_the_archives_has_no_build_paths_and_still_runs() {
    let home = TestHome::new();
    // Another process makes the copy, since one of ours that starts meanwhile would hold it open.
    succeed(home.command("cp").arg(editor()).arg("copy"));
    assert!(!build_paths(&home.path("copy")).is_empty());
    home.succeed(&["remove-build-paths", "copy"]);
    assert_eq!(build_paths(&home.path("copy")), [""; 0]);
    assert!(home.command(home.path("copy")).arg("notices").output().unwrap().stdout.starts_with(b"Ridgeline"));
}
