//! Turns a stream's packets into stereo frames, without the silence that its encoder added.

use ridgeline_formats::audio::to_stereo;
use symphonia::core::{
    codecs::{
        audio::{AudioCodecParameters, AudioDecoder, well_known::*},
        registry::CodecRegistry,
    },
    errors,
    packet::Packet,
};

use super::{
    opus::{self, OpusDecoder},
    stream::{Failure, Stream},
};

/// Frames that are held back until the end is known. More than any encoder's padding.
const TAIL: usize = 16_384;
/// Every AAC encoder adds one packet at the start, and Apple's adds this many frames.
const AAC_DELAY: (usize, usize) = (1024, 2112);
const MAX_PADDING: usize = 2048;
/// How much quieter than the sound beside it padding is. It is not silent, since the sound smears into it.
const PADDING_LEVEL: f32 = 0.1;

pub(super) type Frame = [f32; 2];

enum Codec {
    Opus(Box<OpusDecoder>),
    Symphonia(Box<dyn AudioDecoder>),
}

pub(super) struct Decoder<'a> {
    stream: &'a Stream,
    codec: Codec,
    pub rate: u32,
    pub is_mono: bool,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(stream: &'a Stream) -> Result<Self, Failure> {
        if stream.parameters.codec == CODEC_ID_OPUS {
            let codec = OpusDecoder::new(&stream.parameters)?;
            let is_mono = codec.channels.count() == 1;
            return Ok(Self { stream, codec: Codec::Opus(codec.into()), rate: opus::RATE, is_mono });
        }
        // Only a decoded packet is sure to have the true rate and channels.
        let mut probe = open_codec(&stream.parameters)?;
        let first = stream.packets.iter().take(10).find_map(|it| probe.decode(it).ok().map(|it| it.spec().clone()));
        let spec = first.ok_or_else(|| match stream.packets.len() {
            0 => Failure::Refused("this sound is empty: it has no samples".into()),
            _ => errors::Error::DecodeError("its first packets don't decode").into(),
        })?;
        let codec = Codec::Symphonia(open_codec(&stream.parameters)?);
        Ok(Self { stream, codec, rate: spec.rate(), is_mono: spec.channels().count() == 1 })
    }

    fn decode_packet(&mut self, packet: &Packet) -> errors::Result<Vec<Frame>> {
        match &mut self.codec {
            Codec::Opus(codec) => codec.decode(&packet.data).map(|samples| to_stereo(&codec.channels, &samples)),
            Codec::Symphonia(codec) => {
                let (decoded, mut samples) = (codec.decode(packet)?, Vec::new());
                decoded.copy_to_vec_interleaved(&mut samples);
                Ok(to_stereo(decoded.spec().channels(), &samples))
            }
        }
    }

    /// Gives all the frames to `write`. Drops the occasional packet that doesn't decode, as any player does.
    pub(super) fn run(mut self, write: &mut dyn FnMut(&[Frame]) -> Result<(), Failure>) -> Result<(), Failure> {
        let (Stream { packets, trim, parameters }, rate) = (self.stream, f64::from(self.rate));
        let frames = |seconds: f64| (seconds * rate).round() as usize;
        let is_bare_aac = parameters.codec == CODEC_ID_AAC && trim.delay.is_none();
        let mut delay = match &self.codec {
            Codec::Opus(codec) => trim.delay.map_or(codec.delay.into(), frames),
            Codec::Symphonia(_) if is_bare_aac => AAC_DELAY.0,
            Codec::Symphonia(_) => trim.delay.map_or(0, frames),
        };
        let mut quiet_start = if is_bare_aac { AAC_DELAY.1 - AAC_DELAY.0 } else { 0 };
        let (mut room, mut pending, mut failures) = (trim.length.map_or(usize::MAX, frames), Vec::new(), 0);
        for (index, packet) in packets.iter().enumerate() {
            match self.decode_packet(packet) {
                Ok(decoded) => {
                    let skipped = delay.min(decoded.len());
                    let kept = room.min(decoded.len() - skipped);
                    pending.extend(&decoded[skipped..][..kept]);
                    (delay, room) = (delay - skipped, room - kept);
                }
                Err(error) if (failures + 1) * 10 > packets.len() => return Err(error.into()),
                Err(_) => failures += 1,
            }
            if pending.len() > TAIL * 2 || index + 1 == packets.len() {
                pending.drain(..count_padding(pending.iter(), std::mem::take(&mut quiet_start)));
                write(pending.drain(..pending.len().saturating_sub(TAIL)).as_slice())?;
            }
        }
        let may_be_padded = self.stream.is_lossy() && trim.length.is_none();
        let guess = || if may_be_padded { count_padding(pending.iter().rev(), MAX_PADDING) } else { 0 };
        let padding = trim.padding.map_or_else(guess, frames);
        write(&pending[..pending.len().saturating_sub(padding)])
    }
}

/// How many of the first `most` frames are an encoder's padding, for a file that doesn't say.
fn count_padding<'a>(frames: impl Iterator<Item = &'a Frame> + Clone, most: usize) -> usize {
    let levels = frames.map(|[left, right]| left.abs().max(right.abs()));
    let threshold = levels.clone().skip(most).take(256).fold(0.0, f32::max) * PADDING_LEVEL;
    levels.take(most).take_while(|&level| level < threshold).count()
}

fn open_codec(parameters: &AudioCodecParameters) -> errors::Result<Box<dyn AudioDecoder>> {
    let mut codecs = CodecRegistry::new();
    symphonia::default::register_enabled_codecs(&mut codecs);
    codecs.register_audio_decoder::<symphonia_codec_aac::AacDecoder>();
    codecs.register_audio_decoder::<symphonia_codec_adpcm::AdpcmDecoder>();
    codecs.register_audio_decoder::<symphonia_codec_alac::AlacDecoder>();
    codecs.make_audio_decoder(parameters, &Default::default())
}
