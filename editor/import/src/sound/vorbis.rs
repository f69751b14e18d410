//! Encodes Ogg Vorbis files.

use std::{num::NonZero, sync::Arc};

use ridgeline_formats::audio::Sound;
use vorbis_rs::{VorbisBitrateManagementStrategy, VorbisEncoder, VorbisEncoderBuilder, VorbisError};

use super::{
    decode::{Decoder, Frame},
    stream::{Failure, Stream},
};

/// About 190 kbit/s in stereo.
const QUALITY: f32 = 0.6;
/// About 130 kbit/s. More would only keep the noise of the sound's first compression.
const QUALITY_IF_LOSSY: f32 = 0.4;
/// About 100 kbit/s, for a game on the web.
const QUALITY_TO_DOWNLOAD: f32 = 0.25;
/// The most that the encoder has settings for.
const MAX_RATE: u32 = 200_000;

pub(super) fn encode(streams: &[Stream]) -> Result<Vec<u8>, Failure> {
    let first = streams.first().ok_or_else(Failure::cut_short)?;
    let Decoder { rate, is_mono, .. } = Decoder::new(first)?;
    if rate > MAX_RATE {
        return Err(Failure::unsupported());
    }
    let target_quality = if first.is_lossy() { QUALITY_IF_LOSSY } else { QUALITY };
    let failed = |error: VorbisError| Failure::Refused(format!("the sound can't be encoded at {rate} Hz ({error})"));
    let mut encoder =
        encoder(NonZero::new(rate).ok_or_else(Failure::cut_short)?, is_mono, target_quality).map_err(failed)?;
    let mut count = 0;
    for stream in streams {
        Decoder::new(stream)?.run(&mut |frames| {
            count += frames.len() as u64;
            Failure::check_length(count, rate)?;
            // An empty block would end the file.
            frames.chunks(4096).try_for_each(|block| encoder.encode_audio_block(planes(block, is_mono))).map_err(failed)
        })?;
    }
    if count == 0 {
        return Err(Failure::Refused("this sound is empty: it has no samples".into()));
    }
    encoder.finish().map_err(failed)
}

/// A sound that the game plays, as a small file. None if its rate is one that Vorbis has no settings for.
pub fn compress(sound: &Arc<Sound>) -> Option<Vec<u8>> {
    let is_mono = sound.decoder().flatten().all(|[left, right]| left == right);
    let rate = NonZero::new(sound.rate()).filter(|rate| rate.get() <= MAX_RATE)?;
    let mut encoder = encoder(rate, is_mono, QUALITY_TO_DOWNLOAD).ok()?;
    for frames in sound.decoder() {
        frames.chunks(4096).try_for_each(|block| encoder.encode_audio_block(planes(block, is_mono))).ok()?;
    }
    encoder.finish().ok()
}

fn encoder(rate: NonZero<u32>, is_mono: bool, target_quality: f32) -> Result<VorbisEncoder<Vec<u8>>, VorbisError> {
    let channels = NonZero::<u8>::MIN.saturating_add((!is_mono).into());
    let strategy = VorbisBitrateManagementStrategy::QualityVbr { target_quality };
    VorbisEncoderBuilder::new_with_serial(rate, channels, Vec::new(), 1).bitrate_management_strategy(strategy).build()
}

fn planes(frames: &[Frame], is_mono: bool) -> Vec<Vec<f32>> {
    let plane = |mix: fn(&Frame) -> f32| frames.iter().map(mix).collect();
    if is_mono { vec![plane(|it| (it[0] + it[1]) / 2.0)] } else { vec![plane(|it| it[0]), plane(|it| it[1])] }
}
