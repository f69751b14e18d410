//! Hands a file to the converter for its kind.

use ridgeline_formats::{
    AssetPath, Result,
    assets::AssetKind,
    images::{self, Image, skybox},
    io::source::Source,
};

use crate::{
    Converted,
    image::{self, Format},
    model, sky, sound,
};

/// None for a file that needs no conversion. Also gives `wanted` back, or the kind that the file has turned out to be.
pub(super) fn convert(
    source: &dyn Source,
    path: &AssetPath,
    bytes: &[u8],
    wanted: Option<AssetKind>,
) -> Result<Option<(Converted, Option<AssetKind>)>> {
    let format = Format::of(bytes);
    let converted = if format.is_none() && !images::is_image(bytes) {
        model::convert(source, path)?.map_or_else(|| sound::convert(source, path), |model| Ok(Some(model)))?
    } else if wanted.map_or_else(|| sky::named_faces(source, path).is_some(), |kind| kind == AssetKind::Sky) {
        sky::convert(source, path)?
    } else if wanted.is_none() && matches!(format, Some(Format::Radiance | Format::OpenExr)) {
        // Most are skies, whatever their size and name, and a sky is exposed differently.
        match sky::convert(source, path)?.filter(has_sky_shape) {
            Some(sky) => return Ok(Some((sky, Some(AssetKind::Sky)))),
            None => image::convert(source, path)?,
        }
    } else {
        image::convert(source, path)?
    };
    Ok(converted.map(|converted| (converted, wanted)))
}

fn has_sky_shape(Converted { path, files, .. }: &Converted) -> bool {
    Image::read(path, &files[&**path])
        .is_ok_and(|image| image.width >= image.height * 2 || skybox::is_unfolded_cube(&image))
}
