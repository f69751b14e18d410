#![no_main]

use ridgeline_formats_fuzz::load;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    load(&[("scene.obj", data), ("scene.mtl", data)]);
});
