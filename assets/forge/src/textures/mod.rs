//! Textures: ground, plants, skies, effects, decals and icons.

mod decals;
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
        generators("surfaces", surfaces::METALS, metal),
        generators("surfaces", surfaces::GLASS, glass),
        generators("surfaces", surfaces::NORMAL_MAPS, exact),
        generators("plants", trees::ALL, png::<128>),
        generators("plants", plants::ALL, png::<128>),
        generators("skies", skies::ALL, sky),
        generators("effects", effects::ALL, png::<256>),
        generators("decals", decals::ALL, png::<24>),
        generators("icons", icons::ALL, png::<128>),
    ]
    .concat()
}

fn png<const COLOURS: usize>(path: &str, canvas: Canvas) -> Result<GeneratedAsset> {
    Ok(GeneratedAsset::file(path, encode::png(path, &canvas.finish(), COLOURS)?))
}

/// A highlight would show the steps of a palette.
fn exact(path: &str, canvas: Canvas) -> Result<GeneratedAsset> {
    Ok(GeneratedAsset::file(path, canvas.finish().to_png()?))
}

fn unlit(path: &str, canvas: Canvas) -> Result<GeneratedAsset> {
    let mut asset = png::<64>(path, canvas)?;
    (asset.settings.unlit, asset.settings.surface.glow) = (true, Some(1.0));
    Ok(asset)
}

fn metal(path: &str, canvas: Canvas) -> Result<GeneratedAsset> {
    let mut asset = png::<48>(path, canvas)?;
    (asset.settings.surface.shine, asset.settings.surface.metal) = (Some(0.55), Some(0.4));
    Ok(asset)
}

fn glass(path: &str, canvas: Canvas) -> Result<GeneratedAsset> {
    let mut asset = png::<24>(path, canvas)?;
    (asset.settings.surface.shine, asset.settings.surface.opacity) = (Some(0.8), Some(0.3));
    Ok(asset)
}
