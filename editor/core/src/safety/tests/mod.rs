//! The promises that no work is lost, whatever fails.

mod autosave;
mod faulty_disk;
mod kills;
mod moves;
mod outside_changes;
mod versions;
mod writes;
