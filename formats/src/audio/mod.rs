//! Sounds, and the one decoder that import, the checks and the game all use.

mod decode;
mod demux;
mod downmix;

pub use decode::SoundDecoder;
pub use demux::{AudioContainer, after_id3_tags, ends_with_whole_page};
pub use downmix::to_stereo;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Error, Result,
    io::{binary, file_type},
};

pub const EXTENSIONS: &[&str] = &["wav", "ogg", "mp3", "flac", "oga"];
const MAGIC: &[u8] = b"RIDGESND";
const MAX_RATE: u32 = 384_000;
/// About an hour and a half at 48 kHz.
pub const MAX_FRAMES: usize = 1 << 28;

/// A file's compressed audio, without its container or tags.
#[derive(Debug, Serialize, Deserialize)]
pub struct Sound {
    rate: u32,
    frames: usize,
    /// Played in turn. Only a chained Ogg file has several.
    streams: Vec<Stream>,
    /// False for a cooked sound, which is read with no decoding so that it starts at once.
    #[serde(skip)]
    is_validated: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct Stream {
    /// An index into [`decode::CODECS`].
    codec: usize,
    /// The channels of PCM, as speaker position bits. Other codecs state their own.
    speakers: u64,
    /// The headers that Vorbis or FLAC needs, which hold no comments.
    setup: Option<Box<[u8]>>,
    packets: Vec<Packet>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Packet {
    /// Frames of encoder delay at the start, and of padding at the end.
    trim: [u64; 2],
    data: Box<[u8]>,
}

impl Sound {
    /// Reads a WAV, Ogg, MP3 or FLAC file and decodes all of it, so that a sound that loads is one that plays.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self> {
        if let Some(cooked) = binary::read::<Self>(file, MAGIC, bytes)? {
            return cooked.within_limits(file);
        }
        let Some(container) = AudioContainer::of(bytes) else {
            return Err(file_type::wrong_type(file, bytes, "a sound", "WAV, Ogg Vorbis, MP3 or FLAC"));
        };
        demux::read(container, bytes).map_err(|cause| Error::new(file, cause))?.within_limits(file)
    }

    fn within_limits(self, file: &str) -> Result<Self> {
        let cause = if !(1..=MAX_RATE).contains(&self.rate) {
            format!("this sound has {} samples a second; the limit is 1 to {MAX_RATE}", self.rate)
        } else if self.frames == 0 {
            "this sound is empty: it has no samples".into()
        } else if self.frames > MAX_FRAMES {
            format!("this sound is too long; the limit at its rate is {} minutes", MAX_FRAMES / self.rate as usize / 60)
        } else {
            return Ok(self);
        };
        Err(Error::new(file, cause))
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Counted by decoding, whatever the file's header says. Never zero.
    pub fn frames(&self) -> usize {
        self.frames
    }

    /// Decodes all of it, unless reading it did.
    pub(crate) fn validate(self: &Arc<Self>, file: &str) -> Result<()> {
        let decoded = || self.decoder().map(|frames| frames.len()).sum::<usize>();
        if self.is_validated || decoded() == self.frames { Ok(()) } else { Err(binary::damaged(file)) }
    }

    /// The form that a game's pack holds.
    pub(crate) fn cook(&self, file: &str) -> Result<Vec<u8>> {
        binary::write(file, MAGIC, self)
    }
}
