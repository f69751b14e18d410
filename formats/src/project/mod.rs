//! A project on disk: `game.ron`, `definitions.ron`, `assets.ron`, `levels/` and `assets/`.

mod actions;
pub mod atmosphere;
pub mod behaviours;
pub mod brushwork;
pub mod definitions;
mod game;
mod grade;
mod level;
pub mod light;
mod migrations;
pub mod object;
pub mod prefab;
pub mod ranges;
pub mod room;
pub mod script;
pub mod story;
mod terrain;
pub mod visit;
pub mod waypoint;

pub use definitions::Definitions;
pub use game::{Credit, Game, Theme};
pub use grade::Grade;
pub(crate) use level::check_ranges;
pub use level::{Environment, Level, MERGE_SETTINGS, Movement};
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
    text::versioned::{self, Migration, Version, Versioned},
};

pub const GAME_FILE: &str = "game.ron";
pub const DEFINITIONS_FILE: &str = "definitions.ron";
pub const IMPORTS_FILE: &str = "assets.ron";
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
    version: Version<2>,
    #[serde(default, deserialize_with = "crate::text::unique::keys")]
    assets: ImportTable,
}

impl Versioned for ImportsFile {
    /// The step to version 2 needs the models too, so [`Project::read_with_assets`] takes it.
    const MIGRATIONS: &[Migration] = &[versioned::unchanged];
}

impl Project {
    pub fn read(source: &dyn Source) -> Result<Self> {
        Self::read_with_assets(source, source)
    }

    /// For a project whose assets are not in `source`. They are read only to upgrade it.
    pub fn read_with_assets(source: &dyn Source, assets: &dyn Source) -> Result<Self> {
        let game = Game::read(&source.read(GAME_FILE)?)?;
        let definitions = versioned::read(DEFINITIONS_FILE, &source.read(DEFINITIONS_FILE)?)?;
        Ok(Self { game, definitions, imports: Self::read_imports(source, assets)? })
    }

    /// Only the import settings.
    pub fn read_imports(source: &dyn Source, assets: &dyn Source) -> Result<ImportTable> {
        let bytes = source.read(IMPORTS_FILE)?;
        let mut imports = versioned::read::<ImportsFile>(IMPORTS_FILE, &bytes)?.assets;
        if versioned::version(&bytes) == Some(1) {
            migrations::assets_2::keep_scales(&mut imports, assets);
        }
        Ok(imports)
    }

    /// The new text of [`IMPORTS_FILE`], with the comments and the layout of the one in `source`.
    pub fn write_imports(imports: &ImportTable, source: &dyn Source) -> Result<Vec<u8>> {
        let file = ImportsFile { version: Version, assets: imports.clone() };
        versioned::write_over(IMPORTS_FILE, &file, source.read(IMPORTS_FILE).ok().as_deref())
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
            (IMPORTS_FILE.into(), Self::write_imports(&self.imports, source)?),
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
