//! Files that the system won't let go of, as Windows refuses them: on the faulty disk, and on the real one.

use std::{fs, path::Path};

use ridgeline_formats::io::{
    journal,
    pack::{self, Pack},
    source::{Files, FolderSource, Source},
    store::{self, RealDisk},
};

use super::{
    faulty_disk::{Fault, FaultyDisk},
    writes::{edit_everything, opened},
};
use crate::{
    assets::asset_move,
    document::Document,
    fixture::{CRATE, Fixture},
    game::levels,
};

const LEVEL: &str = "levels/test/level.ron";

fn files(list: &[(&str, &str)]) -> Files {
    list.iter().map(|&(path, text)| (path.into(), text.into())).collect()
}

/// As Ridgeline reads them.
fn all_files(root: &Path) -> Files {
    let (source, mut found, mut folders) = (FolderSource::new(root), Files::new(), vec![String::new()]);
    while let Some(folder) = folders.pop() {
        for entry in source.list(&folder).into_iter().filter(|entry| !entry.name.starts_with('.')) {
            let path = ridgeline_formats::AssetPath::join(&folder, &entry.name).to_string();
            match entry.is_folder {
                true => folders.push(path),
                false => _ = found.insert(path.clone(), source.read(&path).unwrap()),
            }
        }
    }
    found
}

fn set_read_only(file: &Path, is_read_only: bool) {
    let mut permissions = file.metadata().unwrap().permissions();
    permissions.set_readonly(is_read_only);
    fs::set_permissions(file, permissions).unwrap();
}

#[test]
fn a_rollback_that_is_killed_at_any_step_leaves_one_whole_version_even_where_nothing_can_be_written() {
    let old = files(&[("a", "old"), ("gone/b", "old"), ("d", "old"), ("e", "old")]);
    let new = files(&[("a", "new"), ("added/c", "new"), ("d", "new"), ("e", "new")]);
    let mut rolled_back = 0;
    for at in 0..16 {
        for more in 1.. {
            let (folder, disk) = (tempfile::tempdir().unwrap(), FaultyDisk::new(Fault::OpenThenKilled(more), at));
            let root = folder.path();
            store::commit(&FaultyDisk::sound(), root, &old).unwrap();
            let result = store::commit_and_remove(&disk, root, &new, &["gone/b".into()]);
            store::recover(&FaultyDisk::new(Fault::ReadOnly, 0), root).unwrap();
            let found = all_files(root);
            assert!(found == new || (found == old && result.is_err()), "at {at}, then {more}: {found:?}");
            store::recover(&RealDisk, root).unwrap();
            assert_eq!((all_files(root), journal::first_unfinished(root)), (found.clone(), None));
            if !disk.was_reached() {
                assert_eq!(found == new, result.is_ok());
                assert!(result.is_ok() || !(root.join("added").exists() || root.join(".ridgeline-pending/0").exists()));
                rolled_back += usize::from(result.is_err_and(|error| error.file.ends_with('e')));
                break;
            }
        }
    }
    assert!(rolled_back >= 2, "the last file was never refused both while staged and while moved");
}

#[test]
fn a_file_that_stays_open_is_named_and_the_save_leaves_no_trace() {
    let mut fixture = Fixture::new();
    let (root, document) = (fixture.path("Test Game"), &mut fixture.session.document);
    let before = (all_files(&root), FolderSource::new(&root).list(""));
    edit_everything(document, 1);
    let error = document.save(&FaultyDisk::using(Fault::Open, root.join(LEVEL))).unwrap_err();
    assert!(Path::new(&error.file) == root.join(LEVEL) && error.cause.contains("close any program"), "{error}");
    assert!((all_files(&root), FolderSource::new(&root).list("")) == before && document.has_unsaved_changes());
}

#[test]
fn windows_and_other_systems_alike_refuse_to_replace_or_remove_a_read_only_file() {
    let mut fixture = Fixture::new();
    let (root, document) = (fixture.path("Test Game"), &mut fixture.session.document);
    let before = all_files(&root);
    edit_everything(document, 1);
    document.step("Remove", |edit| edit.set_file(CRATE, None));
    [LEVEL, CRATE, "definitions.ron"].iter().for_each(|path| set_read_only(&root.join(path), true));
    let error = document.save(&RealDisk).unwrap_err().to_string();
    assert!(error.contains("level.ron: this file is read-only") && error.ends_with(CRATE), "{error}");
    assert!(store::replace(&RealDisk, &root.join(LEVEL), b"").is_err() && all_files(&root) == before);

    [LEVEL, CRATE].iter().for_each(|path| set_read_only(&root.join(path), false));
    document.save(&RealDisk).unwrap();
    assert!(opened(&root).1 == *document.level() && !root.join(CRATE).exists());
}

/// Version 1 left such a journal whenever Windows refused a file.
#[test]
fn a_save_that_windows_left_half_done_opens_whole_and_is_finished_once_the_file_is_writable() {
    let (mut fixture, other) = (Fixture::new(), Fixture::new());
    edit_everything(&mut fixture.session.document, 1);
    fixture.save();
    let (saved, root) = (fixture.path("Test Game"), other.path("Test Game"));
    let (paths, pending) =
        (["game.ron", "levels/test/heights.txt", LEVEL, "assets/notes.txt"], root.join(".ridgeline-pending"));
    fs::create_dir(&pending).unwrap();
    fs::write(pending.join("journal"), paths.join("\n")).unwrap();
    for (number, path) in paths.iter().enumerate() {
        let place = if number == 0 { root.join(path) } else { pending.join(number.to_string()) };
        fs::copy(saved.join(path), place).unwrap();
    }
    set_read_only(&root.join(LEVEL), true);

    let mut document = Document::open(&root, None, &RealDisk).unwrap();
    assert!(document.level() == fixture.level() && document.source().read("assets/notes.txt") == Ok(b"1".into()));
    assert_eq!((document.disk_check()(), journal::first_unfinished(&root)), (vec![], Some(root.join(LEVEL))));
    edit_everything(&mut document, 2);
    assert!(document.save(&RealDisk).unwrap_err().to_string().contains("level.ron: this file is read-only"));
    assert!(opened(&root) == opened(&saved));
    set_read_only(&root.join(LEVEL), false);
    document.save(&RealDisk).unwrap();
    assert!(opened(&root).1 == *document.level() && !pending.exists());
}

#[test]
fn a_running_program_is_moved_aside_and_removed_once_it_has_ended() {
    let folder = tempfile::tempdir().unwrap();
    let (root, game) = (folder.path(), |version| files(&[("game", version), ("game.pack", version)]));
    store::commit(&RealDisk, root, &game("1")).unwrap();
    let disk = FaultyDisk::using(Fault::Running, root.join("game"));
    for version in ["2", "3"] {
        store::commit_with_program(&disk, root, &game(version), Some("game")).unwrap();
        assert_eq!((all_files(root), journal::first_unfinished(root)), (game(version), None));
    }
    assert!(root.join(".ridgeline-pending").exists());
    store::recover(&RealDisk, root).unwrap();
    assert!(!root.join(".ridgeline-pending").exists());
}

#[test]
fn an_export_over_a_running_game_works_on_windows_too_and_that_game_keeps_its_data() {
    let folder = tempfile::tempdir().unwrap();
    let (root, name) = (folder.path(), format!("game{}", std::env::consts::EXE_SUFFIX));
    let pack = |version| (pack::FILE_NAME.to_owned(), pack::write(&files(&[("level", version)])).unwrap());
    let level = |pack: &Pack| String::from_utf8(pack.read("level").unwrap()).unwrap();
    let shell = if cfg!(windows) { std::env::var("COMSPEC").unwrap() } else { "/bin/sh".into() };
    let first = Files::from([(name.clone(), fs::read(shell).unwrap()), pack("old")]);
    store::commit_with_program(&RealDisk, root, &first, Some(&name)).unwrap();
    // A process that another test is starting just now may still hold the file as it was opened for writing.
    let start = |attempt| {
        std::thread::sleep(std::time::Duration::from_millis(attempt));
        let mut command = std::process::Command::new(root.join(&name));
        command.stdin(std::process::Stdio::piped()).stdout(std::process::Stdio::null()).spawn().ok()
    };
    let (mut running, old_pack) = ((0..150).find_map(start).unwrap(), Pack::open(&root.join(pack::FILE_NAME)).unwrap());

    let second = Files::from([(name.clone(), b"new".to_vec()), pack("new")]);
    store::commit_with_program(&RealDisk, root, &second, Some(&name)).unwrap();
    assert!(all_files(root) == second && level(&old_pack) == "old" && running.try_wait().unwrap().is_none());
    drop(running.stdin.take());
    running.wait().unwrap();
}

#[cfg(windows)]
#[test]
fn a_file_that_windows_has_open_is_waited_for_and_then_named() {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;

    let mut fixture = Fixture::new();
    let (root, document) = (fixture.path("Test Game"), &mut fixture.session.document);
    let before = all_files(&root);
    edit_everything(document, 1);
    let open = fs::File::options().read(true).share_mode(FILE_SHARE_READ).open(root.join(LEVEL)).unwrap();
    let error = document.save(&RealDisk).unwrap_err();
    assert!(Path::new(&error.file) == root.join(LEVEL) && error.cause.contains("close any program"), "{error}");
    assert!(all_files(&root) == before && !root.join(".ridgeline-pending").exists());

    /// Closes the file when it is first waited for, as a virus scanner would.
    struct Scanner(std::sync::Mutex<Option<fs::File>>);
    impl store::Disk for Scanner {
        fn write(&self, path: &Path, bytes: &[u8]) -> std::io::Result<()> {
            RealDisk.write(path, bytes)
        }
        fn rename(&self, from: &Path, to: &Path) -> std::io::Result<()> {
            RealDisk.rename(from, to)
        }
        fn remove(&self, path: &Path) -> std::io::Result<()> {
            RealDisk.remove(path)
        }
        fn make_executable(&self, path: &Path) -> std::io::Result<()> {
            RealDisk.make_executable(path)
        }
        fn wait(&self, time: std::time::Duration) {
            self.0.lock().unwrap().take();
            RealDisk.wait(time);
        }
    }
    document.save(&Scanner(Some(open).into())).unwrap();
    assert!(opened(&root).1 == *document.level());
}

#[test]
fn a_name_changes_only_its_capitals_on_windows_too() {
    let recased = CRATE.replace("crate", "Crate");
    for names in [vec![recased.as_str()], vec!["assets/between.obj", &recased]] {
        let mut fixture = Fixture::new();
        fixture.add_crate(5.0, 5.0);
        fixture.save();
        let (root, document) = (fixture.path("Test Game"), &mut fixture.session.document);
        let (before, mut from) = (all_files(&root), CRATE);
        for to in names {
            let imports = &document.project().imports;
            asset_move::plan(&document.source(), imports, "test", &from.into(), to).unwrap().apply(document);
            from = to;
        }
        levels::rename(document, "test", "Test").unwrap();
        document.save(&RealDisk).unwrap();
        let renamed = before.keys().map(|path| path.replace("crate", "Crate").replace("/test/", "/Test/"));
        assert_eq!(std::collections::BTreeSet::from_iter(renamed), all_files(&root).into_keys().collect());
        assert!(all_files(&root)[&recased] == before[CRATE] && opened(&root).1 == *document.level());

        document.go_to(1);
        document.save(&RealDisk).unwrap();
        assert!(all_files(&root) == before);
    }
}

#[test]
fn a_project_whose_paths_are_too_long_for_old_windows_programs_is_saved_and_opened() {
    let folder = tempfile::tempdir().unwrap();
    let root = (0..6).fold(folder.path().to_owned(), |path, _| path.join("long ".repeat(10).trim()));
    crate::project::create(&root, ridgeline_assets::blank(), &RealDisk).unwrap();
    let mut document = Document::open(&root, None, &RealDisk).unwrap();
    edit_everything(&mut document, 1);
    document.save(&RealDisk).unwrap();
    assert!(opened(&root).1 == *document.level() && document.backups().len() == 1);
}

#[test]
fn a_prefab_does_not_take_a_name_that_windows_keeps() {
    let mut fixture = Fixture::new();
    fixture.session.selection = [fixture.add_crate(5.0, 5.0)].into();
    let path = crate::objects::copy_paste::save_prefab(&mut fixture.session, "Aux", Default::default()).unwrap();
    fixture.save();
    assert!(fixture.path("Test Game").join(&*path).is_file() && path.file_name() == "Aux_.ron");
}
