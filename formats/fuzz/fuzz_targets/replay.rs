#![no_main]

use ridgeline_formats::player::replay::Replay;
use ridgeline_formats_fuzz::game::{self, WORLD};
use ridgeline_sim::{ReplayRecorder, record, verify};
use xxhash_rust::xxh3::xxh3_64;

const MAGIC_AND_VERSION: &[u8] = b"RIDGEREP\x01\0\0\0";

fn seeds() -> Vec<Vec<u8>> {
    let from_start = record("a", &WORLD, Default::default(), game::commands(120));
    let (mut recorder, state) = ReplayRecorder::resume("a", &WORLD, &game::state_after(60)).unwrap();
    let payload = |replay: Replay| miniz_oxide::inflate::decompress_to_vec(&replay.to_bytes().unwrap()[20..]).unwrap();
    [from_start, recorder.to_replay(&WORLD, &state)].map(payload).into()
}

// The input is tried as a file, and as what a file holds under a checksum that is right.
libfuzzer_sys::fuzz_target!(init: game::write_seeds(seeds()), |data: &[u8]| {
    let body = miniz_oxide::deflate::compress_to_vec(data, 0);
    for body in [data, &body] {
        let file = [MAGIC_AND_VERSION, &xxh3_64(body).to_le_bytes(), body].concat();
        let Ok(mut replay) = Replay::read("a.replay", &file) else { continue };
        assert_eq!(Replay::read("", &replay.to_bytes().unwrap()).unwrap(), replay);
        replay.commands.truncate(300);
        _ = verify(&WORLD, &replay);
        let (mut recorder, mut state) = ReplayRecorder::open(&WORLD, &replay);
        [200, 3].into_iter().for_each(|tick| recorder.seek(&mut state, &WORLD, tick));
    }
});
