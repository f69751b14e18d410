//! Saves and renames that are made on a snapshot, while the document goes on.

use std::fs;

use ridgeline_formats::io::{source::Files, store::RealDisk};

use super::{
    faulty_disk::{Fault, FaultyDisk},
    writes::{edit_everything, opened},
};
use crate::{
    document::{Document, OnConflict},
    fixture::{CRATE, Fixture},
    game::levels,
};

const NEW: &str = "assets/new.txt";

fn swap_files(document: &mut Document) {
    document.step("Swap", |edit| {
        edit.add_files(Files::from([(NEW.into(), b"new".to_vec())]));
        edit.set_file(CRATE, None);
    });
}

#[test]
fn only_the_version_that_was_taken_counts_as_saved() {
    let mut fixture = Fixture::new();
    let document = &mut fixture.session.document;
    edit_everything(document, 1);
    let save = document.begin_save(OnConflict::Refuse);
    document.undo();
    assert!(document.has_unsaved_changes(), "the files are about to differ");
    document.redo();
    edit_everything(document, 2);
    document.end_save(save.run(&RealDisk)).unwrap();
    assert!(document.has_unsaved_changes() && opened(document.root()).2 == Some(b"1".into()));
    document.undo();
    assert!(!document.has_unsaved_changes());

    let save = document.begin_save(OnConflict::Refuse);
    document.undo();
    edit_everything(document, 3);
    document.end_save(save.run(&RealDisk)).unwrap();
    assert!(document.has_unsaved_changes(), "as many steps are done, but other ones");
    document.save(&RealDisk).unwrap();
    assert_eq!(opened(document.root()).2, Some(b"3".into()));
}

#[test]
fn files_that_are_undone_during_a_save_are_put_right_by_the_next_however_the_first_ends() {
    for at in 0.. {
        let mut fixture = Fixture::new();
        let (root, document) = (fixture.path("Test Game"), &mut fixture.session.document);
        let (cube, disk) = (fs::read(root.join(CRATE)).unwrap(), FaultyDisk::new(Fault::Killed, at));
        swap_files(document);
        let save = document.begin_save(OnConflict::Refuse);
        document.undo();
        let finished = save.run(&disk);
        assert!(document.source().read(CRATE) == Ok(cube.clone()) && document.source().read(NEW).is_err());
        let _ = document.end_save(finished);
        document.save(&FaultyDisk::sound()).unwrap();
        assert!(fs::read(root.join(CRATE)).unwrap() == cube && !root.join(NEW).exists(), "at {at}");
        if !disk.was_reached() {
            break;
        }
    }
}

#[test]
fn a_rename_that_was_prepared_elsewhere_is_one_step_that_undoes_even_after_a_save() {
    let mut fixture = Fixture::new();
    let (root, document) = (fixture.path("Test Game"), &mut fixture.session.document);
    levels::copy(document, "test").unwrap();
    document.save(&RealDisk).unwrap();
    let snapshot = document.snapshot();
    let rename = move || snapshot.prepare(|copy| levels::rename(copy, "test copy", "pass").unwrap()).1;
    let steps = std::thread::spawn(rename).join().unwrap();
    assert!(!document.has_unsaved_changes() && document.source().list("levels/pass").is_empty());
    document.apply_prepared(steps);
    document.save(&RealDisk).unwrap();
    let exist = || ["test copy", "pass"].map(|name| Document::open(&root, Some(name), &RealDisk).is_ok());
    assert!(exist() == [false, true] && !root.join("levels/test copy").exists());
    document.undo();
    document.save(&RealDisk).unwrap();
    assert!(exist() == [true, false] && !root.join("levels/pass").exists());
}
