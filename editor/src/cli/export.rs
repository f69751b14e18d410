//! `ridgeline export`.

use std::path::{Path, PathBuf};

use ridgeline_editor_core::export::{self, Exported, LevelReport, Winner};
use ridgeline_formats::{Result, store::RealDisk};
use serde_json::{Value, json};

/// Says what was verified, and gives the report for `--json`.
pub(super) fn perform(project: &Path, out: &Path, runtime: Option<PathBuf>) -> Result<Value> {
    let runtime = runtime.unwrap_or_else(export::runtime_beside_editor);
    let Exported { executable, bytes, was_run, levels, warnings, .. } =
        export::export(project, out, &runtime, &RealDisk, &|_| true)?;
    levels.iter().filter(|level| level.is_verified).for_each(|level| eprintln!("{level}"));
    warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    eprintln!("Exported {} ({:.1} MB with its pack)", executable.display(), bytes as f64 / 1e6);
    Ok(json!({
        "executable": executable.to_string_lossy(),
        "bytes": bytes,
        "was_run": was_run,
        "verified": levels.iter().all(|level| level.is_verified),
        "levels": levels.iter().map(describe).collect::<Vec<_>>(),
        "warnings": warnings,
    }))
}

fn describe(LevelReport { name, run, is_verified, .. }: &LevelReport) -> Value {
    let (winner, seed) = match run {
        Ok((Winner::Bot { seed }, _)) => (Some("bot"), Some(seed)),
        Ok(_) => (Some("designer"), None),
        Err(_) => (None, None),
    };
    let (seconds, reason) = (run.as_ref().ok().map(|run| run.1), run.as_ref().err());
    json!({"name": name, "verified": is_verified, "winner": winner, "seed": seed, "seconds": seconds, "reason": reason})
}
