//! Moves doors and lifts, and counts down the fuses of breakable props.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::Side,
    object::{Motion, Opens},
};

use super::{Turn, count_down, tally};
use crate::{
    TICK,
    collision::{Placement, SKIN, grown, overlap},
    maths::approach,
    mover::{self, Body, Build, Gait, Mover},
    state::{Character, Fixture, Presence},
    world::Thing,
};

/// Seconds that a hit flash lasts.
pub(super) const FLASH_SECONDS: f32 = 0.15;
/// The default seconds that a platform which always moves rests at each end.
const SHUTTLE_REST: f32 = 1.0;

impl Turn<'_> {
    pub(super) fn drive_fixtures(&mut self) {
        let mut next = self.state.busy.first().copied();
        while let Some(id) = next {
            if !self.drive(id) {
                self.state.busy.remove(&id);
            }
            next = self.state.busy.range(id..).copied().find(|&later| later > id);
        }
    }

    /// Returns whether it still needs updates.
    fn drive(&mut self, id: Id) -> bool {
        let (Some(thing), Some(fixture)) = (self.world.things.get(&id), self.state.fixtures.get_mut(&id)) else {
            return false;
        };
        let motion = thing.object.motion();
        if fixture.presence != Presence::Present {
            return motion.is_some_and(|motion| motion.opens == Opens::Always);
        }
        (fixture.open_before, fixture.flash) = (fixture.open, (fixture.flash - TICK / FLASH_SECONDS).max(0.0));
        if let Some((seconds, by)) = &mut fixture.fuse {
            count_down(seconds);
            if *seconds <= 0.0 {
                let by = *by;
                self.break_prop(id, by);
                return true;
            }
        }
        let lingers = fixture.flash > 0.0 || fixture.fuse.is_some();
        motion.is_some_and(|motion| self.travel(id, thing, motion)) || lingers
    }

    /// Returns whether it still needs updates.
    fn travel(&mut self, id: Id, thing: &Thing, motion: &Motion) -> bool {
        let Fixture { open, opening, rested, .. } = self.state.fixtures[&id];
        let end = if opening { 1.0 } else { 0.0 };
        if open == end {
            let rest = match motion.opens {
                Opens::Always => motion.returns_after.or(Some(SHUTTLE_REST)),
                Opens::OnUse | Opens::OnApproach | Opens::OnRide | Opens::ByTrigger => {
                    motion.returns_after.filter(|_| opening)
                }
            };
            let ridden = motion.opens == Opens::OnRide && self.state.player.last_floor == Some(id);
            if rest.is_some_and(|rest| rested >= rest) {
                self.send(id, !opening);
            } else {
                self.edit_fixture(id, |fixture| fixture.rested = if ridden { 0.0 } else { rested + TICK });
            }
            return rest.is_some();
        }
        let next = approach(open, end, TICK / motion.seconds);
        self.edit_fixture(id, |fixture| fixture.open = next);
        if !self.shove_bodies(id, thing, open) {
            // Nothing is ever crushed: it goes back if it can, and otherwise waits.
            self.edit_fixture(id, |fixture| fixture.open = open);
            if motion.opens == Opens::Always || (!opening && motion.opens != Opens::ByTrigger) {
                self.send(id, !opening);
            }
        }
        true
    }

    fn edit_fixture(&mut self, id: Id, edit: impl FnOnce(&mut Fixture)) {
        if let Some(fixture) = self.state.fixtures.get_mut(&id) {
            edit(fixture);
        }
        self.state.refresh_placement(self.world, id);
    }

    /// Sends a door or lift towards one of its ends, or holds it there a while longer.
    pub(super) fn send(&mut self, id: Id, open: bool) {
        let Some(motion) = self.world.things.get(&id).and_then(|thing| thing.object.motion()) else { return };
        let Some(fixture) = self.state.fixtures.get_mut(&id).filter(|fixture| fixture.presence == Presence::Present)
        else {
            return;
        };
        fixture.rested = 0.0;
        if std::mem::replace(&mut fixture.opening, open) != open {
            self.state.busy.insert(id);
            // A platform that never stops would never be quiet, so it doesn't use the default door sound.
            let usual = if motion.opens == Opens::Always { &None } else { &self.definitions.sounds.door };
            self.sound(
                if motion.sound.is_some() { &motion.sound } else { usual },
                self.state.position_of(self.world, id),
            );
        }
    }

    /// Carries the bodies on a prop that has just moved from `before`, and pushes those in its way. If any would be
    /// crushed, it moves none and returns false.
    fn shove_bodies(&mut self, id: Id, thing: &Thing, before: f32) -> bool {
        let (state, scratch) = (&mut *self.state, &mut *self.scratch);
        let scene = self.world.scene(&state.moved);
        let Some(now) = thing.solid.as_ref().and_then(|solid| scene.placement(id, solid)) else { return true };
        let change = now.to_world * Placement::new(thing.transform_at(before)).to_local;
        let region = grown(thing.bounds().transformed(&now.to_world), Vec3::splat(1.0));

        let player =
            (None, state.player.body, Build { height: state.player.height, ..self.world.catalogue.build }, true);
        let present =
            state.characters.iter().enumerate().filter(|(_, character)| character.presence == Presence::Present);
        let characters =
            present.map(|(index, character)| (Some(index), character.body, character.build, character.is_alive()));
        scratch.shoves.clear();
        for (index, body, build, alive) in characters.chain([player]) {
            let (cylinder, riding) = (build.at(body.feet), body.stands_on() == Some(id));
            if !overlap(&cylinder.bounds(), &region) || !(alive || riding) {
                continue;
            }
            let clearance = Mover::new(&scene, &mut scratch.nearby, build, body.feet, 0.0)
                .clearance(body.feet, |other| other == id);
            if !riding && clearance > SKIN * 0.2 {
                continue;
            }
            let point = cylinder.at(if riding { 0.0 } else { 0.5 });
            let shift = (change.transform_point3(point) - point).clamp_length_max(2.0);
            let feet = Mover::new(&scene.ignoring(&[id]), &mut scratch.nearby, build, body.feet, shift.length())
                .shove(body.feet, shift);
            let mover = Mover::new(&scene, &mut scratch.nearby, build, feet, 0.3);
            let feet = (0..3).fold(feet, |feet, _| mover.expel(feet));
            if alive && mover.clearance(feet, |other| other == id) <= 0.0 {
                return false;
            }
            scratch.shoves.push((index, feet));
        }
        for &(index, feet) in &scratch.shoves {
            index.map_or(&mut state.player.body, |index| &mut state.characters[index].body).feet = feet;
        }
        true
    }

    /// Puts an object that is not in play back in play, as it was placed.
    pub(super) fn spawn(&mut self, id: Id) {
        if self.state.presence(id) == Presence::Present {
            return;
        }
        if let Some(index) = self.state.character_index(id) {
            if let Some(fresh) =
                Character::placed(self.world, id, &self.state.scene(self.world), &mut self.scratch.nearby)
            {
                if fresh.side == Side::Hostile {
                    tally(&mut self.state.statistics.enemies);
                }
                self.state.characters[index] = Character { presence: Presence::Present, ..fresh };
            }
            return;
        }
        self.edit_fixture(id, |fixture| *fixture = Fixture { presence: Presence::Present, ..Fixture::default() });
        let (state, nearby) = (&mut *self.state, &mut self.scratch.nearby);
        let scene = self.world.scene(&state.moved);
        let mut make_room = |body: &mut Body, build: Build| {
            if Mover::new(&scene, nearby, build, body.feet, 0.0).clearance(body.feet, |other| other == id) <= 0.0 {
                *body = mover::place(&scene, nearby, build, body.feet, Gait::Walk);
            }
        };
        make_room(&mut state.player.body, Build { height: state.player.height, ..self.world.catalogue.build });
        for character in state.characters.iter_mut().filter(|character| character.is_alive()) {
            make_room(&mut character.body, character.build);
        }
    }

    pub(super) fn remove(&mut self, id: Id) {
        let was_present = self.state.presence(id) == Presence::Present;
        match self.state.character_index(id) {
            Some(index) => self.state.characters[index].presence = Presence::Gone,
            None => self.edit_fixture(id, |fixture| fixture.presence = Presence::Gone),
        }
        if was_present {
            self.check_group(id);
        }
    }
}
