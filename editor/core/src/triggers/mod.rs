//! Editing triggers and their targets, doors and locks.

pub mod arrows;
pub mod doors;
mod presets;
pub(crate) mod scripts;
mod summary;
mod target_filter;
pub mod targets;
#[cfg(test)]
mod tests;
mod text_template;

pub use presets::TriggerPreset;
pub use summary::{TriggerNames, side_name, summarise};
pub use target_filter::TargetFilter;
pub use text_template::{Operand, TargetPlace, TargetSlot, TextTemplate, TriggerElement, TriggerPart, templates};
