//! Turns per-frame input (mouse look, keys, sticks) into the simulation's per-tick commands.

use std::collections::{BTreeSet, VecDeque};

use glam::Vec2;
use ridgeline_formats::player::options::{Control, InputAction, Options, PadControl};
use ridgeline_sim::{Command, MAX_PITCH, WeaponSwitch, view::MenuView};

use crate::input::{Controls, bindings, menu_steps};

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
    /// A stick is hard to hold in, so a click of one runs until the player stops.
    keeps_running: bool,
}

impl PlayerInput {
    pub(super) fn new(aim: Vec2) -> Self {
        Self { aim, taps: BTreeSet::new(), weapon_switches: VecDeque::new(), keeps_running: false }
    }

    pub(super) fn queue_presses(&mut self, controls: &Controls, options: &Options, menu: Option<&MenuView>) {
        for press in &controls.presses {
            let is_bound_to = |action| bindings::binding(options, action).iter().flatten().any(|bound| bound == press);
            match (press, menu) {
                (Control::Pad(PadControl::LeftStickPress), _) if is_bound_to(InputAction::Run) => {
                    self.keeps_running = !self.keeps_running;
                }
                (&Control::Pad(PadControl::DPad(direction)), Some(menu)) if !bindings::actions().any(is_bound_to) => {
                    self.weapon_switches.extend(menu_steps(menu, direction));
                }
                _ => {}
            }
        }
        for action in bindings::actions().filter(|&action| controls.pressed(options, action)) {
            match action {
                InputAction::NextWeapon => self.weapon_switches.push_back(WeaponSwitch::Next),
                InputAction::PreviousWeapon => self.weapon_switches.push_back(WeaponSwitch::Previous),
                InputAction::Weapon(slot) => self.weapon_switches.push_back(WeaponSwitch::Slot(slot)),
                _ => drop(self.taps.insert(action)),
            }
        }
    }

    /// Returns the degrees turned. A magnified view turns more slowly, so that it crosses the screen as fast.
    pub(super) fn look(&mut self, controls: &Controls, options: &Options, seconds: f32, zoom: f32) -> Vec2 {
        let axis = |more, less| controls.value(options, more) - controls.value(options, less);
        let across = axis(InputAction::TurnLeft, InputAction::TurnRight);
        let push = Vec2::new(across, axis(InputAction::LookUp, InputAction::LookDown));
        let invert = Vec2::new(1.0, if options.invert_look { -1.0 } else { 1.0 });
        let mouse = Vec2::new(controls.mouse_motion.x, controls.mouse_motion.y);
        let mut turn = -mouse * invert * DEGREES_PER_COUNT * options.mouse_sensitivity;
        // A stick turns slowly near its middle, for fine aim.
        let rate =
            if controls.on_pad { push * push.length().min(1.0) * invert * options.pad_sensitivity } else { push };
        turn = (turn + rate * TURN_RATE * seconds) / zoom;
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
        let forward = value(InputAction::Forward) - value(InputAction::Back);
        let sideways = value(InputAction::Right) - value(InputAction::Left);
        self.keeps_running &= forward != 0.0 || sideways != 0.0;
        let buttons = Command {
            run: held(InputAction::Run) || self.keeps_running,
            jump: held(InputAction::Jump),
            crouch: held(InputAction::Crouch),
            fire: held(InputAction::Fire),
            second_fire: held(InputAction::SecondFire),
            ability: held(InputAction::Ability),
            torch: held(InputAction::Torch),
            reload: held(InputAction::Reload),
            interact: held(InputAction::Use),
            switch: self.weapon_switches.pop_front(),
            ..Command::default()
        };
        buttons.looking(self.aim.x, self.aim.y).moving(forward, sideways)
    }
}
