//! An import that has been read, and the changes that it makes to a project.

use std::collections::BTreeMap;

use ridgeline_formats::{
    AssetPath, Error, Result,
    assets::{AssetKind, import::ROOT},
    import_settings::{ImportSettings, ImportTable},
    io::source::{Files, Source},
    model::Model,
};

use super::{
    bundle::{Bundle, HEIGHTMAPS},
    destination::{self, Destination},
};

/// A file or a pack that was checked and converted, and has no place in a project yet.
pub struct Incoming {
    /// The folder of the project that it goes in.
    pub(super) parent: String,
    /// The name of a folder of its own; a single file has none.
    pub(super) folder: Option<String>,
    pub(super) is_pack: bool,
    /// By their paths in that folder, as are the assets and their licence files.
    pub(super) files: Files,
    /// Never empty. The first is the one to show.
    pub(super) assets: Vec<IncomingAsset>,
    pub(super) notes: Vec<String>,
    pub(super) warnings: Vec<String>,
    pub(super) refused: Vec<Error>,
}

pub(super) struct IncomingAsset {
    pub path: AssetPath,
    pub kind: AssetKind,
    pub settings: ImportSettings,
}

/// What to do if the project has an earlier version.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OnChange {
    /// The new one gets a numbered name.
    KeepBoth,
    /// What is placed follows, and the asset's settings are kept.
    Replace,
}

/// What an import adds to a project.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PreparedImport {
    /// What the project will call it, or the asset to show of a pack.
    pub path: AssetPath,
    pub kind: AssetKind,
    /// A pack's folder.
    pub pack: Option<AssetPath>,
    pub assets: Vec<AssetPath>,
    /// With textures and companion files, except those that the project has already.
    pub files: Files,
    /// Those of `files` that the project has with other contents.
    pub replaced: Vec<String>,
    /// Only those that change.
    pub settings: ImportTable,
    /// What was chosen for the designer, such as a size.
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// The files of a pack that could not be imported.
    pub refused: Vec<Error>,
}

impl Incoming {
    pub(super) fn of_file(bundle: Bundle) -> Result<Self> {
        let (path, Bundle { kind, parent, folder, files, mut warnings, .. }) = (bundle.name().clone(), bundle);
        let files: Files = files.into_iter().map(|(name, bytes)| (name.to_string(), bytes)).collect();
        let (settings, mut notes) = (ImportSettings::default(), Vec::new());
        if parent == HEIGHTMAPS {
            notes.push("To make it a level's ground, choose Terrain > Import heightmap in the editor".into());
        } else if kind == AssetKind::Model {
            let model = Model::load(&files, &path, &settings)?;
            notes.extend(model.bounds.zip(model.choices.size).map(|(bounds, size)| {
                let [width, height, length] = bounds.size().to_array();
                format!("It is {width:.2} m wide, {height:.2} m high and {length:.2} m long: {}", size.reason())
            }));
            warnings.extend(model.warnings);
        }
        let warnings = warnings.iter().map(|warning| format!("{}: {warning}", path.file_name())).collect();
        let (parent, assets) = (format!("{ROOT}/{parent}"), vec![IncomingAsset { path, kind, settings }]);
        Ok(Self { parent, folder, is_pack: false, files, assets, notes, warnings, refused: Vec::new() })
    }

    /// The files of an earlier version in the project that [`OnChange::Replace`] would change.
    pub fn replaces(&self, project: &dyn Source, imports: &ImportTable) -> Vec<String> {
        destination::choose(self, project, imports, OnChange::Replace).changed
    }

    pub fn prepare(self, project: &dyn Source, imports: &ImportTable, on_change: OnChange) -> PreparedImport {
        let Destination { folder, paths, changed, unchanged } = destination::choose(&self, project, imports, on_change);
        let placed = |path: &AssetPath| AssetPath::from(paths[&**path].as_str());
        let pack_scale = self.is_pack.then(|| shared_scale(&self.assets, &paths, imports)).flatten();
        let mut settings = ImportTable::new();
        for asset in &self.assets {
            let path = placed(&asset.path);
            let licence_file = asset.settings.licence_file.as_ref().map(placed);
            let is_relicensed = licence_file.as_ref().is_some_and(|file| changed.iter().any(|it| **it == **file));
            let mut new = ImportSettings { licence_file, ..asset.settings.clone() };
            let old = imports.get(&path).cloned().unwrap_or_default();
            if changed.iter().chain(&unchanged).any(|there| **there == *path) {
                new = with_credit(old.clone(), new, is_relicensed);
            } else if asset.kind == AssetKind::Model {
                new.scale = pack_scale.or(new.scale);
            }
            settings.extend((new != old).then_some((path, new)));
        }
        let files = self.files.into_iter().map(|(name, bytes)| (paths[&name].clone(), bytes));
        PreparedImport {
            path: placed(&self.assets[0].path),
            kind: self.assets[0].kind,
            pack: self.is_pack.then_some(folder),
            assets: self.assets.iter().map(|asset| placed(&asset.path)).collect(),
            files: files.filter(|(path, _)| !unchanged.contains(path)).collect(),
            replaced: changed,
            settings,
            notes: self.notes,
            warnings: self.warnings,
            refused: self.refused,
        }
    }
}

/// The scale that the designer gave all the models of an earlier version of a pack.
fn shared_scale(assets: &[IncomingAsset], paths: &BTreeMap<String, String>, imports: &ImportTable) -> Option<f32> {
    let models = assets.iter().filter(|asset| asset.kind == AssetKind::Model);
    let mut scales = models.filter_map(|asset| imports.get(&paths[&*asset.path].as_str().into())).map(|it| it.scale);
    let first = scales.next()??;
    scales.all(|scale| scale == Some(first)).then_some(first)
}

/// The designer's settings stay, but for a credit that is blank, or is from a licence that has changed.
fn with_credit(mut old: ImportSettings, new: ImportSettings, is_relicensed: bool) -> ImportSettings {
    for (old, new) in [(&mut old.author, new.author), (&mut old.licence, new.licence)] {
        if old.is_empty() || (is_relicensed && !new.is_empty()) {
            *old = new;
        }
    }
    ImportSettings { licence_file: new.licence_file.or(old.licence_file), ..old }
}
