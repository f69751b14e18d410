//! The first save of a project from an earlier release upgrades all of its levels, so that a team has one change to
//! commit.

use ridgeline_formats::{
    io::source::{Files, Source},
    player::replay::Replay,
    project::{Level, Project},
};

#[derive(Default)]
pub(super) struct Upgrade {
    pub written: Files,
    pub removed: Vec<String>,
}

impl Upgrade {
    /// What upgrading adds to a save. `whole_project` includes the levels that are not open.
    pub(super) fn new(source: &dyn Source, project: &Project, open_level: &str, whole_project: bool) -> Self {
        let mut upgrade = Self::default();
        for name in project.game.levels.iter().filter(|name| whole_project || *name == open_level) {
            let Some(record) = Level::upgrade_record(source, name) else { continue };
            upgrade.written.extend([record]);
            // Version 1 kept a win in a binary file, which git can't merge.
            let wins = Replay::win_path(name);
            let replays = source.read(&wins).and_then(|bytes| Replay::read_all(&wins, &bytes).into_iter().collect());
            let text = replays.and_then(|replays: Vec<Replay>| Replay::to_lines(&replays));
            upgrade.written.extend(text.map(|text| (wins, text)));
            // One that can't be read is upgraded by its own first save.
            if name != open_level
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
