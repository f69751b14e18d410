//! Runs one weapon in an empty level with the real simulation, for the weapon preview.

use ridgeline_formats::{
    assets::Assets,
    project::{
        Definitions, Level,
        definitions::{Delivery, Shot, WeaponKind},
    },
};
use ridgeline_sim::{
    Command, Setup, State, TICK, World,
    view::{HeldWeapon, WeaponPhase},
};

const NAME: &str = "weapon";
/// No action takes longer, since the rules limit each to a minute.
const MOST_TICKS: usize = 8000;
/// Seconds that it keeps running after an action, for a clip that outlasts its shot.
const AFTERGLOW: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Draw,
    Fire,
    Reload,
}

pub struct Rehearsal {
    world: World,
    state: State,
    /// Seconds left to run, once the weapon is ready.
    lingers: f32,
    /// Seconds that are not yet a whole tick.
    owed: f32,
}

impl Rehearsal {
    /// Begins with the weapon at the ready.
    pub fn new(kind: &WeaponKind, assets: &Assets) -> Self {
        // It never runs out, always has a reason to reload, and can't hurt its holder.
        let delivery = if kind.shot.delivery == Delivery::Melee { Delivery::Melee } else { Delivery::Hitscan };
        let shot = Shot { delivery, ..Shot::default() };
        let kind = WeaponKind { ammunition: None, magazine: Some(1000), shot, ..kind.clone() };
        let mut definitions = Definitions { weapons: [(NAME.into(), kind)].into(), ..Definitions::default() };
        definitions.player.loadout.weapons.push(NAME.into());
        let world = World::new(&Level::default(), &definitions, assets);
        let mut rehearsal = Self { state: State::new(&world, Setup::default()), world, lingers: 0.0, owed: 0.0 };
        rehearsal.settle();
        rehearsal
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

    fn settle(&mut self) {
        for _ in 0..MOST_TICKS {
            if self.is_ready() {
                break;
            }
            self.step(Command::default());
        }
    }

    pub fn begin(&mut self, wanted: Move) {
        self.state = State::new(&self.world, Setup::default());
        self.lingers = AFTERGLOW;
        if wanted != Move::Draw {
            self.settle();
            self.step(Command { fire: true, ..Command::default() });
        }
        if wanted == Move::Reload {
            self.settle();
            self.step(Command { reload: true, ..Command::default() });
        }
    }

    /// Returns true while it is still animating.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.owed = if self.lingers > 0.0 { self.owed + seconds } else { 0.0 };
        while self.owed >= TICK {
            self.owed -= TICK;
            self.lingers -= if self.is_ready() { TICK } else { 0.0 };
            self.step(Command::default());
        }
        self.lingers > 0.0
    }
}
