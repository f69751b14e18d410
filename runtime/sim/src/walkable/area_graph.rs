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
    collision::{AS_PLACED, Colliders},
    maths::flat,
    mover::Mover,
};

const LEFT_OUT: u32 = u32::MAX;

/// Its nodes are numbered from zero. It has none on a dynamic prop, or inside a breakable one that is always in place.
pub struct AreaGraph<'a> {
    grid: &'a NavGrid,
    nodes: Vec<&'a NavNode>,
    /// By tile, the number of each of its nodes.
    indices: Vec<Vec<u32>>,
    starts: Vec<u32>,
    neighbours: Vec<u32>,
    edges: Vec<bool>,
}

impl<'a> AreaGraph<'a> {
    /// `progress` is given the fraction that is done, and cancels by returning false.
    pub fn new(grid: &'a NavGrid, [min, max]: [Vec2; 2], progress: &dyn Fn(f32) -> bool) -> Option<Self> {
        let indices = vec![Vec::new(); grid.tiles.len()];
        let mut graph = Self { grid, nodes: vec![], indices, starts: vec![], neighbours: vec![], edges: vec![] };
        let corner = |place: Vec2| Vec3::new(place.x, 0.0, place.y);
        let tiles: Vec<usize> = grid.tiles_under(&Aabb { min: corner(min), max: corner(max) }).collect();
        let nearby = &mut Colliders::default();
        for (done, &tile) in tiles.iter().enumerate() {
            progress(done as f32 / tiles.len() as f32).then_some(())?;
            for node in &grid.tile(tile).nodes {
                let is_inside = node.feet.xz().clamp(min, max) == node.feet.xz();
                let is_kept =
                    is_inside && node.floor.is_none() && (node.open || !grid.is_inside_breakable(node.feet, nearby));
                graph.indices[tile].push(if is_kept { graph.nodes.len() as u32 } else { LEFT_OUT });
                graph.nodes.extend(is_kept.then_some(node));
            }
        }
        graph.find_neighbours();
        Some(graph)
    }

    /// Each square looks just past its sides and corners. Of two squares of different sizes, the smaller finds the
    /// pair.
    fn find_neighbours(&mut self) {
        let (params, mut pairs) = (&self.grid.params, Vec::with_capacity(self.nodes.len() * 8));
        for (this, node) in (0..).zip(&self.nodes) {
            let (here, first, mut is_edge) = (column_of(node.feet), pairs.len(), false);
            let columns = (node.side / COLUMN) as i32;
            let past = |at: i32, step: i32| {
                [at - at.rem_euclid(columns) - 1, at, at - at.rem_euclid(columns) + columns][(step + 1) as usize]
            };
            for [x, z] in (-1..=1).flat_map(|z| (-1..=1).map(move |x| [x, z])).filter(|&step| step != [0, 0]) {
                let mut has_way_on = node.open;
                let column = self.grid.column([past(here[0], x), past(here[1], z)]);
                for other in column.filter_map(|id| index_of(&self.indices, id)) {
                    let (offset, side) = (self.nodes[other as usize].feet - node.feet, self.nodes[other as usize].side);
                    let is_level =
                        offset.y.abs() <= params.size.step.max(flat(offset).length() * params.max_slope) + 0.02;
                    has_way_on |= is_level;
                    if is_level && side >= node.side && !pairs[first..].contains(&[this, other]) {
                        pairs.push([this, other]);
                        pairs.extend((side > node.side).then_some([other, this]));
                    }
                }
                is_edge |= !has_way_on;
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
    pub fn neighbours(&self, node: u32) -> &[u32] {
        &self.neighbours[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// Whether it lies by a wall or a ledge.
    pub fn is_edge(&self, node: u32) -> bool {
        self.edges[node as usize]
    }

    /// One for each floor over a place.
    pub fn nodes_over(&self, place: Vec2) -> impl Iterator<Item = u32> {
        self.grid.column(column_of(Vec3::new(place.x, 0.0, place.y))).filter_map(|id| index_of(&self.indices, id))
    }

    /// `place` itself if that is in the node's open square, and otherwise the node's feet.
    pub fn place_in(&self, node: u32, place: Vec2) -> Vec3 {
        let (node, place) = (self.nodes[node as usize], Vec3::new(place.x, 0.0, place.y));
        let radius = self.grid.params.size.radius;
        let place = place.with_xz(self.grid.world.ground.clamped(place.xz(), radius));
        if node.open { place.with_y(self.grid.world.ground.height(place)) } else { node.feet }
    }

    pub fn nearest(&self, feet: Vec3) -> Option<u32> {
        index_of(&self.indices, self.grid.nearest_where(feet, |id, _| index_of(&self.indices, id).is_some())?)
    }

    /// The part of a straight walk that is not over open ground, with a margin. Only that needs simulating.
    pub fn part_to_simulate(&self, from: Vec3, to: Vec3) -> Option<[Vec3; 2]> {
        let (grid, ground) = (self.grid, &self.grid.world.ground);
        if [from, to].iter().any(|end| (end.y - ground.height(*end)).abs() > 0.1) {
            return Some([from, to]);
        }
        // Open squares keep a body's radius from all else, so no corner slips between these steps.
        let steps = (flat(to - from).length() / (grid.params.size.radius * 1.5)) as u32 + 1;
        let at = |step: u32| from.lerp(to, step as f32 / steps as f32);
        let needs_simulating =
            |&step: &u32| !grid.column(column_of(at(step))).next().is_some_and(|id| grid.node(id).open);
        let first = (0..=steps).find(needs_simulating)?;
        let last = (first..=steps).rfind(needs_simulating)?;
        Some([first.saturating_sub(1), (last + 1).min(steps)].map(at).map(|end| end.with_y(ground.height(end))))
    }
}

fn index_of(indices: &[Vec<u32>], id: NodeId) -> Option<u32> {
    indices[id.tile()].get(id.index()).copied().filter(|&number| number != LEFT_OUT)
}

impl NavGrid {
    /// Whether a breakable prop stands here. The grid's nodes ignore those.
    fn is_inside_breakable(&self, feet: Vec3, nearby: &mut Colliders) -> bool {
        let stays = |id| {
            let object = &self.world.entities[&id].object;
            matches!(&object.kind, ObjectKind::Prop(prop) if prop.breakable.is_some() && prop.motion.is_none() && !prop.removable)
                && !object.dormant
        };
        let (scene, size, mut is_near) = (self.world.scene(AS_PLACED), self.params.size, false);
        let bounds = size.cylinder_at(feet).bounds();
        scene.solids.query_bounds(&bounds, |id, solid| is_near |= solid.is_dynamic && stays(id));
        is_near && Mover::new(&scene, nearby, size, feet, 0.0).clearance(feet, stays) < 0.0
    }
}
