//! Saving and loading a game in progress.

use std::fmt;

use glam::Vec3;
use ridgeline_formats::{
    player::save::{Save, Snapshot},
    text::versioned::Version,
};

use super::{FIRST_SUMMONED, State, migrations};
use crate::{
    RULES_VERSION,
    mover::{Body, MAX_SPEED},
    world::World,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveError {
    /// The level has changed too much to resume. The save's `progress` can still begin the level again.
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
        let (content, progress) = (world.run_hash(&self.progress), self.progress.clone());
        Save { version: Version, rules: RULES_VERSION, content, progress, snapshot: Snapshot::of(self) }
    }

    /// Resumes at the very tick that was saved. If the level has been updated since, objects are matched by id.
    pub fn from_save(world: &World, save: &Save) -> Result<Self, SaveError> {
        let snapshot = migrations::migrated(&save.snapshot, save.rules, world).ok_or(SaveError::Outdated)?;
        let mut state: Self = snapshot.and_then(|it| it.decode()).map_err(|error| SaveError::Damaged(error.cause))?;
        let is_updated = save.rules != RULES_VERSION || save.content != world.run_hash(&save.progress);
        if state.progress != save.progress || !state.is_valid() || !(is_updated || state.fits_world(world)) {
            return Err(SaveError::Damaged("it holds a game that this level can't be in".into()));
        }
        match is_updated {
            true => state.adapt_to_changed_level(world)?,
            false => state.rebind(world),
        }
        Ok(state)
    }

    fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.characters.iter().map(|character| &character.body).chain([&self.player.body])
    }

    /// Validates the numbers that could make a tick take very long.
    fn is_valid(&self) -> bool {
        let near = |point: Vec3| point.abs().max_element() < 1e6;
        let is_valid = |body: &Body| {
            near(body.feet)
                && body.velocity.length() <= MAX_SPEED * 2.0
                && body.footing.is_none_or(|footing| footing.normal.y > 0.0)
        };
        self.bodies().all(is_valid)
            && self.entities.values().all(|entity| (0.0..=1.0).contains(&entity.open))
            && self.entities.values().flat_map(|entity| entity.moved_to).flatten().all(|(position, _)| near(position))
            && self.summoned < FIRST_SUMMONED.0 - 1
            && self.characters.iter().all(|it| it.id.0 < FIRST_SUMMONED.0 + self.summoned)
            && self.scripts.iter().all(|script| script.variables.is_some())
            && self.projectiles.iter().all(|projectile| near(projectile.position) && near(projectile.velocity))
    }

    fn fits_world(&self, world: &World) -> bool {
        self.bodies().all(|body| world.is_on_map(body.feet))
            && (0.0..=world.defs.player_size.height).contains(&self.player.height)
    }
}
