//! Things that stand in a level. Each has its origin at the middle of its base.

mod fixtures;
mod house;
mod landmarks;
mod nature;
mod stores;
mod structures;
mod village;

use ridgeline_formats::{AssetPath, Result};

use crate::{
    recipe::{Product, Recipe, recipes},
    sculpt::{
        Figure,
        export::{goldsrc, three_ds},
    },
};

/// The pieces that the editor snaps to one another.
const BUILDING_SET: &[&str] = &[
    "wall",
    "wall_window",
    "doorway",
    "door",
    "pillar",
    "floor",
    "lift",
    "roof",
    "stairs",
    "ramp",
    "tower",
    "bridge",
    "rampart",
    "gateway",
    "portcullis",
    "fence",
];

pub(super) fn all() -> Vec<Recipe> {
    let still = [fixtures::ALL, house::ALL, landmarks::STILL, nature::ALL, stores::ALL, structures::ALL, village::ALL];
    [recipes("props", &still.concat(), still_prop), recipes("props", landmarks::MOVING, goldsrc)]
        .into_iter()
        .flatten()
        .collect()
}

fn still_prop(path: &str, figure: Figure) -> Result<Product> {
    let mut product = three_ds(path, figure)?;
    product.settings.module = BUILDING_SET.contains(&AssetPath::from(path).stem()).then_some((2.0, 3.0));
    Ok(product)
}
