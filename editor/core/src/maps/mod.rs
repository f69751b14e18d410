//! Quake maps: importing one as a level, importing it again, and exporting brushes and a game configuration for
//! TrenchBroom. The file formats themselves are in `ridgeline_import::map`.

mod convert;
mod draft;
mod export;
mod import;
mod light_units;
mod merge;
mod record;
mod report;
mod settle;
mod table;
#[cfg(test)]
mod tests;
mod textures;
mod trenchbroom;

pub use export::{ExportReport, MapExport};
pub use import::MapImport;
pub use report::ImportReport;
pub use ridgeline_import::map::is_map;
pub use table::TABLE_FILE;
pub use trenchbroom::export_game_config;
