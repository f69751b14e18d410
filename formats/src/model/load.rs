//! Applies a designer's import settings to what a reader found.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    BlendMode, ClipRole, Material, Model, Vertices, attach, clip_names,
    clip_settings::{self, ClipFile},
    parts, placement,
    read::{self, ModelFormat, RawModel, ReadMode, TextureFiles},
    scale::FileSize,
};
use crate::{
    AssetPath, Error, Result,
    bounds::Aabb,
    images::Image,
    import_settings::{ColliderKind, ImportSettings, Origin, SurfaceSettings},
    io::source::Source,
};

const SCALES: std::ops::RangeInclusive<f32> = 1e-9..=1e6;

impl Model {
    /// Reads the model at `path`, with the textures and companions near it.
    pub fn load(source: &dyn Source, path: &AssetPath, settings: &ImportSettings) -> Result<Self> {
        Ok(Self::load_with_attachments(source, path, settings, &|_| ImportSettings::default())?.0)
    }

    /// `settings_of` gives the settings of the models attached to this one, and of its clip files.
    pub(crate) fn load_with_attachments(
        source: &dyn Source,
        path: &AssetPath,
        settings: &ImportSettings,
        settings_of: &dyn Fn(&AssetPath) -> ImportSettings,
    ) -> Result<(Self, TextureFiles)> {
        let bytes = source.read(path)?;
        if let Some(cooked) = Self::read_cooked(source, path, &bytes)? {
            return Ok((cooked, Vec::new()));
        }
        let mut raw = read::read(source, path, &bytes, settings, ReadMode::Load)?;
        let mut texture_files = std::mem::take(&mut raw.texture_files);
        let load_clips = |file: &AssetPath| {
            let library = Self::load_rig(source, file, &settings_of(file)).map_err(|error| error.cause)?;
            library.ok_or_else(|| "it has no bones".to_owned())
        };
        let clip_files = settings.clip_files.iter().map(|file| (file, load_clips(file))).collect();
        // Nothing of such a file can be seen but its clips on other models, so it shows them as those do.
        let settings = &if raw.model.has_only_clips() { for_clip_file(&raw, path, settings) } else { settings.clone() };
        let mut model = apply_settings(raw, path, settings, clip_files)?;
        for attached in &settings.attached {
            // An attached model's own attachments are ignored, so a cycle can't recurse for ever.
            let own = ImportSettings { attached: Vec::new(), clip_files: Vec::new(), ..settings_of(&attached.model) };
            let item = Self::load_with_attachments(source, &attached.model, &own, settings_of)
                .map_err(|error| error.to_string());
            match item.and_then(|(item, files)| attach::attach(&mut model, &item, attached).map(|()| files)) {
                Ok(files) => texture_files.extend(files),
                Err(cause) => model.warnings.push(format!("{} was not attached: {cause}", attached.model)),
            }
        }
        Ok((model, texture_files))
    }

    /// A model as others take clips from it: with only its own, and no textures. None if it has no bones.
    pub fn load_rig(source: &dyn Source, path: &AssetPath, settings: &ImportSettings) -> Result<Option<Self>> {
        let raw = read::read(source, path, &source.read(path)?, settings, ReadMode::ListFiles)?;
        if raw.model.bones.is_empty() {
            return Ok(None);
        }
        let settings = for_clip_file(&raw, path, settings);
        apply_settings(raw, path, &settings, Vec::new()).map(Some)
    }

    pub fn has_only_clips(&self) -> bool {
        self.meshes.is_empty() && self.hidden_meshes.is_empty() && !self.clips.is_empty() && !self.bones.is_empty()
    }
}

/// `settings`, with the names and roles that importing the file would have added.
pub(super) fn for_clip_file(raw: &RawModel, path: &AssetPath, settings: &ImportSettings) -> ImportSettings {
    let mut clip_names = default_clip_names(raw, path);
    clip_names.retain(|name, _| settings.clips.iter().all(|clip| clip.name != *name));
    clip_names.extend(settings.clip_names.clone());
    ImportSettings { clip_names, best_clips: true, ..settings.clone() }
}

fn default_clip_names(raw: &RawModel, path: &AssetPath) -> BTreeMap<String, String> {
    if raw.format == ModelFormat::Gltf { clip_names::from_file(&raw.model, path) } else { BTreeMap::new() }
}

/// Every other file that the model reads with any settings of its own: textures, skins and companions.
pub fn companions(source: &dyn Source, path: &AssetPath) -> Result<Vec<AssetPath>> {
    let raw = read::read(source, path, &source.read(path)?, &ImportSettings::default(), ReadMode::ListFiles)?;
    Ok(raw.files.into_iter().filter(|file| file != path).collect())
}

/// What the model's scale is chosen from, found without decoding its textures. None if it can't be read.
pub(crate) fn measure(source: &dyn Source, path: &AssetPath, settings: &ImportSettings) -> Option<FileSize> {
    let raw = read::read(source, path, &source.read(path).ok()?, settings, ReadMode::ListFiles).ok()?;
    apply_settings(raw, path, settings, Vec::new()).ok()?.choices.size
}

pub(super) fn apply_settings(
    raw: RawModel,
    path: &AssetPath,
    settings: &ImportSettings,
    clip_files: Vec<ClipFile>,
) -> Result<Model> {
    let clip_names = default_clip_names(&raw, path);
    let RawModel { mut model, format, unit, axes: usual_axes, .. } = raw;
    model.choices.clip_names = clip_names;
    let axes = placement::axes(settings, usual_axes);
    if settings.facing.is_some_and(|facing| facing.direction() != axes.1) {
        model.warnings.push("a model can't face along its up axis, so the facing was not used".into());
    }
    if model.meshes.is_empty() && !model.has_only_clips() {
        model.warnings.push("the model has no triangles to show".into());
    }
    let marked = parts::apply_collision_suffixes(&mut model);
    apply_material_settings(&mut model.materials, settings);
    apply_surface_settings(&mut model.materials, &settings.surface);
    clip_settings::apply_settings(&mut model, settings, clip_files, axes.0);
    // A GoldSrc model's bind pose is never seen in a game, and often faces another way.
    let any_clip = (format == ModelFormat::GoldSrc && !model.clips.is_empty()).then_some(0);
    let resting_roles = [ClipRole::Idle, ClipRole::Walk, ClipRole::Run];
    model.resting_clip = resting_roles.into_iter().find_map(|role| model.clips_for(role).next()).or(any_clip);

    let outline = model.visible_positions();
    if !outline.iter().all(|point| point.abs().cmple(glam::Vec3::splat(read::MAX_COORDINATE)).all()) {
        return Err(Error::new(path, "the model is damaged: its vertices lie absurdly far out"));
    }
    let resting = Aabb::from_points(outline.iter().copied());
    let longest = resting.map_or(0.0, |resting| resting.size().max_element());
    let size = FileSize { format, unit, longest, is_character: has_bending_skin(&model) };
    let guessed = size.scale();
    let metres = settings.scale.filter(|scale| SCALES.contains(scale)).unwrap_or(guessed);
    if let Some(scale) = settings.scale.filter(|&scale| scale != metres) {
        model.warnings.push(format!("a scale of {scale} can't be used, so it was guessed"));
    }
    (model.choices.size, model.choices.guessed_scale) = (Some(size), guessed);
    (model.choices.default_up, model.choices.default_facing) = (Some(usual_axes.0), Some(usual_axes.1));
    clip_settings::scale_speeds(&mut model, &settings.clips, metres);

    let is_view_model = matches!(format, ModelFormat::Md2 | ModelFormat::Quake | ModelFormat::GoldSrc)
        && path.stem().to_lowercase().starts_with("v_");
    let origin = if is_view_model && settings.origin == Origin::Automatic { Origin::AsInFile } else { settings.origin };
    model.placement = placement::placement(&model, resting, axes, metres, origin);
    model.assign_missing_pivots(axes.0);
    model.update_bounds(outline);
    model.choose_collider(settings.volume, path.stem(), marked);
    model.parts_collide_as_meshes = model.volume == ColliderKind::Mesh;
    if !settings.hidden_parts.is_empty() {
        model.hidden_meshes = model.meshes.extract_if(.., |mesh| settings.hidden_parts.contains(&mesh.name)).collect();
        model.update_bounds(model.visible_positions());
        model.choose_collider(settings.volume, path.stem(), marked);
    }
    model.volume_fit = settings.volume_fit;
    Ok(model)
}

/// A machine's moving parts each follow one bone.
fn has_bending_skin(model: &Model) -> bool {
    let is_shared = |weights: &[f32; 4]| weights.iter().filter(|&&weight| weight > 0.0).count() > 1;
    model
        .meshes
        .iter()
        .any(|it| matches!(&it.vertices, Vertices::Skinned { weights, .. } if weights.iter().any(is_shared)))
}

fn apply_material_settings(materials: &mut [Material], settings: &ImportSettings) {
    // Materials that share a texture go on sharing it.
    let mut keyed: Vec<(Arc<Image>, Arc<Image>)> = Vec::new();
    for material in materials {
        material.unlit |= settings.unlit;
        material.pixelated |= settings.pixelated;
        let Some(key) = settings.colour_key.filter(|_| !material.textures.is_empty()) else { continue };
        for texture in &mut material.textures {
            if let Some((_, done)) = keyed.iter().find(|(original, _)| Arc::ptr_eq(original, texture)) {
                *texture = done.clone();
                continue;
            }
            let (original, copy) = (texture.clone(), Arc::make_mut(texture));
            if material.blend == BlendMode::OpaqueWithGlow {
                copy.pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
            }
            copy.apply_colour_key(key);
            keyed.push((original, texture.clone()));
        }
        if matches!(material.blend, BlendMode::Opaque | BlendMode::OpaqueWithGlow) {
            material.blend = BlendMode::Masked;
        }
    }
}

/// A glow scales the light that the file gives off. If there is none, all of the model glows.
fn apply_surface_settings(materials: &mut [Material], surface: &SurfaceSettings) {
    let has_own_glow = materials.iter().any(|material| material.emissive != [0.0; 3]);
    for material in materials {
        material.apply_surface(surface);
        match surface.glow {
            Some(glow) if has_own_glow => material.emissive = material.emissive.map(|channel| channel * glow),
            // A cooked model keeps only one frame of a map.
            Some(glow) if glow > 0.0 => material.glow_with(Vec::from_iter(material.textures.first().cloned()), glow),
            _ => {}
        }
    }
}
