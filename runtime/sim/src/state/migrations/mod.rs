//! Brings a snapshot from earlier rules up to date. One file for each step, named for the version that it leads to.

mod rules_2;

use ridgeline_formats::{Result, player::save::Snapshot};

use crate::{RULES_VERSION, world::World};

/// Rewrites a snapshot's text. The world is the level as it is now.
type Migration = fn(&str, &World) -> Result<String>;

/// From version 1 to 2, and so on. Its length makes a new version of the rules need a step.
const MIGRATIONS: [Migration; RULES_VERSION as usize - 1] = [rules_2::migrate];

/// None for a version that this release doesn't know.
pub(super) fn migrated(snapshot: &Snapshot, rules: u32, world: &World) -> Option<Result<Snapshot>> {
    let steps = MIGRATIONS.get((rules as usize).checked_sub(1)?..)?;
    Some(steps.iter().try_fold(snapshot.clone(), |snapshot, step| snapshot.migrated(|text| step(text, world))))
}
