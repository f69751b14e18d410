//! What the tests of several crates share: what they ask of the machine, and sound files.

pub mod sounds;

use std::{
    env, fs,
    path::{Path, PathBuf},
};

/// The folder of real models, which is kept outside the project. Says that the caller is skipped if there is none.
pub fn corpus() -> Option<PathBuf> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let folder = env::var_os("RIDGELINE_CORPUS").map_or_else(beside, PathBuf::from);
    let found = folder.canonicalize().ok().filter(|folder| folder.join("expected.json").exists());
    if found.is_none() {
        eprintln!("skipped: there is no corpus at {}", folder.display());
    }
    found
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
