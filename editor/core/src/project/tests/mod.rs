//! Tests that no work is lost in a failed save, a crash, a merge or an upgrade.

mod autosave;
mod background;
mod faulty_disk;
mod imports;
mod kills;
mod merges;
mod moves;
mod outside_changes;
mod refusals;
mod released_runs;
mod upgrades;
mod versions;
mod writes;
