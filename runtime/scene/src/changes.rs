//! What edits have done to a scene, as its baker is told of them.

use std::{collections::BTreeMap, sync::Arc};

use ridgeline_formats::project::{Environment, Id, light::Lamp};

use crate::{
    brushwork::Chunk,
    interiors::InteriorVolume,
    scene_data::{PlacedBillboard, PlacedModel},
    scene_terrain::{Dirty, SceneTerrain},
};

/// Each part is None, or empty, if it hasn't changed.
#[derive(Default)]
pub struct SceneChanges {
    pub environment: Option<Environment>,
    /// With the part that has changed. The inner None is a level with no terrain.
    pub terrain: Option<(Option<SceneTerrain>, Dirty)>,
    /// All of them. One that hasn't changed is at the same address.
    pub chunks: Option<Vec<Arc<Chunk>>>,
    pub objects: BTreeMap<Id, SceneObject>,
}

impl SceneChanges {
    /// These and then `later`, as one.
    #[must_use]
    pub fn then(mut self, later: Self) -> Self {
        self.objects.extend(later.objects);
        let terrain = match (self.terrain, later.terrain) {
            (Some((_, earlier)), Some((terrain, Dirty::Samples(samples)))) => Some((terrain, earlier.with(samples))),
            (earlier, later) => later.or(earlier),
        };
        Self {
            environment: later.environment.or(self.environment),
            terrain,
            chunks: later.chunks.or(self.chunks),
            objects: self.objects,
        }
    }
}

/// All that an object adds to the scene, apart from merged brushwork. One that has gone adds nothing.
#[derive(Clone, Default)]
pub struct SceneObject {
    pub model: Option<PlacedModel>,
    pub billboard: Option<PlacedBillboard>,
    pub lamp: Option<Lamp>,
    pub interior: Option<InteriorVolume>,
}

/// Which parts have changed since the baker was last told.
#[derive(Default)]
pub(crate) struct Unbaked {
    pub environment: bool,
    pub terrain: Dirty,
    pub brushwork: bool,
    pub objects: std::collections::BTreeSet<Id>,
}
