//! Runs one weapon in an empty level with the real simulation, for the weapon preview.

use ridgeline_formats::{
    assets::Assets,
    project::{
        Definitions, Level,
        definitions::{Delivery, Shot, WeaponConfig},
    },
};
use ridgeline_sim::{
    Command, Setup, State, TICK, World,
    view::{HeldWeapon, WeaponPhase},
};

const NAME: &str = "weapon";
/// No action takes longer, since the rules limit each to a minute.
const MAX_TICKS: usize = 8000;
/// Seconds that it keeps running after an action, for a clip that outlasts its shot.
const TAIL_SECONDS: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeaponAction {
    Draw,
    Fire,
    Reload,
}

pub struct WeaponSimulation {
    world: World,
    state: State,
    /// Seconds left to run, once the weapon is ready.
    tail_left: f32,
    /// Seconds that are not yet a whole tick.
    accumulator: f32,
}

impl WeaponSimulation {
    /// Begins with the weapon at the ready.
    pub fn new(kind: &WeaponConfig, assets: &Assets) -> Self {
        // It never runs out, always has a reason to reload, and can't hurt its holder.
        let delivery = if kind.shot.delivery == Delivery::Melee { Delivery::Melee } else { Delivery::Hitscan };
        let shot = Shot { delivery, ..Shot::default() };
        let kind = WeaponConfig { ammunition: None, magazine: Some(1000), shot, ..kind.clone() };
        let mut definitions = Definitions { weapons: [(NAME.into(), kind)].into(), ..Definitions::default() };
        definitions.player.loadout.weapons.push(NAME.into());
        let world = World::new(&Level::default(), &definitions, assets);
        let mut simulation =
            Self { state: State::new(&world, Setup::default()), world, tail_left: 0.0, accumulator: 0.0 };
        simulation.run_until_ready();
        simulation
    }

    pub fn held(&self) -> Option<HeldWeapon<'_>> {
        self.state.held_weapon(&self.world, 1.0)
    }

    fn is_ready(&self) -> bool {
        self.held().is_none_or(|held| held.phase == WeaponPhase::Ready)
    }

    fn step(&mut self, command: Command) {
        self.state.step(&self.world, &command, &mut Vec::new());
    }

    fn run_until_ready(&mut self) {
        for _ in 0..MAX_TICKS {
            if self.is_ready() {
                break;
            }
            self.step(Command::default());
        }
    }

    pub fn play(&mut self, wanted: WeaponAction) {
        self.state = State::new(&self.world, Setup::default());
        self.tail_left = TAIL_SECONDS;
        if wanted != WeaponAction::Draw {
            self.run_until_ready();
            self.step(Command { fire: true, ..Command::default() });
        }
        if wanted == WeaponAction::Reload {
            self.run_until_ready();
            self.step(Command { reload: true, ..Command::default() });
        }
    }

    /// Returns true while it is still animating.
    pub fn update(&mut self, seconds: f32) -> bool {
        self.accumulator = if self.tail_left > 0.0 { self.accumulator + seconds } else { 0.0 };
        while self.accumulator >= TICK {
            self.accumulator -= TICK;
            self.tail_left -= if self.is_ready() { TICK } else { 0.0 };
            self.step(Command::default());
        }
        self.tail_left > 0.0
    }
}
