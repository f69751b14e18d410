//! Links for drops, jumps, and climbing out of the water onto a bank.

use glam::Vec3;

use super::{
    agent::seconds_in_air,
    grid::{NavGrid, column_of},
    link_sim::{LinkScratch, LinkSim},
    node::{LinkDetail, LinkKind, NavLink, NavNode, NodeId, Posture},
    tile::COLUMN,
};
use crate::{
    maths::{flat, right_of},
    rules::MAX_BANK_HEIGHT,
};

/// Metres a second at which a body steps off an edge.
const STEP_OFF_SPEED: f32 = 1.5;
/// Metres of the longest jump that is looked for, and of a run up to one.
pub(super) const MAX_JUMP: f32 = 10.0;
const RUN_UP: f32 = 1.4;
/// Metres down that a floor is looked for beside a ledge.
const MAX_PROBE_DEPTH: f32 = 12.0;
/// The tangent of 22.5 degrees, half way between two of the eight directions.
const HALF_DIAGONAL: f32 = 0.414;
/// Landings tried in one direction.
const MAX_TRIES: usize = 3;
/// The safety margin on a jump's height, in metres.
pub(super) const HEIGHT_MARGIN: f32 = 0.03;
/// Extra costs, in metres: for any jump or drop, for a run-up, for landing on the very rim, and for each point of
/// damage.
const JUMP_COST: f32 = 3.0;
const RUN_UP_COST: f32 = 5.0;
pub(super) const RIM_COST: f32 = 8.0;
const DAMAGE_COST: f32 = 4.0;

/// A node, and the point on it that a jump aims for.
type Landing = (NodeId, Vec3);

impl NavGrid {
    /// Adds the links from a node in the directions that can't be walked. Returns whether it is by a ledge.
    pub(super) fn add_jumps_and_drops(
        &self,
        from: &NavNode,
        blocked: &[[i32; 2]],
        scratch: &mut LinkScratch,
        links: &mut Vec<NavLink>,
    ) -> bool {
        let ([x, z], size, mut by_ledge) = (column_of(from.feet), self.params.size, false);
        let is_on_prop = (from.feet.y - self.world.ground.height(from.feet)).abs() > 0.1;
        for &[dx, dz] in blocked {
            let heading = Vec3::new(dx as f32, 0.0, dz as f32).normalize();
            let below = if from.posture.is_wet() { None } else { self.floor_beyond(from, heading) };
            let is_ledge = below.is_some_and(|below| from.feet.y - below > self.params.jump_height);
            by_ledge |= is_ledge;
            // Along a wide edge, one link in each metre is enough.
            let (lane, is_diagonal) = (x * dz - z * dx, dx != 0 && dz != 0);
            let is_narrow = blocked.contains(&[dz, -dx]) || blocked.contains(&[-dz, dx]);
            let is_lane = if is_diagonal { lane % 3 == 0 } else { is_narrow || below.is_none() || lane % 2 == 0 };
            let drop = below.filter(|_| is_lane && !is_diagonal).and_then(|_| self.drop_link(from, heading, scratch));
            // Only what lies above the end of the drop is worth a jump.
            let end = drop.as_ref().and_then(NavLink::via).map(|end| end.y).or(below);
            let lowest = end.map_or(f32::MIN, |end| end + size.step);
            links.extend(drop);
            if is_lane {
                self.add_jumps(from, heading, lowest, scratch, links);
            }
            // Two small platforms may not line up with any of the eight directions.
            if is_lane && is_ledge && is_on_prop && !is_diagonal {
                for side in [-HALF_DIAGONAL, HALF_DIAGONAL] {
                    let heading = (heading + right_of(heading) * side).normalize();
                    self.add_jumps(from, heading, lowest.max(from.feet.y - 2.0), scratch, links);
                }
            }
        }
        by_ledge
    }

    /// How far down a body might get that stepped this way. None if there is a wall, or a floor at its own height.
    fn floor_beyond(&self, from: &NavNode, heading: Vec3) -> Option<f32> {
        let (scene, size) = (self.world.scene(&self.static_only).with_clip(), self.params.size);
        let knee = from.feet + Vec3::Y * (size.step + 0.05);
        let beyond = knee + heading * (size.radius + COLUMN);
        if !scene.is_clear(knee, beyond) {
            return None;
        }
        let hit = scene.raycast(beyond, Vec3::NEG_Y, MAX_PROBE_DEPTH);
        let (depth, slides) =
            hit.map_or((MAX_PROBE_DEPTH, false), |hit| (hit.distance, hit.normal.y < size.min_floor_y));
        let height = beyond.y - depth - if slides { self.params.jump_height } else { 0.0 };
        (height < from.feet.y - size.step * 0.5).then_some(height)
    }

    fn add_jumps(
        &self,
        from: &NavNode,
        heading: Vec3,
        mut lowest: f32,
        scratch: &mut LinkScratch,
        links: &mut Vec<NavLink>,
    ) {
        let (rise, furthest) = match from.posture {
            Posture::Standing | Posture::Crouching => (self.params.jump_height - HEIGHT_MARGIN, MAX_JUMP),
            Posture::Swimming => (self.world.water_depth(from.feet) + MAX_BANK_HEIGHT, 2.5),
            Posture::Diving => (0.0, 0.0),
        };
        if rise <= 0.0 {
            return;
        }
        let scene = self.world.scene(&self.static_only).with_clip();
        let wall = scene.raycast(from.feet + Vec3::Y * (rise + 0.05), heading, furthest);
        // Each stride along the line comes to the next row of columns.
        let (furthest, stride) = (wall.map_or(furthest, |hit| hit.distance), COLUMN / heading.abs().max_element());
        scratch.max_distance = scratch.max_distance.max(furthest);
        let landings = |count: i32| {
            let ahead = from.feet + heading * (count as f32 * stride);
            let nodes = self.column(column_of(ahead)).filter(|&id| !self.node(id).posture.is_wet());
            nodes.map(move |id| (id, self.closest_point(id, ahead)))
        };
        let speed = (2.0 * self.params.size.gravity * rise).sqrt();
        let in_range = |landing: Vec3| self.is_in_jump_range(from.feet, landing, speed);
        let mut tries = 0;
        for count in 1..=(furthest / stride) as i32 {
            for (id, rim) in landings(count) {
                let is_dynamic = ![None, from.floor].contains(&self.node(id).floor);
                if !(rim.y > lowest || is_dynamic) || !in_range(rim) || links.iter().any(|link| link.to == id) {
                    continue;
                }
                let is_further_on = |&(other, place): &Landing| {
                    self.node(other).floor == self.node(id).floor && (place.y - rim.y).abs() < 0.3 && in_range(place)
                };
                let inner = landings(count + 1).find(is_further_on).map(|landing| (landing, 0.0));
                let link = inner.into_iter().chain([((id, rim), RIM_COST)]).find_map(|(landing, cost)| {
                    self.jump_link(from, landing, speed, scratch).map(|link| NavLink { cost: link.cost + cost, ..link })
                });
                if link.is_some() && !is_dynamic {
                    lowest = rim.y + self.params.size.step;
                }
                links.extend(link);
                tries += 1;
                if tries == MAX_TRIES {
                    return;
                }
            }
        }
    }

    /// For a jump that leaves the ground upwards at `speed`.
    pub(super) fn is_in_jump_range(&self, from: Vec3, landing: Vec3, speed: f32) -> bool {
        let seconds = seconds_in_air(speed, landing.y - from.y, self.params.size.gravity);
        seconds.is_some_and(|seconds| flat(landing - from).length() < seconds * self.params.run_speed + COLUMN)
    }

    fn drop_link(&self, from: &NavNode, heading: Vec3, scratch: &mut LinkScratch) -> Option<NavLink> {
        let mut sim = LinkSim::new(self, scratch, from, from)?;
        for _ in 0..5 {
            let before = sim.body.feet;
            sim.stride(before + heading, 0.2);
            if sim.body.footing.is_none() || (sim.body.feet - before).dot(heading) < 0.15 {
                break;
            }
        }
        if sim.body.footing.is_some() {
            return None;
        }
        let end = sim.fly(heading * STEP_OFF_SPEED, None).then_some(sim.body.feet)?;
        let detail = LinkDetail { via: Some(end), ..sim.detail() };

        let accepts = |id: NodeId, node: &NavNode| {
            [None, from.floor].contains(&node.floor) && (self.closest_point(id, end).y - end.y).abs() < 1.0
        };
        let below = self.column(column_of(end)).find(|&id| self.node(id).open && accepts(id, self.node(id)));
        let to = below.or_else(|| self.nearest_where(end, accepts))?;
        Some(self.airborne_link(from, to, LinkKind::Drop, detail))
    }

    pub(super) fn jump_link(
        &self,
        from: &NavNode,
        target: Landing,
        speed: f32,
        scratch: &mut LinkScratch,
    ) -> Option<NavLink> {
        let (to, landing) = target;
        let mut sim = LinkSim::new(self, scratch, from, self.node(to))?;
        let (heading, distance) = flat(landing - from.feet).normalize_and_length();
        let lands = |sim: &mut LinkSim, flat_speed: f32| {
            sim.fly(heading * flat_speed + Vec3::Y * speed, Some(landing))
                && sim.body.feet.distance(landing) < 1.0
                && sim.walk_to(landing)
        };
        let (mut kind, mut run_up) = (LinkKind::Jump, None);
        if from.posture == Posture::Swimming {
            // The rules lift a swimmer who meets a bank with nothing just above it.
            (0..6).find(|_| sim.stride(landing, 0.2).wall.is_some())?;
            let above = sim.body.feet + Vec3::Y * (self.world.water_depth(sim.body.feet) + MAX_BANK_HEIGHT);
            let clear = sim.is_clear(above, heading, self.params.size.radius + 0.6);
            kind = (clear && lands(&mut sim, 0.0)).then_some(LinkKind::Swim)?;
        } else if !lands(&mut sim, 0.0) {
            // A short jump that fails was stopped by something that speed won't get past.
            if distance < RUN_UP * 1.5 || from.posture == Posture::Crouching {
                return None;
            }
            sim.restart_at(from.feet);
            let has_room = (0..7).all(|_| {
                sim.stride(from.feet - heading * RUN_UP, RUN_UP / 7.0);
                sim.body.footing.is_some()
            });
            run_up = Some(sim.body.feet).filter(|&start| has_room && (from.feet - start).dot(heading) > RUN_UP * 0.7);
            sim.restart_at(from.feet);
            if run_up.is_none() || !lands(&mut sim, self.params.run_speed * 0.93) {
                return None;
            }
        }
        let detail = LinkDetail { via: Some(landing), run_up, ..sim.detail() };
        Some(self.airborne_link(from, to, kind, detail))
    }

    fn airborne_link(&self, from: &NavNode, to: NodeId, kind: LinkKind, detail: LinkDetail) -> NavLink {
        let costs = JUMP_COST + detail.damage * DAMAGE_COST + detail.run_up.map_or(0.0, |_| RUN_UP_COST);
        NavLink::new(to, kind, from.feet.distance(self.node(to).feet) * 1.5 + costs, detail)
    }
}
