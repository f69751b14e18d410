//! Which objects each part of a trigger can have as its target.

use ridgeline_formats::project::object::{Kind, Object};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Zone,
    Usable,
    Mortal,
    Pickup,
    Door,
    /// Waits out of play until it is spawned.
    Dormant,
    Removable,
    Character,
    /// Only its position matters.
    Anything,
}

impl Need {
    /// Whether an object of this kind can be the target, perhaps after a change such as making a prop a door.
    pub fn accepts(self, kind: &Kind) -> bool {
        let is_scenery =
            !matches!(kind, Kind::Prop(_)) && !Object::new(kind.clone(), glam::Vec3::ZERO).changes_in_play();
        match self {
            Self::Zone => matches!(kind, Kind::Zone),
            Self::Usable | Self::Mortal => matches!(kind, Kind::Prop(_) | Kind::Enemy(_)),
            Self::Pickup => matches!(kind, Kind::Pickup(_)),
            Self::Door => matches!(kind, Kind::Prop(_)),
            Self::Dormant | Self::Removable => !is_scenery,
            Self::Character => matches!(kind, Kind::Enemy(_)),
            Self::Anything => !matches!(kind, Kind::Billboard(_)),
        }
    }

    /// Whether it can be the target with no change. Such objects are offered first, and a box drawn round many takes only those.
    pub fn is_met_by(self, object: &Object) -> bool {
        match (self, &object.kind) {
            (Self::Door, _) => object.motion().is_some(),
            (Self::Mortal, Kind::Prop(prop)) => prop.breakable.is_some(),
            (Self::Dormant, kind) => self.accepts(kind) && (object.dormant || matches!(kind, Kind::Enemy(_))),
            (Self::Removable, _) => object.changes_in_play(),
            (_, kind) => self.accepts(kind),
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Zone => "a zone",
            Self::Usable => "a prop or character",
            Self::Mortal => "a character or prop",
            Self::Pickup => "a pickup",
            Self::Door => "a door or lift",
            Self::Dormant => "what appears",
            Self::Removable | Self::Anything => "an object",
            Self::Character => "a character",
        }
    }
}
