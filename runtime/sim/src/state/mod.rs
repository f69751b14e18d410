//! All that play changes, as plain data. Fields that a save skips are rebuilt from the world.

mod afflictions;
mod animation;
mod behaviour;
mod changed_level;
mod character;
mod clock;
mod hash;
mod inventory;
mod migrations;
mod player;
mod saving;
mod scripts;
mod story;

pub(crate) use afflictions::Afflictions;
pub(crate) use behaviour::{BehaviourKey, BehaviourState};
pub(crate) use character::{AttackState, Character, Detour, FIRST_SUMMONED, Passage, PathState, Stimulus, Summons};
pub(crate) use inventory::InventoryRules;
pub(crate) use player::{Player, PlayerStance, WeaponState};
pub use saving::SaveError;
pub(crate) use scripts::{HudItem, ScriptInstance, ScriptOwner};
pub(crate) use story::{ActionRef, ActiveObjective, Menu, MenuKind, RunningTrigger, StoryState};

use std::collections::{BTreeMap, BTreeSet};

use glam::{Affine3A, Vec2, Vec3};
use ridgeline_formats::{
    player::save::{Inventory, LevelEntry},
    project::{
        Id,
        behaviours::BehaviourKind,
        definitions::{DefKind, Difficulty},
        object::{Object, ObjectKind, OpenMode, orientation},
        story::TriggerEvent,
    },
};
use serde::{Deserialize, Serialize};

use crate::{
    collision::{Colliders, Cylinder, MovedSolids, Placement, Scene},
    event::{Combatant, Outcome},
    maths::{Random, angle_delta},
    mover::{self, BodySize, MoveMode},
    scratch::Scratch,
    view::Statistics,
    world::{Entity, ShotId, World},
};

/// How a level is begun.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    pub seed: u64,
    pub difficulty: Difficulty,
    /// What is carried in from the level before. A level's own loadout comes first.
    pub inventory: Option<Inventory>,
    /// Feet and yaw, in place of the level's start.
    pub start: Option<(Vec3, f32)>,
}

impl From<LevelEntry> for Setup {
    fn from(LevelEntry { seed, difficulty, inventory }: LevelEntry) -> Self {
        Self { seed, difficulty, inventory, start: None }
    }
}

/// A game in progress. It is stored through `to_save`; its serialised form is no part of the interface.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct State {
    pub(crate) progress: LevelEntry,
    pub(crate) tick: u32,
    pub(crate) random: Random,
    pub(crate) player: Player,
    pub(crate) inventory: Inventory,
    #[serde(rename = "hands")]
    pub(crate) weapon: WeaponState,
    /// In order of id.
    pub(crate) characters: Vec<Character>,
    /// Every other object that play can change.
    #[serde(rename = "fixtures")]
    pub(crate) entities: BTreeMap<Id, EntityState>,
    /// The entities that are moving, waiting or about to break, and so need updates.
    #[serde(rename = "busy")]
    pub(crate) awake: BTreeSet<Id>,
    #[serde(rename = "missiles")]
    pub(crate) projectiles: Vec<ProjectileState>,
    /// The pickups that enemies and props have dropped, by name.
    pub(crate) drops: Vec<(String, Vec3)>,
    pub(crate) story: StoryState,
    /// Seconds until the combat music ends.
    #[serde(rename = "tension")]
    pub(crate) combat_timer: f32,
    pub(crate) statistics: Statistics,
    pub(crate) outcome: Option<Outcome>,
    /// `World::map_layout` of the world to which it was last bound.
    #[serde(rename = "frame")]
    pub(crate) map_layout: Option<(Vec2, Vec2)>,
    #[serde(default)]
    pub(crate) behaviours: BTreeMap<BehaviourKey, BehaviourState>,
    /// The objects that are turned off.
    #[serde(default)]
    pub(crate) off: BTreeSet<Id>,
    #[serde(default)]
    pub(crate) scripts: Vec<ScriptInstance>,
    /// The kind of each character that was summoned, or has been changed.
    #[serde(default)]
    pub(crate) kinds: BTreeMap<Id, String>,
    /// How many characters have been summoned.
    #[serde(default)]
    pub(crate) summoned: u32,
    /// The clip that a prop has been told to play, and the tick at which it began.
    #[serde(default)]
    pub(crate) clips: BTreeMap<Id, (String, u32)>,
    /// The seconds that are left of each power-up, by the object that gave it.
    #[serde(default)]
    pub(crate) power_ups: BTreeMap<Id, f32>,
    #[serde(default)]
    pub(crate) clock: clock::WorldClock,
    #[serde(default)]
    pub(crate) is_torch_on: bool,
    /// A character has come, gone or changed kind since `scripts` was made.
    #[serde(skip)]
    pub(crate) are_scripts_stale: bool,
    #[serde(skip)]
    pub(crate) moved: MovedSolids,
    #[serde(skip)]
    pub(crate) scratch: Option<Box<Scratch>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Presence {
    #[default]
    Dormant,
    Present,
    Gone,
}

impl Presence {
    fn initial(object: &Object, difficulty: Difficulty) -> Self {
        match object.dormant {
            _ if object.not_on.contains(&difficulty) => Self::Gone,
            true => Self::Dormant,
            false => Self::Present,
        }
    }
}

/// The state of a door, lift, breakable prop, pickup, zone, ladder or exit.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct EntityState {
    pub(crate) presence: Presence,
    /// From 0, closed, to 1.
    pub(crate) open: f32,
    pub(crate) open_before: f32,
    pub(crate) opening: bool,
    /// Seconds that it has rested at one end.
    pub(crate) rested: f32,
    pub(crate) unlocked: bool,
    pub(crate) damage: f32,
    /// Seconds until it breaks, and who gets the credit.
    pub(crate) fuse: Option<(f32, Option<Combatant>)>,
    pub(crate) flash: f32,
    /// The position and yaw to which a script has moved it, a tick ago and now.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) moved_to: Option<[(Vec3, f32); 2]>,
}

impl EntityState {
    /// Where it is, between the last two ticks.
    pub(crate) fn transform(&self, entity: &Entity, blend: f32) -> Affine3A {
        if let Some([before, now]) = self.moved_to {
            let rotation = entity.object.rotation.with_y(now.1 + angle_delta(now.1, before.1) * (1.0 - blend));
            let position = now.0 + (before.0 - now.0) * (1.0 - blend);
            return Affine3A::from_scale_rotation_translation(entity.object.scale, orientation(rotation), position);
        } else if blend == 1.0 {
            return entity.transform_at(self.open);
        }
        let is_looping = entity.object.motion().is_some_and(|motion| motion.is_looping());
        let wrap = f32::from(is_looping && self.open < self.open_before);
        let open = self.open_before + (self.open + wrap - self.open_before) * blend;
        entity.transform_at(if open > 1.0 { open - 1.0 } else { open })
    }
}

/// A projectile.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ProjectileState {
    pub(crate) source: ShotId,
    pub(crate) by: Combatant,
    pub(crate) position: Vec3,
    pub(crate) before: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) age: f32,
    /// Multiplies its damage. None is 1.
    #[serde(default)]
    pub(crate) power: Option<f32>,
    /// The bodies that it has passed through.
    #[serde(default)]
    pub(crate) pierced: Vec<Combatant>,
}

impl State {
    /// With no start in the level, the player stands in the middle of the map.
    pub fn new(world: &World, setup: Setup) -> Self {
        let Setup { seed, difficulty, inventory, start } = setup;
        let mut state = Self {
            random: Random(seed),
            inventory: Inventory::at_start(world, inventory.as_ref()),
            progress: LevelEntry { seed, difficulty, inventory },
            ..Self::default()
        };
        state.story.variables.clone_from(&state.inventory.variables);
        state.rebind(world);
        state.story.raise(TriggerEvent::LevelStarts);

        let (feet, yaw) = start.filter(|(_, yaw)| yaw.is_finite()).unwrap_or_else(|| world.start());
        let size = world.defs.player_size;
        let body = mover::place(&state.scene(world), &mut Colliders::default(), size, feet, MoveMode::Walk);
        state.player = Player::new(body, yaw, size.height);
        state
    }

    /// Adapts to a world that has been edited. Objects are matched by id: new ones are initialised, and the rest keep
    /// their state.
    pub fn rebind(&mut self, world: &World) {
        let (mut characters, entities) = (std::mem::take(&mut self.characters), std::mem::take(&mut self.entities));
        self.bind_behaviours(world, |id| entities.contains_key(&id) || characters.iter().any(|it| it.id == id));
        self.moved = MovedSolids::default();
        for &id in &world.dynamic_ids {
            let object = &world.entities[&id].object;
            if matches!(object.kind, ObjectKind::Enemy(_) | ObjectKind::Start) {
                continue;
            }
            let presence = Presence::initial(object, self.progress.difficulty);
            let fresh = EntityState { presence, ..EntityState::default() };
            self.entities.insert(id, entities.get(&id).copied().unwrap_or(fresh));
            self.refresh_placement(world, id);
            if object.motion().is_some_and(|motion| motion.opens == OpenMode::Always) {
                self.awake.insert(id);
            }
        }
        self.awake.retain(|id| self.entities.contains_key(id));

        characters.sort_by_key(|character| character.id);
        self.kinds.retain(|id, kind| {
            world.definitions().apply_rename(DefKind::Enemy, kind);
            world.defs.enemy_index(kind).is_some() && characters.binary_search_by_key(id, |it| it.id).is_ok()
        });
        let nearby = &mut Colliders::default();
        for &id in &world.dynamic_ids {
            let known = characters.binary_search_by_key(&id, |character| character.id).ok();
            let character = match known {
                Some(index) => characters[index].clone().bound_to(world, self.kinds.get(&id)),
                None => Character::spawn(world, id, &self.scene(world), nearby).map(|character| {
                    let presence = Presence::initial(&world.entities[&id].object, self.progress.difficulty);
                    let counts = presence == Presence::Present && character.side.is_hostile();
                    self.statistics.enemies = self.statistics.enemies.saturating_add(counts.into());
                    Character { presence, ..character }
                }),
            };
            self.characters.extend(character);
        }
        let summoned = characters.into_iter().filter(|it| it.id >= FIRST_SUMMONED && it.summons.is_some());
        self.characters.extend(summoned.filter_map(|it| {
            let kind = self.kinds.get(&it.id);
            it.bound_to(world, kind)
        }));
        self.bind_scripts(world);
        let definitions = world.definitions();
        self.inventory.retain_defined(definitions);
        let dropped = self.drops.iter_mut().map(|(name, _)| (DefKind::Pickup, name));
        for (category, name) in dropped.chain(self.weapon.next.as_mut().map(|name| (DefKind::Weapon, name))) {
            definitions.apply_rename(category, name);
        }
        self.story.rebind(world);
        self.map_layout = Some(world.map_layout());
        // Built now, so that no tick has to wait for it.
        world.graph();
        world.wiring();
    }

    /// `is_known` says which objects the game had before.
    fn bind_behaviours(&mut self, world: &World, is_known: impl Fn(Id) -> bool) {
        let earlier = std::mem::take(&mut self.behaviours);
        for (id, object) in world.dynamic_ids.iter().map(|id| (*id, &world.entities[id].object)) {
            let keys = object.behaviours.iter().map(|behaviour| (id, behaviour.kind()));
            self.behaviours.extend(keys.map(|key| (key, earlier.get(&key).copied().unwrap_or_default())));
            self.off.extend((object.off && !is_known(id)).then_some(id));
        }
        self.power_ups.retain(|&id, _| self.behaviours.contains_key(&(id, BehaviourKind::PowerUp)));
        let secrets = self.behaviours.keys().filter(|key| key.1 == BehaviourKind::Secret);
        self.statistics.secrets = secrets.filter(|key| !self.is_left_out(world, key.0)).count() as u32;
    }

    /// Brings `moved` up to date with an entity's state.
    pub(crate) fn refresh_placement(&mut self, world: &World, id: Id) {
        let (Some(entity), Some(status)) = (world.entities.get(&id), self.entities.get(&id)) else { return };
        let MovedSolids { placements, roaming } = &mut self.moved;
        roaming.remove(&id);
        if status.presence != Presence::Present {
            placements.insert(id, None);
        } else if let Some(solid) = entity.solid.as_ref().filter(|_| status.moved_to.is_some()) {
            let transform = status.transform(entity, 1.0);
            placements.insert(id, None);
            roaming
                .insert(id, (entity.zone_bounds().transformed(&transform), Placement::new(transform), solid.clone()));
        } else if status.open > 0.0 {
            placements.insert(id, Some(Placement::new(entity.transform_at(status.open))));
        } else {
            placements.remove(&id);
        }
    }

    /// Whether this difficulty leaves an object out, so that nothing can spawn it.
    pub(crate) fn is_left_out(&self, world: &World, id: Id) -> bool {
        world.object(id).is_some_and(|object| object.not_on.contains(&self.progress.difficulty))
    }

    /// For testing a level.
    pub fn set_invulnerable(&mut self, invulnerable: bool) {
        self.player.invulnerable = invulnerable;
    }

    pub(crate) fn scene<'a>(&'a self, world: &'a World) -> Scene<'a> {
        world.scene(&self.moved)
    }

    pub(crate) fn character_index(&self, id: Id) -> Option<usize> {
        self.characters.binary_search_by_key(&id, |character| character.id).ok()
    }

    pub(crate) fn character(&self, id: Id) -> Option<&Character> {
        self.characters.get(self.character_index(id)?)
    }

    pub(crate) fn player_cylinder(&self, world: &World) -> Cylinder {
        self.player_size(world).cylinder_at(self.player.body.feet)
    }

    /// The player's, at their current height.
    pub(crate) fn player_size(&self, world: &World) -> BodySize {
        BodySize { height: self.player.height, ..world.defs.player_size }
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.inventory.health > 0.0
    }

    /// Whether the player's commands count, and the player can be hurt.
    pub(crate) fn is_playing(&self) -> bool {
        self.outcome.is_none() && self.story.fly_through.is_none()
    }

    /// The dead count as gone.
    pub(crate) fn presence(&self, id: Id) -> Presence {
        match self.character(id) {
            Some(character) if character.health <= 0.0 => Presence::Gone,
            Some(character) => character.presence,
            None if id >= FIRST_SUMMONED => Presence::Gone,
            None => self.entities.get(&id).map_or(Presence::Present, |entity| entity.presence),
        }
    }

    /// The centre of an object, wherever it is now.
    pub fn position_of(&self, world: &World, id: Id) -> Option<Vec3> {
        if let Some(character) = self.character(id) {
            return Some(character.cylinder().point_at(0.5));
        }
        let entity = world.entities.get(&id)?;
        Some(self.transform_of(id, entity).transform_point3(entity.bounds().centre()))
    }

    /// Where an object other than a character is now.
    pub(crate) fn transform_of(&self, id: Id, entity: &Entity) -> Affine3A {
        self.entities.get(&id).map_or(entity.transform, |status| status.transform(entity, 1.0))
    }

    /// Whether it is in play and turned on.
    pub fn is_on(&self, id: Id) -> bool {
        self.presence(id) == Presence::Present && !self.off.contains(&id)
    }
}
