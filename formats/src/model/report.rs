//! What `ridgeline inspect` says about a model.

use std::fmt;

use serde::Serialize;

use super::{
    load,
    read::{self, ModelFormat, ReadMode},
};
use crate::{AssetPath, Result, bounds::Aabb, import_settings::ImportSettings, io::source::Source};

/// Counts and bounds are those of the file itself, in its own axes and units. What a format lacks is absent.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ModelReport {
    pub format: ModelFormat,
    /// As stored: each mesh once, and the first option of each body part.
    pub triangles: usize,
    /// As shown, where that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub triangles_instanced: Option<usize>,
    pub frames: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skins: Option<usize>,
    pub clips: usize,
    pub bones: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub textures: Option<usize>,
    /// Around the first frame or the bind pose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds_min: Option<[f32; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds_max: Option<[f32; 3]>,
    /// Metres to one unit, as guessed.
    pub scale: f32,
    /// Width, height and length in metres, at that scale.
    pub size: [f32; 3],
    pub clip_names: Vec<String>,
    pub parts: Vec<String>,
    pub missing_textures: Vec<String>,
    pub warnings: Vec<String>,
}

pub fn inspect(source: &dyn Source, path: &AssetPath) -> Result<ModelReport> {
    let settings = ImportSettings::default();
    let raw = read::read(source, path, &source.read(path)?, &settings, ReadMode::Load)?;
    let own = &raw.model.meshes[..raw.model.meshes.len() - raw.weapon_meshes];
    let bounds = Aabb::from_points(raw.model.rest_positions(own.iter()));
    let shown: usize = own.iter().map(|mesh| mesh.triangles.len()).sum();
    let (format, counts, missing_textures) = (raw.format, raw.counts, raw.missing_textures.clone());
    let triangles = counts.stored_triangles.unwrap_or(shown);
    let settings = load::for_clip_file(&raw, path, &settings);
    let model = load::apply_settings(raw, path, &settings, Vec::new())?;
    Ok(ModelReport {
        format,
        triangles,
        triangles_instanced: (shown != triangles).then_some(shown),
        frames: model.choices.frames,
        skins: counts.skins,
        clips: counts.clips.unwrap_or(model.clips.len()),
        bones: model.bones.len(),
        textures: counts.textures,
        bounds_min: bounds.map(|bounds| bounds.min.into()),
        bounds_max: bounds.map(|bounds| bounds.max.into()),
        scale: model.choices.guessed_scale,
        size: model.bounds.map_or([0.0; 3], |bounds| bounds.size().into()),
        clip_names: model.clips.into_iter().map(|clip| clip.name).collect(),
        parts: model.parts.into_iter().map(|part| part.name).collect(),
        missing_textures,
        warnings: model.warnings,
    })
}

/// The other files that a model names.
pub struct References {
    pub found: Vec<AssetPath>,
    /// As the model states them.
    pub missing_textures: Vec<String>,
}

/// Decodes no texture.
pub fn references(source: &dyn Source, path: &AssetPath, bytes: &[u8]) -> Result<References> {
    let raw = read::read(source, path, bytes, &ImportSettings::default(), ReadMode::ListFiles)?;
    Ok(References { found: raw.files.into_iter().collect(), missing_textures: raw.missing_textures })
}

impl fmt::Display for ModelReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |count: usize| (count > 0).then(|| count.to_string());
        let list = |names: &[String]| (!names.is_empty()).then(|| names.join(", "));
        let [width, height, length] = self.size;
        let size = format!("{width:.2} m wide, {height:.2} m high, {length:.2} m long, at {} m a unit", self.scale);
        let rows = [
            ("triangles", Some(self.triangles.to_string())),
            ("instanced", self.triangles_instanced.and_then(count)),
            ("frames", count(self.frames)),
            ("skins", self.skins.and_then(count)),
            ("textures", self.textures.and_then(count)),
            ("bones", count(self.bones)),
            ("bounds", self.bounds_min.zip(self.bounds_max).map(|(min, max)| format!("{min:?} to {max:?}"))),
            ("size", self.bounds_min.map(|_| size)),
            ("clips", list(&self.clip_names)),
            ("parts", list(&self.parts)),
        ];
        write!(f, "{:<10} {}", "format", self.format)?;
        let warnings = self.warnings.iter().map(|warning| ("warning", Some(warning.clone())));
        let mut filled = rows.into_iter().chain(warnings).filter_map(|(label, value)| Some((label, value?)));
        filled.try_for_each(|(label, value)| write!(f, "\n{label:<10} {value}"))
    }
}
