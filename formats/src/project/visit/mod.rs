//! The one description of what a project's data holds. Export, rename, copy, resize, limits, hashes and checks all
//! find their fields through [`Visit`].
//!
//! Every struct here is taken apart in full and every match is exhaustive, so a new field or variant doesn't compile
//! until it is described. A field that is bound to `_` affects play, and names nothing.
#![deny(unused_variables, clippy::wildcard_enum_match_arm)]

mod atmosphere;
mod behaviours;
mod brushwork;
mod definitions;
mod game;
mod level;
mod looks;
mod story;

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::RangeInclusive,
};

use glam::Vec3;

use super::{Id, definitions::DefKind, ranges::Range, story::Target};
use crate::{AssetPath, io::path::AssetKind};

/// To remove a name or a reference, empty it or make it [`Id::NONE`]: a list or an option then drops it.
pub enum Field<'a> {
    Asset(AssetKind, &'a mut AssetPath),
    /// Names another item of the level.
    Reference(ItemKind, &'a mut Id),
    Name(NameKind, &'a mut String),
    /// A place in the level.
    Position(&'a mut Vec3),
    /// Text that a player reads.
    Text(TextKind, &'a mut String),
    Number(&'a mut f32, Range),
    Count(&'a mut u32, RangeInclusive<u32>),
    /// Changes only how the game looks or sounds. The fields within it are visited first.
    Presentation(&'a mut dyn Clear),
    /// Used only by the editor.
    EditorOnly(&'a mut dyn Clear),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemKind {
    Object,
    Waypoint,
    Route,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameKind {
    Definition(DefKind),
    Level,
    Group,
    Variable,
    Objective,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TextKind {
    /// Of the game, a level or a definition.
    Title,
    Tagline,
    Ending,
    CreditRole,
    CreditName,
    Briefing,
    Speaker,
    Dialogue,
    Objective,
    Prompt,
    Defeat,
    /// A few words in the HUD, or on a sign.
    Label,
    Note,
    Answer,
    /// A script's parameter, or a text in its source.
    Script,
    /// An asset's author or licence.
    Attribution,
}

pub trait Clear {
    fn clear(&mut self);
}

impl<T: Default> Clear for T {
    fn clear(&mut self) {
        *self = T::default();
    }
}

pub type Visitor<'v> = &'v mut dyn FnMut(Field);

pub trait Visit: Clone {
    fn visit(&mut self, visitor: Visitor);

    /// A copy with the changes that `visitor` makes.
    #[must_use]
    fn mapped(&self, mut visitor: impl FnMut(Field)) -> Self {
        let mut copy = self.clone();
        copy.visit(&mut visitor);
        copy
    }

    /// Visits without changing anything.
    fn inspect(&self, visitor: impl FnMut(Field)) {
        drop(self.mapped(visitor));
    }

    /// The assets that it names itself, sorted, and each once. Those of a level's enemies are named by the definitions.
    fn asset_paths(&self) -> Vec<(AssetKind, AssetPath)> {
        let mut paths = BTreeSet::new();
        self.inspect(|field| {
            if let Field::Asset(kind, path) = field
                && !path.is_empty()
            {
                paths.insert((kind, path.clone()));
            }
        });
        paths.into_iter().collect()
    }

    fn names(&self) -> BTreeSet<(NameKind, String)> {
        let mut names = BTreeSet::new();
        self.inspect(|field| {
            if let Field::Name(kind, name) = field {
                names.insert((kind, name.clone()));
            }
        });
        names
    }

    /// The objects and groups that it names.
    fn targets(&self) -> Vec<Target> {
        let mut targets = Vec::new();
        self.inspect(|field| {
            if let Field::Reference(ItemKind::Object, id) = field {
                targets.extend((*id != Id::NONE).then_some(Target::Object(*id)));
            } else if let Field::Name(NameKind::Group, name) = field {
                targets.push(Target::Group(name.clone()));
            }
        });
        targets
    }

    /// A copy with every number in its range.
    #[must_use]
    fn clamped(&self) -> Self {
        let clamp = |number: f32, range: &Range| {
            if number.is_nan() { 0.0_f32 } else { number }.clamp(*range.start(), *range.end())
        };
        self.mapped(|field| {
            if let Field::Number(number, range) = field {
                *number = clamp(*number, &range);
            } else if let Field::Count(count, range) = field {
                *count = (*count).clamp(*range.start(), *range.end());
            } else if let Field::Position(position) = field {
                *position = position.map(|metres| clamp(metres, &super::ranges::POSITION));
            }
        })
    }

    /// A copy without what only the editor uses.
    #[must_use]
    fn for_shipping(&self) -> Self {
        self.mapped(|field| {
            if let Field::EditorOnly(value) = field {
                value.clear();
            }
        })
    }
}

impl Field<'_> {
    /// Replaces the name `from` with `to`.
    pub fn rename(self, kind: NameKind, from: &str, to: &str) {
        if let Self::Name(found, name) = self
            && (found, name.as_str()) == (kind, from)
        {
            *name = to.into();
        }
    }

    /// Updates the path of an asset that has moved. Case is ignored, as it is when the asset is read.
    pub fn move_asset(self, moved: &BTreeMap<String, String>) {
        if let Self::Asset(_, path) = self {
            let alike = || moved.iter().find(|(old, _)| old.eq_ignore_ascii_case(path)).map(|(_, new)| new);
            if let Some(new) = moved.get(&**path).or_else(alike) {
                *path = new.as_str().into();
            }
        }
    }

    /// Empties it unless it affects play. An asset counts by what is loaded from it, not by its path.
    pub fn clear_unless_gameplay(self) {
        match self {
            Self::Asset(_, path) => path.clear(),
            // A script can act on what its text says.
            Self::Text(TextKind::Script, _) => {}
            Self::Text(_, text) => text.clear(),
            Self::Presentation(value) | Self::EditorOnly(value) => value.clear(),
            Self::Reference(..) | Self::Name(..) | Self::Position(_) | Self::Number(..) | Self::Count(..) => {}
        }
    }
}

impl<T: Visit> Visit for Option<T> {
    fn visit(&mut self, visitor: Visitor) {
        if let Some(value) = self {
            value.visit(visitor);
        }
    }
}

impl<T: Visit> Visit for Box<T> {
    fn visit(&mut self, visitor: Visitor) {
        (**self).visit(visitor);
    }
}

impl<T: Visit> Visit for Vec<T> {
    fn visit(&mut self, visitor: Visitor) {
        for value in self {
            value.visit(visitor);
        }
    }
}

/// Only the values. The keys are not references.
impl<K: Clone, T: Visit> Visit for BTreeMap<K, T> {
    fn visit(&mut self, visitor: Visitor) {
        for value in self.values_mut() {
            value.visit(visitor);
        }
    }
}

fn numbers<'a>(visitor: Visitor, range: Range, numbers: impl IntoIterator<Item = &'a mut f32>) {
    for number in numbers {
        visitor(Field::Number(number, range.clone()));
    }
}

fn vector(visitor: Visitor, range: Range, Vec3 { x, y, z }: &mut Vec3) {
    numbers(visitor, range, [x, y, z]);
}

fn presentation<const N: usize>(visitor: Visitor, values: [&mut dyn Clear; N]) {
    for value in values {
        visitor(Field::Presentation(value));
    }
}

/// Textures, sounds and the like, which may be left out and never affect play.
fn media<const N: usize>(visitor: Visitor, kind: AssetKind, paths: [&mut Option<AssetPath>; N]) {
    for optional in paths {
        if let Some(path) = optional {
            visitor(Field::Asset(kind, path));
        }
        visitor(Field::Presentation(optional));
    }
}

fn sounds<const N: usize>(visitor: Visitor, paths: [&mut Option<AssetPath>; N]) {
    media(visitor, AssetKind::Sound, paths);
}

/// False if the visitor emptied it.
fn visit_name(visitor: Visitor, kind: NameKind, name: &mut String) -> bool {
    let was_empty = name.is_empty();
    visitor(Field::Name(kind, name));
    was_empty || !name.is_empty()
}

fn definition_names(visitor: Visitor, category: DefKind, names: &mut Vec<String>) {
    names.retain_mut(|name| visit_name(visitor, NameKind::Definition(category), name));
}

fn optional_definition(visitor: Visitor, category: DefKind, name: &mut Option<String>) {
    name.take_if(|name| !visit_name(visitor, NameKind::Definition(category), name));
}

/// False if the visitor removed it.
fn visit_reference(visitor: Visitor, kind: ItemKind, id: &mut Id) -> bool {
    let was_none = *id == Id::NONE;
    visitor(Field::Reference(kind, id));
    was_none || *id != Id::NONE
}
