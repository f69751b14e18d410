//! Turns per-frame input (mouse look, keys, sticks) into the simulation's per-tick commands.

use std::collections::{BTreeSet, VecDeque};

use glam::Vec2;
use ridgeline_formats::player::options::{InputAction, Options};
use ridgeline_sim::{Command, MAX_PITCH, WeaponSwitch};

use crate::input::{Controls, bindings};

/// At a sensitivity of 1.
const DEGREES_PER_COUNT: f32 = 0.06;
/// Degrees a second across and up, with a key held or a stick pushed all the way.
const TURN_RATE: Vec2 = Vec2::new(160.0, 100.0);

pub(super) struct PlayerInput {
    /// Yaw and pitch. They change on every frame, so that looking never waits for a tick.
    pub(super) aim: Vec2,
    /// Pressed since the last tick. A tap counts for one tick even if it is already over.
    taps: BTreeSet<InputAction>,
    weapon_switches: VecDeque<WeaponSwitch>,
}

impl PlayerInput {
    pub(super) fn new(aim: Vec2) -> Self {
        Self { aim, taps: BTreeSet::new(), weapon_switches: VecDeque::new() }
    }

    pub(super) fn queue_presses(&mut self, controls: &Controls, options: &Options) {
        for action in bindings::actions().filter(|&action| controls.pressed(options, action)) {
            match action {
                InputAction::NextWeapon => self.weapon_switches.push_back(WeaponSwitch::Next),
                InputAction::PreviousWeapon => self.weapon_switches.push_back(WeaponSwitch::Previous),
                InputAction::Weapon(slot) => self.weapon_switches.push_back(WeaponSwitch::Slot(slot)),
                _ => drop(self.taps.insert(action)),
            }
        }
    }

    /// Returns the degrees turned.
    pub(super) fn look(&mut self, controls: &Controls, options: &Options, seconds: f32) -> Vec2 {
        let axis = |more, less| controls.value(options, more) - controls.value(options, less);
        let across = axis(InputAction::TurnLeft, InputAction::TurnRight);
        let push = Vec2::new(across, axis(InputAction::LookUp, InputAction::LookDown));
        let invert = Vec2::new(1.0, if options.invert_look { -1.0 } else { 1.0 });
        let mouse = Vec2::new(controls.mouse_motion.x, controls.mouse_motion.y);
        let mut turn = -mouse * invert * DEGREES_PER_COUNT * options.mouse_sensitivity;
        // A stick turns slowly near its middle, for fine aim.
        let rate =
            if controls.on_pad { push * push.length().min(1.0) * invert * options.pad_sensitivity } else { push };
        turn += rate * TURN_RATE * seconds;
        self.aim = Vec2::new((self.aim.x + turn.x) % 360.0, (self.aim.y + turn.y).clamp(-MAX_PITCH, MAX_PITCH));
        turn
    }

    /// With no controls, the player stands still.
    pub(super) fn command(&mut self, controls: Option<&Controls>, options: &Options) -> Command {
        let taps = std::mem::take(&mut self.taps);
        let value = |action| {
            let held = controls.map_or(0.0, |controls| controls.value(options, action));
            if held == 0.0 && taps.contains(&action) { 1.0 } else { held }
        };
        let held = |action| value(action) > 0.25;
        let buttons = Command {
            run: held(InputAction::Run),
            jump: held(InputAction::Jump),
            crouch: held(InputAction::Crouch),
            fire: held(InputAction::Fire),
            reload: held(InputAction::Reload),
            interact: held(InputAction::Use),
            switch: self.weapon_switches.pop_front(),
            ..Command::default()
        };
        let forward = value(InputAction::Forward) - value(InputAction::Back);
        buttons.looking(self.aim.x, self.aim.y).moving(forward, value(InputAction::Right) - value(InputAction::Left))
    }
}
