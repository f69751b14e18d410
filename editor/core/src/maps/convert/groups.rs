//! TrenchBroom's layers and groups, which it stores as `func_group` entities, as a level's groups.

use std::collections::BTreeMap;

use ridgeline_formats::project::object::Object;
use ridgeline_import::map::{Entity, Map};

/// Also ends a loop of groups that are in each other.
const MAX_DEPTH: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Membership {
    group: String,
    is_hidden: bool,
    is_locked: bool,
    /// Its layer is left out of TrenchBroom's own exports.
    pub(super) is_omitted: bool,
}

impl Membership {
    pub(super) fn applied_to(&self, object: Object) -> Object {
        Object { group: self.group.clone(), hidden: self.is_hidden, locked: self.is_locked, ..object }
    }
}

/// One for each entity.
pub(super) fn memberships(map: &Map) -> Vec<Membership> {
    let (mut names, mut by_id, mut counts) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::<String, usize>::new());
    for (index, entity) in map.entities.iter().enumerate().filter(|it| it.1.classname() == "func_group") {
        let wanted = entity.get("_tb_name").unwrap_or("Group").replace('/', "-");
        let mut name = wanted.clone();
        while counts.contains_key(&name) {
            let count = counts.entry(wanted.clone()).and_modify(|count| *count += 1).or_default();
            name = format!("{wanted} {count}");
        }
        counts.insert(name.clone(), 1);
        names.insert(index, name);
        by_id.extend(entity.get("_tb_id").map(|id| (id, index)));
    }
    let parent = |index: &usize| {
        let entity = &map.entities[*index];
        by_id.get(entity.get("_tb_group").or(entity.get("_tb_layer"))?).copied()
    };
    let membership = |index: usize| {
        let mut chain = Vec::from_iter(std::iter::successors(Some(index), parent).take(MAX_DEPTH));
        chain.reverse();
        // The worldspawn holds the settings of the default layer.
        let layer = Some(&map.entities[chain[0]]).filter(|top| top.get("_tb_type") == Some("_tb_layer"));
        let has = |key: &str| layer.or(map.worldspawn()).and_then(|layer: &Entity| layer.get(key)) == Some("1");
        Membership {
            group: Vec::from_iter(chain.iter().filter_map(|index| Some(names.get(index)?.as_str()))).join("/"),
            is_hidden: has("_tb_layer_hidden"),
            is_locked: has("_tb_layer_locked"),
            is_omitted: has("_tb_layer_omit_from_export"),
        }
    };
    (0..map.entities.len()).map(membership).collect()
}
