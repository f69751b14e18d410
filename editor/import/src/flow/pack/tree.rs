//! The files of a downloaded folder or zip file, under names that every system accepts. Nothing is unpacked to disk.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs::{self, File},
    io::{BufReader, Cursor},
    path::{Path, PathBuf},
    sync::Arc,
};

use ridgeline_formats::{
    AssetPath, Error, Result,
    io::source::{DirEntry, Source, entries_below, read_file},
    portable_name,
    project::GAME_FILE,
};

use super::archive::Archive;

const MAX_FILES: usize = 50_000;
const MAX_DEPTH: usize = 32;
/// A zip file may unpack to this much, and so many times its own size, counting the zip files in it.
const UNPACKED_ALLOWANCE: u64 = 128 << 20;
const UNPACKED_PER_BYTE: u64 = 64;

#[derive(Default)]
pub(super) struct FileTree {
    files: BTreeMap<String, Location>,
    /// The zip files and folders within it that could not be opened.
    pub unreadable: Vec<Error>,
}

enum Location {
    Disk(PathBuf),
    Zipped(Arc<Archive>, usize),
}

impl FileTree {
    /// Every path begins with the folder `name`.
    pub(super) fn open(pack: &Path, name: &str) -> Result<Self> {
        let mut tree = Self::default();
        if pack.is_dir() {
            tree.add_folder(pack, name, &mut BTreeSet::new())?;
            for (path, folder) in tree.zip_files_below(name) {
                if let Some(Location::Disk(file)) = tree.files.remove(&*path) {
                    let opened = tree.add_zip_file(&file, &folder);
                    tree.unreadable.extend(opened.err());
                }
            }
        } else {
            tree.add_zip_file(pack, name)?;
        }
        Ok(tree)
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = AssetPath> {
        self.files.keys().map(|path| path.as_str().into())
    }

    fn add(&mut self, path: &AssetPath, location: Location) -> Result<()> {
        if self.files.len() >= MAX_FILES {
            let pack = path.split('/').next().unwrap_or_default();
            return Err(Error::new(pack, format!("this holds more than {MAX_FILES} files; import a part of it")));
        }
        self.files.entry(path.to_string()).or_insert(location);
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path, name: &str, seen: &mut BTreeSet<PathBuf>) -> Result<()> {
        let error = |error| Error::io(folder, &error);
        let entries = match fs::read_dir(folder) {
            Ok(entries) => BTreeSet::from_iter(entries.flatten().map(|entry| entry.path())),
            Err(cause) if seen.is_empty() => return Err(error(cause)),
            Err(cause) => {
                self.unreadable.push(error(cause));
                return Ok(());
            }
        };
        // A link may lead back to a folder above.
        if !seen.insert(folder.canonicalize().map_err(error)?) {
            return Ok(());
        }
        for entry in entries {
            let Some(path) = path_below(name, &entry.file_name().unwrap_or_default().to_string_lossy()) else {
                continue;
            };
            if !entry.is_dir() {
                self.add(&path, Location::Disk(entry))?;
            } else if !entry.join(GAME_FILE).exists() {
                self.add_folder(&entry, &path, seen)?;
            }
        }
        Ok(())
    }

    /// Sketchfab puts the artist's own zip file inside its download, so one within it is opened too.
    fn add_zip_file(&mut self, file: &Path, folder: &str) -> Result<()> {
        let error = |error| Error::io(file, &error);
        let reader = File::open(file).map_err(error)?;
        let mut budget = UNPACKED_ALLOWANCE + reader.metadata().map_err(error)?.len() * UNPACKED_PER_BYTE;
        let archive = Archive::open(&file.display().to_string(), Box::new(BufReader::new(reader)), &mut budget)?;
        self.add_archive(archive, folder)?;
        for (path, folder) in self.zip_files_below(folder) {
            if matches!(self.files.get(&*path), Some(Location::Zipped(..))) {
                let inner =
                    self.read(&path).and_then(|it| Archive::open(&path, Box::new(Cursor::new(it)), &mut budget));
                self.files.remove(&*path);
                match inner {
                    Ok(inner) => self.add_archive(inner, &folder)?,
                    Err(error) => self.unreadable.push(error),
                }
            }
        }
        Ok(())
    }

    fn add_archive(&mut self, archive: Archive, folder: &str) -> Result<()> {
        let archive = Arc::new(archive);
        for (index, name) in archive.files() {
            if let Some(path) = path_below(folder, name) {
                self.add(&path, Location::Zipped(archive.clone(), *index))?;
            }
        }
        Ok(())
    }

    /// Each with the folder that it opens as. One that is alone in its folder opens in place, near its textures.
    fn zip_files_below(&self, folder: &str) -> Vec<(AssetPath, String)> {
        let zip_files =
            self.below(folder).map(|path| AssetPath::from(path.as_str())).filter(|it| it.extension() == "zip");
        let with_folder = |path: AssetPath| {
            let is_alone = self.below(path.folder()).nth(1).is_none() && path.folder().contains('/');
            let named = path_below(path.folder(), path.stem()).filter(|_| !is_alone);
            let folder = named.map_or(path.folder().to_owned(), |named| named.to_string());
            (path, folder)
        };
        zip_files.map(with_folder).collect()
    }

    fn below(&self, folder: &str) -> impl Iterator<Item = &String> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.files.range(prefix.clone()..).map(|(path, _)| path).take_while(move |path| path.starts_with(&prefix))
    }
}

/// Where a stated path lies below `folder`, which it can't leave. None for what is hidden, or is a system's own.
fn path_below(folder: &str, stated: &str) -> Option<AssetPath> {
    let steps = Vec::from_iter(stated.split(['/', '\\']).filter(|step| !matches!(*step, "" | "." | "..")));
    let is_junk = |step: &&str| step.starts_with('.') || *step == "__MACOSX";
    let is_usable = !steps.is_empty() && !steps.iter().any(is_junk);
    let path = AssetPath::join(folder, &Vec::from_iter(steps.into_iter().map(portable_name)).join("/"));
    (is_usable && path.split('/').count() <= MAX_DEPTH).then_some(path)
}

impl Source for FileTree {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        match self.files.get(path) {
            Some(Location::Disk(file)) => read_file(file),
            Some(Location::Zipped(archive, index)) => archive.read(*index, path),
            None => Err(Error::new(path, "there is no such file")),
        }
    }

    fn list(&self, folder: &str) -> Vec<DirEntry> {
        entries_below(self.below(folder), folder)
    }
}
