//! The starter kit and the project templates, embedded for the editor. The game's binary never holds them.

use std::collections::BTreeMap;

use include_dir::{Dir, DirEntry, include_dir};

static KIT: Dir = include_dir!("$CARGO_MANIFEST_DIR/kit");
static BLANK: Dir = include_dir!("$CARGO_MANIFEST_DIR/blank");
static DEMO: Dir = include_dir!("$CARGO_MANIFEST_DIR/demo");
static GALLERY: Dir = include_dir!("$CARGO_MANIFEST_DIR/gallery");

/// The kit's import settings, which belong at a project's root and not among its assets.
const KIT_SETTINGS: &str = "assets.ron";

/// The files of a new project with one small level, by their paths in it.
pub fn blank() -> BTreeMap<String, Vec<u8>> {
    with_kit(&BLANK)
}

/// The files of the demo campaign, by their paths in its project.
pub fn demo() -> BTreeMap<String, Vec<u8>> {
    with_kit(&DEMO)
}

/// The files of the gallery of behaviours and scripts, by their paths in its project.
pub fn gallery() -> BTreeMap<String, Vec<u8>> {
    with_kit(&GALLERY)
}

fn with_kit(template: &Dir) -> BTreeMap<String, Vec<u8>> {
    let kit = files(&KIT).into_iter().map(|(path, bytes)| match path.as_str() {
        KIT_SETTINGS => (path, bytes),
        _ => (format!("assets/{path}"), bytes),
    });
    kit.chain(files(template)).collect()
}

fn files(folder: &Dir) -> Vec<(String, Vec<u8>)> {
    let within = |entry: &DirEntry| match entry {
        DirEntry::Dir(folder) => files(folder),
        DirEntry::File(file) => vec![(file.path().to_string_lossy().replace('\\', "/"), file.contents().to_vec())],
    };
    folder.entries().iter().flat_map(within).collect()
}
