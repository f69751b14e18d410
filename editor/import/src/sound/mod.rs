//! Sounds that the game doesn't play, rewritten as Ogg Vorbis of the same length, so that they stay small and loop.

mod container;
mod decode;
mod demux;
mod ffmpeg;
mod gapless;
mod opus;
mod pcm_headers;
mod stream;
#[cfg(test)]
mod tests;
mod vorbis;

use std::panic::catch_unwind;

use ridgeline_formats::{AssetPath, Error, Result, audio::Sound, io::source::Source};

pub use self::vorbis::compress;
use self::{container::Container, stream::Failure};
use crate::Converted;

/// Of the files that are converted, besides those that the game's own formats have.
pub const EXTENSIONS: &[&str] =
    &["opus", "webm", "weba", "mka", "m4a", "aac", "aif", "aiff", "aifc", "caf", "au", "w64", "rf64", "wma"];

/// Converts a sound, or the sound of a video. None for any other file, and for a sound that the game plays as it is.
pub fn convert(source: &dyn Source, path: &AssetPath) -> Result<Option<Converted>> {
    convert_with("ffmpeg", path, &source.read(path)?)
}

fn convert_with(ffmpeg: &str, path: &AssetPath, bytes: &[u8]) -> Result<Option<Converted>> {
    let Some(container) = Container::of(bytes) else { return Ok(None) };
    if container == Container::Wav && Sound::read(path, bytes).is_ok() {
        return Ok(None);
    }
    // symphonia panics on some malformed headers.
    let encoded = catch_unwind(|| vorbis::encode(&demux::read(container, bytes)?));
    let (extension, converted) = match encoded.unwrap_or_else(|_| Err(Failure::cut_short())) {
        Ok(ogg) => ("ogg", ogg),
        Err(Failure::NeedsFfmpeg(why)) => ffmpeg::convert(ffmpeg, path, bytes, container.ffmpeg_demuxers(), &why)?,
        Err(Failure::Refused(cause)) => return Err(Error::new(path, cause)),
    };
    Sound::read(path, &converted)?;
    Ok(Some(Converted::single(path, extension, converted)))
}
