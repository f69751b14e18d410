//! Textures: ground, plants, skies, effects and icons.

mod effects;
mod ground;
mod icons;
mod plants;
mod skies;
mod surfaces;
mod trees;

use ridgeline_formats::Result;

use crate::{
    canvas::Canvas,
    encode,
    generator::{AssetGenerator, GeneratedAsset, generators},
};

pub(crate) fn all() -> Vec<AssetGenerator> {
    let sky = |path: &str, canvas: Canvas| Ok(GeneratedAsset::file(path, encode::jpeg(path, &canvas.finish())?));
    [
        generators("ground", ground::ALL, png::<48>),
        generators("surfaces", surfaces::ALL, png::<48>),
        generators("surfaces", surfaces::GLOWING, unlit),
        generators("plants", trees::ALL, png::<128>),
        generators("plants", plants::ALL, png::<128>),
        generators("skies", skies::ALL, sky),
        generators("effects", effects::ALL, png::<256>),
        generators("icons", icons::ALL, png::<128>),
    ]
    .concat()
}

fn png<const COLOURS: usize>(path: &str, canvas: Canvas) -> Result<GeneratedAsset> {
    Ok(GeneratedAsset::file(path, encode::png(path, &canvas.finish(), COLOURS)?))
}

fn unlit(path: &str, canvas: Canvas) -> Result<GeneratedAsset> {
    let mut asset = png::<64>(path, canvas)?;
    asset.settings.unlit = true;
    Ok(asset)
}
