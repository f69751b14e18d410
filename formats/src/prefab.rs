//! A piece of a level that can be put down again: `prefabs/NAME.ron`, and the text on the clipboard.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    AssetPath, Error, Result,
    project::{
        Id,
        object::Object,
        story::Trigger,
        waypoint::{Link, Route, Waypoint},
    },
    source::Source,
    text::{self, Version, is_default},
};

pub const FOLDER: &str = "prefabs";
/// Metres from its own origin.
const MAX_REACH: f32 = 100_000.0;

/// Positions are measured from the point that lands where it is placed. Ids only tie its own items together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prefab {
    pub version: Version,
    #[serde(default)]
    pub objects: BTreeMap<Id, Object>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub waypoints: BTreeMap<Id, Waypoint>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub links: BTreeMap<Id, Link>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub routes: BTreeMap<Id, Route>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub triggers: BTreeMap<Id, Trigger>,
}

impl Prefab {
    /// The project's prefab files, by name.
    pub fn list(source: &dyn Source) -> Vec<AssetPath> {
        let files = source.list(FOLDER).into_iter().filter(|entry| !entry.is_folder);
        files.map(|entry| AssetPath::join(FOLDER, &entry.name)).filter(|path| path.extension() == "ron").collect()
    }

    pub fn read(file: &str, bytes: &[u8]) -> Result<Self> {
        let prefab: Self = text::read(file, bytes)?;
        prefab.validate().map_err(|cause| Error::new(file, cause))?;
        Ok(prefab)
    }

    pub fn to_bytes(&self, file: &str) -> Result<Vec<u8>> {
        self.validate().map_err(|cause| Error::new(file, cause))?;
        text::write(file, self, 2)
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty() && self.waypoints.is_empty()
    }

    /// Those of its objects, waypoints, links, routes and triggers.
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
        let objects = self.objects.iter().flat_map(|(id, object)| [(id, object.position), (id, object.scale)]);
        let waypoints = self.waypoints.iter().map(|(id, waypoint)| (id, waypoint.position));
        if let Some((id, _)) = objects.chain(waypoints).find(|(_, metres)| metres.abs().max_element() > MAX_REACH) {
            return Err(format!("item {} reaches more than {MAX_REACH} m from the origin", id.0));
        }
        match self.objects.iter().find(|(_, object)| object.scale.min_element() < 0.001) {
            Some((id, _)) => Err(format!("the scale of object {} must be at least 0.001 on each axis", id.0)),
            None => Ok(()),
        }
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
