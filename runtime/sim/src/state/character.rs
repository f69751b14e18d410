//! One enemy or friend.

use glam::{Affine3A, Quat, Vec3};
use ridgeline_formats::{
    model::ClipRole,
    project::{
        Id,
        definitions::{Faction, Locomotion},
        object::{ObjectKind, Patrol},
        ranges::MAX_ATTACKS,
    },
};
use serde::{Deserialize, Serialize};

use super::{Afflictions, Presence, animation::Animation};
use crate::{
    collision::{Colliders, Cylinder, Scene},
    event::Combatant,
    maths::{angle_delta, smoothstep},
    mover::{self, Body, BodySize, MoveMode},
    view::{Activity, ActivityReason},
    world::{EnemyDef, World},
};

/// The id of the first character that is made during play. No level has one so high.
pub(crate) const FIRST_SUMMONED: Id = Id(1 << 31);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Character {
    pub(crate) id: Id,
    pub(crate) presence: Presence,
    pub(crate) body: Body,
    pub(crate) yaw: f32,
    /// Its feet and yaw a tick ago.
    pub(crate) before: (Vec3, f32),
    /// How far its model lags below or above its feet after a step.
    #[serde(rename = "sink")]
    pub(crate) step_offset: f32,
    pub(crate) health: f32,
    pub(crate) flash: f32,
    pub(crate) animation: Animation,

    pub(crate) activity: Activity,
    pub(crate) reason: ActivityReason,
    /// Seconds in this activity.
    pub(crate) elapsed: f32,
    /// A noise, alert or hit that it has yet to react to.
    pub(crate) stimulus: Option<Stimulus>,
    pub(crate) target: Option<Combatant>,
    /// Where it believes its target, or a noise, to be.
    pub(crate) last_known: Vec3,
    pub(crate) sees_target: bool,
    /// Seconds for which it still knows where an unseen target is.
    pub(crate) tracking: f32,
    /// A short-term destination: cover, escape, a search or a sidestep.
    #[serde(rename = "errand")]
    pub(crate) move_goal: Option<Vec3>,
    /// Seconds that it has waited at `move_goal` or at a stop of its patrol.
    #[serde(rename = "lingered")]
    pub(crate) waited: f32,
    pub(crate) has_fled: bool,

    /// Seconds until it may attack at all, and with each attack.
    pub(crate) ready_in: f32,
    pub(crate) cooldowns: [f32; MAX_ATTACKS],
    pub(crate) attack: AttackState,

    #[serde(rename = "journey")]
    pub(crate) nav: PathState,
    /// The waypoint that its patrol is heading for, and the one before.
    pub(crate) waypoints: [Option<Id>; 2],
    /// The index of the route stop that it is heading for, and that stop's waypoint.
    pub(crate) stop: usize,
    pub(crate) stop_waypoint: Option<Id>,
    /// Its definition's `attacks_hash` when it was last bound to a world.
    #[serde(rename = "moves_hash")]
    pub(crate) attacks_hash: Option<u64>,

    #[serde(default)]
    pub(crate) summons: Option<Summons>,
    /// In place of its kind's.
    #[serde(default)]
    pub(crate) changed_side: Option<Faction>,
    #[serde(default)]
    pub(crate) afflictions: Afflictions,
    #[serde(default)]
    pub(crate) passage: Option<Passage>,
    #[serde(skip)]
    pub(crate) def: usize,
    #[serde(skip)]
    pub(crate) side: Faction,
    #[serde(skip)]
    pub(crate) size: BodySize,
    #[serde(skip)]
    pub(crate) scale: Vec3,
    #[serde(skip)]
    pub(crate) patrol: Patrol,
    /// Where it was placed, and its yaw there.
    #[serde(skip)]
    pub(crate) home: (Vec3, f32),
}

/// How a character that the level doesn't have came to be.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Summons {
    /// The spawner, boss or scripted object.
    pub(crate) by: Id,
    pub(crate) feet: Vec3,
    pub(crate) yaw: f32,
}

/// A teleporter, jump pad or lift that a character means to take.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Passage {
    pub(crate) object: Id,
    /// It boards the lift at its far end.
    pub(crate) from_far_end: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Stimulus {
    pub(crate) reason: ActivityReason,
    pub(crate) culprit: Option<Combatant>,
    pub(crate) place: Vec3,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct AttackState {
    pub(crate) index: usize,
    /// Shots fired so far. A leap counts its take-off as the first.
    pub(crate) strikes: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct PathState {
    /// The points to pass, the next one last and the goal first.
    pub(crate) path: Vec<Vec3>,
    /// The goal that the path was planned for. None asks for a plan.
    pub(crate) planned_for: Option<Vec3>,
    /// The way to the next point is known to be open, so there is no need to probe ahead.
    #[serde(rename = "trusted")]
    pub(crate) is_way_clear: bool,
    pub(crate) detour: Option<Detour>,
    /// The two ends of the way through a doorway, or past the end of a wall, that it is taking.
    pub(crate) gap: Option<(Vec3, Vec3)>,
    /// The nearest that it has been to the next point, and the seconds since.
    pub(crate) nearest: Option<f32>,
    pub(crate) stalled: f32,
    /// How often it has planned again for lack of progress.
    pub(crate) retries: u8,
    /// It has just stopped at a ledge that its probes missed.
    #[serde(rename = "balked")]
    pub(crate) stopped_at_ledge: bool,
}

/// The state of wall following.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Detour {
    /// 1 turns left to get round, and -1 right.
    pub(crate) side: f32,
    /// The yaw of the straight way, and the degrees turned aside from it, which may pass half a turn.
    pub(crate) bearing: f32,
    pub(crate) turned: f32,
    /// No way is open at all.
    pub(crate) boxed_in: bool,
}

impl PathState {
    pub(crate) fn clear(&mut self) {
        self.path.clear();
        *self = Self { path: std::mem::take(&mut self.path), ..Self::default() };
    }
}

impl Character {
    /// As the designer placed it, and dormant. None unless the object is a character of a known kind.
    pub(crate) fn spawn(world: &World, id: Id, scene: &Scene, nearby: &mut Colliders) -> Option<Self> {
        Self { id, ..Self::default() }.bound_to(world, None)?.at_home(world, scene, nearby)
    }

    pub(crate) fn at_home(self, world: &World, scene: &Scene, nearby: &mut Colliders) -> Option<Self> {
        let (id, mut character) = (self.id, self);
        let (def, (feet, yaw)) = (character.def(world)?, character.home);
        let mode = if def.kind.locomotion == Locomotion::Walk { MoveMode::Walk } else { MoveMode::Float };
        character.body = mover::place(scene, nearby, character.size, feet, mode);
        (character.yaw, character.before, character.health) = (yaw, (character.body.feet, yaw), def.kind.health);
        // Staggered, so that a group doesn't animate in step.
        character.animation.clip = def.idle;
        character.animation.seconds = (id.0 % 16) as f32 * 0.37;
        Some(character)
    }

    /// `kind` is its entry in `State::kinds`.
    pub(crate) fn bound_to(mut self, world: &World, kind: Option<&String>) -> Option<Self> {
        let (kind, scale) = if let Some(Summons { feet, yaw, .. }) = self.summons {
            (self.patrol, self.home) = (Patrol::Nearby, (feet, yaw));
            (kind?, Vec3::ONE)
        } else {
            let object = &world.entities.get(&self.id)?.object;
            let ObjectKind::Enemy(enemy) = &object.kind else { return None };
            (self.patrol, self.home) = (enemy.patrol, (object.position, object.rotation.y));
            (kind.unwrap_or(&enemy.kind), object.scale)
        };
        self.def = world.defs.enemy_index(kind)?;
        let def = self.def(world)?;
        let kind = &def.kind;
        if self.attacks_hash.replace(def.attacks_hash).is_some_and(|earlier| earlier != def.attacks_hash) {
            self.reset_attacks(def);
        }
        self.health = self.health.min(kind.health);
        self.scale = scale.clamp(Vec3::splat(0.05), Vec3::splat(20.0));
        self.size = world.defs.enemy_size(kind, self.scale);
        self.side = self.changed_side.unwrap_or(kind.side);
        self.nav.path.reserve(16);
        Some(self)
    }

    /// For when its attacks or clips are no longer the ones that it was using.
    fn reset_attacks(&mut self, def: &EnemyDef) {
        // An attack that its kind lacks ends at once.
        (self.attack.index, self.cooldowns) = (MAX_ATTACKS, [0.0; MAX_ATTACKS]);
        self.animation = Animation::default();
        self.animation.clip = def.idle;
        let dying = def.model.as_ref().and_then(|model| Some((model, model.clips_for(ClipRole::Death).next()?)));
        if let Some((model, clip)) = dying.filter(|_| self.health <= 0.0) {
            (self.animation.clip, self.animation.seconds) = (Some(clip), model.clips[clip].duration() * 0.999);
        }
    }

    pub(crate) fn def<'a>(&self, world: &'a World) -> Option<&'a EnemyDef> {
        world.defs.enemies.get(self.def)
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.presence == Presence::Present && self.health > 0.0
    }

    pub(crate) fn cylinder(&self) -> Cylinder {
        self.size.cylinder_at(self.body.feet)
    }

    pub(crate) fn set_activity(&mut self, activity: Activity, reason: ActivityReason) {
        // Pauses in a chase keep its path.
        let pursues =
            |activity| matches!(activity, Activity::Chase | Activity::Attack | Activity::Pain | Activity::Investigate);
        if !(pursues(self.activity) && pursues(activity)) {
            self.nav.clear();
            self.passage = None;
        }
        (self.activity, self.reason, self.elapsed, self.move_goal, self.waited) = (activity, reason, 0.0, None, 0.0);
    }

    /// Where its model is drawn. One with no clip for dying topples.
    pub(crate) fn transform(&self, def: &EnemyDef, blend: f32) -> Affine3A {
        let yaw = self.before.1 + angle_delta(self.before.1, self.yaw) * blend;
        let mut turn = Quat::from_rotation_y(yaw.to_radians());
        let mut feet = self.before.0.lerp(self.body.feet + Vec3::Y * self.step_offset, blend);
        if self.health <= 0.0 && def.clips_for(ClipRole::Death).next().is_none() {
            let fallen = smoothstep(self.elapsed * 2.0);
            turn *= Quat::from_rotation_x(fallen * std::f32::consts::FRAC_PI_2);
            feet.y += fallen * self.size.radius * 0.5;
        }
        Affine3A::from_scale_rotation_translation(self.scale, turn, feet)
    }
}
