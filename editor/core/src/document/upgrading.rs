//! The first save of a project from an earlier release upgrades all of its levels, so that a team has one change to
//! commit.

use ridgeline_formats::{
    io::source::{Files, Source},
    player::replay::Replay,
    project::Level,
};

use super::Document;

#[derive(Default)]
pub(super) struct Upgrade {
    pub written: Files,
    pub removed: Vec<String>,
}

impl Document {
    /// What upgrading adds to a save. `whole_project` includes the levels that are not open.
    pub(super) fn upgrade(&self, whole_project: bool) -> Upgrade {
        let (source, mut upgrade) = (&*self.content.files, Upgrade::default());
        for name in self.project().game.levels.iter().filter(|name| whole_project || *name == self.level_name()) {
            let Some(record) = Level::upgrade_record(source, name) else { continue };
            upgrade.written.extend([record]);
            // Version 1 kept a win in a binary file, which git can't merge.
            let wins = Replay::win_path(name);
            let replays = source.read(&wins).and_then(|bytes| Replay::read_all(&wins, &bytes).into_iter().collect());
            let text = replays.and_then(|replays: Vec<Replay>| Replay::to_lines(&replays));
            upgrade.written.extend(text.map(|text| (wins, text)));
            // One that can't be read is upgraded by its own first save.
            if name != self.level_name()
                && let Ok(level) = Level::read(source, name)
                && let Ok(files) = level.to_files_over(source, name)
            {
                upgrade.written.extend(files);
                upgrade.removed.extend(level.superseded_files(source, name));
            }
        }
        upgrade
    }
}
