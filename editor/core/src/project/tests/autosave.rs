//! Autosave, and work that is offered back.

use std::{fs, time::Duration};

use ridgeline_formats::io::{
    source::{FolderSource, Source},
    store::RealDisk,
};

use super::writes::{edit_everything, opened};
use crate::{
    document::autosave::{Autosave, INTERVAL, RecoveryFile},
    fixture::{CRATE, Fixture},
};

/// Calls `update` as often as it asks, from `now` on, and returns the time of the last call.
fn settle(autosave: &mut Autosave, fixture: &mut Fixture, mut now: Duration) -> Duration {
    fixture.session.refresh();
    while let Some(wait) = autosave.update(&fixture.session.document, now).unwrap() {
        autosave.finish_writing().unwrap();
        now += wait;
    }
    now
}

#[test]
fn work_that_was_never_saved_comes_back_whole_and_a_stray_file_is_left_alone() {
    let mut fixture = Fixture::new();
    let (folder, root) = (fixture.path("recovery"), fixture.path("Test Game"));
    let (mut autosave, on_disk) = (Autosave::new(&folder), opened(&root));
    fs::create_dir(&folder).unwrap();
    let strays = ["notes.txt", "other.recovery"].map(|name| folder.join(name));
    strays.iter().for_each(|stray| fs::write(stray, "mine").unwrap());
    edit_everything(&mut fixture.session.document, 1);
    let now = settle(&mut autosave, &mut fixture, Duration::ZERO);
    edit_everything(&mut fixture.session.document, 2);
    fixture.session.document.step("Remove", |edit| edit.set_file(CRATE, None));
    assert!(settle(&mut autosave, &mut fixture, now) <= now + 2 * INTERVAL);
    assert!(RecoveryFile::all(&folder).is_empty(), "its editor is still running");

    drop(autosave);
    let abandoned = abandoned(&folder);
    let mut document = abandoned.open().unwrap();
    let before = &fixture.session.document;
    assert!(document.level() == before.level() && document.project() == before.project());
    assert!(document.has_unsaved_changes() && opened(&root) == on_disk);
    document.save(&RealDisk).unwrap();
    assert_eq!((opened(&root).2, root.join(CRATE).exists()), (Some(b"2".to_vec()), false));

    let mut autosave = Autosave::new(&folder);
    autosave.adopt(abandoned);
    assert_eq!(autosave.update(&document, now), Ok(None));
    assert_eq!(FolderSource::new(&folder).list("").len(), 2);
    assert!(strays.iter().all(|stray| fs::read(stray).unwrap() == b"mine"));
}

/// A process that another test is starting just now may share the lock for a moment.
fn abandoned(folder: &std::path::Path) -> RecoveryFile {
    let look = |attempt| {
        std::thread::sleep(Duration::from_millis(attempt));
        RecoveryFile::all(folder).pop()
    };
    (0..150).find_map(look).unwrap()
}

#[test]
fn recovered_work_does_not_overwrite_what_changed_after_the_crash() {
    let mut fixture = Fixture::new();
    edit_everything(&mut fixture.session.document, 1);
    Autosave::new(&fixture.path("recovery")).write_now(&fixture.session.document).unwrap();
    let mut other = fixture.reopen();
    edit_everything(&mut other, 2);
    other.save(&RealDisk).unwrap();

    let mut document = abandoned(&fixture.path("recovery")).open().unwrap();
    assert!(document.save(&RealDisk).is_err());
    let conflicts = ["assets/notes.txt", "game.ron", "levels/test/heights.txt", "levels/test/level.ron"];
    assert_eq!(document.conflicts(), conflicts);
}

#[test]
fn a_copy_that_fails_is_reported_and_tried_again() {
    let mut fixture = Fixture::new();
    let mut autosave = Autosave::new(&fixture.path("recovery"));
    fs::write(fixture.path("recovery"), "in the way").unwrap();
    fixture.add_crate(5.0, 5.0);
    assert!(autosave.update(&fixture.session.document, Duration::ZERO).unwrap_err().file.contains("recovery"));
    fs::remove_file(fixture.path("recovery")).unwrap();
    settle(&mut autosave, &mut fixture, Duration::ZERO);
    drop(autosave);
    assert_eq!(abandoned(&fixture.path("recovery")).open().unwrap().level(), fixture.level());
}
