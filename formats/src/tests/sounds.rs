use std::sync::Arc;

use proptest::{prelude::*, sample::Index};
use ridgeline_test_support::{seeded, sounds::*};

use crate::audio::Sound;

pub(super) fn frames(file: &str, bytes: &[u8]) -> Vec<[f32; 2]> {
    let sound = Arc::new(Sound::read(file, bytes).unwrap());
    let frames: Vec<_> = sound.decoder().flatten().collect();
    assert_eq!(frames.len(), sound.frames(), "{file}");
    frames
}

fn error_for(bytes: &[u8]) -> String {
    Sound::read("a", bytes).unwrap_err().cause
}

#[test]
fn a_sound_has_its_whole_length_whatever_its_header_says() {
    for (name, bytes) in irregular_files() {
        let seconds = frames(name, &bytes).len() as f32 / Sound::read(name, &bytes).unwrap().rate() as f32;
        let expected = if name.ends_with(".mp3") { 17.0 * 1152.0 / 48_000.0 } else { SECONDS };
        assert!((seconds - expected).abs() < 1e-4, "{name}: {seconds}");
    }
}

#[test]
fn mono_and_stereo_are_unchanged_and_every_other_channel_reaches_its_own_side() {
    assert_eq!(frames("mono", &wav(1, 8000, &[8192])), [[0.25, 0.25]]);
    assert_eq!(frames("stereo", &wav(2, 8000, &[8192, -16_384])), [[0.25, -0.5]]);
    let heard = |channel| frames("six", &wav(6, 8000, &in_channel(channel, 6, &[16_384])))[0].map(|it| it > 0.2);
    let (left, right, both) = ([true, false], [false, true], [true; 2]);
    assert_eq!([0, 1, 2, 3, 4, 5].map(heard), [left, right, both, both, left, right]);
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let samples = tone(HERTZ, 48_000, 0.025);
    for bytes in [wav(1, 8000, &samples[..20]), flac(1, &samples, true), ogg_flac(1, &samples[..100], true)] {
        assert!(!frames("whole", &bytes).is_empty());
        for length in 0..bytes.len() {
            assert!(Sound::read("a", &bytes[..length]).is_err(), "{length} of {:?}", &bytes[..4]);
        }
    }
}

/// Its one codebook has an entry of no dimensions, on which symphonia panics.
fn vorbis_with_no_dimensions() -> [(Vec<u8>, u64); 4] {
    let identity = [&b"\x01vorbis\0\0\0\0\x01\x44\xac\0\0"[..], &[0; 12], b"\xb8\x01"].concat();
    let comments = [&b"\x03vorbis"[..], &[0; 8], &[1]].concat();
    let setup = [&b"\x05vorbis\0BCV\0\0\x01\0\0\x80"[..], &[0; 32]].concat();
    [identity, comments, setup, vec![0]].map(|packet| (packet, 0))
}

#[test]
fn what_cannot_be_played_is_refused_with_the_cause() {
    let opus_head = [&b"OpusHead\x01\x01\0\0\x80\xbb\0\0"[..], &[0; 3]].concat();
    let opus = [(opus_head, 0), ([&b"OpusTags"[..], &[0; 8]].concat(), 0), (vec![0xf8, 0xff, 0xfe], 960)];
    // Its tags must not be taken for samples.
    let mut empty_and_tagged = [&wav(1, 8000, &[])[..], b"LIST\x04\0\0\0INFO"].concat();
    empty_and_tagged[4] += 12;
    for (bytes, message) in [
        (ogg(1, &opus, true), "Opus"),
        (ogg(1, &[(b"Speex   ".to_vec(), 0), (vec![0; 9], 160)], true), "no Vorbis"),
        (ogg(1, &vorbis_with_no_dimensions(), true), "damaged"),
        (wav_of(0x55, 16, 1, 8000, &[0; 64]), "PCM WAV"),
        (wav(1, 8000, &[]), "empty"),
        (empty_and_tagged, "empty"),
        (Vec::new(), "an empty file"),
        (wav(1, 0, &[1, 2]), "samples a second"),
        (wav(1, u32::MAX, &[1, 2]), "samples a second"),
        (b"ID3\x03\0\0\0\0\0\0 and no music".to_vec(), "damaged"),
        (b"MThd....".to_vec(), "a sound in MIDI format"),
    ] {
        assert!(error_for(&bytes).contains(message), "{message}: {}", error_for(&bytes));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn flipped_bytes_are_refused_or_decode_in_full(index in any::<Index>(), bits in 1..=255_u8) {
        let samples = tone(HERTZ, 48_000, 0.001);
        let cooked = Sound::read("a", &flac(1, &samples, true)).unwrap().cook("a").unwrap();
        for mut bytes in [wav(2, 8000, &samples), flac(2, &samples, false), ogg_flac(1, &samples, true), mp3(|_| false), cooked] {
            *index.get_mut(&mut bytes) ^= bits;
            if Sound::read("a", &bytes).and_then(|sound| Arc::new(sound).validate("a")).is_ok() {
                prop_assert!(frames("a", &bytes).as_flattened().iter().all(|sample| sample.is_finite()));
            }
        }
    }
}
