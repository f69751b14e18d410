//! Fills the gaps in elevation data smoothly from the ground around them.

use super::grid::Grid;

/// Each gap takes its height from a grid half as fine, whose own gaps are filled in the same way.
/// At least one sample must have a height.
pub(super) fn fill(grid: &mut Grid) {
    if !grid.heights.iter().any(|height| height.is_nan()) {
        return;
    }
    let mut coarse = halved(grid);
    fill(&mut coarse);
    for (index, height) in grid.heights.iter_mut().enumerate().filter(|(_, height)| height.is_nan()) {
        let [x, y] = [index % grid.width, index / grid.width].map(|at| (at as f32 - 0.5) / 2.0);
        *height = coarse.sample(x, y);
    }
}

/// Each sample is the mean of those of four that have heights.
fn halved(grid: &Grid) -> Grid {
    let (width, height) = (grid.width.div_ceil(2), grid.height.div_ceil(2));
    let mean = |index: usize| {
        let (left, top) = (index % width * 2, index / width * 2);
        let at = |(x, y): (usize, usize)| (top + y).min(grid.height - 1) * grid.width + (left + x).min(grid.width - 1);
        let block = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|corner| grid.heights[at(corner)]);
        let known = block.into_iter().filter(|height| !height.is_nan());
        known.clone().sum::<f32>() / known.count() as f32
    };
    Grid { width, height, heights: (0..width * height).map(mean).collect(), spacing: None }
}
