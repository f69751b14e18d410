//! One level: `levels/NAME/level.ron`, with its terrain's images beside it.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{
    Colour, Id, MAX_LAYERS, Terrain,
    definitions::{Goods, Music},
    object::Object,
    story::Trigger,
    terrain_images,
    waypoint::{Link, Route, Waypoint},
};
use crate::{
    AssetPath, Error, Result,
    source::{Files, Source},
    text::{self, Version},
    unique::MAX_ENTRIES,
};

/// Metres from the origin beyond which `f32` positions are too coarse to play on.
const MAX_DISTANCE: f32 = 100_000.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Level {
    pub version: Version,
    pub title: String,
    /// Shown before the level begins.
    pub briefing: String,
    /// Replaces whatever the player carries in.
    pub loadout: Option<Goods>,
    pub music: Music,
    pub environment: Environment,
    pub terrain: Terrain,
    #[serde(deserialize_with = "crate::unique::keys")]
    pub objects: BTreeMap<Id, Object>,
    #[serde(deserialize_with = "crate::unique::keys")]
    pub waypoints: BTreeMap<Id, Waypoint>,
    #[serde(deserialize_with = "crate::unique::keys")]
    pub links: BTreeMap<Id, Link>,
    #[serde(deserialize_with = "crate::unique::keys")]
    pub routes: BTreeMap<Id, Route>,
    #[serde(deserialize_with = "crate::unique::keys")]
    pub triggers: BTreeMap<Id, Trigger>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Environment {
    /// A panorama, or any one face of a sky box.
    pub sky: Option<AssetPath>,
    /// Where the sun stands: degrees of yaw, as for objects, and above the horizon.
    pub sun_yaw: f32,
    pub sun_elevation: f32,
    pub sunlight: Colour,
    pub ambient: Colour,
    /// Metres at which haze begins, and at which it hides everything.
    pub fog: (f32, f32),
    /// The height of the water that covers the whole level.
    pub water: Option<f32>,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            sky: None,
            sun_yaw: 120.0,
            sun_elevation: 32.0,
            sunlight: [255, 236, 200],
            ambient: [150, 165, 200],
            fog: (40.0, 400.0),
            water: None,
        }
    }
}

impl Environment {
    pub fn towards_sun(&self) -> Vec3 {
        let (yaw, elevation) = (self.sun_yaw.to_radians(), self.sun_elevation.to_radians());
        let level = libm::cosf(elevation);
        Vec3::new(-libm::sinf(yaw) * level, libm::sinf(elevation), -libm::cosf(yaw) * level)
    }
}

/// The level's text, and the folder that holds it.
fn file_names(name: &str) -> (String, String) {
    (format!("levels/{name}/level.ron"), format!("levels/{name}"))
}

impl Level {
    pub fn read(source: &dyn Source, name: &str) -> Result<Self> {
        let (text_file, folder) = file_names(name);
        let mut level: Self = text::read(&text_file, &source.read(&text_file)?)?;
        level.validate().map_err(|cause| Error::new(&text_file, cause))?;
        terrain_images::read(&mut level.terrain, source, &folder)?;
        Ok(level)
    }

    /// Refuses a level that could not be read back.
    pub fn to_files(&self, name: &str) -> Result<Files> {
        let (text_file, folder) = file_names(name);
        self.validate().map_err(|cause| Error::new(&text_file, cause))?;
        let mut files = terrain_images::write(&self.terrain, &folder)?;
        files.insert(text_file.clone(), text::write(&text_file, self, 2)?);
        Ok(files)
    }

    /// The paint and hole images that an earlier save may have left, and that this level doesn't read.
    pub fn unused_files(&self, name: &str) -> Vec<String> {
        terrain_images::unused(&self.terrain, &file_names(name).1)
    }

    /// The highest id in use, of any kind.
    pub fn last_id(&self) -> Id {
        fn last<T>(items: &BTreeMap<Id, T>) -> Id {
            items.keys().next_back().copied().unwrap_or_default()
        }
        last(&self.objects)
            .max(last(&self.waypoints))
            .max(last(&self.links))
            .max(last(&self.routes))
            .max(last(&self.triggers))
    }

    fn validate(&self) -> Result<(), String> {
        let Terrain { cell, range, layers, .. } = &self.terrain;
        if !(0.05..=64.0).contains(cell) {
            return Err(format!("the terrain's cell is {cell} m; it must be from 0.05 to 64"));
        }
        if range.1 - range.0 < 0.01 || range.0.abs().max(range.1.abs()) > MAX_DISTANCE {
            return Err(format!("the terrain's range must rise, within {MAX_DISTANCE} m of zero"));
        }
        if layers.len() > MAX_LAYERS {
            return Err(format!("the terrain has {} layers; at most {MAX_LAYERS} are allowed", layers.len()));
        }
        if self.objects.len().max(self.waypoints.len()).max(self.links.len()) > MAX_ENTRIES {
            return Err(format!("a level may have at most {MAX_ENTRIES} each of objects, waypoints and links"));
        }
        if self.last_id().0 > u32::MAX / 2 {
            return Err(format!("the id {} is too large", self.last_id().0));
        }
        let objects = self.objects.iter().flat_map(|(id, object)| [(id, object.position), (id, object.scale)]);
        let waypoints = self.waypoints.iter().map(|(id, waypoint)| (id, waypoint.position));
        if let Some((id, _)) = objects.chain(waypoints).find(|(_, metres)| metres.abs().max_element() > MAX_DISTANCE) {
            return Err(format!("item {} reaches more than {MAX_DISTANCE} m from the origin", id.0));
        }
        match self.objects.iter().find(|(_, object)| object.scale.min_element() < 0.001) {
            Some((id, _)) => Err(format!("the scale of object {} must be at least 0.001 on each axis", id.0)),
            None => Ok(()),
        }
    }
}
