//! What play changes of a behaviour. Each kind says in its own file what its stages mean.

use ridgeline_formats::project::{Id, behaviours::BehaviourKind};
use serde::{Deserialize, Serialize};

pub(crate) type BehaviourKey = (Id, BehaviourKind);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct BehaviourState {
    pub(crate) stage: u64,
    /// The tick at which its timer runs out.
    pub(crate) due: Option<u32>,
    /// It will never do anything again.
    pub(crate) done: bool,
    /// The rest is no part of the story. Degrees by which its model is turned, and were a tick ago.
    pub(crate) turn: f32,
    pub(crate) turn_before: f32,
    pub(crate) seconds: f32,
    /// The digits that have been typed, after a leading 1.
    pub(crate) typed: u64,
}
