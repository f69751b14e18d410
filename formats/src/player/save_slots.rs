//! A player's saved games. Each slot is one file: a pack of a label, a thumbnail and the game itself.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::save::{LevelEntry, Save};
use crate::{
    Error, Result,
    images::Image,
    io::{
        pack::{self, Pack},
        source::{Files, Source},
        store::{self, Disk},
    },
    project::definitions::Difficulty,
    text::{
        self,
        versioned::{self, Version, Versioned},
    },
};

const LABEL: &str = "label.ron";
const THUMBNAIL: &str = "thumbnail.png";
const RESUME: &str = "resume.ron";
const NUMBERED_SLOTS: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SaveSlot {
    Checkpoint,
    Quick,
    Numbered(u8),
}

/// Where and when a game was saved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SaveLabel {
    pub version: Version<1>,
    pub level: String,
    /// The level's index in the game, used if an update has removed its name.
    pub level_number: usize,
    pub level_title: String,
    pub difficulty: Difficulty,
    /// Seconds into the level.
    pub seconds: u32,
    /// Milliseconds since 1970.
    pub saved_at: u64,
}

/// Its version is that of the whole saved game.
impl Versioned for SaveLabel {
    const PRETTY_DEPTH: usize = 1;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ResumePoint {
    /// At the start of the level.
    Start(LevelEntry),
    Moment(Save),
}

#[derive(Clone, Debug, PartialEq)]
pub struct SavedGame {
    pub label: SaveLabel,
    pub resume: ResumePoint,
}

impl SaveSlot {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Checkpoint, Self::Quick].into_iter().chain((1..=NUMBERED_SLOTS).map(Self::Numbered))
    }

    /// Its file, below the game's data folder.
    pub fn path(self, folder: &Path) -> PathBuf {
        folder.join("saves").join(match self {
            Self::Checkpoint => "checkpoint.save".into(),
            Self::Quick => "quick.save".into(),
            Self::Numbered(number) => format!("slot-{number}.save"),
        })
    }

    /// Leaves either the old save or the new.
    pub fn write(self, disk: &dyn Disk, folder: &Path, game: &SavedGame, thumbnail: Option<&Image>) -> Result<()> {
        let mut files = Files::new();
        files.insert(LABEL.into(), versioned::write(LABEL, &game.label)?);
        files.insert(RESUME.into(), text::write(RESUME, &game.resume, 2)?);
        if let Some(thumbnail) = thumbnail {
            files.insert(THUMBNAIL.into(), thumbnail.to_png()?);
        }
        store::replace(disk, &self.path(folder), &pack::write(&files)?)
    }

    /// None for an empty slot.
    pub fn preview(self, folder: &Path) -> Option<Result<(SaveLabel, Option<Image>)>> {
        let read = |pack: &Pack| {
            let thumbnail = pack.read(THUMBNAIL).and_then(|bytes| Image::read(THUMBNAIL, &bytes));
            Ok((versioned::read(LABEL, &pack.read(LABEL)?)?, thumbnail.ok()))
        };
        self.path(folder).exists().then(|| self.open(folder, read))
    }

    pub fn read(self, folder: &Path) -> Result<SavedGame> {
        self.open(folder, |pack| {
            let label = versioned::read(LABEL, &pack.read(LABEL)?)?;
            Ok(SavedGame { label, resume: text::read(RESUME, &pack.read(RESUME)?)? })
        })
    }

    fn open<T>(self, folder: &Path, read: impl FnOnce(&Pack) -> Result<T>) -> Result<T> {
        let path = self.path(folder);
        std::fs::File::open(&path).map_err(|error| Error::io(&path, &error))?;
        let opened = Pack::open(&path).and_then(|pack| pack.verify().and_then(|()| read(&pack)));
        // A pack's own advice, to download it again, is of no use for a save.
        let cause = |is_newer| if is_newer { "it was saved by a newer version of the game" } else { "it is damaged" };
        opened.map_err(|error| Error::new(path.display(), cause(error.is_newer)))
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, io};

    use super::*;
    use crate::io::store::RealDisk;

    fn game(level: &str) -> SavedGame {
        let label = SaveLabel { level: level.into(), saved_at: 1_800_000_000_000, ..Default::default() };
        SavedGame { label, resume: ResumePoint::Start(LevelEntry { seed: u64::MAX, ..Default::default() }) }
    }

    #[test]
    fn a_slot_gives_back_its_game_and_thumbnail() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(SaveSlot::Quick.preview(folder.path()), None);
        SaveSlot::Quick.write(&RealDisk, folder.path(), &game("a"), Some(&Image::placeholder())).unwrap();
        assert_eq!(SaveSlot::Quick.read(folder.path()), Ok(game("a")));
        assert_eq!(SaveSlot::Quick.preview(folder.path()), Some(Ok((game("a").label, Some(Image::placeholder())))));
    }

    #[test]
    fn any_damage_is_reported_and_a_later_version_is_told_apart() {
        let folder = tempfile::tempdir().unwrap();
        SaveSlot::Quick.write(&RealDisk, folder.path(), &game("a"), None).unwrap();
        let path = SaveSlot::Quick.path(folder.path());
        let whole = fs::read(&path).unwrap();
        for at in 0..whole.len() {
            let mut changed = whole.clone();
            changed[at] ^= 0x10;
            fs::write(&path, changed).unwrap();
            let error = SaveSlot::Quick.read(folder.path()).unwrap_err();
            assert!(error.file.ends_with("quick.save"));
            assert_eq!(error.cause.contains("newer version"), (8..12).contains(&at), "byte {at}");
        }
    }

    /// Stores half of each file and then fails.
    struct FullDisk;

    impl Disk for FullDisk {
        fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
            RealDisk.write(path, &bytes[..bytes.len() / 2])?;
            Err(io::ErrorKind::StorageFull.into())
        }

        fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
            RealDisk.rename(from, to)
        }

        fn remove(&self, path: &Path) -> io::Result<()> {
            RealDisk.remove(path)
        }

        fn make_executable(&self, path: &Path) -> io::Result<()> {
            RealDisk.make_executable(path)
        }
    }

    #[test]
    fn a_full_disk_leaves_the_old_save() {
        let folder = tempfile::tempdir().unwrap();
        SaveSlot::Quick.write(&RealDisk, folder.path(), &game("old"), None).unwrap();
        assert!(SaveSlot::Quick.write(&FullDisk, folder.path(), &game("new"), None).is_err());
        assert_eq!(SaveSlot::Quick.read(folder.path()), Ok(game("old")));
    }
}
