//! Which items are connected, as pairs of them are joined.

pub(crate) struct Partition(Vec<usize>);

impl Partition {
    pub(crate) fn new(items: usize) -> Self {
        Self((0..items).collect())
    }

    /// The first item of the group that this one is in.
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
