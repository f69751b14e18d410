//! A bounding volume hierarchy with four children to a node, which a ray tests at once.

use arrayvec::ArrayVec;
use glam::Vec3;
use ridgeline_formats::bounds::Aabb;
use wide::f32x4;

use super::Ray;

const BINS: usize = 12;
/// Marks a child that is a leaf.
const LEAF: u32 = 1 << 31;
/// Below this, nodes are halved by count, so that no input can overflow the stack of a search.
const BALANCED_DEPTH: u32 = 20;
const STACK: usize = 3 * (BALANCED_DEPTH as usize + 16) + 1;

#[derive(Clone)]
struct Node {
    /// The low and high side along each axis. A child that isn't there is inside out.
    sides: [[f32x4; 2]; 3],
    children: [u32; 4],
}

#[derive(Default)]
pub(super) struct Bvh {
    nodes: Vec<Node>,
}

type Item = (Aabb, u32);

fn bounds_of(items: &[Item]) -> Option<Aabb> {
    items.iter().map(|item| item.0).reduce(Aabb::union)
}

fn half_area(bounds: Aabb) -> f32 {
    let size = bounds.size();
    size.x * size.y + size.y * size.z + size.z * size.x
}

/// Orders the items, and returns where to divide them, by the surface area heuristic.
fn split(items: &mut [Item], is_balanced: bool) -> usize {
    let Some(centres) = Aabb::from_points(items.iter().map(|item| item.0.centre())) else { return 0 };
    let scale = BINS as f32 / centres.size().max(Vec3::splat(1e-9));
    let bin = |item: &Item, axis: usize| (((item.0.centre() - centres.min)[axis] * scale[axis]) as usize).min(BINS - 1);
    let mut best: Option<(f32, usize, usize)> = None;
    for axis in (0..3).filter(|_| !is_balanced) {
        let mut bins = [(None::<Aabb>, 0_usize); BINS];
        let join = |a: (Option<Aabb>, usize), b: (Option<Aabb>, usize)| {
            (a.0.into_iter().chain(b.0).reduce(Aabb::union), a.1 + b.1)
        };
        items.iter().for_each(|item| bins[bin(item, axis)] = join(bins[bin(item, axis)], (Some(item.0), 1)));
        let (mut below, mut above) = ((None, 0), bins);
        (0..BINS - 1).rev().for_each(|index| above[index] = join(above[index], above[index + 1]));
        for first_above in 1..BINS {
            below = join(below, bins[first_above - 1]);
            let ((Some(low), low_count), (Some(high), high_count)) = (below, above[first_above]) else { continue };
            let cost = half_area(low) * low_count as f32 + half_area(high) * high_count as f32;
            if best.is_none_or(|best| cost < best.0) {
                best = Some((cost, axis, first_above));
            }
        }
    }
    let Some((_, axis, first_above)) = best else { return items.len() / 2 };
    items.sort_by_key(|item| bin(item, axis) >= first_above);
    items.partition_point(|item| bin(item, axis) < first_above)
}

impl Bvh {
    /// `leaf` is given the indices of at most `leaf_size` boxes, and returns the number that a search will report.
    pub(super) fn new(
        boxes: impl Iterator<Item = (Aabb, u32)>,
        leaf_size: usize,
        mut leaf: impl FnMut(&[u32]) -> u32,
    ) -> Self {
        let (mut bvh, mut items) = (Self::default(), Vec::from_iter(boxes));
        if !items.is_empty() {
            bvh.add_node(&mut items, leaf_size, 0, &mut leaf);
        }
        bvh
    }

    fn add_node(
        &mut self,
        items: &mut [Item],
        leaf_size: usize,
        depth: u32,
        leaf: &mut dyn FnMut(&[u32]) -> u32,
    ) -> u32 {
        let mut parts = vec![items];
        while parts.len() < 4
            && let Some(largest) =
                (0..parts.len()).filter(|&at| parts[at].len() > leaf_size).max_by_key(|&at| parts[at].len())
        {
            let part = parts.swap_remove(largest);
            let middle = split(part, depth >= BALANCED_DEPTH);
            parts.extend(<[_; 2]>::from(part.split_at_mut(middle)));
        }
        let (index, mut children) = (self.nodes.len(), [0; 4]);
        let boxes: [Aabb; 4] = std::array::from_fn(|at| {
            parts
                .get(at)
                .and_then(|part| bounds_of(part))
                .unwrap_or(Aabb { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY })
        });
        let sides = [0, 1, 2]
            .map(|axis| [boxes.map(|it| it.min[axis] - 1e-4).into(), boxes.map(|it| it.max[axis] + 1e-4).into()]);
        self.nodes.push(Node { sides, children });
        for (child, part) in children.iter_mut().zip(parts) {
            *child = match part.len() <= leaf_size {
                true => LEAF | leaf(&Vec::from_iter(part.iter().map(|item| item.1))),
                false => self.add_node(part, leaf_size, depth + 1, leaf),
            };
        }
        self.nodes[index].children = children;
        index as u32
    }

    /// Calls `visit` for each leaf that the ray passes within `length`, nearest first. It returns a new length, and one
    /// below zero ends the search.
    #[inline]
    pub(super) fn search(&self, ray: &Ray, mut length: f32, mut visit: impl FnMut(usize, f32) -> f32) -> f32 {
        if self.nodes.is_empty() || !(ray.origin + ray.direction).is_finite() {
            return length;
        }
        let inverse = ray.direction.to_array().map(|part| 1.0 / (part + 1e-20_f32.copysign(part)));
        let near = inverse.map(|part| usize::from(part < 0.0));
        let (inverse, origin) = (inverse.map(f32x4::splat), ray.origin.to_array().map(f32x4::splat));
        let (mut stack, mut next) = (ArrayVec::<(u32, f32), STACK>::new(), 0);
        loop {
            if next & LEAF != 0 {
                length = visit((next ^ LEAF) as usize, length);
            } else {
                let node = &self.nodes[next as usize];
                let crossing = |axis: usize, side: usize| (node.sides[axis][side & 1] - origin[axis]) * inverse[axis];
                let enter = crossing(0, near[0])
                    .fast_max(crossing(1, near[1]))
                    .fast_max(crossing(2, near[2]).fast_max(f32x4::ZERO));
                let leave = crossing(0, !near[0])
                    .fast_min(crossing(1, !near[1]))
                    .fast_min(crossing(2, !near[2]).fast_min(f32x4::splat(length)));
                let (mut hits, enter, bottom) = (enter.simd_le(leave).to_bitmask(), enter.to_array(), stack.len());
                if hits.is_power_of_two() {
                    next = node.children[hits.trailing_zeros() as usize & 3];
                    continue;
                }
                while hits != 0 {
                    let (child, mut place) = (hits.trailing_zeros() as usize & 3, stack.len());
                    stack.push((node.children[child], enter[child]));
                    while place > bottom && stack[place - 1].1 < enter[child] {
                        stack.swap(place, place - 1);
                        place -= 1;
                    }
                    hits &= hits - 1;
                }
            }
            next = loop {
                match stack.pop() {
                    Some((child, enter)) if enter <= length => break child,
                    Some(_) => {}
                    None => return length,
                }
            };
        }
    }
}
