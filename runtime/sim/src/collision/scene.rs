//! The terrain and the solid props at one moment, and queries against them.

use std::{collections::BTreeMap, sync::Arc};

use glam::{Affine3A, Vec3};
use ridgeline_formats::{bounds::Aabb, project::Id};

use super::{
    grid::Grid,
    ground::{Faces, Ground},
    piece::{Piece, Probe},
    shape::Shape,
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
pub(crate) enum Door {
    /// The player, and any character that opens doors, can open it.
    Unlocked,
    Barred,
}

pub(crate) struct Solid {
    pub(crate) shape: Arc<Shape>,
    pub(crate) placement: Placement,
    /// Play can move or remove it.
    pub(crate) loose: bool,
    pub(crate) door: Option<Door>,
}

impl Solid {
    /// Where a ray hits it, if it had this placement.
    pub(crate) fn cast(&self, placement: &Placement, origin: Vec3, direction: Vec3, max: f32) -> Option<(f32, Vec3)> {
        let to_local = &placement.to_local;
        let (distance, normal) =
            self.shape.cast(to_local.transform_point3(origin), to_local.transform_vector3(direction), max)?;
        let normal = (to_local.matrix3.transpose() * normal).normalize_or(-direction);
        Some((distance, if normal.dot(direction) > 0.0 { -normal } else { normal }))
    }
}

/// The dynamic props that are not where they were placed. None means out of play.
pub(crate) type Moved = BTreeMap<Id, Option<Placement>>;

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) ground: &'a Ground,
    pub(crate) solids: &'a Grid<Arc<Solid>>,
    pub(crate) moved: &'a Moved,
    pub(crate) ignored: &'a [Id],
    /// Doors up to this kind are left out.
    pub(crate) through: Option<Door>,
}

impl<'a> Scene<'a> {
    pub(crate) fn ignoring(self, ignored: &'a [Id]) -> Self {
        Self { ignored, ..self }
    }

    /// None if it is not part of this scene.
    pub(crate) fn placement(&self, id: Id, solid: &'a Solid) -> Option<&'a Placement> {
        if self.ignored.contains(&id) {
            return None;
        }
        if !solid.loose {
            return Some(&solid.placement);
        }
        match self.moved.get(&id) {
            Some(placement) => placement.as_ref(),
            None => Some(&solid.placement).filter(|_| solid.door.is_none() || solid.door > self.through),
        }
    }

    pub(crate) fn cast(&self, origin: Vec3, direction: Vec3, max: f32) -> Option<RayHit> {
        let ground = self.ground.cast_against(Faces::Both, origin, direction, max);
        let mut nearest = ground.map(|(distance, normal)| RayHit { distance, normal, object: None });
        let mut max = nearest.map_or(max, |hit| hit.distance);
        self.solids.along(origin, direction, max, |id, solid| {
            let hit = self.placement(id, solid).and_then(|placement| solid.cast(placement, origin, direction, max));
            if let Some((distance, normal)) = hit.filter(|hit| nearest.is_none() || hit.0 < max) {
                (nearest, max) = (Some(RayHit { distance, normal, object: Some(id) }), distance);
            }
            max
        });
        nearest
    }

    pub(crate) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, distance) = (to - from).normalize_and_length();
        distance == 0.0 || self.cast(from, direction, distance).is_none()
    }

    /// Visits the convex shapes of props that may overlap `region`.
    pub(super) fn pieces(&self, region: &Aabb, mut visit: impl FnMut(Id, &Piece)) {
        self.solids.within(region, |id, solid| {
            if let Some(Placement { to_world, to_local }) = self.placement(id, solid) {
                solid.shape.pieces(region.transformed(to_local), to_world, |piece| visit(id, piece));
            }
        });
    }

    /// In order of id.
    pub(crate) fn touching(&self, probe: &Probe) -> Vec<Id> {
        let mut found = Vec::new();
        self.pieces(&probe.bounds(), |id, piece| {
            if found.last() != Some(&id) && piece.touches(probe) {
                found.push(id);
            }
        });
        found.sort();
        found
    }
}
