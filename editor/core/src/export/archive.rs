//! A game as one zip file, such as itch.io takes.

use std::io::{Cursor, Write};

use ridgeline_formats::io::source::Files;
use zip::{CompressionMethod, DateTime, System, ZipWriter, result::ZipResult, write::SimpleFileOptions};

/// A zip file ends with its comment.
const COMMENT: &str = "Made with Ridgeline";

pub(super) fn is_ours(bytes: &[u8]) -> bool {
    bytes.ends_with(COMMENT.as_bytes())
}

/// The same files give the same bytes, at any time and on any system.
pub(super) fn write(files: &Files, program: &str) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.set_comment(COMMENT)?;
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .system(System::Unix);
    for (name, bytes) in files {
        archive.start_file(name, options.unix_permissions(if name == program { 0o755 } else { 0o644 }))?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
