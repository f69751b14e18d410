//! Uniform access to every kind of definition.

use serde::{Deserialize, Serialize};

use super::{AmmoConfig, Definitions, EnemyConfig, KeyConfig, PickupConfig, WeaponConfig};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum DefKind {
    Weapon,
    Ammunition,
    Key,
    Enemy,
    Pickup,
}

/// One definition of any category.
#[derive(Clone, Debug, PartialEq)]
pub enum Definition {
    Weapon(Box<WeaponConfig>),
    Ammunition(AmmoConfig),
    Key(KeyConfig),
    Enemy(Box<EnemyConfig>),
    Pickup(PickupConfig),
}

impl DefKind {
    /// Each refers only to those before it.
    pub const ALL: [Self; 5] = [Self::Ammunition, Self::Key, Self::Weapon, Self::Pickup, Self::Enemy];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Weapon => "weapon",
            Self::Ammunition => "ammunition",
            Self::Key => "key",
            Self::Enemy => "enemy",
            Self::Pickup => "pickup",
        }
    }

    pub fn names(self, definitions: &Definitions) -> Vec<String> {
        match self {
            Self::Weapon => definitions.weapons.keys().cloned().collect(),
            Self::Ammunition => definitions.ammunition.keys().cloned().collect(),
            Self::Key => definitions.keys.keys().cloned().collect(),
            Self::Enemy => definitions.enemies.keys().cloned().collect(),
            Self::Pickup => definitions.pickups.keys().cloned().collect(),
        }
    }

    pub fn get(self, definitions: &Definitions, name: &str) -> Option<Definition> {
        Some(match self {
            Self::Weapon => Definition::Weapon(definitions.weapons.get(name)?.clone().into()),
            Self::Ammunition => Definition::Ammunition(definitions.ammunition.get(name)?.clone()),
            Self::Key => Definition::Key(definitions.keys.get(name)?.clone()),
            Self::Enemy => Definition::Enemy(definitions.enemies.get(name)?.clone().into()),
            Self::Pickup => Definition::Pickup(definitions.pickups.get(name)?.clone()),
        })
    }

    pub fn remove(self, definitions: &mut Definitions, name: &str) {
        match self {
            Self::Weapon => drop(definitions.weapons.remove(name)),
            Self::Ammunition => drop(definitions.ammunition.remove(name)),
            Self::Key => drop(definitions.keys.remove(name)),
            Self::Enemy => drop(definitions.enemies.remove(name)),
            Self::Pickup => drop(definitions.pickups.remove(name)),
        }
    }
}

impl Definition {
    pub fn insert(self, definitions: &mut Definitions, name: &str) {
        match self {
            Self::Weapon(kind) => drop(definitions.weapons.insert(name.into(), *kind)),
            Self::Ammunition(kind) => drop(definitions.ammunition.insert(name.into(), kind)),
            Self::Key(kind) => drop(definitions.keys.insert(name.into(), kind)),
            Self::Enemy(kind) => drop(definitions.enemies.insert(name.into(), *kind)),
            Self::Pickup(kind) => drop(definitions.pickups.insert(name.into(), kind)),
        }
    }

    pub fn title_mut(&mut self) -> &mut String {
        match self {
            Self::Weapon(kind) => &mut kind.title,
            Self::Ammunition(kind) => &mut kind.title,
            Self::Key(kind) => &mut kind.title,
            Self::Enemy(kind) => &mut kind.title,
            Self::Pickup(kind) => &mut kind.title,
        }
    }
}
