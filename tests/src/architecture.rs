//! Holds the source to `docs/architecture.md`, as far as cargo doesn't.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

const CRATES: [&str; 6] = ["formats", "runtime/sim", "runtime", "editor/core", "editor", "assets/forge"];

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

/// The first name of each path that begins with `crate::`.
fn imports(source: &str) -> BTreeSet<String> {
    let first_name =
        |path: &str| path.trim_start().chars().take_while(|&it| it.is_alphanumeric() || it == '_').collect();
    let mut names = BTreeSet::new();
    for path in source.split("crate::").skip(1) {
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

#[test]
fn imports_are_found_in_lists_and_in_code() {
    let found = imports("use crate::{a::{b, c},\n d,\n};\nfn e() { crate::f::g(h, i) }");
    assert_eq!(Vec::from_iter(found), ["a", "d", "f"]);
}

#[test]
fn no_two_modules_import_each_other() {
    let mut pairs = Vec::new();
    for package in CRATES {
        let mut edges = BTreeSet::new();
        for path in fs::read_dir(folder_of(package).join("src")).unwrap().map(|entry| entry.unwrap().path()) {
            let module = path.file_stem().unwrap().to_str().unwrap().to_owned();
            edges.extend(imports(&source_of(&path)).into_iter().map(|other| (module.clone(), other)));
        }
        assert!(edges.len() > 5, "{package}");
        let mutual = edges.iter().filter(|(from, to)| from < to && edges.contains(&(to.clone(), from.clone())));
        pairs.extend(mutual.map(|(from, to)| format!("{package}: {from} and {to}")));
    }
    assert!(pairs.is_empty(), "{pairs:#?}");
}

#[test]
fn no_crate_depends_on_what_it_must_never_know() {
    let window = ["eframe", "egui", "three-d", "kira", "gilrs", "ridgeline-runtime"];
    let editor = ["ridgeline.", "ridgeline-editor-core", "ridgeline-assets"];
    for (package, barred) in [
        ("formats", [&window[..], &["ridgeline"]].concat()),
        ("runtime/sim", [&window[..], &editor].concat()),
        ("runtime", editor.into()),
        ("editor/core", window.into()),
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
        }
    }
}
