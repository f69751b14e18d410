//! The bot and the checks on levels that other people made.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rayon::prelude::*;
use ridgeline_formats::{
    io::store::{self, RealDisk},
    player::save::LevelEntry,
};

use crate::{
    checks::{Check, ProjectProblem, check_project},
    maps::MapImport,
    playtest::{PlaytestRun, PlaytestSettings, load_levels, playtest, run::RunOptions, win_without},
};

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => _ = fs::copy(entry.path(), to.join(entry.file_name())).unwrap(),
        }
    }
}

fn folder(name: &str) -> PathBuf {
    ridgeline_test_support::corpus().join("levels").join(name)
}

/// A blank project, with a folder of the corpus in place of its levels.
fn project(name: &str) -> tempfile::TempDir {
    let (project, mut blank) = (tempfile::tempdir().unwrap(), ridgeline_assets::blank());
    blank.retain(|path, _| !path.starts_with("levels/"));
    store::commit(&RealDisk, project.path(), &blank).unwrap();
    copy(&folder(name), project.path());
    project
}

/// Those about what the player can do.
fn problems(project: &Path) -> Vec<ProjectProblem> {
    let mut problems = check_project(project, &RealDisk).unwrap();
    problems.retain(|found| (Check::NotChecked..=Check::NeverSpawned).contains(&found.problem.check));
    problems
}

/// The fewest wins of any level, in ten seeds.
fn wins(project: &Path) -> usize {
    let tested =
        playtest(&load_levels(project, None, &RealDisk).unwrap(), PlaytestSettings::default(), &|_| true).unwrap();
    for run in tested.levels.iter().flat_map(|level| &level.runs).filter(|run| !run.is_won()) {
        println!("  seed {}, {:.0} s: {:?}", run.progress.seed, run.seconds(), run.failure);
    }
    tested.levels.iter().map(|level| level.wins()).min().unwrap()
}

#[test]
#[ignore = "needs the corpus"]
fn the_bot_wins_the_finishable_levels_of_the_corpus_and_the_checks_find_no_fault() {
    let mut names = Vec::from_iter(fs::read_dir(folder("finishable")).unwrap().map(|it| it.unwrap().file_name()));
    names.sort();
    assert!(names.len() >= 12);
    names.retain(|name| {
        let project = project(&format!("finishable/{}", name.display()));
        let (problems, wins) = (problems(project.path()), wins(project.path()));
        println!("{name:?}: {wins} wins, {:?}", Vec::from_iter(problems.iter().map(ToString::to_string)));
        wins < 9 || !problems.is_empty()
    });
    assert!(names.is_empty(), "{names:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn the_checks_name_the_cause_in_the_broken_levels_of_the_corpus() {
    let mut causes = vec![
        ("endless_game", "second leads to valley"),
        ("skipped_armoury", "shape #8 can't be hit: the shortest line of fire is 8 m, and the player has no"),
        ("lava_no_bridge", "beyond zone #3, and the only way through kills them"),
        ("toll_deadly", "beyond zone #3, and the only way through kills them"),
        ("shot_switch_no_gun", "shape #8 can't be hit: the shortest line of fire is 8 m, and the player has no"),
        ("wave_enemy_walled_in", "trooper #35 can't be hit: there is no line of fire"),
        ("timed_door_too_quick", "door #6, which shuts or goes before they can get there"),
        ("locked_in", "can't get back to switch #15: it is behind shape #11"),
        ("one_key_two_locks", "needs the key \"key\", which trigger #8 has used up"),
        ("tunnel_too_long", "their breath runs out"),
    ];
    causes.retain(|(name, cause)| {
        let messages =
            Vec::from_iter(problems(project(&format!("broken/{name}")).path()).iter().map(ToString::to_string));
        println!("{name}: {messages:#?}");
        !messages.iter().any(|message| message.contains(cause))
    });
    assert!(causes.is_empty(), "{causes:?}");
}

#[test]
#[ignore = "needs the corpus"]
fn ember_crypt_is_won_and_its_one_fault_is_a_shortcut_that_the_bot_can_show() {
    let project = project("ember-crypt");
    let problems = problems(project.path());
    println!("{:#?}", Vec::from_iter(problems.iter().map(ToString::to_string)));
    assert!(wins(project.path()) >= 9);
    let [ProjectProblem { level, problem }] = &problems[..] else { panic!("{problems:?}") };
    assert_eq!((level.as_deref(), problem.check), (Some("marsh"), Check::Shortcut));
    let marsh = load_levels(project.path(), Some("marsh"), &RealDisk).unwrap().remove(0);
    let replay = win_without(&marsh, problem.items[0], &|| true).unwrap().replay(&marsh);
    let end = ridgeline_sim::verify(marsh.world(), &replay).unwrap();
    assert!(end.outcome().is_some() && !end.motion_of(problem.items[0]).unlocked);
}

#[test]
#[ignore = "needs the corpus"]
fn the_bot_finds_the_way_through_each_quake_map_that_has_an_exit() {
    let maps = ["e0/lq_e0m1", "e0/lq_e0m3", "e0/lq_e0m5", "e0/lq_e0m7", "e1/lq_e1m1", "e2/lq_e2m2"];
    let failure = |name: &&str| {
        let project = tempfile::tempdir().unwrap();
        store::commit(&RealDisk, project.path(), &ridgeline_assets::blank()).unwrap();
        let file = ridgeline_test_support::corpus().join(format!("maps/librequake/lq1/maps/src/{name}.map"));
        MapImport::write(project.path(), &file, &RealDisk, &|_| true).unwrap();
        let level = load_levels(project.path(), None, &RealDisk).unwrap().pop().unwrap();
        let options = RunOptions { invulnerable: true, ..RunOptions::default() };
        let run = PlaytestRun::play(&level, LevelEntry { seed: 1, ..LevelEntry::default() }, &options, &|| true);
        run.unwrap().failure.map(|failure| format!("{name}: {failure:?}"))
    };
    assert_eq!(maps.par_iter().filter_map(failure).collect::<Vec<_>>(), [""; 0]);
}
