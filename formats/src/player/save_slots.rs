//! A player's saved games. Each slot is one file: a pack of a label, a thumbnail and the game itself.

use serde::{Deserialize, Serialize};

use super::{
    save::{LevelEntry, Save},
    storage::PlayerStorage,
};
use crate::{
    Error, Result,
    images::Image,
    io::{
        pack::{self, Pack},
        source::{Files, Source},
    },
    project::definitions::Difficulty,
    text::{
        self,
        versioned::{self, Migration, Version, Versioned},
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
    pub version: Version<2>,
    pub level: String,
    /// The level's index in the game, used if an update has removed its name.
    pub level_number: usize,
    pub level_title: String,
    /// The save is at the start of the level that follows the one of that title.
    pub is_after_level: bool,
    pub difficulty: Difficulty,
    /// Seconds into the level.
    pub seconds: u32,
    /// Milliseconds since 1970.
    pub saved_at: u64,
}

/// Its version is that of the whole saved game.
impl Versioned for SaveLabel {
    const MIGRATIONS: &[Migration] = &[versioned::unchanged];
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

    pub fn file_name(self) -> String {
        match self {
            Self::Checkpoint => "saves/checkpoint.save".into(),
            Self::Quick => "saves/quick.save".into(),
            Self::Numbered(number) => format!("saves/slot-{number}.save"),
        }
    }

    /// Leaves either the old save or the new.
    pub fn write(self, storage: &dyn PlayerStorage, game: &SavedGame, thumbnail: Option<&Image>) -> Result<()> {
        let mut files = Files::new();
        files.insert(LABEL.into(), versioned::write(LABEL, &game.label)?);
        files.insert(RESUME.into(), text::write(RESUME, &game.resume, 2)?);
        if let Some(thumbnail) = thumbnail {
            files.insert(THUMBNAIL.into(), thumbnail.to_png()?);
        }
        storage.replace(&self.file_name(), &pack::write(&files)?)
    }

    /// None for an empty slot.
    pub fn preview(self, storage: &dyn PlayerStorage) -> Option<Result<(SaveLabel, Option<Image>)>> {
        let read = |pack: &Pack| {
            let thumbnail = pack.read(THUMBNAIL).and_then(|bytes| Image::read(THUMBNAIL, &bytes));
            Ok((versioned::read(LABEL, &pack.read(LABEL)?)?, thumbnail.ok()))
        };
        self.open(storage, read)
    }

    pub fn read(self, storage: &dyn PlayerStorage) -> Result<SavedGame> {
        let read = |pack: &Pack| {
            let label = versioned::read(LABEL, &pack.read(LABEL)?)?;
            Ok(SavedGame { label, resume: text::read(RESUME, &pack.read(RESUME)?)? })
        };
        let missing = || Err(Error::new(storage.describe(&self.file_name()), "there is no such file"));
        self.open(storage, read).unwrap_or_else(missing)
    }

    fn open<T>(self, storage: &dyn PlayerStorage, read: impl FnOnce(&Pack) -> Result<T>) -> Option<Result<T>> {
        let name = storage.describe(&self.file_name());
        // A pack's own advice, to download it again, is of no use for a save.
        let cause = |is_newer| if is_newer { "it was saved by a newer version of the game" } else { "it is damaged" };
        let open = |bytes| {
            let opened = Pack::from_bytes(&name, bytes).and_then(|pack| pack.verify().and_then(|()| read(&pack)));
            opened.map_err(|Error { is_newer, .. }| Error { is_newer, ..Error::new(&name, cause(is_newer)) })
        };
        Some(storage.read(&self.file_name())?.and_then(open))
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, io, path::Path};

    use super::*;
    use crate::{
        io::store::{Disk, RealDisk},
        player::storage::PlayerFolder,
    };

    fn game(level: &str) -> SavedGame {
        let label = SaveLabel { level: level.into(), saved_at: 1_800_000_000_000, ..Default::default() };
        SavedGame { label, resume: ResumePoint::Start(LevelEntry { seed: u64::MAX, ..Default::default() }) }
    }

    #[test]
    fn a_slot_gives_back_its_game_and_thumbnail() {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(SaveSlot::Quick.preview(&PlayerFolder::new(folder.path())), None);
        SaveSlot::Quick.write(&PlayerFolder::new(folder.path()), &game("a"), Some(&Image::placeholder())).unwrap();
        assert_eq!(SaveSlot::Quick.read(&PlayerFolder::new(folder.path())), Ok(game("a")));
        assert_eq!(
            SaveSlot::Quick.preview(&PlayerFolder::new(folder.path())),
            Some(Ok((game("a").label, Some(Image::placeholder()))))
        );
    }

    #[test]
    fn any_damage_is_reported_and_a_later_version_is_told_apart() {
        let folder = tempfile::tempdir().unwrap();
        SaveSlot::Quick.write(&PlayerFolder::new(folder.path()), &game("a"), None).unwrap();
        let path = folder.path().join(SaveSlot::Quick.file_name());
        let whole = fs::read(&path).unwrap();
        for at in 0..whole.len() {
            let mut changed = whole.clone();
            changed[at] ^= 0x10;
            fs::write(&path, changed).unwrap();
            let error = SaveSlot::Quick.read(&PlayerFolder::new(folder.path())).unwrap_err();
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
        SaveSlot::Quick.write(&PlayerFolder::new(folder.path()), &game("old"), None).unwrap();
        assert!(
            SaveSlot::Quick
                .write(&PlayerFolder { path: folder.path().into(), disk: &FullDisk }, &game("new"), None)
                .is_err()
        );
        assert_eq!(SaveSlot::Quick.read(&PlayerFolder::new(folder.path())), Ok(game("old")));
    }
}
