//! The waypoint graph that enemies use for pathfinding and patrols.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Id;
use crate::text::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Waypoint {
    pub position: Vec3,
    /// Stays where it is when the ground below is sculpted.
    #[serde(skip_serializing_if = "is_default")]
    pub fixed: bool,
    /// A place to hide from fire.
    #[serde(skip_serializing_if = "is_default")]
    pub cover: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Link", default, deny_unknown_fields)]
pub struct WaypointLink {
    pub from: Id,
    pub to: Id,
    #[serde(skip_serializing_if = "is_default")]
    pub one_way: bool,
    /// It is jumped, and so only by characters that can.
    #[serde(skip_serializing_if = "is_default")]
    pub jump: bool,
}

/// Waypoints to visit in order, in a loop.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Route", default, deny_unknown_fields)]
pub struct PatrolRoute {
    pub name: String,
    pub stops: Vec<PatrolStop>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Stop", default, deny_unknown_fields)]
pub struct PatrolStop {
    pub waypoint: Id,
    #[serde(skip_serializing_if = "is_default")]
    pub wait_seconds: f32,
}
