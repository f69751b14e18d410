//! A value for some of a grid's nodes.

use super::node::NodeId;

/// It takes room only for the tiles that it has a value in.
#[derive(Clone, Debug, Default)]
pub struct NodeMap<T> {
    tiles: Vec<Vec<T>>,
    missing: T,
}

impl<T: Copy> NodeMap<T> {
    /// Every node begins with the value `missing`.
    pub fn new(missing: T) -> Self {
        Self { tiles: Vec::new(), missing }
    }

    #[inline]
    pub fn get(&self, id: NodeId) -> T {
        self.tiles.get(id.tile()).and_then(|tile| tile.get(id.index())).copied().unwrap_or(self.missing)
    }

    #[inline]
    pub fn set(&mut self, id: NodeId, value: T) {
        if self.tiles.len() <= id.tile() {
            self.tiles.resize(id.tile() + 1, Vec::new());
        }
        let tile = &mut self.tiles[id.tile()];
        if tile.len() <= id.index() {
            tile.resize(id.index() + 1, self.missing);
        }
        tile[id.index()] = value;
    }
}
