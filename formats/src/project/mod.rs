//! A project on disk: `game.ron`, `definitions.ron`, `assets.ron`, `levels/` and `assets/`.

mod asset_paths;
pub mod definitions;
mod game;
mod heights;
mod level;
mod mask;
pub mod object;
pub mod story;
mod terrain;
mod terrain_cover;
mod terrain_images;
pub mod waypoint;

pub use definitions::Definitions;
pub use game::{Credit, Game, Theme};
pub use heights::{Heights, Region, TILE, Tile};
pub use level::{Environment, Level};
pub use mask::{Mask, MaskTile};
pub use terrain::{Layer, MAX_LAYERS, MAX_SAMPLES, Terrain};
pub use terrain_cover::{Shares, TerrainTile, coated};

use serde::{Deserialize, Serialize};

use crate::{
    Result,
    import_settings::Imports,
    source::{Files, Source},
    text::{self, Version},
};

pub const GAME_FILE: &str = "game.ron";
const DEFINITIONS_FILE: &str = "definitions.ron";
const IMPORTS_FILE: &str = "assets.ron";

/// Names one object, waypoint, link, route or trigger of a level for as long as it exists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(pub u32);

impl std::fmt::Display for Id {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// sRGB.
pub type Colour = [u8; 3];

/// All that the levels share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    pub game: Game,
    pub definitions: Definitions,
    pub imports: Imports,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ImportsFile {
    version: Version,
    #[serde(default, deserialize_with = "crate::unique::keys")]
    assets: Imports,
}

impl Project {
    pub fn read(source: &dyn Source) -> Result<Self> {
        let game: Game = text::read(GAME_FILE, &source.read(GAME_FILE)?)?;
        game.validate()?;
        let definitions = text::read(DEFINITIONS_FILE, &source.read(DEFINITIONS_FILE)?)?;
        let imports: ImportsFile = text::read(IMPORTS_FILE, &source.read(IMPORTS_FILE)?)?;
        Ok(Self { game, definitions, imports: imports.assets })
    }

    pub fn to_files(&self) -> Result<Files> {
        let imports = ImportsFile { version: Version, assets: self.imports.clone() };
        Ok(Files::from([
            (GAME_FILE.into(), text::write(GAME_FILE, &self.game, 2)?),
            (DEFINITIONS_FILE.into(), text::write(DEFINITIONS_FILE, &self.definitions, 3)?),
            (IMPORTS_FILE.into(), text::write(IMPORTS_FILE, &imports, 2)?),
        ]))
    }
}
