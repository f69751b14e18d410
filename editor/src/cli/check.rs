//! `ridgeline check`: lists a project's problems, and fails if any is an error.

use std::path::PathBuf;

use ridgeline_editor_core::checks::{ProjectProblem, check_project};
use ridgeline_formats::io::store::RealDisk;
use serde_json::{Value, json};

use super::output::{Outcome, print};
use crate::base::messages::counted;

#[derive(clap::Args)]
pub(super) struct Request {
    /// The project's folder
    project: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Request {
    pub(super) fn perform(self) -> Outcome {
        let findings = super::progress::spinning("Checking", || check_project(&self.project, &RealDisk))?;
        let (errors, warnings): (Vec<_>, Vec<_>) = findings.iter().partition(|finding| finding.problem.is_error());
        for (severity, findings) in [("warning", &warnings), ("error", &errors)] {
            for finding in findings {
                let place = finding.problem.place.map(|at| format!(" at ({:.1}, {:.1}, {:.1})", at.x, at.y, at.z));
                eprintln!("{severity}: {finding} [{}{}]", finding.problem.check.name(), place.unwrap_or_default());
            }
        }
        if self.json {
            let [errors, warnings] =
                [&errors, &warnings].map(|list| list.iter().copied().map(to_json).collect::<Vec<_>>());
            print(&json!({"errors": errors, "warnings": warnings}))?;
        }

        let summary = format!("{} and {}", counted(errors.len(), "error"), counted(warnings.len(), "warning"));
        if !errors.is_empty() {
            return Err(format!("{} has {summary}", self.project.display()).into());
        }
        eprintln!("Checked {}: {summary}", self.project.display());
        Ok(())
    }
}

fn to_json(ProjectProblem { level, problem, .. }: &ProjectProblem) -> Value {
    json!({
        "check": problem.check.name(),
        "level": level,
        "message": problem.message,
        "items": problem.items.iter().map(|id| id.0).collect::<Vec<_>>(),
        "position": problem.place.map(|place| place.to_array().map(|metres| (f64::from(metres) * 100.0).round() / 100.0)),
        "fixes": problem.fixes.iter().map(|fix| &fix.label).collect::<Vec<_>>(),
    })
}
