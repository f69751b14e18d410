//! The reachable area, as patches for the overlay to draw.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_sim::walkable::{NavGrid, NodeId, Posture};

const BLOCK_METRES: f32 = 16.0;
/// From afar, squares smaller than this many metres are merged.
const COARSE_METRES: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReachPatch {
    pub centre: Vec3,
    /// Metres along a side.
    pub side: f32,
    pub is_pit: bool,
}

#[derive(Debug, Default)]
struct Block {
    fine: Vec<ReachPatch>,
    coarse: Vec<ReachPatch>,
}

#[derive(Debug, Default)]
pub struct ReachMap {
    blocks: BTreeMap<[i32; 2], Block>,
}

fn block_of(place: Vec2) -> [i32; 2] {
    (place / BLOCK_METRES).floor().as_ivec2().to_array()
}

impl ReachMap {
    /// Each node comes with whether it is in a pit.
    pub(super) fn new(grid: &NavGrid, nodes: impl Iterator<Item = (NodeId, bool)>) -> Self {
        let mut blocks: BTreeMap<[i32; 2], Block> = BTreeMap::new();
        for (id, is_pit) in nodes {
            let node = grid.node(id);
            let centre = match (node.posture, grid.world().surface_at(node.feet)) {
                (Posture::Diving, _) => continue,
                (_, Some(surface)) => node.feet.with_y(node.feet.y.max(surface)),
                (_, None) => node.feet,
            };
            // Squares lie on a grid of their own size, though a node may be off its square's middle.
            let middle = ((centre.xz() / node.side).floor() + 0.5) * node.side;
            let patch = ReachPatch { centre: centre.with_xz(middle), side: node.side, is_pit };
            blocks.entry(block_of(middle)).or_default().fine.push(patch);
        }
        blocks.values_mut().for_each(|block| block.coarse = merged(&block.fine));
        Self { blocks }
    }

    /// Those within `far` of a place, in full detail within `near`.
    pub fn patches(&self, place: Vec2, near: f32, far: f32) -> impl Iterator<Item = &ReachPatch> {
        let (min, max) = (block_of(place - far), block_of(place + far));
        let blocks = (min[0]..=max[0]).flat_map(move |x| self.blocks.range([x, min[1]]..=[x, max[1]]));
        blocks.flat_map(move |(at, block)| {
            match ((Vec2::from(at.map(|at| at as f32)) + 0.5) * BLOCK_METRES).distance(place) {
                distance if distance < near => &block.fine[..],
                distance if distance < far => &block.coarse[..],
                _ => &[],
            }
        })
    }
}

/// A pit shows however little of a square it takes.
fn merged(fine: &[ReachPatch]) -> Vec<ReachPatch> {
    let (mut coarse, small): (Vec<ReachPatch>, _) = fine.iter().partition(|patch| patch.side >= COARSE_METRES);
    let mut squares: BTreeMap<([i32; 2], bool), Vec<ReachPatch>> = BTreeMap::new();
    for patch in small {
        let square = (patch.centre.xz() / COARSE_METRES).floor().as_ivec2().to_array();
        squares.entry((square, patch.is_pit)).or_default().push(patch);
    }
    for ((square, is_pit), mut patches) in squares {
        patches.sort_by(|a, b| a.centre.y.total_cmp(&b.centre.y));
        for floor in patches.chunk_by(|a, b| b.centre.y - a.centre.y < 1.0) {
            let area: f32 = floor.iter().map(|patch| patch.side * patch.side).sum();
            let middle = (Vec2::from(square.map(|at| at as f32)) + 0.5) * COARSE_METRES;
            let patch =
                ReachPatch { centre: floor[floor.len() / 2].centre.with_xz(middle), side: COARSE_METRES, is_pit };
            coarse.extend((is_pit || area >= COARSE_METRES * COARSE_METRES * 0.4).then_some(patch));
        }
    }
    coarse
}
