//! `ridgeline export`.

use std::path::PathBuf;

use ridgeline_editor_core::{
    export::{self, ExportReport, LevelVerification, TargetOs},
    playtest::Winner,
};
use ridgeline_formats::io::store::RealDisk;
use serde_json::{Value, json};

use super::{
    chain,
    output::{Outcome, print},
    progress,
};

#[derive(clap::Args)]
pub(super) struct Request {
    /// The project's folder
    project: PathBuf,
    /// A folder, or a file whose name ends in .zip
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The players' system [default: this one]
    #[arg(long = "for", value_name = "SYSTEM", value_parser = ["linux", "windows", "macos", "web"], conflicts_with = "runtime")]
    system: Option<String>,
    /// The runtime to ship [default: the one beside this program]
    #[arg(long, value_name = "PATH")]
    runtime: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Request {
    pub(super) fn perform(self) -> Outcome {
        let system = match self.system {
            Some(name) => TargetOs::EXPORT_TARGETS
                .into_iter()
                .find(|system| system.to_string().eq_ignore_ascii_case(&name))
                .ok_or(format!("from {}, give the runtime for {name} with --runtime", TargetOs::HOST))?,
            None => TargetOs::HOST,
        };
        let runtime = self.runtime.unwrap_or_else(|| system.runtime_beside_editor());
        let exported = export::export(&self.project, &self.out, &runtime, &RealDisk, &progress::bar("Exporting"))?;
        let ExportReport { executable, archive, system, bytes, was_run, chain, levels, warnings, .. } = &exported;
        levels.iter().filter(|level| level.is_verified).for_each(|level| eprintln!("{level}"));
        if exported.is_verified() {
            eprintln!("{chain}");
        }
        warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
        let written = exported.written().display();
        eprintln!("Exported {written} for {system} ({:.1} MB in all)", *bytes as f64 / 1e6);
        if !self.json {
            return Ok(());
        }
        print(&json!({
            "executable": executable.to_string_lossy(),
            "archive": archive.as_ref().map(|file| file.to_string_lossy()),
            "system": system.to_string().to_lowercase(),
            "bytes": bytes,
            "was_run": was_run,
            "verified": exported.is_verified(),
            "chain": chain::wins_json(chain),
            "reason": chain::reason(chain),
            "levels": levels.iter().map(describe).collect::<Vec<_>>(),
            "warnings": warnings,
        }))
    }
}

fn describe(LevelVerification { name, run, is_verified, .. }: &LevelVerification) -> Value {
    let (run, reason) = (run.as_ref().ok(), run.as_ref().err());
    let (winner, seconds) = (run.map(|run| chain::winner_name(run.winner)), run.map(|run| run.seconds));
    let seed = run.filter(|run| run.winner == Winner::Bot).map(|run| run.seed);
    json!({"name": name, "verified": is_verified, "winner": winner, "seed": seed, "seconds": seconds, "reason": reason})
}
