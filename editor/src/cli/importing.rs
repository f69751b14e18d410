//! `ridgeline import`.

use std::path::{Path, PathBuf};

use ridgeline_editor_core::{
    assets::importing::{self, WrittenImport},
    maps::is_map,
    project,
};
use ridgeline_formats::{Result, io::store::RealDisk};
use ridgeline_import::OnChange;

use super::{maps, output::Outcome, progress};
use crate::base::messages::counted;

#[derive(clap::Args)]
pub(super) struct Request {
    /// The project's folder
    project: PathBuf,
    /// Models, textures, skies, sounds or Quake maps, or folders or zip files of assets
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Replace an earlier version, so that what is placed follows [default: keep both]
    #[arg(long)]
    replace: bool,
}

impl Request {
    /// A bad file doesn't keep the others out.
    pub(super) fn perform(self) -> Outcome {
        let root = project::find(&self.project, &RealDisk)?;
        let mut refused = 0;
        for file in &self.files {
            let errors = match self.import(&root, file) {
                Ok(errors) => errors,
                Err(error) if self.files.len() == 1 => return Err(error.into()),
                Err(error) => vec![error],
            };
            errors.iter().for_each(|error| eprintln!("error: {error}"));
            refused += errors.len();
        }
        if refused == 0 { Ok(()) } else { Err(format!("{} could not be imported", counted(refused, "file")).into()) }
    }

    fn import(&self, root: &Path, file: &Path) -> Result<Vec<ridgeline_formats::Error>> {
        if is_map(file) {
            return maps::import(root, file).map(|()| Vec::new());
        }
        let incoming = ridgeline_import::read(file, &progress::bar("Importing"))?;
        let on_change = if self.replace { OnChange::Replace } else { OnChange::KeepBoth };
        Ok(report(file, importing::write(root, incoming, on_change, &RealDisk)?))
    }
}

/// Gives the files of a pack that were refused.
fn report(file: &Path, WrittenImport { imported, kept }: WrittenImport) -> Vec<ridgeline_formats::Error> {
    imported.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    if let Some(earlier) = kept.first() {
        eprintln!("warning: {earlier} is an earlier version, and was kept; --replace would have replaced it");
    }
    match &imported.pack {
        Some(pack) => {
            eprintln!("Imported {} as {pack}, with {}", file.display(), counted(imported.assets.len(), "asset"))
        }
        None => eprintln!("Imported {} as {}", file.display(), imported.path),
    }
    imported.replaced.iter().for_each(|path| eprintln!("  Replaced {path}"));
    imported.notes.iter().for_each(|note| eprintln!("  {note}"));
    imported.refused
}
