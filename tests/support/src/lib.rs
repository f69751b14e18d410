//! What the tests of several crates share: the corpus, the property tests' seed, memory use and sound files.

pub mod figures;
pub mod sounds;

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use proptest::test_runner::{Config, RngSeed};

/// The folder of real files, which is kept outside the project. `scripts/test` looks in the same place.
pub fn find_corpus() -> Option<PathBuf> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let folder = env::var_os("RIDGELINE_CORPUS").map_or_else(beside, PathBuf::from);
    folder.canonicalize().ok().filter(|folder| folder.join("expected.json").exists())
}

/// For a test marked `#[ignore = "needs the corpus"]`, which `scripts/test` runs if there is one.
#[track_caller]
pub fn corpus() -> PathBuf {
    find_corpus().expect("this test needs the corpus: set RIDGELINE_CORPUS to the folder with expected.json")
}

/// The same cases on every run. `proptest!` lets `PROPTEST_RNG_SEED` and `PROPTEST_CASES` override it.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(0x5249_4447), failure_persistence: None, ..Config::default() }
}

/// Of this process. None where the system doesn't say.
pub fn resident_kilobytes() -> Option<u32> {
    kilobytes("self", "VmRSS:")
}

/// The most that a process has had resident.
pub fn peak_kilobytes(process: u32) -> Option<u32> {
    kilobytes(&process.to_string(), "VmHWM:")
}

fn kilobytes(process: &str, field: &str) -> Option<u32> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix(field)?.trim_end_matches("kB").trim().parse().ok())
}
