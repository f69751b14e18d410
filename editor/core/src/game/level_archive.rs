//! One level in one file, with the assets and definitions that it uses, for importing into another project.
//!
//! The file is a pack that holds a whole project of that one level.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    sync::Arc,
};

use ridgeline_formats::{
    AssetPath, Error, Result,
    assets::{AssetKind, Assets},
    io::{
        pack::{self, Pack},
        source::{Files, RecordingSource, Source, read_file},
        store::{self, Disk},
    },
    project::{
        Definitions, Game, Level, Project, Visit,
        definitions::DefKind,
        visit::{Field, NameKind},
    },
};

use super::levels;
use crate::{
    document::{Document, naming::unused_name},
    scripts::usage::{self, ScriptReader},
};

pub const EXTENSION: &str = "ridgelevel";

/// All that is needed to write a level archive, separate from the document so that another thread can do it.
#[derive(Clone)]
pub struct LevelExport {
    name: String,
    /// None for a level that has yet to be read.
    level: Option<Level>,
    project: Project,
    source: Arc<dyn Source>,
}

impl LevelExport {
    /// Of the level as it is now, saved or not.
    pub fn new(document: &Document, name: &str) -> Self {
        let level = (name == document.level_name()).then(|| document.level().clone());
        Self { name: name.into(), level, project: document.project().clone(), source: document.source() }
    }

    /// `progress` gets the fraction done, and returns false to cancel.
    pub fn write(self, file: &Path, disk: &dyn Disk, progress: &dyn Fn(f32) -> bool) -> Result<()> {
        let file_error = |cause: &str| Error::new(file.display(), cause);
        if file.extension().is_none_or(|extension| extension != EXTENSION) {
            return Err(file_error(&format!("the name must end in .{EXTENSION}")));
        }
        if file.exists() && !read_file(file).is_ok_and(|bytes| pack::is_pack(&bytes)) {
            return Err(file_error("this is in the way and is not an exported level; choose another name"));
        }
        let level = self.level.map_or_else(|| Level::read(&*self.source, &self.name), Ok)?;
        let game = Game { levels: vec![self.name.clone()], ..Game::default() };
        let definitions = used_by(&level, &self.project.definitions, &*self.source);
        let mut project = Project { game, definitions, imports: self.project.imports };
        let (named, mut files) = (named_assets(&project, &level, &*self.source), level.to_packed_files(&self.name)?);
        for (done, (kind, path)) in named.iter().enumerate() {
            if !progress(0.7 * done as f32 / named.len() as f32) {
                return Err(file_error("the export was cancelled"));
            }
            files.extend(files_of(&self.source, &project, *kind, path)?);
        }
        project.imports.retain(|path, _| files.contains_key(&**path));
        let licences = project.imports.values().filter_map(|settings| settings.licence_file.as_ref());
        files.extend(licences.filter_map(|path| Some((path.to_string(), self.source.read(path).ok()?))));
        files.extend(project.to_files()?);
        let bytes = pack::write(&files)?;
        if progress(0.95) { store::replace(disk, file, &bytes) } else { Err(file_error("the export was cancelled")) }
    }
}

fn named_assets(project: &Project, level: &Level, source: &dyn Source) -> BTreeSet<(AssetKind, AssetPath)> {
    let sounds =
        ScriptReader::new(source).sounds(usage::of_level(level).chain(usage::of_definitions(&project.definitions)));
    project.definitions.asset_paths().into_iter().chain(level.asset_paths()).chain(sounds).collect()
}

/// An asset with its textures and companions.
fn files_of(source: &Arc<dyn Source>, project: &Project, kind: AssetKind, path: &AssetPath) -> Result<Files> {
    let recorder = Arc::new(RecordingSource::new(source.clone()));
    Assets::new(recorder.clone(), project.imports.clone()).load(kind, path)?;
    Ok(recorder.take_files())
}

/// Only the definitions that a level names, and those that they name in turn.
fn used_by(level: &Level, all: &Definitions, source: &dyn Source) -> Definitions {
    let names = ScriptReader::new(source).names(all, level.names(), usage::of_level(level));
    let mut used = Definitions { variables: all.variables.clone(), ..Definitions::default() };
    used.variables.retain(|name, _| names.contains(&(NameKind::Variable, name.clone())));
    for (category, name) in all.reachable_from(names) {
        if let Some(entry) = category.get(all, &name) {
            entry.insert(&mut used, &name);
        }
    }
    used
}

/// A level archive that has been read and validated, with its assets moved to paths that replace none of the project's.
pub struct LevelImport {
    name: String,
    level: Level,
    project: Project,
    /// The assets that the project lacks.
    files: Files,
}

impl LevelImport {
    /// `source` and `into` are the project that it is for.
    pub fn read(file: &Path, source: &dyn Source, into: &Project, progress: &dyn Fn(f32) -> bool) -> Result<Self> {
        let is_foreign = || file.is_file() && !read_file(file).is_ok_and(|bytes| pack::is_pack(&bytes));
        let foreign = || Error::new(file.display(), format!("this is not an exported level (a .{EXTENSION} file)"));
        let pack = Pack::open(file).map_err(|error| if is_foreign() { foreign() } else { error })?;
        let in_file = |error: Error| Error::new(file.display(), error);
        let pack: Arc<dyn Source> = Arc::new(pack);
        let mut project = Project::read(&*pack).map_err(in_file)?;
        let [name] = &project.game.levels.clone()[..] else {
            return Err(Error::new(file.display(), "this holds a whole game, not one exported level"));
        };
        levels::check_name(name).map_err(in_file)?;
        let mut level = Level::read(&*pack, name).map_err(in_file)?;

        let folders: Vec<_> = source.list("assets").iter().map(|folder| folder.name.to_lowercase()).collect();
        let subfolder = unused_name(name, |name| folders.contains(&name.to_lowercase()));
        let (named, mut files, mut moved) = (named_assets(&project, &level, &*pack), Files::new(), BTreeMap::new());
        for (done, (kind, path)) in named.iter().enumerate() {
            if !progress(done as f32 / named.len() as f32) {
                return Err(Error::new(file.display(), "the import was cancelled"));
            }
            let own = files_of(&pack, &project, *kind, path).map_err(in_file)?;
            if let Some(stray) = own.keys().find(|path| !path.starts_with("assets/")) {
                return Err(in_file(Error::new(stray, "an asset must be below assets/")));
            }
            let settings = |project: &Project, path: &str| project.imports.get(&path.into()).cloned();
            let clashes = own.iter().any(|(path, bytes)| {
                source.read(path).is_ok_and(|there| there != *bytes || settings(into, path) != settings(&project, path))
            });
            // Its files move together, so that a model still finds its textures.
            for (path, bytes) in own {
                if clashes {
                    let new = path.replacen("assets/", &format!("assets/{subfolder}/"), 1);
                    files.insert(new.clone(), bytes);
                    moved.insert(path, new);
                } else if source.read(&path).is_err() {
                    files.insert(path, bytes);
                }
            }
            if !clashes {
                moved.insert(path.to_string(), path.to_string());
            }
        }
        let licences = project.imports.values().filter_map(|settings| settings.licence_file.as_ref());
        for path in licences.filter(|path| path.starts_with("assets/")) {
            let Ok(text) = pack.read(path) else { continue };
            match source.read(path) {
                Ok(there) if there == text => {}
                Ok(_) => {
                    let new = path.replacen("assets/", &format!("assets/{subfolder}/"), 1);
                    files.insert(new.clone(), text);
                    moved.insert(path.to_string(), new);
                }
                Err(_) => _ = files.insert(path.to_string(), text),
            }
        }
        project.visit(&mut |field| field.move_asset(&moved));
        level.visit(&mut |field| field.move_asset(&moved));
        Ok(Self { name: name.clone(), level, project, files })
    }

    /// Adds it as the last level, in one undo step, and returns its name. A definition that differs from the project's
    /// of the same name is renamed.
    pub fn add_to(mut self, document: &mut Document) -> Result<String> {
        let name = unused_name(&self.name, |name| levels::is_taken(document, name));
        let (mut ours, theirs) = (document.project().clone(), &mut self.project.definitions);
        for category in DefKind::ALL {
            for from in category.names(theirs) {
                let Some(entry) = category.get(theirs, &from) else { continue };
                let clashes = |name: &str| {
                    let is_another = name != from && category.get(theirs, name).is_some();
                    is_another || category.get(&ours.definitions, name).is_some_and(|there| there != entry)
                };
                let to = unused_name(&from, clashes);
                let mut rename = |field: Field| field.rename(NameKind::Definition(category), &from, &to);
                self.level.visit(&mut rename);
                theirs.visit(&mut rename);
                entry.insert(&mut ours.definitions, &to);
            }
        }
        for (name, variable) in &theirs.variables {
            ours.definitions.variables.entry(name.clone()).or_insert_with(|| variable.clone());
        }
        ours.game.levels.push(name.clone());
        let level_files = self.level.to_files(&name)?;
        document.step(&format!("Import {name}"), |edit| {
            for (path, settings) in self.project.imports {
                if self.files.contains_key(&*path) {
                    edit.set_import_settings(&path, settings);
                }
            }
            edit.add_files(self.files);
            edit.add_files(level_files);
            edit.set_definitions(ours.definitions);
            edit.set_game(ours.game);
        });
        Ok(name)
    }
}
