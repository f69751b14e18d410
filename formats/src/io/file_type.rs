//! Detects a file's type from its signature, so that an error can name it.

use file_format::{FileFormat, Kind};

use crate::Error;

/// What designers are likely to try and `file_format` does not know.
const SIGNATURES: &[(&[u8], &str)] = &[
    (b"IDP3", "a Quake III model (MD3)"),
    (b"IDPC", "a Return to Castle Wolfenstein model (MDC)"),
    (b"2LGM", "a Ghoul 2 model (GLM)"),
    (b"MD5Version", "a Doom 3 model (MD5)"),
    (b"RAPO", "a Hexen II mission pack model"),
    (b"MD16", "a QuakeForge 16-bit model"),
    (b"DKMD", "a Daikatana model"),
    (b"IDPX", "a Kingpin model (MDX)"),
    (b"MDLX", "a Warcraft III model (MDX)"),
    (b"MS3D000000", "a MilkShape 3D model"),
    (b"BB3D", "a Blitz3D model"),
    (b"xof ", "a DirectX model (.x)"),
    (b"; FBX", "an FBX model"),
    (b"AC3D", "an AC3D model"),
    (b"*3DSMAX_ASCIIEXPORT", "a 3ds Max text export (ASE)"),
    (b"\xd0\xcf\x11\xe0", "a 3ds Max scene or an Office document"),
    (b"IDSV", "a Source engine vertex file (VVD)"),
    (b"VTF\0", "a Source engine texture (VTF)"),
    (b"VBSP", "a Source engine map"),
    (b"IBSP", "a Quake II or Quake III map"),
    (b"IDSP", "a Quake or GoldSrc sprite"),
    (b"PACK", "a Quake archive (PAK)"),
    (b"WAD2", "a Quake texture archive (WAD)"),
    (b"WAD3", "a GoldSrc texture archive (WAD)"),
    (b"version https://git-lfs", "a Git LFS pointer that stands in for the real file"),
];

pub fn is_font(bytes: &[u8]) -> bool {
    [&b"\0\x01\0\0\0"[..], b"OTTO", b"true\0", b"ttcf"].iter().any(|start| bytes.starts_with(start))
}

pub(crate) fn validate_font(file: &str, bytes: &[u8]) -> Result<(), Error> {
    if is_font(bytes) { Ok(()) } else { Err(wrong_type(file, bytes, "a font", "TrueType or OpenType")) }
}

/// Such as "a Source engine model, version 48". Only for messages, since short signatures can match by chance.
fn describe(bytes: &[u8]) -> Option<String> {
    let version = bytes.get(4..8).and_then(|four| four.try_into().ok()).map(i32::from_le_bytes);
    let versioned = |what: &str| version.map(|version| format!("{what}, version {version}"));
    let listed = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)).map(|(_, name)| name.to_string());
    match bytes {
        [] => Some("an empty file".into()),
        [b'I', b'D', b'P', b'2', ..] => versioned("an MD2 model"),
        [b'I', b'D', b'P', b'O', ..] => versioned("a Quake model"),
        [b'I', b'D', b'S', b'T', ..] if version > Some(10) => versioned("a Source engine model"),
        [b'I', b'D', b'S', b'T', ..] if version == Some(10) => Some("a GoldSrc model".into()),
        [b'I', b'D', b'S', b'T', ..] => versioned("an early GoldSrc model"),
        [b'M', b'D', b'L', digit @ b'0'..=b'9', ..] => Some(format!("a 3D GameStudio MDL{} model", *digit as char)),
        _ => listed.or_else(|| describe_format(FileFormat::from_bytes(bytes))),
    }
}

fn describe_format(format: FileFormat) -> Option<String> {
    let noun = match format.kind() {
        Kind::Model => "a model",
        Kind::Image => "a picture",
        Kind::Audio => "a sound",
        Kind::Archive | Kind::Compressed => "an archive",
        _ => "a file",
    };
    let name = format.short_name().unwrap_or(format.name());
    (format != FileFormat::ArbitraryBinaryData).then(|| format!("{noun} in {name} format"))
}

/// `wanted` is such as "a picture", and `formats` lists those that are read.
pub fn wrong_type(file: &str, bytes: &[u8], wanted: &str, formats: &str) -> Error {
    let what = describe(bytes).unwrap_or_else(|| "not a kind of file that Ridgeline knows".into());
    Error::new(file, format!("this is {what}; {wanted} must be {formats}"))
}
