//! Cooks assets for a game's pack. They are written from the parsed data, so no metadata of the source files ships.

use std::{
    collections::{BTreeSet, btree_map::Entry},
    sync::Arc,
};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    AssetPath, Error, Result,
    assets::AssetKind,
    audio::Sound,
    images::{Image, skybox::Sky},
    import_settings::{ImportSettings, ImportTable},
    io::{
        file_type,
        source::{Files, MAX_FILE_BYTES, RecordingSource, Source},
    },
    model::Model,
};

pub struct Cooker<'a> {
    source: Arc<dyn Source>,
    imports: &'a ImportTable,
    text: Vec<&'a [u8]>,
    cooked: Files,
    /// The designer's files that went into them.
    originals: BTreeSet<String>,
}

impl<'a> Cooker<'a> {
    /// `text` is the RON that ships. A part or clip keeps its name only if that text has the name too.
    pub fn new(source: Arc<dyn Source>, imports: &'a ImportTable, text: Vec<&'a [u8]>) -> Self {
        Self { source, imports, text, cooked: Files::new(), originals: BTreeSet::new() }
    }

    /// Cooks an asset, with the textures, faces and sounds that it needs.
    pub fn add(&mut self, kind: AssetKind, path: &AssetPath) -> Result<()> {
        let source = RecordingSource::new(self.source.clone());
        match kind {
            AssetKind::Model => self.add_model(&source, path)?,
            AssetKind::Texture => self.add_image(path, &source.read(path)?)?,
            AssetKind::Sky => {
                Sky::read(&source, path)?;
                source.take_files().iter().try_for_each(|(face, bytes)| self.add_image(face, bytes))?;
            }
            AssetKind::Sound => self.insert(path, Sound::read(path, &source.read(path)?)?.cook(path)?)?,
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
            let ImportSettings { pixelated, unlit, colour_key, volume, author, licence, .. } = settings.clone();
            let kept = ImportSettings { pixelated, unlit, colour_key, volume, author, licence, ..Default::default() };
            (path.clone(), kept)
        };
        (self.cooked, in_use.map(shipped).collect())
    }

    fn insert(&mut self, path: &str, bytes: Vec<u8>) -> Result<()> {
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Error::new(path, format!("in a game it would be larger than {} MB", MAX_FILE_BYTES >> 20)));
        }
        self.originals.insert(path.into());
        self.cooked.insert(path.into(), bytes);
        Ok(())
    }

    fn add_image(&mut self, path: &str, original: &[u8]) -> Result<()> {
        self.insert(path, Image::read(path, original)?.cook(path, original)?)
    }

    fn add_model(&mut self, source: &dyn Source, path: &AssetPath) -> Result<()> {
        let settings_of = |path: &AssetPath| self.imports.get(path).cloned().unwrap_or_default();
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
        // Named by their pixels, so that models share them and the designer's file names don't ship.
        let mut store = |image: &Arc<Image>| {
            let hash = xxh3_64_with_seed(image.pixels.as_flattened(), image.width.into());
            let name = format!("textures/{hash:016x}");
            if let Entry::Vacant(entry) = self.cooked.entry(name.clone()) {
                let original = texture_files.iter().find(|(decoded, _)| Arc::ptr_eq(decoded, image));
                entry.insert(image.cook(path, original.map_or(&[], |(_, bytes)| bytes))?);
            }
            Ok(name.into())
        };
        let bytes = model.cook(path, &is_named, &mut store)?;
        self.insert(path, bytes)
    }
}
