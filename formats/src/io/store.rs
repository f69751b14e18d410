//! Every write goes through [`Disk`], so that tests can make any one of them fail.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use super::{
    journal::{Entry, Journal},
    path::{ESCAPES_ROOT, escapes_root, is_safe_relative},
    refusal::{is_refusal, refuse_read_only, retry},
    source::Files,
};
use crate::{Error, Result};

/// Ends the name of a file that was in use when it was replaced, and waits to be removed.
const SET_ASIDE: &str = "old";

pub trait Disk: Send + Sync {
    /// Creates or replaces a file, and its folders, and waits until the bytes are stored.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    /// Moves a file over any other of that name, creating the folders that it needs.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    /// Removes a file or an empty folder.
    fn remove(&self, path: &Path) -> io::Result<()>;
    fn make_executable(&self, path: &Path) -> io::Result<()>;
    /// Called before something that was refused is tried again.
    fn wait(&self, time: Duration) {
        std::thread::sleep(time);
    }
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
    refuse_read_only(Path::new(""), [path].into_iter())?;
    let partial = path.with_added_extension("partial");
    retry(disk, path, || disk.write(&partial, bytes))
        .and_then(|()| retry(disk, path, || disk.rename(&partial, path)))
        // The failure to report is the first one.
        .inspect_err(|_| _ = disk.remove(&partial))
}

/// Removes one file, if it is there.
pub fn remove(disk: &dyn Disk, path: &Path) -> Result<()> {
    retry(disk, path, || disk.remove(path)).or_else(|error| if path.exists() { Err(error) } else { Ok(()) })
}

/// Writes `files` below `root`, all or none. If one is refused, those before it are put back as they were. If it is
/// cut short while moving them into place, [`recover`] finishes.
pub fn commit(disk: &dyn Disk, root: &Path, files: &Files) -> Result<()> {
    commit_all(disk, root, files, &[], None)
}

/// As [`commit`], and the files named in `removed` go in the same step, with any folder that this leaves empty.
pub fn commit_and_remove(disk: &dyn Disk, root: &Path, files: &Files, removed: &[String]) -> Result<()> {
    commit_all(disk, root, files, removed, None)
}

/// As [`commit`]. The file named `program` can be run from the moment that it is in place.
pub fn commit_with_program(disk: &dyn Disk, root: &Path, files: &Files, program: Option<&str>) -> Result<()> {
    commit_all(disk, root, files, &[], program)
}

/// Finishes a commit that was cut short. Call it before reading a project.
///
/// It is no error if the system refuses, since readers see the whole commit anyway. The next commit reports it.
pub fn recover(disk: &dyn Disk, root: &Path) -> Result<()> {
    Journal::read(root).map(|journal| _ = finish(disk, &journal))
}

/// As [`recover`], but it is an error if the system refuses.
pub fn finish_commit(disk: &dyn Disk, root: &Path) -> Result<()> {
    finish(disk, &Journal::read(root)?)
}

fn finish(disk: &dyn Disk, journal: &Journal) -> Result<()> {
    if journal.file().exists() {
        for entry in Vec::from_iter(journal.unfinished(|_| true)) {
            refuse_read_only(journal.root, [Path::new(&entry.path)].into_iter())?;
            apply(disk, journal, entry)?;
        }
        remove(disk, &journal.file())?;
        remove_empty_folders(disk, journal.root, &journal.file());
    }
    remove_leftovers(disk, journal, |file| file.extension().is_some_and(|ending| ending == SET_ASIDE));
    Ok(())
}

fn commit_all(disk: &dyn Disk, root: &Path, files: &Files, removed: &[String], program: Option<&str>) -> Result<()> {
    finish_commit(disk, root)?;
    let paths = || files.keys().chain(removed);
    if let Some(path) = paths().find(|path| !is_safe_relative(path) || path.contains('\n')) {
        return Err(Error::new(path, "this name can't be stored on every system"));
    }
    if let Some(path) = paths().find(|path| escapes_root(root, path)) {
        return Err(Error::new(root.join(path).display(), ESCAPES_ROOT));
    }
    refuse_read_only(root, paths().map(Path::new))?;

    let journal = Journal::new(root, removed, files.keys())?;
    // What a commit had staged when it was killed.
    remove_staged(disk, &journal);
    let write = |entry: &Entry, to: &Path, bytes: &[u8]| {
        retry(disk, &root.join(&entry.path), || {
            disk.write(to, bytes)?;
            if program == Some(&entry.path) { disk.make_executable(to) } else { Ok(()) }
        })
    };
    let stage = |entry: &Entry| entry.staged.as_ref().map_or(Ok(()), |to| write(entry, to, &files[&entry.path]));
    (journal.entries.iter().try_for_each(stage))
        .and_then(|()| replace(disk, &journal.file(), journal.text().as_bytes()))
        // Give back the space, since a full disk is the likely cause.
        .inspect_err(|_| remove_staged(disk, &journal))?;

    let mut begun = Vec::new();
    let applied = journal.entries.iter().try_for_each(|entry| {
        let file = root.join(&entry.path);
        begun.push((entry, retry(disk, &file, || file.is_file().then(|| fs::read(&file)).transpose())?));
        apply(disk, &journal, entry)
    });
    // If these fail, the journal stays and the new version is whole.
    match applied {
        Ok(()) => _ = finish(disk, &journal),
        Err(_) => _ = roll_back(disk, &journal, begun, write),
    }
    applied
}

/// Moves one staged file into place, or removes one file.
fn apply(disk: &dyn Disk, journal: &Journal, entry: &Entry) -> Result<()> {
    let file = journal.root.join(&entry.path);
    // Another program may be finishing the same commit.
    let change = || match &entry.staged {
        Some(staged) => disk.rename(staged, &file).or_else(|error| if staged.exists() { Err(error) } else { Ok(()) }),
        None if file.is_file() => disk.remove(&file),
        None => Ok(()),
    };
    retry(disk, &file, || match change() {
        // Windows won't replace or remove a running program, but lets it be moved.
        Err(error) if is_refusal(&error) && file.is_file() => {
            disk.rename(&file, &unused_aside_path(journal)).and_then(|()| change())
        }
        result => result,
    })?;
    if entry.staged.is_none() {
        remove_empty_folders(disk, journal.root, &file);
    }
    Ok(())
}

fn unused_aside_path(journal: &Journal) -> PathBuf {
    let mut paths = (0_u32..).map(|number| journal.folder.join(format!("{number}.{SET_ASIDE}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

/// `begun` has the bytes that each entry replaced. Each new file is staged again before the old one is written back,
/// so a rollback that is cut short leaves a commit that can still be finished.
fn roll_back(
    disk: &dyn Disk,
    journal: &Journal,
    begun: Vec<(&Entry, Option<Vec<u8>>)>,
    write: impl Fn(&Entry, &Path, &[u8]) -> Result<()>,
) -> Result<()> {
    for (entry, old) in begun.into_iter().rev() {
        let file = journal.root.join(&entry.path);
        if let Some(staged) = entry.staged.as_ref().filter(|staged| !staged.exists()) {
            retry(disk, &file, || disk.rename(&file, staged))?;
        }
        match old {
            Some(old) if !file.exists() => write(entry, &file, &old)?,
            Some(_) => {}
            None => remove_empty_folders(disk, journal.root, &file),
        }
    }
    remove(disk, &journal.file())?;
    remove_staged(disk, journal);
    finish(disk, journal)
}

/// Only for when there is no journal on disk.
fn remove_staged(disk: &dyn Disk, journal: &Journal) {
    let is_number = |name: &str| name.parse::<usize>().is_ok();
    remove_leftovers(disk, journal, |file| file.file_name().and_then(|name| name.to_str()).is_some_and(is_number));
    remove_empty_folders(disk, journal.root, &journal.file());
}

/// One that can't be removed only takes up room, and is tried again next time.
fn remove_leftovers(disk: &dyn Disk, journal: &Journal, is_leftover: impl Fn(&Path) -> bool) {
    for file in fs::read_dir(&journal.folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        if is_leftover(&file) && disk.remove(&file).is_ok() {
            remove_empty_folders(disk, journal.root, &file);
        }
    }
}

/// Those between `root` and `file`.
fn remove_empty_folders(disk: &dyn Disk, root: &Path, file: &Path) {
    let is_empty = |folder: &Path| fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    for folder in file.ancestors().skip(1).take_while(|&folder| folder != root) {
        if !folder.is_symlink() && is_empty(folder) {
            let _ = disk.remove(folder);
        }
    }
}
