//! Links for ladders and lifts.

use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    project::{Id, object::ObjectKind},
};

use super::{
    grid::NavGrid,
    link_sim::{LinkScratch, LinkSim},
    node::{LinkDetail, LinkKind, NavLink, NavNode, NodeId, Posture, PropStates},
    tile::LADDER_REACH,
};
use crate::{
    collision::expanded,
    maths::flat,
    world::{Entity, World},
};

/// Metres above a ladder's top that a climber still gets onto, and between two ladders that are climbed as one.
const OVERSHOOT: f32 = 0.3;
/// Landings tried at each floor that a ladder passes.
const MAX_TRIES: usize = 12;
/// Extra costs, in metres.
const LADDER_COST: f32 = 3.0;
const RIDE_COST: f32 = 4.0;

/// Ladders that stand one on another.
struct Ladders<'a> {
    ladders: Vec<(Id, &'a Entity)>,
    bounds: Aabb,
}

impl<'a> Ladders<'a> {
    fn containing(world: &'a World, id: Id, entity: &'a Entity) -> Self {
        let (mut stack, mut count) = (Self { ladders: vec![(id, entity)], bounds: entity.world_bounds }, 0);
        while count < stack.ladders.len() {
            let region = expanded(stack.ladders[count].1.world_bounds, Vec3::new(-0.02, OVERSHOOT, -0.02));
            count += 1;
            world.sensors.query_bounds(&region, |id, other| {
                if other.object.kind == ObjectKind::Ladder && stack.ladders.iter().all(|known| known.0 != id) {
                    stack.ladders.push((id, other));
                    stack.bounds = stack.bounds.union(other.world_bounds);
                }
            });
        }
        stack
    }
}

impl NavGrid {
    pub(super) fn add_ladder_links(&self, id: NodeId, scratch: &mut LinkScratch, links: &mut Vec<NavLink>) {
        let (from, mut stacks) = (self.node(id), Vec::<Ladders>::new());
        let reach = Vec3::new(LADDER_REACH, OVERSHOOT + 0.2, LADDER_REACH);
        let near = expanded(self.params.size.cylinder_at(from.feet).bounds(), reach);
        self.world.sensors.query_bounds(&near, |id, entity| {
            let is_known = stacks.iter().flat_map(|stack| &stack.ladders).any(|known| known.0 == id);
            if entity.object.kind == ObjectKind::Ladder && !is_known {
                stacks.push(Ladders::containing(&self.world, id, entity));
            }
        });
        for stack in stacks {
            let mut region = expanded(stack.bounds, Vec3::new(LADDER_REACH, OVERSHOOT, LADDER_REACH));
            region.min.y -= self.params.size.height;
            scratch.max_distance = scratch.max_distance.max(flat(region.size()).length());
            let mut ends = self.nodes_in(region);
            ends.retain(|&end| (self.node(end).feet.y - from.feet.y).abs() > self.params.size.step * 2.0);
            // Those nearest to the ladder come first, and then those nearest to this node.
            let distance = |&end: &NodeId| {
                let feet = self.node(end).feet;
                flat(feet - stack.bounds.centre()).length() * 2.0 + flat(feet - from.feet).length()
            };
            ends.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            while let Some(height) = ends.first().map(|&end| self.node(end).feet.y) {
                let same_floor: Vec<_> =
                    ends.extract_if(.., |end| (self.node(*end).feet.y - height).abs() < 0.6).collect();
                let mut tried = same_floor.into_iter().take(MAX_TRIES);
                links.extend(tried.find_map(|to| self.ladder_link(from, to, &stack, scratch)));
            }
        }
    }

    /// A way down is a way up in reverse.
    fn ladder_link(&self, from: &NavNode, to: NodeId, stack: &Ladders, scratch: &mut LinkScratch) -> Option<NavLink> {
        let (size, other) = (self.params.size, self.node(to));
        let (low, high) = if from.feet.y < other.feet.y { (from, other) } else { (other, from) };
        if high.feet.y > stack.bounds.max.y + OVERSHOOT || high.posture != Posture::Standing || low.open {
            return None;
        }
        let holds = |feet: Vec3| {
            let body = size.cylinder_at(feet).padded(0.03);
            stack.ladders.iter().any(|(_, entity)| body.touches(entity.bounds(), &entity.transform))
        };
        let mut sim = LinkSim::new(self, scratch, low, high)?;
        for _ in 0..8 {
            if !holds(sim.body.feet) {
                sim.stride(stack.bounds.centre().with_y(low.feet.y), 0.08);
            }
        }
        let hold = sim.body.feet;
        let top = hold.with_y(high.feet.y + 0.05);
        let climbs = holds(hold) && holds(top - Vec3::Y * (OVERSHOOT + 0.1)) && sim.float_to(top);
        // Stepping off, it must keep hold until there is a floor beneath it.
        let near_enough = holds(high.feet + flat(hold - high.feet).clamp_length_max(0.6) - Vec3::Y * (OVERSHOOT + 0.1));
        if !(climbs && near_enough && sim.float_to(high.feet + Vec3::Y * 0.05)) {
            return None;
        }
        let mut detail = LinkDetail { via: Some(hold), ..sim.detail() };
        detail.needs.extend(stack.ladders.iter().map(|&(id, _)| (id, PropStates::CLOSED)));
        // Ladders are most reliably taken from straight in front.
        let misalignment = flat(hold - stack.bounds.centre()).length() + flat(high.feet - hold).length();
        let cost =
            (high.feet.y - low.feet.y) * 2.0 + misalignment * 5.0 + flat(hold - low.feet).length() * 3.0 + LADDER_COST;
        Some(NavLink::new(to, LinkKind::Ladder, cost, detail))
    }

    pub(super) fn lift_link(&self, from: &NavNode, scratch: &mut LinkScratch) -> Option<NavLink> {
        let (id, state) = from.floor?;
        let entity = self.world.entities.get(&id)?;
        let motion = entity.object.motion()?;
        let (start, end, far) =
            if state == PropStates::OPEN { (1.0, 0.0, PropStates::CLOSED) } else { (0.0, 1.0, PropStates::OPEN) };
        let to_local = entity.transform_at(start).inverse();
        let carried = |fraction: f32| entity.transform_at(start + (end - start) * fraction) * to_local;
        let arrival = carried(1.0).transform_point3(from.feet);
        scratch.max_distance = scratch.max_distance.max(flat(arrival - from.feet).length());
        if carried(1.0).transform_vector3(Vec3::Y).y < self.params.size.min_floor_y {
            return None;
        }
        let accepts = |_, node: &NavNode| node.floor == Some((id, far)) && node.feet.distance(arrival) < 0.5;
        let to = self.nearest_where(arrival, accepts)?;
        let without_floor = NavNode { floor: None, ..*from };
        let mut sim = LinkSim::new(self, scratch, &without_floor, &without_floor)?;
        if !(1..=8).all(|part| sim.float_to(carried(part as f32 / 8.0).transform_point3(from.feet))) {
            return None;
        }
        let mut detail = LinkDetail { zones: self.zones_on_the_way(entity, from.feet, [start, end]), ..sim.detail() };
        detail.needs.retain(|need| need.0 != id);
        detail.needs.extend([(id, state), (id, far)]);
        let off_centre =
            flat(from.feet - entity.transform_at(start).transform_point3(entity.bounds().centre())).length();
        let cost = (motion.seconds * self.params.run_speed).max(arrival.distance(from.feet)) + off_centre * 6.0;
        Some(NavLink::new(to, LinkKind::Ride, cost + RIDE_COST, detail))
    }
}
