//! All the nodes of an area, each with its neighbours. No move is simulated, so it is quick to build, but whoever plans
//! on it must test the paths that they choose.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_formats::{bounds::Aabb, project::object::ObjectKind};

use super::{
    grid::{NavGrid, column_of},
    node::{NavNode, NodeId},
    tile::COLUMN,
};
use crate::{
    collision::{MovedSolids, NearbyColliders},
    maths::flat,
    mover::Mover,
};

const LEFT_OUT: u32 = u32::MAX;

/// Its nodes are numbered from zero. It has none on a dynamic prop, or inside a breakable one that is always in place.
pub struct AreaGraph<'a> {
    surfaces: &'a NavGrid,
    nodes: Vec<&'a NavNode>,
    /// By tile, the number of each of its nodes.
    indices: Vec<Vec<u32>>,
    starts: Vec<u32>,
    neighbours: Vec<u32>,
    edges: Vec<bool>,
}

impl<'a> AreaGraph<'a> {
    /// `progress` is given the fraction that is done, and cancels by returning false.
    pub fn new(surfaces: &'a NavGrid, [min, max]: [Vec2; 2], progress: &dyn Fn(f32) -> bool) -> Option<Self> {
        let numbers = vec![Vec::new(); surfaces.tiles.len()];
        let (spots, starts, neighbours, edges) = Default::default();
        let mut plan = Self { surfaces, nodes: spots, indices: numbers, starts, neighbours, edges };
        let corner = |place: Vec2| Vec3::new(place.x, 0.0, place.y);
        let tiles: Vec<usize> = surfaces.tiles_under(&Aabb { min: corner(min), max: corner(max) }).collect();
        let nearby = &mut NearbyColliders::default();
        for (done, &tile) in tiles.iter().enumerate() {
            progress(done as f32 / tiles.len() as f32).then_some(())?;
            for spot in &surfaces.tile(tile).nodes {
                let is_inside = spot.feet.xz().clamp(min, max) == spot.feet.xz();
                let is_kept = is_inside
                    && spot.floor.is_none()
                    && (spot.open || !surfaces.is_inside_breakable(spot.feet, nearby));
                plan.indices[tile].push(if is_kept { plan.nodes.len() as u32 } else { LEFT_OUT });
                plan.nodes.extend(is_kept.then_some(spot));
            }
        }
        plan.find_neighbours();
        Some(plan)
    }

    /// Each square looks just past its sides and corners. Of two squares of different sizes, the smaller finds the
    /// pair.
    fn find_neighbours(&mut self) {
        let (physique, mut pairs) = (&self.surfaces.params, Vec::with_capacity(self.nodes.len() * 8));
        for (this, spot) in (0..).zip(&self.nodes) {
            let (here, first, mut is_edge) = (column_of(spot.feet), pairs.len(), false);
            let columns = (spot.side / COLUMN) as i32;
            let past =
                |at: i32, step: i32| [at - at % columns - 1, at, at - at % columns + columns][(step + 1) as usize];
            for [x, z] in (-1..=1).flat_map(|z| (-1..=1).map(move |x| [x, z])).filter(|&step| step != [0, 0]) {
                let mut leads_on = spot.open;
                for other in self
                    .surfaces
                    .column([past(here[0], x), past(here[1], z)])
                    .filter_map(|id| index_of(&self.indices, id))
                {
                    let (offset, side) = (self.nodes[other as usize].feet - spot.feet, self.nodes[other as usize].side);
                    let is_level =
                        offset.y.abs() <= physique.build.step.max(flat(offset).length() * physique.max_slope) + 0.02;
                    leads_on |= is_level;
                    if is_level && side >= spot.side && !pairs[first..].contains(&[this, other]) {
                        pairs.push([this, other]);
                        pairs.extend((side > spot.side).then_some([other, this]));
                    }
                }
                is_edge |= !leads_on;
            }
            self.edges.push(is_edge);
        }
        self.starts = vec![0; self.nodes.len() + 1];
        pairs.iter().for_each(|&[from, _]| self.starts[from as usize] += 1);
        (1..self.starts.len()).for_each(|index| self.starts[index] += self.starts[index - 1]);
        self.neighbours = vec![0; pairs.len()];
        for &[from, to] in &pairs {
            self.starts[from as usize] -= 1;
            self.neighbours[self.starts[from as usize] as usize] = to;
        }
    }

    pub fn nodes(&self) -> &[&'a NavNode] {
        &self.nodes
    }

    /// Those of the squares round it that are no more than a step or a slope away.
    pub fn neighbours(&self, spot: u32) -> &[u32] {
        &self.neighbours[self.starts[spot as usize] as usize..self.starts[spot as usize + 1] as usize]
    }

    /// Whether it lies by a wall or a ledge.
    pub fn is_edge(&self, spot: u32) -> bool {
        self.edges[spot as usize]
    }

    /// One for each floor over a place.
    pub fn nodes_over(&self, place: Vec2) -> impl Iterator<Item = u32> {
        self.surfaces.column(column_of(Vec3::new(place.x, 0.0, place.y))).filter_map(|id| index_of(&self.indices, id))
    }

    /// `place` itself if that is in the node's open square, and otherwise the node's feet.
    pub fn place_in(&self, spot: u32, place: Vec2) -> Vec3 {
        let (spot, place) = (self.nodes[spot as usize], Vec3::new(place.x, 0.0, place.y));
        let radius = self.surfaces.params.build.radius;
        let place = place.with_xz(place.xz().max(Vec2::splat(radius)).min(self.surfaces.world.ground.size - radius));
        if spot.open { place.with_y(self.surfaces.world.ground.height(place)) } else { spot.feet }
    }

    pub fn nearest(&self, feet: Vec3) -> Option<u32> {
        index_of(&self.indices, self.surfaces.nearest_where(feet, |id, _| index_of(&self.indices, id).is_some())?)
    }

    /// The part of a straight walk that is not over open ground, with a margin. Only that needs simulating.
    pub fn part_to_simulate(&self, from: Vec3, to: Vec3) -> Option<[Vec3; 2]> {
        let (surfaces, ground) = (self.surfaces, &self.surfaces.world.ground);
        if [from, to].iter().any(|end| (end.y - ground.height(*end)).abs() > 0.1) {
            return Some([from, to]);
        }
        // Open squares keep a body's radius from all else, so no corner slips between these steps.
        let steps = (flat(to - from).length() / (surfaces.params.build.radius * 1.5)) as u32 + 1;
        let at = |step: u32| from.lerp(to, step as f32 / steps as f32);
        let is_doubtful =
            |&step: &u32| !surfaces.column(column_of(at(step))).next().is_some_and(|id| surfaces.node(id).open);
        let first = (0..=steps).find(is_doubtful)?;
        let last = (first..=steps).rfind(is_doubtful)?;
        Some([first.saturating_sub(1), (last + 1).min(steps)].map(at).map(|end| end.with_y(ground.height(end))))
    }
}

fn index_of(numbers: &[Vec<u32>], id: NodeId) -> Option<u32> {
    numbers[id.tile()].get(id.index()).copied().filter(|&number| number != LEFT_OUT)
}

impl NavGrid {
    /// Whether a breakable prop stands here. The grid's nodes ignore those.
    fn is_inside_breakable(&self, feet: Vec3, nearby: &mut NearbyColliders) -> bool {
        let stays = |id| {
            let object = &self.world.entities[&id].object;
            matches!(&object.kind, ObjectKind::Prop(prop) if prop.breakable.is_some() && prop.motion.is_none() && !prop.removable)
                && !object.dormant
        };
        let (placed, build, mut is_near) = (MovedSolids::new(), self.params.build, false);
        let scene = self.world.scene(&placed);
        scene
            .solids
            .query_bounds(&build.cylinder_at(feet).bounds(), |id, solid| is_near |= solid.is_dynamic && stays(id));
        is_near && Mover::new(&scene, nearby, build, feet, 0.0).clearance(feet, stays) < 0.0
    }
}
