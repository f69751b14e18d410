//! The command line. Everything but opening the editor works with no display.

mod chain;
mod check;
mod export;
pub(crate) mod headless;
mod importing;
mod maps;
mod output;
mod playtest;
mod progress;
mod render;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::{CommandFactory, Parser, Subcommand, ValueEnum};
use ridgeline_editor_core::{maps::is_map, project};
use ridgeline_formats::{
    Error,
    assets::{heightmap::Heightmap, import},
    export::{build_paths, notices},
    io::{
        source::read_file,
        store::{Disk, RealDisk},
    },
};
use ridgeline_import::elevation::{self, Elevation};
use serde_json::json;

use self::output::{Outcome, print};
use crate::{
    app::{EditorApp, preferences::Preferences},
    base::template::Template,
    project::recovery::LOGS,
};

static NOTICES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/notices"));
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
    #[command(after_help = "Examples:
  ridgeline new my-game
  ridgeline new my-dungeon --template indoor
  ridgeline new to-learn-from --template demo")]
    New {
        /// The folder to make it in
        dir: PathBuf,
        /// What it starts with
        #[arg(long, value_enum, default_value_t = Template::Blank)]
        template: Template,
    },
    /// Describe a model, a heightmap or a Quake map
    #[command(after_help = "Examples:
  ridgeline inspect knight.md2
  ridgeline inspect e1m1.map
  ridgeline inspect --as heightmap island.png --json")]
    Inspect {
        /// The file to describe
        file: PathBuf,
        /// What to read it as
        #[arg(long = "as", value_enum, value_name = "KIND", default_value_t = Reading::Model)]
        reading: Reading,
        /// Print one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Bring files, or a whole pack of them, into a project
    #[command(after_help = "Examples:
  ridgeline import my-game knight.fbx house.obj theme.ogg
  ridgeline import my-game e1m1.map
  ridgeline import my-game dungeon-pack.zip --replace")]
    Import(importing::Request),
    /// Draw a project's level, or a model, as a PNG
    #[command(after_help = "Examples:
  ridgeline render my-game --out view.png
  ridgeline render knight.md2 --out knight.png")]
    Render(render::Request),
    /// List a project's problems, and fail if any is an error
    #[command(after_help = "Example:
  ridgeline check my-game --json")]
    Check(check::Request),
    /// Let a bot play, and fail on a level that it never finishes
    #[command(after_help = "Examples:
  ridgeline playtest my-game
  ridgeline playtest my-game --level valley --seeds 50 --out maps")]
    Playtest(playtest::Request),
    /// Write the shippable game, as a folder or a zip file
    #[command(after_help = "Examples:
  ridgeline export my-game --out release
  ridgeline export my-game --for windows --out my-game-windows.zip
  ridgeline export my-game --for web --out my-game-web.zip")]
    Export(export::Request),
    /// Write a level's brushes and entities as a Valve 220 map
    #[command(after_help = "Example:
  ridgeline export-map my-game --level dungeon --out dungeon.map")]
    ExportMap(maps::ExportMap),
    /// Write a game configuration for TrenchBroom, with the project's entities and textures
    #[command(after_help = "Example:
  ridgeline export-trenchbroom my-game --out ~/.TrenchBroom/games/my-game")]
    ExportTrenchbroom(maps::ExportTrenchbroom),
    /// Print every handler and function that a game's scripts can use, as Markdown
    #[command(after_help = "Example:
  ridgeline script-reference > script-reference.md")]
    ScriptReference,
    /// Print a script that makes a shell complete these commands
    #[command(after_help = "Examples:
  ridgeline completions bash > ~/.local/share/bash-completion/completions/ridgeline
  ridgeline completions powershell | Out-String | Invoke-Expression")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
    /// Print the licences of the libraries and fonts in this program
    #[command(after_help = "Example:
  ridgeline notices My-Game.exe")]
    Notices {
        /// Another of Ridgeline's programs, for any system
        program: Option<PathBuf>,
    },
    /// Blank the build machine's folders in Ridgeline's own programs, for scripts/package
    #[command(hide = true)]
    RemoveBuildPaths {
        /// They are changed in place
        programs: Vec<PathBuf>,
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
    let folder = directories::ProjectDirs::from("", "", "Ridgeline").map(|folders| folders.data_local_dir().to_owned());
    if let Some(folder) = &folder {
        ridgeline_runtime::crash_log::install(folder.join(LOGS));
    }
    Ok(ridgeline_runtime::window::run("Ridgeline", [1500.0, 860.0], |creation| {
        // Not before now, so that a failure to open the window can be read.
        ridgeline_runtime::console::close_if_unshared();
        let editor = EditorApp::new(&creation.egui_ctx, project, Preferences::default_file());
        Box::new(editor.with_data_folder(folder).with_system_hooks(&creation.egui_ctx))
    })?)
}

fn perform(command: Command) -> Outcome {
    match command {
        Command::New { dir, template } => {
            project::create(&dir, template.files()?, &RealDisk)?;
            eprintln!("Made a project in {}", dir.display());
            Ok(())
        }
        Command::Inspect { file, reading: Reading::Model, json } if is_map(&file) => maps::inspect(&file, json),
        Command::Inspect { file, reading: Reading::Model, json } => inspect_model(&file, json),
        Command::Inspect { file, reading: Reading::Heightmap, json } => inspect_heightmap(&file, json),
        Command::Import(request) => request.perform(),
        Command::Render(request) => request.perform(),
        Command::Check(request) => request.perform(),
        Command::Playtest(request) => request.perform(),
        Command::Export(request) => request.perform(),
        Command::ExportMap(request) => request.perform(),
        Command::ExportTrenchbroom(request) => request.perform(),
        Command::ScriptReference => print(&ridgeline_sim::script_reference()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "ridgeline", &mut script);
            print(&String::from_utf8_lossy(&script))
        }
        Command::Notices { program: None } => print(&notices::embedded_in(NOTICES).ok_or(notices::MISSING_NOTICES)?),
        Command::Notices { program: Some(file) } => {
            let carried = notices::embedded_in(&read_file(&file)?);
            print(&carried.ok_or_else(|| format!("{}: it holds no notices", file.display()))?)
        }
        Command::RemoveBuildPaths { programs } => programs.iter().try_for_each(|file| remove_build_paths(file)),
    }
}

fn remove_build_paths(file: &Path) -> Outcome {
    let mut program = read_file(file)?;
    build_paths::remove(&mut program);
    Ok(RealDisk.write(file, &program).map_err(|error| Error::io(file, &error))?)
}

fn inspect_model(file: &Path, json: bool) -> Outcome {
    let (source, path) = import::source_around(file)?;
    let report = ridgeline_import::model::inspect(&source, &path)?;
    if json { print(&serde_json::to_string(&report)?) } else { print(&report) }
}

fn inspect_heightmap(file: &Path, json: bool) -> Outcome {
    let (heightmap, elevation) = elevation::read(&file.display().to_string(), &read_file(file)?, None)?;
    if let Some(elevation @ Elevation { size: [width, height], spacing, lowest, highest, gaps, .. }) = elevation {
        let report = json!({
            "width": width, "height": height, "bits": heightmap.bits, "min": lowest, "max": highest,
            "spacing": spacing, "relief": highest - lowest, "gaps": gaps,
        });
        return if json { print(&report) } else { print(&elevation) };
    }
    let (Heightmap { width, height, bits, .. }, (min, max)) = (&heightmap, heightmap.range());
    if json {
        print(&json!({"width": width, "height": height, "bits": bits, "min": min, "max": max}))
    } else {
        print(&format!("{width} by {height} samples of {bits} bits, from {min} to {max}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_argument_is_explained() {
        let program = Arguments::command();
        for command in program.get_subcommands().chain([&program]) {
            for argument in command.get_arguments() {
                assert!(argument.get_help().is_some(), "{command} {}", argument.get_id());
            }
        }
    }
}
