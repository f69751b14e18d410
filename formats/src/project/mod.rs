//! A project on disk: `game.ron`, `definitions.ron`, `assets.ron`, `levels/` and `assets/`.

mod actions;
pub mod definitions;
mod game;
mod level;
mod migrations;
pub mod object;
pub mod prefab;
pub mod ranges;
pub mod story;
mod terrain;
pub mod visit;
pub mod waypoint;

pub use definitions::Definitions;
pub use game::{Credit, Game, Theme};
pub(crate) use level::check_ranges;
pub use level::{Environment, Level, MERGE_SETTINGS};
pub(crate) use terrain::files::read_heights;
pub use terrain::{
    MAX_LAYERS, MAX_SAMPLES, Terrain, TerrainLayer,
    files::{TERRAIN_VERSION, TerrainConflict},
    heights::{HeightTile, Heights, Region, TILE},
    mask::{Mask, MaskTile},
    paint::{LayerWeights, TerrainTile, blend_layer},
};
pub use visit::Visit;

use serde::{Deserialize, Serialize};

use crate::{
    Result,
    import_settings::ImportTable,
    io::source::{Files, Source},
    text::versioned::{self, Version, Versioned},
};

pub const GAME_FILE: &str = "game.ron";
const DEFINITIONS_FILE: &str = "definitions.ron";
const IMPORTS_FILE: &str = "assets.ron";
pub const IMPORTS_VERSION: u32 = ImportsFile::VERSION;

/// Names one object, waypoint, link, route, trigger or ground layer of a level for as long as it exists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Id(pub u32);

impl Id {
    /// Names nothing.
    pub const NONE: Self = Self(0);
}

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
    pub imports: ImportTable,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ImportsFile {
    version: Version<1>,
    #[serde(default, deserialize_with = "crate::text::unique::keys")]
    assets: ImportTable,
}

impl Versioned for ImportsFile {}

impl Project {
    pub fn read(source: &dyn Source) -> Result<Self> {
        let game = Game::read(&source.read(GAME_FILE)?)?;
        let definitions = versioned::read(DEFINITIONS_FILE, &source.read(DEFINITIONS_FILE)?)?;
        let imports: ImportsFile = versioned::read(IMPORTS_FILE, &source.read(IMPORTS_FILE)?)?;
        Ok(Self { game, definitions, imports: imports.assets })
    }

    /// For a new folder.
    pub fn to_files(&self) -> Result<Files> {
        self.to_files_over(&Files::new())
    }

    /// Keeps the comments and the layout of the files in `source`.
    pub fn to_files_over(&self, source: &dyn Source) -> Result<Files> {
        fn file(name: &str, value: &impl Versioned, source: &dyn Source) -> Result<(String, Vec<u8>)> {
            Ok((name.into(), versioned::write_over(name, value, source.read(name).ok().as_deref())?))
        }
        Ok(Files::from([
            file(GAME_FILE, &self.game, source)?,
            file(DEFINITIONS_FILE, &self.definitions, source)?,
            file(IMPORTS_FILE, &ImportsFile { version: Version, assets: self.imports.clone() }, source)?,
        ]))
    }

    /// Those of its own files in `source` that are of an earlier version.
    pub fn outdated_files(source: &dyn Source) -> Vec<&'static str> {
        fn outdated<T: Versioned>(file: &'static str, source: &dyn Source) -> Option<&'static str> {
            (versioned::version(&source.read(file).ok()?)? < T::VERSION).then_some(file)
        }
        let game = outdated::<Game>(GAME_FILE, source);
        let definitions = outdated::<Definitions>(DEFINITIONS_FILE, source);
        [game, definitions, outdated::<ImportsFile>(IMPORTS_FILE, source)].into_iter().flatten().collect()
    }
}
