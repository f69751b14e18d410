//! Why a stored type refused what it was given.

use std::fmt;

use serde::de::{self, Error as _};

use super::{Ask, Names};

/// In RON's words, and boxed so that results stay small.
#[derive(Debug)]
pub(super) struct Fault(pub Box<ron::Error>);

impl Fault {
    #[cold]
    #[inline(never)]
    pub(super) fn misplaced() -> Self {
        Self::custom("this kind of value doesn't belong here")
    }

    /// Names the innermost type that a field or variant was wanted for.
    #[cold]
    #[inline(never)]
    pub(super) fn within(mut self, ask: Ask) -> Self {
        use ron::Error::{DuplicateStructField, MissingStructField, NoSuchEnumVariant, NoSuchStructField};
        if let Ask::Struct(name, _) | Ask::Enum(name, _) = ask
            && let DuplicateStructField { outer, .. }
            | MissingStructField { outer, .. }
            | NoSuchEnumVariant { outer, .. }
            | NoSuchStructField { outer, .. } = &mut *self.0
            && !name.is_empty()
        {
            outer.get_or_insert_with(|| name.into());
        }
        self
    }
}

macro_rules! as_ron_says {
    ($($method:ident($($argument:ident: $kind:ty),*);)*) => {$(
        #[inline(never)]
        fn $method($($argument: $kind),*) -> Self {
            Self(Box::new(ron::Error::$method($($argument),*)))
        }
    )*};
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self(Box::new(ron::Error::custom(message)))
    }

    as_ron_says! {
        invalid_type(found: de::Unexpected, expected: &dyn de::Expected);
        invalid_value(found: de::Unexpected, expected: &dyn de::Expected);
        invalid_length(length: usize, expected: &dyn de::Expected);
        unknown_variant(variant: &str, expected: Names);
        unknown_field(field: &str, expected: Names);
        missing_field(field: &'static str);
        duplicate_field(field: &'static str);
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl std::error::Error for Fault {}
