//! Language tags, such as `de` or `pt-BR`.

use unic_langid::LanguageIdentifier;

pub const ENGLISH: &str = "en";

/// The tag in its standard spelling, or why it is not one.
pub fn parse(text: &str) -> Result<String, String> {
    let tag = identifier(text).filter(|tag| (2..=3).contains(&tag.language.as_str().len()) && !tag.language.is_empty());
    tag.map(|tag| tag.to_string()).ok_or_else(|| format!("\"{text}\" is not a language tag, such as it or pt-BR"))
}

pub(super) fn identifier(text: &str) -> Option<LanguageIdentifier> {
    text.trim().parse().ok()
}

/// Of the `available` tags that are of the same language, the one that suits a reader of `wanted` best.
pub fn closest<'a>(wanted: &str, available: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = identifier(wanted)?;
    let rank = |text: &'a str| {
        let tag = identifier(text).filter(|tag| tag.language == wanted.language)?;
        Some(((script(&tag) == script(&wanted), tag.region == wanted.region, tag.region.is_none()), text))
    };
    available.filter_map(rank).max().map(|(_, text)| text)
}

/// Systems name Chinese by its region, and leave the script to be understood.
fn script(tag: &LanguageIdentifier) -> Option<&str> {
    let implied = match (tag.language.as_str(), tag.region.as_ref().map(|region| region.as_str())) {
        ("zh", Some("TW" | "HK" | "MO")) => Some("Hant"),
        ("zh", _) => Some("Hans"),
        _ => None,
    };
    tag.script.as_ref().map(|script| script.as_str()).or(implied)
}

/// Whether a letter is of a script that runs right to left, or whose letters join or change places. The game draws one
/// glyph after another, so it would get those wrong.
pub fn needs_shaping(letter: char) -> bool {
    // Hebrew to Sinhala, Tibetan and Myanmar, Khmer and Mongolian.
    matches!(letter, '\u{590}'..='\u{dff}' | '\u{f00}'..='\u{109f}' | '\u{1780}'..='\u{18af}')
}
