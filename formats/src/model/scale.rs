//! Guesses the metres to one unit of a file.

use std::ops::RangeInclusive;

use super::roles::split_words;

/// Metres, inches, centimetres and millimetres.
const COMMON_UNITS: [f32; 4] = [1.0, 0.0254, 0.01, 0.001];
/// The longest side of something that a designer would place, in metres.
const LIKELY_SIZE: RangeInclusive<f32> = 0.1..=40.0;

/// The longest side of everyday things, in metres, for files with no unit.
const TYPICAL_SIZES: [(f32, &[&str]); 13] = [
    (0.25, &["pistol", "revolver", "handgun", "knife", "bottle", "book"]),
    (0.9, &["rifle", "shotgun", "gun", "sword", "axe", "chair", "wheel", "barrel", "crate"]),
    (1.8, &["man", "woman", "human", "person", "soldier", "zombie", "character", "table", "bench"]),
    (2.1, &["door", "bed", "sofa", "bike", "motorbike", "horse"]),
    (4.2, &["car", "jeep", "buggy", "taxi", "sedan"]),
    (5.0, &["van", "hut", "shed", "boat"]),
    (7.0, &["truck", "lorry", "tank", "tree", "pine", "palm"]),
    (10.0, &["house", "cottage", "cabin", "bus"]),
    (13.0, &["plane", "airplane", "aeroplane", "aircraft", "jet", "helicopter", "barn"]),
    (15.0, &["room", "tower"]),
    (20.0, &["building", "warehouse", "hangar"]),
    (30.0, &["church", "temple"]),
    (50.0, &["castle", "oilrig"]),
];
const QUALIFIERS: [&str; 11] =
    ["small", "large", "big", "old", "new", "low", "high", "poly", "lowpoly", "lod", "final"];

/// What a file says about its unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    /// Part of the format, or written in the file.
    Stated(f32),
    /// The convention of the game that the format comes from, which other artists may have ignored.
    Conventional(f32),
    Unknown,
}

/// `longest` is the longest side of the model, in its own units.
pub(super) fn guess(unit: Unit, name: &str, longest: f32) -> f32 {
    let within = |unit: f32, metres: RangeInclusive<f32>| metres.contains(&(longest * unit));
    match unit {
        Unit::Stated(unit) if !(1e-9..=1e6).contains(&unit) && longest < 1e-9 => return 1.0,
        Unit::Stated(unit) if within(unit, 0.005..=1000.0) || longest == 0.0 => return unit,
        Unit::Conventional(unit) if within(unit, 0.07..=25.0) || longest == 0.0 => return unit,
        _ if longest < 1e-9 => return 1.0,
        _ => {}
    }
    let subject = split_words(name).into_iter().rfind(|word| word.len() > 1 && !QUALIFIERS.contains(&word.as_str()));
    let typical = subject.and_then(|word| TYPICAL_SIZES.iter().find(|(_, names)| names.contains(&word.as_str())));
    if let Some((size, _)) = typical {
        let fits = |&unit: &f32| {
            let slack = if unit == 1.0 { 2.0 } else { 1.3 };
            within(unit, size / slack..=size * slack)
        };
        return COMMON_UNITS.into_iter().find(fits).unwrap_or(size / longest);
    }
    let is_likely = |&unit: &f32| within(unit, if unit == 1.0 { 0.05..=30.0 } else { LIKELY_SIZE });
    COMMON_UNITS.into_iter().find(is_likely).filter(|_| !matches!(unit, Unit::Conventional(_))).unwrap_or(2.0 / longest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_absurd_unit_is_dropped_even_from_a_model_with_no_size() {
        assert_eq!([1e-37, 1e30, 0.01].map(|unit| guess(Unit::Stated(unit), "dot", 0.0)), [1.0, 1.0, 0.01]);
    }
}
