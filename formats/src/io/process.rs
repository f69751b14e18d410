//! Starts other programs.

use std::{
    ffi::OsStr,
    process::{Command, Stdio},
};

/// A command that shares nothing with this program's console, which a double-clicked editor on Windows has closed.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    // Windows fails to start a program that is to inherit a closed console's handles.
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(windows)]
    {
        // Or else it opens a console for a program such as ffmpeg. A game's own window still opens.
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}
