//! One asset with the files that it needs, in formats that the game reads.

use std::collections::BTreeSet;

use ridgeline_formats::{
    AssetPath, Error, Result,
    assets::{
        AssetKind, heightmap,
        import::{FONT_EXTENSIONS, display_name},
    },
    audio::{AudioContainer, Sound},
    images::{
        self, Image,
        skybox::{self, FaceFinder, Sky},
    },
    io::{file_type, source::Source},
    model, portable_name,
    project::script,
};

use super::conversion;
use crate::{Converted, Overlay, elevation};

pub(crate) const HEIGHTMAPS: &str = "heightmaps";

/// Files that stay together.
pub(super) struct Bundle {
    pub kind: AssetKind,
    /// The folder for their kind.
    pub parent: &'static str,
    /// The name of a folder of their own; a single file has none.
    pub folder: Option<String>,
    /// The first is the asset itself.
    pub files: Vec<(AssetPath, Vec<u8>)>,
    /// The files of the source that went into it, if it has more than one.
    pub originals: BTreeSet<AssetPath>,
    pub warnings: Vec<String>,
}

impl Bundle {
    /// Detects the file's type from its content. `wanted` decides whether an image is a sky.
    pub(super) fn read(source: &dyn Source, path: &AssetPath, wanted: Option<AssetKind>) -> Result<Self> {
        let bytes = source.read(path)?;
        let mut bundle = if is_heightmap(path, &bytes) {
            // The game never reads it, so it stays as it is, with its true heights.
            elevation::read(path, &bytes, None)?;
            Self::new(AssetKind::File, HEIGHTMAPS, None, vec![(path.file_name().into(), bytes)], [])
        } else if script::is_script(path) {
            // Text has no signature, so only its name tells it apart.
            script::read(source, path)?;
            Self::new(AssetKind::Script, "scripts", None, vec![(path.file_name().into(), bytes)], [])
        } else if let Some((converted, wanted)) = conversion::convert(source, path, &bytes, wanted)? {
            let Converted { path: new_path, files, warnings } = converted;
            let bundle = Self::of_readable(&Overlay { files, source }, &new_path, wanted);
            let as_original = |mut error: Error| {
                error.file = error.file.replace(&*new_path, path);
                error
            };
            Self { warnings, ..bundle.map_err(as_original)? }
        } else {
            Self::of_readable(source, path, wanted)?
        };
        for (name, _) in &mut bundle.files {
            *name = portable_path(name);
        }
        bundle.folder = bundle.folder.as_deref().map(folder_name);
        Ok(bundle)
    }

    fn of_readable(source: &dyn Source, path: &AssetPath, wanted: Option<AssetKind>) -> Result<Self> {
        let bytes = source.read(path)?;
        // The name is given the content's extension if it has none that the asset lists know.
        let single = |kind, parent, known: &[&str], extension: &str, bytes| {
            let keep = known.contains(&path.extension().as_str());
            let name = if keep { path.file_name().into() } else { format!("{}.{extension}", path.stem()).into() };
            Ok(Self::new(kind, parent, None, vec![(name, bytes)], []))
        };
        if model::is_model(path, &bytes) {
            Self::of_model(source, path)
        } else if images::is_image(&bytes) {
            let image = Image::read(path, &bytes)?;
            let faces = FaceFinder::beside(source, path).complete_set(path);
            let is_sky =
                wanted.map_or_else(|| faces.is_some() || looks_like_sky(path, &image), |it| it == AssetKind::Sky);
            if is_sky {
                Sky::read(source, path)?;
            }
            match faces {
                Some(faces) if is_sky => Self::of_faces(source, faces),
                _ if is_sky => single(AssetKind::Sky, "skies", images::EXTENSIONS, "png", bytes),
                _ => single(AssetKind::Texture, "textures", images::EXTENSIONS, "png", bytes),
            }
        } else if let Some(extension) = AudioContainer::of(&bytes).map(AudioContainer::extension) {
            Sound::read(path, &bytes)?;
            single(AssetKind::Sound, "sounds", &[extension], extension, bytes)
        } else if file_type::is_font(&bytes) {
            single(AssetKind::File, "fonts", FONT_EXTENSIONS, "ttf", bytes)
        } else {
            let formats = "a model (glTF, FBX, OBJ, 3DS, MD2, Quake or GoldSrc MDL), a picture (PNG, JPEG, WebP, TIFF, \
                           HDR, EXR, BMP, TGA, PCX), a heightmap, a sound, a font, a folder or zip file of those, \
                           or a .rhai script";
            Err(file_type::wrong_type(path, &bytes, "an asset", formats))
        }
    }

    fn of_faces(source: &dyn Source, faces: Vec<AssetPath>) -> Result<Self> {
        let read = |face: &AssetPath| Ok((AssetPath::from(face.file_name()), source.read(face)?));
        let files: Vec<_> = faces.iter().map(read).collect::<Result<_>>()?;
        let folder = common_prefix(&files[0].0, &files[4].0).unwrap_or("sky").into();
        Ok(Self::new(AssetKind::Sky, "skies", Some(folder), files, faces))
    }

    fn of_model(source: &dyn Source, path: &AssetPath) -> Result<Self> {
        let mut paths = model::companions(source, path)?;
        paths.insert(0, path.clone());
        // Files outside the model's folder are copied next to it, where the search looks first.
        let inside = format!("{}/", path.folder());
        let clashes = |moved: &AssetPath| {
            paths[1..].iter().any(|other| other != moved && other.stem().eq_ignore_ascii_case(moved.stem()))
        };
        let keep_tree =
            paths.iter().any(|path| !path.starts_with(&inside) && clashes(path)) || path.folder().is_empty();
        let name = |path: &AssetPath| match keep_tree {
            true => path.to_string(),
            false => path.strip_prefix(&inside).unwrap_or(path.file_name()).to_owned(),
        };
        let mut names: Vec<String> = paths.iter().map(name).collect();
        if !model::EXTENSIONS.contains(&path.extension().as_str()) {
            names[0].push_str(".mdl");
        }
        // A texture that can't be read, or is not an image, is not imported, and the model then warns of it.
        let read = |(name, path): (String, &AssetPath)| {
            let bytes = source.read(path).ok()?;
            let is_texture = *path != paths[0] && images::EXTENSIONS.contains(&path.extension().as_str());
            (!is_texture || images::is_image(&bytes)).then_some((name.into(), bytes))
        };
        let files: Vec<_> = names.into_iter().zip(&paths).filter_map(read).collect();
        if files.is_empty() {
            return Err(Error::new(path, "the file went away while it was being imported"));
        }
        Ok(Self::new(AssetKind::Model, "models", Some(display_name(path).into()), files, paths))
    }

    fn new(
        kind: AssetKind,
        parent: &'static str,
        folder: Option<String>,
        files: Vec<(AssetPath, Vec<u8>)>,
        originals: impl IntoIterator<Item = AssetPath>,
    ) -> Self {
        Self { kind, parent, folder, files, originals: originals.into_iter().collect(), warnings: Vec::new() }
    }

    pub(super) fn name(&self) -> &AssetPath {
        &self.files[0].0
    }
}

pub(super) fn is_heightmap(path: &AssetPath, bytes: &[u8]) -> bool {
    heightmap::RAW_EXTENSIONS.contains(&&*path.extension()) || elevation::is_elevation_data(path, bytes)
}

fn looks_like_sky(path: &AssetPath, image: &Image) -> bool {
    let is_named = ["sky", "cubemap"].iter().any(|word| path.to_lowercase().contains(word));
    let is_panorama = image.width == image.height * 2 && image.pixels.iter().all(|pixel| pixel[3] == 255);
    (is_panorama && (is_named || image.width >= 2048)) || (is_named && skybox::is_unfolded_cube(image))
}

fn common_prefix<'a>(a: &'a str, b: &str) -> Option<&'a str> {
    let length = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
    Some(a[..length].trim_end_matches(['_', '-', ' ', '.'])).filter(|start| !start.is_empty())
}

fn portable_path(path: &str) -> AssetPath {
    Vec::from_iter(path.split('/').map(portable_name)).join("/").into()
}

/// One that every system accepts, and that is not hidden.
pub(super) fn folder_name(wanted: &str) -> String {
    Some(wanted.trim_matches(['.', ' '])).filter(|name| !name.is_empty()).map_or("asset".into(), portable_name)
}
