//! Imports a designer's files into a project, and lists the project's assets.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use super::{
    AssetKind,
    heightmap::{self, Heightmap},
};
use crate::{
    AssetPath, Error, Result,
    audio::{self, AudioContainer, Sound},
    images::{
        self, Image,
        skybox::{FaceFinder, Sky},
    },
    import_settings::ImportSettings,
    io::{
        file_type,
        path::{is_safe_relative, portable_name},
        source::{Files, FolderSource, Source, read_file},
    },
    model::{self, Model},
};

const ROOT: &str = "assets";
const FONT_EXTENSIONS: &[&str] = &["ttf", "otf"];
/// A symlink to a parent folder would otherwise be followed for ever.
const MAX_FOLDER_DEPTH: usize = 12;

/// A file that was checked and is ready to be written into a project.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PreparedImport {
    /// What the project will call it.
    pub path: AssetPath,
    pub kind: AssetKind,
    /// The file with its textures and companion files, except those that the project has already.
    pub files: Files,
    pub warnings: Vec<String>,
}

/// A source rooted at the parent of the file's folder, where textures are searched for, and the file's path in it.
pub fn source_around(file: &Path) -> Result<(FolderSource, AssetPath)> {
    let whole = std::path::absolute(file).map_err(|error| Error::io(file, &error))?;
    whole.metadata().map_err(|error| Error::io(file, &error))?;
    let usable = |path: &Path| path.file_name()?.to_str().filter(|name| is_safe_relative(name)).map(str::to_owned);
    let (Some(folder), Some(name)) = (whole.parent(), usable(&whole)) else {
        return Err(Error::new(file.display(), "this name would not work on every system; rename the file"));
    };
    let folder = folder.canonicalize().map_err(|error| Error::io(folder, &error))?;
    Ok(match (folder.parent(), usable(&folder)) {
        (Some(parent), Some(inner)) => (FolderSource::following_links(parent), AssetPath::join(&inner, &name)),
        _ => (FolderSource::following_links(folder), name.into()),
    })
}

/// Validates `file`, detecting its type from its content, and collects the files that it needs. Writes nothing.
pub fn prepare(file: &Path, project: &dyn Source) -> Result<PreparedImport> {
    prepare_as(file, project, None)
}

/// As [`prepare`]. `wanted` decides whether an image is a sky.
pub fn prepare_as(file: &Path, project: &dyn Source, wanted: Option<AssetKind>) -> Result<PreparedImport> {
    let (source, path) = source_around(file)?;
    let bundle = bundle_files(file, &source, &path, wanted).map_err(|mut error| {
        if error.file == *path {
            error.file = file.display().to_string();
        }
        error
    })?;
    Ok(bundle.with_portable_names(file)?.choose_destination(project))
}

/// Files that keep their names and stay together. The first is the asset itself.
struct Bundle {
    kind: AssetKind,
    /// The folder in `assets/` for their kind.
    parent: &'static str,
    /// The name of a folder of their own; a single file has none.
    folder: Option<String>,
    files: Vec<(String, Vec<u8>)>,
    warnings: Vec<String>,
}

fn bundle_files(file: &Path, source: &FolderSource, path: &AssetPath, wanted: Option<AssetKind>) -> Result<Bundle> {
    let bytes = read_file(file)?;
    // The name is given the content's extension if it has none that the asset lists know.
    let single = |kind, parent, known: &[&str], extension: &str, bytes| {
        let keep = known.contains(&path.extension().as_str());
        let name = if keep { path.file_name().into() } else { format!("{}.{extension}", path.stem()) };
        Ok(Bundle { kind, parent, folder: None, files: vec![(name, bytes)], warnings: Vec::new() })
    };
    if heightmap::RAW_EXTENSIONS.contains(&path.extension().as_str()) {
        Heightmap::read(path, &bytes, None)?;
        single(AssetKind::File, "heightmaps", heightmap::RAW_EXTENSIONS, "raw", bytes)
    } else if model::is_model(path, &bytes) {
        bundle_model(source, path)
    } else if images::is_image(&bytes) {
        let image = Image::read(path, &bytes)?;
        let faces = FaceFinder::beside(source, path).complete_set(path);
        let wide = image.width == image.height * 2 && image.pixels.iter().all(|pixel| pixel[3] == 255);
        let panorama = wide && (image.width >= 2048 || path.to_lowercase().contains("sky"));
        let is_sky = wanted.map_or(faces.is_some() || panorama, |kind| kind == AssetKind::Sky);
        if is_sky {
            Sky::read(source, path)?;
        }
        match faces {
            Some(faces) if is_sky => {
                let read = |face: AssetPath| Ok((face.file_name().to_owned(), source.read(&face)?));
                let files: Vec<_> = faces.into_iter().map(read).collect::<Result<_>>()?;
                let folder = Some(common_prefix(&files[0].0, &files[4].0).unwrap_or("sky").into());
                Ok(Bundle { kind: AssetKind::Sky, parent: "skies", folder, files, warnings: Vec::new() })
            }
            _ if is_sky => single(AssetKind::Sky, "skies", images::EXTENSIONS, "png", bytes),
            _ => single(AssetKind::Texture, "pictures", images::EXTENSIONS, "png", bytes),
        }
    } else if bytes.starts_with(file_type::WINDOWS_MEDIA) {
        let converted = audio::convert_windows_media("ffmpeg", file)?;
        Sound::read(path, &converted)?;
        let extension = AudioContainer::of(&converted).map_or("ogg", AudioContainer::extension);
        single(AssetKind::Sound, "music", &[], extension, converted)
    } else if let Some(extension) = AudioContainer::of(&bytes).map(AudioContainer::extension) {
        Sound::read(path, &bytes)?;
        single(AssetKind::Sound, "sounds", &[extension], extension, bytes)
    } else if file_type::is_font(&bytes) {
        single(AssetKind::File, "fonts", FONT_EXTENSIONS, "ttf", bytes)
    } else {
        let formats = "a model (MD2, Quake or GoldSrc MDL, 3DS, glTF, OBJ), a picture (PNG, JPEG, BMP, TGA, PCX), \
                       a RAW heightmap, a sound (WAV, Ogg, MP3, FLAC) or a font";
        Err(file_type::wrong_type(path, &bytes, "an asset", formats))
    }
}

fn common_prefix<'a>(a: &'a str, b: &str) -> Option<&'a str> {
    let length = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
    Some(a[..length].trim_end_matches(['_', '-', ' ', '.'])).filter(|start| !start.is_empty())
}

fn bundle_model(source: &FolderSource, path: &AssetPath) -> Result<Bundle> {
    let warnings = Model::load(source, path, &ImportSettings::default())?.warnings;
    let mut paths = model::companions(source, path)?;
    paths.insert(0, path.clone());
    // Files outside the model's folder are copied next to it, where the search looks first.
    let inside = format!("{}/", path.folder());
    let clashes = |moved: &AssetPath| {
        paths[1..].iter().any(|other| other != moved && other.stem().eq_ignore_ascii_case(moved.stem()))
    };
    let keep_tree = paths.iter().any(|path| !path.starts_with(&inside) && clashes(path)) || path.folder().is_empty();
    let name = |path: &AssetPath| match keep_tree {
        true => path.to_string(),
        false => path.strip_prefix(&inside).unwrap_or(path.file_name()).to_owned(),
    };
    let mut names: Vec<String> = paths.iter().map(name).collect();
    if !model::EXTENSIONS.contains(&path.extension().as_str()) {
        names[0].push_str(".mdl");
    }
    // A texture that can't be read, or is not an image, already has a warning and is not imported.
    let read = |(name, path): (String, &AssetPath)| {
        let bytes = source.read(path).ok()?;
        let is_texture = *path != paths[0] && images::EXTENSIONS.contains(&path.extension().as_str());
        (!is_texture || images::is_image(&bytes)).then_some((name, bytes))
    };
    let files: Vec<_> = names.into_iter().zip(&paths).filter_map(read).collect();
    if files.is_empty() {
        return Err(Error::new(path, "the file went away while it was being imported"));
    }
    let folder = Some(display_name(path).to_owned());
    Ok(Bundle { kind: AssetKind::Model, parent: "models", folder, files, warnings })
}

/// What to call an asset: its file's name, or its folder's where every such file is called `tris` or `scene`.
pub fn display_name(path: &AssetPath) -> &str {
    let folder = path.folder().rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or_default();
    let is_generic = ["tris", "scene", "model", ""].iter().any(|name| path.stem().eq_ignore_ascii_case(name));
    if is_generic && !folder.is_empty() { folder } else { path.stem() }
}

impl Bundle {
    /// The asset itself can be renamed, but not the files that it refers to by name.
    fn with_portable_names(mut self, file: &Path) -> Result<Self> {
        let portable = |path: &str| path.split('/').map(portable_name).collect::<Vec<_>>().join("/");
        if let Some((name, _)) = self.files[1..].iter().find(|(name, _)| *name != portable(name)) {
            let cause = format!("it needs {name}, a name that Windows forbids; rename that and what refers to it");
            return Err(Error::new(file.display(), cause));
        }
        self.files[0].0 = portable(&self.files[0].0);
        self.folder = self.folder.as_deref().map(portable_name);
        Ok(self)
    }

    /// Takes the first name that is free, or that already holds these same files. Names are compared ignoring case.
    fn choose_destination(self, project: &dyn Source) -> PreparedImport {
        let parent = format!("{ROOT}/{}", self.parent);
        let taken = BTreeSet::from_iter(project.list(&parent).iter().map(|entry| entry.name.to_lowercase()));
        let first = AssetPath::from(self.files[0].0.as_str());
        let (stem, ending) = match self.folder.as_deref().map(|folder| folder.trim_matches(['.', ' '])) {
            Some("") => ("asset", ""),
            Some(folder) => (folder, ""),
            None => first.split_at(first.stem().len()),
        };
        let mut number = 1;
        loop {
            let entry = if number == 1 { format!("{stem}{ending}") } else { format!("{stem}-{number}{ending}") };
            let path_of = |name: &str| match self.folder {
                Some(_) => format!("{parent}/{entry}/{name}"),
                None => format!("{parent}/{entry}"),
            };
            let there = |name: &str| project.read(&path_of(name)).ok();
            let fits = |(name, bytes): &(String, Vec<u8>)| there(name).map_or(*name != *first, |found| found == *bytes);
            if !taken.contains(&entry.to_lowercase()) || self.files.iter().all(fits) {
                let new = self.files.iter().filter(|(name, _)| there(name).is_none());
                let files = new.map(|(name, bytes)| (path_of(name), bytes.clone())).collect();
                let path = path_of(&first).into();
                return PreparedImport { path, kind: self.kind, files, warnings: self.warnings };
            }
            number += 1;
        }
    }
}

/// What a designer can choose from: not the textures and companions of models, and one face for each sky.
pub fn list_assets(source: &dyn Source) -> Vec<(AssetPath, AssetKind)> {
    let mut files = Vec::new();
    collect_files(source, ROOT, MAX_FOLDER_DEPTH, &mut files);
    let has = |path: &AssetPath, extensions: &[&str]| extensions.contains(&path.extension().as_str());
    let models = files.iter().filter(|path| has(path, model::EXTENSIONS));
    let mut hidden: BTreeSet<AssetPath> = models.flat_map(|path| model::companions(source, path)).flatten().collect();
    let (mut assets, mut finders) = (Vec::new(), BTreeMap::new());
    for path in files {
        let finder = finders.entry(path.folder().to_owned()).or_insert_with(|| FaceFinder::beside(source, &path));
        let kind = if has(&path, audio::EXTENSIONS) {
            AssetKind::Sound
        } else if has(&path, FONT_EXTENSIONS) {
            AssetKind::File
        } else if hidden.contains(&path) {
            continue;
        } else if has(&path, model::EXTENSIONS) {
            AssetKind::Model
        } else if !has(&path, images::EXTENSIONS) {
            continue;
        } else if let Some(faces) = finder.complete_set(&path) {
            assets.push((faces[0].clone(), AssetKind::Sky));
            hidden.extend(faces);
            continue;
        } else if path.folder().to_lowercase().split('/').any(|folder| ["skies", "sky"].contains(&folder)) {
            AssetKind::Sky
        } else {
            AssetKind::Texture
        };
        assets.push((path, kind));
    }
    assets.sort();
    assets.dedup();
    assets
}

fn collect_files(source: &dyn Source, folder: &str, depth: usize, files: &mut Vec<AssetPath>) {
    for entry in source.list(folder).into_iter().filter(|entry| !entry.name.starts_with('.')) {
        let path = AssetPath::join(folder, &entry.name);
        if !entry.is_folder {
            files.push(path);
        } else if depth > 0 {
            collect_files(source, &path, depth - 1, files);
        }
    }
}
