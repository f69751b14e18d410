//! Files that git or a second editor changes, and the backups that a save leaves.

use std::fs;

use ridgeline_formats::io::store::RealDisk;

use super::writes::{edit_everything, opened};
use crate::fixture::Fixture;

const LEVEL: &str = "levels/test/level.ron";

#[test]
fn a_change_on_disk_is_noticed_once_and_only_replaced_when_asked() {
    let mut fixture = Fixture::new();
    let file = fixture.path("Test Game").join(LEVEL);
    fixture.add_crate(5.0, 5.0);
    let document = &mut fixture.session.document;
    document.save(&RealDisk).unwrap();
    let ours = fs::read(&file).unwrap();
    fs::write(&file, &ours).unwrap();
    assert!(document.disk_check()().is_empty(), "neither our save nor a touch is a change");

    let theirs = [&b"// From a colleague\n"[..], &ours].concat();
    fs::write(&file, &theirs).unwrap();
    assert_eq!([document.disk_check()(), document.disk_check()()], [vec![LEVEL], vec![]]);
    edit_everything(document, 1);
    assert!(document.save(&RealDisk).unwrap_err().cause.contains("another program"));
    assert!(document.conflicts() == [LEVEL] && document.has_unsaved_changes());
    assert!(fs::read(&file).unwrap() == theirs && opened(document.root()).2.is_none());

    document.force_save(&RealDisk).unwrap();
    assert_eq!(&opened(document.root()).1, document.level());
    let backups = fs::read_dir(document.root().join(".backups")).unwrap();
    assert!(backups.flatten().any(|backup| fs::read(backup.path().join(LEVEL)).is_ok_and(|bytes| bytes == theirs)));
}

#[test]
fn a_changed_file_that_the_save_does_not_write_stays_as_it_is() {
    let mut fixture = Fixture::new();
    let mut other = fixture.reopen();
    other.step("Edit", |edit| edit.change_definitions(|definitions| definitions.player.speed = 9.0));
    other.save(&RealDisk).unwrap();
    fixture.add_crate(5.0, 5.0);
    fixture.session.document.save(&RealDisk).unwrap();
    assert_eq!(fixture.reopen().project().definitions.player.speed, 9.0);
    assert_eq!(fixture.session.document.disk_check()(), ["definitions.ron"]);
}

#[test]
fn an_earlier_version_is_restored_as_one_step_and_old_ones_are_thinned_out() {
    let mut fixture = Fixture::new();
    let (root, first) = (fixture.path("Test Game"), fixture.level().clone());
    let document = &mut fixture.session.document;
    document.save(&RealDisk).unwrap();
    assert!(!root.join(".backups").exists(), "a save that changes nothing leaves none");
    edit_everything(document, 1);
    document.save(&RealDisk).unwrap();
    let second = document.level().clone();
    document.restore(document.backups()[0].read(&root, "test").unwrap());
    assert!(*document.level() == first && document.has_unsaved_changes());
    document.undo();
    assert_eq!(*document.level(), second);

    fs::create_dir(root.join(".backups/mine")).unwrap();
    for number in 2..30 {
        edit_everything(document, number);
        document.save(&RealDisk).unwrap();
    }
    assert!((21..=22).contains(&document.backups().len()) && root.join(".backups/mine").exists());
    assert_eq!(document.backups()[0].read(&root, "test").unwrap().level.terrain.heights.get(3, 3), 28);
}
