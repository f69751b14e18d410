#![no_main]

use ridgeline_formats::brush::{Contents, FaceTexture};
use ridgeline_import::map::{
    Map, MapSpace,
    wad::{QUAKE_PALETTE, Wad},
};

// A WAD, or else a Quake map.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Ok(wad) = Wad::parse("a.wad", data.to_vec()) {
        wad.names().take(16).for_each(|name| drop(wad.texture(name, &QUAKE_PALETTE)));
    } else if let Ok(map) = Map::parse("a.map", data) {
        for brush in map.entities.iter().flat_map(|entity| &entity.brushes) {
            let look = |_: &_| (FaceTexture::tiled("a.png", 1.0), [64.0; 2].into());
            for brush in MapSpace::QUAKE.brushes(brush, Contents::Solid, look).unwrap_or_default() {
                MapSpace::QUAKE.map_brush(&brush, |_| ("a".into(), [64.0; 2].into()));
            }
        }
    }
});
