//! Version 1 guessed a model's scale from its file's name, and stored no guess. Where today's choice would differ, the
//! old one is written into the model's settings, so that the levels built round it stay as they were.

use std::ops::RangeInclusive;

use crate::{
    import_settings::ImportTable,
    io::source::{Source, list_files},
    model::{
        self, ModelFormat,
        scale::{FileSize, Unit},
    },
};

const UNITS: [f32; 4] = [1.0, 0.0254, 0.01, 0.001];
/// The longest side of everyday things, in metres.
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

pub(in crate::project) fn keep_scales(imports: &mut ImportTable, assets: &dyn Source) {
    for path in list_files(assets, "").into_iter().filter(|path| model::EXTENSIONS.contains(&&*path.extension())) {
        let mut settings = imports.get(&path).cloned().unwrap_or_default();
        if settings.scale.is_none()
            && let Some(size) = model::measure(assets, &path, &settings)
            && guess(&size, path.stem()) != size.scale()
        {
            settings.scale = Some(guess(&size, path.stem()));
            imports.insert(path, settings);
        }
    }
}

fn guess(size: &FileSize, name: &str) -> f32 {
    let (unit, longest) = (if size.format == ModelFormat::Obj { Unit::Unknown } else { size.unit }, size.longest);
    let within = |unit: f32, metres: RangeInclusive<f32>| metres.contains(&(longest * unit));
    match unit {
        _ if longest < 1e-9 => return size.scale(),
        Unit::Stated(unit) if within(unit, 0.005..=1000.0) => return unit,
        Unit::Conventional(unit) if within(unit, 0.07..=25.0) => return unit,
        _ => {}
    }
    let subject = words(name).into_iter().rfind(|word| word.len() > 1 && !QUALIFIERS.contains(&word.as_str()));
    let typical = subject.and_then(|word| TYPICAL_SIZES.iter().find(|(_, names)| names.contains(&word.as_str())));
    if let Some((size, _)) = typical {
        let fits = |&unit: &f32| {
            let slack = if unit == 1.0 { 2.0 } else { 1.3 };
            within(unit, size / slack..=size * slack)
        };
        return UNITS.into_iter().find(fits).unwrap_or(size / longest);
    }
    let is_likely = |&unit: &f32| within(unit, if unit == 1.0 { 0.05..=30.0 } else { 0.1..=40.0 });
    UNITS.into_iter().find(is_likely).filter(|_| !matches!(unit, Unit::Conventional(_))).unwrap_or(2.0 / longest)
}

/// As version 1 split a name.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for letter in name.chars() {
        spaced.extend((letter.is_uppercase() && previous.is_lowercase()).then_some(' '));
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        previous = letter;
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}
