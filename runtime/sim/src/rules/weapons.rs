//! The player's weapon: drawing, firing, reloading and switching.

use glam::Vec3;
use ridgeline_formats::project::definitions::{Delivery, WeaponConfig};

use super::{Tick, count_down, increment};
use crate::{
    TICK,
    command::{Command, WeaponSwitch},
    event::Combatant,
    maths::{direction, heading, right_of},
    scratch::ShotRequest,
    state::{InventoryRules, WeaponState},
    view::WeaponPhase,
    world::WeaponDef,
};

/// A press of Fire this long before the weapon is ready still fires.
const FIRE_BUFFER: f32 = 0.15;
/// A rapid weapon's recoil adds up to no more than this many shots' worth.
const MAX_RECOIL: f32 = 4.0;

/// How long a phase lasts. Ready lasts until something else happens.
pub(crate) fn phase_seconds(phase: WeaponPhase, kind: &WeaponConfig) -> f32 {
    match phase {
        WeaponPhase::Drawing => kind.draw_seconds,
        WeaponPhase::Ready => f32::INFINITY,
        WeaponPhase::Firing => kind.interval,
        WeaponPhase::Reloading => kind.reload_seconds,
        WeaponPhase::Lowering => kind.draw_seconds * 0.5,
    }
}

impl<'a> Tick<'a> {
    pub(super) fn update_weapon(&mut self, command: &Command) {
        let weapon = &mut self.state.weapon;
        weapon.elapsed += TICK;
        weapon.since_shot = weapon.since_shot.map(|seconds| seconds + TICK);
        count_down(&mut weapon.fire_wanted);
        if command.fire && !self.state.player.held.fire {
            weapon.fire_wanted = FIRE_BUFFER;
        }
        if let Some(switch) = command.switch {
            self.choose_weapon(switch);
        }
        let Some(index) = self.held_index() else { return self.draw_next() };
        let WeaponDef { name, kind, .. } = &self.world.defs.weapons[index];

        self.fire_if_due(index);
        let (phase, elapsed) = (self.state.weapon.phase, self.state.weapon.elapsed);
        let overrun = elapsed + TICK * 0.01 - phase_seconds(phase, kind);
        if overrun >= 0.0 {
            match phase {
                WeaponPhase::Lowering => return self.draw_next(),
                WeaponPhase::Reloading => self.state.inventory.reload(name, kind),
                _ => {}
            }
            self.set_weapon_phase(WeaponPhase::Ready);
        }
        match self.state.weapon.phase {
            WeaponPhase::Ready | WeaponPhase::Reloading if self.state.weapon.next.is_some() => {
                self.set_weapon_phase(WeaponPhase::Lowering)
            }
            // What is left over of a tick counts towards the next shot, so that any rate of fire is kept exactly.
            WeaponPhase::Ready if phase == WeaponPhase::Firing => {
                self.fire_or_reload(index, command, (overrun - TICK * 0.01).max(0.0))
            }
            WeaponPhase::Ready => self.fire_or_reload(index, command, 0.0),
            _ => {}
        }
    }

    fn set_weapon_phase(&mut self, phase: WeaponPhase) {
        (self.state.weapon.phase, self.state.weapon.elapsed) = (phase, 0.0);
    }

    fn held_index(&self) -> Option<usize> {
        self.world.defs.weapon_index(self.state.inventory.held.as_deref()?)
    }

    fn is_usable(&self, weapon: &WeaponDef) -> bool {
        self.state.inventory.weapons.contains_key(&weapon.name) && self.state.inventory.shots(&weapon.kind) != Some(0)
    }

    /// What to fall back on: a loaded weapon that is safe at close range, the higher its slot the better.
    fn best_weapon(&self) -> Option<&'a WeaponDef> {
        let safety = |weapon: &&WeaponDef| match &weapon.kind.shot.delivery {
            Delivery::Melee => 0,
            Delivery::Projectile(projectile) if projectile.explosion.is_some() => 1,
            Delivery::Hitscan | Delivery::Projectile(_) | Delivery::Blast(_) => 2,
        };
        self.world.defs.weapons.iter().filter(|weapon| self.is_usable(weapon)).max_by_key(safety)
    }

    fn choose_weapon(&mut self, switch: WeaponSwitch) {
        let (defs, inventory) = (&self.world.defs, &self.state.inventory);
        let count = defs.weapons.len();
        let from = self.state.weapon.next.as_deref().and_then(|name| defs.weapon_index(name)).or(self.held_index());
        let after =
            |steps: usize| from.unwrap_or(0) + if switch == WeaponSwitch::Previous { count - steps } else { steps };
        let chosen = (1..=count).map(|steps| &defs.weapons[after(steps) % count]).find(|weapon| match switch {
            WeaponSwitch::Slot(slot) => weapon.kind.slot == slot && inventory.weapons.contains_key(&weapon.name),
            WeaponSwitch::Next | WeaponSwitch::Previous => self.is_usable(weapon),
        });
        if let Some(weapon) = chosen {
            self.switch_to(&weapon.name);
        }
    }

    pub(super) fn switch_to(&mut self, name: &str) {
        let in_hand =
            self.state.inventory.held.as_deref() == Some(name) && self.state.weapon.phase != WeaponPhase::Lowering;
        self.state.weapon.next = (!in_hand).then(|| name.to_owned());
    }

    fn draw_next(&mut self) {
        let (weapons, chosen) = (&self.world.defs.weapons, self.state.weapon.next.take());
        let mut owned = weapons.iter().filter(|weapon| self.state.inventory.weapons.contains_key(&weapon.name));
        let chosen = owned.clone().find(|weapon| Some(&weapon.name) == chosen.as_ref());
        if let Some(weapon) = chosen.or(self.best_weapon()).or(owned.next()) {
            (self.state.inventory.held, self.state.weapon) = (Some(weapon.name.clone()), WeaponState::default());
            self.play_sound(&weapon.kind.sounds.draw, None);
        }
    }

    fn fire_or_reload(&mut self, index: usize, command: &Command, head_start: f32) {
        let WeaponDef { name, kind, .. } = &self.world.defs.weapons[index];
        let (shots, loaded) = (self.state.inventory.shots(kind), self.state.inventory.loaded(name, kind));
        let has_room = loaded.is_some_and(|loaded| Some(loaded) != kind.magazine && Some(loaded) != shots);
        let pressed = self.state.weapon.fire_wanted > 0.0;
        let pulled = (pressed || (command.fire && kind.automatic)) && self.state.is_playing();
        if has_room && (command.reload || loaded == Some(0)) {
            self.set_weapon_phase(WeaponPhase::Reloading);
            self.play_sound(&kind.sounds.reload, None);
        } else if pulled && shots == Some(0) {
            self.state.weapon.fire_wanted = 0.0;
            let fallback = self.best_weapon();
            if pressed || fallback.is_some() {
                self.play_sound(&kind.sounds.empty, None);
            }
            self.state.weapon.next = fallback.map(|weapon| weapon.name.clone());
        } else if pulled {
            let firing = WeaponState { phase: WeaponPhase::Firing, elapsed: head_start, ..WeaponState::default() };
            self.state.weapon = WeaponState { since_shot: Some(0.0), swinging: true, ..firing };
            let inventory = &mut self.state.inventory;
            if let Some(shots) = kind.ammunition.as_ref().and_then(|name| inventory.ammunition.get_mut(name)) {
                *shots -= 1;
            }
            if let Some(left) = inventory.weapons.get_mut(name) {
                *left = loaded.unwrap_or(0).saturating_sub(1);
            }
            increment(&mut self.state.statistics.shots);
            self.play_sound(&kind.sounds.fire, None);
            self.fire_if_due(index);
        }
    }

    fn fire_if_due(&mut self, index: usize) {
        let (weapon, player) = (&self.world.defs.weapons[index], &self.state.player);
        if !self.state.weapon.swinging || self.state.weapon.elapsed < weapon.wind_up {
            return;
        }
        let (origin, aim) = (player.camera.eye, player.aim());
        let (right, up) = (right_of(heading(player.yaw)), direction(player.yaw, player.pitch + 90.0));
        let Vec3 { x, y, z } = weapon.transform.transform_point3(weapon.muzzle).clamp_length_max(0.8);
        let muzzle = origin + right * x + up * y - aim * z;
        let muzzle = if self.state.scene(self.world).is_clear(origin, muzzle) { muzzle } else { origin };

        self.state.weapon.swinging = false;
        self.fire_shot(ShotRequest { source: weapon.source, by: Combatant::Player, origin, muzzle, direction: aim });
        self.make_noise(self.state.player.body.feet, weapon.kind.noise);
        let recoil = &mut self.state.player.camera.recoil;
        *recoil = (*recoil + weapon.kind.recoil).min((weapon.kind.recoil * MAX_RECOIL).max(*recoil));
    }
}
