//! GPU copies of shared assets, kept for as long as each asset is.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

/// By the asset's address. The weak pointer keeps that address from being used again.
pub(super) struct GpuCache<Asset, Copy, Key = ()>(HashMap<(usize, Key), (Weak<Asset>, Copy)>);

impl<Asset, Copy, Key> Default for GpuCache<Asset, Copy, Key> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<Asset, Copy, Key: Eq + std::hash::Hash> GpuCache<Asset, Copy, Key> {
    pub(super) fn get(&mut self, asset: &Arc<Asset>, key: Key, upload: impl FnOnce() -> Copy) -> &mut Copy {
        &mut self.0.entry((Arc::as_ptr(asset).addr(), key)).or_insert_with(|| (Arc::downgrade(asset), upload())).1
    }

    pub(super) fn drop_unused(&mut self) {
        self.0.retain(|_, (asset, _)| asset.strong_count() > 0);
    }
}
