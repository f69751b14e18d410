//! A document together with its loaded assets, its simulation world and its selection.

pub(crate) mod world_update;

use std::{collections::BTreeSet, sync::Arc};

use glam::Vec3;
use ridgeline_formats::{
    AssetPath, Error,
    assets::Assets,
    language,
    project::{Id, Region, Visit, prefab, script::is_script},
};
use ridgeline_sim::{RayHit, World};

use crate::document::{Change, Document};

/// How far a picking ray goes, in metres.
pub(crate) const MAX_PICK_DISTANCE: f32 = 20_000.0;

/// A document with what is derived from it: its assets and the world that Play starts on.
pub struct Session {
    pub document: Document,
    /// Objects and waypoints.
    pub selection: BTreeSet<Id>,
    assets: Arc<Assets>,
    world: Arc<World>,
}

/// What [`Session::refresh`] changed, so that the render scene can update the same parts.
#[derive(Debug, Default)]
pub struct Refresh {
    pub objects: BTreeSet<Id>,
    pub heights: Option<Region>,
    pub terrain: bool,
    pub environment: bool,
    /// Files were added or removed, or an asset now loads differently.
    pub assets: bool,
    /// Files other than scripts were added, changed or removed.
    pub files: bool,
    /// The scripts that were added, changed or removed.
    pub scripts: Vec<AssetPath>,
    /// The list of what can be placed may differ.
    pub placeables: bool,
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
    pub fn raycast_point(&self, origin: Vec3, direction: Vec3, ignoring: &[Id]) -> Option<Vec3> {
        Some(origin + direction * self.raycast(origin, direction, |id| ignoring.contains(&id))?.distance)
    }

    pub(crate) fn raycast(&self, origin: Vec3, direction: Vec3, ignores: impl Fn(Id) -> bool) -> Option<RayHit> {
        let mut passed = Vec::new();
        loop {
            let hit = self.world.raycast_ignoring(origin, direction, MAX_PICK_DISTANCE, &passed)?;
            match hit.object {
                Some(id) if ignores(id) || self.document.object_index().hidden().contains(&id) => passed.push(id),
                _ => return Some(hit),
            }
        }
    }

    /// Reloads files that have changed on disk, at the next refresh. Returns those that our own save did not write.
    pub fn reload(&mut self, mut paths: BTreeSet<AssetPath>) -> BTreeSet<AssetPath> {
        paths.retain(|path| self.document.note_changed_file(path));
        let assets = paths.iter().filter(|path| ![prefab::FOLDER, language::FOLDER].contains(&path.folder()));
        assets.for_each(|path| self.assets.invalidate_file(path));
        paths
    }

    /// Why the level shows placeholders, if it does.
    pub fn asset_problems(&self) -> Vec<Error> {
        let named = self.document.level().asset_paths();
        named.iter().filter_map(|(kind, path)| self.assets.load(*kind, path).err()).collect()
    }

    /// Brings the assets, the world and the selection up to date, touching only what changed.
    pub fn refresh(&mut self) -> Refresh {
        let changes = self.document.take_changes();
        if changes.is_empty() {
            return Refresh::default();
        }
        let (project, level, assets) = (self.document.project(), self.document.level(), &*self.assets);
        let (mut reloaded, mut scripts) = (false, Vec::new());
        for path in changes.iter().filter_map(changed_asset) {
            assets.set_settings(path, project.imports.get(path).cloned().unwrap_or_default());
            // Models find their textures by name, so any of them may use this file.
            if changes.contains(&Change::File(path.clone())) {
                assets.invalidate_file(path);
            }
            // A script changes with each key that is typed, and nothing that is drawn depends on it.
            if is_script(path) { scripts.push(path.clone()) } else { reloaded = true }
        }
        let world = Arc::make_mut(&mut self.world);
        let updated = world_update::apply_changes(world, &changes, level, &project.definitions, assets, reloaded);
        self.selection.retain(|&id| self.document.position(id).is_some());
        Refresh {
            objects: updated.objects,
            heights: updated.heights,
            terrain: changes.contains(&Change::Terrain) || changes.contains(&Change::Layers),
            environment: changes.contains(&Change::Settings),
            assets: reloaded,
            files: changes.iter().any(is_listed_file),
            placeables: changes.iter().any(is_listed_file) || changes.contains(&Change::Definitions),
            scripts,
            anything: true,
            changes,
        }
    }
}

/// A language's files and scripts change with each key that is typed, which alters no list of files.
fn is_listed_file(change: &Change) -> bool {
    matches!(change, Change::File(path) if path.split('/').next() != Some(language::FOLDER) && !is_script(path))
}

/// Levels, prefabs and languages are files too, but are never loaded as assets.
fn changed_asset(change: &Change) -> Option<&AssetPath> {
    match change {
        Change::File(path) if matches!(path.split('/').next(), Some("levels" | prefab::FOLDER | language::FOLDER)) => {
            None
        }
        Change::File(path) | Change::ImportSettings(path) => Some(path),
        _ => None,
    }
}
