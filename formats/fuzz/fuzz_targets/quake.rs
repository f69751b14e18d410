#![no_main]

use ridgeline_formats_fuzz::{load, with_magic};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    load(&[("dog.mdl", &with_magic(b"IDPO\x06\0\0\0", data))]);
});
