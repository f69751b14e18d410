//! Welds identical triangle corners into one vertex.

const NONE: u32 = u32::MAX;
/// A point with more kinds of corner than this may get one twice, which keeps the cost of a corner fixed.
const SEARCH_DEPTH: usize = 16;

/// Each vertex is one of the file's points together with a `key`, such as its place on the skin.
pub(super) struct Welder<K> {
    /// The newest vertex of each point.
    newest: Vec<u32>,
    /// The point, the key, and the vertex that the same point had before.
    vertices: Vec<(u32, K, u32)>,
}

impl<K: PartialEq + Copy> Welder<K> {
    pub(super) fn new(points: usize) -> Self {
        Self { newest: vec![NONE; points], vertices: Vec::with_capacity(points * 2) }
    }

    /// `point` is below the number of points.
    #[inline]
    pub(super) fn vertex(&mut self, point: usize, key: K) -> u32 {
        let mut candidate = self.newest[point];
        for _ in 0..SEARCH_DEPTH {
            match self.vertices.get(candidate as usize) {
                Some((_, found, _)) if *found == key => return candidate,
                Some((_, _, older)) => candidate = *older,
                None => break,
            }
        }
        self.vertices.push((point as u32, key, self.newest[point]));
        self.newest[point] = self.vertices.len() as u32 - 1;
        self.newest[point]
    }

    /// The point and key of each vertex so far. The next mesh starts afresh.
    pub(super) fn take(&mut self) -> Vec<(usize, K)> {
        let forget = |(point, key, _): (u32, K, u32)| {
            self.newest[point as usize] = NONE;
            (point as usize, key)
        };
        self.vertices.drain(..).map(forget).collect()
    }
}
