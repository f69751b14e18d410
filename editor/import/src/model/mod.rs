//! Converts models that the game doesn't read into plain GLB, and their textures into PNG.

mod fbx;
mod glb;
mod gltf;
#[cfg(test)]
mod tests;
mod textures;

use ridgeline_formats::{
    AssetPath, Result,
    io::source::Source,
    model::{self, ModelFormat, ModelReport},
};

use crate::{Converted, Overlay};
use textures::Textures;

/// Of the models that are always converted.
pub const EXTENSIONS: &[&str] = &["fbx"];

/// None for a model that the game reads as it is, and for any other kind of file.
///
/// The result's files are the model and the textures that were converted. Its other textures stay in `source`.
pub fn convert(source: &dyn Source, path: &AssetPath) -> Result<Option<Converted>> {
    let bytes = source.read(path)?;
    let mut textures = Textures::new(source, path);
    let mut warnings = Vec::new();
    let glb = if fbx::recognise(&bytes) {
        Some(fbx::convert(path, &bytes, &mut textures, &mut warnings)?)
    } else {
        gltf::convert(source, path, &bytes, &mut textures, &mut warnings)?
    };
    let (new_path, bytes) = match glb {
        Some(glb) => (AssetPath::join(path.folder(), &format!("{}.glb", path.stem())), glb.into_bytes()?),
        None => {
            textures.convert_references(&bytes);
            if textures.converted.is_empty() && textures.warnings.is_empty() {
                return Ok(None);
            }
            (path.clone(), bytes)
        }
    };
    let mut files = textures.converted;
    files.insert(new_path.to_string(), bytes);
    warnings.extend(textures.warnings);
    Ok(Some(Converted { path: new_path, files, warnings }))
}

/// Describes a model as it would be once imported.
pub fn inspect(source: &dyn Source, path: &AssetPath) -> Result<ModelReport> {
    let Some(converted) = convert(source, path)? else { return model::inspect(source, path) };
    let overlay = Overlay { files: converted.files, source };
    let mut report = model::inspect(&overlay, &converted.path).map_err(|mut error| {
        error.file = path.to_string();
        error
    })?;
    if fbx::recognise(&source.read(path)?) {
        report.format = ModelFormat::Fbx;
    }
    report.warnings.splice(0..0, converted.warnings);
    Ok(report)
}
