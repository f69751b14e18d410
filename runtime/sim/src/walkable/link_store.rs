//! The links of one tile's nodes, packed end to end. They are added in batches, while other threads read.

use std::sync::{
    Mutex, OnceLock, PoisonError,
    atomic::{AtomicU64, Ordering},
};

use super::node::NavLink;

/// Batches in a page. Most tiles are linked in one or two.
const PAGE: usize = 8;
const UNLINKED: u64 = u64::MAX;

#[derive(Default)]
struct Page {
    batches: [OnceLock<Box<[NavLink]>>; PAGE],
    next: OnceLock<Box<Page>>,
}

pub(super) struct LinkStore {
    /// For each node: its batch, its count of links and the place of its first, in 16, 16 and 32 bits.
    spans: Box<[AtomicU64]>,
    first: Page,
    /// The number of batches. It is held while one is made, so that no node is linked twice.
    batches: Mutex<usize>,
}

/// The links of some nodes, before they are stored.
pub(super) struct Batch<'a> {
    store: &'a LinkStore,
    links: Vec<NavLink>,
    /// For each node of the tile, its count of links and the place of its first.
    spans: Vec<Option<(u16, u32)>>,
}

impl Batch<'_> {
    /// Whether a node is linked, in this batch or an earlier one.
    pub(super) fn has(&self, node: usize) -> bool {
        self.spans[node].is_some() || self.store.spans[node].load(Ordering::Relaxed) != UNLINKED
    }

    /// Leaves `links` empty.
    pub(super) fn add(&mut self, node: usize, links: &mut Vec<NavLink>) {
        self.spans[node] = Some((u16::try_from(links.len()).unwrap_or(u16::MAX), self.links.len() as u32));
        self.links.append(links);
    }
}

impl LinkStore {
    pub(super) fn new(nodes: usize) -> Self {
        let spans = (0..nodes).map(|_| AtomicU64::new(UNLINKED)).collect();
        Self { spans, first: Page::default(), batches: Mutex::new(0) }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.first.batches[0].get().is_none()
    }

    #[inline]
    fn batch(&self, index: usize) -> &OnceLock<Box<[NavLink]>> {
        &(0..index / PAGE).fold(&self.first, |page, _| page.next.get_or_init(Box::default)).batches[index % PAGE]
    }

    #[inline]
    pub(super) fn get(&self, node: usize) -> Option<&[NavLink]> {
        let span = Some(self.spans[node].load(Ordering::Acquire)).filter(|&span| span != UNLINKED)?;
        let (batch, count, first) = ((span >> 48) as usize, usize::from((span >> 32) as u16), span as u32 as usize);
        self.batch(batch).get()?.get(first..first + count)
    }

    /// Stores what `fill` adds to a batch.
    pub(super) fn add_batch(&self, fill: impl FnOnce(&mut Batch)) {
        let mut batches = self.batches.lock().unwrap_or_else(PoisonError::into_inner);
        let mut batch = Batch { store: self, links: Vec::new(), spans: vec![None; self.spans.len()] };
        fill(&mut batch);
        if batch.spans.iter().all(Option::is_none) {
            return;
        }
        // Copied, since shrinking the list in place would fragment the heap.
        let mut packed = Vec::with_capacity(batch.links.len());
        packed.append(&mut batch.links);
        self.batch(*batches).get_or_init(|| packed.into());
        for (span, (count, first)) in self.spans.iter().zip(batch.spans).filter_map(|(span, new)| Some((span, new?))) {
            span.store((*batches as u64) << 48 | u64::from(count) << 32 | u64::from(first), Ordering::Release);
        }
        *batches += 1;
    }
}
