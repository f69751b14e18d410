//! What the last import made of a map, kept beside its level. It tells the next import which item is which, and what
//! has been changed here since.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::{IVec3, Vec3};
use ridgeline_formats::{
    Result,
    io::source::Source,
    project::{Id, Level, Visit, visit::Field},
    text::versioned::{self, Version, Versioned},
};
use serde::{Deserialize, Serialize};

use super::{draft::Draft, textures::TextureFiles};

/// The ids that the editor gives begin here.
const FIRST_EDITOR_ID: u32 = 1_000_000;
/// Metres that one of several items that are alike can move and still be known.
const MAX_MOVE: f32 = 8.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Record {
    version: Version<1>,
    /// The names of the map's file and of the folder that held it.
    pub(super) map: String,
    pub(super) folder: String,
    /// Ridgeline wrote the map, so it holds what had been added here too.
    pub(super) is_export: bool,
    /// The highest id that any import has given, so that none is given twice.
    last_id: Id,
    pub(super) settings: String,
    pub(super) textures: TextureFiles,
    pub(super) items: BTreeMap<Id, RecordedItem>,
}

/// Its identity's two hashes, its place in metres, and the hashes of its parts as they were imported.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RecordedItem(u32, u32, IVec3, pub(super) String);

impl Versioned for Record {}

impl Record {
    pub(super) fn file(level: &str) -> String {
        format!("levels/{level}/imported.ron")
    }

    /// None if the level was not imported.
    pub(super) fn read(source: &dyn Source, level: &str) -> Option<Result<Self>> {
        let file = Self::file(level);
        source.read(&file).ok().map(|bytes| versioned::read(&file, &bytes))
    }

    pub(super) fn to_bytes(&self, level: &str) -> Result<Vec<u8>> {
        let advice = "// What was imported from the map. Without this file, importing it again adds another level.\n";
        Ok([advice.as_bytes(), &versioned::write(&Self::file(level), self)?].concat())
    }

    /// Whether a good part of a draft is exactly what this was made from.
    pub(super) fn shares_items_with(&self, draft: &Draft) -> bool {
        let known = BTreeSet::from_iter(self.items.values().map(|item| item.0));
        let shared = draft.identities.values().filter(|identity| known.contains(&identity.exact)).count();
        shared * 4 > known.len().min(draft.identities.len())
    }

    /// For each item of a draft that was here before, the id that it had.
    fn matches(&self, draft: &Draft) -> BTreeMap<Id, Id> {
        let (mut matched, mut taken) = (BTreeMap::new(), BTreeSet::new());
        // Several may be in one place, such as a monster for each difficulty, so those that are alike pair off first.
        for needs_kin in [true, false] {
            let mut free = BTreeMap::<_, VecDeque<Id>>::new();
            for (id, item) in self.items.iter().filter(|(id, _)| !taken.contains(*id)) {
                free.entry((item.0, needs_kin.then_some(item.1))).or_default().push_back(*id);
            }
            for (id, identity) in &draft.identities {
                let alike = free.get_mut(&(identity.exact, needs_kin.then_some(identity.kin)));
                if let Some(old) = alike.filter(|_| !matched.contains_key(id)).and_then(VecDeque::pop_front) {
                    matched.insert(*id, old);
                    taken.insert(old);
                }
            }
        }
        let mut moved = BTreeMap::<u32, [Vec<(Id, Vec3)>; 2]>::new();
        for (id, item) in self.items.iter().filter(|(id, item)| item.1 != 0 && !taken.contains(*id)) {
            moved.entry(item.1).or_default()[0].push((*id, item.2.as_vec3()));
        }
        for (id, identity) in draft.identities.iter().filter(|(id, _)| !matched.contains_key(*id)) {
            moved.entry(identity.kin).and_modify(|alike| alike[1].push((*id, identity.place)));
        }
        for [before, now] in moved.into_values() {
            let reach = if before.len() == 1 && now.len() == 1 { f32::MAX } else { MAX_MOVE };
            let pairs = now.iter().flat_map(|new| before.iter().map(move |old| (new.1.distance(old.1), new.0, old.0)));
            let mut pairs = Vec::from_iter(pairs.filter(|pair| pair.0 <= reach));
            pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (_, new, old) in pairs {
                if !matched.contains_key(&new) && taken.insert(old) {
                    matched.insert(new, old);
                }
            }
        }
        matched
    }

    /// Gives a draft's items the ids that they had, or else ones that `level` has never had. Returns its level, and a
    /// record of it that has no hashes of parts yet.
    pub(super) fn renumber(&self, draft: Draft, level: &Level) -> (Level, Self) {
        let (mut ids, mut last) = (self.matches(&draft), self.last_id.min(Id(FIRST_EDITOR_ID * 100)));
        let mut items = BTreeMap::new();
        for (id, identity) in &draft.identities {
            let id = *ids.entry(*id).or_insert_with(|| {
                last = (last.0 + 1..)
                    .map(Id)
                    .find(|id| !level.has_id(*id) && !self.items.contains_key(id))
                    .unwrap_or(last);
                last
            });
            items.insert(
                id,
                RecordedItem(identity.exact, identity.kin, identity.place.round().as_ivec3(), String::new()),
            );
        }
        fn rekeyed<T>(items: &mut BTreeMap<Id, T>, ids: &BTreeMap<Id, Id>) {
            *items = std::mem::take(items).into_iter().filter_map(|(id, item)| Some((*ids.get(&id)?, item))).collect();
        }
        let mut new = draft.level;
        new.visit(&mut |field| {
            if let Field::Reference(_, id) = field {
                *id = ids.get(id).copied().unwrap_or(Id::NONE);
            }
        });
        rekeyed(&mut new.objects, &ids);
        rekeyed(&mut new.waypoints, &ids);
        rekeyed(&mut new.links, &ids);
        rekeyed(&mut new.routes, &ids);
        rekeyed(&mut new.triggers, &ids);
        // An action's id comes from what it names.
        for actions in new.triggers.values_mut().flat_map(|trigger| [&mut trigger.actions, &mut trigger.otherwise]) {
            *actions = actions.iter().cloned().collect();
        }
        (new, Self { last_id: last, items, ..Self::default() })
    }
}
