//! Keeps skins compressed, for a program that only ever hands them to a graphics driver, which has its own copy.
//! They are encoded afresh, since many lie inside their model's file, or are changed by its import settings.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    sync::Arc,
};

use super::{Material, Model};
use crate::{Result, picture::Picture};

impl Model {
    pub(crate) fn pack_skins(&mut self) -> Result<()> {
        // Materials that share a picture go on sharing it. Each original is held, so that its address stays its own.
        let mut done = BTreeMap::new();
        for material in &mut self.materials {
            for picture in &mut material.pictures {
                let (_, stand_in, packed): &mut (_, Arc<Picture>, Arc<[u8]>) = match done.entry(Arc::as_ptr(picture)) {
                    Entry::Occupied(found) => found.into_mut(),
                    Entry::Vacant(place) => {
                        let stand_in = Picture::from_fn(1, 1, |_, _| [255; 4]);
                        place.insert((picture.clone(), stand_in.into(), picture.to_png()?.into()))
                    }
                };
                *picture = stand_in.clone();
                material.packed.push(packed.clone());
            }
        }
        Ok(())
    }
}

impl Material {
    /// What the picture at `index` stands in for, if it is packed.
    pub fn unpack(&self, index: usize) -> Option<Picture> {
        Picture::read(&self.name, self.packed.get(index)?).ok()
    }
}
