//! Checks an exported game with no display or sound: all of its data loads, and its stored wins lead from New game to
//! the ending, each begun with what the last one left.

use std::{collections::BTreeSet, fmt, path::Path, sync::Arc};

use ridgeline_formats::{
    Error, Result,
    assets::Assets,
    io::{pack::Pack, source::Source},
    player::{replay::Replay, save::LevelEntry},
    project::{Level, Project, Visit},
};
use ridgeline_sim::{Destination, ReplayMismatch, TICKS_PER_SECOND, World, format_time, next_level, verify_win};

/// One line of the report.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub enum VerifyFinding {
    /// This many assets load.
    Loaded { assets: usize },
    /// This level's stored win plays as it was recorded.
    Verified { level: String, ticks: usize, hash: u64 },
    /// The chain of wins does not pass through this level.
    NotEntered { level: String },
    /// The chain of wins has come to the ending, by these levels.
    Complete { levels: Vec<String> },
    /// The chain comes to this level, and the export had no win to store for it. Nothing is damaged.
    Incomplete { level: String },
    /// A file is missing or damaged, or a win does not replay.
    Failed(Error),
}

impl fmt::Display for VerifyFinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Loaded { assets } => write!(f, "{assets} assets load"),
            Self::Verified { level, ticks, hash } => {
                let time = format_time(*ticks as u32 / TICKS_PER_SECOND);
                write!(f, "{level}: verified, won in {time} with state {hash:016x}")
            }
            Self::NotEntered { level } => write!(f, "{level}: not verified, since the chain of wins does not enter it"),
            Self::Complete { levels } => {
                write!(f, "The game is verified by a chain of wins: {}, the ending", levels.join(", "))
            }
            Self::Incomplete { level } => {
                write!(f, "The game is not verified, since no win is stored that leads on from {level}")
            }
            Self::Failed(error) => write!(f, "{error}"),
        }
    }
}

/// Reports each finding as it is made, and goes on past a failure wherever it can.
pub fn verify(pack: &Path, report: &mut dyn FnMut(VerifyFinding)) {
    let opened = Pack::open(pack).and_then(|pack| {
        pack.verify()?;
        Ok((Project::read(&pack)?, pack))
    });
    match opened {
        Ok((project, pack)) => verify_project(&project, Arc::new(pack), report),
        Err(error) => report(VerifyFinding::Failed(error)),
    }
}

pub(crate) fn verify_project(project: &Project, source: Arc<dyn Source>, report: &mut dyn FnMut(VerifyFinding)) {
    let assets = Assets::new(source, project.imports.clone());
    let mut named = BTreeSet::from_iter([project.game.asset_paths(), project.definitions.asset_paths()].concat());
    let (mut entered, mut failures) = (Vec::new(), Vec::new());
    let verdict = follow_chain(project, &assets, &mut entered, report);
    for name in &project.game.levels {
        match Level::read(assets.source(), name) {
            Ok(level) => named.extend(level.asset_paths()),
            // The chain has reported one that it came to.
            Err(_) if entered.contains(name) => {}
            Err(error) => failures.push(error),
        }
        if !entered.contains(name) {
            report(VerifyFinding::NotEntered { level: name.clone() });
        }
    }
    let unloaded: Vec<Error> = named.iter().filter_map(|(kind, path)| assets.validate(*kind, path).err()).collect();
    report(VerifyFinding::Loaded { assets: named.len() - unloaded.len() });
    failures.extend(unloaded);
    let is_whole = failures.is_empty();
    failures.into_iter().map(VerifyFinding::Failed).for_each(&mut *report);
    match verdict {
        Ok(VerifyFinding::Complete { .. }) if !is_whole => {}
        verdict => report(verdict.unwrap_or_else(VerifyFinding::Failed)),
    }
}

/// Plays the stored wins as the game would come to their levels, which it lists in `entered`. Each visit needs a file
/// of its own, so a game that loops can't keep it going for ever.
fn follow_chain(
    project: &Project,
    assets: &Assets,
    entered: &mut Vec<String>,
    report: &mut dyn FnMut(VerifyFinding),
) -> Result<VerifyFinding> {
    let levels = &project.game.levels;
    let mut destination = levels.first().cloned().map_or(Destination::Ending, Destination::Level);
    let mut carried: Option<LevelEntry> = None;
    while let Destination::Level(name) = destination {
        let path = Replay::nth_win_path(&name, entered.iter().filter(|level| **level == name).count());
        entered.push(name.clone());
        let level = Level::read(assets.source(), &name)?;
        // The pack's checksums have passed, so a file that can't be read is one that is not there.
        let Ok(bytes) = assets.source().read(&path) else { return Ok(VerifyFinding::Incomplete { level: name }) };
        let replay = Replay::read(&path, &bytes)?;
        match &carried {
            None if replay.progress.inventory.is_some() => {
                return Err(Error::new(&path, "it does not begin as a new game does"));
            }
            Some(carried) if *carried != replay.progress => {
                return Err(Error::new(&path, "it does not begin with what the win before it left"));
            }
            _ => {}
        }
        let world = World::new(&level, &project.definitions, assets);
        let won = verify_win(&world, &replay).map_err(|mismatch| Error::new(&path, mismatch))?;
        let follows = won.outcome().and_then(|it| next_level(levels, &name, it, &replay.progress, won.inventory()));
        let (next, progress) = follows.ok_or_else(|| Error::new(&path, ReplayMismatch::NotWon))?;
        (destination, carried) = (next, Some(progress));
        report(VerifyFinding::Verified { level: name, ticks: replay.commands.len(), hash: replay.last_hash });
    }
    Ok(VerifyFinding::Complete { levels: entered.clone() })
}
