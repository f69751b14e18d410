//! Holds the source to `docs/architecture.md`, as far as cargo doesn't.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use ridgeline_formats::language::{WordsFile, words::LANGUAGE_NAME};

const CRATES: [&str; 9] = [
    "formats",
    "runtime/sim",
    "runtime/scene",
    "runtime",
    "editor/bake",
    "editor/import",
    "editor/core",
    "editor",
    "assets/forge",
];

fn folder_of(package: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(package)
}

/// All of a module's files as one text, less its tests.
fn source_of(path: &Path) -> String {
    match path.file_stem().unwrap().to_str().unwrap() {
        name if name.ends_with("tests") => String::new(),
        _ if path.is_dir() => fs::read_dir(path).unwrap().map(|entry| source_of(&entry.unwrap().path())).collect(),
        _ if path.extension().is_none_or(|kind| kind != "rs") => String::new(),
        _ => fs::read_to_string(path).unwrap().split("#[cfg(test)]\nmod tests {").next().unwrap().into(),
    }
}

/// The first name of each path that follows `root`, such as `crate::`.
fn imports(source: &str, root: &str) -> BTreeSet<String> {
    let first_name =
        |path: &str| path.trim_start().chars().take_while(|&it| it.is_alphanumeric() || it == '_').collect();
    let mut names = BTreeSet::new();
    for path in source.split(root).skip(1) {
        names.insert(first_name(path));
        let mut depth = 0;
        for (at, letter) in path.char_indices() {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            match (depth, letter) {
                (..=0, _) => break,
                (1, '{' | ',') => _ = names.insert(first_name(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names.remove("");
    names
}

/// The imports between a folder's modules that lie on a cycle, or between two.
fn import_cycles(folder: &Path, roots: &[&str]) -> Vec<(String, String)> {
    let mut edges = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let (module, source) = (path.file_stem().unwrap().to_str().unwrap(), source_of(&path));
        let others = roots.iter().flat_map(|root| imports(&source, root)).filter(|other| other != module);
        edges.extend(others.map(|other| (module.to_owned(), other)));
    }
    assert!(edges.len() > 5, "{}", folder.display());
    loop {
        let before = edges.clone();
        edges.retain(|(from, to)| before.iter().any(|it| it.1 == *from) && before.iter().any(|it| it.0 == *to));
        if edges == before {
            return edges;
        }
    }
}

#[test]
fn a_cycle_is_found_through_lists_and_code() {
    let folder = tempfile::tempdir().unwrap();
    for (name, source) in [("a", "use crate::{x::{y, c},\n b,\n};"), ("b", "crate::c::f(x, y)"), ("c", "use crate::a;")]
    {
        fs::write(folder.path().join(name).with_extension("rs"), format!("{source} crate::base::f()")).unwrap();
    }
    let found =
        BTreeSet::from_iter(import_cycles(folder.path(), &["crate::"]).into_iter().map(|(a, b)| a + b.as_str()));
    assert_eq!(Vec::from_iter(found), ["ab", "bc", "ca"]);
}

#[test]
fn modules_form_layers_with_no_import_cycle() {
    let mut cycles =
        Vec::from(CRATES.map(|package| (package, import_cycles(&folder_of(package).join("src"), &["crate::"]))));
    cycles.push(("render", import_cycles(&folder_of("runtime/src/render"), &["super::", "render::"])));
    cycles.retain(|(_, edges)| !edges.is_empty());
    assert!(cycles.is_empty(), "{cycles:?}");
}

#[test]
fn no_crate_depends_on_what_it_must_never_know() {
    let window = ["eframe", "egui", "three-d", "kira", "gilrs", "ridgeline-runtime"];
    let editor = ["ridgeline.", "ridgeline-editor-core", "ridgeline-import", "ridgeline-bake", "ridgeline-assets"];
    for (package, barred) in [
        ("formats", [&window[..], &["ridgeline"]].concat()),
        ("runtime/sim", [&window[..], &editor].concat()),
        ("runtime/scene", [&window[..], &editor, &["ridgeline-sim"]].concat()),
        ("editor/bake", window.into()),
        ("runtime", editor.into()),
        ("editor/core", window.into()),
        ("editor/import", window.into()),
    ] {
        let manifest = fs::read_to_string(folder_of(package).join("Cargo.toml")).unwrap();
        let needs = manifest.split("\n[").filter(|table| table.starts_with("dependencies]")).flat_map(str::lines);
        let needs: Vec<_> = needs.skip(1).collect();
        let wrong: Vec<_> = needs.iter().filter(|line| barred.iter().any(|name| line.starts_with(name))).collect();
        assert!(!needs.is_empty() && wrong.is_empty(), "{package}: {wrong:?}");
    }
}

/// So that the compiler lists the work for a new kind of object, event, condition or action.
#[test]
fn no_match_on_level_data_ends_in_a_wildcard() {
    let stored = ["ObjectKind::", "TriggerEvent::", "Condition::", "Target::", "Patrol::", "OpenMode::", "Delivery::"];
    for package in CRATES {
        // The window's crates have an `Action` of their own.
        let has_story_actions = !["editor", "runtime"].contains(&package);
        let source = source_of(&folder_of(package).join("src"));
        let lines: Vec<&str> = source.lines().collect();
        for (at, line) in lines.iter().enumerate() {
            let Some((indent, _)) = line.split_once("_ =>").filter(|(indent, _)| indent.trim().is_empty()) else {
                continue;
            };
            let mut arms = lines[..at].iter().rev().map_while(|line| line.strip_prefix(indent));
            let is_stored = |arm: &&str| {
                stored.iter().any(|name| arm.starts_with(name)) || (has_story_actions && arm.starts_with("Action::"))
            };
            assert_eq!(arms.find(is_stored), None, "in {package}");
            // A function that imports the variants names them bare.
            let function = lines[..at].iter().rev().take_while(|line| !line.contains("fn "));
            let mut globs =
                function.filter_map(|line| line.trim().strip_prefix("use ")).filter(|it| it.ends_with("*;"));
            assert_eq!(globs.find(is_stored), None, "in {package}");
        }
    }
}

/// The game asserts the other way round, that each word it asks for is there.
#[test]
fn each_of_the_games_own_words_is_used() {
    let source = source_of(&folder_of("runtime/src")) + source_of(&folder_of("editor/core/src/export/web")).as_str();
    let english = WordsFile::supplied("en");
    let ids = english.messages().map(|(id, _)| id).filter(|id| *id != LANGUAGE_NAME);
    assert_eq!(Vec::from_iter(ids.filter(|id| !source.contains(&format!("\"{id}\"")))), [""; 0]);
}
