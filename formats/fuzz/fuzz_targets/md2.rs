#![no_main]

use ridgeline_formats_fuzz::{load, with_magic};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let file = with_magic(b"IDP2\x08\0\0\0", data);
    load(&[("tris.md2", &file), ("weapon.md2", &file)]);
});
