//! Quake's `.map` files, in the Standard and Valve 220 forms, and the textures that they name.

mod parse;
mod report;
mod sky;
mod space;
mod surface;
#[cfg(test)]
mod tests;
mod textures;
pub mod wad;
mod write;

pub use report::{MapReport, inspect};
pub use sky::sky_panorama;
pub use space::{MapSpace, to_level_axes, to_map_axes};
pub use surface::{Liquid, Surface};
pub use textures::{MapTexture, TextureFinder};

use std::path::Path;

use glam::{DVec2, DVec3};
use ridgeline_formats::{Result, io::source::read_file};

pub const EXTENSION: &str = "map";
/// The texture that marks a sky face, and has no picture of a sky.
pub const ANY_SKY: &str = "special/sky";

pub fn is_map(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

/// In the map's own units, with Z up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    pub entities: Vec<Entity>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entity {
    pub line: usize,
    pub properties: Vec<(String, String)>,
    pub brushes: Vec<MapBrush>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapBrush {
    pub line: usize,
    pub faces: Vec<MapFace>,
    /// Why its text could not be read.
    pub fault: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapFace {
    /// Clockwise from outside.
    pub points: [DVec3; 3],
    pub texture: String,
    /// Across and down the texture, with its rotation. Those of a Standard face are worked out as it is read.
    pub axes: [DVec3; 2],
    /// In texels.
    pub shift: DVec2,
    /// Units to a texel.
    pub scale: DVec2,
    /// Quake 2's content and surface flags.
    pub flags: [u32; 2],
}

impl Map {
    pub fn read(file: &Path) -> Result<Self> {
        Self::parse(&file.display().to_string(), &read_file(file)?)
    }

    pub fn worldspawn(&self) -> Option<&Entity> {
        self.entities.iter().find(|entity| entity.classname() == "worldspawn")
    }

    pub fn brush_count(&self) -> usize {
        self.entities.iter().map(|entity| entity.brushes.len()).sum()
    }
}

impl Entity {
    pub fn new(classname: &str) -> Self {
        Self::default().with("classname", classname)
    }

    #[must_use]
    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.properties.push((key.into(), value.to_string()));
        self
    }

    /// The last value of a key, as Quake takes it. An empty one counts as none.
    pub fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = self.properties.iter().rfind(|(known, _)| known.eq_ignore_ascii_case(key))?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    pub fn classname(&self) -> &str {
        self.get("classname").unwrap_or_default()
    }

    /// As far as they can be read. None is so large that a level could not store it.
    pub fn numbers(&self, key: &str) -> Vec<f32> {
        let words = self.get(key).unwrap_or_default().split_whitespace();
        let numbers = words.map_while(|word| word.parse::<f32>().ok().filter(|number| !number.is_nan()));
        numbers.map(|number| number.clamp(-1e6, 1e6)).collect()
    }

    pub fn number(&self, key: &str) -> Option<f32> {
        self.numbers(key).first().copied()
    }

    /// Quake's rules can't tell zero from a key that is left out.
    pub fn number_or(&self, key: &str, default: f32) -> f32 {
        self.number(key).filter(|number| *number != 0.0).unwrap_or(default)
    }

    pub fn vector(&self, key: &str) -> Option<DVec3> {
        Some(DVec3::from_array(self.numbers(key).first_chunk()?.map(f64::from)))
    }

    pub fn has_flag(&self, flag: u32) -> bool {
        self.get("spawnflags").and_then(|flags| flags.parse::<f64>().ok()).is_some_and(|it| it as u32 & flag != 0)
    }

    /// For messages. Entities and brushes are counted from 0, as map editors and compilers count them.
    pub fn describe(&self, index: usize) -> String {
        format!("entity {index} ({}, line {})", self.classname(), self.line)
    }

    pub fn describe_broken_brush(&self, index: usize, brush: usize, cause: &str) -> String {
        let (classname, line) = (self.classname(), self.brushes[brush].line);
        format!("brush {brush} of entity {index} ({classname}), at line {line}, is left out: {cause}")
    }
}
