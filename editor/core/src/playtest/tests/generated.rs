//! The bot on generated levels, and on their broken twins.

use std::ops::Range;

use super::{
    generator::{Flaw, Obstacle, generate},
    harness::{level, play},
};

/// `RIDGELINE_FIRST_LEVEL` chooses another hundred.
fn hundred() -> Range<u64> {
    let first = std::env::var("RIDGELINE_FIRST_LEVEL").map_or(1000, |first| first.parse().unwrap());
    first..first + 100
}

/// One attempt at each level. Returns the number won.
fn attempt(levels: Range<u64>, flaw: Option<Flaw>) -> usize {
    let is_won = |&seed: &u64| {
        let generated = generate(seed, flaw);
        let run = play(&level(&generated.level), 1);
        let ending = run.failure.as_ref().map_or("won".into(), |it| format!("{} at {:.1}", it.reason, it.place));
        let (seconds, health) = (run.seconds(), run.inventory.health);
        println!("{seed} {:?}: {seconds:.0} s, {health:.0} health, {ending}", generated.obstacles);
        run.is_won()
    };
    levels.filter(is_won).count()
}

#[test]
fn every_level_needs_a_key_and_two_skills_and_has_no_waypoints() {
    let mut ways = std::collections::BTreeSet::new();
    for generated in (0..12).map(|seed| generate(seed, None)) {
        let skills = Obstacle::SKILLS.iter().filter(|skill| skill.iter().any(|it| generated.obstacles.contains(it)));
        assert!(skills.count() >= 2 && generated.obstacles.contains(&Obstacle::LockedDoor));
        assert!(generated.level.waypoints.is_empty());
        assert!(ways.insert(generated.obstacles));
    }
}

#[test]
fn the_bot_wins_five_generated_levels() {
    assert_eq!(attempt(0..5, None), 5);
}

#[test]
fn the_bot_never_wins_their_broken_twins() {
    for flaw in [Flaw::KeyWalledIn, Flaw::BridgeRemoved] {
        assert_eq!(attempt(0..5, Some(flaw)), 0, "{flaw:?}");
    }
}

#[test]
#[ignore = "plays a hundred levels"]
fn the_bot_wins_95_of_a_hundred_generated_levels() {
    let wins = attempt(hundred(), None);
    println!("won {wins} of 100");
    assert!(wins >= 95);
}

#[test]
#[ignore = "plays two hundred levels"]
fn the_bot_wins_none_of_a_hundred_pairs_of_broken_twins() {
    for flaw in [Flaw::KeyWalledIn, Flaw::BridgeRemoved] {
        assert_eq!(attempt(hundred(), Some(flaw)), 0, "{flaw:?}");
    }
}
