//! The edits that the checks have yet to apply. A later edit of an item replaces an earlier one.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::take,
};

use ridgeline_formats::project::{
    Id, Project, Region, Terrain,
    object::Object,
    story::Trigger,
    waypoint::{PatrolRoute, Waypoint, WaypointLink},
};

use crate::{
    Refresh, Session,
    document::{Change, LevelSettings},
};

#[derive(Default)]
pub(super) struct PendingEdits {
    pub changes: BTreeSet<Change>,
    pub project: Option<Project>,
    pub level_name: Option<String>,
    /// An asset now loads differently.
    pub assets: bool,
    pub settings: Option<LevelSettings>,
    pub terrain: Option<Terrain>,
    /// Samples of the queue's terrain that differ from the checks'.
    pub changed_samples: Vec<Region>,
    pub objects: BTreeMap<Id, Option<Object>>,
    pub waypoints: BTreeMap<Id, Option<Waypoint>>,
    pub links: BTreeMap<Id, Option<WaypointLink>>,
    pub routes: BTreeMap<Id, Option<PatrolRoute>>,
    pub triggers: BTreeMap<Id, Option<Trigger>>,
}

pub(super) struct EditQueue {
    pending: PendingEdits,
    /// Kept current tile by tile, since even a shallow copy of a large terrain costs more than a dab of the brush.
    terrain: Terrain,
}

impl EditQueue {
    pub(super) fn new(session: &Session) -> Self {
        Self { pending: PendingEdits::default(), terrain: session.document.level().terrain.clone() }
    }

    pub(super) fn push(&mut self, session: &Session, refresh: &Refresh) {
        let (edits, level) = (&mut self.pending, session.document.level());
        for change in &refresh.changes {
            match *change {
                Change::Game | Change::Definitions => edits.project = Some(session.document.project().clone()),
                Change::Settings => edits.settings = Some(LevelSettings::of(level)),
                Change::Object(id) => _ = edits.objects.insert(id, level.objects.get(&id).cloned()),
                Change::Waypoint(id) => _ = edits.waypoints.insert(id, level.waypoints.get(&id).cloned()),
                Change::Link(id) => _ = edits.links.insert(id, level.links.get(&id).cloned()),
                Change::Route(id) => _ = edits.routes.insert(id, level.routes.get(&id).cloned()),
                Change::Trigger(id) => _ = edits.triggers.insert(id, level.triggers.get(&id).cloned()),
                Change::File(_) | Change::ImportSettings(_) | Change::Terrain | Change::Layers | Change::Tile(_) => {}
            }
        }
        edits.level_name = Some(session.document.level_name().into());
        edits.changes.extend(refresh.changes.iter().cloned());
        edits.assets |= refresh.assets;
        if refresh.changes.contains(&Change::Layers) {
            self.terrain.layers.clone_from(&level.terrain.layers);
        }
        if refresh.changes.contains(&Change::Terrain) {
            self.terrain = level.terrain.clone();
            (edits.terrain, edits.changed_samples) = (Some(level.terrain.clone()), Vec::new());
        } else if let Some(samples) = refresh.heights {
            self.terrain.update_from(&level.terrain, samples);
            edits.changed_samples.extend((edits.changed_samples.last() != Some(&samples)).then_some(samples));
        }
    }

    /// Brings `terrain` up to date, and returns the other edits.
    pub(super) fn take(&mut self, terrain: &mut Terrain) -> PendingEdits {
        let edits = take(&mut self.pending);
        if let Some(whole) = &edits.terrain {
            terrain.clone_from(whole);
        }
        if edits.changes.contains(&Change::Layers) {
            terrain.layers.clone_from(&self.terrain.layers);
        }
        edits.changed_samples.iter().for_each(|&samples| terrain.update_from(&self.terrain, samples));
        edits
    }
}
