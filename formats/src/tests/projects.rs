//! A project's files as people save them, mistype them and pass them around.

use crate::{
    Result,
    io::{
        source::{Files, FolderSource, Source},
        store::{self, RealDisk},
    },
    project::{Id, Level, definitions::Items, object::ObjectKind},
    text,
};

const FILE: &str = "levels/a/level.ron";
const LEVEL: &str = r#"(
    version: 1,
    title: "Ørken 山",
    objects: {
        1: (kind: Start, position: (1.0, 0.0, 2.0)),
        2: (kind: Prop(model: "assets/props/crate.3ds"), position: (3.0, 0.0, 4.0)),
    },
)
"#;

fn read(text: impl Into<Vec<u8>>) -> Result<Level> {
    let mut files = Level::default().to_files("a").unwrap();
    files.insert(FILE.into(), text.into());
    Level::read(&files, "a")
}

#[test]
fn a_level_reads_the_same_however_it_was_saved_unless_its_encoding_is_unknown() {
    let utf16 = |mark: &str, unit: fn(u16) -> [u8; 2]| {
        format!("{mark}{LEVEL}").replace('\n', "\r\n").encode_utf16().flat_map(unit).collect::<Vec<u8>>()
    };
    let level = read(LEVEL).unwrap();
    assert!(matches!(&level.objects[&Id(2)].kind, ObjectKind::Prop(prop) if prop.model.file_name() == "crate.3ds"));
    for saved in [
        format!("\u{feff}{LEVEL}").into_bytes(),
        LEVEL.replace('\n', "\r\n").into(),
        LEVEL.replace('\n', " // inf\r").into(),
        LEVEL.replace("    ", "\t").replace(".0", "").replace("),\n    }", ") /* NaN */ }").into(),
        LEVEL.replace("assets/props/", r".\\assets\\props\\").into(),
        LEVEL.replacen('(', "Level(", 1).replace(": (kind", ": Object(kind").into(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
    ] {
        assert_eq!(read(saved).as_ref(), Ok(&level));
    }
    let latin1 = LEVEL.replace('山', "").chars().map(|letter| letter as u8).collect();
    let unmarked = LEVEL.replace("Ørken 山", "").bytes().flat_map(|byte| [byte, 0]).collect();
    for saved in [latin1, unmarked, utf16("", u16::to_le_bytes)] {
        assert!(read(saved).unwrap_err().cause.contains("save it as UTF-8"));
    }
}

/// RON lets a hand spell out a struct's name, so the name in a file can't follow the name in Rust.
#[test]
fn a_struct_keeps_its_stored_name() {
    let items: Items = text::read("items.ron", b"Goods(armour: 5)").unwrap();
    assert_eq!(items.armour, 5.0);
}

#[test]
fn a_mistake_is_refused_with_its_line_and_column() {
    let nested = format!("triggers: {{3: (conditions: [{}])}}, objects", "Not(".repeat(10_000));
    for (right, wrong, line, cause) in [
        ("title", "titel", 3, "titel"),
        ("model", "modle", 6, "modle"),
        ("Start", "Strat", 5, "Strat"),
        ("3.0", "NaN", 6, "not a usable number"),
        ("3.0", "1e30", 6, "not a usable number"),
        ("2: (", "1: (", 6, "1 is listed twice"),
        ("        2:", "<<<<<<< HEAD\n2:", 6, "conflict"),
        ("version: 1", "version: 3", 2, "newer Ridgeline"),
        ("objects", &nested, 4, "recursion"),
    ] {
        let error = read(LEVEL.replacen(right, wrong, 1)).unwrap_err().to_string();
        assert!(error.starts_with(&format!("{FILE}, line {line}, column ")) && error.contains(cause), "{error}");
    }
}

#[test]
fn a_path_in_the_wrong_case_finds_its_file_on_every_system() {
    let folder = tempfile::tempdir().unwrap();
    store::commit(&RealDisk, folder.path(), &Files::from([("Assets/Éclair.PNG".into(), vec![7])])).unwrap();
    let source = FolderSource::new(folder.path());
    assert_eq!(source.read("assets/éclair.png"), Ok(vec![7]));
    assert_eq!(source.list("ASSETS").len(), 1);
    assert!(source.read("assets/other.png").is_err());
}

#[cfg(unix)]
#[test]
fn no_path_or_link_in_a_project_reads_or_writes_outside_it() {
    use std::{fs, os::unix::fs::symlink};

    let folder = tempfile::tempdir().unwrap();
    let (root, private) = (folder.path().join("game"), folder.path().join("private"));
    let notes = private.join("notes");
    store::commit(&RealDisk, &private, &Files::from([("notes".into(), vec![1])])).unwrap();
    store::commit(&RealDisk, &root, &Files::from([("own".into(), vec![2])])).unwrap();
    let own = root.join("own");
    for (target, link) in [(&private, "levels"), (&notes, "sound.wav"), (&notes, "own.partial"), (&own, "alias")] {
        symlink(target, root.join(link)).unwrap();
    }
    let source = FolderSource::new(&root);
    assert_eq!(source.read("alias"), Ok(vec![2]));
    assert!(source.list("levels").is_empty());
    for path in ["../private/notes", notes.to_str().unwrap(), "levels/notes", "sound.wav"] {
        assert!(source.read(path).is_err() && source.read(&path.to_uppercase()).is_err(), "{path}");
        assert!(store::commit(&RealDisk, &root, &Files::from([(path.into(), vec![3])])).is_err(), "{path}");
    }
    store::replace(&RealDisk, &own, &[4]).unwrap();
    let cut_short = [(".ridgeline-pending/journal", "levels/notes"), (".ridgeline-pending/0", "planted")];
    fs::create_dir(root.join(".ridgeline-pending")).unwrap();
    cut_short.iter().for_each(|(path, text)| fs::write(root.join(path), text).unwrap());
    store::recover(&RealDisk, &root).unwrap();
    assert_eq!(fs::read(&notes).unwrap(), [1]);
}
