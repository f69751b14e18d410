//! Finds the square of a tile that holds a column, and so its nodes, in constant time.

use std::ops::Range;

use super::{node::NodeId, tile::TILE};

/// Columns in one word of bits. No square is larger, so none spans two words.
const WORD: usize = u64::BITS as usize;
const WORDS: usize = (TILE * TILE) as usize / WORD;

#[derive(Default)]
pub(super) struct SquareIndex {
    /// A bit for each column, in Morton order, at which a square begins.
    corners: [u64; WORDS],
    /// The number of squares before each word.
    before: [u16; WORDS],
    /// For each square, the index after its last node.
    ends: Vec<u16>,
}

fn morton([x, z]: [i32; 2]) -> usize {
    let spread = |bits: i32| {
        let bits = bits & (TILE - 1);
        let bits = (bits | bits << 4) & 0x0f0f;
        let bits = (bits | bits << 2) & 0x3333;
        (bits | bits << 1) & 0x5555
    };
    (spread(x) | spread(z) << 1) as usize
}

impl SquareIndex {
    /// Adds the next square in Morton order, with which the tile has so many `nodes`.
    pub(super) fn push(&mut self, corner: [i32; 2], nodes: usize) {
        let code = morton(corner);
        if code.is_multiple_of(WORD) {
            self.before[code / WORD] = self.ends.len() as u16;
        }
        self.corners[code / WORD] |= 1 << (code % WORD);
        self.ends.push(nodes.min(NodeId::MAX_PER_TILE) as u16);
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.ends.shrink_to_fit();
    }

    /// The nodes of the square that holds a column of the map.
    #[inline]
    pub(super) fn nodes_in(&self, column: [i32; 2]) -> Range<usize> {
        let code = morton(column);
        let begun = (self.corners[code / WORD] << (WORD - 1 - code % WORD)).count_ones() as usize;
        let square = usize::from(self.before[code / WORD]) + begun - 1;
        square.checked_sub(1).map_or(0, |before| usize::from(self.ends[before]))..usize::from(self.ends[square])
    }
}
