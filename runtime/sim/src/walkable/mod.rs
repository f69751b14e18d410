//! The navigation grid, which the editor's checks and the playtest bot use for pathfinding: everywhere that a body can
//! stand or swim, and the links between those places.
//!
//! The map is cut into tiles, and a tile into squares: large ones on open ground, and half a metre wide near anything
//! else. A square holds a node for each floor above it. A link between nodes exists only if the real mover made the
//! move, or nothing lies in its way. Tiles and links are built when first asked for, and depend on nothing but the
//! world.

mod access;
mod agent;
mod area_graph;
mod grid;
mod jumps_and_drops;
mod ladders_and_lifts;
mod link_sim;
mod link_store;
mod links;
mod node;
mod node_map;
mod platforms;
mod search;
mod squares;
mod tile;
mod zones;

pub use access::AccessPoint;
pub use agent::{NavAgent, jump_range, velocity_to_land};
pub use area_graph::AreaGraph;
pub use grid::NavGrid;
pub use node::{LinkKind, NavLink, NavNode, NodeId, Posture, PropStates};
pub use node_map::NodeMap;
pub use search::Reachable;
