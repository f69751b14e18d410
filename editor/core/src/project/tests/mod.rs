//! The promises that no work is lost, whatever fails.

mod autosave;
mod faulty_disk;
mod kills;
mod merges;
mod moves;
mod outside_changes;
mod released_runs;
mod upgrades;
mod versions;
mod writes;
