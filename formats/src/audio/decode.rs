//! Turns a sound's packets into stereo frames.

use std::sync::Arc;

use symphonia::core::{
    audio::{Channels, GenericAudioBufferRef, Position},
    codecs::audio::{AudioCodecId, AudioCodecParameters, AudioDecoder, well_known::*},
    errors::{Error, Result},
    packet::PacketRef,
    units::{Duration, Timestamp},
};

use super::{Packet, Sound, Stream, downmix};

/// Packs store an index into this, so new codecs go last.
pub(super) const CODECS: [AudioCodecId; 11] = [
    CODEC_ID_PCM_U8,
    CODEC_ID_PCM_S16LE,
    CODEC_ID_PCM_S24LE,
    CODEC_ID_PCM_S32LE,
    CODEC_ID_PCM_F32LE,
    CODEC_ID_PCM_F64LE,
    CODEC_ID_PCM_ALAW,
    CODEC_ID_PCM_MULAW,
    CODEC_ID_VORBIS,
    CODEC_ID_MP3,
    CODEC_ID_FLAC,
];

impl Stream {
    pub(super) fn open_codec(&self, rate: u32) -> Result<Box<dyn AudioDecoder>> {
        let parameters = AudioCodecParameters {
            codec: *CODECS.get(self.codec).ok_or(Error::Unsupported("unknown codec"))?,
            sample_rate: Some(rate),
            channels: Some(Channels::Positioned(Position::from_bits_truncate(self.speakers))),
            extra_data: self.setup.clone(),
            ..AudioCodecParameters::new()
        };
        symphonia::default::get_codecs().make_audio_decoder(&parameters, &Default::default())
    }
}

impl Packet {
    pub(super) fn decode<'a>(&self, codec: &'a mut dyn AudioDecoder) -> Result<GenericAudioBufferRef<'a>> {
        let mut packet = PacketRef::new(0, Timestamp::ZERO, Duration::ZERO, &self.data);
        [packet.trim_start, packet.trim_end] = self.trim.map(Duration::from);
        codec.decode_ref(&packet)
    }
}

/// Gives a sound's left and right samples, a packet at a time.
pub struct SoundDecoder {
    sound: Arc<Sound>,
    stream: usize,
    packet: usize,
    codec: Option<Box<dyn AudioDecoder>>,
    frames_left: usize,
}

impl Sound {
    pub fn decoder(self: &Arc<Self>) -> SoundDecoder {
        SoundDecoder { sound: self.clone(), stream: 0, packet: 0, codec: None, frames_left: self.frames }
    }
}

impl Iterator for SoundDecoder {
    type Item = Vec<[f32; 2]>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.frames_left > 0 {
            let stream = self.sound.streams.get(self.stream)?;
            let Some(packet) = stream.packets.get(self.packet) else {
                (self.stream, self.packet, self.codec) = (self.stream + 1, 0, None);
                continue;
            };
            self.packet += 1;
            let codec = match &mut self.codec {
                Some(codec) => codec,
                None => self.codec.insert(stream.open_codec(self.sound.rate).ok()?),
            };
            if let Ok(decoded) = packet.decode(&mut **codec) {
                let mut samples = Vec::new();
                decoded.copy_to_vec_interleaved(&mut samples);
                let mut frames = downmix::to_stereo(decoded.spec().channels(), &samples);
                frames.truncate(self.frames_left);
                self.frames_left -= frames.len();
                return Some(frames);
            }
        }
        None
    }
}
