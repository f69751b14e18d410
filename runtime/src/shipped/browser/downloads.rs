//! A site's packs, as one tree of files. The page downloads them in order: one for each level, with whatever no
//! earlier level needs, and last the wins.

use std::sync::{Mutex, MutexGuard, PoisonError};

use ridgeline_formats::{
    Error, Result,
    io::{
        pack::Pack,
        source::{DirEntry, Source, entries_below},
    },
};
use wasm_bindgen::prelude::*;

use crate::play::Downloads;

#[wasm_bindgen(raw_module = "./downloads.js")]
extern "C" {
    /// From 0 to 1, for this pack and all before it. It throws a failure once, and then starts again.
    #[wasm_bindgen(catch, js_name = packProgress)]
    fn pack_progress(index: usize) -> Result<f32, JsValue>;
    /// None until it has arrived. The page keeps no copy.
    #[wasm_bindgen(js_name = takePack)]
    fn take_pack(index: usize) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = packName)]
    fn pack_name(index: usize) -> String;
    /// For one that has arrived damaged.
    #[wasm_bindgen(js_name = downloadAgain)]
    fn download_again(index: usize);
}

pub(super) struct SitePacks(Mutex<Vec<Pack>>);

impl SitePacks {
    /// With those that have arrived.
    pub(super) fn open() -> Result<Self> {
        let packs = Self(Mutex::default());
        packs.take_arrived(usize::MAX).map(|()| packs)
    }

    fn packs(&self) -> MutexGuard<'_, Vec<Pack>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take_arrived(&self, last: usize) -> Result<()> {
        let mut packs = self.packs();
        for index in packs.len()..=last {
            let Some(bytes) = take_pack(index) else { break };
            let opened = Pack::from_bytes(&pack_name(index), bytes).and_then(|pack| pack.verify().map(|()| pack));
            packs.push(opened.inspect_err(|_| download_again(index))?);
        }
        Ok(())
    }
}

impl Downloads for SitePacks {
    fn progress(&self, level_number: usize) -> Result<Option<f32>> {
        self.take_arrived(level_number)?;
        let next = self.packs().len();
        let failed = |cause: JsValue| Error::new(pack_name(next), cause.as_string().unwrap_or_default());
        (next <= level_number).then(|| pack_progress(level_number).map_err(failed)).transpose()
    }
}

impl Source for SitePacks {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let packs = self.packs();
        let pack = packs.iter().find(|pack| pack.contains(path));
        pack.ok_or_else(|| Error::new(path, "it is not in the game's data"))?.read(path)
    }

    fn list(&self, folder: &str) -> Vec<DirEntry> {
        entries_below(self.packs().iter().flat_map(Pack::paths), folder)
    }
}
