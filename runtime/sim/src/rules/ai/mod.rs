//! The AI of enemies and friends. Each tick a character perceives, decides, moves and animates.

mod attack;
mod locomotion;
mod navigation;
mod passages;
mod perception;
mod state_machine;

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use ridgeline_formats::{
    AssetPath,
    project::{
        Id,
        definitions::{DifficultyScale, EnemyConfig, Faction},
        story::TriggerEvent,
    },
};

use super::{Tick, count_down, doors_and_lifts::FLASH_SECONDS, push_sound};
use crate::{
    TICK,
    collision::{Cylinder, Scene},
    event::{Combatant, Event},
    maths::Random,
    scratch::{CharacterProxy, DeferredAction, Scratch},
    state::{Character, EntityState, Presence, Stimulus},
    view::{Activity, ActivityReason},
    world::{EnemyDef, World},
};

/// A character looks for targets, and replans its path, once in this many ticks. They are staggered by id.
const THINK_TICKS: u32 = 6;
/// Path searches that one tick may make, for all characters together.
const SEARCHES_PER_TICK: u32 = 8;
/// Seconds of combat music after the last enemy gives up.
const COMBAT_MUSIC_SECONDS: f32 = 4.0;

/// The body of someone that a character can fight or follow.
#[derive(Clone, Copy)]
struct TargetBody {
    cylinder: Cylinder,
    velocity: Vec3,
}

/// How a character wants to move this tick.
#[derive(Clone, Copy, Default)]
struct MoveIntent {
    velocity: Vec3,
    /// The yaw to turn to, if not the direction of travel.
    facing: Option<f32>,
}

struct Ai<'a> {
    me: &'a mut Character,
    def: &'a EnemyDef,
    kind: &'a EnemyConfig,
    difficulty: DifficultyScale,
    /// Of the world's clock.
    tick: u32,
    /// See `THINK_TICKS`.
    is_think_tick: bool,
    world: &'a World,
    scene: Scene<'a>,
    entities: &'a BTreeMap<Id, EntityState>,
    off: &'a BTreeSet<Id>,
    player: TargetBody,
    player_floor: Option<Id>,
    /// False once the level has ended.
    player_in_play: bool,
    /// While a fly-through has the camera, characters that chase the player wait.
    in_fly_through: bool,
    searches_left: &'a mut u32,
    random: &'a mut Random,
    scratch: &'a mut Scratch,
    events: &'a mut Vec<Event>,
}

impl Tick<'_> {
    pub(super) fn update_characters(&mut self) {
        let (world, tick, state) = (self.world, self.world_tick(), &mut *self.state);
        let player = TargetBody { cylinder: state.player_cylinder(world), velocity: state.player.body.velocity };
        let (player_in_play, mut searches_left) = (state.outcome.is_none(), SEARCHES_PER_TICK);
        let difficulty = self.definitions.difficulties.get(state.progress.difficulty);
        for me in state.characters.iter_mut().filter(|character| character.presence == Presence::Present) {
            let Some(def) = me.def(world) else { continue };
            if me.target == Some(Combatant::Player) && me.activity != Activity::Investigate {
                state.combat_timer = COMBAT_MUSIC_SECONDS;
            }
            Ai {
                def,
                kind: &def.kind,
                difficulty: if me.side.is_hostile() { difficulty } else { DifficultyScale::default() },
                tick,
                is_think_tick: tick.wrapping_add(me.id.0).is_multiple_of(THINK_TICKS),
                me,
                world,
                scene: world.scene(&state.moved),
                entities: &state.entities,
                off: &state.off,
                player,
                player_floor: state.player.body.stands_on(),
                player_in_play,
                in_fly_through: state.story.fly_through.is_some(),
                searches_left: &mut searches_left,
                random: &mut state.random,
                scratch: self.scratch,
                events: self.events,
            }
            .update();
        }
        for index in 0..self.scratch.deferred.len() {
            match self.scratch.deferred[index] {
                DeferredAction::Shoot(request) => self.fire_shot(request),
                DeferredAction::Alert { alerter, culprit, place } => self.alert_allies(alerter, culprit, place),
                DeferredAction::SetOpening(door, open) => self.set_opening(door, open),
                DeferredAction::Spotted(id) => self.raise_if_heard(TriggerEvent::Seen(id)),
            }
        }
        self.scratch.deferred.clear();
    }

    /// Alerts the hostile characters that hear it. Walls and hills halve the range.
    pub(super) fn make_noise(&mut self, place: Vec3, range: f32) {
        let scene = self.world.scene(&self.state.moved);
        let listens = |side: Faction, target: Option<Combatant>| side.is_hostile() && target.is_none();
        for character in &mut self.state.characters {
            if character.is_alive() && listens(character.side, character.target) && character.stimulus.is_none() {
                let (ear, distance) = (character.cylinder().point_at(0.9), character.body.feet.distance(place));
                let range = range * character.def(self.world).map_or(0.0, |def| def.kind.hearing);
                if distance < range * 0.5 || (distance < range && scene.is_clear(ear, place + Vec3::Y)) {
                    character.stimulus = Some(Stimulus { reason: ActivityReason::HeardNoise, culprit: None, place });
                }
            }
        }
    }

    /// An alert carries half as far through walls. Those who hear it don't pass it on until they see the target.
    fn alert_allies(&mut self, caller: Id, culprit: Combatant, place: Vec3) {
        let Some(caller) = self.state.character(caller) else { return };
        let (side, mouth) = (caller.side, caller.cylinder().point_at(0.9));
        let range = caller.def(self.world).map_or(0.0, |def| def.kind.alert_range);
        let scene = self.world.scene(&self.state.moved);
        let stimulus = Stimulus { reason: ActivityReason::AlertedByAlly, culprit: Some(culprit), place };
        let is_idle_ally = |it: &&mut Character| it.is_alive() && it.side == side && it.target.is_none();
        for ally in self.state.characters.iter_mut().filter(is_idle_ally) {
            let ear = ally.cylinder().point_at(0.9);
            let distance = ear.distance(mouth);
            if distance < range * 0.5 || (distance < range && scene.is_clear(mouth, ear)) {
                ally.stimulus.get_or_insert(stimulus);
            }
        }
    }
}

impl Ai<'_> {
    fn update(&mut self) {
        let me = &mut *self.me;
        me.elapsed += TICK;
        me.flash = (me.flash - TICK / FLASH_SECONDS).max(0.0);
        let intent = if me.is_alive() {
            me.cooldowns.iter_mut().chain([&mut me.ready_in, &mut me.tracking]).for_each(count_down);
            self.update_perception();
            if self.in_fly_through && self.me.target == Some(Combatant::Player) && self.me.activity == Activity::Chase {
                self.me.tracking += TICK;
                self.me.ready_in = self.reaction_seconds();
                self.face(self.me.last_known)
            } else {
                self.update_activity()
            }
        } else {
            MoveIntent::default()
        };
        self.apply_intent(intent);
        self.update_animation();
    }

    fn body_of(&self, who: Combatant) -> Option<TargetBody> {
        match who {
            Combatant::Player => self.player_in_play.then_some(self.player),
            Combatant::Object(_) => None,
            Combatant::Character(id) => {
                let &CharacterProxy { cylinder, velocity, .. } = self.scratch.characters.get(id)?;
                Some(TargetBody { cylinder, velocity })
            }
        }
    }

    fn eye(&self) -> Vec3 {
        self.me.body.feet + Vec3::Y * (self.kind.eye_height * self.me.scale.y).min(self.me.size.height)
    }

    fn play_sound(&mut self, sound: Option<&AssetPath>) {
        push_sound(self.events, sound, Some(self.me.cylinder().point_at(0.7)));
    }
}
