//! What a hit leaves on a body for a while.

use ridgeline_formats::project::definitions::{Burn, Slow};
use serde::{Deserialize, Serialize};

use crate::event::Combatant;

/// The seconds of each are those that are left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Afflictions {
    pub(crate) burn: Option<(Burn, Option<Combatant>)>,
    pub(crate) slow: Option<Slow>,
}

impl Afflictions {
    pub(crate) fn speed_factor(&self) -> f32 {
        self.slow.map_or(1.0, |slow| slow.speed.clamp(0.0, 1.0))
    }
}
