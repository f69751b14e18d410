//! Which objects each part of a trigger can have as its target.

use ridgeline_formats::project::object::{Object, ObjectKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetFilter {
    Zone,
    Usable,
    Destructible,
    Pickup,
    Door,
    /// Waits out of play until it is spawned.
    Dormant,
    Removable,
    Character,
    /// Only its position matters.
    Anything,
}

impl TargetFilter {
    /// Whether an object of this kind can be the target, perhaps after a change such as making a prop a door.
    pub fn accepts(self, kind: &ObjectKind) -> bool {
        let is_dynamic = || Object::new(kind.clone(), glam::Vec3::ZERO).is_dynamic();
        match self {
            Self::Zone => matches!(kind, ObjectKind::Zone),
            Self::Usable | Self::Destructible => matches!(kind, ObjectKind::Prop(_) | ObjectKind::Enemy(_)),
            Self::Pickup => matches!(kind, ObjectKind::Pickup(_)),
            Self::Door => matches!(kind, ObjectKind::Prop(_)),
            Self::Dormant | Self::Removable => matches!(kind, ObjectKind::Prop(_)) || is_dynamic(),
            Self::Character => matches!(kind, ObjectKind::Enemy(_)),
            Self::Anything => !matches!(kind, ObjectKind::Billboard(_)),
        }
    }

    /// Whether it can be the target with no change. Such objects are offered first, and preferred in a box selection.
    pub fn matches(self, object: &Object) -> bool {
        match (self, &object.kind) {
            (Self::Door, _) => object.motion().is_some(),
            (Self::Destructible, ObjectKind::Prop(prop)) => prop.breakable.is_some(),
            (Self::Dormant, kind) => self.accepts(kind) && (object.dormant || matches!(kind, ObjectKind::Enemy(_))),
            (Self::Removable, _) => object.is_dynamic(),
            (_, kind) => self.accepts(kind),
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Zone => "a zone",
            Self::Usable => "a prop or character",
            Self::Destructible => "a character or prop",
            Self::Pickup => "a pickup",
            Self::Door => "a door or lift",
            Self::Dormant => "what appears",
            Self::Removable | Self::Anything => "an object",
            Self::Character => "a character",
        }
    }
}
