//! Finds the system's fonts that have certain characters.

use std::{
    collections::BTreeMap,
    sync::{LazyLock, Mutex, PoisonError},
};

use egui::{FontData, FontDefinitions};
use fontdb::{Database, FaceInfo};
use skrifa::{FontRef, MetadataProvider};

use crate::platform::SystemFont;

static SYSTEM: LazyLock<Database> = LazyLock::new(|| {
    let mut system = Database::new();
    system.load_system_fonts();
    system
});

/// Words in the names of fonts whose Chinese characters have the forms of one language, by the start of its tag.
const REGIONAL_NAMES: [(&str, &[&str]); 6] = [
    ("zh-Hant", &["CJKtc", "TC-", "JhengHei"]),
    ("zh-TW", &["CJKtc", "TC-", "JhengHei"]),
    ("zh-HK", &["CJKhk", "HK-", "JhengHei"]),
    ("zh", &["CJKsc", "SC-", "YaHei", "WenQuanYi"]),
    ("ja", &["CJKjp", "JP-", "YuGothic", "Meiryo", "HiraginoSans-"]),
    ("ko", &["CJKkr", "KR-", "Malgun", "SDGothic"]),
];

pub(crate) fn standard_fonts() -> FontDefinitions {
    FontDefinitions::default()
}

/// Slow, at the first call above all.
pub(crate) fn has_glyphs(characters: &[char], language: &str) -> bool {
    choose_faces(&SYSTEM, characters, language).1.is_empty()
}

/// Fonts that have as many of `characters` as the system can draw, best first. Slow, at the first call above all.
pub(crate) fn find_fonts(characters: &[char], language: &str) -> Vec<SystemFont> {
    // egui copies owned font data, and these fonts are large, so each is read once and stays.
    static READ: Mutex<BTreeMap<String, &[u8]>> = Mutex::new(BTreeMap::new());
    let read = |face: &FaceInfo| {
        let (mut read, name) = (READ.lock().unwrap_or_else(PoisonError::into_inner), face.post_script_name.clone());
        if !read.contains_key(&name) {
            read.insert(name.clone(), SYSTEM.with_face_data(face.id, |bytes, _| &*bytes.to_vec().leak())?);
        }
        Some(SystemFont { data: FontData { index: face.index, ..FontData::from_static(read[&name]) }, name })
    };
    choose_faces(&SYSTEM, characters, language).0.into_iter().filter_map(read).collect()
}

/// Also gives the characters that no face has.
fn choose_faces<'a>(system: &'a Database, characters: &[char], language: &str) -> (Vec<&'a FaceInfo>, Vec<char>) {
    let regional = REGIONAL_NAMES.iter().find(|(tag, _)| language.starts_with(tag)).map_or(&[][..], |(_, words)| words);
    let (mut faces, mut missing) = (Vec::new(), characters.to_vec());
    while !missing.is_empty() {
        let rank = |face: &'a FaceInfo| {
            let lacks = system.with_face_data(face.id, |bytes, index| lacking(bytes, index, &missing))?;
            let (count, name) = (missing.len() - lacks.len(), &face.post_script_name);
            let is_fixed = face.monospaced || name.contains("Mono");
            let is_plain = (face.style == fontdb::Style::Normal, !is_fixed, face.weight == fontdb::Weight::NORMAL);
            let is_regional = regional.iter().any(|word| name.contains(word));
            (count > 0).then_some(((count, is_plain, is_regional, name.contains("Sans")), face, lacks))
        };
        let Some((_, face, lacks)) = system.faces().filter_map(rank).max_by_key(|(rank, ..)| *rank) else { break };
        faces.push(face);
        missing = lacks;
    }
    (faces, missing)
}

/// Those of `characters` that the font has no outlines for.
fn lacking(bytes: &[u8], index: u32, characters: &[char]) -> Vec<char> {
    let Ok(font) = FontRef::from_index(bytes, index) else { return characters.into() };
    let (map, outlines) = (font.charmap(), font.outline_glyphs());
    characters.iter().copied().filter(|&it| map.map(it).and_then(|glyph| outlines.get(glyph)).is_none()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_face_that_has_the_letters_is_chosen() {
        let mut system = Database::new();
        for data in standard_fonts().font_data.values() {
            system.load_font_data(data.font.to_vec());
        }
        let (faces, missing) = choose_faces(&system, &['Ж', '山', 'é'], "en");
        assert!(faces.len() == 1 && faces[0].post_script_name.starts_with("Ubuntu") && missing == ['山']);
        assert_eq!(lacking(b"not a font", 0, &['a']), ['a']);
    }
}
