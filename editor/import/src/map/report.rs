//! What `ridgeline inspect` says of a map.

use std::{collections::BTreeMap, fmt, path::Path};

use glam::DVec2;
use ridgeline_formats::{
    Result,
    brush::{Contents, FaceTexture},
};
use serde_json::{Value, json};

use super::{ANY_SKY, Map, MapSpace, Surface, TextureFinder};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapReport {
    /// All in the file, broken ones too.
    pub brushes: usize,
    /// With the worldspawn.
    pub entities: usize,
    pub classnames: BTreeMap<String, usize>,
    pub textures: usize,
    pub missing_textures: Vec<String>,
    pub warnings: Vec<String>,
}

pub fn inspect(file: &Path) -> Result<MapReport> {
    let map = Map::read(file)?;
    let (mut finder, mut textures) = (TextureFinder::new(file, &map), BTreeMap::new());
    let mut report = MapReport { brushes: map.brush_count(), entities: map.entities.len(), ..MapReport::default() };
    for (index, entity) in map.entities.iter().enumerate() {
        *report.classnames.entry(entity.classname().into()).or_default() += 1;
        for (number, brush) in entity.brushes.iter().enumerate() {
            if let Err(cause) =
                MapSpace::QUAKE.brushes(brush, Contents::Solid, |_| (FaceTexture::default(), DVec2::ONE))
            {
                report.warnings.push(entity.describe_broken_brush(index, number, &cause));
            }
            for face in brush.faces.iter().filter(|face| Surface::of(face).needs_picture() && face.texture != ANY_SKY) {
                textures.entry(TextureFinder::key(&face.texture)).or_insert(&face.texture);
            }
        }
    }
    report.textures = textures.len();
    report.missing_textures = textures.into_values().filter(|name| finder.find(name).is_none()).cloned().collect();
    report.warnings.append(&mut finder.warnings);
    Ok(report)
}

impl MapReport {
    pub fn to_json(&self) -> Value {
        let Self { brushes, entities, classnames, textures, missing_textures, warnings } = self;
        json!({
            "format": "quake-map", "brushes": brushes, "entities": entities, "classnames": classnames,
            "textures": textures, "missing_textures": missing_textures, "warnings": warnings,
        })
    }
}

impl fmt::Display for MapReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Quake map\nBrushes: {}\nTextures: {}\nEntities: {}", self.brushes, self.textures, self.entities)?;
        self.classnames.iter().try_for_each(|(classname, count)| writeln!(f, "  {count:5} {classname}"))?;
        if !self.missing_textures.is_empty() {
            writeln!(f, "Missing textures: {}", self.missing_textures.join(", "))?;
        }
        self.warnings.iter().try_for_each(|warning| writeln!(f, "Warning: {warning}"))
    }
}
