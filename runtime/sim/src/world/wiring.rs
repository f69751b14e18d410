//! What in a level waits for what, so that a level pays only for what it uses.

use std::collections::{BTreeMap, BTreeSet};

use ridgeline_formats::project::{
    Id,
    behaviours::{Behaviour, BehaviourKind},
    definitions::Shot,
    object::{ObjectKind, OpenMode},
    script::Parameter,
    story::TriggerEvent,
};

use super::{ShotId, World};

#[derive(Default)]
pub(crate) struct Wiring {
    /// The events of the level's triggers.
    pub(crate) awaited: Vec<TriggerEvent>,
    /// The zones in which it matters whether there are characters.
    pub(crate) watched_zones: Vec<Id>,
    /// The teleporters, jump pads and lifts that a character could take.
    pub(crate) passages: Vec<Id>,
    /// The turret or trap that fires each of these.
    pub(super) shooters: BTreeMap<ShotId, Id>,
}

impl ShotId {
    pub(crate) fn of_behaviour(id: Id, kind: BehaviourKind) -> Self {
        Self(ridgeline_formats::text::stable_hash(&(id, kind)))
    }
}

pub(super) fn shot_of(behaviour: &Behaviour) -> Option<&Shot> {
    match behaviour {
        Behaviour::Turret(turret) => Some(&turret.shot),
        Behaviour::Trap(trap) => Some(&trap.shot),
        _ => None,
    }
}

impl Wiring {
    pub(super) fn of(world: &World) -> Self {
        let mut wiring =
            Self { awaited: world.triggers.values().map(|it| it.when.clone()).collect(), ..Self::default() };
        let scripts =
            world.dynamic_ids.iter().flat_map(|id| &world.entities[id].object.scripts).chain(&world.level_scripts);
        let parameters = scripts.flat_map(|script| script.parameters.values());
        let named = BTreeSet::from_iter(
            parameters.filter_map(|it| if let Parameter::Object(id) = it { Some(*id) } else { None }),
        );
        for &id in &world.dynamic_ids {
            let entity = &world.entities[&id];
            let is_awaited = || wiring.awaited.contains(&TriggerEvent::AnyoneEntered(id));
            if entity.is_zone && (entity.object.has_logic() || named.contains(&id) || is_awaited()) {
                wiring.watched_zones.push(id);
            }
            let carries = entity.object.behaviours.iter().any(|behaviour| match behaviour {
                Behaviour::Teleporter(it) => it.enemies,
                Behaviour::JumpPad(it) => it.enemies,
                _ => false,
            });
            let is_lift = entity.object.motion().is_some_and(|motion| {
                let is_free = matches!(motion.opens, OpenMode::OnRide | OpenMode::Always) && motion.key.is_none();
                is_free && !motion.is_looping() && motion.crush == 0.0 && motion.slide.length() > 1.0
            });
            if carries || (is_lift && matches!(entity.object.kind, ObjectKind::Prop(_))) {
                wiring.passages.push(id);
            }
            let guns = entity.object.behaviours.iter().filter(|it| shot_of(it).is_some());
            wiring.shooters.extend(guns.map(|it| (ShotId::of_behaviour(id, it.kind()), id)));
        }
        wiring
    }
}
