//! When the system refuses to change a file. Windows does while another program, such as a virus scanner, has it open.

use std::{io, path::Path, time::Duration};

use super::store::Disk;
use crate::{Error, Result};

/// Each wait is twice the one before, which makes two and a half seconds in all.
const FIRST_WAIT: Duration = Duration::from_millis(10);
const RETRIES: u32 = 8;
/// `ERROR_SHARING_VIOLATION`, `ERROR_LOCK_VIOLATION` and `ERROR_USER_MAPPED_FILE`, which have no `ErrorKind`.
const IN_USE_ON_WINDOWS: [i32; 3] = [32, 33, 1224];

pub(super) fn is_refusal(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ResourceBusy)
        || (cfg!(windows) && error.raw_os_error().is_some_and(|code| IN_USE_ON_WINDOWS.contains(&code)))
}

/// Tries again while it is refused. The error names `file`, and says what to do.
pub(super) fn retry<T>(disk: &dyn Disk, file: &Path, attempt: impl Fn() -> io::Result<T>) -> Result<T> {
    let mut result = attempt();
    for retry in 0..RETRIES {
        if result.as_ref().is_err_and(is_refusal) {
            disk.wait(FIRST_WAIT * (1 << retry));
            result = attempt();
        }
    }
    result.map_err(|error| {
        let advice = match error.kind() {
            io::ErrorKind::ReadOnlyFilesystem => "use a folder that can be written",
            _ if is_refusal(&error) => {
                "close any program that is using it, and check that you may change it and its folder"
            }
            _ => return Error::io(file, &error),
        };
        Error::new(file.display(), format!("it can't be changed; {advice}. {error}"))
    })
}

/// Only Windows would refuse by itself, and only to replace one. Version control uses the mark to ask for a checkout.
pub(super) fn refuse_read_only<'a>(root: &Path, paths: impl Iterator<Item = &'a Path>) -> Result<()> {
    let is_read_only =
        |path: &&Path| root.join(path).metadata().is_ok_and(|it| it.is_file() && it.permissions().readonly());
    let found = Vec::from_iter(paths.filter(is_read_only));
    let Some((first, others)) = found.split_first() else { return Ok(()) };
    let mut cause = String::from("this file is read-only; check it out of version control, or make it writable");
    if !others.is_empty() {
        let listed = Vec::from_iter(others.iter().take(8).map(|path| path.display().to_string())).join(", ");
        cause += &format!(". Also read-only: {listed}{}", if others.len() > 8 { " and more" } else { "" });
    }
    Err(Error::new(root.join(first).display(), cause))
}
