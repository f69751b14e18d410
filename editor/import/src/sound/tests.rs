use std::{
    process::{Command, Stdio},
    sync::Arc,
};

use proptest::{prelude::*, sample::Index};
use ridgeline_formats::{
    AssetPath, Result,
    assets::{AssetKind, Assets},
    export::cook::Cooker,
    io::source::Files,
};
use ridgeline_test_support::{corpus, seeded, sounds::*};
use ropus::{Application, Channels, Encoder};

use super::convert_with;

const NO_FFMPEG: &str = "./no-such-folder/ffmpeg";
const RATE: u32 = 48_000;
const OPUS_FRAMES: usize = 960;
const OPUS_DELAY: usize = 312;

/// The frames that the game's decoder gives, once the file has been converted and cooked.
fn shipped_with(ffmpeg: &str, bytes: &[u8]) -> Result<Vec<[f32; 2]>> {
    let (path, imports) = (AssetPath::from("a.bin"), Default::default());
    let (path, files) = match convert_with(ffmpeg, &path, bytes)? {
        Some(converted) => (converted.path, converted.files),
        None => (path.clone(), Files::from([(path.to_string(), bytes.into())])),
    };
    let mut cooker = Cooker::new(Arc::new(files), &imports, Vec::new());
    cooker.add(AssetKind::Sound, &path)?;
    let sound = Assets::new(Arc::new(cooker.finish().0), Default::default()).sound(&path)?;
    let frames = Vec::from_iter(sound.decoder().flatten());
    // The game loops at this count.
    assert_eq!(frames.len(), sound.frames());
    Ok(frames)
}

fn shipped(bytes: &[u8]) -> Result<Vec<[f32; 2]>> {
    shipped_with(NO_FFMPEG, bytes)
}

fn loudness(samples: impl Iterator<Item = f32> + Clone) -> f32 {
    (samples.clone().map(|sample| sample * sample).sum::<f32>() / samples.count() as f32).sqrt()
}

/// It has the tone's length, level and phase, right to both ends.
#[track_caller]
fn assert_loops_as(name: &str, frames: &[[f32; 2]], tone: &[i16]) {
    assert_eq!(frames.len(), tone.len(), "{name}");
    let errors =
        Vec::from_iter(frames.iter().zip(tone).map(|(frame, &sample)| frame[0] - f32::from(sample) / 32_768.0));
    for part in [&errors[..], &errors[..100], &errors[errors.len() - 100..]] {
        assert!(loudness(part.iter().copied()) < 0.05, "{name}: {}", loudness(part.iter().copied()));
    }
}

/// The header, and packets that hold the encoder's delay, the samples, and padding.
fn opus(samples: &[i16]) -> (Vec<u8>, Vec<Vec<u8>>) {
    let mut encoder = Encoder::builder(RATE, Channels::Mono, Application::Audio).build().unwrap();
    let mut padded = samples.to_vec();
    padded.resize((samples.len() + OPUS_DELAY).next_multiple_of(OPUS_FRAMES), 0);
    let packets = padded.chunks(OPUS_FRAMES).map(|block| {
        let mut packet = [0; 1500];
        let length = encoder.encode(block, &mut packet).unwrap();
        packet[..length].to_vec()
    });
    ([&b"OpusHead\x01\x01"[..], &(OPUS_DELAY as u16).to_le_bytes(), &[0; 7]].concat(), packets.collect())
}

fn ogg_opus(serial: u32, samples: &[i16]) -> Vec<u8> {
    let (header, packets) = opus(samples);
    let ends = (1..).map(|count| (count * OPUS_FRAMES).min(samples.len() + OPUS_DELAY) as u64);
    let headers = [(header, 0), ([&b"OpusTags"[..], &[0; 8]].concat(), 0)];
    ogg(serial, &Vec::from_iter(headers.into_iter().chain(packets.into_iter().zip(ends))), true)
}

/// As a browser's MediaRecorder writes it: no duration, no index, and no size for the segment or its clusters.
fn recorded_webm(samples: &[i16]) -> Vec<u8> {
    let element = |id: &[u8], body: &[u8]| [id, &(0x4000 | body.len() as u16).to_be_bytes(), body].concat();
    let open = |id: &[u8]| [id, b"\x01\xff\xff\xff\xff\xff\xff\xff"].concat();
    let (header, packets) = opus(samples);
    let audio = [element(b"\xb5", &48_000_f32.to_be_bytes()), element(b"\x9f", &[1])].concat();
    let numbers = [element(b"\xd7", &[1]), element(b"\x73\xc5", &[1]), element(b"\x83", &[2])].concat();
    let track = [numbers, element(b"\x86", b"A_OPUS"), element(b"\x63\xa2", &header), element(b"\xe1", &audio)];
    let info = [element(b"\x2a\xd7\xb1", b"\x0f\x42\x40"), element(b"\x4d\x80", b"a"), element(b"\x57\x41", b"a")];
    let mut parts = vec![
        element(b"\x1a\x45\xdf\xa3", &element(b"\x42\x82", b"webm")),
        open(b"\x18\x53\x80\x67"),
        element(b"\x15\x49\xa9\x66", &info.concat()),
        element(b"\x16\x54\xae\x6b", &element(b"\xae", &track.concat())),
    ];
    for (start, cluster) in (0_u16..).step_by(100).zip(packets.chunks(5)) {
        parts.extend([open(b"\x1f\x43\xb6\x75"), element(b"\xe7", &start.to_be_bytes())]);
        let block = |(time, packet): (u8, &Vec<u8>)| element(b"\xa3", &[&[0x81, 0, time, 0x80], &packet[..]].concat());
        parts.extend([0, 20, 40, 60, 80].into_iter().zip(cluster).map(block));
    }
    parts.concat()
}

fn aiff(samples: &[i16], states_lengths: bool) -> Vec<u8> {
    let chunk = |name: &[u8], body: &[u8], is_known: bool| {
        [name, &(if is_known { body.len() as u32 } else { 0 }).to_be_bytes(), body].concat()
    };
    let common = chunk(b"COMM", b"\0\x01\0\0\0\0\0\x10\x40\x0e\xbb\x80\0\0\0\0\0\0", true);
    let sound = Vec::from_iter([0; 8].into_iter().chain(samples.iter().flat_map(|sample| sample.to_be_bytes())));
    chunk(b"FORM", &[&b"AIFF"[..], &common, &chunk(b"SSND", &sound, states_lengths)].concat(), states_lengths)
}

/// With tags after its samples, which only the 64-bit length keeps out of the sound.
fn rf64(samples: &[i16]) -> Vec<u8> {
    let mut bytes = wav(1, RATE, samples);
    let (length, end) = (samples.len() * 2, bytes.len());
    bytes[end - length - 4..end - length].fill(0xff);
    let sizes = [0, length as u64, 0].map(u64::to_le_bytes);
    [b"RF64\xff\xff\xff\xffWAVEds64\x18\0\0\0", sizes.as_flattened(), &bytes[12..], b"LIST\x04\0\0\0INFO"].concat()
}

#[test]
fn a_converted_sound_has_exactly_its_own_samples_so_that_it_loops() {
    for seconds in [0.004, 0.07, SECONDS, 2.5] {
        let samples = tone(HERTZ, RATE, seconds);
        for (name, bytes) in [
            ("Opus", ogg_opus(1, &samples)),
            ("AIFF", aiff(&samples, true)),
            ("piped AIFF", aiff(&samples, false)),
            ("RF64", rf64(&samples)),
        ] {
            assert_loops_as(name, &shipped(&bytes).unwrap(), &samples);
        }
    }
    let samples = tone(HERTZ, RATE, SECONDS);
    let chained = [ogg_opus(1, &samples), ogg_opus(2, &samples)].concat();
    assert_loops_as("chained Opus", &shipped(&chained).unwrap(), &samples.repeat(2));
}

#[test]
fn a_browsers_recording_is_heard_to_its_last_packet() {
    let samples = &tone(HERTZ, RATE, SECONDS)[..19 * OPUS_FRAMES - OPUS_DELAY];
    assert_loops_as("WebM", &shipped(&recorded_webm(samples)).unwrap(), samples);
}

#[test]
fn any_of_very_many_channels_is_heard() {
    let frames = shipped(&wav(40, RATE, &in_channel(37, 40, &tone(HERTZ, RATE, 0.1)))).unwrap();
    assert!(frames.len() == 4800 && loudness(frames.iter().map(|frame| frame[0])) > 0.02);
}

#[test]
fn conversion_is_repeatable_and_small_and_only_where_it_is_needed() {
    let convert = |bytes: &[u8]| convert_with(NO_FFMPEG, &"music/theme.aif".into(), bytes).unwrap().map(|it| it.files);
    let original = aiff(&tone(HERTZ, RATE, 3.0), true);
    let files = convert(&original).unwrap();
    assert!(files["music/theme.ogg"].len() * 5 < original.len() && convert(&original) == Some(files));
    let others = [b"\0\0\0\x1cftypavif".to_vec(), b"\xff\xfeU\0T\0F\0-\x001\x006\0".to_vec(), Vec::new()];
    assert!(irregular_files().into_iter().map(|(_, bytes)| bytes).chain(others).all(|bytes| convert(&bytes).is_none()));
}

#[test]
fn what_cannot_be_converted_is_refused_with_the_cause() {
    let samples = tone(HERTZ, RATE, SECONDS);
    let half = |bytes: Vec<u8>| bytes[..bytes.len() / 2].to_vec();
    // Each packet is 120 ms of nothing.
    let hours = (1..60_000).map(|count| (vec![0x1b, 2], count * 5760));
    let headers = [(opus(&[]).0, 0), ([&b"OpusTags"[..], &[0; 8]].concat(), 0)];
    for (bytes, message) in [
        (half(ogg_opus(1, &samples)), "cut short"),
        (half(aiff(&samples, true)), "cut short"),
        (half(rf64(&samples)), "cut short"),
        (half(wav(1, RATE, &samples)), "cut short"),
        (aiff(&[], true), "empty"),
        (wav(1, RATE, &[]), "empty"),
        (ogg(1, &Vec::from_iter(headers.into_iter().chain(hours)), true), "too long"),
        (b"\x30\x26\xb2\x75\x8e\x66\xcf\x11 and so on".to_vec(), "install ffmpeg"),
        (wav_of(0x31, 8, 1, 8000, &[0; 65]), "install ffmpeg"),
    ] {
        let error = shipped(&bytes).unwrap_err();
        assert!(error.file == "a.bin" && error.cause.contains(message), "{message}: {error}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn flipped_bytes_are_refused_or_play(index in any::<Index>(), bits in 1..=255_u8) {
        let samples = tone(HERTZ, RATE, 0.001);
        for mut bytes in [recorded_webm(&samples), aiff(&samples, true), rf64(&samples)] {
            *index.get_mut(&mut bytes) ^= bits;
            if let Ok(frames) = shipped(&bytes) {
                prop_assert!(!frames.is_empty() && frames.as_flattened().iter().all(|sample| sample.is_finite()));
            }
        }
    }
}

/// What ffmpeg writes for these arguments. The last is a file's name, or `-` for a pipe.
fn written_by_ffmpeg(wav: &[u8], arguments: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.wav"), wav).unwrap();
    let mut command = Command::new("ffmpeg");
    command.current_dir(&folder).args(["-v", "error", "-i", "in.wav"]).args(arguments.split(' '));
    let output = command.stdin(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    std::fs::read(folder.path().join(arguments.rsplit(' ').next().unwrap())).unwrap_or(output.stdout)
}

#[test]
#[ignore = "needs ffmpeg"]
fn the_common_sounds_that_ffmpeg_writes_loop_exactly_without_it() {
    let samples = &tone(HERTZ, RATE, 1.5)[..60_007];
    let original = wav(2, RATE, &Vec::from_iter(samples.iter().flat_map(|&sample| [sample; 2])));
    let exact = "a.opus, a.webm, a.m4a, a.aiff, a.caf, a.au, -c:a libopus a.mp4, -c:a alac a.m4a, \
                 -c:a alac a.caf, -c:a flac a.mka, -c:a pcm_f32le a.mka, -c:a pcm_f32be a.aiff, -c:a pcm_alaw a.wav, \
                 -c:a pcm_f64le a.wav, -rf64 always a.wav, -f wav -, -f flac -, -f aiff -, -f caf -, -f au -, \
                 -f opus -, -f webm -, -f w64 -, -rf64 always -f wav -";
    for arguments in exact.split(", ") {
        assert_loops_as(arguments, &shipped(&written_by_ffmpeg(&original, arguments)).unwrap(), samples);
    }
    // These don't say exactly where the sound ends.
    let inexact = "a.w64, a.aac, -c:a aac a.mka, -movflags empty_moov -f mp4 -, \
                   -c:a libopus -movflags empty_moov -f mp4 -, -c:a adpcm_ms a.wav, -c:a adpcm_ima_wav a.wav, \
                   -c:a adpcm_ima_qt a.aiff";
    for arguments in inexact.split(", ") {
        let frames = shipped(&written_by_ffmpeg(&original, arguments)).unwrap();
        assert!(frames.len().abs_diff(samples.len()) < 48, "{arguments}: {}", frames.len());
        assert_loops_as(arguments, &frames[..59_000], &samples[..59_000]);
    }
    // WebM doesn't say where Vorbis ends, and its padding carries the sound on, so one short packet of it stays.
    let frames = shipped(&written_by_ffmpeg(&original, "-c:a libvorbis a.webm")).unwrap();
    assert!((samples.len()..samples.len() + 256).contains(&frames.len()), "{}", frames.len());
    // Only ffmpeg knows this one's byte order.
    let frames = shipped_with("ffmpeg", &written_by_ffmpeg(&original, "-c:a pcm_s24be a.mov")).unwrap();
    assert_loops_as("24-bit QuickTime", &frames, samples);
}

#[test]
#[ignore = "needs ffmpeg"]
fn surround_channels_keep_their_sides_and_ffmpeg_converts_the_rest() {
    let rear_right = wav(6, RATE, &in_channel(5, 6, &tone(HERTZ, RATE, SECONDS)));
    for (ffmpeg, arguments) in
        [(NO_FFMPEG, "a.opus"), ("ffmpeg", "a.m4a"), ("ffmpeg", "a.ac3"), ("ffmpeg", "-ac 2 a.wma")]
    {
        let frames = shipped_with(ffmpeg, &written_by_ffmpeg(&rear_right, arguments)).unwrap();
        let [left, right] = [0, 1].map(|side| loudness(frames.iter().map(|frame| frame[side])));
        assert!(right > 0.03 && left < 0.005, "{arguments}: {left} and {right}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn real_sounds_are_heard_whole_in_the_shipped_game() {
    for (name, length) in [
        ("ogg-opus/voice.ogg", 19_200),
        ("sounds/six.flac", 88_200),
        ("sounds/six.ogg", 88_200),
        ("sounds/piped.flac", 88_200),
        ("sounds/vbr.mp3", 241_920),
        ("wav-streamed/piped.wav", 17_640),
        ("wav-streamed/recorded.wav", 17_640),
    ] {
        let frames = shipped(&std::fs::read(corpus().join("reported").join(name)).unwrap()).unwrap();
        assert_eq!(frames.len(), length, "{name}");
        assert!(loudness(frames.iter().map(|frame| frame[0])) > 0.01, "{name}");
    }
}
