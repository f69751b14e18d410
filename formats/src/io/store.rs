//! Every write goes through [`Disk`], so that tests can make any one of them fail.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{
    path::{ESCAPES_ROOT, escapes_root, is_safe_relative},
    source::{Files, read_file},
};
use crate::{Error, Result};

/// Holds the files of a commit until all of them are safely written.
const PENDING_FOLDER: &str = ".ridgeline-pending";
/// Lists where the pending files belong, and then those to remove. Once it exists, the commit counts as made.
const JOURNAL: &str = "journal";

/// Begins the line of a file to remove. No path in a project does.
const REMOVE: char = '/';

pub trait Disk: Send + Sync {
    /// Creates or replaces a file, and its folders, and waits until the bytes are stored.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    /// Moves a file over any other of that name, creating the folders that it needs.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    /// Removes a file or an empty folder.
    fn remove(&self, path: &Path) -> io::Result<()>;
    fn make_executable(&self, path: &Path) -> io::Result<()>;
}

pub struct RealDisk;

impl Disk for RealDisk {
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        create_parent(path)?;
        if path.is_symlink() {
            fs::remove_file(path)?;
        }
        let mut file = fs::File::create(path)?;
        file.write_all(bytes)?;
        file.sync_all()
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        create_parent(to)?;
        fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if path.is_dir() { fs::remove_dir(path) } else { fs::remove_file(path) }
    }

    #[cfg(unix)]
    fn make_executable(&self, path: &Path) -> io::Result<()> {
        use std::os::unix::fs::PermissionsExt;
        fs::set_permissions(path, fs::Permissions::from_mode(0o755))
    }

    #[cfg(not(unix))]
    fn make_executable(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }
}

fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

/// Replaces one file, leaving either the old bytes or the new.
pub fn replace(disk: &dyn Disk, path: &Path, bytes: &[u8]) -> Result<()> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(".partial");
    let partial = PathBuf::from(partial);
    disk.write(&partial, bytes).and_then(|()| disk.rename(&partial, path)).map_err(|error| {
        // The failure to report is the first one.
        let _ = disk.remove(&partial);
        Error::io(path, &error)
    })
}

/// Writes `files` below `root`, all or none. If it is cut short while moving them into place, [`recover`] finishes.
pub fn commit(disk: &dyn Disk, root: &Path, files: &Files) -> Result<()> {
    commit_all(disk, root, files, &[], None)
}

/// As [`commit`], and the files named in `removed` go in the same step.
pub fn commit_and_remove(disk: &dyn Disk, root: &Path, files: &Files, removed: &[String]) -> Result<()> {
    commit_all(disk, root, files, removed, None)
}

/// As [`commit`]. The file named `program` can be run from the moment that it is in place.
pub fn commit_with_program(disk: &dyn Disk, root: &Path, files: &Files, program: Option<&str>) -> Result<()> {
    commit_all(disk, root, files, &[], program)
}

fn commit_all(disk: &dyn Disk, root: &Path, files: &Files, removed: &[String], program: Option<&str>) -> Result<()> {
    recover(disk, root)?;
    if let Some(path) = files.keys().chain(removed).find(|path| !is_safe_relative(path) || path.contains('\n')) {
        return Err(Error::new(path, "this name can't be stored on every system"));
    }
    if let Some(path) = files.keys().find(|path| escapes_root(root, path)) {
        return Err(Error::new(root.join(path).display(), ESCAPES_ROOT));
    }
    let pending = pending_folder(root)?;
    // What a commit had staged when it was killed.
    let left = fs::read_dir(&pending).into_iter().flatten().flatten();
    for entry in left.filter(|entry| entry.file_name().to_str().is_some_and(|name| name.parse::<usize>().is_ok())) {
        let _ = disk.remove(&entry.path());
    }
    let stage = || {
        for (number, (path, bytes)) in files.iter().enumerate() {
            let staged = pending.join(number.to_string());
            disk.write(&staged, bytes)
                .and_then(|()| if program == Some(path) { disk.make_executable(&staged) } else { Ok(()) })
                .map_err(|error| Error::io(&root.join(path), &error))?;
        }
        let journal: Vec<_> = files.keys().cloned().chain(removed.iter().map(|it| format!("{REMOVE}{it}"))).collect();
        replace(disk, &pending.join(JOURNAL), journal.join("\n").as_bytes())
    };
    if let Err(error) = stage() {
        // Give back the space, since a full disk is the likely cause.
        for number in 0..files.len() {
            let _ = disk.remove(&pending.join(number.to_string()));
        }
        let _ = disk.remove(&pending);
        return Err(error);
    }
    recover(disk, root)
}

/// Files in it are moved and removed, so it must not be a symlink.
fn pending_folder(root: &Path) -> Result<PathBuf> {
    let pending = root.join(PENDING_FOLDER);
    if pending.is_symlink() {
        let cause = "this is a link, where Ridgeline keeps a folder of its own; remove it";
        return Err(Error::new(pending.display(), cause));
    }
    Ok(pending)
}

/// Finishes a commit that was cut short. Call it before reading a project.
pub fn recover(disk: &dyn Disk, root: &Path) -> Result<()> {
    let pending = pending_folder(root)?;
    let journal = pending.join(JOURNAL);
    if !journal.exists() {
        return Ok(());
    }
    for (number, path) in String::from_utf8_lossy(&read_file(&journal)?).lines().enumerate() {
        let (is_removal, path) = path.strip_prefix(REMOVE).map_or((false, path), |path| (true, path));
        let (staged, file) = (pending.join(number.to_string()), root.join(path));
        let done = match is_removal {
            _ if !is_safe_relative(path) || escapes_root(root, path) => Ok(()),
            true if file.is_file() => disk.remove(&file),
            false if staged.exists() => disk.rename(&staged, &file),
            _ => Ok(()),
        };
        done.map_err(|error| Error::io(&file, &error))?;
    }
    disk.remove(&journal).map_err(|error| Error::io(&journal, &error))?;
    // Fails harmlessly if the folder holds other files.
    let _ = disk.remove(&pending);
    Ok(())
}
