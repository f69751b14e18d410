//! The Floor plan tool, the storey that is worked on, and the inspector's rows for a room.

pub(crate) mod inspector_rows;
pub(crate) mod storeys;
mod tool;

pub(crate) use self::tool::{FLOOR_PLAN, PlanTool};
