//! Small sound files, whole and with the faults that real ones have.

use std::f32::consts::TAU;

/// Every tag of these files holds this.
pub const PRIVATE: &str = r"C:\Users\Secret\take 1";
/// Of every file in [`irregular_files`], near enough.
pub const HERTZ: f32 = 1500.0;
pub const SECONDS: f32 = 0.4;
const RATE: u32 = 48_000;

pub fn tone(hertz: f32, rate: u32, seconds: f32) -> Vec<i16> {
    let frames = (seconds * rate as f32).round() as usize;
    (0..frames).map(|at| ((TAU * (hertz * at as f32 / rate as f32).fract()).sin() * 7000.0) as i16).collect()
}

/// `coding` is the format tag, and `data` the interleaved samples.
pub fn wav_of(coding: u16, bits: u16, channels: u16, rate: u32, data: &[u8]) -> Vec<u8> {
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    let block = channels * bits / 8;
    let format = [
        [coding, channels].map(u16::to_le_bytes).as_flattened(),
        [rate, rate.wrapping_mul(block.into())].map(u32::to_le_bytes).as_flattened(),
        [block, bits].map(u16::to_le_bytes).as_flattened(),
    ]
    .concat();
    let tags = chunk(b"LIST", &[&b"INFO"[..], &chunk(b"ICMT", PRIVATE.as_bytes())].concat());
    chunk(b"RIFF", &[&b"WAVE"[..], &chunk(b"fmt ", &format), &tags, &chunk(b"data", data)].concat())
}

/// 16-bit PCM.
pub fn wav(channels: u16, rate: u32, samples: &[i16]) -> Vec<u8> {
    wav_of(1, 16, channels, rate, &samples.iter().flat_map(|sample| sample.to_le_bytes()).collect::<Vec<_>>())
}

/// Silent in every channel but one.
pub fn in_channel(channel: usize, channels: usize, samples: &[i16]) -> Vec<i16> {
    samples.iter().flat_map(|&sample| (0..channels).map(move |at| if at == channel { sample } else { 0 })).collect()
}

fn crc(bits: u32, polynomial: u64, bytes: &[u8]) -> u64 {
    let step = |crc: u64, _| (crc << 1 ^ if crc >> (bits - 1) == 1 { polynomial } else { 0 }) & ((1 << bits) - 1);
    bytes.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ u64::from(byte) << (bits - 8), step))
}

/// The stream information and comment blocks, then uncompressed frames. Every channel has the same samples.
fn flac_packets(channels: u8, samples: &[i16], states_length: bool) -> Vec<Vec<u8>> {
    const BLOCK: u16 = 1024;
    let length = if states_length { samples.len() as u64 } else { 0 };
    let format = u64::from(RATE) << 44 | u64::from(channels - 1) << 41 | 15 << 36 | length;
    let information = [&[0, 0, 0, 34], &BLOCK.to_be_bytes().repeat(2)[..], &[0; 6], &format.to_be_bytes(), &[0; 16]];
    let size = PRIVATE.len() as u8;
    let comments = [&[0x84, 0, 0, size + 8, size, 0, 0, 0], PRIVATE.as_bytes(), &[0; 4]];
    let frames = samples.chunks(BLOCK.into()).enumerate().map(|(number, block)| {
        let mut frame = vec![0xff, 0xf8, 0x70, (channels - 1) << 4 | 8, number as u8];
        frame.extend((block.len() as u16 - 1).to_be_bytes());
        frame.push(crc(8, 7, &frame) as u8);
        for _ in 0..channels {
            frame.extend([2].into_iter().chain(block.iter().flat_map(|sample| sample.to_be_bytes())));
        }
        frame.extend((crc(16, 0x8005, &frame) as u16).to_be_bytes());
        frame
    });
    [information.concat(), comments.concat()].into_iter().chain(frames).collect()
}

pub fn flac(channels: u8, samples: &[i16], states_length: bool) -> Vec<u8> {
    [b"fLaC".to_vec(), flac_packets(channels, samples, states_length).concat()].concat()
}

/// A page for each packet and the count of frames up to its end.
pub fn ogg(serial: u32, packets: &[(Vec<u8>, u64)], marks_end: bool) -> Vec<u8> {
    let page = |(number, (packet, frames)): (usize, &(Vec<u8>, u64))| {
        let flags = 2 * u8::from(number == 0) + 4 * u8::from(marks_end && number == packets.len() - 1);
        let lengths = [vec![255; packet.len() / 255], vec![(packet.len() % 255) as u8]].concat();
        let numbers = [serial, number as u32, 0].map(u32::to_le_bytes);
        let header = [&b"OggS\0"[..], &[flags], &frames.to_le_bytes(), numbers.as_flattened(), &[lengths.len() as u8]];
        let mut page = [&header.concat()[..], &lengths, packet].concat();
        let checksum = crc(32, 0x04c1_1db7, &page) as u32;
        page[22..26].copy_from_slice(&checksum.to_le_bytes());
        page
    };
    packets.iter().enumerate().flat_map(page).collect()
}

pub fn ogg_flac(serial: u32, samples: &[i16], marks_end: bool) -> Vec<u8> {
    let mut packets = flac_packets(1, samples, false);
    packets[0].splice(0..0, *b"\x7fFLAC\x01\0\0\x01fLaC");
    let frames = (0_usize..).map(|number| (number.saturating_sub(1) * 1024).min(samples.len()) as u64);
    ogg(serial, &packets.into_iter().zip(frames).collect::<Vec<_>>(), marks_end)
}

/// Mono frames of one spectral line, with no header that counts them. Each is at 32 kbit/s or else at 320.
pub fn mp3(is_large: impl Fn(usize) -> bool) -> Vec<u8> {
    let frame = |number: usize| {
        // The line is the 37th, in the last of ten groups of four that count table B codes.
        let lines = format!("{}01110", "1111".repeat(9));
        let granule = format!("{:012b}{:09}{:08b}{:029}1", lines.len(), 0, 200, 0);
        let bits = format!("{:018}{granule}{granule}{lines}{lines}000000", 0);
        let body = bits.as_bytes().chunks_exact(8).map(|byte| byte.iter().fold(0, |sum, bit| sum << 1 | bit & 1));
        let mut frame = vec![0xff, 0xfb, if is_large(number) { 0xe4 } else { 0x14 }, 0xc0];
        frame.extend(body);
        frame.resize(if is_large(number) { 960 } else { 96 }, 0);
        frame
    };
    let frames: Vec<u8> = (0..17).flat_map(frame).collect();
    let (opening, closing) = (format!("ID3\x03\0\0\0\0\0\x40{PRIVATE:64}"), format!("TAG{PRIVATE:125}"));
    [opening.as_bytes(), &frames, closing.as_bytes()].concat()
}

/// Files that other programs play, each a tone of [`HERTZ`] for [`SECONDS`].
pub fn irregular_files() -> Vec<(&'static str, Vec<u8>)> {
    let samples = tone(HERTZ, RATE, SECONDS);
    let with_lengths = |riff: u32, data: u32| {
        let mut bytes = wav(1, RATE, &samples);
        let start = bytes.len() - samples.len() * 2;
        bytes[4..8].copy_from_slice(&riff.to_le_bytes());
        bytes[start - 4..start].copy_from_slice(&data.to_le_bytes());
        bytes
    };
    let mut floats: Vec<f32> = samples.iter().map(|&sample| f32::from(sample) / 32_768.0).collect();
    floats[32] = f32::NAN;
    let floats: Vec<u8> = floats.into_iter().flat_map(f32::to_le_bytes).collect();
    let (first, second) = samples.split_at(samples.len() / 2);
    let ape_footer = [2000, PRIVATE.len() as u32 + 32, 1, 0, 0, 0].map(u32::to_le_bytes);
    let ape = [PRIVATE.as_bytes(), b"APETAGEX", ape_footer.as_flattened()].concat();
    vec![
        ("piped.wav", with_lengths(u32::MAX, u32::MAX)),
        ("recorded.wav", with_lengths(0x7fff_f024, 0x7fff_f000)),
        ("unfinished.wav", with_lengths(0, 0)),
        ("miscounted.wav", with_lengths(100, samples.len() as u32 * 2)),
        ("centre-of-six.wav", wav(6, RATE, &in_channel(2, 6, &samples))),
        ("slow.wav", wav(1, 11_111, &tone(HERTZ, 11_111, SECONDS))),
        ("fast.wav", wav(1, 96_000, &tone(HERTZ, 96_000, SECONDS))),
        ("not-a-number.wav", wav_of(3, 32, 1, RATE, &floats)),
        ("piped.flac", flac(2, &samples, false)),
        ("six.flac", flac(6, &samples, true)),
        ("tagged.flac", [flac(1, &samples, true), ape, format!("TAG{PRIVATE:125}").into()].concat()),
        ("endless.ogg", ogg_flac(1, &samples, false)),
        ("chained.ogg", [ogg_flac(1, first, true), ogg_flac(2, second, true)].concat()),
        ("rising.mp3", mp3(|frame| frame > 15)),
        ("falling.mp3", mp3(|frame| frame < 8)),
    ]
}
