//! `ridgeline check`: lists a project's problems, and fails if any is an error.

use std::path::{Path, PathBuf};

use glam::Vec3;
use ridgeline_editor_core::{
    checks::{Check, ProjectProblem, check_project},
    playtest,
};
use ridgeline_formats::{
    io::{
        source::Files,
        store::{self, RealDisk},
    },
    player::replay::EXTENSION,
};
use serde_json::{Value, json};

use super::output::{Outcome, print};
use crate::base::messages::counted;

#[derive(clap::Args)]
pub(super) struct Request {
    /// The project's folder
    project: PathBuf,
    /// Write a replay of each shortcut here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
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
        if let Some(out) = &self.out {
            super::progress::spinning("Playing the shortcuts", || self.write_shortcuts(&findings, out))?;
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

    fn write_shortcuts(&self, findings: &[ProjectProblem], out: &Path) -> ridgeline_formats::Result<()> {
        for finding in findings.iter().filter(|finding| finding.problem.check == Check::Shortcut) {
            let (Some(name), Some(&barrier)) = (&finding.level, finding.problem.items.first()) else { continue };
            for level in playtest::load_levels(&self.project, Some(name), &RealDisk)? {
                let Some(run) = playtest::win_without(&level, barrier, &|| true) else {
                    eprintln!("The bot did not win {name} by the shortcut round #{}, so that has no replay", barrier.0);
                    continue;
                };
                let file = format!("{name}-shortcut-{}.{EXTENSION}", barrier.0);
                store::commit(&RealDisk, out, &Files::from([(file.clone(), run.replay(&level).to_bytes()?)]))?;
                eprintln!("Wrote {}", out.join(file).display());
            }
        }
        Ok(())
    }
}

fn to_json(ProjectProblem { level, problem, .. }: &ProjectProblem) -> Value {
    let rounded = |place: Vec3| place.to_array().map(|metres| (f64::from(metres) * 100.0).round() / 100.0);
    json!({
        "check": problem.check.name(),
        "level": level,
        "message": problem.message,
        "items": problem.items.iter().map(|id| id.0).collect::<Vec<_>>(),
        "position": problem.place.map(rounded),
        "route": problem.route.iter().copied().map(rounded).collect::<Vec<_>>(),
        "fixes": problem.fixes.iter().map(|fix| &fix.label).collect::<Vec<_>>(),
    })
}
