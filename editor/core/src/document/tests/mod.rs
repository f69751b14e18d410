pub(crate) mod random_edits;
mod soak;

use proptest::prelude::*;
use ridgeline_formats::io::{source::Files, store::RealDisk};

use self::random_edits::{KINDS, random_edit};
use super::*;
use crate::fixture::Fixture;

proptest! {
    #![proptest_config(ridgeline_test_support::seeded(24))]

    #[test]
    fn any_edits_undo_redo_save_and_reopen_exactly(edits in prop::collection::vec((0..KINDS, [0.0..64_f32, 0.0..64_f32]), 1..32)) {
        let mut fixture = Fixture::new();
        fixture.session.document.step("Layers", |edit| edit.set_layers(vec![Default::default(); 2]));
        fixture.session.document.save(&RealDisk).unwrap();
        fixture.session = crate::Session::new(fixture.reopen());
        let state = |document: &Document| (document.level().clone(), document.project().clone());
        let mut states = vec![state(&fixture.session.document)];
        for (kind, point) in edits {
            random_edit(&mut fixture, kind, point);
            states.resize(fixture.session.document.history().1 + 1, state(&fixture.session.document));
        }
        for done in (0..states.len()).rev().chain(0..states.len()) {
            fixture.session.document.go_to(done);
            fixture.session.refresh();
            prop_assert!(state(&fixture.session.document) == states[done], "after {done} steps");
            prop_assert!(*fixture.session.world().terrain() == states[done].0.terrain, "after {done} steps");
            let (index, rebuilt) = (fixture.session.document.object_index(), LevelIndex::new(&states[done].0).objects);
            prop_assert!(*index == rebuilt, "after {done} steps");
            prop_assert_eq!(fixture.session.document.has_unsaved_changes(), done > 0);
        }
        fixture.session.document.save(&RealDisk).unwrap();
        prop_assert!(state(&fixture.reopen()) == state(&fixture.session.document));
    }
}

#[test]
fn moving_one_crate_changes_one_line_and_leaves_other_files_as_they_were_written() {
    let mut fixture = Fixture::new();
    let [_, moved, _] = [10.0, 20.0, 30.0].map(|x| fixture.add_crate(x, 20.0));
    fixture.session.document.save(&RealDisk).unwrap();
    let (level, definitions) =
        (fixture.path("Test Game/levels/test/level.ron"), fixture.path("Test Game/definitions.ron"));
    std::fs::write(&definitions, "// my notes\n()").unwrap();
    let before = std::fs::read_to_string(&level).unwrap();
    fixture.session.document.step("Move", |edit| edit.set_position(moved, Vec3::ONE));
    fixture.session.document.save(&RealDisk).unwrap();
    let after = std::fs::read_to_string(&level).unwrap();
    assert_eq!(before.lines().zip(after.lines()).filter(|(old, new)| old != new).count(), 1);
    assert!(std::fs::read_to_string(&definitions).unwrap().contains("my notes"));
}

#[test]
fn an_import_reaches_the_folder_with_a_save_and_can_be_undone_after_it() {
    let mut fixture = Fixture::new();
    let (on_disk, document) = (fixture.path("Test Game/assets/new.png"), &mut fixture.session.document);
    document.step("Import", |edit| edit.add_files(Files::from([("assets/new.png".into(), vec![1, 2])])));
    let listed = |document: &Document| document.source().list("assets").iter().any(|entry| entry.name == "new.png");
    assert!(listed(document) && document.source().read("assets/new.png") == Ok(vec![1, 2]) && !on_disk.exists());
    document.save(&RealDisk).unwrap();
    document.undo();
    assert!(!listed(document) && document.source().read("assets/new.png").is_err() && on_disk.exists());
    document.save(&RealDisk).unwrap();
    assert!(!on_disk.exists());
    document.redo();
    document.save(&RealDisk).unwrap();
    assert_eq!(std::fs::read(on_disk).unwrap(), [1, 2]);
}

#[test]
fn a_file_that_was_replaced_or_removed_comes_back_with_an_undo_even_after_a_save() {
    let mut fixture = Fixture::new();
    let file = fixture.path("Test Game").join(crate::fixture::CRATE);
    let (original, document) = (std::fs::read(&file).ok(), &mut fixture.session.document);
    for bytes in [Some(b"other".to_vec()), None] {
        document.step("Change", |edit| edit.set_file(crate::fixture::CRATE, bytes.clone()));
        assert_eq!(std::fs::read(&file).ok(), original);
        document.save(&RealDisk).unwrap();
        assert_eq!(std::fs::read(&file).ok(), bytes);
        document.undo();
        document.save(&RealDisk).unwrap();
        assert_eq!(std::fs::read(&file).ok(), original);
    }
}

#[test]
fn edits_join_one_step_by_their_gesture_and_not_by_its_label() {
    let mut fixture = Fixture::new();
    let id = fixture.add_crate(20.0, 20.0);
    let (document, first, second) = (&mut fixture.session.document, Gesture::new("Move"), Gesture::new("Move"));
    let before = document.history().1;
    for (gesture, x) in [(first, 1.0), (first, 2.0), (second, 3.0)] {
        document.edit(gesture).set_position(id, Vec3::X * x);
    }
    document.undo();
    assert_eq!((document.history().1, document.position(id)), (before + 1, Some(Vec3::X * 2.0)));
}
