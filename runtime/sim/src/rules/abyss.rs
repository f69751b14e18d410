//! The kill plane. Whatever falls out of the level dies, so that no trigger is left waiting for it.

use ridgeline_formats::project::Id;

use super::{Turn, damage::Harm};

/// More than any character's health.
const FATAL_DAMAGE: f32 = 1e9;

impl Turn<'_> {
    pub(super) fn claim_the_fallen(&mut self) {
        let ground = &self.world.ground;
        if !ground.has_holes() {
            return;
        }
        let depth = ground.abyss() + 1.0;
        if self.state.player.body.feet.y < depth {
            self.hurt_player(Harm::of(self.state.inventory.health));
        }
        let fallen = self.state.characters.iter().filter(|it| it.is_alive() && it.body.feet.y < depth);
        for id in fallen.map(|character| character.id).collect::<Vec<Id>>() {
            self.hurt_character(id, Harm::of(FATAL_DAMAGE));
        }
    }
}
