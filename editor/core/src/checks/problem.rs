//! What a check finds, and the fixes that it offers.

use std::{collections::BTreeSet, fmt, sync::Arc};

use glam::Vec3;
use ridgeline_formats::AssetPath;
use ridgeline_formats::project::{
    Definitions, Id,
    object::{Object, ObjectKind, Prop},
    story::Trigger,
};

use crate::{
    document::{Document, Gesture, Transaction},
    objects::copy_paste,
};

macro_rules! checks {
    ($($check:ident $name:literal $is_error:literal $title:literal,)*) => {
        /// The kinds of problem. Errors come first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Check {
            $($check,)*
        }

        impl Check {
            /// As `ridgeline check` prints it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$check => $name,)* }
            }

            /// An error stops an export.
            pub fn is_error(self) -> bool {
                match self { $(Self::$check => $is_error,)* }
            }

            pub fn title(self) -> &'static str {
                match self { $(Self::$check => $title,)* }
            }
        }
    };
}

checks! {
    UnreadableFile "unreadable-file" true "Files that can't be read",
    MergeConflict "merge-conflict" true "Ground that two people changed",
    NoStart "no-start" true "No start",
    NoExit "no-exit" true "No way to finish",
    InsideSolid "inside-solid" true "Inside a solid",
    MissingAsset "missing-asset" true "Missing assets",
    ScriptError "script-error" true "Errors in scripts",
    Undefined "undefined" true "Names that are not defined",
    DanglingLink "dangling-link" true "Links to what is not there",
    NotChecked "not-checked" false "What was not checked",
    UnreachableEnding "unreachable-ending" false "No way to the ending",
    UnreachableLevel "unreachable-level" false "Levels that nothing leads to",
    KeyBehindDoor "key-behind-door" false "Keys behind their own doors",
    UnreachableKey "unreachable-key" false "Keys out of reach",
    UnreachableExit "unreachable-exit" false "Exits out of reach",
    UnreachableObjective "unreachable-objective" false "Objectives out of reach",
    UnreachablePickup "unreachable-pickup" false "Pickups out of reach",
    DeadEnd "dead-end" false "Dead ends",
    Shortcut "shortcut" false "Shortcuts",
    Pit "pit" false "Pits with no way out",
    DoorNeverOpens "door-never-opens" false "Doors that never open",
    DeadTrigger "dead-trigger" false "Triggers that can never fire",
    IdleAction "idle-action" false "Actions that do nothing",
    NeverSpawned "never-spawned" false "Objects that never appear",
    ExtraStart "extra-start" false "Starts that are not used",
    BrokenLink "broken-link" false "Links that can't be walked",
    NoRoute "no-route" false "Enemies with no route",
    Island "island" false "Waypoint islands",
    Floating "floating" false "Floating objects",
    Buried "buried" false "Buried objects",
    OffTheMap "off-the-map" false "Off the map",
    MissingClip "missing-clip" false "Missing clips",
    MissingTexture "missing-texture" false "Missing textures",
    NotImported "not-imported" false "Files that need importing",
    UnusableTranslation "unusable-translation" false "Translations that can't be used",
    OutdatedTranslation "outdated-translation" false "Translations that are out of date",
    MissingTranslation "missing-translation" false "Missing translations",
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    pub check: Check,
    pub message: String,
    /// The objects, waypoints, links, routes and triggers that it is about, the main one first.
    pub items: Vec<Id>,
    pub place: Option<Vec3>,
    /// The places that a player passes, in order, on the way to a dead end or by a shortcut.
    pub route: Vec<Vec3>,
    /// The likeliest first.
    pub fixes: Vec<Fix>,
    /// The script that it is in, and the line if it is about one.
    pub source_line: Option<(AssetPath, Option<usize>)>,
    /// How many of the last items are only involved.
    secondary_items: usize,
}

impl Problem {
    pub(super) fn new(check: Check, message: impl AsRef<str>) -> Self {
        let mut letters = message.as_ref().chars();
        let message = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        Self {
            check,
            message,
            items: Vec::new(),
            place: None,
            route: Vec::new(),
            fixes: Vec::new(),
            source_line: None,
            secondary_items: 0,
        }
    }

    /// Every limit that cuts a check short must be reported with this, or the level would read as clean.
    pub(super) fn not_checked(what: &str, why: &str) -> Self {
        Self::new(Check::NotChecked, format!("not checked: {what}, since {why}"))
    }

    /// For a message that begins with a file's name, which must keep its case.
    pub(super) fn verbatim(check: Check, message: impl ToString) -> Self {
        Self { message: message.to_string(), ..Self::new(check, "") }
    }

    pub(super) fn about(mut self, items: impl IntoIterator<Item = Id>) -> Self {
        self.items.extend(items);
        self
    }

    pub(super) fn involving(mut self, items: impl IntoIterator<Item = Id>) -> Self {
        for item in items {
            if !self.items.contains(&item) {
                self.items.push(item);
                self.secondary_items += 1;
            }
        }
        self
    }

    /// The items that a designer would change to fix it.
    pub fn primary_items(&self) -> impl Iterator<Item = Id> {
        self.items[..self.items.len() - self.secondary_items].iter().copied()
    }

    pub(super) fn at(self, place: impl Into<Option<Vec3>>) -> Self {
        Self { place: place.into(), ..self }
    }

    pub(super) fn along(self, route: Vec<Vec3>) -> Self {
        Self { route, ..self }
    }

    pub(super) fn fix(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.fixes.extend(fix.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.check.is_error()
    }
}

/// It changes the document as it is when applied, so it never takes back an edit that came after the check.
#[derive(Clone)]
pub struct Fix {
    pub label: String,
    change: Arc<dyn Fn(&mut Transaction) + Send + Sync>,
}

impl fmt::Debug for Fix {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.label.fmt(formatter)
    }
}

impl Fix {
    /// Applies them as one undo step.
    pub fn apply<'a>(document: &mut Document, fixes: impl IntoIterator<Item = &'a Self>) {
        let mut fixes = fixes.into_iter().peekable();
        let Some(first) = fixes.peek() else { return };
        let label = format!("Fix: {}", first.label);
        document.finish();
        fixes.for_each(|fix| (fix.change)(&mut document.edit(Gesture::new(&label))));
        document.finish();
    }

    pub(super) fn new(label: &str, change: impl Fn(&mut Transaction) + Send + Sync + 'static) -> Self {
        Self { label: label.into(), change: Arc::new(change) }
    }

    pub(super) fn object(label: &str, id: Id, change: impl Fn(&mut Object) + Send + Sync + 'static) -> Self {
        Self::new(label, move |edit| edit.change_object(id, &change))
    }

    pub(super) fn prop(label: &str, id: Id, change: impl Fn(&mut Prop) + Send + Sync + 'static) -> Self {
        Self::object(label, id, move |object| {
            if let ObjectKind::Prop(prop) = &mut object.kind {
                change(prop);
            }
        })
    }

    pub(super) fn trigger(label: &str, id: Id, change: impl Fn(&mut Trigger) + Send + Sync + 'static) -> Self {
        Self::new(label, move |edit| {
            let Some(mut trigger) = edit.level().triggers.get(&id).cloned() else { return };
            change(&mut trigger);
            edit.set_trigger(id, Some(trigger));
        })
    }

    pub(super) fn definitions(label: &str, change: impl Fn(&mut Definitions) + Send + Sync + 'static) -> Self {
        Self::new(label, move |edit| edit.change_definitions(&change))
    }

    /// Of an object or a waypoint.
    pub(super) fn moving(label: &str, id: Id, to: Vec3) -> Self {
        Self::new(label, move |edit| edit.set_position(id, to))
    }

    pub(super) fn adding(label: &str, object: Object) -> Self {
        Self::new(label, move |edit| _ = edit.add_object(object.clone()))
    }

    /// Of items of any kind.
    pub(super) fn deleting(label: &str, items: impl IntoIterator<Item = Id>) -> Self {
        let items: BTreeSet<Id> = items.into_iter().collect();
        Self::new(label, move |edit| {
            for &id in &items {
                edit.set_link(id, None);
                edit.set_trigger(id, None);
            }
            copy_paste::remove(edit, &items);
        })
    }
}
