//! Recognises the sound files that may need converting.

use ridgeline_formats::audio::after_id3_tags;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Container {
    /// With RF64 and the big-endian RIFX.
    Wav,
    Wave64,
    Aiff,
    Au,
    Caf,
    Ogg,
    /// With WebM.
    Matroska,
    Mp4,
    /// AAC with no container.
    Adts,
    /// Only ffmpeg reads it, with one of these demuxers.
    Other(&'static str),
}

const OTHER_SIGNATURES: &[(&[u8], &str)] = &[
    (b"\x30\x26\xb2\x75\x8e\x66\xcf\x11", "asf"),
    (b"\x0b\x77", "ac3,eac3"),
    (b"\x7f\xfe\x80\x01", "dts"),
    (b"wvpk", "wv"),
    (b"TTA1", "tta"),
    (b"MAC ", "ape"),
    (b"MPCK", "mpc8"),
    (b"#!AMR", "amr"),
    (b"Creative Voice File", "voc"),
    (b".SoX", "sox"),
    (b"\x64\xa3\x01\0", "ircam"),
    (b"FLV\x01", "flv"),
    (b".RMF", "rm"),
    (b"nut/multimedia", "nut"),
    (b"\0\0\x01\xba", "mpeg"),
];
/// Pictures share MP4's container.
const PICTURE_BRANDS: [&[u8; 4]; 7] = [b"avif", b"avis", b"heic", b"heix", b"mif1", b"msf1", b"crx "];
const TRANSPORT_PACKET: usize = 188;

impl Container {
    pub(super) fn of(bytes: &[u8]) -> Option<Self> {
        let bytes = after_id3_tags(bytes);
        let word = |at: usize| bytes.get(at..)?.first_chunk::<4>();
        // The game reads Ogg Vorbis and Ogg FLAC itself. A codec's name is on one of the first pages.
        let names = |codec: &[u8]| memchr::memmem::find(&bytes[..bytes.len().min(512)], codec).is_some();
        Some(match (word(0)?, word(4)?, word(8)?) {
            (b"RIFF" | b"RIFX" | b"RF64" | b"BW64", _, b"WAVE") => Self::Wav,
            (b"RIFF", _, b"AVI ") => Self::Other("avi"),
            (b"riff", b"\x2e\x91\xcf\x11", _) => Self::Wave64,
            (b"FORM", _, b"AIFF" | b"AIFC") => Self::Aiff,
            (b".snd", ..) => Self::Au,
            (b"caff", ..) => Self::Caf,
            (b"OggS", ..) if names(b"OpusHead") => Self::Ogg,
            (b"OggS", ..) if names(b"Speex   ") => Self::Other("ogg"),
            (b"\x1a\x45\xdf\xa3", ..) => Self::Matroska,
            (_, b"ftyp", brand) if !PICTURE_BRANDS.contains(&brand) => Self::Mp4,
            ([0xff, 0xf0 | 0xf1 | 0xf8 | 0xf9, ..], ..) => Self::Adts,
            // MPEG layer II.
            ([0xff, 0xf4 | 0xf5 | 0xfc | 0xfd, ..], ..) => Self::Other("mp3"),
            ([0x56, 0xe0..=0xff, ..], ..) => Self::Other("loas"),
            _ if (0..4).all(|packet| bytes.get(packet * TRANSPORT_PACKET) == Some(&0x47)) => Self::Other("mpegts"),
            _ => Self::Other(OTHER_SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start))?.1),
        })
    }

    pub(super) fn ffmpeg_demuxers(self) -> &'static str {
        match self {
            Self::Wav => "wav",
            Self::Wave64 => "w64",
            Self::Aiff => "aiff",
            Self::Au => "au",
            Self::Caf => "caf",
            Self::Ogg => "ogg",
            Self::Matroska => "matroska",
            Self::Mp4 => "mov",
            Self::Adts => "aac",
            Self::Other(demuxers) => demuxers,
        }
    }
}
