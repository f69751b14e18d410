//! Brings a world up to date with edits to its level. The session's world and the checks' copy both go through here.

use std::collections::BTreeSet;

use ridgeline_formats::{
    assets::Assets,
    project::{Definitions, Id, Level, Region, script::is_script},
};
use ridgeline_sim::World;

use crate::document::Change;

/// What was rebuilt.
#[derive(Default)]
pub(crate) struct WorldUpdate {
    pub objects: BTreeSet<Id>,
    /// None if the terrain is as it was, or was replaced whole.
    pub heights: Option<Region>,
}

/// `level`, `definitions` and `assets` are as they are after `changes`. `reloaded` says that an asset now loads
/// differently.
pub(crate) fn apply_changes(
    world: &mut World,
    changes: &BTreeSet<Change>,
    level: &Level,
    definitions: &Definitions,
    assets: &Assets,
    reloaded: bool,
) -> WorldUpdate {
    let mut updated = WorldUpdate::default();
    for change in changes {
        match *change {
            Change::File(ref path) if is_script(path) => world.reload_scripts(assets),
            Change::File(_) | Change::ImportSettings(_) | Change::Game | Change::Definitions => {}
            Change::Settings => {
                world.set_environment(&level.environment);
                world.set_music(&level.music);
                world.set_loadout(level.loadout.as_ref());
                world.set_scripts(&level.scripts, assets);
            }
            Change::Terrain => world.set_terrain(&level.terrain, None),
            Change::Layers => world.set_layers(&level.terrain.layers),
            Change::Tile(_) if changes.contains(&Change::Terrain) => {}
            Change::Tile(tile) => {
                let samples = level.terrain.heights.samples_of(tile);
                updated.heights = Some(updated.heights.map_or(samples, |earlier| earlier.union(samples)));
            }
            Change::Object(id) => _ = updated.objects.insert(id),
            Change::Waypoint(id) => world.set_waypoint(id, level.waypoints.get(&id)),
            Change::Link(id) => world.set_link(id, level.links.get(&id)),
            Change::Route(id) => world.set_route(id, level.routes.get(&id)),
            Change::Trigger(id) => world.set_trigger(id, level.triggers.get(&id)),
        }
    }
    if updated.heights.is_some() {
        world.set_terrain(&level.terrain, updated.heights);
    }
    if reloaded || changes.contains(&Change::Definitions) {
        world.set_definitions(definitions, assets);
        let affected = level.objects.iter().filter(|(_, object)| reloaded || object.is_dynamic());
        updated.objects.extend(affected.map(|(&id, _)| id));
    }
    for id in &updated.objects {
        world.set_object(*id, level.objects.get(id), assets);
    }
    updated
}
