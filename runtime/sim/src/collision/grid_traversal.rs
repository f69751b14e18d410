//! Steps a ray through a square grid (DDA).

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::maths::floor;

/// Each cell that the ray crosses, in order, with the distances at which it enters and leaves.
pub(super) struct GridTraversal {
    cell: [i32; 2],
    step: [i32; 2],
    /// The distances at which the ray leaves the current column and row.
    next_boundary: Vec2,
    /// The distance along the ray that one column or row takes.
    delta: Vec2,
    at: f32,
    end: f32,
    done: bool,
}

impl GridTraversal {
    #[inline]
    pub(super) fn new(origin: Vec3, direction: Vec3, side: f32, (start, end): (f32, f32)) -> Self {
        let (point, direction) = ((origin + direction * start).xz(), direction.xz());
        let cell = [floor(point.x / side), floor(point.y / side)];
        let axis = |cell: i32, point: f32, direction: f32| {
            if direction.abs() < 1e-12 {
                return (0, f32::INFINITY, 0.0);
            }
            let (step, edge) = if direction > 0.0 { (1, cell as f32 + 1.0) } else { (-1, cell as f32) };
            (step, start + (edge * side - point) / direction, side / direction.abs())
        };
        let (x, z) = (axis(cell[0], point.x, direction.x), axis(cell[1], point.y, direction.y));
        let (leaves, across) = (Vec2::new(x.1, z.1), Vec2::new(x.2, z.2));
        // Far enough away, a step is lost in rounding and the traversal would never end.
        let done = !(start <= end && end * direction.abs().max_element() < side * 4e6);
        Self { cell, step: [x.0, z.0], next_boundary: leaves, delta: across, at: start, end, done }
    }
}

impl Iterator for GridTraversal {
    type Item = ([i32; 2], f32, f32);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.done {
            return None;
        }
        let (cell, enter) = (self.cell, self.at);
        let axis = if self.next_boundary.x < self.next_boundary.y { 0 } else { 1 };
        self.at = self.next_boundary[axis];
        self.next_boundary[axis] += self.delta[axis];
        self.cell[axis] = self.cell[axis].wrapping_add(self.step[axis]);
        self.done = self.at >= self.end;
        Some((cell, enter, if self.done { self.end } else { self.at }))
    }
}
