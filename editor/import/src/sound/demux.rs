//! Takes the packets out of a container.

use std::{borrow::Cow, io::Cursor};

use ridgeline_formats::audio::{MAX_FRAMES, after_id3_tags, ends_with_whole_page};
use symphonia::{
    core::{
        audio::Channels,
        codecs::audio::{AudioCodecId, well_known::*},
        errors::Error,
        formats::{FormatReader, Track, TrackType},
        io::MediaSourceStream,
        packet::Packet,
    },
    default::formats::OggReader,
};
use symphonia_codec_aac::AdtsReader;
use symphonia_format_caf::CafReader;
use symphonia_format_isomp4::IsoMp4Reader;
use symphonia_format_mkv::MkvReader;

use super::{
    container::Container,
    gapless, pcm_headers,
    stream::{Failure, Stream, Trim, usual_speakers},
};

/// Of all tracks. The shortest real packets, Opus's, have 120 frames.
const MAX_PACKETS: usize = MAX_FRAMES / 120;
const DEEP_PCM: [AudioCodecId; 4] = [CODEC_ID_PCM_S24LE, CODEC_ID_PCM_S32LE, CODEC_ID_PCM_F32LE, CODEC_ID_PCM_F64LE];

/// The streams to play in turn. Only a chained Ogg file has several.
pub(super) fn read(container: Container, bytes: &[u8]) -> Result<Vec<Stream>, Failure> {
    let bytes = after_id3_tags(bytes);
    let repaired = if container == Container::Caf { with_data_length(bytes) } else { bytes.into() };
    let (source, options) =
        (MediaSourceStream::new(Box::new(Cursor::new(repaired)), Default::default()), Default::default());
    let mut reader: Box<dyn FormatReader> = match container {
        Container::Wav | Container::Wave64 => return Ok(vec![pcm_headers::read_wav(bytes)?]),
        Container::Aiff => return Ok(vec![pcm_headers::read_aiff(bytes)?]),
        Container::Au => return Ok(vec![pcm_headers::read_au(bytes)?]),
        Container::Caf => Box::new(CafReader::try_new(source, options)?),
        Container::Ogg => Box::new(OggReader::try_new(source, options).map_err(|error| match error {
            // No stream was recognised.
            Error::IoError(_) if ends_with_whole_page(bytes) => Failure::unsupported(),
            error => error.into(),
        })?),
        Container::Matroska => Box::new(MkvReader::try_new(source, options)?),
        Container::Mp4 => Box::new(IsoMp4Reader::try_new(source, options)?),
        Container::Adts => Box::new(AdtsReader::try_new(source, options)?),
        Container::Other(_) => return Err(Failure::unsupported()),
    };
    // A file that was written as it was recorded has no length and no end mark, and just stops.
    let may_stop = match container {
        Container::Ogg => ends_with_whole_page(bytes),
        Container::Matroska => gapless::has_unknown_size(bytes),
        _ => container == Container::Adts,
    };
    let (mut streams, mut count, mut seconds, mut has_another) = (Vec::new(), 0, 0.0, true);
    while has_another {
        let track = sound_track(&*reader)?;
        let mut packets = Vec::new();
        has_another = loop {
            match reader.next_packet() {
                Ok(Some(packet)) if packet.track_id == track.id => packets.push(packet),
                Ok(Some(_)) => {}
                Ok(None) => break false,
                Err(Error::ResetRequired) => break true,
                Err(Error::IoError(_)) if may_stop => break false,
                Err(error) => return Err(error.into()),
            }
            count += 1;
            if count > MAX_PACKETS {
                return Err(Failure::Refused(format!("this sound is too long; the limit is {MAX_PACKETS} packets")));
            }
        };
        let mut stream = describe(&track, packets)?;
        // symphonia guesses the byte order of QuickTime's deeper samples, and a wrong guess is noise.
        if container == Container::Mp4 && DEEP_PCM.contains(&stream.parameters.codec) {
            return Err(Failure::unsupported());
        }
        let rate = stream.parameters.sample_rate.unwrap_or(0);
        seconds += span(&track, &stream.packets);
        Failure::check_length((seconds * f64::from(rate)) as u64, rate)?;
        stream.trim = gapless::find(container, bytes, &track, &stream.packets, rate.into());
        streams.push(stream);
    }
    Ok(streams)
}

fn sound_track(reader: &dyn FormatReader) -> Result<Track, Failure> {
    match reader.default_track(TrackType::Audio) {
        Some(track) => Ok(track.clone()),
        None if reader.tracks().iter().any(|track| track.codec_params.is_none()) => Err(Failure::unsupported()),
        None => Err(Failure::Refused("this file holds no sound".into())),
    }
}

fn describe(track: &Track, packets: Vec<Packet>) -> Result<Stream, Failure> {
    let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio());
    let mut parameters = parameters.ok_or_else(Failure::unsupported)?.clone();
    if let Some(Channels::Discrete(count)) = parameters.channels {
        parameters.channels = Some(usual_speakers(count.into()));
    }
    Ok(Stream { parameters, packets, trim: Trim::default() })
}

/// Seconds from the first packet to the last, so that a sound that is too long is refused before it is decoded.
fn span(track: &Track, packets: &[Packet]) -> f64 {
    let time = |packet: Option<&Packet>| Some(track.time_base?.calc_time(packet?.pts)?.as_secs_f64());
    time(packets.last()).zip(time(packets.first())).map_or(0.0, |(last, first)| last - first)
}

/// A CAF file that was written to a pipe has -1 for the length of its samples, which symphonia can't read.
fn with_data_length(caf: &[u8]) -> Cow<'_, [u8]> {
    let Some(at) = memchr::memmem::find(caf, b"data\xff\xff\xff\xff\xff\xff\xff\xff") else { return caf.into() };
    let (header, samples) = (&caf[..at + 4], &caf[at + 12..]);
    [header, &(samples.len() as u64).to_be_bytes(), samples].concat().into()
}
