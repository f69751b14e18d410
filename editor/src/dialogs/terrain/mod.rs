//! The dialogs that replace the whole terrain. Each shows a map of what it would make.

mod generator;
mod heightmap;
mod parts;
mod range;
mod resize;

pub(crate) use heightmap::HeightmapImport;
pub(crate) use parts::{TerrainForm, TerrainWork};

use ridgeline_formats::project::Level;

pub(crate) fn generator(context: &eframe::egui::Context, level: &Level) -> Box<dyn TerrainForm> {
    Box::new(generator::Generator::new(context, level))
}

pub(crate) fn resizer(level: &Level) -> Box<dyn TerrainForm> {
    Box::new(resize::Resizer::new(level))
}

pub(crate) fn range_setter(level: &Level) -> Box<dyn TerrainForm> {
    Box::new(range::RangeSetter::new(&level.terrain))
}
