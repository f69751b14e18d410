//! The command line. Everything but opening the editor works with no display.

mod check;
mod export;
mod headless;
mod output;
mod playtest;
mod render;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{Parser, Subcommand, ValueEnum};
use ridgeline_editor_core::project;
use ridgeline_formats::{heightmap::Heightmap, import, model, source::read_file, store::RealDisk};
use serde_json::json;

use self::output::{Outcome, print};
use crate::{app::Editor, preferences::Preferences, template::Template};

const EXAMPLES: &str = "Examples:
  ridgeline new my-game && ridgeline my-game
  ridgeline import my-game ~/models/knight.md2
  ridgeline export my-game --out my-game-release";

/// A level editor for first-person shooters.
#[derive(Parser)]
#[command(name = "ridgeline", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    /// The project to open in the editor
    project: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Make a project in a new or empty folder
    New {
        dir: PathBuf,
        #[arg(long, value_enum, default_value_t = Template::Blank)]
        template: Template,
    },
    /// Describe a model or a heightmap
    Inspect {
        file: PathBuf,
        #[arg(long = "as", value_enum, value_name = "KIND", default_value_t = Reading::Model)]
        reading: Reading,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Copy files into a project, with their textures and companions
    Import {
        project: PathBuf,
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Draw a project's level, or a model, as a PNG
    Render(render::Request),
    /// List a project's problems, and fail if any is an error
    Check(check::Request),
    /// Let a bot play, and fail on a level that it never finishes
    Playtest(playtest::Request),
    /// Write the shippable game: the runtime and one pack
    Export {
        project: PathBuf,
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// The runtime to ship [default: the one beside this program]
        #[arg(long, value_name = "PATH")]
        runtime: Option<PathBuf>,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Reading {
    Model,
    Heightmap,
}

/// Runs the program as its arguments say.
pub fn run() -> ExitCode {
    let Arguments { project, command } = Arguments::parse();
    match command.map_or_else(|| open_editor(project), perform) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn open_editor(project: Option<PathBuf>) -> Outcome {
    if let Some(path) = &project {
        project::find(path, &RealDisk)?;
    }
    let folder = Editor::usual_folder();
    folder.as_deref().inspect(|folder| Editor::log_crashes(folder));
    Ok(ridgeline_runtime::window::run("Ridgeline", [1500.0, 860.0], |creation| {
        Box::new(Editor::new(&creation.egui_ctx, project, Preferences::usual_file()).keeping_work_in(folder))
    })?)
}

fn perform(command: Command) -> Outcome {
    match command {
        Command::New { dir, template } => {
            project::create(&dir, template.files(), &RealDisk)?;
            eprintln!("Made a project in {}", dir.display());
            Ok(())
        }
        Command::Inspect { file, reading: Reading::Model, json } => inspect_model(&file, json),
        Command::Inspect { file, reading: Reading::Heightmap, json } => inspect_heightmap(&file, json),
        Command::Import { project, files } => import_files(&project, &files),
        Command::Render(request) => request.perform(),
        Command::Check(request) => request.perform(),
        Command::Playtest(request) => request.perform(),
        Command::Export { project, out, runtime, json } => {
            let report = export::perform(&project, &out, runtime)?;
            if json { print(&report) } else { Ok(()) }
        }
    }
}

fn inspect_model(file: &Path, json: bool) -> Outcome {
    let (source, path) = import::surroundings(file)?;
    let report = model::inspect(&source, &path)?;
    if json { print(&serde_json::to_string(&report)?) } else { print(&report) }
}

fn inspect_heightmap(file: &Path, json: bool) -> Outcome {
    let heightmap = Heightmap::read(&file.display().to_string(), &read_file(file)?, None)?;
    let (Heightmap { width, height, bits, .. }, (min, max)) = (&heightmap, heightmap.range());
    if json {
        print(&json!({"width": width, "height": height, "bits": bits, "min": min, "max": max}))
    } else {
        print(&format!("{width} by {height} samples of {bits} bits, from {min} to {max}"))
    }
}

/// A bad file doesn't keep the others out.
fn import_files(project: &Path, files: &[PathBuf]) -> Outcome {
    let root = project::find(project, &RealDisk)?;
    let mut refused = 0;
    for file in files {
        match project::import(&root, file, &RealDisk) {
            Ok(imported) => {
                imported.warnings.iter().for_each(|warning| eprintln!("warning: {}: {warning}", file.display()));
                eprintln!("Imported {} as {}", file.display(), imported.path);
            }
            Err(error) if files.len() == 1 => return Err(error.into()),
            Err(error) => {
                eprintln!("error: {error}");
                refused += 1;
            }
        }
    }
    if refused == 0 { Ok(()) } else { Err(format!("{refused} of {} files could not be imported", files.len()).into()) }
}
