//! Baked light as a file, in a game's pack and in the editor's cache.
//!
//! Each byte is stored as its difference from what its neighbours predict, which deflates to a fraction of its size.

use std::sync::Arc;

use ridgeline_formats::{Result, io::binary};
use serde::{Deserialize, Serialize};

use super::{Channel, Layer, LevelLight, Lightmap, LightmapKey, MAX_SIDE, probes::Walls};

const MAGIC: &[u8] = b"RIDGELIT";

#[derive(Serialize, Deserialize)]
struct StoredMap {
    key: LightmapKey,
    size: [u32; 2],
    /// Each is the gap from the one before.
    places: Vec<u32>,
    walls: Vec<Walls>,
    /// Green, red and blue less green, the sun, and then any directions.
    layers: Vec<(Channel, Vec<Vec<u8>>)>,
}

/// The median predictor of JPEG-LS, which follows edges.
fn predicted(plane: &[u8], (index, column): (usize, usize), width: usize) -> u8 {
    match (column > 0, index >= width) {
        (true, true) => {
            let (left, up, corner) = (plane[index - 1], plane[index - width], plane[index - width - 1]);
            (i16::from(left) + i16::from(up) - i16::from(corner)).clamp(left.min(up).into(), left.max(up).into()) as u8
        }
        (true, false) => plane[index - 1],
        (false, true) => plane[index - width],
        (false, false) => 0,
    }
}

/// Each index of a plane, with its column.
fn with_columns(count: usize, width: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).zip((0..width).cycle())
}

fn pack(layer: &Layer, width: usize) -> Vec<Vec<u8>> {
    let less_green = |part: u8, green: u8| part.wrapping_sub(green).wrapping_add(128);
    let colours = layer.texels.iter().map(|&[r, g, b, sun]| [g, less_green(r, g), less_green(b, g), sun]);
    let colours = (0..4).map(|part| Vec::from_iter(colours.clone().map(|texel| texel[part])));
    let directions = (0..3).map(|part| Vec::from_iter(layer.directions.iter().map(|it| it[part] as u8 ^ 128)));
    let differences = |plane: Vec<u8>| {
        Vec::from_iter(
            with_columns(plane.len(), width).map(|at| plane[at.0].wrapping_sub(predicted(&plane, at, width))),
        )
    };
    colours.chain(directions).map(differences).collect()
}

fn unpack((channel, mut planes): (Channel, Vec<Vec<u8>>), [width, height]: [u32; 2]) -> Option<Layer> {
    for plane in &mut planes {
        for at in with_columns(plane.len(), width as usize) {
            plane[at.0] = plane[at.0].wrapping_add(predicted(plane, at, width as usize));
        }
    }
    let ([green, red, blue, sun, x, y, z], count) = (<[_; 7]>::try_from(planes).ok()?, (width * height) as usize);
    let is_whole = [&green, &red, &blue, &sun].map(Vec::len) == [count; 4]
        && [[0; 3], [count; 3]].contains(&[&x, &y, &z].map(Vec::len));
    let plus_green = |part: &[u8], at: usize| part[at].wrapping_add(green[at]).wrapping_sub(128);
    is_whole.then(|| Layer {
        channel,
        texels: (0..count).map(|at| [plus_green(&red, at), green[at], plus_green(&blue, at), sun[at]]).collect(),
        directions: (0..x.len()).map(|at| [x[at], y[at], z[at]].map(|part| (part ^ 128) as i8)).collect(),
    })
}

impl StoredMap {
    fn into_lightmap(self) -> Option<(LightmapKey, Arc<Lightmap>)> {
        let Self { key, size, places, walls, layers } = self;
        let is_row = [places.len(), 1] == size.map(|side| side as usize);
        let fits = match key {
            LightmapKey::Scenery(_) => is_row,
            LightmapKey::Probes(_) => is_row && walls.len() == places.len(),
            LightmapKey::Chunk(_) | LightmapKey::Model(..) | LightmapKey::Ground(_) => size[0].max(size[1]) <= MAX_SIDE,
        };
        (fits && !size.contains(&0) && !layers.is_empty()).then_some(())?;
        let layers = layers.into_iter().map(|layer| unpack(layer, size)).collect::<Option<_>>()?;
        let places = places.into_iter().scan(0_u32, |place, gap| {
            *place = place.wrapping_add(gap);
            Some(*place)
        });
        Some((key, Arc::new(Lightmap { size, layers, places: places.collect(), walls })))
    }
}

impl LevelLight {
    /// Its path in a game's pack.
    pub fn file_of(level: &str) -> String {
        format!("levels/{level}/light")
    }

    /// With hues and directions a little coarser, which makes its file about a quarter smaller.
    #[must_use]
    pub fn for_download(&self) -> Self {
        let mut light = self.clone();
        for layer in light.maps.values_mut().flat_map(|map| &mut Arc::make_mut(map).layers) {
            for [red, green, blue, _] in &mut layer.texels {
                for part in [red, blue] {
                    *part = (i16::from(*green) + (i16::from(*part) - i16::from(*green)) / 2 * 2) as u8;
                }
            }
            layer
                .directions
                .as_flattened_mut()
                .iter_mut()
                .for_each(|part| *part = ((f32::from(*part) / 12.0).round() * 12.0) as i8);
        }
        light
    }

    pub fn write(&self, file: &str) -> Result<Vec<u8>> {
        let stored = |(&key, map): (&LightmapKey, &Arc<Lightmap>)| StoredMap {
            key,
            size: map.size,
            places: map.places.iter().scan(0, |last, &place| Some(place - std::mem::replace(last, place))).collect(),
            walls: map.walls.clone(),
            layers: map.layers.iter().map(|layer| (layer.channel, pack(layer, map.size[0] as usize))).collect(),
        };
        binary::write(file, MAGIC, &Vec::from_iter(self.maps.iter().map(stored)))
    }

    pub fn read(file: &str, bytes: &[u8]) -> Result<Self> {
        let stored: Option<Vec<StoredMap>> = binary::read(file, MAGIC, bytes)?;
        let maps = stored.and_then(|stored| stored.into_iter().map(StoredMap::into_lightmap).collect());
        Ok(Self { maps: maps.ok_or_else(|| binary::damaged(file))?, revision: 0 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn light_is_read_back_exactly_and_a_damaged_file_is_refused_or_harmless() {
        let texels = Vec::from_iter((0..12_u8).map(|at| [at * 21, 255 - at * 3, at % 2 * 255, at]));
        let directions = Vec::from_iter((0..12).map(|at| [at * 10, -124, -at]));
        let layers = vec![Layer { channel: Channel::STEADY, texels, directions }];
        let surface = Lightmap { size: [4, 3], layers, ..Lightmap::default() };
        let probes =
            Lightmap { size: [12, 1], places: (3..15).collect(), walls: vec![[[5; 4]; 6]; 12], ..surface.clone() };
        let mut light = LevelLight::default();
        light
            .apply([(LightmapKey::Chunk(7), Some(surface.into())), (LightmapKey::Probes([0; 3]), Some(probes.into()))]);
        let bytes = light.write("light").unwrap();
        assert!(LevelLight::read("light", &bytes).unwrap() == light);

        let [fine, coarse] =
            [light.clone(), light.for_download()].map(|it| it.maps[&LightmapKey::Chunk(7)].layers[0].texels.concat());
        assert!(fine != coarse && fine.iter().zip(coarse).all(|(fine, coarse)| fine.abs_diff(coarse) <= 1));

        for at in 0..bytes.len() {
            assert!(LevelLight::read("light", &bytes[..at]).is_err());
            let mut changed = bytes.clone();
            changed[at] ^= 1;
            for map in LevelLight::read("light", &changed).iter().flat_map(|light| light.maps.values()) {
                assert!(map.layers.iter().all(|layer| layer.texels.len() as u32 == map.size[0] * map.size[1]));
            }
        }
    }
}
