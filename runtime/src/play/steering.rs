//! Turns per-frame input (mouse look, keys, sticks) into the simulation's per-tick commands.

use std::collections::{BTreeSet, VecDeque};

use glam::Vec2;
use ridgeline_formats::options::{Action, Options};
use ridgeline_sim::{Command, STEEPEST_PITCH, Switch};

use crate::input::{Controls, bindings};

/// At a sensitivity of 1.
const DEGREES_PER_COUNT: f32 = 0.06;
/// Degrees a second across and up, with a key held or a stick pushed all the way.
const TURN_RATE: Vec2 = Vec2::new(160.0, 100.0);

pub(super) struct Steering {
    /// Yaw and pitch. They change on every frame, so that looking never waits for a tick.
    pub(super) aim: Vec2,
    /// Pressed since the last tick. A tap counts for one tick even if it is already over.
    taps: BTreeSet<Action>,
    switches: VecDeque<Switch>,
}

impl Steering {
    pub(super) fn new(aim: Vec2) -> Self {
        Self { aim, taps: BTreeSet::new(), switches: VecDeque::new() }
    }

    pub(super) fn note_presses(&mut self, controls: &Controls, options: &Options) {
        for action in bindings::actions().filter(|&action| controls.pressed(options, action)) {
            match action {
                Action::NextWeapon => self.switches.push_back(Switch::Next),
                Action::PreviousWeapon => self.switches.push_back(Switch::Previous),
                Action::Weapon(slot) => self.switches.push_back(Switch::Slot(slot)),
                _ => drop(self.taps.insert(action)),
            }
        }
    }

    /// Returns the degrees turned.
    pub(super) fn look(&mut self, controls: &Controls, options: &Options, seconds: f32) -> Vec2 {
        let axis = |more, less| controls.value(options, more) - controls.value(options, less);
        let push = Vec2::new(axis(Action::TurnLeft, Action::TurnRight), axis(Action::LookUp, Action::LookDown));
        let invert = Vec2::new(1.0, if options.invert_look { -1.0 } else { 1.0 });
        let mut turn =
            -Vec2::new(controls.motion.x, controls.motion.y) * invert * DEGREES_PER_COUNT * options.mouse_sensitivity;
        // A stick turns slowly near its middle, for fine aim.
        let rate =
            if controls.on_pad { push * push.length().min(1.0) * invert * options.pad_sensitivity } else { push };
        turn += rate * TURN_RATE * seconds;
        self.aim =
            Vec2::new((self.aim.x + turn.x) % 360.0, (self.aim.y + turn.y).clamp(-STEEPEST_PITCH, STEEPEST_PITCH));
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
            run: held(Action::Run),
            jump: held(Action::Jump),
            crouch: held(Action::Crouch),
            fire: held(Action::Fire),
            reload: held(Action::Reload),
            interact: held(Action::Use),
            switch: self.switches.pop_front(),
            ..Command::default()
        };
        buttons
            .looking(self.aim.x, self.aim.y)
            .moving(value(Action::Forward) - value(Action::Back), value(Action::Right) - value(Action::Left))
    }
}
