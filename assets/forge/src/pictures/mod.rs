//! Everything flat: ground, plants, skies, effects and icons.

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
    recipe::{Product, Recipe, recipes},
};

pub(crate) fn all() -> Vec<Recipe> {
    let sky = |path: &str, canvas: Canvas| Ok(Product::file(path, encode::jpeg(path, &canvas.finish())?));
    let groups = [
        recipes("ground", ground::ALL, png::<48>),
        recipes("surfaces", surfaces::ALL, png::<48>),
        recipes("plants", trees::ALL, png::<128>),
        recipes("plants", plants::ALL, png::<128>),
        recipes("skies", skies::ALL, sky),
        recipes("effects", effects::ALL, png::<256>),
        recipes("icons", icons::ALL, png::<128>),
    ];
    groups.into_iter().flatten().collect()
}

fn png<const COLOURS: usize>(path: &str, canvas: Canvas) -> Result<Product> {
    Ok(Product::file(path, encode::png(path, &canvas.finish(), COLOURS)?))
}
