//! Finds solids that penetrate each other, rather than only touch.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use ridgeline_formats::{bounds::Aabb, project::Id};

use super::{
    broad_phase::overlap,
    convex::Convex,
    scene::{Placement, Scene, Solid},
};

/// Metres by which two solids may overlap and still count as touching.
const TOLERANCE: f32 = 0.03;

impl Scene<'_> {
    /// The other solids that `solid` penetrates, in order of id.
    pub(crate) fn penetrating(&self, id: Id, solid: &Solid) -> Vec<Id> {
        let mut found = Vec::new();
        self.solids.query_bounds(&solid.shape.bounds().transformed(&solid.placement.to_world), |other_id, other| {
            let twins = Arc::ptr_eq(&solid.shape, &other.shape)
                && solid.placement.to_world.abs_diff_eq(other.placement.to_world, TOLERANCE);
            // Shrinking a doorway narrows its opening too, so each must overlap the other while shrunk.
            if other_id != id && (twins || (overlaps_when_shrunk(solid, other) && overlaps_when_shrunk(other, solid))) {
                found.push(other_id);
            }
        });
        found.sort();
        found
    }
}

fn overlaps_when_shrunk(solid: &Solid, other: &Solid) -> bool {
    let (bounds, to_world) = (solid.shape.bounds(), solid.placement.to_world);
    let metres = Vec3::from([0, 1, 2].map(|axis| to_world.matrix3.col(axis).length())) * bounds.size();
    let factor = (1.0 - 2.0 * TOLERANCE / metres).max(Vec3::splat(0.1));
    let about_centre = Affine3A::from_translation(bounds.centre() * (1.0 - factor)) * Affine3A::from_scale(factor);
    let shrunk = Placement::new(to_world * about_centre);
    let theirs = other.shape.bounds().transformed(&other.placement.to_world);
    let mut reaches = false;
    solid.shape.for_each_convex(theirs.transformed(&shrunk.to_local), &shrunk.to_world, |_, convex| {
        let spans = Vec3::AXES.map(|axis| convex.project(Vec3::ZERO, axis));
        let around = Aabb { min: spans.map(|span| span.0).into(), max: spans.map(|span| span.1).into() };
        if !reaches && overlap(&around, &theirs) {
            let Placement { to_world, to_local } = &other.placement;
            let visit = |_, second: &Convex| reaches = reaches || convex.intersects(second);
            other.shape.for_each_convex(around.transformed(to_local), to_world, visit);
        }
    });
    reaches
}
