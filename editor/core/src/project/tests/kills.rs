//! Real processes that are killed, or that panic.

use std::{
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::{Duration, Instant, SystemTime},
};

use ridgeline_formats::{io::store::RealDisk, project::Id};

use super::writes::{edit_everything, opened};
use crate::{document::Document, fixture::Fixture, project::crash_log};

const FOLDER: &str = "RIDGELINE_TEST_FOLDER";

/// Runs one of these tests in a process of its own, where [`as_child`] gives it `folder`.
fn spawn(test: &str, folder: &Path) -> Child {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", &format!("project::tests::kills::{test}"), "--nocapture"]).env(FOLDER, folder);
    command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

fn as_child() -> Option<PathBuf> {
    std::env::var_os(FOLDER).map(PathBuf::from)
}

fn version(root: &Path) -> u16 {
    let (project, level, notes) = opened(root);
    let number = level.terrain.heights.get(3, 3);
    assert_eq!(project.game.title, format!("Version {number}"));
    assert_eq!((level.objects[&Id(9)].position.y, notes), (number.into(), Some(number.to_string().into())));
    number
}

#[test]
fn a_save_killed_at_200_random_moments_leaves_one_whole_version() {
    if let Some(root) = as_child() {
        let mut document = Document::open(&root, None, &RealDisk).unwrap();
        for number in version(&root) + 1.. {
            let begun = Instant::now();
            edit_everything(&mut document, number);
            document.save(&RealDisk).unwrap();
            eprintln!("{number} {}", begun.elapsed().as_micros());
        }
    }
    let mut fixture = Fixture::new();
    let root = fixture.path("Test Game");
    edit_everything(&mut fixture.session.document, 1);
    fixture.session.document.save(&RealDisk).unwrap();
    let (mut random, mut cut_short) = (fastrand::Rng::with_seed(7), 0);
    for _ in 0..200 {
        let mut child = spawn("a_save_killed_at_200_random_moments_leaves_one_whole_version", &root);
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        let line = lines.next().unwrap().unwrap();
        let [saved, took] = [0, 1].map(|word| line.split(' ').nth(word).unwrap().parse::<u64>().expect(&line));
        // Somewhere in the next save.
        std::thread::sleep(Duration::from_micros(random.u64(..=took.min(20_000))));
        child.kill().and_then(|()| child.wait()).unwrap();
        cut_short += usize::from(root.join(".ridgeline-pending").exists());
        assert!(u64::from(version(&root)) >= saved);
    }
    assert!(cut_short > 0, "no kill came while files were being written");
}

#[test]
fn a_panic_leaves_a_log_that_says_what_and_where() {
    if let Some(folder) = as_child() {
        crash_log::install(folder);
        panic!("the {} is gone", "floor");
    }
    let folder = tempfile::tempdir().unwrap();
    let output = spawn("a_panic_leaves_a_log_that_says_what_and_where", folder.path()).wait_with_output().unwrap();
    let file = crash_log::find_near(folder.path(), SystemTime::now()).unwrap();
    let log = std::fs::read_to_string(&file).unwrap();
    assert!(log.contains("What: the floor is gone") && log.contains("kills.rs:"), "{log}");
    assert!(String::from_utf8_lossy(&output.stderr).contains(file.to_str().unwrap()));
}
