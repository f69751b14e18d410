//! A document together with its loaded assets, its simulation world and its selection.

mod brushwork;
pub(crate) mod world_update;

use std::{collections::BTreeSet, sync::Arc};

use glam::Vec3;
use ridgeline_formats::{
    AssetPath, Error,
    assets::Assets,
    language,
    project::{Id, Region, Visit, prefab, script::is_script},
};
use ridgeline_sim::World;

use self::brushwork::PlacedBrushwork;
pub(crate) use self::brushwork::is_unseen;
use crate::document::{Change, Document};

/// How far a picking ray goes, in metres.
pub(crate) const MAX_PICK_DISTANCE: f32 = 20_000.0;
/// Beyond this, a ray only grazes the work plane.
const MAX_WORK_PLANE_DISTANCE: f32 = 10_000.0;

/// A document with what is derived from it: its assets and the world that Play starts on.
pub struct Session {
    pub document: Document,
    /// Objects and waypoints.
    pub selection: BTreeSet<Id>,
    /// The height above which the viewport shows nothing, and rays find nothing.
    pub cut_above: Option<f32>,
    /// The height of the work plane: the floor of the storey that is being worked on.
    pub work_height: f32,
    assets: Arc<Assets>,
    world: Arc<World>,
    brushwork: PlacedBrushwork,
}

/// What a picking ray meets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RayHit {
    pub distance: f32,
    /// Faces the ray. Zero if it begins inside a solid, as it may where a wall is cut.
    pub normal: Vec3,
    /// None for the terrain or the work plane.
    pub object: Option<Id>,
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
    pub fn new(mut document: Document) -> Self {
        document.upkeep = crate::plan::settle;
        let assets = Arc::new(Assets::new(document.source(), document.project().imports.clone()));
        let world = Arc::new(World::new(document.level(), &document.project().definitions, &assets));
        Self {
            brushwork: PlacedBrushwork::of(document.level()),
            document,
            selection: BTreeSet::new(),
            cut_above: None,
            work_height: 0.0,
            assets,
            world,
        }
    }

    pub fn assets(&self) -> &Arc<Assets> {
        &self.assets
    }

    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    /// The distances between which a ray is below [`Self::cut_above`]. None if it never is.
    pub fn visible_span(&self, origin: Vec3, direction: Vec3) -> Option<[f32; 2]> {
        let Some(cut) = self.cut_above else { return Some([0.0, MAX_PICK_DISTANCE]) };
        let crossing = (cut - origin.y) / direction.y;
        if origin.y <= cut {
            Some([0.0, if direction.y > 0.0 { crossing.min(MAX_PICK_DISTANCE) } else { MAX_PICK_DISTANCE }])
        } else {
            (0.0..MAX_PICK_DISTANCE).contains(&crossing).then_some([crossing, MAX_PICK_DISTANCE])
        }
    }

    /// As [`Self::raycast_point`], but where there is no ground the work plane stands in for it.
    pub fn working_point(&self, origin: Vec3, direction: Vec3) -> Option<Vec3> {
        Some(origin + direction * self.raycast_or_work_plane(origin, direction)?.distance)
    }

    pub(crate) fn raycast_or_work_plane(&self, origin: Vec3, direction: Vec3) -> Option<RayHit> {
        let distance = (self.work_height - origin.y) / direction.y;
        let has_plane = self.document.level().terrain.is_absent || self.cut_above.is_some();
        let on_plane = RayHit { distance, normal: Vec3::Y, object: None };
        let on_plane = (has_plane && (0.0..MAX_WORK_PLANE_DISTANCE).contains(&distance)).then_some(on_plane);
        self.raycast(origin, direction, |_| false).or(on_plane)
    }

    /// The first ground or solid along a ray, passing through what is hidden or cut away.
    pub fn raycast_point(&self, origin: Vec3, direction: Vec3, ignoring: &[Id]) -> Option<Vec3> {
        Some(origin + direction * self.raycast(origin, direction, |id| ignoring.contains(&id))?.distance)
    }

    pub(crate) fn raycast(&self, origin: Vec3, direction: Vec3, ignores: impl Fn(Id) -> bool) -> Option<RayHit> {
        let ([near, far], mut passed) = (self.visible_span(origin, direction)?, Vec::new());
        loop {
            let hit = self.world.raycast_ignoring(origin + direction * near, direction, far - near, &passed)?;
            match hit.object {
                Some(id) if ignores(id) || self.document.object_index().hidden().contains(&id) => passed.push(id),
                _ => return Some(RayHit { distance: near + hit.distance, normal: hit.normal, object: hit.object }),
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
        updated.objects.iter().for_each(|id| self.brushwork.set(*id, level.objects.get(id)));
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
