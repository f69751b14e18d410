//! A game in progress.
//!
//! A save has two halves. `Progress` outlives any update to the game: it is enough to begin the level again. The
//! `Snapshot` resumes the very tick, and is of use only with the same rules and the same level.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, Result, project::definitions::Difficulty, text, text::Version};

const NAME: &str = "the saved game";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    pub version: Version,
    /// The version of the rules that made the snapshot.
    pub rules: u32,
    /// The hash of the level and definitions that it was made on.
    pub content: u64,
    pub progress: Progress,
    pub snapshot: Snapshot,
}

/// How the level was begun.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    pub seed: u64,
    pub difficulty: Difficulty,
    /// What was carried in from the level before.
    pub inventory: Option<Inventory>,
}

/// All that the player has. Things are named as in the definitions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Inventory {
    pub health: f32,
    pub armour: f32,
    /// Each weapon, with the shots in its magazine.
    pub weapons: BTreeMap<String, u32>,
    /// The weapon in hand.
    pub held: Option<String>,
    /// Shots in magazines are counted here too.
    pub ammunition: BTreeMap<String, u32>,
    pub keys: BTreeSet<String>,
}

/// One moment of the simulation, sealed with a checksum. Its layout goes with the version of the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    checksum: u64,
    text: String,
}

impl Snapshot {
    pub fn of(state: &impl Serialize) -> Self {
        let text = compact(state);
        Self { checksum: xxh3_64(text.as_bytes()), text }
    }

    /// Refuses one that was changed, or that holds a number that is not finite.
    pub fn open<T: DeserializeOwned>(&self) -> Result<T> {
        if xxh3_64(self.text.as_bytes()) != self.checksum {
            return Err(Error::new(NAME, "it is damaged, or was changed by hand"));
        }
        text::read(NAME, self.text.as_bytes())
    }
}

/// A hash of all that would be stored of `value`, the same on every system.
pub fn fingerprint(value: &impl Serialize) -> u64 {
    xxh3_64(compact(value).as_bytes())
}

fn compact(value: &impl Serialize) -> String {
    // Only nesting past RON's limit fails, and that could never be read back either.
    text::options().to_string(value as &dyn erased_serde::Serialize).unwrap_or_default()
}
