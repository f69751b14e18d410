//! The kill plane. Whatever falls out of the level dies, so that no trigger is left waiting for it.

use ridgeline_formats::project::Id;

use super::{Tick, damage::Damage};

/// More than any character's health.
pub(super) const FATAL_DAMAGE: f32 = 1e9;

impl Tick<'_> {
    pub(super) fn kill_out_of_bounds(&mut self) {
        let ground = &self.world.ground;
        if !ground.has_holes() {
            return;
        }
        let depth = ground.kill_height() + 1.0;
        if self.state.player.body.feet.y < depth {
            self.damage_player(Damage::new(FATAL_DAMAGE));
        }
        let fallen = self.state.characters.iter().filter(|it| it.is_alive() && it.body.feet.y < depth);
        for id in fallen.map(|character| character.id).collect::<Vec<Id>>() {
            self.damage_character(id, Damage::new(FATAL_DAMAGE));
        }
    }
}
