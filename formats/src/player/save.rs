//! A saved game.
//!
//! A save has two halves. The `Snapshot` resumes the exact tick, even in an updated level. `LevelEntry` is enough to
//! start the level again, if an update has made the snapshot unusable.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    Error, Result,
    project::definitions::{DefKind, Definitions, Difficulty},
    text::{self, versioned::Version},
};

const NAME: &str = "the saved game";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    pub version: Version<1>,
    /// The version of the rules that made the snapshot.
    pub rules: u32,
    /// The hash of what affects play in the level that it was made on.
    pub content: u64,
    pub progress: LevelEntry,
    pub snapshot: Snapshot,
}

/// The state in which the player entered the level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LevelEntry {
    pub seed: u64,
    pub difficulty: Difficulty,
    /// What was carried in from the level before.
    pub inventory: Option<Inventory>,
}

/// Everything that the player holds, by definition name.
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
    /// The variables that last the whole game.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub variables: BTreeMap<String, i32>,
}

impl Inventory {
    /// Updates the names of weapons, ammunition and keys that an update has renamed.
    pub fn apply_renames(&mut self, definitions: &Definitions) {
        let renamed = |category, mut name: String| {
            definitions.apply_rename(category, &mut name);
            name
        };
        let Self { health: _, armour: _, weapons, held, ammunition, keys, variables: _ } = self;
        for (kind, counts) in [(DefKind::Weapon, weapons), (DefKind::Ammunition, ammunition)] {
            *counts = std::mem::take(counts).into_iter().map(|(name, count)| (renamed(kind, name), count)).collect();
        }
        *held = held.take().map(|name| renamed(DefKind::Weapon, name));
        *keys = std::mem::take(keys).into_iter().map(|name| renamed(DefKind::Key, name)).collect();
    }
}

/// The serialised simulation state, with a checksum. Its layout depends on the version of the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    checksum: u64,
    text: String,
}

impl Snapshot {
    pub fn of(state: &impl Serialize) -> Self {
        Self::of_text(text::compact(state))
    }

    fn of_text(text: String) -> Self {
        Self { checksum: xxh3_64(text.as_bytes()), text }
    }

    fn text(&self) -> Result<&str> {
        let is_whole = xxh3_64(self.text.as_bytes()) == self.checksum;
        is_whole.then_some(&*self.text).ok_or_else(|| Error::new(NAME, "it is damaged, or was changed by hand"))
    }

    /// A copy with one migration step applied to its text.
    pub fn migrated(&self, step: impl FnOnce(&str) -> Result<String>) -> Result<Self> {
        step(self.text()?).map(Self::of_text)
    }

    /// Refuses one that was changed, or that holds a number that is not finite.
    pub fn decode<T: DeserializeOwned>(&self) -> Result<T> {
        text::read(NAME, self.text()?.as_bytes())
    }
}
