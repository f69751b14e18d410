//! Which objects each part of a trigger can have as its target.

use ridgeline_formats::project::{
    behaviours::BehaviourKind,
    object::{Object, ObjectKind, OpenMode},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TargetFilter {
    Zone,
    Usable,
    Destructible,
    Pickup,
    Door,
    /// A door, a lift or a light.
    Toggled,
    /// Waits out of play until it is spawned.
    Dormant,
    Removable,
    Character,
    Floor,
    Hittable,
    /// A character, a camera or a turret.
    Watcher,
    /// Has a behaviour or a script.
    Behaving,
    /// Has a light, a behaviour, a script or a motion that never stops.
    Switchable,
    Animated,
    /// What a button or a lock can open, spawn or turn on.
    Activatable,
    /// Only its position matters.
    Anything,
}

impl TargetFilter {
    /// Whether an object of this kind can be the target, perhaps after a change such as making a prop a door.
    pub fn accepts(self, kind: &ObjectKind) -> bool {
        let is_switched = matches!(kind, ObjectKind::Light(_) | ObjectKind::Emitter(_) | ObjectKind::Sound(_));
        let is_dynamic = || Object::new(kind.clone(), glam::Vec3::ZERO).is_dynamic();
        match self {
            Self::Zone => matches!(kind, ObjectKind::Zone),
            Self::Usable | Self::Destructible | Self::Hittable | Self::Watcher | Self::Animated => {
                matches!(kind, ObjectKind::Prop(_) | ObjectKind::Enemy(_))
            }
            Self::Pickup => matches!(kind, ObjectKind::Pickup(_)),
            Self::Door | Self::Floor => matches!(kind, ObjectKind::Prop(_)),
            Self::Toggled => matches!(kind, ObjectKind::Prop(_)) || is_switched,
            Self::Dormant | Self::Removable | Self::Behaving | Self::Switchable | Self::Activatable => {
                matches!(kind, ObjectKind::Prop(_)) || is_switched || is_dynamic()
            }
            Self::Character => matches!(kind, ObjectKind::Enemy(_)),
            Self::Anything => !matches!(kind, ObjectKind::Billboard(_)),
        }
    }

    /// Whether it can be the target with no change. Such objects are offered first, and preferred in a box selection.
    pub fn matches(self, object: &Object) -> bool {
        match (self, &object.kind) {
            // A light needs only a flag, and must not lose its place in a selection to one that has it already.
            (Self::Toggled | Self::Activatable, _) if object.toggles_on_and_off() => true,
            (Self::Switchable, _) if object.lamp().is_some() || object.is_emitter_or_sound() => true,
            (Self::Door | Self::Toggled, _) => object.motion().is_some(),
            (Self::Destructible, ObjectKind::Prop(prop)) => prop.breakable.is_some(),
            (Self::Dormant, kind) => self.accepts(kind) && (object.dormant || matches!(kind, ObjectKind::Enemy(_))),
            (Self::Removable, _) => object.is_dynamic(),
            (Self::Watcher, ObjectKind::Prop(_)) => {
                [BehaviourKind::Camera, BehaviourKind::Turret].into_iter().any(|kind| object.behaviour(kind).is_some())
            }
            (Self::Behaving, _) => object.has_logic(),
            (Self::Switchable, _) => {
                object.has_logic() || object.motion().is_some_and(|motion| motion.opens == OpenMode::Always)
            }
            (Self::Animated, ObjectKind::Prop(prop)) => !prop.is_brushwork() && object.is_dynamic(),
            (Self::Activatable, _) => object.motion().is_some() || object.dormant || object.has_logic(),
            (_, kind) => self.accepts(kind),
        }
    }

    /// Whether it is the target already, or can be made into one.
    pub fn can_become(self, object: &Object) -> bool {
        match self {
            // Nobody can guess which behaviour it should be given.
            Self::Watcher | Self::Behaving | Self::Switchable => self.matches(object),
            Self::Animated => self.accepts(&object.kind) && !object.is_brushwork(),
            _ => self.accepts(&object.kind),
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Zone => "a zone",
            Self::Usable => "a prop or character",
            Self::Destructible | Self::Hittable | Self::Animated => "a character or prop",
            Self::Floor => "a prop or shape",
            Self::Watcher => "a character, camera or turret",
            Self::Behaving => "an object with a behaviour",
            Self::Switchable => "a light, emitter or sound, or an object with a behaviour",
            Self::Toggled => "a door, lift, light, emitter or sound",
            Self::Activatable => "what it opens, spawns or turns on",
            Self::Pickup => "a pickup",
            Self::Door => "a door or lift",
            Self::Dormant => "what appears",
            Self::Removable | Self::Anything => "an object",
            Self::Character => "a character",
        }
    }
}
