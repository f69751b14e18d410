//! A shipped game's notices: the licences of its libraries and fonts, and the authors of its assets.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
};

use crate::{AssetPath, import_settings::ImportTable};

/// The notices' name, beside the game's executable.
pub const FILE_NAME: &str = "NOTICES.txt";
/// The file's first line, by which a later export knows that it may replace it.
pub const HEADING: &str = "Notices for a game made with Ridgeline";
pub const MISSING_NOTICES: &str =
    "it was built with no notices of its libraries; build it again with cargo, from its own lock file";
/// `runtime/build.rs` puts this before a program's deflated notices.
const MARKER: &[u8] = b"RIDGELINE-NOTICES:";
const ASSETS_HEADING: &str = "\nART AND SOUND\n";
const LIBRARIES_HEADING: &str = "\nLIBRARIES AND FONTS\n";
const RULE: &str = "----------------------------------------";
const MAX_BYTES: usize = 16 << 20;

/// The notices inside one of Ridgeline's programs, which need not be for this system.
pub fn embedded_in(program: &[u8]) -> Option<String> {
    memchr::memmem::find_iter(program, MARKER).find_map(|start| {
        let text = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&program[start + MARKER.len()..], MAX_BYTES);
        String::from_utf8(text.ok()?).ok()
    })
}

/// The assets that name an author or a licence, by author and then licence.
pub fn assets_by_author(imports: &ImportTable) -> BTreeMap<(&str, &str), Vec<&AssetPath>> {
    let mut authors = BTreeMap::<_, Vec<_>>::new();
    for (path, asset) in imports.iter().filter(|(_, asset)| !asset.author.is_empty() || !asset.licence.is_empty()) {
        let author = if asset.author.is_empty() { "Unknown author" } else { &asset.author };
        authors.entry((author, asset.licence.as_str())).or_default().push(path);
    }
    authors
}

/// `licences` are the texts that came with those assets.
pub fn write(title: &str, imports: &ImportTable, licences: &BTreeSet<String>, of_libraries: &str) -> Vec<u8> {
    let mut text = format!("{HEADING}\n\n{title}\n");
    let authors = assets_by_author(imports);
    if !authors.is_empty() || !licences.is_empty() {
        text += ASSETS_HEADING;
    }
    for ((author, licence), paths) in authors {
        let _ = writeln!(text, "\n{author}\n{}", if licence.is_empty() { "No licence is stated" } else { licence });
        paths.iter().for_each(|path| _ = writeln!(text, "  {path}"));
    }
    licences.iter().for_each(|licence| _ = writeln!(text, "\n{RULE}\n{licence}"));
    let _ = write!(text, "{LIBRARIES_HEADING}\n{of_libraries}");
    text.into_bytes()
}

/// The title of the game that [`write`] wrote these notices for.
pub fn title_in(notices: &str) -> Option<&str> {
    let rest = notices.strip_prefix(HEADING)?;
    let end = [ASSETS_HEADING, LIBRARIES_HEADING].into_iter().filter_map(|heading| rest.find(heading)).min()?;
    Some(rest[..end].trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notices_are_found_past_a_mark_that_leads_to_none() {
        let deflated = miniz_oxide::deflate::compress_to_vec_zlib(b"Use freely", 6);
        let program = [b"code", MARKER, b"code", MARKER, &deflated, b"code"].concat();
        assert_eq!(embedded_in(&program).unwrap(), "Use freely");
        assert_eq!(embedded_in(&[MARKER, &deflated[..5]].concat()), None);
    }
}
