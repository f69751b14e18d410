#![no_main]

use ridgeline_formats::{assets::heightmap::Heightmap, audio::Sound};

// Heightmaps pass through the same decoders as every other image.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    Sound::read("sound.wav", data).ok();
    if let Ok(map) = Heightmap::read("ground", data, None) {
        assert_eq!(map.samples.len(), map.width * map.height);
        assert!(map.range().1 <= map.full_scale());
    }
});
