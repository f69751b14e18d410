//! Gathers a pack's assets one at a time, each with its credit.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::{AssetPath, Error, assets::import::ROOT, import_settings::ImportSettings};

use super::{
    layout::Layout,
    licence::{self, LicenceFile},
    tree::FileTree,
};
use crate::{
    extensions::Family,
    flow::{
        bundle::Bundle,
        incoming::{Incoming, IncomingAsset},
    },
};

pub(super) struct PackBuilder<'a> {
    tree: &'a FileTree,
    licences: &'a [LicenceFile],
    layout: Layout,
    assets: Vec<IncomingAsset>,
    /// The files that an asset has brought with it, which are no assets of their own, by [`file_key`].
    companions: BTreeSet<String>,
    /// By each licence file that is in use.
    credits: BTreeMap<&'a AssetPath, ImportSettings>,
    warnings: Vec<String>,
    refused: Vec<Error>,
}

impl<'a> PackBuilder<'a> {
    pub(super) fn new(tree: &'a FileTree, licences: &'a [LicenceFile]) -> Self {
        Self {
            tree,
            licences,
            layout: Layout::default(),
            assets: Vec::new(),
            companions: BTreeSet::new(),
            credits: BTreeMap::new(),
            warnings: Vec::new(),
            refused: tree.unreadable.clone(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.layout.files.values().map(Vec::len).sum()
    }

    /// Takes the first of an asset's versions that can be read.
    pub(super) fn add(&mut self, versions: &[AssetPath]) {
        if versions.iter().any(|path| self.companions.contains(&file_key(path))) {
            return;
        }
        let mut errors = Vec::new();
        for path in versions {
            match Bundle::read(self.tree, path, None) {
                Ok(bundle) => {
                    self.warnings.extend(errors.iter().map(|error| format!("{error}; {path} was taken instead")));
                    return self.add_bundle(bundle, path);
                }
                Err(error) if error.file.replace('\\', "/").ends_with(path.file_name()) => errors.push(error),
                Err(error) => errors.push(Error::new(path, error)),
            }
        }
        if !self.is_spare_companion(&versions[0]) {
            self.refused.extend(errors.into_iter().next());
        }
    }

    /// A GoldSrc model may come with a `NAMET.mdl` or `NAME01.mdl` that it no longer uses.
    fn is_spare_companion(&self, path: &AssetPath) -> bool {
        let (stem, extension) = path.rsplit_once('.').unwrap_or_default();
        let owner = stem.strip_suffix(['t', 'T']).unwrap_or(stem.trim_end_matches(char::is_numeric));
        path.extension() == "mdl" && self.companions.contains(&format!("{owner}.{extension}"))
    }

    fn add_bundle(&mut self, bundle: Bundle, origin: &AssetPath) {
        self.companions.extend(bundle.originals.iter().map(file_key));
        self.warnings.extend(bundle.warnings.iter().map(|warning| format!("{origin}: {warning}")));
        let kind = bundle.kind;
        if let Some(path) = self.layout.add(bundle, origin).filter(|path| self.assets.iter().all(|it| it.path != *path))
        {
            let settings = self.credit(origin);
            self.assets.push(IncomingAsset { path, kind, settings });
        }
    }

    fn credit(&mut self, asset: &AssetPath) -> ImportSettings {
        let Some(file) = licence::nearest(self.licences, asset) else { return ImportSettings::default() };
        let keep = || ImportSettings {
            author: file.author.clone(),
            licence: file.licence.clone(),
            licence_file: Some(self.layout.add_text(file.path.stem(), file.text.clone())),
            ..ImportSettings::default()
        };
        self.credits.entry(&file.path).or_insert_with(keep).clone()
    }

    pub(super) fn finish(self, name: String) -> Incoming {
        let Self { layout, assets, credits, warnings, refused, .. } = self;
        let mut notes = Vec::from_iter(credits.iter().map(|(file, ImportSettings { author, licence, .. })| {
            let author = if author.is_empty() { "no author" } else { author };
            format!("{file} names {author} and {}", if licence.is_empty() { "no licence" } else { licence })
        }));
        notes.extend(credits.is_empty().then(|| "It has no licence file, so no author or licence is set".to_owned()));
        let (parent, files) = (ROOT.into(), layout.files);
        Incoming { parent, folder: Some(name), is_pack: true, files, assets, notes, warnings, refused }
    }
}

/// An image keeps its name when it is converted, but not its extension.
fn file_key(path: &AssetPath) -> String {
    match Family::of(&path.extension()) {
        Some(Family::Image) => format!("{}/{}", path.folder(), path.stem()),
        _ => path.to_string(),
    }
}
