//! Deserialises maps and rejects duplicate keys, which a merge can leave. Serde would silently keep the last.

use std::{collections::BTreeMap, fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, Visitor},
};

use super::DUPLICATE_ADVICE;

/// The limit on each map in a file: objects, waypoints, links, definitions and so on.
pub(crate) const MAX_ENTRIES: usize = 1_000_000;

/// For `deserialize_with`.
pub(crate) fn keys<'de, D, K, V>(deserializer: D) -> Result<BTreeMap<K, V>, D::Error>
where
    D: Deserializer<'de>,
    K: Deserialize<'de> + Ord + fmt::Display,
    V: Deserialize<'de>,
{
    deserializer.deserialize_map(UniqueKeys(PhantomData))
}

struct UniqueKeys<K, V>(PhantomData<(K, V)>);

impl<'de, K: Deserialize<'de> + Ord + fmt::Display, V: Deserialize<'de>> Visitor<'de> for UniqueKeys<K, V> {
    type Value = BTreeMap<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut map = BTreeMap::new();
        while let Some(key) = entries.next_key()? {
            if map.contains_key(&key) {
                return Err(Error::custom(format!(
                    "{key} is listed twice. {DUPLICATE_ADVICE}. To keep both, give one another name or number"
                )));
            }
            if map.len() == MAX_ENTRIES {
                return Err(Error::custom(format!("this list has more than {MAX_ENTRIES} entries")));
            }
            map.insert(key, entries.next_value()?);
        }
        Ok(map)
    }
}
