//! Links for jumping on and off a platform while it moves. One node in its middle stands for all of its way.

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    project::{Id, object::OpenMode},
};

use super::{
    agent::seconds_in_air,
    grid::{NavGrid, column_of},
    jumps_and_drops::HEIGHT_MARGIN,
    link_sim::{LinkScratch, LinkSim},
    node::{LinkDetail, LinkKind, NavLink, NavNode, NodeId, Posture, PropStates},
    tile::COLUMN,
};
use crate::{
    collision::{Placement, cube_at, expanded},
    maths::{flat, heading, right_of},
    world::Entity,
};

/// Metres across and down of the longest jump that is looked for.
const MAX_GAP: f32 = 6.0;
const MAX_DESCENT: f32 = 4.0;
/// Places along its way at which a platform is looked at.
const SAMPLES: u8 = 40;
const MAX_ZONE_SAMPLES: f32 = 2000.0;
/// Metres from a platform's edge at which a body takes off and lands.
const INSET: f32 = 0.3;
/// Metres between two landings from one platform.
const LANDING_SPACING: f32 = 3.0;
const RUN_UP: f32 = 1.4;
/// Extra costs, in metres: for the wait and the risk, for each metre of the gap, for a run-up, and for each side of
/// the take-off that has no floor.
const TRANSFER_COST: f32 = 25.0;
const GAP_COST: f32 = 6.0;
const RUN_UP_COST: f32 = 20.0;
const EDGE_COST: f32 = 2.0;

type Platform<'a> = (Id, &'a Entity);

/// The fractions of its motion between its two ends.
fn way() -> impl Iterator<Item = f32> + Clone {
    (1..SAMPLES).map(|sample| f32::from(sample) / f32::from(SAMPLES))
}

impl NavGrid {
    fn platforms_in(&self, region: &Aabb) -> Vec<Platform<'_>> {
        let mut found = Vec::new();
        self.world.sensors.query_bounds(region, |id, entity| {
            let never_stops = entity.object.motion().is_some_and(|motion| motion.opens == OpenMode::Always);
            found.extend((never_stops && entity.solid.is_some()).then_some((id, &**entity)));
        });
        found
    }

    fn middle_node(&self, (id, entity): Platform) -> Option<NodeId> {
        let middle = entity.top_near(0.0, Vec3::ZERO, f32::MAX);
        self.nearest_where(middle, |_, node| {
            node.floor == Some((id, PropStates::CLOSED)) && node.posture == Posture::Standing
        })
    }

    /// From a floor that stays where it is, and that can't be walked from in so many `blocked` directions.
    pub(super) fn add_boarding_links(
        &self,
        from: &NavNode,
        blocked: usize,
        scratch: &mut LinkScratch,
        links: &mut Vec<NavLink>,
    ) {
        if from.posture != Posture::Standing || from.floor.is_some() {
            return;
        }
        for platform in self.platforms_in(&cube_at(from.feet, MAX_GAP)) {
            let zones = |margin: f32| self.zones_near(from.feet, from.posture, margin);
            if blocked == 0 && zones(0.0) == zones(COLUMN * 2.0) {
                return;
            }
            let risk = (blocked as f32 + f32::from(zones(0.0) != zones(INSET)) * 4.0) * EDGE_COST;
            let landings = way().map(|open| (open, platform.1.top_near(open, from.feet, INSET)));
            let landings = landings.filter(|&(_, landing)| self.may_jump(from.feet, landing));
            let nearest = landings.min_by(|a, b| a.1.distance(from.feet).total_cmp(&b.1.distance(from.feet)));
            let Some(((open, landing), to)) = nearest.zip(nearest.and_then(|_| self.middle_node(platform))) else {
                continue;
            };
            scratch.max_distance = scratch.max_distance.max(flat(platform.1.world_bounds.size()).length() + MAX_GAP);
            let link = self.transfer_link([from.feet, landing], to, &[(platform, open)], scratch);
            links.extend(link.map(|link| NavLink { cost: link.cost + risk, ..link }));
        }
    }

    /// From the node in the middle of a platform.
    pub(super) fn add_alighting_links(&self, id: NodeId, scratch: &mut LinkScratch, links: &mut Vec<NavLink>) {
        let Some((floor, PropStates::CLOSED)) = self.node(id).floor else { return };
        let here = self.platforms_in(&cube_at(self.node(id).feet, COLUMN));
        let is_middle = |platform: &Platform| platform.0 == floor && self.middle_node(*platform) == Some(id);
        let Some(platform @ (_, entity)) = here.into_iter().find(is_middle) else { return };
        scratch.max_distance = scratch.max_distance.max(flat(entity.world_bounds.size()).length() + MAX_GAP);

        let mut jumps = Vec::new();
        for (open, point) in way().flat_map(|open| (0..4_u8).map(move |point| (open, point))) {
            let (heading, middle) = (heading(f32::from(point) * 90.0), entity.top_near(open, Vec3::ZERO, f32::MAX));
            let edge = entity.top_near(open, middle + heading * 1000.0, INSET);
            let landing_at = |count: i32| {
                let ahead = edge + heading * (count as f32 * COLUMN);
                let is_firm =
                    |&id: &NodeId| self.node(id).floor.is_none() && self.node(id).posture == Posture::Standing;
                let landings =
                    self.column(column_of(ahead)).filter(is_firm).map(|id| (id, self.closest_point(id, ahead)));
                landings.filter(|&(_, place)| self.may_jump(edge, place)).max_by(|a, b| a.1.y.total_cmp(&b.1.y))
            };
            // Each floor that is higher, or in other zones, and a little way in from its rim.
            let (mut lowest, mut zones) = (f32::MIN, Vec::new());
            for count in 1..=(MAX_GAP / COLUMN) as i32 {
                if let Some(rim) = landing_at(count).filter(|rim| rim.1.y > lowest || self.zones_at(rim.0) != zones) {
                    (lowest, zones) = (rim.1.y + self.params.size.step, self.zones_at(rim.0));
                    let (to, landing) =
                        landing_at(count + 1).filter(|it| (it.1.y - rim.1.y).abs() < 0.3).unwrap_or(rim);
                    jumps.push((edge, landing, to, vec![(platform, open)]));
                }
            }
        }
        let others = self.platforms_in(&expanded(entity.world_bounds, Vec3::splat(MAX_GAP)));
        for other in others.into_iter().filter(|other| other.0 != floor) {
            let pairs = way().flat_map(|open| way().map(move |theirs| (open, theirs))).map(|(open, theirs)| {
                let edge = entity.top_near(open, other.1.top_near(theirs, Vec3::ZERO, f32::MAX), INSET);
                (edge, other.1.top_near(theirs, edge, INSET), [(platform, open), (other, theirs)])
            });
            let pairs = pairs.filter(|(edge, landing, _)| self.may_jump(*edge, *landing));
            let nearest = pairs.min_by(|a, b| a.0.distance(a.1).total_cmp(&b.0.distance(b.1)));
            jumps.extend(nearest.and_then(|it| Some((it.0, it.1, self.middle_node(other)?, it.2.to_vec()))));
        }
        // Of the jumps to one place, the shortest that brushes no wall is kept.
        let (scene, size) = (self.world.scene(&self.static_only), self.params.size);
        jumps.sort_by_cached_key(|&(from, to, ..)| {
            let (waist, aside) = (Vec3::Y * size.height * 0.6, right_of(flat(to - from).normalize_or_zero()));
            let is_clear = |side: f32| scene.is_clear(from + waist + aside * side, to + waist + aside * side);
            (!(is_clear(size.radius + INSET) && is_clear(-size.radius - INSET)), from.distance(to).to_bits())
        });
        let mut landings: Vec<(Vec3, Vec<Id>)> = Vec::new();
        for (edge, landing, to, platforms) in jumps {
            let zones = self.zones_at(to);
            let is_apart = |known: Vec3| ((known - landing) * Vec3::new(1.0, 4.0, 1.0)).length() > LANDING_SPACING;
            if landings.iter().all(|known| known.1 != zones || is_apart(known.0))
                && let Some(link) = self.transfer_link([edge, landing], to, &platforms, scratch)
            {
                landings.push((landing, zones));
                links.push(link);
            }
        }
    }

    /// The zones that a rider can't duck under, between two fractions of a prop's motion. `feet` are at the first.
    pub(super) fn zones_on_the_way(&self, entity: &Entity, feet: Vec3, [from, to]: [f32; 2]) -> Vec<Id> {
        let (local, mut zones) = (entity.transform_at(from).inverse().transform_point3(feet), Vec::new());
        // It is fastest in the middle of its way, by half as much again.
        let samples =
            (entity.world_bounds.size().length() * 1.5 / self.params.size.radius).min(MAX_ZONE_SAMPLES) as u16 + 1;
        for sample in (0..=samples).filter(|_| !self.zones.entities.is_empty()) {
            let open = from + (to - from) * f32::from(sample) / f32::from(samples);
            zones.extend(self.zones_near(entity.transform_at(open).transform_point3(local), Posture::Crouching, 0.0));
        }
        zones.sort();
        zones.dedup();
        zones
    }

    fn may_jump(&self, from: Vec3, to: Vec3) -> bool {
        let (gravity, rise) = (self.params.size.gravity, (self.params.jump_height - HEIGHT_MARGIN).max(0.0));
        let seconds = seconds_in_air((2.0 * gravity * rise).sqrt(), to.y - from.y, gravity);
        let range = seconds.map_or(-1.0, |seconds| (seconds * self.params.run_speed).min(MAX_GAP));
        from.y - to.y < MAX_DESCENT && flat(to - from).length() < range
    }

    /// Simulates the jump with each platform held at a fraction of its motion.
    fn transfer_link(
        &self,
        [from, landing]: [Vec3; 2],
        to: NodeId,
        platforms: &[(Platform, f32)],
        scratch: &mut LinkScratch,
    ) -> Option<NavLink> {
        let start = NavNode { feet: from + Vec3::Y * 0.02, floor: None, ..*self.node(to) };
        let mut sim = LinkSim::new(self, scratch, &start, &start)?;
        platforms.iter().for_each(|&((id, entity), open)| sim.hold(id, Placement::new(entity.transform_at(open))));
        let (heading, gap) = flat(landing - from).normalize_and_length();
        let up = Vec3::Y * (2.0 * self.params.size.gravity * (self.params.jump_height - HEIGHT_MARGIN).max(0.0)).sqrt();
        let speed = [0.0, self.params.run_speed * 0.9].into_iter().find(|&speed| {
            sim.restart_at(start.feet);
            sim.fly(heading * speed + up, Some(landing)) && sim.body.feet.distance(landing) < 0.4
        })?;
        let mut detail = LinkDetail { via: Some(landing), ..sim.detail() };
        detail.needs.retain(|need| platforms.iter().all(|(platform, _)| platform.0 != need.0));
        detail.needs.extend(platforms.iter().map(|(platform, _)| (platform.0, PropStates::CLOSED | PropStates::OPEN)));
        for &((_, entity), open) in platforms {
            let middle = entity.top_near(0.0, Vec3::ZERO, f32::MAX);
            detail.zones.extend(self.zones_on_the_way(entity, middle, [0.0, open]));
        }
        detail.zones.sort();
        detail.zones.dedup();
        detail.run_up = (speed > 0.0).then_some(from - heading * RUN_UP);
        let cost = TRANSFER_COST + gap * GAP_COST + detail.run_up.map_or(0.0, |_| RUN_UP_COST);
        Some(NavLink::new(to, LinkKind::Transfer, cost + self.node(to).feet.distance(from), detail))
    }
}
