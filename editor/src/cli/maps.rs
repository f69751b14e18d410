//! The commands for Quake maps.

use std::path::{Path, PathBuf};

use ridgeline_editor_core::{
    document::Document,
    maps::{self, MapExport, MapImport, TABLE_FILE},
};
use ridgeline_formats::{Result, io::store::RealDisk};

use super::{
    output::{Outcome, print},
    progress,
};
use crate::base::messages::counted;

pub(super) fn inspect(file: &Path, json: bool) -> Outcome {
    let report = ridgeline_import::map::inspect(file)?;
    if json { print(&report.to_json()) } else { print(&report) }
}

pub(super) fn import(root: &Path, file: &Path) -> Result<()> {
    let report = MapImport::write(root, file, &RealDisk, &progress::bar("Importing"))?;
    report.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    if !report.missing_textures.is_empty() {
        eprintln!("warning: these textures were not found, and are grey: {}", report.missing_textures.join(", "));
    }
    let how = if report.is_update { "again into" } else { "as" };
    eprintln!("Imported {} {how} the level {}", file.display(), report.level);
    eprintln!("  Brushes: {}. Entities: {}", report.brushes, report.entities);
    report.notes.iter().for_each(|note| eprintln!("  {note}"));
    if !report.unmatched.is_empty() {
        eprintln!("  No match in {TABLE_FILE}: {}", report.unmatched_list());
    }
    Ok(())
}

#[derive(clap::Args)]
pub(super) struct ExportMap {
    /// The project's folder
    project: PathBuf,
    /// The level to write [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// The .map file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl ExportMap {
    pub(super) fn perform(self) -> Outcome {
        let document = Document::open(&self.project, self.level.as_deref(), &RealDisk)?;
        let report = MapExport::new(&document).write(&self.out, &RealDisk)?;
        eprintln!("Wrote {}\n  {report}", self.out.display());
        Ok(())
    }
}

#[derive(clap::Args)]
pub(super) struct ExportTrenchbroom {
    /// The project's folder
    project: PathBuf,
    /// The folder to write, which belongs in TrenchBroom's "games" folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl ExportTrenchbroom {
    pub(super) fn perform(self) -> Outcome {
        let document = Document::open(&self.project, None, &RealDisk)?;
        let textures = maps::export_game_config(&document.source(), document.project(), &self.out, &RealDisk)?;
        eprintln!("Wrote {}, with {}", self.out.display(), counted(textures, "texture"));
        eprintln!("  In TrenchBroom's preferences, set the game's path to this folder");
        Ok(())
    }
}
