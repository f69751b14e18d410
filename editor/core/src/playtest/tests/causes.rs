//! The checks on generated levels: they name what was broken, and call nothing unreachable in a valid one.

use std::ops::Range;

use super::{
    generator::{Flaw, generate},
    harness::KIT,
};
use crate::checks::{Check, check_level};

/// How many of these levels the checks judge rightly.
fn judge(seeds: Range<u64>, flaw: Option<Flaw>) -> usize {
    let is_right = |&seed: &u64| {
        let mut problems = check_level(KIT.0.clone(), generate(seed, flaw).level, KIT.1.clone(), true);
        problems.retain(|problem| problem.check <= Check::UnreachableExit);
        let names = |text: &str| problems.iter().any(|problem| !problem.is_error() && problem.message.contains(text));
        let is_right = match flaw {
            None => problems.is_empty(),
            Some(Flaw::KeyWalledIn) => names("it is walled in by"),
            Some(Flaw::BridgeRemoved) => names("with no bridge"),
        };
        println!("{seed} {flaw:?} {is_right}: {:?}", problems.iter().map(|it| &it.message).collect::<Vec<_>>());
        is_right
    };
    seeds.filter(is_right).count()
}

const TWINS: [Option<Flaw>; 3] = [None, Some(Flaw::KeyWalledIn), Some(Flaw::BridgeRemoved)];

#[test]
fn the_checks_name_the_cause_in_broken_twins() {
    assert_eq!(TWINS.map(|flaw| judge(0..2, flaw)), [2; 3]);
}

#[test]
#[ignore = "surveys sixty levels"]
fn the_checks_name_the_cause_in_twenty_pairs_of_broken_twins() {
    let first = std::env::var("RIDGELINE_FIRST_LEVEL").map_or(1000, |first| first.parse().unwrap());
    assert_eq!(TWINS.map(|flaw| judge(first..first + 20, flaw)), [20; 3]);
}
