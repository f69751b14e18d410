//! Zones, exits, pickups and doors: what the player sets off by touching it, or by pressing Use.

use glam::Vec3;
use ridgeline_formats::project::{
    Id,
    definitions::Goods,
    object::{Kind, Opens},
    story::{Trigger, When},
};

use super::{Turn, tally, title_or};
use crate::{
    TICK,
    collision::{CONTACT, Cylinder, grown},
    command::Command,
    event::{Event, Outcome},
    state::{Holdings, Presence, State},
    view::Usable,
    world::{PICKUP_REACH, World},
};

/// Metres from the eye within which objects can be used.
pub(crate) const ARMS_REACH: f32 = 2.6;
/// The padding round an object when aiming at it to use it.
const USE_MARGIN: f32 = 0.2;
/// Metres at which an automatic door opens.
const APPROACH: f32 = 2.0;

impl State {
    /// What Use would act on, and how.
    pub(crate) fn find_usable<'a>(&self, world: &'a World) -> Option<(Id, Usable<'a>)> {
        if !self.is_playing() {
            return None;
        }
        let (eye, aim) = (self.player.camera.eye, self.player.aim());
        let mut nearest: Option<(f32, Id, Usable)> = None;
        let mut consider = |id: Id, usable: Usable<'a>| {
            if let Some(distance) = self
                .aimed_at(world, id, eye, aim)
                .filter(|&distance| nearest.is_none_or(|nearest| distance < nearest.0))
            {
                nearest = Some((distance, id, usable));
            }
        };
        for (&id, trigger) in &world.triggers {
            if let Trigger { when: When::Used(object), prompt, .. } = trigger
                && self.can_fire(world, id, trigger)
            {
                consider(*object, Usable::Trigger(prompt));
            }
        }
        world.sensors.along(eye, aim, ARMS_REACH, |id, thing| {
            if let (Some(motion), Some(fixture)) = (thing.object.motion(), self.fixtures.get(&id)) {
                match (motion.opens, self.missing_key(world, id)) {
                    (Opens::OnUse | Opens::OnApproach | Opens::OnRide, Some(key)) => consider(id, Usable::Locked(key)),
                    (Opens::OnUse, None) => consider(id, if fixture.opening { Usable::Close } else { Usable::Open }),
                    _ => {}
                }
            }
            ARMS_REACH
        });
        nearest.map(|(_, id, usable)| (id, usable))
    }

    /// The distance to an object that is within reach, near the aim, and behind nothing else.
    fn aimed_at(&self, world: &World, id: Id, eye: Vec3, aim: Vec3) -> Option<f32> {
        let thing = world.things.get(&id).filter(|_| self.presence(id) == Presence::Present)?;
        let distance = match self.character(id) {
            Some(character) => character.cylinder().padded(USE_MARGIN).cast(eye, aim)?,
            None => {
                let to_local = thing.transform_at(self.fixtures.get(&id).map_or(0.0, |fixture| fixture.open)).inverse();
                let bounds = grown(thing.bounds(), USE_MARGIN / thing.object.scale);
                bounds.clip_ray(to_local.transform_point3(eye), to_local.transform_vector3(aim))?.0
            }
        };
        // The margin must not reach through a thin wall, so the object itself has to be in view.
        let (scene, ignored) = (self.scene(world), [id]);
        let hit_itself = || scene.cast(eye, aim, ARMS_REACH + USE_MARGIN).is_some_and(|hit| hit.object == Some(id));
        let in_view =
            || self.position_of(world, id).is_some_and(|middle| scene.ignoring(&ignored).is_clear(eye, middle));
        (distance <= ARMS_REACH && (hit_itself() || in_view())).then_some(distance)
    }

    /// The title of the key that a door needs and the player lacks.
    fn missing_key<'a>(&self, world: &'a World, id: Id) -> Option<&'a str> {
        let key = world.things.get(&id)?.object.motion()?.key.as_ref()?;
        let locked = !self.fixtures.get(&id)?.unlocked && !self.inventory.keys.contains(key);
        locked.then(|| title_or(world.definitions().keys.get(key).map(|kind| &kind.title), key))
    }
}

impl Turn<'_> {
    pub(super) fn touch(&mut self, command: &Command) {
        if self.state.outcome.is_some() {
            return;
        }
        let (world, body) = (self.world, self.state.player_cylinder(self.world));
        let mut zones = std::mem::take(&mut self.scratch.ids);
        zones.clear();
        world.sensors.within(&grown(body.bounds(), Vec3::splat(APPROACH)), |id, thing| {
            if self.state.presence(id) != Presence::Present {
                return;
            }
            let inside = |body: Cylinder| body.touches(thing.bounds(), &thing.transform);
            // A body keeps a small gap from what it stands on or leans against, and so could miss a zone that is flush
            // with that surface. A body that is only passing through the gap doesn't count until it is inside.
            let touching = || {
                let stride = self.state.player.body.velocity * TICK;
                let reaches = |feet| inside(Cylinder { feet, ..body }.padded(CONTACT));
                inside(body) || (reaches(body.feet - stride) && reaches(body.feet + stride))
            };
            let approached = thing.object.motion().is_some_and(|motion| motion.opens == Opens::OnApproach);
            match &thing.object.kind {
                Kind::Zone if touching() => zones.push(id),
                Kind::Exit if touching() => self.end(Outcome::Finished { next: None }),
                Kind::Pickup(pickup) if self.pick_up(&pickup.kind, thing.object.position) => {
                    self.remove(id);
                    self.state.story.raise(When::PickedUp(id));
                }
                Kind::Prop(_) if approached && inside(body.padded(APPROACH)) => self.operate(id, true),
                Kind::Prop(_)
                | Kind::Billboard(_)
                | Kind::Enemy(_)
                | Kind::Pickup(_)
                | Kind::Light(_)
                | Kind::Interior(_)
                | Kind::Zone
                | Kind::Ladder
                | Kind::Start
                | Kind::Exit => {}
            }
        });
        self.cross_zones(&zones);
        self.scratch.ids = zones;

        let mut drops = std::mem::take(&mut self.state.drops);
        drops.retain(|(name, position)| !self.pick_up(name, *position));
        self.state.drops = drops;
        self.board();
        if command.interact && !self.state.player.held.interact {
            self.interact();
        }
    }

    fn cross_zones(&mut self, zones: &[Id]) {
        let story = &mut self.state.story;
        let mut before = std::mem::take(&mut story.inside);
        before.iter().filter(|id| !zones.contains(id)).for_each(|&id| story.raise(When::Left(id)));
        zones.iter().filter(|id| !before.contains(id)).for_each(|&id| story.raise(When::Entered(id)));
        zones.clone_into(&mut before);
        story.inside = before;
    }

    /// Returns whether it was taken.
    fn pick_up(&mut self, name: &str, position: Vec3) -> bool {
        let body = self.state.player_cylinder(self.world);
        if body.gap(&Cylinder { feet: position, ..Cylinder::default() }) > PICKUP_REACH {
            return false;
        }
        let Some(prize) = self.world.catalogue.prize(name) else { return false };
        let (scene, lifted) = (self.state.scene(self.world), position + Vec3::Y * 0.3);
        let in_view = || [0.3, 0.9].into_iter().any(|height| scene.is_clear(body.at(height), lifted));
        if !self.state.inventory.wants(&prize.kind.gives, self.definitions) || !in_view() {
            return false;
        }
        self.give(&prize.kind.gives);
        tally(&mut self.state.statistics.pickups);
        self.events.push(Event::PickedUp { title: title_or(Some(&prize.kind.title), name).into() });
        self.sound(&prize.kind.sound, None);
        true
    }

    /// The player switches to a weapon that is new to them.
    pub(super) fn give(&mut self, goods: &Goods) {
        let is_new = |name: &&String| {
            self.definitions.weapons.contains_key(*name) && !self.state.inventory.weapons.contains_key(*name)
        };
        if let Some(name) = goods.weapons.iter().rfind(is_new) {
            self.switch_to(name);
        }
        self.state.inventory.give(goods, self.definitions);
    }

    /// Stepping onto a lift at rest sends it to its other end.
    fn board(&mut self) {
        let player = &mut self.state.player;
        let Some(footing) = player.body.footing else { return };
        let before = std::mem::replace(&mut player.last_floor, footing.object);
        let Some(id) = footing.object.filter(|&id| before != Some(id)) else { return };
        let motion = self.world.things.get(&id).and_then(|thing| thing.object.motion());
        if let Some(fixture) =
            self.state.fixtures.get(&id).filter(|_| motion.is_some_and(|motion| motion.opens == Opens::OnRide))
            && fixture.open == f32::from(fixture.opening)
        {
            self.operate(id, !fixture.opening);
        }
    }

    /// The player moves a door or lift, if they have its key.
    fn operate(&mut self, id: Id, open: bool) {
        if self.state.missing_key(self.world, id).is_none() {
            self.state.fixtures.entry(id).and_modify(|fixture| fixture.unlocked = true);
            self.send(id, open);
        }
    }

    fn interact(&mut self) {
        let Some((id, usable)) = self.state.find_usable(self.world) else { return };
        let (sounds, position) = (&self.definitions.sounds, self.state.position_of(self.world, id));
        match usable {
            Usable::Locked(key) => {
                self.events.push(Event::Locked { key: key.into() });
                self.sound(&sounds.locked, position);
            }
            Usable::Trigger(_) if self.state.character(id).is_none() => self.sound(&sounds.switch, position),
            _ => {}
        }
        self.state.story.raise(When::Used(id));
        let motion = self.world.things.get(&id).and_then(|thing| thing.object.motion());
        if let Some(fixture) =
            self.state.fixtures.get(&id).filter(|_| motion.is_some_and(|motion| motion.opens == Opens::OnUse))
        {
            self.operate(id, !fixture.opening);
        }
    }
}
