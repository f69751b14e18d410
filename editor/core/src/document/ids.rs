//! Allocates ids that are very unlikely to collide with those made in another clone of the project.

use std::ops::Range;

use ridgeline_formats::project::{
    Id, Level,
    story::Trigger,
    waypoint::{Waypoint, WaypointLink},
};

use super::Transaction;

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

impl Transaction<'_> {
    pub(crate) fn add_waypoint(&mut self, waypoint: Waypoint) -> Id {
        let id = self.new_id();
        self.set_waypoint(id, Some(waypoint));
        id
    }

    pub(crate) fn add_trigger(&mut self, trigger: Trigger) -> Id {
        let id = self.new_id();
        self.set_trigger(id, Some(trigger));
        id
    }

    /// Does nothing if either end has been deleted, as it may have been while the link was being worked out.
    pub(crate) fn add_link(&mut self, link: WaypointLink) {
        if [link.from, link.to].iter().all(|end| self.level().waypoints.contains_key(end)) {
            let id = self.new_id();
            self.set_link(id, Some(link));
        }
    }
}
