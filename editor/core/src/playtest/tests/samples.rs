//! The bot and the checks on the small levels in `samples`, each of which asks one thing of them.
//!
//! A sample begins with comments that say what is true of it. `// bot: wins` or `// bot: fails` is one. The others
//! are `// check: CODE`, with any words that its message must hold after a colon. No other problem may be found.

use std::{fs, path::Path};

use ridgeline_formats::{project::Level, text};

use super::harness::{KIT, level, play};
use crate::checks::{Check, check_level};

/// What was found that the sample doesn't say, or the other way round.
fn mismatches(path: &Path) -> Vec<String> {
    let written = fs::read_to_string(path).unwrap();
    let sample: Level = text::read(&path.to_string_lossy(), written.as_bytes()).unwrap();
    let claims = |start: &'static str| written.lines().filter_map(move |line| line.strip_prefix(start));
    let expected = Vec::from_iter(claims("// check: ").map(|claim| claim.split_once(": ").unwrap_or((claim, ""))));
    let mut problems = check_level(KIT.0.clone(), sample.clone(), KIT.1.clone(), true);
    problems.retain(|it| it.check <= Check::NeverSpawned && !it.message.starts_with("Not checked: pits, since"));

    let mut wrong = Vec::new();
    for (code, words) in &expected {
        if !problems.iter().any(|problem| problem.check.name() == *code && problem.message.contains(words)) {
            wrong.push(format!("no {code} with \"{words}\""));
        }
    }
    let is_wrong = !wrong.is_empty();
    let others = problems.iter().filter(|it| is_wrong || expected.iter().all(|(code, _)| it.check.name() != *code));
    wrong.extend(others.map(|problem| format!("{}: {}", problem.check.name(), problem.message)));
    let (run, should_win) = (play(&level(&sample), 1), claims("// bot: ").next().unwrap() == "wins");
    if run.is_won() != should_win {
        wrong.push(format!("the bot, after {:.0} s: {:?}", run.seconds(), run.failure));
    }
    wrong
}

/// `RIDGELINE_SAMPLE` chooses those whose names hold it.
#[test]
fn the_bot_and_the_checks_tell_the_truth_about_each_sample() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/playtest/tests/samples");
    let mut paths = Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    let chosen = std::env::var("RIDGELINE_SAMPLE").unwrap_or_default();
    paths.retain(|path| path.file_stem().unwrap().to_string_lossy().contains(&chosen));
    paths.sort();
    assert!(!paths.is_empty());
    paths.retain(|path| {
        let wrong = mismatches(path);
        println!("{}: {wrong:#?}", path.file_stem().unwrap().display());
        !wrong.is_empty()
    });
    assert!(paths.is_empty(), "{paths:#?}");
}
