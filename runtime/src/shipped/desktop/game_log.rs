//! `game.log`, for a player to send: the system that the game ran on, and what went wrong.

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use ridgeline_formats::{
    io::store::{Disk, RealDisk},
    language::Language,
};

use crate::crash_log;

const FILE_NAME: &str = "game.log";
const PREVIOUS_NAME: &str = "game.previous.log";
/// The first faults explain the rest.
const MAX_ENTRIES: usize = 20;

pub(super) struct GameLog {
    file: PathBuf,
    title: String,
    entries: Mutex<Vec<String>>,
}

impl GameLog {
    /// Keeps the last run's log, since a player starts the game again before they look for it.
    pub(super) fn start(folder: &Path, title: &str) -> Self {
        let log = Self { file: folder.join(FILE_NAME), title: title.into(), entries: Mutex::default() };
        let _ = RealDisk.rename(&log.file, &folder.join(PREVIOUS_NAME));
        log.write();
        log
    }

    pub(super) fn add(&self, entry: String) {
        let mut entries = self.entries();
        if entries.len() < MAX_ENTRIES && !entries.contains(&entry) {
            entries.push(entry);
            drop(entries);
            self.write();
        }
    }

    /// At once, since a crash inside the driver gives no later chance. A game plays on without its log.
    pub(super) fn write(&self) {
        let entries = self.entries();
        let text = format!("Game: {}\n{}\n{}\n", self.title, crash_log::describe_system(), entries.join("\n\n"));
        let _ = crash_log::write(&self.file, &text);
    }

    /// Asks the player to send it, if there is one.
    pub(super) fn where_to_find(&self, language: &Language) -> Option<String> {
        self.file.is_file().then(|| format!("{}\n{}", language.word("send-log"), self.file.display()))
    }

    fn entries(&self) -> MutexGuard<'_, Vec<String>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_last_runs_log_is_kept_and_a_repeated_fault_is_written_once() {
        let folder = tempfile::tempdir().unwrap();
        for fault in ["first", "second", "third"] {
            let log = GameLog::start(folder.path(), "Dust");
            (0..3).for_each(|_| log.add(format!("the {fault} fault")));
        }
        let [now, before] =
            [FILE_NAME, PREVIOUS_NAME].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
        assert!(now.starts_with("Game: Dust\n") && now.ends_with("\nthe third fault\n"), "{now}");
        assert!(before.ends_with("\nthe second fault\n") && before.matches("fault").count() == 1, "{before}");
    }

    #[test]
    fn a_log_that_cannot_be_written_is_not_mentioned() {
        let not_a_folder = tempfile::NamedTempFile::new().unwrap();
        assert_eq!(GameLog::start(not_a_folder.path(), "Dust").where_to_find(&Language::default()), None);
    }
}
