use std::fmt;

use glam::Vec3;
use ridgeline_formats::{
    save::{Save, Snapshot},
    text::Version,
};

use super::State;
use crate::{
    RULES_VERSION,
    mover::{Body, TOP_SPEED},
    world::World,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveError {
    /// The level or the rules have changed. The save's `progress` can still begin the level again.
    Outdated,
    /// Why it can't be read.
    Damaged(String),
}

impl fmt::Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Outdated => f.write_str("the game has been updated since this was saved"),
            Self::Damaged(cause) => f.write_str(cause),
        }
    }
}

impl std::error::Error for SaveError {}

impl State {
    pub fn to_save(&self, world: &World) -> Save {
        let (content, progress) = (world.content_hash(), self.progress.clone());
        Save { version: Version, rules: RULES_VERSION, content, progress, snapshot: Snapshot::of(self) }
    }

    /// Resumes at the very tick that was saved.
    pub fn from_save(world: &World, save: &Save) -> Result<Self, SaveError> {
        if save.rules != RULES_VERSION || save.content != world.content_hash() {
            return Err(SaveError::Outdated);
        }
        let mut state: Self = save.snapshot.open().map_err(|error| SaveError::Damaged(error.cause))?;
        if state.progress != save.progress || !state.is_possible(world) {
            return Err(SaveError::Damaged("it holds a game that this level can't be in".into()));
        }
        state.rebind(world);
        Ok(state)
    }

    /// Checks the numbers on which the length of a tick depends.
    fn is_possible(&self, world: &World) -> bool {
        let near = |point: Vec3| point.abs().max_element() < 1e6;
        let on_map = |body: &Body| {
            (0.0..=world.ground.size.x).contains(&body.feet.x)
                && (0.0..=world.ground.size.y).contains(&body.feet.z)
                && near(body.feet)
                && body.velocity.length() <= TOP_SPEED * 2.0
                && body.footing.is_none_or(|footing| footing.normal.y > 0.0)
        };
        on_map(&self.player.body)
            && (0.0..=world.catalogue.build.height).contains(&self.player.height)
            && self.characters.iter().all(|character| on_map(&character.body))
            && self.fixtures.values().all(|fixture| (0.0..=1.0).contains(&fixture.open))
            && self.missiles.iter().all(|missile| near(missile.position) && near(missile.velocity))
    }
}
