//! Every kind of write, failed at each of its steps in turn. What is left is the old or the new, whole.

use std::{collections::BTreeSet, fmt::Debug, fs, path::Path};

use glam::Vec3;
use ridgeline_formats::{
    Result,
    io::{
        journal, pack,
        source::{FolderSource, Source},
        store::{self, Disk, RealDisk},
    },
    player::{
        options::Options,
        save::LevelEntry,
        save_slots::{ResumePoint, SaveLabel, SaveSlot, SavedGame},
        storage::PlayerFolder,
    },
    project::{Level, Project},
};
use ridgeline_sim::RUNTIME_MARK;

use super::faulty_disk::{Fault, FaultyDisk};
use crate::{
    assets::asset_move,
    document::Document,
    export::export,
    fixture::{CRATE, Fixture, crate_at},
    game::levels,
    terrain::Sculpt,
};

/// `attempt` makes a new project, writes through the disk, and returns its result with what is then on disk.
fn fail_at_every_step<T: PartialEq + Debug>(attempt: impl Fn(&dyn Disk) -> (Result<()>, T)) -> usize {
    let (old, new) = (attempt(&FaultyDisk::new(Fault::ReadOnly, 0)).1, attempt(&RealDisk).1);
    assert_ne!(old, new);
    let mut steps = 0;
    let refusals = [Fault::Scanned, Fault::Open, Fault::SourceOpen, Fault::Running];
    let kills = [Fault::Killed, Fault::OpenThenKilled(3)];
    for fault in [Fault::Once, Fault::Full, Fault::ReadOnly].into_iter().chain(refusals).chain(kills) {
        for at in 0.. {
            let disk = FaultyDisk::new(fault, at);
            let (result, found) = attempt(&disk);
            assert!(found == new || (found == old && result.is_err()), "{fault:?} at {at}: {result:?}, {found:?}");
            assert!(found == old || result.is_ok() || !refusals.contains(&fault), "{fault:?} at {at} was not undone");
            assert!(result.is_ok() || fault != Fault::Scanned, "at {at}: {result:?}");
            if !disk.was_reached() {
                break;
            }
            steps += 1;
        }
    }
    steps
}

/// Changes the level's text and heights, the game's title, and the project's assets.
pub(super) fn edit_everything(document: &mut Document, number: u16) {
    let (mut game, mut terrain) = (document.project().game.clone(), document.level().terrain.clone());
    game.title = format!("Version {number}");
    terrain.heights.set(3, 3, number);
    document.step("Edit", |edit| {
        edit.set_game(game);
        edit.set_terrain(terrain);
        edit.set_object(ridgeline_formats::project::Id(9), Some(crate_at(Vec3::new(1.0, number.into(), 1.0))));
        edit.set_file("assets/notes.txt", Some(number.to_string().into()));
    });
}

/// It must be the same whether or not an unfinished save can be finished.
pub(super) fn opened(root: &Path) -> (Project, Level, Option<Vec<u8>>) {
    let open = |disk: &dyn Disk| {
        let document = Document::open(root, None, disk).unwrap();
        (document.project().clone(), document.level().clone(), document.source().read("assets/notes.txt").ok())
    };
    let unfinished = journal::first_unfinished(root).map(|_| open(&FaultyDisk::new(Fault::ReadOnly, 0)));
    let finished = open(&RealDisk);
    assert!(unfinished.is_none_or(|unfinished| unfinished == finished));
    finished
}

#[test]
fn a_level_is_saved_whole_or_not_at_all_and_can_then_be_saved_again() {
    let steps = fail_at_every_step(|disk| {
        let mut fixture = Fixture::new();
        let document = &mut fixture.session.document;
        edit_everything(document, 1);
        let result = document.save(disk);
        assert_eq!(document.has_unsaved_changes(), result.is_err());
        let found = opened(document.root());

        document.undo();
        document.save(&FaultyDisk::sound()).unwrap();
        let (project, level, _) = opened(document.root());
        assert!(project == *document.project() && level == *document.level());
        (result, found)
    });
    assert!(steps > 80, "{steps}");
}

#[test]
fn a_save_that_fails_at_any_write_leaves_the_old_or_the_new_level_whole() {
    let mut outcomes = BTreeSet::new();
    for operations in 0.. {
        let mut fixture = Fixture::new();
        let old = fixture.level().clone();
        fixture.add_crate(20.0, 20.0);
        fixture.drag(&mut Sculpt::default(), false, &[[20.0, 20.0]]);
        let Err(error) = fixture.session.document.save(&FaultyDisk::new(Fault::Killed, operations)) else { break };
        assert!(error.to_string().contains("Test Game") && fixture.session.document.has_unsaved_changes());
        let found = fixture.reopen().level().clone();
        assert!(found == old || found == *fixture.level(), "after {operations} operations");
        outcomes.insert(found == old);
    }
    assert_eq!(outcomes.len(), 2);
}

#[test]
fn a_rename_moves_all_of_its_files_or_none() {
    const MOVED: &str = "assets/moved/box.obj";
    fail_at_every_step(|disk| {
        let mut fixture = Fixture::new();
        let (root, document) = (fixture.path("Test Game"), &mut fixture.session.document);
        let imports = &document.project().imports;
        asset_move::plan(&document.source(), imports, "test", &CRATE.into(), MOVED).unwrap().apply(document);
        levels::rename(document, "test", "pass").unwrap();
        let result = document.save(disk);
        let (project, _, _) = opened(&root);
        let paths = [CRATE, MOVED, "levels/test/level.ron", "levels/pass/level.ron"];
        (result, (project, paths.map(|path| root.join(path).exists())))
    });
}

#[test]
fn a_full_disk_names_the_file_and_gives_back_the_space() {
    let mut fixture = Fixture::new();
    let before = FolderSource::new(fixture.path("Test Game")).list("");
    edit_everything(&mut fixture.session.document, 1);
    let error = fixture.session.document.save(&FaultyDisk::new(Fault::Full, 3)).unwrap_err();
    assert!(error.file.contains("Test Game") && error.cause.contains("storage"), "{error}");
    assert_eq!(FolderSource::new(fixture.path("Test Game")).list(""), before);
}

#[test]
fn a_saved_game_and_the_options_are_replaced_whole() {
    let game = |seed| SavedGame {
        label: SaveLabel::default(),
        resume: ResumePoint::Start(LevelEntry { seed, ..LevelEntry::default() }),
    };
    fail_at_every_step(|disk| {
        let folder = tempfile::tempdir().unwrap();
        SaveSlot::Quick.write(&PlayerFolder::new(folder.path()), &game(1), None).unwrap();
        (
            SaveSlot::Quick.write(&PlayerFolder { path: folder.path().into(), disk }, &game(2), None),
            SaveSlot::Quick.read(&PlayerFolder::new(folder.path())).unwrap(),
        )
    });
    let options = |field_of_view| Options { field_of_view, ..Options::default() };
    fail_at_every_step(|disk| {
        let folder = tempfile::tempdir().unwrap();
        options(80.0).write(&PlayerFolder::new(folder.path())).unwrap();
        (
            options(100.0).write(&PlayerFolder { path: folder.path().into(), disk }),
            Options::read(&PlayerFolder::new(folder.path())).unwrap(),
        )
    });
}

#[test]
fn an_import_brings_all_of_its_files_or_none() {
    fail_at_every_step(|disk| {
        let fixture = Fixture::new();
        let (root, model) = (fixture.path("Test Game"), fixture.path("loose/box.obj"));
        fs::create_dir(fixture.path("loose")).unwrap();
        fs::write(&model, [b"mtllib box.mtl\nusemtl red\n".to_vec(), fs::read(root.join(CRATE)).unwrap()].concat())
            .unwrap();
        fs::write(model.with_extension("mtl"), "newmtl red\nKd 1 0 0\n").unwrap();
        let incoming = ridgeline_import::read(&model, &|_| true).unwrap();
        let result =
            crate::assets::importing::write(&root, incoming, ridgeline_import::OnChange::KeepBoth, disk).map(drop);
        let project = fixture.reopen().source();
        let found = ["obj", "mtl"].map(|ending| project.read(&format!("assets/models/box/box.{ending}")).ok());
        assert_eq!(found[0].is_some(), found[1].is_some());
        (result, found)
    });
}

#[test]
fn an_export_leaves_a_program_and_a_pack_that_belong_together() {
    let mut fixture = Fixture::new();
    fixture.make_winnable();
    fixture.session.document.save(&RealDisk).unwrap();
    let (project, runtime) = (fixture.path("Test Game"), fixture.path("runtime"));
    fs::write(&runtime, format!("{RUNTIME_MARK} new")).unwrap();
    fail_at_every_step(|disk| {
        let out = tempfile::tempdir().unwrap();
        let names = ["Test-Game", pack::FILE_NAME, "notes.txt"].map(|name| out.path().join(name));
        let earlier = [RUNTIME_MARK.into(), pack::write(&Default::default()).unwrap(), b"mine".to_vec()];
        names.iter().zip(earlier).for_each(|(file, bytes)| fs::write(file, bytes).unwrap());
        let result = export(&project, out.path(), &runtime, disk, &|_| true).map(drop);
        let unfinished = fs::read(journal::locate(out.path(), pack::FILE_NAME)).unwrap();
        // As the next export does, and the game itself when it starts.
        store::recover(&RealDisk, out.path()).unwrap();
        assert!(fs::read(&names[1]).unwrap() == unfinished);
        (result, names.map(|file| fs::read(file).unwrap()))
    });
}
