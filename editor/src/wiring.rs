//! Where the designer stands in wiring the level up: the open trigger, the target being picked, the door on show.

use std::collections::BTreeSet;

use ridgeline_editor_core::triggers::targets::TargetUse;
use ridgeline_formats::project::Id;

#[derive(Default)]
pub(crate) struct Wiring {
    pub open: Option<Id>,
    /// The last frame that showed the triggers panel.
    pub listed_in: Option<u64>,
    pub pick: Option<Pick>,
    /// The door whose key is in hand. One key is enough, so placing it puts the tool away.
    pub keyless: Option<Id>,
    pub preview: Option<Preview>,
    /// The door that the stage shows away from its place.
    pub ajar: Option<Id>,
}

/// The next selection, however it is made, is taken as a trigger's target.
pub(crate) struct Pick {
    pub trigger: Id,
    pub mention: TargetUse,
    pub selection_before: BTreeSet<Id>,
    /// Why the last selection would not do.
    pub refusal: Option<String>,
}

/// Shows a door part of the way open, without changing the level.
#[derive(Clone, Copy)]
pub(crate) struct Preview {
    pub door: Id,
    pub share: f32,
    /// Seconds since it began to open and close by itself.
    pub playing: Option<f32>,
}

impl Preview {
    pub(crate) fn held(door: Id, share: f32) -> Self {
        Self { door, share, playing: None }
    }
}
