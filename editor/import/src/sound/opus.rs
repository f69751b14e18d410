//! Decodes Opus packets.

use ropus::opus::multistream::OpusMSDecoder;
use symphonia::core::{
    audio::Channels,
    codecs::audio::AudioCodecParameters,
    errors::{Error, Result},
};

use super::stream::usual_speakers;

pub(super) const RATE: u32 = 48_000;
/// 120 ms.
const MAX_PACKET_FRAMES: usize = 5760;
/// For three to eight channels, which of Vorbis's order goes in each place of WAV's.
const WAV_ORDER: [&[usize]; 6] = [
    &[0, 2, 1],
    &[0, 1, 2, 3],
    &[0, 2, 1, 3, 4],
    &[0, 2, 1, 5, 3, 4],
    &[0, 2, 1, 6, 5, 3, 4],
    &[0, 2, 1, 7, 5, 6, 3, 4],
];
const BAD_HEADER: Error = Error::DecodeError("opus: invalid header");

pub(super) struct OpusDecoder {
    decoder: OpusMSDecoder,
    pub channels: Channels,
    /// Frames that the encoder added at the start.
    pub delay: u16,
}

impl OpusDecoder {
    pub(super) fn new(parameters: &AudioCodecParameters) -> Result<Self> {
        // A CAF file has no such header.
        let plain = [1, parameters.channels.as_ref().map_or(0, Channels::count) as u8, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        let header = parameters.extra_data.as_ref().and_then(|data| data.strip_prefix(b"OpusHead")).unwrap_or(&plain);
        let &[version, count, delay_0, delay_1, _, _, _, _, gain_0, gain_1, family, ref table @ ..] = header else {
            return Err(BAD_HEADER);
        };
        // MP4's version 0 has its numbers big-endian.
        let number = if version == 0 { u16::from_be_bytes } else { u16::from_le_bytes };
        let (streams, coupled, mapping) = match (family, count, table) {
            (0, 1 | 2, _) => (1, count - 1, &[0, 1][..count.into()]),
            (1 | 255, _, [streams, coupled, rest @ ..]) => {
                (*streams, *coupled, rest.get(..count.into()).ok_or(BAD_HEADER)?)
            }
            _ => return Err(Error::Unsupported("opus: channel mapping")),
        };
        let mapping = match (family, count) {
            (1, 3..=8) => WAV_ORDER[usize::from(count) - 3].iter().map(|&channel| mapping[channel]).collect(),
            _ => mapping.to_vec(),
        };
        let decoder = OpusMSDecoder::new(RATE as i32, count.into(), streams.into(), coupled.into(), &mapping);
        let mut decoder = decoder.map_err(|_| BAD_HEADER)?;
        decoder.set_gain(number([gain_0, gain_1]).cast_signed().into());
        Ok(Self { decoder, channels: usual_speakers(count.into()), delay: number([delay_0, delay_1]) })
    }

    /// Interleaved samples.
    pub(super) fn decode(&mut self, packet: &[u8]) -> Result<Vec<f32>> {
        let channels = self.channels.count();
        let mut samples = vec![0; MAX_PACKET_FRAMES * channels];
        let frames =
            self.decoder.decode(Some(packet), packet.len() as i32, &mut samples, MAX_PACKET_FRAMES as i32, false);
        let frames = frames.map_err(|_| Error::DecodeError("opus: invalid packet"))? as usize;
        Ok(samples[..frames * channels].iter().map(|&sample| f32::from(sample) / 32_768.0).collect())
    }
}
