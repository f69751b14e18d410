//! Allocates ids that are very unlikely to collide with those made in another clone of the project.

use std::ops::Range;

use ridgeline_formats::project::{Id, Level};

/// Seven digits, above the ids that people and programs count from 1. Two people who each add 500 items clash once in
/// 8,000 times.
const FIRST_IDS: Range<u32> = 1_000_000..9_000_000;

/// Counts on from a random number, so that items are in the order in which they were made.
pub(super) struct IdAllocator {
    next: u32,
}

impl IdAllocator {
    pub(super) fn new() -> Self {
        Self { next: fastrand::u32(FIRST_IDS) }
    }

    pub(super) fn allocate(&mut self, level: &Level) -> Id {
        while level.has_id(Id(self.next)) {
            self.next += 1;
        }
        self.next += 1;
        Id(self.next - 1)
    }
}
