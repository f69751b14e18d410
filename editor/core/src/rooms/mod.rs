//! Drawing a level as a floor plan: rooms, their openings, stairs and storeys. `plan` keeps the result in step.

mod aim;
mod drawing;
mod grab;
mod openings;
pub mod properties;
mod reshape;
mod sketch;
mod stairs;
mod starter;
pub mod storeys;
mod styles;
#[cfg(test)]
mod tests;
mod tool;

pub use aim::PlanView;
pub use drawing::Refusal;
pub use openings::{OpeningKind, change_opening};
pub use sketch::Sketch;
pub use starter::{add_level, indoor_template};
pub use styles::{STYLES, Style};
pub use tool::{FloorPlan, PlanMode};
