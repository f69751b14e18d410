//! The executable that an exported game is given.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use std::{env, process::ExitCode};

use ridgeline_formats::pack;

const USAGE: &str = "Plays the game in the game.pack beside it. The only options are --version and --help.";

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    match arguments.as_slice() {
        [] => {
            if let Err(error) = play() {
                eprintln!("The game can't start: {error}");
                if cfg!(all(windows, not(debug_assertions))) {
                    // If no window opens either, there is nowhere left to say so.
                    let _ = ridgeline_runtime::shipped::show_failure(&error);
                }
                return ExitCode::FAILURE;
            }
        }
        [only] if only == "--version" => {
            println!("{} version {}", ridgeline_sim::RUNTIME_MARK, env!("CARGO_PKG_VERSION"))
        }
        [only] if only == "--help" || only == "-h" => println!("{USAGE}"),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn play() -> Result<(), String> {
    let executable = env::current_exe().map_err(|error| format!("it can't find its own folder ({error})"))?;
    ridgeline_runtime::shipped::play(&executable.with_file_name(pack::FILE_NAME))
}
