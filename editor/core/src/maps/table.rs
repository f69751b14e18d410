//! The project's table of what a map's entities become.

use std::collections::BTreeMap;

use glam::Vec3;
use ridgeline_formats::{
    AssetPath, Error, Result,
    brush::Contents,
    io::source::Source,
    project::{
        Colour, Definitions, Movement,
        atmosphere::{Emitter, LoopingSound},
        behaviours::Behaviour,
        object::Breakable,
    },
    text::versioned::{self, Version, Versioned},
};
use ridgeline_import::map::{Entity, MapSpace};
use serde::{Deserialize, Serialize};

pub const TABLE_FILE: &str = "map_entities.ron";
/// What the name of the swimming copy of an enemy begins with.
pub(super) const SWIMMING: &str = "swimming_";
pub(super) const DEFAULT_TABLE: &str = include_str!("map_entities.ron");

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct EntityTable {
    version: Version<1>,
    units_per_metre: f64,
    #[serde(default)]
    pub(super) movement: Option<Movement>,
    #[serde(default)]
    pub(super) lava_damage: f32,
    #[serde(default)]
    pub(super) slime_damage: f32,
    pub(super) entities: BTreeMap<String, Role>,
    /// Those that the game is given if it lacks them.
    #[serde(default)]
    pub(super) definitions: Definitions,
}

impl Versioned for EntityTable {}

/// What an entity becomes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Role {
    /// An object for each brush.
    Brushes(Contents),
    /// One object of all its brushes.
    Wall(Contents),
    Breakable,
    Ladder,
    Door {
        /// The key that each spawnflag asks for.
        #[serde(default)]
        keys: BTreeMap<u32, String>,
    },
    SecretDoor,
    Button,
    Lift,
    Train,
    PathCorner,
    Trigger {
        repeats: bool,
    },
    Relay,
    Counter,
    Secret,
    Teleport,
    Push,
    Hurt,
    Exit,
    Shooter {
        repeats: bool,
        #[serde(default)]
        projectile: Option<AssetPath>,
    },
    Start,
    /// The start of a map that has no other.
    SpareStart,
    /// A place for others to name.
    Marker,
    Ignore,
    Light {
        #[serde(default = "usual_light")]
        light: f32,
        #[serde(default = "white")]
        colour: Colour,
        /// The height of its fire, in the map's units.
        #[serde(default)]
        flame: Option<f32>,
    },
    Emitter(Emitter),
    Sound(LoopingSound),
    Enemy {
        kind: String,
        #[serde(default = "usual_size")]
        size: (f32, f32),
        #[serde(default)]
        swims: bool,
    },
    Pickup {
        kind: String,
        #[serde(default)]
        offset: Vec3,
    },
    Prop {
        model: AssetPath,
        #[serde(default)]
        offset: Vec3,
        #[serde(default)]
        hangs: bool,
        #[serde(default)]
        behaviours: Vec<Behaviour>,
        #[serde(default)]
        breakable: Option<Box<Breakable>>,
    },
}

fn usual_light() -> f32 {
    300.0
}

fn white() -> Colour {
    [255; 3]
}

fn usual_size() -> (f32, f32) {
    (32.0, 56.0)
}

/// A key of the table as a classname and the spawnflag that it asks for, which may be none.
pub(super) fn split_flag(key: &str) -> (&str, u32) {
    key.split_once('&').and_then(|(classname, flag)| Some((classname, flag.trim().parse().ok()?))).unwrap_or((key, 0))
}

impl EntityTable {
    /// The project's own, or else the one that an import would give it.
    pub(super) fn read(source: &dyn Source) -> Result<Self> {
        let bytes = if Self::is_in(source) { source.read(TABLE_FILE)? } else { DEFAULT_TABLE.into() };
        let table: Self = versioned::read(TABLE_FILE, &bytes)?;
        match (1.0..=1000.0).contains(&table.units_per_metre) {
            true => Ok(table),
            false => Err(Error::new(TABLE_FILE, "`units_per_metre` must be from 1 to 1000")),
        }
    }

    pub(super) fn is_in(source: &dyn Source) -> bool {
        source.list("").iter().any(|entry| entry.name.eq_ignore_ascii_case(TABLE_FILE))
    }

    pub(super) fn space(&self) -> MapSpace {
        MapSpace { units_per_metre: self.units_per_metre }
    }

    /// The entry that says most about an entity wins.
    pub(super) fn role_of(&self, entity: &Entity) -> Option<&Role> {
        let classname = entity.classname();
        let rank = |key: &str| {
            let (pattern, flag) = split_flag(key);
            let is_exact = pattern.eq_ignore_ascii_case(classname);
            let fits = is_exact || pattern.strip_suffix('*').is_some_and(|start| classname.starts_with(start));
            (fits && (flag == 0 || entity.has_flag(flag))).then_some((is_exact, pattern.len(), flag))
        };
        self.entities.iter().filter_map(|(key, role)| Some((rank(key)?, role))).max_by_key(|it| it.0).map(|it| it.1)
    }
}
