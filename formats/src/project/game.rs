use serde::{Deserialize, Serialize};

use crate::{Error, Result, text::Version};

/// `game.ron`: what the game is called, and the order of its levels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Game {
    pub version: Version,
    pub title: String,
    /// Folder names below `levels/`.
    pub levels: Vec<String>,
}

impl Game {
    pub(super) fn validate(&self) -> Result<()> {
        if self.levels.is_empty() {
            return Err(Error::new(super::GAME_FILE, "`levels` must name at least one level"));
        }
        Ok(())
    }
}
