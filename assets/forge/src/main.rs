//! Writes the starter kit and the templates' levels.

use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::Parser;
use ridgeline_forge::{ASSETS_FOLDER, SEED, forge, lay_out};
use ridgeline_formats::{Error, io::source::Files};

/// Makes the starter kit's art and sound, and lays out the templates' levels.
#[derive(Parser)]
struct Arguments {
    /// Make only what has one of these words in its path, such as `levels`, and leave assets.ron as it is
    only: Vec<String>,
    /// Another seed gives other leaves, stones, clouds, grain and hills
    #[arg(long, default_value_t = SEED)]
    seed: u32,
    /// The folder to write the kit and the templates in [default: the repository's assets]
    #[arg(long)]
    out: Option<PathBuf>,
}

fn main() -> ExitCode {
    match make(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn make(Arguments { only, seed, out }: Arguments) -> Result<(), Box<dyn std::error::Error>> {
    let wanted = |path: &str| only.is_empty() || only.iter().any(|word| path.contains(word));
    let folder = out.unwrap_or_else(|| ASSETS_FOLDER.into());
    // The levels are fitted round the kit's props, so those are written first.
    let kit = forge(seed, |path| wanted(&format!("kit/{path}")))?;
    write(&folder.join("kit"), &kit)?;
    let levels = lay_out(seed, wanted)?;
    write(&folder, &levels)?;
    if kit.is_empty() && levels.is_empty() {
        return Err(format!("no asset's or level's path contains {}", only.join(" or ")).into());
    }
    let bytes: usize = kit.values().chain(levels.values()).map(Vec::len).sum();
    eprintln!("wrote {} files, {} kB", kit.len() + levels.len(), bytes / 1000);
    Ok(())
}

fn write(folder: &Path, files: &Files) -> Result<(), Error> {
    files.iter().try_for_each(|(path, bytes)| {
        let file = folder.join(path);
        let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&file, bytes));
        written.map_err(|error| Error::io(&file, &error))
    })
}
