#![no_main]

use ridgeline_formats_fuzz::{load, with_magic};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let file = with_magic(b"IDST\x0a\0\0\0", data);
    load(&[("man.mdl", &file), ("manT.mdl", &file), ("man01.mdl", &with_magic(b"IDSQ", data))]);
});
