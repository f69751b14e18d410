//! The zones that the story depends on: which of them a body is in, and the jumps that clear them.

use std::{collections::BTreeMap, sync::Arc};

use glam::Vec3;
use ridgeline_formats::project::Id;

use super::{
    grid::{NavGrid, column_of},
    jumps_and_drops::{HEIGHT_MARGIN, MAX_JUMP, RIM_COST},
    link_sim::LinkScratch,
    node::{NavLink, NavNode, NodeId, Posture},
    tile::COLUMN,
};
use crate::{
    collision::{Cylinder, SpatialGrid},
    maths::heading,
    rules::story::{StoryIndex, StorySlice},
    world::{Entity, World},
};

/// Metres added round a body at a node, so that no thin zone lies between two neighbours.
pub(super) const NODE_PADDING: f32 = 0.05;
/// Metres from a zone within which taking off or landing is risky.
const SAFE_DISTANCE: f32 = 0.3;
/// Landings tried in one direction.
const MAX_TRIES: usize = 3;

#[derive(Default)]
pub(super) struct StoryZones {
    pub(super) entities: BTreeMap<Id, Arc<Entity>>,
    pub(super) index: SpatialGrid<Arc<Entity>>,
}

impl StoryZones {
    pub(super) fn of(world: &World) -> Self {
        let mut zones = Self::default();
        for &id in StorySlice::of_level(world, &StoryIndex::new(world)).zones.keys() {
            let entity = &world.entities[&id];
            zones.index.insert(id, entity.world_bounds, entity);
            zones.entities.insert(id, entity.clone());
        }
        zones
    }

    /// In order of id.
    pub(super) fn touching(&self, body: Cylinder) -> Vec<Id> {
        let mut found = Vec::new();
        self.index.query_bounds(&body.bounds(), |id, zone| {
            found.extend(zone.is_touched_by(body, &zone.transform).then_some(id));
        });
        found.sort();
        found
    }
}

/// A body that is wider by `margin`, and reaches a zone that is flush with its floor.
pub(super) fn widened(body: Cylinder, margin: f32) -> Cylinder {
    Cylinder { radius: body.radius + margin, ..body.padded(0.02) }
}

impl NavGrid {
    /// The story's zones within `margin` metres to the side of a body, in order of id.
    pub fn zones_near(&self, feet: Vec3, posture: Posture, margin: f32) -> Vec<Id> {
        if self.zones.entities.is_empty() {
            return Vec::new();
        }
        let height = if posture == Posture::Crouching { self.params.crouched_height } else { self.params.size.height };
        self.zones.touching(widened(Cylinder { feet, radius: self.params.size.radius, height }, margin))
    }

    /// The story's zones that a body at a node is in, in order of id.
    pub fn zones_at(&self, id: NodeId) -> Vec<Id> {
        let node = self.node(id);
        self.zones_near(node.feet, node.posture, NODE_PADDING)
    }

    pub(super) fn add_jumps_over_zones(&self, from: &NavNode, scratch: &mut LinkScratch, links: &mut Vec<NavLink>) {
        let zones = |feet: Vec3, margin: f32| self.zones_near(feet, Posture::Standing, margin);
        let (own, rise) = (zones(from.feet, NODE_PADDING), self.params.jump_height - HEIGHT_MARGIN);
        // The floor of a zone may lie a step below a stone that stands in it.
        let down = Vec3::NEG_Y * self.params.size.step * 0.9;
        let nearby = zones(from.feet + down, COLUMN * 2.0);
        if from.posture != Posture::Standing || rise <= 0.0 || nearby.iter().all(|zone| own.contains(zone)) {
            return;
        }
        let (speed, step) = ((2.0 * self.params.size.gravity * rise).sqrt(), self.params.size.step);
        let is_on_prop = |feet: Vec3| (feet.y - self.world.ground.height(feet)).abs() > 0.05;
        for point in 0..16_u8 {
            let heading = heading(f32::from(point) * 22.5);
            let stride = COLUMN / heading.abs().max_element();
            let ahead = |count: i32| from.feet + heading * (count as f32 * stride);
            let first = (1..=2).flat_map(|count| zones(ahead(count) + down, NODE_PADDING));
            let Some(zone) = first.into_iter().find(|zone| !own.contains(zone)) else { continue };
            if zones(ahead(2) + Vec3::Y * rise, 0.0).contains(&zone) {
                continue;
            }
            scratch.max_distance = scratch.max_distance.max(MAX_JUMP);
            let landings = |count: i32| {
                let nodes =
                    self.column(column_of(ahead(count))).filter(|&id| self.node(id).posture == Posture::Standing);
                let landings = nodes.map(move |id| (id, self.closest_point(id, ahead(count))));
                landings.filter(|&(_, place)| self.is_in_jump_range(from.feet, place, speed))
            };
            let is_risky = |feet: Vec3| zones(feet, SAFE_DISTANCE).contains(&zone);
            let (mut has_crossed, mut tried) = (false, Vec::new());
            for count in 1..=(MAX_JUMP / stride) as i32 {
                let clear = landings(count).find(|&(id, _)| !self.zones_at(id).contains(&zone));
                // A body that overhangs two stones has a node at every column between them.
                let is_over_zone = || {
                    let (above, scene) = (ahead(count) + Vec3::Y * step, self.world.scene(&self.static_only));
                    let depth = scene.raycast(above, Vec3::NEG_Y, MAX_JUMP).map_or(0.0, |hit| hit.distance);
                    zones(above - Vec3::Y * depth, -self.params.size.radius * 0.9).contains(&zone)
                };
                let is_across = has_crossed;
                has_crossed = has_crossed || clear.is_none() || is_over_zone();
                let Some(rim) = clear.filter(|_| is_across) else { continue };
                // Only stepping stones are worth a jump between the eight directions.
                let is_wanted = point % 2 == 0 || is_on_prop(from.feet) || is_on_prop(rim.1);
                let there = self.zones_at(rim.0);
                let is_round_corner = || is_risky(from.feet.midpoint(rim.1) + Vec3::Y * rise);
                if !is_wanted || is_round_corner() || tried.contains(&there) {
                    continue;
                }
                let inner = landings(count + 1).find(|&(_, place)| (place.y - rim.1.y).abs() < 0.3 && !is_risky(place));
                links.extend(inner.into_iter().chain([rim]).find_map(|landing| {
                    let link = self.jump_link(from, landing, speed, scratch)?;
                    let risks = [from.feet, landing.1].into_iter().filter(|&feet| is_risky(feet)).count();
                    let cost = link.cost + risks as f32 * RIM_COST;
                    (!link.zones().contains(&zone)).then_some(NavLink { cost, ..link })
                }));
                let is_beyond = there.iter().all(|zone| own.contains(zone));
                tried.push(there);
                if is_beyond || tried.len() == MAX_TRIES {
                    break;
                }
            }
        }
    }
}
