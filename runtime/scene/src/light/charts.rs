//! Packs flat pieces of surface into one lightmap.

use std::cmp::Reverse;

/// Metres between texels, unless a surface is too large for that.
pub const TEXEL_SIZE: f32 = 0.25;
/// Texels along a lightmap's side. OpenGL 3.3 promises textures of this size.
pub const MAX_SIDE: u32 = 1024;

/// The texels of one flat piece. Filtering never reaches past them, so charts need no gap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chart {
    pub first: [u32; 2],
    pub size: [u32; 2],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChartLayout {
    pub size: [u32; 2],
    /// Metres between texels.
    pub texel_size: f32,
    pub charts: Vec<Chart>,
}

impl ChartLayout {
    /// The finest that has at most `max_texels`. `sizes` gives the charts' sizes for a size of texel. None if there are
    /// too many charts at any size.
    pub(crate) fn fit(finest: f32, max_texels: u64, sizes: impl Fn(f32) -> Vec<[u32; 2]>) -> Option<Self> {
        (0..20).map(|doublings| finest * (1 << doublings) as f32).find_map(|texel_size| {
            let sizes = sizes(texel_size);
            let widest = sizes.as_flattened().iter().copied().max().filter(|&side| side <= MAX_SIDE)?;
            let texels: u64 = sizes.iter().map(|&[width, height]| u64::from(width * height)).sum();
            let width = ((texels as f32 * 1.1).sqrt() as u32).clamp(widest, MAX_SIDE);
            let is_small = texels <= max_texels.max(sizes.len() as u64 * 9);
            is_small.then(|| Self::shelved(&sizes, width, texel_size)).filter(|layout| layout.size[1] <= MAX_SIDE)
        })
    }

    fn shelved(sizes: &[[u32; 2]], width: u32, texel_size: f32) -> Self {
        let mut charts = Vec::from_iter(sizes.iter().map(|&size| Chart { first: [0; 2], size }));
        let mut tallest_first = Vec::from_iter(&mut charts);
        tallest_first.sort_by_key(|chart| Reverse(chart.size[1]));
        let (mut next, mut height) = ([0, 0], 0);
        for chart in tallest_first {
            if next[0] + chart.size[0] > width {
                next = [0, height];
            }
            chart.first = next;
            (next[0], height) = (next[0] + chart.size[0], height.max(next[1] + chart.size[1]));
        }
        Self { size: [width, height], texel_size, charts }
    }

    /// Two layouts with the same hash can share a lightmap.
    pub(crate) fn hash(&self, seed: u64) -> u64 {
        let numbers = self.charts.iter().flat_map(|chart| [chart.first, chart.size]).chain([self.size]).flatten();
        xxhash_rust::xxh3::xxh3_64_with_seed(&Vec::from_iter(numbers.flat_map(u32::to_le_bytes)), seed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn charts_never_overlap_and_a_huge_one_makes_the_texels_larger() {
        let metres = Vec::from_iter((1..200).map(|index| [(index * 7 % 23) as f32, (index * 5 % 11) as f32]));
        let fit = |metres: &[[f32; 2]]| {
            ChartLayout::fit(0.25, 300_000, |texel| {
                metres.iter().map(|it| it.map(|m| (m / texel) as u32 + 1)).collect()
            })
        };
        let layout = fit(&metres).unwrap();
        let mut is_taken = vec![false; (layout.size[0] * layout.size[1]) as usize];
        for Chart { first, size } in &layout.charts {
            for (x, y) in (0..size[0]).flat_map(|x| (0..size[1]).map(move |y| (first[0] + x, first[1] + y))) {
                assert!(
                    x < layout.size[0] && !std::mem::replace(&mut is_taken[(y * layout.size[0] + x) as usize], true)
                );
            }
        }
        assert_eq!([layout.texel_size, fit(&[[1e5, 1.0]]).unwrap().texel_size], [0.25, 128.0]);
    }
}
