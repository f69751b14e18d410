use std::{collections::BTreeSet, sync::Arc};

use glam::Vec3;
use ridgeline_formats::{
    AssetPath, Error,
    assets::Assets,
    prefab,
    project::{Id, Region, Visit},
};
use ridgeline_sim::{RayHit, World};

use crate::document::{Change, Document};

/// Metres within which the pointer finds things.
pub(crate) const REACH: f32 = 20_000.0;

/// A document with what is derived from it: its assets and the world that Play starts on.
pub struct Session {
    pub document: Document,
    /// Objects and waypoints.
    pub selection: BTreeSet<Id>,
    assets: Arc<Assets>,
    world: Arc<World>,
}

/// Whatever else mirrors the document, which is the drawn scene, must take these in.
#[derive(Debug, Default)]
pub struct Refresh {
    pub objects: BTreeSet<Id>,
    pub heights: Option<Region>,
    pub terrain: bool,
    pub environment: bool,
    /// Files were added or removed, or an asset now loads differently.
    pub assets: bool,
    /// The list of what can be placed may differ.
    pub catalogue: bool,
    pub anything: bool,
    pub(crate) changes: BTreeSet<Change>,
}

impl Session {
    pub fn new(document: Document) -> Self {
        let assets = Arc::new(Assets::new(document.source(), document.project().imports.clone()));
        let world = Arc::new(World::new(document.level(), &document.project().definitions, &assets));
        Self { document, selection: BTreeSet::new(), assets, world }
    }

    pub fn assets(&self) -> &Arc<Assets> {
        &self.assets
    }

    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    /// The first ground or solid along a ray, passing through what is hidden.
    pub fn surface_along(&self, origin: Vec3, direction: Vec3, ignoring: &[Id]) -> Option<Vec3> {
        Some(origin + direction * self.hit_along(origin, direction, |id| ignoring.contains(&id))?.distance)
    }

    pub(crate) fn hit_along(&self, origin: Vec3, direction: Vec3, ignores: impl Fn(Id) -> bool) -> Option<RayHit> {
        let mut passed = Vec::new();
        loop {
            let hit = self.world.cast_ray_ignoring(origin, direction, REACH, &passed)?;
            match hit.object {
                Some(id) if ignores(id) || self.document.roster().hidden().contains(&id) => passed.push(id),
                _ => return Some(hit),
            }
        }
    }

    /// Takes in files that have changed on disk, with the next refresh. Gives those that were not just saved by us.
    pub fn reload(&mut self, mut paths: BTreeSet<AssetPath>) -> BTreeSet<AssetPath> {
        paths.retain(|path| self.document.note_changed_file(path));
        paths.iter().filter(|path| path.folder() != prefab::FOLDER).for_each(|path| self.assets.forget_file(path));
        paths
    }

    /// Why the level shows placeholders, if it does.
    pub fn asset_problems(&self) -> Vec<Error> {
        let named = self.document.level().asset_paths();
        named.iter().filter_map(|(kind, path)| self.assets.load(*kind, path).err()).collect()
    }

    /// Brings the assets, the world and the selection up to date, at the cost of what changed.
    pub fn refresh(&mut self) -> Refresh {
        let changes = self.document.take_changes();
        let lists = |change: &Change| matches!(change, Change::File(_) | Change::Definitions);
        let mut refresh =
            Refresh { catalogue: changes.iter().any(lists), anything: !changes.is_empty(), ..Refresh::default() };
        if changes.is_empty() {
            return refresh;
        }
        let (project, level, assets) = (self.document.project(), self.document.level(), &*self.assets);
        let world = Arc::make_mut(&mut self.world);
        for change in &changes {
            match *change {
                Change::File(ref path) if matches!(path.split('/').next(), Some("levels" | prefab::FOLDER)) => {}
                Change::File(ref path) | Change::ImportSettings(ref path) => {
                    assets.set_settings(path, project.imports.get(path).cloned().unwrap_or_default());
                    refresh.assets = true;
                }
                Change::Game | Change::Definitions => {}
                Change::Settings => {
                    world.set_environment(&level.environment);
                    world.set_music(&level.music);
                    world.set_loadout(level.loadout.as_ref());
                    refresh.environment = true;
                }
                Change::Terrain => {
                    world.set_terrain(&level.terrain, None);
                    refresh.terrain = true;
                }
                Change::Layers => world.set_layers(&level.terrain.layers),
                Change::Tile(tile) if !refresh.terrain => {
                    let samples = level.terrain.heights.samples_of(tile);
                    refresh.heights = Some(refresh.heights.map_or(samples, |earlier| earlier.union(samples)));
                }
                Change::Tile(_) => {}
                Change::Object(id) => refresh.objects.extend([id]),
                Change::Waypoint(id) => world.set_waypoint(id, level.waypoints.get(&id)),
                Change::Link(id) => world.set_link(id, level.links.get(&id)),
                Change::Route(id) => world.set_route(id, level.routes.get(&id)),
                Change::Trigger(id) => world.set_trigger(id, level.triggers.get(&id)),
            }
        }
        refresh.terrain |= changes.contains(&Change::Layers);
        if refresh.heights.is_some() {
            world.set_terrain(&level.terrain, refresh.heights);
        }
        if refresh.assets || changes.contains(&Change::Definitions) {
            world.set_definitions(&project.definitions, assets);
            let affected = level.objects.iter().filter(|(_, object)| refresh.assets || object.changes_in_play());
            refresh.objects.extend(affected.map(|(&id, _)| id));
        }
        for id in &refresh.objects {
            world.set_object(*id, level.objects.get(id), assets);
        }
        self.selection.retain(|&id| self.document.position(id).is_some());
        Refresh { changes, ..refresh }
    }
}
