//! The player's weapon: drawing, firing, reloading and switching.

use glam::Vec3;
use ridgeline_formats::project::definitions::{Delivery, WeaponKind};

use super::{Turn, count_down, tally};
use crate::{
    TICK,
    command::{Command, Switch},
    event::Who,
    maths::{direction, heading, right_of},
    scratch::Discharge,
    state::{Hands, Holdings},
    view::WeaponPhase,
    world::Weapon,
};

/// A press of Fire this long before the weapon is ready still fires.
const FORGIVENESS: f32 = 0.15;
/// A rapid weapon's recoil adds up to no more than this many shots' worth.
const MOST_RECOIL: f32 = 4.0;

/// How long a phase lasts. Ready lasts until something else happens.
pub(crate) fn phase_seconds(phase: WeaponPhase, kind: &WeaponKind) -> f32 {
    match phase {
        WeaponPhase::Drawing => kind.draw_seconds,
        WeaponPhase::Ready => f32::INFINITY,
        WeaponPhase::Firing => kind.interval,
        WeaponPhase::Reloading => kind.reload_seconds,
        WeaponPhase::Lowering => kind.draw_seconds * 0.5,
    }
}

impl<'a> Turn<'a> {
    pub(super) fn wield(&mut self, command: &Command) {
        let hands = &mut self.state.hands;
        hands.elapsed += TICK;
        hands.since_shot = hands.since_shot.map(|seconds| seconds + TICK);
        count_down(&mut hands.fire_wanted);
        if command.fire && !self.state.player.held.fire {
            hands.fire_wanted = FORGIVENESS;
        }
        if let Some(switch) = command.switch {
            self.choose_weapon(switch);
        }
        let Some(index) = self.held_index() else { return self.draw_next() };
        let Weapon { name, kind, .. } = &self.world.catalogue.weapons[index];

        self.fire_if_due(index);
        let (phase, elapsed) = (self.state.hands.phase, self.state.hands.elapsed);
        let overrun = elapsed + TICK * 0.01 - phase_seconds(phase, kind);
        if overrun >= 0.0 {
            match phase {
                WeaponPhase::Lowering => return self.draw_next(),
                WeaponPhase::Reloading => self.state.inventory.reload(name, kind),
                _ => {}
            }
            self.enter(WeaponPhase::Ready);
        }
        match self.state.hands.phase {
            WeaponPhase::Ready | WeaponPhase::Reloading if self.state.hands.next.is_some() => {
                self.enter(WeaponPhase::Lowering)
            }
            // What is left over of a tick counts towards the next shot, so that any rate of fire is kept exactly.
            WeaponPhase::Ready => self.act(
                index,
                command,
                if phase == WeaponPhase::Firing { (overrun - TICK * 0.01).max(0.0) } else { 0.0 },
            ),
            _ => {}
        }
    }

    fn enter(&mut self, phase: WeaponPhase) {
        (self.state.hands.phase, self.state.hands.elapsed) = (phase, 0.0);
    }

    fn held_index(&self) -> Option<usize> {
        self.world.catalogue.weapon_index(self.state.inventory.held.as_deref()?)
    }

    fn is_usable(&self, weapon: &Weapon) -> bool {
        self.state.inventory.weapons.contains_key(&weapon.name) && self.state.inventory.shots(&weapon.kind) != Some(0)
    }

    /// What to fall back on: a loaded weapon that is safe at close range, the higher its slot the better.
    fn best_weapon(&self) -> Option<&'a Weapon> {
        let safety = |weapon: &&Weapon| match &weapon.kind.shot.delivery {
            Delivery::Melee => 0,
            Delivery::Projectile(projectile) if projectile.explosion.is_some() => 1,
            Delivery::Hitscan | Delivery::Projectile(_) | Delivery::Blast(_) => 2,
        };
        self.world.catalogue.weapons.iter().filter(|weapon| self.is_usable(weapon)).max_by_key(safety)
    }

    fn choose_weapon(&mut self, switch: Switch) {
        let (catalogue, inventory) = (&self.world.catalogue, &self.state.inventory);
        let count = catalogue.weapons.len();
        let from = self.state.hands.next.as_deref().and_then(|name| catalogue.weapon_index(name)).or(self.held_index());
        let after = |steps: usize| from.unwrap_or(0) + if switch == Switch::Previous { count - steps } else { steps };
        let chosen = (1..=count).map(|steps| &catalogue.weapons[after(steps) % count]).find(|weapon| match switch {
            Switch::Slot(slot) => weapon.kind.slot == slot && inventory.weapons.contains_key(&weapon.name),
            Switch::Next | Switch::Previous => self.is_usable(weapon),
        });
        if let Some(weapon) = chosen {
            self.switch_to(&weapon.name);
        }
    }

    pub(super) fn switch_to(&mut self, name: &str) {
        let in_hand =
            self.state.inventory.held.as_deref() == Some(name) && self.state.hands.phase != WeaponPhase::Lowering;
        self.state.hands.next = (!in_hand).then(|| name.to_owned());
    }

    fn draw_next(&mut self) {
        let (weapons, chosen) = (&self.world.catalogue.weapons, self.state.hands.next.take());
        let mut owned = weapons.iter().filter(|weapon| self.state.inventory.weapons.contains_key(&weapon.name));
        let chosen = owned.clone().find(|weapon| Some(&weapon.name) == chosen.as_ref());
        if let Some(weapon) = chosen.or(self.best_weapon()).or(owned.next()) {
            (self.state.inventory.held, self.state.hands) = (Some(weapon.name.clone()), Hands::default());
            self.sound(&weapon.kind.sounds.draw, None);
        }
    }

    fn act(&mut self, index: usize, command: &Command, head_start: f32) {
        let Weapon { name, kind, .. } = &self.world.catalogue.weapons[index];
        let (shots, loaded) = (self.state.inventory.shots(kind), self.state.inventory.loaded(name, kind));
        let has_room = loaded.is_some_and(|loaded| Some(loaded) != kind.magazine && Some(loaded) != shots);
        let pressed = self.state.hands.fire_wanted > 0.0;
        let pulled = (pressed || (command.fire && kind.automatic)) && self.state.is_playing();
        if has_room && (command.reload || loaded == Some(0)) {
            self.enter(WeaponPhase::Reloading);
            self.sound(&kind.sounds.reload, None);
        } else if pulled && shots == Some(0) {
            self.state.hands.fire_wanted = 0.0;
            let fallback = self.best_weapon();
            if pressed || fallback.is_some() {
                self.sound(&kind.sounds.empty, None);
            }
            self.state.hands.next = fallback.map(|weapon| weapon.name.clone());
        } else if pulled {
            self.state.hands = Hands {
                phase: WeaponPhase::Firing,
                elapsed: head_start,
                since_shot: Some(0.0),
                swinging: true,
                ..Hands::default()
            };
            let inventory = &mut self.state.inventory;
            let supply = kind.ammunition.as_ref().and_then(|ammunition| inventory.ammunition.get_mut(ammunition));
            supply.into_iter().for_each(|shots| *shots -= 1);
            inventory.weapons.get_mut(name).into_iter().for_each(|left| *left = loaded.unwrap_or(0).saturating_sub(1));
            tally(&mut self.state.statistics.shots);
            self.sound(&kind.sounds.fire, None);
            self.fire_if_due(index);
        }
    }

    fn fire_if_due(&mut self, index: usize) {
        let (weapon, player) = (&self.world.catalogue.weapons[index], &self.state.player);
        if !self.state.hands.swinging || self.state.hands.elapsed < weapon.wind_up {
            return;
        }
        let (origin, aim) = (player.camera.eye, player.aim());
        let (right, up) = (right_of(heading(player.yaw)), direction(player.yaw, player.pitch + 90.0));
        let Vec3 { x, y, z } = weapon.transform.transform_point3(weapon.muzzle).clamp_length_max(0.8);
        let muzzle = origin + right * x + up * y - aim * z;
        let muzzle = if self.state.scene(self.world).is_clear(origin, muzzle) { muzzle } else { origin };

        self.state.hands.swinging = false;
        self.discharge(Discharge { source: weapon.source, by: Who::Player, origin, muzzle, direction: aim });
        self.make_noise(self.state.player.body.feet, weapon.kind.noise);
        let recoil = &mut self.state.player.camera.recoil;
        *recoil = (*recoil + weapon.kind.recoil).min((weapon.kind.recoil * MOST_RECOIL).max(*recoil));
    }
}
