//! One level: `levels/NAME/level.ron`, with its terrain's grids beside it.

mod files;
mod ids;
mod movement;

pub use files::MERGE_SETTINGS;
pub use movement::Movement;

use std::collections::BTreeMap;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{
    Colour, Grade, Id, MAX_LAYERS, Terrain,
    atmosphere::Weather,
    definitions::{Items, Music},
    object::Object,
    ranges,
    script::AttachedScript,
    story::Trigger,
    waypoint::{PatrolRoute, Waypoint, WaypointLink},
};
use crate::{
    AssetPath,
    text::{DUPLICATE_ADVICE, is_default, unique::MAX_ENTRIES, versioned::Version},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Level {
    pub version: Version<2>,
    pub title: String,
    /// Shown before the level begins.
    pub briefing: String,
    /// Replaces whatever the player carries in.
    pub loadout: Option<Items>,
    pub music: Music,
    #[serde(skip_serializing_if = "is_default")]
    pub scripts: Vec<AttachedScript>,
    pub environment: Environment,
    #[serde(with = "super::terrain::optional")]
    pub terrain: Terrain,
    #[serde(deserialize_with = "crate::text::unique::keys")]
    pub objects: BTreeMap<Id, Object>,
    #[serde(deserialize_with = "crate::text::unique::keys")]
    pub waypoints: BTreeMap<Id, Waypoint>,
    #[serde(deserialize_with = "crate::text::unique::keys")]
    pub links: BTreeMap<Id, WaypointLink>,
    #[serde(deserialize_with = "crate::text::unique::keys")]
    pub routes: BTreeMap<Id, PatrolRoute>,
    #[serde(deserialize_with = "crate::text::unique::keys")]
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
    /// Metres at which fog begins, and at which it hides everything.
    pub fog: (f32, f32),
    /// The height of the water that covers the whole level.
    pub water: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub weather: Option<Weather>,
    #[serde(skip_serializing_if = "is_default")]
    pub grade: Grade,
    /// Replaces the game's own, for a level that was built round other jumps.
    #[serde(skip_serializing_if = "is_default")]
    pub movement: Option<Movement>,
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
            weather: None,
            grade: Grade::NEUTRAL,
            movement: None,
        }
    }
}

impl Environment {
    pub fn sun_direction(&self) -> Vec3 {
        let (yaw, elevation) = (self.sun_yaw.to_radians(), self.sun_elevation.to_radians());
        let level = libm::cosf(elevation);
        Vec3::new(-libm::sinf(yaw) * level, libm::sinf(elevation), -libm::cosf(yaw) * level)
    }
}

impl Level {
    fn validate(&self) -> Result<(), String> {
        let Terrain { cell, range, layers, .. } = &self.terrain;
        let ((smallest, largest), farthest) = (ranges::CELL.into_inner(), *ranges::POSITION.end());
        if !ranges::CELL.contains(cell) {
            return Err(format!("the terrain's cell is {cell} m; it must be from {smallest} to {largest}"));
        }
        if range.1 - range.0 < 0.01 || range.0.abs().max(range.1.abs()) > farthest {
            return Err(format!("the terrain's range must rise, within {farthest} m of zero"));
        }
        if layers.len() > MAX_LAYERS {
            return Err(format!("the terrain has {} layers; at most {MAX_LAYERS} are allowed", layers.len()));
        }
        let is_repeated = |id: &Id| *id != Id::NONE && layers.iter().filter(|layer| layer.id == *id).count() > 1;
        if let Some(id) = layers.iter().map(|layer| layer.id).find(is_repeated) {
            return Err(format!("the terrain's layer {id} is listed twice. {DUPLICATE_ADVICE}"));
        }
        if self.objects.len().max(self.waypoints.len()).max(self.links.len()) > MAX_ENTRIES {
            return Err(format!("a level may have at most {MAX_ENTRIES} each of objects, waypoints and links"));
        }
        if self.last_id().0 > u32::MAX / 2 {
            return Err(format!("the id {} is too large", self.last_id().0));
        }
        check_ranges(&self.objects, &self.waypoints)
    }
}

/// Refuses positions and scales outside their ranges.
pub(crate) fn check_ranges(objects: &BTreeMap<Id, Object>, waypoints: &BTreeMap<Id, Waypoint>) -> Result<(), String> {
    let (farthest, smallest) = (*ranges::POSITION.end(), *ranges::SCALE.start());
    let sizes = objects.iter().flat_map(|(id, object)| [(id, object.position), (id, object.scale)]);
    let mut vectors = sizes.chain(waypoints.iter().map(|(id, waypoint)| (id, waypoint.position)));
    if let Some((id, _)) = vectors.find(|(_, metres)| metres.abs().max_element() > farthest) {
        return Err(format!("item {id} reaches more than {farthest} m from the origin"));
    }
    match objects.iter().find(|(_, object)| object.scale.min_element() < smallest) {
        Some((id, _)) => Err(format!("the scale of object {id} must be at least {smallest} on each axis")),
        None => Ok(()),
    }
}
