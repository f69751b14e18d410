//! The asset cache, shared by the editor, the simulation and the shipped game.

mod brush_model;
pub mod heightmap;
pub mod import;
mod texture_maps;

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

pub use self::{brush_model::FRAMES_PER_SECOND, texture_maps::glow_map_path};
pub use crate::io::path::AssetKind;
use crate::{
    AssetPath, Error, Result,
    audio::Sound,
    images::{Image, skybox::Sky},
    import_settings::{ImportSettings, ImportTable, SurfaceSettings},
    io::{
        file_type,
        source::{DirEntry, Source},
    },
    model::Model,
    project::{
        Definitions, Visit,
        object::{Object, ObjectKind},
        script,
    },
    text::stable_hash,
};

/// Loads each asset once. Failures are remembered too, so asking every frame is cheap.
pub struct Assets {
    source: Arc<dyn Source>,
    imports: Mutex<ImportTable>,
    models: Cache<(AssetPath, Option<String>), Model>,
    brush_models: Cache<u64, Model>,
    surfaces: Cache<AssetPath, brush_model::SurfaceFrames>,
    textures: Cache<AssetPath, Image>,
    /// What each folder holds, for finding textures' maps.
    folders: Cache<String, [DirEntry]>,
    skies: Cache<AssetPath, Sky>,
    sounds: Cache<AssetPath, Sound>,
    fonts: Cache<AssetPath, [u8]>,
    scripts: Cache<AssetPath, str>,
}

impl Assets {
    pub fn new(source: Arc<dyn Source>, imports: ImportTable) -> Self {
        Self {
            source,
            imports: Mutex::new(imports),
            models: Cache::new(),
            brush_models: Cache::new(),
            surfaces: Cache::new(),
            textures: Cache::new(),
            folders: Cache::new(),
            skies: Cache::new(),
            sounds: Cache::new(),
            fonts: Cache::new(),
            scripts: Cache::new(),
        }
    }

    pub fn source(&self) -> &dyn Source {
        &*self.source
    }

    pub fn settings(&self, path: &AssetPath) -> ImportSettings {
        self.imports.lock().unwrap_or_else(PoisonError::into_inner).get(path).cloned().unwrap_or_default()
    }

    /// Changes an asset's settings and invalidates what was loaded with the old ones.
    pub fn set_settings(&self, path: &AssetPath, settings: ImportSettings) {
        self.imports.lock().unwrap_or_else(PoisonError::into_inner).insert(path.clone(), settings);
        let uses = |settings: ImportSettings| {
            settings.clip_files.contains(path) || settings.attached.iter().any(|attached| attached.model == *path)
        };
        self.models.invalidate(|key| key.0 == *path || uses(self.settings(&key.0)));
        self.brush_models.invalidate(|_| !script::is_script(path));
        self.surfaces.invalidate(|key| key == path || texture_maps::is_map_of(path, key, &self.settings(key).surface));
        self.textures.invalidate(|key| key == path);
        self.skies.invalidate(|key| key == path);
        self.sounds.invalidate(|key| key == path);
        self.fonts.invalidate(|key| key == path);
        self.scripts.invalidate(|key| key == path);
    }

    /// Invalidates everything that may depend on a changed file. Models and skies find their textures and
    /// faces by name, in many places, so a changed texture or companion makes them all load again.
    pub fn invalidate_file(&self, path: &AssetPath) {
        self.folders.invalidate(|folder| folder == path.folder());
        self.set_settings(path, self.settings(path));
        if !crate::audio::EXTENSIONS.contains(&path.extension().as_str()) && !script::is_script(path) {
            self.models.invalidate(|_| true);
            self.invalidate_skies();
        }
    }

    pub fn invalidate_skies(&self) {
        self.skies.invalidate(|_| true);
    }

    /// Drops the models and textures that only the cache still refers to.
    pub fn evict_unused(&self) {
        self.models.evict_unused();
        self.brush_models.evict_unused();
        self.surfaces.evict_unused();
        self.textures.evict_unused();
    }

    /// The model of a prop, enemy or pickup.
    pub fn object_model(&self, object: &Object, definitions: &Definitions) -> Option<Result<Arc<Model>>> {
        self.prop_model(object).or_else(|| Some(self.model(object.model(definitions)?.0)))
    }

    /// The model of a prop. That of brushwork is costly, and is only for an object that is drawn on its own.
    pub fn prop_model(&self, object: &Object) -> Option<Result<Arc<Model>>> {
        let ObjectKind::Prop(prop) = &object.kind else { return None };
        if !prop.is_brushwork() {
            return Some(self.model_part(&prop.model, prop.part.as_deref()));
        }
        let key =
            stable_hash(&(&prop.shape, &prop.room, &prop.brushes, object.position, object.rotation, object.scale));
        Some(self.brush_models.get(&key, || {
            // Each step of a drag makes a new one.
            self.brush_models.evict_unused();
            Ok(self.build_brush_model(object).into())
        }))
    }

    /// The whole model, with its import settings applied.
    pub fn model(&self, path: &AssetPath) -> Result<Arc<Model>> {
        self.model_part(path, None)
    }

    /// One named part of a model with its pivot at the origin, or the whole model.
    pub fn model_part(&self, path: &AssetPath, part: Option<&str>) -> Result<Arc<Model>> {
        self.models.get(&(path.clone(), part.map(String::from)), || {
            let settings = self.settings(path).clamped();
            let Some(name) = part else {
                let loaded =
                    Model::load_with_attachments(self.source(), path, &settings, &|it| self.settings(it).clamped());
                return loaded.map(|(model, _)| Arc::new(model));
            };
            let missing = || Error::new(path, format!("this model has no part named \"{name}\""));
            self.model(path)?.part(name, settings.volume).map(Arc::new).ok_or_else(missing)
        })
    }

    pub fn texture(&self, path: &AssetPath) -> Result<Arc<Image>> {
        self.textures.get(path, || {
            let mut texture = Image::read(path, &self.source.read(path)?)?;
            if let Some(key) = self.settings(path).colour_key {
                texture.apply_colour_key(key);
            }
            Ok(Arc::new(texture))
        })
    }

    /// A texture's surface settings as they are drawn: within their ranges, and with the maps that lie beside it.
    pub fn surface(&self, texture: &AssetPath) -> SurfaceSettings {
        let folder = self.folders.get(&texture.folder().into(), || Ok(self.source.list(texture.folder()).into()));
        self.settings(texture).surface.clamped().with_found_maps(texture, folder.as_deref().unwrap_or_default())
    }

    pub fn sky(&self, path: &AssetPath) -> Result<Arc<Sky>> {
        self.skies.get(path, || Sky::read(self.source(), path).map(Arc::new))
    }

    pub fn sound(&self, path: &AssetPath) -> Result<Arc<Sound>> {
        self.sounds.get(path, || Sound::read(path, &self.source.read(path)?).map(Arc::new))
    }

    /// A script's source.
    pub fn script(&self, path: &AssetPath) -> Result<Arc<str>> {
        self.scripts.get(path, || script::read(self.source(), path).map(Arc::from))
    }

    /// Loads an asset of any kind, and returns its warnings.
    pub fn load(&self, kind: AssetKind, path: &AssetPath) -> Result<Vec<String>> {
        match kind {
            AssetKind::Model => return Ok(self.model(path)?.warnings.clone()),
            AssetKind::Texture => {
                self.texture(path)?;
                let failures = Vec::from_iter(self.surface(path).maps().filter_map(|map| self.texture(map).err()));
                return Ok(failures.iter().map(|error| format!("one of its maps was left out: {error}")).collect());
            }
            AssetKind::Sky => self.sky(path).map(drop),
            AssetKind::Sound => self.sound(path).map(drop),
            AssetKind::Script => self.script(path).map(drop),
            AssetKind::File => self.font_bytes(path).map(drop),
        }
        .map(|()| Vec::new())
    }

    /// As [`Self::load`], and also decodes what loading defers: a clip's sounds, and cooked textures and audio.
    pub fn validate(&self, kind: AssetKind, path: &AssetPath) -> Result<Vec<String>> {
        match kind {
            AssetKind::Model => {
                let model = self.model(path)?;
                model.validate_packed_textures(path)?;
                model.sounds().into_iter().try_for_each(|sound| self.sound(sound)?.validate(sound))?;
            }
            AssetKind::Sound => self.sound(path)?.validate(path)?,
            AssetKind::File => file_type::validate_font(path, &self.font_bytes(path)?)?,
            AssetKind::Texture | AssetKind::Sky | AssetKind::Script => {}
        }
        self.load(kind, path)
    }

    /// The bytes of a font, which the runtime's libraries decode themselves.
    pub fn font_bytes(&self, path: &AssetPath) -> Result<Arc<[u8]>> {
        self.fonts.get(path, || self.source.read(path).map(Arc::from))
    }
}

struct Cache<K, T: ?Sized>(Mutex<BTreeMap<K, Result<Arc<T>>>>);

impl<K: Ord + Clone, T: ?Sized> Cache<K, T> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn get(&self, key: &K, load: impl FnOnce() -> Result<Arc<T>>) -> Result<Arc<T>> {
        let entries = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(found) = entries().get(key) {
            return found.clone();
        }
        // Loaded unlocked, so that a slow asset on one thread never stalls another.
        let loaded = load();
        entries().entry(key.clone()).or_insert(loaded).clone()
    }

    fn evict_unused(&self) {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        entries.retain(|_, entry| entry.as_ref().is_ok_and(|asset| Arc::strong_count(asset) > 1));
    }

    fn invalidate(&self, stale: impl Fn(&K) -> bool) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).retain(|key, _| !stale(key));
    }
}
