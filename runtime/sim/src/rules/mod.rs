//! One tick of the simulation. Each file here adds one part of the rules to `Tick`.

mod afflictions;
mod ai;
mod behaviours;
mod characters;
mod damage;
mod doors_and_lifts;
mod explosions;
mod forced_movement;
mod interaction;
mod jumping;
mod menus;
mod out_of_bounds;
mod player_movement;
mod projectiles;
pub(crate) mod scripts;
mod shooting;
mod spawning;
pub mod story;
mod triggers;
mod weapons;
mod zones;

pub(crate) use behaviours::{SCORE, digits_of};
pub(crate) use interaction::USE_RANGE;
pub(crate) use jumping::plan_jump;
pub(crate) use player_movement::{AIR_ACCELERATION, LADDER_SPEED_FACTOR, MAX_BANK_HEIGHT, SWIMMING_DEPTH};
pub(crate) use weapons::{charge_of, phase_seconds};

use glam::Vec3;
use ridgeline_formats::{
    AssetPath,
    project::{Definitions, story::TriggerEvent},
};

use crate::{
    TICK,
    command::Command,
    event::{Event, Outcome},
    scratch::{CharacterProxy, Scratch},
    state::State,
    world::World,
};

struct Tick<'a> {
    world: &'a World,
    definitions: &'a Definitions,
    state: &'a mut State,
    scratch: &'a mut Scratch,
    events: &'a mut Vec<Event>,
    /// False while only the story is played, when nobody is in a door's way.
    has_bodies: bool,
}

impl State {
    /// Plays one tick, and appends what happened to `events`. Once the level has ended, commands are ignored.
    pub fn step(&mut self, world: &World, command: &Command, events: &mut Vec<Event>) {
        let mut scratch = self.scratch.take().unwrap_or_default();
        let definitions = world.definitions();
        Tick { world, definitions, state: self, scratch: &mut scratch, events, has_bodies: true }.run(command);
        self.scratch = Some(scratch);
    }
}

impl Tick<'_> {
    fn run(&mut self, given: &Command) {
        let state = &mut *self.state;
        state.tick = state.tick.wrapping_add(1);
        state.statistics.ticks = state.statistics.ticks.saturating_add(state.outcome.is_none().into());
        state.combat_timer = (state.combat_timer - TICK).max(0.0);
        state.player.camera_before = state.player.camera;
        let world_moves = state.clock.advance();
        for character in state.characters.iter_mut().filter(|_| world_moves) {
            character.before = (character.body.feet + Vec3::Y * character.step_offset, character.yaw);
        }
        let command = if state.is_playing() { *given } else { Command::default() };
        if state.is_playing() {
            (state.player.yaw, state.player.pitch) = (command.yaw_degrees(), command.pitch_degrees());
        }

        let command = self.update_menu(command);
        self.note_presses(&command);
        if world_moves {
            self.update_entities();
        }
        let living = self.state.characters.iter().filter(|character| character.is_alive());
        self.scratch.characters.rebuild(living.map(|character| CharacterProxy {
            id: character.id,
            side: character.side,
            cylinder: character.cylinder(),
            velocity: character.body.velocity,
        }));
        self.move_player(&command);
        self.update_interactions(&command);
        self.update_weapon(&command);
        self.update_power_ups();
        self.switch_torch(&command);
        if world_moves {
            self.update_characters();
            self.update_occupants();
            self.step_behaviours();
            self.update_afflictions();
        }
        self.kill_out_of_bounds();
        if world_moves {
            self.update_projectiles();
        }
        let skips = given.jump && !self.state.player.held.jump;
        self.state.player.held = *given;
        self.update_story(skips);
        self.forget_summoned();
        if self.state.are_scripts_stale {
            self.state.bind_scripts(self.world);
        }
    }

    fn switch_torch(&mut self, command: &Command) {
        let is_pressed = command.torch && !self.state.player.held.torch;
        if let Some(torch) = self.definitions.player.torch.as_ref().filter(|_| is_pressed) {
            self.state.is_torch_on ^= true;
            self.play_sound(&torch.sound, None);
        }
    }

    /// The ticks that slow motion has not skipped.
    fn world_tick(&self) -> u32 {
        self.state.tick.wrapping_sub(self.state.clock.skipped)
    }

    /// For an event that is frequent, and seldom waited for.
    fn raise_if_heard(&mut self, event: TriggerEvent) {
        let has_logic = !(self.state.behaviours.is_empty() && self.state.scripts.is_empty());
        if has_logic || self.world.wiring().awaited.contains(&event) {
            self.state.story.raise(event);
        }
    }

    fn play_sound(&mut self, sound: &Option<AssetPath>, position: Option<Vec3>) {
        push_sound(self.events, sound.as_ref(), position);
    }

    fn end_level(&mut self, outcome: Outcome) {
        if self.state.outcome.is_none() {
            if matches!(outcome, Outcome::Finished { .. } | Outcome::Won) {
                self.play_sound(&self.definitions.sounds.win, None);
            }
            self.state.outcome = Some(outcome);
            self.events.push(Event::Ended);
        }
    }
}

fn push_sound(events: &mut Vec<Event>, sound: Option<&AssetPath>, position: Option<Vec3>) {
    events.extend(sound.map(|sound| Event::Sound { sound: sound.clone(), position }));
}

/// Counts down, and stops at zero.
fn count_down(seconds: &mut f32) {
    *seconds = (*seconds - TICK).max(0.0);
}

fn increment(count: &mut u32) {
    *count = count.saturating_add(1);
}

/// A definition's title, or else its name.
pub(crate) fn title_or<'a>(title: Option<&'a String>, name: &'a str) -> &'a str {
    title.filter(|title| !title.is_empty()).map_or(name, |title| title)
}
