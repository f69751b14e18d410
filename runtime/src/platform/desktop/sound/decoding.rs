//! Hands our decoder's frames to kira.

use std::{convert::Infallible, sync::Arc};

use kira::{
    Frame,
    sound::{
        static_sound::StaticSoundData,
        streaming::{self, StreamingSoundData},
    },
};
use ridgeline_formats::audio::{Sound, SoundDecoder};

/// An effect, decoded whole.
pub(super) fn decode_effect(sound: &Arc<Sound>) -> StaticSoundData {
    let frames = sound.decoder().flatten().map(frame).collect();
    StaticSoundData { sample_rate: sound.rate(), frames, settings: Default::default(), slice: None }
}

/// Music or ambience, decoded as it plays.
pub(super) fn stream_loop(sound: Arc<Sound>) -> StreamingSoundData<Infallible> {
    StreamingSoundData::from_decoder(Stream { decoder: sound.decoder(), sound }).loop_region(..)
}

fn frame([left, right]: [f32; 2]) -> Frame {
    Frame::new(left, right)
}

struct Stream {
    sound: Arc<Sound>,
    decoder: SoundDecoder,
}

impl streaming::Decoder for Stream {
    type Error = Infallible;

    fn sample_rate(&self) -> u32 {
        self.sound.rate()
    }

    fn num_frames(&self) -> usize {
        self.sound.frames()
    }

    fn decode(&mut self) -> Result<Vec<Frame>, Infallible> {
        // kira would wait forever if a damaged sound ended early.
        Ok(self.decoder.next().unwrap_or_else(|| vec![[0.0; 2]]).into_iter().map(frame).collect())
    }

    /// kira accepts any earlier position, and a loop only seeks to the start.
    fn seek(&mut self, _: usize) -> Result<usize, Infallible> {
        self.decoder = self.sound.decoder();
        Ok(0)
    }
}
