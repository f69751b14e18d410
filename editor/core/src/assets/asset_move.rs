//! Renames or moves an asset with its companions, and updates every reference to it.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use ridgeline_formats::{
    AssetPath, Error, Result,
    assets::{AssetKind, Assets, import},
    import_settings::{ImportSettings, ImportTable},
    io::source::{DirEntry, Files, RecordingSource, Source},
    portable_name,
    project::{Project, Visit},
};

use crate::{
    document::{Document, same_but_for_case},
    game::rewrite,
};

/// A move that has been checked. Nothing has changed yet.
pub struct AssetMove {
    to: AssetPath,
    /// Each old path with its new one.
    paths: BTreeMap<String, String>,
    /// To be written, or else removed.
    files: BTreeMap<String, Option<Vec<u8>>>,
}

/// Loads the project's models, so it belongs off the UI thread. `open_level` is left for [`AssetMove::apply`].
pub fn plan(
    source: &Arc<dyn Source>,
    imports: &ImportTable,
    open_level: &str,
    from: &AssetPath,
    to: &str,
) -> Result<AssetMove> {
    check_name(from, to)?;
    let (to, all) = (AssetPath::from(to), import::list_assets(&**source));
    // Textures and companions are not listed.
    let listed = all.iter().find(|(path, _)| path == from).map(|&(_, kind)| kind);
    let kind = listed.unwrap_or(AssetKind::File);
    // One that doesn't load is still moved, alone.
    let bundle = files_of(source.clone(), imports, kind, from).ok();
    let loads = bundle.is_some();
    let bundle = bundle.map_or_else(|| Ok::<_, Error>(Files::from([(from.to_string(), source.read(from)?)])), Ok)?;

    let others = all.iter().filter(|(path, kind)| matches!(kind, AssetKind::Model | AssetKind::Sky) && path != from);
    let mut shared = BTreeSet::<String>::new();
    for (other, other_kind) in others.filter(|_| matches!(listed, None | Some(AssetKind::Texture)) || bundle.len() > 1)
    {
        let needed = files_of(source.clone(), imports, *other_kind, other).unwrap_or_default();
        if needed.contains_key(&**from) {
            let cause = format!("{other} finds this file by its name, so move or rename that instead");
            return Err(Error::new(from, cause));
        }
        shared.extend(needed.into_keys().filter(|path| bundle.contains_key(path)));
    }

    let mut attempts = [false, true].into_iter().map(|renames_companions| {
        let paths = bundle.keys().map(|path| (path.clone(), destination(path, from, &to, renames_companions)));
        let paths: BTreeMap<_, _> = paths.filter(|(old, new)| old != new).collect();
        // A companion that another asset needs is copied, not moved.
        let removed = paths.keys().filter(|old| !shared.contains(*old)).map(|old| (old.clone(), None));
        let files = removed.chain(paths.iter().map(|(old, new)| (new.clone(), bundle.get(old).cloned()))).collect();
        AssetMove { to: to.clone(), paths, files }
    });
    let still_loads = |moved: &AssetMove| {
        let settings = ImportTable::from_iter(imports.get(from).map(|settings| (to.clone(), settings.clone())));
        let after = Arc::new(ChangedSource { source: source.clone(), files: moved.files.clone() });
        files_of(after, &settings, kind, &to).is_ok_and(|after| contents(&after) == contents(&bundle))
    };
    let lost = || Error::new(from, format!("as {to} it would no longer find its textures or companion files"));
    let mut moved = attempts.find(|moved| !loads || still_loads(moved)).ok_or_else(lost)?;
    let is_free = |(old, new): &(&String, &String)| {
        // A file may take its own name with other capitals.
        let is_recased = same_but_for_case(old, new) && !shared.contains(*old);
        names_like(&**source, new).iter().all(|found| is_recased && found == AssetPath::from(old.as_str()).file_name())
    };
    if let Some((_, taken)) = moved.paths.iter().find(|paths| !is_free(paths)) {
        return Err(Error::new(taken, "a file has this name already, or one that differs only in capitals"));
    }
    moved.paths.retain(|old, _| !shared.contains(old));
    let rewritten = rewrite::other_files(&**source, open_level, &|field| field.move_asset(&moved.paths))?;
    moved.files.extend(rewritten.into_iter().map(|(path, bytes)| (path, Some(bytes))));
    if kind == AssetKind::Sound {
        for (script, _) in all.iter().filter(|(_, kind)| *kind == AssetKind::Script) {
            let text = with_new_path(&**source, script, from, &to);
            moved.files.extend(text.map(|text| (script.to_string(), Some(text.into_bytes()))));
        }
    }
    Ok(moved)
}

/// The new text of a script that names a sound by its path.
fn with_new_path(source: &dyn Source, script: &AssetPath, from: &str, to: &str) -> Option<String> {
    let before = String::from_utf8(source.read(script).ok()?).ok()?;
    Some(before.replace(&format!("\"{from}\""), &format!("\"{to}\""))).filter(|after| *after != before)
}

fn check_name(from: &AssetPath, to: &str) -> Result<()> {
    let is_bad = |part: &str| part.starts_with(['.', ' ']) || portable_name(part) != part;
    let cause = if !to.starts_with("assets/") {
        "an asset's path begins with assets/".into()
    } else if to.split('/').any(is_bad) {
        r#"a name can't be empty, begin or end with a dot or a space, be one that Windows keeps, such as AUX, or hold any of \ : * ? " < > |"#.into()
    } else if AssetPath::from(to).extension() != from.extension() {
        format!("the name must still end in .{}", from.extension())
    } else if **from == *to {
        "that is its path already".into()
    } else {
        return Ok(());
    };
    Err(Error::new(to, cause as String))
}

/// The names in its folder that are the same as `path`'s, if capitals are ignored.
fn names_like(source: &dyn Source, path: &str) -> Vec<String> {
    let path = AssetPath::from(path);
    let names = source.list(path.folder()).into_iter().map(|entry| entry.name);
    names.filter(|name| name.to_lowercase() == path.file_name().to_lowercase()).collect()
}

/// The files that loading an asset reads, less the models that are only attached to it or lend it clips, and the
/// maps that its settings name.
fn files_of(source: Arc<dyn Source>, imports: &ImportTable, kind: AssetKind, path: &AssetPath) -> Result<Files> {
    let recorder = Arc::new(RecordingSource::new(source));
    let mut settings = ImportSettings {
        attached: Vec::new(),
        clip_files: Vec::new(),
        ..imports.get(path).cloned().unwrap_or_default()
    };
    (settings.surface.glow_map, settings.surface.normal_map) = (None, None);
    Assets::new(recorder.clone(), ImportTable::from([(path.clone(), settings)])).load(kind, path)?;
    Ok(recorder.take_files())
}

/// The files' bytes, sorted, without their names. Two files may hold the same bytes, and both count.
fn contents(files: &Files) -> Vec<&Vec<u8>> {
    let mut contents: Vec<_> = files.values().collect();
    contents.sort();
    contents
}

/// Files below the asset's folder go along with it. Some formats find them by the asset's own name.
fn destination(path: &str, from: &AssetPath, to: &AssetPath, renames_companions: bool) -> String {
    let Some(below) = path.strip_prefix(&format!("{}/", from.folder())) else { return path.into() };
    let (old, new) = (from.stem(), to.stem());
    // The faces of a sky differ in their endings, which both names have.
    let ending = old.chars().rev().zip(new.chars().rev()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
    let (old, new) = (&old[..old.len().saturating_sub(ending)], &new[..new.len().saturating_sub(ending)]);
    match below.strip_prefix(old) {
        _ if path == &**from => to.to_string(),
        Some(rest) if renames_companions => format!("{}/{new}{rest}", to.folder()),
        _ => format!("{}/{below}", to.folder()),
    }
}

impl AssetMove {
    /// One undo step, which reaches the project's folder with the next save.
    pub fn apply(self, document: &mut Document) {
        let old_paths: Vec<AssetPath> = document.project().imports.keys().cloned().collect();
        let Project { game, definitions, imports } = document.project().mapped(|field| field.move_asset(&self.paths));
        let level = document.level().mapped(|field| field.move_asset(&self.paths));
        document.step(&format!("Move {}", self.to.file_name()), |edit| {
            // Removals come first, for a name that changes only its capitals.
            let (removed, written): (Vec<_>, Vec<_>) = self.files.into_iter().partition(|(_, bytes)| bytes.is_none());
            for (path, bytes) in removed.into_iter().chain(written) {
                edit.set_file(&path, bytes);
            }
            edit.set_game(game);
            edit.set_definitions(definitions);
            for path in old_paths.iter().chain(imports.keys()) {
                edit.set_import_settings(path, imports.get(path).cloned().unwrap_or_default());
            }
            edit.set_level(level);
        });
    }
}

/// The project's files as they would be after some are written, or else removed.
pub(super) struct ChangedSource {
    pub source: Arc<dyn Source>,
    pub files: BTreeMap<String, Option<Vec<u8>>>,
}

impl Source for ChangedSource {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        match self.files.get(path) {
            Some(bytes) => bytes.clone().ok_or_else(|| Error::new(path, "there is no such file")),
            None => self.source.read(path),
        }
    }

    fn list(&self, folder: &str) -> Vec<DirEntry> {
        let is_gone = |entry: &DirEntry| self.files.get(&*AssetPath::join(folder, &entry.name)) == Some(&None);
        let mut entries = BTreeSet::from_iter(self.source.list(folder).into_iter().filter(|entry| !is_gone(entry)));
        let written = self.files.iter().filter(|(_, bytes)| bytes.is_some()).map(|(path, _)| path);
        entries.extend(ridgeline_formats::io::source::entries_below(written, folder));
        entries.into_iter().collect()
    }
}
