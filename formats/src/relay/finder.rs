//! The parser's side of the relay.

use std::fmt;

use serde::de::{
    self, DeserializeSeed, Deserializer, EnumAccess, Error as _, MapAccess, SeqAccess, VariantAccess, Visitor,
};

use super::{Ask, Fault, Found, Relay, Taker};

/// The one type that the parser reads.
pub(super) struct Finder<'a, 'de>(pub Taker<'a, 'de>);

impl<'de> Finder<'_, 'de> {
    fn offer<E: de::Error>(
        self,
        mut answer: impl FnMut(Ask, Finder<'_, 'de>) -> Result<Found<'de>, E>,
    ) -> Result<Found<'de>, E> {
        let taken = self.0(Relay(&mut |ask, take| answer(ask, Finder(take)).map_err(Fault::custom)));
        // The taker keeps its own fault. This only stops the parser, at the place to report.
        if taken { Ok(Found::Nothing) } else { Err(E::custom("")) }
    }
}

impl<'de> DeserializeSeed<'de> for Finder<'_, 'de> {
    type Value = Found<'de>;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Found<'de>, D::Error> {
        let mut parser = Some(parser);
        self.offer(|ask, finder| {
            let parser = parser.take().ok_or_else(|| D::Error::custom(Fault::misplaced()))?;
            match ask {
                Ask::Bool => parser.deserialize_bool(finder),
                Ask::Signed => parser.deserialize_i64(finder),
                Ask::Unsigned => parser.deserialize_u64(finder),
                Ask::Single => parser.deserialize_f32(finder),
                Ask::Double => parser.deserialize_f64(finder),
                Ask::Letter => parser.deserialize_char(finder),
                Ask::Text => parser.deserialize_str(finder),
                Ask::Name => parser.deserialize_identifier(finder),
                Ask::Optional => parser.deserialize_option(finder),
                Ask::Unit => parser.deserialize_unit(finder),
                Ask::UnitStruct(name) => parser.deserialize_unit_struct(name, finder),
                Ask::Newtype(name) => parser.deserialize_newtype_struct(name, finder),
                Ask::List => parser.deserialize_seq(finder),
                Ask::Tuple(length) => parser.deserialize_tuple(length, finder),
                Ask::TupleStruct(name, length) => parser.deserialize_tuple_struct(name, length, finder),
                Ask::Map => parser.deserialize_map(finder),
                Ask::Struct(name, fields) => parser.deserialize_struct(name, fields, finder),
                Ask::Enum(name, variants) => parser.deserialize_enum(name, variants, finder),
                Ask::Anything => parser.deserialize_ignored_any(de::IgnoredAny).map(|_| Found::Nothing),
                Ask::Next | Ask::Value => Err(D::Error::custom(Fault::misplaced())),
            }
        })
    }
}

macro_rules! found {
    ($($method:ident($($argument:ident: $kind:ty)?) => $found:expr;)*) => {$(
        fn $method<E>(self $(, $argument: $kind)?) -> Result<Found<'de>, E> {
            Ok($found)
        }
    )*};
}

impl<'de> Visitor<'de> for Finder<'_, 'de> {
    type Value = Found<'de>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("another kind of value")
    }

    found! {
        visit_unit() => Found::Nothing;
        visit_none() => Found::Nothing;
        visit_bool(value: bool) => Found::Bool(value);
        visit_i64(value: i64) => Found::Signed(value);
        visit_u64(value: u64) => Found::Unsigned(value);
        visit_f64(value: f64) => Found::Real(value);
        visit_borrowed_str(text: &'de str) => Found::Text(text.into());
        visit_str(text: &str) => Found::Text(text.to_owned().into());
        visit_string(text: String) => Found::Text(text.into());
    }

    fn visit_some<D: Deserializer<'de>>(self, parser: D) -> Result<Found<'de>, D::Error> {
        self.deserialize(parser)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, parser: D) -> Result<Found<'de>, D::Error> {
        self.deserialize(parser)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Found<'de>, A::Error> {
        self.offer(|_, finder| list.next_element_seed(finder).map(|_| Found::Nothing))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Found<'de>, A::Error> {
        self.offer(|ask, finder| match ask {
            Ask::Next => map.next_key_seed(finder).map(|_| Found::Nothing),
            _ => map.next_value_seed(finder),
        })
    }

    fn visit_enum<A: EnumAccess<'de>>(self, choice: A) -> Result<Found<'de>, A::Error> {
        let (mut choice, mut chosen) = (Some(choice), None);
        self.offer(|ask, finder| match (choice.take(), chosen.take(), ask) {
            (Some(choice), ..) => choice.variant_seed(finder).map(|(name, variant)| {
                chosen = Some(variant);
                name
            }),
            (_, Some(variant), Ask::Unit) => variant.unit_variant().map(|()| Found::Nothing),
            (_, Some(variant), Ask::Tuple(length)) => variant.tuple_variant(length, finder),
            (_, Some(variant), Ask::Struct(_, fields)) => variant.struct_variant(fields, finder),
            (_, Some(variant), _) => variant.newtype_variant_seed(finder),
            (None, None, _) => Err(A::Error::custom(Fault::misplaced())),
        })
    }
}
