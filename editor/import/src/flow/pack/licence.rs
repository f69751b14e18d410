//! Finds a pack's licence files, and reads the author and the licence from their prose.

use encoding_rs::{Encoding, WINDOWS_1252};
use ridgeline_formats::{AssetPath, io::source::Source};

use super::selection::words;

const MAX_BYTES: usize = 1 << 20;
const MAX_NAME_LENGTH: usize = 60;
/// What comes before the author's name, with the surest first.
const BEFORE_AUTHOR: [&str; 10] = [
    "author:",
    "authors:",
    "artist:",
    "creator:",
    "distributed by ",
    "created by ",
    "made by ",
    "crediting ",
    "copyright ",
    " by ",
];
/// Phrases, without their spaces, and the licences that they name. Creative Commons BY has too many forms to list.
const LICENCES: [(&str, &str); 12] = [
    ("cc0", "CC0-1.0"),
    ("creativecommonszero", "CC0-1.0"),
    ("publicdomainzero", "CC0-1.0"),
    ("ogaby", "OGA-BY"),
    ("mitlicense", "MIT"),
    ("permissionisherebygrantedfreeofchargetoanypersonobtainingacopyofthis", "MIT"),
    ("openfontlicense", "OFL"),
    ("apachelicense", "Apache"),
    ("gnugeneralpubliclicense", "GPL"),
    ("gnugpl", "GPL"),
    ("redistributionanduseinsource", "BSD"),
    ("publicdomain", "Public domain"),
];

pub(super) struct LicenceFile {
    pub path: AssetPath,
    pub text: String,
    /// Each is empty if the text doesn't say.
    pub author: String,
    pub licence: String,
}

pub(super) fn is_licence_name(path: &AssetPath) -> bool {
    is_text_named(path, &["license", "licence", "copying"])
}

fn is_text_named(path: &AssetPath, names: &[&str]) -> bool {
    let stem = words(path.stem()).concat();
    ["", "txt", "md"].contains(&path.extension().as_str()) && names.iter().any(|name| stem.contains(name))
}

/// A readme or a list of credits counts only if it names a licence, and comes after the licence files.
pub(super) fn find_all(source: &dyn Source, paths: &[AssetPath]) -> Vec<LicenceFile> {
    let read = |path: &AssetPath| {
        let text = decode(&source.read(path).ok().filter(|bytes| bytes.len() <= MAX_BYTES)?);
        Some(LicenceFile { path: path.clone(), author: author_in(&text), licence: licence_in(&text), text })
    };
    let others =
        paths.iter().filter(|path| is_text_named(path, &["readme", "credits", "attribution"])).filter_map(read);
    let licences = paths.iter().filter(|path| is_licence_name(path)).filter_map(read);
    licences.chain(others.filter(|file| !file.licence.is_empty())).collect()
}

/// The one in the asset's folder, or else in the nearest folder above it, or else the only one.
pub(super) fn nearest<'a>(files: &'a [LicenceFile], asset: &AssetPath) -> Option<&'a LicenceFile> {
    let above = files.iter().filter(|file| asset.starts_with(&format!("{}/", file.path.folder())));
    let is_apart = |file: &&LicenceFile| {
        let folder = file.path.folder().rsplit('/').next().unwrap_or_default().to_lowercase();
        files.len() == 1 && (folder.starts_with("licen") || folder.starts_with("doc"))
    };
    above.rev().max_by_key(|file| file.path.folder().len()).or(files.first().filter(is_apart))
}

fn decode(bytes: &[u8]) -> String {
    let has_encoding = Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok();
    let text = if has_encoding { encoding_rs::UTF_8 } else { WINDOWS_1252 }.decode(bytes).0;
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn author_in(text: &str) -> String {
    let after = |mark: &str, line: &str| {
        let (start, is_notice) = (line.to_ascii_lowercase().find(mark)? + mark.len(), mark == "copyright ");
        let is_notice = is_notice && line[start..].contains(char::is_numeric);
        let rest = line[start..].trim_start_matches("(c)").trim_start_matches("(C)");
        let rest = rest.trim_start_matches(|it: char| " \t\"'@*©".contains(it) || (is_notice && !it.is_alphabetic()));
        let name = name_at_start(rest);
        // In prose, "by" is followed by much besides names.
        let is_name =
            mark.ends_with(':') || is_notice || (mark != "copyright " && !name.starts_with(char::is_lowercase));
        // These wrote the licence, not the art.
        let is_steward = ["Free Software", "Creative Commons"].iter().any(|it| name.starts_with(it));
        (is_name && !is_steward && (2..=MAX_NAME_LENGTH).contains(&name.chars().count())).then_some(name)
    };
    let within = |mark: &&str| {
        // The loosest mark counts only in a heading.
        let lines = text.lines().filter(|line| line.contains(char::is_alphanumeric));
        lines.take(if *mark == " by " { 3 } else { usize::MAX }).find_map(|line| after(mark, &format!(" {line}")))
    };
    BEFORE_AUTHOR.iter().find_map(within).unwrap_or_default()
}

/// Up to a link, a comma or the end of the sentence. The full stop of an initial doesn't end it.
fn name_at_start(text: &str) -> String {
    let clause = text.split([',', '(', '<', '[', '"', ';', '|']).next().unwrap_or_default();
    let mut name = Vec::new();
    for word in clause.split_whitespace() {
        if word.contains("://") || word.starts_with("www.") || ["is", "licensed", "under", "for", "-"].contains(&word) {
            break;
        }
        let ends_sentence = word.ends_with('.') && word.chars().count() > 2 && word.matches('.').count() == 1;
        name.push(if ends_sentence { word.trim_end_matches('.') } else { word });
        if ends_sentence {
            break;
        }
    }
    name.join(" ")
}

/// The one that is named first, as its short name. Else what follows `License:`.
fn licence_in(text: &str) -> String {
    let squeezed = words(text).concat();
    let listed = LICENCES.iter().filter_map(|(phrase, name)| Some((squeezed.find(phrase)?, name.to_string())));
    let marks = [
        "ccby",
        "licensesby",
        "creativecommonsattribution",
        "creativecommonsby",
        "attribution40",
        "attributionnon",
        "attributionshare",
    ];
    let attribution =
        marks.iter().filter_map(|mark| squeezed.find(mark)).map(|at| (at, attribution_terms(&squeezed[at..])));
    // CC0 calls itself a public domain dedication.
    let first = listed.chain(attribution).min_by_key(|(at, name)| (name == "Public domain", *at));
    let stated = || {
        let (_, value) = text.lines().filter_map(|line| line.split_once(':')).find(|(key, value)| {
            ["license", "licence", "licensetype"].contains(&words(key).concat().as_str()) && !value.trim().is_empty()
        })?;
        Some(value.split(" (").next()?.trim().to_owned()).filter(|name| name.chars().count() <= MAX_NAME_LENGTH)
    };
    first.map(|(_, name)| name).or_else(stated).unwrap_or_default()
}

/// Such as `CC-BY-NC-4.0`. `squeezed` begins where the licence is named.
fn attribution_terms(squeezed: &str) -> String {
    let mut rest = squeezed;
    let mut take =
        |forms: &[&str]| forms.iter().find_map(|form| rest.strip_prefix(form)).map(|after| rest = after).is_some();
    take(&["cc", "licenses", "creativecommons"]);
    take(&["by", "attribution"]);
    let terms: [(&str, &[&str]); 7] = [
        ("-NC", &["noncommercial", "nc"]),
        ("-SA", &["sharealike", "sa"]),
        ("-ND", &["noderivatives", "noderivs", "nd"]),
        ("-4.0", &["40"]),
        ("-3.0", &["30"]),
        ("-2.5", &["25"]),
        ("-2.0", &["20"]),
    ];
    terms.iter().filter(|(_, forms)| take(forms)).fold("CC-BY".to_owned(), |name, (term, _)| name + term)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_author_and_the_licence_are_read_as_artists_write_them() {
        for (text, author, licence) in [
            ("Old crate, by A. Maker. CC-BY-4.0.", "A. Maker", "CC-BY-4.0"),
            (
                "\tTiles (1.0)\n\tCreated/distributed by Jo Bloggs (www.jo.example)\n\tLicense: (Creative Commons Zero, CC0)",
                "Jo Bloggs",
                "CC0-1.0",
            ),
            ("-----\nModels by @Polygonist\nPublic Domain Dedication\nCC0 1.0 Universal", "Polygonist", "CC0-1.0"),
            ("Support me by crediting \"Jo Bloggs, www.jo.example\" (if you like)", "Jo Bloggs", ""),
            (
                "* author:\tjo_3d (https://a.example)\n* license type:\tCC-BY-NC-SA-4.0 (http://b.example)",
                "jo_3d",
                "CC-BY-NC-SA-4.0",
            ),
            ("* author:\tJo\n* license type:\tShop Standard (https://b.example)", "Jo", "Shop Standard"),
            ("Creative Commons Attribution-ShareAlike 3.0 Unported. Not in the public domain.", "", "CC-BY-SA-3.0"),
            ("See https://creativecommons.org/licenses/by-nd/4.0/", "", "CC-BY-ND-4.0"),
            ("MIT License\n\nCopyright (c) 2020-2024 Zoë Müller\n", "Zoë Müller", "MIT"),
            ("GNU GENERAL PUBLIC LICENSE\nCopyright (C) 2007 Free Software Foundation, Inc.", "", "GPL"),
            ("Made in a day by hand. Do as you like.", "", ""),
        ] {
            assert_eq!((&*author_in(text), &*licence_in(text)), (author, licence), "{text}");
        }
    }

    #[test]
    fn a_licence_is_read_as_any_editor_saves_it() {
        let utf16 = Vec::from_iter("\u{feff}Zoë\r\n".encode_utf16().flat_map(u16::to_le_bytes));
        for bytes in [&utf16[..], b"Zo\xeb\r\n", "\u{feff}Zoë\r".as_bytes(), "Zoë\n".as_bytes()] {
            assert_eq!(decode(bytes), "Zoë\n");
        }
    }
}
