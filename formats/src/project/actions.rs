//! A trigger's actions, each with an id by which a saved game still finds it after others are added or removed.
//!
//! In a file they are a list, or a map from id to action. An action in a list takes its id from its kind and from what
//! it names, so a list can be edited by hand too. The map is written only once the ids differ from those.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    ops::Deref,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use xxhash_rust::xxh3::xxh3_64;

use super::{
    story::Action,
    visit::{Field, Visit},
};
use crate::text;

/// Names an action within its trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ActionId(pub u32);

#[derive(Clone, Debug, Default)]
pub struct Actions {
    ids: Vec<ActionId>,
    actions: Vec<Action>,
}

/// Ignores the ids.
impl PartialEq for Actions {
    fn eq(&self, other: &Self) -> bool {
        self.actions == other.actions
    }
}

/// Saved games depend on this, so it must never change for an action that has been released.
fn usual_id(action: &Action) -> u32 {
    let mut key: String = text::compact(action).chars().take_while(char::is_ascii_alphabetic).collect();
    action.inspect(|field| match field {
        Field::Name(_, name) => key += name,
        Field::Reference(_, id) if !matches!(action, Action::Objective(_)) => key += &id.to_string(),
        _ => {}
    });
    1000 + (xxh3_64(key.as_bytes()) % 9000) as u32
}

impl Actions {
    pub fn with_ids(&self) -> impl Iterator<Item = (ActionId, &Action)> {
        self.ids.iter().copied().zip(&self.actions)
    }

    pub fn by_id(&self, id: ActionId) -> Option<&Action> {
        self.with_ids().find(|(other, _)| *other == id).map(|(_, action)| action)
    }

    pub fn iter_mut(&mut self) -> std::slice::IterMut<'_, Action> {
        self.actions.iter_mut()
    }

    pub fn insert(&mut self, index: usize, action: Action) {
        let mut id = ActionId(usual_id(&action));
        while self.ids.contains(&id) {
            id.0 += 1;
        }
        self.ids.insert(index, id);
        self.actions.insert(index, action);
    }

    pub fn push(&mut self, action: Action) {
        self.insert(self.len(), action);
    }

    pub fn remove(&mut self, index: usize) -> Action {
        self.ids.remove(index);
        self.actions.remove(index)
    }

    pub fn swap(&mut self, first: usize, second: usize) {
        self.ids.swap(first, second);
        self.actions.swap(first, second);
    }

    pub fn retain_mut(&mut self, mut keep: impl FnMut(&mut Action) -> bool) {
        let Self { ids, actions } = std::mem::take(self);
        let kept = |(id, mut action)| keep(&mut action).then_some((id, action));
        (self.ids, self.actions) = ids.into_iter().zip(actions).filter_map(kept).unzip();
    }
}

fn usual_ids(actions: &[Action]) -> Vec<ActionId> {
    let (mut taken, mut last_given) = (BTreeSet::new(), BTreeMap::new());
    let next = |action| {
        let usual = usual_id(action);
        let id = last_given.entry(usual).or_insert(usual);
        while !taken.insert(*id) {
            *id += 1;
        }
        ActionId(*id)
    };
    actions.iter().map(next).collect()
}

impl From<Vec<Action>> for Actions {
    fn from(actions: Vec<Action>) -> Self {
        Self { ids: usual_ids(&actions), actions }
    }
}

impl FromIterator<Action> for Actions {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        Vec::from_iter(actions).into()
    }
}

impl Deref for Actions {
    type Target = [Action];

    fn deref(&self) -> &[Action] {
        &self.actions
    }
}

impl<'a> IntoIterator for &'a Actions {
    type Item = &'a Action;
    type IntoIter = std::slice::Iter<'a, Action>;

    fn into_iter(self) -> Self::IntoIter {
        self.actions.iter()
    }
}

impl Serialize for Actions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.ids == usual_ids(&self.actions) {
            true => serializer.collect_seq(&self.actions),
            false => serializer.collect_map(self.with_ids()),
        }
    }
}

impl<'de> Deserialize<'de> for Actions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListOrMap)
    }
}

struct ListOrMap;

impl<'de> de::Visitor<'de> for ListOrMap {
    type Value = Actions;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of actions in square brackets")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Actions, A::Error> {
        std::iter::from_fn(|| list.next_element::<Action>().transpose()).collect()
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Actions, A::Error> {
        let (mut actions, mut taken) = (Actions::default(), BTreeSet::new());
        while let Some((id, action)) = map.next_entry::<ActionId, Action>()? {
            if !taken.insert(id) {
                return Err(de::Error::custom(format!("two actions have the id {}; give one another number", id.0)));
            }
            actions.ids.push(id);
            actions.actions.push(action);
        }
        Ok(actions)
    }
}
