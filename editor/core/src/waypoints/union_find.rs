//! Union-find: tracks connected components as pairs of items are joined.

pub(crate) struct UnionFind(Vec<usize>);

impl UnionFind {
    pub(crate) fn new(items: usize) -> Self {
        Self((0..items).collect())
    }

    /// The lowest item of this one's component.
    pub(crate) fn find(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    /// False if they were connected already.
    pub(crate) fn union(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}
