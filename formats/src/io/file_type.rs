//! Detects a file's type from its signature, so that an error can name it.

use crate::Error;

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
    (b"INTERQUAKEMODEL", "an Inter-Quake model (IQM)"),
    (b"MS3D000000", "a MilkShape 3D model"),
    (b"BB3D", "a Blitz3D model"),
    (b"xof ", "a DirectX model (.x)"),
    (b"Kaydara FBX Binary", "an FBX model"),
    (b"; FBX", "an FBX model"),
    (b"BLENDER", "a Blender file"),
    (b"PXR-USDC", "a USD scene"),
    (b"#usda", "a USD scene"),
    (b"#VRML", "a VRML scene"),
    (b"AC3D", "an AC3D model"),
    (b"ply\n", "a PLY model"),
    (b"ply\r", "a PLY model"),
    (b"solid ", "an STL model"),
    (b"*3DSMAX_ASCIIEXPORT", "a 3ds Max text export (ASE)"),
    (b"\xd0\xcf\x11\xe0", "a 3ds Max scene or an Office document"),
    (b"glTF", "a binary glTF model"),
    (b"IDSV", "a Source engine vertex file (VVD)"),
    (b"VTF\0", "a Source engine texture (VTF)"),
    (b"VBSP", "a Source engine map"),
    (b"IBSP", "a Quake II or Quake III map"),
    (b"IDSP", "a Quake or GoldSrc sprite"),
    (b"PACK", "a Quake archive (PAK)"),
    (b"WAD2", "a Quake texture archive (WAD)"),
    (b"WAD3", "a GoldSrc texture archive (WAD)"),
    (b"version https://git-lfs", "a Git LFS pointer that stands in for the real file"),
    (b"\x89PNG", "a PNG picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"BM", "a BMP picture"),
    (b"GIF8", "a GIF picture"),
    (b"DDS ", "a DDS picture"),
    (b"8BPS", "a Photoshop picture"),
    (b"II*\0", "a TIFF picture"),
    (b"MM\0*", "a TIFF picture"),
    (b"\xabKTX", "a KTX picture"),
    (b"#?RADIANCE", "a Radiance HDR picture"),
    (b"\x76\x2f\x31\x01", "an OpenEXR picture"),
    (b"\x01\xda", "an SGI picture"),
    (b"OggS", "an Ogg sound"),
    (b"fLaC", "a FLAC sound"),
    (b"ID3", "an MP3 sound"),
    (b"MThd", "a MIDI score"),
    (b"Extended Module:", "a tracker module (XM)"),
    (b"IMPM", "a tracker module (IT)"),
    (WINDOWS_MEDIA, "a Windows Media file (WMA or WMV)"),
    (b"PK\x03\x04", "a ZIP archive"),
    (b"Rar!", "a RAR archive"),
    (b"7z\xbc\xaf", "a 7-Zip archive"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"%PDF", "a PDF document"),
    (b"MZ", "a Windows program"),
    (b"\x7fELF", "a Linux program"),
];

/// Kinds that RIFF and IFF files state at byte 8.
const FORMS: &[(&[u8], &str)] = &[
    (b"WAVE", "a WAV sound"),
    (b"WEBP", "a WebP picture"),
    (b"AVI ", "an AVI video"),
    (b"AIFF", "an AIFF sound"),
    (b"AIFC", "an AIFF sound"),
    (b"LWO", "a LightWave model"),
];

pub(crate) const WINDOWS_MEDIA: &[u8] = b"\x30\x26\xb2\x75\x8e\x66\xcf\x11";

pub(crate) fn is_font(bytes: &[u8]) -> bool {
    [&b"\0\x01\0\0\0"[..], b"OTTO", b"true\0", b"ttcf"].iter().any(|start| bytes.starts_with(start))
}

pub(crate) fn validate_font(file: &str, bytes: &[u8]) -> Result<(), Error> {
    if is_font(bytes) { Ok(()) } else { Err(wrong_type(file, bytes, "a font", "TrueType or OpenType")) }
}

/// Such as "a Source engine model, version 48".
pub(crate) fn describe(bytes: &[u8]) -> Option<String> {
    let version = bytes.get(4..8).and_then(|four| four.try_into().ok()).map(i32::from_le_bytes);
    let versioned = |what: &str| version.map(|version| format!("{what}, version {version}"));
    let listed = |table: &[(&[u8], &str)], bytes: &[u8]| {
        table.iter().find(|(start, _)| bytes.starts_with(start)).map(|(_, name)| name.to_string())
    };
    let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(512)]).to_ascii_lowercase();
    match bytes {
        [] => Some("an empty file".into()),
        [b'I', b'D', b'P', b'2', ..] => versioned("an MD2 model"),
        [b'I', b'D', b'P', b'O', ..] => versioned("a Quake model"),
        [b'I', b'D', b'S', b'T', ..] if version > Some(10) => versioned("a Source engine model"),
        [b'I', b'D', b'S', b'T', ..] if version == Some(10) => Some("a GoldSrc model".into()),
        [b'I', b'D', b'S', b'T', ..] => versioned("an early GoldSrc model"),
        [b'M', b'D', b'L', digit @ b'0'..=b'9', ..] => Some(format!("a 3D GameStudio MDL{} model", *digit as char)),
        [b'R', b'I', b'F', b'F', ..] | [b'F', b'O', b'R', b'M', ..] => listed(FORMS, bytes.get(8..)?),
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => Some("an MP4, M4A, HEIC or AVIF file".into()),
        _ if opening.contains("<collada") => Some("a COLLADA model".into()),
        _ if opening.contains("<html") || opening.contains("<!doctype html") => Some("a web page".into()),
        _ if opening.contains("<svg") => Some("an SVG drawing".into()),
        _ => listed(SIGNATURES, bytes),
    }
}

/// `wanted` is such as "a picture", and `formats` lists those that are read.
pub(crate) fn wrong_type(file: &str, bytes: &[u8], wanted: &str, formats: &str) -> Error {
    let what = describe(bytes).unwrap_or_else(|| "not a kind of file that Ridgeline knows".into());
    Error::new(file, format!("this is {what}; {wanted} must be {formats}"))
}
