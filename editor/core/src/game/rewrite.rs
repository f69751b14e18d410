//! Applies one change, such as a rename, to every level and prefab of a project, open or not.

use ridgeline_formats::{
    Result,
    io::source::{Files, Source},
    project::{Level, Visit, prefab::Prefab, visit::Field},
};

use crate::document::{Document, Transaction};

/// The new text of each level but the open one, and of each prefab, that `change` alters.
/// Fails if one can't be read, since it would be left naming what is no longer there.
pub(crate) fn other_files(source: &dyn Source, open_level: &str, change: &dyn Fn(Field)) -> Result<Files> {
    let mut files = Files::new();
    let names = source.list("levels").into_iter().map(|entry| entry.name).filter(|name| name != open_level);
    for name in names.filter(|name| source.read(&Level::text_file(name)).is_ok()) {
        let before = Level::read_text(source, &name)?;
        let after = before.mapped(change);
        if after != before {
            files.extend([after.to_text(source, &name)?]);
        }
    }
    for path in Prefab::list(source) {
        let bytes = source.read(&path)?;
        let before = Prefab::read(&path, &bytes)?;
        let after = before.mapped(change);
        if after != before {
            files.insert(path.to_string(), after.to_bytes_over(&path, Some(&bytes))?);
        }
    }
    Ok(files)
}

/// The levels of a game after one change to them all.
pub(super) struct LevelRewrite {
    open: Level,
    others: Files,
    /// The names of the game's levels that changed.
    pub changed: Vec<String>,
}

impl LevelRewrite {
    /// Fails, before anything has changed, if one of the levels can't be read.
    pub(super) fn new(document: &Document, change: impl Fn(Field)) -> Result<Self> {
        let open = document.level().mapped(&change);
        let others = other_files(&*document.source(), document.level_name(), &change)?;
        let differs = |name: &&String| match *name == document.level_name() {
            true => open != *document.level(),
            false => others.contains_key(&Level::text_file(name)),
        };
        let changed = document.project().game.levels.iter().filter(differs).cloned().collect();
        Ok(Self { open, others, changed })
    }

    pub(super) fn apply(self, edit: &mut Transaction) {
        edit.set_level(self.open);
        for (path, bytes) in self.others {
            edit.set_file(&path, Some(bytes));
        }
    }
}
