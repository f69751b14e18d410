//! The sounds that we have no decoder for, such as WMA, AC-3 and HE-AAC.

use std::{io::ErrorKind, process::Stdio};

use ridgeline_formats::{
    Error, Result,
    io::{process, source::MAX_FILE_BYTES},
};

/// Has `ffmpeg` turn a file's sound into Ogg Vorbis, or into FLAC if it has no Vorbis encoder. Gives the extension too.
/// It may use only `demuxers`, so that a playlist can't make it open other files.
pub(super) fn convert(
    ffmpeg: &str,
    file: &str,
    bytes: &[u8],
    demuxers: &str,
    why: &str,
) -> Result<(&'static str, Vec<u8>)> {
    let copy = tempfile::NamedTempFile::new().map_err(|error| Error::new(file, error))?.into_temp_path();
    std::fs::write(&copy, bytes).map_err(|error| Error::io(&copy, &error))?;
    let mut complaint = String::new();
    for (codec, container) in [("libvorbis", "ogg"), ("flac", "flac")] {
        let output = process::command(ffmpeg)
            .args(["-nostdin", "-v", "error", "-format_whitelist", demuxers, "-i"])
            .arg(&copy)
            .args(["-vn", "-af", "aformat=channel_layouts=mono|stereo", "-map_metadata", "-1"])
            .args(["-c:a", codec, "-q:a", "5", "-fflags", "+bitexact"])
            .args(["-fs", &MAX_FILE_BYTES.to_string(), "-f", container, "pipe:1"])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .output();
        match output {
            Ok(output) if output.status.success() => return Ok((container, output.stdout)),
            Ok(output) => complaint = String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or("").into(),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let cause = "install ffmpeg and import it again, or convert it to Ogg, MP3, WAV or FLAC";
                return Err(Error::new(file, format!("{why}; {cause}")));
            }
            Err(error) => complaint = error.to_string(),
        }
    }
    let complaint = complaint.replace(&format!("{}: ", copy.display()), "");
    Err(Error::new(file, format!("this sound is damaged, or of a kind that ffmpeg could not convert: {complaint}")))
}
