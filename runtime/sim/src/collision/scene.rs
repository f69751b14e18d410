//! The terrain and the solid props at one moment, and queries against them.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Affine3A, Vec3};
use ridgeline_formats::{bounds::Aabb, project::Id};

use super::{
    broad_phase::{SpatialGrid, overlap},
    convex::{Convex, OverlapQuery},
    liquids::Liquids,
    shape::CollisionShape,
    terrain::{Faces, TerrainCollider},
};

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    pub distance: f32,
    /// Faces the ray.
    pub normal: Vec3,
    /// None for the terrain.
    pub object: Option<Id>,
}

#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub(crate) to_world: Affine3A,
    pub(crate) to_local: Affine3A,
}

impl Placement {
    pub(crate) fn new(to_world: Affine3A) -> Self {
        Self { to_world, to_local: to_world.inverse() }
    }
}

/// Kinds of door, from the easiest to pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DoorKind {
    /// The player, and any character that opens doors, can open it.
    Unlocked,
    Locked,
}

pub(crate) struct Solid {
    pub(crate) shape: Arc<CollisionShape>,
    pub(crate) placement: Placement,
    /// Play can move or remove it.
    pub(crate) is_dynamic: bool,
    pub(crate) door: Option<DoorKind>,
}

impl Solid {
    /// Visits its convex shapes that may overlap `region`, if it had this placement, each with its index.
    pub(super) fn for_each_convex(&self, at: &Placement, region: &Aabb, visit: impl FnMut(u32, &Convex)) {
        self.shape.for_each_convex(region.transformed(&at.to_local), &at.to_world, visit);
    }

    /// Where a ray hits it, if it had this placement.
    pub(crate) fn raycast(&self, at: &Placement, origin: Vec3, direction: Vec3, max: f32) -> Option<(f32, Vec3)> {
        self.cast(at, [origin, direction], max, false)
    }

    fn cast(&self, at: &Placement, [origin, direction]: [Vec3; 2], max: f32, hits_clip: bool) -> Option<(f32, Vec3)> {
        let to_local = &at.to_local;
        let (from, along) = (to_local.transform_point3(origin), to_local.transform_vector3(direction));
        let (distance, normal) = self.shape.raycast(from, along, max, hits_clip)?;
        let normal = (to_local.matrix3.transpose() * normal).normalize_or(-direction);
        Some((distance, if normal.dot(direction) > 0.0 { -normal } else { normal }))
    }
}

/// The dynamic props that are not where they were placed. None means out of play.
#[derive(Clone, Default)]
pub(crate) struct MovedSolids {
    pub(crate) placements: BTreeMap<Id, Option<Placement>>,
    /// Those that a script has moved, with their bounds. They count as out of play where the broad phase has them.
    pub(crate) roaming: BTreeMap<Id, (Aabb, Placement, Arc<Solid>)>,
}

impl FromIterator<(Id, Option<Placement>)> for MovedSolids {
    fn from_iter<I: IntoIterator<Item = (Id, Option<Placement>)>>(placements: I) -> Self {
        Self { placements: placements.into_iter().collect(), roaming: BTreeMap::new() }
    }
}

pub(crate) const AS_PLACED: &MovedSolids = &NOTHING_MOVED;
static NOTHING_MOVED: MovedSolids = MovedSolids { placements: BTreeMap::new(), roaming: BTreeMap::new() };

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) ground: &'a TerrainCollider,
    pub(crate) solids: &'a SpatialGrid<Arc<Solid>>,
    pub(crate) liquids: &'a Liquids,
    pub(crate) moved: &'a MovedSolids,
    pub(crate) ignored: &'a [Id],
    /// Doors up to this kind are left out.
    pub(crate) ignored_doors: Option<DoorKind>,
    /// Rays stop at clip brushes, as bodies do.
    pub(crate) hits_clip: bool,
}

impl<'a> Scene<'a> {
    pub(crate) fn ignoring(self, ignored: &'a [Id]) -> Self {
        Self { ignored, ..self }
    }

    /// For rays that find out where a body could go.
    pub(crate) fn with_clip(self) -> Self {
        Self { hits_clip: true, ..self }
    }

    /// None if it is not part of this scene.
    pub(crate) fn placement(&self, id: Id, solid: &'a Solid) -> Option<&'a Placement> {
        if self.ignored.contains(&id) {
            return None;
        }
        if !solid.is_dynamic {
            return Some(&solid.placement);
        }
        match self.moved.placements.get(&id) {
            Some(placement) => placement.as_ref(),
            None => Some(&solid.placement).filter(|_| solid.door.is_none() || solid.door > self.ignored_doors),
        }
    }

    pub(crate) fn raycast(&self, origin: Vec3, direction: Vec3, max: f32) -> Option<RayHit> {
        let ground = self.ground.raycast_faces(Faces::Both, origin, direction, max);
        let mut nearest = ground.map(|(distance, normal)| RayHit { distance, normal, object: None });
        let (ray, mut max) = ([origin, direction], nearest.map_or(max, |hit| hit.distance));
        self.solids.query_ray(origin, direction, max, |id, solid| {
            let hit = self.placement(id, solid).and_then(|placement| solid.cast(placement, ray, max, self.hits_clip));
            if let Some((distance, normal)) = hit.filter(|hit| nearest.is_none() || hit.0 < max) {
                (nearest, max) = (Some(RayHit { distance, normal, object: Some(id) }), distance);
            }
            max
        });
        for (&id, (bounds, placement, solid)) in self.moved.roaming.iter().filter(|it| !self.ignored.contains(it.0)) {
            let hit = bounds.clip_ray(origin, direction).and_then(|_| solid.cast(placement, ray, max, self.hits_clip));
            if let Some((distance, normal)) = hit {
                (nearest, max) = (Some(RayHit { distance, normal, object: Some(id) }), distance);
            }
        }
        nearest
    }

    /// Whether there is line of sight between two points.
    pub(crate) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        distance == 0.0 || self.raycast(from, direction, distance).is_none()
    }

    /// Visits the convex shapes of props that may overlap `region`.
    pub(super) fn for_each_convex(&self, region: &Aabb, mut visit: impl FnMut(Id, &Convex)) {
        self.for_each_solid(region, |id, solid, placement| {
            solid.for_each_convex(placement, region, |_, convex| visit(id, convex));
        });
    }

    /// Visits the props that may overlap `region`, where they are now.
    #[inline]
    pub(crate) fn for_each_solid(&self, region: &Aabb, mut visit: impl FnMut(Id, &Solid, &Placement)) {
        self.solids.query_bounds(region, |id, solid| {
            if let Some(placement) = self.placement(id, solid) {
                visit(id, solid, placement);
            }
        });
        for (&id, (bounds, placement, solid)) in &self.moved.roaming {
            if overlap(bounds, region) && !self.ignored.contains(&id) {
                visit(id, solid, placement);
            }
        }
    }

    /// In order of id.
    pub(crate) fn query_overlap(&self, query: &OverlapQuery) -> Vec<Id> {
        let mut found = Vec::new();
        self.for_each_convex(&query.bounds(), |id, convex| {
            if found.last() != Some(&id) && convex.intersects(query) {
                found.push(id);
            }
        });
        found.sort();
        found
    }
}
