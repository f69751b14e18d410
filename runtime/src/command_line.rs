//! The desktop executable's arguments.

use std::{
    env,
    io::{IsTerminal, Write},
    path::PathBuf,
    process::ExitCode,
};

use ridgeline_formats::{
    AssetPath,
    export::{app_bundle, notices},
    io::{
        journal, pack,
        store::{self, RealDisk},
    },
};
use ridgeline_runtime::{
    console,
    shipped::{
        self, Failure,
        verify::{self, VerifyFinding},
    },
};

use crate::NOTICES;

const USAGE: &str = "Plays the game in the game.pack beside it.

  --verify   load every asset and replay the wins from New game to the ending, with no display
  --folder   print the folder that holds the saved games, the options, last.replay and game.log
  --notices  print the licences of the libraries and fonts in this program
  --version
  --help";

pub(crate) fn run() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    if !arguments.is_empty() {
        console::attach_to_parent();
    }
    let done = match arguments.as_slice() {
        [] => return play(),
        [flag, heading, text] if flag == Failure::FLAG => {
            Failure { heading: heading.to_string_lossy().into(), text: text.to_string_lossy().into() }.show();
            return ExitCode::FAILURE;
        }
        [only] if only == "--verify" => match verify() {
            Ok(false) => return ExitCode::from(ridgeline_sim::UNVERIFIED_STATUS),
            verdict => verdict.map(drop),
        },
        [only] if only == "--folder" => {
            pack_path().and_then(|pack| shipped::data_folder(&pack)).map(|folder| print(folder.display()))
        }
        [only] if only == "--notices" => {
            notices::embedded_in(NOTICES).map(print).ok_or(notices::MISSING_NOTICES.into())
        }
        [only] if only == "--version" => {
            print(ridgeline_sim::RUNTIME_MARK);
            Ok(())
        }
        [only] if only == "--help" || only == "-h" => {
            print(USAGE);
            Ok(())
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    done.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// A reader that has gone away, as `head` does, is no failure.
fn print(line: impl std::fmt::Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

fn pack_path() -> Result<PathBuf, String> {
    let executable = env::current_exe().map_err(|error| format!("it can't find its own folder ({error})"))?;
    let (root, resources) = match app_bundle::around(&executable) {
        Some(bundle) => (bundle.into(), app_bundle::RESOURCES),
        None => (executable.with_file_name(""), ""),
    };
    // An export that was cut short has left all of its files, some still to be moved into place.
    store::recover(&RealDisk, &root).map_err(|error| error.to_string())?;
    Ok(journal::locate(&root, &AssetPath::join(resources, pack::FILE_NAME)))
}

fn play() -> ExitCode {
    let Err(failure) = pack_path().map_err(Failure::from).and_then(|pack| shipped::play(&pack)) else {
        return ExitCode::SUCCESS;
    };
    let _ = writeln!(std::io::stderr(), "{failure}");
    // A player who started it with a click has no terminal to read.
    if !std::io::stderr().is_terminal() {
        failure.report();
    }
    ExitCode::FAILURE
}

/// Whether the stored wins come to the ending.
fn verify() -> Result<bool, String> {
    let (mut failures, mut is_complete) = (Vec::new(), false);
    verify::verify(&pack_path()?, &mut |finding| match finding {
        VerifyFinding::Failed(error) => failures.push(format!("error: {error}")),
        finding => {
            is_complete |= matches!(finding, VerifyFinding::Complete { .. });
            print(finding);
        }
    });
    if failures.is_empty() { Ok(is_complete) } else { Err(failures.join("\n")) }
}
