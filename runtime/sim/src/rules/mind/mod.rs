//! The AI of enemies and friends. Each tick a character perceives, decides, moves and animates.

mod attack;
mod decide;
mod motion;
mod senses;
mod travel;

use std::collections::BTreeMap;

use glam::Vec3;
use ridgeline_formats::{
    AssetPath,
    project::{
        Id,
        definitions::{EnemyKind, Handicap, Side},
    },
};

use super::{Turn, count_down, fixtures::FLASH_SECONDS, play};
use crate::{
    TICK,
    collision::{Cylinder, Scene},
    event::{Event, Who},
    maths::Random,
    scratch::{Deed, Scratch},
    state::{Character, Fixture, Presence, Stimulus},
    view::{Activity, Reason},
    world::{Breed, World},
};

/// A character looks for targets, and replans its path, once in this many ticks. They are staggered by id.
const THINK_TICKS: u32 = 6;
/// Path searches that one tick may make, for all characters together.
const SEARCHES_PER_TICK: u32 = 8;
/// Seconds of combat music after the last enemy gives up.
const TENSION_SECONDS: f32 = 4.0;

/// The body of someone that a character can fight or follow.
#[derive(Clone, Copy)]
struct Quarry {
    cylinder: Cylinder,
    velocity: Vec3,
}

/// How a character wants to move this tick.
#[derive(Clone, Copy, Default)]
struct Intent {
    velocity: Vec3,
    /// The yaw to turn to, if not the direction of travel.
    facing: Option<f32>,
}

struct Mind<'a> {
    me: &'a mut Character,
    breed: &'a Breed,
    kind: &'a EnemyKind,
    handicap: Handicap,
    /// See `THINK_TICKS`.
    thinks: bool,
    world: &'a World,
    scene: Scene<'a>,
    fixtures: &'a BTreeMap<Id, Fixture>,
    player: Quarry,
    /// False once the level has ended.
    player_in_play: bool,
    /// While a fly-through has the camera, characters that chase the player wait.
    truce: bool,
    searches_left: &'a mut u32,
    random: &'a mut Random,
    scratch: &'a mut Scratch,
    events: &'a mut Vec<Event>,
}

impl Turn<'_> {
    pub(super) fn run_characters(&mut self) {
        let (world, state) = (self.world, &mut *self.state);
        let player = Quarry { cylinder: state.player_cylinder(world), velocity: state.player.body.velocity };
        let (player_in_play, mut searches_left) = (state.outcome.is_none(), SEARCHES_PER_TICK);
        let handicap = self.definitions.difficulties.get(state.progress.difficulty);
        for me in state.characters.iter_mut().filter(|character| character.presence == Presence::Present) {
            let Some(breed) = me.breed(world) else { continue };
            if me.target == Some(Who::Player) && me.activity != Activity::Investigate {
                state.tension = TENSION_SECONDS;
            }
            Mind {
                breed,
                kind: &breed.kind,
                handicap: if me.side == Side::Hostile { handicap } else { Handicap::default() },
                thinks: state.tick.wrapping_add(me.id.0).is_multiple_of(THINK_TICKS),
                me,
                world,
                scene: world.scene(&state.moved),
                fixtures: &state.fixtures,
                player,
                player_in_play,
                truce: state.story.flight.is_some(),
                searches_left: &mut searches_left,
                random: &mut state.random,
                scratch: self.scratch,
                events: self.events,
            }
            .take_turn();
        }
        for index in 0..self.scratch.deeds.len() {
            match self.scratch.deeds[index] {
                Deed::Shoot(discharge) => self.discharge(discharge),
                Deed::Alert { caller, culprit, place } => self.alert_allies(caller, culprit, place),
                Deed::Open(door) => self.send(door, true),
            }
        }
        self.scratch.deeds.clear();
    }

    /// An alert carries half as far through walls. Those who hear it don't pass it on until they see the target.
    fn alert_allies(&mut self, caller: Id, culprit: Who, place: Vec3) {
        let Some(caller) = self.state.character(caller) else { return };
        let (side, mouth) = (caller.side, caller.cylinder().at(0.9));
        let range = caller.breed(self.world).map_or(0.0, |breed| breed.kind.alert_range);
        let scene = self.world.scene(&self.state.moved);
        for ally in self
            .state
            .characters
            .iter_mut()
            .filter(|ally| ally.is_alive() && ally.side == side && ally.target.is_none())
        {
            let ear = ally.cylinder().at(0.9);
            let distance = ear.distance(mouth);
            if distance < range * 0.5 || (distance < range && scene.is_clear(mouth, ear)) {
                ally.stimulus.get_or_insert(Stimulus { reason: Reason::AlertedByAlly, culprit: Some(culprit), place });
            }
        }
    }
}

impl Mind<'_> {
    fn take_turn(&mut self) {
        let me = &mut *self.me;
        me.elapsed += TICK;
        me.flash = (me.flash - TICK / FLASH_SECONDS).max(0.0);
        let intent = if me.is_alive() {
            me.cooldowns.iter_mut().chain([&mut me.ready_in, &mut me.tracking]).for_each(count_down);
            self.sense();
            if self.truce && self.me.target == Some(Who::Player) && self.me.activity == Activity::Chase {
                self.me.tracking += TICK;
                self.me.ready_in = self.reaction();
                self.face(self.me.last_known)
            } else {
                self.decide()
            }
        } else {
            Intent::default()
        };
        self.act_on(intent);
        self.animate();
    }

    fn quarry(&self, who: Who) -> Option<Quarry> {
        match who {
            Who::Player => self.player_in_play.then_some(self.player),
            Who::Character(id) => {
                self.scratch.crowd.get(id).map(|figure| Quarry { cylinder: figure.cylinder, velocity: figure.velocity })
            }
        }
    }

    fn eye(&self) -> Vec3 {
        self.me.body.feet + Vec3::Y * (self.kind.eye_height * self.me.scale.y).min(self.me.build.height)
    }

    fn utter(&mut self, sound: Option<&AssetPath>) {
        play(self.events, sound, Some(self.me.cylinder().at(0.7)));
    }
}
