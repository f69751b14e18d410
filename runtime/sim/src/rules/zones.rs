//! Who is in which zone.

use ridgeline_formats::project::{Id, story::TriggerEvent};

use super::Tick;
use crate::collision::{CONTACT_DISTANCE, overlap};

impl Tick<'_> {
    /// `zones` are those that the player is in now.
    pub(super) fn update_zones(&mut self, zones: &[Id]) {
        let mut before = std::mem::take(&mut self.state.story.inside);
        before.iter().filter(|id| !zones.contains(id)).for_each(|&id| self.state.story.raise(TriggerEvent::Left(id)));
        for &id in zones.iter().filter(|id| !before.contains(id)) {
            self.state.story.raise(TriggerEvent::Entered(id));
            self.raise_if_heard(TriggerEvent::AnyoneEntered(id));
        }
        zones.clone_into(&mut before);
        self.state.story.inside = before;
    }

    pub(super) fn update_occupants(&mut self) {
        let (world, state) = (self.world, &mut *self.state);
        if world.wiring().watched_zones.is_empty() {
            return state.story.occupants.clear();
        }
        let before = std::mem::take(&mut state.story.occupants);
        for &zone in &world.wiring().watched_zones {
            if !state.is_in_play(zone) {
                continue;
            }
            let entity = &world.entities[&zone];
            let (bounds, transform) = (entity.zone_bounds(), state.transform_of(zone, entity));
            let region = bounds.transformed(&transform);
            for character in state.characters.iter().filter(|character| character.is_alive()) {
                let (body, pair) = (character.cylinder().padded(CONTACT_DISTANCE), (zone, character.id));
                if overlap(&body.bounds(), &region) && entity.is_touched_by(body, &transform) {
                    state.story.occupants.push(pair);
                    state.story.arrivals.extend((!before.contains(&pair)).then_some(pair));
                }
            }
        }
    }
}
