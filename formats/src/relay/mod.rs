//! Stands between the stored types and the RON parser, so that neither is compiled again for each of the other.
//!
//! A type asks for one thing at a time, and only that thing's `visit` method is compiled. `erased-serde` keeps all
//! thirty of them for every type, which swells each game. The price is that a stored type must
//! know what it expects, so it can't be `untagged` or `flatten`ed.

mod fault;
mod finder;

use std::borrow::Cow;

use ron::{Options, error::SpannedError};
use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor};

use fault::Fault;
use finder::Finder;

type Names = &'static [&'static str];
type Result<T, E = Fault> = std::result::Result<T, E>;
/// Reads a compound value or one of its parts, and says whether it could.
type Taker<'a, 'de> = &'a mut dyn FnMut(Relay<'_, 'de>) -> bool;

pub(crate) fn parse<T: de::DeserializeOwned>(options: &Options, text: &str) -> Result<T, SpannedError> {
    let mut read = None;
    let parsed = run(options, text, &mut |relay| read.insert(T::deserialize(relay)).is_ok());
    match (parsed, read) {
        (Ok(()), Some(Ok(value))) => Ok(value),
        (Err(error), Some(Err(fault))) => Err(SpannedError { code: *fault.0, ..error }),
        (Err(error), _) => Err(error),
        (Ok(()), _) => unreachable!("the parser hands over one value, and stops when that is refused"),
    }
}

fn run<'de>(options: &Options, text: &'de str, take: Taker<'_, 'de>) -> Result<(), SpannedError> {
    options.from_str_seed(text, Finder(take)).map(drop)
}

#[derive(Clone, Copy)]
enum Ask {
    Bool,
    Signed,
    Unsigned,
    Single,
    Double,
    Letter,
    Text,
    Name,
    Anything,
    Optional,
    Unit,
    UnitStruct(&'static str),
    Newtype(&'static str),
    List,
    Tuple(usize),
    TupleStruct(&'static str, usize),
    Map,
    Struct(&'static str, Names),
    Enum(&'static str, Names),
    /// The next element, key or variant's name.
    Next,
    /// What follows a key, or a variant's name.
    Value,
}

enum Found<'de> {
    Nothing,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    Real(f64),
    Text(Cow<'de, str>),
}

/// What the stored types read from.
struct Relay<'a, 'de>(&'a mut dyn FnMut(Ask, Taker<'_, 'de>) -> Result<Found<'de>>);

impl<'de> Relay<'_, 'de> {
    #[inline(never)]
    fn plain(&mut self, ask: Ask) -> Result<Found<'de>> {
        self.0(ask, &mut |_| true)
    }

    /// `None` where the parser has no more parts.
    fn part<T>(&mut self, ask: Ask, read: impl FnOnce(Relay<'_, 'de>) -> Result<T>) -> Result<Option<T>> {
        let (mut read, mut value) = (Some(read), None);
        let parsed = self.0(ask, &mut |relay| read.take().is_some_and(|read| value.insert(read(relay)).is_ok()));
        let value = value.transpose()?;
        parsed.map(|_| value)
    }

    #[inline(never)]
    fn next<S: DeserializeSeed<'de>>(&mut self, ask: Ask, seed: S) -> Result<Option<S::Value>> {
        self.part(ask, |relay| seed.deserialize(relay))
    }

    fn whole<T>(&mut self, ask: Ask, read: impl FnOnce(Relay<'_, 'de>) -> Result<T>) -> Result<T> {
        self.part(ask, read)?.ok_or_else(Fault::misplaced)
    }
}

macro_rules! plain {
    ($ask:ident, $found:ident, $visit:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
            let Found::$found(found) = self.plain(Ask::$ask)? else { return Err(Fault::misplaced()) };
            visitor.$visit(found)
        }
    )*};
}

macro_rules! text {
    ($ask:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
            let Found::Text(text) = self.plain(Ask::$ask)? else { return Err(Fault::misplaced()) };
            visitor.visit_str(&text)
        }
    )*};
}

macro_rules! compound {
    ($($method:ident($($argument:ident: $kind:ty),*) => $ask:expr, $visit:ident;)*) => {$(
        fn $method<V: Visitor<'de>>(mut self, $($argument: $kind,)* visitor: V) -> Result<V::Value> {
            let ask = $ask;
            self.whole(ask, |relay| visitor.$visit(relay)).map_err(|fault| fault.within(ask))
        }
    )*};
}

impl<'de> Deserializer<'de> for Relay<'_, 'de> {
    type Error = Fault;

    plain!(Bool, Bool, visit_bool: deserialize_bool);
    plain!(Signed, Signed, visit_i64: deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    plain!(Unsigned, Unsigned, visit_u64: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    plain!(Single, Real, visit_f64: deserialize_f32);
    plain!(Double, Real, visit_f64: deserialize_f64);
    text!(Letter: deserialize_char);
    text!(Text: deserialize_str deserialize_string);
    text!(Name: deserialize_identifier);
    compound! {
        deserialize_newtype_struct(name: &'static str) => Ask::Newtype(name), visit_newtype_struct;
        deserialize_seq() => Ask::List, visit_seq;
        deserialize_tuple(length: usize) => Ask::Tuple(length), visit_seq;
        deserialize_tuple_struct(name: &'static str, length: usize) => Ask::TupleStruct(name, length), visit_seq;
        deserialize_map() => Ask::Map, visit_map;
        deserialize_struct(name: &'static str, fields: Names) => Ask::Struct(name, fields), visit_map;
        deserialize_enum(name: &'static str, variants: Names) => Ask::Enum(name, variants), visit_enum;
    }
    serde::forward_to_deserialize_any!(bytes byte_buf);

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value> {
        Err(Fault::misplaced())
    }

    fn deserialize_option<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
        let mut visitor = Some(visitor);
        let some = self.part(Ask::Optional, |relay| visitor.take().ok_or_else(Fault::misplaced)?.visit_some(relay))?;
        some.map_or_else(|| visitor.ok_or_else(Fault::misplaced)?.visit_none(), Ok)
    }

    fn deserialize_unit<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
        self.plain(Ask::Unit).and_then(|_| visitor.visit_unit())
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(mut self, name: &'static str, visitor: V) -> Result<V::Value> {
        self.plain(Ask::UnitStruct(name)).and_then(|_| visitor.visit_unit())
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value> {
        self.plain(Ask::Anything).and_then(|_| visitor.visit_unit())
    }
}

impl<'de> SeqAccess<'de> for Relay<'_, 'de> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.next(Ask::Next, seed)
    }
}

impl<'de> MapAccess<'de> for Relay<'_, 'de> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.next(Ask::Next, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        self.next(Ask::Value, seed)?.ok_or_else(Fault::misplaced)
    }
}

impl<'de> EnumAccess<'de> for Relay<'_, 'de> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> Result<(S::Value, Self)> {
        Ok((self.next(Ask::Next, seed)?.ok_or_else(Fault::misplaced)?, self))
    }
}

impl<'de> VariantAccess<'de> for Relay<'_, 'de> {
    type Error = Fault;

    fn unit_variant(mut self) -> Result<()> {
        self.plain(Ask::Unit).map(drop)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(mut self, seed: S) -> Result<S::Value> {
        self.next_value_seed(seed)
    }

    compound! {
        tuple_variant(length: usize) => Ask::Tuple(length), visit_seq;
        struct_variant(fields: Names) => Ask::Struct("", fields), visit_map;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::Deserialize;

    use crate::text::options;

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Sample {
        count: u8,
        real: Option<f32>,
        kinds: Vec<Kind>,
        table: BTreeMap<String, (i32, bool)>,
        id: Option<Id>,
        letter: Option<char>,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    struct Id(u64);

    #[derive(Debug, PartialEq, Deserialize)]
    struct Lenient {
        x: f64,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    enum Kind {
        Plain,
        Wrapped(Lenient),
        Pair(u8, u8),
        Named { text: String },
    }

    #[test]
    fn values_and_errors_are_those_of_the_parser_itself() {
        for text in [
            r#"(count: 1, real: 0.1, table: {"k": (-1, true)}, id: Id(18446744073709551615), letter: 'x')"#,
            r#"(real: None, kinds: [Plain, Wrapped(x: 1, other: [1, (a: 2)]), Pair(1, 2), Named(text: "a\nb")])"#,
            "(count: -1)",
            "(count: 1.5)",
            "(cuont: 1)",
            "(count: 1, count: 2)",
            "(kinds: [Plane])",
            "(kinds: [Pair(1)])",
            r#"(real: "x")"#,
            "(count: 1) more",
            "(count: 1",
            "",
        ] {
            let relayed = super::parse::<Sample>(&options(), text).map_err(|error| error.to_string());
            assert_eq!(relayed, options().from_str(text).map_err(|error| error.to_string()), "{text}");
        }
    }
}
