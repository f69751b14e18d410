//! Gathers the colliders near one body once a tick, and sweeps that body against them.
//!
//! A body is an upright cylinder. Each convex shape becomes a set of slabs, and widening each slab by the body's extent
//! turns the sweep into a raycast against planes. That gives exact normals, and a flat base for stairs and ledges.

use glam::{Affine3A, Vec3};
use ridgeline_formats::{bounds::Aabb, project::Id};

use super::{
    broad_phase::{PackedBounds, expanded, overlap},
    brush::BrushCollider,
    convex::{Convex, compass_direction},
    scene::{Placement, Scene, Solid},
    slab::{LANES, Slab, SlabBatch},
    terrain::TerrainCollider,
};
use crate::maths::flat;

/// The gap that bodies keep from props and walls, so that they never catch on a seam.
pub(crate) const SKIN: f32 = 0.004;
/// A body that is within this of something is touching it.
pub(crate) const CONTACT_DISTANCE: f32 = SKIN * 3.0;
/// A move that approaches a plane by less than this is parallel to it.
const PARALLEL: f32 = 1e-6;
/// The height, in radii, of the ring that keeps a body's head off cliffs.
const SHOULDER_HEIGHT: f32 = 2.2;
/// A hull's slab may stand in for a world axis from which it leans by up to this, in radians.
const AXIS_LEAN: f32 = 0.002;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Cylinder {
    pub(crate) feet: Vec3,
    pub(crate) radius: f32,
    pub(crate) height: f32,
}

impl Cylinder {
    pub(crate) fn bounds(&self) -> Aabb {
        let side = Vec3::new(self.radius, 0.0, self.radius);
        Aabb { min: self.feet - side, max: self.feet + side + Vec3::Y * self.height }
    }

    /// The point on its axis at a fraction of its height.
    pub(crate) fn point_at(&self, fraction: f32) -> Vec3 {
        self.feet + Vec3::Y * (self.height * fraction)
    }

    #[must_use]
    pub(crate) fn padded(self, by: f32) -> Self {
        Self { feet: self.feet - Vec3::Y * by, radius: self.radius + by, height: self.height + 2.0 * by }
    }

    /// From surface to surface; zero if they overlap.
    pub(crate) fn distance_to(&self, other: &Self) -> f32 {
        let horizontal = (flat(other.feet - self.feet).length() - self.radius - other.radius).max(0.0);
        let vertical =
            (other.feet.y - self.feet.y - self.height).max(self.feet.y - other.feet.y - other.height).max(0.0);
        (horizontal * horizontal + vertical * vertical).sqrt()
    }

    /// The distance at which a ray enters it.
    pub(crate) fn raycast(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let (offset, horizontal) = (flat(origin - self.feet), flat(direction));
        let (speed, nearing) = (horizontal.length_squared(), -offset.dot(horizontal));
        let outside = offset.length_squared() - self.radius * self.radius;
        let square = nearing * nearing - speed * outside;
        if square < 0.0 || (outside > 0.0 && nearing <= 0.0) {
            return None;
        }
        let (enter, leave) = self.bounds().clip_ray(origin, direction)?;
        if speed < 1e-12 {
            return Some(enter);
        }
        let enter = enter.max((nearing - square.sqrt()) / speed);
        (enter <= leave.min((nearing + square.sqrt()) / speed)).then_some(enter)
    }

    /// Whether it overlaps a transformed box.
    pub(crate) fn touches(&self, bounds: Aabb, transform: &Affine3A) -> bool {
        self.overlaps(&Convex::placed_box(bounds, transform))
    }

    pub(crate) fn touches_any(&self, brushes: &[BrushCollider], transform: &Affine3A) -> bool {
        let is_near = |brush: &&BrushCollider| overlap(&brush.bounds.transformed(transform), &self.bounds());
        brushes.iter().filter(is_near).any(|brush| self.overlaps(&brush.placed(transform)))
    }

    fn overlaps(&self, convex: &Convex) -> bool {
        let mut parted = false;
        convex.separating_axes(|axis| {
            parted |= Slab::new(convex, self.feet, axis).is_some_and(|slab| slab.nearer_face(Vec3::ZERO, self).0 > 0.0);
        });
        !parted
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// The fraction of the move that can be made.
    pub(crate) fraction: f32,
    pub(crate) normal: Vec3,
    /// The prop that was hit, if it was one.
    pub(crate) object: Option<Id>,
}

#[derive(Clone, Copy)]
pub(super) struct Hull {
    /// Measured from the origin, and padded so that culling by them never changes a result.
    pub(super) bounds: PackedBounds,
    /// Its first slab, and the one after its last.
    slabs: [u32; 2],
    first_batch: u32,
    /// None for another body, or the ground.
    object: Option<Id>,
}

/// Bounds that don't overlap, once both are padded, are parted by a slab and by more than the skin.
#[inline]
fn padded_for_culling(bounds: Aabb) -> Aabb {
    expanded(bounds, Vec3::splat(SKIN + (bounds.max - bounds.min).element_sum() * AXIS_LEAN))
}

#[derive(Clone, Default)]
pub(crate) struct Colliders {
    /// Slabs are measured from here, which keeps them precise on a large map.
    pub(super) origin: Vec3,
    slabs: Vec<Slab>,
    /// The same slabs, for ruling hulls out quickly.
    batches: Vec<SlabBatch>,
    pub(super) hulls: Vec<Hull>,
    pub(super) near_cliff: bool,
}

impl Colliders {
    pub(super) fn at(origin: Vec3) -> Self {
        Self { origin, ..Self::default() }
    }

    fn reset(&mut self, origin: Vec3) {
        (self.origin, self.near_cliff) = (origin, false);
        self.slabs.clear();
        self.batches.clear();
        self.hulls.clear();
    }

    /// Replaces its contents with everything that `body` could hit within `reach` along each axis.
    pub(crate) fn gather(&mut self, scene: &Scene, body: &Cylinder, reach: Vec3) {
        self.reset(body.feet);
        let region = expanded(body.bounds(), reach);
        self.near_cliff = scene.ground.has_cliff(&region);
        let mut add = |object: Option<Id>, convex: &Convex| {
            let is_out_of_reach = |slab: &Slab| slab.nearer_face(Vec3::ZERO, body).0 > slab.axis.abs().dot(reach);
            let first = self.slabs.len();
            if convex.may_overlap(&region) && self.add_slabs(convex, is_out_of_reach) {
                let hull = self.hull_from(first, object, convex.bounds(self.origin));
                self.hulls.push(hull);
            }
        };
        scene.for_each_convex(&region, |id, convex| add(Some(id), convex));
        scene.ground.for_each_convex(body.feet, &region, |convex| add(None, convex));
    }

    /// Replaces its contents with the part of one prop that lies in `region`.
    pub(crate) fn gather_prop(&mut self, id: Id, solid: &Solid, placement: &Placement, region: &Aabb) {
        self.reset(region.min);
        solid.for_each_convex(placement, region, |_, convex| {
            let hull = convex.may_overlap(region).then(|| self.build_hull(Some(id), convex));
            self.hulls.extend(hull);
        });
    }

    /// Adds none, and returns false, if any of them is out of reach.
    fn add_slabs(&mut self, convex: &Convex, is_out_of_reach: impl Fn(&Slab) -> bool) -> bool {
        let (first, mut out_of_reach) = (self.slabs.len(), false);
        convex.separating_axes(|axis| {
            let least = axis.length_squared() * 0.999_999;
            let is_parallel = |slab: &Slab| slab.axis.dot(axis) * slab.axis.dot(axis) >= least;
            if out_of_reach || self.slabs[first..].iter().take(8).any(is_parallel) {
                return;
            }
            if let Some(slab) = Slab::new(convex, self.origin, axis) {
                out_of_reach = is_out_of_reach(&slab);
                self.slabs.push(slab);
            }
        });
        if out_of_reach {
            self.slabs.truncate(first);
        }
        !out_of_reach
    }

    /// Stores its slabs, but doesn't make it an obstacle.
    pub(super) fn build_hull(&mut self, object: Option<Id>, convex: &Convex) -> Hull {
        let first = self.slabs.len();
        self.add_slabs(convex, |_| false);
        self.hull_from(first, object, convex.bounds(self.origin))
    }

    /// Of the slabs from `first` on.
    fn hull_from(&mut self, first: usize, object: Option<Id>, bounds: Aabb) -> Hull {
        let (slabs, first_batch) = ([first as u32, self.slabs.len() as u32], self.batches.len() as u32);
        self.batches.extend(self.slabs[first..].chunks(LANES).map(SlabBatch::new));
        Hull { bounds: PackedBounds::new(padded_for_culling(bounds)), slabs, first_batch, object }
    }

    #[inline(always)]
    fn any_slab(&self, hull: &Hull, test: impl Fn(&Slab) -> bool) -> bool {
        let count = ((hull.slabs[1] - hull.slabs[0]) as usize).div_ceil(LANES);
        self.batches[hull.first_batch as usize..][..count].iter().any(|batch| batch.any(&test))
    }

    #[inline]
    fn slabs_of(&self, hull: &Hull) -> &[Slab] {
        &self.slabs[hull.slabs[0] as usize..hull.slabs[1] as usize]
    }

    /// To cull by: the bounds of `body` all along `motion`.
    #[inline]
    fn swept_bounds(&self, body: &Cylinder, motion: Vec3) -> PackedBounds {
        let Aabb { min, max } = Cylinder { feet: body.feet - self.origin, ..*body }.bounds();
        let [back, on] = [motion - motion.abs(), motion + motion.abs()].map(|twice| twice * 0.5);
        PackedBounds::new(padded_for_culling(Aabb { min: min + back, max: max + on }))
    }

    #[inline]
    fn hulls_along(&self, body: &Cylinder, motion: Vec3) -> impl Iterator<Item = &Hull> {
        let region = self.swept_bounds(body, motion);
        self.hulls.iter().filter(move |hull| hull.bounds.overlaps(&region))
    }

    /// Makes another body an obstacle.
    pub(crate) fn add_body(&mut self, other: &Cylinder) {
        let (first, offset) = (self.slabs.len(), other.feet - self.origin);
        self.slabs.push(Slab { axis: Vec3::Y, flat_length: 0.0, low: offset.y, high: offset.y + other.height });
        self.slabs.extend((0..8).map(compass_direction).map(|axis| {
            let middle = offset.dot(axis);
            Slab { axis, flat_length: 1.0, low: middle - other.radius, high: middle + other.radius }
        }));
        let hull = self.hull_from(first, None, Cylinder { feet: offset, ..*other }.bounds());
        self.hulls.push(hull);
    }

    /// The distance to the nearest prop, negative inside one, and the direction away from it.
    pub(crate) fn clearance(&self, body: &Cylinder, counts: impl Fn(Id) -> bool) -> (f32, Vec3) {
        self.nearest(body, self.hulls.iter().filter(|hull| hull.object.is_some_and(&counts)))
    }

    /// As `clearance` from every prop, where that is less than the skin. Elsewhere it may give more.
    pub(crate) fn penetration(&self, body: &Cylinder) -> (f32, Vec3) {
        let parts = |slab: &Slab| {
            let (high, low) = slab.distances(body.feet - self.origin, body);
            (high > SKIN) | (low > SKIN)
        };
        let near = self.hulls_along(body, Vec3::ZERO);
        self.nearest(body, near.filter(|hull| hull.object.is_some() && !self.any_slab(hull, parts)))
    }

    fn nearest<'a>(&self, body: &Cylinder, hulls: impl Iterator<Item = &'a Hull>) -> (f32, Vec3) {
        let mut nearest = (f32::INFINITY, Vec3::Y);
        for hull in hulls {
            // A hull can't be the nearest if any one of its faces is further off than the nearest so far.
            let is_near = |slab: &Slab| slab.nearer_face(body.feet - self.origin, body).0 < nearest.0;
            if self.slabs_of(hull).iter().all(is_near) {
                nearest = self.separation(hull, body);
            }
        }
        nearest
    }

    /// Whether `body` could hit a prop within `reach` along each axis.
    pub(crate) fn has_prop_within(&self, body: &Cylinder, reach: Vec3) -> bool {
        let is_in_reach = |slab: &Slab| slab.nearer_face(body.feet - self.origin, body).0 <= slab.axis.abs().dot(reach);
        let around = expanded(Cylinder { feet: body.feet - self.origin, ..*body }.bounds(), reach);
        let region = PackedBounds::new(padded_for_culling(around));
        let mut near = self.hulls.iter().filter(|hull| hull.object.is_some() && hull.bounds.overlaps(&region));
        near.any(|hull| self.slabs_of(hull).iter().all(is_in_reach))
    }

    /// True only if `body` touches no hull anywhere along `motion`. It may be false for a near miss of a corner.
    pub(crate) fn misses_all(&self, body: &Cylinder, motion: Vec3) -> bool {
        let parts = |slab: &Slab| {
            let ((high, low), rate) = (slab.distances(body.feet - self.origin, body), slab.axis.dot(motion));
            ((high > SKIN) & (high + rate > SKIN)) | ((low > SKIN) & (low - rate > SKIN))
        };
        self.hulls_along(body, motion).all(|hull| self.any_slab(hull, parts))
    }

    /// For each hull of a prop above or below `body`: the range of heights that it blocks for the feet, and the normal
    /// at the top of that range.
    pub(crate) fn blocked_heights(&self, body: &Cylinder, mut visit: impl FnMut(Id, (f32, f32), Vec3)) {
        let place = body.feet - self.origin;
        let reach = Vec3::new(body.radius + SKIN * 2.0, f32::INFINITY, body.radius + SKIN * 2.0);
        let column = PackedBounds::new(Aabb { min: place - reach, max: place + reach });
        for hull in self.hulls.iter().filter(|hull| hull.bounds.overlaps(&column)) {
            let Some(id) = hull.object else { continue };
            let is_beside = |slab: &Slab| {
                let (over, under) = slab.distances(flat(place), body);
                (slab.axis.y.abs() < 1e-4) & ((over > SKIN) | (under > SKIN))
            };
            if self.any_slab(hull, is_beside) {
                continue;
            }
            let (mut low, mut high, mut normal) = (f32::MIN, f32::MAX, Vec3::Y);
            for slab in self.slabs_of(hull).iter().filter(|slab| slab.axis.y.abs() >= 1e-4) {
                let (over, under) = slab.distances(flat(place), body);
                let (top, bottom, up) =
                    if slab.axis.y > 0.0 { (over, under, slab.axis) } else { (under, over, -slab.axis) };
                low = low.max((bottom - SKIN) / up.y);
                if (SKIN - top) / up.y < high {
                    (high, normal) = ((SKIN - top) / up.y, up);
                }
            }
            if low < high {
                visit(id, (self.origin.y + low, self.origin.y + high), normal);
            }
        }
    }

    fn separation(&self, hull: &Hull, body: &Cylinder) -> (f32, Vec3) {
        let faces = self.slabs_of(hull).iter().map(|slab| slab.nearer_face(body.feet - self.origin, body));
        faces.fold((f32::NEG_INFINITY, Vec3::Y), |a, b| if b.0 > a.0 { b } else { a })
    }

    /// The first hit of `body` along `motion`. It lands with no skin on ground whose normal has a Y of at least
    /// `floor`.
    pub(crate) fn sweep(&self, ground: &TerrainCollider, body: &Cylinder, motion: Vec3, floor: f32) -> Option<Contact> {
        let mut first: Option<Contact> = None;
        let mut meet = |fraction: f32, normal: Vec3, object: Option<Id>| {
            if first.is_none_or(|first| fraction.max(0.0) < first.fraction) {
                first = Some(Contact { fraction: fraction.max(0.0), normal, object });
            }
        };
        let short_of = |fraction: f32, normal: Vec3| fraction + SKIN / normal.dot(motion);

        // The terrain collides with the centre of the base only, so that the feet are where the ground is drawn.
        let on_ground = ground.raycast(body.feet, motion, 1.0);
        if let Some((fraction, normal)) = on_ground {
            meet(if normal.y >= floor { fraction } else { short_of(fraction, normal) }, normal, None);
        }
        if ground.has_holes() && motion.y < 0.0 && body.feet.y + motion.y <= ground.kill_height() {
            meet((ground.kill_height() - body.feet.y) / motion.y, Vec3::Y, None);
        }
        let shoulder = body.feet + Vec3::Y * (body.radius * SHOULDER_HEIGHT);
        let landing = on_ground.filter(|_| flat(motion) == Vec3::ZERO).map_or(1.0, |(fraction, _)| fraction);
        if self.near_cliff && ground.may_meet_cliff(shoulder, body.radius, motion * landing, floor) {
            for point in (0..8).map(|point| shoulder + compass_direction(point * 2) * body.radius) {
                if let Some((fraction, normal)) = ground.raycast(point, motion, 1.0).filter(|hit| hit.1.y < floor) {
                    meet(short_of(fraction, normal), normal, None);
                }
            }
        }
        let [min, max] = ground.area_for(body.radius);
        for (axis, min, max) in [(0, min.x, max.x), (2, min.y, max.y)] {
            let room = if motion[axis] < 0.0 { body.feet[axis] - min } else { max - body.feet[axis] };
            if motion[axis].abs() > room.max(PARALLEL) {
                meet(room / motion[axis].abs(), Vec3::AXES[axis] * -motion[axis].signum(), None);
            }
        }
        // Only a hull before the first hit so far can matter.
        let (mut rest, mut limit) = (&self.hulls[..], first.map_or(1.0, |first| first.fraction));
        while limit > 0.0 && !rest.is_empty() {
            let (region, max) = (self.swept_bounds(body, motion * limit), first.map_or(f32::MAX, |it| it.fraction));
            let near = rest.iter().enumerate().filter(|(_, hull)| hull.bounds.overlaps(&region));
            let mut hits = near.filter_map(|(index, hull)| Some((index, self.sweep_hull(hull, body, motion)?)));
            let Some((index, (fraction, normal))) = hits.find(|(_, hit)| hit.0.max(0.0) < max) else { break };
            limit = fraction.max(0.0);
            first = Some(Contact { fraction: limit, normal, object: rest[index].object });
            rest = &rest[index + 1..];
        }
        first
    }

    fn sweep_hull(&self, hull: &Hull, body: &Cylinder, motion: Vec3) -> Option<(f32, Vec3)> {
        let offset = body.feet - self.origin;
        // Nearly every hull is missed, so that is found out first, with few branches.
        let stays_beyond =
            |distance: f32, rate: f32| (distance > 0.0) & ((rate > -PARALLEL) | (distance + rate >= SKIN));
        let parts = |slab: &Slab| {
            let ((high, low), rate) = (slab.distances(offset, body), slab.axis.dot(motion));
            stays_beyond(high, rate) | stays_beyond(low, -rate)
        };
        if self.any_slab(hull, parts) {
            return None;
        }
        let (mut enter, mut leave, mut normal) = (f32::NEG_INFINITY, 1.0_f32, None);
        for slab in self.slabs_of(hull) {
            let ((high, low), rate) = (slab.distances(offset, body), slab.axis.dot(motion));
            for (distance, rate, outwards) in [(high, rate, slab.axis), (low, -rate, -slab.axis)] {
                if distance > 0.0 {
                    if (SKIN - distance) / rate > enter {
                        (enter, normal) = ((SKIN - distance) / rate, Some(outwards));
                    }
                } else if distance + rate > 0.0 {
                    leave = leave.min(-distance / rate);
                }
            }
        }
        match normal {
            Some(normal) => (enter < leave).then_some((enter, normal)),
            // A body that is already inside may move in any way but deeper.
            None => Some((0.0, self.separation(hull, body).1)).filter(|(_, out)| out.dot(motion) < -PARALLEL),
        }
    }
}
