//! Chooses the metres to one unit of a file, from what the file states and how large its numbers are.

use std::ops::RangeInclusive;

use super::ModelFormat;

const INCH: f32 = 0.0254;
/// The metres in each, with its name.
pub const UNITS: [(f32, &str); 5] =
    [(1.0, "metres"), (0.3048, "feet"), (INCH, "inches"), (0.01, "centimetres"), (0.001, "millimetres")];
/// The longest side of a creature, in metres.
const CHARACTER_SIZE: RangeInclusive<f32> = 0.1..=30.0;
/// The size that a model gets when no unit suits it.
const FALLBACK_SIZE: f32 = 2.0;

/// Units in the order that they are tried, each with the longest sides that it is taken for, in metres. The last
/// undoes a conversion from centimetres that was made twice.
const LIKELY_UNITS: [(f32, RangeInclusive<f32>); 4] =
    [(1.0, 0.005..=99.0), (0.01, 0.1..=99.0), (0.001, 0.1..=99.0), (100.0, 0.1..=99.0)];
/// 3D Studio worked in inches.
const LIKELY_3DS_UNITS: [(f32, RangeInclusive<f32>); 4] =
    [(1.0, 0.05..=31.0), (INCH, 0.1..=40.0), (0.01, 0.1..=40.0), (0.001, 0.1..=40.0)];

/// What a file says about its unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    /// Part of the format, or written in the file.
    Stated(f32),
    /// The convention of the game that the format comes from, which other artists may have ignored.
    Conventional(f32),
    Unknown,
}

impl Unit {
    /// OBJ has no unit, but Maya, SketchUp and others name theirs in a comment at the top.
    pub(super) fn in_obj_comment(bytes: &[u8]) -> Self {
        let words = [("millimet", 0.001), ("centimet", 0.01), ("inches", INCH), ("feet", 0.3048), (" meters", 1.0)];
        let head = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]).to_lowercase();
        let mut comments = head.lines().filter(|line| line.starts_with('#') && line.contains(" units"));
        let named = comments.find_map(|line| words.into_iter().find(|(word, _)| line.contains(word)));
        named.map_or(Self::Unknown, |(_, metres)| Self::Stated(metres))
    }
}

/// All that a model's scale is chosen from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FileSize {
    pub format: ModelFormat,
    pub unit: Unit,
    /// The longest side of the resting model, in its own units.
    pub longest: f32,
    /// Its skin bends between bones.
    pub is_character: bool,
}

impl FileSize {
    /// Metres to one unit.
    pub fn scale(&self) -> f32 {
        let likely = if self.format == ModelFormat::ThreeDs { LIKELY_3DS_UNITS } else { LIKELY_UNITS };
        match (self.trusted_unit(), self.unit) {
            (Some(unit), _) => unit,
            _ if self.longest < 1e-9 => 1.0,
            (_, Unit::Conventional(_)) => FALLBACK_SIZE / self.longest,
            _ => {
                let fitting = likely.into_iter().find(|(unit, sizes)| self.fits(*unit, sizes));
                fitting.map_or(FALLBACK_SIZE / self.longest, |(unit, _)| unit)
            }
        }
    }

    /// The file's own unit, if that gives a plausible size. With none, the scale is only a guess.
    pub fn trusted_unit(&self) -> Option<f32> {
        let (unit, sizes) = match self.unit {
            // Maya names centimetres even if the artist took them for metres.
            Unit::Stated(unit) if self.format == ModelFormat::Obj => (unit, 0.07..=1000.0),
            Unit::Stated(unit) => (unit, 0.005..=1000.0),
            Unit::Conventional(unit) => (unit, 0.07..=25.0),
            Unit::Unknown => return None,
        };
        (self.fits(unit, &sizes) || (self.longest == 0.0 && (1e-9..=1e6).contains(&unit))).then_some(unit)
    }

    fn fits(&self, unit: f32, sizes: &RangeInclusive<f32>) -> bool {
        let metres = self.longest * unit;
        sizes.contains(&metres) && (!self.is_character || CHARACTER_SIZE.contains(&metres))
    }

    /// Says why [`Self::scale`] is what it is.
    pub fn reason(&self) -> String {
        let guess = match UNITS.into_iter().find(|(unit, _)| *unit == self.scale()) {
            Some((_, name)) => format!("it was read as {name}"),
            None => format!("its longest side was made {:.2} m", self.longest * self.scale()),
        };
        match (self.trusted_unit(), self.unit) {
            (Some(_), Unit::Stated(_)) => "the size is as the file states it".into(),
            (Some(_), _) => format!("the size is as usual for {}", self.format),
            (None, Unit::Unknown) => format!("the file states no unit, so {guess}"),
            (None, Unit::Stated(unit) | Unit::Conventional(unit)) => {
                format!("in its own unit it would be {:.3} m long, so {guess}", self.longest * unit)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gltf(longest: f32, is_character: bool) -> FileSize {
        FileSize { format: ModelFormat::Gltf, unit: Unit::Stated(1.0), longest, is_character }
    }

    #[test]
    fn an_absurd_unit_is_dropped_even_from_a_model_with_no_size() {
        let scale = |unit| FileSize { unit: Unit::Stated(unit), ..gltf(0.0, false) }.scale();
        assert_eq!([1e-37, 1e30, 0.01].map(scale), [1.0, 1.0, 0.01]);
    }

    #[test]
    fn a_stated_size_is_trusted_unless_no_such_thing_has_it() {
        assert_eq!([0.018, 4.5, 180.0].map(|longest| gltf(longest, false).scale()), [1.0; 3]);
        assert_eq!([0.018, 4.5, 180.0].map(|longest| gltf(longest, true).scale()), [100.0, 1.0, 0.01]);
        assert_eq!(
            gltf(180.0, true).reason(),
            "in its own unit it would be 180.000 m long, so it was read as centimetres"
        );
    }
}
