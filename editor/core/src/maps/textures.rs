//! Puts a map's textures into the project. Levels share a picture that is the same, and never replace one that is not.

use std::{collections::BTreeMap, path::Path};

use glam::DVec2;
use ridgeline_formats::{
    AssetPath,
    assets::{Assets, glow_map_path},
    brush::{FaceKind, FaceTexture},
    images::{self, Image},
    import_settings::{ImportSettings, ImportTable, SurfaceSettings},
    io::source::Files,
    portable_name,
};
use ridgeline_import::map::{ANY_SKY, Liquid, Map, MapFace, Surface, TextureFinder, sky_panorama};

use super::{draft::short_hash, report::ImportReport};

pub(super) const FOLDER: &str = "assets/textures";
/// What a texture that was not found is taken to measure.
pub(super) const USUAL_TEXELS: DVec2 = DVec2::splat(64.0);
pub(super) const PLAIN_COLOUR: [u8; 3] = [170; 3];
/// A picture up to this size is drawn with sharp texels, as the retro art that it must be.
const MAX_PIXELATED: u32 = 256;

/// For each of a map's textures, the file that it was given and a hash of what was written there.
pub(super) type TextureFiles = BTreeMap<String, (AssetPath, u32)>;

pub(super) struct TextureImport<'a> {
    finder: TextureFinder,
    assets: &'a Assets,
    level: &'a str,
    earlier: &'a TextureFiles,
    known: BTreeMap<String, Option<(AssetPath, DVec2)>>,
    /// How many faces have each sky texture.
    skies: BTreeMap<String, usize>,
    missing: Vec<String>,
    imported: ImportedTextures,
}

#[derive(Default)]
pub(super) struct ImportedTextures {
    pub(super) placed: TextureFiles,
    pub(super) files: Files,
    pub(super) settings: ImportTable,
}

/// The size of one frame.
pub(super) fn texels_of(assets: &Assets, picture: &AssetPath) -> Option<DVec2> {
    let (image, frames) = (assets.texture(picture).ok()?, assets.settings(picture).frames.unwrap_or(1).max(1));
    Some(DVec2::new(image.width.into(), (image.height / u32::from(frames)).max(1).into()))
}

impl<'a> TextureImport<'a> {
    pub(super) fn new(file: &Path, map: &Map, assets: &'a Assets, level: &'a str, earlier: &'a TextureFiles) -> Self {
        let (known, skies, missing, imported) = Default::default();
        Self { finder: TextureFinder::new(file, map), assets, level, earlier, known, skies, missing, imported }
    }

    /// A face's texture, not yet aligned, and its size in texels.
    pub(super) fn look(&mut self, face: &MapFace) -> (FaceTexture, DVec2) {
        let (surface, mut texture) = (Surface::of(face), FaceTexture::default());
        if surface == Surface::Sky {
            *self.skies.entry(face.texture.clone()).or_default() += 1;
            texture.kind = FaceKind::Sky;
        } else if !surface.needs_picture() && surface != Surface::Blank {
            texture.kind = FaceKind::Hidden;
        } else if let Some((picture, texels)) = self.picture(&face.texture, surface) {
            return (FaceTexture { picture, ..texture }, texels);
        } else {
            texture.colour = PLAIN_COLOUR;
        }
        (texture, USUAL_TEXELS)
    }

    fn picture(&mut self, name: &str, surface: Surface) -> Option<(AssetPath, DVec2)> {
        let key = TextureFinder::key(name);
        if !self.known.contains_key(&key) && surface != Surface::Blank {
            let found = self.own_picture(name).or_else(|| self.import(&key, surface));
            self.missing.extend(found.is_none().then(|| name.into()));
            self.known.insert(key.clone(), found);
        }
        self.known.get(&key)?.clone()
    }

    /// A map that was made with the project's game configuration names its assets.
    fn own_picture(&self, name: &str) -> Option<(AssetPath, DVec2)> {
        let paths = images::EXTENSIONS.iter().map(|extension| AssetPath::from(format!("assets/{name}.{extension}")));
        paths.filter(|_| name.contains('/')).find_map(|path| Some((path.clone(), texels_of(self.assets, &path)?)))
    }

    fn import(&mut self, key: &str, surface: Surface) -> Option<(AssetPath, DVec2)> {
        let texture = self.finder.find(key)?;
        let (width, height) = (texture.image.width, texture.image.height / u32::from(texture.frames));
        let unlit = matches!(surface, Surface::Liquid { kind: Liquid::Lava | Liquid::Portal, .. });
        let glow_map = texture.fullbright.filter(|_| !unlit).and_then(|image| image.to_png().ok());
        let settings = ImportSettings {
            pixelated: texture.is_paletted || width.max(height) <= MAX_PIXELATED,
            unlit,
            surface: SurfaceSettings { glow: glow_map.is_some().then_some(1.0), ..SurfaceSettings::default() },
            frames: Some(texture.frames).filter(|frames| *frames > 1),
            ..ImportSettings::default()
        };
        let path = self.place(FOLDER, key.trim_start_matches("textures/"), &texture.image, settings)?;
        if let Some(bytes) = glow_map.filter(|_| self.imported.files.contains_key(&*path)) {
            // A file of that name is the texture's own only if the texture was there too.
            let is_on_disk = |path: &AssetPath| self.assets.source().read(path).is_ok();
            if is_on_disk(&path) || !is_on_disk(&glow_map_path(&path)) {
                self.imported.files.entry(glow_map_path(&path).to_string()).or_insert(bytes);
            }
        }
        Some((path, DVec2::new(width.into(), height.into())))
    }

    /// Made from the sky texture that most faces have.
    pub(super) fn sky(&mut self) -> Option<AssetPath> {
        self.skies.remove(ANY_SKY);
        let mut names = Vec::from_iter(std::mem::take(&mut self.skies));
        names.sort_by_key(|(_, faces)| std::cmp::Reverse(*faces));
        names.into_iter().find_map(|(name, _)| {
            let found = self.finder.find(&name);
            self.missing.extend(found.is_none().then(|| name.clone()));
            let sky = sky_panorama(&found?.image);
            self.place("assets/skies", &name.to_lowercase(), &sky, ImportSettings::default())
        })
    }

    fn place(&mut self, folder: &str, name: &str, image: &Image, settings: ImportSettings) -> Option<AssetPath> {
        let bytes = image.to_png().ok()?;
        let (hash, earlier) = (short_hash(&bytes), self.earlier.get(name));
        let on_disk = |path: &str| self.assets.source().read(path).ok().map(short_hash);
        let stem = Vec::from_iter(name.replace('*', "#").split('/').map(portable_name)).join("/");
        let own = format!("{folder}/{}/", self.level);
        let path = match earlier {
            // Whatever has been painted on it here stays, until the map's own picture changes.
            Some((path, before)) if *before == hash && on_disk(path).is_some() => path.clone(),
            _ => {
                let is_ours = |path: &str| {
                    path.starts_with(&own) && earlier.is_some_and(|it| *it.0 == *path && on_disk(path) == Some(it.1))
                };
                let is_free = |path: &String| match self.imported.files.get(path) {
                    Some(other) => *other == bytes,
                    None => on_disk(path).is_none_or(|there| there == hash) || is_ours(path),
                };
                let numbered = (2..).map(|number| format!("{own}{stem} {number}.png"));
                let mut paths =
                    [format!("{folder}/{stem}.png"), format!("{own}{stem}.png")].into_iter().chain(numbered);
                let path = paths.find(is_free)?;
                if on_disk(&path) != Some(hash) {
                    self.imported.settings.insert(path.as_str().into(), settings);
                    self.imported.files.insert(path.clone(), bytes);
                }
                path.into()
            }
        };
        self.imported.placed.insert(name.into(), (path.clone(), hash));
        Some(path)
    }

    pub(super) fn finish(mut self, report: &mut ImportReport) -> ImportedTextures {
        self.missing.sort();
        report.missing_textures = self.missing;
        report.warnings.append(&mut self.finder.warnings);
        self.imported.settings.retain(|_, settings| *settings != ImportSettings::default());
        self.imported
    }
}
