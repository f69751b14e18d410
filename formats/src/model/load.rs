//! Applies a designer's import settings to what a reader found.

use std::sync::Arc;

use super::{
    Blend, Material, Model, Role, attach, clips, parts, placement,
    read::{self, Format, PictureFiles, Purpose, Scene},
    scale,
};
use crate::{
    AssetPath, Error, Result,
    bounds::Aabb,
    import_settings::{ImportSettings, Origin, Volume},
    picture::Picture,
    source::Source,
};

const SCALES: std::ops::RangeInclusive<f32> = 1e-9..=1e6;

impl Model {
    /// Reads the model at `path`, with the textures and companions near it.
    pub fn load(source: &dyn Source, path: &AssetPath, settings: &ImportSettings) -> Result<Self> {
        Ok(Self::load_among(source, path, settings, &|_| ImportSettings::default())?.0)
    }

    /// `settings_of` gives the settings of the models attached to this one.
    pub(crate) fn load_among(
        source: &dyn Source,
        path: &AssetPath,
        settings: &ImportSettings,
        settings_of: &dyn Fn(&AssetPath) -> ImportSettings,
    ) -> Result<(Self, PictureFiles)> {
        let bytes = source.read(path)?;
        if let Some(cooked) = Self::read_cooked(source, path, &bytes)? {
            return Ok((cooked, Vec::new()));
        }
        let mut scene = read::read(source, path, &bytes, settings, Purpose::Use)?;
        let mut picture_files = std::mem::take(&mut scene.picture_files);
        let mut model = finish(scene, path, settings)?;
        for how in &settings.attached {
            // An attached model's own attachments are ignored, so a cycle can't recurse for ever.
            let own = ImportSettings { attached: Vec::new(), ..settings_of(&how.model) };
            let item = Self::load_among(source, &how.model, &own, settings_of).map_err(|error| error.to_string());
            match item.and_then(|(item, files)| attach::attach(&mut model, &item, how).map(|()| files)) {
                Ok(files) => picture_files.extend(files),
                Err(cause) => model.warnings.push(format!("{} was not attached: {cause}", how.model)),
            }
        }
        Ok((model, picture_files))
    }
}

/// Every other file that the model reads with any settings of its own: textures, skins and companions.
pub(crate) fn companions(source: &dyn Source, path: &AssetPath) -> Result<Vec<AssetPath>> {
    let scene = read::read(source, path, &source.read(path)?, &ImportSettings::default(), Purpose::ListFiles)?;
    Ok(scene.files.into_iter().filter(|file| file != path).collect())
}

pub(super) fn finish(scene: Scene, path: &AssetPath, settings: &ImportSettings) -> Result<Model> {
    let Scene { mut model, format, unit, axes: usual_axes, .. } = scene;
    let axes = placement::axes(settings, usual_axes);
    if settings.facing.is_some_and(|facing| facing.direction() != axes.1) {
        model.warnings.push("a model can't face along its up axis, so the facing was not used".into());
    }
    if model.meshes.is_empty() {
        model.warnings.push("the model has no triangles to show".into());
    }
    let marked = parts::honour_suffixes(&mut model);
    restyle(&mut model.materials, settings);
    clips::arrange(&mut model, &settings.clips, axes.0);
    // A GoldSrc model's bind pose is never seen in a game, and often faces another way.
    let any_clip = (format == Format::GoldSrc && !model.clips.is_empty()).then_some(0);
    let idle = [Role::Idle, Role::Walk, Role::Run].into_iter().find_map(|role| model.clips_for(role).next());
    model.resting_clip = idle.or(any_clip);

    let outline = model.outline();
    if !outline.iter().all(|point| point.abs().cmple(glam::Vec3::splat(read::LARGEST_NUMBER)).all()) {
        return Err(Error::new(path, "the model is damaged: its vertices lie absurdly far out"));
    }
    let resting = Aabb::around(outline.iter().copied());
    let guessed = scale::guess(unit, path.stem(), resting.map_or(0.0, |resting| resting.size().max_element()));
    let metres = settings.scale.filter(|scale| SCALES.contains(scale)).unwrap_or(guessed);
    if let Some(scale) = settings.scale.filter(|&scale| scale != metres) {
        model.warnings.push(format!("a scale of {scale} can't be used, so it was guessed"));
    }
    model.choices.guessed_scale = guessed;
    (model.choices.usual_up, model.choices.usual_facing) = (Some(usual_axes.0), Some(usual_axes.1));
    clips::scale_speeds(&mut model, &settings.clips, metres);

    let held =
        matches!(format, Format::Md2 | Format::Quake | Format::GoldSrc) && path.stem().to_lowercase().starts_with("v_");
    let origin = if held && settings.origin == Origin::Automatic { Origin::AsInFile } else { settings.origin };
    model.placement = placement::placement(&model, resting, axes, metres, origin);
    model.settle_pivots(axes.0);
    model.measure(outline);
    model.choose_volume(settings.volume, path.stem(), marked);
    model.parts_collide_as_meshes = model.volume == Volume::Mesh;
    if !settings.hidden_parts.is_empty() {
        model.hidden_meshes = model.meshes.extract_if(.., |mesh| settings.hidden_parts.contains(&mesh.name)).collect();
        model.measure(model.outline());
        model.choose_volume(settings.volume, path.stem(), marked);
    }
    model.volume_fit = settings.volume_fit;
    Ok(model)
}

fn restyle(materials: &mut [Material], settings: &ImportSettings) {
    // Materials that share a texture go on sharing it.
    let mut keyed: Vec<(Arc<Picture>, Arc<Picture>)> = Vec::new();
    for material in materials {
        material.unlit |= settings.unlit;
        material.pixelated |= settings.pixelated;
        let Some(key) = settings.colour_key.filter(|_| !material.pictures.is_empty()) else { continue };
        for picture in &mut material.pictures {
            if let Some((_, done)) = keyed.iter().find(|(original, _)| Arc::ptr_eq(original, picture)) {
                *picture = done.clone();
                continue;
            }
            let (original, copy) = (picture.clone(), Arc::make_mut(picture));
            if material.blend == Blend::OpaqueWithGlow {
                copy.pixels.iter_mut().for_each(|pixel| pixel[3] = 255);
            }
            copy.apply_key(key);
            keyed.push((original, picture.clone()));
        }
        if matches!(material.blend, Blend::Opaque | Blend::OpaqueWithGlow) {
            material.blend = Blend::Masked;
        }
    }
}
