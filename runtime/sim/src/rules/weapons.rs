//! The player's weapon: drawing, firing, reloading and switching.

use glam::Vec3;
use ridgeline_formats::{
    AssetPath,
    project::definitions::{Charge, Delivery, WeaponConfig},
};

use super::{Tick, count_down, increment};
use crate::{
    TICK,
    command::{Command, WeaponSwitch},
    event::Combatant,
    maths::{direction, heading, move_towards, right_of},
    scratch::ShotRequest,
    state::{InventoryRules, WeaponState},
    view::WeaponPhase,
    world::{ShotId, WeaponDef},
};

/// A press of Fire this long before the weapon is ready still fires.
const FIRE_BUFFER: f32 = 0.15;
/// A rapid weapon's recoil adds up to no more than this many shots' worth.
const MAX_RECOIL: f32 = 4.0;

/// Seconds to zoom in or out.
const ZOOM_SECONDS: f32 = 0.12;

/// One of a weapon's two ways of firing.
#[derive(Clone, Copy)]
struct FireMode<'a> {
    source: ShotId,
    automatic: bool,
    cost: u32,
    charge: Option<Charge>,
    sound: &'a Option<AssetPath>,
}

impl<'a> FireMode<'a> {
    fn of(WeaponDef { kind, source, second_source, .. }: &'a WeaponDef, is_second: bool) -> Self {
        match kind.second_fire.as_ref().filter(|_| is_second) {
            Some(it) => {
                let sound = if it.sound.is_some() { &it.sound } else { &kind.sounds.fire };
                Self { source: *second_source, automatic: it.automatic, cost: it.cost, charge: it.charge, sound }
            }
            None => Self {
                source: *source,
                automatic: kind.automatic,
                cost: 1,
                charge: kind.charge,
                sound: &kind.sounds.fire,
            },
        }
    }
}

/// From 0 to 1, and what that multiplies the damage by. None unless the shot is one that charges.
pub(crate) fn charge_of(state: &WeaponState, weapon: &WeaponDef) -> Option<(f32, f32)> {
    let charge = FireMode::of(weapon, state.is_second).charge?;
    let fraction = (state.charged / charge.seconds).clamp(0.0, 1.0);
    Some((fraction, 1.0 + (charge.factor - 1.0) * fraction))
}

/// How long the present phase lasts. Ready lasts until something else happens.
pub(crate) fn phase_seconds(state: &WeaponState, kind: &WeaponConfig) -> f32 {
    match state.phase {
        WeaponPhase::Drawing => kind.draw_seconds,
        WeaponPhase::Ready => f32::INFINITY,
        WeaponPhase::Firing => {
            kind.second_fire.as_ref().filter(|_| state.is_second).map_or(kind.interval, |it| it.interval)
        }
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
        count_down(&mut weapon.second_wanted);
        if command.second_fire && !self.state.player.held.second_fire {
            weapon.second_wanted = FIRE_BUFFER;
        }
        self.update_zoom(command);
        if let Some(switch) = command.switch {
            self.choose_weapon(switch);
        }
        let Some(index) = self.held_index() else { return self.draw_next() };
        let WeaponDef { name, kind, .. } = &self.world.defs.weapons[index];

        self.fire_if_due(index);
        let (phase, elapsed) = (self.state.weapon.phase, self.state.weapon.elapsed);
        let overrun = elapsed + TICK * 0.01 - phase_seconds(&self.state.weapon, kind);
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

    fn update_zoom(&mut self, command: &Command) {
        let can_zoom = self.held_index().is_some_and(|index| self.world.defs.weapons[index].kind.zoom.is_some());
        let is_up = matches!(self.state.weapon.phase, WeaponPhase::Ready | WeaponPhase::Firing);
        let zoom = &mut self.state.player.camera.zoom;
        *zoom = move_towards(*zoom, f32::from(can_zoom && is_up && command.second_fire), TICK / ZOOM_SECONDS);
    }

    fn set_weapon_phase(&mut self, phase: WeaponPhase) {
        self.state.weapon.charged = 0.0;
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
        let weapon @ WeaponDef { name, kind, .. } = &self.world.defs.weapons[index];
        let (shots, loaded) = (self.state.inventory.shots(kind), self.state.inventory.loaded(name, kind));
        let has_room = loaded.is_some_and(|loaded| Some(loaded) != kind.magazine && Some(loaded) != shots);
        let state = &self.state.weapon;
        let wants_second = kind.second_fire.as_ref().is_some_and(|it| {
            state.second_wanted > 0.0 || (command.second_fire && (it.automatic || it.charge.is_some()))
        });
        let is_second = if state.charged > 0.0 { state.is_second } else { wants_second };
        let (mode, charged) = (FireMode::of(weapon, is_second), state.charged);
        let (pressed, is_held) = if is_second {
            (state.second_wanted > 0.0, command.second_fire)
        } else {
            (state.fire_wanted > 0.0, command.fire)
        };
        let pulled = pressed || charged > 0.0 || (is_held && (mode.automatic || mode.charge.is_some()));
        let pulled = pulled && self.state.is_playing();
        let is_short = loaded.or(shots).is_some_and(|ready| ready < mode.cost);
        if has_room && (command.reload || loaded == Some(0) || (pulled && is_short)) {
            self.set_weapon_phase(WeaponPhase::Reloading);
            self.play_sound(&kind.sounds.reload, None);
        } else if pulled && is_short {
            let state = &mut self.state.weapon;
            (state.fire_wanted, state.second_wanted, state.charged) = (0.0, 0.0, 0.0);
            let fallback = self.best_weapon().filter(|_| shots == Some(0));
            if pressed || fallback.is_some() {
                self.play_sound(&kind.sounds.empty, None);
            }
            self.state.weapon.next = fallback.map(|weapon| weapon.name.clone());
        } else if pulled && is_held && mode.charge.is_some() {
            (self.state.weapon.is_second, self.state.weapon.charged) = (is_second, charged + TICK);
        } else if pulled {
            let firing = WeaponState { phase: WeaponPhase::Firing, elapsed: head_start, ..WeaponState::default() };
            self.state.weapon = WeaponState { since_shot: Some(0.0), swinging: true, is_second, charged, ..firing };
            let inventory = &mut self.state.inventory;
            if let Some(shots) = kind.ammunition.as_ref().and_then(|name| inventory.ammunition.get_mut(name)) {
                *shots = shots.saturating_sub(mode.cost);
            }
            if let Some(left) = inventory.weapons.get_mut(name) {
                *left = loaded.unwrap_or(0).saturating_sub(mode.cost);
            }
            increment(&mut self.state.statistics.shots);
            self.play_sound(mode.sound, None);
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
        let source = FireMode::of(weapon, self.state.weapon.is_second).source;
        let power = charge_of(&self.state.weapon, weapon).map_or(1.0, |(_, factor)| factor);
        let spread = 1.0 / (1.0 + (weapon.kind.zoom.unwrap_or(1.0) - 1.0) * self.state.player.camera.zoom.max(0.0));
        self.fire_shot(ShotRequest {
            muzzle,
            power,
            spread,
            ..ShotRequest::new(source, Combatant::Player, origin, aim)
        });
        self.make_noise(self.state.player.body.feet, weapon.kind.noise);
        let recoil = &mut self.state.player.camera.recoil;
        *recoil = (*recoil + weapon.kind.recoil).min((weapon.kind.recoil * MAX_RECOIL).max(*recoil));
    }
}
