//! Keeps the colliders round many simulated moves in one area. Building a hull costs more than sweeping against it.

use std::{collections::BTreeMap, ops::Range};

use glam::Vec3;
use ridgeline_formats::{bounds::Aabb, project::Id};

use super::{
    broad_phase::{PackedBounds, expanded},
    scene::{Placement, Scene},
    sweep::{Colliders, Cylinder, Hull},
};
use crate::maths::floor;

/// Metres along the side of the cube of places that share one list of hulls.
const CELL: f32 = 2.0;
/// Metres that a move's reach is rounded up to, so that moves of about one length share a list.
const REACH_STEP: f32 = 1.0;

/// A cube of places for the feet, the reach across and up, whether it is underground, and the caller's key.
type CellKey<K> = ([i32; 5], bool, K);

/// What it gives for a move never depends on the moves before.
pub(crate) struct HullCache<K> {
    /// Has the slabs of every hull so far, and the hulls of the latest move.
    nearby: Colliders,
    /// By prop, and by convex shape within it.
    static_hulls: BTreeMap<(Id, u32), Hull>,
    /// The part of `lists` that each cell has.
    cells: BTreeMap<CellKey<K>, Range<usize>>,
    latest: Option<(CellKey<K>, Range<usize>)>,
    lists: Vec<Hull>,
}

impl<K: Copy + Ord> HullCache<K> {
    /// For moves near `origin`.
    pub(crate) fn new(origin: Vec3) -> Self {
        let nearby = Colliders::at(origin);
        Self { nearby, static_hulls: BTreeMap::new(), cells: BTreeMap::new(), latest: None, lists: Vec::new() }
    }

    /// As `Colliders::gather`, but with no dynamic props other than `props`. `key` must tell apart all the `props` and
    /// sizes of body that it is used with.
    pub(crate) fn gather(
        &mut self,
        scene: &Scene,
        (key, props): (K, &[(Id, Placement)]),
        body: &Cylinder,
        reach: Vec3,
    ) -> &mut Colliders {
        let [x, y, z] = (body.feet / CELL).to_array().map(floor);
        let [across, up] = [reach.x.max(reach.z), reach.y / 3.0].map(|metres| (metres / REACH_STEP) as i32 + 1);
        let key = ([x, y, z, across, up], scene.ground.is_underground(body.feet), key);
        let list = match &self.latest {
            Some((latest, list)) if *latest == key => list.clone(),
            _ => {
                let list = self.cells.get(&key).cloned().unwrap_or_else(|| self.add_cell(scene, props, body, key));
                self.latest.insert((key, list)).1.clone()
            }
        };
        let region = expanded(body.bounds(), reach);
        let local =
            PackedBounds::new(Aabb { min: region.min - self.nearby.origin, max: region.max - self.nearby.origin });
        self.nearby.hulls.clear();
        self.nearby.hulls.extend(self.lists[list].iter().filter(|hull| hull.bounds.overlaps(&local)));
        self.nearby.near_cliff = scene.ground.has_cliff(&region);
        &mut self.nearby
    }

    fn add_cell(&mut self, scene: &Scene, props: &[(Id, Placement)], body: &Cylinder, key: CellKey<K>) -> Range<usize> {
        let Self { nearby, static_hulls, lists, .. } = self;
        let ([x, y, z, across, up], first) = (key.0.map(|count| count as f32), lists.len());
        let middle = Cylinder { feet: (Vec3::new(x, y, z) + 0.5) * CELL, ..*body };
        let region = expanded(middle.bounds(), Vec3::new(across, up * 3.0, across) * REACH_STEP + CELL * 0.5);
        scene.solids.query_bounds(&region, |id, solid| {
            let held = props.iter().find(|prop| prop.0 == id).map(|prop| &prop.1);
            let Some(placement) = held.or((!solid.is_dynamic).then_some(&solid.placement)) else { return };
            solid.for_each_convex(placement, &region, |part, convex| {
                let mut build = || nearby.build_hull(Some(id), convex);
                if convex.may_overlap(&region) {
                    lists.push(if held.is_some() {
                        build()
                    } else {
                        *static_hulls.entry((id, part)).or_insert_with(build)
                    });
                }
            });
        });
        scene.ground.for_each_convex(body.feet, &region, |convex| {
            lists.extend(convex.may_overlap(&region).then(|| nearby.build_hull(None, convex)));
        });
        self.cells.insert(key, first..lists.len());
        first..lists.len()
    }
}
