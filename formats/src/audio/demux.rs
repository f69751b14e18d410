//! Takes the packets out of a sound file, and finds its true length by decoding them.

use std::{io::Cursor, panic::catch_unwind};

use symphonia::{
    core::{
        audio::Channels,
        codecs::audio::well_known::CODEC_ID_OPUS,
        errors::Error,
        formats::{FormatReader, Track, TrackType},
        io::{MediaSourceStream, ReadBytes},
    },
    default::formats::{FlacReader, MpaReader, OggReader, WavReader},
};

use super::{MAX_FRAMES, Packet, Sound, Stream, decode::CODECS};

const TRUNCATED: &str = "the sound is damaged or cut short";
const RESAVE: &str = "import it to convert it, or save it as Ogg Vorbis or PCM WAV";
const NO_TRACK: &str = "this file holds no Vorbis or FLAC sound; save it as Ogg Vorbis";
/// A recorder that writes to a pipe can't go back to fill in a WAV file's length, and states at least this.
const UNKNOWN_LENGTH: u32 = 0x7fff_0000;

#[derive(Clone, Copy, PartialEq)]
pub enum AudioContainer {
    Wav,
    Ogg,
    Flac,
    Mp3,
}

impl AudioContainer {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match after_id3_tags(bytes) {
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => Some(Self::Wav),
            [b'O', b'g', b'g', b'S', ..] => Some(Self::Ogg),
            [b'f', b'L', b'a', b'C', ..] => Some(Self::Flac),
            [0xff, 0xfa | 0xfb | 0xf2 | 0xf3 | 0xe2 | 0xe3, ..] => Some(Self::Mp3),
            rest => (rest.len() < bytes.len()).then_some(Self::Mp3),
        }
    }

    pub fn extension(self) -> &'static str {
        ["wav", "ogg", "flac", "mp3"][self as usize]
    }

    fn open(self, bytes: &[u8]) -> Result<Box<dyn FormatReader + '_>, Error> {
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let options = Default::default();
        Ok(match self {
            Self::Wav => Box::new(WavReader::try_new(stream, options)?),
            Self::Ogg => Box::new(OggReader::try_new(stream, options)?),
            Self::Flac => Box::new(FlacReader::try_new(stream, options)?),
            Self::Mp3 => Box::new(MpaReader::try_new(stream, options)?),
        })
    }
}

/// Skipped unread, since cover art can pass for MP3 frames.
pub fn after_id3_tags(mut bytes: &[u8]) -> &[u8] {
    while let &[b'I', b'D', b'3', _, _, flags, a, b, c, d, ..] = bytes {
        let body = [a, b, c, d].iter().fold(0, |length, &byte| length << 7 | usize::from(byte & 0x7f));
        let footer = if flags & 0x10 == 0 { 0 } else { 10 };
        bytes = bytes.get(10 + body + footer..).unwrap_or_default();
    }
    bytes
}

/// Without any ID3v1 or APE tag at the end, which would corrupt a FLAC's last frame or be taken for samples.
fn before_trailing_tags(bytes: &[u8]) -> &[u8] {
    let bytes = match bytes.split_last_chunk::<128>() {
        Some((audio, [b'T', b'A', b'G', ..])) => audio,
        _ => bytes,
    };
    match bytes.last_chunk::<32>().and_then(|footer| footer.strip_prefix(b"APETAGEX")) {
        Some(&[_, _, _, _, a, b, c, d, _, _, _, _, _, _, _, flags, ..]) => {
            let header = if flags & 0x80 == 0 { 0 } else { 32 };
            &bytes[..bytes.len().saturating_sub(u32::from_le_bytes([a, b, c, d]) as usize).saturating_sub(header)]
        }
        _ => bytes,
    }
}

fn error_message(error: Error) -> String {
    match error {
        Error::Unsupported(what) => format!("this kind of sound is not read ({what}); {RESAVE}"),
        Error::IoError(_) => TRUNCATED.into(),
        other => format!("{TRUNCATED} ({other})"),
    }
}

pub(super) fn read(container: AudioContainer, bytes: &[u8]) -> Result<Sound, String> {
    let audio = before_trailing_tags(after_id3_tags(bytes));
    // symphonia panics on some malformed Vorbis headers.
    catch_unwind(|| read_streams(container, audio)).unwrap_or_else(|_| Err(TRUNCATED.into()))
}

fn read_streams(container: AudioContainer, bytes: &[u8]) -> Result<Sound, String> {
    let repaired = (container == AudioContainer::Wav).then(|| with_true_lengths(bytes)).transpose()?;
    let is_whole_ogg = container == AudioContainer::Ogg && ends_with_whole_page(bytes);
    let mut reader = container.open(repaired.as_deref().unwrap_or(bytes)).map_err(|error| match error {
        Error::IoError(_) if is_whole_ogg => NO_TRACK.into(),
        error => error_message(error),
    })?;
    let mut sound = Sound { rate: 0, frames: 0, streams: Vec::new(), is_validated: true };
    let mut has_another_stream = true;
    while has_another_stream {
        let track = reader.first_track(TrackType::Audio).cloned().ok_or(NO_TRACK)?;
        let (rate, mut stream) = describe(&track)?;
        if !sound.streams.is_empty() && rate != sound.rate {
            return Err("this sound changes its sample rate part of the way through; save it at one rate".into());
        }
        has_another_stream = loop {
            match reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == track.id => {
                    // An MP3's stated length is often a guess, and symphonia trims off all that lies past it.
                    let padding = if container == AudioContainer::Mp3 { 0 } else { packet.trim_end.get() };
                    stream.packets.push(Packet { trim: [packet.trim_start.get(), padding], data: packet.data });
                }
                Ok(Some(_)) => {}
                Ok(None) => break false,
                Err(Error::ResetRequired) => break true,
                // A stream that was recorded as it went has no mark on its last page.
                Err(Error::IoError(_)) if is_whole_ogg => break false,
                Err(error) => return Err(error_message(error)),
            }
        };
        let frames = count_frames(&mut stream, rate)?;
        sound.frames += match container {
            AudioContainer::Flac if track.num_frames > Some(frames as u64) && frames <= MAX_FRAMES => {
                return Err(TRUNCATED.into());
            }
            AudioContainer::Mp3 => frames.saturating_sub(track.padding.unwrap_or(0) as usize),
            _ => frames,
        };
        sound.rate = rate;
        sound.streams.push(stream);
    }
    Ok(sound)
}

/// The rate, and a stream with no packets yet.
fn describe(track: &Track) -> Result<(u32, Stream), String> {
    let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio()).ok_or(TRUNCATED)?;
    let Some(codec) = CODECS.iter().position(|&codec| codec == parameters.codec) else {
        let how = if parameters.codec == CODEC_ID_OPUS { "with Opus, which" } else { "in a way that" };
        return Err(format!("this sound is compressed {how} is not read; {RESAVE}"));
    };
    let speakers = match &parameters.channels {
        Some(Channels::Positioned(speakers)) => speakers.bits(),
        // Channels with no positions are given the usual ones, in order.
        other => (1 << other.as_ref().map_or(0, Channels::count).min(63)) - 1,
    };
    let stream = Stream { codec, speakers, setup: parameters.extra_data.clone(), packets: Vec::new() };
    Ok((parameters.sample_rate.ok_or(TRUNCATED)?, stream))
}

/// Drops the occasional packet that doesn't decode, as any player does.
fn count_frames(stream: &mut Stream, rate: u32) -> Result<usize, String> {
    let mut codec = stream.open_codec(rate).map_err(error_message)?;
    let (mut frames, packets) = (0, stream.packets.len());
    stream.packets.retain(|packet| {
        frames > MAX_FRAMES || packet.decode(&mut *codec).map(|decoded| frames += decoded.frames()).is_ok()
    });
    if (packets - stream.packets.len()) * 10 > packets { Err(TRUNCATED.into()) } else { Ok(frames) }
}

/// A WAV file whose header states how much audio it really holds. symphonia believes the header.
fn with_true_lengths(wav: &[u8]) -> Result<Vec<u8>, String> {
    let length_at = |at: usize| u32::from_le_bytes([wav[at], wav[at + 1], wav[at + 2], wav[at + 3]]);
    let mut repaired = wav.to_vec();
    repaired.get_mut(4..8).ok_or(TRUNCATED)?.fill(0xff);
    let start = AudioContainer::Wav.open(&repaired).map_err(error_message)?.into_inner().pos() as usize;
    let (stated, present) = (length_at(start - 4), (wav.len() - start) as u32);
    // A recorder that was stopped short leaves both lengths as they were before its first sample.
    let is_unfinished = stated == 0 && (length_at(4) as usize <= start || length_at(4) >= UNKNOWN_LENGTH);
    if stated >= UNKNOWN_LENGTH || is_unfinished {
        repaired[start - 4..start].copy_from_slice(&present.to_le_bytes());
    } else if stated > present {
        return Err(format!("{TRUNCATED}: it has {present} of its {stated} bytes of samples"));
    }
    Ok(repaired)
}

pub fn ends_with_whole_page(ogg: &[u8]) -> bool {
    let page = &ogg[memchr::memmem::rfind(ogg, b"OggS").unwrap_or(0)..];
    let Some((&segments, rest)) = page.get(26..).and_then(<[u8]>::split_first) else { return false };
    let Some((lengths, body)) = rest.split_at_checked(segments.into()) else { return false };
    lengths.iter().map(|&length| usize::from(length)).sum::<usize>() <= body.len()
}
