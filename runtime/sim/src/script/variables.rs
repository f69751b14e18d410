//! A script's variables. They hold only plain data, so that a saved game can hold them.

use std::collections::BTreeMap;

use glam::Vec3;
use rhai::{Array, Dynamic, Map, Scope};
use ridgeline_formats::project::Id;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::language::{Handle, MAX_ITEMS, MAX_TEXT_BYTES};

/// Lists and maps within each other.
const MAX_DEPTH: usize = 6;

/// With its constants, which are not saved.
#[derive(Clone, Default)]
pub(crate) struct Variables(pub(crate) Scope<'static>);

#[derive(Serialize, Deserialize)]
enum Value {
    Nothing,
    Toggle(bool),
    Whole(i64),
    Number(f32),
    Letter(char),
    Text(String),
    Vector(f32, f32, f32),
    Object(Id),
    List(Vec<Value>),
    Map(BTreeMap<String, Value>),
}

impl Value {
    fn of(value: &Dynamic) -> Self {
        let list = || Some(Self::List(value.read_lock::<Array>()?.iter().map(Self::of).collect()));
        let map = || {
            let map = value.read_lock::<Map>()?;
            Some(Self::Map(map.iter().map(|(key, value)| (key.to_string(), Self::of(value))).collect()))
        };
        (value.as_bool().ok().map(Self::Toggle))
            .or_else(|| value.as_int().ok().map(Self::Whole))
            .or_else(|| value.as_float().ok().map(Self::Number))
            .or_else(|| value.as_char().ok().map(Self::Letter))
            .or_else(|| value.as_immutable_string_ref().ok().map(|text| Self::Text(text.to_string())))
            .or_else(|| value.read_lock::<Vec3>().map(|it| Self::Vector(it.x, it.y, it.z)))
            .or_else(|| value.read_lock::<Handle>().map(|it| Self::Object(it.0)))
            .or_else(list)
            .or_else(map)
            .unwrap_or(Self::Nothing)
    }

    fn into_dynamic(self) -> Dynamic {
        match self {
            Self::Nothing => Dynamic::UNIT,
            Self::Toggle(is_on) => is_on.into(),
            Self::Whole(whole) => whole.into(),
            Self::Number(number) => number.into(),
            Self::Letter(letter) => letter.into(),
            Self::Text(text) => text.into(),
            Self::Vector(x, y, z) => Dynamic::from(Vec3::new(x, y, z)),
            Self::Object(id) => Dynamic::from(Handle(id)),
            Self::List(items) => Dynamic::from_array(items.into_iter().map(Self::into_dynamic).collect()),
            Self::Map(map) => Dynamic::from_map(map.into_iter().map(|it| (it.0.into(), it.1.into_dynamic())).collect()),
        }
    }
}

/// What is left of the memory that one script may keep.
struct Budget {
    items: usize,
    text_bytes: usize,
}

impl Budget {
    fn spend_text(&mut self, text: &str) -> Result<(), &'static str> {
        self.text_bytes = self.text_bytes.checked_sub(text.len()).ok_or("holds too much text")?;
        Ok(())
    }

    fn spend(&mut self, value: &Dynamic, depth: usize) -> Result<(), &'static str> {
        const NOT_FINITE: &str = "holds a number that is not finite, as dividing by zero gives";
        self.items = self.items.checked_sub(1).ok_or("holds too many items")?;
        if value.tag() != 0 {
            Err("has a tag, which can't be saved")
        } else if let Ok(number) = value.as_float() {
            number.is_finite().then_some(()).ok_or(NOT_FINITE)
        } else if value.is_int() || value.is_bool() || value.is_unit() || value.is_char() || value.is::<Handle>() {
            Ok(())
        } else if let Some(vector) = value.read_lock::<Vec3>() {
            vector.is_finite().then_some(()).ok_or(NOT_FINITE)
        } else if let Ok(text) = value.as_immutable_string_ref() {
            self.spend_text(&text)
        } else if depth == MAX_DEPTH {
            Err("has too many lists within lists")
        } else if let Some(list) = value.read_lock::<Array>() {
            list.iter().try_for_each(|item| self.spend(item, depth + 1))
        } else if let Some(map) = value.read_lock::<Map>() {
            map.iter().try_for_each(|(key, item)| self.spend_text(key).and_then(|()| self.spend(item, depth + 1)))
        } else {
            Err("holds a function or a range, which can't be saved")
        }
    }
}

/// The error says which variable can't be kept, and why.
pub(super) fn check(scope: &Scope) -> Result<(), String> {
    let mut budget = Budget { items: MAX_ITEMS * 2, text_bytes: MAX_TEXT_BYTES };
    let mut variables = scope.iter_raw().filter(|(_, is_constant, _)| !is_constant);
    variables
        .try_for_each(|(name, _, value)| budget.spend(value, 0).map_err(|why| format!("the variable {name} {why}")))
}

impl Variables {
    pub(crate) fn check(&self) -> Result<(), String> {
        check(&self.0)
    }

    /// Takes on the values of the variables that `earlier` has too.
    pub(crate) fn restore(&mut self, earlier: &Self) {
        for (name, _, value) in earlier.0.iter().filter(|(_, is_constant, _)| !is_constant) {
            if let Some(variable) = self.0.get_mut(name) {
                *variable = value;
            }
        }
    }
}

impl Serialize for Variables {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let variables = self.0.iter_raw().filter(|(_, is_constant, _)| !is_constant);
        BTreeMap::from_iter(variables.map(|(name, _, value)| (name, Value::of(value)))).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Variables {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let values = BTreeMap::<String, Value>::deserialize(deserializer)?;
        let variables = Self(values.into_iter().map(|(name, value)| (name, value.into_dynamic())).collect());
        variables.check().map(|()| variables).map_err(serde::de::Error::custom)
    }
}
