//! Moves doors and lifts, and counts down the fuses of breakable props.

use glam::{Affine3A, Vec3};
use ridgeline_formats::project::{
    Id,
    object::{DoorMotion, OpenMode},
};

use super::{Tick, count_down, damage::Damage};
use crate::{
    TICK,
    collision::{Placement, SKIN, expanded, overlap},
    event::Combatant,
    maths::move_towards,
    mover::Mover,
    state::{EntityState, Presence},
    world::Entity,
};

/// Seconds that a hit flash lasts.
pub(super) const FLASH_SECONDS: f32 = 0.15;
/// The default seconds that a platform which always moves rests at each end.
const SHUTTLE_REST: f32 = 1.0;
/// Between two hurts to whoever is held in a crusher.
const CRUSH_TICKS: u32 = 30;

impl Tick<'_> {
    pub(super) fn update_entities(&mut self) {
        let mut next = self.state.awake.first().copied();
        while let Some(id) = next {
            if !self.update_entity(id) {
                self.state.awake.remove(&id);
            }
            next = self.state.awake.range(id..).copied().find(|&later| later > id);
        }
    }

    /// Returns whether it still needs updates.
    fn update_entity(&mut self, id: Id) -> bool {
        let (Some(entity), Some(status)) = (self.world.entities.get(&id), self.state.entities.get_mut(&id)) else {
            return false;
        };
        let motion = entity.object.motion();
        if status.presence != Presence::Present {
            return motion.is_some_and(|motion| motion.opens == OpenMode::Always);
        }
        (status.open_before, status.flash) = (status.open, (status.flash - TICK / FLASH_SECONDS).max(0.0));
        if let Some([before, now]) = &mut status.moved_to {
            *before = *now;
        }
        if let Some((seconds, by)) = &mut status.fuse {
            count_down(seconds);
            if *seconds <= 0.0 {
                let by = *by;
                self.break_prop(id, by);
                return true;
            }
        }
        let is_busy = status.flash > 0.0 || status.fuse.is_some();
        motion.is_some_and(|motion| self.update_motion(id, entity, motion)) || is_busy
    }

    /// Returns whether it still needs updates.
    fn update_motion(&mut self, id: Id, entity: &Entity, motion: &DoorMotion) -> bool {
        let EntityState { open, opening, rested, .. } = self.state.entities[&id];
        if motion.opens == OpenMode::Always && self.state.off.contains(&id) {
            return false;
        } else if motion.is_looping() {
            self.edit_entity(id, |status| (status.open, status.opening) = ((open + TICK / motion.seconds) % 1.0, true));
            if !self.push_bodies(id, entity, entity.transform_at(open)) {
                self.edit_entity(id, |status| status.open = open);
                self.crush(motion, self.world_tick().is_multiple_of(CRUSH_TICKS));
            }
            return true;
        }
        let end = if opening { 1.0 } else { 0.0 };
        if open == end {
            let rest = match motion.opens {
                OpenMode::Always => motion.returns_after.or(Some(SHUTTLE_REST)),
                OpenMode::OnUse | OpenMode::OnApproach | OpenMode::OnRide | OpenMode::ByTrigger => {
                    motion.returns_after.filter(|_| opening)
                }
            };
            let ridden = motion.opens == OpenMode::OnRide && self.state.player.last_floor == Some(id);
            if rest.is_some_and(|rest| rested >= rest) {
                self.set_opening(id, !opening);
            } else {
                self.edit_entity(id, |status| status.rested = if ridden { 0.0 } else { rested + TICK });
            }
            return rest.is_some();
        }
        let next = move_towards(open, end, TICK / motion.seconds);
        self.edit_entity(id, |status| status.open = next);
        if self.has_bodies && !self.push_bodies(id, entity, entity.transform_at(open)) {
            // It never enters a body: it goes back if it can, and otherwise waits.
            self.edit_entity(id, |status| status.open = open);
            let goes_back = motion.opens == OpenMode::Always || (!opening && motion.opens != OpenMode::ByTrigger);
            self.crush(motion, goes_back || self.world_tick().is_multiple_of(CRUSH_TICKS));
            if goes_back {
                self.set_opening(id, !opening);
            }
        }
        true
    }

    /// Hurts those who have just blocked a motion.
    fn crush(&mut self, motion: &DoorMotion, is_due: bool) {
        for who in std::mem::take(&mut self.scratch.crushed).into_iter().filter(|_| is_due && motion.crush > 0.0) {
            self.damage_body(who, Damage::new(motion.crush));
        }
    }

    /// Skips ticks of the story in which doors only move or rest. With none given, it only counts how many there are.
    pub(super) fn skip_quiet_ticks(&mut self, skipped: Option<u32>) -> u32 {
        let mut quiet = f32::MAX;
        for id in Vec::from_iter(self.state.awake.iter().copied()) {
            let Some((motion, status)) = self.world.motion(id).zip(self.state.entities.get_mut(&id)) else { return 0 };
            let (end, seconds) = (f32::from(status.opening), skipped.unwrap_or(0) as f32 * TICK);
            if status.fuse.is_some() || status.presence != Presence::Present {
                return 0;
            } else if status.open != end {
                quiet = quiet.min((end - status.open).abs() * motion.seconds);
                status.open = move_towards(status.open, end, seconds / motion.seconds);
            } else if motion.opens != OpenMode::OnRide || self.state.player.last_floor != Some(id) {
                quiet =
                    quiet.min(motion.returns_after.filter(|_| status.opening).map_or(0.0, |rest| rest - status.rested));
                status.rested += seconds;
            }
        }
        (quiet / TICK - 1.0) as u32
    }

    pub(super) fn edit_entity(&mut self, id: Id, edit: impl FnOnce(&mut EntityState)) {
        if let Some(entity) = self.state.entities.get_mut(&id) {
            edit(entity);
        }
        self.state.refresh_placement(self.world, id);
    }

    /// Sends a door or lift towards one of its ends, or holds it there a while longer.
    pub(super) fn set_opening(&mut self, id: Id, open: bool) {
        let Some(motion) = self.world.motion(id).filter(|motion| !motion.is_looping()) else { return };
        let Some(status) = self.state.entities.get_mut(&id).filter(|it| it.presence == Presence::Present) else {
            return;
        };
        status.rested = 0.0;
        if std::mem::replace(&mut status.opening, open) != open {
            self.state.awake.insert(id);
            // A platform that never stops would never be quiet, so it doesn't use the default door sound.
            let usual = if motion.opens == OpenMode::Always { &None } else { &self.definitions.sounds.door };
            let sound = if motion.sound.is_some() { &motion.sound } else { usual };
            self.play_sound(sound, self.state.position_of(self.world, id));
        }
    }

    /// Carries the bodies on a prop that has just moved from `before`, and pushes those in its way. If any would be
    /// crushed, it moves none and returns false.
    pub(super) fn push_bodies(&mut self, id: Id, entity: &Entity, before: Affine3A) -> bool {
        let (state, scratch) = (&mut *self.state, &mut *self.scratch);
        let scene = self.world.scene(&state.moved);
        let roaming = state.moved.roaming.get(&id).map(|(_, placement, _)| placement);
        let Some(now) = roaming.or_else(|| scene.placement(id, entity.solid.as_ref()?)) else { return true };
        let change = now.to_world * Placement::new(before).to_local;
        let region = expanded(entity.bounds().transformed(&now.to_world), Vec3::splat(1.0));

        let player = (None, state.player.body, state.player_size(self.world), true);
        let present =
            state.characters.iter().enumerate().filter(|(_, character)| character.presence == Presence::Present);
        let characters =
            present.map(|(index, character)| (Some(index), character.body, character.size, character.is_alive()));
        scratch.pushed.clear();
        scratch.crushed.clear();
        for (index, body, size, alive) in characters.chain([player]) {
            let (cylinder, riding) = (size.cylinder_at(body.feet), body.stands_on() == Some(id));
            if !overlap(&cylinder.bounds(), &region) || !(alive || riding) {
                continue;
            }
            let clearance =
                Mover::new(&scene, &mut scratch.nearby, size, body.feet, 0.0).clearance(body.feet, |other| other == id);
            if !riding && clearance > SKIN * 0.2 {
                continue;
            }
            let point = cylinder.point_at(if riding { 0.0 } else { 0.5 });
            let shift = (change.transform_point3(point) - point).clamp_length_max(2.0);
            let feet = Mover::new(&scene.ignoring(&[id]), &mut scratch.nearby, size, body.feet, shift.length())
                .push_by(body.feet, shift);
            let mover = Mover::new(&scene, &mut scratch.nearby, size, feet, 0.3);
            let feet = (0..3).fold(feet, |feet, _| mover.depenetrate(feet));
            if alive && mover.clearance(feet, |other| other == id) <= 0.0 {
                scratch
                    .crushed
                    .push(index.map_or(Combatant::Player, |it| Combatant::Character(state.characters[it].id)));
            }
            scratch.pushed.push((index, feet));
        }
        if !scratch.crushed.is_empty() {
            return false;
        }
        for &(index, feet) in &scratch.pushed {
            index.map_or(&mut state.player.body, |index| &mut state.characters[index].body).feet = feet;
        }
        true
    }
}
