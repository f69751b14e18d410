//! Real processes that are killed.

use std::{
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use ridgeline_formats::{io::store::RealDisk, project::Id};

use super::writes::{edit_everything, opened};
use crate::{document::Document, fixture::Fixture};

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
