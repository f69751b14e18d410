//! Checks an exported game with no display or sound: all of its data loads, and each stored run still wins.

use std::{collections::BTreeSet, fmt, path::Path, sync::Arc};

use ridgeline_formats::{
    Error, Result,
    pack::Pack,
    project::{Level, Project, Visit},
    replay::Replay,
    source::Source,
};
use ridgeline_sim::{TICKS_PER_SECOND, World, clock, proves};

/// One line of the report.
#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub enum Finding {
    Loaded {
        assets: usize,
    },
    Verified {
        level: String,
        ticks: usize,
        hash: u64,
    },
    /// The export had no winning run to store. This is no failure.
    NoRun {
        level: String,
    },
    Failed(Error),
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Loaded { assets } => write!(f, "{assets} assets load"),
            Self::Verified { level, ticks, hash } => {
                let time = clock(*ticks as u32 / TICKS_PER_SECOND);
                write!(f, "{level}: verified, won in {time} with state {hash:016x}")
            }
            Self::NoRun { level } => write!(f, "{level}: not verified, since no winning run is stored"),
            Self::Failed(error) => write!(f, "{error}"),
        }
    }
}

/// Reports each finding as it is made, and goes on past a failure wherever it can.
pub fn verify(pack: &Path, report: &mut dyn FnMut(Finding)) {
    let opened = Pack::open(pack).and_then(|pack| {
        pack.verify()?;
        Ok((Project::read(&pack)?, pack))
    });
    match opened {
        Ok((project, pack)) => verify_project(&project, Arc::new(pack), report),
        Err(error) => report(Finding::Failed(error)),
    }
}

pub(crate) fn verify_project(project: &Project, source: Arc<dyn Source>, report: &mut dyn FnMut(Finding)) {
    let assets = super::assets_of(project, source);
    let mut named = BTreeSet::from_iter([project.game.asset_paths(), project.definitions.asset_paths()].concat());
    for name in &project.game.levels {
        let finding = Level::read(assets.source(), name).and_then(|level| {
            named.extend(level.asset_paths());
            verify_level(name, &World::new(&level, &project.definitions, &assets), assets.source())
        });
        report(finding.unwrap_or_else(Finding::Failed));
    }
    let failures: Vec<Error> = named.iter().filter_map(|(kind, path)| assets.load(*kind, path).err()).collect();
    report(Finding::Loaded { assets: named.len() - failures.len() });
    failures.into_iter().map(Finding::Failed).for_each(report);
}

fn verify_level(name: &str, world: &World, source: &dyn Source) -> Result<Finding> {
    let path = Replay::proof_path(name);
    // The pack's checksums have passed, so a file that can't be read is one that is not there.
    let Ok(bytes) = source.read(&path) else { return Ok(Finding::NoRun { level: name.into() }) };
    let replay = Replay::read(&path, &bytes)?;
    proves(world, &replay).map_err(|mismatch| Error::new(&path, mismatch))?;
    Ok(Finding::Verified { level: name.into(), ticks: replay.commands.len(), hash: replay.last_hash })
}
