//! WAV, AIFF and AU files: a header, then blocks of one size. symphonia reads no RF64, Wave64 or AU, no more than 26
//! channels, and no AIFF that was written to a pipe.

use symphonia::core::{
    audio::{Channels, Position},
    codecs::audio::{AudioCodecId, AudioCodecParameters, well_known::*},
    packet::Packet,
    units::{Duration, Timestamp},
};

use super::stream::{Failure, Stream, Trim, usual_speakers};

/// A program that writes to a pipe can't go back to fill in a length, and states zero or at least this.
const UNKNOWN_LENGTH: u64 = 0x7fff_0000;
const PACKET_FRAMES: u64 = 4096;
const MAX_CHANNELS: u64 = 256;
const EXTENSIBLE: u64 = 0xfffe;

/// Bytes, and the order of the numbers in them.
#[derive(Clone, Copy)]
struct Fields<'a> {
    bytes: &'a [u8],
    is_big_endian: bool,
}

impl Fields<'_> {
    fn number(self, at: usize, size: usize) -> Result<u64, Failure> {
        let bytes = self.bytes.get(at..at + size).ok_or_else(Failure::cut_short)?.iter();
        let shift_in = |number: u64, byte: &u8| number << 8 | u64::from(*byte);
        Ok(if self.is_big_endian { bytes.fold(0, shift_in) } else { bytes.rev().fold(0, shift_in) })
    }

    /// `length` bytes from `start`, or all the rest if the length is unknown.
    fn part(self, start: usize, length: u64) -> Result<Self, Failure> {
        let rest = self.bytes.get(start..).ok_or_else(Failure::cut_short)?;
        let bytes = if length == 0 || length >= UNKNOWN_LENGTH { Some(rest) } else { rest.get(..length as usize) };
        Ok(Self { bytes: bytes.ok_or_else(Failure::cut_short)?, ..self })
    }

    /// The body of a file's first chunk of this name. Wave64's names are 16 bytes long, and start with WAV's.
    fn chunk(self, name: &[u8; 4]) -> Result<Self, Failure> {
        let is_wave64 = self.bytes.starts_with(b"riff");
        let (mut at, header, alignment) = if is_wave64 { (40, 24, 8) } else { (12, 8, 2) };
        loop {
            let length = if is_wave64 { self.number(at + 16, 8)?.saturating_sub(24) } else { self.number(at + 4, 4)? };
            if self.bytes[at..].starts_with(name) {
                return self.part(at + header, length);
            }
            at += header + (length.min(UNKNOWN_LENGTH) as usize).next_multiple_of(alignment);
        }
    }
}

struct Format {
    codec: AudioCodecId,
    channels: u64,
    rate: u64,
    block_bytes: u64,
    block_frames: u64,
}

impl Format {
    fn pcm(codec: AudioCodecId, channels: u64, rate: u64, sample_bytes: u64) -> Self {
        Self { codec, channels, rate, block_bytes: channels * sample_bytes, block_frames: 1 }
    }

    fn into_stream(self, samples: &[u8]) -> Result<Stream, Failure> {
        if !(1..=MAX_CHANNELS).contains(&self.channels) || self.block_bytes == 0 || self.block_frames == 0 {
            return Err(Failure::cut_short());
        }
        let frames_in = |bytes: &[u8]| bytes.len() as u64 / self.block_bytes * self.block_frames;
        Failure::check_length(frames_in(samples), self.rate as u32)?;
        let blocks = PACKET_FRAMES.div_ceil(self.block_frames);
        let mut parameters = AudioCodecParameters::new();
        parameters.for_codec(self.codec).with_sample_rate(self.rate as u32);
        parameters.with_channels(usual_speakers(self.channels as usize));
        parameters.with_frames_per_block(self.block_frames).with_max_frames_per_packet(blocks * self.block_frames);
        let packet = |bytes: &[u8]| Packet::new(0, Timestamp::ZERO, Duration::from(frames_in(bytes)), bytes);
        let packets = samples.chunks((blocks * self.block_bytes) as usize).map(packet).collect();
        Ok(Stream { parameters, packets, trim: Trim::default() })
    }
}

fn integer_codec(sample_bytes: u64, is_big_endian: bool) -> Result<AudioCodecId, Failure> {
    let codecs = match sample_bytes {
        1 => [CODEC_ID_PCM_S8; 2],
        2 => [CODEC_ID_PCM_S16LE, CODEC_ID_PCM_S16BE],
        3 => [CODEC_ID_PCM_S24LE, CODEC_ID_PCM_S24BE],
        4 => [CODEC_ID_PCM_S32LE, CODEC_ID_PCM_S32BE],
        _ => return Err(Failure::unsupported()),
    };
    Ok(codecs[usize::from(is_big_endian)])
}

pub(super) fn read_wav(bytes: &[u8]) -> Result<Stream, Failure> {
    let file = Fields { bytes, is_big_endian: bytes.starts_with(b"RIFX") };
    let (header, mut samples) = (file.chunk(b"fmt ")?, file.chunk(b"data")?);
    if bytes.starts_with(b"RF64") || bytes.starts_with(b"BW64") {
        samples = samples.part(0, file.chunk(b"ds64")?.number(8, 8)?)?;
    }
    let (channels, rate, block_bytes) = (header.number(2, 2)?, header.number(4, 4)?, header.number(12, 2)?);
    let is_extensible = header.number(0, 2)? == EXTENSIBLE;
    let channel_bytes = block_bytes / channels.max(1);
    // An ADPCM block has two frames to a byte, after a header that holds its first one or two.
    let (codec, block_frames) = match (header.number(if is_extensible { 24 } else { 0 }, 2)?, header.number(14, 2)?) {
        (1, _) if channel_bytes == 1 => (CODEC_ID_PCM_U8, 1),
        (1, _) => (integer_codec(channel_bytes, file.is_big_endian)?, 1),
        (2, 4) => (CODEC_ID_ADPCM_MS, channel_bytes.saturating_sub(7) * 2 + 2),
        (3, 32) => (if file.is_big_endian { CODEC_ID_PCM_F32BE } else { CODEC_ID_PCM_F32LE }, 1),
        (3, 64) => (if file.is_big_endian { CODEC_ID_PCM_F64BE } else { CODEC_ID_PCM_F64LE }, 1),
        (6, _) => (CODEC_ID_PCM_ALAW, 1),
        (7, _) => (CODEC_ID_PCM_MULAW, 1),
        (0x11, 4) => (CODEC_ID_ADPCM_IMA_WAV, channel_bytes.saturating_sub(4) * 2 + 1),
        _ => return Err(Failure::unsupported()),
    };
    let mut stream = Format { codec, channels, rate, block_bytes, block_frames }.into_stream(samples.bytes)?;
    let speakers = Position::from_bits_truncate(if is_extensible { header.number(20, 4)? } else { 0 });
    if u64::from(speakers.bits().count_ones()) == channels {
        stream.parameters.with_channels(Channels::Positioned(speakers));
    }
    // The count of frames says how much of the last block is padding.
    let whole = samples.bytes.len() as u64 / block_bytes * block_frames;
    let stated = file.chunk(b"fact").and_then(|fact| fact.number(0, 4)).ok();
    let in_last_block = stated.filter(|&frames| frames < whole && frames + block_frames > whole);
    stream.trim.length = in_last_block.map(|frames| frames as f64 / rate as f64);
    Ok(stream)
}

pub(super) fn read_aiff(bytes: &[u8]) -> Result<Stream, Failure> {
    let file = Fields { bytes, is_big_endian: true };
    let (header, sound) = (file.chunk(b"COMM")?, file.chunk(b"SSND")?);
    let (channels, sample_bytes) = (header.number(0, 2)?, header.number(6, 2)?.div_ceil(8));
    // An 80-bit float.
    let rate = libm::ldexp(header.number(10, 8)? as f64, header.number(8, 2)? as i32 - 16_383 - 63).round() as u64;
    let compression = header.bytes.get(18..22).filter(|_| bytes[8..].starts_with(b"AIFC")).unwrap_or(b"NONE");
    let pcm = |codec, sample_bytes| Format::pcm(codec, channels, rate, sample_bytes);
    let format = match &compression.to_ascii_lowercase()[..] {
        b"none" | b"twos" | b"in24" | b"in32" => pcm(integer_codec(sample_bytes, true)?, sample_bytes),
        b"sowt" => pcm(integer_codec(sample_bytes, false)?, sample_bytes),
        b"raw " => pcm(CODEC_ID_PCM_U8, 1),
        b"fl32" => pcm(CODEC_ID_PCM_F32BE, 4),
        b"fl64" => pcm(CODEC_ID_PCM_F64BE, 8),
        b"alaw" => pcm(CODEC_ID_PCM_ALAW, 1),
        b"ulaw" => pcm(CODEC_ID_PCM_MULAW, 1),
        b"ima4" => Format { block_frames: 64, ..pcm(CODEC_ID_ADPCM_IMA_QT, 34) },
        _ => return Err(Failure::unsupported()),
    };
    format.into_stream(sound.part(8 + sound.number(0, 4)? as usize, 0)?.bytes)
}

pub(super) fn read_au(bytes: &[u8]) -> Result<Stream, Failure> {
    let file = Fields { bytes, is_big_endian: true };
    let (codec, sample_bytes) = match file.number(12, 4)? {
        1 => (CODEC_ID_PCM_MULAW, 1),
        encoding @ 2..=5 => (integer_codec(encoding - 1, true)?, encoding - 1),
        6 => (CODEC_ID_PCM_F32BE, 4),
        7 => (CODEC_ID_PCM_F64BE, 8),
        27 => (CODEC_ID_PCM_ALAW, 1),
        _ => return Err(Failure::unsupported()),
    };
    let samples = file.part(file.number(4, 4)? as usize, file.number(8, 4)?)?;
    Format::pcm(codec, file.number(20, 4)?, file.number(16, 4)?, sample_bytes).into_stream(samples.bytes)
}
