//! Writes the starter kit.

use std::{fs, path::PathBuf, process::ExitCode};

use clap::Parser;
use ridgeline_forge::{KIT_FOLDER, SEED, forge};
use ridgeline_formats::Error;

/// Makes the starter kit's art and sound.
#[derive(Parser)]
struct Arguments {
    /// Make only the assets whose paths contain one of these words, and leave assets.ron as it is
    only: Vec<String>,
    /// Another seed gives other leaves, stones, clouds and grain
    #[arg(long, default_value_t = SEED)]
    seed: u32,
    /// The folder to write to [default: the repository's assets/kit]
    #[arg(long)]
    out: Option<PathBuf>,
}

fn main() -> ExitCode {
    match write_kit(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn write_kit(Arguments { only, seed, out }: Arguments) -> Result<(), Box<dyn std::error::Error>> {
    let files = forge(seed, |path| only.is_empty() || only.iter().any(|word| path.contains(word)))?;
    if files.is_empty() {
        return Err(format!("no asset's path contains {}", only.join(" or ")).into());
    }
    let folder = out.unwrap_or_else(|| KIT_FOLDER.into());
    for (path, bytes) in &files {
        let file = folder.join(path);
        let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&file, bytes));
        written.map_err(|error| Error::io(&file, &error))?;
    }
    eprintln!("wrote {} files, {} kB", files.len(), files.values().map(Vec::len).sum::<usize>() / 1000);
    Ok(())
}
