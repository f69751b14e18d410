//! Cooks assets for a game's pack. They are written from the parsed data, so no metadata of the source files ships.

use std::{
    collections::{BTreeMap, BTreeSet, btree_map::Entry},
    sync::Arc,
};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    AssetPath, Error, Result,
    assets::AssetKind,
    audio::Sound,
    images::{Image, skybox::Sky},
    import_settings::{ImportSettings, ImportTable, SurfaceSettings},
    io::{
        file_type,
        source::{Files, MAX_FILE_BYTES, RecordingSource, Source},
    },
    model::Model,
    project::{Visit, script},
};

/// Writes a sound as a smaller file of the same length, if it can. The game never holds an encoder.
pub type SoundEncoder = fn(&Arc<Sound>) -> Option<Vec<u8>>;

pub struct Cooker<'a> {
    source: Arc<dyn Source>,
    imports: &'a ImportTable,
    text: Vec<&'a [u8]>,
    cooked: Files,
    /// The designer's files that went into them.
    originals: BTreeSet<String>,
    /// Of each texture, with the maps that were found for it.
    surfaces: BTreeMap<AssetPath, SurfaceSettings>,
    /// Set when some quality may be given up for size.
    lossy: Option<SoundEncoder>,
}

impl<'a> Cooker<'a> {
    /// `text` is the RON that ships. A part or clip keeps its name only if that text has the name too.
    pub fn new(source: Arc<dyn Source>, imports: &'a ImportTable, text: Vec<&'a [u8]>) -> Self {
        let (cooked, originals, surfaces) = Default::default();
        Self { source, imports, text, cooked, originals, surfaces, lossy: None }
    }

    /// For a game that is downloaded at each visit: sounds and pictures are compressed wherever that saves much.
    #[must_use]
    pub fn lossy(self, encode_sound: SoundEncoder) -> Self {
        Self { lossy: Some(encode_sound), ..self }
    }

    /// Those cooked so far.
    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.cooked.keys()
    }

    /// Cooks an asset, with the textures, faces and sounds that it needs.
    pub fn add(&mut self, kind: AssetKind, path: &AssetPath) -> Result<()> {
        let source = RecordingSource::new(self.source.clone());
        match kind {
            AssetKind::Model => self.add_model(&source, path)?,
            AssetKind::Texture => self.add_texture(&source, path)?,
            AssetKind::Sky => {
                Sky::read(&source, path)?;
                source.take_files().iter().try_for_each(|(face, bytes)| self.add_image(face, bytes, false))?;
            }
            AssetKind::Sound => self.add_sound(path, &source.read(path)?)?,
            AssetKind::Script => self.insert(path, script::read(&source, path)?.into_bytes())?,
            // A font's names and notices are its maker's, and its licence may forbid changing them.
            AssetKind::File => {
                let font = source.read(path)?;
                file_type::validate_font(path, &font)?;
                self.insert(path, font)?;
            }
        }
        self.originals.extend(source.take_files().into_keys());
        Ok(())
    }

    /// The pack's files, and the settings that the game still reads. These credit only assets that are in the game.
    pub fn finish(self) -> (Files, ImportTable) {
        let in_use = self.imports.iter().filter(|(path, _)| self.originals.contains(&***path));
        let shipped = |(path, settings): (&AssetPath, &ImportSettings)| {
            let ImportSettings { pixelated, unlit, frames, colour_key, volume, author, licence, .. } = settings.clone();
            let kept =
                ImportSettings { pixelated, unlit, frames, colour_key, volume, author, licence, ..Default::default() };
            (path.clone(), kept)
        };
        let mut table = ImportTable::from_iter(in_use.map(shipped));
        for (path, surface) in self.surfaces.into_iter().filter(|(_, surface)| *surface != SurfaceSettings::default()) {
            table.entry(path).or_default().surface = surface;
        }
        (self.cooked, table)
    }

    fn insert(&mut self, path: &str, bytes: Vec<u8>) -> Result<()> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Error::new(path, format!("in a game it would be larger than {} MB", MAX_FILE_BYTES >> 20)));
        }
        self.originals.insert(path.into());
        self.cooked.insert(path.into(), bytes);
        Ok(())
    }

    /// A map that can't be read is left out, as it is in the editor.
    fn add_texture(&mut self, source: &dyn Source, path: &AssetPath) -> Result<()> {
        self.add_image(path, &source.read(path)?, false)?;
        let surface = self.imports.get(path).map(|settings| settings.surface.clone()).unwrap_or_default();
        let mut surface = surface.with_found_maps(path, &source.list(path.folder()));
        for map in [&mut surface.glow_map, &mut surface.normal_map] {
            map.take_if(|map| source.read(map).and_then(|bytes| self.add_image(map, &bytes, true)).is_err());
        }
        self.surfaces.insert(path.clone(), surface);
        Ok(())
    }

    fn add_image(&mut self, path: &str, original: &[u8], is_map: bool) -> Result<()> {
        let is_exact =
            is_map || self.imports.get(&path.into()).is_some_and(|it| it.pixelated || it.colour_key.is_some());
        self.insert(path, cook_image(&Image::read(path, original)?, path, original, self.lossy.is_some() && !is_exact)?)
    }

    fn add_sound(&mut self, path: &str, original: &[u8]) -> Result<()> {
        // Many models may name one sound.
        if self.cooked.contains_key(path) {
            return Ok(());
        }
        let sound = Arc::new(Sound::read(path, original)?);
        let exact = sound.cook(path)?;
        let encoded = self.lossy.and_then(|encode| Sound::read(path, &encode(&sound)?).ok());
        // A loop of another length would click.
        let smaller = encoded.filter(|it| it.frames() == sound.frames()).map(|it| it.cook(path)).transpose()?;
        self.insert(path, smaller.filter(|bytes| bytes.len() <= worthwhile_size(&exact)).unwrap_or(exact))
    }

    fn add_model(&mut self, source: &dyn Source, path: &AssetPath) -> Result<()> {
        let settings_of = |path: &AssetPath| self.imports.get(path).map(Visit::clamped).unwrap_or_default();
        let (mut model, texture_files) = Model::load_with_attachments(source, path, &settings_of(path), &settings_of)?;
        if model.materials.iter().any(|it| !it.packed_textures.is_empty() || it.maps().any(|map| map.packed.is_some()))
        {
            return Err(Error::new(path, "this model was taken from an exported game; import its original"));
        }
        model.sounds().into_iter().try_for_each(|sound| self.add(AssetKind::Sound, sound))?;
        let is_named = |name: &str| {
            let quoted = ron::to_string(name).unwrap_or_default();
            self.text.iter().any(|text| memchr::memmem::find(text, quoted.as_bytes()).is_some())
        };
        if settings_of(path).chooses_clips() {
            model.drop_unplayed_frames(&is_named);
        }
        let pixelated = model.materials.iter().filter(|it| it.pixelated).flat_map(|it| &it.textures);
        let normal_maps = model.materials.iter().filter_map(|it| Some(&it.normal_map.as_ref()?.image));
        let exact = Vec::from_iter(pixelated.chain(normal_maps).map(Arc::as_ptr));
        // Named by their pixels, so that models share them and the designer's file names don't ship.
        let mut store = |image: &Arc<Image>| {
            let hash = xxh3_64_with_seed(image.pixels.as_flattened(), image.width.into());
            let name = format!("textures/{hash:016x}");
            if let Entry::Vacant(entry) = self.cooked.entry(name.clone()) {
                let original = texture_files.iter().find(|(decoded, _)| Arc::ptr_eq(decoded, image));
                let is_lossy = self.lossy.is_some() && !exact.contains(&Arc::as_ptr(image));
                entry.insert(cook_image(image, path, original.map_or(&[], |(_, bytes)| bytes), is_lossy)?);
            }
            Ok(name.into())
        };
        let bytes = model.cook(path, &is_named, &mut store)?;
        self.insert(path, bytes)
    }
}

fn cook_image(image: &Image, file: &str, original: &[u8], is_lossy: bool) -> Result<Vec<u8>> {
    let exact = image.cook(file, original)?;
    Ok(is_lossy.then(|| image.to_faithful_jpeg(worthwhile_size(&exact))).flatten().unwrap_or(exact))
}

/// A smaller saving is not worth any loss.
fn worthwhile_size(exact: &[u8]) -> usize {
    exact.len() / 10 * 7
}
