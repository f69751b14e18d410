//! A small game for the stored formats to be tried on. What is read is also played.

use std::{
    path::Path,
    sync::{Arc, LazyLock},
};

use ridgeline_formats::{
    assets::Assets,
    io::source::Files,
    project::{Definitions, Level},
    text::versioned,
};
use ridgeline_sim::{Command, Setup, State, World};

pub const LEVEL: &[u8] = include_bytes!("level.ron");
pub const DEFINITIONS: &[u8] = include_bytes!("../../../assets/blank/definitions.ron");

static FLAT_LAND: LazyLock<Files> = LazyLock::new(|| Level::default().to_files("a").unwrap());
pub static WORLD: LazyLock<World> = LazyLock::new(|| read_world(LEVEL, DEFINITIONS).unwrap().1);
/// In memory on Linux, where `/dev/shm` is.
pub static FOLDER: LazyLock<tempfile::TempDir> =
    LazyLock::new(|| tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap());

pub fn read_world(level: &[u8], definitions: &[u8]) -> ridgeline_formats::Result<(Level, World)> {
    let mut files = FLAT_LAND.clone();
    files.insert("levels/a/level.ron".into(), level.into());
    let (level, definitions): (Level, Definitions) = (Level::read(&files, "a")?, versioned::read("d", definitions)?);
    let world = World::new(&level, &definitions, &Assets::new(Arc::new(files), Default::default()));
    Ok((level, world))
}

pub fn commands(ticks: u32) -> impl Iterator<Item = Command> {
    (0..ticks)
        .map(|tick| Command { fire: tick % 8 < 4, interact: tick % 9 == 0, ..Command::default() }.moving(1.0, 0.0))
}

pub fn play(world: &World, state: &mut State, ticks: u32) {
    commands(ticks).for_each(|command| state.step(world, &command, &mut Vec::new()));
}

pub fn state_after(ticks: u32) -> State {
    let mut state = State::new(&WORLD, Setup::default());
    play(&WORLD, &mut state, ticks);
    state
}

/// Puts valid inputs into the corpus folder, which is the first that the command line names.
pub fn write_seeds(seeds: impl IntoIterator<Item = Vec<u8>>) {
    if let Some(folder) = std::env::args().skip(1).find(|argument| Path::new(argument).is_dir()) {
        for (number, seed) in seeds.into_iter().enumerate() {
            std::fs::write(Path::new(&folder).join(format!("seed-{number}")), seed).unwrap();
        }
    }
}
