//! One enemy or friend.

use glam::{Affine3A, Quat, Vec3};
use ridgeline_formats::{
    model::Role,
    project::{
        Id,
        definitions::{Locomotion, Side},
        object::{Kind, Patrol},
        ranges::MOST_ATTACKS,
    },
};
use serde::{Deserialize, Serialize};

use super::{Presence, animation::Animation};
use crate::{
    collision::{Cylinder, Nearby, Scene},
    event::Who,
    maths::{ease, turn_between},
    mover::{self, Body, Build, Gait},
    view::{Activity, Reason},
    world::{Breed, World},
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Character {
    pub(crate) id: Id,
    pub(crate) presence: Presence,
    pub(crate) body: Body,
    pub(crate) yaw: f32,
    /// Its feet and yaw a tick ago.
    pub(crate) before: (Vec3, f32),
    /// How far its model lags below or above its feet after a step.
    pub(crate) sink: f32,
    pub(crate) health: f32,
    pub(crate) flash: f32,
    pub(crate) animation: Animation,

    pub(crate) activity: Activity,
    pub(crate) reason: Reason,
    /// Seconds in this activity.
    pub(crate) elapsed: f32,
    /// A noise, alert or hit that it has yet to react to.
    pub(crate) stimulus: Option<Stimulus>,
    pub(crate) target: Option<Who>,
    /// Where it believes its target, or a noise, to be.
    pub(crate) last_known: Vec3,
    pub(crate) sees_target: bool,
    /// Seconds for which it still knows where an unseen target is.
    pub(crate) tracking: f32,
    /// A short-term destination: cover, escape, a search or a sidestep.
    pub(crate) errand: Option<Vec3>,
    /// Seconds that it has waited at `move_goal` or at a stop of its patrol.
    pub(crate) lingered: f32,
    pub(crate) has_fled: bool,

    /// Seconds until it may attack at all, and with each attack.
    pub(crate) ready_in: f32,
    pub(crate) cooldowns: [f32; MOST_ATTACKS],
    pub(crate) attack: Attacking,

    pub(crate) journey: Journey,
    /// The waypoint that its patrol is heading for, and the one before.
    pub(crate) waypoints: [Option<Id>; 2],
    /// The index of the route stop that it is heading for, and that stop's waypoint.
    pub(crate) stop: usize,
    pub(crate) stop_waypoint: Option<Id>,
    /// Its definition's `attacks_hash` when it was last bound to a world.
    pub(crate) moves_hash: Option<u64>,

    #[serde(skip)]
    pub(crate) breed: usize,
    #[serde(skip)]
    pub(crate) side: Side,
    #[serde(skip)]
    pub(crate) build: Build,
    #[serde(skip)]
    pub(crate) scale: Vec3,
    #[serde(skip)]
    pub(crate) patrol: Patrol,
    /// Where it was placed, and its yaw there.
    #[serde(skip)]
    pub(crate) home: (Vec3, f32),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Stimulus {
    pub(crate) reason: Reason,
    pub(crate) culprit: Option<Who>,
    pub(crate) place: Vec3,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Attacking {
    pub(crate) index: usize,
    /// Shots fired so far. A leap counts its take-off as the first.
    pub(crate) strikes: usize,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Journey {
    /// The points to pass, the next one last and the goal first.
    pub(crate) path: Vec<Vec3>,
    /// The goal that the path was planned for. None asks for a plan.
    pub(crate) planned_for: Option<Vec3>,
    /// The way to the next point is known to be open, so there is no need to probe ahead.
    pub(crate) trusted: bool,
    pub(crate) detour: Option<Detour>,
    /// The two ends of the way through a doorway, or past the end of a wall, that it is taking.
    pub(crate) gap: Option<(Vec3, Vec3)>,
    /// The nearest that it has been to the next point, and the seconds since.
    pub(crate) nearest: Option<f32>,
    pub(crate) stalled: f32,
    /// How often it has planned again for lack of progress.
    pub(crate) retries: u8,
    /// It has just stopped at a ledge that its probes missed.
    pub(crate) balked: bool,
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

impl Journey {
    pub(crate) fn clear(&mut self) {
        self.path.clear();
        *self = Self { path: std::mem::take(&mut self.path), ..Self::default() };
    }
}

impl Character {
    /// As the designer placed it, and dormant. None unless the object is a character of a known kind.
    pub(crate) fn placed(world: &World, id: Id, scene: &Scene, nearby: &mut Nearby) -> Option<Self> {
        let mut character = Self { id, ..Self::default() }.bound_to(world)?;
        let (breed, (feet, yaw)) = (character.breed(world)?, character.home);
        let gait = if breed.kind.locomotion == Locomotion::Walk { Gait::Walk } else { Gait::Float };
        character.body = mover::place(scene, nearby, character.build, feet, gait);
        (character.yaw, character.before, character.health) = (yaw, (character.body.feet, yaw), breed.kind.health);
        // Staggered, so that a group doesn't animate in step.
        character.animation.clip = breed.idle;
        character.animation.seconds = (id.0 % 16) as f32 * 0.37;
        Some(character)
    }

    pub(super) fn bound_to(mut self, world: &World) -> Option<Self> {
        let object = &world.things.get(&self.id)?.object;
        let Kind::Enemy(enemy) = &object.kind else { return None };
        self.breed = world.catalogue.breed_index(&enemy.kind)?;
        let breed = self.breed(world)?;
        let kind = &breed.kind;
        if self.moves_hash.replace(breed.moves_hash).is_some_and(|earlier| earlier != breed.moves_hash) {
            self.forget_moves(breed);
        }
        self.health = self.health.min(kind.health);
        self.scale = object.scale.clamp(Vec3::splat(0.05), Vec3::splat(20.0));
        self.build = world.catalogue.build_of(kind, self.scale);
        (self.side, self.patrol, self.home) = (kind.side, enemy.patrol, (object.position, object.rotation.y));
        self.journey.path.reserve(16);
        Some(self)
    }

    /// For when its attacks or clips are no longer the ones that it was using.
    fn forget_moves(&mut self, breed: &Breed) {
        // An attack that its kind lacks ends at once.
        (self.attack.index, self.cooldowns) = (MOST_ATTACKS, [0.0; MOST_ATTACKS]);
        self.animation = Animation::default();
        self.animation.clip = breed.idle;
        let dying = breed.model.as_ref().and_then(|model| Some((model, model.clips_for(Role::Death).next()?)));
        if let Some((model, clip)) = dying.filter(|_| self.health <= 0.0) {
            (self.animation.clip, self.animation.seconds) = (Some(clip), model.clips[clip].duration() * 0.999);
        }
    }

    pub(crate) fn breed<'a>(&self, world: &'a World) -> Option<&'a Breed> {
        world.catalogue.breeds.get(self.breed)
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.presence == Presence::Present && self.health > 0.0
    }

    pub(crate) fn cylinder(&self) -> Cylinder {
        self.build.at(self.body.feet)
    }

    pub(crate) fn begin(&mut self, activity: Activity, reason: Reason) {
        // Pauses in a chase keep its path.
        let pursues =
            |activity| matches!(activity, Activity::Chase | Activity::Attack | Activity::Pain | Activity::Investigate);
        if !(pursues(self.activity) && pursues(activity)) {
            self.journey.clear();
        }
        (self.activity, self.reason, self.elapsed, self.errand, self.lingered) = (activity, reason, 0.0, None, 0.0);
    }

    /// Where its model is drawn. One with no clip for dying topples.
    pub(crate) fn transform(&self, breed: &Breed, blend: f32) -> Affine3A {
        let yaw = self.before.1 + turn_between(self.before.1, self.yaw) * blend;
        let mut turn = Quat::from_rotation_y(yaw.to_radians());
        let mut feet = self.before.0.lerp(self.body.feet + Vec3::Y * self.sink, blend);
        if self.health <= 0.0 && breed.model.as_ref().is_none_or(|model| model.clips_for(Role::Death).next().is_none())
        {
            let fallen = ease(self.elapsed * 2.0);
            turn *= Quat::from_rotation_x(fallen * std::f32::consts::FRAC_PI_2);
            feet.y += fallen * self.build.radius * 0.5;
        }
        Affine3A::from_scale_rotation_translation(self.scale, turn, feet)
    }
}
