//! A level as a map describes it, before it is merged with what an earlier import made.

use std::{collections::BTreeMap, fmt::Debug};

use glam::Vec3;
use ridgeline_formats::project::{Id, Level, object::Object};
use xxhash_rust::xxh3::xxh3_64;

/// How an item is known again in a later version of its map, which gives nothing an id.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Identity {
    /// Of what it is and exactly where.
    pub(super) exact: u32,
    /// Of what it is, wherever it has been moved. Zero if it can't be known then.
    pub(super) kin: u32,
    pub(super) place: Vec3,
}

pub(super) fn short_hash(bytes: impl AsRef<[u8]>) -> u32 {
    xxh3_64(bytes.as_ref()) as u32
}

impl Identity {
    pub(super) fn new(what: &str, exactly: impl Debug, kin: Option<&str>, place: Vec3) -> Self {
        let kin = kin.map_or(0, |kin| short_hash(format!("{what} {kin}")));
        Self { exact: short_hash(format!("{what} {exactly:?}")), kin, place }
    }

    /// For one of the several items that an entity becomes.
    pub(super) fn part(self, part: &str) -> Self {
        let within = |whole: u32| if whole == 0 { 0 } else { short_hash(format!("{whole} {part}")) };
        Self { exact: within(self.exact), kin: within(self.kin), ..self }
    }
}

#[derive(Default)]
pub(super) struct Draft {
    pub(super) level: Level,
    pub(super) identities: BTreeMap<Id, Identity>,
    /// The objects that Quake drops to the floor as a level begins.
    pub(super) falling: Vec<Id>,
}

impl Draft {
    pub(super) fn new_id(&mut self, identity: Identity) -> Id {
        let id = Id(self.identities.last_key_value().map_or(1, |(last, _)| last.0 + 1));
        self.identities.insert(id, identity);
        id
    }

    pub(super) fn add_object(&mut self, identity: Identity, object: Object) -> Id {
        let id = self.new_id(identity);
        self.level.objects.insert(id, Object { fixed: true, ..object });
        id
    }
}
