//! The bot and the checks on puzzles, and on their broken twins.

use std::ops::Range;

use super::{
    super::harness::{KIT, level, play},
    generate,
};
use crate::checks::{Check, check_level};

/// A finishable level must be won and have no problem. A broken one must have a problem that names the cause.
fn is_right(seed: u64, broken: bool) -> bool {
    let puzzle = generate(seed, broken);
    let problems = check_level(KIT.0.clone(), puzzle.level.clone(), KIT.1.clone(), true);
    let (is_right, detail) = if let Some(cause) = &puzzle.cause {
        let is_named = problems.iter().filter(|problem| problem.check != Check::NotChecked).any(|problem| {
            cause.ids.iter().any(|id| problem.items.contains(id))
                || cause.word.is_some_and(|word| problem.message.to_lowercase().contains(word))
        });
        (is_named, format!("{} is broken, at {:?}", cause.stage, Vec::from_iter(cause.ids.iter().map(|id| id.0))))
    } else {
        let run = play(&level(&puzzle.level), 1);
        let ending = run.failure.as_ref().map_or("won".into(), |it| format!("{} at {:.1}", it.reason, it.place));
        (run.is_won() && problems.is_empty(), ending)
    };
    let messages: Vec<_> = problems.iter().map(|problem| &problem.message).collect();
    let verdict = if is_right { "right" } else { "WRONG" };
    println!("{seed} {:?} {:?}: {verdict}; {detail}; {messages:?}", puzzle.stages, puzzle.ways);
    is_right
}

fn require_95_percent(seeds: Range<u64>, broken: bool) {
    let count = seeds.clone().count();
    let right = seeds.filter(|&seed| is_right(seed, broken)).count();
    println!("{right} of {count} {} levels are right", if broken { "broken" } else { "finishable" });
    assert!(right * 100 >= count * 95);
}

/// `RIDGELINE_FIRST_LEVEL` chooses another hundred, and `RIDGELINE_LEVELS` another count.
fn hundred() -> Range<u64> {
    let setting = |name, default: u64| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let first = setting("RIDGELINE_FIRST_LEVEL", 1000);
    first..first + setting("RIDGELINE_LEVELS", 100)
}

#[test]
fn puzzles_and_their_twins_are_well_formed() {
    for (seed, broken) in (0..12).flat_map(|seed| [(seed, false), (seed, true)]) {
        let puzzle = generate(seed, broken);
        assert_eq!(puzzle.cause.is_some(), broken);
        for problem in check_level(KIT.0.clone(), puzzle.level, KIT.1.clone(), true) {
            let is_malformed = problem.is_error() || matches!(problem.check, Check::Floating | Check::Buried);
            assert!(!is_malformed, "{seed} {broken} {:?}: {}", puzzle.stages, problem.message);
        }
    }
}

#[test]
fn six_puzzles_are_won_with_no_warning() {
    require_95_percent(0..6, false);
}

#[test]
fn the_checks_name_the_cause_in_six_broken_puzzles() {
    require_95_percent(0..6, true);
}

#[test]
#[ignore = "plays a hundred levels"]
fn of_a_hundred_puzzles_95_are_won_with_no_warning() {
    require_95_percent(hundred(), false);
}

#[test]
#[ignore = "plays a hundred levels"]
fn the_checks_name_the_cause_in_95_of_a_hundred_broken_puzzles() {
    require_95_percent(hundred(), true);
}
