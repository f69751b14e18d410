//! Chooses where an import's files go in a project. Names are compared ignoring case, as Windows does.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::{
    AssetPath,
    assets::{
        AssetKind,
        import::{ROOT, display_name},
    },
    import_settings::ImportTable,
    io::source::{Source, list_files},
    model,
};

use super::incoming::{Incoming, OnChange};

/// The author of the starter kit, whose assets are never taken for earlier versions of a designer's own.
pub const KIT_AUTHOR: &str = "Ridgeline";

pub(super) struct Destination {
    pub folder: AssetPath,
    /// The path in the project of each incoming file.
    pub paths: BTreeMap<String, String>,
    /// Those that the project has with other contents.
    pub changed: Vec<String>,
    pub unchanged: BTreeSet<String>,
}

pub(super) fn choose(incoming: &Incoming, project: &dyn Source, imports: &ImportTable, on: OnChange) -> Destination {
    let existing = list_files(project, ROOT).into_iter().map(|path| (path.to_lowercase(), path)).collect();
    let search = Search { incoming, project, existing };
    let (mut number, mut earlier) = (1, None);
    let free = loop {
        let (destination, is_taken) = search.numbered(number);
        if !is_taken {
            break destination;
        } else if search.holds_a_version(&destination) {
            if destination.changed.is_empty() {
                return destination;
            }
            earlier.get_or_insert(destination);
        }
        number += 1;
    };
    match earlier.or_else(|| search.elsewhere(imports)) {
        Some(earlier) if on == OnChange::Replace || earlier.changed.is_empty() => earlier,
        _ => free,
    }
}

struct Search<'a> {
    incoming: &'a Incoming,
    project: &'a dyn Source,
    /// By their paths in lower case.
    existing: BTreeMap<String, AssetPath>,
}

impl Search<'_> {
    fn asset(&self) -> &AssetPath {
        &self.incoming.assets[0].path
    }

    /// The usual place, or a numbered one after it, and whether anything has that name.
    fn numbered(&self, number: usize) -> (Destination, bool) {
        let Incoming { parent, folder, .. } = self.incoming;
        let (stem, ending) = folder.as_deref().map_or(self.asset().split_at(self.asset().stem().len()), |it| (it, ""));
        let wanted = if number == 1 { format!("{stem}{ending}") } else { format!("{stem}-{number}{ending}") };
        let mut names = self.project.list(parent).into_iter().map(|entry| entry.name);
        let taken = names.find(|name| name.to_lowercase() == wanted.to_lowercase());
        let entry = AssetPath::join(parent, taken.as_ref().unwrap_or(&wanted));
        let path_of = |name: &AssetPath| if folder.is_some() { AssetPath::join(&entry, name) } else { entry.clone() };
        (self.compare(entry.clone(), path_of), taken.is_some())
    }

    /// A pack joins a folder of its name, such as `sounds`, whatever that holds.
    fn holds_a_version(&self, destination: &Destination) -> bool {
        let path = &destination.paths[&**self.asset()];
        let is_file = |path: &str| self.existing.contains_key(&path.to_lowercase());
        if self.incoming.is_pack { !is_file(&destination.folder) } else { is_file(path) }
    }

    /// The only asset of the same name, which came in a pack or has been moved.
    fn elsewhere(&self, imports: &ImportTable) -> Option<Destination> {
        let (asset, kind) = (self.asset(), self.incoming.assets[0].kind);
        let title = self.incoming.folder.as_deref().filter(|_| kind == AssetKind::Model);
        let same_name = |a: &AssetPath, b: &AssetPath| a.file_name().eq_ignore_ascii_case(b.file_name());
        let alike = self.existing.values().filter(|path| {
            same_name(path, asset)
                && title.is_none_or(|title| display_name(path).eq_ignore_ascii_case(title))
                && imports.get(path).is_none_or(|settings| settings.author != KIT_AUTHOR)
        });
        let [earlier] = Vec::from_iter(alike.filter(|_| !self.incoming.is_pack))[..] else { return None };
        let mut files = model::companions(self.project, earlier).unwrap_or_default();
        files.insert(0, earlier.clone());
        let path_of = |name: &AssetPath| {
            files.iter().find(|file| same_name(file, name)).cloned().unwrap_or(AssetPath::join(earlier.folder(), name))
        };
        let destination = self.compare(earlier.folder().into(), path_of);
        let is_distinct = BTreeSet::from_iter(destination.paths.values()).len() == destination.paths.len();
        // An image that is there already may be a model's, and so not among the textures to choose from.
        let is_new_use = matches!(kind, AssetKind::Texture | AssetKind::Sky) && destination.changed.is_empty();
        (is_distinct && !is_new_use).then_some(destination)
    }

    fn compare(&self, folder: AssetPath, path_of: impl Fn(&AssetPath) -> AssetPath) -> Destination {
        let (mut paths, mut changed, mut unchanged) = (BTreeMap::new(), Vec::new(), BTreeSet::new());
        for (name, bytes) in &self.incoming.files {
            let wanted = path_of(&name.as_str().into());
            let there = self.existing.get(&wanted.to_lowercase());
            match there {
                Some(path) if self.project.read(path).is_ok_and(|it| it == *bytes) => {
                    _ = unchanged.insert(path.to_string())
                }
                Some(path) => changed.push(path.to_string()),
                None => {}
            }
            paths.insert(name.clone(), there.unwrap_or(&wanted).to_string());
        }
        Destination { folder, paths, changed, unchanged }
    }
}
