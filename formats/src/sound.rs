//! Recognises sound files and checks that they are whole. The runtime decodes them.

use std::{
    io::ErrorKind,
    path::Path,
    process::{Command, Stdio},
};

use crate::{Error, Result, content, source::MAX_FILE_BYTES};

pub const EXTENSIONS: &[&str] = &["wav", "ogg", "mp3", "flac", "oga"];

/// Where a file is wrong, and why.
type Fault = (usize, String);

fn cut_short(at: usize) -> Fault {
    (at, "the sound is damaged or cut short".into())
}

/// The extension that suits the content, if it is a sound that the runtime plays.
pub(crate) fn recognise(bytes: &[u8]) -> Option<&'static str> {
    match &bytes[tag_length(bytes).min(bytes.len())..] {
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'A', b'V', b'E', ..] => Some("wav"),
        [b'O', b'g', b'g', b'S', ..] => Some("ogg"),
        [b'f', b'L', b'a', b'C', ..] => Some("flac"),
        rest => (rest.len() < bytes.len() || mp3_frame_length(rest).is_some()).then_some("mp3"),
    }
}

/// Refuses what is no sound, is cut short, or is coded in a way that the runtime doesn't play.
pub fn check(file: &str, bytes: &[u8]) -> Result<()> {
    let start = tag_length(bytes).min(bytes.len());
    let checked = match recognise(bytes) {
        Some("wav") => check_wav(&bytes[start..]),
        Some("ogg") => check_ogg(&bytes[start..]),
        Some("flac") => check_flac(&bytes[start..]),
        Some(_) => check_mp3(&bytes[start..]),
        None => return Err(content::refusal(file, bytes, "a sound", "WAV, Ogg Vorbis, MP3 or FLAC")),
    };
    checked.map_err(|(at, cause)| Error::new(file, cause).at(format!("byte {}", start + at)))
}

/// The length of the ID3 tag that the file opens with.
fn tag_length(bytes: &[u8]) -> usize {
    match bytes {
        &[b'I', b'D', b'3', _, _, _, a, b, c, d, ..] => {
            10 + [a, b, c, d].iter().fold(0, |length, &byte| length << 7 | usize::from(byte & 0x7f))
        }
        _ => 0,
    }
}

fn check_wav(bytes: &[u8]) -> Result<(), Fault> {
    let (mut at, mut described) = (12, false);
    while let Some(&[a, b, c, d, e, f, g, h]) = bytes.get(at..at + 8) {
        let length = u32::from_le_bytes([e, f, g, h]);
        let body = bytes[at + 8..].get(..length as usize);
        match (&[a, b, c, d], body) {
            // A recorder that wrote to a pipe could not go back to fill in the length.
            (b"data", _) if described && (body.is_some() || length >= 0x7fff_0000) => return Ok(()),
            (b"fmt ", Some(format)) if format.len() >= 16 => {
                let word = |at: usize| format.get(at..at + 2).map_or(0, |two| u16::from_le_bytes([two[0], two[1]]));
                let coding = if word(0) == 0xfffe { word(24) } else { word(0) };
                if !matches!(coding, 1 | 3 | 6 | 7) {
                    return Err((at, format!("this WAV file is compressed (coding {coding}); save it as plain PCM")));
                }
                if !matches!(word(2), 1 | 2) {
                    return Err((at, format!("this sound has {} channels; save it as mono or stereo", word(2))));
                }
                described = word(4) != 0 || word(6) != 0;
            }
            (_, None) => break,
            _ => {}
        }
        at += 8 + (length as usize).next_multiple_of(2);
    }
    Err(cut_short(at.min(bytes.len())))
}

fn check_ogg(bytes: &[u8]) -> Result<(), Fault> {
    let (mut at, mut pages) = (0, 0);
    while bytes[at..].starts_with(b"OggS") {
        let segments = usize::from(*bytes.get(at + 26).ok_or_else(|| cut_short(at))?);
        let start = at + 27 + segments;
        let lengths = bytes.get(at + 27..start).ok_or_else(|| cut_short(at))?;
        let end = start + lengths.iter().map(|&length| usize::from(length)).sum::<usize>();
        let page = bytes.get(start..end).ok_or_else(|| cut_short(at))?;
        if pages == 0 && !page.starts_with(b"\x01vorbis") && !page.starts_with(b"\x7fFLAC") {
            let coding = if page.starts_with(b"OpusHead") { "Opus" } else { "something other than Vorbis" };
            return Err((start, format!("this Ogg file holds {coding}; save it as Ogg Vorbis")));
        }
        (at, pages) = (end, pages + 1);
    }
    // The headers take two pages.
    if pages > 2 { Ok(()) } else { Err(cut_short(at)) }
}

fn check_flac(bytes: &[u8]) -> Result<(), Fault> {
    let mut at = 4;
    while let Some(&[kind, a, b, c]) = bytes.get(at..at + 4) {
        at += 4 + u32::from_be_bytes([0, a, b, c]) as usize;
        if kind & 0x80 != 0 {
            return if matches!(bytes.get(at..at + 2), Some([0xff, 0xf8 | 0xf9])) {
                Ok(())
            } else {
                Err(cut_short(at))
            };
        }
    }
    Err(cut_short(at.min(bytes.len())))
}

/// Two frames in a row tell music from chance.
fn check_mp3(bytes: &[u8]) -> Result<(), Fault> {
    let chained = |at: usize| mp3_frame_length(bytes.get(at + mp3_frame_length(&bytes[at..])?..)?);
    (0..bytes.len().min(1 << 16)).find_map(chained).map(|_| ()).ok_or_else(|| cut_short(0))
}

fn mp3_frame_length(bytes: &[u8]) -> Option<usize> {
    const KILOBITS: [[usize; 14]; 2] = [
        [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
        [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
    ];
    let &[0xff, version, rates, ..] = bytes else { return None };
    let halvings = [0xfa, 0xf2, 0xe2].iter().position(|&layer_three| version & 0xfe == layer_three)?;
    let kilobits = KILOBITS[halvings.min(1)].get(usize::from(rates >> 4).checked_sub(1)?)?;
    let hertz = [44_100, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? >> halvings;
    Some((144_000 >> halvings.min(1)) * kilobits / hertz + usize::from(rates >> 1 & 1))
}

/// Has `ffmpeg` turn the sound of a WMA or WMV file into Ogg Vorbis, or into FLAC if it has no Vorbis encoder.
pub(crate) fn convert_windows_media(ffmpeg: &str, file: &Path) -> Result<Vec<u8>> {
    let whole_path = std::path::absolute(file).map_err(|error| Error::io(file, &error))?;
    let mut complaint = String::new();
    for (codec, container) in [("libvorbis", "ogg"), ("flac", "flac")] {
        let output = Command::new(ffmpeg)
            .args(["-nostdin", "-v", "error", "-f", "asf", "-i"])
            .arg(&whole_path)
            .args(["-vn", "-ac", "2", "-c:a", codec, "-q:a", "5", "-fflags", "+bitexact"])
            .args(["-fs", &MAX_FILE_BYTES.to_string(), "-f", container, "pipe:1"])
            .stdin(Stdio::null())
            .output();
        match output {
            Ok(output) if output.status.success() => return Ok(output.stdout),
            Ok(output) => complaint = String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or("").into(),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let cause = "WMA and WMV music is converted by ffmpeg, which is not installed; \
                             install ffmpeg and import it again, or convert it to Ogg, MP3, WAV or FLAC";
                return Err(Error::new(file.display(), cause));
            }
            Err(error) => complaint = error.to_string(),
        }
    }
    Err(Error::new(file.display(), format!("ffmpeg could not convert this Windows Media file: {complaint}")))
}
