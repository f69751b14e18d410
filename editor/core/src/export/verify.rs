//! Runs a game with `--verify` before it is put in place, so that one that fails never replaces one that works.

use std::{
    io::{self, Read},
    path::Path,
    process::{Child, Stdio},
    time::Duration,
};

use ridgeline_formats::{
    Error, Result,
    io::{process, source::Files, store::Disk},
};
use ridgeline_sim::{RUNTIME_MARK, UNVERIFIED_STATUS};

use super::staging::StagingFolder;

const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Returns why the game can't be run on this system, if it can't. It is an error for it to run and fail, or to
/// disagree that its chain of wins `is_complete`.
pub(super) fn run(
    game: &Files,
    program: &str,
    out: &Path,
    is_complete: bool,
    disk: &dyn Disk,
    check_cancelled: &dyn Fn() -> Result<()>,
) -> Result<Option<String>> {
    let mut staging = StagingFolder::write(out, game, program, disk)?;
    let (executable, empty) = (staging.path(program), staging.path("empty"));
    std::fs::create_dir_all(&empty).map_err(|error| Error::io(&out.join(program), &error))?;

    match start(&executable, "--version", &empty).and_then(Child::wait_with_output) {
        Ok(output) if String::from_utf8_lossy(&output.stdout).contains(RUNTIME_MARK) => {}
        Ok(output) => return Ok(Some(error_summary(&output.stderr).unwrap_or_else(|| "it did not answer".into()))),
        Err(error) => return Ok(Some(error.to_string())),
    }
    let failed = |cause: String| Error::new(out.join(program).display(), format!("it failed its own check: {cause}"));
    let child = start(&executable, "--verify", &empty).map_err(|error| failed(error.to_string()))?;
    wait(child, if is_complete { 0 } else { UNVERIFIED_STATUS }, check_cancelled)?.map(|()| None).map_err(failed)
}

fn start(executable: &Path, option: &str, folder: &Path) -> io::Result<Child> {
    let mut command = process::command(executable);
    command.arg(option).current_dir(folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    for _ in 0..200 {
        match command.spawn() {
            // A process that another thread started just now may still hold the file as it was opened for writing.
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => std::thread::sleep(POLL_INTERVAL),
            started => return started,
        }
    }
    command.spawn()
}

/// The outer error is a cancellation, and the inner is the game's error output.
fn wait(mut child: Child, expected: u8, check_cancelled: &dyn Fn() -> Result<()>) -> Result<Result<(), String>> {
    fn drain(pipe: Option<impl Read + Send + 'static>) -> std::thread::JoinHandle<Vec<u8>> {
        std::thread::spawn(move || {
            let mut bytes = Vec::new();
            if let Some(mut pipe) = pipe {
                let _ = pipe.read_to_end(&mut bytes);
            }
            bytes
        })
    }
    let (_, stderr) = (drain(child.stdout.take()), drain(child.stderr.take()));
    loop {
        match child.try_wait() {
            Ok(Some(status)) if status.code() == Some(expected.into()) => return Ok(Ok(())),
            Ok(Some(status)) => {
                let summary = error_summary(&stderr.join().unwrap_or_default());
                return Ok(Err(summary.unwrap_or_else(|| status.to_string())));
            }
            Err(error) => return Ok(Err(error.to_string())),
            Ok(None) => std::thread::sleep(POLL_INTERVAL),
        }
        check_cancelled().inspect_err(|_| drop(child.kill().and_then(|()| child.wait())))?;
    }
}

fn error_summary(output: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(output);
    let lines: Vec<&str> = text.lines().map(|line| line.trim_start_matches("error: ")).take(8).collect();
    Some(lines.join("; ")).filter(|summary| !summary.trim().is_empty())
}
