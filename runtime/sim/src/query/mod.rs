//! Builds the read-only views of a game in progress.

mod camera;
mod gameplay;
mod held_weapon;
mod hud;
mod lights;

use glam::{Affine3A, Quat};
use ridgeline_formats::{
    model::Pose,
    player::save::Inventory,
    project::{
        Id,
        definitions::Delivery,
        object::ObjectKind,
        story::{Action, DialogueLine},
    },
};

use crate::{
    TICK,
    event::Outcome,
    maths::{pitch_of, yaw_of},
    state::{EntityState, PlayerStance, Presence, State},
    view::{ActorView, CharacterView, ObjectiveView, PlayerView, ProjectileView, Soundtrack, Statistics, UseAction},
    world::World,
};

impl State {
    /// Ticks played so far.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Health and armour too. At the end of a level, this is what is carried into the next.
    pub fn inventory(&self) -> &Inventory {
        &self.inventory
    }

    pub fn statistics(&self) -> Statistics {
        self.statistics
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    pub fn variable(&self, name: &str) -> i32 {
        self.story.variable(name)
    }

    pub fn player(&self, world: &World) -> PlayerView {
        let (player, kind) = (&self.player, &world.definitions().player);
        PlayerView {
            feet: player.body.feet,
            velocity: player.body.velocity,
            yaw: player.yaw,
            pitch: player.pitch,
            on_ground: player.body.footing.is_some(),
            crouched: player.height < kind.height,
            swimming: player.stance == PlayerStance::Swimming,
            climbing: player.stance == PlayerStance::Climbing,
            thrown: player.is_thrown,
            burning: player.afflictions.burn.is_some(),
            slowed: player.afflictions.slow.is_some(),
            strides: player.camera.strides,
            breath: kind.breath_seconds.map_or(1.0, |breath| (1.0 - player.submerged / breath).max(0.0)),
        }
    }

    /// Those in play, the dead included, in order of id.
    pub fn characters<'a>(&'a self, world: &'a World) -> impl Iterator<Item = CharacterView<'a>> {
        self.characters.iter().filter(|character| character.presence == Presence::Present).filter_map(|character| {
            let def = character.def(world)?;
            Some(CharacterView {
                id: character.id,
                kind: &def.kind,
                side: character.side,
                transform: character.transform(def, self.clock.blend(1.0)),
                burning: character.afflictions.burn.is_some(),
                slowed: character.afflictions.slow.is_some(),
                feet: character.body.feet,
                yaw: character.yaw,
                health: character.health,
                activity: character.activity,
                reason: character.reason,
                fighting: character.target.is_some(),
                path: &character.nav.path,
            })
        })
    }

    /// Everything with a model that is in play and that play can change.
    pub fn actors<'a>(&'a self, world: &'a World, blend: f32) -> impl Iterator<Item = ActorView<'a>> {
        let (blend, tick) = (self.clock.blend(blend), self.tick.wrapping_sub(self.clock.skipped));
        let seconds = (tick as f32 - 1.0 + blend).max(0.0) * TICK;
        let present = self.characters.iter().filter(|character| character.presence == Presence::Present);
        let characters = present.filter_map(move |character| {
            let def = character.def(world)?;
            let pose = def.model.as_ref().map_or(Pose::default(), |model| character.animation.pose(model, blend));
            let (model, transform) = (def.model.as_ref(), character.transform(def, blend));
            Some(ActorView { object: Some(character.id), model, transform, pose, flash: character.flash })
        });
        let entities =
            self.entities.iter().filter_map(move |(&id, entity)| self.entity_actor(world, id, entity, seconds, blend));
        let drops = self.drops.iter().filter_map(move |(name, position)| {
            pickup_actor(world, name, Affine3A::from_translation(*position), seconds)
        });
        let projectiles = self.projectiles.iter().filter_map(move |projectile| {
            let model = world.shot(projectile.source)?.1?;
            let turn = Quat::from_rotation_y(yaw_of(projectile.velocity).to_radians())
                * Quat::from_rotation_x(pitch_of(projectile.velocity).to_radians());
            let transform =
                Affine3A::from_rotation_translation(turn, projectile.before.lerp(projectile.position, blend));
            Some(ActorView { object: None, model: Some(model), transform, pose: Pose::default(), flash: 0.0 })
        });
        characters.chain(entities).chain(drops).chain(projectiles)
    }

    pub fn projectiles<'a>(&'a self, world: &'a World, blend: f32) -> impl Iterator<Item = ProjectileView<'a>> {
        self.projectiles.iter().filter_map(move |projectile| {
            let Delivery::Projectile(kind) = &world.shot(projectile.source)?.0.delivery else { return None };
            let position = projectile.before.lerp(projectile.position, self.clock.blend(blend));
            Some(ProjectileView { kind, position, velocity: projectile.velocity })
        })
    }

    /// In the order that they were given.
    pub fn objectives<'a>(&'a self, world: &'a World) -> impl Iterator<Item = ObjectiveView<'a>> {
        self.story.objectives.iter().filter_map(|active| {
            let objective = self.story.objective(world, active.source)?;
            let target = objective.target.filter(|&id| !active.done && self.presence(id) != Presence::Gone);
            let target = target.and_then(|id| self.position_of(world, id));
            Some(ObjectiveView { text: &objective.text, done: active.done, target })
        })
    }

    /// The transforms of the exits that are in play.
    pub fn exits<'a>(&'a self, world: &'a World) -> impl Iterator<Item = Affine3A> {
        let present = self.entities.iter().filter(|(_, status)| status.presence == Presence::Present);
        let entities = present.filter_map(|(id, _)| world.entities.get(id));
        entities.filter(|entity| entity.object.kind == ObjectKind::Exit).map(|entity| entity.transform)
    }

    /// The line that is being spoken.
    pub fn dialogue<'a>(&'a self, world: &'a World) -> Option<&'a DialogueLine> {
        self.story.line(world, *self.story.lines.front()?)
    }

    pub fn usable<'a>(&'a self, world: &'a World) -> Option<UseAction<'a>> {
        self.find_usable(world).map(|(_, usable)| usable)
    }

    pub fn soundtrack<'a>(&'a self, world: &'a World) -> Soundtrack<'a> {
        let (first, second) = match self.story.music.and_then(|source| self.story.action(world, source)) {
            Some(Action::Music(music)) => (music, music),
            _ => (&world.music, &world.definitions().music),
        };
        Soundtrack {
            calm: first.calm.as_ref().or(second.calm.as_ref()),
            combat: first.combat.as_ref().or(second.combat.as_ref()),
            ambience: first.ambience.as_ref().or(second.ambience.as_ref()),
            in_combat: self.combat_timer > 0.0,
        }
    }

    fn entity_actor<'a>(
        &self,
        world: &'a World,
        id: Id,
        status: &EntityState,
        seconds: f32,
        blend: f32,
    ) -> Option<ActorView<'a>> {
        let entity = world.entities.get(&id).filter(|_| status.presence == Presence::Present)?;
        use ObjectKind::*;
        match &entity.object.kind {
            ObjectKind::Pickup(pickup) => {
                Some(ActorView { object: Some(id), ..pickup_actor(world, &pickup.kind, entity.transform, seconds)? })
            }
            ObjectKind::Prop(prop) => {
                let model = entity.collider.as_ref()?.model.as_ref();
                let told = model.zip(self.clips.get(&id)).and_then(|(model, (name, began))| {
                    let (clip, played) = (model.clip_named(name)?, (seconds - *began as f32 * TICK).max(0.0));
                    let length = model.clips[clip].duration().max(TICK);
                    Some(Pose::at(
                        clip,
                        if model.clips[clip].looping { played % length } else { played.min(length * 0.999) },
                    ))
                });
                let pose = told.or_else(|| {
                    let (model, clip) = (model?, model?.clip_named(prop.clip.as_ref()?)?);
                    Some(Pose::at(clip, seconds % model.clips[clip].duration().max(TICK)))
                });
                let transform = self.animated(id, entity, status.transform(entity, blend), blend);
                Some(ActorView {
                    object: Some(id),
                    model,
                    transform,
                    pose: pose.unwrap_or_default(),
                    flash: status.flash,
                })
            }
            Emitter(_) | Decal(_) | Sound(_) => None,
            Billboard(_) | Enemy(_) | Light(_) | Interior(_) | Zone | Ladder | Start | Exit => None,
        }
    }
}

fn pickup_actor<'a>(world: &'a World, name: &str, mut transform: Affine3A, seconds: f32) -> Option<ActorView<'a>> {
    let def = world.defs.pickup(name)?;
    if def.kind.spins {
        let phase = seconds * 2.0 + transform.translation.x + transform.translation.z;
        transform *= Affine3A::from_rotation_y(phase);
        transform.translation.y += 0.25 + 0.06 * libm::sinf(phase * 1.3);
    }
    Some(ActorView { object: None, model: def.model.as_ref(), transform, pose: Pose::default(), flash: 0.0 })
}
