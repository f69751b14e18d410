//! Buffers that ticks reuse, so that an ordinary tick allocates nothing. They never affect a result.

use glam::Vec3;
use ridgeline_formats::project::{Id, behaviours::BehaviourKind, definitions::Faction};

use crate::{
    collision::{Colliders, Cylinder},
    event::Combatant,
    maths::floor,
    nav::PathSearch,
    world::ShotId,
};

#[derive(Clone, Default)]
pub(crate) struct Scratch {
    pub(crate) nearby: Colliders,
    pub(crate) search: PathSearch,
    pub(crate) characters: CharacterGrid,
    pub(crate) deferred: Vec<DeferredAction>,
    pub(crate) ids: Vec<Id>,
    pub(crate) behaviours: Vec<(Id, BehaviourKind)>,
    /// What only scripts hear of. It is handled within the tick.
    pub(crate) script_events: Vec<ScriptEvent>,
    /// A script is deciding how much damage gets through.
    pub(crate) is_absorbing: bool,
    /// Where a door or lift would leave each body: a character's index, or None for the player.
    pub(crate) pushed: Vec<(Option<usize>, Vec3)>,
    /// Those for whom it would leave no room.
    pub(crate) crushed: Vec<Combatant>,
}

/// What a character does to others. These run after all characters have been updated.
#[derive(Clone, Copy)]
pub(crate) enum DeferredAction {
    Shoot(ShotRequest),
    Alert {
        alerter: Id,
        culprit: Combatant,
        place: Vec3,
    },
    /// Sends a door or lift to its far end, or back.
    SetOpening(Id, bool),
    Spotted(Id),
}

#[derive(Clone, Copy)]
pub(crate) enum ScriptEvent {
    Pressed(&'static str),
    Fired(Combatant),
    /// The object is [`Id::NONE`] for the ground.
    Hit {
        by: Combatant,
        source: ShotId,
        object: Id,
        point: Vec3,
    },
}

#[derive(Clone, Copy)]
pub(crate) struct ShotRequest {
    pub(crate) source: ShotId,
    pub(crate) by: Combatant,
    /// Where bullets are traced from, and where they are drawn from.
    pub(crate) origin: Vec3,
    pub(crate) muzzle: Vec3,
    pub(crate) direction: Vec3,
    /// These multiply the damage and the spread.
    pub(crate) power: f32,
    pub(crate) spread: f32,
}

impl ShotRequest {
    pub(crate) fn new(source: ShotId, by: Combatant, origin: Vec3, direction: Vec3) -> Self {
        Self { source, by, origin, muzzle: origin, direction, power: 1.0, spread: 1.0 }
    }
}

/// A living character, as it was when the tick began.
#[derive(Clone, Copy)]
pub(crate) struct CharacterProxy {
    pub(crate) id: Id,
    pub(crate) side: Faction,
    pub(crate) cylinder: Cylinder,
    pub(crate) velocity: Vec3,
}

/// A spatial hash of the living characters.
#[derive(Clone, Default)]
pub(crate) struct CharacterGrid {
    /// In order of id.
    pub(crate) proxies: Vec<CharacterProxy>,
    /// For each proxy, its cell and the next proxy in the same bucket.
    links: Vec<([i32; 2], u32)>,
    buckets: Vec<u32>,
    max_radius: f32,
    pub(crate) has_rivals: bool,
}

impl CharacterGrid {
    const CELL: f32 = 4.0;

    pub(crate) fn rebuild(&mut self, proxies: impl Iterator<Item = CharacterProxy>) {
        self.proxies.clear();
        self.proxies.extend(proxies);
        self.buckets.clear();
        self.buckets.resize((self.proxies.len() * 2).next_power_of_two(), u32::MAX);
        self.links.clear();
        self.max_radius = 0.0;
        self.has_rivals = self.proxies.iter().any(|proxy| matches!(proxy.side, Faction::Rival(_)));
        for (index, proxy) in self.proxies.iter().enumerate() {
            let cell = Self::cell(proxy.cylinder.feet);
            let bucket = self.bucket(cell);
            self.links.push((cell, std::mem::replace(&mut self.buckets[bucket], index as u32)));
            self.max_radius = self.max_radius.max(proxy.cylinder.radius);
        }
    }

    fn cell(point: Vec3) -> [i32; 2] {
        [floor(point.x / Self::CELL), floor(point.z / Self::CELL)]
    }

    fn bucket(&self, [x, z]: [i32; 2]) -> usize {
        x.wrapping_mul(7919).wrapping_add(z.wrapping_mul(104_729)) as usize & (self.buckets.len() - 1)
    }

    pub(crate) fn get(&self, id: Id) -> Option<&CharacterProxy> {
        self.proxies.get(self.proxies.binary_search_by_key(&id, |proxy| proxy.id).ok()?)
    }

    /// Visits the proxies within `reach` of a body.
    pub(crate) fn near(&self, body: &Cylinder, reach: f32, mut visit: impl FnMut(&CharacterProxy)) {
        let around = Vec3::splat(body.radius + reach + self.max_radius);
        let (min, max) = (Self::cell(body.feet - around), Self::cell(body.feet + around));
        for z in min[1]..=max[1] {
            for x in min[0]..=max[0] {
                let mut index = self.buckets[self.bucket([x, z])] as usize;
                while let Some(&(cell, next)) = self.links.get(index) {
                    if cell == [x, z] && self.proxies[index].cylinder.distance_to(body) <= reach {
                        visit(&self.proxies[index]);
                    }
                    index = next as usize;
                }
            }
        }
    }
}
