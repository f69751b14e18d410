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

    pub(crate) fn union(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// Sorts `items`, one for each that it tracks, into their components.
    pub(crate) fn components<T: Copy>(mut self, items: &[T]) -> Vec<Vec<T>> {
        let mut components = vec![Vec::new(); items.len()];
        items.iter().enumerate().for_each(|(index, &item)| components[self.find(index)].push(item));
        components.retain(|component| !component.is_empty());
        components
    }
}
