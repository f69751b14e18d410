//! One description of each setting of a behaviour or a script, for the visitor, the inspector and the viewport.

use glam::Vec3;

use super::{PowerUpEffect, Wave};
use crate::{
    AssetPath,
    project::{
        Id,
        definitions::{Faction, Shot},
        ranges::Range,
        story::Target,
        visit::TextKind,
    },
};

pub struct Setting<'a> {
    pub label: &'static str,
    pub help: &'static str,
    pub value: SettingValue<'a>,
}

/// Points and vectors are in metres along the object's own axes, whatever its scale.
pub enum SettingValue<'a> {
    /// With its unit.
    Number(&'a mut f32, Range, &'static str),
    OptionalSeconds(&'a mut Option<f32>),
    Whole(&'a mut i32),
    Toggle(&'a mut bool),
    Text(&'a mut String, TextKind),
    Digits(&'a mut String),
    Sound(&'a mut Option<AssetPath>),
    /// A place that has a handle in the viewport.
    Point(&'a mut Vec3),
    Points(&'a mut Vec<Vec3>),
    /// A place on the object itself.
    Offset(&'a mut Vec3),
    Velocity(&'a mut Vec3),
    /// [`Id::NONE`] until one is picked.
    Object(&'a mut Id),
    Zone(&'a mut Id),
    /// Objects that the player uses, in order.
    Switches(&'a mut Vec<Id>),
    /// What is opened, spawned and turned on.
    Activates(&'a mut Option<Target>),
    /// A name in `Definitions::enemies`.
    Enemy(&'a mut String),
    Side(&'a mut Faction),
    Shot(&'a mut Shot),
    Waves(&'a mut Vec<Wave>),
    Effect(&'a mut PowerUpEffect),
}

/// Declares a behaviour's settings. A field's comment is also its help in the inspector.
macro_rules! settings {
    ($(
        #[doc = $about:literal]
        $name:ident {
            $($(#[doc = $help:literal])? $field:ident: $type:ty = $default:expr => $kind:ident($label:literal $(, $more:expr)*),)*
        }
    )*) => {$(
        #[doc = $about]
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[doc = $help])? pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $name {
            pub(super) const ABOUT: &str = $about;

            pub(super) fn settings(&mut self) -> Vec<super::Setting<'_>> {
                vec![$(super::Setting {
                    label: $label,
                    help: concat!("" $(, $help)?).trim_start(),
                    value: super::SettingValue::$kind(&mut self.$field $(, $more)*),
                }),*]
            }
        }
    )*};
}

pub(super) use settings;
