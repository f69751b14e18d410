//! The text of OBJ and MTL files as programs write it, put into the one form that `tobj` reads.

use glam::{Affine2, Vec2};

use super::MAX_COORDINATE;

pub(super) fn recognise(bytes: &[u8]) -> bool {
    let text = plain_text(&bytes[..bytes.len().min(1 << 20)]);
    let is_vertex = |line: &str| {
        let mut words = line.split_whitespace();
        words.next() == Some("v") && words.next().is_some_and(is_number)
    };
    text.lines().take_while(|line| !line.contains('\0')).any(is_vertex)
}

fn is_number(word: &str) -> bool {
    word.parse::<f32>().is_ok()
}

/// As `tobj` needs it: UTF-8 with no byte order mark, plain line ends, and continued lines joined.
pub(super) fn plain_text(bytes: &[u8]) -> String {
    crate::text::decode_or_latin1(bytes).replace("\r\n", "\n").replace('\r', "\n").replace(" \\\n", " ")
}

/// Gives each statement the spacing and the count of numbers that `tobj` insists on. Lines keep their numbers.
pub(super) fn usable_obj(text: &str) -> String {
    let mut usable = String::with_capacity(text.len());
    let is_coloured = |line: &str| line.starts_with("v ") && line.split_whitespace().nth(6).is_some_and(is_number);
    let has_colours = text.lines().any(is_coloured);
    for line in text.lines() {
        let (keyword, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        // A name may contain #, as in 3ds Max's "Material #25".
        let numbers = rest.split('#').next().unwrap_or_default().split_whitespace();
        let mut write = |words: &mut dyn Iterator<Item = &str>| {
            usable.push_str(keyword);
            usable.extend(words.flat_map(|word| [" ", word]));
            usable.push('\n');
        };
        match keyword {
            // Only some objects may be painted. Infinity is white in either range of colours.
            "v" if has_colours && (3..6).contains(&numbers.clone().count()) => {
                write(&mut numbers.take(3).chain(["inf"; 3]))
            }
            // A seventh number is the colour's alpha.
            "v" | "vn" => write(&mut numbers.take(6)),
            "vt" => write(&mut numbers.chain(["0"])),
            "f" | "l" | "s" => write(&mut { numbers }),
            "usemtl" if rest.is_empty() => write(&mut ["-"].into_iter()),
            _ => write(&mut [rest.trim()].into_iter()),
        }
    }
    usable
}

/// The files of an `mtllib` line. Spaces come both between names and within them.
pub(super) fn library_names(line: &str) -> Vec<String> {
    let words: Vec<&str> = line.split([' ', '\t']).collect();
    let names = words.split_inclusive(|word| word.trim_matches('"').to_ascii_lowercase().ends_with(".mtl"));
    let names = names.map(|words| words.join(" ").trim().trim_matches('"').to_owned());
    names.take_while(|name| !name.starts_with('#')).collect()
}

/// MTL states no colour space. Most programs write sRGB, but these write the linear numbers that glTF and FBX hold.
pub(super) fn has_linear_colours(mtl: &str) -> bool {
    let mut header = mtl.lines().take_while(|line| !line.starts_with("newmtl"));
    header.any(|line| line.starts_with("# Blender") || line.contains("Open Asset Import Library"))
}

/// The first line with an index that is huge or reaches back past the start, which would overflow in `tobj`.
pub(super) fn line_with_bad_index(text: &str) -> Option<usize> {
    let (mut counts, mut first_bad) = ([0_i64; 3], [None; 3]);
    for (number, line) in (1..).zip(text.lines()) {
        let mut words = line.split_whitespace();
        match words.next() {
            Some("v") => counts[0] += 1,
            Some("vt") => counts[1] += 1,
            Some("vn") => counts[2] += 1,
            Some("f" | "l") => {
                for (kind, index) in words.flat_map(|corner| (0..3).zip(corner.split('/'))) {
                    // One step before the start reads as no index at all, which is harmless.
                    if index.parse::<i64>().is_ok_and(|index| index < -counts[kind] - 1 || index > u32::MAX.into()) {
                        first_bad[kind].get_or_insert(number);
                    }
                }
            }
            _ => {}
        }
    }
    // Indices into a list that the file lacks are never followed.
    (0..3).filter(|&kind| counts[kind] > 0).filter_map(|kind| first_bad[kind]).min()
}

/// One odd line that we have no use for would make `tobj` refuse the whole library, and a short colour panics it.
pub(super) fn usable_mtl_line(line: &str) -> Option<String> {
    match line.split_whitespace().take_while(|word| *word != "#").collect::<Vec<_>>()[..] {
        ["Kd", grey] => Some(format!("Kd {grey} {grey} {grey}")),
        ["Kd", "spectral" | "xyz", ..] => None,
        ["Kd", red, green, blue, ..] => Some(format!("Kd {red} {green} {blue}")),
        // Under names that `tobj` doesn't know, so that it leaves them to us.
        ["Ke", red, green, blue, ..] => Some(format!("emissive {red} {green} {blue}")),
        [keyword @ ("map_Ke" | "norm" | "bump" | "map_Bump" | "map_bump"), _, ..] => {
            let name = if keyword == "map_Ke" { "emissive_map" } else { "bump_map" };
            Some(format!("{name} {}", line.trim()[keyword.len()..].trim()))
        }
        [keyword @ ("d" | "Tr"), value, ..] => Some(format!("{keyword} {value}")),
        [keyword @ ("newmtl" | "map_Kd" | "map_d"), ..] => {
            let name = line.trim()[keyword.len()..].trim();
            (!name.is_empty()).then(|| format!("{keyword} {name}"))
        }
        _ => None,
    }
}

/// Takes the options off the front of a map's line, and returns the file's name with the scale and offset.
pub(super) fn split_map(line: &str) -> (&str, Affine2) {
    let (mut rest, mut scale, mut offset) = (line.trim(), Vec2::ONE, Vec2::ZERO);
    while let Some((option, after)) = rest.split_once(' ').filter(|_| rest.starts_with('-')) {
        rest = after.trim_start();
        let mut index = 0;
        while let Some((word, after)) = rest.split_once(' ').filter(|(word, _)| index == 0 || is_number(word)) {
            match (option, word.parse::<f32>().ok().filter(|value| index < 2 && value.abs() < MAX_COORDINATE)) {
                ("-s", Some(value)) => scale[index] = value,
                ("-o", Some(value)) => offset[index] = value,
                _ => {}
            }
            (rest, index) = (after.trim_start(), index + 1);
        }
    }
    (rest.trim_matches('"'), Affine2::from_scale_angle_translation(scale, 0.0, offset))
}
