//! A sound's packets on their way from a container to a decoder.

use ridgeline_formats::audio::MAX_FRAMES;
use symphonia::core::{
    audio::{Channels, Position},
    codecs::audio::{AudioCodecParameters, well_known::*},
    errors::Error,
    packet::Packet,
};

pub(super) struct Stream {
    pub parameters: AudioCodecParameters,
    pub packets: Vec<Packet>,
    pub trim: Trim,
}

/// What to leave out of the decoded sound, in seconds. An encoder adds silence at both ends, which a loop must not have.
/// Each is None if the container doesn't say.
#[derive(Clone, Copy, Default)]
pub(super) struct Trim {
    /// At the start.
    pub delay: Option<f64>,
    /// Of what follows the delay.
    pub length: Option<f64>,
    /// At the end.
    pub padding: Option<f64>,
}

impl Stream {
    /// Such a codec works in blocks, and pads the last one.
    pub(super) fn is_lossy(&self) -> bool {
        let adpcm = [CODEC_ID_ADPCM_MS, CODEC_ID_ADPCM_IMA_WAV, CODEC_ID_ADPCM_IMA_QT];
        [CODEC_ID_AAC, CODEC_ID_MP3, CODEC_ID_OPUS, CODEC_ID_VORBIS]
            .iter()
            .chain(&adpcm)
            .any(|it| *it == self.parameters.codec)
    }
}

pub(super) enum Failure {
    /// With the reason.
    NeedsFfmpeg(String),
    Refused(String),
}

impl Failure {
    pub(super) fn cut_short() -> Self {
        Self::Refused("the sound is damaged or cut short".into())
    }

    pub(super) fn unsupported() -> Self {
        Self::NeedsFfmpeg("this kind of sound is converted by ffmpeg, which is not installed".into())
    }

    pub(super) fn check_length(frames: u64, rate: u32) -> Result<(), Self> {
        let minutes = MAX_FRAMES / rate.max(1) as usize / 60;
        let too_long = || Self::Refused(format!("this sound is too long; the limit at its rate is {minutes} minutes"));
        if frames > MAX_FRAMES as u64 { Err(too_long()) } else { Ok(()) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::IoError(_) => Self::cut_short(),
            Error::Unsupported(_) => Self::unsupported(),
            other => Self::NeedsFfmpeg(format!("the sound is damaged, or of a kind that only ffmpeg reads ({other})")),
        }
    }
}

/// The speakers that channels with no stated positions usually have.
pub(super) fn usual_speakers(count: usize) -> Channels {
    let bits = match count {
        4 => 0x33,
        5 => 0x37,
        7 => 0x70f,
        8 => 0x63f,
        0..=6 => (1 << count) - 1,
        _ => return Channels::Discrete(count as u16),
    };
    Channels::Positioned(Position::from_bits_truncate(bits))
}
