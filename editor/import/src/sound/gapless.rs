//! Finds how much silence an encoder added. symphonia passes over what MP4 and Matroska files say of it.

use memchr::memmem;
use symphonia::core::{formats::Track, packet::Packet};

use super::{container::Container, stream::Trim};

const SEGMENT_ID: &[u8] = b"\x18\x53\x80\x67";
const DISCARD_PADDING_ID: &[u8] = b"\x75\xa2";

pub(super) fn find(container: Container, bytes: &[u8], track: &Track, packets: &[Packet], rate: f64) -> Trim {
    let seconds = |frames: u64| frames as f64 / rate;
    match container {
        Container::Mp4 => itunes_trim(bytes, rate).or_else(|| edit_list_trim(bytes, track)).unwrap_or_default(),
        Container::Matroska => Trim { padding: discard_padding(bytes, packets), ..Trim::default() },
        Container::Ogg => {
            let padding = packets.iter().rev().map(|packet| packet.trim_end.get()).take_while(|&frames| frames > 0);
            Trim { padding: Some(seconds(padding.sum())), ..Trim::default() }
        }
        _ => Trim {
            delay: track.delay.map(|frames| seconds(frames.into())),
            length: None,
            padding: track.padding.map(|frames| seconds(frames.into())),
        },
    }
}

fn big_endian(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}

/// The bodies of the MP4 boxes in `bytes` that have this name.
fn boxes<'a>(mut bytes: &'a [u8], name: &'a str) -> impl Iterator<Item = &'a [u8]> {
    let all = std::iter::from_fn(move || {
        let (size, header) = match big_endian(bytes.get(..4)?) {
            1 => (big_endian(bytes.get(8..16)?), 16),
            size => (size, 8),
        };
        let whole = bytes.split_off(..size as usize)?;
        Some((whole.get(4..8)?, whole.get(header..)?))
    });
    all.filter(|(found, _)| *found == name.as_bytes()).map(|(_, body)| body)
}

fn descend<'a>(bytes: &'a [u8], path: &'a str) -> Option<&'a [u8]> {
    path.split('/').try_fold(bytes, |parent, name| boxes(parent, name).next())
}

/// Apple's encoders write a tag of hexadecimal numbers: nothing, the delay, the padding and the length.
fn itunes_trim(mp4: &[u8], rate: f64) -> Option<Trim> {
    let tags = descend(mp4, "moov/udta")?;
    let value = descend(&tags[memmem::find(tags, b"iTunSMPB")? + 8..], "data")?;
    let words = str::from_utf8(value.get(8..)?).ok()?.split_whitespace();
    let mut seconds = words.map(|word| Some(u64::from_str_radix(word, 16).ok()? as f64 / rate));
    Some(Trim { delay: Some(seconds.nth(1)??), length: seconds.nth(1)?.filter(|&length| length > 0.0), padding: None })
}

fn edit_list_trim(mp4: &[u8], track: &Track) -> Option<Trim> {
    // In a movie or track header, the number after the two dates.
    let after_dates =
        |header: &[u8]| Some(big_endian(header.get(if *header.first()? == 0 { 12..16 } else { 20..24 })?));
    let movie = descend(mp4, "moov")?;
    let is_ours = |trak: &&[u8]| descend(trak, "tkhd").and_then(after_dates) == Some(track.id.into());
    let edits = descend(boxes(movie, "trak").find(is_ours)?, "edts/elst")?;
    let width = if *edits.first()? == 0 { 4 } else { 8 };
    // An edit that starts at -1 is a pause.
    let edit = edits.get(8..)?.chunks_exact(width * 2 + 4).find(|edit| edit[width] != 0xff)?;
    let movie_tick = 1.0 / after_dates(descend(movie, "mvhd")?)? as f64;
    let track_tick = track.time_base.map(|base| f64::from(base.numer.get()) / f64::from(base.denom.get()))?;
    let (edited, delay) = (big_endian(&edit[..width]) as f64, big_endian(&edit[width..width * 2]) as f64 * track_tick);
    let whole = track.duration?.get() as f64 * track_tick - delay;
    // The edit's length is often rounded to a millisecond, and the track's is exact. A fragmented file has neither.
    let length = if edited > 0.0 && (edited + 1.0) * movie_tick < whole { edited * movie_tick } else { whole };
    let is_fragmented = descend(movie, "mvex").is_some();
    Some(Trim { delay: Some(delay), length: (!is_fragmented).then_some(length), padding: None })
}

/// The element follows the last block, perhaps after its duration, and counts nanoseconds.
fn discard_padding(matroska: &[u8], packets: &[Packet]) -> Option<f64> {
    let last = &packets.last()?.data;
    let after = &matroska[memmem::rfind(matroska, last)? + last.len()..];
    let (&size, rest) = after[memmem::find(&after[..after.len().min(8)], DISCARD_PADDING_ID)? + 2..].split_first()?;
    let nanoseconds = big_endian(rest.get(..usize::from(size.checked_sub(0x80)?))?);
    Some(nanoseconds as f64 / 1e9).filter(|&seconds| seconds < 0.2)
}

/// Whether a Matroska file leaves its size open, as a browser's recording does.
pub(super) fn has_unknown_size(matroska: &[u8]) -> bool {
    let size = memmem::find(matroska, SEGMENT_ID).map_or(&[][..], |at| &matroska[at + 4..]);
    size.starts_with(b"\xff") || size.starts_with(b"\x01\xff\xff\xff\xff\xff\xff\xff")
}
