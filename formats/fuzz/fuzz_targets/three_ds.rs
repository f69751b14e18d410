#![no_main]

use ridgeline_formats_fuzz::{load, with_magic};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    load(&[("scene.3ds", &with_magic(b"MM", data))]);
});
