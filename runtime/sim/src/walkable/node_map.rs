//! A value for some of a grid's nodes.

use super::node::NodeId;

/// Tiles in a page. Paging keeps an empty map small, however large the grid.
const PAGE: usize = 128;

/// It takes room only for the tiles that it has a value in.
#[derive(Clone, Debug, Default)]
pub struct NodeMap<T> {
    pages: Vec<Option<Box<[Vec<T>; PAGE]>>>,
    missing: T,
}

impl<T: Copy> NodeMap<T> {
    /// Every node begins with the value `missing`.
    pub fn new(missing: T) -> Self {
        Self { pages: Vec::new(), missing }
    }

    #[inline]
    pub fn get(&self, id: NodeId) -> T {
        let page = self.pages.get(id.tile() / PAGE).and_then(Option::as_ref);
        page.and_then(|page| page[id.tile() % PAGE].get(id.index())).copied().unwrap_or(self.missing)
    }

    #[inline]
    pub fn set(&mut self, id: NodeId, value: T) {
        if self.pages.len() <= id.tile() / PAGE {
            self.pages.resize(id.tile() / PAGE + 1, None);
        }
        let page = self.pages[id.tile() / PAGE].get_or_insert_with(|| Box::new([const { Vec::new() }; PAGE]));
        let tile = &mut page[id.tile() % PAGE];
        if tile.len() <= id.index() {
            tile.resize(id.index() + 1, self.missing);
        }
        tile[id.index()] = value;
    }
}
