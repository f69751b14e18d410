//! What a game owes to the authors of its art: their licences' texts, and a warning where a credit is missing.

use std::collections::BTreeSet;

use ridgeline_formats::{AssetPath, import_settings::ImportTable, io::source::Source};

const MAX_NAMED: usize = 5;

/// The texts that came with the `shipped` assets. One that can't be read gets a warning.
pub(super) fn licence_texts<'a>(
    source: &dyn Source,
    imports: &ImportTable,
    shipped: impl Iterator<Item = &'a AssetPath>,
    warnings: &mut Vec<String>,
) -> BTreeSet<String> {
    let mut texts = BTreeSet::new();
    for file in BTreeSet::from_iter(shipped.filter_map(|path| imports.get(path)?.licence_file.as_ref())) {
        match source.read(file) {
            Ok(bytes) => _ = texts.insert(String::from_utf8_lossy(&bytes).trim_end().to_owned()),
            Err(error) => warnings.push(format!("{error}, so that licence's text is not in the game's notices")),
        }
    }
    texts
}

/// One warning for the assets that lack an author, a licence or both, and at most three in all.
pub(super) fn missing_credits(imports: &ImportTable, shipped: &BTreeSet<&AssetPath>) -> Vec<String> {
    let lacks =
        |path: &AssetPath| imports.get(path).map_or((true, true), |it| (it.author.is_empty(), it.licence.is_empty()));
    let warning = |(lacking, what): ((bool, bool), &str)| {
        let paths = Vec::from_iter(shipped.iter().filter(|path| lacks(path) == lacking).map(|path| &***path));
        let named = paths.chunks(MAX_NAMED).next()?.join(", ");
        let others =
            if paths.len() > MAX_NAMED { format!(" and {} more", paths.len() - MAX_NAMED) } else { String::new() };
        Some(format!("no {what} is set for {named}{others}; fill in Credit in the Asset viewer"))
    };
    let kinds = [((true, true), "author or licence"), ((true, false), "author"), ((false, true), "licence")];
    kinds.into_iter().filter_map(warning).collect()
}
