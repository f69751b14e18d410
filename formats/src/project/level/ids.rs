//! Keeps the ids in a level unique.

use std::collections::{BTreeMap, BTreeSet};

use super::Level;
use crate::project::{
    Id,
    visit::{Field, ItemKind, Visit},
};

/// Renumbers the items whose ids are in `taken`, and adds every item's id to it. Returns old ids mapped to new.
fn renumber<T>(items: &mut BTreeMap<Id, T>, taken: &mut BTreeSet<Id>, last: &mut Id) -> BTreeMap<Id, Id> {
    let clashing: Vec<Id> = items.keys().copied().filter(|&id| !taken.insert(id)).collect();
    let mut changes = BTreeMap::new();
    for old in clashing {
        last.0 += 1;
        if let Some(item) = items.remove(&old) {
            items.insert(*last, item);
        }
        changes.insert(old, *last);
    }
    changes
}

impl Level {
    /// The highest id in use, of any kind.
    pub fn last_id(&self) -> Id {
        let placed = self.objects.keys().next_back().max(self.waypoints.keys().next_back());
        let paths = self.links.keys().next_back().max(self.routes.keys().next_back());
        placed.max(paths).max(self.triggers.keys().next_back()).copied().unwrap_or_default()
    }

    pub fn has_id(&self, id: Id) -> bool {
        self.objects.contains_key(&id)
            || self.waypoints.contains_key(&id)
            || self.links.contains_key(&id)
            || self.routes.contains_key(&id)
            || self.triggers.contains_key(&id)
            || self.terrain.layers.iter().any(|layer| layer.id == id)
    }

    /// A merge or a hand edit can give one id to items of different kinds. Each reference says which kind it means, so
    /// one of them can be renumbered safely. The kinds that saved games refer to keep their ids.
    pub(super) fn deduplicate_ids(&mut self) {
        let (taken, last) = (&mut self.objects.keys().copied().collect(), &mut self.last_id());
        renumber(&mut self.triggers, taken, last);
        let routes = renumber(&mut self.routes, taken, last);
        let waypoints = renumber(&mut self.waypoints, taken, last);
        renumber(&mut self.links, taken, last);
        if routes.is_empty() && waypoints.is_empty() {
            return;
        }
        self.visit(&mut |field| {
            let (changes, id) = match field {
                Field::Reference(ItemKind::Route, id) => (&routes, id),
                Field::Reference(ItemKind::Waypoint, id) => (&waypoints, id),
                _ => return,
            };
            *id = changes.get(id).copied().unwrap_or(*id);
        });
    }
}
