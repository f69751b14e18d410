//! Union-find: tracks connected components as pairs of items are joined.

pub(crate) struct Partition(Vec<usize>);

impl Partition {
    pub(crate) fn new(items: usize) -> Self {
        Self((0..items).collect())
    }

    /// The lowest item of this one's component.
    pub(crate) fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    /// False if they were connected already.
    pub(crate) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}
