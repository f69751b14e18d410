//! A reusable part of a level: `prefabs/NAME.ron`, and the text on the clipboard.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Id, Visit, check_ranges,
    object::Object,
    story::Trigger,
    visit::Visitor,
    waypoint::{PatrolRoute, Waypoint, WaypointLink},
};
use crate::{
    AssetPath, Error, Result,
    io::source::Source,
    text::{
        is_default,
        versioned::{self, Migration, Version, Versioned},
    },
};

pub const FOLDER: &str = "prefabs";

/// Positions are relative to the prefab's origin. Ids are local to the prefab.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prefab {
    pub version: Version<2>,
    #[serde(default, deserialize_with = "crate::text::unique::keys")]
    pub objects: BTreeMap<Id, Object>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "crate::text::unique::keys")]
    pub waypoints: BTreeMap<Id, Waypoint>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "crate::text::unique::keys")]
    pub links: BTreeMap<Id, WaypointLink>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "crate::text::unique::keys")]
    pub routes: BTreeMap<Id, PatrolRoute>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "crate::text::unique::keys")]
    pub triggers: BTreeMap<Id, Trigger>,
}

impl Versioned for Prefab {
    const MIGRATIONS: &[Migration] = &[versioned::unchanged];
}

impl Visit for Prefab {
    #[deny(unused_variables)]
    fn visit(&mut self, visitor: Visitor) {
        let Self { version: _, objects, waypoints, links, routes, triggers } = self;
        objects.visit(visitor);
        waypoints.visit(visitor);
        links.visit(visitor);
        routes.visit(visitor);
        triggers.visit(visitor);
    }
}

impl Prefab {
    /// The project's prefab files, by name.
    pub fn list(source: &dyn Source) -> Vec<AssetPath> {
        let files = source.list(FOLDER).into_iter().filter(|entry| !entry.is_folder);
        files.map(|entry| AssetPath::join(FOLDER, &entry.name)).filter(|path| path.extension() == "ron").collect()
    }

    pub fn read(file: &str, bytes: &[u8]) -> Result<Self> {
        let prefab: Self = versioned::read(file, bytes)?;
        prefab.validate().map_err(|cause| Error::new(file, cause))?;
        Ok(prefab)
    }

    pub fn to_bytes(&self, file: &str) -> Result<Vec<u8>> {
        self.to_bytes_over(file, None)
    }

    /// Keeps the comments of the file that it is to replace.
    pub fn to_bytes_over(&self, file: &str, old: Option<&[u8]>) -> Result<Vec<u8>> {
        self.validate().map_err(|cause| Error::new(file, cause))?;
        versioned::write_over(file, self, old)
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty() && self.waypoints.is_empty()
    }

    /// The ids of its objects, waypoints, links, routes and triggers.
    pub fn ids(&self) -> impl Iterator<Item = Id> {
        let placed = self.objects.keys().chain(self.waypoints.keys());
        placed.chain(self.links.keys()).chain(self.routes.keys()).chain(self.triggers.keys()).copied()
    }

    fn validate(&self) -> Result<(), String> {
        let mut ids: Vec<Id> = self.ids().collect();
        ids.sort();
        if let Some(pair) = ids.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(format!("the id {} is used twice", pair[0].0));
        }
        check_ranges(&self.objects, &self.waypoints)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefab_is_read_back_as_written_and_a_bad_one_is_refused_by_name() {
        let text = r#"(version: 1, triggers: {2: (when: Used(1), actions: [Open(Group("gate"))])}, objects: {1: (
            position: (0, 1, 0), group: "yard/gate", locked: true, kind: Prop(shape: (form: Stairs(rise: 0.2))))})"#;
        let prefab = Prefab::read("a.ron", text.as_bytes()).unwrap();
        assert_eq!(Prefab::read("a.ron", &prefab.to_bytes("a.ron").unwrap()).unwrap(), prefab);
        for (good, bad, cause) in [("{2:", "{1:", "used twice"), ("locked: true", "scale: (0, 1, 1)", "at least")] {
            let error = Prefab::read("a.ron", text.replace(good, bad).as_bytes()).unwrap_err().to_string();
            assert!(error.starts_with("a.ron") && error.contains(cause), "{error}");
        }
    }
}
