//! Props. Each has its origin at the middle of its base.

mod fixtures;
mod house;
mod lamps;
mod landmarks;
mod mechanisms;
mod nature;
mod structures;
mod supplies;
mod village;

use ridgeline_formats::{AssetPath, Result};

use crate::{
    generator::{AssetGenerator, GeneratedAsset, generators},
    modelling::{
        ModelBuilder,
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

pub(super) fn all() -> Vec<AssetGenerator> {
    let still = [
        fixtures::ALL,
        house::ALL,
        lamps::ALL,
        landmarks::STILL,
        mechanisms::STILL,
        nature::ALL,
        supplies::ALL,
        structures::ALL,
        village::ALL,
    ];
    let moving = [landmarks::MOVING, mechanisms::MOVING];
    [generators("props", &still.concat(), still_prop), generators("props", &moving.concat(), goldsrc)].concat()
}

fn still_prop(path: &str, model: ModelBuilder) -> Result<GeneratedAsset> {
    let mut asset = three_ds(path, model)?;
    asset.settings.module = BUILDING_SET.contains(&AssetPath::from(path).stem()).then_some((2.0, 3.0));
    Ok(asset)
}
