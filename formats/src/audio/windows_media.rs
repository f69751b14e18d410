//! WMA and WMV music, which the game has no decoder for.

use std::{io::ErrorKind, path::Path, process::Stdio};

use crate::{
    Error, Result,
    io::{process, source::MAX_FILE_BYTES},
};

/// Has `ffmpeg` turn the sound of a WMA or WMV file into Ogg Vorbis, or into FLAC if it has no Vorbis encoder.
pub fn convert_windows_media(ffmpeg: &str, file: &Path) -> Result<Vec<u8>> {
    let whole_path = std::path::absolute(file).map_err(|error| Error::io(file, &error))?;
    let mut complaint = String::new();
    for (codec, container) in [("libvorbis", "ogg"), ("flac", "flac")] {
        let output = process::command(ffmpeg)
            .args(["-nostdin", "-v", "error", "-f", "asf", "-i"])
            .arg(&whole_path)
            .args(["-vn", "-ac", "2", "-c:a", codec, "-q:a", "5", "-fflags", "+bitexact"])
            .args(["-fs", &MAX_FILE_BYTES.to_string(), "-f", container, "pipe:1"])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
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
